"""Judgement against a given clock, from real beacons and transcripts."""

import json
import os
import time

import pytest

from myerror.health.beacon import leave, note_fault, prune
from myerror.health.judge import judge
from support.watchers import change_settings

NOW = 1_800_000_000
HOUR, DAY = 3600, 86_400


@pytest.fixture
def data(plugin):
    return str(plugin.data_dir)


def hook_ran(data, when, session="s1", fault=""):
    leave(data, version="0.1.0", mode="SHADOW", session=session, event="Stop", now=when, fault=fault)


def trouble(data, when=NOW, **where):
    return [(problem.code, problem.cause) for problem in judge(data, when, **where).problems]


def transcript(path, when, record):
    stamp = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(when))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"type": "user", "timestamp": stamp, **record}) + '\n{"type": "user", "cut off')
    os.utime(path, (when, when))
    return str(path)


def said(content, **more):
    return {"message": {"role": "user", "content": content}, **more}


def test_nothing_at_all_is_absence_and_looking_creates_nothing(data):
    assert judge(data, NOW).state == "absent"
    assert not os.path.exists(data)


def test_a_store_that_is_not_there_yet_is_not_corrupt(data):
    hook_ran(data, NOW)
    health = judge(data, NOW)
    assert (health.state, health.version, health.mode) == ("working", "0.1.0", "SHADOW")


def test_an_idle_user_is_not_trouble(data, home):
    hook_ran(data, NOW - 5 * DAY)
    assert trouble(data, session="s1", transcript=transcript(home / "t", NOW - 5 * DAY, said("go"))) == []


def test_one_session_does_not_vouch_for_another(data):
    hook_ran(data, NOW)
    assert trouble(data, session="s2") == [("HOOKS INACTIVE", "no hook has run")]


@pytest.mark.parametrize(
    ("record", "fires"),
    [
        (said("fix the bug"), True),
        (said([{"type": "text", "text": "what is this?"}, {"type": "image"}]), True),
        (said([{"type": "tool_result"}], toolUseResult={"stdout": ""}), True),
        (said([{"type": "tool_result"}], toolUseResult={"file": {}}), False),
        (said("<bash-input>ls</bash-input>"), False),
        (said("<command-name>/model</command-name>"), False),
        (said([{"type": "text", "text": "[Request interrupted by user]"}]), False),
        (said("Caveat: local commands follow", isMeta=True), False),
        ({"type": "assistant", "message": {"content": "user"}}, False),
    ],
)
def test_only_work_that_fires_a_hook_shows_that_hooks_stopped(data, home, record, fires):
    hook_ran(data, NOW - HOUR)
    found = trouble(data, session="s1", transcript=transcript(home / "t", NOW, record))
    assert found == ([("HOOKS INACTIVE", "stopped")] if fires else [])


def test_a_result_may_wait_for_slow_hooks_but_a_prompt_does_not(data, home):
    hook_ran(data, NOW - 50)
    result = said([{"type": "tool_result"}], toolUseResult={"stdout": ""})
    assert not trouble(data, session="s1", transcript=transcript(home / "t", NOW, result))
    assert trouble(data, session="s1", transcript=transcript(home / "t", NOW, said("go")))


def test_without_a_session_the_one_last_active_here_is_judged(data, home):
    hook_ran(data, NOW - HOUR)
    transcript(home / ".claude/projects/-srv-my-app/s2.jsonl", NOW, said("go"))
    assert trouble(data, cwd="/srv/my.app") == [("HOOKS INACTIVE", "no hook has run")]
    assert trouble(data, cwd="/srv/other") == []


def test_bad_input_is_counted_for_good_but_is_trouble_only_for_now(data):
    hook_ran(data, NOW - 5)
    hook_ran(data, NOW, session="", fault="bad_input")
    note_fault(data, "bad_input", NOW, dropped=True)
    assert trouble(data, session="s1") == [("HOOK FAULT", "unreadable event")]
    assert trouble(data, NOW + HOUR, session="s1") == []
    hook_ran(data, NOW + 1)
    health = judge(data, NOW + 1, session="s1")
    assert (health.healthy, health.faults, health.dropped) == (True, {"bad_input": 1}, 1)


def test_a_clean_hook_does_not_hide_a_bug_in_another(data):
    note_fault(data, "internal:KeyError", NOW)
    hook_ran(data, NOW + 1)
    assert trouble(data, NOW + 2) == [("HOOK FAULT", "internal:KeyError")]
    assert trouble(data, NOW + HOUR) == []


def test_the_nearest_settings_decide(data, home, project):
    hook_ran(data, NOW)
    change_settings(home / ".claude", disableAllHooks=True)
    assert trouble(data, cwd=str(project)) == [("HOOKS INACTIVE", "disableAllHooks")]
    change_settings(project / ".claude", disableAllHooks=False)
    assert trouble(data, cwd=str(project)) == []


def test_a_plugin_dir_session_needs_no_install(data, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", "/data/my-error-inline")
    hook_ran(data, time.time() - 5)
    (home / ".claude/plugins").mkdir()
    (home / ".claude/plugins/installed_plugins.json").write_text('{"plugins": {}}')
    assert trouble(data, time.time()) == []


def test_a_data_directory_that_cannot_be_made_is_named(data, home):
    (home / "file").touch()
    hook_ran(str(home / "file/data"), NOW)
    assert judge(str(home / "file/data"), NOW).problems[0].code == "DISK UNWRITABLE"


@pytest.mark.parametrize("session", ["../../escape", "a/b", "\0\ud83d", "x" * 5000], ids=lambda text: ascii(text[:9]))
def test_any_session_id_stays_inside_the_beacon_folder(data, home, session):
    hook_ran(data, NOW, session)
    assert [path.parent.name for path in home.rglob("*") if path.is_file()] == ["beacons"]
    assert trouble(data, session=session) == []


def test_old_beacons_are_pruned(data):
    hook_ran(data, NOW - 33 * DAY, "old")
    hook_ran(data, NOW - 29 * DAY, "kept")
    hook_ran(data, NOW - 2 * DAY, "last")
    for clock in (NOW, NOW + 400 * DAY):
        prune(data, clock)
        assert sorted(os.listdir(os.path.join(data, "beacons"))) == ["kept", "last"]
