"""Facts through the real hooks: learning, telling, denying, and letting go."""

import time
from dataclasses import replace

from myerror.core.repairs import refusals
from support.cases import MONEY, Transcript, counters, learn, not_found, sql
from support.driver import bash_call, tool_call

MONGO = not_found("mongosh --quiet")
VENV_PYTEST = (".venv/bin/pytest -q", 0, "1 passed")


def facts(plugin, project, *keys):
    return [tuple(fact[key] for key in keys) for fact in plugin.json("facts", "--all", cwd=project)]


def denying(plugin):
    plugin.json("config", "facts", "deny")
    return replace(plugin, extra_env={**plugin.extra_env, "MY_ERROR_MODE": "ENFORCE"})


def fail(chat, call, error):
    chat.send("PreToolUse", **call)
    return chat.send("PostToolUseFailure", **call, error=error, is_interrupt=False)


def test_a_fact_is_told_and_scored_but_is_no_lesson_and_denies_only_when_asked(plugin, project, chat):
    assert chat.bash(*MONGO)[1].context == "" and "mongosh" not in plugin.session(project).start().context
    enforcing = replace(plugin, extra_env={"MY_ERROR_MODE": "ENFORCE"})
    before, after = enforcing.session(project).bash(*MONGO)
    assert before.denial is None and "failed this way before" in after.context
    assert "[ERR-0001] `mongosh` cannot be run" in plugin.session(project).start().context
    counts = {name: count for name, count in counters(plugin).items() if count}
    assert counts == {"failures_captured": 1, "fact_hits": 1} and plugin.json("lessons", "--all") == []
    learn(plugin, project, MONEY)
    for exported in (plugin.cli("export", *more, cwd=project).stdout for more in ([], ["--all"])):
        assert MONEY["title"] in exported and "mongosh" not in exported
    assert "is a fact" in plugin.cli("export", "1", cwd=project).stderr

    later = denying(plugin).session(project)
    assert "cannot be run" in later.before("mongosh x").denial
    assert later.before("mongosh x # my-error:allow").denial is None
    plugin.json("forget", "1")
    assert later.bash(*MONGO)[0].denial is None and facts(plugin, project, "standing") == [("stopped",)]


def test_a_fact_gains_its_fix_in_place_unless_that_came_in_the_same_batch(plugin, project, chat):
    chat.batch(not_found("pytest -q"), VENV_PYTEST)
    assert facts(plugin, project, "id") == [("ERR-0001",)]
    chat.bash(*VENV_PYTEST)
    assert sql(plugin, "SELECT id, source FROM lessons") == [(1, "convention")]


def test_a_fact_is_silent_once_path_has_the_program_and_ends_with_a_success(plugin, project, chat, home):
    chat.bash(*MONGO)
    (home / "mongosh").touch(0o755)
    gained = replace(plugin, extra_env={"PATH": f"{plugin.env['PATH']}:{home}"})
    assert denying(gained).session(project).before("mongosh x").denial is None
    chat.bash("mongosh x", 0, "ok")
    chat.bash(*MONGO)
    assert facts(plugin, project, "state", "false_alarms") == [("retired", 1)]


def test_the_table_follows_the_shell_until_an_error_knows_better(plugin, project):
    bash, zsh = (
        denying(replace(plugin, extra_env={"SHELL": shell})).session(project) for shell in ("/bin/bash", "zsh")
    )
    bash.start()
    assert (bash.before("echo ===").denial, "unquoted" in zsh.before("echo ===").denial) == (None, True)
    after = bash.bash("for path in a; do wc $path; done", 127, "(eval):1: command not found: wc")[1]
    assert "`path` is `PATH`" in after.context and bash.before("path=a; ls").denial
    assert bash.before("wc a").denial is None


def test_an_empty_search_after_a_drift_is_explained(plugin, project, chat):
    for folder in ("site", "shop"):
        (project / folder).mkdir()
    chat.start()
    call = {**bash_call("git log -- shop"), "cwd": str(project / "site")}
    assert chat.send("PreToolUse", **call).stdout == ""
    assert "The shell is in `site`, which has no `shop`" in chat.after(call).context
    assert counters(plugin)["fact_hits"] == 1


def test_a_drift_is_not_held_against_a_removal_or_a_path_that_the_call_may_make(plugin, project):
    for folder in ("web", "dist"):
        (project / folder).mkdir()
    chat, absent = denying(plugin).session(project), "cannot access 'dist': No such file or directory"

    def told(command, *result):
        call = {**bash_call(command), "cwd": str(project / "web")}
        assert chat.send("PreToolUse", **call).denial is None
        return chat.after(call, *result).context

    for removal in ("rm -rf dist", "git rm -r dist", "find dist -delete", "find dist | xargs rm", "cd dist && rm a"):
        assert told(removal) == ""
    assert told("make && ls dist && rm -r dist", 2, f"ls: {absent}") == ""
    assert told("npm run build && ls dist", 0, "main.js") == ""
    assert "which has no `dist`" in told("npm run build && ls dist", 2, f"ls: {absent}")
    assert chat.send("PreToolUse", **{**bash_call("git status; ls dist"), "cwd": str(project / "web")}).denial


