from fractions import Fraction
from random import Random

import pytest

from advisor.sortileges.band import Band
from advisor.sortileges.estimates import event_deaths
from advisor.sortileges.find_choices import kills
from advisor.sortileges.party import Order, first_position
from advisor.sortileges.party_solver import PartySolver
from advisor.sortileges.quick_advice import quick_adviser
from advisor.sortileges.quick_odds import QuickOdds
from advisor.sortileges.rounds import Fight
from advisor.sortileges.rules import BOWL, MONSTERS, Draw
from advisor.sortileges.simulator import SimulatedFight
from advisor.sortileges.solo_solver import SoloSolver
from advisor.sortileges.typed import parse_party
from benchmarks import sortileges as cases
from benchmarks.sortileges_advice import fights_met, shortfalls

d = cases.d


@pytest.fixture
def ask(advisor):
    return lambda words: advisor.json("sortileges", *words.split())


@pytest.fixture
def told(advisor):
    return lambda words: " ".join(advisor.text("sortileges", *words.split()).split())


def best(party, *names, solver=SoloSolver, **terms):
    first, *waiting = (MONSTERS[name] for name in names)
    fight = Fight(parse_party(party), first, waiting=tuple(waiting), **terms)
    return solver(fight).options(first_position(fight.party, first))[0][1]


def test_once_caught_the_fight_is_compulsory(ask):
    taken = cases.peer_blow(5, d(6))
    caught = cases.peer_fight((8 - taken).clip(0, None), cases.peer_blow(4, d(6)), 12, taken)
    answer = ask("fight troll --party warrior:8")
    assert (answer["escape"], Fraction(answer["win"])) == ("2/3", caught / 3)
    assert round(float(Fraction(answer["survivors"])), 3) == 0.823
    assert [one["act"] for one in ask("fight troll --party warrior:8 --engaged")["options"]] == [
        "fight"
    ]


def test_the_simulator_refuses_a_second_flight():
    party, giant = parse_party("warrior:30"), MONSTERS["giant"]
    with pytest.raises(ValueError, match="compulsory"):
        SimulatedFight(Random(0), party, [giant], first_position(party, giant)).play(
            lambda _: Order("flee", (0,))
        )


def test_an_escape_from_the_balrog_is_said_to_rest_on_sleep(told):
    assert "rests on putting the monster to sleep" in told("fight balrog --party cleric:3,wizard:3")
    assert "sleep" not in told("fight troll --party cleric:3,thief:3")


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (
            "werewolf --party warrior:8:armour9,cleric:5:armour9 --no-flee",
            "stalemate 100%; nobody lost 100%",
        ),
        ("orc --party warrior:8:armour9,cleric:1 --no-flee", "win 100%; nobody lost 9"),
        ("dragon --party warrior:2:flying,thief:1:flying", "escape 100%; nobody lost 100%"),
        ("goblin --party warrior:13,cleric:9 --no-flee", "win >99.9%, all fall <0.1%"),
    ],
)
def test_a_party_is_told_of_certainty_only_when_it_is_certain(told, words, ending):
    assert f"In the end: {ending}" in told(f"fight {words}")


def test_the_landing_and_the_treasure_turn_a_flight_into_a_fight(ask):
    def act(words):
        return ask(f"fight {words} --party warrior:8")["options"][0]["act"]

    assert (act("goblin --landing round"), act("goblin")) == ("flee", "fight")
    assert act("goblin gems --landing round") == "fight"
    assert (act("troll gems"), act("troll gems --worth 1")) == ("flee", "fight")


def test_a_party_that_bolts_wins_no_treasure_even_if_it_is_caught(ask):
    options = ask("fight troll gems --party warrior:8 --landing round")["options"]
    for one in options:
        loot = Fraction(one["win"]) / 10 if one["act"] == "fight" else 0
        assert one["worth"] == pytest.approx(Fraction(one["survivors"]) + loot)


