"""A session or a subagent starts."""

from __future__ import annotations

from myerror.app import briefing, neighbours
from myerror.app.context import Context, refresh_idle_markers
from myerror.app.sharing import old_notice, team_notice
from myerror.core.event import SESSION_START, Decision, Event
from myerror.core.times import DAY
from myerror.store import evidence, lessons, marks, projects

_WARNING_BEFORE_EXPIRY = 7 * DAY
_CONTINUED = ("resume", "compact", "fork")
_SCAN_SUGGESTION = "my-error is installed. Run /my-error:scan to find the mistakes that recur in your past sessions."
_AT_HOME = (
    "my-error: this folder is a project of its own, so the lessons stored for your home directory do not apply here. "
    "If they were learned here, run `my-error projects --merge ~` in this folder."
)
_TOO_MANY = (
    "my-error: this project has more rules and lessons than fit at the start of a session. The rest are recalled when "
    "a prompt is about them. To make room, give some a trigger with `my-error edit`, or forget some."
)


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    is_session = event.kind == SESSION_START
    withdrawn = team_notice.decide(ctx, event, project_id, decision) if is_session and event.root else set()
    outer = neighbours.outer_ids(ctx, project_id, event.root, event.launch)
    all_fit = briefing.brief(ctx, event, [project_id, *outer], decision, withdrawn)
    if is_session:
        notices = {
            **old_notice.notices(ctx),
            "scan": "" if marks.has_watermarks(ctx.db) else _SCAN_SUGGESTION,
            "home": _AT_HOME if neighbours.stranded_at_home(ctx, event.project) else "",
            f"briefing {project_id}": "" if all_fit else _TOO_MANY,
            **_about_expiry(ctx, project_id, event.at),
        }
        new = {key: text for key, text in notices.items() if text and not marks.was_seen(ctx.db, "notice", key)}
        decision.notices = {**new, **decision.notices}


def _about_expiry(ctx: Context, project_id: int, now: float) -> dict[str, str]:
    return {
        f"expiry {lesson.id} {lesson.guard_expires_at}": (
            f"my-error: the {'trigger' if lesson.trigger else 'guard'} of {lesson.label} expires within a week. "
            f"`my-error edit {lesson.label} --guard-ttl-days 0` keeps it for good."
        )
        for lesson in lessons.expiring(ctx.db, project_id, now, now + _WARNING_BEFORE_EXPIRY)
    }


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    projects.note_session(ctx.db, event.session, project_id, event.at, had_turn=event.text in _CONTINUED)
    if event.text == "compact":
        evidence.clear_context(ctx.db, event.session, event.agent)
    team_notice.save(ctx, event, project_id, decision)
    for key in (*decision.notices, *decision.noted):
        marks.see(ctx.db, "notice", key)
    refresh_idle_markers(ctx, event.at)
