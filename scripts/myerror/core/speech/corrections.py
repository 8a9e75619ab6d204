"""Whether a prompt corrects Claude: it is addressed to Claude, and is about what Claude did."""

from __future__ import annotations

from myerror.core.speech import correction_cues as cues
from myerror.core.speech import correction_hints as hints
from myerror.core.speech import translated_blame
from myerror.core.speech.cue_matching import Cues, is_opening
from myerror.core.speech.own_prose import BREAK, plain_words, sentences, unquoted
from myerror.core.speech.prompts import is_approved_plan

LONGEST_EXCERPT = 300
# A cue of the first kind needs one of the others, in the same or the next sentence or the one before.
_PAIRS = {
    "refusal": ("deed", "fault", "contrast", "alternative", "order", "fact", "ban", "absence", "standing"),
    "second thought": ("contrast", "absence", "ban"),
    "deed": ("fault", "contrast", "alternative", "ban", "standing", "absence"),
    "opening fact": ("contrast", "ban", "absence"),
    "opening order": ("contrast",),
    "pointing": ("order", "alternative"),
    "absence": ("order", "fact", "alternative"),
    "standing": ("ban", "contrast"),
}
_CUES = Cues(
    {
        "blame": cues.BLAME + translated_blame.BLAME.lstrip(),
        "reproach": cues.REPROACH,
        "ban": cues.BAN,
        "refusal": hints.REFUSAL,
        "rebuttal": hints.REBUTTAL,
        "pointing": hints.POINTING,
        "answer": hints.ANSWER,
        "second thought": hints.SECOND_THOUGHT,
        "deed": hints.DEED,
        "fault": hints.FAULT,
        "contrast": hints.CONTRAST,
        "alternative": hints.ALTERNATIVE,
        "order": hints.ORDER,
        "fact": hints.FACT,
        "absence": hints.ABSENCE,
        "standing": hints.STANDING,
        "calm": hints.CALM,
        "praise": hints.PRAISE,
        "for now": hints.FOR_NOW,
    }
)
_CANCELS = {"for now": "ban", "answer": "rebuttal"}
_ENOUGH = frozenset(("blame", "reproach", "rebuttal", "opening ban"))
_MAY_BE_WANTED = ("removed", "deleted", "dropped", "reverted", "skipped", "left")
_SUPPOSING = frozenset(hints.SUPPOSING.split())
_REPORTING = frozenset(hints.REPORTING.split())


def is_correction(prompt: str) -> bool:
    return not is_approved_plan(prompt) and _first_correcting(sentences(prompt)) is not None


def excerpt(redacted_prompt: str) -> str:
    """The correcting part on one line. Redact first: a secret that is cut in two is no longer recognised."""
    said = sentences(redacted_prompt) or [redacted_prompt]
    text = " ".join(" ".join(said).split())
    if len(text) > LONGEST_EXCERPT:
        sentence, place = _first_correcting(said) or (0, 0)
        words = " ".join(said[sentence:]).split()
        text = " ".join(words[place - 12 if place > 25 else 0 :] or words)
    if len(text) <= LONGEST_EXCERPT:
        return text
    cut = text[: LONGEST_EXCERPT - 1]
    return (cut.rpartition(" ")[0] or cut) + "…"


def _first_correcting(said: list[str]) -> tuple[int, int] | None:
    """The sentence where the correction starts, and about which of its words."""
    previous: dict[str, int] = {}
    for number, sentence in enumerate(said):
        found = _cues_in(sentence, opens_prompt=number == 0)
        near = found.keys() | previous.keys()
        for start, kinds in ((number - 1, previous), (number, found)):
            for kind, place in kinds.items():
                if kind in _ENOUGH or not near.isdisjoint(_PAIRS.get(kind, ())):
                    return start, place
        previous = found
    return None


def _cues_in(sentence: str, *, opens_prompt: bool) -> dict[str, int]:
    """The kinds of cue that the user means in earnest, each with its first place."""
    words = plain_words(unquoted(sentence))
    hits = list(_CUES.find(words, opens_prompt=opens_prompt))
    calm = {_clause_start(words, at) for kind, at in hits if kind == "calm"}
    cancelled = {_CANCELS.get(kind) for kind, _ in hits}
    # Praise covers what Claude did up to the first "but".
    turn = words.index("but") if "but" in words else len(words)
    praised = turn if any(kind == "praise" and at < turn for kind, at in hits) else 0
    question = _clause_start(words, len(words) - 2) if sentence.rstrip("!").endswith("?") else -1
    reported = next((at for at, word in enumerate(words) if word in _REPORTING and words[at - 1] != "you"), len(words))
    found: dict[str, int] = {}
    for kind, at in hits:
        clause = _clause_start(words, at)
        if clause in calm or kind in cancelled:
            continue
        if at < praised and (kind in ("deed", "reproach") or words[at + 1] in _MAY_BE_WANTED):
            continue
        if clause == question and kind != "reproach" and (kind, words[at]) != ("deed", "why"):
            continue
        if _SUPPOSING.isdisjoint(words[clause:at]) and at <= reported:
            found.setdefault(kind, at)
            if opens_prompt and is_opening(words, at):
                found[f"opening {kind}"] = at
    return found


def _clause_start(words: list[str], at: int) -> int:
    while at > 0 and words[at] != BREAK:
        at -= 1
    return at
