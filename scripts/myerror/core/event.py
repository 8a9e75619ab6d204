"""Something that happened in a session, whether a hook, a transcript or a library caller reported it."""

from __future__ import annotations

from myerror.core.call import Call

SESSION_START = "session_start"
AGENT_START = "agent_start"
PROMPT = "prompt"
BEFORE_CALL = "before_call"
AFTER_CALL = "after_call"
TURN_END = "turn_end"
STOP = "stop"

# Origins. Only natural use feeds the verdict.
NATURAL = "natural"
CONTROLLED_TEST = "controlled_test"
SCAN = "scan"

MAX_COMMAND_LENGTH = 100 * 1024

NO_CALL = Call("")


class Event:
    __slots__ = (
        "agent",
        "at",
        "call",
        "call_ids",
        "kind",
        "model",
        "origin",
        "project",
        "root",
        "session",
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
        call: Call = NO_CALL,
        text: str = "",
        call_ids: tuple[str, ...] = (),
    ) -> None:
        self.kind = kind
        self.at = at
        self.project = project  # the path that identifies the project
        self.root = ""  # the top of the worktree, where a hook reported an event that has no call
        self.session = session
        self.agent = agent  # empty for the main conversation
        self.model = model
        self.origin = origin
        self.turn = turn  # the id of the call's model turn, or of the prompt; empty if unknown
        self.call = call
        self.text = text  # PROMPT: the prompt. SESSION_START: its source. STOP: who is there to read a review
        self.call_ids = call_ids  # TURN_END: the calls that the model made together


# Who is there at a STOP.
ATTENDED = "attended"
UNATTENDED = "unattended"
CONTINUING = "continuing"  # a Stop hook already made the model go on
