"""What the parser makes of a command line."""

from __future__ import annotations


class Command:
    """One simple command. The defaults live on the class because the parser makes many."""

    number = 0  # its position in Script.commands
    end = 0
    pipeline_start = 0  # the offset where its pipeline begins
    first = 0  # the index of the word that really runs, past `env`, `sudo`, `timeout 5` and the like
    program = ""  # that word without its directory
    directory: str | None = ""  # where it runs, from where the call started; None when it cannot be known
    assignments: tuple[str, ...] = ()  # as typed
    redirects: tuple[tuple[str, str], ...] = ()  # (operator, target)
    globs: tuple[int, ...] = ()  # the words that hold an unquoted pattern
    wrappers: tuple[int, ...] = ()  # the words before `first` that are programs too
    heredoc = ""
    joint = ""  # the operator before it: "&&", "||", "|" or ""
    piped = False  # its output feeds another command
    silenced = False  # its errors are sent away from the output
    fallback = False  # the script is ready for it to fail: `||`, `if`, `!`
    optional = False  # it may never run: after `||`, in a branch, a loop or a function
    hidden = False  # the call can exit 0 although it failed
    detached = False  # in the background
    head: list[int] | None = None  # remembered for `anatomy.head`
    options: list[int] | None = None  # and for `anatomy.options`

    def __init__(self, start: int) -> None:
        self.start = start
        self.words: list[str] = []  # without their quotes; expansions stay as typed
        self.spans: list[tuple[int, int]] = []

    @property
    def argv(self) -> list[str]:
        return self.words[self.first :]


class Script:
    __slots__ = ("broken", "commands", "comments", "functions", "lookup_keys", "source")

    def __init__(self, source: str) -> None:
        self.source = source
        self.commands: list[Command] = []  # in the order they run: a substitution before its user
        self.comments: list[str] = []
        self.functions: list[str] = []
        self.broken = False  # something was left open, or nested too deeply to follow
        self.lookup_keys: list[str] | None = None  # remembered for `guard.lookup_keys`

    def typed(self, command: Command, start: int, stop: int | None = None) -> str:
        """The source text of words[start:stop]."""
        spans = command.spans[start:stop]
        return self.source[spans[0][0] : spans[-1][1]] if spans else ""

    def tokens(self) -> list[str]:
        """Everything that matters to the shell, so not spacing, comments or the style of quotes."""
        tokens: list[str] = []
        for command in self.commands:
            tokens += (command.joint, *command.assignments, *command.words, command.heredoc)
            tokens += [part for redirect in command.redirects for part in redirect]
        return tokens

    def stages_after(self, command: Command) -> list[Command]:
        """The commands that its output flows through."""
        stages = []
        for later in range(command.number + 1, min(command.number + 9, len(self.commands))):
            if not command.piped:
                break
            if self.commands[later].joint == "|":
                command = self.commands[later]
                stages.append(command)
        return stages
