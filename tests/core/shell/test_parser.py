import random
import shlex
import subprocess
import sys

import pytest

from myerror.core.model import Call
from myerror.core.shell import parse, quoted
from myerror.core.shell.script import by_words


@pytest.mark.parametrize(
    ("source", "argvs"),
    [
        ("a 'b c' \"d $e\" f\\ g", [["a", "b c", "d $e", "f g"]]),
        ("a && b || c; d | e & f\ng", [[name] for name in "abcdefg"]),
        ("a \\\n  b # c; d", [["a", "b"]]),
        ("a b#c", [["a", "b#c"]]),
        ("A=1 B='x y' a C=2", [["a", "C=2"]]),
        ("a >out 2>&1 <in b 2>>log &>all", [["a", "b"]]),
        ("cat <<'EOF' | b\npython x\nEOF\nc", [["cat"], ["b"], ["c"]]),
        ("cat <<-A <<B\n\tx\n\tA\ny\nB\nc", [["cat"], ["c"]]),
        ("a \"$(cat <<'E'\nit's (\nE\n)\" b", [["cat"], ["a", "$(cat <<'E'\nit's (\nE\n)", "b"]]),
        ("a `b c` $(d $(e))", [["b", "c"], ["e"], ["d", "$(e)"], ["a", "`b c`", "$(d $(e))"]]),
        ("diff <(a) <(b)", [["a"], ["b"], ["diff", "<(a)", "<(b)"]]),
        ("a $((1 + (2))) ${b:-x y} $'c\\'d'", [["a", "$((1 + (2)))", "${b:-x y}", "c\\'d"]]),
        ("(a; b) | { c; }", [["a"], ["b"], ["c"]]),
        ("if a; then b; elif c; then d; else e; fi", [[name] for name in "abcde"]),
        ("for f in x y; do a $f; done", [["for", "f", "in", "x", "y"], ["a", "$f"]]),
        ("for ((i=0; i<2; i++)); do a; done", [["for"], ["a"]]),
        ("case $x in a|b) c;; *) d;; esac; e", [["c"], ["d"], ["e"]]),
        ("[[ a < b && c ]] && d", [["[["], ["d"]]),
        ("f() { a; }; f", [["a"], ["f"]]),
        ("x=(a b); c", [[], ["c"]]),
        ("a if done", [["a", "if", "done"]]),
        ("cat app/(auth)/x", [["cat", "app/(auth)/x"]]),
        ("sudo -u me env A=1 timeout -s KILL 5 nice a b", [["a", "b"]]),
        ("command -v a", [["command", "-v", "a"]]),
        ("echo 日本語 é", [["echo", "日本語", "é"]]),
    ],
)
def test_simple_commands(source, argvs):
    script = parse(source)
    assert [command.argv for command in script.commands] == argvs
    assert not script.broken


@pytest.mark.parametrize(
    ("source", "flag", "programs"),
    [
        ("a && b", "hidden", ""),
        ("a; b && c\n", "hidden", "a"),
        ("a | b && c", "hidden", "a"),
        ("a && b || c", "hidden", "ab"),
        ("(a && b) | c", "hidden", "ab"),
        ("b $(a)", "hidden", "a"),
        ("a &&\n b", "hidden", ""),
        ("a && b || c; d", "fallback", "ab"),
        ("if a; then b; fi; ! c", "fallback", "ac"),
        ("a 2>/dev/null; b >/dev/null 2>&1; c 2>&1; d >/dev/null", "silenced", "ab"),
        ("{ a; b; } 2>/dev/null; c", "silenced", "ab"),
        ("a || b; if c; then d; fi; e", "optional", "bd"),
        ("for x in 1; do a; done; for x in $y; do b; done", "optional", "b"),
        ("a && b & c", "detached", "ab"),
    ],
)
def test_flow(source, flag, programs):
    assert "".join(command.program for command in parse(source).commands if getattr(command, flag)) == programs


@pytest.mark.parametrize(
    ("source", "directory"),
    [
        ("cd a && cd b/../c && x", "a/c"),
        ("(cd a); x", ""),
        ("y $(cd a); x", ""),
        ("{ cd a; }; x", "a"),
        ("cd a; cd /b; x", "/b"),
        ("cd; x", "~"),
        ("cd $d; x", None),
        ('cd "$HOME/a"; x', "~/a"),
        ("cd a; cd ${PWD}/b; x", "a/b"),
        ("cd $HOMEDIR/a; x", None),
        ("if y; then cd a; fi; x", None),
    ],
)
def test_directory(source, directory):
    assert parse(source).commands[-1].directory == directory


@pytest.mark.parametrize("source", ["a 'b", 'a "b', "a $(b", "(a", "a)", "if a; then b", "$(" * 5000, "(" * 5000])
def test_unfinished_input_is_marked(source):
    assert parse(source).broken


def test_only_unquoted_patterns_count():
    assert parse("a *.py '*.js' x\\[1\\] y[2] \"$?\" ==").commands[0].globs == (1, 4, 6)


KEYWORDS = "$( ${ (( << <<- EOF if then fi do done for case in esac [[ ]] cd"
PIECES = [*" \n\t;&|<>()'\"\\$`*?[]{}#=!-a2é\0", *KEYWORDS.split()]


def test_any_input_parses_to_spans_within_it():
    dice = random.Random(1)
    for _ in range(20_000):
        source = "".join(dice.choice(PIECES) + dice.choice(("", " ")) for _ in range(dice.randrange(14)))
        for command in parse(source).commands:
            assert len(command.words) == len(command.spans), source
            assert all(0 <= start <= end <= len(source) for start, end in command.spans), source


def test_quoted_words_come_back_as_the_real_shell_reads_them():
    dice = random.Random(2)
    words = ["".join(dice.choices(PIECES, k=dice.randrange(5))).replace("\0", "") for _ in range(400)]
    for quote in (quoted, shlex.quote, lambda word: '"' + "".join("\\" * (c in '"\\$`') + c for c in word) + '"'):
        source = "printf '%s\\0' " + " ".join(map(quote, words))
        real = subprocess.run(["sh", "-c", source.encode()], capture_output=True, check=True).stdout.decode()
        assert parse(source).commands[0].words[2:] == real.split("\0")[:-1] == words


@pytest.mark.parametrize(
    "unit", ["a;", "a|", "a||", "a&&", "(a)", "$(a)", "cd a;", "A=1 ", "* ", "<<a ", ">a ", "'", "{ "]
)
def test_work_grows_linearly(unit):
    def steps(source):
        count = 0

        def trace(*_):
            nonlocal count
            count += 1
            return trace

        earlier = sys.gettrace()
        sys.settrace(trace)
        try:
            parse(source)
        finally:
            sys.settrace(earlier)
        return count

    assert steps(unit * 2400) < 5 * steps(unit * 600)


def test_a_letter_outside_ascii_is_no_pattern():
    _, listing = parse("cd café && ls naïve é*").commands
    assert (listing.directory, listing.globs) == ("café", (2,))


def test_a_calls_script_follows_its_command():
    call = Call("git status")
    assert call.script.commands[0].program == "git"
    call.command = "ls"
    assert call.script.commands[0].program == "ls"


def test_commands_share_an_answer_only_if_their_words_patterns_and_heredoc_agree():
    asked = []
    rule = by_words(lambda command: asked.append(command) or len(asked))
    script = parse("cat a*; cat a* >b; cat 'a*'; cat a* <<E\nx\nE\ncd web && cat a*")
    assert [rule(command) for command in script.commands if command.program == "cat"] == [1, 1, 2, 3, 1]
