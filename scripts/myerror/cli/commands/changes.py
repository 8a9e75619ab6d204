"""The commands with which a person corrects a lesson, settles a conflict or dismisses a candidate."""

from __future__ import annotations

import argparse
import shlex
import sys

from myerror.app.context import candidate_named
from myerror.app.lifecycle.decisions import (
    Change,
    Conflict,
    conflicts_in,
    dismiss,
    forget,
    give_feedback,
    resolve,
    restore,
    retire,
    roll_back,
)
from myerror.app.lifecycle.purging import purge, purge_candidate
from myerror.app.proposals import MOST_CONFLICTS, Settlement, propose
from myerror.cli.terminal import bold, dim, doubtful, one_line, show, table
from myerror.cli.views import claude_session, entry_json, entry_row, lesson_json, lesson_table, title_of, way_forward
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import candidate_label, candidate_number, names_a_candidate
from myerror.core.model import GLOBAL, Lesson
from myerror.store.evidence import HARMED, HELPED, WRONG

_FEEDBACK = {
    HELPED: "its fix was used, and worked",
    HARMED: "following it made things worse",
    WRONG: "stop it now; a revision gives its place back to its predecessor",
}

_NO_CONFLICTS = "No lessons here disagree on a subject or a guard's trigger. `my-error lessons` lists them all."
_HOW_TO_RESOLVE = 'Keep one side with `my-error resolve ID --observation "what changed"`.'
_NO_ANSWER = "No model gave a usable answer. Nothing was changed; check MY_ERROR_MODELS."


def add_forget_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson, or a candidate such as CAND-7")
    parser.add_argument("--purge", action="store_true", help="also erase its text for good, backups included")


def run_forget(args: argparse.Namespace, here: Workspace) -> Output:
    if names_a_candidate(args.id):
        return _forget_candidate(args, here)
    if not args.purge:
        return _change_output(forget(here.ctx, args.id, here.now), "Forgot")
    purged = purge(here.ctx, args.id, here.now)
    return _purged(purged.lesson.label, lesson_json(purged.lesson), purged.also_in)


def _forget_candidate(args: argparse.Namespace, here: Workspace) -> Output:
    label = candidate_label(candidate_number(args.id))
    if args.purge:
        return _purged(label, {"id": label, "purged": True}, purge_candidate(here.ctx, args.id, here.now))
    dismissed = _dismissed([args.id], here)
    return Output(dismissed.data, f"{dismissed.text} Add --purge to erase its text.")


def _purged(label: str, data: dict[str, object], also_in: list[Lesson]) -> Output:
    others = [lesson.label for lesson in also_in]
    lines = [f"Purged {bold(label)}. Claude Code's transcripts and your exports may still hold it."]
    if others:
        lines.append(doubtful(f"Some of its words are also in {one_line(', '.join(others))}; purge those if need be."))
    return Output({**data, "also_in": others}, "\n".join(lines))


def add_ignore_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", metavar="ID", nargs="+", help="the candidates")


def run_ignore(args: argparse.Namespace, here: Workspace) -> Output:
    return _dismissed([typed for word in args.ids for typed in word.split(",") if typed.strip()] or args.ids, here)


def _dismissed(ids: list[str], here: Workspace) -> Output:
    """One wrong id leaves them all as they were."""
    numbers = dict.fromkeys(candidate_named(here.ctx, typed).id for typed in ids)
    found = {each.label: each for each in (dismiss(here.ctx, number) for number in numbers)}
    data = [{"id": label, "state": each.state} for label, each in found.items()]
    text = f"Dismissed {bold(', '.join(found))}. {'They' if data[1:] else 'It'} will not come up for review again."
    return Output(data if ids[1:] else data[0], text)


def add_feedback_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")
    choice = parser.add_mutually_exclusive_group(required=True)
    for kind, meaning in _FEEDBACK.items():
        choice.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=meaning)
    parser.add_argument("--note", metavar="TEXT", default="", help="what happened, for the record")


def run_feedback(args: argparse.Namespace, here: Workspace) -> Output:
    change = give_feedback(here.ctx, args.id, args.kind, here.now, session=claude_session(), remark=args.note)
    return _change_output(change, "Stopped" if args.kind == WRONG else "Noted for")


def add_rollback_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the revision; its predecessor returns to the state it had")
    parser.add_argument("--note", metavar="TEXT", default="", help="why, for the record")


