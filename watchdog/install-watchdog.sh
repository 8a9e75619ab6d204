#!/bin/sh
# Copies the status line and the watchdog to where they outlive the plugin, and prints the settings to add.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
for candidate in python3 python py; do
    python=$("$candidate" -I -S "$here/../hooks/locate_python.py" 2>/dev/null </dev/null) && [ -f "$python" ] &&
        exec "$python" -I -S -X utf8 "$here/install.py"
done
echo "my-error needs Python 3.9 or newer, with SQLite 3.31 or newer, on PATH." >&2
exit 1
