"""The cards of each edition, as `fight`, `attack` and `trap` play them."""

from fractions import Fraction

import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.checks import fight_check
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import parse_sides
from advisor.trials.checking import run_checks


def odds(line_up, cards=EUROPEAN, **setting):
    return Fight(parse_sides(line_up, cards), Setting(cards, **setting)).odds()


def test_a_potion_is_drunk_before_the_monsters_strike(advisor):
    words = ["heroquest", "fight", "barbarian:body=1,healing", "gargoyle", "--monsters-first"]
    answer = advisor.json(*words)
    assert Fraction(answer["win"]) == odds("barbarian:body=5 gargoyle", monsters_first=True).win
    assert answer["drink_first"] == "healing"
    assert advisor.text(*words).startswith("Barbarian: drink the healing potion before")


def test_a_potion_is_drunk_between_two_blows():
    # Unhurt, he has nothing to drink for until the first of three bolts lands; each takes 2 Body.
    casters = "3 chaos-sorcerers:lightning-bolt,attack=0"
    assert odds(f"elf {casters}", monsters_first=True).win == 0
    assert odds(f"elf:healing {casters}", monsters_first=True).win == 1


def test_an_american_potion_heals_a_die_and_saves_the_dying():
    # Lightning takes 2 Body whatever the dice, so he does best to drink when he has none left.
    line_up = "barbarian:body=1,healing chaos-sorcerer:lightning-bolt"
    after = [odds(f"barbarian:body={body} chaos-sorcerer", AMERICAN).win for body in range(1, 7)]
    assert odds(line_up, AMERICAN, monsters_first=True).win == sum(after) / 6


def test_a_crossbow_cannot_shoot_the_monster_that_is_upon_him():
    assert odds("dwarf:crossbow gargoyle") == odds("dwarf gargoyle")
    assert odds("dwarf:crossbow,broadsword gargoyle") == odds("dwarf:broadsword gargoyle")
    behind = {"heroes_at_once": 1}
    assert odds("dwarf elf:crossbow gargoyle", **behind).deaths < odds("dwarf elf gargoyle").deaths


def test_a_doorway_lets_one_hero_strike(advisor):
    words = ["heroquest", "fight", "dwarf", "wizard", "gargoyle", "--heroes-at-once", 1]
    dwarf, wizard = odds("dwarf gargoyle"), odds("wizard gargoyle")
    assert Fraction(advisor.json(*words)["win"]) == dwarf.win + (1 - dwarf.win) * wizard.win


def test_a_price_on_body_buys_fewer_wounds_with_a_card(advisor):
    words = ["heroquest", "fight", "elf:ball-of-flame", "zombie"]
    kept, priced = advisor.json(*words), advisor.json(*words, "--body-price", "10%")
    assert [answer["options"][0]["action"] for answer in (kept, priced)] == [
        "attack",
        "ball-of-flame",
    ]
    assert Fraction(priced["body_lost"]) < Fraction(kept["body_lost"])


def test_american_spells():
    assert odds("wizard:sleep mummy", AMERICAN) == odds("wizard mummy", AMERICAN)
    assert odds("wizard:fire-of-wrath,attack=0 orc:attack=0", AMERICAN).win == Fraction(2, 3)
    assert odds("wizard:ball-of-flame,attack=0 orc:attack=0", AMERICAN).win == Fraction(8, 9)
    assert (EUROPEAN.magic["rock-skin"], AMERICAN.magic["rock-skin"]) == (2, 1)
    assert parse_sides("wizard:pit orc", AMERICAN).heroes[0].attack_dice == 1


@pytest.mark.parametrize(
    ("pair", "same_as"),
    [
        ("elf:spirit-blade mummy", "elf:attack=4 mummy"),
        ("elf:spirit-blade orc", "elf:attack=3 orc"),
        ("orc nain:armure-de-borin", "orc dwarf:defend=4"),
        ("orc elf:talisman-of-lore,wand-of-recall", "orc elf"),
        ("barbare:attack=1,dague sorcier-du-chaos", "barbarian:attack=2 orc:defend=5"),
    ],
)
def test_quest_treasures_and_the_rulebooks_names(advisor, pair, same_as):
    ours, plain = (advisor.json("heroquest", "attack", *it.split()) for it in (pair, same_as))
    assert ours == plain


def test_orcs_bane_strikes_an_orc_twice(advisor):
    once, twice = (
        Fraction(advisor.json("heroquest", "attack", elf, "orc")["kill"])
        for elf in ("elf", "elf:orcs-bane")
    )
    assert twice == 1 - (1 - once) ** 2


def test_a_sorcerer_opens_with_his_flames():
    # Lightning takes 2 Body whatever the dice, and he has no other way to wound.
    assert odds("elf chaos-sorcerer:lightning-bolt,attack=0", monsters_first=True).body_lost == 2


def test_firestorms_on_a_crowd_are_refused_as_too_large(advisor):
    words = ["heroquest", "fight", "8", "dwarfs", "2", "chaos-sorcerers:firestorm"]
    assert "the limit is" in advisor.refusal(*words)


def test_spells_that_no_draft_deals_are_queried(advisor):
    answer = advisor("heroquest", "fight", "elf:genie,courage", "orc")
    assert (answer.status, "2 elements" in answer.err) == (0, True)
    assert advisor("heroquest", "fight", "wizard:genie,courage", "orc").err == ""
    assert "Chaos spell" in advisor.refusal("heroquest", "fight", "wizard:firestorm", "orc")


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("rockfall dwarf", "1"),
        ("rockfall elf:tool-kit", "1/2"),
        ("rockfall elf", None),
        ("pit dwarf", "1"),
        ("pit elf", None),
        ("pit dwarf --edition us", "5/6"),
        ("spear elf:tool-kit --edition us", "1/2"),
    ],
)
def test_disarming(advisor, words, chance):
    assert advisor.json("heroquest", "trap", *words.split())["disarm"] == chance


@pytest.mark.parametrize(
    ("line_up", "cards", "front"),
    [
        ("elf:body=3,healing,resilience 2 orcs gargoyle", EUROPEAN, None),
        ("elf:body=2,healing 3 orcs", AMERICAN, None),
        ("wizard:sleep,courage,rock-skin gargoyle orc", EUROPEAN, None),
        ("elf:body=2,orcs-bane,strength 4 orcs", EUROPEAN, None),
        ("wizard:body=2,wand-of-recall,genie,ball-of-flame 2 fimirs", AMERICAN, None),
        ("dwarf:body=2 elf:body=2,crossbow 2 gargoyles", EUROPEAN, 1),
        ("dwarf:body=3 elf:body=2,healing chaos-sorcerer:firestorm,fire,body=3", AMERICAN, None),
    ],
)
def test_the_simulator_agrees(line_up, cards, front):
    experiment = fight_check(line_up, cards, "win", 1200, front)
    assert 0.1 < experiment.predicted < 0.9
    assert run_checks([experiment], seed=1)[0].ok
