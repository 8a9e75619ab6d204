"""What a user sees in the real terminal client."""

import pytest

from myerror import __version__
from support.scripted_host import PLUGIN_ID, bash
from support.terminal import terminal
from support.watchers import Watchers, change_settings


@pytest.mark.parametrize("other", ["", "my own bar"], ids=["alone", "wrapping"])
def test_the_bar_in_all_three_states(host, plugin, project, other):
    if other:
        change_settings(host.config_dir, statusLine={"type": "command", "command": f"printf '{other}'"})
    change_settings(host.config_dir, **Watchers(plugin).settings)
    first = f"{other} | " if other else ""

    with terminal(host, project, [bash("git sttaus"), bash("git status"), "All clean."]) as screen:
        assert screen.wait_for("🧠 ME").startswith(f"{first}🧠 ME ✅ {__version__} · SHADOW · L0 · X0")
        screen.say("check the repository")
        screen.wait_for("All clean.")
        screen.say("thank you")
        screen.wait_for(f"my-error ✅ {__version__} · failures 1 · corrected 1")

        host.plugin("disable", PLUGIN_ID)
        screen.say("and once more")
        assert screen.wait_for("🧠 ME ⚠").startswith(f"{first}🧠 ME ⚠️ PLUGIN DISABLED")

        host.plugin("uninstall", PLUGIN_ID)
        screen.say("for the last time")
        assert screen.wait_for("🧠 ME ❌").startswith(f"{first}🧠 ME ❌ NOT INSTALLED (uninstalled)")
