"""Both gates: a deterministic failure, a change that answers its cause, and a real success."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.failure import signature_of
from myerror.core.diagnose.quoted_output import complains
from myerror.core.keys import automatic_identity, in_place
from myerror.core.mistakes import general_mistake
from myerror.core.mistakes.exact import Exact
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import CONVENTION, NO_REPAIR, ONE_TOKEN, SHELL, Call, Guard
from myerror.core.repairs import advice, answers_to
from myerror.core.repairs.advice import private_names
from myerror.core.repairs.attempt import Attempt, Repair
from myerror.core.repairs.safety import destroys_more, mends_dry_run
from myerror.core.shell.anatomy import head_words
from myerror.core.shell.effects import changes_files, installs, is_dry_run, only_described_itself, search_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from myerror.core.model import RepairSpec, World
    from myerror.core.shell import Command

_REDACTED = "[REDACTED]"
_MOST_COMMANDS = 40
_MOST_WORDS = 200
_LONGEST_SPEC = 4000
_LONGEST_RULE = 400
_LONGEST_COMMAND = 50  # in a title
_LONGEST_PART = 70


class AutomaticLesson:
    def __init__(self, attempt: Attempt, mistake: Mistake, repair: Repair) -> None:
        bad, spec, edit = attempt.bad, mistake.spec, repair.edit
        label = attempt.finding.cause.replace("_", " ")
        self.source = ONE_TOKEN if repair.typo and _differ_by_one_token(attempt) else CONVENTION
        self.title = _title(attempt, mistake, repair)
        self.signature = signature_of(attempt.finding)  # A call can fail in several ways, and this answers one.
        self.cause = mistake.reason
        failed = bad.typed(bad.command.first)
        self.rule = advice.safe_rule(repair.rule, self.cause, failed, bad.call.root, advice.place_of(spec))
        is_advised = self.rule == repair.rule
        self.verified = advice.VERIFIED if is_advised else advice.NOT_ADVISED
        self.tags = " ".join(dict.fromkeys([bad.command.program, attempt.good.command.program, label]))
        spec = advice.safe_mistake(spec, self.rule, bad.call.root, is_advised=is_advised)
        spec["judged"] = True
        self.guard = Guard(spec)
        steps = " && ".join(filter(None, (edit.get("before"), edit.get("general") or edit.get("new"))))
        self.repair = (steps or edit["how"]) if is_advised else NO_REPAIR
        self.identity = automatic_identity(self.guard.trigger, self.repair)
        self.portable = repair.portable and "place" not in spec and not spec.get("set_up")


def propose(
    failure: Call, success: Call, *, disturbed: bool, has_worked: Callable[[str], bool], world: World | None
) -> AutomaticLesson | None:
    """`disturbed`: an install or an edit came between the two, and may be the real cure."""
    if disturbed or failure.kind != SHELL or success.kind != SHELL:
        return None
    for attempt, repair in _repairs(failure, success):
        is_proven = _did_its_job(attempt) and not _ends_the_same(attempt) and _is_the_cure(attempt)
        mistake = _mistake(attempt, repair, has_worked) if is_proven else None
        if mistake is None:
            continue
        _add_repair(attempt, mistake, repair)
        mistake.complete(attempt.finding, attempt.bad, world)
        if _can_be_stored(attempt.bad, mistake, repair) and _tells_them_apart(attempt, mistake):
            return AutomaticLesson(attempt, mistake, repair)
    return None


def _repairs(failure: Call, success: Call) -> Iterator[tuple[Attempt, Repair]]:
    """Each way in which a command that worked may answer an error of the failure."""
    worked = [
        Side(success, command) for command in diagnose(success).proven[:_MOST_COMMANDS] if _is_comparable(command)
    ]
    for finding in diagnose(failure).findings if worked else ():
        if finding.command is None or not _is_comparable(finding.command):
            continue
        bad = Side(failure, finding.command)
        for good in worked:
            for answer in answers_to(finding.cause):
                attempt = Attempt(finding, bad, good)  # A repair may narrow the finding, so each gets its own.
                if repair := answer(attempt):
                    yield attempt, repair


def _is_the_cure(attempt: Attempt) -> bool:
    """A success that deletes or forces where the mistake did not is another job."""
    bad, good = attempt.bad, attempt.good
    if destroys_more(bad.script, good.command):
        return False
    # What the call installed or edited on its way may be the real cure.
    known = [(command.words, command.redirects) for command in bad.earlier()]
    return not any(changes_files(step) and (step.words, step.redirects) not in known for step in good.earlier())


def _did_its_job(attempt: Attempt) -> bool:
    command, output = attempt.good.command, attempt.good.call.output
    if is_dry_run(command) and not mends_dry_run(attempt.bad.command, command):
        return False
    if only_described_itself(command, output):
        return False
    return not (command.hidden and complains(command, output))


def _ends_the_same(attempt: Attempt) -> bool:
    """All that `| tail` let through is how the failure ended too."""
    good = attempt.good
    stages = good.script.stages_after(good.command)
    if not stages or stages[-1].program != "tail" or stages[-1] is not good.script.commands[-1]:
        return False
    left = good.call.output.strip()
    return bool(left) and "2>&1" in good.call.command and attempt.bad.call.output.strip().endswith(left)


def _is_comparable(command: Command) -> bool:
    return 0 < len(command.words) <= _MOST_WORDS


def _mistake(attempt: Attempt, repair: Repair, has_worked: Callable[[str], bool]) -> Mistake | None:
    mistake = general_mistake(attempt.finding, attempt.bad, attempt.good)
    if mistake and (key := mistake.spec.get("worked_key")) and has_worked(key):
        # The error proves nothing stable, unless it is about one directory or one mistyped command.
        if not (repair.local or repair.typo or "place" in mistake.spec):
            return None
    elif mistake and mistake.sightings(attempt.bad.call):
        return mistake
    return Exact.describe(attempt.finding, attempt.bad, attempt.good)


def _add_repair(attempt: Attempt, mistake: Mistake, repair: Repair) -> None:
    spec, bad = mistake.spec, attempt.bad
    edit = _for_whole_command(attempt.good, mistake, repair.edit) if isinstance(mistake, Exact) else repair.edit
    spec["repair"] = {**edit, "advice": repair.rule}
    if repair.fix:
        spec["fix"] = repair.fix
    if repair.local:
        spec["place"] = bad.place
    # These steps ran before the mistake, and did not cure it.
    despite = [step.words for step in bad.earlier() if changes_files(step) and step.program != "git"]
    despite = [words for words in despite if not private_names(" ".join(words))]
    if despite and not any(installs(step) or step.redirects for step in bad.earlier()):
        spec["despite"] = despite


def _for_whole_command(good: Side, mistake: Exact, edit: RepairSpec) -> RepairSpec:
    """An exact mistake points at no word, so an edit of one word becomes the whole command that worked."""
    if edit["how"] in ("before", "assign", "whole", "quote"):
        return edit
    steps = [edit["before"]] if edit.get("before") else []
    whole = " && ".join([*steps, " ".join([*search_paths(good.command), good.typed(good.command.first)])])
    return {"how": "whole", "new": edit["new"] if "target" in mistake.spec else whole}


def _can_be_stored(bad: Side, mistake: Mistake, repair: Repair) -> bool:
    stored = repr(mistake.spec) + repair.rule
    if _REDACTED in stored or "[omitted" in stored or len(stored) > _LONGEST_SPEC or len(repair.rule) > _LONGEST_RULE:
        return False
    if mistake.spec.get("place", "") is None:
        return False
    # An exact guard holds every word of its command.
    return not isinstance(mistake, Exact) or not (
        bad.command.heredoc or private_names(bad.typed(bad.command.first), bad.call.root, bad.place or ".")
    )


def _tells_them_apart(attempt: Attempt, mistake: Mistake) -> bool:
    """A guard must know its own mistake, and must let its own fix through."""
    good = attempt.good
    stops_the_fix = any(command.number == good.command.number for command, _ in mistake.predictions(good.call))
    return not stops_the_fix and bool(mistake.sightings(attempt.bad.call))


def _title(attempt: Attempt, mistake: Mistake, repair: Repair) -> str:
    """What went wrong, in which command, and where if that is the point."""
    finding, bad = attempt.finding, attempt.bad
    subject = " ".join(mistake.subject.split())
    if isinstance(mistake, Exact) and len(subject) > _LONGEST_COMMAND:
        subject = " ".join(dict.fromkeys([*head_words(bad.command), *finding.culprit.split()]))
    if finding.cause == causes.WRONG_DIRECTORY or "place" in repair.fix:
        return f"Wrong directory: {_clipped(subject)} {in_place(_clipped(bad.place or '.'))}"
    label = "not known to git" if finding.cause == causes.GIT_PATHSPEC else finding.cause.replace("_", " ")
    return f"{label.capitalize()}: {_clipped(subject)}"


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else text[: _LONGEST_PART - 1] + "…"


def _differ_by_one_token(attempt: Attempt) -> bool:
    """A word inside `$(...)` is part of two tokens, so plain spacing gets a say too."""
    bad, good = attempt.bad.script, attempt.good.script
    return any(
        len(before) == len(after) and sum(old != new for old, new in zip(before, after)) == 1
        for before, after in ((bad.tokens(), good.tokens()), (bad.source.split(), good.source.split()))
    )
