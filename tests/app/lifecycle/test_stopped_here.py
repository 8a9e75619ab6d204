"""A lesson that was stopped in a project does not return there as a global one."""

import pytest

from support.cases import not_found
from support.driver import new_project

STOPS = [("forget",), ("retire",), ("feedback", "--wrong"), ("forget", "--purge")]


def correct(plugin, project, fix):
    chat = plugin.session(project)
    chat.bash(*not_found("pyton a.py"))
    chat.bash(fix)


def is_taught(plugin, project):
    chat = plugin.session(project)
    told, denied = "pyton" in chat.start().context, chat.before("pyton b.py").denial is not None
    assert told == denied
    return told


def learn_elsewhere(plugin, home, fix):
    for name in ("blog", "api"):
        correct(plugin, new_project(home / name), fix)
    plugin.json("mode", "--set", "ENFORCE")


@pytest.mark.parametrize(
    ("stop", "fix"), [*((stop, "python a.py") for stop in STOPS), (STOPS[0], "pytonw a.py"), (STOPS[3], "pytonw a.py")]
)
def test_it_stays_stopped_whichever_repair_other_projects_learn(plugin, home, project, stop, fix):
    correct(plugin, project, "python a.py")
    plugin.json(stop[0], "ERR-1", *stop[1:], cwd=project)
    learn_elsewhere(plugin, home, fix)
    assert not is_taught(plugin, project)
    assert is_taught(plugin, new_project(home / "fresh"))


def test_a_rival_that_was_global_before_stops_too_until_the_lesson_is_restored(plugin, home, project, chat):
    correct(plugin, project, "python a.py")
    learn_elsewhere(plugin, home, "pytonw a.py")
    plugin.json("forget", "ERR-1", cwd=project)
    assert not is_taught(plugin, project)
    plugin.json("restore", "ERR-1", cwd=project)
    assert "python b.py" in chat.before("pyton b.py").denial


def test_a_forgotten_global_lesson_is_not_replaced_by_a_global_rival(plugin, home, project):
    for each in (project, new_project(home / "shop")):
        correct(plugin, each, "python a.py")
    plugin.json("forget", "ERR-1", cwd=project)
    learn_elsewhere(plugin, home, "pytonw a.py")
    assert not is_taught(plugin, home / "shop")
    assert "pytonw b.py" in plugin.session(home / "api").before("pyton b.py").denial
