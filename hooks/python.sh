# shellcheck shell=sh
# Finds the data directory and a Python that can run my-error. Hooks, the server and the skills all source this.

# The same rule as myerror/health/paths.py.
me_data=${MY_ERROR_SCRATCH_DIR:-${MY_ERROR_DATA_DIR:-${CLAUDE_CONFIG_DIR:-${HOME:-/dev/null}/.claude}/my-error}}
case $me_data in
\~/*) me_data=${HOME:-/dev/null}/${me_data#*/} ;;
esac
me_script=$CLAUDE_PLUGIN_ROOT/scripts/my_error.py

# Asks a candidate where the real interpreter behind it is. It must not get our stdin.
me_try() {
    [ -f "$1" ] && [ -x "$1" ] &&
        me_python=$("$@" -I -S "$CLAUDE_PLUGIN_ROOT/hooks/locate_python.py" "$me_data" </dev/null) &&
        [ -f "$me_python" ]
}

# Calls $1 with each program on PATH that may be Python, until it succeeds.
me_search() {
    for me_name in python3 python py python3.14 python3.13 python3.12 python3.11 python3.10 python3.9; do
        me_rest=$PATH:
        while [ -n "$me_rest" ]; do
            me_dir=${me_rest%%:*} me_rest=${me_rest#*:}
            # A relative entry would run whatever the project calls python.
            case $me_dir in /*) [ -f "$me_dir/$me_name" ] && "$1" "$me_dir/$me_name" && return ;; esac
        done
    done
    return 1
}
