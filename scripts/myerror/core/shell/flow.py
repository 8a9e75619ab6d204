"""How operators and compound commands bear on the simple commands around them."""

from __future__ import annotations

from myerror.core.shell.places import joined
from myerror.core.shell.script import Command
from myerror.core.shell.wrappers import unwrap

MAX_DEPTH = 24  # marking a group costs its size once for each level around it


class Flow:
    """The state of one level: the script itself, a substitution, a subshell, a branch or a loop."""

    joint = ""
    condition = False
    negated = False
    pipeline_start = -1
    awaits_pattern = False  # in a `case`, before the `)`

    def __init__(self, commands: list[Command], opener: str, outer: Flow | None) -> None:
        self.commands = commands
        self.opener = opener
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        self.directory: str | None = outer.directory if outer else ""
        self.optional: bool = bool(outer and (outer.optional or outer.joint == "||"))
        self.list_from = self.stage_from = len(commands)

    def add(self, command: Command) -> None:
        command.number = len(self.commands)
        command.directory = self.directory
        command.joint = self.joint
        command.pipeline_start = self.pipeline_start
        if self.optional or self.joint == "||":
            command.optional = True
        if self.condition or self.negated:
            command.fallback = command.hidden = True
        self.commands.append(command)
        if command.words:
            unwrap(command)
            if command.program in ("cd", "pushd", "popd"):
                self._change_directory(command)

    def operator(self, operator: str) -> None:
        commands = self.commands
        if operator == "|":
            for command in commands[self.stage_from :]:
                command.piped = command.hidden = True
        else:
            if operator in ("||", "&"):
                for command in commands[self.list_from :]:
                    command.hidden = True
                    command.fallback |= operator == "||"
                    command.detached |= operator == "&"
            if operator != "&&":
                self.list_from = len(commands)
            self.pipeline_start, self.negated = -1, False
        self.joint = operator if operator in ("&&", "||", "|") else ""
        self.stage_from = len(commands)

    def silence_stage(self) -> None:
        for command in self.commands[self.stage_from :]:
            command.silenced = True

    def close(self) -> Flow:
        outer = self.outer or self
        if self.opener not in ("(", "$(") and self.directory != outer.directory:
            outer.directory = None if self.optional else self.directory
        return outer

    def _change_directory(self, command: Command) -> None:
        targets = [word for word in command.argv[1:] if word not in ("-P", "-L", "--")] or ["~"]
        target = targets[0]
        if command.program == "popd" or target == "-" or "$" in target or "`" in target or command.globs:
            self.directory = None
        else:
            self.directory = joined(self.directory, target)
