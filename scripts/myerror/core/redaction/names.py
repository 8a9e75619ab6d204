"""Which names say that their value is a secret."""

from __future__ import annotations

PASSWORD = "password"  # Any word can be its value.
TOKEN = "token"  # Often also a word of prose or an ordinary variable.
HEADER = "header"  # Its value runs to the end of the line.
DOUBTFUL = "doubtful"  # Secret as a query parameter, or if its value looks generated.

# The last word of a name -> its kind.
ENDINGS = {
    **dict.fromkeys(("password", "passwd", "passphrase", "pass", "pwd", "secret", "secrets"), PASSWORD),
    **dict.fromkeys(("senha", "contraseña", "passwort", "_pw"), PASSWORD),
    **dict.fromkeys(("token", "key", "auth", "credential", "credentials", "bearer", "_pat"), TOKEN),
    **dict.fromkeys(("authorization", "cookie"), HEADER),
    **dict.fromkeys(("sig", "signature"), DOUBTFUL),
}
# What a `key` must be qualified by, outside an environment variable: not `sort_key` or `primary_key`.
_SECRET_KEYS = (
    "api", "access", "secret", "private", "auth", "signing", "encryption", "license", "master", "account", "client",
    "app", "subscription", "session", "admin", "service", "role", "deploy", "ssh", "shared", "consumer", "stripe",
    "openai", "anthropic", "aws", "jwt", "hmac", "webhook",
)  # fmt: skip
_LOOKUP_KEYS = ("sort", "cache", "primary", "foreign", "partition", "idempotency", "object", "s3", "public", "row")
_NOT_SECRET = ("bypass", "compass", "oldpwd", "first_pass", "second_pass", "render_pass", "proxy_pass", "oauth")
_ABOUT_A_SECRET = (
    "file",
    "path",
    "dir",
    "url",
    "uri",
    "name",
    "id",
    "length",
    "type",
    "limit",
    "count",
    "ttl",
    "stdin",
)


def kind_of(name: str, ending: str, rest: str) -> str:
    """The kind of `name`, which holds the word `ending` and then `rest`; "" if its value is no secret."""
    lower = name.lower()
    is_variable = name.isupper()
    if lower.endswith(_NOT_SECRET) or name == "PWD" or lower.startswith(("--no-", "--with-")):
        return ""
    if rest.strip("0123456789"):
        if ending == "secret" and is_variable:
            return PASSWORD
        continues = rest[0] in "_-" or (rest[0].isupper() and not is_variable)
        about = lower.endswith(_ABOUT_A_SECRET)
        known = is_variable or rest.lower().lstrip("_-") in ("base", "data", "value", "confirmation", "prod", "string")
        if not continues or about or not known or name.startswith(("KEY_", "PASS_", "AUTH_")):
            return ""
    if ending == "key":
        qualifier = lower[: len(lower) - len(rest) - len(ending)]
        if qualifier.rstrip("_-.").endswith(_SECRET_KEYS) or (is_variable and qualifier.endswith("_")):
            return TOKEN
        stands_alone = not qualifier.strip("-") or qualifier.endswith(("_", "-"))
        return DOUBTFUL if stands_alone and not qualifier[:-1].endswith(_LOOKUP_KEYS) else ""
    return TOKEN if lower in ("pass", "pwd", "secrets") else ENDINGS[ending]
