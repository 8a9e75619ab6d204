"""A lesson on its way in or out, in the one shape that every format is read into."""

from __future__ import annotations

from myerror.core import jsontext
from myerror.core.fingerprint import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORDS = ("title", "cause", "rule", "tags", "subject", "signature")
PROOF = ("verified", "wrong", "fix")
LONGEST_TEXT = 110_000  # a little over the longest command that a lesson can quote


class Parcel:
    def __init__(self, **texts: str) -> None:
        self.texts = {name: texts.get(name, "") for name in (*WORDS, *PROOF)}
        self.guard: dict[str, object] | None = None
        self.guard_expires = True
        self.replaces: list[str] = []  # keys
        self.harmful = False  # by its source's own measure

    @property
    def key(self) -> str:
        """The same for the same lesson on every machine. It holds none of the text, so it can outlive a purge."""
        return self._key(self.guard)

    @property
    def unguarded_key(self) -> str:
        return self._key(None)

    def _key(self, guard: dict[str, object] | None) -> str:
        words = (" ".join(self.texts[name].split()) for name in ("title", "rule"))
        return f"{fingerprint(*words, jsontext.dumps(sorted(guard.items())) if guard else '') % 2**63:016x}"

    def rewrite(self, change: Callable[[str], str]) -> None:
        self.texts = {name: text and change(text) for name, text in self.texts.items()}


class Shipment:
    """What one file holds."""

    def __init__(self, origin: str, parcels: list[Parcel], without_fix: int = 0) -> None:
        self.origin = origin  # in our words, never the file's
        self.parcels = parcels
        self.without_fix = without_fix  # records that name a mistake and no remedy, and so are no lessons