def test_explain_knows_reads_and_mcp_calls_and_uses_the_states_that_facts_shows(plugin, project):
    def said(*arguments):
        return " ".join(plugin.cli("explain", *arguments, cwd=project).stdout.split())

    missing = "'id' is a required property"
    assert "`docs/x.md` does not exist" in said("docs/x.md", "--output", "File does not exist.", "--json")
    assert "needs the parameter `id`" in said("mcp__a__b", "--output", missing, "--json")
    for of_read, of_tool in (("failed in one session", "in a second session"), ("1 (recurred)", "2 (recurred)")):
        chat = plugin.session(project)
        fail(chat, tool_call("Read", file_path=str(project / "docs/x.md")), "File does not exist.")
        fail(chat, tool_call("mcp__a__b", q=1), missing)
        assert of_read in said("docs/x.md") and of_tool in said("mcp__a__b")
    assert "No failure" in said("docs/y.md")
    plugin.json("forget", "1")
    assert "ERR-0001 (stopped)" in said("docs/x.md")
    chat.bash(*MONGO)
    assert "ERR-0003 (new)" in said()
    chat.bash("brew install mongosh")
    chat.before("mongosh x")
    assert facts(plugin, project, "id", "standing").count(("ERR-0003", "maybe cured")) and "(maybe cured)" in said()


def test_a_missing_file_needs_two_sessions_and_names_the_line_that_sent_claude_there(plugin, project, chat):
    (project / "CLAUDE.md").write_text("Never read guide.md twice.\nSee docs/guide.md.\nRead `guide.md` first.\n")
    chat.start()
    for session in (chat, chat, plugin.session(project)):
        assert sql(plugin, "SELECT id FROM lessons") == []
        told = fail(session, tool_call("Read", file_path=str(project / "guide.md")), "File does not exist.").context
        assert "CLAUDE.md:3 names it" in told
    assert "`guide.md` does not exist. (CLAUDE.md:3" in plugin.session(project).start().context
    (project / "guide.md").touch()
    assert "guide.md" not in plugin.session(project).start().context


def test_other_tools_and_hooks_leave_facts_but_no_secret(plugin, project):
    token = "ghp_" + "a1B2" * 9
    for chat in (plugin.session(project), plugin.session(project)):
        chat.start()
        fail(chat, tool_call("mcp__t__find", labels=token), f"-32602: labels: Expected array, received {token}")
        reasons = {"npm i": "Use pnpm, not npm.", "curl x": f"curl may not send {token}"}
        denied = [
            {**bash_call(command), "tool_response": f"PreToolUse:Bash hook error: [./check.sh]: {reason}"}
            for command, reason in reasons.items()
        ]
        chat.send("PostToolBatch", tool_calls=denied)
    assert facts(plugin, project, "rule") == [
        ("`mcp__t__find` does not take a string as `labels`.",),
        ('A hook has denied `npm i`, saying: "Use pnpm, not npm."',),
    ]
    assert not any(token.encode() in path.read_bytes() for path in plugin.data_dir.rglob("*") if path.is_file())
    later = denying(plugin).session(project)
    denials = [later.send("PreToolUse", **tool_call("mcp__t__find", labels=each)).denial for each in (["a"], "a", "a")]
    assert list(map(bool, denials)) == [False, True, False]


def test_purges_and_new_redaction_reach_facts(plugin, project, chat):
    for word in ("hunter2x", "tiger7yy", "acme9zzz"):
        chat.bash(*not_found(word))
    plugin.json("forget", "CAND-1", "--purge")
    plugin.json("forget", "ERR-2", "--purge")
    plugin.json("config", "redact_patterns", r"acme\d\w+")
    stored = b"".join(path.read_bytes() for path in plugin.data_dir.rglob("*") if path.is_file())
    assert [word for word in (b"hunter2x", b"tiger7yy", b"acme9zzz") if word in stored] == []


def test_explain_names_the_diagnosis_and_the_check(plugin, project, chat):
    chat.bash("make check", 2, "1 failing")
    chat.bash(*MONGO)
    latest = plugin.json("explain", cwd=project)
    assert (latest["cause"], latest["lesson"], latest["fact"]) == ("command_not_found", None, "ERR-0001")
    assert "blames no part of the command" in plugin.cli("explain", "CAND-1", cwd=project).stdout
    typed = plugin.json("explain", "PATH=/x mongosh", "--output", "bash: mongosh: command not found", cwd=project)
    assert "where programs are found" in typed["no_fact"]
    assert plugin.json("explain", "mongosh other", cwd=project)["expected_by"][0].startswith("ERR-0001")


def test_explain_names_the_check_that_refused_a_lesson(plugin, project, chat):
    chat.bash(*not_found("pytest -q"))
    chat.bash("pip install pytest")
    chat.bash(*VENV_PYTEST)
    assert "install" in plugin.json("explain", "CAND-1", cwd=project)["refused"]
    typed = ("explain", "ruff .", "--output", "zsh:1: command not found: ruff", "--then")
    assert "uv run ruff" in plugin.json(*typed, "uv run ruff .", cwd=project)["teaches"]
    assert plugin.json(*typed, "ls", cwd=project)["refused"] == refusals.ANOTHER_JOB


def test_a_scan_predicts_with_facts_and_explain_finds_its_calls(plugin, project, home):
    (project / "CLAUDE.md").write_text("Seed with `mongosh seed.js`.\n")
    for number in range(2):
        Transcript(home / f".claude/projects/app/{number}.jsonl", str(project), time.time() - 99 + number).bash(*MONGO)
    report = plugin.json("scan")
    ((firing,), (recurring,)) = report["firings"], report["recurring"]
    assert (firing["outcome"], recurring["named_at"], report["lessons"]) == ("confirmed", "CLAUDE.md:1", [])
    assert plugin.json("explain", firing["tool_use_id"], cwd=project)["fact"] == report["facts"][0]["id"]
