import subprocess
from dataclasses import replace

import pytest

from support.cases import TYPO, TYPO_FIXED, Transcript, counters, learn_typo, not_found, sql
from support.driver import bash_call, new_project

VENV_PYTEST = (".venv/bin/pytest -q", 0, "1 passed")


def lessons(plugin, project, *keys):
    return [tuple(lesson[key] for key in keys or ("fix",)) for lesson in plugin.json("lessons", cwd=project)]


def test_a_correction_becomes_a_lesson_on_trial(plugin, project, chat):
    learn_typo(chat)
    assert lessons(plugin, project, "id", "state", "source", "wrong", "fix") == [
        ("ERR-0001", "trial", "one_token", "git sttaus", "git status")
    ]
    assert sql(plugin, "SELECT lesson_id, action FROM ledger") == [(1, "proved"), (1, "learned")]
    assert plugin.session(project).start().context == ""


@pytest.mark.parametrize(("between", "learned"), [(9, 1), (10, 0)])
def test_the_fix_must_come_within_ten_calls(plugin, project, chat, between, learned):
    chat.bash(*TYPO)
    for _ in range(between):
        chat.after(bash_call("ls"), 0, "README.md")
    chat.bash(*TYPO_FIXED)
    assert len(lessons(plugin, project)) == learned


@pytest.mark.parametrize(("minutes", "learned"), [(14, 1), (16, 0)])
def test_the_fix_must_come_within_fifteen_minutes(plugin, project, chat, minutes, learned):
    chat.bash(*TYPO)
    sql(plugin, "UPDATE open_failures SET at = at - ?", minutes * 60)
    chat.bash(*TYPO_FIXED)
    assert len(lessons(plugin, project)) == learned


def test_another_session_or_agent_cannot_supply_the_fix(plugin, project, chat):
    chat.bash(*TYPO)
    chat.subagent().bash(*TYPO_FIXED)
    plugin.session(project).bash(*TYPO_FIXED)
    assert lessons(plugin, project) == []


def test_the_end_of_the_turn_takes_back_a_fix_from_the_same_turn(plugin, project, chat):
    chat.start()
    chat.batch(TYPO, TYPO_FIXED)
    assert (lessons(plugin, project), counters(plugin)["verified_corrections"]) == ([], 0)
    chat.batch(TYPO_FIXED)
    assert lessons(plugin, project) == [("git status",)]


@pytest.mark.parametrize(("second_turn", "learned"), [("one", 0), ("two", 1)])
def test_the_transcript_tells_the_turns_apart(plugin, project, chat, second_turn, learned):
    transcript = Transcript(chat.transcript, project, 0)
    for step, turn in ((TYPO, "one"), (TYPO_FIXED, second_turn)):
        call = bash_call(step[0])
        transcript.use(step[0], call["tool_use_id"], turn)
        chat.after(call, *step[1:])
    assert len(lessons(plugin, project)) == learned


def test_an_edit_in_between_spoils_the_proof(plugin, project, chat):
    chat.start()
    chat.bash("python3 report.py", 1, "ModuleNotFoundError: No module named 'tabulate'")
    chat.edit("report.py", "import tabulate", "")
    chat.bash("uv run python3 report.py", 0, "ok")
    assert lessons(plugin, project) == []


@pytest.mark.parametrize(
    "steps",
    [
        [("cat test_a.py", 1, "cat: test_a.py: No such file or directory"), ("cat test_b.py", 0, "pass")],
        [not_found("ruff check"), ("pip install ruff", 0, ""), ("ruff check", 0, "All checks passed!")],
        [TYPO, ("git statsu 2>&1 | tail", 0, "git: 'statsu' is not a git command. See 'git --help'.")],
        [TYPO, ("git log", 0, "commit 7e62642")],
    ],
)
def test_an_unrelated_success_teaches_nothing(plugin, project, chat, steps):
    for step in steps:
        chat.bash(*step)
    assert lessons(plugin, project) == []


@pytest.mark.parametrize(
    "error",
    [
        "<tool_use_error>Cancelled: parallel tool call Bash(ls) errored</tool_use_error>",
        "The user doesn't want to proceed with this tool use. The tool use was rejected.",
        "PreToolUse:Bash hook error: my-error blocked this call (ERR-0001: 'sttaus' is not a git command).",
    ],
)
def test_a_call_that_never_ran_teaches_nothing(plugin, project, chat, error):
    chat.send("PostToolUseFailure", **bash_call("git sttaus"), error=error, is_interrupt=False)
    chat.bash(*TYPO_FIXED)
    assert (lessons(plugin, project), counters(plugin)["failures_captured"]) == ([], 0)


