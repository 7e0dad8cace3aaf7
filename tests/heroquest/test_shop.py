from collections import Counter
from itertools import combinations, product

import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import Sides, parse_sides
from advisor.heroquest.shop import best_outfits, body_lost


def kits(hero, cards, monsters):
    """Every way to equip one hero: the Body he loses and what he has to buy."""
    usable = [
        p
        for p in cards.equipment.values()
        if p.for_sale and p.suits(hero.name) and p.copies and p.dice
    ]
    for kit in (kit for size in range(5) for kit in combinations(usable, size)):
        shoots = any(piece.name == "crossbow" for piece in kit)
        if not any(a.clashes_with(b) for a, b in combinations(kit, 2)) and shoots <= hero.ranged:
            armed = hero._replace(equipment=kit)
            lost = body_lost(armed.attack_dice, armed.defence_dice, monsters)
            yield lost, [piece for piece in kit if piece not in hero.equipment]


@pytest.mark.parametrize(
    ("party", "cards"),
    [("dwarf:helmet elf:ranged,battle-axe", EUROPEAN), ("barbarian:shield wizard", AMERICAN)],
)
def test_no_purchase_does_better(party, cards):
    sides = parse_sides(f"{party} 2 orcs gargoyle", cards)
    owned = [piece for hero in sides.heroes for piece in hero.equipment]
    purchases = []
    for pair in product(*(list(kits(hero, cards, sides.monsters)) for hero in sides.heroes)):
        bought = [piece for _, pieces in pair for piece in pieces]
        if all(n <= piece.copies for piece, n in Counter(bought + owned).items()):
            purchases.append((sum(lost for lost, _ in pair), sum(p.price for p in bought)))
    for gold in (0, 120, 370, 800, 1500, 9000):
        (best,) = best_outfits(sides, cards.equipment, gold, 60, count=1)
        assert (best.body_lost, best.cost) == min(p for p in purchases if p[1] <= gold)
        assert best.proved


def test_the_measure_is_the_cost_of_a_duel_that_cannot_kill():
    (elf,), monsters = parse_sides("elf:body=90 gargoyle", AMERICAN)
    duel = Fight(Sides((elf,), monsters), Setting()).odds()
    assert float(body_lost(2, 2, monsters)) == pytest.approx(float(duel.body_lost))


def test_a_rich_party_shares_the_cards_and_the_wizard_gets_a_staff(advisor):
    words = ["heroquest", "shop", "barbarian dwarf elf wizard orc", "--gold", 99999]
    answer = advisor.json(*words)
    bought = Counter(piece for hero in answer["heroes"] for piece in hero["buy"])
    assert (bought["helmet"], bought["plate-armour"], bought["crossbow"]) == (2, 1, 0)
    assert answer["heroes"][3]["buy"] == ["staff"]
    assert not any({"battle-axe", "shield"} <= set(hero["buy"]) for hero in answer["heroes"])
    assert len({advisor.text(*words) for _ in range(5)}) == 1


def test_a_time_out_is_neither_optimal_nor_impossible(advisor):
    words = ["heroquest", "shop", "dwarf elf orc", "--gold", 900, "--time-limit", 0]
    assert "none found in time" in advisor.refusal(*words, status=1)


def test_a_hero_who_can_never_hit_is_a_stalemate(advisor):
    words = ["heroquest", "shop", "elf:attack=0", "orc", "--gold"]
    assert "stalemate" in advisor.refusal(*words, 50, status=1)
    assert advisor.json(*words, 100)["heroes"][0]["buy"] == ["staff"]


def test_the_party_cannot_own_more_cards_than_the_box_has(advisor):
    words = ["heroquest", "shop", "elf:spear dwarf:spear orc", "--gold", 50]
    assert "the box has 1" in advisor.refusal(*words)
