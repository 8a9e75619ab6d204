"""Reading lessons. Every change goes through `ledger.save`. Lists of lessons leave facts out, unless they say so."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.model import EVERYWHERE, FACT, IMPORTED, INACTIVE, LESSON_FIELDS, LIVE_STATES, REVIEWED, Lesson
from myerror.store import db as database
from myerror.store import evidence
from myerror.store.db import placeholders

_JUDGED = '"judged":'  # Looking for this key of a spec in its text saves decoding it.
NO_FACT = f"+source != '{FACT}'"
_FIELDS = frozenset(LESSON_FIELDS)
_MOST_STANDING = 400  # More lines than this never fit a briefing.
_KEYS_PER_QUERY = 500  # SQLite 3.31 allows 999 parameters

SUBJECT = "subject"
TRIGGER = "guard_trigger"


def select(db: Connection, clause: str, *parameters: object) -> list[Lesson]:
    """Returns the rows that an SQL clause picks. Only the store's own modules call it."""
    return [made_safe(db, lesson) for lesson in as_stored(db, clause, *parameters)]


def as_stored(db: Connection, clause: str, *parameters: object) -> list[Lesson]:
    """Reads lessons more quickly than `select`. Pass each through `made_safe` before telling anything from it."""
    rows = db.execute(f"SELECT * FROM lessons {clause}", parameters)  # An older schema lacks some of the columns.
    found = rows.fetchall()
    columns = [(at, column[0]) for at, column in enumerate(rows.description) if column[0] in _FIELDS] if found else []
    return [Lesson(**{name: row[at] for at, name in columns}) for row in found]


def made_safe(db: Connection, lesson: Lesson) -> Lesson:
    """Rewords unsafe advice that an earlier release stored, so that no reader is given it, even from a backup or a
    database that cannot be written."""
    if lesson.source == REVIEWED or lesson.purged or _JUDGED in lesson.guard_json:
        return lesson
    from myerror.core.repairs.advice import make_safe

    query = "SELECT path FROM projects WHERE id = ?"
    row = db.execute(query, (lesson.project_id,)).fetchone() if "=" in lesson.rule + lesson.guard_json else None
    make_safe(lesson, row[0] if row else "")
    return lesson


def get(db: Connection, lesson_id: int) -> Lesson | None:
    found = select(db, "WHERE id = ?", lesson_id)
    return found[0] if found else None


def crosses_projects(db: Connection, lesson_id: int, project_id: int) -> bool | None:
    """Returns whether it is a lesson that another project learned, or None if it is gone."""
    query = f"SELECT project_id != ? AND {NO_FACT} FROM lessons WHERE id = ?"
    row = db.execute(query, (project_id, lesson_id)).fetchone()
    return bool(row[0]) if row else None


def everything(db: Connection) -> list[Lesson]:
    return select(db, f"WHERE NOT purged AND {NO_FACT} ORDER BY id")


def visible_in(db: Connection, project_id: int) -> list[Lesson]:
    return select(db, f"WHERE audience IN (?, ?) AND NOT purged AND {NO_FACT} ORDER BY id", project_id, EVERYWHERE)


def facts(db: Connection, project_id: int | None, state: str | None = None) -> list[Lesson]:
    """Returns the facts that apply in a project, or with None in any."""
    where = "audience = audience" if project_id is None else f"audience IN ({project_id:d}, {EVERYWHERE})"
    clause = f"WHERE served = 0 AND {where} AND source = ? AND state = coalesce(?, state) AND NOT purged ORDER BY id"
    return as_stored(db, clause, FACT, state)


def with_trigger(db: Connection, project_id: int, trigger: str) -> list[Lesson]:
    """Returns the lessons and facts about one mistake that apply in a project, in any state. They are `as_stored`."""
    return as_stored(db, "WHERE guard_trigger = ? AND +audience IN (?, ?) ORDER BY id", trigger, project_id, EVERYWHERE)


def learned_in(db: Connection, project_id: int) -> list[Lesson]:
    """Returns facts too."""
    return select(db, "WHERE project_id = ? ORDER BY id", project_id)


def with_identity(db: Connection, identity: int) -> list[Lesson]:
    return select(db, "WHERE identity = ? AND NOT purged ORDER BY id", identity)


def ever_with_signature(db: Connection, signature: str) -> list[Lesson]:
    """Returns the lessons with this signature, in any state and any project."""
    return select(db, f"INDEXED BY lessons_by_signature WHERE signature = ? AND {NO_FACT}", signature)


def with_signature(db: Connection, project_id: int, signature: str) -> list[Lesson]:
    found = ever_with_signature(db, signature)
    return [lesson for lesson in found if lesson.live and lesson.audience in (project_id, EVERYWHERE)]


