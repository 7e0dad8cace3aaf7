"""Every command in a language with no Latin letter, so that text outside the catalogue shows."""

import io
import os
import re
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

import pytest

from advisor.locale import messages
from advisor.reading.names import fold
from tests.command_tree import LEAVES, SLOW, TREE, example

FIELD = re.compile(r"(\{[^}]*\})")
RUNES = str.maketrans(dict.fromkeys(ascii_letters, "ж"))
WORD = re.compile(r"[a-z]{3,}")
GAME = "tests/data/formats/game.jsonl"

# Names that are the same in every language: places, the stand-in series, games, bots, a suffix.
NAMES = """
    bardhural urgehal kheridal irkhal arakhen meriden owl fox hare hawk bear boar stag wolf
    advisor kalahen heroquest slohar sortileges drachen greedy random jsonl
"""
# Each line, with what is then typed at its prompt.
LINES = [(example(name), "") for name in LEAVES if name not in SLOW]
LINES += [
    (line.split(), typed)
    for line, typed in {
        "advise examples/chest.toml --all": "",
        "advise examples/race.toml": "",
        "advise examples/traps.toml": "",
        "plan examples/race.toml --all": "",
        "plan examples/traps.toml --risk-price 5 --adaptive": "",
        "plan examples/quest.toml --to 5": "",
        "board show": "",
        "simulate --games 2 --workers 1": "",
        f"replay {GAME}": "",
        f"review {GAME}": "",
        "quiz --questions 2 --seed 1": "3\nhelp\n2\n",
        "play --seed 1 --bots greedy": "hint\nhelp\nok\nok\nok\nok\nok\nshow\nundo\nxyzzy\n",
        "follow new.toml": "B\nok\nhelp\nMarie A\nok\nok\n5\nshow\nundo\nxyzzy\n",
        "heroquest quest rate examples/heroquest/bell.xml elf --games 2": "",
        "heroquest quest prepare examples/heroquest/bell.xml elf --gold 100 --games 2": "",
        "sheet": "",
        **{f"sheet {game}": "" for game in ("heroquest", "slohar", "sortileges", "drachen")},
    }.items()
]


class Pseudo(NullTranslations):
    def gettext(self, message):
        parts = FIELD.split(message)
        return "".join(part if n % 2 else part.translate(RUNES) for n, part in enumerate(parts))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(many if count > 1 else one)


@pytest.fixture
def bypassing(advisor, desk, root, monkeypatch):
    """The words that a command prints which are neither messages, names, nor the user's own."""
    monkeypatch.setattr(messages, "catalogue", lambda _: Pseudo())

    def run(line, typed="", known=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        line = [str(root / word) if word == GAME else word for word in line]
        files = [Path(word) for word in line if word.endswith((".csv", ".xml", "cartes.toml"))]
        own = [str(desk), os.environ["ADVISOR_CONFIG"], *(f.read_text("utf-8") for f in files)]
        _, out, err = advisor(*line, "--lang", "fr")
        assert "ж" in out + err
        # The names of options and commands are typed, and so stay as they are.
        printed = re.sub(r"(?<!\w)--?[a-z][\w-]*|advisor (.*\\\n)*.*", "", out + err)
        given = " ".join([NAMES, *TREE, *line, *own, typed, known])
        return set(WORD.findall(fold(printed))) - set(WORD.findall(fold(given)))

    return run


@pytest.mark.parametrize(("line", "typed"), LINES, ids=[" ".join(line[:3]) for line, _ in LINES])
def test_an_answer(bypassing, line, typed):
    assert bypassing(line, typed) == set()


@pytest.mark.parametrize("name", TREE)
def test_a_help_page_and_a_complaint(bypassing, name):
    defaults = " ".join(str(option.default) for option in TREE[name].params)
    assert bypassing([*name.split(), "--help"], known=defaults) == set()
    assert bypassing([*name.split(), "--xyzzy"]) == set()


def test_text_outside_the_catalogue_is_caught(bypassing, monkeypatch):
    monkeypatch.setattr("advisor.cli.main.labelled", lambda *_: "Left in English")
    assert bypassing(["--help"]) == {"left", "english"}
