"""The one entry point. It picks hook or command line before importing either, because imports are a hook's cost."""

import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    if sys.argv[1:] == ["hook"]:
        from myerror.health.quick_start import speed_up

        speed_up(sys.path[0])
        from myerror.host.hook import main as run_hook

        run_hook()
        os._exit(0)  # everything is written and closed, and tearing the interpreter down takes a millisecond

    from myerror.cli.main import main

    sys.exit(main())
