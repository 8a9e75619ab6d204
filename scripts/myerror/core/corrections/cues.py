"""The few phrases that mark a correction or a request to remember beyond doubt. Claude judges all other words."""

from __future__ import annotations

import re

from myerror.core.corrections.own_prose import plain_words, sentences, unquoted

LONGEST_EXCERPT = 300

# A row is a word, and an expression that is compiled only for a sentence with that word. Expressions read
# `own_prose.plain_words`: a comma stands between clauses and at both ends, and a quotation is one word.
_CORRECTS = (
    ("no", r"^, no (, )?(dont|never|stop|use|not|you|thats not|.* , not) "),
    ("thats", r", (no )?thats (wrong|incorrect|not (right|correct|what i|how we)) "),
    ("dont", r", dont use .* , use "),
    ("use", r"^, use \S+ (\S+ )?, not "),
    ("never", r", never (use|run|commit|push|edit|touch|add|call|do) "),
    ("stop", r"^, stop \w+ing "),
    ("told", r" i (told|asked) you "),
    ("i", r", i (said|meant) "),
    ("you", r", (why did you|you (forgot|broke|deleted|didnt|keep \w+ing|should have|shouldnt have)) "),
    ("didnt", r"^, that didnt work "),
    ("actually", r"^, actually (, )?its .* , not "),
    ("wrong", r"^, wrong "),
    ("now", r" from now on "),
    ("nao", r"^, nao , (use|usa|isso) "),
    ("dije", r" te dije "),
    ("demande", r" pas ce que jai demande "),
    ("falsch", r" das ist falsch "),
    ("sbagliato", r" hai sbagliato "),
)
_ASKS_TO_REMEMBER = (
    ("remember", r", ((and|so|now|always|can you|could you|you (should|must|need to)) )?remember "),
    ("now", r" from now on "),
    ("forward", r" going forward "),
    ("future", r", in (the )?future "),
    ("time", r", next time "),
    *(
        (file, rf" (add|put|write|save|note|record|document|update|store|keep) (\S+ ){{0,12}}{file} ")
        for file in ("claude.md", "agents.md")
    ),
    ("memory", r" (add|put|write|save|note|store|commit) (this|that|it) (to|in|into) (your )?memory "),
)


def asks_to_remember(prompt: str) -> bool:
    lowered = prompt.lower()
    if not any(word in lowered for word, _ in _ASKS_TO_REMEMBER):
        return False
    said = [re.sub(r"[`@](\w+\.md)`?", r"\1", each) if ".md" in each else each for each in sentences(prompt)]
    return _first_with(_ASKS_TO_REMEMBER, said) is not None


def is_correction(prompt: str) -> bool:
    return _first_with(_CORRECTS, sentences(prompt)) is not None


def excerpt(redacted_prompt: str) -> str:
    """The correcting part on one line. Redact first: a secret that is cut in two is no longer recognised."""
    said = sentences(redacted_prompt) or [redacted_prompt]
    text = " ".join(" ".join(said).split())
    if len(text) > LONGEST_EXCERPT:
        text = " ".join(" ".join(said[_first_with(_CORRECTS, said) :]).split())
    if len(text) <= LONGEST_EXCERPT:
        return text
    cut = text[: LONGEST_EXCERPT - 1]
    return (cut.rpartition(" ")[0] or cut) + "…"


def _first_with(cues: tuple[tuple[str, str], ...], said: list[str]) -> int | None:
    for number, sentence in enumerate(said):
        words = plain_words(unquoted(sentence))
        if any(word in words and re.search(expression, " ".join(words)) for word, expression in cues):
            return number
    return None
