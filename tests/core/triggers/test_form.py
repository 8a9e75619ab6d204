"""A trigger that cannot match is refused with the form that would."""

import re

import pytest

from myerror.core.inputs import InputError
from myerror.core.triggers.form import as_typed, described, trigger_from


@pytest.mark.parametrize(
    ("when", "advice"),
    [
        ({"command": "Bash(git push:*)"}, "`git push`"),
        ({"command": r"^git\s+push.*--force"}, "`git push --force`"),
        ({"command": "never push to main"}, "is prose"),
        ({"command": "make && git push"}, "only `git push`"),
        ({"command": "git push <remote>"}, "`git push`"),
        ({"command": "--no-verify"}, "`* --no-verify`"),
        ({"command": "echo x > .env"}, "the edit condition"),
        ({"bash": "git push"}, "use command"),
        ({"edit": r".*\.ts$"}, "write a glob"),
        ({"edit": "Edit(src/**)"}, "`src/**`"),
        ({"edit": r"src\gen"}, "`src/gen`"),
        ({"tool": "Bash(rm:*)"}, '{"command": "rm"}'),
        ({"text": "console.log("}, r"`console\.log\(`"),
        ({"text": "a*"}, "at least one character"),
        ({"tool": "WebFetch", "command": "git push"}, "a list of two objects"),
        ({"ran": "make"}, "belongs in unless"),
        ({"branch": "main"}, "add a command"),
        ({"stop": True, "edit": "*.py"}, "use changed"),
        ({"command": "git push", "staged": "*.md"}, "use changed"),
        ("git push", '{"command": "git push"}'),
    ],
)
def test_a_refusal_gives_the_form_that_works(when, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        trigger_from(when, None, "")


@pytest.mark.parametrize(
    ("unless", "example", "reason"),
    [({"command": "git"}, "", "could never match"), (None, "git pull", "does not match the example")],
)
def test_an_exemption_or_an_example_can_show_that_it_would_miss(unless, example, reason):
    with pytest.raises(InputError, match=reason):
        trigger_from({"command": "git push"}, unless, "", example)


def test_a_trigger_reads_back_as_it_was_typed():
    typed = {"when": {"command": "git push", "branch": ["main", "v*"]}, "unless": {"ran": "make"}, "action": "pause"}
    trigger = trigger_from(typed["when"], typed["unless"], "", "git push origin main")
    assert as_typed(trigger) == typed
    assert described(trigger) == "pauses `git push` on branch `main` or `v*`, unless `make` ran since the last edit"
