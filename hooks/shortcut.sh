# shellcheck shell=sh
# Tells, without starting a process, that no guard or rule concerns the call in $me_event. Whatever it cannot read with
# certainty goes to Python. myerror/core/triggers/shortcut.py writes the list that it asks, and names its variables.

# Sets $me_value to the string under the key $2 of the JSON in $1. It fails for a string with an escape, and for a key
# that stands far in, because dash needs quadratic time to cut a long prefix.
me_string() {
    me_value=${1%%\""$2"\":*}
    [ "${#me_value}" -lt 2000 ] && [ "${#me_value}" -lt "${#1}" ] || return 1
    me_value=${1#"$me_value\"$2\":"}
    me_value=${me_value# }
    case $me_value in \"*) me_value=${me_value#\"} ;; *) return 1 ;; esac
    me_value=${me_value%%\"*}
    case $me_value in '' | *\\*) return 1 ;; esac
}

# A link could lead to a file that a rule names.
me_plain_path() {
    me_string "$me_text" file_path || return 1
    me_paths=$me_value
    case $me_value in */../* | [!/]*) return 1 ;; esac
    while [ -n "$me_value" ]; do
        [ ! -L "$me_value" ] || return 1
        me_value=${me_value%/*}
    done
}

# Quotes and escapes can split a word: `g"i"t` is git.
me_plain_command() {
    case $me_text in *[!\ ]'\\\n'* | *\$\'*) return 1 ;; esac
    me_separators=$IFS
    IFS=\"\'\\\$
    set -f
    # shellcheck disable=SC2086
    set -- $me_text
    set +f
    IFS=
    me_text="$*"
    IFS=$me_separators
}

# After a call the client reports the directory in which it ended, so Python needs a note of where it began.
me_keep_start() {
    case $me_text in *cd* | *pushd* | *popd*) ;; *) return 0 ;; esac
    me_string "\"tool_use_id\":${me_event##*\"tool_use_id\":}" tool_use_id || return 1
    me_note=$me_data/notes/call-$me_value
    case $me_value in *[!A-Za-z0-9_-]*) return 1 ;; esac
    [ "${#me_value}" -le 100 ] && me_string "$me_head" cwd && umask 077 && printf %s "$me_value" >"$me_note"
}

# Whether the word $1 names something that the directory $2 lacks, and that lies at the top or on the way to $2.
me_is_from_top() {
    me_value=${1#./}
    me_value=${me_value%%/*}
    [ -n "$me_value" ] && [ ! -e "$2/$1" ] || return 1
    case $2 in */"${1%/}") [ "$me_last" != "${me_last%cd}" ] && return ;; esac
    case $2 in "$me_top") return 1 ;; */"$me_value") return ;; esac
    [ -e "$me_top/$me_value" ]
}

# Away from the top, myerror/core/facts/drift.py wants a command with a path that exists only from there.
me_paths_are_here() {
    if ! me_string "$me_head" cwd; then # A Windows path is left with its backslashes doubled, which Git Bash accepts.
        case $me_input in *cd\ * | *pushd\ *) return 1 ;; esac
        case $me_value in ?:\\*) [ -e "$me_value/.git" ] ;; *) false ;; esac
        return
    fi
    me_start=$me_value me_top=$me_value
    while [ -n "$me_top" ] && [ ! -e "$me_top/.git" ]; do
        case $me_top in */*) me_top=${me_top%/*} ;; *) return 1 ;; esac
    done
    me_top=${me_top:-${CLAUDE_PROJECT_DIR:-$me_start}}
    case $me_input in *cd\ * | *pushd\ *) ;; *) [ "$me_start" != "$me_top" ] || return 0 ;; esac
    [ "${#me_input}" -lt 4000 ] || return 1
    case $me_input in
    *\"description\":*\"command\":*) me_value=$me_input ;;
    *) me_value=${me_input%%\"description\":*} ;;
    esac
    me_separators=$IFS
    IFS=' "'\''\;&|<>()'
    set -f
    # shellcheck disable=SC2086
    set -- $me_value
    set +f
    IFS=$me_separators
    me_here=$me_start me_last=
    for me_word; do
        [ -n "$me_word" ] || continue
        me_is_from_top "$me_word" "$me_here" && return 1
        case $me_last:$me_word in
        cd:/* | ncd:/* | pushd:/*) me_here=${me_word%/} ;;
        cd:* | ncd:* | pushd:*) me_here=$me_here/$me_word ;;
        esac
        me_last=$me_word
    done
}

me_concerns_nothing() {
    [ "${#me_event}" -lt 100000 ] || return 1
    case $me_event in *\\u00[2-7]*) return 1 ;; \{*\"tool_input\":*\}) ;; *) return 1 ;; esac
    me_head=${me_event%%\"tool_input\":*}
    [ "${#me_head}" -lt 2000 ] && me_string "$me_head" tool_name || return 1
    me_tool=$me_value me_text=${me_event#"$me_head\"tool_input\":"} me_paths='' me_quiet=''
    me_input=$me_text
    # myerror/host/calls.py and hosts.py know these names too.
    case $me_tool in
    Bash | Monitor) me_kind=shell && me_plain_command ;;
    Write | Edit) me_kind=edit && me_plain_path ;;
    Read) me_kind='read' && me_plain_path ;;
    PowerShell | NotebookEdit | apply_patch | *my[-_]error[-_]*) false ;;
    *) me_kind=other ;;
    esac || return 1
    # shellcheck source=/dev/null
    command . "$me_data/idle/calls"
    [ -n "$me_quiet" ] && { [ "$me_kind" != shell ] || { me_paths_are_here && me_keep_start; }; }
}
