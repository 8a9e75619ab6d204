"""Pruning, wrong clocks, and the process that tidies a large store."""

import shutil
import time
from contextlib import closing, suppress

import pytest

from myerror.app import upkeep
from myerror.app.context import Context
from myerror.app.insight import experiment
from myerror.app.insight.patterns import weeks
from myerror.core.settings import Settings
from myerror.core.times import DAY
from myerror.store import backups, evidence, marks, projects, pruning, reports, schema
from myerror.store import db as database
from support import heavy_use
from support.cases import ABOUT_MONEY, MONEY, Transcript, counters, files_holding, learn, not_found, sql
from support.driver import bash_call

NOW = time.time()


@pytest.fixture
def ctx(plugin):
    with closing(schema.open_in(str(plugin.data_dir))) as db:
        yield Context(str(plugin.data_dir), db, Settings())


def use_on(ctx, *offsets):
    for offset in offsets:
        evidence.start_first_experiment(ctx.db, NOW + offset * DAY)
        upkeep.daily(ctx, NOW + offset * DAY)


def prune(ctx, now=NOW):
    return sum(1 for _ in pruning.steps(ctx.db, now))


@pytest.mark.parametrize("wrong", [2, 400, 3650, -2, -3650])
def test_one_wrong_clock_deletes_nothing_and_stops_nothing(plugin, chat, ctx, wrong):
    chat.start()
    chat.bash("frob x", 127, "bash: frob: command not found\nIN THE OUTPUT")
    use_on(ctx, wrong, wrong + 0.01, 0.1)
    assert [sql(plugin, f"SELECT count(*) FROM {table}") for table in ("candidates", "open_failures")] == [[(1,)]] * 2
    use_on(ctx, 100, 101.1)
    assert sql(plugin, "SELECT count(*) FROM candidates") == [(0,)] and not files_holding(plugin, "IN THE OUTPUT")
    assert counters(plugin)["failures_captured"] == 1


@pytest.mark.parametrize(
    ("offsets", "today", "start"),
    [
        ((-3650, 0), 0.1, 0),
        ((400, 0), 0.1, 0),
        ((5, 0, 1.1), 1.2, 0),
        ((400, 0, 2, 4, 399, 401), 402, 0),
        ((0, 400), 0.1, 0),
        ((0, 400, 0.1), 0.2, 0),
        ((0, -3650, 0.1), 0.2, 0),
        ((0, 20, 400, 45), 46, 0),
    ],
)
def test_one_wrong_clock_does_not_move_the_experiment(ctx, offsets, today, start):
    use_on(ctx, *offsets)
    assert [each.started_at for each in experiment.history(ctx, NOW + today * DAY)] == [NOW + start * DAY]


def test_pruning_changes_no_counter(plugin, project, ctx, monkeypatch):
    monkeypatch.setattr(pruning, "NEWEST_MISTAKES_KEPT", 150)
    for number, age in enumerate((900, 899, 500, 200, 60, 1)):
        heavy_use.Day(ctx.db, number, NOW - age * DAY, str(project)).add()

    def figures():
        calls = [week.bash_calls for week in weeks(ctx, "Bash", NOW)]
        return heavy_use.figures(plugin, str(project)), calls, reports.mistakes_in_all(ctx.db)

    before = figures()
    assert prune(ctx) and not prune(ctx)
    left = [sql(plugin, f"SELECT count(*) FROM {table}")[0][0] for table in ("calls", "mistakes", "sessions")]
    assert left == [heavy_use.CALLS, 3 * heavy_use.FAILURES, 2 * heavy_use.SESSIONS]
    assert sql(plugin, "SELECT count(*) FROM evidence WHERE kind = 'delivered'") == [(2 * heavy_use.DELIVERIES,)]
    assert figures() == before

    for other in set(projects.paths(ctx.db)) - {1}:
        projects.move_records(ctx.db, [other], 1)
    merged = heavy_use.figures(plugin, str(project))
    for name in ("failures_captured", "cross_project_recalls"):
        assert merged["status"][name] == merged["doctor"][name] == before[0]["doctor"][name]


