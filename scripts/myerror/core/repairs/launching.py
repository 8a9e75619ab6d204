"""Repairs that start the same job another way: a launcher, a path, a set-up, or no wrapper."""

from __future__ import annotations

from myerror.core.anatomy import (
    BUILTINS,
    PROBES,
    READERS,
    RUNNERS,
    RUNNING_VERBS,
    base_name,
    head,
    head_words,
    is_interpreter,
    is_verb,
    modules,
    names,
    unversioned,
)
from myerror.core.causes import finding as causes
from myerror.core.effects import search_paths
from myerror.core.places import is_within
from myerror.core.repairs.attempt import Attempt, Repair, Side, same_operands

_SCRIPT_RUNNERS = names("pnpm yarn bun")
_NEVER_WRAPPERS = names("ssh docker podman kubectl man watch git gh hg svn make just npm go cargo pip")
# Programs that do each other's job with the same arguments.
_FAMILIES = (
    names("npm pnpm yarn bun"),
    names("npx bunx pnpx"),
    names("docker podman"),
    names("python py pypy"),
    names("rg grep"),
    names("sha256sum shasum"),
    names("terraform tofu"),
    names("open xdg-open"),
    names("conda mamba micromamba"),
    names("gcc cc clang"),
    names("mysql mariadb"),
)
_LOOKS = names("ls find tree ps env date id whoami")
_ENDINGS = ("", "w", "js", "find", "cat", "-cli", "-cli2", ".exe", ".js", ".sh", ".phar")
_LONGEST_LAUNCHER = 8


def relaunch(attempt: Attempt) -> Repair | None:
    """`pytest` as `uv run pytest`, `.venv/bin/pytest` or `python3 -m pytest`."""
    bad, good = attempt.bad, attempt.good
    blamed = _blamed_program(attempt)
    start = min(blamed, bad.command.first)
    begin = next(
        (at for at in good.command.wrappers if _is_variant(bad.words[start], good.words[at])), good.command.first
    )
    # `python -m pytest` may come back as plain `pytest`.
    anchors = (blamed, blamed + 2) if bad.words[blamed + 1 : blamed + 2] == ["-m"] else (blamed,)
    for anchor in (at for at in anchors if at < len(bad.words)):
        for end in range(begin, min(len(good.words), begin + _LONGEST_LAUNCHER)):
            old, new = bad.words[start : anchor + 1], good.words[begin : end + 1]
            if old == new or not _is_another_way(old, new) or not _is_same_job(attempt, anchor, end):
                continue
            if _is_look_around(good.words[begin:]):
                continue
            typed = good.typed(begin, end + 1)
            edit = {"how": "launch", "old": old, "new": typed, "place": good.place}
            if anchor > blamed == start and len(new) > 1 and "-m" not in new:
                edit["general"] = f"{good.typed(begin, end)} {old[0]}"
            elif anchor > blamed == start and "/" in typed and len(new) == 1:
                edit["general"] = f"{typed.rpartition('/')[0]}/{old[0]}"
            return Repair(
                f"Run `{typed}` instead of `{' '.join(old)}`{_for_module(attempt, old)}.",
                edit,
                {"starts": new},
                portable=len(new) == 1 and "/" not in typed and not _is_family(old[-1], new[-1]),
            )
    return None


def unwrap(attempt: Attempt) -> Repair | None:
    """`timeout 60 make` as `make`; `rtk bun test` as `bun test`."""
    bad, good, blamed = attempt.bad, attempt.good, _blamed_program(attempt)
    start = min(blamed, bad.command.first)
    if blamed in bad.command.wrappers:
        inner = [bad.command.first]
    elif blamed > start:
        inner = [blamed] if blamed == start + 1 else []
    else:
        inner = [start + 1, start + 2] if is_verb("".join(bad.words[start + 1 : start + 2])) else [start + 1]
    argv = good.command.argv
    for at in inner:
        if bad.words[at : at + 1] != argv[:1] or base_name(bad.words[start]) in _NEVER_WRAPPERS:
            continue
        if (blamed not in bad.command.wrappers and _is_look_around(argv)) or not _is_same_job(
            attempt, at, good.command.first
        ):
            continue
        wrapper = bad.words[start]
        if blamed > start:
            edit = {"how": "launch", "old": bad.words[start : at + 1], "new": argv[0]}
            return Repair(
                f"Run `{argv[0]}` directly, not through `{wrapper}`.", edit, {"starts": argv[:1]}, portable=True
            )
        edit = {"how": "launch", "old": [wrapper], "new": ""}
        if at > start + 1 and blamed not in bad.command.wrappers:
            edit.update(old=bad.words[start:at], general="")
        fix = {"starts": head_words(good.command), "lacks": [wrapper]}
        return Repair(f"Run the command without `{wrapper}` in front.", edit, fix, portable=True)
    return None


def split_or_join(attempt: Attempt) -> Repair | None:
    """`docker-compose` as `docker compose`, and the other way round."""
    bad, good = attempt.bad, attempt.good
    for taken, given in ((1, 2), (2, 1)):
        old, new = bad.command.argv[:taken], good.command.argv[:given]
        anchor, end = bad.command.first + taken - 1, good.command.first + given - 1
        if (
            old != new
            and "-".join(old) == "-".join(new)
            and attempt.finding.at == anchor
            and _is_same_job(attempt, anchor, end)
        ):
            typed = " ".join(new)
            edit = {"how": "launch", "old": old, "new": typed}
            return Repair(f"Run `{typed}` instead of `{' '.join(old)}`.", edit, {"starts": new}, portable=True)
    return None


