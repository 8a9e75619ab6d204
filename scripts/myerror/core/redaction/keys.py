"""Secrets known by their own shape: vendors' keys, JWTs and private keys."""

from __future__ import annotations

from myerror.core.redaction.scanning import ALNUM, looks_random, places, run_end, starts_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.redaction.scanning import Span

_KEY = ALNUM + "_-"
_BASE64 = ALNUM + "+/="
# (prefixes, the shortest unbroken run that must follow, the letters of the rest).
# A prefix that ordinary names have too (`sk-learn`, `npm_config_cache`, `ASIAN`) needs a longer run.
PREFIXES = (
    ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt-", 6, _KEY),
    ("xoxa- xoxb- xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-1- sk-ant- sk-proj- sk-svcacct- sk-or-", 3, _KEY),
    ("sk_live_ sk_test_ rk_live_ rk_test_ whsec_ shpat_ shpss_ shpca_ dop_v1_ doo_v1_ dckr_pat_ lin_api_", 6, _KEY),
    ("sk- AIza GOCSPX- pypi-Ag sntrys_ sntryu_ sb_secret_ tskey- AGE-SECRET-KEY- sq0atp- sq0csp- PMAK-", 8, _KEY),
    ("AKIA", 12, ALNUM),
    ("ASIA", 16, ALNUM),
    ("npm_ hf_ gsk_ xai- r8_ pplx- sbp_ dapi ntn_ figd_ glsa_ nvapi- pul- ATATT", 20, _KEY + "="),
    ("SG. ya29. hvs. dp.pt. dp.st.", 16, _KEY + "."),
    ("eyJ", 8, _KEY + ".="),
    ("hooks.slack.com/services/ discord.com/api/webhooks/ api.telegram.org/bot", 8, _KEY + "/:"),
)
_ROWS = [(prefix, shortest, letters) for prefixes, shortest, letters in PREFIXES for prefix in prefixes.split()]
_UNBROKEN = str.maketrans("_-./:=", "      ")
_KEY_LINE = 16


def vendor_keys(text: str) -> Iterator[Span]:
    for prefix, shortest, letters in _ROWS:
        if prefix not in text:
            continue
        end = 0
        for at in places(text, prefix):
            if at < end or not starts_word(text, at):
                continue
            end = run_end(text, at + len(prefix), letters)
            rest = text[at + len(prefix) : end].rstrip(".")
            longest = max(rest.translate(_UNBROKEN).split(), key=len, default="")
            is_word = shortest >= 8 and longest.isalpha() and longest.islower() and len(longest) < 16
            is_key = (len(longest) >= shortest and not is_word) or (shortest == 8 and looks_random(rest, 16))
            if is_key and (prefix != "eyJ" or "." in rest or len(rest) > 30):
                yield at + len(prefix) * ("/" in prefix), at + len(prefix) + len(rest)


def private_keys(text: str) -> Iterator[Span]:
    """The body of a PEM block, also when its beginning or its end was cut off."""
    if "PRIVATE KEY" not in text:
        return
    marks = []
    for at in places(text, "PRIVATE KEY"):
        label = text[max(0, at - 30) : at]
        start = max(label.rfind("BEGIN "), label.rfind("END "))
        if start >= 0:
            end = run_end(text, at + len("PRIVATE KEY") + 6 * text.startswith("PRIVATE KEY BLOCK", at), "-")
            marks.append((label[start] == "B", at - len(label) + len(label[:start].rstrip("- ")), end))
    for (opens, _, start), (reopens, end, _) in zip([(False, 0, 0), *marks], [*marks, (True, len(text), 0)]):
        if opens or not reopens:
            yield from _body(text, start, end, opened=opens, closed=not reopens)


def _body(text: str, start: int, end: int, *, opened: bool, closed: bool) -> Iterator[Span]:
    """The base64 between two places. Quotes and whatever else stands between its lines are left."""
    body = text[start:end].replace("\\n", "\n\n").replace("\\r", "\n\n")
    runs: list[Span] = []
    at = 0
    while at < len(body):
        stop = run_end(body, at, _BASE64)
        run = body[at:stop]
        own_line = body[at - 1 : at] == "\n" and body[stop : stop + 1] in "\r\n'\".["
        follows = at - (runs[-1][1] if runs else 0) <= 2
        is_key = len(run) >= _KEY_LINE and not run.islower()
        if run and (is_key or (follows and (own_line or looks_random(run, 4))) or (opened and closed and own_line)):
            if runs and not body[runs[-1][1] : at].strip():
                at = runs.pop()[0]
            runs.append((at, stop))
        at = stop + 1
    return ((start + first, start + last) for first, last in runs)
