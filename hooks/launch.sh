# shellcheck shell=sh
# Hands one hook event, on stdin, to Python. $1 may name a marker in idle/ that says there is nothing to do.
#
# hooks.json sources this file, to save a process, under an EXIT trap that drains stdin and exits 0. So nothing
# here can block a tool call, even if the file is missing or cut short. It writes $CLAUDE_PLUGIN_ROOT without
# braces, because the client pastes the braced form into the command text, where a path could become code.

# The same rule as myerror/health/paths.py.
me_data=${MY_ERROR_SCRATCH_DIR:-${MY_ERROR_DATA_DIR:-${CLAUDE_CONFIG_DIR:-${HOME:-/dev/null}/.claude}/my-error}}
case $me_data in
\~/*) me_data=${HOME:-/dev/null}/${me_data#*/} ;;
esac
me_script=$CLAUDE_PLUGIN_ROOT/scripts/my_error.py
me_event=

me_run() {
    if [ -n "$me_event" ]; then
        printf %s "$me_event" | "$me_python" -I -S "$me_script" hook
    else
        "$me_python" -I -S "$me_script" hook
    fi && trap - EXIT && exit 0
}

# Asks a candidate where the real interpreter behind it is. It must not get our stdin.
me_try() {
    [ -f "$1" ] && [ -x "$1" ] &&
        me_python=$("$@" -I -S "$CLAUDE_PLUGIN_ROOT/hooks/locate_python.py" "$me_data" </dev/null) &&
        [ -f "$me_python" ]
}

me_search() {
    for me_name in python3 python py python3.14 python3.13 python3.12 python3.11 python3.10 python3.9; do
        me_rest=$PATH:
        while [ -n "$me_rest" ]; do
            me_dir=${me_rest%%:*} me_rest=${me_rest#*:}
            # A relative entry would run whatever the project calls python.
            case $me_dir in /*) me_try "$me_dir/$me_name" && return ;; esac
        done
    done
    return 1
}

# Counts a fault and leaves a beacon for it, in the formats of myerror/health/beacon.py.
me_fail() {
    umask 077
    case ${CLAUDE_CODE_SESSION_ID:-} in
    '' | *[!A-Za-z0-9_-]*) me_session=unknown ;;
    *) me_session=$CLAUDE_CODE_SESSION_ID ;;
    esac
    [ -d "$me_data/faults" ] && [ -d "$me_data/beacons" ] || mkdir -p "$me_data/faults" "$me_data/beacons"
    printf . >>"$me_data/faults/$1"
    printf . >>"$me_data/dropped"
    printf '%s\t%s\t%s\n' "$1" "${CLAUDE_PLUGIN_DATA##*/}" "$CLAUDE_PLUGIN_ROOT" >"$me_data/beacons/$me_session"
    exit 0
}

# A pause needs to know what runs next in its own session. myerror/store/notes.py names these marks.
me_no_pause_waits() {
    set -- "$me_data"/paused/*
    [ -e "$1" ] || return 0
    [ -n "$me_event" ] || me_event=$(cat)
    me_session=$(printf %.120s "$me_event")
    me_session=${me_session#\{\"session_id\":} && me_session=${me_session# } && me_session=${me_session#\"}
    me_session=${me_session%%\"*}
    case $me_session in '' | [_-]* | *[!A-Za-z0-9_-]*) return 1 ;; esac
    [ "${#me_session}" -le 100 ] && [ ! -e "$me_data/paused/$me_session" ]
}

if [ "${1:-}" = calls ]; then
    # An event that waits may hold a guard that the list lacks.
    set -- "$me_data"/spool/*.json
    if [ -f "$me_data/idle/calls" ] && [ -s "$me_script" ] && [ ! -e "$1" ]; then
        me_event=$(cat)
        # shellcheck source=hooks/shortcut.sh
        command . "$CLAUDE_PLUGIN_ROOT/hooks/shortcut.sh" && me_no_pause_waits && me_concerns_nothing &&
            trap - EXIT && exit 0
    fi
elif [ -n "${1:-}" ] && [ -e "$me_data/idle/$1" ] && me_no_pause_waits; then
    exit 0
fi
[ -s "$me_script" ] || me_fail script_missing

if IFS= read -r me_python <"$me_data/python" && [ -x "$me_python" ]; then
    me_run
    # If the interpreter is sound, the script is not. Otherwise it never read the event, and another one can.
    me_try "$me_python" && me_fail crashed
fi
[ -s "$CLAUDE_PLUGIN_ROOT/hooks/locate_python.py" ] || me_fail script_missing
me_search || me_fail no_python
me_run
me_fail crashed
