"""The two scripts as programs: wrapping, faults in either bar, and the installer."""

import json
import shlex
import shutil
import sys
import time

import pytest

from support.driver import ROOT, Plugin, copy_plugin, run
from support.watchers import Watchers, change_settings

OURS = "🧠 ME ❌ NOT INSTALLED\n"


def bar(plugin, stdin=b"{}", **env):
    reply = run([sys.executable, str(ROOT / "watchdog/statusline.py")], stdin, plugin.home, {**plugin.env, **env})
    assert reply.returncode == 0
    return reply.stdout


@pytest.mark.parametrize(
    ("other", "first"),
    [
        ("cat", "{} | "),
        (r"printf '\033[32mone\033[0m\n  two \n'", "\033[32mone\033[0m\n  two \n"),
        ("echo half; exit 7", "half\n"),
        ("no-such-bar", ""),
        ("(", ""),
        ("echo early; sleep 8 2>&- &", "early\n"),
        ("echo slow; exec sleep 600", "slow\n"),
        ('echo "[$MY_ERROR_STATUSLINE_WRAP]"', "[]\n"),
    ],
)
def test_the_other_bar_comes_first_whatever_it_does(plugin, other, first):
    assert bar(plugin, MY_ERROR_STATUSLINE_WRAP=other) == first + OURS


@pytest.mark.parametrize(("other", "first"), [("wc -c | tr -d ' '", "300000\n"), ("echo deaf", "deaf\n")])
def test_input_larger_than_a_pipe(plugin, other, first):
    assert bar(plugin, b" " * 300_000, MY_ERROR_STATUSLINE_WRAP=other) == first + OURS


@pytest.mark.parametrize(
    "stdin",
    [b"", b"\xff\x00", b"[]", b'{"session_id": 7, "workspace": []}', b'{"cwd": "\\u0000\\ud83d"}', b"[" * 100_000],
    ids=lambda stdin: repr(stdin[:12]),
)
def test_bad_input_and_an_ascii_locale(plugin, stdin):
    assert bar(plugin, stdin, LANG="C", PYTHONIOENCODING="ascii") == OURS


def test_a_fault_in_our_part_leaves_the_other_bar(plugin, project):
    change_settings(plugin.home / ".claude", statusLine={"type": "command", "command": 'echo "it\'s mine"'})
    watchers = Watchers(plugin)
    (plugin.home / ".claude/watchdogs/myerror/health/judge.py").write_text("def cut_off(")
    assert watchers.bar("s", project, project).stdout == "it's mine\n🧠 ME ⚠️ STATUS LINE BROKEN (SyntaxError)\n"
    assert "WATCHDOG BROKEN" in watchers.watchdog("s", project, project).message


def test_the_copies_outlive_the_plugin_and_no_setting_is_edited(home, project):
    odd_home = home / "Jane O'Neil $x"
    plugin = Plugin(copy_plugin(odd_home / "my plugins"), odd_home)
    change_settings(odd_home / ".claude", theme="dark")
    watchers = Watchers(plugin)
    shutil.rmtree(plugin.root)
    assert watchers.bar("s", project, project).stdout == OURS
    assert list(json.loads(watchers.watchdog("s", project, project).stdout)) == ["systemMessage"]
    assert (odd_home / ".claude/settings.json").read_text() == '{"theme": "dark"}'
    assert not plugin.data_dir.exists()
    shutil.rmtree(odd_home / ".claude/watchdogs")
    assert watchers.watchdog("s", project, project).returncode == 0


def test_installing_again_does_not_wrap_our_own_bar(plugin):
    first = Watchers(plugin).settings
    change_settings(plugin.home / ".claude", **first)
    assert Watchers(plugin).settings == first


@pytest.mark.parametrize("folder", [".claude", "O'Neil's job"])
def test_the_printed_commands_work_under_another_home(plugin, home, folder):
    plugin.extra_env["CLAUDE_CONFIG_DIR"] = f"~/{folder}"
    watchers = Watchers(plugin)
    first = watchers.settings
    by_full_path = f"python3 -I -S {shlex.quote(str(home / folder / 'watchdogs/statusline.py'))} || true"
    change_settings(home / folder, statusLine={"command": by_full_path})
    plugin.home = home.rename(home.with_name("container"))
    assert "🧠 ME" in watchers.bar("s", plugin.home, plugin.home).stdout
    assert "🧠 my-error" in watchers.watchdog("s", plugin.home, plugin.home).message
    assert first["statusLine"]["command"].endswith(Watchers(plugin).settings["statusLine"]["command"])
    assert not home.exists()


def test_a_live_bar_records_that_it_ran(plugin, home):
    usual, elsewhere = home / ".claude/watchdogs/.my-error-statusline.json", home / "trace.json"
    started = time.time()
    bar(plugin, MY_ERROR_STATUSLINE_TRACE=str(elsewhere))
    assert json.loads(elsewhere.read_text())["ran_at"] >= started
    assert not usual.exists()
    bar(plugin)
    assert json.loads(usual.read_text())["ran_at"] >= started


def test_installing_again_replaces_an_earlier_copy_whole(plugin, project):
    copy = plugin.home / ".claude/watchdogs/myerror/health"
    copy.mkdir(parents=True)
    for name in ("judge.py", "quick_start.py"):
        (copy / name).write_text("raise ImportError")
    assert Watchers(plugin).bar("s", project, project).stdout == OURS
    assert not (copy / "quick_start.py").exists()
