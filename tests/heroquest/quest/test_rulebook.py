"""Each rule of the French rulebook, in a scripted game. Moves are of 6 squares unless given."""

import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.quest.board import ROOMS, WALLS
from advisor.heroquest.quest.engine.actions import (
    Attack,
    Cast,
    Disarm,
    Drink,
    EndTurn,
    Leave,
    Open,
    Search,
    Walk,
)
from advisor.heroquest.quest.engine.game import Game, IllegalAction
from advisor.heroquest.quest.engine.state import Ending
from advisor.heroquest.quest.engine.walking import find_trap
from advisor.heroquest.quest.party import drafts, elements_of, parse_party
from advisor.heroquest.quest.quest import Hoard, Lurker, Quest, Trap
from tests.heroquest.quest.scripted import STAIRS, GivenDice, Scene, at, edge, small_quest

DOOR = edge((5, 3), (6, 3))


def test_heroes_start_beside_the_stairs_with_only_their_room_laid_out():
    orc = Lurker(EUROPEAN.figures["orc"], at(7, 3))
    quest = Quest(EUROPEAN, STAIRS, STAIRS, STAIRS, doors=(DOOR,), monsters=(orc,))
    table = Game(quest, parse_party("", EUROPEAN), GivenDice()).table
    assert table.hero_squares == WALLS.beside(STAIRS) & ~STAIRS
    assert (table.seen, table.closed_doors, table.monsters) == (ROOMS[1], [DOOR], [])


def test_the_wizard_has_three_sets_of_spells_and_the_elf_the_fourth():
    dealt = drafts(*small_quest({(1, 1): "elf", (2, 1): "wizard"}))
    assert len(dealt) == 4
    for elf, wizard in dealt:
        assert (len(elements_of(elf)), len({*elf.magic, *wizard.magic})) == (1, 12)


def test_heroes_play_in_order_and_then_each_monster_once():
    scene = Scene({(1, 1): "elf", (2, 1): "dwarf", (9, 1): "orc"})
    scene.do(EndTurn())
    assert scene.table.turn.piece is scene["dwarf"]
    assert scene.turn_of("orc").steps == 8
    scene.do(EndTurn())
    assert scene.table.waiting == []
    scene.do(EndTurn(), pips=(2, 5))
    assert (scene.table.round, scene.table.turn.piece, scene.table.turn.steps) == (
        2,
        scene["elf"],
        7,
    )


def test_a_move_is_orthogonal_within_the_roll_and_never_treads_a_square_twice():
    scene = Scene({(1, 1): "elf"})
    assert [scene.allows(scene.way((column, 1))) for column in (2, 7, 8)] == [True, True, False]
    assert not scene.allows(scene.way((2, 1), (2, 2)))
    scene.walk((3, 1))
    assert not scene.allows(scene.way((2, 1)))
    room = Scene({(4, 2): "elf"})
    assert not room.allows(Walk((at(5, 3),)))
    with pytest.raises(IllegalAction):
        room.walk((1, 2))


def test_a_friend_may_be_passed_but_not_a_foe_and_no_square_is_shared():
    scene = Scene({(1, 1): "elf", (2, 1): "dwarf", (4, 1): "orc", (5, 1): "goblin"})
    assert [scene.allows(scene.way((x, 1))) for x in (2, 3, 4, 6)] == [False, True, False, False]
    scene.turn_of("goblin")
    assert [scene.allows(scene.way((3, 1))), scene.allows(scene.way((1, 1), (1, 2)))] == [
        True,
        False,
    ]


def test_one_action_comes_before_or_after_the_move_and_never_splits_it():
    scene = Scene({(1, 1): "elf", (3, 1): "orc"})
    scene.walk((2, 1))
    scene.do(Attack(scene["orc"]), "ss bw")
    assert not scene.allows(scene.way((3, 1)))
    assert not scene.allows(Search("traps"))
    scene.turn_of("elf")
    scene.do(Search("traps"))
    assert scene.allows(scene.way((8, 1)))


