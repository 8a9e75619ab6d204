import json
import os
import pty
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from myerror.cli import main
from myerror.cli.catalog import COMMANDS
from support.cases import MONEY, learn, learn_typo
from support.driver import ROOT

SCRIPT = [sys.executable, str(ROOT / "scripts" / "my_error.py")]
LESSON_FLAGS = ["learn", "--title", "t", "--cause", "c", "--rule", "r"]


def snapshot(plugin):
    return {path: path.read_bytes() for path in plugin.data_dir.rglob("*") if path.is_file()}


BAD_INPUT = [
    (["lesosns"], "", "did you mean `lessons`"),
    (["list"], "", "did you mean `lessons`"),
    (["scan", "--dryrun"], "", "did you mean `--dry-run`"),
    (["scan", "nowhere"], "", "nowhere"),
    (["forget"], "", "ID"),
    (["forget", "99"], "", "ERR-0099"),
    (["forget", "CAND-1"], "", "no candidate CAND-0001"),
    (["ignore", "99"], "", "CAND-0099"),
    (["mode", "--set", "loud"], "", "SHADOW or ENFORCE"),
    (["mode", "--only", "reviewed"], "", "--set ENFORCE"),
    (["config", "stop_reveiw", "off"], "", "did you mean `stop_review`"),
    (["config", "set", "stop_review", "off"], "", "config NAME VALUE"),
    (["config", "stop_review", "never"], "", "attended or always or off"),
    (["config", "redact_patterns", "("], "", "("),
    (["projects", "--merge", "/nowhere"], "", "/nowhere"),
    (LESSON_FLAGS, "", "--verified"),
    (["learn", "--title", " ", "--verified", "v"], "", "--title, --cause, --rule"),
    ([*LESSON_FLAGS, "--verified", "v", "--scope", "team"], "", "--scope"),
    ([*LESSON_FLAGS, "--verified", "v", "--guard-tool", "Bash"], "", "--guard-pattern"),
    ([*LESSON_FLAGS, "--verified", "v", "--guard-pattern", "x", "--guard-ttl-days", "-1"], "", "--guard-ttl-days"),
    (["learn", "--stdin"], "", "empty"),
    (["learn", "--stdin"], '{"title": ', "not JSON"),
    (["learn", "--stdin"], "[" * 100_000, "nested"),
    (["learn", "--stdin"], "[3]", "lesson 1"),
    (["learn", "--stdin"], json.dumps({**MONEY, "title": 3}), "title must be text"),
    (["learn", "--stdin"], json.dumps({**MONEY, "gaurd_tool": "Bash"}), "gaurd_tool"),
]


def test_bad_input_gets_one_line_and_changes_nothing(plugin, project):
    learn(plugin, project, MONEY)
    before = snapshot(plugin)
    for words, stdin, named in BAD_INPUT:
        reply = plugin.cli(*words, cwd=project, stdin=stdin)
        assert (reply.returncode, reply.stdout, reply.stderr.count("\n")) == (2, "", 1), words
        assert named in reply.stderr and snapshot(plugin) == before, words


@pytest.mark.parametrize(
    "name", ["lessons", "review", "history", "patterns", "models", "conflicts", "projects", "scan"]
)
def test_an_empty_result_says_what_to_do_and_creates_nothing(plugin, project, name):
    reply = plugin.cli(name, cwd=project)
    assert reply.returncode == 0 and "my-error" in reply.stdout
    assert plugin.json(name, cwd=project) is not None and not plugin.data_dir.exists()


def test_help_lists_every_command_with_an_example_that_parses(plugin):
    text = plugin.cli("--help").stdout
    assert text.index("scan") < text.index("trial")
    for command in COMMANDS.values():
        assert f"my-error {command.example}" in text
        words = shlex.split(command.example.partition(" <")[0].partition(" >")[0])
        assert main.parse([*words, "--json"])[0] == command


