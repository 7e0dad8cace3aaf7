"""Every spell, potion and quest treasure on the board, and what the American rules change."""

import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.figures import parse_figures
from advisor.heroquest.quest.board import rectangle
from advisor.heroquest.quest.engine.actions import Attack, Cast, Disarm, Drink, Open, Search
from advisor.heroquest.quest.quest import Lurker
from tests.heroquest.quest.scripted import Scene, at, edge

DOOR = edge((5, 3), (6, 3))


def duel(hero, monster="gargoyle:body=5", cards=EUROPEAN):
    scene = Scene({(1, 1): hero, (2, 1): monster}, cards)
    return scene, scene.table.heroes[0], scene.table.monsters[0]


@pytest.mark.parametrize(
    ("spell", "cards", "dice", "lost"),
    [
        ("ball-of-flame", EUROPEAN, "sw", 2),
        ("ball-of-flame", EUROPEAN, "sb", 1),
        ("ball-of-flame", AMERICAN, "ww", 0),
        ("fire-of-wrath", EUROPEAN, "w", 1),
        ("fire-of-wrath", AMERICAN, "w", 0),
        ("genie", EUROPEAN, "ssssw bwww", 3),
    ],
)
def test_spells_that_wound(spell, cards, dice, lost):
    scene, _, monster = duel(f"wizard:{spell}", cards=cards)
    scene.do(Cast(spell, monster), dice)
    assert monster.body == 5 - lost


@pytest.mark.parametrize("spell", ["genie", "fire-of-wrath"])
@pytest.mark.parametrize("cards", [EUROPEAN, AMERICAN], ids=["eu", "us"])
def test_two_european_spells_need_no_sight(spell, cards):
    scene = Scene({(1, 1): f"wizard:{spell}", (2, 1): "dwarf", (5, 1): "orc"}, cards)
    assert scene.allows(Cast(spell, scene["orc"])) == (cards is EUROPEAN)


def test_the_genie_opens_a_door_from_afar():
    scene = Scene({(2, 4): "wizard:genie", (8, 3): "orc"}, doors=(DOOR,))
    scene.do(Cast("genie", DOOR))
    assert scene.table.monsters == [scene["orc"]]


@pytest.mark.parametrize("spell", ["heal-body", "water-of-healing"])
def test_healing_spells(spell):
    scene = Scene({(1, 1): f"wizard:{spell}", (3, 1): "barbarian:body=2"})
    scene.do(Cast(spell, scene["barbarian"]))
    assert scene["barbarian"].body == 6


def test_swift_wind_and_speed_double_one_move():
    scene = Scene({(1, 1): "wizard:swift-wind,speed", (3, 1): "dwarf:plate-armour"})
    scene.do(Cast("swift-wind", scene["dwarf"]))
    scene.do(Drink(scene["wizard"], "speed"), pips=(6, 5))
    assert scene.table.turn.steps == 17
    assert scene.turn_of("dwarf").steps == 6
    scene.walk((4, 1))
    assert scene.turn_of("dwarf").steps == 3


def test_a_spell_cast_after_his_move_waits_for_the_next():
    scene = Scene({(1, 1): "wizard:swift-wind"})
    scene.walk((2, 1))
    scene.do(Cast("swift-wind", scene["wizard"]))
    assert scene.turn_of("wizard").steps == 12
    scene.walk((3, 1))
    assert scene.turn_of("wizard").steps == 6


def test_tempest_takes_one_turn():
    scene, _, monster = duel("wizard:tempest")
    scene.do(Cast("tempest", monster))
    assert [scene.turn_of("gargoyle").over for _ in range(2)] == [True, False]


def test_rock_skin_lasts_until_he_is_wounded():
    scene, hero, _ = duel("wizard:rock-skin", "goblin")
    scene.do(Cast("rock-skin", hero))
    for dice in ("sw wbbb", "sw bbbb", "sw bb"):
        scene.turn_of("goblin")
        scene.do(Attack(hero), dice)
    assert hero.body == 2


@pytest.mark.parametrize(
    ("cards", "second"), [(EUROPEAN, "www"), (AMERICAN, "w")], ids=["eu", "us"]
)
def test_courage_lasts_while_a_monster_is_in_sight_or_for_one_american_attack(cards, second):
    scene, hero, monster = duel("wizard:courage", cards=cards)
    scene.do(Cast("courage", hero))
    for dice in ("www", second):
        scene.turn_of("wizard")
        scene.do(Attack(monster), dice)
    scene.walk((1, 4))
    scene.turn_of("wizard")
    assert hero.under == set()


