import json
import os
import subprocess

import pytest

from support.scripted_host import bash
from support.team import DATES, PNPM, capsule_of

MARKER = "zebra-marker"
MARKED = {
    **dict.fromkeys(("title", "cause", "rule", "tags", "subject", "signature"), f"Deploy {MARKER}"),
    "guard": {"pattern": f"echo {MARKER}", "replacement": MARKER},
    "evidence": dict.fromkeys(("verified", "wrong", "fix"), MARKER),
}
THIRD = {"title": "Stale fixtures", "cause": "They are cached", "rule": "Rebuild fixtures first"}


def test_the_user_is_told_once_for_each_set_of_new_lessons(reader):
    reader.pull(capsule_of(DATES, THIRD))
    assert not reader.session().subagent().start().stdout
    assert "2 new lessons" in reader.is_told()
    assert not reader.is_told()
    reader.pull(capsule_of(DATES).encode("utf-16"))
    assert not reader.is_told()
    reader.cli("import")
    reader.pull(capsule_of(DATES, MARKED))
    assert "1 new lesson." in reader.is_told()


def test_nobody_is_told_of_lessons_that_they_have(author, reader):
    author.learn(PNPM, {**DATES, "rule": f"See {author.project}/README.md"})
    author.pull(author.cli("export").stdout)
    assert not author.is_told()
    reader.learn(PNPM)
    reader.pull(author.cli("export", "1").stdout)
    assert not reader.is_told()


def test_the_capsule_is_the_one_at_the_top_of_this_worktree(reader):
    tree = reader.plugin.home / "tree"
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for words in (["commit", "--allow-empty", "-m", "first"], ["worktree", "add", tree]):
        subprocess.run([*git, *words], cwd=reader.project, check=True, capture_output=True)
    reader.capsule, reader.project = tree / ".claude" / "my-error.json", tree / "web"
    reader.project.mkdir()
    reader.pull(capsule_of(DATES))
    assert "1 new lesson" in reader.is_told()
    assert len(reader.json("accept", "--all")) == 1


ODD_FILES = {
    "pipe": (os.mkfifo, False),
    "folder": (os.mkdir, False),
    "link to itself": (lambda path: path.symlink_to(path), False),
    "empty": (lambda path: path.touch(), False),
    "huge": (lambda path: (path.touch(), os.truncate(path, 51 * 2**20)), True),
    "binary": (lambda path: path.write_bytes(bytes(range(128, 256))), True),
    "nested": (lambda path: path.write_text("[" * 100_000), True),
    "tampered": (lambda path: path.write_text(capsule_of(DATES).replace("UTC", "EST")), True),
}


@pytest.mark.parametrize("kind", ODD_FILES)
def test_no_file_can_fail_the_start_of_a_session(reader, kind):
    make, is_mentioned = ODD_FILES[kind]
    reader.learn(PNPM)
    reader.capsule.parent.mkdir()
    make(reader.capsule)
    reply = reader.session().start()
    assert PNPM["title"] in reply.context
    assert ("could not be checked" in reply.message) == is_mentioned
    assert not reader.is_told()
    assert not (reader.plugin.data_dir / "faults").exists()
    assert reader.cli("import").returncode == 2


@pytest.mark.parametrize(
    "text",
    [
        capsule_of(MARKED),
        capsule_of({**MARKED, "guard": {"pattern": "a", "tool": MARKER, MARKER: MARKER}}),
        capsule_of({"title": {MARKER: MARKER}}),
        capsule_of(version=MARKER, format=MARKER),
        f"<<<<<<< {MARKER}\n{{",
        json.dumps({"activePatterns": {MARKER: {"count": MARKER}}}),
    ],
    ids=range(6),
)
def test_nothing_in_a_capsule_is_shown_in_claudes_shell(reader, text):
    reader.pull(text)
    replies = [reader.session().start()]
    commands = ("import --json", "import", "export", "export --team", "lessons", "lessons --json", "review --json")
    commands += ("why 1", "why 1 --json", "history --json", "patterns --json")
    replies += [reader.through_claude(*command.split()) for command in commands]
    assert [reply for reply in replies if MARKER in reply.stdout + reply.stderr or "Traceback" in reply.stderr] == []


