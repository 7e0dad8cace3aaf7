"""Records, and `advisor replay`."""

import json
from random import Random

import pytest

from advisor.kalahen.bots.tournament import Tournament, play_game, record_game
from advisor.kalahen.engine.record import read_record
from advisor.kalahen.engine.story import tell
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import stand_in_board
from advisor.kalahen.rules.deck import stand_in_deck

ALL_RULES = HouseRules(traps=True, levitation=True, collaboration=True, satyrs=True, rounds=30)


@pytest.fixture
def sample(root):
    return root / "tests" / "data" / "formats" / "game.jsonl"


@pytest.fixture
def edited(sample, tmp_path):
    def write(change, encoding="utf-8"):
        path = tmp_path / "game.jsonl"
        path.write_bytes(change(sample.read_text()).encode(encoding))
        return path

    return write


@pytest.mark.parametrize("number", range(4))
def test_a_record_replays_exactly(tmp_path, number):
    table = Tournament(
        ("greedy", "random", "greedy"), 5, ALL_RULES, stand_in_board(), stand_in_deck()
    )
    (tmp_path / "game").write_text(record_game(table, number))
    keys = []
    result = play_game(table, number, lambda game, step: keys.append((game.key(), step)))
    record = read_record(tmp_path / "game")
    assert [(game.key(), step) for game, step in record.moments()] == keys
    assert tell(record)[1].ending is result.ending


def test_the_stored_sample_tells_the_same_story(advisor, sample):
    assert advisor.text("replay", sample) == sample.with_suffix(".txt").read_text(encoding="utf-8")
    assert advisor.json("replay", sample)["ending"] == "victory"


def test_a_record_saved_by_another_editor_reads_alike(advisor, sample, edited):
    path = edited(
        lambda text: (
            text.upper()
            .replace("FALSE", "false")
            .replace("TRUE", "true")
            .replace("\n", " \r\n\r\n")
        ),
        "utf-16",
    )
    assert advisor.json("replay", path)["turns"] == advisor.json("replay", sample)["turns"]


def test_a_record_cut_short_opens_up_to_its_last_whole_step(advisor, edited):
    answer = advisor("replay", edited(lambda text: text[:-8]))
    assert (answer.status, "cut short" in answer.err) == (0, True)
    assert answer.out.startswith("The record stops in round")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"format": 1', '"format": 2', "newer than format 1"),
        ('"seat": 1,', '"seat": 2,', "line 2: an action of seat 1 is due"),
        ('"action": "search"', '"action": "serch"', "did you mean 'search'"),
        ('"action": "search"', '"action": "pass"', "the decision now is search"),
        ('"action": "search"}', '"action": "search"', "not a JSON object"),
        ('"seat": 1,', '"seat": 1, "seat": 1,', "given twice"),
        ('"chests": {"1": [', '"chests": {"1": ["key", ', "share out the deck's green cards"),
    ],
)
def test_a_damaged_record_is_refused_with_its_line(advisor, edited, old, new, complaint):
    assert complaint in advisor.refusal("replay", edited(lambda text: text.replace(old, new, 1)))


def test_no_damage_ends_in_a_traceback(advisor, sample, edited):
    random, lines = Random(0), sample.read_text().splitlines()[:40]
    junk = [
        None,
        [],
        {},
        -1,
        10**40,
        "",
        "forest",
        "\0",
        [[1]],
        1.5,
        "trap 1-1",
        "buy life",
        "keep 9",
    ]
    statuses = set()
    for _ in range(120):
        number = random.choice([0, random.randrange(len(lines))])
        values = json.loads(lines[number])
        values[random.choice(list(values))] = random.choice(junk)
        text = "\n".join([*lines[:number], json.dumps(values), *lines[number + 1 :]])
        statuses.add(advisor("replay", edited(lambda _, text=text: text)).status)
    assert 2 in statuses <= {0, 2}
