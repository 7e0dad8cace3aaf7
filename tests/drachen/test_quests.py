from itertools import permutations
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.drachen import solver
from advisor.drachen.bag import Bag, Explorer, quest_turns
from advisor.drachen.board import Board, read_board
from advisor.drachen.hero import Skill, read_hero
from advisor.drachen.position import Action, Quest
from advisor.drachen.simulator import SimulatedQuest
from advisor.drachen.solver import ERROR, QuestSolver, solve
from advisor.drachen.turns import Turns
from benchmarks.drachen import EXAMPLES

HEADER = "place,kind,links,number,tile,desert\nH,home,\n"
BOW = "a,plain,H,,phoenix\nb,plain,a,,keeper\n"
HERO = 'hero = "orc"\nlife = 2\nmove = 2\n'
SKILLS = "[magic]\nvalue = 7\n[ranged]\nvalue = 7\n[melee]\nvalue = 7\n"
TRIES = 12 / 7
"""The mean tries at a test of two dice against 7."""


@pytest.fixture
def ask(advisor, tmp_path):
    def ask(rows, hero="", how=advisor.json, **options):
        (tmp_path / "map.csv").write_text(HEADER + rows)
        (tmp_path / "hero.toml").write_text(f"{HERO}{hero}\n{SKILLS}")
        return how("drachen", "quest", tmp_path / "map.csv", tmp_path / "hero.toml", **options)

    return ask


def group(kind, links):
    return "".join(f"s{n},{kind},{links.get(n, '')},{n}\n" for n in range(1, 7))


@pytest.mark.parametrize(
    ("rows", "hero", "turns"),
    [
        ("c,plain,b,,rondel", "", 1),
        ("c,plain,b\nd,plain,c\ne,plain,d,,rondel", "", 2),
        ("c,hidden,b,6,rondel", "", 1 + 7 / 12),
        ("c,hidden,b,6,rondel", 'items = ["map"]', 1),
        ("c,island,b,,rondel", "gold = 1", 1),
        ("c,plain,b\nd,plain,c\ne,plain,d,,rondel", 'items = ["camel"]', 6 / 5),
    ],
)
def test_turns_that_can_be_counted_by_hand(ask, rows, hero, turns):
    (bow,) = ask(BOW + rows, hero)["options"]
    assert (bow["turns"], bow["life_lost"]) == pytest.approx((2 * TRIES + turns, 0))


@pytest.mark.parametrize("kind", ["teleporter", "labyrinth"])
def test_a_die_must_be_rolled_until_it_shows_the_right_space(ask, kind):
    rows = group(kind, {3: "H"}).replace(",,2\n", ",,2,rondel\n")
    (bow,) = ask(rows, 'scroll = "bow"\nmaterial = true')["options"]
    # From the city, the teleporter is one step away.
    assert bow["turns"] == pytest.approx(6)


def test_the_desert_costs_life_unless_there_is_water(ask):
    rows, done = "a,plain,H\nb,plain,a,,rondel,yes", 'scroll = "bow"\nmaterial = true\n'
    assert ask(rows, done)["options"][0]["life_lost"] == pytest.approx(1)
    assert ask(rows, done + 'items = "gourde"')["options"][0]["life_lost"] == 0


def test_a_feeble_skill_is_not_played_out_after_every_sweep(short_road, monkeypatch):
    played, play_out = [], solver._play_out
    monkeypatch.setattr(solver, "_play_out", lambda *given: played.append(1) or play_out(*given))
    board = short_road.board._replace(tiles={"a": "phoenix", "b": "keeper", "c": "rondel"})
    hero = short_road.hero._replace(skills={**short_road.hero.skills, "ranged": Skill(2, 0, ())})
    assert solve(Quest(board, hero, "bow"), 10).cost.turns == pytest.approx(36 + 36 + 1)
    assert len(played) <= 3


def test_spare_steps_are_not_spent_on_a_stroll(advisor):
    answer = advisor.json("drachen", "quest", EXAMPLES / "small-map.csv", EXAMPLES / "hobbit.toml")
    assert answer["options"][0]["this_turn"] == "go to T4, then meet the tile there"


