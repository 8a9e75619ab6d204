"""What PowerShell's names and errors mean, and which calls may be read as sh. Most would teach something false."""

from __future__ import annotations

import re

# None of these is an alias or a function in PowerShell, and Git Bash brings no other program of the same name.
_SAME_PROGRAMS = (
    "git gh npm npx pnpm yarn bun deno node cargo rustup go dotnet docker kubectl helm terraform uv poetry pip pytest "
    "ruff mypy aws az gcloud"
)
# PowerShell may drop a bare `--` and splits `-Da.b`, and Git Bash rewrites an argument that starts with a slash.
_SAME_WORD = r"(?:--\w[\w-]*(?:=\w[\w./:=-]*)?|-\w+|[\w.][\w./:=-]*)"
_SAME_COMMAND = rf"(?a)(?:{_SAME_PROGRAMS.replace(' ', '|')})(?: +{_SAME_WORD})*"
_OWN_ERRORS = ("is not recognized as", "CategoryInfo", ".ps1")
_BEFORE_DATA = r"""[^'"‘-„$@{(`#\r\n]*"""
_BEFORE_A_SECRET = r"(?i)securestring|-\w*(?:pass|secret|token|key|credential)\w*"
_ECHO_OF_THE_SOURCE = r"\s*(?:\+|At \S+|Line \||\d+ \||\|\s*~|~|$)|[\w-]+:\s*$"
# The verbs tell a cmdlet from a program such as `git-lfs`.
_CMDLET = (
    "(?:add|clear|compress|connect|convert(?:from|to)?|copy|disable|disconnect|enable|enter|expand|export|find|foreach"
    "|format|get|grant|import|install|invoke|join|measure|mount|move|new|out|pop|publish|push|read|register|remove"
    "|rename|reset|resolve|restart|restore|revoke|save|select|send|set|sort|split|start|stop|tee|test|unblock"
    "|uninstall|unregister|update|wait|where|write)-[a-z0-9*]+"
)
_ALIASES = {
    "remove-item": "rm ri del erase rd rmdir",
    "copy-item": "cp copy cpi",
    "move-item": "mv move mi",
    "rename-item": "ren rni",
    "new-item": "ni",
    "get-childitem": "ls dir gci",
    "get-content": "cat type gc",
    "select-string": "sls",
    "set-location": "cd sl chdir",
    "push-location": "pushd",
    "pop-location": "popd",
    "start-process": "start saps",
    "stop-process": "kill spps",
    "start-sleep": "sleep",
    "invoke-expression": "iex",
    "invoke-webrequest": "iwr",
    "invoke-restmethod": "irm",
}
_CMDLETS = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}


def cmdlet_name(word: str) -> str:
    """`remove-item` for `Remove-Item` or `del`, and nothing for a program."""
    name = word.lower()
    return name if "-" in name and re.fullmatch(_CMDLET, name) else _CMDLETS.get(name, "")


def usual_spelling(program: str) -> str:
    """`git.exe` for `Git.EXE`. Windows ignores case, but the tables of options and runners do not."""
    folder, slash, name = program.rpartition("/")
    return folder + slash + name.lower() if name.lower().partition(".")[0] in _SAME_PROGRAMS.split() else program


def cmdlet_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """The parameters that are not switched off, and all values, in lower case."""
    parameters, values = [], []
    for word in map(str.lower, words):
        name, _, value = word.partition(":") if re.match(r"-[a-z*?]+(?::|$)", word) else ("", "", word)
        if name:
            parameters.append(f"{name}:$false" if value == "$false" else name)
        values += [each.strip() for each in value.split(",") if each.strip()]
    return parameters, values


def reads_as_sh(command: str) -> bool:
    """Whether both shells would start the same program with the same arguments."""
    return bool(re.fullmatch(_SAME_COMMAND, command.strip()))


def is_own_error(output: str) -> bool:
    """Whether PowerShell itself complained, which says nothing about another shell."""
    return any(sign in output for sign in _OWN_ERRORS)


def outline(command: str) -> str:
    """The command up to its first string, variable or block. Redaction knows where secrets and code lie only in sh."""
    command = command.strip()
    plain = re.match(_BEFORE_DATA, command)
    kept = plain[0] if plain else ""
    if secret := re.search(_BEFORE_A_SECRET, kept):
        kept = kept[: secret.end()]
    return command if kept == command else f"{kept.strip()} …".strip()


def error_line(output: str, kept: str) -> str:
    """The first line that tells of the error, with no word in it that is quoted and not in the `kept` command."""
    lines = [line.strip(" |\r") for line in output.split("\n") if not re.match(_ECHO_OF_THE_SOURCE, line)]
    line = next((line for line in lines if re.search(r"(?i)error|fail|cannot|not |^[\w-]+ ?: ", line)), "")
    return re.sub(r"""'([^']*)'|"([^"]*)\"""", lambda found: found[0] if found[0][1:-1] in kept else "'…'", line)
