"""Recording, editing, backtesting, briefing and moving rules."""

import json
import time

import pytest

from myerror import Memory
from support.cases import LINT, MONEY, NO_NPM, Transcript, files_holding, learn, rule, sql
from support.driver import ROOT, Plugin
from support.repositories import repository

TOKEN = "ghp_" + "a1B2" * 9


def test_flags_and_the_api_take_a_trigger(plugin, project, chat):
    plugin.json("learn", "--rule", "No tags", "--quote", "stop it", "--when", '{"command": "git tag"}', cwd=project)
    Memory(project=project).learn(**LINT)
    assert chat.before("git tag v1").denial and chat.before("git push").denial


@pytest.mark.parametrize("given", [rule({"command": "git push"}, "deny"), {**LINT, "scope": "global"}])
def test_a_hard_block_or_a_global_trigger_needs_the_users_approval(plugin, project, given):
    assert plugin.cli("learn", "--add-only", "--stdin", cwd=project, stdin=json.dumps(given)).returncode == 2
    assert plugin.json("lessons", cwd=project) == []


def test_no_secret_is_kept_in_a_quote_or_a_trigger(plugin, project):
    learned = learn(plugin, project, rule({"command": f"deploy {TOKEN}"}, quote=f"use {TOKEN}"))
    assert learned["when"] is None and learned["warning"] and files_holding(plugin, TOKEN) == []


def test_an_edit_acts_at_once_and_the_ledger_keeps_the_old_form(plugin, project, chat):
    learn(plugin, project, LINT)
    chat.start()
    edited = plugin.json("edit", "ERR-1", "--when", '{"command": "gh pr create"}', "--action", "ask", cwd=project)
    assert (edited["id"], edited["unless"], edited["quote"]) == ("ERR-0001", LINT["unless"], LINT["quote"])
    assert not chat.before("git push").stdout
    assert chat.before("gh pr create").specific["permissionDecision"] == "ask"
    assert ["git push" in text for (text,) in sql(plugin, "SELECT snapshot FROM ledger")] == [True, False]
    assert "does not match" in plugin.cli("edit", "ERR-1", "--example", "git pull", cwd=project).stderr
    assert plugin.json("edit", "ERR-1", "--when", "none", cwd=project)["when"] is None


def test_a_backtest_finds_what_the_hooks_would_and_stores_nothing(plugin, project, home):
    for name, folder in (("one", project), ("two", project), ("other", repository(home / "blog"))):
        past = Transcript(home / f".claude/projects/{folder.name}/{name}.jsonl", folder, time.time() - 999)
        past.prompt("ship it")
        past.bash("make lint && git push")
        if name != "two":
            past.edit("a.ts")
            past.bash(f"git push https://{TOKEN}@example.com/a")
    [result] = plugin.json("backtest", "--stdin", cwd=project, stdin=json.dumps(LINT))
    assert (result["sessions"], result["sessions_hit"], result["noisy"]) == (2, 1, False)
    assert [hit["session"] for hit in result["hits"]] == ["one"] and TOKEN not in json.dumps(result)
    assert not plugin.data_dir.exists()
    learn(plugin, project, LINT)
    assert "1 of 3 `git push`" in plugin.cli("backtest", cwd=project).stdout
    [everywhere] = plugin.json("backtest", "ERR-1", "--history", home / ".claude/projects", cwd=project)
    assert (everywhere["sessions_hit"], everywhere["noisy"]) == (2, True)


def test_the_briefing_holds_every_rule_and_says_once_when_it_cannot(plugin, project):
    def rules(numbers):
        return [{"rule": f"Keep convention number {number} in every file", "quote": "do so"} for number in numbers]

    learn(plugin, project, [MONEY, *rules(range(60))])
    own, _, reference = plugin.session(project).start().context.partition("reference data")
    assert own.count("Keep convention") == 60 and "user's own instructions" in own and MONEY["rule"] in reference
    learn(plugin, project, rules(range(60, 300)))
    replies = [plugin.session(project).start() for _ in range(2)]
    assert ["more rules" in reply.message for reply in replies] == [True, False]
    assert 8000 < len(replies[0].context) <= 9000


def test_a_written_rule_is_left_out_only_while_its_file_holds_it(plugin, project):
    learn(plugin, project, {"rule": "Use named exports", "written_in": "CLAUDE.md"})
    for text, is_briefed in (
        ("- **Use** named\r\nexports.", False),
        ("Be kind.", True),
        ("Never use named exports", True),
    ):
        (project / "CLAUDE.md").write_text(text)
        assert ("named exports" in plugin.session(project).start().context) == is_briefed


