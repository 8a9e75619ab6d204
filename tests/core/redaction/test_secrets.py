import random
import shlex

import pytest

from myerror.core.inputs import REDACTED, InputError
from myerror.core.redaction.by_name import ENDINGS
from myerror.core.redaction.by_shape import ATTACHED, OPTIONS, PAIR, PREFIXES
from myerror.core.redaction.secrets import check_pattern, redact

RANDOM = "Zq7" + "Lm2Xv9Rt4Bn8Kc3Wd6Yh1Pf5Gs0Ja"
BEGIN, END = ("-----" + edge + " RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))

# § stands for the secret. These hide any word at all.
COMMANDS = [
    "PGPASSWORD=§ psql -h db",
    "export GITHUB_TOKEN='§' && gh pr list",
    'MY_SECRET_VALUE="§" make',
    "SECRETS_DIR=§ make",
    "STRIPE_KEY=§; npm start",
    "API_KEY_STAGING=§ DEBUG=1 ./run",
    "MYSQL_PWD=§ mysql app",
    "DB_PASS=§ ./migrate",
    'sh -c "PGPASSWORD=§ psql -h db"',
    "docker run -e 'DB_PASSWORD=§' app",
    'echo "NPM_TOKEN=§" >> .env',
    "echo //registry.example.com/:_authToken=§ > .npmrc",
    "tool --password § --verbose",
    "tool --password \\\n  § --verbose",
    "curl -u \\\n  bob:§ example.com",
    "PGPASSWORD=${PW:-§} psql",
    'mysql -p"${PW:=§}" app',
    "tool --password=§ --verbose",
    "tool --token '§' list",
    "tool --api-key § list",
    "tool --client-secret § list",
    "keytool -list -storepass § -v",
    "java -Dspring.datasource.password=§ -jar app.jar",
    "kubectl create secret generic db --from-literal=password=§",
    "mysql -u root -p§ app",
    "docker exec db /usr/bin/mysqldump -uroot -p'§' app | gzip",
    "echo '§' | docker login -u me --password-stdin",
    "mysql -e 'select 1; select 2' -p§",
    "smbclient -U me%§ //host/share",
    "migrate -database 'root:§@tcp(db:3306)/app' up",
    "sshpass -p § ssh -p 22 host",
    "docker login -u me -p § registry.example.com",
    "curl -u admin:§ https://example.com",
    "curl 'https://example.com/?a=1&b=2' \\\n --user 'admin:§'",
    "curl -u §: https://example.com",
    "curl -H 'Authorization: Bearer §' https://example.com",
    'curl -H "authorization: §" https://example.com',
    'curl -H "X-Api-Key: §" https://example.com',
    "curl -H 'PRIVATE-TOKEN: §' https://example.com",
    "curl -H 'Cookie: §' https://example.com",
    "curl 'https://example.com/a?access_token=§&page=2'",
    """curl -d '{"user": "me", "password": "§"}' https://example.com""",
    'curl -d "{\\"apiKey\\":\\"§\\",\\"a\\":1}" https://example.com',
    "psql postgres://app:§@db:5432/app",
    "redis-cli -u redis://:§@cache",
    "git clone https://me:§@example.com/a.git",
    "aws configure set aws_secret_access_key §",
    """psql -c "ALTER USER app WITH PASSWORD '§'" """,
    """mysql -e "CREATE USER a IDENTIFIED BY '§'" """,
    'echo "${DB_PASSWORD:-§}"',
    "sqlcmd 'Server=db;User Id=sa;Password=§;Encrypt=true'",
    "JWT=§ ./x",
    "npm publish --otp §",
    "net user bob § /add",
    "lftp -u me,§ host",
    "poetry config pypi-token.pypi §",
    "mosquitto_passwd -b file me §",
    "twine upload -u __token__ -p § dist/*",
    "aws ssm put-parameter --name /db/main --value § --type SecureString",
    "az keyvault secret set --name x --value §",
    "vault login -no-print §",
    "vault kv put kv/app user=§ other='§'",
    "cargo login §",
    "ngrok config add-authtoken §",
    "redis-cli AUTH §",
    "redis-cli -h cache auth default §",
    "sudo -S ls <<< §",
    "docker login --password-stdin -u me <<< '§'",
    "printf '%s' § | npx wrangler secret put NAME",
    "agent-browser fill '#password' '§'",
    "htpasswd -bc .htpasswd me §",
    "htpasswd -nb me §",
    "rabbitmqctl add_user me §",
    "dotnet user-secrets set 'Db:Main' §",
    "pulumi config set db § --secret",
    "fly secrets set A=§ B='§'",
    "kubectl create secret generic db --from-literal=url=§",
    "composer config github-oauth.github.com §",
    "npm config set //registry.example.com/:_authToken §",
    "git config set github.token §",
    "mc alias set s3 https://example.com me §",
    "ConvertTo-SecureString '§' -AsPlainText",
]
SENTENCES = [
    "the creds for staging are admin / §",
    "log in with ops@example.com:§",
    "the password has been changed to §.",
    "use the password `§` there",
    "No, that's wrong, the password for the staging db is §",
    "the password to the staging db is §",
    "the admin password is now §.",
    "My password is `§`, so use it",
    "the password should be '§' there",
    "não, a senha do banco é §",
    "la contraseña de la base de datos es §, no la otra",
    "le mot de passe est §",
    "Das Passwort für den Server lautet §.",
    "la password del database è §",
    "пароль от базы — §",
    "数据库密码是§",
]
TEXTS = [
    "requests.get(u, auth=('admin','§'))",
    "server.login('me@example.com', '§')",
    "db:\n  password: §\n  host: db",
    "- name: DB_PASSWORD\n  value: §\n- name: HOST\n  value: db",
    "password: |\n  §\nhost: db",
    "client_secret: '§'",
    "[default]\naws_secret_access_key = §\nregion = eu",
    "{'token': '§', 'n': 1}",
    "connect(host='db', password='§')",
    'const apiKey = "§";',
    "os.environ['API_TOKEN'] = '§'",
    "['tool', '--token', '§']",
    "<password>§</password>",
    "> Authorization: Basic §\r\n> Accept: */*",
    "< Set-Cookie: §\n< Server: x",
    "machine example.com login me password §",
    'PASSWORD="§',
]
# These need a value that no one would take for a word.
WITH_RANDOM_VALUES = [
    "no, my password is §, try again",
    "the token for CI is § I think",
    "no, use § as the password",
    "use the API key § for this",
    "my login is admin / §",
    "page.fill('#password', '§')",
    "log in with password § please",
    "change the password to § first",
    "anytool -u me -p § push",
    "invalid token: § (expired)",
    "my api key is § now",
    "vault -token § db_key=§",
    "sent Bearer § to the server",
    "https://maps.example.com/api?key=§&q=1",
    "https://store.example.com/blob?sv=1&sig=§",
    "git clone https://§@example.com/a.git",
    f"{BEGIN}\n§\n{END}",
    f'"{BEGIN}\\n§\\n{END}\\n"',
    f"{BEGIN}\n§\n... the rest was cut off",
    f"§\n{END}\nand then",
]
READABLE = [
    "COOKIE_DOMAIN=localhost SECRET_BACKEND=vault PASSWORD_HASHER=argon2 docker build --secret id=npm,src=.npmrc .",
    "use the password manager, in the login flow / logout. The login is localhost:3000; docker login img:v1abc2",
    "git clone git@github.com:acme/app.git && git show 3f2a9bc0d41e5f6a7b8c9d0e1f2a3b4c5d6e7f80",
    "ssh://git@example.com:22/app.git http://127.0.0.1:3000/@me https://example.com/a?b=c@d",
    'PGPASSWORD=$PASS API_KEY=${KEY} TOKEN=$(gh auth token) DB_SECRET="$1" X_TOKEN=`cat t` run',
    'curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" -b cookies.txt postgres://u:${PW}@db',
    'tool --token "$(cat file)" --password-stdin --token-file t.txt --password --verbose',
    "TOKEN=${A:-$B} PASSWORD=${PW:-} SECRET=${S:?unset} run",
    "SyntaxError: Unexpected token: }",
    "SyntaxError: Unexpected token 'export'",
    "Unexpected token: 'else'",
    "syntax error near unexpected token `('",
    "FATAL: password authentication failed for user app",
    "Pass the --token flag, or --password with a value; the token is missing.",
    "Send the Authorization: Bearer <token> header, and set API_KEY=<your key> or TOKEN=...",
    "sorted(rows, key=len); Column(primary_key=True); create(max_tokens=100, token=token)",
    "password = getpass()\ntoken = lexer.next()\napi_key = os.environ['API_KEY']\nif password == other:",
    "def login(user: str, password: str) -> None:",
    "interface A {\n  password: string;\n  token?: string\n}",
    "token: ${{ secrets.GITHUB_TOKEN }}\nid-token: write",
    '{"key": "name", "tokens": 12, "password": null, "author": "me"}',
    "pip install scikit-learn sk-learn task-runner-20240101 && echo $npm_config_registry hf_hub_download",
    "mkdir -p a/b && mysql -u root -p app && docker run --name mysql -p3306:3306 -p 80:80 mysql",
    'grep "TOKEN=" .env && grep -c \'PASSWORD=\' .env && echo "done"',
    "PWD=/home/me OLDPWD=/tmp TOKEN_FILE=t.txt KEY_COUNT=3",
    "--- PASS: TestLogin2 (0.01s)\nPASS: test_a.py\n12 passed",
    "self.password = value\npasswd = passwd or default\nlog --format='%(trailers:key=Signed-off-by,separator=%x2C)'",
    'echo "$PW" | docker login --password-stdin && echo done && cat pw | sudo -S ls',
    "cat: /etc/passwd: Permission denied",
    "src/auth/token.py:12:5: E501 too long\ntests/test_auth.py::test_token PASSED",
    "feat(auth): rotate the key",
    "gh auth status && gh secret list && git commit -m 'auth: add login'",
    f"A key starts with {BEGIN} and ends with {END}.",
    "SKIP_AUTH=1 USE_TOKEN=yes REQUIRE_PASSWORD=never AUTH=off DISABLE_AUTH=local npm test --auth=false",
    "GOOGLE_APPLICATION_CREDENTIALS=./sa.json SSH_KEY=~/.ssh/deploy_ed25519 TLS_KEY=/etc/ssl/a.key KEY=certs/a.pem",
    "ansible-playbook --private-key ~/.ssh/id_ed25519 && vault login -method=oidc role=dev && cargo login --help",
    "The token is expired, the password is wrong. The password is required, and the secret is in the vault.",
    "The password for staging is in 1Password; the password is stored in DB_PASSWORD. Reset the password to continue.",
    "a senha está errada, la contraseña es incorrecta, das Passwort ist falsch, le mot de passe est vide",
    "The cache key is sha256, the key for the map is user_id2, and tests pass in python3.12",
    "Run vault login before deploying, and use twine upload -p only in CI. Run redis-cli AUTH before any command",
    "The secret is base64 encoded, the password is argon2id, the password is case-sensitive. AUTH=mock API_KEY=test",
    "me@example.com is at 10.1.2.3",
]


@pytest.mark.parametrize("secret", ["x", "swordfish", "hunter2", RANDOM])
@pytest.mark.parametrize("sample", COMMANDS + TEXTS)
def test_only_the_secret_goes(sample, secret):
    assert redact(sample.replace("§", secret)) == sample.replace("§", REDACTED)


@pytest.mark.parametrize("secret", ["swordfish", "hunter2", "p@ss!word", "483920", RANDOM])
@pytest.mark.parametrize("sample", SENTENCES)
def test_a_password_given_in_a_sentence_goes(sample, secret):
    assert redact(sample.replace("§", secret)) == sample.replace("§", REDACTED)


def test_a_secret_goes_wherever_its_line_stands_and_ordinary_lines_stay():
    rng = random.Random(3)
    for _ in range(400):
        secret = "Q7" + "".join(rng.choices("abcXYZ0189", k=rng.randint(20, 30)))
        lines = [*rng.sample(READABLE, 2), rng.choice(COMMANDS + SENTENCES)]
        rng.shuffle(lines)
        text = "\n".join(lines)
        assert redact(text.replace("§", secret)) == text.replace("§", REDACTED)


@pytest.mark.parametrize("sample", WITH_RANDOM_VALUES)
def test_a_random_value_goes(sample):
    assert redact(sample.replace("§", RANDOM)) == sample.replace("§", REDACTED)


@pytest.mark.parametrize("text", READABLE)
def test_ordinary_text_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize("prefix", [prefix for row in PREFIXES for prefix in row[0].split()])
def test_every_key_prefix(prefix):
    kept = prefix if "/" in prefix else ""
    assert redact(f"bad value '{prefix}{RANDOM}{RANDOM}'.") == f"bad value '{kept}{REDACTED}'."


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_name(ending):
    assert RANDOM not in redact(f"https://example.com/?my_{ending.lstrip('_')}={RANDOM}")


@pytest.mark.parametrize(("programs", "options", "form"), OPTIONS)
def test_every_option(programs, options, form):
    lead = {ATTACHED: "", PAIR: " me:"}.get(form, " ")
    for program in programs.split():
        for option in options.split():
            assert redact(f"{program} {option}{lead}swordfish x") == f"{program} {option}{lead}{REDACTED} x"
            assert redact(f"other {option}{lead}swordfish x") == f"other {option}{lead}swordfish x"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PASSWORD='two words' run", "PASSWORD='§' run"),
        ("PASSWORD='it'\\''s mine' run", "PASSWORD=§ run"),
        ('PASSWORD="a\\"b" run', 'PASSWORD="§" run'),
        ("PASSWORD=two\\ words run", "PASSWORD=§ run"),
        ("PASSWORD='$ecret' HASH_SECRET=$2b$10$abc run", "PASSWORD='§' HASH_SECRET=§ run"),
        ('docker run -e "PASSWORD=two words" app', 'docker run -e "PASSWORD=§" app'),
        ("postgres://u:p@ss/w#rd@db/app", "postgres://u:§@db/app"),
        ("postgres://u:p@ss@db/app postgres://u:a/b@db", "postgres://u:§@db/app postgres://u:§@db"),
        ("amqp://u:contraseña@mq", "amqp://u:§@mq"),
        ("curl -H 'Cookie: a=1; b=2' x", "curl -H 'Cookie: §' x"),
        ("db:\n  password: correct horse battery\n", "db:\n  password: §\n"),
        ("jwt " + "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln-_x.", "jwt §."),
        (f"{BEGIN}\n{RANDOM}\n{RANDOM}\nab==\n{END}", f"{BEGIN}\n§\n{END}"),
        ("A=1\nDB_PASSWORD=p&ss(w<rd\nB=2", "A=1\nDB_PASSWORD=§\nB=2"),
        ("password: p;ss&w(rd\nhost: db", "password: §\nhost: db"),
        ("İİİ TOKEN=abc", "İİİ TOKEN=§"),
    ],
)
def test_a_value_goes_whole(text, expected):
    assert redact(text) == expected.replace("§", REDACTED)


