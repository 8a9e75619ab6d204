"""A test command fails all day, for reasons that have nothing to do with one another."""

from support.cases import learn

ROUNDING = ("npm test", 1, "AssertionError: expected 3 to equal 4")
UNRELATED = ("npm test", 1, "TypeError: cannot read properties of undefined")
PASSES = ("npm test", 0, "4 passing")
LESSON = {"title": "Rounding twice", "cause": "Each step rounds", "rule": "Round last", "candidate_id": "CAND-0001"}


def candidates(plugin, project):
    return [(each["id"], each["recovered"]) for each in plugin.json("review", "--all", cwd=project)["candidates"]]


def test_a_lesson_is_for_its_own_error_and_the_next_error_can_be_reviewed(plugin, project, chat):
    chat.bash(*ROUNDING)
    chat.bash(*PASSES)
    learn(plugin, project, LESSON)
    later = plugin.session(project)
    assert later.bash(*UNRELATED)[1].context == ""
    assert "repeats     0" in plugin.cli("why", "1", cwd=project).stdout
    assert candidates(plugin, project) == [("CAND-0002", False)]
    assert "ERR-0001" in later.bash("npm test", 1, "AssertionError: expected 17 to equal 18")[1].context


def test_an_earlier_recovery_is_no_evidence_for_another_error(plugin, project, chat):
    for call in (ROUNDING, PASSES, UNRELATED):
        chat.bash(*call)
    assert candidates(plugin, project) == [("CAND-0001", False)]
    assert "TypeError" in plugin.cli("review", "--all", cwd=project).stdout
