"""What Claude is told at the start of a session or a subagent, and again after compaction."""

from __future__ import annotations

import os
import re

from myerror.app import delivery
from myerror.app.context import Context
from myerror.app.learning import prescribing
from myerror.core.event import Decision, Event
from myerror.core.lifecycle import for_ranking
from myerror.core.model import ACTIVE, CONFIDENCE, EVERYWHERE, GATES, IMPORTED, REVIEWED, Lesson
from myerror.core.severity import QUIET_PERIOD, SEVERITIES, Assessment
from myerror.core.times import DAY
from myerror.store import candidates, evidence, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from myerror.core.framing import Block

# The client puts context of over 10,000 characters in a file, and shows Claude only its start.
BUDGET = 9000
_BUDGET_FOR_THE_REST = 4000
_MOST_MISFITS = 10
_MOST_RECALLED = 12
_SHORTLIST = 40
STALE_AFTER = 90 * DAY
_SHORTEST_QUOTE = 3  # Fewer words may be in any file by chance.
_NEGATIONS = (" never", " not", " don t", " no longer", " avoid", " stop")
_MOST_BYTES_READ = 1_000_000


def brief(
    ctx: Context, event: Event, project_ids: Sequence[int], decision: Decision, left_out: Collection[int]
) -> bool:
    """Returns whether all that Claude should always know fitted. `project_ids` are the event's, and those around it."""
    standing = [
        lesson
        for audience in (*project_ids, EVERYWHERE)
        for lesson in lessons.standing_in(ctx.db, audience, CONFIDENCE["high"], BUDGET)
    ]
    standing.sort(key=lambda lesson: not lesson.is_rule)
    needed = {lesson.id: lesson for lesson in (*_recalled(ctx, event), *standing)}
    length = sum(len(lesson.rule) for lesson in needed.values() if not _is_in_a_loaded_file(ctx, lesson, event.root))
    rest = _the_rest(ctx, project_ids, event.at) if length < _BUDGET_FOR_THE_REST else []
    ranked = {**needed, **{each.id: each for each in rest if each.id not in needed}}
    ordered = [
        lesson
        for lesson in sorted(ranked.values(), key=lambda lesson: lesson.revision_on_trial)
        if not (lesson.id in left_out or _is_still_written(ctx, lesson, event.root))
    ]
    has_room_for_facts = length < _BUDGET_FOR_THE_REST and ctx.settings.values["facts"] != "off"
    recurred = lessons.facts(ctx.db, project_ids[0], ACTIVE) if has_room_for_facts else []
    if not (ordered or recurred):
        return True
    chosen = delivery.choose(ctx, ordered, project_ids[0], len(ordered))
    chosen = [prescribing.as_of_now(ctx, event, lesson) for lesson in chosen if not prescribing.is_trivial(lesson)]
    told = set() if event.text == "compact" else evidence.in_context(ctx.db, event.session, event.agent)
    wanted = needed.keys() & {lesson.id for lesson in ordered} - told
    remarks = _remarks(chosen, event.root)
    facts_text, facts = _facts(
        ctx, event, project_ids[0], [each for each in recurred if each.id not in told], chosen, needed
    )
    for is_brief in (False, True)[length > BUDGET :]:
        block = _filled(chosen, needed, told, remarks, _BUDGET_FOR_THE_REST - len(facts_text), brief=is_brief)
        if all_fit := wanted <= {lesson.id for lesson in block.lessons}:
            break
    decision.context = "\n".join(filter(None, (block.text, facts_text)))
    decision.delivered = [lesson.id for lesson in (*block.lessons, *facts)]
    return all_fit


def _facts(
    ctx: Context, event: Event, project_id: int, recurred: list[Lesson], chosen: list[Lesson], needed: Collection[int]
) -> tuple[str, list[Lesson]]:
    """They get the room that rules and automatic lessons leave. A lesson about the same mistake says more."""
    answered = {text for lesson in chosen for text in (lesson.guard_trigger, lesson.signature)}
    recurred = [fact for fact in recurred if answered.isdisjoint((fact.guard_trigger, fact.signature))]
    if not recurred:
        return "", []
    from myerror.app import fact_telling

    first = [lesson for lesson in chosen if lesson.automatic or lesson.id in needed]
    room = _BUDGET_FOR_THE_REST - len(_filled(first, needed, set(), {}, _BUDGET_FOR_THE_REST, brief=False).text)
    return fact_telling.briefing(ctx, event, project_id, recurred, room)