def stopped_twins(db: Connection, lesson: Lesson, project_id: int) -> list[Lesson]:
    """Returns other lessons about this one's mistake that applied in a project, and were put out of use."""
    clause = "WHERE (identity = ? OR signature = ?) AND guard_trigger = ? AND id != ? AND +audience IN (?, ?)"
    found = select(
        db, clause, lesson.identity, lesson.signature, lesson.guard_trigger, lesson.id, project_id, EVERYWHERE
    )
    return [other for other in found if other.automatic and not (other.live or other.is_fact)]


def guarding(db: Connection, project_id: int, keys: list[str]) -> list[Lesson]:
    """Returns live lessons and facts whose guard has one of `keys`, expired or not.

    They are `as_stored`, because most will not match.
    """
    found = []
    for start in range(0, len(keys), _KEYS_PER_QUERY):
        some = keys[start : start + _KEYS_PER_QUERY]
        clause = f"WHERE guard_key IN ({placeholders(len(some))}) AND audience IN (?, ?)"
        found += as_stored(db, clause, *some, project_id, EVERYWHERE)
    return found


def with_automatic_guard(db: Connection, project_id: int | None) -> list[Lesson]:
    """Returns the live lessons with an automatic guard that apply in a project, or with None in any."""
    index = "lessons_automatic_guards" if database.schema_version(db) > 1 else "lessons_by_guard"
    clause = f"""INDEXED BY {index} WHERE guard_key IS NOT NULL AND audience IN (coalesce(?, audience), ?)
        AND instr(guard_json, '"cause":')"""
    return [lesson for lesson in as_stored(db, clause, project_id, EVERYWHERE) if lesson.guard().automatic]


def with_live_check(db: Connection, limit: int, now: float) -> list[Lesson]:
    """Returns up to `limit` lessons and facts of any project whose guard or trigger is on. They are `as_stored`.

    Most facts never recur, so those that have expired are left out.
    """
    clause = f"WHERE guard_key IS NOT NULL AND ({NO_FACT} OR coalesce(guard_expires_at > ?, 1)) LIMIT ?"
    return as_stored(db, f"INDEXED BY lessons_by_guard {clause}", now, limit)


def with_key(db: Connection, key: str) -> list[Lesson]:
    """Returns the lessons of any project whose live check has this index key. They are `as_stored`."""
    return as_stored(db, "WHERE guard_key = ?", key)


