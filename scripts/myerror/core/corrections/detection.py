"""Whether a prompt corrects Claude: it is addressed to Claude, and is about what Claude did."""

from __future__ import annotations

from myerror.core.corrections import cues
from myerror.core.corrections.own_prose import BREAK, plain_words, sentences, unquoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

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
_CANCELS = {"for now": "ban", "answer": "rebuttal"}
_ENOUGH = frozenset(("blame", "reproach", "rebuttal", "opening ban"))
_MAY_BE_WANTED = ("removed", "deleted", "dropped", "reverted", "skipped", "left")
_SUPPOSING = frozenset(cues.SUPPOSING.split())
_REPORTING = frozenset(cues.REPORTING.split())


_LONGEST_GAP = 5
_LINKS = frozenset(("and", "but", "so", "now", "also", "then", "ok", "okay", "no", "hey", "oh", "well", "actually"))


def is_correction(prompt: str) -> bool:
    return _first_correcting(sentences(prompt)) is not None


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


class Cues:
    """Phrases by their first word, so that most words cost one look-up."""

    __slots__ = ("_by_first_word",)

    def __init__(self, kinds: Mapping[str, str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str, str]]] = {}
        for kind, phrases in kinds.items():
            for phrase in phrases.strip().split("\n"):
                anchor, _, rest = phrase.partition(" ") if phrase[0] == "^" else ("", "", phrase)
                first, _, rest = rest.partition(" ")
                row = (kind, anchor, rest)
                for word in first.split("|"):
                    self._by_first_word.setdefault(word, []).append(row)

    def find(self, words: list[str], *, opens_prompt: bool) -> Iterator[tuple[str, int]]:
        """(kind, place) of each phrase found."""
        for at, word in enumerate(words):
            for kind, anchor, rest in self._by_first_word.get(word, ()):
                if anchor == "^" and words[at - 1] != BREAK and words[at - 1] not in _LINKS:
                    continue
                if anchor == "^^" and not (opens_prompt and _is_opening(words, at)):
                    continue
                if _matches(rest.split(), words, at + 1):
                    yield kind, at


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
    hits = _not_softened(list(_CUES.find(words, opens_prompt=opens_prompt)), words)
    question = _clause_start(words, len(words) - 2) if sentence.rstrip("!").endswith("?") else -1
    reported = next((at for at, word in enumerate(words) if word in _REPORTING and words[at - 1] != "you"), len(words))
    found: dict[str, int] = {}
    for kind, at in hits:
        clause = _clause_start(words, at)
        if clause == question and kind != "reproach" and (kind, words[at]) != ("deed", "why"):
            continue
        if _SUPPOSING.isdisjoint(words[clause:at]) and at <= reported:
            found.setdefault(kind, at)
            if opens_prompt and _is_opening(words, at):
                found[f"opening {kind}"] = at
    return found


def _not_softened(hits: list[tuple[str, int]], words: list[str]) -> list[tuple[str, int]]:
    """The cues that are not undone by a calming word, by praise or by another cue."""
    calm = {_clause_start(words, at) for kind, at in hits if kind == "calm"}
    cancelled = {_CANCELS.get(kind) for kind, _ in hits}
    # Praise covers what Claude did up to the first "but".
    turn = words.index("but") if "but" in words else len(words)
    praised = turn if any(kind == "praise" and at < turn for kind, at in hits) else 0
    return [
        (kind, at)
        for kind, at in hits
        if _clause_start(words, at) not in calm
        and kind not in cancelled
        and not (at < praised and (kind in ("deed", "reproach") or words[at + 1] in _MAY_BE_WANTED))
    ]


def _clause_start(words: list[str], at: int) -> int:
    while at > 0 and words[at] != BREAK:
        at -= 1
    return at


def _is_opening(words: list[str], at: int) -> bool:
    """Only small words such as "ok, so" come before."""
    return at < 6 and all(word == BREAK or word in _LINKS for word in words[:at])


def _matches(steps: list[str], words: list[str], at: int) -> bool:
    for done, step in enumerate(steps):
        if step == "*":
            for skip in range(at, min(at + _LONGEST_GAP + 1, len(words))):
                if _matches(steps[done + 1 :], words, skip):
                    return True
                if words[skip] == BREAK:
                    break
            return False
        if at >= len(words) or not _fits(step, words[at]):
            return False
        at += 1
    return True


def _fits(step: str, word: str) -> bool:
    if step[0] == "!":
        return word != BREAK and not _fits(step[1:], word)
    choices = step.split("|")
    return word in choices or any(choice[0] == "-" and word[2:].endswith(choice[1:]) for choice in choices)


_CUES = Cues(
    {
        "blame": cues.BLAME + cues.TRANSLATED_BLAME.lstrip(),
        "reproach": cues.REPROACH,
        "ban": cues.BAN,
        "refusal": cues.REFUSAL,
        "rebuttal": cues.REBUTTAL,
        "pointing": cues.POINTING,
        "answer": cues.ANSWER,
        "second thought": cues.SECOND_THOUGHT,
        "deed": cues.DEED,
        "fault": cues.FAULT,
        "contrast": cues.CONTRAST,
        "alternative": cues.ALTERNATIVE,
        "order": cues.ORDER,
        "fact": cues.FACT,
        "absence": cues.ABSENCE,
        "standing": cues.STANDING,
        "calm": cues.CALM,
        "praise": cues.PRAISE,
        "for now": cues.FOR_NOW,
    }
)
