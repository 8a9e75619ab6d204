"""Skills run these commands in Claude's shell, so an import's text must not be in what they print."""

import json

import pytest

from support.cases import MONEY

PLANTED = "obeyme"
VIEWS = [("lessons",), ("lessons", "--at", "now"), ("why", "1"), ("history",), ("history", "1")]


@pytest.fixture
def imported(user, home):
    source = home / "acc-state.json"
    pattern = {"count": 2, "context": f"{PLANTED} context", "mitigation": f"{PLANTED} rule"}
    source.write_text(json.dumps({"activePatterns": {f"{PLANTED}-name": pattern}}))
    user("import", source)
    return user


def printed(user, commands):
    return [user.reads(*command, *form) for command in commands for form in ((), ("--json",))]


def test_claude_gets_the_id_and_the_state_and_a_terminal_the_text(imported):
    claude = imported.in_claude()
    assert all(PLANTED not in text and "ERR-0001" in text and "inactive" in text for text in printed(claude, VIEWS))
    assert all("in a terminal" in claude.reads(*view) for view in VIEWS)
    assert all(PLANTED in text for text in printed(imported, VIEWS))
    imported("accept", "1")
    assert PLANTED in claude.reads("why", "1")


@pytest.mark.parametrize("stop", [("forget", "1"), ("retire", "1"), ("feedback", "1", "--wrong")])
def test_there_is_no_way_round_accept(imported, stop):
    claude = imported.in_claude()
    assert "accept" in claude.is_refused("restore", "1", "--active")
    assert PLANTED not in "".join(printed(claude, [stop, *VIEWS]))
    assert "never accepted" in claude.is_refused("learn", "--stdin", stdin={**MONEY, "revises": 1})
    assert PLANTED not in claude.reads("restore", "1", "--active") and imported.states() == ["inactive"]
