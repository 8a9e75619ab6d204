"""A lesson that its author gives up stops for the teammates who accepted it."""

import pytest

from support.team import DATES, PNPM, capsule_of


def share(author, reader):
    author.json("export", "--team")
    reader.pull(author.capsule.read_bytes())


def is_denied(person):
    return bool(person.session().before("npm install left-pad").denial)


@pytest.fixture(autouse=True)
def _both_enforce_the_authors_guard(author, reader):
    author.learn(PNPM, DATES)
    share(author, reader)
    reader.json("accept", "--all", "--confidence", "high")
    reader.json("mode", "--set", "ENFORCE")
    assert is_denied(reader)


@pytest.mark.parametrize("giving_up", ["forget", "retire"])
def test_it_stops_at_the_next_session_with_one_line(author, reader, giving_up):
    author.json(giving_up, "1")
    share(author, reader)
    start = reader.session().start()
    assert start.message.count("ERR-0002 was withdrawn by its author") == 1
    assert DATES["title"] in start.context and PNPM["title"] not in start.context + start.message
    assert not is_denied(reader)
    assert reader.states() == {DATES["title"]: "active", PNPM["title"]: "retired"}
    assert "withdrawn" not in reader.session().start().message


def test_import_stops_it_and_restore_keeps_it(author, reader):
    author.json("forget", "1")
    share(author, reader)
    assert reader.json("import")["withdrawn"] == ["ERR-0002"] and not is_denied(reader)
    reader.json("restore", "2", "--active")
    assert reader.json("import")["withdrawn"] == [] and is_denied(reader)


def test_absence_stops_nothing(reader):
    reader.pull(capsule_of(DATES))
    reader.session().start()
    assert reader.json("import")["withdrawn"] == [] and is_denied(reader)


def test_only_the_author_withdraws(reader):
    reader.json("forget", "2")
    exported = reader.json("export", "--team")
    assert (exported["lessons"], exported["withdrawn"], exported["changed"]) == (2, [], False)


def test_a_lesson_that_is_shared_again_waits_to_be_accepted(author, reader):
    author.json("retire", "1")
    share(author, reader)
    reader.json("import")
    author.json("restore", "1", "--active")
    share(author, reader)
    assert "1 new lesson" in reader.is_told()
    assert reader.json("import")["waiting"] == ["ERR-0002"] and not is_denied(reader)
    reader.json("accept", "--all")
    assert is_denied(reader)


def test_a_revision_that_is_rolled_back_gives_way_to_its_predecessor(author, reader):
    author.learn({**DATES, "title": "Invoice zones", "rule": "Store the zone too", "revises": "2"})
    share(author, reader)
    reader.json("accept", "--all")
    assert reader.states()[DATES["title"]] == "superseded"
    author.json("rollback", "3")
    share(author, reader)
    assert reader.json("import")["withdrawn"] == ["ERR-0003"]
    assert reader.states()[DATES["title"]] == "active"
