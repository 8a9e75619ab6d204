"""The body of install-watchdog.sh, which runs it with the real interpreter. It edits no settings."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
from pathlib import Path
from shlex import quote

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "scripts" / "myerror"
sys.path.insert(0, str(PACKAGE.parent))

from myerror.health.files import read_object, text_at  # noqa: E402
from myerror.health.paths import config_dir  # noqa: E402

WRAP = "MY_ERROR_STATUSLINE_WRAP"
# The script in a command that we printed before, perhaps under another home or profile.
OUR_COPY = re.compile(r"""(?<= -I -S )(?:[^\s'"]|'[^']*'|"'")*?(?:'[^']*)?watchdogs/statusline\.py'?""")


def copy_to(target: Path) -> None:
    """Replaces any earlier copy whole. Its leftover modules go last, when nothing imports them any more."""
    os.umask(0o077)
    (target / "myerror" / "health").mkdir(parents=True, exist_ok=True)
    modules = {target / each.relative_to(PACKAGE.parent): each for each in PACKAGE.glob("health/*.py")}
    modules[target / "myerror" / "__init__.py"] = PACKAGE / "__init__.py"
    for copy, module in modules.items():
        shutil.copyfile(module, copy)
    for name in ("statusline.py", "watchdog.py"):
        shutil.copyfile(HERE / name, target / name)
        (target / name).chmod(0o700)
    for leftover in set(target.glob("myerror/health/*.py")) - set(modules):
        leftover.unlink()


def spelled(script: Path) -> str:
    """Returns the path from `~`, so that the settings also work where this directory is mounted under another home."""
    inside = script.is_relative_to(Path.home())
    return "~/" + quote(script.relative_to(Path.home()).as_posix()) if inside else quote(str(script))


def command_for(script: Path, prefix: str = "") -> str:
    """Returns the command that runs a script.

    The real interpreter is several times faster than a shim; python3 takes over if an upgrade removes it.
    """
    runs = [f"{python} -I -S {spelled(script)}" for python in (quote(sys.executable), "python3")]
    return prefix + " || ".join([*runs, "true"])


def settings_to_add(target: Path, present_bar: str) -> dict[str, object]:
    script = target / "statusline.py"
    if "watchdogs/statusline.py" in present_bar or WRAP in present_bar:
        bar = OUR_COPY.sub(lambda _: spelled(script), present_bar)
    else:
        bar = command_for(script, f"export {WRAP}={quote(present_bar)}; " if present_bar else "")
    hook = {"type": "command", "command": command_for(target / "watchdog.py"), "timeout": 10}
    return {"statusLine": {"type": "command", "command": bar}, "hooks": {"UserPromptSubmit": [{"hooks": [hook]}]}}


def main() -> None:
    target, settings = Path(config_dir(), "watchdogs"), os.path.join(config_dir(), "settings.json")
    try:
        copy_to(target)
    except OSError as error:
        sys.exit(f"Cannot write to {target}: {error.strerror}")
    present_bar = text_at(read_object(settings), "statusLine", "command")
    print(f"Copied the status line and the watchdog to {target}.")
    print(f"No settings were changed. Add either part, or both, to {settings}:\n")
    print(json.dumps(settings_to_add(target, present_bar), indent=2, ensure_ascii=False))
    if present_bar:
        print("\nThat keeps your present status line, and shows my-error after it.")


if __name__ == "__main__":
    main()
