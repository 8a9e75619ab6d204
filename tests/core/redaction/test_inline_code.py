import random
import shlex

import pytest

from myerror.core.redaction.inline_code import OMITTED, Elision
from myerror.core.shell import parse

MARK = "PLANTED7"
# § stands for a piece of the code.
CODE = [
    "python3 -c 'print(§)'",
    'python3.12 -Bc "import os\nprint(1 << n)\n§"',
    "uv run --with rich python -W ignore -c 'x = §' && ls",
    "pyhton -c 'x = §'",
    "./in-venv.sh -c 'print(§)'",
    "$PYTHON -c 'x = §'",
    "python -c'print(§)'",
    'python -c "print("a §")"',
    "node -e 'f(§)'",
    "node --input-type=module --eval='f(§)'",
    "deno eval --quiet 'f(§)'",
    "perl -pi -e 's/a/§/' f",
    "perl -lane 'print §' -e 'print §'",
    "ruby -rjson -e 'p §'",
    "php -r 'echo §;'",
    "psql -h db -tAc 'select §'",
    "psql --command='select §' app",
    "mysql app -e 'select §'",
    "sqlite3 app.db 'select §'",
    "mongosh --eval 'db.§.find()'",
    "bin/rails runner 'p §'",
    "python manage.py shell -c 'print(§)'",
    "pwsh -Command 'Get-Item §'",
    "awk -F, '{print §}' f",
    "sed -i 's/old/§/g' f",
    "cat <<EOF\n§\nEOF",
    "python3 - <<'PY' | tail\nprint('§')\n  PY\n§\nPY\nls",
    "cat <<-A <<B\n\t§\n\tA\n§\nB\nls",
    "cat <<A >a\n§\nA\ncat <<\\B >b\n§\nB",
    'cat <<"THE END" \\\n > f\n§\nTHE END',
    "git commit -m \"$(cat <<'EOF'\nit's §\nEOF\n)\"",
    "cat > f <<EOF\n§",
    "bash -c $'cat <<E\\n§\\nE'",
    "wc <<< §",
    'jq . <<<\'{"a": "§"}\'',
    "echo § > f",
    "echo -n 'a §' b§ >>f",
    "printf '%s\\n' § | sudo tee f",
    "echo 'print(§)' | python3",
    "{ echo §; echo §; } > f",
    "x=$(python3 -c 'print(§)')",
    "find . -exec perl -e 'print §' {} +",
]
LAUNCHERS = [
    "sudo -u app bash -lc {}",
    "ssh -p 22 host {}",
    "docker exec -i c sh -c {}",
    "gcloud compute ssh a --command={}",
]


@pytest.mark.parametrize("form", CODE)
def test_code_goes_and_what_is_left_is_a_command(form):
    left = Elision(form.replace("§", MARK)).command
    assert MARK not in left
    assert left.split()[0] == form.split()[0]
    assert not parse(left).broken
    assert Elision(left).command == left


def test_code_goes_behind_any_launchers_and_in_unparsable_commands():
    rng = random.Random(1)
    for _ in range(600):
        command = rng.choice(CODE).replace("§", MARK)
        for launcher in rng.choices(LAUNCHERS, k=rng.randint(0, 3)):
            command = launcher.format(shlex.quote(command))
        command = rng.choice(["", "cd a && ", "ls\n"]) + command + rng.choice(["", "\nls", "\necho 'oops", "\n)"])
        assert MARK not in Elision(command).command, command


@pytest.mark.parametrize(
    "command",
    [
        "python -m pytest -c setup.cfg -p no:cacheprovider",
        "git -c user.name=t commit -m 'Fix the parser' && grep -e 'a b' -c f",
        "sh -c 'npm run biuld' && ssh host 'ls -l'",
        'echo "all done" && echo oops >&2 && echo yes | tool && echo "$PW" | docker login --password-stdin',
        "echo $((1 << 3)); grep '<<<<<<< HEAD' f",
        "sed -n '1,5p' f && sed -i '' 3d f && sqlite3 app.db .tables",
        'python3 -c "$CODE" && wc <<< "$TEXT"',
    ],
)
def test_other_commands_stay_whole(command):
    assert Elision(command).command == command


def test_what_follows_the_code_stays():
    left = Elision("cat > f <<E\na b\nE\npython -c 'f(1)' x && make").command
    assert [command.program for command in parse(left).commands] == ["cat", "python", "make"]


@pytest.mark.parametrize(
    ("code", "output", "expected"),
    [
        (
            "login('me', 'swordfish')",
            "    login('me', 'swordfish')\nNameError: name 'login' is not defined",
            "    §')\nNameError: name '§' is not defined",
        ),
        ("raise ValueError('swordfish')", "ValueError: swordfish", "ValueError: §"),
        ("select pin from vault where x", "LINE 1: select pin from vau...", "LINE 1: § vau..."),
        ("f(Zq7vK2)", "error near Zq7vK2 in line 1", "error near § in line 1"),
        (
            "import yaml; f(not 1)",
            "ModuleNotFoundError: No module named 'yaml'",
            "ModuleNotFoundError: No module named 'yaml'",
        ),
    ],
)
def test_output_loses_its_echoes(code, output, expected):
    elision = Elision(f'python3 -c "{code}"', output)
    assert elision.without_echoes(output) == expected.replace("§", OMITTED + "]")


def test_any_text_is_survived():
    rng = random.Random(2)
    pieces = [*" \n'\"\\$()|>;`", "<<E", "\nE", "<<<", "python -c ", "echo ", "awk ", "sed -i ", "deno eval", "x y"]
    for _ in range(3000):
        elision = Elision("".join(rng.choices(pieces, k=rng.randint(1, 14))))
        assert elision.without_echoes("zzz") == "zzz"


@pytest.mark.parametrize("word", [".[] | select(.name != §)", "^(=== §|ok)", "open( §", "%(trailers: §)"])
def test_a_word_with_brackets_is_not_buried_in_quotes(word):
    command = f"tool '{word.replace('§', MARK)}'"
    kept = Elision(command).command
    assert MARK not in kept and kept.count("'") <= 8