def set_up(attempt: Attempt) -> Repair | None:
    """The same command after `source .venv/bin/activate`, or with `PYTHONPATH=src`."""
    bad, good = attempt.bad, attempt.good
    added = [step for step in good.set_up() if step not in bad.set_up()]
    blamed = _blamed_program(attempt)
    end = blamed - bad.command.first + good.command.first
    if not added or not 0 <= end < len(good.words) or unversioned(good.words[end]) != unversioned(bad.words[blamed]):
        return None
    if not _is_same_job(attempt, blamed, end) or bad.command.program[:2] != good.command.program[:2]:
        return None
    program, own = good.typed(good.command.first, end + 1), search_paths(good.command)
    fix = {"starts": good.words[good.command.first : end + 1], "after": added[-1]}
    purpose = _for_module(attempt, [])
    if added == own:
        edit = {"how": "assign", "new": " ".join(own)}
        return Repair(f"Run `{program}` with `{' '.join(own)}`{purpose}.", edit, fix, local=True)
    steps = " && ".join(added)
    edit = {"how": "advice" if own else "before", "new": steps, "place": good.place or "."}
    return Repair(f"Run `{steps}` before `{program}`, in the same call{purpose}.", edit, fix)


def _blamed_program(attempt: Attempt) -> int:
    command = attempt.bad.command
    if attempt.finding.cause == causes.UNKNOWN_OPTION:
        return _launched(attempt.bad)
    if attempt.finding.cause != causes.MISSING_MODULE:
        return attempt.finding.at if attempt.finding.culprit else command.first
    return next((at for at in head(command) if is_interpreter(command.words[at])), _launched(attempt.bad))


def _launched(side: Side) -> int:
    indexes = head(side.command)
    launched = [at for at in indexes[1:] if _is_launcher(side.words[indexes[0] : at])]
    return (launched or indexes[:1])[-1]


def _is_same_job(attempt: Attempt, anchor: int, end: int) -> bool:
    bad, good = attempt.bad, attempt.good
    if attempt.finding.cause == causes.UNKNOWN_OPTION and bad.words[attempt.finding.at] not in good.words:
        return False  # only another build that takes the same option answers this cause
    if attempt.finding.cause == causes.MISSING_MODULE:
        wanted = attempt.finding.culprit
        if all(
            any(is_within(name.replace(".", "/"), wanted) for name in modules(side.command)) for side in (bad, good)
        ):
            return True  # the job was to load that module
    return same_operands(
        [*bad.words[anchor + 1 :], bad.command.heredoc], [*good.words[end + 1 :], good.command.heredoc]
    )


def _is_another_way(old: list[str], new: list[str]) -> bool:
    if len(new) > 1 and not _is_launcher(new[:-1]):
        return False
    if len(old) > 1 and len(new) == 1 and not _is_launcher(old[:-1]):
        return False
    if len(old) > 1 and not is_interpreter(old[-1]):
        return base_name(new[-1]).partition("@")[0] == base_name(old[-1])
    return _is_variant(old[-1], new[-1]) or (len(new) == 1 and _is_family(old[-1], new[-1]))


def _is_launcher(words: list[str]) -> bool:
    program = base_name(words[0])
    if program in READERS or program in BUILTINS or program in PROBES:
        return False
    if program in RUNNERS or (words[-1] == "-m" and any(is_interpreter(word) for word in words)):
        return True
    return (
        not RUNNING_VERBS.isdisjoint(words[1:4])
        or words in (["uv"], ["xcrun"], ["busybox"])
        or (program in _SCRIPT_RUNNERS and len(words) == 1)
    )


def _is_variant(old: str, new: str) -> bool:
    """The same program under another path, version or packaged name: `gtimeout`, `fdfind`, `./gradlew`."""
    old, new = unversioned(old), unversioned(new.partition("@")[0] or new)
    return bool(old) and (old in ("g" + new, new + "sum") or new in ("g" + old, *(old + end for end in _ENDINGS)))


def _is_family(old: str, new: str) -> bool:
    pair = {base_name(old), base_name(new)} | {unversioned(old), unversioned(new)}
    return unversioned(old) != unversioned(new) and any(len(family & pair) > 1 for family in _FAMILIES)


def _is_look_around(words: list[str]) -> bool:
    """After `git ls` or `foo test`, the shell's own `ls` or `test` shares a word with the mistake, not its job."""
    return words[0] in BUILTINS or (len(words) == 1 and (words[0] in READERS or words[0] in _LOOKS))


def _for_module(attempt: Attempt, said: list[str]) -> str:
    module = attempt.finding.culprit
    if attempt.finding.cause == causes.UNKNOWN_OPTION:
        return f" when you need `{module}`"
    named = (
        attempt.finding.cause == causes.MISSING_MODULE
        and module in "".join(attempt.bad.words) + attempt.bad.command.heredoc
    )
    return f" for code that needs `{module}`" if named and module not in said else ""
