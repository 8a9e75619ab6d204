"""A command says so when it did not do, or show, all that was meant."""

import sys
from dataclasses import replace

from myerror.cli.catalog import COMMANDS
from myerror.host import hints
from support.cases import LINT, MONEY, NO_NPM, learn
from support.driver import new_project, run


def test_teaching_again_takes_a_new_confidence_and_says_that_the_words_stay(plugin, project):
    assert learn(plugin, project, {**NO_NPM, "confidence": 0.55})["confidence"] == 0.55
    assert learn(plugin, project, NO_NPM)["warning"] is None
    again = learn(plugin, project, {**NO_NPM, "cause": "Something else", "confidence": "high", "guard_ttl_days": 30.0})
    assert (again["id"], again["confidence"], again["cause"]) == ("ERR-0001", 0.9, NO_NPM["cause"])
    assert "--revises ERR-0001" in again["warning"]


def test_lessons_points_to_other_projects_and_names_them(plugin, project, home):
    learn(plugin, new_project(home / "billing"), MONEY)
    assert "lessons --all" in plugin.cli("lessons", cwd=project).stdout
    assert "billing" in plugin.cli("lessons", "--all", cwd=project).stdout


def test_mode_names_an_override_that_it_cannot_use(plugin):
    assert "ignored" in replace(plugin, extra_env={"MY_ERROR_MODE": "enforced"}).cli("mode").stdout
    assert "ignored" not in replace(plugin, extra_env={"MY_ERROR_MODE": "enforce"}).cli("mode").stdout


def test_inside_claude_code_every_hint_is_a_skill(plugin, project):
    assert set(hints.COMMANDS) == set(COMMANDS)
    plugin.extra_env["CLAUDECODE"] = "1"
    assert "`/my-error:scan` learns from past sessions" in plugin.cli("lessons", cwd=project).stdout
    assert "`/my-error:run lessons` lists them" in plugin.cli("why", "7", cwd=project).stderr
    said = "my-error learns. Try: my-error mode --set ENFORCE\n  my-error scan --dry-run"
    assert hints.as_skills(said) == "my-error learns. Try: /my-error:mode --set ENFORCE\n  /my-error:run scan --dry-run"


def test_what_must_be_read_in_a_terminal_is_not_sent_to_a_skill(plugin, project, home):
    learn(plugin, other := new_project(home / "other"), MONEY)
    (home / "capsule.json").write_text(plugin.cli("export", cwd=other).stdout)
    plugin.extra_env["CLAUDE_CODE_SESSION_ID"] = "a"
    assert f"`{plugin.data_dir}/bin/my-error why ID`" in plugin.cli("import", home / "capsule.json", cwd=project).stdout


def test_an_old_python_is_answered_in_one_line(plugin):
    as_old = "import runpy, sys; sys.version_info = (3, 8); runpy.run_path(sys.argv[1], run_name='__main__')"
    reply = run([sys.executable, "-c", as_old, str(plugin.root / "scripts/my_error.py")], b"", plugin.home, plugin.env)
    assert (reply.returncode, reply.stderr) == (1, "my-error needs Python 3.9 or newer.\n")


def test_a_rule_is_exported_once_to_a_rules_file(plugin, project):
    learn(plugin, project, LINT)
    plugin.cli("export", "--rules", "CLAUDE.md", "ERR-1", cwd=project)
    assert (project / "CLAUDE.md").read_text().count(LINT["rule"]) == 1