def test_a_door_opens_for_nothing_and_shows_the_room_but_not_its_secrets():
    secret = edge((9, 3), (10, 3))
    scene = Scene(
        {(4, 3): "elf", (9, 2): "orc"}, doors=(DOOR,), secret_doors=(secret,), traps={(8, 3): "pit"}
    )
    assert not scene.allows(Open(DOOR))
    scene.walk((5, 3))
    assert not scene.allows(scene.way((6, 3)))
    scene.do(Open(DOOR))
    table = scene.table
    assert (table.monsters, table.traps, table.closed_doors) == ([scene["orc"]], {}, [])
    assert (table.turn.steps, scene.allows(scene.way((7, 3)))) == (5, True)


def test_monsters_open_no_door_make_no_search_and_keep_off_the_stairs():
    scene = Scene({(2, 4): "elf", (5, 3): "orc"}, doors=(DOOR,))
    scene.turn_of("orc")
    assert not any(map(scene.allows, (Open(DOOR), Search("treasure"), scene.way((3, 3)))))
    assert scene.allows(scene.way((4, 3)))


def test_a_corridor_is_seen_up_to_a_corner_or_a_blocked_square():
    figures = {(3, 1): "elf", (1, 8): "orc", (9, 1): "goblin"}
    scene = Scene(figures, solid=1 << at(6, 1))
    assert (scene.table.monsters, scene.table.solid) == ([], 1 << at(6, 1))
    assert not scene.allows(scene.way((7, 1)))
    scene.walk((1, 1))
    assert scene.table.monsters == [scene["orc"]]


@pytest.mark.parametrize(
    ("dice", "left"), [("sss ww", 7), ("sss wb", 6), ("ssw ww", 8), ("wwb", 8)]
)
def test_a_hero_blocks_with_white_shields(dice, left):
    scene = Scene({(1, 1): "barbarian", (2, 1): "orc"})
    scene.turn_of("orc")
    scene.do(Attack(scene["barbarian"]), dice)
    assert scene["barbarian"].body == left


@pytest.mark.parametrize(("dice", "dies"), [("sw ww", True), ("sw bw", False), ("ss bs", True)])
def test_a_monster_blocks_with_black_shields_and_dies_of_one_wound(dice, dies):
    scene = Scene({(1, 1): "elf", (2, 1): "orc"})
    scene.do(Attack(scene["orc"]), dice)
    assert (scene.table.monsters == []) == dies


@pytest.mark.parametrize(
    ("weapon", "reaches"),
    [
        ("broadsword", "beside"),
        ("staff", "beside diagonal"),
        ("short-sword", "beside diagonal"),
        ("spear", "beside diagonal far"),
        ("hand-axe", "beside diagonal far"),
        ("crossbow", "diagonal far"),
    ],
)
def test_what_each_weapon_reaches(weapon, reaches):
    places = {"beside": (12, 10), "diagonal": (12, 9), "far": (11, 12), "screened": (16, 10)}
    kinds = dict(zip(places, ("orc", "goblin", "fimir", "mummy"), strict=True))
    scene = Scene({(11, 10): f"elf:{weapon}"} | {places[it]: kinds[it] for it in places})
    assert [
        it for it in places if scene.allows(Attack(scene[kinds[it]], weapon))
    ] == reaches.split()


def test_no_blow_goes_through_a_wall_and_a_thrown_weapon_is_lost():
    scene = Scene({(5, 2): "elf:spear", (6, 2): "orc", (9, 3): "dwarf", (5, 4): "goblin"})
    assert not scene.allows(Attack(scene["orc"], "spear"))
    scene.do(Attack(scene["goblin"], "spear"), "ww")
    assert scene["elf"].figure.equipment == ()


