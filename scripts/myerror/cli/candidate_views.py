"""What `review` and `why` show of a candidate."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.cli.terminal import bold, count_of, date, dim, one_line, table
from myerror.cli.views import cause_name, timestamp
from myerror.cli.workspace import Output
from myerror.core.inputs import lesson_label
from myerror.core.model import CORRECTION, OPEN, Candidate
from myerror.core.sanitize import sanitize
from myerror.store import reviews


def candidate_json(candidate: Candidate) -> dict[str, object]:
    names = ("kind", "count", "recovered", "tool", "cause", "command", "excerpt", "fix")
    return {
        "id": candidate.label,
        **{name: getattr(candidate, name) for name in names},
        "pattern": candidate.signature,
        "last_at": timestamp(candidate.last_at),
    }


def candidate_card(ctx: Context, candidate: Candidate) -> Output:
    label, sessions = candidate.label, reviews.sessions_of(ctx.db, candidate) or 1
    lesson = lesson_label(candidate.lesson_id) if candidate.lesson_id else None
    is_correction = candidate.kind == CORRECTION
    span = " to ".join(dict.fromkeys(map(date, (candidate.first_at, candidate.last_at))))
    rows = {
        "state": f"{candidate.state}, as {lesson}" if lesson else candidate.state,
        "seen": f"{count_of(candidate.count, 'time')} in {count_of(sessions, 'session')}, {span}",
        "cause": "" if is_correction else cause_name(candidate.cause),
        "pattern": "" if candidate.signature == candidate.excerpt else candidate.signature,
        "failure": candidate.command,
        "you said" if is_correction else "it said": candidate.excerpt,
        "then ran": candidate.fix or "",
    }
    body = table([(dim(name), one_line(sanitize(text), 600)) for name, text in rows.items() if text], indent="  ")
    choice = (
        [f"/my-error:learn records it, and `my-error ignore {label}` dismisses it."] if candidate.state == OPEN else []
    )
    more = {"state": candidate.state, "sessions": sessions, "first_at": timestamp(candidate.first_at), "lesson": lesson}
    return Output({**candidate_json(candidate), **more}, "\n".join([f"{bold(label)}  {candidate.kind}", body, *choice]))
