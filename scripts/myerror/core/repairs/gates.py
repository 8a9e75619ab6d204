"""Both gates: a deterministic failure, a change that answers its cause, and a real success."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.failure import signature_of
from myerror.core.diagnose.quoted_output import complains
from myerror.core.guards.guard import JUDGED, Guard, program_key
from myerror.core.guards.guard_match import predictions
from myerror.core.guards.sightings import sightings
from myerror.core.model import CONVENTION, NO_REPAIR, ONE_TOKEN, SHELL, Call
from myerror.core.repairs import advice
from myerror.core.repairs.arguments import joined_path, quoting, without_ignored_path
from myerror.core.repairs.attempt import Attempt, Repair, Side
from myerror.core.repairs.directories import aimed, already_there, other_directory, script_below
from myerror.core.repairs.launching import as_module, load_path, relaunch, set_up, split_or_join, unwrap
from myerror.core.repairs.mistakes import Mistake, exact_mistake, general_mistake
from myerror.core.repairs.options import empty_suffix, other_field, other_option, stand_in
from myerror.core.repairs.safety import destroys_more, mends_dry_run
from myerror.core.repairs.slips import slip
from myerror.core.repairs.titles import in_place, title
from myerror.core.repairs.variables import private_names
from myerror.core.shell.effects import changes_files, installs, is_dry_run, only_described_itself, search_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.core.guards.sightings import Spec
    from myerror.core.model import World
    from myerror.core.shell import Command

# The changes that can answer each cause, in the order that they are tried.
_ANSWERS: dict[str, tuple[Callable[[Attempt], Repair | None], ...]] = {
    causes.COMMAND_NOT_FOUND: (slip, set_up, split_or_join, relaunch, unwrap, other_directory),
    causes.UNKNOWN_SUBCOMMAND: (slip, split_or_join, unwrap, relaunch),
    causes.MISSING_SCRIPT: (slip, other_directory, aimed, relaunch),
    causes.UNKNOWN_OPTION: (slip, empty_suffix, other_option, stand_in, set_up, relaunch),
    causes.UNKNOWN_FIELD: (slip, other_field),
    causes.PATH_NOT_FOUND: (slip, joined_path, other_directory, already_there, aimed, script_below, load_path),
    causes.GIT_PATHSPEC: (slip, joined_path, other_directory, aimed),
    causes.MISSING_MODULE: (slip, set_up, relaunch, as_module, load_path, other_directory),
    causes.WRONG_DIRECTORY: (other_directory, aimed),
    causes.SHELL_QUOTING: (quoting,),
    causes.IGNORED_PATH: (without_ignored_path,),
}
_REDACTED = "[REDACTED]"
_MOST_COMMANDS = 40
_MOST_WORDS = 200
_LONGEST_SPEC = 4000
_LONGEST_RULE = 400


class AutomaticLesson:
    __slots__ = ("cause", "guard", "portable", "repair", "rule", "signature", "source", "tags", "title", "verified")

    def __init__(self, attempt: Attempt, mistake: Mistake, repair: Repair, spec: Spec) -> None:
        label = attempt.finding.cause.replace("_", " ")
        self.source = ONE_TOKEN if repair.slip and _differ_by_one_token(attempt) else CONVENTION
        self.title = title(attempt, repair, mistake.spec)
        self.signature = signature_of(attempt.finding)  # a call can fail in several ways, and this answers one
        self.cause = mistake.cause
        bad = attempt.bad
        failed = bad.typed(bad.command.first)
        self.rule = advice.safe_rule(repair.rule, self.cause, failed, bad.call.root, advice.place_of(spec))
        is_advised = self.rule == repair.rule
        self.verified = advice.VERIFIED if is_advised else advice.NOT_ADVISED
        self.tags = " ".join(dict.fromkeys([attempt.bad.command.program, attempt.good.command.program, label]))
        spec = advice.without_values(spec if is_advised else advice.without_repair(spec), self.rule, bad.call.root)
        self.guard = Guard({**spec, JUDGED: True})
        edit = repair.edit
        self.repair = (
            " && ".join(filter(None, (edit.get("before"), edit.get("general") or edit.get("new")))) or edit["how"]
            if is_advised
            else NO_REPAIR
        )
        self.portable = repair.portable and "place" not in spec and not spec.get("set_up")


def propose(
    failure: Call, success: Call, *, disturbed: bool, has_worked: Callable[[str], bool], world: World | None
) -> AutomaticLesson | None:
    """`disturbed`: an install or an edit came between the two, and may be the real cure."""
    if disturbed or failure.kind != SHELL or success.kind != SHELL:
        return None
    worked = [
        Side(success, command) for command in diagnose(success).proven[:_MOST_COMMANDS] if _is_comparable(command)
    ]
    for finding in diagnose(failure).findings if worked else ():
        if finding.command is None or not _is_comparable(finding.command):
            continue
        bad = Side(failure, finding.command)
        for good in worked:
            for answer in _ANSWERS[finding.cause]:
                attempt = Attempt(finding, bad, good)
                repair = answer(attempt)
                if repair and _did_its_job(attempt) and not _ends_the_same(attempt) and _is_the_cure(attempt):
                    proposal = _proposal(attempt, repair, has_worked, world)
                    if proposal:
                        return proposal
    return None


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


def _proposal(
    attempt: Attempt, repair: Repair, has_worked: Callable[[str], bool], world: World | None
) -> AutomaticLesson | None:
    bad, mistake = attempt.bad, general_mistake(attempt)
    if mistake and mistake.worked_key and has_worked(mistake.worked_key):
        # The error proves nothing stable, unless it is about one directory or one mistyped command.
        if not (repair.local or repair.slip or "place" in mistake.spec):
            return None
        mistake = None
    if mistake is None or not sightings(mistake.spec, bad.call):
        mistake = exact_mistake(attempt)
    spec = _spec(attempt, mistake, repair)
    if spec["kind"] == "program" and "/" not in spec["word"]:
        spec["on_path"] = bool(world and world.on_path(spec["word"]))
    stored = repr(spec) + repair.rule
    if _REDACTED in stored or "[omitted" in stored or len(stored) > _LONGEST_SPEC or len(repair.rule) > _LONGEST_RULE:
        return None
    if spec.get("place", "") is None or (spec["kind"] == "exact" and _cannot_be_kept(bad)):
        return None
    # A guard must know its own mistake, and must let its own fix through.
    if not sightings(spec, bad.call) or any(
        c.number == attempt.good.command.number for c, _ in predictions(spec, attempt.good.call)
    ):
        return None
    return AutomaticLesson(attempt, mistake, repair, spec)


def _cannot_be_kept(bad: Side) -> bool:
    """An exact guard holds every word of its command."""
    return bool(bad.command.heredoc or private_names(bad.typed(bad.command.first), bad.call.root, bad.place or "."))


def _spec(attempt: Attempt, mistake: Mistake, repair: Repair) -> Spec:
    finding, bad, good = attempt.finding, attempt.bad, attempt.good
    spec: Spec = {"cause": finding.cause, "key": program_key(bad.command.program), **mistake.spec}
    edit = repair.edit
    if spec["kind"] == "exact" and edit["how"] not in ("before", "assign", "whole", "quote"):
        is_target = "target" in spec
        steps = [edit["before"]] if edit.get("before") else []
        whole = " && ".join([*steps, " ".join([*search_paths(good.command), good.typed(good.command.first)])])
        edit = {"how": "whole", "new": edit["new"] if is_target else whole}
    spec["repair"] = {**edit, "advice": repair.rule}
    if mistake.worked_key:
        spec["worked_key"] = mistake.worked_key
    # These steps ran before the mistake, and did not cure it.
    despite = [step.words for step in bad.earlier() if changes_files(step) and step.program != "git"]
    despite = [words for words in despite if not private_names(" ".join(words))]
    if despite and not any(installs(step) or step.redirects for step in bad.earlier()):
        spec["despite"] = despite
    if repair.fix:
        spec["fix"] = repair.fix
    if repair.local:
        spec["place"] = bad.place
    if (
        spec["kind"] in ("program", "verb", "option", "field", "module")
        and finding.culprit in bad.call.command + bad.command.heredoc
    ):
        spec["culprit"] = finding.culprit
    if spec["kind"] not in ("pattern", "bang", "ignored"):
        spec["set_up"] = bad.set_up()
        spec["trigger"] = " && ".join([*spec["set_up"], spec["trigger"]])
    if "place" in spec:
        spec["trigger"] += " " + in_place(spec["place"])
    return spec


def _differ_by_one_token(attempt: Attempt) -> bool:
    """A word inside `$(...)` is part of two tokens, so plain spacing gets a say too."""
    bad, good = attempt.bad.script, attempt.good.script
    return any(
        len(before) == len(after) and sum(old != new for old, new in zip(before, after)) == 1
        for before, after in ((bad.tokens(), good.tokens()), (bad.source.split(), good.source.split()))
    )