def test_a_command_loads_no_other_family_of_commands(plugin):
    probe = "import sys; from myerror.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    for command in {each.module: each for each in COMMANDS.values()}.values():
        argv = [sys.executable, "-c", probe, command.name, "--no-such-flag"]
        done = subprocess.run(
            argv, env=plugin.env | {"PYTHONPATH": str(ROOT / "scripts")}, capture_output=True, text=True
        )
        loaded = [name for name in done.stdout.split() if name.startswith("myerror.cli.commands.")]
        assert loaded == [f"myerror.cli.commands.{command.module}"]


def test_json_keys_that_programs_rely_on(plugin, project, chat):
    learn_typo(chat)
    doctor = plugin.json("doctor")
    assert {"healthy", "problems", "version", "mode", "database", "counters", "experiment"} <= doctor.keys()
    assert set(doctor["counters"]) == {
        *("failures_captured", "verified_corrections", "lessons_active", "would_block_shadow", "blocked_enforce"),
        *(f"predictions_{outcome}" for outcome in ("confirmed", "refuted", "unverified", "pending")),
        *("rules_fired", "rules_heeded", "rules_overridden", "fact_hits", "fact_false_alarms"),
        *("missed_relevant_recall", "cross_project_recalls", "dropped_events"),
    }
    assert doctor["healthy"] and doctor["counters"].items() <= plugin.json("status", cwd=project).items()
    assert plugin.json("status")["failures_captured"] == 0
    assert plugin.cli("status", cwd=project).stdout.count("\n") == 1


def test_settings_are_listed_set_and_reset(plugin):
    assert plugin.json("config", "mask_ips", "true") == {"mask_ips": "on"}
    assert plugin.json("config")["mask_ips"] == "on"
    assert plugin.json("config", "mask_ips", "--reset") == {"mask_ips": "off"}


def test_a_closed_pipe_is_no_error(plugin, project):
    learn(plugin, project, MONEY)
    for words in (["lessons"], ["lessons", "--json"], ["--help"], ["scan", "--help"], ["export"]):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([*SCRIPT, *words], cwd=project, env=plugin.env, stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert (done.returncode, done.stderr) == (0, b""), words


def test_a_terminal_without_utf8(plugin, project):
    learn(plugin, project, {**MONEY, "title": "café 日本語"})
    plain = replace(plugin, extra_env={"PYTHONIOENCODING": "ascii"})
    assert "caf? ???" in plain.cli("lessons", cwd=project).stdout
    assert plain.json("lessons", cwd=project)[0]["title"] == "café 日本語"
    assert "SHADOW | " in plain.cli("status").stdout


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_is_ours_alone(plugin, project, env, coloured):
    learn(plugin, project, {**MONEY, "title": "clear \x1b[2J screen"})
    reader, terminal = pty.openpty()
    subprocess.run([*SCRIPT, "lessons"], cwd=project, env=plugin.env | env, stdout=terminal, check=True)
    shown = os.read(reader, 65536)
    os.close(reader), os.close(terminal)
    assert (b"\x1b[1m" in shown, b"\x1b[2J" in shown) == (coloured, False)
    assert "\x1b" not in plugin.cli("lessons", cwd=project).stdout


def test_the_demo_shows_the_whole_loop_and_leaves_no_trace(plugin):
    report = replace(plugin, extra_env={"MY_ERROR_MODE": "ENFORCE"}).json("demo")
    assert [lesson["state"] for lesson in report["lessons"]] == ["active", "trial", "active"]
    commits = [step for step in report["steps"] if step["command"].startswith("git commit")]
    assert [(step["exit_code"], "paused `git commit`" in step["shown"]) for step in commits] == [
        (None, True),
        (0, False),
    ]
    assert [report["counters"][name] for name in ("predictions_confirmed", "blocked_enforce")] == [2, 1]
    assert ".venv/bin/spellcheck-docs README.md" in report["steps"][-1]["told"]
    assert list(plugin.home.iterdir()) == []
