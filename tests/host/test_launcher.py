"""hooks.json and launch.sh, with a script that reports what reached it in place of my_error.py."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from shlex import quote

import pytest

from myerror.core.triggers.shortcut import script_for
from myerror.health.judge import judge
from myerror.store import notes
from support.driver import Plugin, Reply, bash_call, copy_plugin, run

REAL_PYTHON = os.path.realpath(sys.executable)
EVENT = json.dumps({"tool_input": {"command": 'echo "日本語"'}}, ensure_ascii=False).encode()
REPORTER = """
import json, sys
flags = [sys.flags.isolated, sys.flags.no_site]
print(json.dumps({"stdin": sys.stdin.buffer.read().hex(), "python": sys.executable, "how": flags + sys.argv[1:]}))
"""
HOOKS = [
    ("SessionStart", ""),
    ("SubagentStart", ""),
    ("UserPromptSubmit", ""),
    *[(event, tool) for event in ("PreToolUse", "PostToolUse", "PostToolUseFailure") for tool in ("Bash", "Edit")],
    ("PostToolBatch", ""),
    ("Stop", ""),
]


def reporting(root, home):
    copy_plugin(root).joinpath("scripts/my_error.py").write_text(REPORTER)
    return Plugin(root, home)


@pytest.fixture
def plugin(home):
    return reporting(home / "plugin", home)


@pytest.fixture
def bin_dir(plugin, home):
    """The whole of the hooks' PATH, with no Python on it."""
    folder = home / "bin"
    folder.mkdir()
    for name in ("cat", "mkdir"):
        (folder / name).symlink_to(shutil.which(name))
    plugin.extra_env["PATH"] = str(folder)
    return folder


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def report(plugin, project, event="PreToolUse", tool="Bash"):
    reply = plugin.hook(event, EVENT, project, tool)
    seen = json.loads(reply.stdout)
    assert (reply.returncode, reply.stderr, seen["stdin"], seen["how"]) == (0, "", EVENT.hex(), [1, 1, "hook"])
    return seen


def cached(plugin):
    return (plugin.data_dir / "python").read_text().strip()


def test_every_hook_reaches_python_with_its_input(plugin, project):
    for event, tool in HOOKS:
        assert report(plugin, project, event, tool)["python"] == cached(plugin)
    assert plugin.data_dir.stat().st_mode & 0o777 == 0o700
    assert (plugin.data_dir / "python").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("event", ["PreToolUse", "PostToolBatch"])
@pytest.mark.parametrize("name", ["4f2a-77", "a_b", "odd/name", "日本語", "---", "x" * 101, ""])
def test_a_pause_starts_python_for_its_own_session_alone(plugin, project, event, name):
    paused, other = plugin.session(project), plugin.session(project)
    paused.id = name
    for folder in ("idle", "notes"):
        (plugin.data_dir / folder).mkdir(parents=True)
    (plugin.data_dir / "idle/batch").touch()
    (plugin.data_dir / "idle/calls").write_text(script_for([]))
    assert paused.send(event, **bash_call("ls")) == Reply()
    notes.mark_paused(str(plugin.data_dir), name, paused=True)
    assert json.loads(bytes.fromhex(json.loads(paused.send(event, **bash_call("ls")).stdout)["stdin"]))["cwd"]
    assert other.send(event, **bash_call("ls")) == Reply()


@pytest.mark.parametrize("name", ["Jane O'Neil/my plugins", 'a"b $(touch x) `touch x` $HOME', "日本語 *\\n\n;"])
def test_any_characters_in_the_paths(home, project, name):
    plugin = reporting(home / name / "plugin", home / name)
    assert report(plugin, project) == report(plugin, project)
    assert cached(plugin)
    assert not (project / "x").exists()


