"""Hearing the user in a live session: what they typed in this turn, and when to point Claude to `learn`.

Claude judges what is a rule. None of this needs the database, so it goes on while that is locked.
"""

from __future__ import annotations

from myerror.core import event as kinds
from myerror.core.event import Decision, Event
from myerror.core.inputs import storable
from myerror.core.model import EDIT, OK
from myerror.host.calls import OWN_TOOLS, REFUSED_BY_USER
from myerror.host.payload import audience, field
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from myerror.app.events.live import LiveStore

STANDING_INSTRUCTION = (
    "When the user objects to HOW you worked (a tool, a skipped step, what you committed, a style, a process), even as "
    "a question, or says how things are done here, ask yourself if a fresh session would get it wrong again. If so, "
    "record the rule now with my-error's learn tool, even if they did not say 'always', and carry on. They see one "
    "line and can undo it. Not for a bug report, a one-off request or a decision about this feature."
)
_IF_IT_HOLDS = "If what they say should also hold in later sessions, record it with my-error's learn tool as you go on."
_AFTER_A_REJECTION = f"my-error: the user refused a call and said why. {_IF_IT_HOLDS}"
_AFTER_AN_INTERRUPT = f"my-error: the user interrupted you. {_IF_IT_HOLDS}"
_ASKED_TO_REMEMBER = f"my-error: the user may be stating a rule. {_IF_IT_HOLDS}"
_AFTER_WRITING_A_RULE = (
    "my-error: a written rule is easy to miss when it matters. If a command or an edit shows the moment for the one "
    "that you just wrote, give it a trigger with my-error's learn tool, with this file as written_in. If no trigger "
    "fits, or it has one, do nothing."
)


def listen(store: LiveStore, payload: dict[str, Any], event: Event | None, decision: Decision) -> list[str]:
    """Adds to the decision, and returns what the user is to be shown."""
    try:
        if event:
            _hear(store, payload, event, decision)
        elif field(payload, "tool_name").startswith(OWN_TOOLS):
            from myerror.host import own_tools

            return own_tools.attend(store, payload, decision)
    except OSError:
        pass  # On a full disk nothing is approved, and the client asks as usual.
    return []


def _hear(store: LiveStore, payload: dict[str, Any], event: Event, decision: Decision) -> None:
    if REFUSED_BY_USER in event.call.output:
        # A command can print the client's words for a refusal, and the end of the batch would look just the same.
        notes.leave(store.directory, notes.RAN, event.call.id, "")
    directory = store.session_notes
    if not directory:
        return
    hint = ""
    if event.kind == kinds.SESSION_START:
        hint = STANDING_INSTRUCTION
        if event.text != "compact":
            notes.take(directory, notes.SAID, event.session)
    elif event.kind == kinds.PROMPT:
        hint = _at_prompt(directory, event, payload)
    elif event.kind == kinds.BATCH_END:
        hint = _after_batch(store, event, payload.get("tool_calls"), decision)
    elif event.kind == kinds.STOP and not (decision.context or decision.reminder):
        notes.take(directory, notes.SAID, event.session)
    elif event.kind == kinds.AFTER_CALL:
        hint = _after_call(directory, event)
    if hint and store.settings.values["listen"] == "on" and audience(payload) != kinds.UNATTENDED and not event.agent:
        decision.context = "\n\n".join(filter(None, (decision.context, hint)))


def _at_prompt(directory: str, event: Event, payload: dict[str, Any]) -> str:
    """A turn that the user cut short has had no Stop, and so its words are still noted."""
    from myerror.core.corrections.cues import asks_to_remember
    from myerror.host.prompts import command_arguments

    earlier = notes.take(directory, notes.SAID, event.session)
    is_same_turn = bool(event.turn) and (earlier or "").startswith(f"{event.turn}\n")
    text = "" if event.approved_plan else event.text
    typed = text or command_arguments(storable(payload.get("prompt")))
    _note_words(directory, event.session, earlier if earlier and is_same_turn else event.turn, typed)
    if text and earlier is not None and not is_same_turn and _was_interrupted(field(payload, "transcript_path")):
        return _AFTER_AN_INTERRUPT
    return _ASKED_TO_REMEMBER if asks_to_remember(text) else ""


def _was_interrupted(transcript: str) -> bool:
    from myerror.host.prompts import INTERRUPTION
    from myerror.host.transcript_files import ends_in_interrupt

    return ends_in_interrupt(transcript, INTERRUPTION)


def _note_words(directory: str, session: str, earlier: str, typed: str) -> None:
    """The note's first line is the turn's id, and each of the others stands for a message."""
    from myerror.core.corrections.quotes import marks_of
    from myerror.host.prompts import outside_any_block

    notes.leave(directory, notes.SAID, session, "\n".join([earlier, *map(marks_of, outside_any_block(typed))]))


def _after_batch(store: LiveStore, batch: Event, calls: object, decision: Decision) -> str:
    """No other hook sees a call that the user refused."""
    directory = store.session_notes
    results = {
        field(call, "tool_use_id"): storable(call.get("tool_response"))
        for call in (calls if isinstance(calls, list) else ())
        if isinstance(call, dict)
    }
    hint = ""
    for call_id, result in results.items():
        if not result.startswith(REFUSED_BY_USER) or notes.take(directory, notes.RAN, call_id) is not None:
            continue
        from myerror.host.prompts import comment_in

        said = Event(kinds.PROMPT, batch.at, batch.project, batch.session, batch.agent, batch.model, batch.origin)
        said.text, said.channel, said.turn = comment_in(result), kinds.IN_REJECTION, call_id
        said.root, said.launch = batch.root, batch.launch
        if said.text:
            decision.context = "\n\n".join(filter(None, (decision.context, store.handle(said).context)))
            _note_words(directory, said.session, notes.read(directory, notes.SAID, said.session) or "", said.text)
            hint = _AFTER_A_REJECTION
    return hint


def _after_call(directory: str, event: Event) -> str:
    call = event.call
    if call.kind != EDIT or call.ending != OK or not call.command.endswith(".md") or event.agent:
        return ""
    from myerror.app.instruction_files import is_instruction_file, is_memory
    from myerror.core.corrections.likelihood import adds_a_rule

    is_rule = (is_instruction_file(call.command) or is_memory(call.command)) and adds_a_rule(call)
    return _AFTER_WRITING_A_RULE if is_rule and notes.warning_is_new(directory, event.session, "trigger") else ""