def test_a_spell_needs_a_clear_line_is_the_action_and_serves_once():
    scene = Scene({(1, 1): "wizard:fire,water", (3, 1): "orc", (5, 1): "goblin"})
    assert not scene.allows(Cast("ball-of-flame", scene["goblin"]))
    assert scene.allows(Cast("courage", scene["wizard"]))
    scene.do(Cast("ball-of-flame", scene["orc"]), "bb")
    assert not scene.allows(Cast("sleep", scene["orc"]))
    scene.turn_of("wizard")
    assert not scene.allows(Cast("ball-of-flame", scene["orc"]))


@pytest.mark.parametrize(
    ("hero", "monster", "allowed"),
    [
        ((4, 2), (5, 4), False),
        ((5, 3), (6, 3), False),
        ((1, 1), (20, 1), False),
        ((5, 3), (9, 3), True),
    ],
)
def test_no_search_with_a_monster_in_the_room_beside_him_or_down_the_corridor(
    hero, monster, allowed
):
    scene = Scene({hero: "elf", monster: "orc"}, open_doors=(DOOR,))
    assert [scene.allows(Search(kind)) for kind in ("traps", "treasure")] == [allowed] * 2


def test_a_search_finds_traps_and_secret_doors_or_treasure_never_both():
    traps = {(4, 4): "pit", (5, 2): "spear-trap", (7, 3): "pit"}
    scene = Scene({(4, 3): "elf", (8, 2): "orc"}, secret_doors=(DOOR,), traps=traps)
    scene.do(Search("treasure"), card=25)
    assert (scene.table.traps, scene.table.monsters) == ({}, [])
    scene.turn_of("elf")
    scene.do(Search("traps"))
    assert scene.table.traps == {at(4, 4): "pit"}
    assert scene.table.monsters == [scene["orc"]]
    scene.walk((4, 2), (5, 2), (5, 3), (6, 3))
    assert (scene["elf"].square, scene["elf"].body) == (at(6, 3), 6)


def test_a_pit_costs_a_body_and_a_die_and_forbids_searching_until_he_climbs_out():
    scene = Scene({(1, 1): "barbarian"}, traps={(3, 1): "pit"})
    hero = scene["barbarian"]
    scene.walk((6, 1))
    assert (hero.square, hero.body, scene.table.turn.over) == (at(3, 1), 7, True)
    scene.turn_of("barbarian")
    assert not scene.allows(Search("traps"))
    dice = scene.table.attack_dice(hero, hero, hero.weapons[""]), scene.table.defence_dice(hero)
    assert dice == (2, 1)
    scene.walk((9, 1))
    assert scene.table.defence_dice(hero) == 2


@pytest.mark.parametrize(("die", "column", "body"), [("w", 5, 6), ("b", 5, 6), ("s", 3, 5)])
def test_a_jump_over_a_pit_fails_on_a_skull(die, column, body):
    scene = Scene({(1, 1): "elf"}, traps={(3, 1): "pit"})
    scene.do(Search("traps"))
    scene.walk((5, 1), dice=die)
    assert (scene["elf"].square, scene["elf"].body) == (at(column, 1), body)


def test_a_jump_needs_a_free_square_to_land_on_and_monsters_jump_too():
    scene = Scene({(1, 1): "elf", (4, 1): "dwarf"}, traps={(3, 1): "pit", (6, 1): "pit"})
    scene.do(Search("traps"))
    assert not scene.allows(scene.way((5, 1)))
    scene.turn_of("dwarf")
    scene.do(Search("treasure"), "www", card="wandering-monster")
    scene.turn_of("orc")
    scene.walk((7, 1), dice="s")
    assert scene.table.monsters == []


def test_monsters_spring_no_hidden_trap():
    scene = Scene({(1, 1): "elf", (6, 1): "orc"}, traps={(4, 1): "pit"})
    scene.turn_of("orc")
    scene.walk((2, 1))
    assert (scene["orc"].square, scene.table.traps) == (at(2, 1), {})


