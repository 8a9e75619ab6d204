"""Repairs that prove nothing by working once: the error must name the change, or two sessions must see it."""

from __future__ import annotations

from myerror.core.diagnose.error_lines import UNNAMED, source_of
from myerror.core.diagnose.finding import Finding
from myerror.core.mistakes.job import Job, lead_of
from myerror.core.model import SEMANTIC
from myerror.core.repairs import hints, protections
from myerror.core.repairs.attempt import FULL_LESSON, NO_LESSON, Attempt, Repair, Site, inserted
from myerror.core.repairs.launching import relaunch, split_or_join
from myerror.core.shell.anatomy import base_name, head, is_option, is_verb, names, operands, option_name
from myerror.core.shell.script import is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.mistake import Side
    from myerror.core.repairs.attempt import Edit
    from myerror.core.specs import FixSpec, RepairSpec

SENTENCES = (
    ("Add _ to _", "{1}", "{1} {0}"),
    ("Add _ and its value to _", "{1}", "{1} {0}"),
    ("Set the variable _ for _", "{1}", "{0}=… {1}"),
)
_ONLY_LOOK = names("help list ls status log version info show")
_NODE_MANAGERS = names("npm pnpm yarn bun")
_INSTALLING = names("install i add")
_SWITCHED = names("0 1 true false yes no on off y n")


def renamed(attempt: Attempt) -> Repair | None:
    """`bun run generate:schema` as `bun run docs:schema`, or `npm lint` as `npm run lint`."""
    bad, good, finding = attempt.bad, attempt.good, attempt.finding
    changed = [at for at, (old, new) in enumerate(zip(bad.words, good.words)) if old != new]
    if not changed or bad.place != good.place or bad.set_up() != good.set_up():
        return None
    at, more = changed[0], len(good.words) - len(bad.words)
    old, new = bad.words[at : at + 1], good.words[at : at + 1 + more]
    if more not in (0, 1) or bad.words[at + 1 :] != good.words[at + 1 + more :] or (more and new[1:] != old):
        return None
    if at <= bad.command.first or not all(map(is_verb, [*old, *new])):
        return None
    if finding.cause == SEMANTIC:  # `git pull` cures `git push` every time, and does not stand for it.
        is_named = hints.announces(bad.call.output, " ".join(new)) and old[0] in bad.call.output
        return _other_verb(attempt, at, new, FULL_LESSON) if is_named and at == head(bad.command)[-1] else None
    is_named = hints.suggests(bad.call.output, " ".join(new))
    signer = source_of(finding.line)[0]  # A script may have handed the word on to another program.
    is_its_own = signer in UNNAMED or signer in map(base_name, bad.words)
    if at != finding.at or not is_its_own or (new[-1] in _ONLY_LOOK and not is_named):
        return None
    return _other_verb(attempt, at, new, FULL_LESSON if is_named else NO_LESSON)


def _other_verb(attempt: Attempt, at: int, new: list[str], at_first: str) -> Repair:
    bad = attempt.bad
    lead = [bad.words[index] for index in head(bad.command) if index < at]
    old, starts = [*lead, bad.words[at]], [*lead, *new]
    edit: RepairSpec = {"how": "word", "new": " ".join(new)}
    if attempt.finding.cause == SEMANTIC:
        edit = {"how": "launch", "old": old, "new": " ".join(starts)}
    rule = f"Run `{' '.join(starts)}` instead of `{' '.join(old)}`."
    repair = Repair(rule, edit, {"starts": starts}, at_first=at_first)
    repair.skips_a_check = protections.goes_further(bad.words[at], new[-1])
    return repair