def test_two_monsters_agree_with_icepool():
    def life_after(life, monster_life, dealt, taken):
        def a_round(state, hit, harm):
            mine, its = state
            if not mine or not its:
                return state
            return (mine, 0) if hit >= its else (max(mine - harm, 0), its - hit)

        start = cases.icepool.Die([(life, monster_life)])
        return start.map(a_round, dealt, taken, repeat="inf", star=False).marginals[0]

    dealt = cases.peer_blow(3, d(6))
    left = life_after(5, 2, dealt, cases.peer_blow(4, d(3) + 1))
    theirs = cases.peer_fight(left, dealt, 3, cases.peer_blow(4, d(6)))
    assert best("thief:5", "goblin", "orc", may_flee=False).win == theirs


def test_a_party_fights_on_from_where_the_first_monster_leaves_it():
    # The skeleton cannot hurt them, and with no wizard it leaves nothing behind.
    party, terms = "warrior:3:armour3,thief:2:armour3", {"solver": PartySolver, "may_flee": False}
    assert best(party, "skeleton", "demon", **terms) == pytest.approx(best(party, "demon", **terms))


def test_the_fastest_monster_pursues(ask):
    assert ask("fight troll ghoul --party thief:2")["escape"] == "1/3"
    assert ask("fight troll giant --party thief:2")["escape"] == "0"


@pytest.mark.parametrize(
    ("note", "bears", "idle"),
    [
        ("is taken to pursue", "fight werewolf giant", "fight werewolf orc"),
        ("is taken to pursue", "fight orc dragon --asleep", "fight dragon orc --asleep"),
        ("keeps it for later", "fight goblin", "fight troll"),
        ("replace a heavier weapon", "find dagger+1 --taker thief", "find mace+1 --taker thief"),
    ],
)
def test_an_answer_that_rests_on_a_rule_left_out_says_so(told, note, bears, idle):
    party = "--party thief:5,wizard:3:armour3"
    assert note in told(f"{bears} {party}")
    assert note not in told(f"{idle} {party}")


def test_a_flyer_leaves_at_any_round_and_meets_nothing(ask, told):
    answer = ask("fight giant --party thief:2:flying --monster-life 9")
    assert (answer["escape"], answer["landing"]) == ("1", None)
    assert "taken to stay" in told("fight giant --party thief:2:flying,cleric:2")


def test_the_landing_estimate_holds_the_exact_cost_against_one_kind_of_monster():
    one, two = (1 - best("thief:4", *["giant"] * count).survivors for count in (1, 2))
    _, low, high = event_deaths(parse_party("thief:4"), {"giant": 9}, "triangle")
    assert low < (one + two) / 6 < high


def test_the_hardiest_tastes_first(ask):
    answer = ask("find fountain --party warrior:2/10,cleric:9")
    assert (answer["taker"], answer["options"][0]["take"]) == ("cleric", True)
    assert answer["options"][0]["at_once"] == "0"
    assert not ask("find fountain --party thief:1,wizard:1")["options"][0]["take"]


def test_armour_is_weighed_for_everyone_in_any_order(ask):
    first, second = "warrior:8:armour3", "wizard:3"
    options = ask(f"find armour --party {first},{second}")["options"]
    assert options[0]["take"]
    assert options == ask(f"find armour --party {second},{first}")["options"]


def test_a_find_is_left_only_if_nobody_gains_by_it(ask):
    answer = ask("find mace+1 --party thief:6:sword+1,wizard:1:sword+1,cleric:8:armour2")
    assert (answer["taker"], answer["options"][0]["take"]) == ("cleric", True)


def test_a_find_goes_where_the_exact_solver_would_put_it(ask):
    assert ask("find flask --outdoors --party warrior:8,cleric:1/7")["taker"] == "cleric"
    parties = {"warrior": "warrior:5:sword+2,cleric:4:bow", "cleric": "warrior:5,cleric:4:sword+2"}
    worths = {
        role: best(party, "giant", solver=PartySolver).survivors for role, party in parties.items()
    }
    assert ask("find sword+2 --party warrior:5,cleric:4:bow")["taker"] == max(
        worths, key=worths.get
    )


