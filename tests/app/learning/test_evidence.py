"""How evidence from several sessions makes, merges, keeps and brings back a lesson."""

import subprocess
import time
from dataclasses import replace

import pytest

from support.cases import TYPO, TYPO_FIXED, Transcript, counters, learn_typo, not_found
from support.driver import bash_call, new_project
from support.repositories import repository

SQUASH = ("gh pr merge 4 --squash", 1, "GraphQL: Squash merges are not allowed on this repository.")
REBASE = ("gh pr merge 4 --rebase", 0, "Merged")
STAT = ("gh pr diff 7 --stat", 1, "unknown flag: --stat")
WRAPPED = not_found("shopwrap make all")


def rules(plugin, project, *keys):
    found = plugin.json("lessons", cwd=project)
    return [tuple(each[key] for key in keys) if keys else each["rule"] for each in found]


def denial(plugin, folder, command):
    return replace(plugin, extra_env={"MY_ERROR_MODE": "ENFORCE"}).session(folder).before(command).denial


@pytest.fixture
def scanned(plugin, project, tmp_path):
    """Scans sessions of calls, which costs a test far less than hooks do."""
    start = [time.time() - 86400]

    def scan(*sessions):
        for steps in sessions:
            start[0] += 600
            transcript = Transcript(tmp_path / "history" / f"{start[0]:.0f}.jsonl", project, start[0])
            for step in steps:
                transcript.bash(*step)
        plugin.json("scan", tmp_path / "history")

    return scan


def test_the_same_cure_in_a_second_session_is_a_lesson_whose_guard_is_scored(plugin, project, chat):
    for step in (SQUASH, REBASE, SQUASH, REBASE):
        chat.bash(*step)
    assert rules(plugin, project) == []
    later = plugin.session(project)
    later.bash(*SQUASH)
    later.bash(*REBASE)
    assert "`--rebase` instead of `--squash`" in plugin.session(project).start().context
    assert "gh pr merge 8 --rebase -d" in denial(plugin, project, "gh pr merge 8 --squash -d")
    later.bash("gh pr merge 9 --squash", *SQUASH[1:])
    assert counters(plugin)["predictions_confirmed"] == 1


@pytest.mark.parametrize(
    "second",
    [
        [(SQUASH[0], 1, "GraphQL: Pull request is not mergeable"), REBASE],
        [SQUASH, ("gh auth login", 0, ""), REBASE],
        [(SQUASH[0], 0, "Merged"), SQUASH, REBASE],
    ],
    ids=["another error", "a step in between", "it worked since"],
)
def test_a_second_session_must_show_the_same_thing(plugin, project, scanned, second):
    scanned([SQUASH, REBASE], second)
    assert rules(plugin, project) == []


def test_one_lesson_gains_its_replacement_when_two_sessions_agree(plugin, project, scanned):
    scanned([STAT, ("gh pr diff 7 --name-only",)], [STAT, ("gh pr diff 7 --patch",)])
    assert rules(plugin, project) == ["`gh pr diff` does not accept `--stat` here."]
    scanned([STAT, ("gh pr diff 7 --name-only",)], [STAT, ("gh pr diff 7 --web",)])
    assert rules(plugin, project) == ["Use `--name-only` instead of `--stat` with `gh pr diff`."]


def test_rival_repairs_keep_their_packages_and_are_no_conflict(plugin, project, scanned):
    runners = {"services/api": "poetry run", "services/etl": "uv run"}
    for folder, runner in runners.items():
        (project / folder / "src").mkdir(parents=True)
        scanned(
            [
                (f"cd {folder} && shoplint .", 127, "bash: shoplint: command not found"),
                (f"cd {folder} && {runner} shoplint .",),
            ]
        )
    [rule] = rules(plugin, project)
    assert plugin.json("conflicts", cwd=project) == []
    for folder, runner in runners.items():
        assert f"In `{folder}`: run `{runner} shoplint`" in rule
        assert f"instead: {runner} shoplint a.py" in denial(plugin, project / folder / "src", "shoplint a.py")


def test_a_fix_from_the_same_batch_does_not_displace_the_known_one(plugin, project, chat, scanned):
    scanned([not_found("pytest"), ("uv run pytest",)])
    chat.batch(not_found("pytest"), ("poetry run pytest", 0, "1 passed"))
    assert rules(plugin, project) == ["Run `uv run pytest` instead of `pytest`."]


def test_a_program_that_has_gone_is_not_prescribed_until_it_is_back(plugin, project):
    program = project / ".venv/bin/shoplint"
    program.parent.mkdir(parents=True)
    program.touch()
    for _ in range(2):
        chat = plugin.session(project)
        chat.bash(*not_found("shoplint src"))
        chat.bash(".venv/bin/shoplint src", 0, "clean")

    def told():
        after_failure = plugin.session(project).after(bash_call("shoplint a"), *not_found("shoplint")[1:]).context
        return [plugin.session(project).start().context, denial(plugin, project, "shoplint a"), after_failure]

    program.unlink()
    assert all("shoplint" in text and ".venv" not in text for text in told())
    program.touch()
    assert all(".venv/bin/shoplint" in text for text in told())


