"""The manual's links lead somewhere, and its commands exist."""

import re
import shlex

from myerror.cli.main import parse
from myerror.core.settings import CHOICES
from support.driver import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, name, anchor))
    assert broken == []


def test_every_whole_command_parses():
    typed = [line for page in PAGES for line in re.findall(r"(?<!\()`my-error (\w+ -[^`|<>\n]*)`", page.read_text())]
    assert typed
    for line in typed:
        parse(shlex.split(line))


def test_every_setting_is_described():
    page = (ROOT / "docs/DATA.md").read_text()
    assert [name for name in CHOICES if f"`{name}`" not in page] == []