def test_in_the_real_client_a_capsule_reaches_the_model_only_after_accept(host, plugin, project):
    (project / ".claude").mkdir()
    (project / ".claude" / "my-error.json").write_text(capsule_of(MARKED))
    run = host.run(project, "deploy", [bash(f"python3 {plugin.root}/scripts/my_error.py import"), "done"])
    assert run.model_saw("Imported 1 new lesson") and not run.model_saw(MARKER)
    plugin.cli("accept", "1", "--confidence", "high", cwd=project)
    assert host.run(project, "deploy", ["done"]).model_saw(MARKER)


def test_accept_all_means_what_was_read(reader):
    reader.pull(capsule_of(DATES))
    reader.cli("import")
    reader.pull(capsule_of(DATES, THIRD))
    reader.cli("accept", "--all")
    assert reader.states() == {DATES["title"]: "active"}


def test_two_people_keep_one_capsule(author, reader):
    def titles(person):
        return [lesson["title"] for lesson in json.loads(person.capsule.read_text())["lessons"]]

    author.learn(PNPM, DATES)
    assert author.json("export", "--team")["changed"] and not author.json("export", "--team")["changed"]
    reader.pull(author.capsule.read_bytes())
    reader.learn(THIRD)
    reader.cli("export", "--team")
    assert titles(reader) == [DATES["title"], PNPM["title"], THIRD["title"]]
    reader.cli("accept", "--all")

    author.pull(reader.capsule.read_bytes())
    author.cli("forget", "1")
    author.learn({**DATES, "title": "Invoice zones", "rule": "Store the zone too", "revises": "2"})
    author.cli("export", "--team")
    assert titles(author) == ["Invoice zones", THIRD["title"]]

    reader.pull(author.capsule.read_bytes())
    assert not reader.json("export", "--team")["changed"]
    reader.cli("import")
    assert reader.states()[DATES["title"]] == "active"
    assert "in place of ERR-0002" in reader.cli("accept", "--all").stdout
    assert (reader.states()[DATES["title"]], reader.states()["Invoice zones"]) == ("superseded", "active")
    reader.cli("rollback", "4")
    assert reader.states()[DATES["title"]] == "active"


def test_a_capsule_cannot_replace_a_global_lesson(author):
    author.learn({**DATES, "scope": "global"})
    author.pull(capsule_of({**THIRD, "replaces": [author.json("export")["lessons"][0]["id"]]}))
    author.cli("accept", "--all")
    assert author.states() == {DATES["title"]: "active", THIRD["title"]: "active"}


def test_a_rollback_does_not_activate_what_was_never_accepted(author, reader):
    author.learn(DATES)
    reader.cli("import", "-", stdin=author.cli("export").stdout)
    author.learn({**THIRD, "revises": "1"})
    reader.cli("import", "-", stdin=author.cli("export").stdout)
    reader.cli("accept", "2")
    assert reader.states()[DATES["title"]] == "superseded"
    reader.cli("rollback", "2")
    assert reader.states()[DATES["title"]] in ("inactive", "superseded")


def test_a_damaged_or_linked_capsule_is_not_overwritten(author):
    author.learn(DATES)
    author.pull("<<<<<<< HEAD\n")
    assert "merge conflict" in author.cli("export", "--team").stderr
    assert author.capsule.read_text() == "<<<<<<< HEAD\n"
    outside = author.plugin.home / "notes"
    outside.touch()
    author.capsule.unlink()
    author.capsule.symlink_to(outside)
    assert "out of the project" in author.cli("export", "--team").stderr
    assert outside.read_text() == ""
