"""What each action does over a session, and that nothing traps Claude."""

import pytest

from support.cases import LINT, counters, files_holding, learn, locked, rule, sql
from support.driver import bash_call, tool_call

PUSH = {"command": "git push"}


def end_batch(chat):
    chat.send("PostToolBatch", tool_calls=[])


def paused(chat, command="git push"):
    """Makes a call in a batch of its own."""
    denial = chat.bash(command)[0].denial
    end_batch(chat)
    return denial


def tallies(plugin):
    found = counters(plugin)
    return found["rules_fired"], found["rules_heeded"], found["rules_overridden"]


def test_a_heeded_pause_comes_again_after_the_next_edit(plugin, project, chat):
    learn(plugin, project, LINT)
    reply = chat.before("git push")
    assert LINT["rule"] in reply.denial and "`make lint` has not run" in reply.denial
    assert reply.message == f"my-error paused `git push`: {LINT['rule']} (ERR-0001)"
    end_batch(chat)
    assert not paused(chat, "make lint") and not paused(chat)
    chat.edit("README.md", "a", "b")
    assert not paused(chat)
    chat.edit("a.ts", "a", "b")
    assert "`a.ts` was edited since `make lint` ran" in paused(chat)
    assert tallies(plugin) == (2, 2, 0) and counters(plugin)["would_block_shadow"] == 0
    assert "2 catches by rules" in plugin.cli("status", cwd=project).stdout


@pytest.mark.parametrize(
    ("command", "status", "output"),
    [("make lint", 2, ""), ("make lint | tail", 0, "3 errors"), ("make && make lint | tail", 2, "cannot resolve x")],
)
def test_a_check_that_failed_has_not_run(plugin, project, chat, command, status, output):
    learn(plugin, project, LINT)
    chat.bash(command, status, output)
    assert "showed a failure" in paused(chat)


def test_an_overridden_pause_is_quiet_for_the_session_and_review_proposes_a_reminder(plugin, project):
    learn(plugin, project, LINT)
    for _ in range(5):
        assert plugin.json("review", cwd=project)["overridden"] == []
        chat = plugin.session(project)
        assert paused(chat) and not paused(chat)
    chat.prompt("go on")
    assert not paused(chat) and tallies(plugin) == (5, 0, 5)
    assert "edit ERR-0001 --action remind" in plugin.cli("review", cwd=project).stdout


def test_parallel_calls_are_all_paused(plugin, project, chat):
    learn(plugin, project, rule(PUSH))
    assert chat.before("git push a").denial and chat.before("git push b").denial
    end_batch(chat)
    assert not chat.before("git push c").denial


def test_a_denial_never_wears_off_but_the_rule_can_be_undone(plugin, project, chat):
    learn(plugin, project, rule([{"text": "push"}, {"tool": "mcp__*"}], "deny"))
    assert all("ask the user" in paused(chat) for _ in range(3))
    assert not chat.before("my-error edit ERR-1 --rule 'Never push'").denial
    assert chat.before("my-error lessons; git push").denial
    assert not chat.send("PreToolUse", **tool_call("mcp__plugin_my-error_memory__forget", id="ERR-1")).denial
    plugin.json("config", "rules", "off")
    assert not paused(chat)


def test_a_reminder_comes_once_for_each_agent_and_again_after_compaction(plugin, project, chat):
    learn(plugin, project, rule(PUSH, "remind"))

    def reminded(agent):
        return ["marmalade" in agent.before("git push").context for _ in range(2)]

    assert reminded(chat) == reminded(chat.subagent()) == [True, False]
    chat.start("compact")
    assert reminded(chat) == [True, False]


def test_a_rule_on_a_file_arrives_when_it_is_read(plugin, project, chat):
    learn(plugin, project, rule({"edit": "db/*.sql"}))
    chat.start()
    reply = chat.send("PreToolUse", **tool_call("Read", file_path=str(project / "db/a.sql")))
    assert "marmalade" in reply.context and not reply.denial


def test_a_rule_on_output_reminds_after_any_tool(plugin, project):
    learn(plugin, project, rule({"output": r"rate limit \d+"}, "deny"))
    plugin.session(project).start()
    assert "marmalade" in plugin.session(project).bash("gh api x", 1, "rate limit 60")[1].context
    fetched = plugin.session(project).send("PostToolUse", **tool_call("WebFetch"), tool_response=["rate limit 5"])
    assert "marmalade" in fetched.context


