"""`learn`: recording lessons from flags, or from JSON on standard input."""

from __future__ import annotations

import argparse

from myerror.app.learning.teaching import NotOnlyAddingError, Taught, teach
from myerror.cli import reading
from myerror.cli.terminal import bold, doubtful, one_line
from myerror.cli.views import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.lesson_request import KEYS, LessonRequest, request_from

_FLAGS = {
    "title": ("TEXT", "the mistake, in a few words"),
    "cause": ("TEXT", "why it happened"),
    "rule": ("TEXT", "what to do instead"),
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
    "guard_ttl_days": ("DAYS", "when the guard expires (default 90; 0 never)"),
}
_MAX_STDIN_BYTES = 256 * 1024 * 1024


def add_learn_arguments(parser: argparse.ArgumentParser) -> None:
    for key, (placeholder, meaning) in _FLAGS.items():
        parser.add_argument(f"--{key.replace('_', '-')}", metavar=placeholder, help=meaning)
    parser.add_argument(
        "--stdin", action="store_true", help="read JSON with these as keys: an object (braces optional) or an array"
    )
    parser.add_argument(
        "--add-only", action="store_true", help="refuse a lesson that would replace, outrank or weaken another"
    )


def run_learn(args: argparse.Namespace, here: Workspace) -> Output:
    given = {key: value for key in KEYS if (value := getattr(args, key)) is not None}
    if args.stdin and given:
        raise InputError(f"with --stdin, put {next(iter(given))} in the JSON and not on the command line")
    source = _piped_json() if args.stdin else given
    requests = _each_request(source) if isinstance(source, list) else [request_from(source)]
    taught = _teach(requests, args, here)
    data = [{**lesson_json(each.lesson), "new": each.is_new, "warning": each.warning or None} for each in taught]
    return Output(data if isinstance(source, list) else data[0], "\n".join(map(_line, taught)))


def _teach(requests: list[LessonRequest], args: argparse.Namespace, here: Workspace) -> list[Taught]:
    needs_store = any(request.candidate_id or request.revises for request in requests)
    ctx = here.ctx if needs_store else here.ctx_for_adding()
    try:
        return teach(ctx, requests, here.project, here.now, add_only=args.add_only)
    except NotOnlyAddingError as error:
        again = "`learn --stdin`" if args.stdin else "`learn`"
        raise InputError(f"{error}, so nothing was stored; if that is meant, run {again} without --add-only") from None


def _piped_json() -> object:
    """Read the lessons. An object may lack its braces, as Claude Code asks approval for a heredoc that holds `{"`."""
    text = reading.standard_input(_MAX_STDIN_BYTES)
    return reading.parsed_json(f"{{{text}}}" if text.lstrip().startswith('"') else text, "standard input")


def _each_request(items: list[object]) -> list[LessonRequest]:
    if not items:
        raise InputError("the array on standard input holds no lesson")
    requests = []
    for number, item in enumerate(items, 1):
        try:
            requests.append(request_from(item))
        except InputError as error:
            raise InputError(f"lesson {number}: {error}") from None
    return requests


def _line(taught: Taught) -> str:
    lesson = taught.lesson
    guard = f", guarding {one_line(lesson.guard_trigger)}" if lesson.guard_json else ""
    verb = "Learned" if taught.is_new else "Renewed"
    line = f"{verb} {bold(lesson.label)} ({lesson.scope}{guard}): {one_line(lesson.title)}"
    return f"{line}\n{doubtful(taught.warning)}" if taught.warning else line
