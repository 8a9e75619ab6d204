"""The status line's own sign of life. Some clients never run one, and this is how to tell."""

from __future__ import annotations

import os

from myerror.health.files import modified
from myerror.health.paths import config_dir


def record_run(now: float) -> None:
    chosen = os.environ.get("MY_ERROR_STATUSLINE_TRACE")
    path = chosen or os.path.join(config_dir(), "watchdogs", ".my-error-statusline.json")
    try:
        if not modified(path):
            os.makedirs(os.path.dirname(os.path.abspath(path)), 0o700, exist_ok=True)
        # Truncated after the write, so that a reader never finds it empty.
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(b'{"ran_at": %.3f}\n' % now)
            file.truncate()
    except OSError:
        pass  # the bar matters more than the record of it
