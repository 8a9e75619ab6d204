"""Whether one word is a misspelling of another."""

from __future__ import annotations

_SHORT_WORD = 4
_LONG_WORD = 7
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_LONGEST_WORD = 300
_SEPARATORS = str.maketrans("/._-: ", "\0" * 6)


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
