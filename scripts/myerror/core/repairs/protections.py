"""What the words of a command mean for safety: which protect, which override or destroy, and which do not matter."""

from __future__ import annotations

import re

from myerror.core.shell.anatomy import (
    BUILTINS,
    READERS,
    base_name,
    head,
    head_words,
    is_option,
    letters,
    names,
    option_name,
    unversioned,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Command

DRY_RUN = "dry run"
# An option protects if a part of its name is in a row. The options of one row can stand in for each other.
_SWITCHES = {
    DRY_RUN: names("dry dryrun noop simulate simulation pretend preview whatif what recon check plan noemit"),
    "confirmation": names("interactive confirm confirmation ask prompt"),
    "backup": names("backup"),
    "lease": names("lease"),
    "lock": names("frozen locked immutable"),
    "verification": names("verify validate checksum signature gpg ssl tls secure"),
    "sandbox": names("sandbox isolated jail"),
    "read only": names("readonly"),
    "offline": names("offline"),
    "strictness": names("strict"),
    "safe mode": names("safe"),
    "rollback": names("atomic transaction"),
}
_BOUNDS = {
    "depth": names("depth maxdepth level"),
    "time limit": names("timeout deadline"),
    "most": names("limit max maximum top first last"),
    "least": names("min minimum mindepth"),
    "older": names("older before until"),
    "newer": names("newer newermt after since"),
    "selection": names("include only filter glob type match matching grep regex pattern select selector where"),
    "owner": names("author user owner assignee"),
    "label": names("label tag"),
    "state": names("state status merged"),
    "scope": names("namespace scope path paths"),
    "exclusion": names("exclude except omit"),
    "retention": names("keep retain preserve"),
}
_KIND_OF = {part: kind for table in (_SWITCHES, _BOUNDS) for kind, parts in table.items() for part in parts}
# Short options, and the programs or subcommands for which they protect.
_SHORT = {
    "-n": {DRY_RUN: names("make gmake just rsync ninja add clean push rm mv prune"), "most": names("head tail log")},
    "-i": {"confirmation": names("rm cp mv ln clean")},
    "-s": {DRY_RUN: names("apt apt-get")},
    "-q": {DRY_RUN: names("make")},
    "-m": {"most": names("grep rg")},
    "-d": {"depth": names("du fd")},
    "-L": {"depth": names("tree"), "most": names("gh")},
    "-g": {"selection": names("rg")},
    "-t": {"selection": names("rg fd")},
    "-v": {"exclusion": names("grep rg pgrep pkill")},
}
_NEGATIONS = names("no non not skip disable without ignore")
_OFF = names("none false no off never 0")
UNBOUNDED = _OFF | names("all any unlimited *")  # as the value of a protection

_DESTRUCTIVE = names(
    "rm rmi rmdir del delete remove erase unlink shred dd mkfs truncate drop destroy purge prune wipe nuke clean "
    "clobber distclean clear flush flushall flushdb reset restore revert rollback discard overwrite kill pkill killall "
    "uninstall unpublish down force forced hard sudo"
)
_PRIVILEGED = names("doas su pkexec runas gsudo")
_OVERRIDING = names(
    "yes assumeyes noconfirm noinput noninteractive approve admin root privileged insecure unsafe unauthenticated "
    "nogpgcheck dangerously bypass override allow trust trusted break legacy cap"
)
# An option overrides if it negates a switch, or one of these.
_CHECKS = names(
    "hook hooks checks tests input lockfile engines platform requires deps certificate errors audit root permissions"
)
DARING_LETTERS = names("a d e f r w x y")  # often all, delete, execute, force, recursive, write and yes
_OVERRIDING_LETTERS = {"k": names("curl"), "n": names("commit")}
_QUOTE_THEIR_WORDS = (READERS | BUILTINS) - {"sed", "curl", "wget", "xargs"}
_TAKE_TARGETS = names("make gmake just task rake gradle gradlew mvn mvnw ninja nox tox invoke mage xargs")
_BRANCH_VERBS = names("branch switch checkout")
_FORCED_BY_F = names("git rm cp mv ln push rmi")

# Options that change only how a job is shown, measured or spread over processors.
_HARMLESS_FLAGS = names(
    "v vv vvv q verbose quiet silent debug color colour colors ansi pager progress pretty plain oneline short long "
    "stat shortstat numstat summary graph decorate porcelain human human-readable header headers heading emoji "
    "unicode banner timestamps json yaml csv wide compact raw name-only line-number runinband coverage mac-metadata "
    "xattrs warnings edit"
)
_HARMLESS_WITH_VALUE = names(
    "format out-format output-format log-format reporter log-level loglevel verbosity tb durations sort time-style "
    "printf width columns fields json jq template indent style theme "
    "cov cov-report html junitxml reruns jobs j workers parallel"
)
_HARMLESS_FOR = {"-n": names("pytest"), "-s": names("make curl pytest"), "-o": names("kubectl"), "-m": names("python")}
# The options with which these programs show the same things in another form, or read another dialect of pattern.
_PRESENTING = {
    "cat": names("-A -b -e -E -n -t -T --show-all --show-ends --show-tabs --show-nonprinting --number"),
    "grep": names("-E -P -n -H --perl-regexp --extended-regexp"),
    "ls": names("-l -h -G --tree --full-time --group-directories-first --classify"),
    "stat": names("-c -x"),
    "base64": names("-w --wrap"),
    "du": names("-h -b --apparent-size"),
    "df": names("-h -T"),
}
# The options of one row reach the same end by different means.
_ALTERNATIVES = (
    names("--squash --rebase --merge"),
    names("--npm --yarn --pnpm --bun"),
    names("--use-npm --use-yarn --use-pnpm --use-bun"),
    names("--ssh --https"),
    names("--ipv4 --ipv6 -4 -6"),
    names("--gzip --bzip2 --xz --zstd"),
    names("--http1.1 --http2 --http3"),
)
# Their value picks a tool or a form, and not what is acted on.
_CHOOSING = names("--python --toolchain --platform --arch --compiler --engine --browser --protocol --encoding --base")
# These choose what is worked on, although their names sound like an override.
_CHOOSING_FOR = {"pnpm": names("-w --workspace-root"), "poetry": names("--no-root"), "cargo": names("-p")}
# An option with one of these in its name picks a place, a part of the project, a tool or a text.
_PICKED = names(
    "system project package packages workspace workspaces manifest config configuration settings file dir directory "
    "cwd prefix bin lib example module modules target features extra extras group profile context region zone repo "
    "repository remote branch upstream head app service name id subscription cluster database schema title body "
    "message lang language runtime loader parser driver backend provider framework version experimental venv "
    "interpreter scheme sdk runner preset source input output"
)
_TARGETS = names("dev development local remote staging stage test testing qa sandbox preview dry")
_NARROWING = {"selection", "owner", "label", "scope"}
_RELEASING = names("apply push publish deploy release prod production live")
# An option or a variable with one of these in its name may widen what a job does, or make it real.
_DARING = _RELEASING | names(
    "all any execute exec run wet do doit go write fix commit recursive recurse lock warnings "
    "real really anyway accept agree confirm confirmed auto global unlimited replace update upgrade lenient loose "
    "relaxed permissive unchecked untrusted unsigned unverified unlock public shared world dirty empty hidden "
    "understand know sure risk ok okay continue proceed pass off amend mirror cascade now immediate"
)
PLAIN_VALUES = names("auto always never true false")
_READING_PROGRAMS = names(
    "cat bat head tail less more grep egrep fgrep rg ag ugrep cut sort uniq tr nl tac jq diff cmp strings column wc ls "
    "tree du df stat file od xxd hexdump ps free uptime uname date base64 readlink realpath which echo printf "
    "md5 md5sum shasum sha1sum sha256sum mypy flake8 pylint"
)
_READING_VERBS = names(
    "status stat log logs show diff list ls view get describe inspect info search blame grep ps checks shortlog "
    "ls-files ls-tree rev-parse rev-list vet outdated"
)
CAUTIOUS_VERBS = _READING_VERBS | names(
    "ci check plan preview verify validate lint test dry dryrun simulate echo "
    "tests spec unit e2e typecheck types tsc eslint vitest jest pytest"
)
# They start a job and neither confine nor bound it. `timeout` is here because a job cannot run at all behind one
# that is not installed.
PLAIN_LAUNCHERS = names(
    "timeout gtimeout time stdbuf unbuffer nohup setsid caffeinate noglob command exec sudo rtk proxy npx bunx pnpx "
    "uvx pipx npm pnpm yarn bun uv poetry pdm pipenv hatch bundle run x dlx python py xcrun busybox"
)
CONFINING = names(
    "docker podman nerdctl kubectl ssh vagrant firejail bwrap sandbox-exec nsjail chroot unshare systemd-run flock "
    "nice ionice cpulimit prlimit fakeroot"
)
FORWARDING = names("cargo npm pnpm yarn bun npx uv mise tox nox")  # they hand what follows `--` to another program
_SEPARATORS = str.maketrans(":_-./", "     ")


def parts_of(word: str) -> list[str]:
    return option_name(word).lower().translate(_SEPARATORS).split()


def protections(option: str, command: Command) -> set[str]:
    """The kinds of protection that an option of this command gives."""
    if option == "--":
        return {"scope"}
    if len(option) == 2:
        name = _name(command)
        return {kind for kind, owners in _SHORT.get(option, {}).items() if not owners.isdisjoint(name)}
    parts = parts_of(option)
    if is_negated(option):
        return {f"no {part}" for part in parts if part in _DESTRUCTIVE}
    if parts[-2:] == ["read", "only"]:
        return {"read only"}
    kinds = set() if is_harmless(option, command) else {_KIND_OF[part] for part in parts if part in _KIND_OF}
    return kinds - {"most"} or kinds  # `--max-depth` is a depth


def is_bound(kinds: set[str]) -> bool:
    return not kinds.isdisjoint(_BOUNDS)


def is_negated(option: str) -> bool:
    return not _NEGATIONS.isdisjoint(parts_of(option)[:1])


def is_harmless(option: str, command: Command) -> bool:
    return _bare(option) in _HARMLESS_FLAGS or has_harmless_value(option, command)


def has_harmless_value(option: str, command: Command) -> bool:
    return _bare(option) in _HARMLESS_WITH_VALUE or not _HARMLESS_FOR.get(option, names("")).isdisjoint(_name(command))


def only_presents(option: str, command: Command) -> bool:
    return any(option in _PRESENTING.get(base_name(word), ()) for word in head_words(command))


def only_reads(command: Command) -> bool:
    name = head_words(command)
    return command.program in _READING_PROGRAMS or (
        len(name) > 1 and (name[-1] in _READING_VERBS or base_name(name[-1]) in _READING_PROGRAMS)
    )


def is_privilege(word: str) -> bool:
    return word == "sudo" or word in _PRIVILEGED


def is_override(option: str) -> bool:
    """Judged by a long option's name alone."""
    parts = parts_of(option)
    if is_negated(option):
        return any(part in _CHECKS or _KIND_OF.get(part) in _SWITCHES for part in parts)
    return "force" in parts or not _OVERRIDING.isdisjoint(parts)


def only_chooses(option: str, command: Command) -> bool:
    """Whether an option that a job turned out to need may be advised. A bound that is raised protects less."""
    if is_known_to_choose(option, command):
        return True
    if len(option) <= 2 or destructive_marks(command):
        return is_harmless(option, command)
    return not may_switch_a_check(option) and protections(option, command) <= _NARROWING


def says_what_it_picks(option: str, command: Command) -> bool:
    """No list can hold every override, so an option that is not known by its name may be one."""
    is_named = not _PICKED.isdisjoint(parts_of(option)) or any(option in row for row in _ALTERNATIVES)
    return is_named or is_harmless(option, command) or bool(protections(option, command))


def may_widen(value: str) -> bool:
    return value in UNBOUNDED or not _DARING.isdisjoint(parts_of(value))


def is_known_to_choose(option: str, command: Command) -> bool:
    return option in _CHOOSING or option in _CHOOSING_FOR.get(command.program, ())


def goes_further(verb: str, other: str) -> bool:
    """`deploy` is no new name for `build`, nor `migrate` for `migrate:dev`."""
    old, new = set(parts_of(verb)), set(parts_of(other))
    changes_target = max(len(old), len(new)) > 1 and not _TARGETS.isdisjoint(old ^ new) and bool(old & new)
    return changes_target or not _RELEASING.isdisjoint(new - old)


def may_switch_a_check(name: str) -> bool:
    """Judged by the name of an option or a variable alone."""
    parts = set(parts_of(re.sub("(?<=[a-z])(?=[A-Z])", "-", name)))
    tables = (_DARING, _DESTRUCTIVE, _OVERRIDING, _NEGATIONS, _CHECKS, *_SWITCHES.values())
    return any(not parts.isdisjoint(table) for table in tables)


def are_alternatives(option: str, other: str) -> bool:
    return any({option, other} <= row for row in _ALTERNATIVES)


def chooses_a_means(option: str) -> bool:
    return option in _CHOOSING


def destructive_marks(command: Command) -> set[str]:
    """The ways in which it deletes, resets or forces."""
    if not command.words or (command.program in _QUOTE_THEIR_WORDS and not command.wrappers):
        return set()
    named = {*head(command), *command.wrappers}
    marks = ["discard"] * (command.program == "git" and "checkout" in command.words and "." in command.words)
    for at, word in enumerate(command.words):
        if is_option(word):
            marks += _marks_of_option(command, at)
        elif at in named or command.program in _TAKE_TARGETS:
            marks += parts_of(base_name(word))
    return {mark for mark in marks if mark in _DESTRUCTIVE}


def overrides(command: Command) -> set[str]:
    """The words by which it takes a privilege, or switches a check off."""
    if not command.words or command.program in _QUOTE_THEIR_WORDS:
        return set()
    name = _name(command)
    found = set(_PRIVILEGED.intersection(name))
    daring = {"y", *(letter for letter, owners in _OVERRIDING_LETTERS.items() if not owners.isdisjoint(name))}
    for word, following in zip(command.words, [*command.words[1:], ""]):
        setting, equals, value = word.partition("=")
        if is_option(word):
            found |= daring.intersection(_cluster(word))
            found |= {setting} if _overrides_with(setting, value or following, command) else set()
        elif equals and any(check in setting.lower() for check in ("verify", "hook", "ssl", "gpg", "safe")):
            found.add(word)  # as in `git -c core.hooksPath=/dev/null`
    return found


def _overrides_with(option: str, value: str, command: Command) -> bool:
    if option in ("-u", "--user"):
        return value.partition(":")[0] in ("root", "0")
    kinds = protections(option, command)
    if "lease" in kinds:  # it is the careful way to force, and `destructive_marks` sees that it forces
        return False
    return is_override(option) or (value in _OFF and not kinds.isdisjoint(_SWITCHES))


def _marks_of_option(command: Command, at: int) -> list[str]:
    word, name = command.words[at], head_words(command)
    if word == "--no-verify":
        return ["force"]
    marks = [] if is_negated(word) else parts_of(word)
    if command.program == "sed" and (word[:2] == "-i" or word == "--in-place"):
        marks.append("overwrite")
    if not _FORCED_BY_F.isdisjoint(name) and not (word == "-C" and at == command.first + 1):
        moves_branch = command.program == "git" and not _BRANCH_VERBS.isdisjoint(name)
        marks += ["force"] * (not set("fDBCM" if moves_branch else "fD").isdisjoint(letters(word)))
        marks += ["delete"] * ("d" in letters(word).lower())
    return marks


def _cluster(word: str) -> str:
    """A longer word behind one dash is likelier a name, such as `-type`."""
    return letters(word) if len(word) <= 4 or word[1:] != word[1:].lower() else ""


def _name(command: Command) -> list[str]:
    return [unversioned(word) for word in head_words(command)]


def _bare(option: str) -> str:
    return option.lstrip("-").lower().removeprefix("no-") if len(option) > 2 else option[1:]
