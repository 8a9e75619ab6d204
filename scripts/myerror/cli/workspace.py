"""What a command runs in, and what it hands back."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from myerror.app import identity
from myerror.app.context import Context, refresh_standby
from myerror.app.lifecycle import masking
from myerror.app.opening import open_store
from myerror.app.workplace import locate, repository_of
from myerror.core.inputs import InputError
from myerror.health.paths import data_dir
from myerror.store import projects


@dataclass(frozen=True)
class Output:
    data: object  # printed for --json
    text: str  # printed otherwise
    status: int = 0


class Workspace:
    """The store is opened only when a command asks for it, so bad arguments touch nothing."""

    def __init__(self) -> None:
        self.directory = data_dir()
        self.now = time.time()
        self._ctx: Context | None = None

    @property
    def ctx(self) -> Context:
        """The store. If there is none yet it reads as empty, and is not created."""
        return self._ctx or self._opened(create=False)

    def ctx_for_adding(self) -> Context:
        """The store, created if need be."""
        if self._ctx is None or not self._ctx.directory:
            self.close()
            return self._opened(create=True)
        return self._ctx

    def _opened(self, *, create: bool) -> Context:
        ctx = open_store(self.directory, create=create)
        masking.catch_up(ctx, self.now)
        self._ctx = ctx
        with suppress(InputError):  # Some commands need no current directory.
            identity.catch_up(ctx, [locate(self.cwd)[0]], self.now)
        return ctx

    @cached_property
    def cwd(self) -> str:
        try:
            return os.path.realpath(os.getcwd())
        except FileNotFoundError:
            raise InputError("the current directory no longer exists; change to one that does") from None

    @cached_property
    def project(self) -> str:
        """The path at which the current project lies."""
        return locate(self.cwd, "" if repository_of(self.cwd) else self._launch_directory())[0]

    @cached_property
    def root(self) -> str:
        """The top of the current worktree."""
        return (repository_of(self.cwd) or ("", self.project))[1]

    @property
    def project_id(self) -> int:
        return identity.find(self.ctx, self.project)

    def transcripts(self, under: str | None) -> list[str]:
        """All those under a path that was typed, or else this project's."""
        from myerror.host import history, transcript_files  # Few commands read the past.

        if under is not None:
            return transcript_files.named([under])
        return history.of_project(self.ctx, transcript_files.users_own(), self.project)

    def _launch_directory(self) -> str:
        """Return where the session began. Claude may have changed directory since, and its shell is not told."""
        session = os.environ.get("CLAUDE_CODE_SESSION_ID")
        project_id = projects.of_session(self.ctx.db, session) if session else projects.UNKNOWN
        seen = (
            [each.path for each in projects.checkouts(self.ctx.db) if each.project_id == project_id] if session else []
        )
        return next(filter(os.path.isdir, seen), os.environ.get("CLAUDE_PROJECT_DIR", ""))

    def close(self) -> None:
        if self._ctx:
            refresh_standby(self._ctx)
            self._ctx.db.close()
            self._ctx = None
