"""`explain`: why a call or a candidate made a lesson or a fact, or did not."""

from __future__ import annotations

import argparse
import mmap
import os
import re
from contextlib import suppress

from myerror.app.context import Context, candidate_named
from myerror.app.insight import explanation
from myerror.app.insight.explanation import Explanation
from myerror.app.known_facts import standing_of
from myerror.app.workplace import ThisMachine, locate
from myerror.cli.terminal import bold, count_of, dim, one_line, table
from myerror.cli.views import cause_name, readable, way_forward
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, storable
from myerror.core.model import (
    CORRECTION,
    ERROR,
    FAILURE,
    MCP_PREFIX,
    OK,
    OTHER,
    READ,
    RUNNING,
    SHELL_TOOL,
    Call,
    Lesson,
)
from myerror.core.sanitize import sanitize
from myerror.host import transcript_files
from myerror.host.calls import READ_TOOL, name_complaint
from myerror.host.opted_out import OptedOut
from myerror.host.transcript import Reader
from myerror.store import reports

_NOT_SEEN = "No failure of this command is stored here. Add --output with what it printed, to see how that is read."
_OTHER_TOOLS = "A failed read or MCP call is explained by its path or its tool's name, and needs two sessions to count."


def add_explain_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        metavar="WHAT",
        nargs="?",
        help="a candidate, a command, a file that was read, an MCP tool, or a call's id (default: the latest failure)",
    )
    parser.add_argument("--output", metavar="TEXT", help="what the command printed; nothing is run or stored")
    parser.add_argument("--exit", type=int, default=1, metavar="N", help="its exit status (default: 1)")
    parser.add_argument("--then", metavar="COMMAND", help="with --output: the command that worked next")


def run_explain(args: argparse.Namespace, here: Workspace) -> Output:
    ctx = Context("", here.ctx.db, here.ctx.settings, world=ThisMachine())
    subject = storable(args.subject).strip()
    if re.fullmatch(r"(?i)err-?\d+", subject):
        raise InputError(f"{subject} is a lesson or a fact; `my-error why {subject}` shows its evidence")
    if args.then and args.output is None:
        raise InputError("--then needs a command, and --output with what that printed")
    if not subject:
        latest = reports.latest_failure(ctx.db, here.project_id)
        if latest is None:
            raise InputError(
                "no failure is stored for this project; name a command, a file that was read or an MCP tool, "
                "as in `my-error explain 'make'`"
            )
        found = explanation.of_candidate(ctx, latest, here.root)
    elif re.fullmatch(r"(?i)(cand-?)?\d+", subject):
        found = explanation.of_candidate(ctx, candidate_named(ctx, subject), here.root)
    else:
        call = (
            _recorded_call(ctx, subject)
            if re.fullmatch(r"toolu_\w+|[0-9a-f-]{32,36}", subject)
            else _typed_call(args, subject, here)
        )
        found = explanation.of_call(ctx, call, here.project, here.project_id, here.now)
        if call.command == subject and not (found.candidate or found.fact or found.proves):
            found = _as_a_read(ctx, call, here, found)
        if args.then:
            success = Call(storable(args.then), OK, "", 0, tool=SHELL_TOOL, cwd=call.cwd, root=call.root)
            explanation.add_fix(ctx, found, call, success)
    return Output(_json(found), _text(found, here.now))


def _typed_call(args: argparse.Namespace, command: str, here: Workspace) -> Call:
    ending = RUNNING if args.output is None else ERROR if args.exit else OK
    if command.startswith(MCP_PREFIX):
        tool, _, given = command.partition(" ")
        return Call(given or "{}", ending, storable(args.output), kind=OTHER, tool=tool, cwd=here.cwd, root=here.root)
    return Call(command, ending, storable(args.output), args.exit, tool=SHELL_TOOL, cwd=here.cwd, root=here.root)


def _as_a_read(ctx: Context, call: Call, here: Workspace, as_a_command: Explanation) -> Explanation:
    """The same text may be a command or a path. It is taken for a path if only that explains something."""
    path = os.path.join(call.cwd, call.command)
    read = Call(path, call.ending, call.output, kind=READ, tool=READ_TOOL, cwd=call.cwd, root=call.root)
    name_complaint(read)
    found = explanation.of_call(ctx, read, here.project, here.project_id, here.now)
    return found if found.fact or found.proves else as_a_command


def _recorded_call(ctx: Context, call_id: str) -> Call:
    opted_out = OptedOut(ctx.settings)
    for path in transcript_files.users_own():
        with suppress(OSError, ValueError), open(path, "rb") as file:  # An empty file cannot be mapped.
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                if content.find(call_id.encode()) < 0:
                    continue
                entries = Reader(path).read(len(content))
            for entry in entries:
                if entry.event.call.id == call_id and entry.cwd not in opted_out:
                    entry.event.call.root = locate(entry.cwd)[1]
                    return entry.event.call
    raise InputError(f"no transcript holds a finished command, edit, read or MCP call with the id {call_id}")


def _json(found: Explanation) -> dict[str, object]:
    texts = ("command", "result", "cause", "pattern", "error", "then", "teaches", "refused", "proves", "no_fact")
    return {
        "candidate": found.candidate.label if found.candidate else None,
        **{name: sanitize(getattr(found, name)) or None for name in texts},
        "lesson": found.lesson.label if found.lesson else None,
        "fact": found.fact.label if found.fact else None,
        "expected_by": [sanitize(each) for each in found.expected_by],
    }


def _text(found: Explanation, now: float) -> str:
    candidate, is_said = found.candidate, found.result == CORRECTION
    diagnosed = (
        f"{cause_name(found.cause)} ({found.pattern})" if found.result == FAILURE and found.cause else found.result
    )
    rows = [
        ("call", found.command),
        ("you said" if is_said else "it said", found.error),
        ("diagnosed", "" if is_said else diagnosed),
        ("happened", count_of(candidate.count, "time") if candidate else ""),
        ("then worked", found.then),
        ("lesson", _lesson_text(found, now)),
        ("fact", _fact_text(found, now)),
        *(("expected by", each) for each in found.expected_by),
    ]
    lines = [bold(candidate.label)] if candidate else []
    lines.append(table([(dim(name), one_line(sanitize(text), 300)) for name, text in rows if text], indent="  "))
    lines += (
        way_forward(found.lesson)
        if found.lesson
        else []
        if found.result or found.no_fact
        else [_NOT_SEEN, _OTHER_TOOLS]
    )
    return "\n".join(lines)


def _lesson_text(found: Explanation, now: float) -> str:
    if found.teaches:
        return f"These two would teach: {found.teaches} {found.refused}"
    if found.lesson:
        return f"{_stored(found.lesson, now)} {found.refused}"
    return found.refused and f"None. {found.refused}"


def _fact_text(found: Explanation, now: float) -> str:
    if found.fact:
        return _stored(found.fact, now)
    if found.no_fact:
        return f"None. {found.no_fact}"
    return found.proves and f"Its error proves this, which is not stored: {found.proves}"


def _stored(lesson: Lesson, now: float) -> str:
    state = standing_of(lesson, now) if lesson.is_fact else lesson.state
    return f"{lesson.label} ({'purged' if lesson.purged else state}) {readable(lesson, lesson.rule)}"
