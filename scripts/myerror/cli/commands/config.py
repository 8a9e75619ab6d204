"""`config`: listing and changing settings, and scrubbing stored text when redaction changes."""

from __future__ import annotations

import argparse
import os
import sys

from myerror.app.lifecycle import masking
from myerror.app.opening import open_store
from myerror.cli import terminal
from myerror.cli.sharing_files import scrub_team_capsule
from myerror.cli.terminal import bold, dim, doubtful, one_line, suggestion, table
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.model import Lesson
from myerror.core.redaction.secrets import check_pattern
from myerror.core.sanitize import sanitize
from myerror.core.settings import CHOICES, EXCLUDE, EXCLUDE_MEANING, PATTERNS, PATTERNS_MEANING, Settings, choice
from myerror.store import projects, settings_file

_LISTS = {PATTERNS: PATTERNS_MEANING, EXCLUDE: EXCLUDE_MEANING}
_NAMES = (*CHOICES, *_LISTS)
_REDACTING = (PATTERNS, "mask_emails", "mask_ips")


def add_config_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the setting; without one, all are listed")
    parser.add_argument("values", metavar="VALUE", nargs="*", help=f"its new value; {PATTERNS} and {EXCLUDE} add it")
    parser.add_argument("--remove", metavar="VALUE", nargs="*", help=f"take this out of {PATTERNS} or {EXCLUDE}")
    parser.add_argument("--reset", action="store_true", help="return the setting to its default")
    parser.add_argument("--yes", action="store_true", help="let the redaction settings change stored rules too")


def run_config(args: argparse.Namespace, here: Workspace) -> Output:
    name, values = "" if args.name is None else _setting_named(args.name), args.values
    _change(args, here.directory, name, values)
    settings = settings_file.read(here.directory)
    lists = {PATTERNS: settings.patterns, EXCLUDE: settings.exclude}
    current: dict[str, object] = {**settings.values, **lists}
    rows = {
        each: (bold(each), settings.values[each], dim(f"{meaning} ({', '.join(choices)})"))
        for each, (choices, meaning) in CHOICES.items()
    }
    rows.update({each: (bold(each), "  ".join(lists[each]) or "none", dim(_LISTS[each])) for each in lists})
    if settings.problems:
        _warn(settings_file.complaint(here.directory, settings))
    if args.yes or (name in _REDACTING and values) or masking.is_due(here.directory, settings):
        _scrub(here, settings, agreed=args.yes)
    names = (name,) if name else _NAMES
    return Output({each: current[each] for each in names}, table(rows[each] for each in names))


def _setting_named(typed: str) -> str:
    if typed not in _NAMES:
        hint = suggestion(typed, _NAMES)
        raise InputError(f"there is no setting {typed!r}{hint}; write `config NAME VALUE`, or `config` to list them")
    return typed


def _change(args: argparse.Namespace, directory: str, name: str, values: list[str]) -> None:
    if args.reset:
        if values or not name or args.remove is not None:
            raise InputError("--reset takes a setting's name, and no value")
        settings_file.change(directory, {name: [] if name in _LISTS else CHOICES[name][0][0]})
    elif args.remove is not None:
        if name not in _LISTS or bool(values) == bool(args.remove):
            raise InputError(f"--remove takes an entry out of a list: `my-error config {PATTERNS} --remove PATTERN`")
        settings_file.change(directory, {name: _without(_entries(directory, name), name, values or args.remove)})
    elif values:
        new = _with(_entries(directory, name), name, values) if name in _LISTS else choice(name, " ".join(values))
        settings_file.change(directory, {name: new})


def _with(entries: list[object], name: str, wanted: list[str]) -> list[object]:
    added = dict.fromkeys(_checked(name, value) for value in wanted)
    return entries + [entry for entry in added if entry not in entries]


def _entries(directory: str, name: str) -> list[object]:
    """Return a list setting as it was written, so that a bad entry can be removed."""
    try:
        stored = settings_file.stored(directory).get(name)
    except InputError as error:
        raise InputError(f"{settings_file.path_in(directory)}: {error}; nothing was changed") from None
    return stored if isinstance(stored, list) else [] if stored is None else [stored]


def _without(entries: list[object], name: str, unwanted: list[str]) -> list[object]:
    for value in unwanted:
        forms = (value, _full_path(value)) if name == EXCLUDE else (value,)
        kept = [entry for entry in entries if str(entry) not in forms]
        if kept == entries:
            raise InputError(f"{name} does not hold {value!r}; `my-error config {name}` shows what it holds")
        entries = kept
    return entries


def _checked(name: str, value: str) -> str:
    if name == PATTERNS:
        check_pattern(value)
        return value
    if not value.strip():
        raise InputError(f"{EXCLUDE} takes a directory")
    return _full_path(value)


def _full_path(typed: str) -> str:
    return typed if typed.startswith("*") else os.path.abspath(os.path.expanduser(typed))


def _scrub(here: Workspace, settings: Settings, *, agreed: bool) -> None:
    """Redact stored text and team capsules. The setting is saved first, so new text is protected in any case."""
    held: list[Lesson] = []
    ctx = open_store(here.directory, create=False, settings=settings)
    try:
        roots = dict.fromkeys([here.root, *projects.paths(ctx.db).values()])
        if ctx.directory:
            held = masking.scrub(ctx, here.now, rules_too=agreed)
        if held and _agrees_to_change(held, settings):
            held = masking.scrub(ctx, here.now, rules_too=True)
    finally:
        ctx.db.close()
    mask, whole = masking.mask_of(settings), {text for lesson in held for text in masking.texts_in(lesson)}
    for root in roots:
        try:
            capsule = scrub_team_capsule(here, root, lambda text: text if text in whole else mask(text))
        except InputError as error:
            _warn(f"A team capsule was not scrubbed: {error}")
        else:
            if capsule:
                _warn(f"Scrubbed {capsule}. Commit it; git's history still holds the old text.")


def _agrees_to_change(held: list[Lesson], settings: Settings) -> bool:
    mask = masking.mask_of(settings)
    _warn("Older text was scrubbed, except in these lessons, whose rule would change or whose guard would go:")
    for lesson in held:
        terminal.show(f"  {bold(lesson.label)}  {one_line(sanitize(mask(lesson.rule)), 200)}", sys.stderr)
    if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() and terminal.agrees("Scrub them too?"):
        return True
    _warn("They were left as they are. To scrub them too, run `my-error config --yes`.")
    return False


def _warn(text: str) -> None:
    terminal.show(doubtful(text), sys.stderr)
