"""An automatic guard stands down once its cause may be gone, and is armed again when its mistake returns.

Its spec holds, under `armed`, when the mistake was last `seen`, when it may last have been `cured`, and the `states` in
which the files behind it were when the mistake was made. The later of the two times wins, whichever is learned first.
"""

from __future__ import annotations

import os
import stat
import time

from myerror.app.context import Context
from myerror.app.learning import refuting
from myerror.app.workplace import repository_of
from myerror.core.diagnose.diagnosis import Diagnosis
from myerror.core.event import Event
from myerror.core.guards import cures_for, sightings
from myerror.core.guards.outcomes import CONFIRMED, settle
from myerror.core.keys import MACHINE, fingerprint
from myerror.core.mistakes import stored_mistake
from myerror.core.mistakes.clues import changes_by_commands, may_rewrite_any_file
from myerror.core.mistakes.cures import PATH, Cures, included_by
from myerror.core.model import EVERYWHERE, Call, Guard, Lesson
from myerror.core.shell.places import place
from myerror.store import evidence, ledger, lessons, marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.keys import Clue
    from myerror.core.specs import Armed

_MOST_STATES = 4  # Several worktrees or branches may each have the mistake.
_curing: dict[int, tuple[str, str, set[str]]] = {}  # By lesson: its guard and cause, and the changes that cure it.

_MOST_BYTES = 256 * 1024
_MOST_MATCHES = 100


def is_armed(ctx: Context, lesson: Lesson, call: Call) -> bool:
    """Whether an automatic guard that matches this call still expects it to fail."""
    if lesson.stood_down:
        return False
    number, cures = _sighted(lesson, call)
    earlier = call.script.commands[:number]
    if _is_among(changes_by_commands(call, earlier), cures.changes):
        return False
    if cures.files and any(map(may_rewrite_any_file, earlier)):
        return False
    if ctx.world is None:
        return True
    state, changed_at = _state_of_files(cures, call.root)
    states = lesson.guard().armed.get("states")
    return state in states if states else changed_at <= lesson.mistake_seen_at


def arm(ctx: Context, lesson: Lesson, call: Call, at: float, before: Guard | None = None) -> None:
    """Note in the guard that `call` made its mistake. `before` is the guard that it replaces. The caller saves it."""
    known: Armed = {"seen": 0.0, **(before or lesson.guard()).armed}
    if at >= known["seen"]:
        states = []
        if ctx.world:
            state = _state_of_files_at(_sighted(lesson, call)[1], call.root, at)
            states = [state, *(each for each in known.get("states", ()) if each != state)] if state else []
        known["seen"], known["states"] = at, states[:_MOST_STATES]
    _put(lesson, known)


def note_failure(ctx: Context, event: Event, guarded: Lesson, diagnosis: Diagnosis) -> None:
    """Arm the guard again if this failure is its mistake."""
    call, guard = event.call, guarded.guard()
    is_alike = diagnosis.signature == guarded.signature and sightings(guard, call)
    lesson = lessons.get(ctx.db, guarded.id) if is_alike or settle(guard, call, diagnosis) == CONFIRMED else None
    if lesson is None:
        return
    number, cures = _sighted(lesson, call)
    if _is_among(changes_by_commands(call, call.script.commands[number + 1 :]), cures.changes):
        stand_down(ctx, lesson, event.at)
        return
    # Without a view of the disk, only the time can tell a later hook that an edit came before this mistake.
    is_news = lesson.stood_down or (not is_armed(ctx, lesson, call) if ctx.world else bool(cures.files))
    if is_news and event.at > lesson.mistake_seen_at:
        arm(ctx, lesson, call, event.at)
        ledger.save(ctx.db, lesson, max(event.at, lesson.created_at), "armed", "its mistake was seen again")


def note_changes(ctx: Context, event: Event, project_id: int, found: set[Clue], guarded: list[Lesson]) -> None:
    """Stand down each of these guards whose cause the event's call may have removed."""
    here, everywhere = {name for name, _ in found}, {name for name, where in found if where == MACHINE}
    for lesson in [each for each in guarded if not here.isdisjoint(_changes_that_cure(each))]:
        reaching = here if lesson.audience in (project_id, EVERYWHERE) else everywhere
        if reaching & _changes_that_cure(lesson) and (current := lessons.get(ctx.db, lesson.id)):
            stand_down(ctx, current, event.at)


def stand_down(ctx: Context, lesson: Lesson, at: float) -> None:
    if lesson.stood_down or at <= lesson.mistake_seen_at or at <= marks.last_mistake_at(ctx.db, lesson):
        return
    _put(lesson, {**lesson.guard().armed, "cured": at})
    ledger.save(ctx.db, lesson, max(at, lesson.created_at), "stood_down", "the cause of its mistake may be gone")


