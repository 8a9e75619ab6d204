"""Secrets known by their own shape or by their place: vendors' keys, private keys, URLs and tools' arguments."""

from __future__ import annotations

import re

from myerror.core.redaction.by_name import NOT_VALUES, Value, looks_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.redaction.by_name import Span

# (prefixes, the shortest unbroken run that must follow, the marks that the rest may hold beside letters and digits).
# A prefix that ordinary names have too (`sk-learn`, `npm_config_cache`, `ASIAN`) needs a longer run.
PREFIXES = (
    ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt-", 6, "_-"),
    ("xoxa- xoxb- xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-1- sk-ant- sk-proj- sk-svcacct- sk-or-", 3, "_-"),
    ("sk_live_ sk_test_ rk_live_ rk_test_ whsec_ shpat_ shpss_ shpca_ dop_v1_ doo_v1_ dckr_pat_ lin_api_", 6, "_-"),
    ("sk- AIza GOCSPX- pypi-Ag sntrys_ sntryu_ sb_secret_ tskey- AGE-SECRET-KEY- sq0atp- sq0csp- PMAK-", 8, "_-"),
    ("AKIA", 12, ""),
    ("ASIA", 16, ""),
    ("npm_ hf_ gsk_ xai- r8_ pplx- sbp_ dapi ntn_ figd_ glsa_ nvapi- pul- ATATT rubygems_ nfp_ lsv2_", 20, "=_-"),
    ("SG. ya29. hvs. dp.pt. dp.st.", 16, "._-"),
    ("eyJ", 8, ".=_-"),
    ("hooks.slack.com/services/ discord.com/api/webhooks/ api.telegram.org/bot", 8, "/:_-"),
)
_PREFIX_ROWS = [(prefix, shortest, marks) for prefixes, shortest, marks in PREFIXES for prefix in prefixes.split()]

