"""Repairs that change an argument: an option or field dropped or replaced, a word quoted, a path left out."""

from __future__ import annotations

from myerror.core.accidental_globs import pattern_kind
from myerror.core.anatomy import head, head_words, is_option, letters, operands, option_name, options
from myerror.core.repairs.attempt import Attempt, Repair, Side, is_same_operand


def other_option(attempt: Attempt) -> Repair | None:
    """`gh pr diff 7 --stat` as `gh pr diff 7 --name-only`, or as `gh pr diff 7`."""
    bad, good, option, at = attempt.bad, attempt.good, attempt.finding.culprit, attempt.finding.at
    name = head_words(bad.command)
    if not option or name != head_words(good.command):
        return None
    lead = " ".join(head_words(bad.command, at))
    kept = [index for index in options(good.command) if option in _names(good.words[index], option)]
    if kept:
        if head_words(good.command, kept[0]) != name[:1] or sorted(bad.words) != sorted(good.words):
            return None
        edit = {"how": "without_option", "new": "", "valued": False, "moved": True}
        return Repair(f"Put `{option}` right after `{name[0]}`.", edit, {"starts": [name[0], option]}, portable=True)
    before, after = _operands(bad), _operands(good)
    value = bad.words[at + 1 : at + 2] if bad.words[at] == option else []
    valued = "=" in bad.words[at] or (bool(value) and _is_value(value[0], good))
    if option == "--":
        before = operands(bad.words[head(bad.command)[-1] + 1 : at])
    elif valued and value:
        before = [word for word in before if word != value[0]]
    added, values = _added_options(bad, good, option)
    after = [word for word in after if word not in values or word in before]
    piped_in = not after and bool(before) and before[-1] in good.call.command
    if not (before == after or piped_in or (before and after and _share_target(before, after))):
        return None
    if not before and not after and len(name) == 1 and _feeder(bad) != _feeder(good) and not piped_in:
        return None
    new = added[0] if len(added) == 1 and len(after) <= len(before) else ""
    rule = f"Use `{new}` instead of `{option}` with `{lead}`." if new else f"Run `{lead}` without `{option}`."
    has = [option_name(word.split()[0]) for word in added] if new else []
    return Repair(
        rule,
        {
            "how": "without_option" if (before == after or piped_in) and len(added) <= 1 else "advice",
            "new": new,
            "valued": valued,
        },
        {"starts": name, "has": has, "lacks": [option]},
        portable="/" not in lead + new and "." not in lead,
    )


def other_field(attempt: Attempt) -> Repair | None:
    """`--json title,merged` as `--json title,mergedAt`."""
    bad, good, field, at = attempt.bad, attempt.good, attempt.finding.culprit, attempt.finding.at
    name, option = head_words(bad.command), option_of_value(bad, at)
    given = [
        index + ("=" not in good.words[index])
        for index in options(good.command)
        if option_name(good.words[index]) == option
    ]
    if name != head_words(good.command) or not given or given[0] >= len(good.words):
        return None
    before, after = _items(bad.words[at]), _items(good.words[given[0]])
    if field in after or _targets(bad) != _targets(good):
        return None
    added = [item for item in after if item not in before]
    akin = [item for item in added if field.lower() in item.lower() or item.lower() in field.lower()]
    new = (akin or (added if len(added) == 1 else []) or [""])[0]
    lead = f"{' '.join(name)} {option}"
    return Repair(
        f"Use `{new}` instead of `{field}` with `{lead}`." if new else f"Leave `{field}` out of `{lead}`.",
        {"how": "word", "new": new},
        {"starts": name, "has": [option, new] if new else [option], "lacks": [field]},
        portable="/" not in lead and "." not in lead,
    )


def quoting(attempt: Attempt) -> Repair | None:
    """The word that the shell choked on, now quoted or escaped."""
    bad, good, word = attempt.bad, attempt.good, attempt.finding.culprit
    if word == "!=":
        return _without_bang(attempt)
    if bad.command.program != good.command.program or word not in good.words:
        return None
    if good.words.index(word) in good.command.globs:
        return None
    kind = pattern_kind(word)
    rule = (
        f"Quote any argument with {kind}, as in `{good.typed(good.words.index(word), good.words.index(word) + 1)}`."
        if kind
        else f"Quote `{word}`."
    )
    edit = {"how": "quote"}
    return Repair(rule, edit, {"starts": head_words(good.command), "has": [word]}, portable=bool(kind))


def without_ignored_path(attempt: Attempt) -> Repair | None:
    bad, good, folder = attempt.bad, attempt.good, attempt.finding.culprit
    if head_words(bad.command) != head_words(good.command) or not set(_operands(bad)) & set(_operands(good)):
        return None
    if bad.words[attempt.finding.at] in good.words:
        return None
    return Repair(f"Leave `{folder}` out of `git add`.", {"how": "without_path"}, {})


def option_of_value(side: Side, at: int) -> str:
    return option_name(side.words[at if is_option(side.words[at]) else at - 1])


def _without_bang(attempt: Attempt) -> Repair | None:
    bad, good = attempt.bad, attempt.good
    if head_words(bad.command) != head_words(good.command) or any("!" in word for word in good.words):
        return None
    if not any(is_same_operand(bad.words[attempt.finding.at], word) for word in good.words):
        return None
    return Repair(
        f"Write the expression for `{bad.command.program}` without `!=`.", {"how": "advice"}, {}, portable=True
    )


def _names(word: str, like: str) -> list[str]:
    """The options in one word. Only beside a short option is `-rn` known to be a cluster."""
    return [f"-{letter}" for letter in letters(word)] if len(like) == 2 and letters(word) else [option_name(word)]


def _operands(side: Side) -> list[str]:
    return operands(side.words[head(side.command)[-1] + 1 :])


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
    return before[-1] == after[-1] or (before[0] == after[0] and len(after) > len(before) == 1)


def _feeder(side: Side) -> str:
    """The program whose output it reads."""
    return side.earlier()[-1].program if side.command.joint == "|" and side.earlier() else ""


def _items(word: str) -> list[str]:
    return (word.partition("=")[2] if is_option(word) else word).split(",")
