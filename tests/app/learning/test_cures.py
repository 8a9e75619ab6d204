"""An automatic guard stands down once its cause may be gone, and only then."""

import subprocess
import time

import pytest

from support.cases import TYPO, TYPO_FIXED, Transcript, not_found, sql
from support.driver import bash_call, new_project

IGNORED = "The following paths are ignored by one of your .gitignore files:\nplans\nhint: Use -f to add them."
MISTAKES = {
    "typo": (TYPO, TYPO_FIXED[0]),
    "target": (("make tests", 2, "make: *** No rule to make target 'tests'.  Stop."), "make test"),
    "script": (("npm run tests", 1, 'npm error Missing script: "tests"'), "npm run test"),
    "recipe": (("just tests", 1, "error: Justfile does not contain recipe `tests`."), "just test"),
    "ignored": (("git add plans/x.md a.py", 1, IGNORED), "git add a.py"),
    "program": (not_found("wombat -q"), "uv run wombat -q"),
    "module": (("python3 -m wombat a", 1, "/usr/bin/python3: No module named wombat"), "uv run python3 -m wombat a"),
    "import": (("python3 a.py", 1, "ModuleNotFoundError: No module named 'yaml'"), "uv run python3 a.py"),
}
UNRELATED = (
    "pip install requests && npm install left-pad && brew install jq",
    "git config user.name x && git config alias.st status && git checkout -b topic",
    "echo x >> README.md && cp Makefile /tmp/Makefile.old && sed -i s/a/b/ web/package.json",
    "pip install --dry-run wombat pyyaml; pip uninstall wombat; cat .gitignore",
)


@pytest.fixture
def guarded(plugin, project, chat):
    """Learns one of the mistakes, and returns a function that says whether a new session is denied it."""

    def learn(kind):
        mistake, fix = MISTAKES[kind]
        chat.bash(*mistake)
        chat.bash(fix, 0, "ok")
        chat.stop()
        plugin.json("mode", "--set", "ENFORCE")
        return lambda before="", cwd=project: bool(plugin.session(cwd).before(before + mistake[0]).denial)

    return learn


@pytest.mark.parametrize(
    ("kind", "cure"),
    [
        ("typo", "git config --global alias.sttaus status"),
        ("target", "printf 'tests:' >> Makefile"),
        ("script", "npm pkg set scripts.tests=jest"),
        ("ignored", "sed -i /plans/d .gitignore"),
        ("program", "sudo apt-get install -y python3-wombat"),
        ("program", "pip install -r requirements.txt"),
        ("module", "touch wombat.py"),
        ("import", "python3 -m pip install 'PyYAML>=6'"),
    ],
)
def test_a_command_that_may_cure_it_stands_it_down_until_the_mistake_returns(guarded, chat, kind, cure):
    is_denied = guarded(kind)
    chat.bash("; ".join(UNRELATED))
    assert is_denied() and not is_denied(f"{cure} && ")
    chat.bash(cure)
    assert not is_denied()
    chat.bash(*MISTAKES[kind][0])
    assert is_denied()


@pytest.mark.parametrize(
    ("kind", "file", "text"),
    [
        ("typo", ".git/config", "[alias]\nsttaus = status\n"),
        ("recipe", "justfile", "tests:\n"),
        ("ignored", ".gitignore", None),
        ("module", ".venv/lib/python3.9/site-packages/wombat/__init__.py", ""),
    ],
)
def test_a_change_that_no_hook_saw_stands_it_down(guarded, chat, project, kind, file, text):
    (project / ".gitignore").write_text("plans\n")
    is_denied = guarded(kind)
    (project / "README.md").write_text("tests")
    subprocess.run(["git", "-C", project, "config", "user.name", "x"], check=True)
    assert is_denied()
    (project / file).parent.mkdir(parents=True, exist_ok=True)
    (project / file).unlink() if text is None else (project / file).write_text(text)
    assert not is_denied()
    chat.bash(*MISTAKES[kind][0])
    assert is_denied()


def test_it_holds_in_a_new_worktree_that_has_the_same_files(guarded, home, project):
    (project / "Makefile").write_text("test:\n")
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "-C", str(project)]
    for step in (["add", "."], ["commit", "-qm", "a"]):
        subprocess.run([*git, *step], check=True)
    is_denied = guarded("target")
    subprocess.run([*git, "worktree", "add", "-q", str(home / "tree")], check=True)
    assert is_denied(cwd=home / "tree")


def test_an_install_counts_if_it_worked_and_reaches_this_project(guarded, plugin, home, chat):
    is_denied = guarded("program")
    elsewhere = plugin.session(new_project(home / "other"))
    chat.bash("pip install wombat", 1, "ERROR: No matching distribution found for wombat")
    elsewhere.bash("uv add wombat")
    assert is_denied()
    elsewhere.bash("pip install zoo", 0, "Successfully installed wombat-1.0 zoo-2.1")
    assert not is_denied() and "stood down" in plugin.cli("why", "1").stdout


@pytest.mark.parametrize("seen_by", ["scan", "earlier scan", "hooks", "hooks alone"])
@pytest.mark.parametrize(
    ("kind", "later", "state"),
    [
        ("target", "make tests lint", "retired"),
        ("program", "wombat -x", "retired"),
        ("program", "pipx install wombat", "active"),
    ],
)
def test_scan_ends_the_same_whoever_saw_the_cure(plugin, home, project, chat, seen_by, kind, later, state):
    mistake, fix = MISTAKES[kind]
    for days in (10, 9):
        old = Transcript(home / "old" / f"{days}.jsonl", project, time.time() - days * 86400)
        old.bash(*mistake)
        old.bash(fix, 0, "ok")
    call = bash_call(later)
    if seen_by.startswith("hooks"):
        chat.after(call, 0, "ok")
    if seen_by != "hooks alone":
        Transcript(home / "new" / "a.jsonl", project, time.time() - 60).bash(later, 0, "ok", call["tool_use_id"])
    if seen_by == "earlier scan":
        plugin.json("scan", home / "new")
    assert [lesson["state"] for lesson in plugin.json("scan", home)["lessons"]] == [state]
    plugin.json("mode", "--set", "ENFORCE")
    assert not plugin.session(project).before(mistake[0]).denial


def test_an_older_cure_or_a_success_elsewhere_leaves_a_scanned_guard_armed(plugin, home, project, chat):
    mistake, fix = MISTAKES["target"]
    chat.bash("cd web && make tests", 0, "ok")
    chat.bash("touch Makefile")
    chat.bash(*mistake)
    old = Transcript(home / "old" / "a.jsonl", project, time.time() - 86400)
    old.bash(*mistake)
    old.bash(fix, 0, "ok")
    plugin.json("scan", home / "old")
    plugin.json("mode", "--set", "ENFORCE")
    assert chat.before(mistake[0]).denial


def test_a_success_stands_down_the_guard_that_a_persons_lesson_inherited(guarded, plugin, project, chat):
    is_denied = guarded("target")
    sql(plugin, "UPDATE lessons SET source = 'reviewed', state = 'active'")
    assert is_denied()
    chat.bash("make tests # my-error:allow", 0, "ok")
    assert not is_denied() and plugin.json("lessons", cwd=project)[0]["state"] == "active"


def test_an_edit_to_an_included_makefile_stands_it_down(guarded, project):
    (project / "Makefile").write_text("include rules/more.mk\n")
    (project / "rules").mkdir()
    (project / "rules/more.mk").write_text("test:\n")
    is_denied = guarded("target")
    assert is_denied()
    (project / "rules/more.mk").write_text("test:\ntests:\n")
    assert not is_denied()
