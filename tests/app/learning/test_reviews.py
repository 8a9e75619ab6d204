"""What Claude is asked to review at the end of a turn, and what `review` lists."""

from support.cases import MONEY, counters, learn, not_found, sql


def recovers(chat, command):
    chat.bash(command, 1, "Error: it went badly")
    chat.bash(command)
    return chat.stop().context


def test_a_failure_does_not_use_up_the_review_of_a_correction(chat):
    assert "./deploy" in recovers(chat, "./deploy")
    assert not recovers(chat, "./migrate")
    chat.prompt("no, don't deploy on Fridays")
    assert "Fridays" in chat.stop().context
    chat.prompt("you forgot the changelog")
    assert not chat.stop().context


def test_a_failed_edit_is_never_reviewed(chat, plugin):
    chat.edit("a.py", "a", "b", "EACCES: permission denied")
    chat.edit("a.py", "a", "b")
    assert counters(plugin)["failures_captured"] == 1 and not chat.stop().context


def test_after_three_fruitless_reviews_only_what_came_back_is_asked(plugin, project):
    asked = [bool(recovers(plugin.session(project), f"./job{number}")) for number in (1, 2, 3, 4, 4, 5)]
    assert asked == [True, True, True, False, True, False]
    learn(plugin, project, MONEY)
    assert recovers(plugin.session(project), "./job6")


def test_review_lists_only_what_deserves_a_decision(plugin, project):
    for number in range(3):
        chat = plugin.session(project)
        chat.bash("npm test", 1, "1 failing")
        chat.bash("cargo build", 101, "error[E0308]: mismatched types")
        chat.edit("a.py", "a", "b", "EACCES: permission denied")
        chat.bash(*not_found("jq ."))
        chat.bash(*not_found(f"once{number}"))
    sql(plugin, "UPDATE candidates SET last_at = last_at - 2 * 86400 WHERE command != 'once2'")
    listed = plugin.json("review", cwd=project)
    assert [each["command"] for each in listed["candidates"]] == ["jq .", "once2"]
    severities = [each["severity"] for each in plugin.json("patterns", cwd=project)]
    assert severities == ["critical", *["normal"] * 6]
    assert len(plugin.json("review", "--all", cwd=project)["candidates"]) == 7


def test_why_takes_a_candidate_and_ignore_takes_many(chat, plugin, project):
    for program in ("jq", "yq", "rg"):
        chat.bash(*not_found(program))
    assert "jq: command not found" in plugin.cli("why", "CAND-1", cwd=project).stdout
    assert plugin.cli("ignore", "CAND-1", "CAND-9", cwd=project).returncode == 2
    assert plugin.json("why", "CAND-1", cwd=project)["state"] == "open"
    assert len(plugin.json("ignore", "CAND-1,", "2", cwd=project)) == 2
    assert [each["id"] for each in plugin.json("review", cwd=project)["candidates"]] == ["CAND-0003"]
