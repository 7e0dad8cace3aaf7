"""Whatever position `follow` accepts, any line gets an answer or a refusal."""

from contextlib import suppress
from random import Random

import pytest

from advisor.kalahen.advice.answer import hint_lines
from advisor.kalahen.engine.notation import outcome_text
from advisor.kalahen.files.position_writer import from_values
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.follow import Follow
from advisor.kalahen.table.follow_text import question_lines
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.reading.errors import BadInput
from tests.table.lines import typed

DICE = {"dice": "1 2 1p"}
PENDING = [
    ("2", {}),
    *(("2", {"decision": decision}) for decision in ("search", "trap", "end")),
    ("B", {"decision": "pack"}),
    ("B", {"decision": "rings"}),
    ("V1", {"decision": "shop"}),
    ("2", {"event": 4}),
    ("2", {"offer": ["key", "fox:1"]}),
    ("gate1", {"decision": "stake"}),
    ("gate1", {"power": 3, **DICE}),
    *(("2", {"power": 9} | dice) for dice in ({}, DICE)),
    *(("B", {"foe": "dragon"} | dice) for dice in ({}, DICE)),
    *(("2", {"toward": "V1", "power": 8} | dice) for dice in ({}, DICE)),
    *(("2", {"foe": "defender", "rival": "C"} | dice) for dice in ({}, DICE)),
    ("2", {"foe": "attacker", "rival": "C"}),
    ("2", {"rival": "C", "power": 8, **DICE}),
    *(("2", {"foe": foe, "rival": "C", "offer": ["sword"]}) for foe in ("defender", "attacker")),
    ("2", {"decision": "join", "rival": "C"}),
    *(("forest", {"decision": decision}) for decision in ("invite", "search", "rings")),
    ("forest", {"offer": ["fox:3"], "rival": "C"}),
]
"""Every decision and every foe, each where it can arise."""
FURTHER_KEYS = [
    {},
    {"rerolls_left": 0},
    {"spent": 2, "rival_spent": 2},
    {"rival": "C"},
    {"rival": "C", "guest": True},
    {"duelled": "C", "before_move": True},
    {"duelled": "H"},
    {"event": 1, "toward": "V1"},
    {"due": 3},
    {"stake": "ring", "staked": "red"},
]
LINES = (
    *("", "next", "yes", "no", "0", "2", "r", "V1", "pass", "drink", "skip", "at 3"),
    *("3 3 2", "2p", "stop", "keep none", "power 7", "wound 2", "total 9", "saw key", "take key"),
    *("attack C", "invite C", "attacked by C", "invited by C", "C dead", "C won", "C 4"),
    *("rivals none", "rules none", "life 1", "rings none", "cards none", "set rerolls 0"),
)


def accepted(at, pending):
    """The moments that `follow` would start from, with this table and perhaps a few more keys."""
    box = Position("B", "B")
    rival_at = "forest" if pending.get("decision") == "join" else "C" if at == "B" else at
    for further in FURTHER_KEYS:
        values = {
            "castle": "B",
            "at": at,
            "life": 8,
            "rings": "rgy",
            "cards": ["shield", "potion:3", "owl:1", "owl:2", "owl:3"],
            "rules": dict.fromkeys(("traps", "satyrs", "collaboration"), True),
            "rivals": [{"castle": "C", "at": rival_at, "hidden": 1}],
            "pending": pending | further,
        }
        with suppress(BadInput):
            yield FollowedGame.at(from_values(values, box.board, box.deck, ""))


def test_the_sweep_meets_every_decision_and_every_foe():
    met = [next(accepted(*each)).position.pending for each in PENDING]
    assert {pending.decision for pending in met} == set(Decision) - {Decision.CASTLE}
    assert {pending.foe for pending in met} == {None, *Foe}


@pytest.mark.parametrize(("at", "pending"), PENDING, ids=str)
def test_any_line_is_answered_or_refused(at, pending):
    counsel, random, taken = RememberingAdviser(), Random(0), 0
    for number, moment in enumerate(accepted(at, pending)):
        assert hint_lines(counsel(moment.position))
        start = PlayerRecord.of(moment)
        for line in LINES if number < 2 else ("", "no", *random.sample(LINES, 3)):
            with suppress(BadInput):
                record = typed(start, line, counsel)
                while chance := record.now.game.chance:
                    record = typed(record, f"rolled {outcome_text(chance.draw(random))}", counsel)
                taken += 1
                assert question_lines(Follow(record, counsel).question())
    assert taken > 10


def test_a_death_in_the_forest_plays_no_turn_for_a_rival(seat):
    pending = '[pending]\ndecision = "invite"\nrival = "C"'
    seat.start(
        f'at = "forest"\nlife = 4\nrules.collaboration = true\nrivals.castle = "C"\n{pending}'
    )
    assert "Your warrior is dead" in seat("no, 6")


def test_dice_after_the_last_throw_are_refused_with_the_way_on(seat):
    seat.start('at = "2"\n[pending]\npower = 9\ndice = "1 2 1p"\nrerolls_left = 0')
    assert "Not taken: no reroll is left" in seat("3 3 2")
    assert "beats the monster" in seat("set dice 3 3 3", "stop")