def test_a_written_rule_is_left_out_only_if_the_host_loads_its_file(plugin, project):
    (project / "CONTRIBUTING.md").write_text("Use named exports")
    learn(plugin, project, {"rule": "Use named exports", "written_in": "CONTRIBUTING.md"})
    assert "named exports" in plugin.session(project).start().context
    (project / "CLAUDE.md").write_text("Read @CONTRIBUTING.md first.")
    assert "named exports" not in plugin.session(project).start().context


def test_what_a_prompt_recalled_reaches_subagents_and_outlasts_compaction(plugin, project, chat):
    learn(plugin, project, {**MONEY, "confidence": "low"})
    assert not chat.start().context and chat.prompt("compute the money totals").context
    assert MONEY["rule"] in chat.subagent().start().context and MONEY["rule"] in chat.start("compact").context


def test_a_guard_lasts_unless_it_was_given_a_lifetime_whose_end_is_announced(plugin, project):
    learn(plugin, project, [NO_NPM, {**LINT, "guard_ttl_days": 3}])
    assert sql(plugin, "SELECT guard_expires_at IS NULL FROM lessons") == [(1,), (0,)]
    assert "ERR-0002 expires within a week" in plugin.session(project).start().message


def test_everything_moves_to_a_new_machine_without_the_users_words(plugin, home, tmp_path):
    shop, blog = (repository(home / name, f"git@example.com:{name}.git") for name in ("shop", "blog"))
    learn(plugin, shop, LINT)
    learn(plugin, blog, rule({"command": "git tag"}, "deny", scope="global"))
    capsule = plugin.cli("export", "--all").stdout
    assert LINT["quote"] not in capsule and str(home) not in capsule
    new = Plugin(ROOT, tmp_path / "new")
    clone, other = repository(new.home / "code/store", "https://example.com/shop"), repository(new.home / "other")
    new.json("import", "-", stdin=capsule)
    assert not new.session(clone).before("git push").denial
    assert "pauses `git push`" in new.cli("accept", "--all", "--everywhere").stdout
    acts = [
        bool(new.session(each).before(call).denial) for each in (clone, other) for call in ("git push", "git tag v")
    ]
    assert acts == [True, True, False, True]


def test_the_report_opens_with_the_catches(plugin, project, chat, home):
    learn(plugin, project, {**LINT, "rule": "Lint <b>first</b>"})
    chat.before("git push")
    plugin.json("report", "--output", home / "page.html", cwd=project)
    first = (home / "page.html").read_text().split("<section")[1]
    assert "Lint &lt;b&gt;first" in first and "Paused 1" in first
    assert plugin.json("why", "ERR-1", cwd=project)["rules_fired"] == 1


@pytest.mark.parametrize(
    ("calls", "hits"),
    [
        ([("git add -A && git commit -m a",)], 1),
        ([("cd /elsewhere && git add -A && git commit -m a",)], 0),
        ([("git add docs/a.md b", 128, "fatal: pathspec 'b' did not match any files"), ("git commit -m a",)], 0),
        ([("git add docs", 1, "are ignored by one of your .gitignore files:\ndocs"), ("git add .; git commit",)], 0),
    ],
)
def test_a_backtest_stages_only_what_git_did(plugin, home, calls, hits):
    past = Transcript(home / "past/a.jsonl", "/gone/app", time.time() - 99)
    past.edit("docs/a.md")
    for call in calls:
        past.bash(*call)
    [result] = plugin.json(
        "backtest", "--stdin", "--history", home / "past", stdin=json.dumps(rule({"staged": "docs"}))
    )
    assert len(result["hits"]) == hits


def test_a_backtest_sees_no_stop_in_a_turn_that_was_interrupted(plugin, home):
    past = Transcript(home / "past/a.jsonl", "/gone/app", time.time() - 99)
    for prompt in ("[Request interrupted by user]", "thanks"):
        past.edit("a.py")
        past.prompt(prompt)
    [result] = plugin.json("backtest", "--stdin", "--history", home / "past", stdin=json.dumps(rule({"stop": True})))
    assert len(result["hits"]) == 1


def test_the_manuals_rules_are_valid_and_it_shows_the_real_line(plugin, project, chat):
    page = (ROOT / "docs/RULES.md").read_text()
    assert len(learn(plugin, project, json.loads(page.split("```json")[1].split("```")[0]))) == 5
    assert f"```text\n{chat.before('git push origin topic').message}\n```" in page


@pytest.mark.parametrize(
    ("expression", "is_kept"),
    [
        ("postgres://u:hunter2.Secret9@db", False),
        (r"API_KEY\s*=\s*hunter2Secret9", False),
        (r"""password\s*=\s*["'].+""", True),
        (r"API_KEY=.{8,}|sk-ant-\w+", True),
    ],
)
def test_an_expression_may_look_for_secrets_but_not_hold_one(plugin, project, expression, is_kept):
    assert bool(learn(plugin, project, rule({"text": expression}))["when"]) == is_kept
    assert files_holding(plugin, "hunter2") == []
