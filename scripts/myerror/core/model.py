"""The records that everything else works on: a tool call, a candidate, and a lesson with its guard."""

from __future__ import annotations

import json

from myerror.core.inputs import candidate_label, lesson_label
from myerror.core.times import DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dataclasses import dataclass as record
    from typing import Protocol

    from myerror.core.shell import Script
    from myerror.core.specs import Armed, MistakeSpec, RepairSpec, ReviewedSpec
    from myerror.core.triggers import Trigger

    class World(Protocol):
        """The machine as it is now. A replay of the past has none."""

        def exists(self, path: str) -> bool: ...

        def on_path(self, program: str) -> bool: ...

        def lies_in_project(self, directory: str, root: str) -> bool: ...

else:

    def record(cls):
        """Fields are given by keyword. mypy takes this for a dataclass, whose import would slow every hook."""
        cls.__init__ = lambda self, **fields: vars(self).update(fields)
        return cls


# How the client says that a call ended. It is a claim: `diagnose` decides what really happened.
RUNNING = "running"  # not ended yet
OK = "ok"  # exit 0, which may mask a failure
ERROR = "error"  # a non-zero exit, or an edit that could not be made
REFUSED = "refused"  # the client, a hook or the user declined it or cut it short
ANSWERED = "answered"  # exit 1 from a last command such as grep or diff, which the client takes for an answer
UNFINISHED = "unfinished"  # interrupted, or sent to the background

# What the client itself held against a call, whatever words it used.
NO_SUCH_FILE = "no_such_file"
TOO_LARGE = "too_large"
BAD_INPUT = "bad_input"
HOOK_DENIAL = "hook_denial"  # The call's output is then the reason that the hook gave.

# What a call does, whatever its host calls the tool.
SHELL = "shell"
POWERSHELL = "powershell"
EDIT = "edit"
READ = "read"
OTHER = "other"

# These names of tools are stored with candidates and guards.
SHELL_TOOL = "Bash"
WRITE_TOOL, EDIT_TOOL, NOTEBOOK_TOOL = EDITING_TOOLS = ("Write", "Edit", "NotebookEdit")
MCP_PREFIX = "mcp__"


class Call:
    FIELDS = (
        "command",
        "cwd",
        "ending",
        "exit_code",
        "id",
        "is_partial",
        "kind",
        "new_text",
        "old_text",
        "output",
        "root",
        "tool",
    )
    __slots__ = (*FIELDS, "complaint", "_script")

    def __init__(
        self,
        command: str,
        ending: str = RUNNING,
        output: str = "",
        exit_code: int | None = None,
        *,
        kind: str = SHELL,
        tool: str = "",
        id: str = "",
        cwd: str = "",
        root: str = "",
        new_text: str = "",
        old_text: str | None = "",
        is_partial: bool = False,
    ) -> None:
        self.command = command  # For an edit or a read it is the file's path, and for another tool its input as JSON.
        self.ending = ending
        self.output = output  # Both streams merged. For a failed edit, a reason that quotes nothing, or nothing.
        self.exit_code = exit_code  # None when the client gave none
        self.kind = kind
        self.tool = tool  # The host's own name for it, which people see in reports.
        self.id = id
        self.cwd = cwd  # absolute: where the call started
        self.root = root  # absolute: the top of this worktree, else the launch directory
        self.new_text = new_text  # what an edit would put in the file; never stored
        self.old_text = old_text  # What that replaces, or None for the whole file. It is never stored either.
        self.is_partial = is_partial  # It reads only a part of its file.
        self.complaint = ""  # It is no stored field, because such a call is never kept waiting with its output.
        self._script: Script | None = None

    @property
    def script(self) -> Script:
        """Its command as the shell reads it. Other calls share it, so do not change it."""
        if self._script is None or self._script.source != self.command:
            from myerror.core.shell import parse  # An event without a command is spared the parser.

            self._script = parse(self.command)
        return self._script


FAILURE = "failure"
CORRECTION = "correction"

OPEN = "open"
LEARNED = "learned"
DISMISSED = "dismissed"

SEMANTIC = "semantic"

CANDIDATE_LIFETIME = 90 * DAY

