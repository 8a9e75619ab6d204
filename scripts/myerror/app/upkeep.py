"""Keeping the store sound: daily pruning and backups, and getting over a damaged or missing database.

The client waits for a hook to exit, so work on a large store is handed to a process of its own.
"""

from __future__ import annotations

import os
import sys
import time

from myerror.app.context import Context
from myerror.core.model import SUPERSEDED
from myerror.core.times import DAY, MINUTE, MONTH
from myerror.store import backups, files, ledger, lessons, marks, notes, projects, schema, standby
from myerror.store import db as database
from myerror.store.marks import Routine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from myerror.core.model import Lesson
    from myerror.store.salvage import Replaced

_COURTESY = 0.025  # between two steps of pruning; SQLite retries a lock at least this often while a hook waits

_LONGEST_REPAIR = 300.0

_SCRIPTS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_PROGRAM = "import sys; sys.path.insert(0, sys.argv[1]); from myerror.app.upkeep import work; work(*sys.argv[2:])"
_RETRY_AFTER = {database.UPKEEP: 10 * MINUTE, database.REPAIR: MINUTE}


def daily(ctx: Context, now: float) -> None:
    """Drop what has expired, and take a backup. Call it outside a transaction."""
    if database.schema_version(ctx.db) != database.SCHEMA_VERSION:  # Its migration is still to come.
        return
    _note_day(ctx.db, now)
    _, _, tidied = marks.latest_days(ctx.db)[0]
    if tidied and not backups.is_due(ctx.directory, now):
        return
    if backups.is_large(ctx.directory):
        _start_in_background(ctx.directory, database.UPKEEP, now)
    else:
        tidy(ctx.db, ctx.directory, now, unhurried=False)


def tidy(db: Connection, directory: str, now: float, *, unhurried: bool) -> None:
    """The day's pruning, unless it is done, and then a backup, so that pruned text leaves that too."""
    with database.Lock(directory, database.UPKEEP, database.HOOK_PATIENCE if unhurried else 0):
        _note_day(db, now)  # The database may have been restored since the day was noted.
        (today, _, tidied), *earlier = marks.latest_days(db)
        if not tidied:
            # Today's clock may be wrong, so nothing goes unless it was already old on the previous day of use.
            for _, previous, _ in earlier:
                _prune(db, directory, min(now, previous), _COURTESY if unhurried else 0)
        take_backup(db, directory, now, database.COMMAND_PATIENCE if unhurried else 0)
        with database.writing(db):
            marks.note_tidied(db, today)


def work(directory: str, job: str) -> None:
    """The whole life of the process that `_start_in_background` starts."""
    damaged = job == database.REPAIR or not _tidy_unless_damaged(directory)
    if damaged and (notice := repair(directory, time.time())) and os.path.isdir(directory):
        notes.leave_notice(directory, notice)
    _note_finished(directory, job)


def _tidy_unless_damaged(directory: str) -> bool:
    db = database.connect_to_ours(database.path_in(directory), database.COMMAND_PATIENCE)
    try:
        tidy(db, directory, time.time(), unhurried=True)
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        return False
    finally:
        db.close()
    return True


def _note_day(db: Connection, now: float) -> None:
    if _is_new_day(db, now):
        with database.writing(db):
            if _is_new_day(db, now):
                marks.add_day(db, now)


def _is_new_day(db: Connection, now: float) -> bool:
    return all(abs(now - at) >= DAY for _, at, _ in marks.latest_days(db)[:1])


def _prune(db: Connection, directory: str, moment: float, pause: float) -> None:
    from myerror.store import pruning

    for _ in pruning.steps(db, moment):
        time.sleep(pause)
    notes.remove_before(directory, moment - MONTH)
    for folder in (directory, backups.folder(directory)):
        files.remove_older_than(folder, moment - DAY, suffix=".tmp")  # left by a process that was killed
    backups.remove_old_migration_backups(directory, moment)
    pruning.give_back_space(db)


def repair(directory: str, now: float, *, patient: bool = True) -> str | None:
    """What to tell the user; None if the database is sound by now. Unless `patient`, a busy one raises that error."""
    from myerror.store import salvage

    if not os.path.isdir(directory):
        return None
    with database.Lock(directory, database.REPAIR, _LONGEST_REPAIR if patient else 0):
        patience = database.COMMAND_PATIENCE if patient else database.HOOK_PATIENCE
        replaced = salvage.replace_if_corrupt(directory, now, patience)
        if replaced is None:
            return None
        notes.wake(directory, *notes.IDLE_MARKERS)
        db = database.connect_existing(database.path_in(directory))
        try:
            with database.writing(db):
                on_standby = _only_on_standby(db, directory)
                _bring_back(db, on_standby, now)
                _forget_again(db, directory, now)
        finally:
            db.close()
        had_backup = replaced.restored or os.path.exists(backups.latest(directory))
        if had_backup and not replaced.restored:
            backups.keep_damaged(directory)
    return _account(replaced, len(on_standby), had_backup=had_backup)


def _only_on_standby(db: Connection, directory: str) -> list[tuple[Lesson, str, bool]]:
    """The guarded lessons that were learned after the last backup."""
    from contextlib import closing

    from myerror.store import salvage

    try:
        copy = standby.open_in(directory)
        if copy is None:
            return []
        with closing(copy):
            return salvage.lost_lessons(db, copy)
    except database.Error:
        return []  # Whatever struck the database may have struck this copy too.


