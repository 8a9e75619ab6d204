"""`scan`: learning from past transcripts, and showing the result on one screen."""

from __future__ import annotations

import argparse
import gc
import math
import os
import shlex
import time
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple

from myerror.app import briefing, identity, project_changes, vanished
from myerror.app.context import Context
from myerror.app.events.scanning import Replay, Tally
from myerror.app.insight.patterns import Pattern, patterns
from myerror.app.instruction_lines import Instructions
from myerror.app.opening import scratch_copy
from myerror.app.placing import Placing
from myerror.app.upkeep import back_up
from myerror.app.workplace import repository_of
from myerror.cli import old_stores
from myerror.cli.terminal import Progress, bold, count_of, dim, doubtful, good, one_line
from myerror.cli.views import fact_json, lesson_json, sessions_of, styled_state
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.core.model import ACTIVE, EVERYWHERE, FAILURE, SEMANTIC, Lesson
from myerror.core.sanitize import sanitize
from myerror.core.settings import SHADOW
from myerror.host import transcript_files
from myerror.host.history import History, edited_files
from myerror.host.opted_out import OptedOut
from myerror.store import evidence, lessons, marks, projects

_INTERRUPTED = 130
_BY_THE_USER = "Interrupted."

_MOST_SHOWN = 6
_MOST_GROUPS = 3


class _Recurring(NamedTuple):
    """A pattern that recurs, with its best lesson in any state, and how its guards did."""

    pattern: Pattern
    lesson: Lesson | None
    hits: int
    false_alarms: int
    fact: Lesson | None
    named_at: str  # the line of an instruction file that holds the mistake