def added_option(attempt: Attempt) -> Repair | None:
    """`uv pip install httpx` as `uv pip install --system httpx`."""
    bad, good, output = attempt.bad, attempt.good, attempt.bad.call.output
    _, added = inserted(bad.command.argv, good.command.argv)
    if not _is_one_option(added) or not _is_set_up_alike(bad, good):
        return None
    option, typed, lead = option_name(added[0]), " ".join(added), lead_of(bad.command)
    rule = f"Add `{typed}` to `{' '.join(lead)}`."
    edit: RepairSpec = {"how": "with_option", "new": typed}
    if typed != option and not hints.asks_for(output, typed):  # The value may suit only that call.
        rule, edit = f"Add `{option}` and its value to `{' '.join(lead)}`.", {"how": "advice", "new": option}
    at_first = FULL_LESSON if hints.asks_for(output, option) else NO_LESSON
    repair = Repair(rule, edit, {"starts": lead, "has": [option]}, at_first=at_first)
    repair.mistake = Job.of(attempt.finding, bad, needs=option)
    value = typed.removeprefix(option).lstrip("= ")
    repair.skips_a_check = not protections.is_known_to_choose(option, good.command) and (
        protections.may_widen(value)
        or hints.offers_as_a_way_past(output, option)
        or not protections.only_chooses(option, good.command)
        or not (protections.says_what_it_picks(option, good.command) or (value and hints.misses(output, option)))
    )
    return repair


def added_variable(attempt: Attempt) -> Repair | None:
    """`python3 worker.py` as `QUEUE_URL=… python3 worker.py`, or `make run` as `make run PORT=…`."""
    bad, good, output = attempt.bad, attempt.good, attempt.bad.call.output
    added = [each for each in _variables(good).items() if each[0] not in _variables(bad)]
    before, after = ([word for word in side.command.argv if not _is_variable(word)] for side in (bad, good))
    if before != after or bad.place != good.place or len(added) != 1:
        return None
    [(name, value)], lead = added, lead_of(bad.command)
    job = Job.of(attempt.finding, bad, needs=name)
    edit: RepairSpec = {"how": "advice", "new": f"{name}=…"}
    repair = Repair(
        f"Set the variable `{name}` for `{job.name}`.",
        edit,
        {"starts": lead, "after": f"{name}="},
        at_first=FULL_LESSON if hints.misses(output, name) else NO_LESSON,
    )
    repair.mistake = job
    is_a_switch = value.strip("'\"").lower() in _SWITCHED or protections.may_switch_a_check(name)
    repair.skips_a_check = is_a_switch or hints.offers_as_a_way_past(output, name)
    return repair


def changed_option(attempt: Attempt) -> Repair | None:
    """`gh pr merge 4 --squash` as `gh pr merge 4 --rebase`. The option may also go, or take another value."""
    bad, good = attempt.bad, attempt.good
    old, new = _difference(bad, good), _difference(good, bad)
    if not _is_one_option(old) or (new and not _is_one_option(new)) or not _is_set_up_alike(bad, good):
        return None
    if lead_of(bad.command) != lead_of(good.command) or not all(map(_is_short_word, [*old, *new])):
        return None
    lead, was, now = lead_of(bad.command), " ".join(old), " ".join(new)
    name = " ".join(lead)
    rule = f"Use `{now}` instead of `{was}` with `{name}`." if new else f"Run `{name}` without `{was}`."
    fix: FixSpec = {"starts": lead, "has": new, "lacks": [word for word in old if word not in new]}
    is_named = bool(new) and hints.suggests(bad.call.output, new[-1])
    repair = Repair(
        rule, {"how": "for_option", "old": old, "new": now}, fix, at_first=FULL_LESSON if is_named else NO_LESSON
    )
    repair.mistake = Job.of(attempt.finding, bad, given=old)
    # A protection that makes a job fail is doing its work.
    repair.skips_a_check = bool(protections.protections(old[0], bad.command)) or protections.is_negated(old[0])
    return repair