def repair_in_hook(directory: str, now: float) -> str | None:
    """Like `repair`, but None also when another process is seeing to it. That process leaves the notice."""
    if backups.is_large(directory, backups.MOST_BYTES_TO_REPAIR):
        _start_in_background(directory, database.REPAIR, now)
        return None
    try:
        return repair(directory, now, patient=False)
    except database.Error as error:
        if not database.is_busy(error):
            raise
        return None


def back_up(ctx: Context) -> None:
    """After a change that a person made. The change stands even if there is no room for the backup.

    The backup checks the whole database. If it is damaged it is repaired now, while a loss can still be reported.
    """
    if ctx.directory and not _back_up_unless_damaged(ctx):
        _repair_after_change(ctx)
        _back_up_unless_damaged(ctx)


def _back_up_unless_damaged(ctx: Context) -> bool:
    try:
        take_backup(ctx.db, ctx.directory, time.time(), database.COMMAND_PATIENCE)
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error) or database.is_corrupt(error)):
            raise
        return not database.is_corrupt(error)
    return True


def _repair_after_change(ctx: Context) -> None:
    """Leaves `ctx` on the repaired database, and raises an error if the last change to a lesson is not in it."""
    try:
        position = ledger.end(ctx.db)
    except database.Error:
        position = 0  # The change wrote no lesson, or it would have met this damage itself.
    ctx.db.close()
    notice = repair(ctx.directory, time.time())
    ctx.db = schema.open_in(ctx.directory)
    ctx.routine = Routine(ctx.db)
    if notice:
        notes.leave_notice(ctx.directory, notice)
    if ledger.end(ctx.db) < position:
        raise database.Error("it was damaged and has been repaired, but this change was not kept; make it again")


def take_backup(db: Connection, directory: str, now: float, patience: float) -> None:
    """Replaces the latest backup, after bringing back any lesson that only the backup still has."""
    with database.Lock(directory, database.BACKUP, patience):
        if lost := _lost_since_backup(db, directory):
            kept = backups.keep_latest(directory, f"kept-{now:.0f}.db")
            with database.writing(db):
                _bring_back(db, lost, now)
                _forget_again(db, directory, now)
                notes.wake(directory, *notes.IDLE_MARKERS)
            notes.leave_notice(
                directory,
                f"my-error: the database had lost {len(lost)} lesson(s), or changes to them, so they were restored "
                f"from the backup. That backup is kept as {kept}",
            )
        backups.take(db, directory)


def _lost_since_backup(db: Connection, directory: str) -> list[tuple[Lesson, str, bool]]:
    from myerror.store import salvage

    if not os.path.exists(backups.latest(directory)):
        return []
    backup = database.connect_existing(backups.latest(directory), mode="ro")
    try:
        return [] if database.has_only_other_tables(backup) else salvage.lost_lessons(db, backup)
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        backups.check(db)  # The damage may not be the backup's.
        backups.keep_damaged(directory)
        return []
    finally:
        backup.close()


def _bring_back(db: Connection, lost: list[tuple[Lesson, str, bool]], now: float) -> None:
    new_ids: dict[int | None, int] = {}
    for lesson, project, known in lost:
        old_id = lesson.id
        lesson.id = old_id if known else 0  # Its id may have been given to another lesson since.
        lesson.project_id = projects.ensure_named(db, project) if project else lesson.project_id
        lesson.predecessor_id = new_ids.get(lesson.predecessor_id, lesson.predecessor_id)
        ledger.save(db, lesson, now, "salvaged", "only a copy still had it")
        new_ids[old_id] = lesson.id


def _forget_again(db: Connection, directory: str, now: float) -> None:
    for lesson_id in backups.forgotten_since(directory):
        lesson = lessons.get(db, lesson_id)
        if lesson and lesson.state != SUPERSEDED:
            ledger.move(db, lesson, now, "forgotten", "it was forgotten after the backup was taken")


def _account(replaced: Replaced, from_standby: int, *, had_backup: bool) -> str:
    trouble = "its backup was damaged (it is kept in backups/)" if had_backup else "there was no backup"
    outcome = "the latest backup was restored" if replaced.restored else f"{trouble}, so a new one was started"
    rest = ", with all that could still be read" if replaced.salvaged else ""
    rest += f", and {from_standby} guarded lesson(s) came back from guards.db" if from_standby else ""
    if replaced.set_aside is None:
        return f"my-error: the database was missing, and {outcome}{rest}"
    return f"my-error: the database was corrupt, and {outcome}{rest}. The damaged file is kept as {replaced.set_aside}"


def _start_in_background(directory: str, job: str, now: float) -> None:
    """`job` is the name of its lock. Nothing starts while the job runs, or soon after it failed."""
    marker = _marker(directory, job)
    if (os.path.exists(marker) and abs(now - os.stat(marker).st_mtime) < _RETRY_AFTER[job]) or database.lock_is_held(
        directory, job
    ):
        return
    os.close(os.open(marker, os.O_WRONLY | os.O_CREAT, 0o600))
    os.utime(marker, (now, now))
    import subprocess

    subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _PROGRAM, _SCRIPTS, os.path.abspath(directory), job],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.abspath(os.sep),
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def _note_finished(directory: str, job: str) -> None:
    files.remove(_marker(directory, job))


def _marker(directory: str, job: str) -> str:
    return os.path.join(directory, f"{job}.started")
