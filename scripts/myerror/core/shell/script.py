"""What the parser makes of a command line, and the wrappers that it looks behind."""

from __future__ import annotations

from myerror.core.recent import Recent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Answer = TypeVar("Answer")

# Name: (its options that take a value, how many operands of its own it has).
WRAPPERS: dict[str, tuple[tuple[str, ...], int]] = {
    "builtin": ((), 0),
    "command": ((), 0),
    "env": (("-u", "--unset", "-C"), 0),
    "exec": (("-a",), 0),
    "gtimeout": (("-k", "-s", "--kill-after", "--signal"), 1),
    "nice": (("-n",), 0),
    "nohup": ((), 0),
    "stdbuf": (("-i", "-o", "-e"), 0),
    "sudo": (("-u", "-g", "-p", "--user", "--group"), 0),
    "time": (("-f", "-o"), 0),
    "timeout": (("-k", "-s", "--kill-after", "--signal"), 1),
}
_MOST_WRAPPERS = 8
_recent = Recent(500_000)


class Command:
    """One simple command."""

    __slots__ = (
        "answers", "assignments", "changes_files", "detached", "directory", "end", "fallback", "first", "globs",
        "head", "heredoc", "hidden", "joint", "number", "optional", "options", "piped", "pipeline_start", "program",
        "redirects", "silenced", "spans", "start", "words", "wrappers",
    )  # fmt: skip

    def __init__(self, start: int) -> None:
        self.start = start
        self.words: list[str] = []  # without their quotes; expansions stay as typed
        self.spans: list[tuple[int, int]] = []
        self.number = 0  # its position in Script.commands
        self.end = 0
        self.pipeline_start = 0  # the offset where its pipeline begins
        self.first = 0  # the index of the word that really runs, past `env`, `sudo`, `timeout 5` and the like
        self.program = ""  # that word without its directory
        self.directory: str | None = ""  # where it runs, from where the call started; None when it cannot be known
        self.assignments: tuple[str, ...] = ()  # as typed
        self.redirects: tuple[tuple[str, str], ...] = ()  # (operator, target)
        self.globs: tuple[int, ...] = ()  # the words that hold an unquoted pattern
        self.wrappers: tuple[int, ...] = ()  # the words before `first` that are programs too
        self.heredoc = ""
        self.joint = ""  # the operator before it: "&&", "||", "|" or ""
        self.piped = False  # its output feeds another command
        self.silenced = False  # its errors are sent away from the output
        self.fallback = False  # the script is ready for it to fail: `||`, `if`, `!`
        self.optional = False  # it may never run: after `||`, in a branch, a loop or a function
        self.hidden = False  # the call can exit 0 although it failed
        self.detached = False  # in the background
        self.head: list[int] | None = None  # remembered for `anatomy.head`
        self.options: list[int] | None = None  # and for `anatomy.options`
        self.changes_files: bool | None = None  # and for `effects.changes_files`
        self.answers: dict[object, Any] | None = None  # and for `by_words`

    @property
    def argv(self) -> list[str]:
        return self.words[self.first :]


def by_words(rule: Callable[[Command], Answer]) -> Callable[[Command], Answer]:
    """For a rule that reads only a command's words, patterns and heredoc, and whose answer nobody changes.

    Equal commands then share the answer, because two in three of those that a scan meets are not new to it.
    """

    def remembered(command: Command) -> Answer:
        answers = command.answers
        if answers is None:
            question = (command.globs, command.heredoc, *command.words)
            answers = command.answers = _recent[question]
            if answers is None:
                answers = command.answers = {}
                _recent.keep(question, answers, command.end - command.start + len(command.heredoc))
        if rule not in answers:
            answers[rule] = rule(command)
        answer: Answer = answers[rule]
        return answer

    return remembered


class Script:
    __slots__ = (
        "_unquoted",
        "broken",
        "commands",
        "comments",
        "functions",
        "group_redirects",
        "lookup_keys",
        "set_ups",
        "source",
    )

    def __init__(self, source: str) -> None:
        self.source = source
        self.commands: list[Command] = []  # in the order they run: a substitution before its user
        self.comments: list[str] = []
        self.functions: list[str] = []
        self.group_redirects: list[Command] = []  # They have no words, as in `{ a; b; } > file`.
        self.broken = False  # something was left open, or nested too deeply to follow
        self.lookup_keys: list[str] | None = None  # remembered for `keys.lookup_keys`
        self.set_ups: list[Command] | None = None  # and for `effects.set_ups`
        self._unquoted = ""

    @property
    def unquoted(self) -> str:
        """Its words as their programs get them, and its heredocs."""
        if not self._unquoted:
            self._unquoted = " ".join([word for each in self.commands for word in (*each.words, each.heredoc)])
        return self._unquoted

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


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.rstrip("+").isidentifier()


def unwrap(command: Command) -> None:
    """Set `first`, `program` and `wrappers`."""
    words, at = command.words, 0
    name = words[0].rpartition("/")[2]
    while name in WRAPPERS and len(command.wrappers) < _MOST_WRAPPERS:
        valued, operands = WRAPPERS[name]
        inner = at + 1
        while inner < len(words) and (words[inner].startswith("-") or is_assignment(words[inner])):
            if name == "command" and words[inner] in ("-v", "-V"):
                inner = len(words)
            elif is_assignment(words[inner]):
                command.assignments = (*command.assignments[-_MOST_WRAPPERS:], words[inner])
            elif words[inner] in valued:
                command.directory = None if words[inner] == "-C" else command.directory
                inner += 1
            inner += 1
        inner += operands
        if inner >= len(words):
            break
        command.wrappers += (at,)
        at, name = inner, words[inner].rpartition("/")[2]
    command.first, command.program = at, name
