"""The keys by which stored rows are found again. Users' stores hold them, so none may ever change."""

from __future__ import annotations

from myerror.core.model import EDIT, REVIEWED, SHELL, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Script

    Clue = tuple[str, str]  # a name from `clue_name`, and where it holds
    Clues = tuple[tuple[str, ...], str]  # several names that hold in one place

FILE_KEY = "file"
PATTERN_KEY = "(pattern)"  # guards on an unquoted pattern, whatever the program
ANY_KEY = "(any)"  # guards whose program is itself a glob
MACHINE = "(machine)"  # The clue holds in every project.
WORKED = "worked"  # The rest of the clue's name is a `worked_key`.
_MOST_KEYS = 200
_LONGEST_KEY = 80


def fingerprint(*parts: str) -> int:
    """A stable number for a text, for tables that must recognise it without holding it."""
    import hashlib  # It loads OpenSSL, which is a tenth of a hook's cost, and most hooks before a call never need it.

    digest = hashlib.blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def automatic_identity(trigger: str, repair: str) -> int:
    return fingerprint(trigger, repair)


def reviewed_identity(title: str, trigger: str, repair: str) -> int:
    return fingerprint(REVIEWED, trigger or title.casefold(), repair)


def trigger_text(set_up: list[str], subject: str, place: str | None) -> str:
    text = " && ".join([*set_up, subject])
    return text if place is None else f"{text} {in_place(place)}"


def in_place(place: str) -> str:
    return "(in the top directory)" if place == "." else f"(in {place})"


def step_mark(step: str) -> str:
    """The ending by which a set-up step is recognised once its values have been masked."""
    return f" #{fingerprint(step) % 2**32:08x}"


def worked_key(*names: str) -> str:
    """The key for a program and, after it, its subcommands and one option or module."""
    return " ".join(names)


def module_key(lead: list[str], module: str) -> str:
    return worked_key(*lead, "import", module)


def clue_name(*parts: str) -> str:
    return "\0".join(parts)


def program_key(word: str) -> str:
    return word.rpartition("/")[2][:_LONGEST_KEY]


def lookup_keys(call: Call) -> list[str]:
    """The index keys of the guards that might match. This runs before every call."""
    if call.kind != SHELL:
        return [FILE_KEY] if call.kind == EDIT else []
    script = call.script
    if script.lookup_keys is None:
        script.lookup_keys = _keys_of(script)
    return script.lookup_keys


def _keys_of(script: Script) -> list[str]:
    keys = {ANY_KEY: None}
    for command in script.commands:
        keys[command.program[:_LONGEST_KEY]] = None
        for at in command.wrappers:
            keys[program_key(command.words[at])] = None
        if command.globs:
            keys[PATTERN_KEY] = None
    return list(keys)[:_MOST_KEYS]
