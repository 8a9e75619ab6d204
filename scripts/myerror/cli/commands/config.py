from __future__ import annotations

import argparse

from myerror.cli.parsing import suggestion
from myerror.cli.style import bold, dim, table
from myerror.cli.workspace import Output, Workspace
from myerror.core.errors import InputError
from myerror.core.redact import check_pattern
from myerror.core.settings import CHOICES, PATTERNS, PATTERNS_MEANING, choice
from myerror.store import settings_file

_NAMES = (*CHOICES, PATTERNS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the setting; without one, all are listed")
    parser.add_argument("values", metavar="VALUE", nargs="*", help=f"its new value; for {PATTERNS}, the whole list")
    parser.add_argument("--reset", action="store_true", help="return the setting to its default")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    name, values = _name_and_values([args.name, *args.values] if args.name is not None else [])
    if args.reset and (values or not name):
        raise InputError("--reset takes a setting's name, and no value")
    if values or args.reset:
        settings_file.change(here.directory, {name: _checked(name, values)})
    settings = settings_file.load(here.directory)
    current: dict[str, object] = {**settings.values, PATTERNS: settings.patterns}
    rows = {
        each: (bold(each), settings.values[each], dim(f"{meaning} ({', '.join(choices)})"))
        for each, (choices, meaning) in CHOICES.items()
    }
    rows[PATTERNS] = (bold(PATTERNS), "  ".join(settings.patterns) or "none", dim(PATTERNS_MEANING))
    names = (name,) if name else _NAMES
    return Output({each: current[each] for each in names}, table(rows[each] for each in names))


def _name_and_values(words: list[str]) -> tuple[str, list[str]]:
    """People also type `config set NAME VALUE` and `config NAME=VALUE`."""
    if words and words[0] in ("set", "get", "list"):
        words = words[1:]
    if not words:
        return "", []
    name, equals, value = words[0].partition("=")
    name = name.lower().replace("-", "_")
    if name not in _NAMES:
        raise InputError(f"there is no setting {name!r}{suggestion(name, _NAMES)}; `my-error config` lists them")
    return name, [value, *words[1:]] if equals else words[1:]


def _checked(name: str, values: list[str]) -> object:
    if name == PATTERNS:
        for pattern in values:
            check_pattern(pattern)
        return values
    return choice(name, " ".join(values)) if values else CHOICES[name][0][0]
