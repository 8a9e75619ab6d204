"""The page as Chromium reads it."""

import os
import re
import shutil
import subprocess
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.driver import bash_call, new_project

MARKUP = "\"'></style></dd><script>document.title='ran'</script><img src=/fetched> &lt; `<u>x</u>`"
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def browse(tmp_path):
    """Serves a page, and gives the document that the browser built and the paths that it asked for."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "Chromium is missing; scripts/test.sh installs it"
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    def visit(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        flags = ["--headless", *QUIET.split(), "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        url = f"http://127.0.0.1:{server.server_port}/page.html"
        done = subprocess.run([program, *flags, "--dump-dom", url], capture_output=True, timeout=120, check=True)
        return Document(done.stdout.decode()), asked

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield visit
        server.shutdown()


def test_markup_in_stored_text_stays_text(plugin, home, browse):
    project = new_project(home / "<u>app")
    fields = ("title", "cause", "rule", "verified", "pattern")
    plugin.json("learn", *(f"--{name}={name} {MARKUP}" for name in fields), cwd=project)
    plugin.json("log", "--pattern", f"pattern {MARKUP}", "--context", MARKUP, cwd=project)
    plugin.session(project).after({**bash_call("ls"), "model": f"model {MARKUP}"})
    plugin.json("report", "--output", home / "report.html")

    # Without the page's policy, which would hide a fault in the escaping.
    html, removed = re.subn('<meta http-equiv="Content-Security-Policy".*?>', "", (home / "report.html").read_text())
    document, asked = browse(html)
    assert removed == 1 and asked == ["/page.html"]
    assert not document.tags & {"script", "img", "u"}
    for name in fields:
        assert f"{name} {MARKUP.replace('`', '')}" in document.text
    assert f"model {MARKUP}" in document.text and "<u>app" in document.text


def test_the_browser_would_show_markup_that_ran(browse):
    document, asked = browse(f"<title>quiet</title>{MARKUP}")
    assert document.text.startswith("ran") and "/fetched" in asked
