"""Both gates: a failure, a change that answers its cause, and a real success."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, diagnose
from myerror.core.diagnose.failure import signature_of
from myerror.core.diagnose.finding import Finding
from myerror.core.diagnose.quoted_output import complains
from myerror.core.inputs import lost_text
from myerror.core.keys import automatic_identity, fingerprint, in_place
from myerror.core.mistakes import general_mistake
from myerror.core.mistakes.bystanders import has_lost_its_path, is_carried, ran_elsewhere, tool_words
from myerror.core.mistakes.exact import Exact
from myerror.core.mistakes.job import Job
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.mistakes.outside import leaves_the_project
from myerror.core.model import CONVENTION, NO_REPAIR, ONE_TOKEN, SEMANTIC, SHELL, Call, Guard
from myerror.core.repairs import advice, answers_to, hints, refusals
from myerror.core.repairs.advice import private_names
from myerror.core.repairs.attempt import FULL_LESSON, NO_ADVICE, NO_LESSON, Attempt, Repair
from myerror.core.repairs.between import EDITED, effects_of, may_cure
from myerror.core.repairs.directories import has_drifted
from myerror.core.repairs.safety import destroys_more, mends_dry_run
from myerror.core.shell.anatomy import BUILTINS, PROBES, READERS, aim, head_words, main_commands
from myerror.core.shell.effects import changes_files, installs, is_dry_run, only_described_itself, search_paths
from myerror.core.shell.places import absolute, from_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.model import World
    from myerror.core.shell import Command
    from myerror.core.specs import RepairSpec

_ONLY_LOOK = READERS | BUILTINS | PROBES | {"ls", "find"}
_MOST_COMMANDS = 40
_MOST_WORDS = 200
_LONGEST_SPEC = 4000
_LONGEST_RULE = 400
_LONGEST_COMMAND = 50  # in a title
_LONGEST_PART = 70


class Precedents:
    """What the project has seen before. This one has seen nothing."""

    def has_worked(self, key: str) -> bool:
        return False

    def has_shown(self, clues: list[str]) -> bool:
        return False

    def saw_in_another_session(self, mark: int, since_clues: list[str]) -> bool:
        """Whether the same change cured the same error there, with none of these clues since."""
        return False


class AutomaticLesson:
    def __init__(self, attempt: Attempt, mistake: Mistake, repair: Repair, *, is_shown: bool) -> None:
        bad, spec = attempt.bad, mistake.spec
        label = "" if isinstance(mistake, Job) else attempt.finding.cause.replace("_", " ")
        self.source = ONE_TOKEN if repair.typo and _differ_by_one_token(attempt) else CONVENTION
        self.title = _title(attempt, mistake, repair)
        # A call can fail in several ways, and this answers one.
        self.signature = signature_of(attempt.finding) if label else diagnose(bad.call).signature
        self.cause = mistake.reason
        failed = bad.typed(bad.command.first)
        self.rule = advice.safe_rule(repair.rule, self.cause, failed, bad.call.root, advice.place_of(spec))
        self.is_safe = self.rule == repair.rule
        is_advised = self.is_safe and is_shown
        self.verified = advice.VERIFIED if is_advised else advice.NOT_SHOWN if self.is_safe else advice.NOT_ADVISED
        if self.is_safe and not is_shown:
            self.rule = advice.statement_of(self.cause, failed)
        self.tags = " ".join(dict.fromkeys([bad.command.program, attempt.good.command.program, label])).strip()
        spec = advice.safe_mistake(spec, self.rule, bad.call.root, is_advised=is_advised)
        spec["judged"] = True
        self.guard = Guard(spec)
        self.repair = repair_key(repair.edit) if is_advised else NO_REPAIR
        self.identity = automatic_identity(self.guard.trigger, self.repair)
        # A purge remembers the identity that the lesson had, which may be from before or after it was shown.
        self.identities = {self.identity, automatic_identity(self.guard.trigger, repair_key(repair.edit))}
        self.portable = repair.portable and "place" not in spec and not spec.get("set_up")
        self.is_of_the_shell = mistake.is_of_the_shell and is_advised
        self.is_of_a_job = isinstance(mistake, Job)


class Verdict:
    def __init__(self, refusal: str, lesson: AutomaticLesson | None = None, mark: int = 0) -> None:
        self.refusal = refusal  # This says why there is no lesson, or why it gives no advice.
        self.lesson = lesson
        self.mark = mark  # If it is set, a second session that sees the same will show the repair.


def judge(failure: Call, success: Call, *, effects: int = 0, past: Precedents, world: World | None = None) -> Verdict:
    """`effects` is what the calls between the two did, from `between.effects_of`."""
    if failure.kind != SHELL or success.kind != SHELL:
        return Verdict(refusals.NOT_COMMANDS)
    if diagnose(failure).result != FAILURE:
        return Verdict(refusals.NO_FAILURE)
    refused = []
    for attempt, repair in _repairs(failure, success):
        refusal = _doubt_about(attempt, repair, effects)
        verdict = Verdict(refusal) if refusal else _lesson_from(attempt, repair, past, world)
        if verdict.lesson:
            return verdict
        refused.append(verdict)
    if not refused:
        return Verdict(refusals.ANOTHER_JOB if diagnose(success).result == SUCCESS else refusals.NO_SUCCESS)
    return max(refused, key=lambda verdict: bool(verdict.mark))


def repair_key(edit: RepairSpec) -> str:
    return " && ".join(filter(None, (edit.get("before"), edit.get("general") or edit.get("new")))) or edit["how"]


def _repairs(failure: Call, success: Call) -> Iterator[tuple[Attempt, Repair]]:
    """Each way in which a command that worked may answer an error of the failure."""
    worked = [
        Side(success, command) for command in diagnose(success).proven[:_MOST_COMMANDS] if _is_comparable(command)
    ]
    for finding in (diagnose(failure).findings or _suspects(failure, success)) if worked else ():
        if finding.command is None or not _is_comparable(finding.command):
            continue
        bad = Side(failure, finding.command)
        for good in worked:
            for answer in answers_to(finding.cause):
                attempt = Attempt(finding, bad, good)  # A repair may narrow the finding, so each gets its own.
                if repair := answer(attempt):
                    yield attempt, repair


def _suspects(failure: Call, success: Call) -> list[Finding]:
    """An error of no known cause can be laid at a command only if every other job of its call then worked unchanged."""
    diagnosis = diagnose(failure)
    if not hints.worth_keeping(failure.output, diagnosis.line):
        return []
    again = [(command.assignments, command.words) for command in diagnose(success).proven]
    jobs = [command for command in main_commands(failure.script) if command.program not in _ONLY_LOOK]
    changed = jobs if len(jobs) == 1 else [each for each in jobs if (each.assignments, each.words) not in again]
    return [Finding(SEMANTIC, diagnosis.line, changed[0])] if len(changed) == 1 and not changed[0].hidden else []


def _doubt_about(attempt: Attempt, repair: Repair, effects: int) -> str:
    """Why the pair does not show that this change cured the error, or ""."""
    finding, bad, good = attempt.finding, attempt.bad, attempt.good
    if not _did_its_job(attempt) or _ends_the_same(attempt):
        return refusals.DID_NO_WORK
    if destroys_more(bad.script, good.command):
        return refusals.DESTROYS_MORE
    if repair.skips_a_check:
        return refusals.PROTECTION
    known = [(command.words, command.redirects) for command in bad.earlier()]
    effects |= effects_of(step for step in good.earlier() if (step.words, step.redirects) not in known)
    if repair.typo and finding.cause in (causes.COMMAND_NOT_FOUND, causes.MISSING_SCRIPT):
        effects &= EDITED  # No build makes a misspelt name right.
    # After `git psuh`, whatever git does next would pass for its new name.
    if may_cure(effects, SEMANTIC if repair.at_first == NO_LESSON else finding.cause):
        return refusals.STEP_BETWEEN
    if has_lost_its_path(finding, bad):
        return refusals.LOST_PATH
    if ran_elsewhere(finding, bad):
        return refusals.RAN_ELSEWHERE
    return refusals.DRIFT if has_drifted(attempt) else ""


def _lesson_from(attempt: Attempt, repair: Repair, past: Precedents, world: World | None) -> Verdict:
    mistake = _mistake(attempt, repair, past)
    if mistake is None:
        return Verdict(refusals.HAS_WORKED)
    if _is_about_another_project(attempt, repair, mistake, world):
        return Verdict(refusals.OUTSIDE)
    _add_repair(attempt, mistake, repair, world)
    mistake.complete(attempt.finding, attempt.bad, world)
    if not _can_be_stored(attempt.bad, mistake, repair):
        return Verdict(refusals.CANNOT_BE_KEPT)
    if not _tells_them_apart(attempt, mistake):
        return Verdict(refusals.STOPS_ITS_FIX)
    is_shown, mark, disproofs = repair.at_first == FULL_LESSON, 0, _disproofs(attempt, mistake)
    if is_shown and isinstance(mistake, Job):
        # If the job has worked here as it is, one error may be about that moment alone. Most of git's are.
        is_shown = attempt.bad.command.program != "git" and not past.has_shown(disproofs)
    if not is_shown:
        error = str(mistake.spec["error"]) if isinstance(mistake, Job) else ""
        mark = fingerprint(mistake.spec["trigger"], repair_key(repair.edit), error)
        is_shown = past.saw_in_another_session(mark, disproofs)
    if not is_shown and repair.at_first != NO_ADVICE:
        return Verdict(refusals.ONCE_IS_NO_PROOF, mark=mark)
    lesson = AutomaticLesson(attempt, mistake, repair, is_shown=is_shown)
    if lesson.is_safe:
        return Verdict("" if is_shown else refusals.ONCE_IS_NO_MEANING, lesson, mark)
    # That a job fails without something that may not be advised is its protection at work.
    is_a_mistake = not isinstance(mistake, Job) or "given" in mistake.spec
    return Verdict(refusals.PROTECTION, lesson if is_a_mistake else None)


def _is_about_another_project(attempt: Attempt, repair: Repair, mistake: Mistake, world: World | None) -> bool:
    if mistake.is_of_the_shell or (repair.portable and mistake.kind == "program"):
        return False
    bad, good = attempt.bad, attempt.good
    are_outside = [leaves_the_project(side.call, side.command, world) for side in (bad, good)]
    # Crossing over may be the whole repair: back into the project, or to the one next door that the job belongs to.
    is_a_move = repair.local and ("place" in repair.fix or aim(bad.command) != aim(good.command))
    return all(are_outside) if is_a_move else any(are_outside)


def _disproofs(attempt: Attempt, mistake: Mistake) -> list[str]:
    """The clues of the mistake itself working. They do not record variables, so they would take one for its absence."""
    if not isinstance(mistake, Job) or attempt.bad.command.argv == attempt.good.command.argv:
        return mistake.disproofs()
    return [*mistake.disproofs(), *Exact.describe(attempt.finding, attempt.bad, None).disproofs()]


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


def _mistake(attempt: Attempt, repair: Repair, past: Precedents) -> Mistake | None:
    if attempt.finding.cause == SEMANTIC:
        return repair.mistake or Job.describe(attempt.finding, attempt.bad, attempt.good)
    mistake = general_mistake(attempt.finding, attempt.bad, attempt.good)
    if mistake and (key := mistake.spec.get("worked_key")) and past.has_worked(key):
        # The error proves nothing stable, unless it is about one directory or one mistyped command.
        if not (repair.local or repair.typo or "place" in mistake.spec):
            return None
    elif mistake and mistake.sightings(attempt.bad.call):
        return mistake
    return Exact.describe(attempt.finding, attempt.bad, attempt.good)


def _add_repair(attempt: Attempt, mistake: Mistake, repair: Repair, world: World | None) -> None:
    spec, bad = mistake.spec, attempt.bad
    edit = _for_whole_command(attempt.good, mistake, repair.edit) if isinstance(mistake, Exact) else repair.edit
    spec["repair"] = {**edit, "advice": repair.rule}
    if world and (programs := _programs_found(attempt, world)):
        spec["repair"]["programs"] = programs
    if repair.fix:
        spec["fix"] = repair.fix
    if repair.local:
        spec["place"] = bad.place
    # These steps ran before the mistake, and did not cure it.
    despite = [step.words for step in bad.earlier() if changes_files(step) and step.program != "git"]
    despite = [words for words in despite if not private_names(" ".join(words))]
    if despite and not any(installs(step) or step.redirects for step in bad.earlier()):
        spec["despite"] = despite


def _programs_found(attempt: Attempt, world: World) -> list[str]:
    """The programs and set-up scripts that the repair brings in, and that are here now. A path is kept as a place."""
    bad, good = attempt.bad, attempt.good
    sourced = [(step, step.argv[1]) for step in good.earlier() if step.program in ("source", ".") and step.argv[1:]]
    found = []
    for command, word in [*sourced, (good.command, good.words[good.command.first])]:
        if word in bad.call.command.split():
            continue
        if "/" not in word and command is good.command:
            found += [word] if world.on_path(word) else []
        elif (path := absolute(good.call, command, word)) and world.exists(path):
            found.append(path if (inside := from_root(good.call, path)) == path else f"./{inside}")
    return found


def _for_whole_command(good: Side, mistake: Exact, edit: RepairSpec) -> RepairSpec:
    """An exact mistake points at no word, so an edit of one word becomes the whole command that worked."""
    if edit["how"] in ("before", "assign", "whole", "quote"):
        return edit
    steps = [edit["before"]] if edit.get("before") else []
    whole = " && ".join([*steps, " ".join([*search_paths(good.command), good.typed(good.command.first)])])
    return {"how": "whole", "new": edit["new"] if "target" in mistake.spec else whole}


def _can_be_stored(bad: Side, mistake: Mistake, repair: Repair) -> bool:
    stored = repr(mistake.spec) + repair.rule
    if lost_text(stored) or len(stored) > _LONGEST_SPEC or len(repair.rule) > _LONGEST_RULE:
        return False
    if mistake.spec.get("place", "") is None:
        return False
    # An exact guard holds every word of its command.
    return not (isinstance(mistake, Exact) or "operands" in mistake.spec) or not (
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
        tool = tool_words(bad.command, finding.at) if is_carried(bad.command, finding.at) else head_words(bad.command)
        subject = " ".join(dict.fromkeys([*tool, *finding.culprit.split()]))
    if isinstance(mistake, Job):
        return f"Fails here: {_clipped(subject)}"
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
