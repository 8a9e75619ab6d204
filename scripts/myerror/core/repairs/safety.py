"""The one test that all automatic advice must pass: does the advised command lack a protection that the mistake had?

Advice may drop only what is known to be harmless, and may add nothing that overrides or destroys. The words that these
rules know are in `protections.py`.
"""

from __future__ import annotations

from myerror.core.repairs import protections as known
from myerror.core.repairs.typos import is_typo
from myerror.core.shell import Command, Script, parse
from myerror.core.shell.anatomy import base_name, head_words, is_option, letters, unversioned
from myerror.core.shell.effects import sets_up

_MOST_CHANGED_WORDS = 60
_LONGEST_CLUSTER = 4


def weakens(mistake: str, advised: str) -> bool:
    """Both are command lines. What cannot be shown to be harmless counts as weaker."""
    before, after = parse(mistake), parse(advised)
    gone, come = _only_in(before, after), _only_in(after, before)
    if not _dares(come) <= _dares(gone) or _moves_destruction(before, after):
        return True
    gone, come = _jobs(gone), _jobs(come)
    # What a reader prints may choose what a later command deletes.
    may_read = not any(known.destructive_marks(command) for command in before.commands)
    return len(gone) != len(come) or not all(_Change(old, new, may_read).is_harmless() for old, new in zip(gone, come))


def destroys_more(mistake: Script, advised: Command) -> bool:
    dared = {mark for command in mistake.commands for mark in known.destructive_marks(command)}
    return not known.destructive_marks(advised) <= dared


def mends_dry_run(mistake: Command, advised: Command) -> bool:
    """The mistake was meant as a dry run too, and only that option was put right."""
    change, dry = _Change(mistake, advised, may_read=False), known.DRY_RUN
    return (
        bool(change.dropped and change.added)
        and all(dry in known.protections(word.owner or word.text, advised) for word in change.added)
        and all(change.is_respelled(word) or dry in change.kinds(word.owner or word.text) for word in change.dropped)
    )


def _only_in(script: Script, other: Script) -> list[Command]:
    shared = {(command.assignments, *command.words) for command in other.commands}
    return [command for command in script.commands if (command.assignments, *command.words) not in shared]


def _dares(commands: list[Command]) -> set[str]:
    return {mark for command in commands for mark in known.destructive_marks(command) | known.overrides(command)}


def _jobs(commands: list[Command]) -> list[Command]:
    """Without the steps that only choose a directory or an environment, and what those substitute."""
    steps = [command for command in commands if command.program in ("cd", "pwd") or sets_up(command)]
    return [command for command in commands if not any(step.start <= command.start < step.end for step in steps)]


def _moves_destruction(before: Script, after: Script) -> bool:
    """A `cd` that mends one command also moves those after it: `npm test && rm -r dist`."""
    stayed = {(command.directory, *command.words) for command in before.commands}
    known_words = {tuple(command.words) for command in before.commands}
    moved = [
        command
        for command in after.commands
        if command.program != "cd"
        and tuple(command.words) in known_words
        and (command.directory, *command.words) not in stayed
    ]
    return any(known.destructive_marks(command) for command in moved[1:])


def _variables(command: Command) -> set[str]:
    return {assignment.partition("=")[0] for assignment in command.assignments}


class _Word:
    __slots__ = ("at", "is_option", "owner", "surely_value", "text")

    def __init__(self, text: str, at: int, owner: str = "", *, surely_value: bool = False) -> None:
        self.text = text
        self.at = at
        self.owner = owner  # the option whose value it may be
        self.surely_value = surely_value
        self.is_option = is_option(text) and not surely_value