@pytest.mark.parametrize("shell", ["sh", "bash"])
def test_a_launcher_cut_off_anywhere_or_gone_blocks_nothing(plugin, project, shell):
    launcher = plugin.root / "hooks/launch.sh"
    whole = launcher.read_bytes()
    argv = [shutil.which(shell), *plugin.hook_argv("PreToolUse", "Bash")[1:]]
    env = {**plugin.env, "CLAUDE_PLUGIN_ROOT": str(plugin.root)}
    for length in range(0, len(whole), 61):
        launcher.write_bytes(whole[:length])
        reply = run(argv, EVENT, project, env)
        assert (reply.returncode, reply.stderr) == (0, ""), length
    shutil.rmtree(plugin.root)
    assert run(argv, EVENT, project, env) == Reply()


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        (None, "script_missing"),
        ("", "script_missing"),
        ("def cut_off(", "crashed"),
        ("raise SystemExit(2)", "crashed"),
        ("import os; os.kill(os.getpid(), 9)", "crashed"),
    ],
)
def test_a_broken_script_blocks_nothing_and_is_counted(plugin, project, script, kind):
    report(plugin, project)
    path = plugin.root / "scripts/my_error.py"
    path.unlink() if script is None else path.write_text(script)
    for event, tool in HOOKS:
        assert plugin.hook(event, EVENT, project, tool) == Reply()
    health = judge(str(plugin.data_dir), time.time())
    assert (health.healthy, health.faults, health.dropped) == (False, {kind: len(HOOKS)}, len(HOOKS))


def test_no_python_blocks_nothing_and_is_named(plugin, project, bin_dir):
    assert plugin.hook("PreToolUse", EVENT, project, "Bash") == Reply()
    assert [problem.cause for problem in judge(str(plugin.data_dir), time.time()).problems] == ["no Python"]
    assert {path.stat().st_mode & 0o777 for path in plugin.data_dir.rglob("*")} == {0o600, 0o700}


@pytest.mark.parametrize("stub", ["cat >/dev/null; exit 49", "echo 'Install Python from the store'", "exit 0"])
def test_a_stub_is_passed_over(plugin, project, bin_dir, stub):
    program(bin_dir / "python3", stub)
    (bin_dir / "python").symlink_to(REAL_PYTHON)
    assert report(plugin, project)["python"] == REAL_PYTHON


def test_too_old_a_python_is_passed_over(plugin, project, bin_dir, home):
    as_old = "import runpy, sys; sys.version_info = (3, 8, 18); del sys.argv[:3]; "
    as_old += "runpy.run_path(sys.argv[0], run_name='__main__')"
    program(bin_dir / "python3", f'exec {quote(REAL_PYTHON)} -c {quote(as_old)} "$@"')
    assert plugin.hook("Stop", EVENT, project) == Reply()
    later = program(home / "later/python3", f'exec {quote(REAL_PYTHON)} "$@"')
    plugin.extra_env["PATH"] += f":{later.parent}"
    assert report(plugin, project)["python"] == REAL_PYTHON


def test_a_shim_runs_once(plugin, project, bin_dir, home):
    program(bin_dir / "python3", f'printf . >>"$HOME/runs"; exec {quote(REAL_PYTHON)} "$@"')
    for _ in range(4):
        report(plugin, project)
    assert (home / "runs").read_text() == "."


@pytest.mark.parametrize("body", [None, "exit 1"], ids=["vanished", "broken"])
def test_a_cached_interpreter_that_stops_working_is_replaced(plugin, project, home, body):
    report(plugin, project)
    old = program(home / "old/python", body) if body else home / "gone"
    (plugin.data_dir / "python").write_text(f"{old}\n")
    assert report(plugin, project)["python"] == cached(plugin) != str(old)


@pytest.mark.parametrize("how", ["--symlinks", "--copies"])
def test_a_virtualenv_is_never_cached(plugin, project, how):
    subprocess.run([REAL_PYTHON, "-m", "venv", "--without-pip", how, project / ".venv"], check=True)
    plugin.extra_env["PATH"] = f"{project}/.venv/bin:{os.defpath}"
    report(plugin, project)
    assert project not in Path(cached(plugin)).parents


def test_a_project_cannot_change_what_runs(plugin, project):
    for name in ("json.py", "os.py", "sqlite3.py", "sitecustomize.py"):
        (project / name).write_text("raise SystemExit(2)")
    program(project / "python3", "touch ran")
    plugin.extra_env |= {"PATH": f".::{plugin.env['PATH']}", "PYTHONPATH": str(project), "PYTHONHOME": str(project)}
    report(plugin, project)
    assert not (project / "ran").exists()


