import json

import pytest

from myerror.core.sharing.trimming import HomePaths
from support.team import DATES, PNPM, capsule_of


def test_the_capsule_is_the_same_bytes_whoever_asks_and_however(author, reader):
    author.learn(PNPM, DATES)
    reader.learn(DATES, PNPM)
    first = author.cli("export").stdout
    author.session().start()
    author.plugin.extra_env = {"PYTHONIOENCODING": "ascii", "LANG": "C"}
    assert first == author.cli("export").stdout == author.cli("export", "--json").stdout == reader.cli("export").stdout
    lessons = json.loads(first)["lessons"]
    assert first == capsule_of(*lessons) + "\n"
    assert [lesson["rule"] for lesson in lessons] == [DATES["rule"], PNPM["rule"]]
    assert lessons[0]["evidence"]["verified"] == "It worked"


def test_only_lessons_in_use_leave(author):
    author.learn(PNPM, DATES)
    author.cli("forget", "1")
    author.cli("import", "-", stdin=capsule_of({"title": "Unread", "rule": "Not accepted"}))
    assert [lesson["title"] for lesson in author.json("export")["lessons"]] == [DATES["title"]]
    assert author.cli("export", "3").stderr == "my-error: ERR-0003 is inactive, and only lessons in use are exported\n"


def test_an_empty_store_exports_an_empty_capsule_and_stays_missing(author):
    reply = author.cli("export")
    assert reply.stdout == capsule_of() + "\n"
    assert "learn" in reply.stderr
    assert not author.plugin.data_dir.exists()


def test_no_home_path_or_secret_leaves(author, reader):
    home = author.plugin.home
    rule = f"Run {author.project}/gen.sh with {home}/bin/tool on ACME-1234"
    author.learn(
        {**DATES, "rule": rule, "guard_match": "path", "guard_pattern": f"{author.project}/gen"},
        {**PNPM, "guard_pattern": f'"{home}/bin/npm" install'},
    )
    (author.plugin.data_dir / "settings.json").write_text('{"redact_patterns": ["ACME-\\\\d+"]}')
    reply = author.cli("export")
    dates, pnpm = json.loads(reply.stdout)["lessons"]
    assert dates["rule"] == "Run gen.sh with ~/bin/tool on [REDACTED]"
    assert "guard" not in pnpm and "Left out 1 guard" in reply.stderr
    assert "author" not in reply.stdout
    reader.pull(reply.stdout)
    reader.cli("accept", "--all")
    reader.cli("mode", "--set", "ENFORCE")
    assert reader.session().edit("gen/a.ts", "a", "b")[0].denial
    assert not reader.session().edit("src/gen/a.ts", "a", "b")[0].denial


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("cd /srv/u/jo e/app && cat /srv/u/jo e/app/a.txt", "cd . && cat a.txt"),
        (r"ls /srv/u/jo\ e/notes /srv/u/jo e/app2", "ls ~/notes ~/app2"),
        ("/home/node/app, /Users/jane.doe/x, /root/.cache and C:\\Users\\Jane\\x", None),
        ("/srv/u/jo ey /srv/u/jo e.old /srv/u/jo e@corp /srv/u/jo e-2 /mnt/srv/u/jo e host/srv/u/jo e", None),
        ("PATH=/bin:/srv/u/jo e/bin cc -I/srv/u/jo e/inc file:///srv/u/jo e.", "PATH=/bin:~/bin cc -I~/inc file://~."),
        ("projects/-srv-u-jo-e-app/s.jsonl", "projects/-HOME-app/s.jsonl"),
        ("src/home/page.tsx https://example.com/home/a ./root/a /rootfs /home/linuxbrew/bin", None),
    ],
)
def test_home_paths(text, shared):
    assert HomePaths("/srv/u/jo e", ["/srv/u/jo e/app"]).removed(text) == (shared or text)


def test_other_spellings_of_the_home():
    assert HomePaths("/home/jo", [], "/var/home/jo").removed("/var/home/jo/a /home/jo/b") == "~/a ~/b"
    typed = r"C:\Users\Jo\a C:/Users/Jo/b /c/Users/Jo/c /mnt/c/Users/Jo/d C:\Users\Joe"
    assert HomePaths(r"C:\Users\Jo", []).removed(typed) == r"~\a ~/b ~/c ~/d C:\Users\Joe"
    assert HomePaths("/", []).removed("/etc/hosts") == "/etc/hosts"