def test_a_european_sleeper_wakes_on_a_six_or_when_struck():
    scene, _, monster = duel("wizard:sleep", "orc:body=3")
    scene.do(Cast("sleep", monster), "ww")
    assert scene.turn_of("orc", pips=[5]).over
    scene.turn_of("wizard")
    scene.do(Attack(monster), "s")
    assert (monster.body, monster.under) == (2, set())
    resisting, _, monster = duel("wizard:sleep", "orc")
    resisting.do(Cast("sleep", monster), "wb")
    assert monster.under == set()


def test_an_american_sleeper_needs_a_six_on_a_die_for_each_mind_and_the_undead_never_sleep():
    scene, _, monster = duel("wizard:sleep", "orc:body=3", AMERICAN)
    scene.do(Cast("sleep", monster), pips=(5, 5))
    scene.turn_of("wizard")
    scene.do(Attack(monster), "s")
    assert [scene.turn_of("orc", pips).over for pips in ((1, 5), (1, 6))] == [True, False]
    scene, _, mummy = duel("wizard:sleep", "mummy", AMERICAN)
    assert not scene.allows(Cast("sleep", mummy))


def test_veil_of_mist_passes_monsters_for_one_move():
    scene, hero, _ = duel("wizard:veil-of-mist")
    scene.do(Cast("veil-of-mist", hero))
    scene.walk((3, 1))
    scene.turn_of("wizard")
    assert not scene.allows(scene.way((1, 1)))


@pytest.mark.parametrize("into_rock", [False, True])
def test_pass_through_rock_crosses_walls_and_is_fatal_in_solid_rock(into_rock):
    figures = {(5, 2): "wizard:pass-through-rock", (4, 2): "elf", (9, 4): "orc"}
    scene = Scene(figures, solid=rectangle(10, 2, 3, 5))
    scene.do(Cast("pass-through-rock", scene["wizard"]))
    scene.walk((10 if into_rock else 8, 2))
    assert (bool(scene["wizard"].body), bool(scene.table.monsters)) == (not into_rock,) * 2


def test_potions_for_one_blow():
    scene, hero, monster = duel("elf:strength,heroic-brew,resilience")
    for potion in list(hero.hand):
        scene.do(Drink(hero, potion))
    scene.do(Attack(monster), "wwww")
    scene.do(Attack(monster), "ww")
    assert not scene.allows(Attack(monster))
    scene.turn_of("gargoyle")
    scene.do(Attack(hero), "swww wbbb")
    assert hero.under == set()


def test_holy_water_kills_one_of_the_undead():
    scene = Scene({(2, 1): "elf:holy-water", (1, 1): "orc", (3, 1): "mummy:body=4"})
    assert not scene.allows(Attack(scene["orc"], "holy-water"))
    scene.do(Attack(scene["mummy"], "holy-water"))
    assert scene.table.monsters == [scene["orc"]]


def test_quest_treasures():
    scene = Scene({(2, 1): "elf:orcs-bane", (1, 1): "orc", (3, 1): "goblin"})
    scene.do(Attack(scene["orc"], "orcs-bane"), "ww")
    assert [scene.allows(Attack(scene[it], "orcs-bane")) for it in ("orc", "goblin")] == [
        True,
        False,
    ]
    scene, _, mummy = duel("elf:spirit-blade", "mummy")
    scene.do(Attack(mummy, "spirit-blade"), "wwww")
    scene, hero, _ = duel("wizard:wand-of-recall,earth")
    scene.do(Cast("rock-skin", hero))
    scene.do(Cast("heal-body", hero))
    assert not scene.allows(Cast("pass-through-rock", hero))


def coven(spell, **others):
    """A sorcerer in the great room, on his turn, with the elf and the dwarf in a row before him."""
    figures = {(13, 10): "elf:helmet", (15, 10): "dwarf", (12, 8): "orc"}
    scene = Scene(figures | {(11, 10): f"chaos-sorcerer:{spell}"}, AMERICAN, **others)
    scene.turn_of("chaos-sorcerer")
    return scene, scene["chaos-sorcerer"], scene["elf"], scene["dwarf"]


def test_firestorm_burns_the_room_and_lightning_a_line():
    scene, caster, elf, dwarf = coven("firestorm,lightning-bolt")
    scene.do(Cast("firestorm", caster), "ww ss ss")
    assert (elf.body, dwarf.body, scene.table.monsters) == (5, 4, [caster])
    scene.turn_of("chaos-sorcerer")
    scene.do(Cast("lightning-bolt", elf))
    assert (elf.body, dwarf.body) == (3, 2)