@pytest.mark.parametrize(("die", "body"), [("s", 5), ("w", 6)])
def test_a_spear_wounds_on_a_skull_and_only_once(die, body):
    scene = Scene({(2, 1): "elf", (1, 1): "dwarf"}, traps={(3, 1): "spear-trap"})
    scene.walk((5, 1), dice=die)
    scene.turn_of("elf")
    scene.walk((4, 1))
    scene.turn_of("dwarf")
    scene.walk((3, 1))
    assert (scene["elf"].body, scene["dwarf"].body) == (body, 7)


def test_a_rockfall_wounds_by_three_dice_and_blocks_its_square():
    scene = Scene({(1, 1): "elf"}, traps={(3, 1): "rockfall"})
    scene.walk((5, 1), dice="ssw")
    assert (scene["elf"].square, scene["elf"].body) == (at(2, 1), 4)
    scene.turn_of("elf")
    assert not scene.allows(scene.way((4, 1)))


def test_a_rockfall_kills_whoever_has_no_free_square_beside_him():
    figures = {(1, 1): "elf", (2, 1): "dwarf", (4, 1): "wizard"}
    scene = Scene(figures, traps={(3, 1): "rockfall"})
    scene.walk((3, 1), dice="www")
    assert scene["elf"] not in scene.table.heroes


def test_a_rockfall_lands_where_its_arrow_points():
    scene = Scene({(1, 1): "elf"})
    scene.state.traps[at(4, 1)] = Trap("rockfall", at(3, 1))
    scene.walk((5, 1))
    assert (scene["elf"].square, scene["elf"].body, scene.state.fallen) == (
        at(4, 1),
        6,
        1 << at(3, 1),
    )


@pytest.mark.parametrize(
    ("hero", "die", "lost"), [("dwarf", "", 0), ("elf:tool-kit", "w", 0), ("elf:tool-kit", "s", 1)]
)
@pytest.mark.parametrize("trap", ["rockfall", "pit"])
def test_the_dwarf_or_a_tool_kit_removes_a_trap_once_it_is_found(trap, hero, die, lost):
    scene = Scene({(4, 1): "wizard", (2, 1): hero}, traps={(3, 1): trap})
    scene.do(Search("traps"))
    scene.turn_of("wizard")
    assert not scene.allows(Disarm(at(3, 1)))
    piece = scene.turn_of(hero.split(":")[0]).piece
    scene.do(Disarm(at(3, 1)), die)
    scene.walk((3, 1))
    assert piece.figure.body - piece.body == lost


def test_special_treasure_goes_to_the_first_searcher_and_a_card_to_the_next():
    hoard = Hoard(at(5, 2), 100, ("helmet",))
    scene = Scene({(4, 3): "elf", (4, 4): "dwarf"}, hoards=(hoard,))
    scene.do(Search("treasure"))
    scene.turn_of("dwarf")
    scene.do(Search("treasure"), card=20)
    assert (scene["elf"].gold, scene["elf"].armour, scene["dwarf"].gold) == (100, 3, 20)


@pytest.mark.parametrize(("searched", "body"), [(False, 4), (True, 6)])
def test_a_trapped_chest_spares_those_who_searched_for_traps(searched, body):
    scene = Scene({(4, 3): "elf"}, hoards=(Hoard(at(5, 2), 100, trap=2),))
    if searched:
        scene.do(Search("traps"))
        scene.turn_of("elf")
    scene.do(Search("treasure"))
    assert scene["elf"].body == body


def test_gold_and_potions_leave_the_deck_and_hazards_return():
    scene = Scene({(4, 3): "elf"})
    for card in (100, "speed", "trap"):
        scene.do(Search("treasure"), card=card)
        scene.turn_of("elf")
    elf, deck = scene["elf"], scene.state.deck
    assert (elf.gold, elf.hand, elf.body, len(deck), deck.count("trap")) == (
        100,
        ["speed"],
        5,
        23,
        3,
    )
    scene.do(Search("treasure"), pips=[4], card="dice-gold")
    assert (elf.gold, scene.turn_of("elf").over, scene.turn_of("elf").over) == (140, True, False)