def test_the_hero_rests_between_stings_when_death_is_dear(ask):
    answer = ask("a,plain,H,,scorpion\nb,plain,a,,ghost\nc,plain,b,,hildebrandt")
    (axe,) = answer["options"]
    assert (axe["life_lost"], axe["deaths"]) == pytest.approx((2 * (TRIES - 1), 0))
    assert set(answer["barred"]) == {"bow", "lyre"}


@pytest.mark.parametrize(
    ("weapon", "kind", "items", "death_turns"),
    [
        ("bow", "orc", ["camel"], 10),
        ("lyre", "hobbit", [], 10),
        ("axe", "paladin", ["map", "waterskin"], 0),
    ],
)
def test_the_simulator_bears_out_the_example(weapon, kind, items, death_turns):
    hero = read_hero(EXAMPLES / "hobbit.toml")
    hero = hero._replace(
        kind=kind, items=frozenset(items), life=2, full_life=2, gold=1, starting_gold=1
    )
    quest = Quest(read_board(EXAMPLES / "invented-map.csv"), hero, weapon)
    solution, dice = solve(quest, death_turns), Random(1)
    policy = solution.policy()
    played = [SimulatedQuest(dice, quest, policy.__getitem__) for _ in range(1000)]
    for name, predicted in solution.cost._asdict().items():
        seen = [getattr(run, name) for run in played]
        assert fmean(seen) == pytest.approx(predicted, abs=4 * stdev(seen) / 1000**0.5 + 0.005)


def test_an_heir_keeps_one_item_and_loses_gold_cubes_and_lessons():
    hero = read_hero(EXAMPLES / "hobbit.toml")
    skills = {**hero.skills, "melee": Skill(9, 0, (), gained=4)}
    items, done = frozenset({"camel", "map"}), {"axe": 1}
    hero = hero._replace(life=1, gold=9, skills=skills, items=items, done=done, at="R3")
    turns = Turns(quest := Quest(read_board(EXAMPLES / "invented-map.csv"), hero, "axe"))
    passed, killed = dict(turns.choices(quest.start))[Action("visit")]
    assert (passed.chance, killed.cost.deaths) == (pytest.approx(30 / 36), 1)
    heirs = {action.to: heir.position for action, (heir,) in turns.choices(killed.position)}
    kept = {item: (set(heir.items), heir.done) for item, heir in heirs.items()}
    assert kept == {"scroll": (set(), 1), "camel": ({"camel"}, 0), "map": ({"map"}, 0)}
    heir = heirs["scroll"]
    assert (heir.place, heir.life, heir.gold, heir.cubes) == ("T2", 4, 2, (0, 0, 0))
    passed, _ = dict(turns.choices(heir._replace(place="R3")))[Action("visit")]
    assert passed.chance == pytest.approx(10 / 36)


@pytest.fixture
def short_road():
    road = "Habcd"
    exits = {p: tuple(road[max(n - 1, 0) : n] + road[n + 1 : n + 2]) for n, p in enumerate(road)}
    hero = read_hero(EXAMPLES / "hobbit.toml")._replace(kind="paladin", at="", move=1)
    return Quest(Board("H", exits, {"b": "ghost"}), hero, "axe")


def test_a_missing_tile_placed_is_solved_as_if_the_map_showed_it(short_road):
    placer, scores = QuestSolver(short_road), []
    for places in permutations("acd", 2):
        tiles = dict(zip(places, short_road.missing, strict=True))
        board = short_road.board._replace(tiles={**short_road.board.tiles, **tiles})
        scores.append(solve(short_road._replace(board=board), 10).score)
        assert placer.solve(10, tiles, ERROR).score == pytest.approx(scores[-1], abs=2 * ERROR)
    _, low, high = quest_turns(short_road, 10)
    assert low < fmean(scores) < high


@given(st.integers(1, 3), st.integers(0, 30), st.sampled_from([0.5, 1, 2]))
def test_the_last_of_some_tiles_comes_when_order_statistics_say(missing, others, draws):
    tiles = missing + others
    turns = Explorer(Bag(tiles, draws), (7,)).exploring(tiles, (missing,))
    assert turns == pytest.approx(7 + missing * (tiles + 1) / (missing + 1) / draws)


