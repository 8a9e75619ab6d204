"""Which leading words start the same program."""

from __future__ import annotations

from myerror.core.shell.anatomy import (
    BUILTINS,
    PROBES,
    READERS,
    RUNNERS,
    RUNNING_VERBS,
    base_name,
    is_interpreter,
    is_option,
    names,
    unversioned,
)

_PLAIN_LAUNCHERS = names("pnpm yarn bun uv xcrun busybox")  # they need no verb such as `run`
_TAKES_A_PLACE = names("docker podman kubectl direnv")  # as in `docker exec web pytest`
_LOOKS = names("ls find tree ps env date id whoami")
_ENDINGS = ("", "w", "js", "find", "cat", "-cli", "-cli2", ".exe", ".js", ".sh", ".phar")
# Programs that do each other's job with the same arguments.
_FAMILIES = (
    names("npm pnpm yarn bun"),
    names("npx bunx pnpx"),
    names("docker podman"),
    names("python py pypy"),
    names("rg grep"),
    names("sha256sum sha1sum shasum"),
    names("md5 md5sum"),
    names("terraform tofu"),
    names("open xdg-open"),
    names("conda mamba micromamba"),
    names("gcc cc clang"),
    names("mysql mariadb"),
    names("source ."),
    names("awk gawk mawk nawk"),
    names("g++ c++ clang++"),
)


def is_another_way(old: list[str], new: list[str]) -> bool:
    """Each is a program, with whatever launches it in front."""
    if len(new) > 1 and not is_launcher(new[:-1]):
        return False
    if len(old) > 1 and len(new) == 1 and not is_launcher(old[:-1]):
        return False
    if len(old) > 1 and not is_interpreter(old[-1]):
        return base_name(new[-1]).partition("@")[0] == base_name(old[-1])
    return is_variant(old[-1], new[-1]) or (len(new) == 1 and is_family(old[-1], new[-1]))


def is_launcher(words: list[str]) -> bool:
    """They run the word after them, and do nothing else: `uv run`, `npx -y`, `python3 -m`, `mise exec node@20 --`."""
    program = base_name(words[0])
    if program in READERS or program in BUILTINS or program in PROBES:
        return False
    if words[-1] == "-m" or is_interpreter(program):
        return any(is_interpreter(word) for word in words) and (len(words) == 1 or words[-1] == "-m")
    verb = next((at for at, word in enumerate(words[:5]) if word in RUNNING_VERBS or word == "develop"), 0)
    if not verb and program not in RUNNERS and program not in _PLAIN_LAUNCHERS:
        return False
    rest = words[verb:]
    only_options = all(is_option(word) or is_option(previous) for previous, word in zip(rest, rest[1:]))
    return only_options or words[-1] == "--" or program in _TAKES_A_PLACE


def is_variant(old: str, new: str) -> bool:
    """The same program under another path, version or packaged name: `gtimeout`, `fdfind`, `./gradlew`."""
    old, new = unversioned(old), unversioned(new.partition("@")[0] or new)
    return bool(old) and (old in ("g" + new, new + "sum") or new in ("g" + old, *(old + end for end in _ENDINGS)))


def is_family(old: str, new: str) -> bool:
    pair = {base_name(old), base_name(new)} | {unversioned(old), unversioned(new)}
    return unversioned(old) != unversioned(new) and any(len(family & pair) > 1 for family in _FAMILIES)


def is_look_around(words: list[str]) -> bool:
    """After `git ls` or `foo test`, the shell's own `ls` or `test` shares a word with the mistake, not its job."""
    return (words[0] in BUILTINS and words[0] != ".") or (
        len(words) == 1 and (words[0] in READERS or words[0] in _LOOKS)
    )
