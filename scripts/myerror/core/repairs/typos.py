"""The repair of a typo: the blamed word, and nothing else, is spelt slightly differently."""

from __future__ import annotations

import re

from myerror.core.diagnose import finding as causes
from myerror.core.mistakes.bystanders import tool_words
from myerror.core.repairs.attempt import Attempt, Repair, Site
from myerror.core.shell.anatomy import VERBLESS, head, head_words, is_option, option_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.repairs.attempt import Edit

SENTENCES = (("Use _, not _", "{1}", "{0}"),)
_NAMES_A_THING = (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC, causes.MISSING_MODULE)
_NAMED_BY_THE_PROJECT = (*_NAMES_A_THING, causes.MISSING_SCRIPT)
_SHORT_WORD = 4
_LONG_WORD = 7
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LONGEST_WORD = 300


def typo(attempt: Attempt) -> Repair | None:
    """`git stauts` as `git status`."""
    finding, bad, good = attempt.finding, attempt.bad, attempt.good
    change = _only_change(attempt)
    if change is None:
        return None
    at, before, after = change
    old, new = _changed_part(before, after)
    if finding.cause == causes.UNKNOWN_OPTION and not is_option(old) and before in finding.line:
        old, new = before, after  # The tool takes `-std=c99` for one option.
    is_name = finding.cause in _NAMED_BY_THE_PROJECT
    if not _is_blamed(attempt, at, before, old) or (is_name and bad.place != good.place) or not is_typo(old, new):
        return None
    if "\\" in bad.typed(at, at + 1) and "\\" not in good.typed(at, at + 1):
        return None  # The shell took a backslash out of `web\a.txt`, and nobody typed what is left.
    if finding.cause != causes.COMMAND_NOT_FOUND and _is_sibling(old, new, is_name=is_name):
        return None
    finding_at = at if at < len(bad.words) else causes.NO_WORD
    attempt.finding = causes.Finding(finding.cause, finding.line, bad.command, old, finding_at)
    return _respelled(attempt, at, old, new, good.typed(at, at + 1) if new == after and at < len(good.words) else new)


def apply_word(site: Site) -> list[Edit]:
    """Put a new word, or none, in place of the wrong one."""
    typed = site.script.typed(site.command, site.at, site.at + 1)
    found = site.mistake.respelled(site.command, site.at, typed, site.repair["new"])
    return site.replace(found[0], found[0], found[1]) if found else []


def _only_change(attempt: Attempt) -> tuple[int, str, str] | None:
    """The index, old text and new text of the one word or redirect that differs."""
    bad, good = attempt.bad, attempt.good
    before, after = ([*side.words, *(to for _, to in side.command.redirects)] for side in (bad, good))
    if len(bad.words) == len(good.words) and attempt.finding.culprit not in before[len(bad.words) :]:
        before, after = bad.words, good.words
    changed = [(at, old, new) for at, (old, new) in enumerate(zip(before, after)) if old != new]
    return changed[0] if len(before) == len(after) and len(changed) == 1 and bad.set_up() == good.set_up() else None


def _is_blamed(attempt: Attempt, at: int, word: str, old: str) -> bool:
    """Whether the error is about `old`, which is the changed part of `word`."""
    finding = attempt.finding
    if "/" in old and ("interpreter" in finding.line or "required file" in finding.line):
        return False  # The script is there.
    if not finding.culprit:
        return is_option(old) or at in head(attempt.bad.command)[1:]
    return finding.culprit in (old, word) or (at == finding.at and old.startswith(finding.culprit) and is_option(old))


def _respelled(attempt: Attempt, at: int, old: str, new: str, typed: str) -> Repair:
    cause, command = attempt.finding.cause, attempt.good.command
    lead = head_words(command, at) if at > command.first else []
    return Repair(
        _sentence(attempt, at, old, new),
        {"how": "word", "new": typed},
        {"starts": [*lead, new]} if at in head(command) or not lead else {"starts": lead, "has": [new]},
        portable=cause not in _NAMED_BY_THE_PROJECT and "/" not in "".join([*lead, new]),
        typo=True,
    )


def _sentence(attempt: Attempt, at: int, old: str, new: str) -> str:
    """It names the command, since the word may be right for another, and keeps a value with its option."""
    command, cause = attempt.bad.command, attempt.finding.cause
    tool = tool_words(command, at) if at > command.first else []
    owner = ""
    if tool and not is_option(old) and at < len(command.words) and at not in head(command):
        word, before = command.words[at], command.words[at - 1]
        is_plain_file = cause in _NAMES_A_THING and command.program in VERBLESS
        if is_option(word):
            owner = option_name(word) + "="
        elif is_option(before) and before != "--" and "=" not in before and not is_plain_file:
            owner = before + " "
    if cause in _NAMES_A_THING and tool:
        return f"Use `{owner}{new}`, not `{owner}{old}`, with `{' '.join(tool)}`."
    start = "".join(f"{word} " for word in tool) + owner
    return f"Use `{start}{new}`, not `{start}{old}`."


def _changed_part(old: str, new: str) -> tuple[str, str]:
    """Of `--opt=a,b`, the name or the one item that differs."""
    if is_option(old) and is_option(new):
        if old.partition("=")[2] == new.partition("=")[2]:
            return option_name(old), option_name(new)
        if option_name(old) == option_name(new):
            old, new = old.partition("=")[2], new.partition("=")[2]
    items = [pair for pair in zip(old.split(","), new.split(",")) if pair[0] != pair[1]]
    return items[0] if len(items) == 1 and old.count(",") == new.count(",") else (old, new)


def is_typo(old: str, new: str) -> bool:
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


def _is_sibling(old: str, new: str, *, is_name: bool) -> bool:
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


def _differing_segments(old: str, new: str) -> tuple[str, str]:
    before, after = (re.split("[/._: -]", word) for word in (old, new))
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
