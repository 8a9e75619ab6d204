# shellcheck shell=sh
# Hands one hook event, on stdin, to Python. $1 names the occasion, which a marker in idle/ may say needs no work.
#
# hooks.json sources this file, to save a process, under an EXIT trap that drains stdin and exits 0. So nothing
# here can block a tool call, even if the file is missing or cut short. It writes $CLAUDE_PLUGIN_ROOT without
# braces, because the client pastes the braced form into the command text, where a path could become code.

# shellcheck source=hooks/python.sh
. "$CLAUDE_PLUGIN_ROOT/hooks/python.sh"
me_occasion=${1:-}
me_event=

me_run() {
    if [ -n "$me_event" ]; then
        printf %s "$me_event" | "$me_python" -I -S "$me_script" hook
    else
        "$me_python" -I -S "$me_script" hook
    fi && trap - EXIT && exit 0
}

me_list() {
    me_candidates=$me_candidates:$1
    return 1
}

# A stub may be slow, or open a dialog, so the same candidates are tried only once an hour.
me_find_python() {
    me_candidates=tried
    me_search me_list
    IFS= read -r me_tried <"$me_data/no-python" && [ "$me_tried" = "$me_candidates" ] &&
        [ -z "$(find "$me_data/no-python" -mmin +60)" ] && return 1
    me_search me_try && return
    umask 077
    [ -d "$me_data" ] || mkdir -p "$me_data"
    printf '%s\n' "$me_candidates" >"$me_data/no-python"
    return 1
}

# The user is told once, at an event whose message they can see. myerror/host/payload.py judges that in the same way.
me_tell_of_no_python() {
    [ "${PLUGIN_ROOT:-}" != "$CLAUDE_PLUGIN_ROOT" ] || return # Codex and Copilot set this, and sh cannot tell who is there.
    case $me_occasion:${CLAUDE_CODE_ENTRYPOINT:-}:${CLAUDE_CODE_SESSION_ATTENDED:-} in
    *:sdk-* | *:0 | start:*vscode*) return ;;
    start:* | prompt:*) ;;
    *) return ;;
    esac
    [ ! -e "$me_data/no-python-told" ] && umask 077 && printf . >"$me_data/no-python-told" &&
        echo '{"systemMessage": "my-error is off: it needs Python 3.9 or newer. Install one, then run /my-error:doctor."}'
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

# A pause needs to know what runs next in its own session, and a failure how its batch ends. $1 is the folder of such
# marks, which myerror/store/notes.py names.
me_has_no_mark() {
    set -- "$me_data/$1" "$me_data/$1"/*
    [ -e "$2" ] || return 0
    me_session=$(printf %.120s "$me_event")
    me_session=${me_session#\{\"session_id\":} && me_session=${me_session# } && me_session=${me_session#\"}
    me_session=${me_session%%\"*}
    case $me_session in '' | [_-]* | *[!A-Za-z0-9_-]*) return 1 ;; esac
    [ "${#me_session}" -le 100 ] && [ ! -e "$1/$me_session" ]
}

# Whatever is idle, myerror/host/listening.py wants a refusal, our own tools, and an edit of an instruction file.
me_nothing_to_hear() {
    me_event=$(cat)
    case $me_event in *'want to proceed with this tool use'*) return 1 ;; esac
    case $1:$me_event in
    batch:*\"PreToolUse:* | batch:*\>InputValidationError*) return 1 ;; # A fact may come of these.
    results:*mcp__plugin_my-error_* | results:*mcp__my_error__* | results:*\"my-error-*) return 1 ;;
    edits:*CLAUDE.md* | edits:*CLAUDE.local.md* | edits:*AGENTS.md*) return 1 ;;
    edits:*[/\\]memory[/\\]* | edits:*[/\\]rules[/\\]*) return 1 ;;
    esac
}

if [ "${1:-}" = calls ]; then
    # An event that waits may hold a guard that the list lacks.
    set -- "$me_data"/spool/*.json
    if [ -f "$me_data/idle/calls" ] && [ -s "$me_script" ] && [ ! -e "$1" ]; then
        me_event=$(cat)
        # shellcheck source=hooks/shortcut.sh
        command . "$CLAUDE_PLUGIN_ROOT/hooks/shortcut.sh" && me_has_no_mark paused && me_concerns_nothing &&
            trap - EXIT && exit 0
    fi
elif [ -n "${1:-}" ] && [ -e "$me_data/idle/$1" ] && me_nothing_to_hear "$1" && me_has_no_mark paused &&
    me_has_no_mark "awaits-$1"; then
    trap - EXIT
    exit 0
fi
[ -s "$me_script" ] || me_fail script_missing

if IFS= read -r me_python <"$me_data/python" && [ -x "$me_python" ]; then
    me_run
    # If the interpreter is sound, the script is not. Otherwise it never read the event, and another one can.
    me_try "$me_python" && me_fail crashed
fi
[ -s "$CLAUDE_PLUGIN_ROOT/hooks/locate_python.py" ] || me_fail script_missing
me_find_python || {
    me_tell_of_no_python
    me_fail no_python
}
me_run
me_fail crashed
