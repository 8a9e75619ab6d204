"""`python -m myerror` is `my-error`."""

import sys

from myerror.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