def test_a_mistake_that_returns_in_a_second_session_is_taught_in_the_third(plugin, project, chat):
    chat.bash(*not_found("pytest -q"))
    chat.bash(*VENV_PYTEST)
    chat.bash(*not_found("pytest -k slow"))
    assert lessons(plugin, project, "state") == [("trial",)]
    plugin.session(project).bash(*not_found("pytest -x tests | tail", status=0))
    assert lessons(plugin, project, "state", "source") == [("active", "convention")]
    assert ".venv/bin/pytest" in plugin.session(project).start().context


def test_a_lesson_belongs_to_the_error_that_it_answers(plugin, project, chat):
    chat.bash("ruff check; pytest -q", 127, "bash: ruff: command not found\nbash: pytest: command not found")
    chat.bash(*VENV_PYTEST)
    later = plugin.session(project)
    assert "pytest" not in later.bash(*not_found("ruff check"))[1].context
    assert ".venv/bin/pytest" in later.bash(*not_found("pytest -x"))[1].context
    assert lessons(plugin, project, "state") == [("active",)]


def test_what_has_worked_here_is_not_generalised(plugin, project, chat):
    chat.bash("pytest -q", 0, "1 passed")
    chat.bash(*not_found("pytest -q"))
    chat.bash(*VENV_PYTEST)
    chat.before("pytest -x other")
    assert counters(plugin)["would_block_shadow"] == 0


def test_a_guard_expires_and_is_renewed_by_learning_again(plugin, project, chat):
    learn_typo(chat)
    sql(plugin, "UPDATE lessons SET guard_expires_at = guard_expires_at - 91 * 86400")
    learn_typo(chat)
    assert (len(lessons(plugin, project)), counters(plugin)["would_block_shadow"]) == (1, 0)
    chat.bash(*TYPO)
    assert counters(plugin)["would_block_shadow"] == 1


def test_a_forgotten_lesson_is_not_learned_again(plugin, project, chat):
    learn_typo(chat)
    plugin.json("forget", "1")
    learn_typo(plugin.session(project))
    assert lessons(plugin, project, "state") == [("superseded",)]


@pytest.mark.parametrize(
    ("mistake", "fix", "scopes"),
    [("python job.py", "python3 job.py", [("global",)]), ("pytest -q", ".venv/bin/pytest -q", [])],
)
def test_only_a_portable_repair_becomes_global(plugin, home, mistake, fix, scopes):
    for name in ("one", "two"):
        chat = plugin.session(new_project(home / name))
        chat.bash(*not_found(mistake))
        chat.bash(fix, 0, "ok")
    assert lessons(plugin, new_project(home / "three"), "scope") == scopes


def test_a_global_lesson_spares_a_project_where_its_mistake_works(plugin, project, chat, home):
    chat.bash("python job.py", 0, "ok")
    for name in ("one", "two"):
        other = plugin.session(new_project(home / name))
        other.bash(*not_found("python job.py"))
        other.bash("python3 job.py", 0, "ok")
    later = plugin.session(project)
    later.bash("python other.py", 0, "ok")
    assert (later.start().context, counters(plugin)["would_block_shadow"]) == ("", 0)
    assert "python3" in plugin.session(new_project(home / "three")).start().context


def test_a_project_is_its_repository_and_worktrees(plugin, home):
    first, namesake = new_project(home / "a" / "app"), new_project(home / "b" / "app")
    git = ["git", "-C", first, "-c", "user.name=t", "-c", "user.email=t@example.org"]
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "start"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", home / "tree"], check=True)
    (first / "web").mkdir()
    learn_typo(plugin.session(first))
    enforcing = replace(plugin, extra_env={"MY_ERROR_MODE": "ENFORCE"})
    denied = [
        bool(enforcing.session(at).before("git sttaus").denial) for at in (home / "tree", first / "web", namesake)
    ]
    assert denied == [True, True, False]


def test_a_moved_project_is_followed(plugin, project, chat, home):
    learn_typo(chat)
    moved = project.rename(home / "moved")
    assert lessons(plugin, moved) == [("git status",)]
    assert plugin.json("status", cwd=moved)["verified_corrections"] == 1
    assert [each["path"] for each in plugin.json("projects")] == [str(moved)]


def test_a_call_is_placed_where_it_started(plugin, project, chat):
    (project / "web").mkdir()
    for command, output in (("biuld", 'npm error Missing script: "biuld"'), ("build", "built")):
        call = bash_call(f"cd web && npm run {command} 2>&1 | tail")
        chat.send("PreToolUse", **call)
        chat.send("PostToolUse", **call, cwd=str(project / "web"), tool_response={"stdout": output})
    chat.before("cd web && npm run biuld")
    assert counters(plugin)["would_block_shadow"] == 1


def test_a_gate_can_be_turned_off(plugin, project, chat):
    learn_typo(chat)
    plugin.json("config", "one_token_gate", "off")
    chat.bash(*TYPO)
    chat.bash(*not_found("gti log"))
    chat.bash("git log", 0, "commit 7e62642")
    assert (len(lessons(plugin, project)), counters(plugin)["would_block_shadow"]) == (1, 0)
