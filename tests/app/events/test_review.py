import json
from dataclasses import replace

import pytest

from support.cases import MONEY, NO_NPM, learn, learn_typo

CORRECTION = "don't use npm here, use pnpm"
UNPROVEN = {key: value for key, value in MONEY.items() if key != "verified"}


def fail_then_pass(chat, command="npm test"):
    chat.bash(command, 1, "AssertionError: expected 3 to equal 4")
    chat.bash(command, 0, "4 passing")


def test_a_recovery_is_reviewed_once_a_session(chat):
    fail_then_pass(chat)
    assert chat.stop(active=True).stdout == ""
    request = chat.stop()
    assert "CAND-0001" in request.context and "my-error's learn tool" in request.context
    assert "decision" not in json.loads(request.stdout)
    fail_then_pass(chat, "make check")
    assert chat.stop(active=True).stdout == chat.stop().stdout == ""


def test_three_candidates_at_most_and_each_only_once(plugin, project, chat):
    for number in range(4):
        fail_then_pass(chat, f"./check{number}.sh")
    assert chat.stop().context.count("CAND-") == 3
    later = plugin.session(project)
    fail_then_pass(later, "./check0.sh")
    assert later.stop().stdout == ""


def test_nothing_is_asked_about_a_typo_or_an_open_failure(chat):
    learn_typo(chat)
    chat.bash("npm test", 1, "1 failing")
    assert chat.stop().stdout == ""


@pytest.mark.parametrize(
    ("setting", "attended", "asked"),
    [("attended", "1", True), ("attended", "0", False), ("always", "0", True), ("off", "1", False)],
)
def test_who_is_asked(plugin, project, setting, attended, asked):
    plugin.json("config", "stop_review", setting)
    chat = replace(plugin, extra_env={"CLAUDE_CODE_SESSION_ATTENDED": attended}).session(project)
    fail_then_pass(chat)
    assert bool(chat.stop().context) == asked


def test_a_correction_counts_only_after_claude_has_had_a_turn(plugin, project, chat):
    chat.prompt(CORRECTION)
    assert plugin.json("review", "--all", cwd=project)["candidates"] == []
    chat.stop()
    chat.prompt(CORRECTION)
    assert [each["kind"] for each in plugin.json("review", "--all", cwd=project)["candidates"]] == ["correction"]
    assert CORRECTION in chat.stop().context
    assert plugin.json("lessons", cwd=project) == []


@pytest.mark.parametrize("named", [{"candidate_id": "CAND-0001"}, {}])
def test_the_same_correction_again_makes_no_second_lesson(plugin, project, named):
    for prompt in (CORRECTION, "I already told you to use pnpm, not npm"):
        chat = plugin.session(project)
        chat.prompt("add left-pad")
        chat.prompt(prompt)
        asked = chat.stop().context
        learn(plugin, project, {**NO_NPM, **named})
    assert (asked, len(plugin.json("lessons", cwd=project))) == ("", 1)
    assert [(each["count"], each["severity"]) for each in plugin.json("patterns", cwd=project)] == [(2, "warning")]


def test_a_candidate_is_evidence_only_once_it_has_recovered(plugin, project, chat):
    chat.bash("npm test", 1, "1 failing")
    request = json.dumps({**UNPROVEN, "candidate_id": 1})
    assert "never seen to recover" in plugin.cli("learn", "--stdin", cwd=project, stdin=request).stderr
    chat.bash("npm test", 0, "4 passing")
    assert plugin.json("learn", "--stdin", cwd=project, stdin=request)["wrong"] == "npm test"
    assert plugin.json("review", "--all", cwd=project)["candidates"] == []


def test_an_ignored_candidate_stays_dismissed(plugin, project, chat):
    fail_then_pass(chat)
    plugin.json("ignore", "cand-1")
    fail_then_pass(chat)
    assert (plugin.json("review", "--all", cwd=project)["candidates"], chat.stop().stdout) == ([], "")


def test_text_is_stored_verbatim(plugin, project):
    text = {"title": """it's "quoted"; DROP TABLE lessons""", "rule": "Run `x` $(touch pwned) %s \\n\n日本語"}
    learn(plugin, project, {**MONEY, **text})
    assert text.items() <= plugin.json("lessons", cwd=project)[0].items()


def test_flags_make_the_same_guard_as_json(plugin, project, chat):
    flags = [word for key, value in MONEY.items() for word in (f"--{key}", value)]
    guard = ["--guard-tool", "Bash", "--guard-match", "command", "--guard-pattern", "tsc", "--guard-unless", "--noEmit"]
    lesson = plugin.json("learn", *flags, *guard, "--guard-ttl-days", "0", "--confidence", "low", cwd=project)
    plugin.json("mode", "--set", "ENFORCE")
    assert (lesson["confidence"], lesson["guard"]["expires_at"]) == (0.55, None)
    assert [bool(chat.before(command).denial) for command in ("tsc -p .", "tsc --noEmit")] == [True, False]


def test_an_array_is_all_or_nothing(plugin, project):
    learn(plugin, project, NO_NPM)
    reply = plugin.cli("learn", "--stdin", cwd=project, stdin=json.dumps([MONEY, {**MONEY, "candidate_id": 9}]))
    assert reply.returncode == 2 and "lesson 2" in reply.stderr
    assert len(plugin.json("lessons", cwd=project)) == 1


def test_a_skill_finds_the_launch_directory_of_a_project_without_git(plugin, home):
    (launch := home / "notes" / "deep").mkdir(parents=True)
    chat = plugin.session(launch.parent)
    chat.start()
    learn(replace(plugin, extra_env={"CLAUDE_CODE_SESSION_ID": chat.id}), launch, MONEY)
    assert "ERR-0001" in plugin.session(launch.parent).start().context
