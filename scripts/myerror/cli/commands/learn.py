"""`learn` and `edit`: recording and changing lessons, from flags, or JSON on standard input."""

from __future__ import annotations

import argparse

from myerror.app.learning.teaching import NotOnlyAddingError, Taught, teach
from myerror.app.lifecycle.editing import edit
from myerror.cli.requests import piped_json, requests_in
from myerror.cli.terminal import doubtful
from myerror.cli.views import lesson_json, summary_of, taught_json, way_forward
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.lesson_request import KEYS, LessonRequest, changes_from

_FLAGS = {
    "rule": ("TEXT", "what to do"),
    "quote": ("TEXT", "evidence: what the user said; with it, only --rule is required"),
    "written_in": ("FILE", "evidence: an instruction file that holds the rule; with it, only --rule is required"),
    "when": ("JSON", """the trigger, such as '{"command": "git push"}'"""),
    "unless": ("JSON", """what exempts a call, such as '{"ran": "make test"}'"""),
    "action": ("ACTION", "remind, pause (default), ask or deny"),
    "example": ("TEXT", "a command or a path that the trigger must match"),
    "title": ("TEXT", "the mistake, in a few words"),
    "cause": ("TEXT", "why it happened"),
    "verified": ("TEXT", "evidence: what showed that the fix works"),
    "candidate_id": ("ID", "evidence: a failure seen to recover; or the correction that this answers"),
    "scope": ("SCOPE", "project (default) or global"),
    "tags": ("WORDS", "symptoms and synonyms, for recall"),
    "confidence": ("LEVEL", "low, medium or high (default); only high is given at the start of a session"),
    "subject": ("NAME", "what it is about; lessons on one subject with different rules conflict"),
    "pattern": ("NAME", "the recurring pattern that it answers"),
    "revises": ("ID", "the lesson that it replaces"),
    "guard_tool": ("TOOL", "Bash, Write or Edit"),
    "guard_match": ("KIND", "exact; command (leading words, with globs); path (a glob); contains (new file text)"),
    "guard_pattern": ("TEXT", "what the guard matches"),
    "guard_unless": ("WORD", "a word that exempts a command, such as --noEmit"),
    "replacement": ("TEXT", "what to run or do instead"),
    "guard_class": ("CLASS", "execution_error (default), side_effect or destructive"),
    "guard_ttl_days": ("DAYS", "a lifetime for the guard or trigger (default 0: it never expires)"),
}


def _add_flags(parser: argparse.ArgumentParser, *, without: tuple[str, ...] = ()) -> None:
    for key, (placeholder, meaning) in _FLAGS.items():
        if key not in without:
            parser.add_argument(f"--{key.replace('_', '-')}", metavar=placeholder, help=meaning)


def add_learn_arguments(parser: argparse.ArgumentParser) -> None:
    _add_flags(parser)
    parser.add_argument(
        "--stdin", action="store_true", help="read JSON with these as keys: an object (braces optional) or an array"
    )
    parser.add_argument(
        "--add-only", action="store_true", help="refuse a lesson that would replace, outrank or weaken another"
    )


def _given(args: argparse.Namespace) -> object:
    given = {key: value for key in KEYS if (value := getattr(args, key, None)) is not None}
    if args.stdin and given:
        raise InputError(f"with --stdin, put {next(iter(given))} in the JSON and not on the command line")
    return piped_json() if args.stdin else given


def run_learn(args: argparse.Namespace, here: Workspace) -> Output:
    source = _given(args)
    taught = _teach(requests_in(source), args, here)
    data = list(map(taught_json, taught))
    return Output(data if isinstance(source, list) else data[0], "\n".join(map(_line, taught)))


def _teach(requests: list[LessonRequest], args: argparse.Namespace, here: Workspace) -> list[Taught]:
    needs_store = any(request.candidate_id or request.revises for request in requests)
    ctx = here.ctx if needs_store else here.ctx_for_adding()
    try:
        return teach(ctx, requests, here.project, here.now, add_only=args.add_only)
    except NotOnlyAddingError as error:
        again = "`learn --stdin`" if args.stdin else "`learn`"
        raise InputError(f"{error}, so nothing was stored; if that is meant, run {again} without --add-only") from None


def _line(taught: Taught) -> str:
    lines = [
        summary_of("Learned" if taught.is_new else "Renewed", taught.lesson),
        doubtful(taught.warning) if taught.warning else "",
    ]
    return "\n".join(filter(None, lines))


def add_edit_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson; `none` as --when, --unless or --guard-tool removes that")
    _add_flags(parser, without=("candidate_id", "revises"))
    parser.add_argument("--stdin", action="store_true", help="read a JSON object with these as keys")


def run_edit(args: argparse.Namespace, here: Workspace) -> Output:
    request = changes_from(_given(args))
    if request == LessonRequest():
        raise InputError("say what to change, such as `--rule TEXT` or `--action remind`; `edit --help` lists all")
    change, warning = edit(here.ctx, args.id, request, here.project, here.now)
    lesson = change.lesson
    lines = [summary_of("Changed" if change.entries else "Nothing changed in", lesson), *way_forward(lesson)]
    data = {**lesson_json(lesson), "changed": bool(change.entries), "warning": warning or None}
    return Output(data, "\n".join([*lines, doubtful(warning)] if warning else lines))
