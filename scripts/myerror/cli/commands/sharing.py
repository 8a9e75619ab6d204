"""`export`, `import` and `accept`: moving lessons between people and machines."""

from __future__ import annotations

import argparse
import json
import os
import sys

from myerror.app.sharing import moving, withdrawals
from myerror.app.sharing.exporting import Export, RulesFile
from myerror.app.sharing.importing import Accepted, Imported, accept, acceptable, bring_in
from myerror.app.sharing.team_notice import TEAM_CAPSULE
from myerror.cli import old_stores, sharing_files, terminal
from myerror.cli.terminal import bold, count_of, dim, doubtful
from myerror.cli.views import is_withheld, lesson_json, summary_of, trigger_of, withheld_notice
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.core.model import CONFIDENCE, GLOBAL, GRADUATED, PROJECT, Lesson
from myerror.core.sanitize import sanitize
from myerror.core.sharing import capsule
from myerror.core.sharing.portable_lesson import LessonFile, PortableLesson
from myerror.core.sharing.trimming import HomePaths
from myerror.host import hints
from myerror.store import evidence, lessons, projects

_NOTHING_IN_USE = "No lessons are in use here yet. `my-error learn` records one."

_MOST_SHOWN = 200
_MOST_TORN_LINES = 10
_HARMFUL = "Its own source found it harmful, so `accept --all` leaves it out."

_NONE_WAITING = "No lesson is waiting to be accepted. `my-error import PATH` brings some in."


def add_export_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", metavar="ID", nargs="*", help="only these lessons (default: all in use; for --rules, the graduated)"
    )
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--team", action="store_true", help="update .claude/my-error.json, keeping others' lessons")
    target.add_argument("--rules", metavar="FILE", help="keep the lessons in a marked block of this Markdown file")
    target.add_argument(
        "--all", action="store_true", help="every project's lessons with their scopes, for a new machine"
    )
    parser.add_argument("--merge", action="store_true", help="with --team: keep both sides of a merge conflict")


def run_export(args: argparse.Namespace, here: Workspace) -> Output:
    if args.merge and not args.team:
        raise InputError("--merge mends the team's capsule, so it needs --team")
    if (args.team or args.rules) and hints.sandbox_locks(here.directory):
        # What is shared but not recorded as ours could never be withdrawn.
        raise InputError(hints.about_sandbox(here.directory))
    home = os.path.expanduser("~")
    paths = HomePaths(home, (here.root, here.project), os.path.realpath(home))
    export = Export(here.ctx, here.project, paths, here.now)
    named = export.named(args.ids)
    if args.all:
        if named:
            raise InputError("--all takes every lesson, so name none")
        portables, export.guards_left_out = moving.everything(here.ctx, here.now)
        output = _printed(portables)
    elif args.rules is not None:
        output = _to_rules(export, named or [each for each in export.in_use() if each.state == GRADUATED], args.rules)
    elif args.team:
        output = _to_team(export, named or export.for_the_team(), here, join_sides=args.merge)
    else:
        output = _printed(export.portable_lessons(named or export.in_use()))
    export.remember()
    if export.guards_left_out:
        left_out = count_of(export.guards_left_out, "guard")
        terminal.show(f"Left out {left_out} that would reveal a secret or a home path.", sys.stderr)
    return output


def _printed(portables: list[PortableLesson]) -> Output:
    document = capsule.printed(portables)
    if not document["lessons"]:
        terminal.show(_NOTHING_IN_USE, sys.stderr)
    return Output(document, json.dumps(document, indent=2))


def _to_team(export: Export, chosen: list[Lesson], here: Workspace, *, join_sides: bool) -> Output:
    path = sharing_files.team_capsule(here.root)
    after, changed = sharing_files.update_team_capsule(
        here, lambda found: export.merge_into(found, chosen), join_sides=join_sides
    )
    withdrawn = [lesson.label for lesson in export.withdrawn]
    data = {"file": path, "lessons": len(after.lessons), "withdrawn": withdrawn, "changed": changed}
    if not changed:
        return Output(data, f"{path} is up to date." if after.lessons else _NOTHING_IN_USE)
    text = f"{path} now holds {count_of(len(after.lessons), 'lesson')}"
    if withdrawn:
        text += f", and names {', '.join(withdrawn)} as withdrawn"
    return Output(data, f"{text}. Commit it to share them.")


