"""The team's capsule as releases wrote it, and as git merges it."""

import json
import subprocess

import pytest

from support.driver import ROOT
from support.team import DATES, PNPM, Person

CAPSULES = ROOT / "tests" / "data" / "capsules"
IN_BOTH = {PNPM["title"], "Edited generated code", "Invoice zones"}


def titled(title):
    return {"title": title, "cause": "It was seen", "rule": f"Mind {title}"}


def git(person, *words):
    argv = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *map(str, words)]
    return subprocess.run(argv, cwd=person.project, env=person.plugin.env, capture_output=True).returncode


def export_and_commit(person):
    person.json("export", "--team")
    assert git(person, "add", "-A") == git(person, "commit", "-m", "Share lessons") == 0


def merge(person, other):
    """Return whether git merged the two clones without a conflict."""
    assert git(person, "fetch", other.project, "HEAD") == 0
    return git(person, "merge", "FETCH_HEAD") == 0


def newcomer_gets(capsule, tmp_path):
    newcomer = Person(tmp_path / "newcomer")
    newcomer.pull(capsule.read_bytes())
    return {lesson["title"] for lesson in newcomer.json("import")["lessons"]}


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_capsule_is_imported_with_its_guards(reader, version):
    reader.pull((CAPSULES / f"version-{version}.json").read_bytes())
    accepted = {lesson["title"]: lesson for lesson in reader.json("accept", "--all")}
    (automatic,) = accepted.keys() - IN_BOTH
    assert len(accepted) == 4 and "git status" in accepted[automatic]["rule"] and not accepted[automatic]["guard"]
    assert [accepted[title]["guard"]["expires_at"] for title in (PNPM["title"], "Edited generated code")] == [None] * 2
    reader.json("mode", "--set", "ENFORCE")
    assert "pnpm add" in reader.session().before("npm install left-pad").denial
    assert "schema.yaml" in reader.session().edit("gen/client.ts", "a", "b")[0].denial


@pytest.mark.parametrize("version", [1, 2])
def test_an_export_into_a_stored_capsule_keeps_its_ids_and_withdrawals(author, reader, version):
    stored = (CAPSULES / f"version-{version}.json").read_text()
    reader.pull(stored)
    reader.json("import")
    author.pull(stored)
    author.learn(titled("Mine"))
    author.json("export", "--team")
    before, after = json.loads(stored), json.loads(author.capsule.read_text())
    assert (before["version"], after["version"], after["withdrawn"]) == (version, 2, before.get("withdrawn", []))
    assert {each["id"] for each in before["lessons"]} < {each["id"] for each in after["lessons"]}
    reader.pull(author.capsule.read_bytes())
    assert [lesson["title"] for lesson in reader.json("import")["lessons"]] == ["Mine"]


@pytest.fixture
def clones(author, reader):
    author.learn(titled("Bees"), titled("Dogs"), titled("Moths"), titled("Owls"))
    export_and_commit(author)
    assert merge(reader, author)


@pytest.mark.usefixtures("clones")
def test_what_git_merges_cleanly_stays_readable(author, reader, tmp_path):
    author.learn(titled("Ants"))
    author.json("forget", "2")
    export_and_commit(author)
    reader.learn(titled("Yaks"))
    export_and_commit(reader)
    assert merge(reader, author)
    assert len(json.loads(reader.capsule.read_text())["withdrawn"]) == 1
    assert newcomer_gets(reader.capsule, tmp_path) == {"Ants", "Bees", "Moths", "Owls", "Yaks"}


@pytest.mark.usefixtures("clones")
@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_a_conflict_is_mended_by_keeping_both_sides(author, reader, tmp_path, style):
    author.learn(titled("Wasps"))
    export_and_commit(author)
    reader.learn(titled("Yaks"))
    export_and_commit(reader)
    git(reader, "config", "merge.conflictStyle", style)
    assert not merge(reader, author)
    assert "export --team --merge" in reader.cli("import").stderr
    assert reader.json("export", "--team", "--merge")["lessons"] == 6
    assert newcomer_gets(reader.capsule, tmp_path) == {"Bees", "Dogs", "Moths", "Owls", "Wasps", "Yaks"}


def test_an_entry_that_was_edited_is_refused(author, reader):
    author.learn(DATES)
    author.json("export", "--team")
    reader.pull(author.capsule.read_text().replace("UTC", "EST"))
    assert "the checksum of lesson 1 does not match" in reader.cli("import").stderr