def _words(command: Command) -> list[_Word]:
    """With clusters and lists taken apart, and without the arguments of a wrapper such as `timeout`."""
    found: list[_Word] = []
    owner, in_wrapper = "", False
    for at, word in enumerate(command.words):
        if at in command.wrappers or at == command.first:
            owner, in_wrapper = "", at < command.first and word != "sudo" and base_name(word) in known.PLAIN_LAUNCHERS
        elif in_wrapper or "$(" in word:  # a substitution is judged as a command of its own
            continue
        if not is_option(word):
            found += [_Word(item, at, owner) for item in (word.split(",") if owner else [word])]
            owner = ""
            continue
        found += _parts_of_option(word, at)
        owner = "" if "=" in word or word == "--" else found[-1].text
    return found


def _parts_of_option(word: str, at: int) -> list[_Word]:
    name, equals, value = word.partition("=")
    cluster = letters(word) if len(word) <= _LONGEST_CLUSTER else ""
    found = [_Word(text, at) for text in ([f"-{letter}" for letter in cluster] or [name])]
    return found + [_Word(item, at, name, surely_value=True) for item in value.split(",") if equals]


def _missing(words: list[_Word], other: list[_Word]) -> list[_Word]:
    """An option counts once, and any other word as often as it is given."""
    spare: dict[str, int] = {}
    for word in other:
        spare[word.text] = spare.get(word.text, 0) + 1
    found = []
    for word in words:
        if not spare.get(word.text):
            found.append(word)
        elif not word.is_option:
            spare[word.text] -= 1
    return found


def _abbreviates(old: str, new: str) -> bool:
    """One name in two lengths: `--msg` and `--message`, or `--message` and `-m`."""
    short, long = old.lstrip("-"), new.lstrip("-")
    if len(short) < 2 or short[:1] != long[:1] or known.is_negated(old):
        return False
    rest = iter(long)
    return long not in known.DARING_LETTERS if len(long) == 1 else all(letter in rest for letter in short)


