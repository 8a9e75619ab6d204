"""What `scan` shows: one screen."""

from __future__ import annotations

import os

from myerror.app.events.scanning import Tally
from myerror.app.insight.recurring import Recurring
from myerror.cli.style import bold, count_of, dim, doubtful, good, one_line
from myerror.cli.views.lesson_view import styled_state
from myerror.core.model import Lesson
from myerror.core.sanitize import sanitize
from myerror.host.history import History

_MOST_SHOWN = 6


def recurring_json(each: Recurring) -> dict[str, object]:
    return {**vars(each), "lesson": each.lesson.label if each.lesson else None}


def screen(
    history: History,
    tally: Tally,
    learned: list[Lesson],
    recurring: list[Recurring],
    places: list[str],
    *,
    dry_run: bool,
    finished: bool,
) -> str:
    if not history.files:
        return (
            f"No history to scan: there are no transcripts in {', '.join(places)}.\n"
            "my-error learns as you work. Use Claude Code as usual, and look at `my-error status` in a few days."
        )
    sections = [
        _what_was_read(history, tally, learned, finished),
        _top(recurring) if recurring else "Nothing recurs: no mistake with a known cause happened twice.",
        _next_steps(learned, recurring, dry_run),
    ]
    return "\n\n".join(sections)


def _what_was_read(history: History, tally: Tally, learned: list[Lesson], finished: bool) -> str:
    transcripts = count_of(history.files, "transcript")
    if tally.calls:
        lines = [
            f"Read {count_of(tally.calls, 'call')} in {transcripts}: "
            f"{count_of(tally.failures, 'failure')}, {count_of(len(learned), 'new lesson')}."
        ]
    else:
        lines = [f"No new calls in {transcripts}."]
    if tally.firings:
        outcomes = [outcome for _, _, outcome in tally.firings]
        lines.append(
            f"Knowing only what came before, guards predicted {count_of(outcomes.count('confirmed'), 'failure')}, "
            f"with {count_of(outcomes.count('refuted'), 'false alarm')}."
        )
    if history.left_out:
        reason = "projects that disabled my-error, or are in the `exclude` setting"
        lines.append(f"Left out {count_of(history.left_out, 'transcript')} from {reason}.")
    if history.unreadable or tally.skipped:
        unread = f"{count_of(history.unreadable, 'unreadable file')} and {count_of(tally.skipped, 'unusable event')}"
        lines.append(doubtful(f"Passed over {unread}."))
    if not finished:
        lines.append(doubtful("Interrupted. The next scan goes on from here."))
    return "\n".join(lines)


def _top(recurring: list[Recurring]) -> str:
    lines = [bold("Mistakes that recur")]
    for rank, each in enumerate(recurring[:_MOST_SHOWN], 1):
        where = f"{each.count} times in {count_of(each.sessions, 'session')}, {os.path.basename(each.project)}"
        lines.append(f"{rank}. {bold(one_line(sanitize(each.name), 60))}  {dim(f'({where})')}")
        if each.lesson is None:
            lines.append(dim("   No fix was seen to work yet."))
            continue
        score = f"{count_of(each.hits, 'hit')}, {count_of(each.false_alarms, 'false alarm')}"
        lines.append(f"   Fix: {good(one_line(sanitize(each.lesson.rule), 110))}")
        lines.append(f"   Guard: {score} · {each.lesson.label}, {styled_state(each.lesson.state)}")
    if len(recurring) > _MOST_SHOWN:
        lines.append(dim(f"… and {len(recurring) - _MOST_SHOWN:,} more: `my-error patterns --all`"))
    return "\n".join(lines)


def _next_steps(learned: list[Lesson], recurring: list[Recurring], dry_run: bool) -> str:
    steps = []
    active = [each.lesson for each in recurring if each.lesson and each.lesson.deliverable]
    if dry_run:
        steps.append("This was a dry run, and nothing was stored. `my-error scan` keeps the result.")
    elif active:
        steps.append("Claude is told the active lessons from your next session on. Nothing is blocked in SHADOW.")
        steps.append(f"`my-error why {active[0].label}` shows the evidence, and `my-error forget` drops a lesson.")
    elif learned:
        steps.append("New lessons are on trial. Claude is told one when its mistake returns in a second session.")
    steps.append("Keep working as usual. /my-error:review lists failures and corrections that may hold a lesson.")
    return "\n".join([bold("Next"), *(f"- {step}" for step in steps)])
