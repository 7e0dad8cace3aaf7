from random import Random
from statistics import fmean, stdev

import pytest

from advisor.drachen.board import read_board
from advisor.drachen.hero import Skill, read_hero
from advisor.drachen.position import Action, Quest
from advisor.drachen.simulator import SimulatedQuest
from advisor.drachen.solver import solve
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


def test_the_hero_rests_between_stings_when_death_is_dear(ask):
    answer = ask("a,plain,H,,scorpion\nb,plain,a,,ghost\nc,plain,b,,hildebrandt")
    (axe,) = answer["options"]
    assert (axe["life_lost"], axe["deaths"]) == pytest.approx((2 * (TRIES - 1), 0))
    assert set(answer["barred"]) == {"bow", "lyre"}


@pytest.mark.parametrize(
    ("weapon", "kind", "items", "death_turns"),
    [("bow", "orc", ["camel"], 10), ("lyre", "hobbit", [], 10), ("axe", "paladin", ["map"], 0)],
)
def test_the_simulator_bears_out_the_example(weapon, kind, items, death_turns):
    hero = read_hero(EXAMPLES / "hobbit.toml")
    hero = hero._replace(kind=kind, items=frozenset(items), life=2, full_life=2, gold=1)
    quest = Quest(read_board(EXAMPLES / "invented-map.csv"), hero, weapon)
    solution, dice = solve(quest, death_turns), Random(1)
    played = [SimulatedQuest(dice, quest, solution.policy.__getitem__) for _ in range(1000)]
    for name, predicted in solution.cost._asdict().items():
        seen = [getattr(run, name) for run in played]
        assert fmean(seen) == pytest.approx(predicted, abs=4 * stdev(seen) / 1000**0.5 + 0.005)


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