def add_scan_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="transcripts, or folders of them (default: your own)")
    parser.add_argument(
        "--within", type=float, metavar="SECONDS", help="stop after about this long; the next scan goes on from there"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the result, and store nothing")


def run_scan(args: argparse.Namespace, here: Workspace) -> Output:
    return old_stores.before_scan(args, here, _scan_transcripts)


def _scan_transcripts(args: argparse.Namespace, here: Workspace) -> Output:
    places = [os.path.expanduser(path) for path in args.paths] or [transcript_files.own_folder()]
    paths = transcript_files.named(places) if args.paths else transcript_files.users_own()
    if args.dry_run or not paths:
        ctx = scratch_copy(here.ctx)
        with closing(ctx.db):
            return _scan(ctx, paths, places, here, dry_run=args.dry_run, within=args.within)
    return _scan(here.ctx_for_adding(), paths, places, here, dry_run=False, within=args.within)


def _scan(
    ctx: Context, paths: list[str], places: list[str], here: Workspace, *, dry_run: bool, within: float | None
) -> Output:
    deadline = math.inf if within is None else time.monotonic() + within
    known = {lesson.id for lesson in lessons.everything(ctx.db)}
    known_facts = {fact.id for fact in lessons.facts(ctx.db, None)}
    history, replay = History(paths, marks.watermarks(ctx.db), Placing(ctx.db), OptedOut(ctx.settings)), Replay(ctx)
    ending, tally = _feed(history, replay, deadline, within or 0), replay.tally
    replay.finish()
    learned = [lesson for lesson in lessons.everything(ctx.db) if lesson.id not in known]
    facts = [fact for fact in lessons.facts(ctx.db, None) if fact.id not in known_facts]
    if learned:
        back_up(ctx)
    recurring = _recurring(ctx, here.now)
    gone = _vanished(ctx, here) if paths else []
    project_paths = projects.paths(ctx.db)
    data = {
        "calls": tally.calls,
        "failures": tally.failures,
        "lessons": [{**lesson_json(lesson), "project": project_paths[lesson.project_id]} for lesson in learned],
        "facts": [{**fact_json(ctx, fact), "project": project_paths.get(fact.project_id)} for fact in facts],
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
        "finished": not ending,
    }
    steps = _next_steps(learned, recurring, ctx.settings.mode, here.now, dry_run=dry_run)
    text = _scan_text(history, tally, learned, recurring, places, steps=steps, ending=ending)
    text += _facts_text(ctx, facts, project_paths)
    if gone:
        text += "\n\n" + _vanished_text(gone, dry_run)
    return Output(data, text, _INTERRUPTED if ending == _BY_THE_USER else 0)


def _feed(history: History, replay: Replay, deadline: float, seconds: float) -> str:
    """Replay the history. Returns why it stopped before the end, or nothing."""
    progress = Progress()
    gc.disable()  # Events hold no cycles, and looking for some would take a twentieth of the time.
    try:
        for batch in history.batches():
            replay.store(batch)
            done = min(1.0, history.bytes_read / max(1, history.new_bytes))
            progress.update(f"Scanning: {done:.0%}, {replay.tally.calls:,} calls")
            if time.monotonic() > deadline and history.bytes_read < history.new_bytes:
                return f"Stopped after {seconds:g} seconds."
    except KeyboardInterrupt:
        return _BY_THE_USER
    finally:
        progress.clear()
        gc.freeze()  # Otherwise Python spends a tenth of the time, as it exits, on what the rules remember.
    return ""


def _recurring(ctx: Context, now: float) -> list[_Recurring]:
    """Return the recurring failures that have a known cause: first those with a fix, then the most frequent."""
    numbers, fired = {path: number for number, path in projects.paths(ctx.db).items()}, evidence.firing_counts(ctx.db)
    facts = {(fact.project_id, fact.signature): fact for fact in lessons.facts(ctx.db, None) if fact.live}
    instructions = cache(Instructions)
    found = []
    for pattern in patterns(ctx, None, now):
        if pattern.recurs and pattern.kind == FAILURE and pattern.cause != SEMANTIC:
            project_id, answers = numbers[pattern.project], lessons.ever_with_signature(ctx.db, pattern.name)
            own = [lesson for lesson in answers if lesson.audience in (project_id, EVERYWHERE)]
            best = pattern.lesson or max(own, key=lambda lesson: lesson.precedence, default=None)
            fact = facts.get((project_id, pattern.name))
            hits, false_alarms = (
                sum(fired.get((project_id, each.id, outcome), 0) for each in (*own, fact) if each)
                for outcome in ("confirmed", "refuted")
            )
            lines = (instructions(pattern.project).line_with(each.mistake) for each in (best, fact) if each)
            found.append(_Recurring(pattern, best, hits, false_alarms, fact, next(filter(None, lines), "")))
    return sorted(found, key=lambda each: (not each.pattern.lesson, -each.pattern.count, each.pattern.name))


def _recurring_json(each: _Recurring) -> dict[str, object]:
    return {
        **{name: getattr(each.pattern, name) for name in ("name", "project", "count", "sessions")},
        "lesson": each.lesson.label if each.lesson else None,
        "fact": each.fact.label if each.fact else None,
        "named_at": each.named_at or None,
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
    steps: str,
    ending: str,
) -> str:
    if not history.files:
        return (
            f"No history to scan: there are no transcripts in {', '.join(places)}.\n"
            "my-error learns as you work. Use Claude Code as usual, and look at `my-error status` in a few days."
        )
    sections = [
        _what_was_read(history, tally, learned, ending),
        _top(recurring) if recurring else "Nothing recurs: no mistake with a known cause happened in two sessions.",
        steps,
    ]
    return "\n\n".join(sections)


def _what_was_read(history: History, tally: Tally, learned: list[Lesson], ending: str) -> str:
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
        form = " A transcript must be readable UTF-8, with one JSON record a line." if history.unreadable else ""
        lines.append(doubtful(f"Passed over {unread}.{form}"))
    if ending:
        lines.append(doubtful(f"{ending} The next scan goes on from here."))
    return "\n".join(lines)


def _top(recurring: list[_Recurring]) -> str:
    lines = [bold("Mistakes that recur")]
    for rank, each in enumerate(recurring[:_MOST_SHOWN], 1):
        pattern = each.pattern
        where = f"{pattern.count} times in {count_of(pattern.sessions, 'session')}, {os.path.basename(pattern.project)}"
        lines.append(f"{rank}. {bold(one_line(sanitize(pattern.name), 60))}  {dim(f'({where})')}")
        if each.named_at:
            lines.append(doubtful(f"   {one_line(sanitize(each.named_at))} names it. Mend that line."))
        if each.lesson is None:
            lines.append(dim("   No fix was seen to work yet."))
            continue
        score = f"{count_of(each.hits, 'hit')}, {count_of(each.false_alarms, 'false alarm')}"
        lines.append(f"   Fix: {good(one_line(sanitize(each.lesson.rule), 110))}")
        lines.append(f"   Guard: {score} · {each.lesson.label}, {styled_state(each.lesson.state)}")
    if len(recurring) > _MOST_SHOWN:
        lines.append(dim(f"… and {len(recurring) - _MOST_SHOWN:,} more: `my-error patterns --all`"))
    return "\n".join(lines)


def _facts_text(ctx: Context, facts: list[Lesson], project_paths: dict[int, str]) -> str:
    recurred = [fact for fact in facts if fact.state == ACTIVE]
    if not recurred:
        return ""
    lines = ["", "", bold("Facts that recur")]
    for fact in sorted(recurred, key=lambda fact: -sessions_of(ctx, fact))[:_MOST_GROUPS]:
        where = Instructions(project_paths.get(fact.project_id, "")).remark_on(fact.mistake)
        lines.append(f"- {one_line(sanitize(fact.rule), 130)} {where}".rstrip())
    return "\n".join([*lines, dim(f"{count_of(len(facts), 'new fact')} in all: `my-error facts --all`")])


def _when_told(active: list[Lesson], now: float) -> str:
    old = [lesson for lesson in active if lesson.automatic and lesson.matched_at < now - briefing.STALE_AFTER]
    on_demand = "only when a prompt or a failure calls for"
    if len(old) == len(active):
        return f"These mistakes are months old, so Claude is told a lesson {on_demand} it."
    if old:
        return f"Claude is told the recent lessons from your next session on, and the old ones {on_demand} them."
    return "Claude is told the active lessons from your next session on."


def _next_steps(learned: list[Lesson], recurring: list[_Recurring], mode: str, now: float, *, dry_run: bool) -> str:
    steps = []
    active = [each.lesson for each in recurring if each.lesson and each.lesson.deliverable]
    if dry_run:
        steps.append("This was a dry run, and nothing was stored. `my-error scan` keeps the result.")
    elif active:
        steps.append(_when_told(active, now) + (" Nothing is blocked in SHADOW." if mode == SHADOW else ""))
        steps.append(f"`my-error why {active[0].label}` shows the evidence, and `my-error forget` drops a lesson.")
    elif learned:
        steps.append("New lessons are on trial. Claude is told one when its mistake returns in a second session.")
        steps.append("`my-error lessons --all` shows them.")
    steps.append("Keep working as usual. /my-error:review lists failures and corrections that may hold a lesson.")
    return "\n".join([bold("Next"), *(f"- {step}" for step in steps)])
