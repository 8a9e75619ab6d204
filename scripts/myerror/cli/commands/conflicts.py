from __future__ import annotations

import argparse
import shlex
import sys

from myerror.app.lifecycle.decisions import Conflict, conflicts_in
from myerror.app.proposals import MOST_CONFLICTS, Settlement, propose
from myerror.cli.style import bold, dim, doubtful, one_line
from myerror.cli.terminal import show
from myerror.cli.views.lesson_view import lesson_table
from myerror.cli.workspace import Output, Workspace

_NONE = "No lessons here disagree on a subject or a guard's trigger. `my-error lessons` lists them all."
_NEXT = 'Keep one side with `my-error resolve ID --observation "what changed"`.'
_NO_ANSWER = "No model gave a usable answer. Nothing was changed; check MY_ERROR_MODELS."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--consolidate",
        action="store_true",
        help=f"have a model from MY_ERROR_MODELS propose what to keep, for the first {MOST_CONFLICTS}; changes nothing",
    )


def run(args: argparse.Namespace, here: Workspace) -> Output:
    found = conflicts_in(here.ctx, here.project_id)
    if not found:
        return Output([], _NONE)
    data, sections = list(map(_json, found)), list(map(_text, found))
    if not args.consolidate:
        return Output(data, "\n\n".join([*sections, _NEXT]))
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


def _json(conflict: Conflict) -> dict[str, object]:
    served = conflict.served
    return {
        "lessons": [lesson.label for lesson in conflict.lessons],
        "shared": conflict.shared,
        "about": conflict.about,
        "served": served.label if served else None,
    }


def _text(conflict: Conflict) -> str:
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