_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")
_TELLING_LENGTH = 200  # a stored line may have been cut short


def same_error(line: str, other: str) -> bool:
    """Counts, timings and line numbers change from one run to the next."""
    first, second = (" ".join(each.translate(_WITHOUT_DIGITS).split())[:_TELLING_LENGTH] for each in (line, other))
    return first == second


@record
class Candidate:
    """The defaults below, in order, are also the columns that the store reads and writes."""

    id: int = 0
    project_id: int = 0
    identity: int = 0  # equal for the same failure again
    kind: str = FAILURE
    state: str = OPEN
    tool: str = ""
    cause: str = ""
    signature: str = ""  # the name of its pattern
    command: str = ""
    excerpt: str = ""  # the error line, or the user's words
    fix: str | None = None  # the call that later succeeded
    lesson_id: int | None = None
    count: int = 1
    session: str = ""  # where it last happened or recovered
    first_at: float = 0.0
    last_at: float = 0.0

    @property
    def label(self) -> str:
        return candidate_label(self.id)

    @property
    def recovered(self) -> bool:
        return self.fix is not None


CANDIDATE_FIELDS = tuple(
    name for name, value in vars(Candidate).items() if name[0] != "_" and not hasattr(value, "__get__")
)


INACTIVE = "inactive"
TRIAL = "trial"
ACTIVE = "active"
GRADUATED = "graduated"
QUARANTINED = "quarantined"
SUPERSEDED = "superseded"
RETIRED = "retired"
LIVE_STATES = (TRIAL, ACTIVE, GRADUATED)

ONE_TOKEN = "one_token"
CONVENTION = "convention"
REVIEWED = "reviewed"
IMPORTED = "imported"
GATES = (ONE_TOKEN, CONVENTION)
FACT = "fact"  # An error, the disk or the shipped table proved it, and no fix is known.

NO_REPAIR = "(none)"  # the repair of an automatic lesson that says only what fails

PROJECT = "project"
GLOBAL = "global"
EVERYWHERE = 0  # the audience of a global lesson; any other audience is a project's id

CONFIDENCE = {"low": 0.55, "medium": 0.75, "high": 0.9}
GUARD_LIFETIME = 90 * DAY

EXECUTION_ERROR = "execution_error"
GUARD_CLASSES = (EXECUTION_ERROR, "side_effect", "destructive")

# What a rule does when its trigger holds.
REMIND, PAUSE, ASK, DENY = ACTIONS = ("remind", "pause", "ask", "deny")
READ_KEY = "(read)"  # This is the index key of every fact about reading a file.
RULE_KEY = "(rule)"  # This is the index key of every trigger, since a project has few.


class Guard:
    """A lesson's check on a tool call. Exactly one of `mistake` and `reviewed` is set."""

    __slots__ = ("automatic", "guard_class", "key", "kind", "mistake", "reviewed", "spec", "tool", "trigger")

    def __init__(self, spec: MistakeSpec | ReviewedSpec) -> None:
        self.spec = spec
        self.kind, self.key, self.trigger = spec["kind"], spec["key"], spec["trigger"]
        self.mistake = spec if "cause" in spec else None
        self.reviewed = None if "cause" in spec else spec
        self.automatic = self.mistake is not None
        self.tool = self.reviewed.get("tool", SHELL_TOOL) if self.reviewed else SHELL_TOOL
        self.guard_class = self.reviewed.get("class", EXECUTION_ERROR) if self.reviewed else EXECUTION_ERROR

    @classmethod
    def of_rule(cls, trigger: Trigger) -> Guard:
        """It has no trigger text, because rules about the same call do not disagree."""
        return cls({"kind": "rule", "key": RULE_KEY, "trigger": "", "class": "side_effect", "acts": trigger})

    @property
    def acts(self) -> Trigger | None:
        return self.reviewed.get("acts") if self.reviewed else None

    @property
    def replacement(self) -> str:
        return self.reviewed.get("replacement", "") if self.reviewed else ""

    @property
    def armed(self) -> Armed:
        return self.mistake.get("armed", {}) if self.mistake else {}