def catch_up(ctx: Context) -> None:
    """Apply to every guard what hooks and earlier scans saw after the history that was just read."""
    for lesson in lessons.with_automatic_guard(ctx.db, None):
        spec, project_id = lesson.mistake, lesson.project_id
        if spec is None or evidence.RESTORED in evidence.counts(ctx.db, lesson.id):
            continue
        disproofs = stored_mistake(spec).disproofs()
        worked_at = max(marks.clue_times(ctx.db, project_id, disproofs, spec.get("place")), default=0.0)
        if worked_at > lesson.created_at and lesson.automatic:
            if refuting.refute(ctx, lesson, worked_at, "", refuting.NOW_WORKS):
                continue
            worked_at = 0.0  # It has been weighed.
        cured_at = max([worked_at, *marks.clue_times(ctx.db, project_id, _changes_that_cure(lesson))])
        seen_at = marks.last_mistake_at(ctx.db, lesson)
        if lesson.stood_down and seen_at > max(cured_at, spec["armed"]["cured"]):
            _put(lesson, {"seen": seen_at})
            ledger.save(ctx.db, lesson, seen_at, "armed", "its mistake was seen again")
        else:
            stand_down(ctx, lesson, cured_at)


def _sighted(lesson: Lesson, call: Call) -> tuple[int, Cures]:
    """Which of the call's commands makes the mistake, and what could cure it there."""
    found = sightings(lesson.guard(), call)
    if not found:
        return 0, cures_for(lesson)
    command = found[0][0]
    return command.number, cures_for(lesson, place(call, command) or ".")


def _changes_that_cure(lesson: Lesson) -> set[str]:
    """They are remembered, because a scan asks after every edit."""
    known = _curing.get(lesson.id)
    if known is None or known[0] != lesson.guard_json or known[1] != lesson.cause:
        known = _curing[lesson.id] = lesson.guard_json, lesson.cause, cures_for(lesson).changes
    return known[2]


def _is_among(found: set[Clue], names: set[str]) -> bool:
    return any(name in names for name, _ in found)


def _put(lesson: Lesson, armed: Armed) -> None:
    if lesson.mistake:
        lesson.set_guard(Guard({**lesson.mistake, "armed": armed}), lesson.guard_expires_at)


def _state_of_files(cures: Cures, root: str) -> tuple[int, float]:
    """A fingerprint that is equal in every worktree where they are the same, and when one of them last changed."""
    seen = [
        *((pattern, *file) for pattern in cures.files for file in _with_included(_found(pattern, root))),
        *((pattern, path, _text(path, word)) for pattern, word in cures.lines for path in _found(pattern, root)),
        *((pattern, path, "here") for pattern in cures.arrivals for path in _found(pattern, root)),
    ]
    seen = [each for each in seen if each[2]]
    # A program's own time is often older or newer than its arrival, so it only tells one version from another.
    version = [str(_modified(path)) for path in _found(f"{PATH}/{cures.program}", root)][:1] if cures.program else []
    state = fingerprint(*sorted({f"{pattern} {text}" for pattern, _, text in seen}), *version)
    return state, max((_modified(path) for _, path, _ in seen), default=0.0)


def _with_included(paths: Iterator[str]) -> list[tuple[str, str]]:
    """Each of these files with its text, and then those that they include."""
    texts: dict[str, str] = {}
    waiting = [(path, os.path.dirname(path)) for path in paths]
    for path, start in waiting:
        if path not in texts and len(texts) < _MOST_MATCHES:
            texts[path] = _text(path)
            for name in included_by(path, texts[path])[:_MOST_MATCHES]:
                # make looks from where it started, and the others from the including file.
                found = (each for folder in (start, os.path.dirname(path)) for each in _matching(folder, name))
                waiting += [(os.path.normpath(each), start) for each in found]
    return list(texts.items())


def _state_of_files_at(cures: Cures, root: str, moment: float) -> int | None:
    """None if they have changed since that moment."""
    state, changed_at = _state_of_files(cures, root)
    return None if moment < changed_at <= time.time() else state


def _found(pattern: str, root: str) -> Iterator[str]:
    top, _, rest = pattern.partition("/")
    if top == PATH:
        folders = [folder for folder in os.environ.get("PATH", "").split(os.pathsep) if os.path.isabs(folder)]
    elif top == "~":
        folders = [os.path.expanduser("~")]
    elif top == ".git":  # A worktree shares the main one's.
        folders, rest = [(repository_of(root) or (root, root))[0]], pattern
    else:
        folders, rest = [root], pattern
    for folder in folders:
        yield from _matching(folder, rest)


def _matching(folder: str, pattern: str) -> list[str]:
    """Each name may hold one `*`."""
    if "*" not in pattern:
        path = os.path.join(folder, pattern)
        return [path] if os.path.exists(path) else []
    before, _, after = pattern.partition("*")
    parent, start = os.path.split(os.path.join(folder, before))
    end, _, rest = after.partition("/")
    try:
        names = sorted(name for name in os.listdir(parent) if name.startswith(start) and name.endswith(end))
    except (OSError, ValueError):
        return []
    paths = [os.path.join(parent, name) for name in names if name != "node_modules"][:_MOST_MATCHES]
    return [found for path in paths for found in _matching(path, rest)] if rest else paths


def _text(path: str, word: str = "") -> str:
    """Empty for anything but a readable regular file, since opening a pipe would hang the hook."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return ""
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read(_MOST_BYTES)
    except OSError:
        return ""
    return "\n".join(line for line in text.split("\n") if word in line) if word else text or "empty"


def _modified(path: str) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0.0