@pytest.mark.parametrize(
    ("marker", "idle"),
    [("edits", ("PostToolUse", "Edit")), ("batch", ("PostToolBatch", ""))],
)
def test_an_idle_marker_spares_its_event_and_no_other(plugin, project, marker, idle):
    (plugin.data_dir / "idle").mkdir(parents=True)
    (plugin.data_dir / "idle" / marker).touch()
    assert [hook for hook in HOOKS if not plugin.hook(hook[0], EVENT, project, hook[1]).stdout] == [idle]
    env = {**plugin.env, "CLAUDE_PLUGIN_ROOT": str(plugin.root)}
    with subprocess.Popen(plugin.hook_argv(*idle), stdin=subprocess.PIPE, env=env) as hook:
        hook.stdin.write(b"x" * 3_000_000)  # a broken pipe, unless the hook drains it
    assert hook.returncode == 0


@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"MY_ERROR_DATA_DIR": "~/kept", "CLAUDE_CONFIG_DIR": "~/other"}, "kept"),
        ({"MY_ERROR_DATA_DIR": "", "CLAUDE_CONFIG_DIR": "~/other"}, "other/my-error"),
        ({"CLAUDE_PLUGIN_DATA": "~/plugin-data"}, ".claude/my-error"),
    ],
)
def test_the_launcher_and_python_choose_the_same_data_directory(plugin, project, home, env, expected):
    plugin.extra_env |= env
    script = "import os, sys; sys.path.insert(0, os.path.dirname(__file__))\n"
    script += "from myerror.health.paths import data_dir; print(data_dir())"
    (plugin.root / "scripts/my_error.py").write_text(script)
    assert plugin.hook("Stop", EVENT, project).stdout == f"{home / expected}\n"
    assert (home / expected / "python").exists()


@pytest.mark.parametrize("manifest", ["plugin.json", "marketplace.json"])
def test_the_client_finds_the_plugin_valid(client, marketplace, manifest):
    checked = client.validate(marketplace / ".claude-plugin" / manifest, "--strict")
    assert checked.returncode == 0, checked.stdout


def test_a_plugin_that_cannot_be_written_keeps_its_bytecode_in_the_data_directory(marketplace, home, project):
    plugin = Plugin(marketplace, home)
    # A mount namespace of its own, so that the plugin is read-only even to root.
    read_only = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    hook = [REAL_PYTHON, "-I", "-S", plugin.root / "scripts/my_error.py", "hook"]
    argv = ["unshare", "-rm", "sh", "-c", read_only, plugin.root, *hook]
    subprocess.run(argv, input=b'{"hook_event_name": "Stop"}', cwd=project, env=plugin.env, check=True)
    cached = {path.name.partition(".")[0] for path in (plugin.data_dir / "bytecode").rglob("*.pyc")}
    assert "pipeline" in cached and not cached & {"decoder", "dbapi2"}


def test_a_failed_search_is_remembered_and_the_user_is_told_once(plugin, project, bin_dir, home):
    program(bin_dir / "python3", 'printf . >>"$HOME/runs"; exit 1')
    chat = plugin.session(project)
    plugin.extra_env["CLAUDE_CODE_ENTRYPOINT"] = "sdk-cli"
    assert not chat.start().message
    plugin.extra_env["CLAUDE_CODE_ENTRYPOINT"] = "claude-vscode"
    told = [bool(reply.message) for reply in (chat.start(), chat.before("ls"), chat.prompt("go"), chat.prompt("go"))]
    assert told == [False, False, True, False] and (home / "runs").read_text() == "."

    command = ["/bin/sh", plugin.root / "scripts/my_error.sh", "doctor"]
    answer = subprocess.run(command, env=plugin.env, capture_output=True, text=True)
    assert (answer.returncode, answer.stderr) == (1, "my-error needs Python 3.9 or newer, and found none on PATH.\n")
    program(bin_dir / "python3", f'exec {quote(REAL_PYTHON)} "$@"')
    subprocess.run(command, env=plugin.env, input=b"", capture_output=True, check=True)
    assert report(plugin, project)["python"] == REAL_PYTHON
