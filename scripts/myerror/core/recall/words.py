"""Text as the words that carry its meaning: no accents, no stop words, names taken apart, endings cut."""

from __future__ import annotations

_ENGLISH = """about above actually after again against all almost already also although always am an and another any
anything are aren around as at back be because been before being below between both but by can cannot could couldn did
didn do does doesn doing don done dont down during each either else enough even ever every everything few for from get
gets getting give goes going gonna got had has hasn have haven having he hello her here hey hi him his how however if in
instead into is isn it its itself just know let lets like ll made make makes making many may maybe me might more most
much must my need needed needs never no none nor not nothing now of off ok okay on once one only onto or other others
our ours out over own per please pls quite rather re really same several shall she should shouldn since so some someone
something still such sure than thank thanks that the their them then there these they thing things think this those
though through to together too two under unless until up upon us use used uses using ve very via want wanted was wasn
way we well were what whatever when whenever where whether which while who whose why will with within without won would
wouldn yeah yes yet you your yours"""
_PORTUGUESE = """agora ainda antes ao aos aqui ate cada com como da das de dele depois dos ela ele eles em entao entre
era essa esse esta estao este eu faca favor fazer foi isso isto ja mais mas meu minha muito na nao nas nem nos nossa
nosso num numa nunca obrigado onde os ou para pela pelo pode por porque pra precisa qual quando que quero se sem sempre
ser seu sim sobre sua tambem tem ter toda todas todo todos tudo um uma usa usando usar vamos vez voce"""
_SPANISH = """ahora al algo asi aun cual cuando del desde despues donde el ella en es esa ese eso estan estas esto estos
fue gracias ha hace hacer hasta hay haz la las le les lo los mi mis muy necesito otra otro pero puede puedes quiero si
siempre sin son su sus tambien te tiene tu un una unas uno unos uses ya yo"""
_FRENCH = """ai alors apres au aussi aux avant avec ca ce cela ces cet cette chaque comme dans deja des donc du elle
encore est et etait etre faire fais fait faut ici il ils jamais je leur lieu ma merci mes moi mon ne non notre nous ont
oui par pas peut peux plait plus plutot pour pourquoi qu quand qui quoi sa sans ses sont sous stp sur ta tes ton
toujours tous tout toute toutes tres une utilise utiliser utilisez veux votre vous"""
_GERMAN = """aber alle alles als anstatt auch auf aus bei beim benutze benutzen bis bitte danke dann dass dein dem den
der dich die dies diese diesem diesen dieser dieses doch durch ein eine einem einen einer eines einmal er fur gibt habe
haben hast hat hier ich ihr im immer ist jede jeden jetzt kann kannst kein keine keinen mach machen mal man mein meine
mich mir mit muss nach nein nicht nie nimm noch nur ob oder ohne schon sehr sein sich sie sind soll sollte statt uber
und uns unter verwende verwenden vom von vor war warum weil wenn werden wie wieder wir wird wo wurde zu zum zur"""
_ITALIAN = """abbiamo adesso agli alla allo anche ancora che cosa cosi dai dal dalla degli dei della delle dello deve
devi di dopo dove ed fai fare favore gia gli grazie hai ho invece io mai mia mio molto nei nel nella nelle ogni perche
piu poi prima puoi quella quello questa questi questo senza sono sul sulla tra tutte tutti tutto usare voglio"""

STOP_WORDS = frozenset(f"{_ENGLISH} {_PORTUGUESE} {_SPANISH} {_FRENCH} {_GERMAN} {_ITALIAN}".split())

FULL_WEIGHT = 100  # A distinctive word in a lesson's title. Weights are whole numbers, to be stored small.
_JOINERS = "_-."
_SEPARATORS = str.maketrans(dict.fromkeys("!\"#$%&'()*+,/:;<=>?@[\\]^`{|}~\0", " "))
_NOT_CAMEL_CASE = frozenset(("github", "gitlab", "javascript", "typescript", "powershell", "macos", "oauth", "ios"))
# People write these as one word or as two.
_COMPOUNDS = """file_name file_path file_system host_name health_check time_zone lock_file web_socket roll_back
data_frame stack_trace"""
_APART = {name.replace("_", ""): name for name in _COMPOUNDS.split()}
_LONGEST_WORD = 64


_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "ß": "ss", "œ": "oe"}
_PLAIN |= {"—": " - ", "–": " - ", "¿": "", "¡": ""}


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


def word_numbers(text: str) -> list[int]:
    """The stems of a text in order, as 47-bit numbers. `get_user` and `getUser` both give their parts and the whole.

    Stored indexes hold these, so a change here needs a rebuild.
    """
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


def unaccented(text: str) -> str:
    """Drop accents and straighten quotes. Case is kept."""
    if text.isascii():
        return text
    from unicodedata import combining, normalize

    table = {
        ord(letter): _PLAIN.get(letter, "".join(part for part in normalize("NFKD", letter) if not combining(part)))
        for letter in set(text)
    }
    return text.translate(table)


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
