from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from advisor.slohar.castle import read_castle
from advisor.slohar.moves import Pawn, landings
from advisor.slohar.race import Race, RaceSetting, Rival
from benchmarks.slohar import GEAR, HIS, MINE, RIVAL

AXE, PAVISE = (2, 2, 3, 3, 4, 4), (1, 2, 2, 2, 3, 3)
# From s to the junction j: up to the shop d and round the loop by k, or on to the exit e.
MAP = (
    "place,kind,level,links,weapons,shields\ns,start,,a\na,plain,,j\nj,plain,,r d\n"
    "d,shop,,,axe=2 2 3 3 4 4@10,pavise=1 2 2 2 3 3@5\nk,red,1,j s\n"
    "r,red,2,b\nb,barrier,3,c\nc,plain,,g\ng,barrier,2,e\ne,exit\n"
)
ROLLS = [one + other for one in range(1, 7) for other in range(1, 7)]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "map.csv").write_text(MAP)
    return tmp_path / "map.csv"


def searcher(castle, prize, horizon):
    """The best chance before a roll, by trying every die and every choice."""
    ends = cache(lambda pawn: landings(castle, pawn))

    @cache
    def before_roll(pawn, gear, gold, life, turn):
        best = {n: max(on(end, gear, gold, life, turn) for end in ends(pawn)[n]) for n in {*ROLLS}}
        return sum(map(best.get, ROLLS)) / 36

    @cache
    def on(pawn, gear, gold, life, turn):
        kind, level = castle.kinds[pawn.square], castle.levels.get(pawn.square)
        if kind == "exit" or turn == horizon:
            return prize(turn) * (kind == "exit")
        if not level:
            weapons = [(gear[0], 0), *[(AXE, 10)] * (pawn.square in castle.stocks)]
            shields = [(gear[1], 0), *[(PAVISE, 5)] * (pawn.square in castle.stocks)]
            return max(
                before_roll(pawn, (weapon, shield), gold - one - other, life, turn + 1)
                for (weapon, one), (shield, other) in product(weapons, shields)
                if one + other <= gold
            )
        total = 0
        for wounds, block in product(*gear):
            go_on = on if kind == "barrier" and wounds < level else before_roll
            if (left := life - max(level - block, 0)) > 0:
                total += go_on(pawn, gear, min(gold + 5 * (wounds >= level), 15), left, turn + 1)
        return total / 36

    return before_roll


def test_no_way_of_earning_and_spending_gets_out_first_more_often(path):
    castle = read_castle(path)
    best = searcher(castle, lambda turn: 0.5 ** (turn - 1), horizon=24)
    for gold in (0, 5, 15):
        race = Race(castle, Pawn("s"), RaceSetting(MINE, 3, rival_turns=2, gold=gold))
        assert race.odds.first == pytest.approx(best(Pawn("s"), MINE, gold, 3, 1), abs=1e-6)


def test_no_play_beats_a_rival_more_often_with_a_duel_or_without(path):
    castle = read_castle(path)._replace(stocks={})

    @cache
    def rival_is_in(life, turns):
        """He has one barrier to go, and no choice to make."""
        if not (life > 0 and turns > 1):
            return 1
        throws = product(*HIS)
        lefts = [(wounds >= 2, life - max(2 - block, 0)) for wounds, block in throws]
        return (
            sum(left <= 0 or (not won and rival_is_in(left, turns - 1)) for won, left in lefts) / 36
        )

    best = {n: searcher(castle, lambda t, n=n: rival_is_in(n, t - 1), 40) for n in range(3)}
    start, there, rival = Pawn("b", "r"), Pawn("c", "b"), Rival(Pawn("c", "b"), HIS, 2)
    race = Race(castle, start, RaceSetting(MINE, 4, rivals=(rival,)))
    assert race.odds.first == pytest.approx(best[2](start, MINE, 0, 4, 1), abs=1e-6)
    duel = 0
    for weapon, shield, his_weapon, his_shield in product(*MINE, *HIS):
        his, mine = max(2 - max(weapon - his_shield, 0), 0), 4 - max(his_weapon - shield, 0)
        duel += best[his](there, MINE, 0, mine, 2) / 6**4 if mine > 0 else 0
    (attack,) = (branch for branch in race.branches(7) if branch.duel == 0)
    assert attack.odds.first == pytest.approx(duel, abs=1e-6)


def test_gold_turns_the_route_to_the_shop(advisor, path):
    def best(gold):
        words = ("slohar", "route", path, *GEAR.split(), "--at=a", "--from=s", "--roll=3")
        answer = advisor.json(*words, "--life", 12, "--rival-turns", 5, "--gold", gold)
        return answer["options"][0]["to"], answer["options"][0]["buy"]

    assert best(0)[1] == []
    assert best(15) == ("d", ["axe", "pavise"])


