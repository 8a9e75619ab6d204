"""Seeded properties of the matcher, and of the shortcut by which sh spares a call Python."""

import json
import random
import re
import shlex
import shutil
import subprocess

import pytest

from myerror.app.neighbours import reach_of
from myerror.core.model import Call, Guard
from myerror.core.shell.anatomy import NAME_A_DIRECTORY, SHELLS
from myerror.core.triggers import steps, text
from myerror.core.triggers.form import trigger_from
from myerror.core.triggers.globs import covers
from myerror.core.triggers.matching import hits
from myerror.core.triggers.past import scene_of
from myerror.core.triggers.shortcut import script_for
from myerror.host.calls import started_call
from support.driver import ROOT
from support.repositories import git, repository

# A pattern, and spellings of it: the words that keep their order, and the options that may stand anywhere after them.
MEANINGS = {
    "git push --force": [("git push origin", "--force"), ("git -C web push", "-f"), ("/usr/bin/git push o +main", "")],
    "rm -rf": [("rm a", "-r -f"), ("rm", "-fr"), ("rm b", "--recursive --force")],
    "npm install": [("npm i x", "-D"), ("npm --prefix web install", "")],
    "pip install": [("python3 -m pip install x", "-q"), ("pip3 install", "")],
    "docker compose down -v": [("docker-compose down", "--volumes"), ("docker compose down", "-v")],
    "pnpm lint": [("pnpm run lint", "--fix")],
}
RUNS = ("{}", "A=1 {}", "sudo {}", "timeout 5 {}", "env A=1 {}", "rtk {}", "ls | xargs {}", "sh -c {quoted}")
AROUND = ("{}", "cd web && {} 2>&1 | tail", "ls\n{}", "({})", "if true; then {}; fi", "x=$({})", "false || {} &")
MENTIONS = ("echo {}", "git commit -m {quoted}", "cat <<'E'\n{}\nE", "ssh host {}", "docker exec c {}", "ls # {}")
OTHERS = [
    {"edit": "src/{gen,out}/**"},
    {"edit": "*.TS", "text": "as any"},
    {"read": ".env*"},
    {"tool": "mcp__*__create_issue"},
    {"text": r"console\.(log|dir)|TO?DO"},
    {"tool": "Bash", "text": r">\s*nul\b"},
    {"command": "* --no-verify"},
]
WRITES = ("echo a >{}", "echo a >> {}", "ls | tee {}", "sed -i s/a/b/ {}", "cp a {}", "mv a {}", "(ls) > {}", "cat {}")
PATHS = ("src/gen/a.TS", "src/out/b", "src/a.TS", ".env.local", "nul", "é/a.TS")
TEXTS = ("x as any", "console.log(1)", "TDO", "plain", 'say "hi"\n', "a --no-verify")


def put(frame, command):
    return frame.format(command, quoted=shlex.quote(command))


def spelling(rng, pattern):
    ordered, options = rng.choice(MEANINGS[pattern])
    words = [*ordered.split(), *rng.sample(options.split(), len(options.split()))]
    at = rng.randrange(len(words))
    words[at] = rng.choice(("{}{}", "'{}{}'", '{}"{}"', "{}\\{}", "{}\\\n{}")).format(words[at][0], words[at][1:] or "")
    return " ".join(words).replace("\\ ", " ").removesuffix("\\").removesuffix("\\\n")


def matches(when, call):
    call.root = "/app"
    return any(not hit.passed for hit in hits(trigger_from(when, None, ""), scene_of(call)))


def test_a_command_matches_in_any_spelling_and_never_where_it_is_only_mentioned():
    rng = random.Random(1)
    for _ in range(1500):
        pattern = rng.choice(list(MEANINGS))
        command = spelling(rng, pattern)
        run = put(rng.choice(AROUND), put(rng.choice(RUNS), command))
        assert [each for each in MEANINGS if matches({"command": each}, Call(run, cwd="/app"))] == [pattern], run
        mention = put(rng.choice(MENTIONS), command.replace("\\\n", ""))
        assert not matches({"command": pattern}, Call(mention, cwd="/app")), mention


