"""`scan`: learning from past transcripts, and showing the result on one screen."""

from __future__ import annotations

import argparse
import gc
import os
import shlex
from contextlib import closing, suppress
from typing import NamedTuple

from myerror.app import identity, project_changes, vanished
from myerror.app.context import Context
from myerror.app.events.scanning import Replay, Tally
from myerror.app.insight.patterns import Pattern, patterns
from myerror.app.opening import scratch_copy
from myerror.app.placing import Placing
from myerror.app.upkeep import back_up
from myerror.app.workplace import repository_of
from myerror.cli.terminal import Progress, bold, count_of, dim, doubtful, good, one_line
from myerror.cli.views import lesson_json, styled_state
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.core.model import EVERYWHERE, FAILURE, SEMANTIC, Lesson
from myerror.core.sanitize import sanitize
from myerror.host import transcript_files
from myerror.host.history import History, edited_files
from myerror.host.opted_out import OptedOut
from myerror.store import evidence, lessons, marks, projects

_INTERRUPTED = 130

_MOST_SHOWN = 6
_MOST_GROUPS = 3


class _Recurring(NamedTuple):
    """A pattern that recurs, with its best lesson in any state, and how its guards did."""

    pattern: Pattern
    lesson: Lesson | None
    hits: int
    false_alarms: int


def add_scan_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="transcripts, or folders of them (default: your own)")
    parser.add_argument("--dry-run", action="store_true", help="show the result, and store nothing")


def run_scan(args: argparse.Namespace, here: Workspace) -> Output:
    places = [os.path.expanduser(path) for path in args.paths] or [transcript_files.own_folder()]
    paths = transcript_files.named(places) if args.paths else transcript_files.users_own()
    if args.dry_run or not paths:
        ctx = scratch_copy(here.ctx)
        with closing(ctx.db):
            return _scan(ctx, paths, places, here, dry_run=args.dry_run)
    return _scan(here.ctx_for_adding(), paths, places, here, dry_run=False)


def _scan(ctx: Context, paths: list[str], places: list[str], here: Workspace, *, dry_run: bool) -> Output:
    known = {lesson.id for lesson in lessons.everything(ctx.db)}
    history, replay = History(paths, marks.watermarks(ctx.db), Placing(ctx.db), OptedOut(ctx.settings)), Replay(ctx)
    finished, tally = _feed(history, replay), replay.tally
    replay.finish()
    learned = [lesson for lesson in lessons.everything(ctx.db) if lesson.id not in known]
    if learned:
        back_up(ctx)
    recurring = _recurring(ctx, here.now)
    gone = _vanished(ctx, here) if paths else []
    project_paths = projects.paths(ctx.db)
    data = {
        "calls": tally.calls,
        "failures": tally.failures,
        "lessons": [{**lesson_json(lesson), "project": project_paths[lesson.project_id]} for lesson in learned],
        "firings": [
            {"tool_use_id": call, "lesson": lesson_label(lesson), "outcome": outcome}
            for call, lesson, outcome in tally.firings
        ],
        "recurring": [_recurring_json(each) for each in recurring],
        "vanished": [{"paths": group.paths, "command": _adopting(group)} for group in gone],
        "files": history.files,
        "left_out_files": history.left_out,
        "unreadable_files": history.unreadable,
        "bytes_read": history.bytes_read,
        "skipped_events": tally.skipped,
        "dry_run": dry_run,
        "finished": finished,
    }
    text = _scan_text(history, tally, learned, recurring, places, dry_run=dry_run, finished=finished)
    if gone:
        text += "\n\n" + _vanished_text(gone, dry_run)
    return Output(data, text, 0 if finished else _INTERRUPTED)


def _feed(history: History, replay: Replay) -> bool:
    """Replay the history, and return whether it got to the end."""
    progress = Progress()
    gc.set_threshold(100_000)  # events hold no cycles, and looking for some took a twentieth of the time
    try:
        for batch in history.batches():
            replay.store(batch)
            done = min(1.0, history.bytes_read / max(1, history.new_bytes))
            progress.update(f"Scanning: {done:.0%}, {replay.tally.calls:,} calls")
    except KeyboardInterrupt:
        return False
    finally:
        progress.clear()
    return True


def _recurring(ctx: Context, now: float) -> list[_Recurring]:
    """Return the recurring failures that have a known cause: first those with a fix, then the most frequent."""
    numbers, fired = {path: number for number, path in projects.paths(ctx.db).items()}, evidence.firing_counts(ctx.db)
    found = []
    for pattern in patterns(ctx, None, now):
        if pattern.recurs and pattern.kind == FAILURE and pattern.cause != SEMANTIC:
            project_id, answers = numbers[pattern.project], lessons.ever_with_signature(ctx.db, pattern.name)
            own = [lesson for lesson in answers if lesson.audience in (project_id, EVERYWHERE)]
            best = pattern.lesson or max(own, key=lambda lesson: lesson.precedence, default=None)
            hits, false_alarms = (
                sum(fired.get((project_id, lesson.id, outcome), 0) for lesson in own)
                for outcome in ("confirmed", "refuted")
            )
            found.append(_Recurring(pattern, best, hits, false_alarms))
    return sorted(found, key=lambda each: (not each.pattern.lesson, -each.pattern.count, each.pattern.name))


