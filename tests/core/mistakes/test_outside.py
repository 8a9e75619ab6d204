import pytest

from myerror.core.mistakes.outside import leaves_the_project
from support.calls import ran
from support.repositories import repository, worktree

TOP = '"$(git rev-parse --show-toplevel)"'


@pytest.mark.parametrize(
    ("command", "leaves"),
    [
        ("make", False),
        ("cd ~/app/web && make", False),
        ("cd $HOME/app && make", False),
        ("make -C ~/app", False),
        (f"cd {TOP} && make", False),
        (f"cd {TOP}/web && cd .. && make", False),
        (f"make -C {TOP}", False),
        ('cd "$CLAUDE_PROJECT_DIR" && make', False),
        ("cd ~/apple && make", True),
        ("cd ~ && make", True),
        ("make -C ../other", True),
        ("make -C $OTHER", True),
        (f"cd ../other && cd {TOP} && make", True),
        (f"cd {TOP}/../other && make", True),
        (f"cd {TOP} && cd $OTHER && make", True),
        (f"cd {TOP} && cd && make", True),
        (f"cd {TOP} && cd - && make", True),
        (f"cd {TOP} && env -C /srv make", True),
    ],
)
def test_where_a_command_acts(command, leaves):
    call = ran(command)
    [make] = [each for each in call.script.commands if each.program == "make"]
    assert leaves_the_project(call, make) == leaves


@pytest.fixture
def project(home):
    project = repository(home / "shop")
    (project / "web").mkdir()
    worktree(project, home / "topic")
    (home / "link").symlink_to(project)
    (project / "out").symlink_to(repository(home / "other"))
    return project


@pytest.mark.parametrize(
    ("folder", "is_learned"),
    [("web", True), ("~/shop", True), ("../link", True), ("../topic", True), ("../other", False), ("out", False)],
)
def test_hooks_know_the_project_by_any_path(plugin, project, folder, is_learned):
    chat = plugin.session(project)
    chat.bash(f"cd {folder} && gh pr list --stat open", 1, "unknown flag: --stat")
    chat.bash(f"cd {folder} && gh pr list --state open", 0, "7 Add a cart")
    assert len(plugin.json("lessons", cwd=project)) == is_learned


@pytest.mark.parametrize(
    ("command", "error", "is_of_the_machine"),
    [
        ('uv run python -c "import yaml"', "ModuleNotFoundError: No module named 'yaml'", False),
        ("python3 -m mylib", "/usr/bin/python3: No module named mylib", False),
        ("node -e \"require('lodash')\"", "Error: Cannot find module 'lodash'", False),
        ("gh pr merge --squash", "GraphQL: Squash merges are not allowed on this repository.", False),
        ("shopwrap build", "bash: shopwrap: command not found", True),
    ],
)
def test_a_failure_outside_proves_only_facts_about_the_machine(plugin, project, command, error, is_of_the_machine):
    def facts_after(*folders):
        for folder in folders:
            for _ in range(2):
                plugin.session(project).bash(f"cd {folder} && {command}", 127 if is_of_the_machine else 1, error)
        return len(plugin.json("facts", cwd=project))

    assert facts_after("../other", "out") == is_of_the_machine
    assert facts_after("web") == 1
