from contextlib import closing

import pytest

from myerror.app.insight.patterns import needing_a_lesson, patterns
from myerror.app.learning.corrections import Entry, log
from myerror.app.opening import open_store
from myerror.cli.views import short_names
from myerror.core.times import DAY
from support.driver import new_project

START = 1_700_000_000
LESSON = ("--title", "Keep history", "--cause", "It is shared", "--rule", "Open a branch", "--verified", "It merged")


def logged(plugin, project, name="force-push", context="on main"):
    return plugin.json("log", "--pattern", name, "--context", context, cwd=project)


def brief(plugin, project, *flags):
    return [(each["name"], each["count"], each["severity"]) for each in plugin.json("patterns", *flags, cwd=project)]


def test_a_pattern_rises_resolves_and_regresses_by_the_clock(plugin):
    with closing((ctx := open_store(str(plugin.data_dir), create=True)).db):

        def on(day, *, happens):
            now = START + day * DAY
            if happens:
                log(ctx, Entry("force-push", "on main"), "/app", "", now)
            (pattern,) = patterns(ctx, None, now)
            return pattern.severity, pattern.resolved, bool(needing_a_lesson(ctx, 1, now))

        assert on(0, happens=True) == ("normal", False, False)
        assert on(29, happens=False) == ("normal", False, False)
        assert on(30, happens=False) == ("normal", True, False)
        assert on(31, happens=True) == ("critical", False, True)
        assert on(61, happens=False) == ("critical", True, False)


def test_failures_group_by_signature_and_count_sessions(plugin, project):
    first, second = plugin.session(project), plugin.session(project)
    first.bash("python a.py", 127, "bash: python: command not found")
    first.bash("python b.py", 127, "bash: python: command not found")
    assert brief(plugin, project) == [("command not found: python", 2, "normal")]
    second.bash("python c.py | tail", 0, "bash: python: command not found")
    assert brief(plugin, project) == [("command not found: python", 3, "warning")]


def test_each_entry_outside_a_session_is_a_session(plugin, project):
    assert [logged(plugin, project)["severity"] for _ in range(3)] == ["normal", "warning", "critical"]


def test_entries_in_one_session_are_one_session(plugin, project):
    plugin.extra_env["CLAUDE_CODE_SESSION_ID"] = "one"
    logged(plugin, project)
    logged(plugin, project, " Force-Push ", "again")
    assert brief(plugin, project) == [("force-push", 2, "normal")]


def test_projects_stay_apart(plugin, project, home):
    other = new_project(home / "other" / "app")
    logged(plugin, project)
    assert "--all" in plugin.cli("patterns", cwd=other).stdout
    logged(plugin, other)
    assert brief(plugin, other) == [("force-push", 1, "normal")]
    assert brief(plugin, other, "--all") == [("force-push", 1, "normal")] * 2
    assert "other/app" in plugin.cli("patterns", "--all", cwd=other).stdout


def test_short_names_tell_projects_apart():
    names = short_names(["/a/x/app", "/b/x/app", "/a/web", "/app", "/"])
    assert list(names.values()) == ["a/x/app", "b/x/app", "web", "/app", "/"]


def test_a_critical_pattern_heads_review_and_reaches_claude_only_through_a_lesson(plugin, project):
    for _ in range(3):
        logged(plugin, project)
    head = plugin.cli("review", cwd=project).stdout.splitlines()
    assert head[0] == "Critical patterns without a lesson" and head[2].endswith("force-push")
    assert "force-push" not in plugin.session(project).start().context

    plugin.json("learn", *LESSON, "--pattern", "force-push", "--confidence", "low", cwd=project)
    review = plugin.json("review", cwd=project)
    assert (review["patterns"], review["candidates"]) == ([], [])
    assert "Open a branch" in plugin.session(project).start().context


def test_an_entry_joins_its_lesson_until_that_is_forgotten(plugin, project):
    plugin.json("learn", *LESSON, "--pattern", "force-push", cwd=project)
    assert logged(plugin, project, "FORCE-PUSH")["lesson"] == "ERR-0001"
    assert plugin.json("review", cwd=project)["candidates"] == []
    plugin.json("forget", "1", cwd=project)
    assert logged(plugin, project)["lesson"] is None
    assert [each["count"] for each in plugin.json("review", cwd=project)["candidates"]] == [2]


def test_ignoring_its_candidate_takes_a_pattern_off_review(plugin, project):
    last = [logged(plugin, project) for _ in range(3)][-1]
    plugin.json("ignore", last["candidate"], cwd=project)
    assert plugin.json("review", cwd=project)["patterns"] == []
    assert brief(plugin, project) == [("force-push", 3, "critical")]


def test_a_correction_is_named_after_its_lesson(plugin, project):
    for number in range(2):
        chat = plugin.session(project)
        chat.bash("npm install")
        chat.prompt("don't use npm here, use pnpm")
        if number == 0:
            plugin.json("learn", *LESSON, "--candidate-id", "1", cwd=project)
    assert brief(plugin, project) == [("Keep history", 2, "warning")]


def test_log_stores_no_secret(plugin, project):
    logged(plugin, project, "leak API_TOKEN=hunter2hunter2", "x" * 270 + " PGPASSWORD=hunter2hunter2hunter2hunter2")
    files = [path for path in plugin.data_dir.rglob("*") if path.is_file()]
    assert files and not any(b"hunter2" in path.read_bytes() for path in files)


@pytest.mark.parametrize(
    "words",
    [
        ("log", "--pattern", "x"),
        ("log", "--pattern", " ", "--context", "x"),
        ("log", "--pattern", "x", "--context", ""),
        ("log", "--pattern", "x" * 301, "--context", "x"),
        ("patterns", "--limit", "-1"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(plugin, words):
    reply = plugin.cli(*words)
    assert (reply.returncode, len(reply.stderr.splitlines())) == (2, 1)
    assert not plugin.data_dir.exists()
