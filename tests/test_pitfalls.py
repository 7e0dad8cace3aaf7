"""Faults common in command-line tools, looked for in every command by walking the whole tree."""

import errno
import json
import os
import re
import subprocess
import sys
from collections import defaultdict

import click
import pytest
from click.shell_completion import ShellComplete

from advisor.cli import main, output
from tests.command_tree import LEAVES, SLOW, TREE, example, options, parsed, without

JUNK = ["?%!", "9" * 5000, "-999999", "1e99", "nan", "a\n\x1b[2J\udcff"]
# One idea that each game or command must write in its own way.
SEVERAL_TYPES = {
    "--shield": "carried or not in Kalahen, six faces in Slohar",
    "--satyrs": "the Satyrs' game: its target for a reroll, or the optional rule",
    "--to": "a destination, named as the game's own map names it",
    "--output": "a file, whose suffix a picture needs",
}


def completions(line):
    *words, incomplete = line.split(" ")
    completer = ShellComplete(main.advisor, {}, "advisor", "_ADVISOR_COMPLETE")
    return [item.value for item in completer.get_completions(words, incomplete)]


def process(*arguments, **options):
    command = [sys.executable, "-m", "advisor", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, check=False, **options)


@pytest.mark.parametrize("name", TREE)
def test_each_help_has_an_example_that_can_be_pasted(advisor, name):
    assert "Example:" in advisor.text(*name.split(), "--help")
    assert all(option.help for option in options(name))
    parsed(example(name))


def test_the_list_of_commands_fits_a_screen(advisor):
    lines = advisor.text("--help").splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert {name for name in TREE if name.isalpha()} <= set(" ".join(lines).split())


@pytest.mark.parametrize("name", LEAVES)
def test_a_command_is_found_in_any_case_and_a_slip_gets_the_nearest(advisor, name):
    *group, last = name.split()
    assert advisor.text(*name.upper().split(), "-h") == advisor.text(*group, last, "-h")
    assert f"did you mean {last!r}" in advisor.refusal(*group, last + last[-1])


@pytest.mark.parametrize("name", LEAVES)
def test_the_shell_completes_commands_and_options(name):
    assert name.split()[-1] in completions(name[:-1])
    assert {option.opts[-1] for option in options(name)} <= set(completions(f"{name} --"))


def test_the_shell_completes_names_and_loads_no_solver_to_list_commands():
    assert completions("place khe") == ["Khéridal"]
    assert completions("nonsense --") == ["--lang", "--version", "--help"]
    asked = {"_ADVISOR_COMPLETE": "bash_complete", "COMP_WORDS": "advisor s", "COMP_CWORD": "1"}
    done = process(env=os.environ | asked | {"PYTHONVERBOSE": "1"}, stdout=subprocess.PIPE)
    assert b"plain,solve" in done.stdout
    assert b"advisor.cli.main" in done.stderr
    assert b"advisor.kalahen" not in done.stderr


def test_an_option_has_one_type_everywhere():
    types = defaultdict(set)
    for name in LEAVES:
        for option in options(name):
            types[option.opts[-1]].add(option.type.name)
    assert {name for name, found in types.items() if len(found) > 1} == set(SEVERAL_TYPES)


@pytest.mark.parametrize("name", LEAVES)
def test_junk_for_any_option_gets_one_short_line(advisor, desk, name):
    for option in options(name):
        is_file = isinstance(option.type, click.Path)
        for junk in [] if option.is_flag else ["examples/quest.toml/x"] if is_file else JUNK:
            line = advisor.refusal(*without(example(name), option), f"{option.opts[-1]}={junk}")
            assert len(line) < 300, line
            assert line[:-1].isprintable(), line


@pytest.mark.parametrize("name", LEAVES)
def test_a_second_value_never_replaces_the_first_in_silence(advisor, name):
    for option in options(name):
        if not option.is_flag and not option.multiple:
            flag = option.opts[-1]
            assert f"{flag} is given twice" in advisor.refusal(*name.split(), flag, 1, flag, 2)


@pytest.mark.parametrize(
    "line",
    [
        "reroll" + " 1" * 100_000,
        "heroquest fight barbarian:body=2000 goblin",
        "heroquest attack elf:attack=100000 orc",
        "slohar cell --at-least 6 --dice 100000",
        "sortileges fight orc --party warrior:2000",
        "drachen test --dice 100000 --value 9",
    ],
    ids=lambda line: line[:30],
)
def test_huge_input_is_refused_with_the_limit(advisor, line):
    assert "the limit is" in advisor.refusal(*line.split())


def test_a_negative_number_is_not_taken_for_an_option(advisor):
    test = ["drachen", "test", "--dice", 4, "--value", 9]
    for minus_three in (["--modifier", "-3"], ["--modifier=-3"], ["--modifier", "−3"]):
        assert advisor.json(*test, *minus_three)["target"] == 6
    assert "negative number" in advisor.refusal("fight", "-3")


@pytest.mark.slow
def test_legacy_consoles_get_plain_text_and_every_run_the_same_bytes(desk):
    lines = [[*name.split(), "--help"] for name in TREE]
    lines += [example(name) for name in LEAVES if name not in SLOW]
    games = ("kalahen", "heroquest", "slohar", "sortileges", "drachen")
    lines += [["sheet", game, "--lang", "fr"] for game in games]
    lines += [["box", "forget"]]
    script = (
        "import json, sys; from advisor.cli import main; main.tolerate_legacy_console();"
        "sys.exit(max(map(main.run, json.load(sys.stdin))))"
    )

    def screen(encoding, seed):
        done = subprocess.run(
            [sys.executable, "-c", script],
            input=json.dumps(lines).encode(),
            env=os.environ | {"PYTHONIOENCODING": encoding, "PYTHONHASHSEED": seed},
            cwd=desk,
            capture_output=True,
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode(encoding)

    plain, windows = screen("ascii", "1"), screen("cp1252", "2")
    assert "Khéridal" in windows
    assert "?" not in re.sub(r"\w ?\?\s", "", plain)
    assert windows.encode("ascii", "advisor-plain").decode() == plain


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux")  # noqa: PTH110
@pytest.mark.parametrize("line", ["", "--help", "odds --json", "sheet", "sheet --format html"])
def test_a_closed_pipe_is_silent_and_a_full_disk_gets_one_line(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe, open("/dev/full", "wb") as disk:  # noqa: PTH123
        closed, full = (process(*line.split(), stdout=stream) for stream in (pipe, disk))
    assert closed.stderr == b""
    assert full.stderr == b"advisor: the answer cannot be written: no space left on device\n"
    assert full.returncode == 2


def test_a_closed_pipe_is_silent_on_windows_too(advisor, monkeypatch):
    def write(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(output.click, "echo", write)
    monkeypatch.setattr(sys, "platform", "win32")
    assert advisor("satyrs") == (1, "", "")
