"""Secrets that a sentence gives away, in the languages that people write to Claude in."""

from __future__ import annotations

import re
from collections.abc import Iterator

from myerror.core.redaction.by_name import (
    FOREIGN_PASSWORDS,
    NOT_VALUES,
    Value,
    found_at,
    is_opaque,
    looks_random,
    lowered,
)

Span = tuple[int, int]

_TECHNICAL_TERM = r"(?i)(?:base|sha|md|utf|aes|rsa|[ehr]s|ed|oauth|argon|pbkdf|uuidv?|pkcs|x)-?\d{1,5}(?:id|sum|-\w+)?"

# A sentence that gives a secret: its name, perhaps what it is for, and a verb.
_SPOKEN_PASSWORDS = (
    *FOREIGN_PASSWORDS.split(), "password", "passphrase", "passcode", "mot de passe", "密码", "密碼", "パスワード",
    "비밀번호",
)  # fmt: skip
_SPOKEN_TOKENS = (
    "token", "key", "secret", "pin", "pass", "pw", "pwd", "creds", "credentials", "clave", "chave", "clé", "schlüssel",
    "chiave", "jeton", "токен", "ключ",
)  # fmt: skip
_FOR_WHAT = (
    r"(?: (?:for|of|to|on|in|at|d[aeiou]s?|del\w*|para|pour|per|für|von|zu[mr]?|voor|для|от)(?: \S{1,40}){1,6}?)?"
)
_VERB = (
    r"(?: (?:is|was|are|(?:should|must|will) be|(?:has|had) been|became|becomes|to"
    r"|é|e|era|es|est|ist|lautet|è|är|это|[—–-])"
    r"(?: (?:now|just|actually|still|(?:(?:re)?set|changed|updated|rotated) to))?:? +"
    r"|'s |(?: ?: |：|是|为|為|は|는|은) *| (?=\S{1,60}\d))"
)
_SAID_FIRST = r"(?<!\S)[`'\"]?([\w!#%&*@+-]{6,80})[`'\"]? (?:as|is|for) (?:the|my|our|its|your) (?:\w{1,20} )?password"
# A user's name comes first in "the creds are admin / swordfish".
_LOGIN_PAIR = (
    r"\b(?:(?:creds|credentials|login)(?: (?:for|to|on)(?: \S{1,30}){1,3}?)?(?: are| is|:)"
    r"|(?:log|sign) ?in (?:as|with))"
    r" +(?!localhost)[\w@+-]{2,60}(?:@[\w.-]{1,60})?(?: / |:(?!//))"
)
_TO_BE_USED = r"\b(?:use|using|with|try|enter|type) (?:the |my )?password +"
# What a password is said to be, when it is not being given.
_PREDICATE = (
    r"\w*(?:ed|ing|ly|[ai]ble|ive|al|less|ad[ao]|id[ao]|at[ao]|ée?s?|en|ig|lich)|[a-z]+-[a-z]+(?:ed|ive|ly)|(?:in|un)?(?:correc?t[aeo]?|v[aá]lide?)"
    r"|wrong|right|empty|blank|weak|strong|long|short|bad|good|fine|ok|okay|set|unset|secret|safe|secure|insecure|same"
    r"|different|new|old|stale|gone|lost|there|null|public|private|plaintext|mandatory|necessary|sent|kept|reset|random"
    r"|present|absent|unknown|work|change|match|expire|login|falsch|leer|korrekt|faux|vide|requis|vac[ií]a|vazia"
    r"|incorreta|obrigatória|obligatori[ao]|obligatoire|vuota|verlopen|fout|onjuist"
)


def secrets(text: str) -> Iterator[Span]:
    """`The password for staging is swordfish`, but not `the password is wrong`."""
    lower = lowered(text)
    for name in [name for name in (*_SPOKEN_PASSWORDS, *_SPOKEN_TOKENS) if name in lower]:
        for match in re.finditer(name, lower):
            at, end = match.span()
            if name in _SPOKEN_TOKENS and (lower[at - 1 : at].isalpha() or lower[end : end + 1] not in " :'"):
                continue
            end += 1 if lower.startswith("s ", end) else 0
            for link in {found_at(_VERB, lower, end), found_at(_FOR_WHAT + _VERB, lower, end)} - {""}:
                yield from _given_at(text, end + len(link), name, link)
    yield from _in_other_orders(text, lower)


def _in_other_orders(text: str, lower: str) -> Iterator[Span]:
    if "cred" in lower or "log" in lower or "sign in" in lower:
        for match in re.finditer(_LOGIN_PAIR, lower):
            yield from _given_at(text, match.end(), "password", " is ")
    if "password" in lower:
        for match in re.finditer(_TO_BE_USED, lower):
            yield from _given_at(text, match.end(), "password", " to ")
        for match in re.finditer(_SAID_FIRST, lower):
            if looks_random(match[1], 6) and not re.fullmatch(_TECHNICAL_TERM, match[1]):
                yield match.span(1)


def _given_at(text: str, at: int, name: str, link: str) -> Iterator[Span]:
    given = found_at(r"[`'\"“«]?[!-~]{1,200}", text, at)
    word = given.rstrip(".,;:)").strip("`'\"“«")
    start = at + given.find(word)
    if not word or Value(text, start).is_harmless() or re.fullmatch(_TECHNICAL_TERM, word):
        return
    if _is_given(name, link, word, text, start):
        is_quoted = text[start - 1] in "'\""
        yield Value(text, start - 1).span() if is_quoted else (start, start + len(re.split("['\"`]", word)[0]))


def _is_given(name: str, link: str, word: str, text: str, start: int) -> bool:
    if re.search(r"^[-<{\[(]|[(/=]|\w\.[a-z]{2,4}\b|^[A-Z]+_[A-Z_]+$", word) and not is_opaque(word):
        return False
    has_verb = bool(link.strip(" :"))
    name = "token" if name == "key" and "api" in text[max(0, start - 30) : start].lower() else name
    if name == "pin":
        return word.isdigit() and len(word) >= 4
    if name in _SPOKEN_TOKENS:
        longest = max(re.split(r"[_.:-]", word), key=len)
        return looks_random(longest, 10 if name == "key" else 6) and (has_verb or name not in ("key", "pass"))
    return looks_random(word, 5) or (has_verb and len(word) >= 4 and _is_plain_password(link, word, text, start))


def _is_plain_password(link: str, word: str, text: str, start: int) -> bool:
    """Whether a word that follows "the password is", and does not look generated, is the password."""
    if re.search(r"^\d+$|\w[!#$%&*@]", word):
        return True
    if word.lower() in NOT_VALUES or re.fullmatch(_PREDICATE, word.lower()):
        return False
    ends_clause = re.compile(r"[.,;!]?[ \t]*(?:\n|\Z)|[.,;!] | (?:and|not|but) ").match(text, start + len(word))
    return text[start - 1] in "`'\"“«" or (bool(ends_clause) and not re.search(r"(?<!ed)(?<!set) to $", link))