def _remarks(chosen: list[Lesson], root: str) -> dict[int, str]:
    """What is said after an automatic lesson whose mistake stands in an instruction file."""
    automatic = [lesson for lesson in chosen if lesson.automatic]
    if not automatic:
        return {}
    from myerror.app.instruction_lines import Instructions

    instructions = Instructions(root)
    return {lesson.id: instructions.remark_on(lesson.mistake) for lesson in automatic}


def _filled(
    chosen: list[Lesson], needed: Collection[int], told: set[int], remarks: dict[int, str], room: int, *, brief: bool
) -> Block:
    from myerror.core.framing import Block  # With no lessons, a session is spared this import.

    block, misfits = Block(brief=brief), 0
    for lesson in chosen:
        # A lesson in a conflict never comes without the one that wins it.
        remark = delivery.who_wins(lesson, chosen)
        is_needed = lesson.id in needed or bool(remark)
        remark = f"{remark} {remarks.get(lesson.id, '')}".strip()
        if lesson.id not in told and not block.add(lesson, BUDGET if is_needed else room, remark):
            misfits += is_needed
        if misfits > _MOST_MISFITS:
            break
    return block


def _recalled(ctx: Context, event: Event) -> list[Lesson]:
    found = (lessons.get(ctx.db, each) for each in evidence.recalled_in(ctx.db, event.session, _MOST_RECALLED))
    return [lesson for lesson in found if lesson and lesson.deliverable]


def _the_rest(ctx: Context, project_ids: Sequence[int], now: float) -> list[Lesson]:
    """Automatic lessons, and then those that a check will bring up anyway. Recurring patterns lead among each."""
    project_id, *outer = project_ids
    found: dict[int, Lesson] = {}
    severity: dict[int, int] = {}
    for lesson in lessons.answering_mistakes_since(ctx.db, project_id, now - QUIET_PERIOD):
        pattern = Assessment(candidates.occurrences(ctx.db, project_id, lesson.signature), now)
        severity[lesson.id] = SEVERITIES.index(pattern.severity)
        if severity[lesson.id]:
            found[lesson.id] = lesson
    for audience in (*project_ids, EVERYWHERE):
        for source in () if audience in outer else GATES:
            found.update(
                (each.id, each)
                for each in lessons.most_trusted(ctx.db, audience, source, now - STALE_AFTER, _SHORTLIST)
            )
        for source in (REVIEWED, IMPORTED):
            found.update(
                (each.id, each) for each in lessons.checked(ctx.db, audience, source, CONFIDENCE["high"], _SHORTLIST)
            )

    def rank(lesson: Lesson) -> tuple[float, ...]:
        comes_first = lesson.automatic or not lesson.guard_json
        trust = for_ranking(lesson.confidence, lesson.matched_at, now)
        return (
            comes_first,
            severity.get(lesson.id, 0),
            lesson.audience != EVERYWHERE,
            trust,
            lesson.matched_at,
            lesson.id,
        )

    return sorted(found.values(), key=rank, reverse=True)


def _file_of(lesson: Lesson, root: str) -> str:
    return os.path.join(root, os.path.expanduser(lesson.written_in))


def _is_in_a_loaded_file(ctx: Context, lesson: Lesson, root: str) -> bool:
    return bool(lesson.written_in and ctx.conversation and ctx.conversation.loads(_file_of(lesson, root), root))


def _is_still_written(ctx: Context, lesson: Lesson, root: str) -> bool:
    """Whether the client gives Claude this rule anyway. Case, punctuation and line breaks may differ."""
    if not _is_in_a_loaded_file(ctx, lesson, root):
        return False
    path = _file_of(lesson, root)
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, encoding="utf-8", errors="replace") as file:
        written = _words(file.read(_MOST_BYTES_READ))
    quote = lesson.quote if len(lesson.quote.split()) >= _SHORTEST_QUOTE else ""
    return any(
        words.strip() and not before.endswith(_NEGATIONS)
        for words in map(_words, (quote, lesson.rule))
        for before in written.split(words)[:-1]
    )


def _words(text: str) -> str:
    import unicodedata  # Few sessions have a rule that a file holds.

    return " ".join(["", *re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()), ""])
