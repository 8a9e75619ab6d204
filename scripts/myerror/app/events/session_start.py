"""A session or a subagent starts."""

from __future__ import annotations

from myerror.app import delivery, neighbours
from myerror.app.context import Context, refresh_idle_markers
from myerror.app.sharing import team_notice
from myerror.core.event import SESSION_START, Decision, Event
from myerror.store import evidence, marks, projects

_MOST_LESSONS = 5
_BUDGET = 2000
_CONTINUED = ("resume", "compact", "fork")
_SCAN_SUGGESTION = "my-error is installed. Run /my-error:scan to find the mistakes that recur in your past sessions."
_AT_HOME = (
    "my-error: this folder is a project of its own, so the lessons stored for your home directory do not apply here. "
    "If they were learned here, run `my-error projects --merge ~` in this folder."
)


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    withdrawn: set[int] = set()
    if event.kind == SESSION_START:
        notices = {} if marks.has_watermarks(ctx.db) else {"scan": _SCAN_SUGGESTION}
        if neighbours.stranded_at_home(ctx, event.project):
            notices["home"] = _AT_HOME
        decision.notices = {key: text for key, text in notices.items() if not marks.was_seen(ctx.db, "notice", key)}
        if event.root:
            withdrawn = team_notice.decide(ctx, event, project_id, decision)
    outer = neighbours.outer_ids(ctx, project_id, event.root, event.launch)
    ranked = [lesson for lesson in delivery.briefing(ctx, project_id, event.at, outer) if lesson.id not in withdrawn]
    chosen = delivery.choose(ctx, ranked, project_id, _MOST_LESSONS)
    if event.text == "compact":
        delivery.tell(chosen, _BUDGET, decision)
    else:
        delivery.offer(ctx, event, chosen, _BUDGET, decision)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    projects.note_session(ctx.db, event.session, project_id, event.at, had_turn=event.text in _CONTINUED)
    if event.text == "compact":
        evidence.clear_context(ctx.db, event.session, event.agent)
    team_notice.save(ctx, event, project_id, decision)
    for key in (*decision.notices, *decision.noted):
        marks.see(ctx.db, "notice", key)
    refresh_idle_markers(ctx, event.at)