@record
class Lesson:
    """The defaults below, in order, are also the columns that the store reads and writes."""

    id: int = 0
    project_id: int = 0  # where it was learned
    scope: str = PROJECT
    state: str = TRIAL
    source: str = REVIEWED
    title: str = ""
    cause: str = ""
    rule: str = ""
    verified: str = ""  # what showed that the fix works
    tags: str = ""
    subject: str = ""
    confidence: float = CONFIDENCE["high"]
    wrong: str | None = None
    fix: str | None = None
    signature: str = ""  # the pattern of mistakes that it answers
    repair: str = ""  # lessons on one subject or trigger conflict when this differs
    identity: int = 0  # equal for the same lesson learned twice
    predecessor_id: int | None = None
    guard_json: str = ""
    guard_trigger: str = ""
    guard_expires_at: float | None = None
    created_at: float = 0.0
    matched_at: float = 0.0  # when a prompt, a call or a failure last made it relevant
    purged: bool = False
    quote: str = ""  # What the user said.
    written_in: str = ""  # An instruction file that holds the rule too.

    _decoded: tuple[str, Guard] | None = None

    @property
    def label(self) -> str:
        return lesson_label(self.id)

    @property
    def automatic(self) -> bool:
        return self.source in GATES or self.source == FACT

    @property
    def is_fact(self) -> bool:
        return self.source == FACT

    @property
    def live(self) -> bool:
        return self.state in LIVE_STATES

    @property
    def revision_on_trial(self) -> bool:
        return self.state == TRIAL and self.predecessor_id is not None

    @property
    def deliverable(self) -> bool:
        """Whether it is served as a lesson. A fact never is: it has its own place in the briefing."""
        return not self.is_fact and (self.state in (ACTIVE, GRADUATED) or self.revision_on_trial)

    @property
    def audience(self) -> int:
        return EVERYWHERE if self.scope == GLOBAL else self.project_id

    @property
    def precedence(self) -> tuple[bool, bool, float, int]:
        """Of conflicting lessons the greatest is served: project, then a person's, then the newer."""
        return self.scope == PROJECT, not self.automatic, self.created_at, self.id

    @property
    def check(self) -> Guard | None:
        """What it watches for in a call: a mistake that was observed, or what a person asked for."""
        return self.guard() if self.guard_json else None

    @property
    def trigger(self) -> Trigger | None:
        """When and how it acts, if it is a rule that acts in either mode."""
        return self.guard().acts if self.guard_json else None

    @property
    def is_rule(self) -> bool:
        """Whether the user stated it, or gave it a trigger."""
        return bool(self.quote or self.written_in or self.trigger)

    @property
    def is_instruction(self) -> bool:
        """Whether Claude is to take it for the user's own word. An import is not, whatever it says of itself."""
        return self.source == REVIEWED and self.is_rule

    @property
    def mistake(self) -> MistakeSpec | None:
        return self.guard().mistake if self.guard_json else None

    @property
    def edit(self) -> RepairSpec | None:
        """The repair of its mistake, unless it says only what fails. The column `repair` is a key to compare."""
        repair = self.mistake.get("repair") if self.mistake else None
        return repair if repair and repair["advice"] else None

    @property
    def mistake_seen_at(self) -> float:
        """When its automatic guard was last armed."""
        return self.guard().armed.get("seen", self.created_at)

    @property
    def stood_down(self) -> bool:
        """Whether the cause of its automatic guard's mistake may have gone since then."""
        return bool(self.guard_json) and self.guard().armed.get("cured", 0) > self.mistake_seen_at

    def guard(self) -> Guard:
        """Its check, for a caller that knows that it has one."""
        if self._decoded is None or self._decoded[0] is not self.guard_json:
            self._decoded = self.guard_json, Guard(json.loads(self.guard_json))
        return self._decoded[1]

    def set_guard(self, guard: Guard, expires_at: float | None) -> None:
        self.guard_json = json.dumps(guard.spec, separators=(",", ":"))
        self.guard_trigger = guard.trigger
        self.guard_expires_at = expires_at


LESSON_FIELDS = tuple(name for name, value in vars(Lesson).items() if name[0] != "_" and not hasattr(value, "__get__"))
