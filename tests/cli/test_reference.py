from myerror.cli.reference import reference
from support.driver import ROOT


def test_the_command_reference_is_current():
    stale = "run: PYTHONPATH=scripts python3 -m myerror.cli.reference > docs/COMMANDS.md"
    assert (ROOT / "docs" / "COMMANDS.md").read_text(encoding="utf-8") == reference(), stale
