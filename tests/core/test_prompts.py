import pytest

from myerror.core.speech.prompts import is_users_own, typed_part


@pytest.mark.parametrize(
    "prompt",
    [
        "fix the login bug",
        "/etc/hosts is wrong",
        "/tmp is full",
        "/main.py crashes",
        "/ is not routed",
        "<div> is not closed",
        "[WIP] add the parser",
        "<ide_opened_file>a.py</ide_opened_file>\nno, the other file",
    ],
)
def test_typed_by_the_user(prompt):
    assert is_users_own(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        " ",
        "/my-error:doctor",
        "  /compact keep the plan in docs/plan.md",
        "<task-notification>No, that is wrong</task-notification>",
        "<command-message>review</command-message>\n<command-name>/review</command-name>",
        "<local-command-stdout>ok</local-command-stdout>",
        "<bash-input>ls</bash-input>",
        "[Request interrupted by user for tool use]",
        "This session is being continued from a previous conversation that ran out of context.",
        "Stop hook feedback:\nyou forgot the tests",
        "<system-reminder>a</system-reminder> <system-reminder>cut off",
        "<system-reminder>a</system-reminder>\n<task-notification>b</task-notification>",
    ],
)
def test_made_by_the_client(prompt):
    assert not is_users_own(prompt)


def test_attachments_are_not_part_of_what_was_typed():
    assert typed_part("<ide_selection>you forgot</ide_selection>\n explain this ") == "explain this"