def test_a_small_bag_is_worth_exploring_and_a_large_one_is_not(advisor, tmp_path):
    far = "".join(f"{n},hidden,{n - 1 if n else 'c'},2\n" for n in range(4))
    rows = f"{BOW}c,plain,H,,scorpion\nd,plain,H,,ghost\n{far}x,plain,3,,hildebrandt\n"
    (tmp_path / "map.csv").write_text(HEADER + rows + "".join(f"n{n},plain,b\n" for n in range(12)))
    (tmp_path / "hero.toml").write_text(HERO + SKILLS)
    words = ("drachen", "quest", tmp_path / "map.csv", tmp_path / "hero.toml")
    assert advisor.text(*words, "--bag", 4).startswith("Explore")
    answer = advisor.json(*words, "--bag", 80)
    assert (answer["action"], answer["explore"]["weapons"]["lyre"]["missing"]) == ("go", 3)
    assert "--bag" in advisor.text(*words)
    assert "use 4 or more" in advisor.refusal(*words, "--bag", 3)
    assert "add --bag" in advisor.refusal(*words, "--draw-rate", 2)


@pytest.mark.parametrize(
    ("rondel", "bag", "slow"), [("x,plain,b,,rondel\n", (), "bow"), ("", ("--bag", 9), "explore")]
)
def test_a_near_weapon_that_barely_wounds_the_dragon_is_passed_over(
    advisor, tmp_path, rondel, bag, slow
):
    axe = "c,plain,H,,hildebrandt\nd,plain,b\n"
    skills = "[magic]\nvalue = 5\n[ranged]\nvalue = 10\n[melee]\nvalue = 5\n"
    rest = "".join(f"{tile},plain,d,,{tile}\n" for tile in ("unicorn", "spectre", "orpheus"))
    (tmp_path / "map.csv").write_text(HEADER + BOW + rondel + axe + rest)
    (tmp_path / "hero.toml").write_text(f'{HERO}scroll = "axe"\nmaterial = true\n{skills}')
    words = ("drachen", "quest", tmp_path / "map.csv", tmp_path / "hero.toml", *bag)

    def advised(*more):
        answer = advisor.json(*words, *more)
        # Two dice pass half the time against 7, which is a value of 10 less the dragon's 3.
        assert {one["weapon"]: one["lessons"] for one in answer["options"]}["axe"] == 5
        return answer["options"][0]["weapon"] if answer["action"] == "go" else "explore"

    assert (advised(), advised("--lesson-turns", 0)) == (slow, "axe")


def test_the_simulator_refuses_a_step_off_the_paths():
    quest = Quest(
        read_board(EXAMPLES / "invented-map.csv"), read_hero(EXAMPLES / "hobbit.toml"), "bow"
    )
    with pytest.raises(ValueError, match="along a path"):
        SimulatedQuest(Random(0), quest, lambda position: Action("go", "X4"))


def test_the_first_format_of_hero_still_opens(root):
    hero = read_hero(root / "tests/data/formats/drachen-hero-1.toml")
    assert (hero.kind, hero.move, hero.skills["ranged"]) == ("hobbit", 3, Skill(7, 2, (1, 4, 7)))


def test_a_quest_that_cannot_be_finished_gives_its_reason(ask, advisor):
    assert "fare" in ask(BOW + "c,island,b,,rondel", how=advisor.refusal, status=1)


@pytest.mark.parametrize(
    ("rows", "hero", "complaint"),
    [
        ("c,hidden,b", "", "line 5, column number"),
        ("c,plain,b,4", "", "has no number"),
        ("c,plain,b,,keeper", "", "the keeper is on 'b' too"),
        ("c,plain,b,,rondle", "", "did you mean 'rondel'"),
        ("c,plain,,,rondel", "", "no way leads from 'H' to 'c'"),
        ("c,teleporter,b,3", "", "lacks its space number 1"),
        (group("teleporter", {1: "b"}), "", "teleporter"),
        ("", 'at = "q"', "at: unknown place 'q'"),
        ("", "material = true", "needs its scroll"),
        ("", "format = 2", "newer"),
        ("", "gould = 2", "did you mean 'gold'"),
        ("c,island,b,,rondel", "gold = 100\nfull_life = 100", "the limit is 400,000"),
    ],
)
def test_bad_files_get_one_line(ask, advisor, rows, hero, complaint):
    assert complaint in ask(BOW + rows, hero, how=advisor.refusal)
