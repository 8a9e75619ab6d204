"""What `import` and `scan` do with a store of my-error 0.5, and what they say about it."""

from __future__ import annotations

import argparse
import os
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing

from myerror.app.opening import scratch_copy
from myerror.app.sharing.old_import import Carried, bring_in
from myerror.app.workplace import is_under, repository_of
from myerror.cli.terminal import count_of, doubtful
from myerror.cli.views import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.model import GLOBAL, NO_REPAIR
from myerror.core.sanitize import sanitize
from myerror.core.settings import SHADOW
from myerror.host.opted_out import OptedOut
from myerror.store import db as database
from myerror.store import old_store, projects

_MOST_LISTED = 10


def users_own(here: Workspace) -> list[str]:
    return [path for path in old_store.users_own(here.directory) if old_store.is_one(path)]


def named(typed: str, here: Workspace) -> str | None:
    """The old store at a path that was typed, or in that folder."""
    path = os.path.abspath(os.path.expanduser(typed))
    path = os.path.join(path, database.FILE_NAME) if os.path.isdir(path) else path
    if not (os.path.isfile(path) and old_store.is_one(path)):
        return None
    is_own = os.path.realpath(path) in map(os.path.realpath, users_own(here))
    if not is_own and repository_of(here.cwd) and is_under(os.path.realpath(path), here.root):
        raise InputError(
            f"{path} lies in this repository, so it may be someone else's, and the lessons of a my-error 0.5 store "
            "act at once; if it is your own, move it out of the repository first"
        )
    return path


def take(paths: list[str], here: Workspace, *, dry_run: bool = False, only_news: bool = False) -> Output:
    with ExitStack() as held:
        ctx = scratch_copy(here.ctx) if dry_run else here.ctx_for_adding()
        if dry_run:
            held.enter_context(closing(ctx.db))
        results = []
        for path in paths:
            try:
                results.append(bring_in(ctx, path, OptedOut(ctx.settings), here.now))
            except old_store.UnreadableError as error:
                raise InputError(f"cannot import {path}: {error}") from None
        names = projects.paths(ctx.db)
    added = [lesson for result in results for lesson in result.added]
    data = {
        "imported": len(added),
        "already_known": sum(result.already_known for result in results),
        "without_fix": 0,
        "guards_left_out": sum(len(result.guards_left_out) for result in results),
        "withdrawn": [],
        "torn_lines": [],
        "lessons": [
            {**lesson_json(lesson), "found_harmful": False, "project": names.get(lesson.project_id)} for lesson in added
        ],
        "waiting": [],
        "stores": paths,
        "out_of_use": sum(result.out_of_use for result in results),
    }
    sections = [_text(result, names, dry_run) for result in results if result.added or not only_news]
    if ctx.settings.mode == SHADOW and any(lesson.guard_json for lesson in added):
        sections.append("In SHADOW, guards only watch. `my-error mode --set ENFORCE` lets them deny.")
    return Output(data, "\n\n".join(sections))


def _text(result: Carried, names: dict[int, str], dry_run: bool) -> str:
    guarded = sum(bool(lesson.guard_json) for lesson in result.added)
    lines = [
        f"{'Would import' if dry_run else 'Imported'} {count_of(len(result.added), 'new lesson')}, {guarded:,} with a "
        f"guard, from the my-error 0.5 store {result.path}. That file is unchanged."
    ]
    places = Counter(None if lesson.scope == GLOBAL else names[lesson.project_id] for lesson in result.added)
    lines += _listed([f"- {count:,} active in {_place(path)}" for path, count in places.most_common()])
    asides = (
        (result.already_known, "Skipped {} that you have, or had and removed."),
        (result.out_of_use, "Skipped {} that 0.5 no longer used."),
        (result.opted_out, "Skipped {} of projects that disabled my-error, were purged, or are excluded."),
        (
            sum(lesson.repair == NO_REPAIR for lesson in result.added),
            "Took the advice out of {}: it may lack a protection, or hold a variable's value.",
        ),
    )
    lines += [words.format(count_of(count, "lesson")) for count, words in asides if count]
    lines += _listed([doubtful(f"{each.label} came without a guard: {why}.") for each, why in result.guards_left_out])
    if any(path and not os.path.isdir(path) for path in places):
        lines.append("To adopt a directory that is gone, run `my-error projects --merge PATH` where it is now.")
    return "\n".join(lines)


def _place(path: str | None) -> str:
    return "all projects" if path is None else sanitize(path) + ("" if os.path.isdir(path) else " (gone)")


def _listed(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"… and {more:,} more"] if more > 0 else lines


def before_scan(
    args: argparse.Namespace, here: Workspace, scan: Callable[[argparse.Namespace, Workspace], Output]
) -> Output:
    """The old lessons come first, so that history can show which of their guards no longer hold."""
    typed = {path: named(path, here) for path in args.paths}
    stores = [store for store in typed.values() if store] if typed else users_own(here)
    if not stores:
        return scan(args, here)
    args.paths = [path for path, store in typed.items() if not store or os.path.isdir(os.path.expanduser(path))]
    if typed and not args.paths:
        return take(stores, here, dry_run=args.dry_run)
    try:
        taken = take(stores, here, dry_run=args.dry_run, only_news=not typed)
    except InputError as error:
        taken = Output({"error": str(error)}, doubtful(f"my-error 0.5: {error}."))
    scanned = scan(args, here)
    assert isinstance(scanned.data, dict)
    text = "\n\n".join(filter(None, (taken.text, scanned.text)))
    return Output({**scanned.data, "old_stores": taken.data}, text, scanned.status)
