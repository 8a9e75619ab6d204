"""One light stemmer for English, Portuguese, Spanish, French, German and Italian, since a prompt names no language."""

from __future__ import annotations

# Forms that no ending explains, and words whose ending is part of their meaning (a counter is not a count).
_FORMS = """built:build wrote:write written:write ran:run broke:break broken:break sent:send caught:catch thrown:throw
threw:throw lost:lose hidden:hide froze:freeze frozen:freeze hung:hang found:find chosen:choose overwritten:overwrite
overwrote:overwrite rebuilt:rebuild indices:index children:child aliases:alias db:database dbs:database repo:repository
repos:repository configuration:config configure:config configured:config deps:dependency dep:dependency env:environment
dir:directory dirs:directory docs:documentation regexp:regex authentication:auth authenticate:auth authenticated:auth
postgresql:postgres k8s:kubernetes yml:yaml virtualenv:venv python3:python param:parameter params:parameter arg:argument
args:argument dict:dictionary temp:temporary tmp:temporary cert:certificate var:variable
division:divide comparison:compare recursion:recursive conversion:convert verification:verify
notification:notify asynchronous:async expiry:expire
analysis:analyze kept:keep held:hold shown:show stuck:stick"""
_IRREGULAR = dict(pair.split(":") for pair in _FORMS.split())
_OWN_MEANING = """counter server header container pointer worker docker folder router string alias news comment timer
reducer"""
_WHOLE = frozenset(_OWN_MEANING.split())
# (endings, what replaces them, the fewest letters that must remain)
_ROWS = (
    ("ing ed", "", 3),
    ("ied", "y", 2),
    ("ation ate ated ating ator ion ment er ly", "", 4),
    ("acao acoe acion acione azione azioni ando endo ado ada ido ida ato ata ar are ire", "", 4),
    ("ung ungen ieren iert ierung ierungen en ez ee amento amiento", "", 4),
    ("ization isation ize ise ized ised izing ising izer", "", 5),
    ("cription", "crib", 3),
    ("ao oe", "", 4),
    ("ency ence encia enza", "ent", 4),
)
_ENDINGS = {ending: (new, fewest) for endings, new, fewest in _ROWS for ending in endings.split()}
_BY_LAST_LETTERS: dict[str, list[str]] = {}
for _ending in sorted(_ENDINGS, key=len, reverse=True):
    _BY_LAST_LETTERS.setdefault(_ending[-2:], []).append(_ending)
_VOWELS = "aeiouy"


def stem(word: str) -> str:
    """What the forms of a lower-case, unaccented word have in common. It need not be a word."""
    if word[-1] == "s" and len(word) > 3 and word not in _WHOLE and word not in _IRREGULAR:
        word = _singular(word)
    word = _IRREGULAR.get(word, word)
    if word in _WHOLE:
        return word
    root = _without_ending(word)
    if root != word and word.endswith(("ed", "ing")):
        # The verb may have an ending of its own: `filtered` must go as far as `filter`, and `expired` as `expire`.
        verb = root + "e" if root.endswith("ir") else root
        root = verb if verb in _WHOLE else _without_ending(verb)
    word = root
    # Short words keep their vowel, or `pipe` would be `pip`.
    return word[:-1] if len(word) > 4 and word[-1] in _VOWELS else word


def _without_ending(word: str) -> str:
    for ending in _BY_LAST_LETTERS.get(word[-2:], ()):
        if word.endswith(ending) and len(word) - len(ending) >= _ENDINGS[ending][1]:
            return _mended(word[: -len(ending)] + _ENDINGS[ending][0])
    return word


def _singular(word: str) -> str:
    if word.endswith(("ss", "us", "sis")):
        return word
    if word.endswith("ies") and not word.endswith("kies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith("xes") else word[:-1]


def _mended(root: str) -> str:
    """Undo what an ending did to the spelling: `logg` is `log`, and `pag` is `page`."""
    if len(root) > 3 and root[-1] == root[-2] and root[-1] not in "lsfz":
        return root[:-1]
    if len(root) == 3 and root[0] not in "aeiou" and root[1] in _VOWELS and root[2] not in "aeiouywx":
        return root + "e"
    return root
