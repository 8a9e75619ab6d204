"""Repairs for an option or a field that the tool does not know."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.mistakes.bystanders import is_carried, tool_words
from myerror.core.mistakes.mistake import Side
from myerror.core.mistakes.option import lacks_empty_value
from myerror.core.mistakes.value import option_of_value
from myerror.core.repairs.attempt import FULL_LESSON, NO_ADVICE, Attempt, Repair, Site
from myerror.core.repairs.hints import suggests
from myerror.core.repairs.typos import is_typo
from myerror.core.shell.anatomy import head, head_words, is_option, letters, names, operands, option_name, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.repairs.attempt import Edit
    from myerror.core.specs import FixSpec, RepairSpec

SENTENCES = (
    ("Use _ instead of _ with _", "{2} {1}", "{2} {0}"),
    ("Use _ instead of _", "{1}", "{0}"),
    ("Run _ without _", "{0} {1}", "{0}"),
    ("Put _ before _ with _", "{2} {1}", "{2} {0} {1}"),
    ("Put _ right after _", "", ""),
    ("Write _.", "", ""),
)
# Programs that show or find the same thing when a portable option for it is lacking.
_STAND_INS = {"cat": names("od xxd hexdump"), "grep": names("rg perl"), "readlink": names("realpath")}
_ONLY_LOOKS = names("--list --show --touch")  # with one of these, the job is no longer done


def other_option(attempt: Attempt) -> Repair | None:
    """`gh pr diff 7 --stat` as `gh pr diff 7 --name-only`, or as `gh pr diff 7`."""
    bad, good = attempt.bad, attempt.good
    # An operand such as `src` passes for a subcommand until an option comes before it.
    name, longer = sorted((head_words(bad.command), head_words(good.command)), key=len)
    if longer[: len(name)] != name or not (attempt.finding.culprit or _blame_dropped_option(attempt)):
        return None
    option = attempt.finding.culprit
    kept = [index for index in options(good.command) if option in _names(good.words[index], option)]
    if kept:
        if head_words(good.command, kept[0]) != name[:1] or sorted(bad.words) != sorted(good.words):
            return None
        edit: RepairSpec = {"how": "without_option", "new": "", "valued": False, "moved": True}
        return Repair(f"Put `{option}` right after `{name[0]}`.", edit, {"starts": [name[0], option]}, portable=True)
    if option != "--" and option in good.words and [word for word in good.words if word != "--"] == bad.words:
        at = attempt.finding.at
        tool = tool_words(bad.command, at) if is_carried(bad.command, at) else name
        rule = f"Put `--` before `{option}` with `{' '.join(tool[:2])}`."
        return Repair(rule, {"how": "advice"}, {"starts": name, "has": ["--", option]}, portable=True)
    return _exchanged(attempt, name)


def _exchanged(attempt: Attempt, name: list[str]) -> Repair | None:
    """The blamed option is gone, and another may have come."""
    bad, good, option, at = attempt.bad, attempt.good, attempt.finding.culprit, attempt.finding.at
    value = [word for word in bad.words[at + 1 : at + 2] if bad.words[at] == option and _is_value(word, good)]
    added, values = _added_options(bad, good, option)
    if not _ONLY_LOOKS.isdisjoint(word.partition(" ")[0] for word in added):
        return None
    before, after, reworded = _inputs(attempt, len(name), value, added, values)
    same = _has_same_input(attempt, before, after)
    if not same and not _share_target(before, after):
        return None
    new = added[0] if len(added) == 1 and len(after) <= len(before) else ""
    is_adapted = reworded or not same
    how = "advice" if is_adapted or len(added) > 1 else "without_option"
    return _worded(attempt, name, {"how": how, "new": new, "valued": bool(value)}, is_adapted=is_adapted)


def _inputs(
    attempt: Attempt, depth: int, value: list[str], added: list[str], values: list[str]
) -> tuple[list[str], list[str], bool]:
    """Each side's operands without the changed options' values, and whether the blamed one's was rewritten."""
    bad, finding = attempt.bad, attempt.finding
    before = bad.operands(depth)
    if finding.culprit == "--":
        before = operands(bad.words[head(bad.command)[-1] + 1 : finding.at])
    before = [word for word in before if word not in value]
    after = [word for word in attempt.good.operands(depth) if word not in values]
    # `stat -c %s` as `stat -f %z`: the value was rewritten along with its option.
    reworded = bool(value) and len(added) == 1 and not values and len(after) == len(before) + 1
    return before, [word for word in after if not reworded or word in bad.words], reworded


