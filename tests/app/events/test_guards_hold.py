"""What the user decided holds through a lock and a bad setting, and a session is told when it cannot."""

import json
import sqlite3
from contextlib import closing

import pytest

from support.cases import NO_NPM, TYPO, counters, files_holding, learn, learn_typo, locked, not_found, sql
from support.driver import bash_call, new_project


@pytest.fixture
def guarded(plugin, project):
    learn(plugin, project, [NO_NPM, {**NO_NPM, "guard_tool": "Edit", "guard_match": "path", "guard_pattern": "gen/**"}])
    plugin.json("mode", "--set", "ENFORCE")
    return plugin


def write_settings(plugin, content):
    (plugin.data_dir / "settings.json").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )


def test_every_kind_of_guard_denies_under_a_lock_and_is_counted_afterwards(guarded, chat, home):
    learn_typo(chat)
    with locked(guarded):
        assert "pnpm install" in chat.before("npm install").denial
        assert "git status" in chat.before("git sttaus").denial
        assert chat.write("gen/a.ts", "x")[0].denial
        assert chat.before("ls").stdout == ""
        assert guarded.session(new_project(home / "other")).before("npm install").stdout == ""
    assert counters(guarded)["blocked_enforce"] == 3


@pytest.mark.parametrize("stop", [("forget", "1"), ("retire", "1"), ("forget", "1", "--purge")])
def test_a_stopped_guard_stays_stopped_under_a_lock(guarded, chat, stop):
    guarded.json(*stop)
    with locked(guarded):
        assert chat.before("npm install").denial is None and chat.write("gen/a.ts", "x")[0].denial


def test_a_lesson_that_was_taken_back_denies_nothing_under_a_lock(guarded, chat):
    chat.batch(TYPO, ("git status", 0, "On branch main"))
    with locked(guarded):
        assert chat.before("git sttaus").denial is None


def test_in_shadow_the_standby_copy_follows_by_the_end_of_the_batch(plugin, chat):
    def standing_by():
        with closing(sqlite3.connect(plugin.data_dir / "guards.db")) as copy:
            return copy.execute("SELECT count(*) FROM lessons WHERE guard_key = 'nosuch'").fetchone()[0]

    chat.start()
    chat.batch(not_found("nosuch go"))
    assert standing_by() == 1
    chat.stop()
    chat.batch(("nosuch go", 0, "done"))
    assert standing_by() == 0


def test_a_global_guard_spares_a_project_where_the_call_works_also_under_a_lock(guarded, home):
    here, *others = (guarded.session(new_project(home / name)) for name in "abc")
    here.bash("python app.py", 0, "ok")
    for other in others:
        other.bash(*not_found("python app.py"))
        other.bash("python3 app.py", 0, "ok")
    unlocked = here.before("python app.py").denial
    with locked(guarded):
        assert here.before("python app.py").denial is unlocked is None


def test_a_damaged_or_deleted_standby_copy_is_made_again(guarded, chat):
    for spoil in (lambda path: path.write_bytes(b"junk" * 999), lambda path: path.unlink()):
        spoil(guarded.data_dir / "guards.db")
        chat.start()
        with locked(guarded):
            assert chat.before("npm install").denial


def test_a_call_that_no_guard_could_see_is_announced_once(guarded, chat):
    (guarded.data_dir / "guards.db").unlink()
    with locked(guarded):
        assert ["unguarded" in chat.before("npm install").message for _ in range(2)] == [True, False]
    assert "too large" in chat.send("PreToolUse", **bash_call("npm i " + "x" * 110_000)).message


def test_each_session_is_told_once_that_a_newer_store_turns_guards_off(guarded, project, chat):
    sql(guarded, "PRAGMA user_version = 999")
    assert chat.subagent().before("npm install").stdout == ""
    assert "guards included" in chat.before("npm install").message
    assert chat.before("npm install").stdout == ""
    assert "plugin update" in guarded.session(project).start().message


@pytest.mark.parametrize(
    "content",
    [
        {"mode": "ENFORCE", "stop_review": "never"},
        {"mode": "enforce", "mask_ips": [], "enforce_only": "reviewd"},
        {"mode": "ENFORCE", "redact_patterns": ["ACME-[0-9+"]},
        {"mode": "ENFORCE", "stop_reviews": "off"},
        b'{"mode": "ENFORCE",}',
        b"// mine\n{'mode': 'ENFORCE'}",
    ],
)
def test_a_wrong_setting_costs_only_itself_and_is_named(guarded, chat, content):
    write_settings(guarded, content)
    assert "settings.json" in chat.start().message
    reply = chat.before("npm install")
    assert reply.denial and not reply.message
    report = guarded.json("doctor")
    assert (report["mode"], report["healthy"]) == ("ENFORCE", False)
    said = guarded.cli("mode")
    assert "ENFORCE" in said.stdout and said.stderr.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_are_read(guarded, chat, encoding):
    write_settings(guarded, '{\r\n"mode": "ENFORCE"\r\n}'.encode(encoding))
    reply = chat.before("npm install")
    assert reply.denial and not reply.message


def test_a_file_that_does_not_parse_is_never_overwritten(guarded):
    write_settings(guarded, b'{"mode": "ENFORCE",}')
    reply = guarded.cli("mode", "--set", "SHADOW")
    assert (reply.returncode, reply.stderr.count("\n")) == (2, 1) and "line 1" in reply.stderr
    assert (guarded.data_dir / "settings.json").read_bytes() == b'{"mode": "ENFORCE",}'


@pytest.mark.parametrize(
    "content",
    [{"redact_patterns": ["ACME-[0-9+"]}, {"redact_patterns": [7]}, {"exclude": "work"}, {"redact_pattern": ["ACME"]}],
)
def test_nothing_is_stored_while_a_privacy_setting_is_wrong(guarded, project, chat, content):
    write_settings(guarded, content)
    assert "Nothing is stored" in chat.start().message
    chat.bash("make deploy ACME-4815", 2, "Error: refused")
    with locked(guarded):
        chat.bash("make deploy ACME-4815", 2, "Error: refused")
    refused = guarded.cli("log", "--pattern", "p", "--context", "ACME-4815", cwd=project)
    assert (refused.returncode, refused.stderr.count("\n"), files_holding(guarded, "ACME-4815")) == (2, 1, [])


def test_hooks_store_nothing_of_an_excluded_project_and_its_guards_hold(guarded, chat, home):
    write_settings(guarded, {"mode": "ENFORCE", "exclude": ["~/ap*"]})
    chat.bash("make bill Quokkacorp", 2, "Error: refused")
    guarded.session(new_project(home / "blog")).bash("make bill Wombatco", 2, "Error: refused")
    guarded.session(home / "blog").bash("cd ../app && make bill Quokkacorp", 2, "Error: refused")
    assert chat.before("npm install").denial
    assert files_holding(guarded, "Wombatco") and files_holding(guarded, "Quokkacorp") == []


def test_switching_the_mode_keeps_which_guards_deny(plugin):
    plugin.json("mode", "--set", "ENFORCE", "--only", "reviewed")
    plugin.json("mode", "--set", "SHADOW")
    assert plugin.json("mode", "--set", "ENFORCE")["only"] == "reviewed"
    assert plugin.json("mode", "--set", "ENFORCE", "--only", "all")["only"] == "all"


def test_an_emptied_settings_file_is_announced(guarded, chat):
    write_settings(guarded, b"")
    assert "no guard denies" in chat.start().message