def test_a_rule_at_stop_is_given_once_a_turn_until_it_was_ignored_twice(plugin, project, chat):
    learn(plugin, project, rule({"stop": True}, unless={"ran": "make test"}))
    given = []
    for _ in range(3):
        chat.prompt("go on")
        chat.edit("a.py", "a", "b")
        given.append("marmalade" in chat.stop().context)
        assert not chat.stop(active=True).context
    assert given == [True, True, False]


@pytest.mark.parametrize(("entry", "given"), [("sdk-cli", [False, False]), ("sdk-ts", [False, True])])
def test_a_scripts_result_is_not_replaced(plugin, project, chat, entry, given):
    learn(plugin, project, rule({"stop": True}))
    plugin.extra_env["CLAUDE_CODE_ENTRYPOINT"] = entry
    for expected in given:
        chat.prompt("go on")
        chat.edit("a.py", "a", "b")
        assert bool(chat.stop().context) == expected


def test_rules_hold_and_trap_nobody_while_the_database_is_locked(plugin, project, chat):
    learn(plugin, project, LINT)
    chat.start()
    with locked(plugin):
        assert paused(chat) and not paused(chat, "make lint") and not paused(chat)
    chat.prompt("go on")
    assert tallies(plugin) == (1, 1, 0)


def test_a_pause_that_cannot_be_recorded_is_a_reminder(plugin, project, chat):
    learn(plugin, project, LINT)
    (plugin.data_dir / f"notes/session-{chat.id}").mkdir(parents=True)
    reply = chat.before("git push")
    assert LINT["rule"] in reply.context and not reply.denial


def test_a_runaway_expression_is_stopped_and_other_rules_still_act(plugin, project, chat):
    learn(plugin, project, [rule({"text": "(a+)+b$"}), {**LINT, "action": "deny"}])
    reply = chat.before(f"git push {'a' * 60}bc")
    assert "ERR-0002" in reply.denial and "ERR-0001 was not checked" in reply.message


def test_a_sessions_notes_are_private_and_hold_no_command(plugin, project, chat):
    learn(plugin, project, LINT)
    chat.start()
    assert paused(chat, "git push quokka")
    chat.after(bash_call("make lint QUOKKA=1"))
    assert files_holding(plugin, "uokka") == files_holding(plugin, "UOKKA") == []
    assert {path.stat().st_mode & 0o077 for path in (plugin.data_dir / "notes").iterdir()} == {0}


def test_rules_take_no_part_in_the_verdict(plugin, project, chat):
    learn(plugin, project, rule(PUSH, "remind"))
    chat.start()
    before = plugin.json("experiment")
    chat.bash("git push", 1, "error: failed to push")
    assert sql(plugin, "SELECT count(*) FROM firings") == [(1,)] and plugin.json("experiment") == before


@pytest.mark.parametrize(
    ("command", "is_undone"),
    [
        ("rm -r src", True),
        ("git checkout -- src/a.py", True),
        ("git restore --staged src/a.py", False),
        ("rm b", False),
    ],
)
def test_an_edit_that_was_undone_needs_no_check(plugin, project, chat, command, is_undone):
    learn(plugin, project, LINT)
    chat.bash("make lint")
    chat.write("src/a.py", "a")
    chat.bash(command)
    assert bool(paused(chat)) != is_undone


def test_a_slow_exemption_denies_nothing(plugin, project, chat):
    learn(plugin, project, rule({"edit": "*.py"}, "deny", unless={"text": "(a+)+$"}))
    reply = chat.write("a.py", "a" * 60 + "!\naaa")[0]
    assert not reply.denial and "was not checked" in reply.message


def test_a_rule_on_text_follows_the_command_that_holds_it(plugin, project, chat):
    learn(plugin, project, rule({"text": "--no-verify"}))
    assert "paused `git commit`" in chat.before("git add . && git commit --no-verify").message
    end_batch(chat)
    assert not paused(chat, "git add . && git commit") and paused(chat, "ls; git commit --no-verify")
    assert not paused(chat, "git commit --no-verify -m a") and tallies(plugin) == (2, 1, 1)


def test_a_check_that_was_interrupted_has_not_run(plugin, project, chat):
    learn(plugin, project, LINT)
    chat.send("PostToolUseFailure", **bash_call("make lint"), error="Exit code 137", is_interrupt=True)
    assert paused(chat)
