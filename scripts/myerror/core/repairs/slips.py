"""The one-token gate: the blamed word, and nothing else, differs by a slip of the fingers."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.repairs.attempt import Attempt, Repair
from myerror.core.repairs.spelling import is_sibling, is_slip
from myerror.core.shell.anatomy import head, head_words, is_option, option_name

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


def _changed_part(old: str, new: str) -> tuple[str, str]:
    """Of `--opt=a,b`, the name or the one item that differs."""
    if is_option(old) and is_option(new):
        if old.partition("=")[2] == new.partition("=")[2]:
            return option_name(old), option_name(new)
        if option_name(old) == option_name(new):
            old, new = old.partition("=")[2], new.partition("=")[2]
    items = [pair for pair in zip(old.split(","), new.split(",")) if pair[0] != pair[1]]
    return items[0] if len(items) == 1 and old.count(",") == new.count(",") else (old, new)
