"""A parameter that an MCP tool rejects or misses. Only its name and its JSON type are kept, never a value."""

from __future__ import annotations

import json
import re

from myerror.core.facts.fact import WHOLE_CALL, FactKind
from myerror.core.keys import clue_name, program_key
from myerror.core.model import BAD_INPUT, ERROR, MCP_PREFIX, Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        tool: str
        name: str
        given: str  # a JSON type, or one of the three below


MISSING, ANY, SOME_VALUE = "missing", "any", "value"
_TYPES = {str: "a string", list: "an array", dict: "an object", bool: "a boolean", int: "a number", float: "a number"}
_NAME = r"""[`'"]?([A-Za-z_][\w-]{0,39})[`'"]?"""
_ABOUT_INPUT = r"(?i)-32602|validation|invalid (?:argument|param|input|type)|param|argument|required|expected|must be"
_NAMED_AS_MISSING = (
    rf"(?i)(?:missing (?:required )?|required )(?:param\w*|argument|field|property):? {_NAME}",
    rf"""(?i)"path":\s*\[\s*{_NAME}\s*\],\s*"message":\s*"(?:required|[^"]*received undefined)""",
    rf"(?i){_NAME}:?\s+(?:is (?:a )?required|required\b|field required|missing required)",
)
_UNKNOWN = (
    r"(?i)unexpected (?:param|keyword|argument)|unknown (?:param|argument|field|key)|"
    r"unrecogni|additional prop|extra input"
)
_WRONG_TYPE = (
    r"(?i)\btype\b|invalid_type|(?:expected|valid|be|be an?) `?(?:array|list|string|number|integer|bool|object|dict)"
)
_NO_NAMES = ("is", "field", "parameter", "argument", "property", "missing", "the", "authentication", "authorization")
_MOST_READ = 2000


class Parameter(FactKind):
    kind = "parameter"
    needs_two_sessions = True
    spec: Spec

    @classmethod
    def of_call(cls, call: Call) -> Parameter | None:
        is_rejected = call.ending == ERROR or call.complaint == BAD_INPUT
        error = call.output[:_MOST_READ].replace(call.tool, "")
        if not (is_rejected and call.tool.startswith(MCP_PREFIX) and re.search(_ABOUT_INPUT, error)):
            return None
        error = re.sub(r"(?i)\btool \S+", "", error)
        blamed = _blamed(error, types_given(call))
        if blamed is None:
            return None
        name, given = blamed
        says = {
            MISSING: f"needs the parameter `{name}`",
            ANY: f"has no parameter `{name}`",
            SOME_VALUE: f"has rejected what it was given as `{name}`",
        }.get(given, f"does not take {given} as `{name}`")
        spec: Spec = {
            "cause": cls.kind,
            "kind": cls.kind,
            "key": program_key(call.tool),
            "trigger": f"{call.tool} {name}: {given}",
            "tool": call.tool,
            "name": name,
            "given": given,
        }
        return cls(spec, f"`{call.tool}` {says}.")

    def sightings(self, call: Call) -> list[Sighting]:
        given = types_given(call).get(self.spec["name"], MISSING) if call.tool == self.spec["tool"] else None
        is_wrong = given == self.spec["given"] or (self.spec["given"] == ANY and given not in (None, MISSING))
        return WHOLE_CALL if is_wrong else []

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        found = self.of_call(call)
        return found is not None and found.subject == self.subject

    def disproofs(self) -> list[str]:
        spec = self.spec
        return [clue_name(spec["tool"], spec["name"], ANY if spec["given"] == SOME_VALUE else spec["given"])]


def types_given(call: Call) -> dict[str, str]:
    try:
        given = json.loads(call.command)
    except ValueError:
        return {}
    return {name: _TYPES.get(type(value), "null") for name, value in given.items()} if isinstance(given, dict) else {}


def proofs(call: Call) -> list[str]:
    """The clues that a call which worked leaves."""
    return [clue_name(call.tool, name, each) for name, given in types_given(call).items() for each in (given, ANY)]


def _blamed(error: str, given: dict[str, str]) -> tuple[str, str] | None:
    for expression in _NAMED_AS_MISSING:
        for name in re.findall(expression, error):
            if name not in given and name.lower() not in _NO_NAMES:
                return name, MISSING
    # These are the keys of a validator's own report, which a parameter may share.
    error = re.sub(r'"(?:code|path|message|expected|received|origin|type)":|\[type=', "", error)
    marked = r"""[`'"]{0}[`'"]|(?:^|[\s/.]){0}(?::|\n| must| should)|(?:param\w*|argument|field|at):? {0}\b"""
    places = [
        (found.start(), name)
        for name in given
        if re.fullmatch(r"[\w-]{1,40}", name) and (found := re.search(marked.format(name), error))
    ]
    if not places:
        return None
    name = min(places)[1]
    if re.search(_UNKNOWN, error):
        return name, ANY
    is_nested = re.search(rf"""{name}(?:",\s*["\d]|\.\w|\[\d|/\w)""", error)
    return name, given[name] if re.search(_WRONG_TYPE, error) and not is_nested else SOME_VALUE
