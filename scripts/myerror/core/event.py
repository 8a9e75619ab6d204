"""An event in a session, whoever reported it, and the decision that answers it."""

from __future__ import annotations

from myerror.core.model import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis

    Ruled = tuple[int, str, str, str]  # The rule's id, the call's id, the action, and its outcome.

SESSION_START = "session_start"
AGENT_START = "agent_start"
PROMPT = "prompt"
BEFORE_CALL = "before_call"
AFTER_CALL = "after_call"
BATCH_END = "turn_end"  # Waiting events are stored with this value.
STOP = "stop"

# Origins. Only natural use feeds the verdict.
NATURAL = "natural"
CONTROLLED_TEST = "controlled_test"
SCAN = "scan"

MAX_COMMAND_LENGTH = 100 * 1024

# These come back as the error of a call that we stopped.
DENIAL_OPENING = "my-error blocked"
PAUSE_OPENING = "my-error paused"

ALLOW_COMMENT = "my-error:allow"  # A command with this comment gets past an automatic guard.

NO_CALL = Call("")

# Who is there at a STOP.
ATTENDED = "attended"
UNATTENDED = "unattended"
FRONT_END = "front_end"  # A program runs the session, and a person may be typing in it.
CONTINUING = "continuing"  # a Stop hook already made the model go on

# How the user's words reached Claude.
AT_PROMPT = "prompt"
MID_TURN = "mid_turn"
IN_REJECTION = "rejection"  # They refused a call, and said why.
AFTER_INTERRUPT = "after_interrupt"

# What became of a call that a guard matched.
SHADOWED = "shadowed"
DENIED = "denied"
WAIVED = "waived"  # it carried the comment that lets it run

# What became of a rule that fired.
HEEDED = "heeded"
OVERRIDDEN = "overridden"
TOLD = "told"  # Only a pause, or a rule at the end of a turn, shows whether it was followed.


class Event:
    __slots__ = (
        "agent",
        "approved_plan",
        "at",
        "batch",
        "call",
        "call_ids",
        "calls",
        "channel",
        "interrupts",
        "is_watched",
        "kind",
        "launch",
        "model",
        "origin",
        "project",
        "refused",
        "reports_batches",
        "root",
        "session",
        "stamp",
        "text",
        "turn",
    )

    def __init__(
        self,
        kind: str,
        at: float,
        project: str,
        session: str = "",
        agent: str = "",
        model: str = "",
        origin: str = NATURAL,
        turn: str = "",
        batch: str = "",
        call: Call = NO_CALL,
        text: str = "",
        call_ids: tuple[str, ...] = (),
        stamp: str = "",
    ) -> None:
        self.kind = kind
        self.at = at
        self.project = project  # the path at which the project lies
        self.stamp = stamp  # What lay at that path, for an event that is handled later. See `workplace.stamp_of`.
        self.launch = ""  # the directory in which the session started, if a hook was told
        self.root = ""  # the top of the worktree, where a hook reported an event that has no call
        self.session = session
        self.agent = agent  # empty for the main conversation
        self.model = model
        self.origin = origin
        self.turn = turn  # The id of the prompt, if the host gives one.
        self.batch = batch  # The id of the model's message that made the call, if it is known.
        self.call = call
        self.text = text  # PROMPT: the user's part. SESSION_START: its source. STOP: who is there to read a review
        self.channel = AT_PROMPT  # PROMPT: only one at the prompt starts a turn.
        self.approved_plan = False  # PROMPT: the text is the user's task, but in the model's words
        self.interrupts = False  # PROMPT: it only records that the user cut the turn short.
        self.is_watched = False  # The user would see a message in the reply to it.
        self.reports_batches = True  # Its host says when a batch of calls has ended.
        self.refused: tuple[Call, ...] = ()  # BATCH_END: the calls that another hook or the client's checks stopped.
        self.call_ids = call_ids  # BATCH_END: the calls that the model made together
        self.calls: tuple[Call, ...] = ()  # BATCH_END: its commands as Claude typed them. They are never stored.


class Decision:
    __slots__ = (
        "approved",
        "catches",
        "concerns_facts",
        "context",
        "correction",
        "delivered",
        "denial",
        "diagnosis",
        "fired",
        "matched",
        "noted",
        "notices",
        "question",
        "reminder",
        "ruled",
        "to_review",
    )

    def __init__(self) -> None:
        self.context = ""  # for Claude
        self.denial = ""
        self.approved = False  # The call runs without the client's prompt.
        self.question = ""  # The user is to be asked whether the call may run.
        self.reminder = ""  # Rules for Claude. They come before `context`.
        self.catches: list[str] = []  # A line for the user on each call that a rule stopped.
        self.ruled: list[Ruled] = []
        self.notices: dict[str, str] = {}  # for the user, by the key that keeps each from being said twice
        self.noted: list[str] = []  # more such keys, for what was looked at and needs no second look
        self.delivered: list[int] = []
        self.matched: list[int] = []  # lessons that proved relevant, delivered now or not
        self.fired: list[tuple[int, str]] = []  # lesson, and what became of the call
        self.to_review: list[int] = []
        self.correction = ""  # the redacted excerpt, if the user corrected Claude
        self.concerns_facts = False  # The result of a read or an MCP call is saved only then.
        self.diagnosis: Diagnosis | None = None