@pytest.mark.slow
def test_a_curse_kills_as_often_in_play_as_predicted():
    party, dice, adviser = parse_party("warrior:9:dagger,wizard:1"), Random(1), quick_adviser(BOWL)

    class Warrior:
        tactics, waits = adviser.tactics, adviser.waits

        def taker(self, find, party, outdoors):
            return 0

    bands = [Band(dice, party, {"weapon": 1}, Warrior()) for _ in range(3000)]
    for band in bands:
        band.take("weapon", indoors=True)
    died = sum(len(band.party) == 1 for band in bands) / len(bands)
    assert died == pytest.approx(kills("sword+1", party, 0, outdoors=False), abs=0.02)


@pytest.mark.slow
def test_a_flight_costs_a_roll_where_the_party_lands():
    def deaths(landing):
        dice, bowl = Random(1), {"troll": 5}
        bands = [Band(dice, parse_party("thief:1"), bowl, quick_adviser(bowl)) for _ in range(1500)]
        for band in bands:
            band.meet(Draw(monsters=1), landing, indoors=False)
        return sum(not band.life for band in bands) / len(bands)

    assert deaths("round") == pytest.approx(1 - best("thief:1", "troll").survivors, abs=0.035)
    assert deaths("square") > deaths("round") + 0.08


def test_the_strong_wait_for_a_statue_and_the_weak_do_not(ask, advisor):
    for party, waits in (("warrior:13,cleric:9", True), ("cleric:2,wizard:1", False)):
        assert ask(f"statue --party {party}")["wait"] == waits
        assert quick_adviser(BOWL).waits(parse_party(party)) == waits
    assert "only a cleric" in advisor.refusal(
        "sortileges", "statue", "--party", "thief:3", status=1
    )


def test_the_larger_die_is_better_for_every_role(advisor, tmp_path):
    (tmp_path / "bowl.csv").write_text("counter,count\norc,1\n")
    heavy, light = advisor.json("sortileges", "weapons", "--bowl", tmp_path / "bowl.csv")["options"]
    assert (heavy["weapons"], light["weapons"]) == (["sword", "mace"], ["dagger", "bow"])
    assert all(Fraction(heavy["wins"][role]) > Fraction(win) for role, win in light["wins"].items())
    assert Fraction(heavy["wins"]["warrior"]) == cases.PEER["new_warrior_vs_orc"]()


@pytest.mark.parametrize("name", ["goblin", "centaur", "vampire", "medusa"])
def test_quick_odds_are_right_for_a_lone_character_with_no_spell(name):
    party, monster = "cleric:5:armour1", MONSTERS[name]
    quick = QuickOdds(parse_party(party)).fighting(monster, monster.strikes_first)
    assert quick == pytest.approx(1 - best(party, name, may_flee=False).win, abs=0.001)


@pytest.mark.parametrize("names", [("skeleton", "dragon"), ("dragon", "skeleton")])
def test_the_simulated_wizard_keeps_his_spell_as_the_exact_one_does(names):
    party, (first, second) = parse_party("cleric:4,wizard:1"), (MONSTERS[name] for name in names)
    start = first_position(party, first)
    (exact, _), *_ = PartySolver(Fight(party, first, waiting=(second,))).options(start)
    quick = quick_adviser(BOWL).tactics(party, (first, second), 0, "round")(start)
    assert quick.act == exact.act == ("sleep" if first.name == "dragon" else "fight")


@pytest.mark.slow
def test_the_simulated_party_loses_little_beside_the_exact_orders():
    _, lost = zip(*shortfalls(fights_met(12)), strict=True)
    assert sum(lost) / len(lost) < 0.01