def _recurring_json(each: _Recurring) -> dict[str, object]:
    return {
        **{name: getattr(each.pattern, name) for name in ("name", "project", "count", "sessions")},
        "lesson": each.lesson.label if each.lesson else None,
        "hits": each.hits,
        "false_alarms": each.false_alarms,
    }


def _vanished(ctx: Context, here: Workspace) -> list[vanished.Group]:
    names = projects.paths(ctx.db)
    gone = {number for number in names if project_changes.is_gone(ctx, number)}
    present = [path for number, path in names.items() if number not in gone]
    with suppress(InputError):  # The current directory may be gone too.
        if gone and (current := repository_of(here.cwd)) and identity.find(ctx, current[0]) not in names:
            present.append(current[0])
    # A repository that another has replaced at its path, as in containers, is not lost.
    paths = [names[number] for number in sorted(gone) if not project_changes.is_displaced(ctx, number)]
    files = {names[number]: found for number, found in edited_files(ctx).items() if number in names} if paths else {}
    return vanished.groups(paths, present, files)


def _adopting(group: vanished.Group) -> str:
    into = ["--into", group.into] if group.into else []
    return shlex.join(["my-error", "projects", "--merge", *group.patterns, *into])


def _vanished_text(gone: list[vanished.Group], dry_run: bool) -> str:
    lines = [bold("Directories that are gone"), "What was learned in them applies nowhere until a project adopts it."]
    for group in gone[:_MOST_GROUPS]:
        what = count_of(len(group.paths), "directory", "directories")
        if group.into:
            lines.append(f"- {what} probably belonged to {group.into}. If so, run:")
        elif len(group.paths) > 1:
            lines.append(f"- {what} probably held one repository. If so, run this in your clone of it:")
        else:
            lines.append(f"- If you have {os.path.basename(group.paths[0])} somewhere else now, run this there:")
        lines.append(f"  {_adopting(group)}")
    if len(gone) > _MOST_GROUPS:
        more = sum(len(group.paths) for group in gone[_MOST_GROUPS:])
        lines.append(dim(f"… and {more:,} more: `my-error projects` lists them"))
    if dry_run:
        lines.append("That works after a scan that is not a dry run.")
    return "\n".join(lines)


def _scan_text(
    history: History,
    tally: Tally,
    learned: list[Lesson],
    recurring: list[_Recurring],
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
        _top(recurring) if recurring else "Nothing recurs: no mistake with a known cause happened in two sessions.",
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
        reason = "projects that disabled my-error, were purged, or are in the `exclude` setting"
        lines.append(f"Left out {count_of(history.left_out, 'transcript')} from {reason}.")
    if history.unreadable or tally.skipped:
        unread = f"{count_of(history.unreadable, 'unreadable file')} and {count_of(tally.skipped, 'unusable event')}"
        lines.append(doubtful(f"Passed over {unread}."))
    if not finished:
        lines.append(doubtful("Interrupted. The next scan goes on from here."))
    return "\n".join(lines)


def _top(recurring: list[_Recurring]) -> str:
    lines = [bold("Mistakes that recur")]
    for rank, each in enumerate(recurring[:_MOST_SHOWN], 1):
        pattern = each.pattern
        where = f"{pattern.count} times in {count_of(pattern.sessions, 'session')}, {os.path.basename(pattern.project)}"
        lines.append(f"{rank}. {bold(one_line(sanitize(pattern.name), 60))}  {dim(f'({where})')}")
        if each.lesson is None:
            lines.append(dim("   No fix was seen to work yet."))
            continue
        score = f"{count_of(each.hits, 'hit')}, {count_of(each.false_alarms, 'false alarm')}"
        lines.append(f"   Fix: {good(one_line(sanitize(each.lesson.rule), 110))}")
        lines.append(f"   Guard: {score} · {each.lesson.label}, {styled_state(each.lesson.state)}")
    if len(recurring) > _MOST_SHOWN:
        lines.append(dim(f"… and {len(recurring) - _MOST_SHOWN:,} more: `my-error patterns --all`"))
    return "\n".join(lines)


def _next_steps(learned: list[Lesson], recurring: list[_Recurring], dry_run: bool) -> str:
    steps = []
    active = [each.lesson for each in recurring if each.lesson and each.lesson.deliverable]
    if dry_run:
        steps.append("This was a dry run, and nothing was stored. `my-error scan` keeps the result.")
    elif active:
        steps.append("Claude is told the active lessons from your next session on. Nothing is blocked in SHADOW.")
        steps.append(f"`my-error why {active[0].label}` shows the evidence, and `my-error forget` drops a lesson.")
    elif learned:
        steps.append("New lessons are on trial. Claude is told one when its mistake returns in a second session.")
        steps.append("`my-error lessons --all` shows them.")
    steps.append("Keep working as usual. /my-error:review lists failures and corrections that may hold a lesson.")
    return "\n".join([bold("Next"), *(f"- {step}" for step in steps)])
