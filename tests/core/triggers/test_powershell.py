"""Rules on PowerShell scripts: what runs is matched, and what is only mentioned is not."""

import random

import pytest

from myerror.core.inputs import InputError
from myerror.core.shell.powershell_parser import PowerShellParser
from myerror.core.triggers.form import trigger_from
from myerror.core.triggers.matching import hits
from myerror.core.triggers.past import scene_of
from myerror.core.triggers.steps import index_keys, steps_of
from myerror.host.calls import started_call
from support.cases import learn, rule
from support.driver import tool_call

# In each of these, § stands for a statement that runs.
FRAMES = (
    "$out = §",
    "$null=§",
    "[string[]]$a += §",
    "$a, $b = §",
    "${a b} = §",
    "$h['k'].v =\n  §",
    "$out = $(§)",
    "@(§).Count",
    "[void]$(§)",
    "try { § } catch { }",
    "try{ls}catch [IO.IOException]{§}finally{ls}",
    "foreach ($t in $tags) { § }",
    ":outer foreach ($t in 1..3)\r\n{\r\n§\r\n}",
    "for ($i = 0; $i -lt 3; $i++) { § }",
    "do { § } until ($ok)",
    "$tags | ForEach-Object { § }",
    "1..3|%{§}",
    "$tags | foreach { § } | Out-Null",
    "if ($a) { ls } elseif ($b) { ls } else { § }",
    "IF($a){ls}\nELSE{§}",
    "if (-not $(§)) { exit 1 }",
    "if ($a) { ls } §",
    "switch -Regex ($a)\n{ 'a' { ls } default { § } }",
    "function Publish($v) { § }",
    "& { param($t) § }",
    "Invoke-Command -ScriptBlock { § }",
    "$h = @{ a = 1; b = § }",
    "[pscustomobject]@{\n a =\n §\n}",
    'Write-Host "it\'s $(§) now"',
    '@"\n"$(§)"\n"@',
    "$list.Add($(§))",
    "ls C:\\work\\; §",
    'ls "C:\\work\\"; §',
    "echo 'it''s' \"a`\"b\" a#b; §",
    "# it's\n§",
    "<# it's\n#> §",
    "@'\nit's\n'@ | Out-Null\n§",
)
SPELLINGS = (
    "git tag v1 2>&1",
    "git.exe tag $t *> $null",
    "Git.EXE -C ..\\web tag v1",
    "& 'C:\\Program Files\\Git\\cmd\\git.exe' tag v1",
    '&"$env:ProgramFiles\\Git\\bin\\git.exe" "tag" v1',
    "C:\\tools\\git.exe tag v1",
    "git `\n  tag `\r\n  v1",
    "git <# now #> tag v1",
    "(git tag v1)",
    "ls && git tag v1 || ls",
    "ls |\n  git tag v1",
    "git -C (Get-Location).Path tag v1",
)
MENTIONS = (
    "'git tag v1'",
    '"a; git tag v1"',
    "“a; git tag v1”",
    "echo 'a''; git tag v1'",
    'echo "a`"; git tag v1"',
    'echo "a""; git tag v1"',
    'echo "`$(git tag v1) (git tag v1) { git tag v1 }"',
    "echo '$(git tag v1)'",
    "echo a`; git tag v1",
    "echo a `\n git tag v1",
    "echo a,\n git tag v1",
    "echo $a = git tag v1",
    "echo (ls) git tag v1",
    "@'\nit's\ngit tag v1\n$(git tag v1)\n'@",
    '@"\r\nsay "\r\ngit tag v1\r\n"@',
    "ls # ; git tag v1\n",
    "ls <#\ngit tag v1\n#>",
    "@{ git = 'tag'; 'git tag' = 1\n git2 = 2 }",
    "@{ a = ls\n git = 1 }",
    "$(switch ($a) { git { ls } tag { ls } })",
    "$(function git { ls })",
    "$git.tag('v1')",
)


def call_of(script):
    call = started_call("PowerShell", {"command": script}, "", "C:\\app")
    call.root = "C:/app"
    return call


def fires(when, script):
    return any(not hit.passed for hit in hits(trigger_from(when, None, ""), scene_of(call_of(script))))


@pytest.mark.parametrize(
    "script",
    [
        *(frame.replace("§", "git tag v1") for frame in FRAMES),
        *SPELLINGS,
        "foreach ($t in git tag) { }",
        "return git tag v1",
        "pwsh -NoProfile -Command '$a = git tag v1'",
        "bash -c 'a=$(git tag v1)'",
        "cmd /c git tag v1",
    ],
)
def test_a_command_is_found_wherever_it_runs(script):
    assert fires({"command": "git tag"}, script)


@pytest.mark.parametrize("script", MENTIONS)
def test_a_mention_is_no_command(script):
    assert not fires({"command": "git"}, script)


