"""The one-token gate: the blamed word, and nothing else, differs by a slip of the fingers."""

from __future__ import annotations

from myerror.core.causes import finding as causes
from myerror.core.repairs.attempt import Attempt, Repair
from myerror.core.shell.anatomy import head, head_words, is_option, option_name

_SHORT_WORD = 4
_LONG_WORD = 7
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LONGEST_WORD = 300
_SEPARATORS = str.maketrans("/._-: ", "\0" * 6)
_NAMES_A_THING = (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC, causes.MISSING_MODULE)


def slip(attempt: Attempt) -> Repair | None:
    finding, bad, good = attempt.finding, attempt.bad, attempt.good
    before, after = ([*side.words, *(to for _, to in side.command.redirects)] for side in (bad, good))
    if len(bad.words) == len(good.words) and finding.culprit not in before[len(bad.words) :]:
        before, after = bad.words, good.words
    changed = [at for at, (old, new) in enumerate(zip(before, after)) if old != new]
    if len(before) != len(after) or len(changed) != 1 or bad.set_up() != good.set_up():
        return None
    at = changed[0]
    old, new = _changed_part(before[at], after[at])
    if finding.cause == causes.UNKNOWN_OPTION and not is_option(old) and before[at] in finding.line:
        old, new = before[at], after[at]  # the tool takes `-std=c99` for one option
    if "/" in old and ("interpreter" in finding.line or "required file" in finding.line):
        return None  # the script is there
    is_thing = finding.cause in _NAMES_A_THING
    if finding.culprit:
        if finding.culprit not in (old, before[at]) and not (
            at == finding.at and old.startswith(finding.culprit) and is_option(old)
        ):
            return None
    elif finding.cause == causes.WRONG_DIRECTORY or not (is_option(old) or at in head(bad.command)[1:]):
        return None
    is_name = is_thing or finding.cause == causes.MISSING_SCRIPT  # of this project, not of the tool
    if is_name and bad.place != good.place:
        return None
    if not is_slip(old, new) or (finding.cause != causes.COMMAND_NOT_FOUND and is_sibling(old, new, is_name=is_name)):
        return None
    finding_at = at if at < len(bad.words) else causes.NO_WORD
    attempt.finding = causes.Finding(finding.cause, finding.line, bad.command, old, finding_at)
    lead = head_words(good.command, at) if at > good.command.first else []
    in_head = at in head(good.command) or not lead
    return Repair(
        f"Use `{' '.join([*lead, new])}`, not `{' '.join([*lead, old])}`."
        if not is_thing
        else f"Use `{new}`, not `{old}`.",
        {"how": "word", "new": good.typed(at, at + 1) if new == after[at] and at < len(good.words) else new},
        {"starts": [*lead, new]} if in_head else {"starts": lead, "has": [new]},
        portable=not is_name and "/" not in "".join([*lead, new]),
        slip=True,
    )


def is_slip(old: str, new: str) -> bool:
    """One edit or swap of neighbours; or two, in a long word that still starts the same."""
    old, new = old.lstrip("-") if len(old) > 3 else old, new.lstrip("-") if len(new) > 3 else new
    if max(len(old), len(new)) > _LONGEST_WORD or min(len(old), len(new)) < 2:
        return False
    if len(old) == 2 and old[0] == "-":  # any letter is one edit from any other
        return False
    if len(old) == len(new) == 2 and sorted(old.lower()) != sorted(new.lower()):  # `jq` and `yq`
        return _are_neighbours(old, new)
    if old.lower() == new.lower() or _within(old, new, 1):
        return True
    old, new = _differing_segments(old, new)
    return (
        min(len(old), len(new)) + 1 >= _LONG_WORD <= max(len(old), len(new))
        and old[:1] == new[:1]
        and _within(old, new, 2)
    )


def is_sibling(old: str, new: str, *, is_name: bool) -> bool:
    """Another member of a series: `a1.log` and `a2.log`, `test_a.py` and `test_b.py`, `get_user` and `set_user`."""
    if _digits(old) != _digits(new):
        return True
    if old.lower() != new.lower() and _differ_by_label(old, new):
        return True
    old, new = _differing_segments(old, new)
    if sorted(old.lower()) == sorted(new.lower()):
        return False
    if max(len(old), len(new)) <= 2 or min(len(old), len(new)) < 2:
        return True
    # One letter for another makes a new word of a short one (`jan`, `jun`), unless the keys are neighbours.
    # Fingers seldom miss the first letter.
    if not is_name or len(old) != len(new) or (len(old) > _SHORT_WORD and old[0] == new[0]):
        return False
    return old[0] != new[0] or not _are_neighbours(old, new)


def _differ_by_label(old: str, new: str) -> bool:
    """A capital or a Roman numeral numbers the series: `partA` and `partB`, `ch-ii` and `ch-iii`."""
    old, new = _differing_segments(old, new)
    if old[:-1] == new[:-1] and (old[-1:] + new[-1:]).isupper() and old[-2:-1].islower():
        return True
    return bool(old and new) and not (old + new).lower().strip("ivx")


def _are_neighbours(old: str, new: str) -> bool:
    """One letter differs, and its two keys lie side by side."""
    swapped = [left + right for left, right in zip(old.lower(), new.lower()) if left != right]
    return len(swapped) == 1 and (swapped[0] in _KEYBOARD or swapped[0][::-1] in _KEYBOARD)


def _changed_part(old: str, new: str) -> tuple[str, str]:
    """Of `--opt=a,b`, the name or the one item that differs."""
    if is_option(old) and is_option(new):
        if old.partition("=")[2] == new.partition("=")[2]:
            return option_name(old), option_name(new)
        if option_name(old) == option_name(new):
            old, new = old.partition("=")[2], new.partition("=")[2]
    items = [pair for pair in zip(old.split(","), new.split(",")) if pair[0] != pair[1]]
    return items[0] if len(items) == 1 and old.count(",") == new.count(",") else (old, new)


def _differing_segments(old: str, new: str) -> tuple[str, str]:
    before, after = (word.translate(_SEPARATORS).split("\0") for word in (old, new))
    while before and after and before[0] == after[0]:
        del before[0], after[0]
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return " ".join(before), " ".join(after)


def _digits(word: str) -> str:
    return "".join(char for char in word if char.isdigit())


def _within(old: str, new: str, edits: int) -> bool:
    same = 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        same += 1
    old, new = old[same:], new[same:]
    if not old or not new or not edits:
        return max(len(old), len(new)) <= edits
    rests = [(old[1:], new), (old, new[1:]), (old[1:], new[1:])]
    if old[:2] == new[1::-1]:
        rests.append((old[2:], new[2:]))
    return any(_within(left, right, edits - 1) for left, right in rests)
