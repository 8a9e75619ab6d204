"""Calls and lessons for testing the rules without a store."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import TYPE_CHECKING

from myerror.core.guards import match
from myerror.core.guards.reviewed import instead_of
from myerror.core.keys import lookup_keys
from myerror.core.model import ERROR, OK, Call, Guard
from myerror.core.repairs.gates import AutomaticLesson, Precedents, judge
from myerror.core.triggers.past import scene_of
from myerror.core.triggers.steps import index_keys

if TYPE_CHECKING:
    from myerror.core.model import World

ROOT = "/home/dev/app"


def ran(command: str, status: int = 0, output: str = "", cwd: str = ROOT, root: str = ROOT) -> Call:
    return Call(command, ERROR if status else OK, output, status, cwd=cwd, root=root)


class Seen(Precedents):
    """A project in which these keys have worked, and in which another session may have seen the same correction."""

    def __init__(self, worked: Collection[str] = (), *, twice: bool = False) -> None:
        self._worked, self._twice = worked, twice

    def has_worked(self, key: str) -> bool:
        return key in self._worked

    def saw_in_another_session(self, mark: int, since_clues: list[str]) -> bool:
        return self._twice


def learned(
    wrong: str,
    error: str,
    fix: str,
    *,
    worked: Collection[str] = (),
    world: World | None = None,
    cwd: str = ROOT,
    twice: bool = False,
) -> AutomaticLesson | None:
    failure, success = ran(wrong, 1, error, cwd), ran(fix, cwd=cwd)
    return judge(failure, success, past=Seen(worked, twice=twice), world=world).lesson


def instead(guard: Guard, call: Call, world: World | None = None) -> str | None:
    """What a denial would offer, with the guard stored and found again as the hooks do it."""
    stored = Guard(json.loads(json.dumps(guard.spec)))
    if stored.key not in {*lookup_keys(call), *index_keys(call)}:
        return None
    return instead_of(stored.reviewed, scene_of(call)) if stored.reviewed else match(stored, call, world)
