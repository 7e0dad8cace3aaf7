import os
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from advisor.kalahen.actions import FaceDragon
from advisor.kalahen.advice.evaluator import aim_of
from advisor.kalahen.advice.evaluators import judge_for
from advisor.kalahen.advice.knowledge import OVER
from advisor.kalahen.advice.position_encoding import situation_of
from advisor.kalahen.advice.ranking import advise, solve
from advisor.kalahen.engine.variant import known_quest
from advisor.kalahen.position import Chest, Position
from advisor.kalahen.rules.cards import KEY, SHIELD, TELEPORT, Card, parchment
from advisor.kalahen.rules.places import CHESTS, TERRAINS
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.solver.grid import KITS
from advisor.kalahen.validation import quest_checks
from advisor.trials.checking import judged, play_trials

FORMULA = tuple(parchment("owl", stars) for stars in (1, 2, 3))
RICH = Position(
    "B",
    "B",
    cards=(KEY, SHIELD, *FORMULA[:2]),
    chests={
        "forest": Chest(FORMULA[2:]),
        "tower": Chest(FORMULA[2:]),
        "2": Chest((TELEPORT, Card("potion", 3))),
        "1": Chest((Card("purse", 5),)),
    },
)


def test_a_sure_dragon_takes_one_turn():
    hero = Position("B", "B", rings=Rings(2), stored_cards=FORMULA, experience=6)
    assert solve(hero, 5, 40).options[0] == (FaceDragon(), 1, 1, 0)


def test_a_dragon_that_needs_no_rings_takes_a_geometric_number_of_turns():
    # With this bonus a score of 2 wins, and life cannot run short before the odds are negligible.
    hero = Position("B", "B", gold=0, stored_cards=FORMULA, experience=16)
    assert solve(hero, 5, 40).options[0].turns == pytest.approx(Fraction(5832, 5761), abs=1e-3)


def test_the_kernel_agrees_with_a_turn_played_out_in_plain_numpy():
    solve(RICH, 10, 40)
    random, coins = Random(1), range(2 ** len(TERRAINS))
    for _ in range(25):
        position = replace(
            RICH,
            at=random.choice(["B", "V1", "1", "2", "5", "gate1", "tower"]),
            life=random.randint(1, 12),
            gold=random.randint(0, 10),
            rings=random.choice(KITS),
        )
        if random.random() < 0.3:
            chests = {**RICH.chests, "2": Chest((Card("potion", 3),))}
            position = replace(position, cards=(*RICH.cards, TELEPORT), chests=chests)
        seen = {chest: position.chest(chest)._replace(seen=True) for chest in CHESTS}
        position = replace(position, chests=seen)
        reds = [frozenset(t for n, t in enumerate(TERRAINS) if toss >> n & 1) for toss in coins]
        turns = [advise(replace(position, dangerous=red), variant=known_quest(10)) for red in reds]
        stored = judge_for(position, aim_of(position), known_quest(10)).valuer.evaluate(
            situation_of(position, OVER)
        )
        assert sum(turn.options[0].turns for turn in turns) / 16 == pytest.approx(
            stored.turns + 40 * stored.death, abs=1e-3
        )
        assert sum(turn.options[0].death for turn in turns) / 16 == pytest.approx(
            stored.death, abs=2e-3
        )


def test_a_dearer_death_buys_safety_with_turns():
    start = Position(
        "B", "5", life=6, gold=0, stored_cards=FORMULA[::2], chests={"6": Chest(FORMULA[1:2])}
    )
    best = {price: solve(start, 5, price).options[0] for price in (20, 200)}
    played = {price: option.turns - price * option.death for price, option in best.items()}
    assert best[200].death < best[20].death
    assert played[200] > played[20]


@pytest.mark.slow
def test_the_engine_reproduces_the_turns_and_the_deaths_and_would_notice_an_error():
    turns, deaths = quest_checks.experiments()
    wrong = [replace(turns, predicted=turns.predicted * 1.12), replace(deaths, predicted=0.06)]
    played = [play_trials(experiment, seed=1) for experiment in (turns, deaths)]
    played += [games._replace(experiment=it) for games, it in zip(played, wrong, strict=True)]
    assert [check.ok for check in judged(played)] == [True, True, False, False]


@pytest.mark.skipif(os.name == "nt", reason="stormpy has no build for Windows")
@pytest.mark.parametrize("size", [("dragon", 3, 6, 5), ("tower", 3, 7, 0)], ids=["shop", "tower"])
@pytest.mark.slow
def test_storm_finds_the_same_value_on_the_engines_own_graph(size, peer, root, monkeypatch):
    peer("stormpy")
    from benchmarks.storm import run_both

    monkeypatch.chdir(root)
    (_, ours), (_, storm) = run_both(size, death_price=100)
    assert ours["turns"] == pytest.approx(storm["turns"], abs=ours["bound"])
    assert ours["bound"] < 0.01 < storm["turns"]


def test_solve_reports_its_bound_its_assumptions_and_the_stand_in(advisor, tmp_path):
    path = tmp_path / "quest.toml"
    path.write_text(
        'castle = "B"\ncards = ["owl:2", "owl:3"]\nrules.levitation = true\nchests.2 = ["owl:1"]'
    )
    answer = advisor.json("solve", path, "--gold-cap", 5)
    assert answer["turns"] == answer["options"][0]["turns"] > 2
    assert 0 < answer["error_bound"] < 0.001
    notes = " ".join(answer["notes"])
    assert all(words in notes for words in ("levitation", "gold above 5", "stand-in"))


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("", 1, "complete no formula"),
        ('cards = ["a:1", "a:2"]\nchests.tower = ["a:3"]', 1, "the Tower needs a key"),
        ('cards = ["a:1", "a:2", "key"]\nchests.forest = ["a:3"]', 1, "needs a shield"),
        (
            'cards = ["a:1", "a:2", "a:3"]\nchests.1 = "'
            + ",".join(f"purse:{n}" for n in range(1, 30))
            + '"',
            2,
            "limit is 250,000,000 states",
        ),
    ],
    ids=range(4),
)
def test_a_quest_that_cannot_be_solved_says_why(advisor, tmp_path, text, status, cause):
    path = tmp_path / "quest.toml"
    path.write_text(f'castle = "B"\n{text}')
    assert cause in advisor.refusal("solve", path, status=status)
