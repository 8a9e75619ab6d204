import pytest

from myerror.core.actions import _asks_to_run as asks_to_run
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.guards.outcomes import disproves, fix_outcome, settle
from myerror.core.guards.reviewed import reviewed_guard
from myerror.core.inputs import InputError
from myerror.core.model import EDIT, Call
from support.calls import ROOT, instead, learned, ran

NO_PYTHON = "bash: python: command not found"
NO_PYTEST = "bash: pytest: command not found"
LESSONS = {
    "python": ("python a.py", NO_PYTHON, "python3 a.py"),
    "venv": ("pytest -q", NO_PYTEST, ".venv/bin/pytest -q"),
    "activate": ("pytest", NO_PYTEST, "source .venv/bin/activate && pytest"),
    "timeout": ("timeout 60 make", "zsh: command not found: timeout", "make"),
    "verb": ("git sttaus", "git: 'sttaus' is not a git command.", "git status"),
    "script": ("npm run biuld", 'npm error Missing script: "biuld"', "npm run build"),
    "stat": ("gh pr diff 7 --stat", "unknown flag: --stat", "gh pr diff 7 --name-only"),
    "cat": ("cat -A f", "cat: illegal option -- A", "cat -v f"),
    "valued": ("pytest --reruns 60", "pytest: error: unrecognized arguments: --reruns", "pytest"),
    "pager": ("git log --no-pager", "fatal: unrecognized argument: --no-pager", "git --no-pager log"),
    "sed": ("sed -i s/a/b/ f.py", 'sed: 1: "f.py": invalid command code f', "sed -i '' s/a/b/ f.py"),
    "field": ("gh pr view 7 --json a,merged", 'Unknown JSON field: "merged"', "gh pr view 7 --json a,mergedAt"),
    "module": ("python3 -m yaml", "python3: No module named yaml", "uv run python3 -m yaml"),
    "glob": ("git add a/[id]/b", "zsh: no matches found: a/[id]/b", "git add 'a/[id]/b'"),
    "ignored": (
        "git add plans/a b",
        "The following paths are ignored by one of your .gitignore files:\nplans",
        "git add b",
    ),
    "path": ("cat notse.md", "cat: notse.md: No such file or directory", "cat notes.md"),
    "cargo": ("cargo check", "error: could not find `Cargo.toml` in `/a`", "cd engine && cargo check"),
}


def guard(name, **options):
    return learned(*LESSONS[name], twice=True, **options).guard


class Machine:
    def __init__(self, *present):
        self.exists = self.on_path = present.__contains__


@pytest.mark.parametrize(
    ("name", "command", "expected"),
    [
        ("python", "cd api && python other.py | tail", "cd api && python3 other.py | tail"),
        ("python", "A=1 timeout 5 python a; x=$(python b)", "A=1 timeout 5 python3 a; x=$(python3 b)"),
        ("python", "python a > log 2>&1", "python3 a > log 2>&1"),
        ("python", "uv run python a", None),
        ("python", "docker exec c python", None),
        ("python", "ssh host python", None),
        ("python", "git commit -m 'drop python 2; python'", None),
        ("python", "cat <<E\npython a\nE", None),
        ("python", ".venv/bin/python a", None),
        ("python", "python a 2>/dev/null", None),
        ("python", "python a || python3 a", None),
        ("python", "which python && python a", None),
        ("python", "if command -v python; then python a; fi", None),
        ("python", ". .venv/bin/activate; python a", None),
        ("python", "PATH=.venv/bin python a", None),
        ("python", "apt install python-is-python3 && python a", None),
        ("python", "python() { python3; }; python a", None),
        ("venv", "pytest -x tests | tail", ".venv/bin/pytest -x tests | tail"),
        ("venv", "cd api && pytest", "cd api && ../.venv/bin/pytest"),
        ("activate", "ls; cat f | pytest", "ls; source .venv/bin/activate && cat f | pytest"),
        ("timeout", "timeout -k 1 5 npm test", "npm test"),
        ("verb", "git -C a sttaus -s", "git -C a status -s"),
        ("verb", "git commit -m sttaus", None),
        ("script", "npm run biuld -- --watch", "npm run build -- --watch"),
        ("script", "cd web && npm run biuld", None),
        ("script", "npm run biuld -w web", None),
        ("stat", "gh pr diff 9 --stat | head", "gh pr diff 9 --name-only | head"),
        ("stat", "gh pr view 9 --stat", None),
        ("stat", "git diff --stat", None),
        ("cat", "sed 1p g | cat -nA", "sed 1p g | cat -n -v"),
        ("cat", "cat -- -A", None),
        ("valued", "pytest --reruns 5 a.py", "pytest a.py"),
        ("valued", "pytest --reruns=5 a.py", "pytest a.py"),
        ("pager", "git log -3 --no-pager", "git --no-pager log -3"),
        ("pager", "git --no-pager log", None),
        ("sed", "sed -i 1d g", "sed -i '' 1d g"),
        ("sed", "sed -i.bak 1d g", None),
        ("field", "gh pr view 9 --json merged,b", "gh pr view 9 --json mergedAt,b"),
        ("field", "gh pr view merged --json mergedBy", None),
        ("module", "python3 -c 'import os, yaml.x'", "uv run python3 -c 'import os, yaml.x'"),
        ("module", "python3 - <<E\nfrom yaml import x\nE", "uv run python3 - <<E\nfrom yaml import x\nE"),
        ("module", "python3 -c 'import yamlish'", None),
        ("glob", "cat app/[slug]/p.tsx", "cat 'app/[slug]/p.tsx'"),
        ("glob", "ls file[0-9] *.py ${a[@]} '[id]'", None),
        ("ignored", "cd plans && git add ../c d.md", "cd plans && git add ../c"),
        ("ignored", "git add plans/z", "Leave `plans` out of `git add`."),
        ("ignored", "git add -f plans/z", None),
        ("ignored", "git add plansy src/plans", None),
        ("path", "cat notse.md | head", "cat notes.md | head"),
        ("path", "cd docs && cat notse.md", None),
        ("path", "touch notse.md && cat notse.md", None),
        ("path", "wc notse.md", None),
        ("cargo", "cargo check 2>&1 | tail", "cd engine && cargo check 2>&1 | tail"),
        ("cargo", "cd other && cargo check", None),
    ],
)
def test_automatic_guards(name, command, expected):
    assert instead(guard(name), ran(command)) == expected


