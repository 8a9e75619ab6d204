#!/bin/sh
# Sets up whatever the tests need, then runs them. Arguments go to pytest.
# PYTHON picks the interpreter; each one named that way gets an environment of its own.
set -eu
cd "$(dirname "$0")/.."

CLIENT_VERSION=2.1.358
CODEX_VERSION=0.177.3
COPILOT_VERSION=1.0.102

fail() {
    echo "test.sh: $*" >&2
    exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

set_up_python() {
    python=${PYTHON:-python3}
    version=$("$python" -c 'import sys; assert sys.version_info >= (3, 9); print("%d.%d" % sys.version_info[:2])' \
        2>/dev/null) || fail "$python is not Python 3.9 or newer. Name one with PYTHON=."
    venv=.venv${PYTHON:+-$version}
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        "$python" -m venv --clear "$venv" || fail "cannot make $venv. On Debian, install python3-venv."
    fi
    if ! cmp -s requirements-dev.txt "$venv/requirements-dev.txt"; then
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
        cp requirements-dev.txt "$venv/"
    fi
}

# Installs version $3 of the npm package $2 in the folder $1.
set_up_client() {
    if ! grep -qs "\"version\": \"$3\"" "$1/node_modules/$2/package.json"; then
        have npm || fail "the tests run the real $2, which comes from npm. Install Node.js."
        mkdir -p "$1"
        npm install --prefix "$1" --no-audit --no-fund --loglevel=error "$2@$3"
    fi
}

set_up_programs() {
    missing=
    have git || missing="$missing git"
    have tmux || missing="$missing tmux"
    have bwrap || missing="$missing bubblewrap"
    have socat || missing="$missing socat"
    have chromium || have chromium-browser || have google-chrome || missing="$missing chromium"
    [ -n "$missing" ] || return 0
    as_root=
    [ "$(id -u)" = 0 ] || as_root="sudo -n"
    # shellcheck disable=SC2086 # both are lists of words
    {
        have apt-get && $as_root true 2>/dev/null && echo "Installing$missing" &&
            { $as_root apt-get update -qq || true; } &&
            $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
    } || fail "the tests need these on PATH:$missing. Install them, and run this again."
}

set_up_python
set_up_client .client @anthropic-ai/claude-code "$CLIENT_VERSION"
set_up_client .client/codex @openai/codex "$CODEX_VERSION"
set_up_client .client/copilot @github/copilot "$COPILOT_VERSION"
set_up_programs
exec "$venv/bin/python" -m pytest -n 2 "$@"
