"""Repairs that start the same job another way: a launcher, a path, a set-up, or no wrapper."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.mistakes.mistake import Side
from myerror.core.repairs.attempt import Attempt, Repair, Site, inserted, same_operands
from myerror.core.shell.anatomy import (
    BUILTINS,
    PROBES,
    READERS,
    RUNNERS,
    RUNNING_VERBS,
    base_name,
    head,
    head_words,
    is_interpreter,
    is_option,
    is_verb,
    modules,
    names,
    unversioned,
)
from myerror.core.shell.effects import search_paths
from myerror.core.shell.places import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.repairs.attempt import Edit
    from myerror.core.specs import FixSpec, RepairSpec

SENTENCES = (
    ("Run _ instead of ", "{1}", "{0}"),
    ("Run _, in one call, instead of ", "{1}", "{0}"),
    ("Run _ directly, not through _", "{1} {0}", "{0}"),
    ("Run the command without _", "{0} job", "job"),
)
_NEVER_WRAPPERS = names("ssh docker podman kubectl man watch git gh hg svn make just npm go cargo pip")
_LONGEST_LAUNCHER = 8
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


def relaunch(attempt: Attempt) -> Repair | None:
    """`pytest` as `uv run pytest`, `.venv/bin/pytest` or `python3 -m pytest`."""
    bad, good = attempt.bad, attempt.good
    blamed = _blamed_program(attempt)
    start = min(blamed, bad.command.first)
    wrappers = [at for at in good.command.wrappers if _is_variant(bad.words[start], good.words[at])]
    begin = (wrappers or [good.command.first])[0]
    if _is_look_around(good.words[begin:]):
        return None
    # `python -m pytest` may come back as plain `pytest`.
    anchors = (blamed, blamed + 2) if "-m" in bad.words[blamed + 1 : -1][:1] else (blamed,)
    for anchor in anchors:
        for end in range(begin, min(len(good.words), begin + _LONGEST_LAUNCHER)):
            old, new = bad.words[start : anchor + 1], good.words[begin : end + 1]
            implied = _implies_python(old, new, "".join(good.words[end + 1 : end + 2]))
            if old != new and (implied or _is_another_way(old, new)) and _is_same_job(attempt, anchor, end):
                python = " python" if implied else ""
                dashes = " --" if "--" in good.words[end + 1 : end + 2] and "--" not in bad.words else ""
                return _launched_as(attempt, old, new, good.typed(begin, end + 1) + python + dashes)
    return None


def _implies_python(old: list[str], new: list[str], following: str) -> bool:
    """`uv run a.py` is `uv run python a.py`."""
    is_uv = new[:2] == ["uv", "run"] and _is_launcher(new) and not is_interpreter(new[-1])
    return is_uv and len(old) == 1 and is_interpreter(old[0]) and following.endswith(".py")


def _launched_as(attempt: Attempt, old: list[str], new: list[str], typed: str) -> Repair:
    added, own = _added_set_up(attempt), search_paths(attempt.good.command)
    typed = " ".join([*(step for step in added if step in own), typed])
    steps = " && ".join(step for step in added if step not in own)
    edit: RepairSpec = {"how": "launch", "old": old, "new": typed, "before": steps, "place": attempt.good.place}
    if old[1:2] == ["-m"] and "-m" not in new and typed.endswith(old[-1]) and typed != old[-1]:
        edit["general"] = typed.removesuffix(old[-1]) + old[0]  # where pytest is, so is its Python
    shown = f"{steps} && {typed}" if steps else typed
    is_wider = "general" in edit and attempt.finding.cause == causes.COMMAND_NOT_FOUND
    others = f", and start other `{old[0]}` commands the same way" if is_wider else ""
    return Repair(
        f"Run `{shown}` instead of `{' '.join(old)}`{_purpose(attempt, old)}{others}.",
        edit,
        {"starts": new},
        portable=len(new) == 1 and not added and "/" not in typed and not _is_family(old[-1], new[-1]),
    )


def _added_set_up(attempt: Attempt) -> list[str]:
    return [step for step in attempt.good.set_up() if step not in attempt.bad.set_up()]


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
            edit: RepairSpec = {"how": "launch", "old": bad.words[start : at + 1], "new": argv[0]}
            return Repair(
                f"Run `{argv[0]}` directly, not through `{wrapper}`.", edit, {"starts": argv[:1]}, portable=True
            )
        edit = {"how": "launch", "old": [wrapper], "new": ""}
        if at > start + 1 and blamed not in bad.command.wrappers:
            edit.update({"old": bad.words[start:at], "general": ""})
        fix: FixSpec = {"starts": head_words(good.command), "lacks": [wrapper]}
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
            edit: RepairSpec = {"how": "launch", "old": old, "new": typed}
            return Repair(f"Run `{typed}` instead of `{' '.join(old)}`.", edit, {"starts": new}, portable=True)
    return None


def as_module(attempt: Attempt) -> Repair | None:
    """`python3 pkg/a.py` as `python3 -m pkg.a`, which lets it import its own package."""
    bad, good = attempt.bad, attempt.good
    before, after = bad.command.argv, good.command.argv
    if len(before) < 2 or after[:3] != [before[0], "-m", before[1].removesuffix(".py").replace("/", ".")]:
        return None
    if bad.place != good.place or not same_operands(before[2:], after[3:]):
        return None
    rule = f"Run `{' '.join(after[:3])}` instead of `{' '.join(before[:2])}`."
    return Repair(
        rule, {"how": "launch", "old": before[:2], "new": " ".join(after[:3])}, {"starts": after[:3]}, local=True
    )


def set_up(attempt: Attempt) -> Repair | None:
    """The same command after `source .venv/bin/activate`, or with `PYTHONPATH=src`."""
    bad, good = attempt.bad, attempt.good
    added = _added_set_up(attempt)
    blamed = _blamed_program(attempt)
    end = blamed - bad.command.first + good.command.first
    if not added or bad.words[bad.command.first : blamed + 1] != good.words[good.command.first : end + 1]:
        return None
    if end < 0 or not _is_same_job(attempt, blamed, end):
        return None
    program, own = good.typed(good.command.first, end + 1), search_paths(good.command)
    fix: FixSpec = {"starts": good.words[good.command.first : end + 1], "after": added[-1]}
    instead = f"instead of plain `{program}`{_purpose(attempt, [])}"
    if added == own:
        edit: RepairSpec = {"how": "assign", "new": " ".join(own)}
        return Repair(f"Run `{' '.join(own)} {program}` {instead}.", edit, fix, local=True)
    steps = " && ".join(added)
    edit = {"how": "advice" if own else "before", "new": steps, "place": good.place or "."}
    shown = f"{steps}{' ' if own else ' && '}{program}"
    return Repair(f"Run `{shown}`, in one call, {instead}.", edit, fix)


def load_path(attempt: Attempt) -> Repair | None:
    """`ruby a.rb` as `ruby -Ilib a.rb`."""
    bad, good = attempt.bad, attempt.good
    before, after = bad.command.argv, good.command.argv
    at, added = inserted(before, after)
    if not at or len(added) not in (1, 2) or not is_option(added[0]):
        return None
    if not added[0].startswith(("-I", "-cp", "-classpath")) and "path" not in "".join(added).partition("=")[0]:
        return None
    if attempt.finding.cause != causes.MISSING_MODULE and at > 1:
        return None
    end = at + len(added)
    typed = good.typed(good.command.first, good.command.first + end)
    rule = f"Run `{typed}` instead of plain `{' '.join(before[:at])}` for code that needs `{attempt.finding.culprit}`."
    return Repair(rule, {"how": "launch", "old": before[:at], "new": typed}, {"starts": after[:end]}, local=True)


def apply_launch(site: Site) -> list[Edit]:
    """Start the program another way."""
    repair, command = site.repair, site.command
    start = min(site.at, command.first)
    if site.at in command.wrappers and not repair["new"]:
        inner = min(at for at in (*command.wrappers, command.first) if at > site.at)
        return [(command.spans[start][0], command.spans[inner][0], "")]
    old, new = repair["old"], repair["new"]
    if command.words[start : start + len(old)] != old:
        if site.at != start or "general" not in repair:
            return []
        old, new = old[:1], repair["general"]
    edits = site.replace(start, start + len(old) - 1, site.rebased(new))
    return edits + apply_before(site) if repair.get("before") else edits


def apply_before(site: Site) -> list[Edit]:
    """Put a set-up or a `cd` in front of the pipeline."""
    repair, start = site.repair, site.command.pipeline_start
    return [(start, start, site.rebased(repair.get("before") or repair["new"]) + " && ")]


def apply_assign(site: Site) -> list[Edit]:
    return [(site.command.start, site.command.start, site.repair["new"] + " ")]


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
    before, after = bad.words[anchor + 1 :], good.words[end + 1 :]
    if attempt.finding.cause == causes.COMMAND_NOT_FOUND:  # part of the job proves as much: one test of a folder
        after = [next((whole for whole in before if _is_part(word, whole)), word) for word in after]
    return same_operands([*before, bad.command.heredoc], [*after, good.command.heredoc])


def _is_part(word: str, whole: str) -> bool:
    return bool(whole) and word.startswith((whole.rstrip("/") + "/", whole + "::"))


def _purpose(attempt: Attempt, said: list[str]) -> str:
    module = attempt.finding.culprit
    if attempt.finding.cause == causes.UNKNOWN_OPTION:
        return f" when you need `{module}`"
    named = (
        attempt.finding.cause == causes.MISSING_MODULE
        and module in "".join(attempt.bad.words) + attempt.bad.command.heredoc
    )
    return f" for code that needs `{module}`" if named and module not in said else ""


def _is_another_way(old: list[str], new: list[str]) -> bool:
    """Each is a program, with whatever launches it in front."""
    if len(new) > 1 and not _is_launcher(new[:-1]):
        return False
    if len(old) > 1 and len(new) == 1 and not _is_launcher(old[:-1]):
        return False
    if len(old) > 1 and not is_interpreter(old[-1]):
        return base_name(new[-1]).partition("@")[0] == base_name(old[-1])
    return _is_variant(old[-1], new[-1]) or (len(new) == 1 and _is_family(old[-1], new[-1]))


def _is_launcher(words: list[str]) -> bool:
    """They run the word after them, and do nothing else: `uv run`, `npx -y`, `python3 -m`, `mise exec node@20 --`."""
    program = base_name(words[0])
    if program in READERS or program in BUILTINS or program in PROBES:
        return False
    if words[-1] == "-m" or is_interpreter(program):
        return any(is_interpreter(word) for word in words) and (len(words) == 1 or words[-1] == "-m")
    return _is_runner(program, words)


def _is_runner(program: str, words: list[str]) -> bool:
    verb = next((at for at, word in enumerate(words[:5]) if word in RUNNING_VERBS or word == "develop"), 0)
    if not verb and program not in RUNNERS and program not in _PLAIN_LAUNCHERS:
        return False
    rest = words[verb:]
    only_options = all(is_option(word) or is_option(previous) for previous, word in zip(rest, rest[1:]))
    return only_options or words[-1] == "--" or program in _TAKES_A_PLACE


def _is_variant(old: str, new: str) -> bool:
    """The same program under another path, version or packaged name: `gtimeout`, `fdfind`, `./gradlew`."""
    old, new = unversioned(old), unversioned(new.partition("@")[0] or new)
    return bool(old) and (old in ("g" + new, new + "sum") or new in ("g" + old, *(old + end for end in _ENDINGS)))


def _is_family(old: str, new: str) -> bool:
    pair = {base_name(old), base_name(new)} | {unversioned(old), unversioned(new)}
    return unversioned(old) != unversioned(new) and any(len(family & pair) > 1 for family in _FAMILIES)


def _is_look_around(words: list[str]) -> bool:
    """After `git ls` or `foo test`, the shell's own `ls` or `test` shares a word with the mistake, not its job."""
    return (words[0] in BUILTINS and words[0] != ".") or (
        len(words) == 1 and (words[0] in READERS or words[0] in _LOOKS)
    )