def test_a_directory_guard_holds_in_every_worktree():
    assert instead(guard("cargo"), ran("cargo check", cwd="/w/two", root="/w/two"))
    assert not instead(guard("cargo"), ran("cargo check", cwd="/w/two/engine", root="/w/two"))


def test_a_changed_world_silences_a_guard():
    assert instead(guard("python", world=Machine()), ran("python a"), Machine())
    assert not instead(guard("python", world=Machine()), ran("python a"), Machine("python"))
    assert instead(guard("python", world=Machine("python")), ran("python a"), Machine("python"))
    assert not instead(guard("path"), ran("cat notse.md"), Machine(f"{ROOT}/notse.md"))
    assert not instead(guard("cargo"), ran("cargo check"), Machine(f"{ROOT}/Cargo.toml"))


def test_only_a_real_comment_asks_to_run():
    assert asks_to_run(ran("python a # my-error:allow"))
    assert not asks_to_run(ran("python a '# my-error:allow'"))
    assert not asks_to_run(ran("python <<E\n# my-error:allow\nE"))


@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        (ran("python b", 127, NO_PYTHON), "confirmed"),
        (ran("python b | tail", 0, NO_PYTHON), "confirmed"),
        (ran("cat -A f; python b", 127, "cat: illegal option -- A\n" + NO_PYTHON), "confirmed"),
        (ran("python b # my-error:allow"), "refuted"),
        (ran("python b | tail", 0, "done"), "refuted"),
        (ran("python b", 1, "ValueError: x"), "unverified"),
        (ran("python b | tail", 0, "ValueError: x"), "unverified"),
        (ran("pytest && python b", 127, NO_PYTEST), "unverified"),
    ],
)
def test_settling(call, outcome):
    assert settle(guard("python"), call, diagnose(call)) == outcome
    assert disproves(guard("python"), call, diagnose(call)) == (outcome == "refuted")


@pytest.mark.parametrize(
    ("name", "call", "outcome"),
    [
        ("venv", ran(".venv/bin/pytest -x"), "helped"),
        ("venv", ran(".venv/bin/pytest", 127, "bash: .venv/bin/pytest: No such file or directory"), "harmed"),
        ("venv", ran(".venv/bin/pytest", 1, "1 failed"), ""),
        ("venv", ran(".venv/bin/pytest a.py", 4, "ERROR: file or directory not found: a.py"), ""),
        ("venv", ran("pytest", 127, NO_PYTEST), ""),
        ("activate", ran("source .venv/bin/activate && pytest -x"), "helped"),
        ("activate", ran("source .venv/bin/activate && pytest", 127, NO_PYTEST), "harmed"),
        ("activate", ran("pytest", 127, NO_PYTEST), ""),
        ("stat", ran("gh pr diff 9 --name-only"), "helped"),
        ("stat", ran("gh pr diff 9 --name-only", 1, "unknown flag: --name-only"), "harmed"),
        ("stat", ran("gh pr diff 9"), ""),
        ("cargo", ran("cd engine && cargo check"), "helped"),
        ("cargo", ran("cargo check", 101, LESSONS["cargo"][1]), ""),
    ],
)
def test_fix_outcomes(name, call, outcome):
    assert fix_outcome(guard(name), call, diagnose(call)) == outcome