def run_rollback(args: argparse.Namespace, here: Workspace) -> Output:
    return _change_output(roll_back(here.ctx, args.id, here.now, args.note), "Rolled back")


def add_retire_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")
    parser.add_argument("--note", metavar="TEXT", default="", help="why, for the record")


def run_retire(args: argparse.Namespace, here: Workspace) -> Output:
    return _change_output(retire(here.ctx, args.id, here.now, args.note), "Retired")


def add_restore_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a lesson that was retired, quarantined or forgotten")
    parser.add_argument("--active", action="store_true", help="skip the trial, and deliver it from now on")


def run_restore(args: argparse.Namespace, here: Workspace) -> Output:
    return _change_output(restore(here.ctx, args.id, here.now, activate=args.active), "Restored")


def add_conflicts_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--consolidate",
        action="store_true",
        help=f"have a model from MY_ERROR_MODELS propose what to keep, for the first {MOST_CONFLICTS}; changes nothing",
    )


def run_conflicts(args: argparse.Namespace, here: Workspace) -> Output:
    found = conflicts_in(here.ctx, here.project_id)
    if not found:
        return Output([], _NO_CONFLICTS)
    data, sections = list(map(_conflict_json, found)), list(map(_conflict_text, found))
    if not args.consolidate:
        return Output(data, "\n\n".join([*sections, _HOW_TO_RESOLVE]))
    answer = propose(here.ctx, found)
    for item in data:
        item["proposal"] = None
    for position, proposal in (answer.value or {}).items():
        keep, reason, rule = proposal.keep.label, proposal.reason, proposal.rule or None
        data[position]["proposal"] = {"keep": keep, "reason": reason, "rule": rule, "model": answer.model}
        sections[position] += "\n" + _proposal_text(proposal)
    for model, reason in answer.failures:  # the JSON is a list, which has no place for them
        show(doubtful(f"`{one_line(model, 60)}` failed: {reason}"), sys.stderr)
    closing = f"Guessed by `{one_line(answer.model, 60)}`; nothing was changed." if answer.model else _NO_ANSWER
    return Output(data, "\n\n".join([*sections, closing]))


def _conflict_json(conflict: Conflict) -> dict[str, object]:
    served = conflict.served
    return {
        "lessons": [lesson.label for lesson in conflict.lessons],
        "shared": conflict.shared,
        "about": conflict.about,
        "served": served.label if served else None,
    }


def _conflict_text(conflict: Conflict) -> str:
    served = conflict.served
    delivered = f"{served.label} is delivered" if served else "none is delivered yet"
    heading = f"{bold(f'Same {conflict.shared}: {one_line(conflict.about, 80)}')} {dim(f'({delivered})')}"
    return f"{heading}\n{lesson_table(conflict.lessons, '  ')}"


def _proposal_text(proposal: Settlement) -> str:
    label = proposal.keep.label
    lines = [f"  Proposed: my-error resolve {label} --observation {shlex.quote(proposal.reason)}"]
    if proposal.rule:
        lines.append(f"  Then, with `my-error learn --revises {label}`, the rule: {proposal.rule}")
    return "\n".join(lines)


def add_resolve_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson to keep; those that disagree with it are retired")
    parser.add_argument("--observation", metavar="TEXT", required=True, help="what changed, or what showed it right")


def run_resolve(args: argparse.Namespace, here: Workspace) -> Output:
    return _change_output(resolve(here.ctx, args.id, args.observation, here.project_id, here.now), "Kept")


def _change_output(change: Change, verb: str) -> Output:
    lesson = change.lesson
    if change.entries:
        lines = [f"{verb} {bold(lesson.label)}: {title_of(lesson)}", table(map(entry_row, change.entries), indent="  ")]
    else:
        lines = [f"Nothing changed: {bold(lesson.label)} ({lesson.state}) has that on record already."]
    data = {**lesson_json(lesson), "changes": [entry_json(entry) for entry in change.entries]}
    return Output(data, "\n".join([*lines, *_what_next(change)]))


def _what_next(change: Change) -> list[str]:
    lesson = change.lesson
    lines = [
        f"{other.label} was global, so it is off in every project; `my-error restore {other.label}` undoes that."
        for other in (entry.lesson for entry in change.entries if entry.action == "retired")
        if other.id != lesson.id and other.scope == GLOBAL
    ]
    if change.could_return:
        lines.append(
            f"{change.could_return.label} stays out of use; `my-error rollback {lesson.label}` brings it back."
        )
    return [*lines, *way_forward(lesson)]