def test_a_cloud_of_chaos_holds_each_hero_until_he_throws_a_six():
    scene, caster, elf, dwarf = coven("cloud-of-chaos")
    scene.do(Cast("cloud-of-chaos", caster), pips=(1, 2, 3, 4, 1, 1, 6))
    assert [scene.table.defence_dice(hero) for hero in (elf, dwarf)] == [0, 2]
    assert [scene.turn_of("elf", pips).over for pips in ((), (6,))] == [True, False]


def test_fear_leaves_one_attack_die_and_rust_takes_a_helmet():
    scene, caster, elf, _ = coven("fear,rust")
    scene.do(Cast("fear", elf))
    assert scene.table.attack_dice(elf, caster, elf.weapons[""]) == 1
    scene.turn_of("chaos-sorcerer")
    scene.do(Cast("rust", elf))
    assert elf.armour == 2


def test_a_commanded_hero_fights_for_morcar():
    scene, _, elf, dwarf = coven("command")
    scene.do(Cast("command", elf), pips=(1, 1, 1, 1))
    assert scene.turn_of("elf").over
    scene.turn_of("elf")
    scene.walk((14, 10))
    scene.do(Attack(dwarf), "ss wb")
    assert (scene.table.morcars_turn, dwarf.body) == (True, 6)


@pytest.mark.parametrize(
    ("spell", "pips", "called"),
    [("summon-orcs", 4, ["orc"] * 5), ("summon-undead", 6, ["zombie"] * 2 + ["mummy"] * 2)],
)
def test_summonings(spell, pips, called):
    scene, caster, *_ = coven(spell)
    scene.do(Cast(spell, caster), pips=[pips])
    assert [monster.figure.name for monster in scene.table.monsters[2:]] == called


def test_escape_hides_the_sorcerer_in_his_refuge():
    (figure,) = parse_figures("chaos-sorcerer:escape", AMERICAN)
    scene, caster, *_ = coven("escape", monsters=(Lurker(figure, at(11, 10), refuge=at(7, 3)),))
    scene.do(Cast("escape", caster))
    assert (scene.table.monsters, scene.state.hidden, caster.square) == ([], [caster], at(7, 3))


def test_an_american_potion_saves_a_hero_at_no_body():
    scene, hero, _ = duel("elf:body=1,healing", "orc", AMERICAN)
    scene.turn_of("orc")
    scene.do(Attack(hero), "sss bb", pips=[2])
    assert hero.body == 2


def test_american_searches_are_three_and_treasure_is_once_a_hero_in_rooms_only():
    scene = Scene({(5, 3): "elf", (1, 1): "dwarf"}, AMERICAN, secret_doors=(DOOR,))
    scene.do(Search("traps"))
    assert scene.table.closed_doors == []
    scene.turn_of("dwarf")
    assert not scene.allows(Search("treasure"))
    scene.turn_of("elf")
    scene.do(Search("secret-doors"))
    assert (scene.allows(scene.way((6, 3))), scene.allows(Open(DOOR))) == (False, True)
    scene.turn_of("elf")
    scene.do(Search("treasure"), card=15)
    scene.turn_of("elf")
    assert not scene.allows(Search("treasure"))


@pytest.mark.parametrize(("die", "body", "traps"), [("s", 7, {}), ("b", 6, {at(2, 1): "pit"})])
def test_the_american_dwarf_disarms_any_trap_but_on_a_black_shield(die, body, traps):
    scene = Scene({(1, 1): "dwarf"}, AMERICAN, traps={(2, 1): "pit"})
    scene.do(Search("traps"))
    scene.turn_of("dwarf")
    scene.do(Disarm(at(2, 1)), die)
    assert (scene["dwarf"].body, scene.table.traps) == (body, traps)


def test_an_american_hero_walks_on_past_a_spear_that_misses_and_jumps_a_found_rockfall():
    scene = Scene({(1, 1): "elf"}, AMERICAN, traps={(2, 1): "spear-trap", (5, 1): "rockfall"})
    scene.walk((4, 1), dice="w")
    scene.walk((4, 1))
    scene.do(Search("traps"))
    scene.turn_of("elf")
    scene.walk((6, 1), dice="w")
    assert (scene["elf"].square, scene["elf"].body) == (at(6, 1), 6)
