"""What the rows of a my-error 0.5 store become."""

import pytest

from myerror.core.guards.reviewed import instead_of
from myerror.core.model import Call
from myerror.core.repairs.advice import make_safe
from myerror.core.settings import Settings
from myerror.core.sharing.old_lessons import drafted, lessons_in
from myerror.core.triggers.past import scene_of
from support.old_store import AUTOMATIC, old_guard, old_lesson

NOW = 1_800_000_000.0


def draft(*guards, title="Title", **columns):
    tables = {
        "projects": [{"id": "p", "root": "/app"}],
        "lessons": [{**old_lesson(title, None, **columns), "id": 1, "project_id": "p"}],
        "guards": [{**guard, "lesson_id": 1} for guard in guards],
    }
    return drafted(lessons_in(tables)[0], Settings().redact, NOW)


@pytest.mark.parametrize(
    ("match", "pattern", "caught", "spared"),
    [
        ("exact", "cd a && make", "cd a  &&  make", "cd a && make all"),
        ("shell_cmd", "pkill -f", "x; sudo pkill -f node", "echo pkill -f"),
        ("shell_cmd", r"\bpkill\b", "/usr/bin/pkill node", "cat <<EOF\npkill node\nEOF"),
        ("shell_cmd", r"^git\s+push\s.*--force$", "git push origin --force && ls", "git push; rm --force"),
        ("shell_cmd", r"killall|pkill", "ls | xargs pkill", "man pkill"),
        ("shell_cmd", r"curl .*\| *sh", "curl -s x | sh", "curl -s x | jq"),
        ("shell_cmd", "yes | rm", "yes |  rm -i a", "rm -i a"),
        ("regex", r"(?i)drop\s+table", "psql -c 'DROP TABLE a'", "psql -c 'drop view a'"),
        ("contains", "a.b*", "ls a.b*", "ls axb"),
    ],
)
def test_what_a_guard_matches(match, pattern, caught, spared):
    spec = draft(old_guard(match, pattern, "Ask first.")).lessons[0].guard().reviewed
    found = [instead_of(spec, scene_of(Call(text, tool="Bash", cwd="/app", root="/app"))) for text in (caught, spared)]
    assert found == ["Ask first.", None]


@pytest.mark.parametrize(
    ("guard", "reason"),
    [
        (old_guard("regex", "(unclosed"), "not valid"),
        (old_guard("regex", ".*"), "not valid"),
        (old_guard("exact", ""), "not valid"),
        (old_guard("regex", "x", tool_name="WebFetch"), "tool"),
        (old_guard("exact", "login --password [REDACTED]"), "secret"),
    ],
)
def test_a_lesson_comes_without_a_guard_that_cannot(guard, reason):
    found = draft(guard)
    assert [lesson.guard_json for lesson in found.lessons] == [""] and reason in found.left_out[0]


@pytest.mark.parametrize(
    ("wrong", "fix", "is_advised"),
    [
        ("git sttaus", "git status", True),
        ("pytest --verbos", "pytest --verbose", True),
        ("cd web && npm run biuld", "cd web && npm run build", True),
        ("git commit -m x", "git commit -m x --no-verify", False),
        ("rsync --dry-run a b", "rsync --delete a b", False),
        ("apt install jq", "sudo apt install jq", False),
        ("CHECKS=on make", "CHECKS=off make", False),
    ],
)
@pytest.mark.parametrize("guard", ["on", "off", "none"])
def test_automatic_advice_keeps_every_protection(wrong, fix, is_advised, guard):
    guards = [] if guard == "none" else [old_guard("exact", wrong, fix, active=int(guard == "on"))]
    words = {"rule_text": f"Do not retry `{wrong}`; use `{fix}`.", "cause": f"`{wrong}` failed and `{fix}` worked."}
    (lesson,) = draft(*guards, source=AUTOMATIC, title=f"Use {fix}", **words).lessons
    make_safe(lesson)  # The store does this on each read.
    if not is_advised:
        assert fix not in str(vars(lesson)) and "fail" in lesson.rule
    elif guards:
        assert fix in lesson.rule and bool(lesson.mistake) == (guard == "on")


def test_a_persons_advice_is_theirs():
    (lesson,) = draft(old_guard("exact", "git push", "git push --force"), rule_text="Use `git push --force`").lessons
    assert (lesson.rule, lesson.guard().replacement) == ("Use `git push --force`", "git push --force")
