"""A tool call, whoever reported it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class World(Protocol):
        """The machine as it is now. A replay of the past has none."""

        def exists(self, path: str) -> bool: ...

        def on_path(self, program: str) -> bool: ...


# How the client says that a call ended. It is a claim: `diagnose` decides what really happened.
RUNNING = "running"  # not ended yet
OK = "ok"  # exit 0, which may mask a failure
ERROR = "error"  # a non-zero exit, or an error from the client itself (a refusal, a cancelled sibling)
ANSWERED = "answered"  # exit 1 from a last command such as grep or diff, which the client takes for an answer
UNFINISHED = "unfinished"  # interrupted, or sent to the background

FILE_TOOLS = ("Write", "Edit")


class Call:
    __slots__ = ("command", "cwd", "ending", "exit_code", "id", "new_text", "output", "root", "tool")

    def __init__(
        self,
        command: str,
        ending: str = RUNNING,
        output: str = "",
        exit_code: int | None = None,
        *,
        tool: str = "Bash",
        id: str = "",
        cwd: str = "",
        root: str = "",
        new_text: str = "",
    ) -> None:
        self.command = command  # for Write and Edit, the file's path
        self.ending = ending
        self.output = output  # stdout and stderr merged, without the client's "Exit code N" line
        self.exit_code = exit_code  # None when the client gave none
        self.tool = tool
        self.id = id
        self.cwd = cwd  # absolute: where the call started
        self.root = root  # absolute: the top of this worktree, else the launch directory
        self.new_text = new_text  # what Write or Edit would put in the file; never stored
