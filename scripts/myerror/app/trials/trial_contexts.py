"""What a model is told on each side of a pair: the same words that the hooks would deliver."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.events import pipeline, prompting
from myerror.app.lifecycle.revisions import predecessor_of
from myerror.core.event import CONTROLLED_TEST, PROMPT, SESSION_START, Event
from myerror.core.framing import lessons_block
from myerror.core.lesson import Lesson
from myerror.core.trials.cases import Case
from myerror.store import db as database


def of_lesson(ctx: Context, lesson: Lesson) -> tuple[str, str]:
    """With it, and without it. Without a revision, there would be its predecessor."""
    predecessor = predecessor_of(ctx, lesson)
    baseline = [predecessor] if predecessor and not predecessor.purged else []
    return lessons_block([lesson], prompting.BUDGET)[0], lessons_block(baseline, prompting.BUDGET)[0]


def of_memory(copy: Context, project: str, cases: list[Case], now: float) -> dict[str, str]:
    """By case: a new session's briefing, and what its prompt recalls. The sessions are played on a scratch copy."""
    ctx = Context("", copy.db, copy.settings, can_reply=True)
    with database.writing(ctx.db):
        start = Event(SESSION_START, now, project, "trial", origin=CONTROLLED_TEST, text="startup")
        briefing = pipeline.handle(ctx, start).context
    told = {}
    for case in cases:  # Nothing more is saved, so each prompt is that session's first.
        recalled = pipeline.decide(ctx, Event(PROMPT, now, project, start.session, text=case.prompt)).context
        told[case.id] = f"{briefing}\n\n{recalled}".strip()
    return told
