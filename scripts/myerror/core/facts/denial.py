"""A call that another hook denies."""

from __future__ import annotations

import re

from myerror.core.facts.fact import WHOLE_CALL, FactKind
from myerror.core.inputs import shortened
from myerror.core.keys import FILE_KEY, WORKED, clue_name, program_key
from myerror.core.mistakes.clues import FILE
from myerror.core.model import EDIT, HOOK_DENIAL, READ, READ_KEY, SHELL, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import head_words, main_commands, option_name, options
from myerror.core.shell.places import from_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]  # the command's head, or the file's place, or nothing for a whole tool
        options: list[str]  # those of the command's that the hook names


_LONGEST_REASON = 160


class Denial(FactKind):
    kind = "denial"
    needs_two_sessions = is_left_to_a_hook = True
    spec: Spec

    @classmethod
    def of_call(cls, call: Call) -> Denial | None:
        """`call` is redacted, because the hook's first line is kept."""
        said = call.output.partition("\n")[0].strip()
        if call.complaint != HOOK_DENIAL or "my-error" in said:
            return None
        reason = shortened(said, _LONGEST_REASON)
        named: list[str] = []
        if call.kind == SHELL:
            lead, named = _command_named(call, reason)
            key, what = program_key("".join(lead[:1])), f"`{' '.join([*lead, *named])}`"
        elif call.kind in (EDIT, READ):
            lead, key = [from_root(call, call.command)], FILE_KEY if call.kind == EDIT else READ_KEY
            what = f"{'editing' if call.kind == EDIT else 'reading'} `{lead[0]}`"
        else:
            lead, key, what = [], program_key(call.tool), f"`{call.tool}`"
        trigger = f"{what.replace('`', '')}, denied by a hook"
        spec: Spec = {
            "cause": cls.kind,
            "kind": cls.kind,
            "key": key,
            "trigger": trigger,
            "lead": lead,
            "options": named,
        }
        return cls(spec, f'A hook has denied {what}, saying: "{reason}"') if key else None

    def find(self, command: Command, call: Call) -> list[int]:
        given = {option_name(command.words[at]) for at in options(command)}
        is_same = head_words(command) == self.spec["lead"] and given.issuperset(self.spec["options"])
        return [command.first] if is_same else []

    def sightings(self, call: Call) -> list[Sighting]:
        if call.kind == SHELL:
            return super().sightings(call)
        lead = [from_root(call, call.command)] if call.kind in (EDIT, READ) else []
        return WHOLE_CALL if lead == self.spec["lead"] else []

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        return self.of_call(call) is not None

    def disproofs(self) -> list[str]:
        words = [*self.spec["lead"], *self.spec["options"][:1]]
        return [clue_name(FILE if self.spec["key"] == FILE_KEY else WORKED, " ".join(words))] if words else []


def _command_named(call: Call, reason: str) -> tuple[list[str], list[str]]:
    """The head of the command that the hook speaks of, or of the only one, and its options that the hook names."""
    script, said = call.script, set(re.findall(r"[\w-]+", reason.lower()))
    commands = [command for command in script.commands if command.words]
    named = [command for command in commands if not said.isdisjoint(head_words(command))]
    candidates = sorted(named, key=lambda each: -len(said.intersection(head_words(each))))[:1] or main_commands(script)
    if len(candidates) != 1 or not candidates[0].words:
        return [], []
    given = [option_name(candidates[0].words[at]) for at in options(candidates[0])]
    return head_words(candidates[0]), [option for option in given if option.lower() in said]