def test_a_wandering_monster_attacks_at_once_unless_it_cannot_stand_beside_him():
    scene = Scene({(4, 3): "elf"})
    scene.do(Search("treasure"), "ssw wb", card="wandering-monster")
    assert scene["elf"].body == 5
    hemmed = Scene({(5, 2): "elf", (4, 2): "dwarf", (5, 3): "wizard"})
    hemmed.do(Search("treasure"), card="wandering-monster")
    assert ROOMS[1] & hemmed.table.monster_squares


def test_a_potion_is_drunk_at_any_moment_and_heals_no_more_than_he_began_with():
    scene = Scene({(1, 1): "elf:body=4,healing", (2, 1): "orc"})
    scene.turn_of("orc")
    scene.do(Drink(scene["elf"], "healing"))
    assert (scene["elf"].body, scene["elf"].hand) == (6, [])


@pytest.mark.parametrize("monster_stays", [False, True])
def test_a_dead_heros_gear_is_found_by_a_search_unless_a_monster_claims_it(monster_stays):
    scene = Scene({(4, 3): "elf:body=1,broadsword", (5, 4): "dwarf", (4, 4): "orc"})
    scene.turn_of("orc")
    scene.do(Attack(scene["elf"]), "sww bb")
    scene.turn_of("dwarf")
    if monster_stays:
        scene.turn_of("dwarf")
    scene.do(Attack(scene["orc"]), "ss ww")
    scene.turn_of("dwarf")
    scene.do(Search("treasure"), card="nothing")
    assert scene["dwarf"].figure.has("broadsword") != monster_stays


@pytest.mark.parametrize(("dice", "ending"), [("ss ww", Ending.WON), ("ww", Ending.FAILED)])
def test_a_win_takes_the_goal_and_one_hero_on_the_stairs(dice, ending):
    boss = Lurker(EUROPEAN.figures["orc"], at(5, 3), wanted=True)
    scene = Scene({(4, 3): "elf", (4, 4): "dwarf"}, monsters=(boss,), goal="kill")
    scene.do(Attack(scene["orc"]), dice)
    assert not scene.allows(Leave())
    scene.walk((3, 3))
    scene.do(Leave())
    assert scene.state.ending == ending


@pytest.mark.parametrize(("opened", "ending"), [(True, Ending.WON), (False, Ending.FAILED)])
def test_with_no_goal_every_room_must_be_seen(opened, ending):
    scene = Scene({(5, 3): "elf"}, doors=(DOOR,))
    if opened:
        scene.do(Open(DOOR))
    scene.walk((3, 3))
    scene.do(Leave())
    assert scene.state.ending == ending


def test_morcar_wins_when_the_last_hero_dies():
    scene = Scene({(1, 1): "wizard:body=1,healing", (2, 1): "orc"})
    scene.turn_of("orc")
    scene.do(Attack(scene["wizard"]), "sss bb")
    assert (scene.state.ending, sum(scene.state.wounds)) == (Ending.KILLED, 1)


def test_one_walk_may_not_cross_its_own_path():
    scene = Scene({(11, 8): "elf"})
    assert scene.allows(scene.way((13, 8), (13, 9), (12, 9)))
    assert not scene.allows(scene.way((13, 8), (13, 9), (12, 9), (12, 8)))


@pytest.mark.parametrize("end", [(5, 1), (4, 1)])
def test_an_american_monster_never_falls_into_a_pit(end):
    scene = Scene({(1, 1): "elf", (7, 1): "orc"}, AMERICAN, traps={(5, 1): "pit"})
    find_trap(scene.state, at(5, 1))
    scene.turn_of("orc")
    scene.walk(end)
    assert (scene["orc"].square, scene["orc"].body) == (at(*end), 1)
