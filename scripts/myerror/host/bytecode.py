"""Where compiled modules go. Without them, every hook would compile the package again."""

import os
import sys


def keep_bytecode(scripts_directory: str) -> None:
    if os.access(scripts_directory, os.W_OK):
        return
    from myerror.health.paths import data_dir

    os.umask(0o077)
    sys.pycache_prefix = os.path.join(data_dir(), "bytecode")
