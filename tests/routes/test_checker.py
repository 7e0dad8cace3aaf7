"""The checker refuses broken plans, and its chances agree with ones worked out by hand."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from math import prod

import pytest

from advisor.kalahen.itinerary.checker import BrokenPlan, check
from advisor.kalahen.itinerary.plan import Dice, Move, PlannedSearch, PlanStep
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.position import Pending, Position, Trap
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.board import ends
from advisor.kalahen.rules.deck import Monster, stand_in_deck
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.rings import parse_rings as rings
from tests.routes.cases import cards

FORMULA = cards("owl:1 owl:2 owl:3")
POTION = cards("potion:2")
AWAY = Position("B", "2", life=6, gold=4, rings=rings("rgg"))


def walk(to, **fields):
    return PlanStep(Move.ROAD, to, **fields)


def search(kit="", spells=None, fights=None, take=None):
    return PlannedSearch(rings(kit), spells or {}, fights or {}, take, Fraction(1))


def chance(position, steps, **dice):
    return prod(line.chance for line in check(position, steps, Dice(**dice)))


def win(power, spent=0, bonus=0):
    return win_chance(power, spent, bonus, BonusOrder.BEFORE)


@pytest.mark.parametrize(
    ("changes", "step", "fault"),
    [
        ({}, walk("3"), "no road"),
        ({}, walk("C"), "closed"),
        ({"cards": POTION}, PlanStep(Move.PASS, "2", drink_before=POTION), "no action"),
        ({"cards": POTION}, PlanStep(Move.PASS, "2", drink_after=POTION), "no action"),
        ({"pending": Pending(acted=True)}, PlanStep(Move.PASS, "2"), "no action"),
        ({"at": "gate1"}, walk("tower"), "closed"),
        ({"at": "tower"}, walk("forest"), "shield"),
        ({"at": "tower", "cards": cards("shield")}, walk("forest"), "life reaches 0"),
        ({"life": 1, "dangerous": frozenset({"marsh"})}, walk("V1"), "life reaches 0"),
        ({"traps": (Trap(ends("2", "5"), True),)}, walk("5"), "blocked"),
        ({"traps": (Trap(ends("2", "5")),)}, walk("5"), "monsters"),
        ({"traps": (Trap(ends("2", "5")),), "life": 4}, walk("5", monster={}), "too little life"),
        ({}, PlanStep(Move.TELEPORT, "tower", pay=rings("rgg")), "no teleport"),
        ({}, PlanStep(Move.TELEPORT, "4", pay=rings("rg")), "another price"),
        ({}, PlanStep(Move.TELEPORT, "4", pay=rings("rgb")), "hand lacks"),
        ({}, PlanStep(Move.TELEPORT, "4"), "no teleport in hand"),
        ({}, PlanStep(Move.LEVITATE, "5", pay=rings("gg")), "not in play"),
        ({}, walk("V1", buy_life=2), "too little gold"),
        ({"gold": 99}, walk("V1", buy_life=7), "too much life"),
        ({"gold": 99}, walk("V1", top_up=rings("5 blue")), "too many rings"),
        ({}, walk("5", buy_life=1), "no market"),
        ({}, walk("5", drink_before=cards("potion:3")), "no potion:3"),
        ({"life": 4}, walk("5", search=search()), "too little life"),
        ({}, walk("5", search=search("rg", {1: rings("rg")})), "row 1"),
        ({}, walk("5", search=search("r", fights={9: rings("g")})), "outside the kit"),
        ({"cards": cards("a:1 b:1 c:1")}, walk("5", search=search(take=FORMULA[1])), "not be held"),
        ({}, walk("B", gift=rings("rrr")), "another size"),
        ({}, walk("B", gift=rings("rr"), dragon=(NO_RINGS,)), "needs a formula"),
        ({"cards": FORMULA}, walk("B", gift=rings("rr"), dragon=(rings("r"),) * 3), "little life"),
        ({"cards": FORMULA}, walk("B", gift=rings("rr"), dragon=(rings("gg"),) * 2), "too few"),
        ({"at": "B"}, walk("2", carry=rings("b")), "not at home"),
    ],
)
def test_a_step_against_the_rules_is_refused(changes, step, fault):
    with pytest.raises(BrokenPlan, match=f"turn 1: .*{fault}"):
        check(replace(AWAY, **changes), [step], Dice())


def test_markers_flip_and_a_second_rest_heals_nothing():
    rest = PlanStep(Move.PASS, "B")
    steps = [walk("V1"), walk("2"), walk("B", gift=rings("bb")), rest, rest, rest]
    assert [line.life for line in check(AWAY, steps, Dice())] == [6, 5, 5, 6, 6, 7]


def test_a_search_passes_on_clear_countered_and_won_rows_but_not_on_a_voyage():
    step = walk("2", search=search("g", {4: rings("g")}, dict.fromkeys(range(10), rings("g"))))
    fight = sum(win(power, 1) for power in range(10)) / 10
    assert chance(replace(AWAY, at="V1"), [step]) == (1 + 1 + 2 * fight) / 6


def test_hopeful_dice_lower_the_chance_by_the_odds_that_they_fall_short():
    assert chance(replace(AWAY, gold=1), [walk("V1", buy_life=1)], gold=4) == Fraction(3, 6)
    at_tower = Position("B", "tower", life=7, cards=cards("shield"))
    crossing = walk("forest", gift=rings("7 red"))
    assert chance(at_tower, [crossing], forest=2) == 1
    assert chance(at_tower, [crossing._replace(search=search())], forest=2) == Fraction(2, 6)


def test_a_ring_left_unspent_saves_gold_and_takes_up_room():
    start = Position("B", "V1", gold=0, rings=rings("g"))
    searched = walk("2", search=search("g", {4: rings("g")}))
    spared, spent = (1 + 2 * sum(map(win, range(10))) / 10) / 6, Fraction(1, 6)
    rebuy = walk("V1", top_up=rings("g"))
    assert chance(start, [searched, rebuy], gold=5) == spared + spent * Fraction(2, 6)
    fill = walk("V1", top_up=rings("7 red"))
    assert chance(replace(start, gold=30), [searched, fill]) == spent


def test_the_dragon_is_retried():
    step = walk("B", gift=rings("rr"), dragon=(rings("gg"), rings("r")))
    assert chance(replace(AWAY, cards=FORMULA), [step]) == 1 - (1 - win(18, 2)) * (1 - win(18, 1))


def test_a_monster_that_gives_experience_leaves_the_pile_and_helps_the_next_fight():
    deck = stand_in_deck()._replace(monsters=(Monster(4, 1), Monster(7, 1, experience=True)))
    position = replace(AWAY, deck=deck, traps=(Trap(ends("2", "5")),))
    steps = [walk("5", monster={}), walk("2", monster={})]
    either = (win(4) + win(7)) / 2
    assert chance(position, steps) == (win(4) * either + win(7) * win(4, bonus=1)) / 2


def test_the_checker_does_not_load_the_solver():
    code = (
        "import sys, advisor.kalahen.itinerary.checker\n"
        "ours = [name for name in sys.modules if 'ortools' in name or 'itinerary.' in name]\n"
        "print(*sorted(name.split('.')[-1] for name in ours))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert loaded.stdout.split() == ["adapting", "checker", "outcomes", "plan", "success_chance"]
