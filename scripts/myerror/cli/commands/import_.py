from __future__ import annotations

import argparse
import os

from myerror.app.sharing import withdrawals
from myerror.app.sharing.importing import Imported, bring_in
from myerror.app.sharing.team_notice import TEAM_CAPSULE
from myerror.cli import sharing_files
from myerror.cli.style import bold, count_of, dim, doubtful
from myerror.cli.views.lesson_view import is_withheld, lesson_json, withheld_notice
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.core.model import Lesson
from myerror.core.sanitize import sanitize
from myerror.core.sharing import guards
from myerror.core.sharing.portable_lesson import Shipment
from myerror.store import evidence, lessons

_MOST_SHOWN = 200
_MOST_TORN_LINES = 10
_HARMFUL = "Its own source found it harmful, so `accept --all` leaves it out."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = f"a capsule, an errlore store or an ACC state file; - for standard input (default: {TEAM_CAPSULE})"
    parser.add_argument("path", metavar="PATH", nargs="?", help=meaning)


def run(args: argparse.Namespace, here: Workspace) -> Output:
    team = os.path.join(here.root, TEAM_CAPSULE)
    path = team if args.path is None else sharing_files.file_to_import(os.path.expanduser(args.path))
    from_team = os.path.realpath(path) == os.path.realpath(team)
    if from_team and not os.path.exists(sharing_files.team_capsule(here)):
        raise InputError(f"this project has no {TEAM_CAPSULE}; name the file to import")
    shipment = sharing_files.shipment_in(here, path)
    origin = "" if path == "-" else os.path.realpath(path)
    result = bring_in(here.ctx_for_adding(), shipment, here.project, here.now, from_team=from_team, path=origin)
    waiting = lessons.waiting_in(here.ctx.db, here.project_id)
    harmful = evidence.that_came(here.ctx.db, evidence.FOUND_HARMFUL)
    data = {
        "imported": len(result.added),
        "already_known": result.already_known,
        "without_fix": shipment.without_fix,
        "guards_left_out": result.guards_left_out,
        "withdrawn": [lesson.label for lesson in result.stopped],
        "torn_lines": shipment.torn_lines,
        "lessons": [{**lesson_json(lesson), "found_harmful": lesson.id in harmful} for lesson in result.added],
        "waiting": [lesson.label for lesson in waiting],
    }
    return Output(data, "\n\n".join([_summary(shipment, result), *_to_read(waiting, harmful)]))


def _summary(shipment: Shipment, result: Imported) -> str:
    asides = (
        (result.already_known, "lesson", "Skipped {} that you have, or had and removed."),
        (shipment.without_fix, "record", "Skipped {} with no fix."),
        (result.guards_left_out, "guard", "Left out {}: invalid, too costly, or holding a secret."),
    )
    lines = [f"Imported {count_of(len(result.added), 'new lesson')} from {shipment.origin}."]
    lines += [words.format(count_of(count, noun)) for count, noun, words in asides if count]
    if torn := shipment.torn_lines:
        numbers = ", ".join(map(str, torn[:_MOST_TORN_LINES]))
        lines.append(f"Skipped {count_of(len(torn), 'torn line')} (line {numbers}).")
    return " ".join(lines) + (f"\n{withdrawals.notice(result.stopped)}" if result.stopped else "")


def _to_read(waiting: list[Lesson], harmful: set[int]) -> list[str]:
    if not waiting:
        return []
    cards = [_card(lesson, harmful=lesson.id in harmful) for lesson in waiting[:_MOST_SHOWN]]
    if notice := withheld_notice(waiting):
        cards = ["\n".join(cards), *notice]
    if len(waiting) > _MOST_SHOWN:
        cards.append(f"And {len(waiting) - _MOST_SHOWN:,} more; `my-error lessons` lists them.")
    step = "`my-error accept ID...` or `my-error accept --all` puts them to use; `my-error forget ID` declines one."
    return [*cards, f"{count_of(len(waiting), 'lesson is', 'lessons are')} inactive. {step}"]


def _card(lesson: Lesson, *, harmful: bool) -> str:
    """Whole, and as Claude would be told it: what is cut short here could not be judged."""
    warning = [doubtful(_HARMFUL)] if harmful else []
    if is_withheld(lesson):
        return "  ".join([bold(lesson.label), *warning])
    parts = {
        "cause": lesson.cause if lesson.cause != lesson.title else "",
        "rule": lesson.rule,
        "tags": lesson.tags,
        "guard": lesson.guard_trigger,
        "instead": guards.replacement(lesson.guard()) if lesson.guard_json else "",
        "replaces": lesson_label(lesson.predecessor_id) if lesson.predecessor_id else "",
    }
    lines = [f"{dim(name.ljust(8))}  {sanitize(text)}" for name, text in parts.items() if text]
    return "\n  ".join([f"{bold(lesson.label)}    {sanitize(lesson.title)}", *lines, *warning])