def _to_rules(export: Export, chosen: list[Lesson], typed_path: str) -> Output:
    path = os.path.expanduser(typed_path)
    if not path:
        raise InputError("--rules needs a file, such as CLAUDE.md")
    rules = RulesFile(export)
    with sharing_files.refusing("update", path):
        changed = sharing_files.rewrite(path, rules.merged(sharing_files.bytes_of(path), chosen))
    text = f"{path} {'now holds' if changed else 'already holds'} {count_of(len(rules.lines), 'lesson')}."
    if not rules.lines:
        text = f"The block in {path} is now empty. " if changed else ""
        text += "No lesson here has graduated. Name the ones that you want: `my-error export --rules FILE ID...`."
    return Output({"file": path, "lessons": [lesson.label for lesson in rules.own], "changed": changed}, text)


def add_import_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = (
        "a capsule, a my-error 0.5 store, an errlore store or an ACC state file; - for standard input "
        f"(default: {TEAM_CAPSULE}, or else your 0.5 store)"
    )
    parser.add_argument("path", metavar="PATH", nargs="?", help=meaning)


def run_import(args: argparse.Namespace, here: Workspace) -> Output:
    team = os.path.join(here.root, TEAM_CAPSULE)
    if args.path is None:
        stores = [] if os.path.lexists(team) else old_stores.users_own(here)
    else:
        stores = [store] if args.path != "-" and (store := old_stores.named(args.path, here)) else []
    return old_stores.take(stores, here) if stores else _import_file(args, here, team)


def _import_file(args: argparse.Namespace, here: Workspace, team: str) -> Output:
    path = team if args.path is None else sharing_files.file_to_import(os.path.expanduser(args.path))
    from_team = os.path.realpath(path) == os.path.realpath(team)
    if from_team and not os.path.exists(sharing_files.team_capsule(here.root)):
        raise InputError(f"this project has no {TEAM_CAPSULE}; name the file to import")
    file = sharing_files.lessons_in(here, path)
    origin = "" if path == "-" else os.path.realpath(path)
    if from_team:
        result = bring_in(here.ctx_for_adding(), file, here.project, here.now, from_team=True)
    else:
        result = moving.bring_home(here.ctx_for_adding(), file, here.project, here.now, origin)
    elsewhere = [lesson for lesson in result.added if lesson.project_id != here.project_id]
    waiting = [*lessons.waiting_in(here.ctx.db, here.project_id), *elsewhere]
    names = projects.paths(here.ctx.db)
    places = {lesson.id: names[lesson.project_id] for lesson in elsewhere}
    harmful = evidence.that_came(here.ctx.db, evidence.FOUND_HARMFUL)
    data = {
        "imported": len(result.added),
        "already_known": result.already_known,
        "without_fix": file.without_fix,
        "guards_left_out": result.guards_left_out,
        "withdrawn": [lesson.label for lesson in result.stopped],
        "torn_lines": file.torn_lines,
        "lessons": [{**lesson_json(lesson), "found_harmful": lesson.id in harmful} for lesson in result.added],
        "waiting": [lesson.label for lesson in waiting],
    }
    return Output(data, "\n\n".join([_import_summary(file, result), *_to_read(waiting, harmful, places)]))


def _import_summary(file: LessonFile, result: Imported) -> str:
    asides = (
        (result.already_known, "lesson", "Skipped {} that you have, or had and removed."),
        (file.without_fix, "record", "Skipped {} with no fix."),
        (result.guards_left_out, "guard", "Left out {}: invalid, too costly, or holding a secret."),
    )
    lines = [f"Imported {count_of(len(result.added), 'new lesson')} from {file.origin}."]
    lines += [words.format(count_of(count, noun)) for count, noun, words in asides if count]
    if torn := file.torn_lines:
        numbers = ", ".join(map(str, torn[:_MOST_TORN_LINES]))
        lines.append(f"Skipped {count_of(len(torn), 'torn line')} (line {numbers}).")
    return " ".join(lines) + (f"\n{withdrawals.notice(result.stopped)}" if result.stopped else "")


