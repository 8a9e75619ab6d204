"""The bar, the watchdog and doctor give the same verdict and the same cause, whatever is broken."""

import shutil
import sqlite3

import pytest

from myerror import __version__
from support.driver import Plugin
from support.scripted_host import PLUGIN_ID
from support.watchers import Watchers, change_settings

LESSON = ["--title", "Use pnpm", "--cause", "npm breaks the lock file", "--rule", "Run pnpm", "--verified", "it built"]


def agree(plugin, project, session, transcript, mark, code):
    watchers = Watchers(plugin)
    bar = watchers.bar(session, transcript, project).stdout
    assert bar.startswith(f"🧠 ME {mark} {code}")
    assert watchers.watchdog(session, transcript, project).message.startswith(f"🧠 my-error {mark} {code}")
    assert "L0" not in bar
    doctor = plugin.json("doctor", cwd=project)
    assert not doctor["healthy"]
    assert code.partition(" (")[0] in str(doctor["problems"][0])
    assert [plugin.cli("doctor", *flags, cwd=project).returncode for flags in ([], ["--check"])] == [0, 1]


def talk(host, project):
    session = host.run(project, "hello").session_id
    return session, next(host.config_dir.glob(f"projects/*/{session}.jsonl"))


def test_a_working_plugin(plugin, project, chat):
    chat.start()
    plugin.json("learn", *LESSON, cwd=project)
    chat.bash("git sttaus", 1, "git: 'sttaus' is not a git command. See 'git --help'.")
    chat.bash("git status")
    plugin.json("mode", "--set", "ENFORCE")
    watchers = Watchers(plugin)
    assert watchers.bar(chat.id, chat.transcript, project).stdout == f"🧠 ME ✅ {__version__} · ENFORCE · L1 · X0\n"
    line = f"🧠 my-error ✅ {__version__} · failures 1 · corrected 1 · lessons 1 · repeats 0 · ENFORCE"
    assert watchers.watchdog(chat.id, chat.transcript, project).message == line
    assert plugin.json("doctor", cwd=project)["healthy"]


@pytest.mark.parametrize(
    ("breakage", "mark", "code"),
    [
        (lambda host, files: host.plugin("disable", PLUGIN_ID), "⚠️", "PLUGIN DISABLED"),
        (lambda host, files: host.plugin("uninstall", PLUGIN_ID), "❌", "NOT INSTALLED (uninstalled)"),
        (lambda host, files: shutil.rmtree(files), "❌", "FILES MISSING (plugin deleted)"),
        (lambda host, files: change_settings(host.config_dir, disableAllHooks=True), "⚠️", "HOOKS INACTIVE (disable"),
    ],
    ids=["disabled", "uninstalled", "deleted", "all-hooks-off"],
)
def test_a_plugin_taken_away_just_after_a_healthy_session(host, marketplace, plugin, project, breakage, mark, code):
    session = talk(host, project)
    assert plugin.json("doctor", cwd=project)["healthy"]
    breakage(host, marketplace)
    agree(plugin, project, *session, mark, code)


def test_hooks_that_do_not_fire_in_a_later_session(host, marketplace, plugin, project):
    talk(host, project)
    (marketplace / "hooks/hooks.json").write_text('{"hooks": {}}')
    agree(plugin, project, *talk(host, project), "⚠️", "HOOKS INACTIVE (no hook has run)")


def test_hooks_that_crash_in_the_real_client(host, marketplace, plugin, project):
    (marketplace / "scripts/my_error.py").write_text("raise SystemExit(2)")
    agree(plugin, project, *talk(host, project), "⚠️", "HOOKS INACTIVE (Python crashed)")


def test_a_corrupt_database_until_a_hook_restores_it(plugin, project, chat):
    chat.start()
    plugin.json("learn", *LESSON, cwd=project)
    with open(plugin.data_dir / "my-error.db", "r+b") as database:
        database.write(b"not a database" * 8)
    agree(plugin, project, chat.id, chat.transcript, "⚠️", "DB UNAVAILABLE (corrupt)")
    chat.prompt("hello")
    chat.stop()
    assert f"✅ {__version__} · SHADOW · L1" in Watchers(plugin).bar(chat.id, chat.transcript, project).stdout


@pytest.mark.parametrize(
    ("statement", "code"),
    [("PRAGMA user_version = 99", "DB UNAVAILABLE (newer version)"), ("BEGIN EXCLUSIVE", "METRICS STALE")],
)
def test_a_database_that_is_not_ours_to_read(plugin, project, chat, statement, code):
    chat.start()
    database = sqlite3.connect(plugin.data_dir / "my-error.db", isolation_level=None)
    database.execute(statement)
    agree(plugin, project, chat.id, chat.transcript, "⚠️", code)
    database.close()


def test_settings_that_do_not_parse(plugin, project, chat):
    chat.start()
    (plugin.data_dir / "settings.json").write_text('{"mode": "ENFOR')
    agree(plugin, project, chat.id, chat.transcript, "⚠️", "BAD SETTINGS")


def test_a_session_whose_version_an_update_deleted(marketplace, plugin, project, home):
    chat = Plugin(marketplace, home).session(project)
    chat.start()
    shutil.rmtree(marketplace)
    agree(plugin, project, chat.id, chat.transcript, "❌", "FILES MISSING")