def _worded(attempt: Attempt, name: list[str], edit: RepairSpec, *, is_adapted: bool) -> Repair:
    option, new = attempt.finding.culprit, edit["new"]
    lead = " ".join(tool_words(attempt.bad.command, attempt.finding.at))
    rule = f"Use `{new}` instead of `{option}` with `{lead}`" if new else f"Run `{lead}` without `{option}`"
    if option == "--":
        rule += " and what follows it"
    elif is_adapted:
        rule += ", and adapt its other arguments"
    fix: FixSpec = {"starts": name, "has": [option_name(word) for word in new.split()[:1]], "lacks": [option]}
    portable = "/" not in lead + new and "." not in lead
    return Repair(rule + ".", edit, fix, portable=portable, at_first=_proof(attempt, option, "".join(fix["has"])))


def _proof(attempt: Attempt, old: str, new: str) -> str:
    """Claude may well have given up on `old`, and asked for something else."""
    return FULL_LESSON if not new or is_typo(old, new) or suggests(attempt.bad.call.output, new) else NO_ADVICE


def apply_without_option(site: Site) -> list[Edit]:
    repair, option, words, at = site.repair, site.mistake.wrong, site.command.words, site.at
    added = "" if repair["new"] in words else repair["new"]
    if option_name(words[at]) != option:  # one letter of a cluster
        before, _, after = words[at].partition(option[1])
        rest = before if after.isdigit() else before + after
        return site.replace(at, at, f"{rest.rstrip('-')} {added}".strip())
    last = len(words) - 1 if words[at] == "--" else at
    if repair["valued"] and "=" not in words[at] and at + 1 < len(words) and not is_option(words[at + 1]):
        last = at + 1
    if repair.get("moved"):
        after_program = site.command.spans[site.command.first][1]
        return [*site.replace(at, last, ""), (after_program, after_program, " " + words[at])]
    return site.replace(at, last, added)


def stand_in(attempt: Attempt) -> Repair | None:
    """`cat -A` as `od -c`, on the same input."""
    bad, good, option = attempt.bad, attempt.good, attempt.finding.culprit
    program = bad.command.program
    if not option or good.command.program not in _STAND_INS.get(program, ()):
        return None
    if not _has_same_input(attempt, bad.operands()[-1:], good.operands()[-1:]):
        return None
    new = [good.command.program, *(good.words[at] for at in options(good.command))]
    edit: RepairSpec = {"how": "launch", "old": [bad.words[bad.command.first], option], "new": " ".join(new)}
    return Repair(f"Use `{' '.join(new)}` instead of `{program} {option}`.", edit, {"starts": new}, portable=True)


def empty_suffix(attempt: Attempt) -> Repair | None:
    """`sed -i` as `sed -i ''`."""
    bad, good, program, option = attempt.bad, attempt.good, attempt.bad.command.program, attempt.finding.culprit
    if not lacks_empty_value(option, bad, good) or bad.words[-1] != good.words[-1]:
        return None
    edit: RepairSpec = {"how": "word", "new": f"{option} ''"}
    return Repair(f"Write `{program} {option} ''`.", edit, {"starts": [program], "has": [option, ""]}, portable=True)


def other_field(attempt: Attempt) -> Repair | None:
    """`--json title,merged` as `--json title,mergedAt`."""
    bad, good, field, at = attempt.bad, attempt.good, attempt.finding.culprit, attempt.finding.at
    name, option = head_words(bad.command), option_of_value(bad, at)
    given = [
        index + ("=" not in good.words[index])
        for index in options(good.command)
        if option_name(good.words[index]) == option
    ]
    if name != head_words(good.command) or (given and given[0] >= len(good.words)):
        return None
    if not given:
        return _without_value(attempt, option)
    before, after = _items(bad.words[at]), _items(good.words[given[0]])
    if field in after or _targets(bad) != _targets(good):
        return None
    new = _successor(field, [item for item in after if item not in before])
    lead = " ".join([*(tool_words(bad.command, at) if is_carried(bad.command, at) else name), option])
    return Repair(
        f"Use `{new}` instead of `{field}` with `{lead}`." if new else f"Leave `{field}` out of `{lead}`.",
        {"how": "word", "new": new},
        {"starts": name, "has": [option, new] if new else [option], "lacks": [field]},
        portable="/" not in lead and "." not in lead,
        at_first=_proof(attempt, field, new),
    )


