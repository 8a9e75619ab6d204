"""What hearing the user costs: `digest` beside `scan`, and the memory of the idle server.

    python benchmarks/hearing_cost.py FOLDER [--gigabytes G]

FOLDER holds transcripts. Copies with new ids make the larger history, in a temporary directory. It needs Linux.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from scan_cost import Scan, first_scan, multiply, run_command, size_of
from support.cases import LINT
from support.driver import ROOT, Plugin, new_project
from support.server import HELLO, request, started

ROUNDS = 3


def digest(folder: Path) -> Scan:
    with tempfile.TemporaryDirectory() as home:
        return run_command(Path(home), "digest", "--history", str(folder))


def idle_megabytes() -> float:
    """After a handshake and a recorded rule."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        with started(Plugin(ROOT, home), new_project(home / "app")) as server:
            assert server.stdin and server.stdout
            for line in (request(0, "initialize", **HELLO), request(1, "tools/call", name="learn", arguments=LINT)):
                server.stdin.write(line)
                server.stdout.readline()
            return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gigabytes", type=float, default=1.0, help="the size for the memory figure; 0 skips it")
    args = parser.parse_args()
    print(f"idle server: {idle_megabytes():.1f} MB")
    ratio = statistics.median(digest(args.folder).cpu / first_scan(args.folder).cpu for _ in range(ROUNDS))
    print(f"digest: {ratio:.2f}x the CPU time of scan")
    if args.gigabytes:
        with tempfile.TemporaryDirectory() as huge:
            multiply(args.folder, Path(huge), 1 + int(args.gigabytes * 2**30 / size_of(args.folder)))
            print(f"digest of {size_of(Path(huge)) / 2**30:.2f} GB: {digest(Path(huge)).megabytes:.0f} MB at most")


if __name__ == "__main__":
    main()
