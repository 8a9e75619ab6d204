"""Rules and learning pass over the plugin's own command line, and nothing else."""

import pytest

from myerror.core.shell import parse
from myerror.core.shell.anatomy import runs_own_cli

OURS = [
    "my-error lessons",
    "~/.claude/my-error/bin/my-error why 1",
    'python3 "/a b/scripts/my_error.py" learn --stdin',
    "/usr/bin/python3.12 -I -S scripts/my_error.py doctor",
    "py -3 scripts/my_error.py doctor",
    "uv run my-error scan",
    "uv run python scripts/my_error.py scan",
    "uvx my-error scan",
]
OTHERS = [
    "pytest ../my-error",
    "pyright scripts/my_error.py",
    "python3 deploy.py my-error",
    "python3 -m pytest my-error",
    "uv add my-error",
    "uv run pytest my-error",
    "uv run",
]


@pytest.mark.parametrize("command", [*OURS, *OTHERS])
def test_only_what_starts_our_script_is_our_command(command):
    assert runs_own_cli(parse(command).commands[0]) == (command in OURS)