@pytest.mark.slow
def test_a_frail_leader_is_attacked_and_a_healthy_one_passed(advisor, root):
    def attack(life):
        words = f"{GEAR} --at west3 --from west2 --roll 7 --rival-at west7 --rival-from west6"
        castle = root / "tests/data/releases/1.0.0/inputs/slohar/castle.csv"
        answer = advisor.json("slohar", "route", castle, *words.split(), "--rival-life", life)
        return answer["options"][0]["attack"]

    assert (attack(2), attack(15)) == (1, None)


def test_a_pawn_on_a_barrier_is_said_to_have_beaten_it(advisor, path):
    def told(words):
        return advisor.text("slohar", "route", path, *GEAR.split(), *words.split())

    assert "taken to have beaten it" in told("--at a --rival-at b --rival-from r")
    assert "taken to have beaten it" not in told("--at a")


def test_a_race_that_is_settled_is_shown_as_settled(advisor, tmp_path):
    rows = "".join(f"{n},plain,{n + 1}\n" for n in range(1, 40))
    (tmp_path / "map.csv").write_text(f"place,kind,links\n0,start,1\n{rows}40,exit\n")

    def odds(mine, his):
        words = f"--at {mine} --from {mine - 1} --rival-at {his} --rival-from {his - 1}"
        return advisor.text("slohar", "route", tmp_path / "map.csv", *GEAR.split(), *words.split())

    assert "out first 100%" in odds(36, 1)
    assert "out first 0%, out alive 100%" in odds(1, 38)
    assert "out first >99.9%" in odds(34, 16)


@pytest.mark.slow
def test_simulated_rivals_and_shoppers_bear_out_the_route(advisor, path):
    words = f"{GEAR} --life 5 --gold 5 --rival-life 7"
    words += " --rival-at r --rival-from j --rival-at a --rival-from s"
    answer = advisor.json("slohar", "race", path, *words.split(), "--games", 2000, "--workers", 1)
    for name in ("first", "survival", "turns"):
        low, high = answer[name]["interval"]
        assert abs(answer[name]["predicted"] - answer[name]["observed"]) < high - low


def test_a_duel_shows_and_weighs_the_chance_of_eliminating_him(advisor):
    words = ("slohar", "duel", *GEAR.split(), *RIVAL.split())
    answer = advisor.json(*words, "--rival-life", 1)
    assert (answer["knockout"], answer["action"]) == ("2/3", "attack")
    unpriced = advisor.json(*words, "--rival-life", 1, "--knockout-gold", 0)
    assert Fraction(answer["gain"]) - Fraction(unpriced["gain"]) == 50 * Fraction(2, 3)
    assert "You eliminate him 66.7%" in advisor.text(*words, "--rival-life", 1)
    assert "liminate him" not in advisor.text(*words)


def test_cards_beyond_six_count_for_nothing(advisor):
    # He can neither block nor strike, so 5 gold, his card and one more are sure.
    gear = "--weapon 1,1,1,1,1,1 --shield 0,0,0,0,0,0 --rival-weapon 0,0,0,0,0,0"
    words = ("slohar", "duel", *gear.split(), "--rival-shield", "0,0,0,0,0,0", "--hand")
    assert [advisor.json(*words, hand)["gain"] for hand in (4, 5, 6, 9)] == ["15", "10", "5", "5"]


@pytest.mark.parametrize(
    ("old", "new", "words", "complaint"),
    [
        ("@10", "", "", "line 5, column weapons: 'axe=2 2 3 3 4 4' has no price"),
        ("d,shop", "d,plain", "", "only a shop sells gear"),
        ("@5", "@5" + "|1 1 1 1 1 1@1" * 6, "", "the limit is 6"),
        ("@10", "@9000", "", "mixes of gear and gold; the limit is 500"),
        ("", "", "--rival-life 3", "--rival-life: give it once for each --rival-at"),
        ("", "", "--rival-at a --rival-life 3 --rival-life 4", "once for each"),
        ("", "", "--rival-at e", "he has won"),
        ("", "", "--rival-at a --rival-from c", "--rival-from: no step leads"),
        ("", "", "--rival-at a " * 6, "the limit is 5"),
    ],
)
def test_bad_input_gets_one_line(advisor, path, old, new, words, complaint):
    path.write_text(MAP.replace(old, new))
    assert complaint in advisor.refusal("slohar", "route", path, *GEAR.split(), *words.split())
