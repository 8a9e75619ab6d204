"""An option that a service has refused as a matter of policy: `gh pr merge --squash` where that is turned off."""

from __future__ import annotations

import re

from myerror.core.facts.fact import FactKind
from myerror.core.keys import program_key, worked_key
from myerror.core.mistakes.bystanders import names_a_target
from myerror.core.mistakes.option import find_option
from myerror.core.mistakes.outside import leaves_the_project
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import head_words, main_commands, option_name, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]
        option: str


# These are about how options combine, and not about a setting.
_COMBINED = r"with|together|when|unless|requires"


class Policy(FactKind):
    kind = "policy"
    needs_two_sessions = True
    spec: Spec

    @classmethod
    def of_failure(cls, call: Call, diagnosis: Diagnosis, world: World | None = None) -> Policy | None:
        """Nothing of the error is kept, because it may suggest an override."""
        line = diagnosis.line.lower()
        if not diagnosis.forbids or re.search(rf"\b(?:{_COMBINED})\b", line):
            return None
        said = re.findall(r"\w[\w-]*", line)
        for command in main_commands(call.script):
            for at in options(command):
                option, lead = option_name(command.words[at]), head_words(command, at)
                if option.startswith("--") and option[2:] in said and _is_about_this_project(call, command, world):
                    trigger = worked_key(*lead, option)
                    spec: Spec = {
                        "cause": cls.kind,
                        "kind": cls.kind,
                        "trigger": trigger,
                        "lead": lead,
                        "option": option,
                    }
                    spec["key"], spec["worked_key"] = program_key(command.program), trigger
                    return cls(spec, f"`{trigger}` has been refused here as not allowed.")
        return None

    def find(self, command: Command, call: Call) -> list[int]:
        found = find_option(command, self.spec["lead"], self.spec["option"])
        return found if found and _is_about_this_project(call, command) else []

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        found = self.of_failure(call, diagnosis)
        return found is not None and found.subject == self.subject

    def disproofs(self) -> list[str]:
        return [self.clue("option", *self.spec["lead"], self.spec["option"])]


def _is_about_this_project(call: Call, command: Command, world: World | None = None) -> bool:
    return not (names_a_target(call, command) or leaves_the_project(call, command, world))
