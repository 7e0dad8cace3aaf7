"""Im Schatten des Drachen: time to an answer, and the reference cases beside icepool."""

import tempfile
from fractions import Fraction
from pathlib import Path

import icepool

from advisor.drachen import lair, skills
from advisor.drachen.attack import items_lost
from advisor.drachen.lair import dragon_odds
from advisor.drachen.monsters import encounters
from advisor.drachen.skills import Roll, pass_chance
from advisor.drachen.travel import search, teleport_chance
from benchmarks.measure import ROOT, beside_click, whole_process
from benchmarks.reference import beside_icepool, chances, d

SINGLE_ROLLS = [
    "test --dice 4 --value 9 --modifier -3",
    "monster --magic 2:8:-1 --melee 3:7:-2 --hobbit",
    "hidden 6",
    "teleporter --blue 2",
    "heal --home 2 --healer 3",
    "dragon --dice 4 --value 9 --life 4 --dragon-life 6",
    "race --dice 3 --value 8 --life 4 --dragon-life 5 --last-turns 4",
    "market potion@2 rope@2 --gold 4 --dice 3 --value 9 --life 3 --dragon-life 5",
]
EXAMPLES = ROOT / "examples/drachen"
PLANS = {
    "as_is": (4, 6, 4),
    "trained_keeps_die": (4, 7, 3),
    "trained_loses_die": (3, 7, 3),
    "trained_and_healed": (4, 7, 4),
}
"""Dice, target and life."""
SEARCH = ("first", "second", "both_failed")


def our_hobbit():
    ways = encounters({"melee": Roll(3, 5)}, may_hide=True, worth=Fraction(1))
    return next(way.wound for way in ways if way.hide)


OURS = {
    "skill_test": lambda: {n: {t: pass_chance(n, t) for t in range(2, 12)} for n in range(2, 6)},
    "dragon_train_or_not": lambda: {
        plan: dragon_odds(dice, target + 3, life, 6).win
        for plan, (dice, target, life) in PLANS.items()
    },
    "dragon_mean_rounds": lambda: dragon_odds(3, 9, 3, 4).rounds,
    "scorpion_retries": lambda: skills.within(3, pass_chance(2, 6)),
    "teleporter": lambda: {cubes: teleport_chance(cubes) for cubes in range(5)},
    "secret_place": lambda: dict(zip(SEARCH, search(6), strict=True)),
    "hobbit_hides": our_hobbit,
    "dragon_attack_event": lambda: items_lost([Roll(2, 4), Roll(3, 5)]),
}


def peer_test(dice, target):
    return d(6).lowest(dice, 2) <= target


def peer_duel(dice, target, life, dragon_life):
    """The final life of the hero and of the dragon."""

    def a_round(state, hit):
        mine, its = state
        return state if not mine or not its else (mine, its - 1) if hit else (mine - 1, its)

    start, rounds = icepool.Die([(life, dragon_life)]), life + dragon_life - 1
    return start.map(a_round, peer_test(dice, target), repeat=rounds, star=False)


def peer_tests():
    totals = {dice: d(6).lowest(dice, 2) for dice in range(2, 6)}
    return {n: {t: die.probability("<=", t) for t in range(2, 12)} for n, die in totals.items()}


def peer_search():
    found = 2 @ d(6) <= 6
    return chances(found.if_else(SEARCH[0], found.if_else(*SEARCH[1:])))


PEER = {
    "skill_test": peer_tests,
    "dragon_train_or_not": lambda: {
        plan: peer_duel(*figures, 6).marginals[1].probability(0) for plan, figures in PLANS.items()
    },
    "dragon_mean_rounds": lambda: peer_duel(3, 6, 3, 4).map(lambda a, b: 7 - a - b).mean(),
    "scorpion_retries": lambda: (3 @ peer_test(2, 6)).probability(">", 0),
    "teleporter": lambda: {k: ((1 + k) @ (d(6) == 1)).probability(">", 0) for k in range(5)},
    "secret_place": peer_search,
    "hobbit_hides": lambda: (d(6) <= 3).if_else(True, peer_test(3, 5)).probability(False),
    "dragon_attack_event": lambda: chances(
        peer_test(2, 4).if_else(0, peer_test(3, 5).if_else(1, 2))
    ),
}


def main():
    beside_click("drachen", SINGLE_ROLLS)
    longest = "drachen dragon --dice 5 --value 5 --life 100 --dragon-life 100 --other-cubes 9"
    whole_process("drachen dragon: 100 life each, with lessons", longest.split(), limit=2)
    example, hero = EXAMPLES / "invented-map.csv", EXAMPLES / "hobbit.toml"
    with tempfile.TemporaryDirectory() as folder:
        wide = Path(folder, "wide.csv")
        more = "".join(f"N{n},plain,{f'N{n - 1}' if n % 20 else 'T4'},,,\n" for n in range(324))
        wide.write_text(example.read_text() + more)
        for name, path in (("the example map", example), ("ten times its spaces", wide)):
            limit = 5 if path == example else None
            whole_process(f"drachen quest: {name}", ["drachen", "quest", path, hero], limit)
        early = EXAMPLES / "early-map.csv"
        wide.write_text(early.read_text() + more)
        for name, path in (("the example map", early), ("ten times its spaces", wide)):
            words = ["drachen", "quest", path, hero, "--bag", 12]
            whole_process(f"drachen quest --bag: {name}", words, 5 if path == early else None)
    beside_icepool("drachen", OURS, PEER, [skills, lair])


if __name__ == "__main__":
    main()