def any_guard_has_key(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM lessons WHERE guard_key = ? LIMIT 1", (key,)).fetchone() is not None


def rivals(db: Connection, lesson: Lesson, project_id: int) -> list[Lesson]:
    """Returns live lessons in this project with the same subject or trigger, and another fix."""
    found: list[Lesson] = []
    if lesson.subject:
        found += select(db, "WHERE subject != '' AND subject = ?", lesson.subject)
    if lesson.guard_trigger:
        found += select(db, "WHERE guard_key = ? AND guard_trigger = ?", lesson.guard().key, lesson.guard_trigger)
    here = {other.id: other for other in found if other.live and other.audience in (project_id, EVERYWHERE)}
    return [other for other in here.values() if other.repair != lesson.repair and not (other.is_fact or lesson.is_fact)]


def most_trusted(db: Connection, audience: int, source: str, matched_since: float, limit: int) -> list[Lesson]:
    clause = """WHERE served = 1 AND audience = ? AND source = ? AND matched_at >= ?
        ORDER BY confidence DESC, matched_at DESC LIMIT ?"""
    return select(db, clause, audience, source, matched_since, limit)


def standing_in(db: Connection, audience: int, least_confidence: float, characters: int) -> list[Lesson]:
    """Returns the rules, and then the trusted lessons, that people recorded and that no check will bring up.

    Of each sort it stops with the one whose rule takes their length past `characters`.
    """
    has_rules = database.schema_version(db) > 1

    def up_to_the_length(clause: str, *parameters: object) -> list[Lesson]:
        count = length = 0
        # A rule that an instruction file holds may be left out, and then takes no room.
        size_of = "length(rule) * (written_in = '')" if has_rules else "length(rule)"
        for (size,) in db.execute(f"SELECT {size_of} FROM lessons {clause} LIMIT ?", (*parameters, _MOST_STANDING)):
            count, length = count + (length <= characters), length + size
        return select(db, f"{clause} LIMIT ?", *parameters, count) if count else []

    clause = "WHERE served = 1 AND audience = ? AND source = ? AND guard_json = ''"
    stated = f"{clause} AND (quote != '' OR written_in != '') ORDER BY id DESC"
    trusted = f"{clause} AND confidence >= ? ORDER BY confidence DESC, matched_at DESC"
    found = up_to_the_length(stated, audience, REVIEWED)[::-1] if has_rules else []
    for source in (REVIEWED, IMPORTED):
        found += up_to_the_length(trusted, audience, source, least_confidence)
    return list({lesson.id: lesson for lesson in found}.values())


def checked(db: Connection, audience: int, source: str, least_confidence: float, limit: int) -> list[Lesson]:
    """Returns the trusted lessons that have a trigger or a guard."""
    clause = """WHERE served = 1 AND audience = ? AND source = ? AND confidence >= ? AND guard_json != ''
        ORDER BY confidence DESC, matched_at DESC LIMIT ?"""
    return select(db, clause, audience, source, least_confidence, limit)


def expiring(db: Connection, project_id: int, since: float, until: float) -> list[Lesson]:
    """Returns the live lessons whose reviewed guard or trigger expires in this span."""
    clause = """WHERE +guard_key IS NOT NULL AND guard_expires_at BETWEEN ? AND ?
        AND +audience IN (?, ?) AND NOT instr(guard_json, '"cause":')"""
    return select(db, clause, since, until, project_id, EVERYWHERE)


def answering_mistakes_since(db: Connection, project_id: int, since: float) -> list[Lesson]:
    clause = """INDEXED BY lessons_by_signature WHERE served = 1 AND audience IN (?, ?)
        AND signature IN (SELECT signature FROM mistakes WHERE project_id = ? AND at >= ?)"""
    return select(db, clause, project_id, EVERYWHERE, project_id, since)


def guarded_in_context(db: Connection, session: str, agent: str) -> list[Lesson]:
    clause = "WHERE id IN (SELECT lesson_id FROM in_context WHERE session = ? AND agent = ?) AND guard_json != ''"
    return select(db, f"{clause} AND {NO_FACT}", session, agent)


def last_change(db: Connection) -> tuple[int, float] | None:
    """Returns the id and time of the ledger's last row, which differ after any change to a lesson by any process."""
    change: tuple[int, float] | None = db.execute("SELECT id, at FROM ledger ORDER BY id DESC LIMIT 1").fetchone()
    return change


def note_matched(db: Connection, lesson_id: int, at: float) -> None:
    """Records when a lesson last matched. That does not change what it says, so it stays out of the ledger."""
    db.execute("UPDATE lessons SET matched_at = max(matched_at, ?) WHERE id = ?", (at, lesson_id))


def in_conflict(db: Connection, project_id: int, column: str) -> list[list[Lesson]]:
    """Returns groups of live lessons that share `column` (SUBJECT or TRIGGER) but differ in their fix."""
    here = f"{column} != '' AND {NO_FACT} AND audience IN (?, ?) AND state IN ({placeholders(len(LIVE_STATES))})"
    contested = f"SELECT {column} FROM lessons WHERE {here} GROUP BY {column} HAVING count(DISTINCT repair) > 1"
    parameters = (project_id, EVERYWHERE, *LIVE_STATES)
    found: dict[bytes, list[Lesson]] = {}
    for lesson in select(db, f"WHERE {here} AND {column} IN ({contested}) ORDER BY id", *parameters * 2):
        key = getattr(lesson, column).encode()
        found.setdefault(key.lower() if column == SUBJECT else key, []).append(lesson)  # as NOCASE folds: ASCII only
    return list(found.values())


def revisions_of(db: Connection, lesson_id: int) -> list[Lesson]:
    return select(db, "WHERE predecessor_id = ? ORDER BY id", lesson_id)


def family(db: Connection, lesson: Lesson) -> list[Lesson]:
    """Returns the first version of a lesson and every revision that descends from it."""
    while lesson.predecessor_id and (earlier := get(db, lesson.predecessor_id)):
        lesson = earlier
    members = [lesson]
    for member in members:
        members += revisions_of(db, member.id)
    return members


def inherited_fields(db: Connection, lesson_id: int) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind = ? AND ref IS NOT NULL"
    return {name for (name,) in db.execute(query, (lesson_id, evidence.INHERITED))}


def waiting_in(db: Connection, project_id: int) -> list[Lesson]:
    return select(db, "WHERE project_id = ? AND state = ? AND NOT purged ORDER BY id", project_id, INACTIVE)


def guarded_imports(db: Connection, project_id: int) -> list[Lesson]:
    """Returns imported lessons whose guard is on, or may be turned on."""
    found = select(db, "WHERE project_id = ? AND source = ? AND guard_json != ''", project_id, IMPORTED)
    return [lesson for lesson in found if lesson.live or lesson.state == INACTIVE]