def _to_read(waiting: list[Lesson], harmful: set[int], places: dict[int, str]) -> list[str]:
    if not waiting:
        return []
    cards = [
        _waiting_text(lesson, places.get(lesson.id, ""), harmful=lesson.id in harmful)
        for lesson in waiting[:_MOST_SHOWN]
    ]
    if notice := withheld_notice(waiting):
        cards = ["\n".join(cards), *notice]
    if len(waiting) > _MOST_SHOWN:
        cards.append(f"And {len(waiting) - _MOST_SHOWN:,} more; `my-error lessons` lists them.")
    step = "`my-error accept ID...` or `my-error accept --all` puts them to use; `my-error forget ID` declines one."
    if places:
        step += " Add --everywhere to accept those of your other projects too."
    return [*cards, f"{count_of(len(waiting), 'lesson is', 'lessons are')} inactive. {step}"]


def _waiting_text(lesson: Lesson, place: str, *, harmful: bool) -> str:
    """Show a lesson in full, as Claude would be told it, so that the reader can judge all of it."""
    warning = [doubtful(_HARMFUL)] if harmful else []
    if is_withheld(lesson):
        return "  ".join([bold(lesson.label), *warning])
    parts = {
        "cause": lesson.cause if lesson.cause != lesson.title else "",
        "rule": lesson.rule,
        "tags": lesson.tags,
        "guard": lesson.guard_trigger,
        "trigger": trigger_of(lesson),
        "applies": "in all projects" if lesson.scope == GLOBAL else place and f"in {place}",
        "instead": lesson.check.replacement if lesson.check else "",
        "replaces": lesson_label(lesson.predecessor_id) if lesson.predecessor_id else "",
    }
    lines = [f"{dim(name.ljust(8))}  {sanitize(text)}" for name, text in parts.items() if text]
    return "\n  ".join([f"{bold(lesson.label)}    {sanitize(lesson.title)}", *lines, *warning])


def add_accept_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", metavar="ID", nargs="*", help="the imported lessons")
    everything = "all that wait in this project; if none does, the team capsule's new lessons"
    parser.add_argument("--all", action="store_true", help=everything)
    parser.add_argument("--everywhere", action="store_true", help="with --all: those of every project")
    parser.add_argument("--scope", type=str.lower, choices=(PROJECT, GLOBAL), help="where they apply (default project)")
    trust = "default medium, or high for a rule; only high is given at the start of a session"
    parser.add_argument("--confidence", type=str.lower, choices=list(CONFIDENCE), help=trust)


def run_accept(args: argparse.Namespace, here: Workspace) -> Output:
    if bool(args.ids) == args.all:
        raise InputError("name the lessons to accept, or give --all; `my-error import` lists the team's")
    stopped = _catch_up(here) if args.all else []
    project_ids = projects.paths(here.ctx.db) if args.everywhere else [here.project_id]
    ids = args.ids or [lesson.id for each in project_ids for lesson in acceptable(here.ctx, each)]
    accepted = accept(here.ctx, ids, here.now, scope=args.scope, confidence=CONFIDENCE.get(args.confidence))
    harmful = evidence.that_came(here.ctx.db, evidence.FOUND_HARMFUL)
    lines = [_accepted_text(each, harmful=each.lesson.id in harmful) for each in accepted]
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
        if not os.path.exists(path := sharing_files.team_capsule(here.root)):
            return []
        file = sharing_files.lessons_in(here, path)
    except InputError:
        if waiting:
            return []
        raise
    if waiting:
        file.lessons = []
    return bring_in(here.ctx_for_adding(), file, here.project, here.now, from_team=True).stopped


def _accepted_text(accepted: Accepted, *, harmful: bool) -> str:
    lesson = accepted.lesson
    if not accepted.is_new:
        return f"{bold(lesson.label)} is already in use."
    replaced = f", in place of {accepted.replaced.label}" if accepted.replaced else ""
    line = summary_of("Accepted", lesson, replaced)
    return f"{line}\n{doubtful('Its own source found it harmful.')}" if harmful else line