@pytest.mark.parametrize(
    ("confirmed", "refuted", "state"), [(2, 1, "retired"), (3, 1, "active"), (5, 2, "retired"), (6, 2, "active")]
)
def test_three_confirmations_outweigh_one_refutation(plugin, project, scanned, confirmed, refuted, state):
    scanned([WRAPPED, ("make all",)], [WRAPPED] * confirmed, [(WRAPPED[0], 0, "built")] * refuted)
    assert rules(plugin, project, "state") == [(state,)]
    assert bool(denial(plugin, project, "shopwrap make docs")) == (state == "active")


def test_a_success_after_a_possible_cure_is_not_outweighed(plugin, project, scanned):
    ignored = ("git add plans/a b", 1, "The following paths are ignored by one of your .gitignore files:\nplans")
    scanned([ignored, ("git add b",)], [ignored] * 3, [("git add .gitignore",), ("git add plans/a",)])
    assert rules(plugin, project, "state") == [("retired",)]


@pytest.mark.parametrize(("stop", "state"), [(None, "active"), ("retire", "retired"), ("forget", "superseded")])
def test_only_a_refuted_lesson_returns_with_its_fix(plugin, project, chat, scanned, stop, state):
    scanned([WRAPPED, ("make all",)], *([] if stop else [[(WRAPPED[0], 0, "built")]]))
    if stop:
        plugin.json(stop, rules(plugin, project, "id")[0][0], cwd=project)
    chat.bash(*WRAPPED)
    chat.bash("npx shopwrap make all" if stop else "make all", 0, "built")
    scanned([("ls",)])
    assert rules(plugin, project, "state") == [(state,)]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cd /tmp && shopwrap make 2>&1 | grep PASS", "Shell cwd was reset to /home/dev/app"),
        ("shopwrap make 2>&1 | sed -n 5p", "(Bash completed with no output)"),
        ("echo start; shopwrap make 2>&1 | grep PASS", "start"),
        ("shopwrap make |& awk '/ok/'", ""),
    ],
)
def test_output_that_a_filter_may_have_emptied_refutes_nothing(plugin, project, scanned, command, output):
    scanned([WRAPPED, ("make all",)], [(command, 0, output)])
    assert rules(plugin, project, "state") == [("trial",)]


def test_a_lesson_about_the_shell_holds_in_every_project(plugin, home, scanned):
    scanned([("cat a/[id]/b", 1, "zsh:1: no matches found: a/[id]/b"), ("cat 'a/[id]/b'",)])
    assert "git add 'c/[slug].ts'" in denial(plugin, new_project(home / "other"), "git add c/[slug].ts")


def test_a_submodule_is_no_second_project(plugin, home):
    outer, library = repository(home / "outer"), repository(home / "library", "git@example.org:a/library.git")
    add = ["git", "-C", outer, "-c", "protocol.file.allow=always", "submodule", "-q", "add", library, "vendor/x"]
    subprocess.run(add, check=True)
    for folder in (outer, outer / "vendor/x"):
        learn_typo(plugin.session(folder))
    assert rules(plugin, new_project(home / "other")) == []


def test_a_command_that_another_hook_rewrote_is_learned_as_typed(plugin, project, chat):
    chat.start()
    for command, status, output in (TYPO, TYPO_FIXED):
        call = bash_call(command)
        chat.after({**call, "tool_input": {"command": f"rtk {command}"}}, status, output)
        chat.send("PostToolBatch", tool_calls=[{**call, "tool_response": output}])
    assert rules(plugin, project, "wrong", "fix") == [("git sttaus", "git status")]


@pytest.mark.parametrize(
    "error", ["Hook PreToolUse:Bash denied this tool", "<tool_use_error>Blocked: sleep 90</tool_use_error>"]
)
def test_a_call_that_the_client_refused_is_no_mistake(plugin, chat, error):
    chat.send("PostToolUseFailure", **bash_call("sleep 90; ls"), error=error, is_interrupt=False)
    assert counters(plugin)["failures_captured"] == 0


def test_a_lesson_that_only_says_that_one_command_fails_is_not_briefed(plugin, project, scanned):
    pair = [("pytest a.py", 2, "E   ModuleNotFoundError: No module named 'shop'"), ("PYTHONPATH=/opt/x pytest a.py",)]
    scanned(pair, pair)
    assert rules(plugin, project, "state") == [("active",)]
    assert "pytest a.py" not in plugin.session(project).start().context