def test_the_users_settings():
    text = (
        "mail me@example.com at 10.1.2.3 or 2001:db8::7, not git@github.com or 127.0.0.1, about 'ACME-12' at 10:20:30"
    )
    masked = "mail § at § or §, not git@github.com or 127.0.0.1, about '§' at 10:20:30".replace("§", REDACTED)
    patterns = [r"ACME-\S+", "[A-Z]{8}"]
    assert redact(text, patterns, emails=True, ips=True) == masked
    assert redact(masked, patterns, emails=True, ips=True) == masked


@pytest.mark.parametrize("pattern", ["(", "", "a*", "(a+)+b", r"(\w+\s?)*x", "a{99999999999999999999}"])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(InputError):
        check_pattern(pattern)


@pytest.mark.parametrize("pattern", [r"ACME-\d+", r"corp(-\w+)+", r"(\d{1,3}\.){3}x"])
def test_a_good_pattern_is_accepted(pattern):
    assert check_pattern(pattern) is None


def test_joined_commands_keep_their_words_and_lose_their_secrets():
    rng = random.Random(1)
    for _ in range(400):
        secret = "Q" + "".join(rng.choices("abcXYZ0189_-+.%", k=rng.randint(5, 30))) + "z"
        command = rng.choice([" && ", " ; ", "\n"]).join(rng.sample(COMMANDS, 3)).replace("§", secret)
        expected = [word.replace(secret, REDACTED) for word in shlex.split(command)]
        assert shlex.split(redact(command)) == expected


def test_redacting_twice_changes_nothing():
    rng = random.Random(2)
    pieces = [*" \n\"'=:\\$(){}@,;x7", "TOKEN", "password", " --token ", "mysql -p", "curl -u ", "://", "Cookie: "]
    pieces += ["Authorization: ", "Bearer ", "sk-", RANDOM, BEGIN, END, REDACTED, "\ud83d", "\0"]
    for _ in range(4000):
        once = redact("".join(rng.choices(pieces, k=rng.randint(1, 14))))
        assert redact(once) == once