def edit(path, text="", kind=EDIT, tool="Edit"):
    return Call(f"{ROOT}/{path}", kind=EDIT, tool=tool, cwd=ROOT, root=ROOT, new_text=text)


@pytest.mark.parametrize(
    ("match", "pattern", "unless", "replacement", "call", "expected"),
    [
        ("", "npm", "", "pnpm", ran("cd web && npm install x"), "cd web && pnpm install x"),
        ("", "npm", "", "pnpm", ran("git commit -m 'drop npm'"), None),
        ("", "npm install", "", "pnpm add", ran("sudo /bin/npm install x"), "sudo pnpm add x"),
        ("", "npm", "", "Use pnpm", ran("npm ci"), "Use pnpm"),
        ("", "npm", "", "pnpm install x", ran("npm install x"), "pnpm install x"),
        ("", "tsc", "--noEmit", "tsc --noEmit", ran("tsc -p ."), "tsc --noEmit -p ."),
        ("", "tsc", "--noEmit", "tsc --noEmit", ran("tsc -p . --noEmit"), None),
        ("", "git push * --force*", "", "ask first", ran("git push o main --force-with-lease"), "ask first"),
        ("", "git push * --force*", "", "ask first", ran("git push o main"), None),
        ("", "git push --force*", "", "git push --force-with-lease", ran("git push --force-with-lease o"), None),
        (
            "",
            "git push --force*",
            "",
            "git push --force-with-lease",
            ran("git push --force"),
            "git push --force-with-lease",
        ),
        ("", "git push --force", "", "git push", ran("git push --force"), "git push"),
        ("", "tsc", "", "tsc --noEmit", ran("tsc -p . --noEmit"), None),
        ("", "npm test", "", "CI=1 npm test", ran("CI=1 npm test"), None),
        ("", "npm test", "", "CI=1 npm test", ran("npm test"), "CI=1 npm test"),
        ("", "{npm,yarn} install", "", "pnpm add", ran("yarn install x"), "pnpm add"),
        ("path", "src/**/*.{ts,js}", "", "", edit("src/a/b.js"), ""),
        ("path", "src/**/*.{ts,js}", "", "", edit("src/a/b.py"), None),
        ("", "pip[23]", "", "uv pip", ran("pip3 list"), "uv pip"),
        ("", "* --no-verify", "", "", ran("git commit -a --no-verify"), ""),
        ("exact", "make 'a'  | tail", "", "", ran("make a | tail # x"), ""),
        ("exact", "make a", "", "", ran("make a b"), None),
        ("path", "*.gen.ts", "", "regenerate", edit("src/a.gen.ts", tool="Write"), "regenerate"),
        ("path", "src/gen/*", "", "", edit("src/gen/a/b.ts"), ""),
        ("path", "src/gen/*", "", "", edit("lib/src/gen/b.ts"), None),
        ("path", "**/gen/*.ts", "index.ts", "", edit("gen/index.ts"), None),
        ("path", "app/[slug]/*", "", "", edit("app/[slug]/p.tsx"), ""),
        ("path", "app", "", "", edit("README.md"), None),
        ("contains", "eval(", "", "", edit("a.py", "x = eval(y)"), ""),
        ("contains", "eval(", "literal_eval", "", edit("a.py", "literal_eval(y)"), None),
    ],
)
def test_reviewed_guards(match, pattern, unless, replacement, call, expected):
    assert instead(reviewed_guard("", match, pattern, unless, replacement, ""), call) == expected


@pytest.mark.parametrize(
    "arguments",
    [
        ("Read", "", "a", "", "", ""),
        ("Bash", "path", "a", "", "", ""),
        ("Edit", "command", "a", "", "", ""),
        ("Bash", "regex", "a", "", "", ""),
        ("Bash", "", " ", "", "", ""),
        ("Bash", "", "a 'b", "", "", ""),
        ("Bash", "", "a && b", "", "", ""),
        ("Bash", "", "--force", "", "", ""),
        ("Bash", "", "tsc -b", "-b", "", ""),
        ("Bash", "", "a --token [REDACTED]", "", "", ""),
        ("Bash", "", "a", "", "", "fatal"),
        ("Edit", "path", "./", "", "", ""),
    ],
)
def test_bad_guards_are_refused(arguments):
    with pytest.raises(InputError):
        reviewed_guard(*arguments)


@pytest.mark.parametrize(
    ("guard_class", "status", "outcome"),
    [("", 1, "confirmed"), ("", 0, "refuted"), ("side_effect", 1, "unverified"), ("destructive", 0, "unverified")],
)
def test_exit_codes_say_nothing_about_side_effects(guard_class, status, outcome):
    call = ran("npm ci", status)
    assert settle(reviewed_guard("", "", "npm", "", "", guard_class), call, diagnose(call)) == outcome
