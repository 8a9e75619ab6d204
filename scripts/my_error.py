"""The one entry point. It picks hook or command line before importing either, because imports are a hook's cost."""

import gc
import os
import sys

OLDEST_PYTHON = (3, 9)


def run_hook(here: str) -> None:
    gc.disable()  # The process ends before a collection could free anything that matters.
    sys.path_hooks.reverse()  # Each of our packages would first be tried as a zip file.
    sys.path.append(here)  # In first place, it would be searched for each standard module.
    from myerror.health.paths import cache_bytecode, data_dir

    cache_bytecode(here)
    from myerror.health import beacon

    try:
        from myerror.host import hook

        hook.main()
    except Exception as error:
        beacon.keep_traceback(data_dir(), error)
        raise  # The launcher counts this as a crash, and still exits 0.
    os._exit(0)  # Everything is written and closed, and tearing the interpreter down takes a millisecond.


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("my-error needs Python 3.9 or newer.")
    here = os.path.dirname(os.path.abspath(__file__))
    if sys.argv[1:] == ["hook"]:
        run_hook(here)

    sys.path.insert(0, here)
    from myerror.cli.main import main

    sys.exit(main())