class _Change:
    """One simple command, and the one that is advised in its place."""

    def __init__(self, old: Command, new: Command, may_read: bool) -> None:
        self.old, self.new = old, new
        self.before, self.after = _words(old), _words(new)
        self.dropped, self.added = _missing(self.before, self.after), _missing(self.after, self.before)
        self.reads = may_read and known.only_reads(old) and known.only_reads(new)

    def is_harmless(self) -> bool:
        if len(self.dropped) + len(self.added) > _MOST_CHANGED_WORDS:
            return False
        return (
            _variables(self.old) <= _variables(self.new)
            and all(self.is_respelled(word) or self._may_drop(word) for word in self.dropped)
            and all(self._may_add(word) if word.is_option else self._may_add_value(word) for word in self.added)
        )

    def kinds(self, option: str) -> set[str]:
        return known.protections(option, self.old)

    def is_respelled(self, word: _Word) -> bool:
        return any(self._respells(word, new) for new in self.added)

    def _respells(self, old: _Word, new: _Word) -> bool:
        """A typo is mended, and the word protects no less: `--dry-rn` is `--dry-run`, but `--safe` is not `--save`."""
        if old.is_option != new.is_option:
            return False
        if known.are_alternatives(old.text, new.text):
            return True
        if not is_typo(old.text, new.text):
            return old.is_option and not self.kinds(old.text) and _abbreviates(old.text, new.text)
        if not old.is_option:
            return not self._loses_caution(old.text, new.text)
        if known.is_negated(old.text) and not new.text.lstrip("-").startswith(known.parts_of(old.text)[0]):
            return False
        lost = set(letters(old.text)) - set(letters(new.text))  # `-avzn` and `-avz` are clusters, not spellings
        if lost and len(new.text) < len(old.text):
            return all(self._may_drop_option(f"-{letter}") for letter in lost)
        return self.kinds(old.text) <= known.protections(new.text, self.new)

    def _loses_caution(self, old: str, new: str) -> bool:
        """`stat` and `start` are one letter apart, and only one of them looks."""
        if new.startswith(old) or "." in old or "/" in old:
            return False
        return not known.CAUTIOUS_VERBS.isdisjoint(known.parts_of(old)) and known.CAUTIOUS_VERBS.isdisjoint(
            known.parts_of(new)
        )

    def _may_drop(self, word: _Word) -> bool:
        if word.is_option:
            return self._may_drop_option(word.text)
        if not word.owner:
            return self._may_drop_operand(word)
        if any(other.text == word.owner for other in self.after):
            return self._may_change_value(word)
        # The option went too. A word after a flag may be no value, but the operand that narrows the job.
        if known.has_harmless_value(word.owner, self.old):
            return True
        if self.reads and (self.kinds(word.owner) or known.only_presents(word.owner, self.old)):
            return True  # The option itself is judged as a word of its own.
        is_plain = word.surely_value or word.text.isdigit() or word.text in known.PLAIN_VALUES
        return is_plain and known.is_harmless(word.owner, self.old)

    def _may_drop_option(self, option: str) -> bool:
        kinds = self.kinds(option)
        if kinds:
            return any(kinds <= known.protections(word.text, self.new) for word in self.added if word.is_option)
        if known.is_harmless(option, self.old) or (self.reads and known.only_presents(option, self.old)):
            return True
        # A command that only reads has nothing to override, so its `--admin` or `--skip-tests` is a filter.
        return known.is_override(option) and not known.only_reads(self.old)

    def _may_change_value(self, word: _Word) -> bool:
        kinds = self.kinds(word.owner)
        if not kinds and known.is_harmless(word.owner, self.old):
            return True
        values = {other.text for other in self.added if other.owner == word.owner}
        is_free = self.reads or kinds == {known.DRY_RUN} or known.chooses_a_means(word.owner)
        return bool(values) and known.UNBOUNDED.isdisjoint(values) and is_free

    def _may_drop_operand(self, word: _Word) -> bool:
        name, others = unversioned(word.text), [other.text for other in self.added if not other.is_option]
        if name in known.PLAIN_LAUNCHERS or any(word.text in other.split("-") for other in others):
            return True
        if name in known.CONFINING:
            return any(unversioned(other) in known.CONFINING for other in others)
        if head_words(self.old) == ["git", "add"]:  # one path fewer is added, unless it was an exclusion or the last
            return not word.text.startswith(":") and not is_option(self.new.words[-1])
        return any(not self._loses_caution(word.text, other) for other in others)

    def _may_add_value(self, word: _Word) -> bool:
        """A limit that takes another's place must not bring a value of its own: `--limit 3` is not `--max 300`."""
        if self.reads or not known.is_bound(known.protections(word.owner, self.new)):
            return True
        is_new_option = any(other.text == word.owner for other in self.added)
        return not (is_new_option and any(old.is_option and self.kinds(old.text) for old in self.dropped))

    def _may_add(self, word: _Word) -> bool:
        option = word.text
        if option == "--":  # the options behind it become operands
            hidden = any(other.is_option and other.at > word.at and self.kinds(other.text) for other in self.after)
            return not hidden or self.new.program in known.FORWARDING
        if self.reads or known.is_harmless(option, self.new) or known.protections(option, self.new):
            return True
        replaced = [old for old in self.dropped if old.is_option and old.text != "-m"]
        if replaced:
            return any(self._respells(old, word) for old in replaced)
        is_only_change = not self.dropped and all(other is word or other.owner == option for other in self.added)
        return (is_only_change and known.only_chooses(option, self.new)) or self._only_points(word)

    def _only_points(self, word: _Word) -> bool:
        """An option that only points at a place or a library has a value, and a launcher's come before the program."""
        program = unversioned(self.old.program)
        launches = any(
            other.at > word.at and unversioned(other.text).partition("@")[0] == program for other in self.after
        )
        return (
            launches
            or word.text.startswith(("-I", "-C"))
            or any(other.owner and other.at == (word.at if other.surely_value else word.at + 1) for other in self.added)
        )
