import pytest

from myerror.core.diagnose.diagnosis import IGNORED, diagnose
from myerror.core.model import BAD_INPUT, ERROR, HOOK_DENIAL, NO_SUCH_FILE, REFUSED, TOO_LARGE, UNFINISHED
from myerror.host.calls import _REFUSALS, end_in_error, end_without_error, started_call


def started(tool):
    return started_call(tool, {"command": "python a", "file_path": "a.py"}, "1", "/app")


def failed(tool, error):
    call = started(tool)
    end_in_error(call, error)
    return call


@pytest.mark.parametrize("tool", ["Bash", "Edit"])
def test_the_clients_own_errors_are_nobodys_mistake(tool):
    errors = [
        *_REFUSALS,
        "The user doesn't want to proceed with this tool use.",
        "my-error blocked this. python: command not found",
        "Exit code 1\n[Request interrupted by user for tool use]",
    ]
    calls = [failed(tool, error) for error in errors]
    assert {(call.ending, diagnose(call).result) for call in calls} == {(REFUSED, IGNORED)}


@pytest.mark.parametrize(
    ("tool", "error", "complaint"),
    [
        ("Read", "<tool_use_error>File does not exist.</tool_use_error>", NO_SUCH_FILE),
        ("Read", "File content (300KB) exceeds maximum allowed size (256KB).", TOO_LARGE),
        ("Read", "EISDIR: illegal operation on a directory", ""),
        ("Bash", "Exit code 1\ncat: a: No such file or directory", ""),
        ("mcp__a__b", "<tool_use_error>InputValidationError: `q` is missing</tool_use_error>", BAD_INPUT),
        ("Read", "PreToolUse:Read hook error: [./check.sh]: this file is too large", HOOK_DENIAL),
        ("Bash", "PreToolUse:Bash hook error: [./check.sh]: No stderr output", ""),
        ("Bash", "Exit code 1\nPreToolUse:Bash hook error: from a log that it printed", ""),
    ],
)
def test_the_clients_complaint_gets_our_name(tool, error, complaint):
    assert failed(tool, error).complaint == complaint


@pytest.mark.parametrize("tool", ["Bash", "Edit", "Read", "mcp__a__b"])
def test_a_denied_calls_output_is_the_hooks_own_reason(tool):
    assert failed(tool, f"PreToolUse:{tool} hook error: [./check.sh]: Use uv.").output == "Use uv."


def test_a_command_that_ran_may_use_the_clients_words():
    assert failed("Bash", "Exit code 1\nthe build was blocked by a lint error").ending == ERROR


@pytest.mark.parametrize("notice", ["Command running in background with ID: b1", "Command did not complete within 2m"])
def test_a_command_in_the_background_has_not_finished(notice):
    call = started("Bash")
    end_without_error(call, notice, {})
    assert (call.ending, diagnose(call).result) == (UNFINISHED, IGNORED)


@pytest.mark.parametrize(
    ("error", "signature"),
    [
        (
            "<tool_use_error>String to replace not found in file.\nString: cancelled = SECRET</tool_use_error>",
            "Edit failed: text to replace not found",
        ),
        ("Something new about SECRET\ncancelled", "Edit failed"),
    ],
)
def test_a_failed_edit_never_quotes_the_file(error, signature):
    call = failed("Edit", error)
    diagnosis = diagnose(call)
    assert diagnosis.signature == diagnosis.line == signature
    assert not diagnosis.deterministic and "SECRET" not in call.output