ATTACHED = "attached"  # `-psecret`; after a space comes something else.
VALUE = "value"
PAIR = "pair"  # `user:secret`
# (programs or subcommands, their options, how the secret is given)
OPTIONS = (
    ("mysql mysqldump mysqladmin mysqlimport mysqlsh mysqlcheck mariadb mariadb-dump 7z 7za unrar", "-p", ATTACHED),
    ("sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport twine", "-p", VALUE),
    ("cqlsh cypher-shell rabbitmqadmin useradd usermod unlock-keychain create-keychain", "-p", VALUE),
    ("sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub ipmitool", "-P", VALUE),
    ("redis-cli valkey-cli redis-benchmark", "-a", VALUE),
    ("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password add-internet-password", "-w", VALUE),
    ("openssl", "-k -passin -passout", VALUE),
    ("op bw", "--session", VALUE),
    ("nuget", "-k", VALUE),
    ("doctl vercel codecov fly flyctl", "-t", VALUE),
    ("ssh-keygen", "-N -P", VALUE),
    ("secret secrets put-parameter", "--body -b --value", VALUE),
    ("curl", "-b", VALUE),
    ("curl", "-u -su -sSu -fsSu -sLu -sSLu -fsSLu -Lu -ku -sku -iu -vu -U --user --proxy-user", PAIR),
    ("http https xh", "-a", PAIR),
    ("smbclient rpcclient", "-U", PAIR),
)
_WORD = r"""(?:[^\s'"]|'[^']{0,200}'|"[^"]{0,200}"){1,200} +"""
_FLAGS = r"(?:-\S{1,80} +){0,6}"
_FIELD = r"""(?=[^ ]{0,60}(?i:passw|pwd|secret|token)|['"][^'"]{0,60}(?i:passw))"""
# (programs or subcommands, an expression for all that stands between one of them and a secret)
OPERANDS = (
    ("vault bao cargo wandb", rf"^ +login +{_FLAGS}(?!\S{{0,40}}=)"),
    ("vault bao", r"^ +operator +unseal +"),
    ("snyk", r"^ +auth +"),
    ("ngrok", r" (?:add-)?authtoken +"),
    ("redis-cli valkey-cli", r" (?i:auth) +(?:(?!before |after |first |with )\S{1,80} +(?=[\w'\"\[]))?"),
    ("net", rf"^ +user +{_WORD}(?!/)"),
    ("sqlplus", rf"^ +{_FLAGS}\w+/"),
    ("lftp", r" -u +\w+,"),
    ("poetry", rf" pypi-token\.\S+ +| http-basic\.\S+ +{_WORD}"),
    ("mosquitto_passwd", rf"^ +-b +{_WORD}{_WORD}"),
    ("activate-refresh-token", rf"^ +{_WORD}"),
    ("mysqladmin", r" password +"),
    ("htpasswd", rf"^ +-\w*(?:nb|bn)\w* +{_FLAGS}{_WORD}|^ +-(?!\w*n)\w*b\w* +{_FLAGS}{_WORD}{_WORD}"),
    ("add_user change_password wpa_passphrase", rf"^ +{_WORD}"),
    ("user-secrets", rf"^ +set +{_WORD}"),
    ("pulumi", rf" set +--secret +{_WORD}| set +(?=.{{0,300}} --secret)(?!-){_WORD}"),
    ("mc", rf"^ +alias +set +(?:{_WORD}){{3}}"),
    ("composer", rf" (?:github-oauth|gitlab-token|bearer)\.\S+ +| http-basic\.\S+ +{_WORD}"),
    ("ConvertTo-SecureString", r"^ +(?:-String +)?"),
    ("secret secrets", r"--from-literal[= ]['\"]?[\w.-]{1,80}="),
    ("fill type", rf"^ +{_FIELD}{_WORD}(?=['\"]|\S{{0,60}}\d)"),
    ("sudo docker podman helm gh", r"(?:^ +-\w*S|--password-stdin|--with-token)[^<\n]{0,200}<<< *"),
)
# (programs, an expression for the subcommand after which each `NAME=value` gives a secret)
ASSIGNERS = (("fly flyctl supabase doppler infisical modal", r" secrets? (?:set|create) "), ("vault bao", r" kv put "))
# (a word that the text must hold, an expression for what stands before a secret)
LEADS = (
    ("identified ", r"(?i)identified (?:with \w+ )?by (?=['\"\\])"),
    ("auth", r"(?i)auth(?: ?= ?)?\(\\?['\"][^'\"\n]{1,100}['\"], ?(?=['\"\\])"),
    ("passw", r"(?i)(?:fill|type)\([^\n,]{0,80}passw[^\n,]{0,80}, ?(?=['\"\\])"),
    ("login", r"(?i)login (?:is|with|as) \S{1,60} ?/ ?(?=[^\s/]{0,60}\d[^\s/]{0,60}(?!\S))"),
    ("login(", r"login\(\\?['\"][^'\"\n]{1,100}['\"], ?(?=['\"\\])"),
    (" -p ", r"(?<!\S)(?:-u|--user(?:name)?) \S{1,100} -p (?=['\"]?(?=\S{0,60}\d)(?=\S{0,60}[A-Z])[^\s/]{8})"),
)
_NAMED = {row[0]: frozenset(row[0].split()) for row in (*OPTIONS, *OPERANDS, *ASSIGNERS)}
_PROGRAMS = frozenset().union(*_NAMED.values())
_BREAKS = bytes.maketrans(b"/'\"`(;&|=", b" " * 9)
_READS_A_SECRET = ("--password-stdin", "--with-token", "sudo -S", "chpasswd", "passwd --stdin", "secret ", "env add")
_PIPED = r"(?:echo(?: -n)?|printf(?: ['\"]?%s(?:\\n)?['\"]?)?) +(?=([^|\n]{1,300})\|([^|\n]{1,300}))"
_REST_OF_COMMAND = r"""(?:\\\n|'[^'\n]{0,300}'|"[^"\n]{0,300}"|(?!\| |; |&&|\|\|).){0,600}"""
_ESCAPE_BEFORE = r"(?:\\\w|%\w\w|\x1b\[[\d;]*m)$"
_PEM_MARK = r"-{0,5} ?(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-*"
_KEY_LINE = 16


