"""The bots' habits, and what holds in any game."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.checks import grid_check
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import parse_sides
from advisor.heroquest.quest.board import (
    CORRIDOR,
    NO_WALLS,
    ROOM_OF,
    SQUARES,
    WALLS,
    column_and_row,
    each,
    rectangle,
)
from advisor.heroquest.quest.bots.party import Party
from advisor.heroquest.quest.engine.actions import GiveUp, Leave
from advisor.heroquest.quest.engine.game import Game
from advisor.heroquest.quest.engine.invariants import violations
from advisor.heroquest.quest.engine.legal import legal_actions
from advisor.heroquest.quest.engine.revealing import look
from advisor.heroquest.quest.engine.state import Dice, Ending
from advisor.heroquest.quest.engine.walking import find_trap
from advisor.heroquest.quest.playing import play, play_turn
from advisor.heroquest.quest.quest import Hoard, Lurker, Trap
from advisor.heroquest.quest.sight import in_sight
from advisor.trials.checking import run_checks
from tests.heroquest.quest.random_quests import random_quest
from tests.heroquest.quest.scripted import GivenDice, at, edge, small_quest

DOOR = edge((5, 3), (6, 3))
squares = st.sampled_from(SQUARES)


def events(figures, rounds=1, seed=0, careful=True, cards=EUROPEAN, **others):
    """What happens in the first rounds, and the table after them."""
    game = Game(*small_quest(figures, cards, **others), Dice(Random(seed)), told=True)
    party = Party(game.table, careful)
    while game.table.round <= rounds and not game.state.ending:
        play_turn(game, party)
    return game.state.events, game.table


def deeds(told, kind):
    return [event for event in told if event.kind == kind]


@settings(max_examples=80)
@given(squares, st.integers(-6, 6), st.integers(-6, 6))
def test_a_figure_blocks_the_lines_that_cut_its_square(eye, across, down):
    column, row = column_and_row(eye)
    if (target := at(column + across, row + down)) is None:
        return
    # Points along the line, placed so that none falls on a square's border.
    along = [n / 241 for n in range(242)]
    cut = {at(round(column + across * t), round(row + down * t)) for t in along} - {eye, target}
    near = each(rectangle(column - 7, row - 7, 15, 15))
    assert {s for s in near if not in_sight(eye, target, NO_WALLS, 0, 1 << s)} == cut
    assert in_sight(eye, target, WALLS, 0) == in_sight(target, eye, WALLS, 0)


@given(squares, st.integers(0, 12))
def test_rings_agree_with_a_plain_search(start, steps):
    found = {start}
    for _ in range(steps):
        sides = [
            (s, at(c + x, r + y))
            for s in found
            for c, r in [column_and_row(s)]
            for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ]
        found |= {to for s, to in sides if to is not None and ROOM_OF[to] == ROOM_OF[s]}
    assert WALLS.reach(1 << start, -1, steps) == sum(1 << square for square in found)


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_actions_keep_the_invariants(seed):
    random = Random(seed)
    game = Game(*random_quest(random), Dice(random))
    for _ in range(150):
        legal = [
            action for action in legal_actions(game.table) if action not in (Leave(), GiveUp())
        ]
        # By kind first, or nearly every action would be a walk.
        kind = random.choice(sorted({type(action).__name__ for action in legal}))
        game.apply(random.choice([action for action in legal if type(action).__name__ == kind]))
        assert list(violations(game.state)) == []
        if game.state.ending:
            break


@pytest.mark.parametrize("careful", [True, False])
def test_the_bots_finish_any_quest_within_the_rules(careful):
    for seed in range(40):
        random = Random(seed)
        game = Game(*random_quest(random), Dice(random))
        party = Party(game.table, careful)
        while not game.state.ending:
            play_turn(game, party)
            assert list(violations(game.state)) == []
        assert game.state.ending != Ending.UNFINISHED, seed


@pytest.mark.parametrize("seed", range(8))
def test_the_party_plays_alike_until_it_sees_a_difference(seed):
    doors = (DOOR, edge((3, 4), (3, 5)), edge((9, 3), (10, 3)))
    quest, heroes = small_quest(
        {(4, 2): "barbarian", (4, 3): "wizard:air", (4, 8): "orc"}, doors=doors
    )
    other = quest._replace(
        monsters=(*quest.monsters, Lurker(EUROPEAN.figures["gargoyle"], at(11, 4))),
        traps={at(11, 3): Trap("pit", at(11, 3))},
        hoards=(Hoard(at(12, 2), 500),),
        secret_doors=(edge((12, 3), (13, 3)),),
    )

    def until_room_3(version):
        told = play(version, heroes, Random(seed), careful=True, told=True).events
        last = next(n for n, it in enumerate(told) if (it.kind, it.numbers) == ("opens", (3,)))
        return [(it.round, it.kind, it.what, it.numbers) for it in told[: last + 1]]

    assert until_room_3(quest) == until_room_3(other)


@pytest.mark.parametrize("caster", ["orc", "chaos-sorcerer"])
def test_the_heroes_do_not_see_which_spells_a_monster_holds(caster):
    def first_deed(monster):
        told, _ = events({(2, 1): "dwarf", (1, 1): monster, (3, 1): "gargoyle:attack=6"})
        return deeds(told, "attacks")[0].target.figure.name

    assert first_deed(f"{caster}:fire,firestorm,lightning-bolt") == first_deed(caster)


@pytest.mark.parametrize("seed", range(5))
def test_a_hero_holds_the_doorway_against_a_crowd_with_the_wizard_behind(seed):
    crowd = {(9, row): "chaos-warrior" for row in (2, 3, 4)} | {(8, 2): "orc", (8, 4): "orc"}
    figures = {(5, 3): "barbarian", (5, 2): "wizard"} | crowd
    told, table = events(figures, seed=seed, open_doors=(DOOR,))
    assert table.heroes[0].square == at(5, 3)
    assert {blow.target.figure.name for blow in deeds(told, "attacks")} == {"barbarian"}


def test_the_wizard_does_not_go_in_ahead_of_the_barbarian_to_cast_a_spell():
    crowd = {(13, 9): "gargoyle", (15, 9): "fimir", (12, 12): "chaos-warrior"}
    figures = {(17, 12): "wizard:tempest", (17, 10): "barbarian:body=7", (17, 11): "elf"} | crowd
    furniture = rectangle(13, 8, 3, 1) | rectangle(12, 10, 2, 2)
    room = {"open_doors": (edge((16, 10), (17, 10)),), "furniture": furniture}
    quest, heroes = small_quest(figures | {(15, 12): "chaos-warrior"}, **room)
    game = Game(quest, heroes, GivenDice())
    play_turn(game, Party(game.table))
    assert ROOM_OF[game.table.heroes[0].square] == CORRIDOR


def test_a_careless_hero_charges_the_same_crowd():
    crowd = {(9, row): "chaos-warrior" for row in (2, 3, 4)}
    told, _ = events({(5, 3): "barbarian"} | crowd, careful=False, open_doors=(DOOR,))
    assert ROOM_OF[deeds(told, "walks")[0].numbers[0]] == 2


@pytest.mark.parametrize("careful", [True, False])
def test_only_a_careful_party_finds_a_spear_before_it_finds_them(careful):
    corridor = {"solid": 1 << at(12, 1) | 1 << at(1, 2), "doors": (edge((11, 1), (11, 2)),)}
    told, _ = events({(1, 1): "elf"}, 6, careful=careful, traps={(5, 1): "spear-trap"}, **corridor)
    assert (bool(deeds(told, "finds-trap")), bool(deeds(told, "springs"))) == (careful, not careful)


def test_only_the_scout_crosses_a_pit_to_search_a_dead_end():
    figures = {(5, 3): "barbarian", (4, 3): "elf", (4, 4): "wizard"}
    told, _ = events(figures, 30, doors=(DOOR,), traps={(6, 3): "pit"})
    crossings = [*deeds(told, "jumps"), *deeds(told, "springs")]
    assert {event.actor.figure.name for event in crossings} == {"barbarian"}


def test_the_fittest_hero_is_the_one_to_break_a_standoff():
    # The mummy stands fast where a jump would land, so it can only be fought from the pit.
    figures = {(2, 1): "wizard", (1, 1): "barbarian", (4, 1): "mummy:move=0"}
    quest, heroes = small_quest(figures, traps={(3, 1): "pit"}, solid=rectangle(1, 2, 1, 1))
    game = Game(quest, heroes, Dice(Random(0)), told=True)
    find_trap(game.state, at(3, 1))
    party = Party(game.table)
    while not deeds(game.state.events, "springs"):
        play_turn(game, party)
    assert deeds(game.state.events, "springs")[0].actor.figure.name == "barbarian"


def test_a_follower_who_cannot_make_way_opens_the_door():
    ends = rectangle(1, 1, 7, 1) | rectangle(10, 1, 1, 1)
    figures = {(9, 1): "barbarian", (8, 1): "elf"}
    told, _ = events(figures, 8, solid=ends, doors=(edge((8, 1), (8, 2)),))
    assert [event.actor.figure.name for event in deeds(told, "opens")] == ["elf"]


def test_open_doors_in_a_ring_lay_out_every_room_at_once():
    ring = (DOOR, edge((3, 4), (3, 5)), edge((5, 6), (6, 6)), edge((7, 4), (7, 5)))
    _, table = events({(4, 3): "elf", (8, 8): "orc"}, rounds=0, open_doors=ring)
    assert (len(table.monsters), table.closed_doors) == (1, [])


def test_the_wounded_are_healed_before_the_next_door():
    told, _ = events({(5, 3): "barbarian:body=2", (4, 3): "elf:body=3,earth"}, 5, doors=(DOOR,))
    kinds = [event.kind for event in told]
    assert kinds.index("healed") < kinds.index("opens")


def test_a_potion_is_drunk_before_a_blow_that_could_kill():
    told, _ = events({(1, 1): "elf:body=2,attack=0,healing", (2, 1): "gargoyle", (1, 2): "orc"})
    assert next(it.kind for it in told if it.kind in ("drinks", "attacks")) == "drinks"


@pytest.mark.parametrize("pair", ["zombie orc", "mummy goblin", "gargoyle skeleton", "fimir orc"])
def test_a_beset_hero_hits_whom_the_exact_solver_would(pair):
    sides = parse_sides(f"dwarf {pair}", AMERICAN)
    best = Fight(sides, Setting(AMERICAN, body_price=Fraction(1, 10))).order()[0]
    figures = dict(zip([(2, 1), (1, 1), (3, 1)], ["dwarf", *pair.split()], strict=True))
    told, _ = events(figures, cards=AMERICAN)
    assert deeds(told, "attacks")[0].target.figure == best


@pytest.mark.parametrize(("elf", "ending"), [("elf:earth", Ending.WON), ("elf", Ending.FAILED)])
def test_a_walled_in_hero_leaves_through_the_rock_or_gives_up(elf, ending):
    game = Game(*small_quest({(7, 3): elf}), Dice(Random(0)))
    # He has seen the stairs, as if rock had fallen behind him.
    look(game.state, at(2, 2))
    party = Party(game.table)
    while not game.state.ending:
        play_turn(game, party)
    assert game.state.ending == ending


def test_a_harmless_monster_is_killed_while_a_hero_who_is_cut_off_waits():
    quest, heroes = small_quest({(2, 2): "wizard", (6, 2): "dwarf", (9, 4): "orc:attack=0,body=9"})
    assert play(quest, heroes, Random(0), careful=True).ending == Ending.WON


def test_a_treasure_that_is_in_no_room_is_sought_in_the_corridors():
    corridor = {"solid": 1 << at(6, 1) | 1 << at(1, 2), "doors": (edge((3, 1), (3, 2)),)}
    hoards = (Hoard(at(5, 1), wanted=True),)
    quest, heroes = small_quest({(4, 3): "dwarf"}, goal="find", hoards=hoards, **corridor)
    assert play(quest, heroes, Random(0), careful=True).ending == Ending.WON


def test_a_fight_that_nobody_can_win_is_stopped_unfinished(monkeypatch):
    monkeypatch.setattr("advisor.heroquest.quest.engine.game.MAX_ROUNDS", 9)
    quest, heroes = small_quest({(4, 3): "dwarf:attack=0", (4, 4): "orc:attack=0"})
    state = play(quest, heroes, Random(0), careful=True)
    assert (state.ending, state.table.round) == (Ending.UNFINISHED, 9)


def test_morcar_goes_for_the_hero_he_may_kill():
    figures = {
        (11, 8): "barbarian:attack=0,move=0",
        (16, 12): "wizard:body=1,move=0",
        (12, 8): "orc",
    }
    told, _ = events(figures)
    assert deeds(told, "attacks")[-1].target.figure.name == "wizard"


def test_morcar_steps_back_to_let_a_second_monster_strike():
    figures = {(1, 1): "barbarian:attack=0,move=0", (2, 1): "goblin", (5, 1): "goblin"}
    told, _ = events(figures, solid=rectangle(1, 2, 1, 1))
    assert len(deeds(told, "attacks")) == 2


@pytest.mark.parametrize(
    ("line_up", "cards"),
    [
        ("wizard:body=3,tempest,sleep,heal-body orc zombie", EUROPEAN),
        ("elf:body=4,courage,ball-of-flame,spirit-blade mummy 2 skeletons", AMERICAN),
    ],
    ids=["eu", "us"],
)
def test_staged_fights_agree_with_the_exact_solver(line_up, cards):
    assert run_checks([grid_check(line_up, cards, "win", 700)], seed=1)[0].ok
