#!/bin/sh
# Runs the command line with the Python that hooks use. The server and the skills start here.

case $0 in
*[/\\]scripts[/\\]my_error.sh) CLAUDE_PLUGIN_ROOT=${0%?scripts?my_error.sh} ;;
*) CLAUDE_PLUGIN_ROOT=$(dirname "$0")/.. ;;
esac
# shellcheck source=hooks/python.sh
. "$CLAUDE_PLUGIN_ROOT/hooks/python.sh"

if { { IFS= read -r me_python <"$me_data/python" && me_try "$me_python"; } || me_search me_try; } 2>/dev/null; then
    exec "$me_python" -I -S "$me_script" "$@"
fi
echo "my-error needs Python 3.9 or newer, and found none on PATH." >&2
exit 1
