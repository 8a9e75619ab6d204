"""Errors that are not about the command that they blame: it carried another, had no PATH, or ran elsewhere."""

from __future__ import annotations

import re

from myerror.core.diagnose import finding as causes
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import head_words, is_option, names
from myerror.core.shell.places import absolute, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.finding import Finding
    from myerror.core.mistakes.mistake import Side
    from myerror.core.model import Call

_CONTAINERS = (names("exec run"), 1)
# For each program that hands a command on: the verbs with which it does, and how many operands of its own come first.
_CARRIERS = {
    **dict.fromkeys(("docker", "podman", "nerdctl", "docker-compose", "kubectl", "oc", "lxc", "incus"), _CONTAINERS),
    **dict.fromkeys(("ssh", "mosh", "chroot"), (names(""), 1)),
    **dict.fromkeys(("xargs", "parallel", "watch"), (names(""), 0)),
    **dict.fromkeys(("adb", "vagrant", "heroku", "railway", "ddev"), (names("shell ssh run exec"), 0)),
}
_SHELLS = names("sh bash zsh dash")
_LOCAL_CARRIERS = _SHELLS | names("xargs parallel watch")
_TAKE_NO_VALUE = names("-i -t -it -ti -tt -T -d -q -v -A -0 -r --rm --init --no-deps --privileged --interactive --tty")
# These name another repository, host or account, which has its own settings.
_NAMES_A_TARGET = r"-R|--(?:repo|repository|hostname|host|registry|profile|context)(?:=|$)|https?://|\w+_(?:REPO|HOST)="
_VALUED_FOR = {"ssh": "-i", "docker": "-v", "podman": "-v"}


def carried_from(command: Command) -> int:
    """The index at which the command that it hands on starts, as in `ssh host make`, or 0."""
    if command.program in _SHELLS:
        return next((at + 1 for at, word in enumerate(command.words[:-1]) if word in ("-c", "-lc", "-ec")), 0)
    if command.program not in _CARRIERS:
        return 0
    (verbs, own), words = _CARRIERS[command.program], command.words
    start = next((at for at, word in enumerate(words) if word in verbs), 0) if verbs else command.first
    if verbs and not start:
        return 0
    if command.program in ("kubectl", "oc") and "--" in words[:-1]:
        return words.index("--") + 1
    for at in range(start + 1, len(words)):
        if not (is_option(words[at]) or _takes_a_value(words[at - 1], command.program)):
            if not own:
                return at
            own -= 1
    return 0


def _takes_a_value(word: str, program: str) -> bool:
    is_whole = "=" in word or word == "--" or (len(word) > 2 and word[1] != "-")
    return is_option(word) and (_VALUED_FOR.get(program) == word or not (is_whole or word in _TAKE_NO_VALUE))


def is_carried(command: Command, at: int) -> bool:
    """Whether this word is an argument of the command that is handed on, or holds that whole command."""
    start = carried_from(command)
    return bool(start) and (at > start or at == causes.NO_WORD or (at == start and " " in command.words[at]))


def is_remote(command: Command, at: int) -> bool:
    return is_carried(command, at) and command.program not in _LOCAL_CARRIERS


def tool_words(command: Command, at: int) -> list[str]:
    """The program and subcommands to which this word belongs."""
    if not is_carried(command, at):
        return head_words(command, at)
    start = carried_from(command)
    text = " ".join(command.words[start : at if at > start else None])
    inner = [each for each in parse(text).commands if each.words and each.program != "cd"]
    return head_words(inner[0]) if inner else head_words(command, at)


def has_lost_its_path(finding: Finding, bad: Side) -> bool:
    """The call emptied PATH for itself. In zsh, a variable named `path` is the same thing."""
    if finding.cause != causes.COMMAND_NOT_FOUND:
        return False
    tied = {"PATH"} if "bash" in finding.line.partition(":")[0] else {"PATH", "path"}
    for command in bad.script.commands[: bad.command.number + 1]:
        if "path" in tied and any(each.startswith("path=") for each in command.assignments):
            return True
        if command.program in ("for", "select") and tied.intersection(command.argv[1:2]):
            return True
        if command.program in ("read", "local", "unset") and tied & {word.partition("=")[0] for word in command.argv}:
            return True
    return False


def names_a_target(call: Call, command: Command) -> bool:
    """It tells a service where to act, so what was refused for this project may be allowed."""
    exported = [word for each in call.script.commands if each.program == "export" for word in each.words]
    return any(re.match(_NAMES_A_TARGET, word) for word in (*exported, *command.assignments, *command.words))


def ran_elsewhere(finding: Finding, bad: Side) -> bool:
    """The error names the directory in which the call started, so the `cd` before the command never happened."""
    expected, start = absolute(bad.call, bad.command), bad.call.cwd
    if finding.cause != causes.WRONG_DIRECTORY or expected in (None, start):
        return False
    named = re.findall(r"(?<![\w.~])/[^\s'\"`:,)]+", finding.line)
    if any(is_within(path, expected or "") for path in named):
        return False
    return any(start in (path.rstrip("./"), path.rpartition("/")[0]) for path in named)