def secrets(text: str) -> Iterator[Span]:
    yield from _vendor_keys(text)
    if "PRIVATE KEY" in text:
        yield from _private_keys(text)
    if "@" in text:
        yield from _url_passwords(text)
    yield from filter(None, _arguments(text))
    yield from filter(None, _after_leads(text))


def _vendor_keys(text: str) -> Iterator[Span]:
    for prefix, shortest, marks in _PREFIX_ROWS:
        if prefix in text:
            for match in re.finditer(f"{re.escape(prefix)}([A-Za-z0-9{marks}]+)", text):
                at, rest = match.start(), match[1].rstrip(".")
                before = text[max(0, at - 12) : at]
                starts_word = not re.search(r"[A-Za-z0-9]$", before) or re.search(_ESCAPE_BEFORE, before)
                if starts_word and _is_key(prefix, rest, shortest):
                    yield match.start(1) if "/" in prefix else at, match.start(1) + len(rest)


def _is_key(prefix: str, rest: str, shortest: int) -> bool:
    longest = max(re.split(r"[_./:=-]", rest), key=len)
    is_word = shortest >= 8 and re.fullmatch("[a-z]{1,15}", longest)
    is_key = (len(longest) >= shortest and not is_word) or (shortest == 8 and looks_random(rest, 16))
    return is_key and (prefix != "eyJ" or "." in rest or len(rest) > 30)


def _private_keys(text: str) -> Iterator[Span]:
    """The body of a PEM block, also when its beginning or its end was cut off."""
    marks = [(mark[1] == "BEGIN", *mark.span()) for mark in re.finditer(_PEM_MARK, text)]
    for (opens, _, start), (reopens, end, _) in zip([(False, 0, 0), *marks], [*marks, (True, len(text), 0)]):
        if opens or not reopens:
            body = text[start:end].replace("\\n", "\n\n").replace("\\r", "\n\n")
            yield from ((start + first, start + last) for first, last in _base64(body, whole=opens and not reopens))


def _base64(body: str, *, whole: bool) -> list[Span]:
    """Quotes and whatever else stands between its lines are left."""
    runs: list[Span] = []
    for run in re.finditer(r"[A-Za-z0-9+/=]+", body):
        at, stop = run.span()
        previous = runs[-1][1] if runs else 0
        own_line = body[at - 1 : at] == "\n" and body[stop : stop + 1] in "\r\n'\".["
        continues = at - previous <= 2 and (own_line or looks_random(run[0], 4))
        if (len(run[0]) >= _KEY_LINE and not run[0].islower()) or continues or (whole and own_line):
            runs.append((runs.pop()[0] if runs and body[previous:at].isspace() else at, stop))
    return runs


def _url_passwords(text: str) -> Iterator[Span]:
    """The password in `scheme://user:password@host`, or a token that stands for both."""
    if "@tcp(" in text:  # Go's MySQL address has no scheme.
        for match in re.finditer(r"(?<=\w):([\w.~%!$*+^#:-]{1,128})@tcp\(", text):
            if match[1] != "%s" and not Value(text, match.start(1)).is_harmless():
                yield match.span(1)
    for match in re.finditer(r"://((?:(?!://)[^\s'\"`<>|\\])+)", text) if "://" in text else ():
        yield from _credentials(text, match[1], match.start(1))


def _credentials(text: str, url: str, at: int) -> Iterator[Span]:
    """The secrets in a URL without its scheme, which stands in `text` at `at`."""
    host = re.search(r"@[\w.~%!$*+=@^#:-]*", url)
    if not host:
        return
    # A password may hold `@`, but so may the path after a host.
    is_host = "." in host[0] or ":" in host[0] or "/@" in url
    user, _, password = url[: url.rfind("@", 0, host.end() if is_host else len(url))].partition(":")
    if re.search(r"[/?\[]", user) or re.match(r"\d+/", password):
        return
    if password and not Value(text, at + len(user) + 1).is_harmless():
        yield at + len(user) + 1, at + len(user) + 1 + len(password)
    if looks_random(user, 20) and "$" not in user:
        yield at, at + len(user)


