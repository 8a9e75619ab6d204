"""One error line, and which commands of the call could have said it."""

from __future__ import annotations

from myerror.core.outcome.hearsay import shows_text
from myerror.core.outcome.voice import UNNAMED, speaker
from myerror.core.shell import Command
from myerror.core.shell.anatomy import BUILTINS, base_name, head_words, names, unversioned

_STAND_INS = {"bfs": "find", "ugrep": "grep"}  # the client replaces these programs with its own
# Programs that only start another, which then speaks in its own name.
_FRONTS = {
    "gzip": names("zcat gunzip zgrep"),
    "xz": names("xzcat unxz"),
    "zstd": names("zstdcat unzstd"),
    "grep": names("egrep fgrep rgrep zgrep"),
}


class Complaint:
    __slots__ = ("commands", "line", "lowered", "masked", "output", "said", "who")

    def __init__(self, line: str, commands: list[Command], output: str, *, masked: bool) -> None:
        self.line = line
        self.lowered = line.lower().replace("’", "'")
        self.who, self.said = speaker(line)
        self.commands = commands  # those that can have failed
        self.output = output
        self.masked = masked

    def tools(self) -> list[Command]:
        return [command for command in self.commands if command.program and command.program not in BUILTINS]

    def may_be_quoted(self) -> bool:
        """The call claims success and prints a file or a log, so a line that names nothing of it proves nothing."""
        return self.masked and any(
            command.joint != "|" and shows_text(command) for command in self.tools() if command.program != "git"
        )

    def is_from(self, command: Command) -> bool:
        """The line opens with the name of this command's program."""
        if self.who in UNNAMED or not command.words:
            return False
        if self.who == "__main__.py":
            return "-m" in head_words(command)
        if command.program in _FRONTS.get(self.who, ()):
            return True
        who = _STAND_INS.get(self.who, self.who)
        own = [base_name(word) for word in (*head_words(command), *(command.words[at] for at in command.wrappers))]
        return any(who in (name, "g" + name) or unversioned(name) == unversioned(who) != "" for name in own)
