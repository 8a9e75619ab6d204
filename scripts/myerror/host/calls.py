"""A tool call as Claude Code describes it, in hook input and in transcripts alike, and who is there."""

from __future__ import annotations

import json
import os
import re

from myerror.core.event import ATTENDED, DENIAL_OPENING, FRONT_END, PAUSE_OPENING, UNATTENDED
from myerror.core.inputs import both_ends, storable
from myerror.core.keys import fingerprint
from myerror.core.model import (
    ANSWERED,
    BAD_INPUT,
    EDIT,
    EDIT_TOOL,
    ERROR,
    HOOK_DENIAL,
    NO_SUCH_FILE,
    NOTEBOOK_TOOL,
    OK,
    OTHER,
    POWERSHELL,
    READ,
    REFUSED,
    SHELL,
    SHELL_TOOL,
    TOO_LARGE,
    UNFINISHED,
    WRITE_TOOL,
    Call,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POWERSHELL_TOOL = "PowerShell"
READ_TOOL = "Read"
# Each tool's kind, and the keys of its input that hold its command or path, its new text and the text that it replaces.
# hooks/hooks.json and hooks/shortcut.sh know these names too.
_TOOLS = {
    SHELL_TOOL: (SHELL, "command", "", ""),
    "Monitor": (SHELL, "command", "", ""),
    POWERSHELL_TOOL: (POWERSHELL, "command", "", ""),
    WRITE_TOOL: (EDIT, "file_path", "content", ""),
    EDIT_TOOL: (EDIT, "file_path", "new_string", "old_string"),
    NOTEBOOK_TOOL: (EDIT, "notebook_path", "new_source", "old_source"),
    READ_TOOL: (READ, "file_path", "", ""),
}
OWN_TOOLS = "mcp__plugin_my-error_"
OWN_SERVER = f"{OWN_TOOLS}my-error__"  # The server has this name in plugin.json.
LEARN_TOOL = f"{OWN_SERVER}learn"
REFUSED_BY_USER = "The user doesn't want to proceed with this tool use."
REJECTION = "<tool_use_error>"
_INPUT_ERROR = "InputValidationError"
_BAD_INPUT = REJECTION + _INPUT_ERROR
_HOOK_DENIAL_OPENING = "PreToolUse:"  # The client puts it before the reason for which any hook denied a call.
_HOOK_REASON = _HOOK_DENIAL_OPENING + r"\S+ hook (?:blocking )?error: (?:\[.*?\]: )?\s*(.+)"
_NO_REASON = "No stderr output"
STOPPED_BEFORE_RUNNING = (_HOOK_DENIAL_OPENING, _BAD_INPUT)  # hooks/launch.sh looks for these words too.
_EXIT_CODE = "Exit code "
_BACKGROUND_NOTICES = (
    "Command running in background",
    "Command was manually backgrounded",
    "Command did not complete within",
)
# The client adds these lines to a command's output, or shows them in its place.
_DIRECTORY_NOTICE = "Shell cwd was reset to "
_NO_OUTPUT = ("(Bash completed with no output)", "(No output)", "(No content)", "(no content)")
_REFUSALS = (
    "hook error", "doesn't want to", "tool use was rejected", "request interrupted", "sibling tool call", "cancelled",
    "canceled", "was refused", "permission to use", "requires approval", "require approval", "requested permissions",
    "has been denied", "was denied", "blocked by", "was blocked", "permission for this", "inputvalidationerror",
    "command timed out", "denied this tool",
)  # fmt: skip
# What the client says of a failed edit, and our name for it. The names become part of stored signatures.
_EDIT_ERRORS = {
    "not found in file": "text to replace not found",
    "matches of the string": "text to replace is ambiguous",
    "has not been read": "file not read first",
    "modified since": "file changed since it was read",
    "exactly the same": "nothing to change",
    "does not exist": "file does not exist",
    "enoent": "file does not exist",
    "eacces": "permission denied",
    "eperm": "permission denied",
    "erofs": "read-only file system",
    "enotdir": "parent is not a directory",
    "directory": "path is a directory",
    "enametoolong": "name too long",
}
_READ_ERRORS = {
    "does not exist": NO_SUCH_FILE,
    "enoent": NO_SUCH_FILE,
    "no such file": NO_SUCH_FILE,
    "exceeds maximum": TOO_LARGE,
    "too large": TOO_LARGE,
}


def is_ours(tool: str, tool_input: object) -> bool:
    """No rule may stop one of our own tools or skills, so that a rule can always be undone."""
    is_our_skill = (
        tool == "Skill" and isinstance(tool_input, dict) and str(tool_input.get("skill")).startswith("my-error:")
    )
    return is_our_skill or tool.startswith(OWN_TOOLS)


def who_is_there(*, in_a_hook: bool) -> str:
    entry = os.environ.get("CLAUDE_CODE_ENTRYPOINT", "")
    if entry.startswith("sdk-"):
        return UNATTENDED if entry == "sdk-cli" else FRONT_END
    # An older client does not say. Its `claude -p`, run by Claude under an editor, inherits the editor's entry point,
    # and also a variable that only commands get.
    is_nested = in_a_hook and entry not in ("", "cli") and "CLAUDE_CODE_EXECPATH" in os.environ
    attended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED", "0" if is_nested else "1")
    return UNATTENDED if attended == "0" else ATTENDED


def is_in_vs_code() -> bool:
    return "vscode" in os.environ.get("CLAUDE_CODE_ENTRYPOINT", "")


def id_from_input(tool_input: object) -> str:
    """Only Claude Code tells our server which call it serves. Elsewhere the call's input must stand for its id."""
    return f"input{abs(fingerprint(json.dumps(tool_input, sort_keys=True))):x}"


def kind_of(tool: str) -> str:
    return _TOOLS[tool][0] if tool in _TOOLS else OTHER


def started_call(tool: str, tool_input: object, call_id: str, cwd: str) -> Call | None:
    """None for input that is not that tool's."""
    if not isinstance(tool_input, dict):
        return None
    if tool not in _TOOLS:
        return Call(storable(json.dumps(tool_input, ensure_ascii=False)), kind=OTHER, tool=tool, id=call_id, cwd=cwd)
    kind, subject, new, old = _TOOLS[tool]
    call = Call(storable(tool_input.get(subject)), kind=kind, tool=tool, id=call_id, cwd=cwd)
    if not call.command:
        return None
    if kind == POWERSHELL:
        from myerror.core.powershell import reads_as_sh

        call.kind = SHELL if reads_as_sh(call.command) else kind
    if kind in (EDIT, READ):
        call.command = _file_at(cwd, os.path.expanduser(call.command))
        call.new_text, call.old_text = storable(tool_input.get(new)), storable(tool_input.get(old)) if old else None
        call.is_partial = any(tool_input.get(key) for key in ("offset", "limit", "pages"))
    elif tool == "Monitor" or tool_input.get("run_in_background") is True:
        call.ending = UNFINISHED
    return call


def _file_at(cwd: str, path: str) -> str:
    if cwd[1:2] != ":":
        return os.path.join(cwd, path)
    from myerror.core.shell.places import joined  # It knows how Git Bash spells a drive.

    return joined(cwd, path) or path


def end_in_error(call: Call, error: str) -> None:
    error = both_ends(error)
    if call.tool == POWERSHELL_TOOL:
        from myerror.core.powershell import is_own_error

        call.kind = POWERSHELL if is_own_error(error) else call.kind
    call.ending, call.output = ERROR, error
    if error.startswith(_EXIT_CODE):
        first_line, _, rest = error.partition("\n")
        code = first_line[len(_EXIT_CODE) :].strip()
        if code.isdecimal() and len(code) < 11:
            call.exit_code, call.output = int(code), _without_notices(rest)
    elif error.startswith(REJECTION) and not (error.startswith(_BAD_INPUT) and call.kind == OTHER):
        # Only the first line: the next ones quote the text that was to be replaced.
        call.output = error[len(REJECTION) :].partition("\n")[0].removesuffix("</tool_use_error>")
    if _was_refused(call) or (call.kind == SHELL and error.startswith(REJECTION)):
        call.ending = REFUSED
    if call.kind == EDIT and error.startswith(_HOOK_DENIAL_OPENING):
        call.output = error.partition("\n")[0]
    elif call.kind == EDIT:  # The client's own text may quote the file, so it is never kept.
        opening = call.output[:300].partition("\n")[0].lower()
        call.output = next((name for phrase, name in _EDIT_ERRORS.items() if phrase in opening), "")
    name_complaint(call)


def name_complaint(call: Call) -> None:
    """Put the client's words about a call that has ended into ours."""
    if call.kind == READ and call.ending == ERROR:
        opening = call.output[:300].lower()
        call.complaint = next((name for phrase, name in _READ_ERRORS.items() if phrase in opening), "")
    elif call.ending == REFUSED:
        reason = re.search(_HOOK_REASON, call.output[:2000])
        if reason and _NO_REASON not in reason[1]:
            # The later lines stay until redaction, because a cut could hide what marks a secret.
            call.complaint, call.output = HOOK_DENIAL, call.output[reason.start(1) :]
        elif _INPUT_ERROR in call.output:
            call.complaint = BAD_INPUT


def end_without_error(call: Call, output: str, details: dict[str, Any]) -> None:
    call.output = "" if call.kind == EDIT else _without_notices(both_ends(output))
    in_background = details.get("backgroundTaskId") or output.startswith(_BACKGROUND_NOTICES)
    if call.ending == UNFINISHED or in_background or details.get("interrupted"):
        call.ending = UNFINISHED
    elif details.get("exitMeaning") or details.get("returnCodeInterpretation"):
        call.ending, call.exit_code = ANSWERED, 1
    else:
        call.ending, call.exit_code = OK, 0


def end_without_status(call: Call, output: str) -> None:
    """The output must prove a failure as it must behind a pipe. Nothing proves a success."""
    from myerror.core.diagnose.diagnosis import FAILURE, diagnose

    call.ending, call.output = UNFINISHED, both_ends(output)
    hidden = Call(f"{call.command}\ntrue", OK, call.output, 0, tool=call.tool)
    if call.kind == SHELL and diagnose(hidden).result == FAILURE:
        call.ending, call.exit_code = ERROR, 1  # With no status at all it would pass for a call that never ran.


def _without_notices(output: str) -> str:
    before, _, last_line = output.rstrip().rpartition("\n")
    output = before if last_line.startswith(_DIRECTORY_NOTICE) else output
    return "" if len(output) < 40 and output.strip() in _NO_OUTPUT else output


def _was_refused(call: Call) -> bool:
    """Whether the error is the client's and not the tool's. A command that ran to its end has an exit status."""
    if DENIAL_OPENING in call.output or PAUSE_OPENING in call.output:
        return True
    opening = call.output[:400].lower()
    if call.exit_code is not None:
        return "[request interrupted" in opening
    if call.kind == EDIT:
        opening = opening.partition("\n")[0]  # The rest may quote the file.
    return any(phrase in opening for phrase in _REFUSALS)