def _arguments(text: str) -> Iterator[Span | None]:
    # For text that is not all ASCII, `str.translate` takes twenty times as long.
    broken_up = text.encode(errors="replace").translate(_BREAKS).decode()
    words = _PROGRAMS.intersection(broken_up.split())
    if not words:
        return
    for programs, options, form in OPTIONS:
        for program, at, rest in _commands(text, programs, words):
            yield from _option_values(text, at, _own_options(program, rest), options.split(), form)
    yield from _operands(text, words)


def _operands(text: str, words: frozenset[str]) -> Iterator[Span | None]:
    for programs, lead in OPERANDS:
        for _, at, rest in _commands(text, programs, words):
            values = [Value(text, at + match.end()) for match in re.finditer(lead, rest)]
            yield from (value.secret() for value in values if not _is_no_value(value))
    for programs, verb in ASSIGNERS:
        for _, at, rest in _commands(text, programs, words):
            names = re.finditer(r" ['\"]?\w[\w.]{0,80}=(?!@)", rest) if re.search(verb, rest) else ()
            yield from (Value(text, at + name.end()).secret() for name in names)


def _commands(text: str, programs: str, words: frozenset[str]) -> Iterator[tuple[str, int, str]]:
    """(program, where its arguments start, its arguments) for each time that one of these is named."""
    for program in words & _NAMED[programs]:
        done = 0
        for match in re.finditer(rf"(?<![\w.-]){program}(?=['\"]?\s)", text):
            rest = re.compile(_REST_OF_COMMAND).match(text, match.end()) if match.start() >= done else None
            if rest:
                done = rest.end()
                yield program, rest.start(), rest[0]


def _own_options(program: str, rest: str) -> str:
    """In `sshpass -p x ssh -p 22`, the second option is ssh's."""
    return re.split(r"(?<!-p) +(?=[^\s-])", rest, maxsplit=1)[0] if program == "sshpass" else rest


def _option_values(text: str, at: int, rest: str, options: list[str], form: str) -> Iterator[Span | None]:
    for option in [option for option in options if option in rest]:
        spaced = r"[ =](?:[ \t]|\\\n)*"
        gap = r"(?![\s=])" if form == ATTACHED else spaced if len(option) > 2 else f"(?:{spaced})?"
        for match in re.finditer(rf"\s{option}{gap}", rest):
            value = Value(text, at + match.end())
            if _is_no_value(value):
                continue
            if form == PAIR:
                yield _password_of_pair(value)
            elif not re.fullmatch(r"[\d.]+:[\d:.]+", value.word):  # It publishes a port.
                yield value.secret()


def _is_no_value(value: Value) -> bool:
    """Another option, a place to read the secret from, or the rest of a sentence: `run vault login first`."""
    word = value.word
    return word.startswith(("-", "env:", "file:")) or word.endswith(".jar") or (word in NOT_VALUES and not value.quote)


def _password_of_pair(value: Value) -> Span | None:
    start, end = value.span()
    pair = value.text[start:end]
    user, colon, password = pair.partition(":" if ":" in pair else "%")
    if not colon or Value(value.text, start + len(user) + 1 if password else start).is_harmless():
        return None
    if not password:
        return start, start + len(user)
    # With quotes inside the word, only the whole of it can go.
    return (start if "'" in user or '"' in user else start + len(user) + 1), end


def _after_leads(text: str) -> Iterator[Span | None]:
    lower = text.lower()
    for word, lead in LEADS:
        if word in lower:
            yield from (Value(text, match.end()).secret() for match in re.finditer(lead, text))
    if "|" in text and any(reader in text for reader in _READS_A_SECRET):
        for match in re.finditer(_PIPED, text):
            span = Value(text, match.end()).secret()
            is_all_it_prints = span and not text[span[1] : match.end(1)].strip("'\" }")
            if is_all_it_prints and any(reader in match[2] for reader in _READS_A_SECRET):
                yield span
