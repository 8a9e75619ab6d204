"""A command says so when it did not do, or show, all that was meant."""

from dataclasses import replace

from myerror.cli.catalog import COMMANDS
from myerror.host import hints
from support.cases import MONEY, NO_NPM, learn
from support.driver import new_project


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
