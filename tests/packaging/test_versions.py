import json
import re

from myerror import __version__
from support.driver import ROOT


def first(pattern, name):
    return re.search(pattern, (ROOT / name).read_text(encoding="utf-8"), re.MULTILINE)[1]


def test_every_version_number_is_the_same():
    plugin, market = (
        json.loads((ROOT / ".claude-plugin" / name).read_text()) for name in ("plugin.json", "marketplace.json")
    )
    found = {
        "plugin.json": plugin["version"],
        "marketplace.json": market["plugins"][0].get("version", plugin["version"]),  # it may leave it to the plugin
        "pyproject.toml": first(r'^version = "(.*)"', "pyproject.toml"),
        "CHANGELOG.md": first(r"^## (\S+)", "CHANGELOG.md"),
    }
    assert found == dict.fromkeys(found, __version__)
