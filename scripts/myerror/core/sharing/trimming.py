"""Cuts an automatic lesson down to the words that its rule needs, before it leaves this machine.

It works on the texts alone, so it also cleans an entry that is already in a capsule. Trimming twice changes nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from myerror.core.model import IMPORTED
from myerror.core.sharing.portable_lesson import PortableLesson
from myerror.core.shell import Command, parse, quoted
from myerror.core.shell.anatomy import TASK_RUNNERS, head_words, is_option, is_verb

GAP = "…"
_CODE = re.compile(r"`([^`]*)`")
_PUNCTUATION = "`'\"(),:;"
# The words that the plugin itself puts in a title or a signature, after the label.
_OWN_WORDS = "an unquoted argument with on in the top directory syntax error &&".split()  # noqa: SIM905

# Where a path can begin: not inside a URL or a relative path, but straight after `file://` or an option such as -I.
_START = r"(?:(?<![\w.~)\]}-])|(?<=\s-[A-Za-z]))"
_END = r"(?![\w@+-]|['.]\w)"


def trim(portable: PortableLesson) -> None:
    """Cut an automatic lesson down to the words of its rule. One that a person wrote stays as it is."""
    if not portable.automatic:
        return
    if portable.standing.get("source") == IMPORTED:
        _shorten_whole_commands(portable)
    texts = portable.texts
    wrong, fix = parse(texts["wrong"]).commands, parse(texts["fix"]).commands
    texts["rule"] = _CODE.sub(lambda code: _without_operands(code[1], texts["rule"], wrong, fix), texts["rule"])
    named = _words_in(" ".join(_CODE.findall(texts["rule"])))
    plain = _words_in(texts["rule"]) | named | set(_OWN_WORDS)
    label = texts["title"].partition(": ")[0] + " " + texts["signature"].partition(": ")[0]
    texts["title"] = _after_label(texts["title"], plain)
    texts["cause"] = _CODE.sub(lambda code: f"`{_only(code[1], named)}`", texts["cause"])
    texts["tags"] = " ".join(tag for tag in texts["tags"].split() if tag in named or tag in label.lower().split())
    if GAP in _after_label(texts["signature"], plain):  # with a gap it would match no failure
        texts["signature"] = texts["signature"].partition(": ")[0] + f": {GAP}"
    texts["wrong"], texts["fix"] = _commands(wrong, named), _commands(fix, named)


def _shorten_whole_commands(portable: PortableLesson) -> None:
    """A lesson from my-error 0.5 quotes both of its commands whole, in any of its texts."""
    wrong, fix = portable.texts["wrong"], portable.texts["fix"]
    if wrong and fix and all(f"`{each}`" in portable.texts["rule"] for each in (wrong, fix)):
        before, after = ({word for each in parse(text).commands for word in each.argv} for text in (wrong, fix))
        for whole in sorted((wrong, fix), key=len, reverse=True):
            short = _without_words(whole, lambda _: before & after)
            portable.texts = {name: text.replace(whole, short) for name, text in portable.texts.items()}
    if portable.texts["signature"] == portable.texts["title"]:  # An import falls back on the title anyway.
        portable.texts["signature"] = ""


def _words_in(text: str) -> set[str]:
    return {_bare(word) for word in text.split()} - {"", GAP}


def _bare(word: str) -> str:
    return word.rstrip(".").strip(_PUNCTUATION) or word


def _joined(words: list[str]) -> str:
    """Join the words, with each run of gaps as one gap."""
    return " ".join(GAP if word == GAP else " ".join(run) for word, run in groupby(words))


def _only(text: str, needed: set[str]) -> str:
    return _joined([word if _bare(word) in needed else GAP for word in text.split()])


def _after_label(text: str, needed: set[str]) -> str:
    label, colon, subject = text.partition(": ")
    if not colon:
        return _only(text, needed)
    subject, place, where = subject.rpartition(" (in ") if subject.endswith(")") else (subject, "", "")
    if not place:
        subject, where = subject or where, ""
    whole = place + where if _only(where, needed) == where else ""
    return f"{label}: {_only(subject, needed)}{whole}"


def _commands(commands: list[Command], needed: set[str]) -> str:
    """The simple commands that the rule speaks of, without their other words, redirections and heredocs."""
    kept = []
    for command in commands:
        words = [word if _bare(word) in needed else GAP for word in command.assignments]
        words += [_word(word, needed) for word in command.words]
        while words and words[-1] == GAP:
            words.pop()
        kept.append(_joined(words))
    return " && ".join(dict.fromkeys(filter(None, kept)))


def _word(word: str, needed: set[str]) -> str:
    if _bare(word) in needed:
        return word if "=" in word and " " not in word else quoted(word)
    option = word.partition("=")[0]
    return option if is_option(option) and option in needed else GAP


def _without_operands(code: str, rule: str, wrong: list[Command], fix: list[Command]) -> str:
    """Where a rule quotes a whole command, keep what is run, what changed and what the rest of the rule names."""
    elsewhere = _words_in(" ".join(_CODE.findall(rule.replace(f"`{code}`", "", 1))))
    return f"`{_without_words(code, lambda command: _spare_words(command, wrong, fix) - elsewhere)}`"


def _without_words(code: str, spare_in: Callable[[Command], set[str]]) -> str:
    """Put gaps for the spare words of each simple command, except those that say what is run."""
    spans = []
    for command in parse(code).commands:
        targets = filter(is_verb, command.argv) if command.program in TASK_RUNNERS else ()
        spare = spare_in(command) - {*head_words(command), *targets}
        spans += [span for word, span in zip(command.words, command.spans) if word in spare]
    for start, end in sorted(spans, reverse=True):
        code = code[:start] + GAP + code[end:]
    return re.sub(f"{GAP}( {GAP})+", GAP, code)


def _spare_words(command: Command, wrong: list[Command], fix: list[Command]) -> set[str]:
    """The words of a quoted command that the failure and its fix have in common, or that no fix speaks for."""
    if any(command.argv == each.argv for each in fix):
        return {word for each in wrong if each.program == command.program for word in each.argv}
    if not fix and any(each.argv and command.argv[: len(each.argv)] == each.argv for each in wrong):
        return {word for each in wrong for word in each.argv if "=" in word or not is_option(word)}
    return set()


class HomePaths:
    def __init__(self, home: str, roots: Iterable[str], real_home: str = "") -> None:
        """Paths under `roots`, the project's directories, become relative. `real_home` is `home` past any links."""
        home, real_home = home.rstrip("/\\"), real_home.rstrip("/\\")
        homes = sorted({*_spellings(home), *_spellings(real_home)}, key=len, reverse=True)
        inside = sorted({root.rstrip("/\\") for root in roots} - {"", *homes}, key=len, reverse=True)
        self._root = re.compile(rf"{_START}(?:{_either(inside)})(?:/(?=[\w.*])|({_END}))")
        self._home = re.compile(rf"{_START}(?:{_either(homes)}){_END}")
        # Claude Code names its folders after a path, with dashes for punctuation.
        slugs = [re.sub(r"[^A-Za-z0-9]", "-", each) for each in homes if each.count("/") > 1]
        self._slug = re.compile(rf"(?:{_either(slugs)})(?![A-Za-z0-9])")

    def relative(self, text: str) -> str:
        return self._root.sub(lambda found: "" if found[1] is None else ".", text)

    def removed(self, text: str) -> str:
        return self._slug.sub("-HOME", self._home.sub("~", self.relative(text)))


def _spellings(home: str) -> list[str]:
    """Return the ways to write a home: on Windows, also with forward slashes and as Git Bash and WSL mount it."""
    drive = re.fullmatch(r"([A-Za-z]):([\\/].*)", home)
    if not drive:
        return [home] if home else []
    letter, rest = drive[1].lower(), drive[2].replace("\\", "/")
    return [home, home.replace("\\", "\\\\"), f"{drive[1]}:{rest}", f"/mnt/{letter}{rest}", f"/{letter}{rest}"]


def _either(paths: list[str]) -> str:
    """Build a regular expression for any of the paths, as they are or as a shell would escape them."""
    spellings = (spelling for path in paths for spelling in (path, re.sub(r"([ '])", r"\\\1", path)))
    return "|".join(map(re.escape, spellings)) or "(?!)"