@pytest.mark.parametrize(
    ("pattern", "script", "expected"),
    [
        ("Remove-Item -Recurse", "Remove-Item -recurse x", True),
        ("remove-item -recurse -force", "REMOVE-ITEM x -Force -Recurse:$true", True),
        ("Remove-Item -Recurse -Force", "ls | del -r -fo", True),
        ("Remove-Item -Recurse", "Remove-Item x -Recurse:$false", False),
        ("Remove-Item -Recurse", "Remove-Item -Force -ErrorAction Ignore -Exclude Recurse x", False),
        ("Remove-Item -Recurse", "Get-ChildItem -Recurse | Remove-Item", False),
        ("Remove-Item -Confirm:$false", "Remove-Item x -confirm:$False", True),
        ("Remove-Item -Confirm:$false", "Remove-Item x -Confirm", False),
        ("Remove-Item build", "Remove-Item -Path dist, .\\Build\\", True),
        ("Remove-Item build", "Remove-Item builds", False),
        ("Test-Path -PathType", "Test-Path -Path x", False),
        ("Stop-Process -Name node", "kill -name:Node", True),
        ("Remove-Az*", "remove-azvm x", True),
        ("git-lfs push -a", "$a = git-lfs push -A", False),
        ("git branch -D", "$a = git branch -d x", False),
        ("git push --force", "$a = GIT push -f", True),
        ("./tools/deploy.ps1", ". .\\Tools\\Deploy.ps1", True),
        ("start-storybook", "$a = npx start-storybook", True),
        ("prisma migrate", "$a = npx.cmd prisma migrate dev", True),
        ("7z a", "7z a x.zip", True),
    ],
)
def test_case_and_short_forms_count_as_they_do_in_powershell(pattern, script, expected):
    assert fires({"command": pattern}, script) == expected


@pytest.mark.parametrize(
    ("script", "directory"),
    [
        ("Set-Location -Path .\\web; git tag", "C:/app/web"),
        ("cd D:\\x; git tag", "D:/x"),
        ("Push-Location web; try { git tag } finally { Pop-Location }", "C:/app/web"),
        ("pushd web; popd; git tag", "C:/app"),
        ("if ($a) { cd web }; git tag", None),
        ("cd (Join-Path a b); git tag", None),
    ],
)
def test_the_directory_is_followed(script, directory):
    assert [step.directory for step in steps_of(call_of(script)) if step.program == "git"] == [directory]


def test_an_expression_still_writes_files_and_holds_text():
    assert fires({"edit": "src/a.ts"}, "'x'>src\\a.ts")
    assert not fires({"edit": "**"}, "echo 'a > b' 2>&1 > $null")
    assert fires({"text": "::Delete"}, "[IO.File]::Delete('a')")


def test_a_guard_is_looked_up_by_its_cmdlet_even_after_a_long_table():
    assert "Remove-Item" in index_keys(call_of("$a = @{" + "k = 1\n" * 500 + "}; del x"))


def test_nesting_neither_hides_a_command_nor_makes_one_of_a_mention():
    rng = random.Random(1)
    for _ in range(1500):
        frame = "§"
        for outer in rng.choices(FRAMES, k=rng.randint(1, 4)):
            frame = outer.replace("§", f"$({frame})" if rng.random() < 0.5 else f"& {{ {frame} }}")
        run, mention = frame.replace("§", rng.choice(SPELLINGS)), frame.replace("§", rng.choice(MENTIONS))
        assert fires({"command": "git tag"}, run), run
        assert not fires({"command": "git"}, mention), mention


def test_any_text_is_read_to_its_end():
    rng = random.Random(2)
    pieces = [
        *"(){}[]'\"`$@#<>|&;=,.\\ \n\r\xa0“",
        "@'\n",
        '@"\n',
        "<#",
        "$(",
        "in",
        "switch",
        "return",
        "cd",
        "a",
        "2",
    ]
    scripts = ["".join(rng.choices(pieces, k=rng.randint(1, 20))) for _ in range(8000)]
    for script in (*scripts, *(piece * 5000 for piece in pieces)):
        parser = PowerShellParser(script)
        assert all(0 <= each.start <= each.end <= len(script) for each in parser.script().commands), script
        assert parser.at == len(script), script


def test_the_hook_denies_it(plugin, project, chat):
    for command in ("git tag", "Remove-Item -Recurse"):
        learn(plugin, project, {**rule({"command": command}), "rule": f"Never run {command}", "action": "deny"})
    for script in ("$out = git tag v1 2>&1", "try { remove-item -recurse x } catch { }"):
        assert chat.send("PreToolUse", **tool_call("PowerShell", command=script)).denial
    assert not chat.send("PreToolUse", **tool_call("PowerShell", command="$a = 'x; git tag'")).denial


def test_a_script_written_with_backslashes_gets_the_form_that_works():
    with pytest.raises(InputError, match=r"write `\./tools/deploy\.ps1`"):
        trigger_from({"command": ".\\tools\\deploy.ps1"}, None, "")