def other_manager(attempt: Attempt) -> Repair | None:
    """`npm install` as `pnpm install`, or `npm run build` as `pnpm build`."""
    bad, good = attempt.bad, attempt.good
    tools = {bad.command.argv[0], good.command.argv[0]}
    if len(tools & _NODE_MANAGERS) < 2 or bad.place != good.place or _node_job(bad) != _node_job(good):
        return None
    old, new = lead_of(bad.command), lead_of(good.command)
    edit: RepairSpec = {"how": "launch", "old": old, "new": " ".join(new), "place": good.place}
    if new[1:] == ["add"] and old[1:] != ["add"]:  # It cannot stand in where no package is named.
        edit = {"how": "advice", "new": f"{new[0]} install"}
    # The others print npm's name in any error.
    at_first = FULL_LESSON if new[0] != "npm" and hints.mentions(bad.call.output, new[0]) else NO_LESSON
    return Repair(f"Run `{' '.join(new)}` instead of `{' '.join(old)}`.", edit, {"starts": new}, at_first=at_first)


def other_launcher(attempt: Attempt) -> Repair | None:
    """`pip install x` as `uv pip install x`, or `docker-compose up` as `docker compose up`."""
    bad, good, old = attempt.bad, attempt.good, lead_of(attempt.bad.command)
    blamed = Attempt(Finding(SEMANTIC, attempt.finding.line, bad.command, at=bad.command.first), bad, good)
    launch = split_or_join(blamed) or relaunch(blamed)
    if launch is None or bad.place != good.place or launch.edit.get("before"):
        return None
    replaced = launch.edit["old"]
    if replaced != old[: len(replaced)]:
        return None
    rest = old[len(replaced) :]
    typed = " ".join([launch.edit["new"], *rest])
    edit: RepairSpec = {"how": "launch", "old": old, "new": typed, "place": good.place}
    at_first = FULL_LESSON if hints.suggests(bad.call.output, launch.edit["new"]) else NO_LESSON
    fix: FixSpec = {"starts": [*launch.fix["starts"], *rest]}
    return Repair(f"Run `{typed}` instead of `{' '.join(old)}`.", edit, fix, at_first=at_first)


def apply_with_option(site: Site) -> list[Edit]:
    command = site.command
    end = command.spans[head(command)[len(lead_of(command)) - 1]][1]
    return [(end, end, " " + site.repair["new"])]


def apply_for_option(site: Site) -> list[Edit]:
    length = 1 if "=" in site.command.words[site.at] else len(site.repair["old"])
    return site.replace(site.at, site.at + length - 1, site.repair["new"])


def _node_job(side: Side) -> list[str]:
    words = [word for word in operands(side.command.argv[1:]) if word != "run"]
    return ["install", *words[1:]] if not words or words[0] in _INSTALLING else words


def _difference(side: Side, other: Side) -> list[str]:
    """Its words that the other lacks, with `--name=value` taken apart, and a value with its option."""
    words, known = (
        [part for word in each.command.argv for part in (word.split("=", 1) if is_option(word) else [word])]
        for each in (side, other)
    )
    found = [at for at, word in enumerate(words) if word not in known]
    if len(found) == 1 and found[0] and not is_option(words[found[0]]) and words[found[0] - 1].startswith("--"):
        found.insert(0, found[0] - 1)
    return [words[at] for at in found] if found and found[-1] - found[0] < len(found) else ["", ""] * bool(found)


def _is_one_option(words: list[str]) -> bool:
    if len(words) not in (1, 2) or not is_option(words[0]) or words[0] == "--":
        return False
    return len(words) == 1 or not (is_option(words[1]) or "=" in words[0])


def _is_short_word(word: str) -> bool:
    """It is no path, message or secret."""
    return len(word) <= 24 and word.replace("-", "").replace(".", "").replace("_", "").isalnum()


def _is_set_up_alike(bad: Side, good: Side) -> bool:
    return bad.place == good.place and bad.set_up() == good.set_up() and _variables(bad) == _variables(good)


def _variables(side: Side) -> dict[str, str]:
    exported = [word for step in side.earlier() if step.program == "export" for word in step.words]
    given = (*filter(is_assignment, exported), *side.command.assignments, *filter(_is_variable, side.command.argv))
    return {name: value for name, _, value in (word.partition("=") for word in given)}


def _is_variable(argument: str) -> bool:
    return is_assignment(argument) and argument.partition("=")[0].isupper()
