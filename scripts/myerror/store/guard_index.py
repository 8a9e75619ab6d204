"""Every guard that is on, held in memory for a scan, and found by its key and by a word that its mistake needs."""

from __future__ import annotations

from collections.abc import Iterable
from sqlite3 import Connection

from myerror.core.mistakes import needed_word, words_in
from myerror.core.model import EVERYWHERE, SHELL, Call, Lesson
from myerror.store import db as database
from myerror.store import lessons

_MOST_TRIED = 50  # Where one key has more words, it is quicker to look up each word of the call.


class GuardIndex:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._last_change: tuple[int, float] | None = (0, 0.0)  # No ledger holds this one.
        self._guarded: dict[int, tuple[Lesson, str, str]] = {}  # Each lesson with its key and word, by its id.
        self._filed: dict[int, dict[str, dict[str, dict[int, Lesson]]]] = {}  # By audience, key, word and id.
        self._automatic: dict[int, dict[int, Lesson]] = {}  # By audience and id.
        self._asked: tuple[int, list[str], Call | None] | None = None
        self._answer: list[Lesson] = []
        with database.reading(db):  # The first time reads the most, and can do without the write lock.
            self.catch_up()

    def catch_up(self) -> bool:
        """Reads again the lessons that any process has changed, and returns whether there were any."""
        known, self._last_change = self._last_change, lessons.last_change(self._db)
        if known == self._last_change:
            return False
        self._asked = None
        # A lesson that is taken back takes its change out of the ledger, and then all must be read.
        if known and self._db.execute("SELECT 1 FROM ledger WHERE id = ? AND at = ?", known).fetchone():
            changed = "SELECT lesson_id FROM ledger WHERE id > ?"
            for (lesson_id,) in self._db.execute(changed, known[:1]):
                if lesson_id in self._guarded:
                    lesson, key, word = self._guarded.pop(lesson_id)
                    del self._filed[lesson.audience][key][word][lesson_id]
                    self._automatic.get(lesson.audience, {}).pop(lesson_id, None)
            self._read(f"WHERE id IN ({changed}) AND +guard_key IS NOT NULL", known[0])
        else:
            self._guarded, self._filed, self._automatic = {}, {}, {}
            self._read("WHERE guard_key IS NOT NULL")
        return True

    def _read(self, clause: str, *parameters: object) -> None:
        keys = dict(self._db.execute(f"SELECT id, guard_key FROM lessons {clause}", parameters))
        for lesson in lessons.as_stored(self._db, clause, *parameters):
            key, word = keys[lesson.id], needed_word(lesson.mistake) if lesson.mistake else ""
            self._guarded[lesson.id] = lesson, key, word
            self._filed.setdefault(lesson.audience, {}).setdefault(key, {}).setdefault(word, {})[lesson.id] = lesson
            if lesson.mistake:
                self._automatic.setdefault(lesson.audience, {})[lesson.id] = lesson

    def matching(self, project_id: int, keys: list[str], call: Call | None) -> list[Lesson]:
        """Those with one of the keys. If there is a call, it must also hold their word."""
        if self._asked == (project_id, keys, call):  # It is asked before each call, and again after it.
            return self._answer
        found: list[Lesson] = []
        for audience in (project_id, EVERYWHERE):
            by_key = self._filed.get(audience, ())
            for key in keys:
                if key in by_key:
                    by_word = self._filed[audience][key]
                    for word in _held(call, by_word) if call else by_word:
                        found += by_word[word].values()
        self._asked, self._answer = (project_id, keys, call), found
        return found

    def automatic(self, project_id: int | None) -> list[Lesson]:
        audiences = self._automatic if project_id is None else (project_id, EVERYWHERE)
        return [lesson for audience in audiences for lesson in self._automatic.get(audience, {}).values()]


def _held(call: Call, words: dict[str, dict[int, Lesson]]) -> Iterable[str]:
    if len(words) == 1 and "" in words:
        return words
    text = call.script.unquoted if call.kind == SHELL else call.command
    return words.keys() & {"", *words_in(text)} if len(words) > _MOST_TRIED else filter(text.__contains__, words)
