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


@pytest.mark.parametrize(
    ("folder", "is_learned"), [("~/shop", True), ("../link", True), ("../topic", True), ("../other", False)]
)
def test_hooks_know_the_project_by_any_path(plugin, home, folder, is_learned):
    project = repository(home / "shop")
    repository(home / "other")
    worktree(project, home / "topic")
    (home / "link").symlink_to(project)
    chat = plugin.session(project)
    chat.bash(f"cd {folder} && gh pr list --stat open", 1, "unknown flag: --stat")
    chat.bash(f"cd {folder} && gh pr list --state open", 0, "7 Add a cart")
    assert len(plugin.json("lessons", cwd=project)) == is_learned