def test_paths_match_as_in_gitignore(tmp_path):
    rng, names = random.Random(2), ("a", "b", "ab", "a.c")
    paths = sorted({"/".join(rng.choices(names, k=rng.randint(1, 4))) for _ in range(60)})
    repository(tmp_path)
    for _ in range(60):
        glob = "/".join([*rng.choices((*names, "*", "**", "a*", "?"), k=rng.randint(0, 2)), rng.choice(("a", "*.c"))])
        (tmp_path / ".gitignore").write_text(f"{glob}\nalways\n")
        ignored = git(tmp_path, "check-ignore", *paths, "always").split()[:-1]
        assert [path for path in paths if covers(glob, path)] == ignored, glob


def test_every_match_of_an_expression_holds_a_needed_word():
    rng = random.Random(3)
    pieces = ("a", "b", "ab", "a?", "b*", "(a|b)", "(ab)?", "|", "[ab]", r"\w", ".", "a{0,2}", r"\x61", "(?!b)", "b+")
    for _ in range(4000):
        expression, given = "".join(rng.choices(pieces, k=4)), "".join(rng.choices("ab ", k=5))
        if re.search(expression, given):
            assert any(word in given for word in text.needed_words(expression)), (expression, given)


def made_up_call(rng):
    path, written = rng.choice(PATHS), rng.choice(TEXTS)
    command = put(rng.choice(AROUND), put(rng.choice(RUNS), spelling(rng, rng.choice(list(MEANINGS)))))
    return rng.choice(
        [
            *[("Bash", {"command": command})] * 4,
            *[("Bash", {"command": rng.choice(WRITES).format(path) + " # " * rng.randint(0, 1) + f" {written}"})] * 3,
            ("Write", {"file_path": f"/app/{path}", "content": written}),
            ("Edit", {"old_string": "a", "new_string": written, "file_path": f"/app/{path}"}),
            ("Read", {"file_path": f"/app/{path}"}),
            (rng.choice(("mcp__linear__create_issue", "WebFetch")), {"title": written}),
        ]
    )


@pytest.mark.parametrize("shell", [each for each in ("dash", "bash") if shutil.which(each)])
@pytest.mark.parametrize("when", [*({"command": each} for each in MEANINGS), *OTHERS], ids=json.dumps)
def test_the_shortcut_never_hides_a_match(tmp_path, shell, when):
    rng = random.Random(4)
    for folder in ("idle", "notes"):
        (tmp_path / folder).mkdir()
    (tmp_path / "idle/calls").write_text(script_for([Guard.of_rule(trigger_from(when, None, ""))]))
    calls = [made_up_call(rng) for _ in range(500)]
    events = [
        json.dumps(
            {"cwd": "/app", "tool_name": tool, "tool_input": given, "tool_use_id": "t1"},
            ensure_ascii=rng.random() < 0.5,
            separators=rng.choice(((",", ":"), (", ", ": "))),
        )
        for tool, given in calls
    ]
    loop = 'me_data=$2; . "$1"; while IFS= read -r me_event; do me_concerns_nothing && echo quiet || echo ask; done'
    argv = [shell, "-c", loop, shell, ROOT / "hooks/shortcut.sh", tmp_path]
    answers = subprocess.run(argv, input="\n".join([*events, ""]), capture_output=True, text=True).stdout.split()
    matched = [matches(when, started_call(tool, given, "t1", "/app")) for tool, given in calls]
    assert len(answers) == len(calls) and "quiet" in answers and any(matched)
    assert [call for call, answer, hit in zip(calls, answers, matched) if hit and answer == "quiet"] == []


def test_the_quick_look_at_where_a_call_acts_agrees_with_its_steps():
    rng = random.Random(7)
    words = [*steps._WRITERS, *steps._REMOVERS, *SHELLS, *NAME_A_DIRECTORY, "eval", "watch", "xargs", "npx", "git"]
    words += ["/bin/rm", "rm.exe", "cp@2", "--dir=x", "-c", "-i", "'cd x'", "'rm y'", "> f", "2>/dev/null", "2>&1"]
    plain = ["npm", "run", "a", "../b", "&& cd web &&", "; cd $X;", "|", "(", ")"]
    for _ in range(3000):
        chosen = [*rng.choices(plain, k=rng.randint(0, 5)), *rng.choices(words, k=rng.randint(0, 2))]
        call = Call(" ".join(rng.sample(chosen, len(chosen))), cwd="/app")
        assert reach_of(call) == [path for step in steps.steps_of(call) for path in step.reach()], call.command
