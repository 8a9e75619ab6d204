"""How likely some words are to state a rule. This only ranks them for Claude to read, so it errs toward yes."""

from __future__ import annotations

import re

from myerror.core.corrections.cues import is_correction
from myerror.core.corrections.own_prose import plain_words, sentences
from myerror.core.event import AFTER_INTERRUPT, AT_PROMPT, IN_REJECTION, MID_TURN
from myerror.core.model import Call

# Each row is a weight and the words that earn it, as `own_prose.plain_words` spells them.
_SIGNS = (
    (3.0, r"always|never|remember|memori[sz]e|in mind|from now|going forward|(next|every|each) time|future|whenever"),
    (3.0, r"\S*(claude|agents)\.?md|conventions?|rules?|policy|prefer\w*|principles?|practices?|memory|learn\w*|note"),
    (2.0, r"dont|stop|avoid|must|mustnt|shouldnt|no need|instead|rather|supposed|lets not|get rid"),
    (1.5, r"should|ensure|make sure|needs? to|have to|we (want|do|use|are|only|dont)|i (want|wanted|like|think)"),
    (1.0, r"not|no|nothing|only|without|too|also|as well|but"),
    (1.0, r"before|after|first|again|still|already|yourself|automatically"),
    (2.0, r"why|didnt|havent|your|youre|you (missed|forgot|used|tried|keep|can|did|were|need|should|\w+ed)"),
    (1.0, r"use|using|via|through|existing|duplicat\w+|reuse|consistent|format|style|pattern|call it|named?|naming"),
    (1.5, r"branch\w*|master|main|commit\w*|push\w*|prs?|merg\w+|rebase|amend|stash|squash|tags?|release\w*|worktree"),
    (1.5, r"\S*readme\S*|docs?|documentation|change(log|set)s?|comments?|lint\w*|fmt|tests?|testing|verif\w+|ci"),
    (1.0, r"\S*agents?|skills?|hooks?|locally|manually|logging|log"),
    (-1.5, r"error|errors|exception|crash\w*|bug|getting|showing|shows|button|screen|page"),
)
_DIRECTIVE = r"(?i)\b(always|never|don'?t|do not|must|should|avoid|prefer|only|before|after|instead|use|run|no|not)\b"
_COMMON_ENGLISH = frozenset("the a to and it is that this of in for you i we on with can do be are ok yes".split())  # noqa: SIM905
_CHANNELS = {IN_REJECTION: 3.0, AFTER_INTERRUPT: 1.5, MID_TURN: 1.5}
_TELLING_WORDS = 80  # A rule comes early in a message, and a long one would earn every weight by chance.
_LIKELY = 3.5  # About a quarter of real messages reach this.
_NEVER = -100.0


def of_message(text: str, channel: str, *, opens_session: bool) -> float:
    """Above 0 for a message that is worth reading. Structure and brevity count in every language."""
    words = [word for sentence in sentences(text) for word in plain_words(sentence) if word != ","]
    length = max(len(words), sum(not letter.isascii() for letter in text[:200]) // 2)
    if length < (3 if channel == AT_PROMPT and len(text.split()) < 3 else 2):
        return _NEVER
    said = f" {' '.join(words[:_TELLING_WORDS])} "
    cues = sum(weight for weight, signs in _SIGNS if re.search(f" (?:{signs}) ", said))
    is_english = not _COMMON_ENGLISH.isdisjoint(words)
    structure = _CHANNELS.get(channel, 0) - (1.5 if opens_session else 0) + (0 if is_english else 1.5)
    return cues + structure + 1 - min(length / 40, 3) - min(len(text) / 600, 4)


def may_hold_a_rule(text: str) -> bool:
    return is_correction(text) or of_message(text, AT_PROMPT, opens_session=False) >= _LIKELY


def adds_a_rule(edit: Call) -> bool:
    """For an edit of an instruction file or a memory. A memory names its own type, and corrections are `feedback`."""
    if kind := re.search(r"(?m)^\s*type: *(\w+)", edit.new_text[:1000]):
        return kind[1] == "feedback"
    kept = set((edit.old_text or "").split("\n"))
    added = "\n".join(line for line in edit.new_text.split("\n") if line not in kept)
    is_english = not _COMMON_ENGLISH.isdisjoint(added.lower().split())
    return gives_an_order(added) or (not is_english and len(added.split()) > 4)


def gives_an_order(text: str) -> bool:
    return re.search(_DIRECTIVE, text) is not None
