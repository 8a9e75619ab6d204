"""What the user says in a prompt, as sentences of plain words, apart from what they paste or quote."""

from __future__ import annotations

from myerror.core.recall.words import unaccented

BREAK = ","  # Stands between clauses, and at both ends of a sentence.
_HEAD, _TAIL = 1200, 800  # A correction opens or closes a long prompt.
_MOST_CHARACTERS = 200_000
_PASTED = (">", "$ ", "#", "//", "/*", "[", "{", "}", "<", "|", "+", "@@", "Traceback", "    ", "\t")
_LOG_MARKS = ("error:", "warning:", "fatal:", "hint:", "exception:", "note:")
_LOG_LEVELS = ("ERROR", "WARN", "INFO", "DEBUG", "FAIL", "npm ERR")
_INTRODUCES_A_PASTE = """here this following below log logs output error message says said wrote got comment review
email text ticket report issue translate aqui voici hier ecco erro erreur fehler errore mensagem mensaje messaggio"""
_INTRODUCES_WORDING = (" text: ", " label: ", " title: ", " caption: ", " banner: ", " string: ", " sentence: ")
_PUNCTUATION = {**dict.fromkeys(",;()", f" {BREAK} "), **dict.fromkeys("'*!?", "")}
_WORD_BREAKS = str.maketrans(_PUNCTUATION)
_SAME_AS = (
    (" do not ", " dont "), (" did not ", " didnt "), (" does not ", " doesnt "), (" should not ", " shouldnt "),
    (" have not ", " havent "), (" were not ", " werent "), (" u ", " you "),
    (" shouldve ", " should have "), (" whyd ", " why did "),
    (" must not ", " mustnt "), (" once again ", " again , "), (" yet again ", " again , "),
    (" it is ", " its "), (" you are ", " youre "), (" youve ", " you "), (" you have ", " you "), (" ive ", " i "),
    (" i have ", " i "), (" isnt ", " is not "), (" arent ", " are not "), (" wasnt ", " was not "),
    (" that is ", " thats "), (" ai deja ", " ai "), (" tai deja ", " tai "),
    (" - ", " , "), (" -- ", " , "), (" but ", " , but "), (" vc ", " voce "),
    (" from now on ", " from now on , "), (" next time ", " next time , "),
)  # fmt: skip
_FILLERS = """please pls just already also literally clearly really completely totally explicitly specifically simply
accidentally ever even claude ya ja gia schon bereits doch bitte"""
_FILLER_WORDS = frozenset(_FILLERS.split())


def sentences(prompt: str) -> list[str]:
    """The user's own sentences as typed. Of a long prompt, those at its two ends."""
    prose = "\n".join(_own_lines(prompt[:_MOST_CHARACTERS]))
    if len(prose) > _HEAD + _TAIL:
        tail = _one_a_line(prose[-_TAIL:])
        prose = f"{prose[:_HEAD]}\n{tail.partition(chr(10))[2]}"
    return [sentence for line in _one_a_line(prose).split("\n") if (sentence := line.strip())]


def plain_words(sentence: str) -> list[str]:
    """Lower case, no accents or apostrophes, one spelling for each contraction, and BREAK between clauses."""
    text = f" {unaccented(sentence).lower()} ".replace(": ", f" {BREAK} ").replace("...", f" {BREAK} ")
    text = text.replace(" not just ", " not only ")
    words = [word.rstrip(".") for word in text.translate(_WORD_BREAKS).split()]
    text = f" {' '.join(word for word in words if word and word not in _FILLER_WORDS)} "
    for long, short in _SAME_AS:
        text = text.replace(long, short)
    words = text.strip(f" {BREAK}").split()
    return [BREAK, *words, BREAK]


def unquoted(sentence: str) -> str:
    """Each quotation as one neutral word, and without wording that is dictated after a colon."""
    text = f" {unaccented(sentence)} "
    for lead in _INTRODUCES_WORDING:
        text = text.partition(lead)[0]
    for opening, closing in (("`", "`"), ('"', '"'), (" '", "'")):
        kept = []
        while opening in text:
            before, _, rest = text.partition(opening)
            kept.append(before)
            text = rest.partition(closing)[2]
        text = " x ".join([*kept, text])
    return text


def _one_a_line(text: str) -> str:
    """Break after each sentence, but not inside a quotation."""
    pieces = text.replace("“", '"').replace("”", '"').split('"')
    for end in ".!?":
        pieces[::2] = [piece.replace(f"{end} ", f"{end}\n") for piece in pieces[::2]]
    return '"'.join(pieces)


def _own_lines(text: str) -> list[str]:
    lines: list[str] = []
    for outside in text.replace("~~~", "```").replace('"""', "```").split("```")[::2]:
        pasting = pasted = False
        for line in outside.split("\n"):
            if not line.strip():
                pasting = pasting and not pasted
            elif pasting:
                pasted = True
            elif not _is_pasted(line):
                lines.append(line.strip().lstrip("-*• "))
                pasting, pasted = _introduces_a_paste(line), False
    return lines


def _is_pasted(line: str) -> bool:
    start = line[:40]
    is_stamped = start[:2].isdigit() and (start[2:3] == ":" or start[4:5] == "-")
    is_log = start.startswith(_LOG_LEVELS) or start.partition(" ")[0].lower().endswith(_LOG_MARKS)
    return start.startswith(_PASTED) or is_stamped or is_log


def _introduces_a_paste(line: str) -> bool:
    if not line.rstrip().endswith(":"):
        return False
    return not set(plain_words(line[-120:] + " ")).isdisjoint([*_INTRODUCES_A_PASTE.split(), "heres"])
