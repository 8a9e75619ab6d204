"""Text as the words that carry its meaning: no accents, no stop words, names taken apart, endings cut."""

from __future__ import annotations

from myerror.core.recall.accents import unaccented
from myerror.core.recall.stems import stem
from myerror.core.recall.stop_words import STOP_WORDS

FULL_WEIGHT = 100  # A distinctive word in a lesson's title. Weights are whole numbers, to be stored small.
_JOINERS = "_-."
_SEPARATORS = str.maketrans(dict.fromkeys("!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~\0", " "))
_NOT_CAMEL_CASE = frozenset(("github", "gitlab", "javascript", "typescript", "powershell", "macos", "oauth", "ios"))
# People write these as one word or as two.
_COMPOUNDS = """file_name file_path file_system host_name health_check time_zone lock_file web_socket roll_back
data_frame stack_trace"""
_APART = {name.replace("_", ""): name for name in _COMPOUNDS.split()}
_LONGEST_WORD = 64


def stems(text: str) -> list[str]:
    """The stems of a text in order. `get_user` and `getUser` both give their parts and the whole."""
    return [word for token in _tokens(text) for word in _stems_of(token)]


def word_numbers(text: str) -> list[int]:
    """The same, with each stem as a 47-bit number. Stored indexes hold these, so a change here needs a rebuild."""
    numbers: list[int] = []
    known: dict[str, list[int]] = {}
    for token in _tokens(text):
        if token not in known:
            known[token] = [number(word) for word in _stems_of(token)]
        numbers += known[token]
    return numbers


def names(text: str) -> list[str]:
    """What is written as a name: in backticks, with a capital inside a sentence, or with a digit or joiner inside."""
    found = text.split("`")[1::2]
    opens_sentence = True
    for token in text.split():
        word = token.strip(".,:;!?()'\"")
        capitals = word[1:] if opens_sentence else word
        if capitals != capitals.lower() or (word[:1].isalpha() and not word.replace("'", "").isalpha()):
            found.append(word)
        opens_sentence = token[-1] in ".!?:"
    return found


def number(word: str) -> int:
    return int.from_bytes(word.encode(), "little") * 86_980_551_294_885 % 140_737_488_355_213


def _tokens(text: str) -> list[str]:
    return unaccented(text).translate(_SEPARATORS).split()


def _stems_of(token: str) -> list[str]:
    if len(token) > _LONGEST_WORD:
        return []
    token = token.strip(_JOINERS)
    token = _APART.get(token.lower().removesuffix("s"), token)
    if token.isalnum() and (token.islower() or token.istitle() or token.lower() in _NOT_CAMEL_CASE):
        word = token.lower()
        return [stem(word)] if len(word) > 1 and word not in STOP_WORDS else []
    parts = _parts(token)
    if len(parts) > 1:
        parts.append("".join(parts))
    return [stem(part) for part in parts if len(part) > (2 if part.isdigit() else 1) and part not in STOP_WORDS]


def _parts(name: str) -> list[str]:
    """`parseHTTPReply_v2` gives parse, http, reply, v2; `URLs` stays whole."""
    spaced = []
    for at, letter in enumerate(name):
        if letter.isupper() and at:
            rest = name[at + 1 : at + 3]
            if name[at - 1].islower() or (len(rest) == 2 and rest.isalpha() and rest.islower()):
                spaced.append(" ")
        spaced.append(letter if letter.isalnum() else " ")
    return "".join(spaced).lower().split()
