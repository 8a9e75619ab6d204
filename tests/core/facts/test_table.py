"""Every shipped row, against its sample, the two cheap checks that stand before it, and a real zsh."""

import json
import random
import shutil
import subprocess

import pytest

from myerror.app.events.guarding import may_be_a_habit
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.facts.habit import Habit, habits_in
from myerror.core.facts.table import BY_TRIGGER, ROWS, ZSH
from myerror.core.model import ERROR, OK, Call

SOUND = [
    "grep -rn total --include='*.py' .",
    'curl -s "http://localhost/items?page=2"',
    "git add 'app/[id]/page.tsx' app/\\[slug\\]/a.ts",
    'echo "==="; [[ $a == b ]]; echo $list[i] ${list[1]}',
    "noglob git add app/[id]/page.tsx",
    "setopt nonomatch; git add app/[id]/page.tsx",
    "git status; exit_status=1; env status=1 make; curl -d status=open x",
    "path=(/opt/bin $path); ls",
    "for file in a; do wc -l $file; done",
    "cat <<'EOF'\nstatus=1\necho ===\nEOF",
    "sed -i '' 's/a/b/' a.py; sed -i.bak 's/a/b/' a.py; /opt/bin/cat -A a; head -n 1 a; grep -A 3 x a",
    "pwsh -c 'Get-Content a.txt'; echo Get-Content; ssh mac 'cat -A a'",
    "cat 'web\\a.txt'; grep a\\|b c; cd /d/web; ls >/dev/null",
    "gh pr view 7 --json mergedAt; git diff --stat; gh pr diff 7 --name-only",
]


def by_trigger(row):
    return row.trigger


@pytest.mark.parametrize("row", ROWS, ids=by_trigger)
def test_a_row_knows_its_sample_and_its_error(row):
    command, output = row.sample
    call = Call(command, ERROR if output else OK, output, 1 if output else 0)
    assert [habit.subject for habit in habits_in(call)] == [row.trigger] and may_be_a_habit(call)
    assert Habit.of(row).is_shown_by(call, diagnose(call)) == bool(row.errors)
    assert bool(Habit.of(row).predictions(call)) == bool(row.signs)


def test_the_quick_look_lets_every_habit_through():
    rng, samples = random.Random(3), [*(row.sample[0] for row in ROWS), *SOUND]
    frames = ["{}", "cd web && {}", "sudo {}", "A=1 {} | tail", "x=$({})", "if true; then {}; fi", "ls *.md\n{}"]
    found = set()
    for _ in range(3000):
        call = Call("; ".join(rng.choice(frames).format(each) for each in rng.sample(samples, rng.choice((1, 1, 2)))))
        for habit in habits_in(call):
            found.add(habit.subject)
            assert may_be_a_habit(call, is_predicted=bool(habit.row.signs)), call.command
    assert found == set(BY_TRIGGER)


@pytest.mark.parametrize("command", SOUND)
def test_a_sound_command_has_no_habit(command):
    assert [habit.subject for habit in habits_in(Call(command))] == []


def test_sh_sends_every_sample_to_python():
    rows = [row for row in ROWS if row.signs]
    script = "".join(f'case $1 in {row.signs}) ;; *) echo "$1" ;; esac; shift\n' for row in rows)
    inputs = [json.dumps({"command": row.sample[0]}) for row in rows]
    done = subprocess.run(["sh", "-c", script, "sh", *inputs], capture_output=True, text=True)
    assert (done.stdout, done.stderr, len(BY_TRIGGER)) == ("", "", len(ROWS))


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
@pytest.mark.parametrize("row", [row for row in ROWS if row.needs == ZSH], ids=by_trigger)
def test_zsh_really_fails_in_that_way(row, tmp_path):
    argv = ["zsh", "-f", "-c", 'eval "$1"', "zsh", row.sample[0]]
    done = subprocess.run(argv, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    call = Call(row.sample[0], ERROR, done.stdout, done.returncode)
    assert done.returncode and Habit.of(row).is_shown_by(call, diagnose(call))
