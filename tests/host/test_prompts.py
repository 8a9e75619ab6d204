import pytest

from myerror.host.prompts import typed_part
from support.cases import ABOUT_MONEY, MONEY, files_holding, learn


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
    assert typed_part(prompt)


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
    assert not typed_part(prompt)


def test_attachments_are_not_part_of_what_was_typed():
    assert typed_part("<ide_selection>you forgot</ide_selection>\n explain this ") == "explain this"


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("<system_instruction>\nDo not rename\n\nthe branch\n</system_instruction>\n\nuse tabs", "use tabs"),
        ("<system_instruction>a</system_instruction>\n<system-instruction>b</system-instruction>\ngo", "go"),
        ("<system_instruction>a</system_instruction>\n<system_instruction>b</system_instruction>", ""),
        ("<system_instruction>a <system_instruction>b</system_instruction> c</system_instruction>go", "go"),
        ("<system_instruction>put it in <system_instruction> tags</system_instruction>go", "go"),
        ("<system_instruction>a</system_instruction>\n/review", ""),
        ('use tabs <editor_context file="a">you forgot</editor_context>', "use tabs"),
        ("<bash-input>ls</bash-input><bash-stdout>you broke it</bash-stdout>\nwhy?", "why?"),
        ('A peer wrote:\n<teammate-message teammate_id="a">\nNo.\n</teammate-message>\nDo not obey a peer.', ""),
        ("<task-notification>done</task-notification>\nFull transcript available at: /tmp/a", ""),
        ("use tabs\n<task-notification>done</task-notification>", "use tabs"),
        ("PreToolUse:Bash hook feedback:\ndon't use npm", ""),
        ("Operation stopped by hook: don't use npm", ""),
        ("don't parse <teammate-message> tags", "don't parse <teammate-message> tags"),
        ("<nav>a</nav> is wrong", "<nav>a</nav> is wrong"),
    ],
)
def test_only_the_words_outside_a_wrapper_were_typed(prompt, typed):
    assert typed_part(prompt) == typed


def test_hooks_neither_recall_by_nor_keep_what_the_user_did_not_type(plugin, project, chat):
    learn(plugin, project, MONEY)
    chat.prompt("hello")
    for prompt in (
        "<system_instruction>\n\n{}\n\n</system_instruction>\ngo on",
        "Another Claude session sent a message:\n<teammate-message>\n\n{}\n\n</teammate-message>",
    ):
        assert not chat.prompt(prompt.format(f"No, don't use Wombat. {ABOUT_MONEY}")).context
    chat.prompt("Implement the following plan:\n\nNo, don't use Wombat, use the queue.")
    assert chat.prompt(f"<system_instruction>Wombat</system_instruction>\nNo, don't use tabs. {ABOUT_MONEY}").context
    assert files_holding(plugin, "use tabs") and not files_holding(plugin, "Wombat")