def _successor(field: str, added: list[str]) -> str:
    """The new field that is named like the old one, or else the only new one."""
    akin = [item for item in added if field.lower() in item.lower() or item.lower() in field.lower()]
    return (akin or (added if len(added) == 1 else []) or [""])[0]


def _without_value(attempt: Attempt, option: str) -> Repair | None:
    """`rg --type tsx x` as `rg -g '*.tsx' x`: the option went with its value."""
    bad, finding = attempt.bad, attempt.finding
    at = finding.at - (not is_option(bad.words[finding.at]))
    repair = other_option(Attempt(Finding(finding.cause, finding.line, bad.command, option, at), bad, attempt.good))
    if repair is None:
        return None
    rule = repair.rule.replace(f"`{option}`", f"`{option} {finding.culprit}`")
    edit: RepairSpec = {"how": "advice", "new": repair.edit["new"]}
    return Repair(rule, edit, repair.fix, portable=repair.portable, at_first=repair.at_first)


def _blame_dropped_option(attempt: Attempt) -> bool:
    """A bare usage error names no option, but the only one that vanished from the same command is to blame."""
    bad, good, finding = attempt.bad, attempt.good, attempt.finding
    dropped = [at for at in options(bad.command) if bad.words[at] not in good.words]
    if len(dropped) != 1 or [word for word in bad.words if word != bad.words[dropped[0]]] != good.words:
        return False
    attempt.finding = Finding(finding.cause, finding.line, bad.command, option_name(bad.words[dropped[0]]), dropped[0])
    return True


def _has_same_input(attempt: Attempt, before: list[str], after: list[str]) -> bool:
    """The same operands, or a filter that is now fed what it was given, or what it was fed before."""
    bad, good = _feeder(attempt.bad), _feeder(attempt.good)
    if before == after:
        return bool(before) or bad[:1] + bad[-1:] == good[:1] + good[-1:] or len(head(attempt.bad.command)) > 1
    return (not after and before[-1:] == good[-1:]) or (not before and after[-1:] == bad[-1:])


def _feeder(side: Side) -> list[str]:
    """The words of the command whose output it reads."""
    return side.earlier()[-1].argv if side.command.joint == "|" and side.earlier() else []


def _names(word: str, like: str) -> list[str]:
    """The options in one word. Only beside a short option is `-rn` known to be a cluster."""
    return [f"-{letter}" for letter in letters(word)] if len(like) == 2 and letters(word) else [option_name(word)]


def _targets(side: Side) -> list[str]:
    """The operands that are surely no option's value."""
    start = head(side.command)[-1] + 1
    pairs = zip(side.words[start - 1 :], side.words[start:])
    return [word for previous, word in pairs if not is_option(word) and not is_option(previous)]


def _is_value(word: str, good: Side) -> bool:
    """The word after the blamed option vanished with it. A file would not: that would be another job."""
    looks_like_target = (
        "/" in word or (word.rpartition(".")[2].isalpha() and "." in word) or " " in word or "\\" in word
    )
    return (
        not is_option(word)
        and word not in good.call.command.split()
        and word not in good.words
        and not looks_like_target
    )


def _added_options(bad: Side, good: Side, blamed: str) -> tuple[list[str], list[str]]:
    """(the new options as typed, each with its value; those values)."""
    known = {name for at in options(bad.command) for name in _names(bad.words[at], blamed)}
    added, values = [], []
    for at in options(good.command):
        word = good.words[at]
        new = [name for name in _names(word, blamed) if name not in known]
        if not new or word == "--":
            continue
        value = good.words[at + 1 : at + 2] if "=" not in word else []
        if value and not is_option(value[0]) and value[0] not in bad.words and _is_plain(value[0]):
            added.append(good.typed(at, at + 2))
            values += value
        else:
            added.append("-" + "".join(name[1] for name in new) if len(new[0]) == 2 else good.typed(at, at + 1))
    return added, values


def _is_plain(value: str) -> bool:
    return value.replace(",", "").replace("-", "").replace("_", "").isalnum()


def _share_target(before: list[str], after: list[str]) -> bool:
    if not (before and after):
        return False
    return before[-1] == after[-1] or (before[0] == after[0] and len(after) > len(before) == 1)


def _items(word: str) -> list[str]:
    return (word.partition("=")[2] if is_option(word) else word).split(",")