def test_a_scan_counts_no_pruned_call_again_and_every_other_once(plugin, project, home, ctx):
    folder = home / ".claude" / "projects" / "-app"
    Transcript(folder / "one.jsonl", project, NOW - 200 * DAY).bash(*not_found("frob x"))
    assert plugin.json("scan")["calls"] == 1
    prune(ctx)
    assert sql(plugin, "SELECT count(*) FROM calls") == [(0,)]
    shutil.copy(folder / "one.jsonl", folder / "copy.jsonl")
    Transcript(folder / "two.jsonl", project, NOW - 200 * DAY).bash(*not_found("twiddle x"))
    assert plugin.json("scan")["calls"] == 1
    assert counters(plugin)["failures_captured"] == 2


def test_the_oldest_months_give_up_their_marks_and_count_as_seen(project, ctx, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_MARK_BYTES", 5 * heavy_use.CALLS)
    old, newer = NOW - 400 * DAY, NOW - 200 * DAY
    for number, at in enumerate((old, newer)):
        heavy_use.Day(ctx.db, number, at, str(project)).add()
    prune(ctx)
    assert ctx.db.execute("SELECT sum(length(marks)) FROM pruned_calls").fetchone() == (4 * heavy_use.CALLS,)
    for number, at in enumerate((old, newer)):
        assert all(pruning.was_counted(ctx.db, heavy_use.call_id(number, n), at) for n in range(heavy_use.CALLS))
    assert not any(pruning.was_counted(ctx.db, f"unseen {n}", newer) for n in range(1000))


@pytest.fixture
def large(plugin, project, ctx):
    """A store that is too large for a hook to tidy, with upkeep due."""
    for number in range(8):
        heavy_use.Day(ctx.db, number, NOW - (300 - number) * DAY, str(project)).add()
    learn(plugin, project, MONEY)
    marks.add_day(ctx.db, NOW - 2 * DAY)
    assert backups.is_large(ctx.directory)


def wait_for_background(plugin):
    deadline = time.monotonic() + 60
    while list(plugin.data_dir.glob("*.started")):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_large_store_is_tidied_by_one_process_that_the_hook_does_not_wait_for(plugin, chat, ctx, large):
    with database.Lock(ctx.directory, database.BACKUP):  # It cannot finish meanwhile.
        chat.start()
        started = (plugin.data_dir / "upkeep.started").stat().st_mtime
        chat.stop()
        assert (plugin.data_dir / "upkeep.started").stat().st_mtime == started
    wait_for_background(plugin)
    with closing(database.connect(backups.latest(ctx.directory))) as backup:
        assert backup.execute("SELECT count(*) FROM calls").fetchone() == (0,)
    chat.stop()
    assert not (plugin.data_dir / "upkeep.started").exists()


def test_a_large_store_is_restored_in_the_background_and_no_event_is_lost(plugin, chat, large):
    before = counters(plugin)["failures_captured"]
    (plugin.data_dir / "my-error.db").unlink()
    assert not chat.send("PostToolUseFailure", **bash_call("frob"), error="Exit code 127\nfrob: not found").message
    wait_for_background(plugin)
    reply = chat.prompt(ABOUT_MONEY)
    assert "restored" in reply.message and "integer cents" in reply.context
    assert counters(plugin)["failures_captured"] == before + 1


def interrupt_backup(monkeypatch, action):
    """Runs `action` once, after the next backup has read its last page."""
    check = backups.check

    def interrupted(db):
        monkeypatch.setattr(backups, "check", check)
        action()
        check(db)

    monkeypatch.setattr(backups, "check", interrupted)


def test_a_backup_under_way_does_not_undo_a_purge(plugin, project, ctx, monkeypatch):
    learn(plugin, project, MONEY)
    interrupt_backup(monkeypatch, lambda: plugin.json("forget", "1", "--purge"))
    with pytest.raises(FileNotFoundError):
        backups.take(ctx.db, ctx.directory)
    assert not files_holding(plugin, "integer cents")


def test_upkeep_does_not_bring_back_a_deleted_directory(plugin, ctx, monkeypatch):
    marks.add_day(ctx.db, NOW)
    interrupt_backup(monkeypatch, lambda: shutil.rmtree(plugin.data_dir))
    for job in (database.UPKEEP, database.UPKEEP, database.REPAIR):
        with suppress(OSError, database.Error):
            upkeep.work(ctx.directory, job)
        assert not plugin.data_dir.exists()


def test_upkeep_copes_with_a_database_that_was_restored_after_it_started(plugin, ctx):
    assert not marks.latest_days(ctx.db)
    upkeep.work(ctx.directory, database.UPKEEP)
    assert marks.latest_days(ctx.db)[0][2] and (plugin.data_dir / "backups/latest.db").exists()
