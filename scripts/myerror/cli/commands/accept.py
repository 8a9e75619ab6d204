from __future__ import annotations

import argparse
import os

from myerror.app.sharing import withdrawals
from myerror.app.sharing.importing import Accepted, accept, acceptable, bring_in
from myerror.cli import sharing_files
from myerror.cli.style import bold, doubtful, one_line
from myerror.cli.views.lesson_view import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.model import CONFIDENCE, GLOBAL, PROJECT, Lesson
from myerror.core.sanitize import sanitize
from myerror.store import evidence, lessons

_NONE_WAITING = "No lesson is waiting to be accepted. `my-error import PATH` brings some in."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", metavar="ID", nargs="*", help="the imported lessons")
    everything = "all that wait in this project; if none does, the team capsule's new lessons"
    parser.add_argument("--all", action="store_true", help=everything)
    parser.add_argument("--scope", type=str.lower, choices=(PROJECT, GLOBAL), help="where they apply (default project)")
    trust = "default medium; only high is given at the start of a session"
    parser.add_argument("--confidence", type=str.lower, choices=list(CONFIDENCE), help=trust)


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if bool(args.ids) == args.all:
        raise InputError("name the lessons to accept, or give --all; `my-error import` lists the team's")
    stopped = _catch_up(here) if args.all else []
    ids = args.ids or [lesson.id for lesson in acceptable(here.ctx, here.project_id)]
    accepted = accept(here.ctx, ids, here.now, scope=args.scope, confidence=CONFIDENCE.get(args.confidence))
    harmful = evidence.that_came(here.ctx.db, evidence.FOUND_HARMFUL)
    lines = [_line(each, harmful=each.lesson.id in harmful) for each in accepted]
    if args.all:
        left = lessons.waiting_in(here.ctx.db, here.project_id)
        lines += [f"Left {bold(lesson.label)} inactive: its own source found it harmful." for lesson in left]
    if stopped:
        lines.append(withdrawals.notice(stopped))
    return Output([lesson_json(each.lesson) for each in accepted], "\n".join(lines) or _NONE_WAITING)


def _catch_up(here: Workspace) -> list[Lesson]:
    """Import the team's capsule, and return the lessons that it stopped.

    Someone who has read an import means those lessons, so while any waits only the withdrawals are taken.
    """
    waiting = acceptable(here.ctx, here.project_id)
    try:
        if not os.path.exists(path := sharing_files.team_capsule(here)):
            return []
        shipment = sharing_files.shipment_in(here, path)
    except InputError:
        if waiting:
            return []
        raise
    if waiting:
        shipment.parcels = []
    return bring_in(here.ctx_for_adding(), shipment, here.project, here.now, from_team=True).stopped


def _line(accepted: Accepted, *, harmful: bool) -> str:
    lesson = accepted.lesson
    if not accepted.is_new:
        return f"{bold(lesson.label)} is already in use."
    guard = f", guarding {one_line(sanitize(lesson.guard_trigger))}" if lesson.guard_json else ""
    replaced = f", in place of {accepted.replaced.label}" if accepted.replaced else ""
    line = f"Accepted {bold(lesson.label)} ({lesson.scope}{guard}{replaced}): {one_line(sanitize(lesson.title))}"
    return f"{line}\n{doubtful('Its own source found it harmful.')}" if harmful else line
