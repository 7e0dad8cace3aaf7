from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.heroquest import fights
from advisor.heroquest.cards import AMERICAN, EUROPEAN, WHITE
from advisor.heroquest.combat import attack_wounds
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import parse_sides
from benchmarks.heroquest import our_duel, peer_duel
from benchmarks.reference import chances


def solve(line_up, cards=EUROPEAN, **setting):
    return Fight(parse_sides(line_up, cards), Setting(cards, **setting))


def least_deaths(heroes, monsters):
    """Every choice of target tried, and the rounds in which nothing happens iterated away."""
    strikers = sorted(range(len(monsters)), key=lambda m: -monsters[m].attack_dice)

    def hit(bodies, index, attacker, defender):
        for n, p in attack_wounds(attacker, defender).items():
            yield float(p), (*bodies[:index], max(bodies[index] - n, 0), *bodies[index + 1 :])

    def choices(ours, theirs, turn):
        if turn < len(heroes):
            targets = [m for m in range(len(monsters)) if theirs[m] and ours[turn]]
            blows = [hit(theirs, m, heroes[turn], monsters[m]) for m in targets]
            return [[(p, ours, left) for p, left in each] for each in blows]
        m = strikers[turn - len(heroes)]
        victim = min((h for h in range(len(heroes)) if ours[h]), key=ours.__getitem__)
        blows = hit(ours, victim, monsters[m], heroes[victim])
        return [[(p, left, theirs) for p, left in blows]] if theirs[m] else []

    @cache
    def deaths(ours, theirs):
        turns = len(heroes) + len(monsters)
        values = [ours.count(0)] * turns
        if any(ours) and any(theirs):
            options = [choices(ours, theirs, t) or [[(1, ours, theirs)]] for t in range(turns)]
            for turn in [*reversed(range(turns))] * 40:
                values[turn] = min(
                    sum(
                        p
                        * (values if (o, t) == (ours, theirs) else deaths(o, t))[(turn + 1) % turns]
                        for p, o, t in option
                    )
                    for option in options[turn]
                )
        return values

    return deaths(*(tuple(figure.body for figure in side) for side in (heroes, monsters)))[0]


def test_the_barbarian_against_a_goblin(advisor):
    answer = advisor.json("heroquest", "fight", "barbarian", "goblin")
    fight = solve("barbarian goblin").odds()
    assert (answer["win"], answer["body_lost"]) == (str(fight.win), str(fight.body_lost))
    # He misses 3/16 of the time and then takes 5/9 wounds; the cap at 8 Body takes a hair off.
    assert 0 < Fraction(3, 13) * Fraction(5, 9) - fight.body_lost < 1e-6
    assert ">99.9%" in advisor.text("heroquest", "fight", "barbarian", "goblin")


@settings(max_examples=20)
@given(st.integers(1, 4), st.integers(1, 6), st.integers(0, 4), st.booleans())
def test_duels_agree_with_icepool(attack, body, defend, monsters_first):
    ours = our_duel(attack, body, defend, monsters_first)
    theirs = peer_duel(attack, body, defend, monsters_first)
    assert {left: p for (left,), p in ours.bodies.items()} == chances(theirs)
    assert ours.body_lost == body - theirs.mean()


@pytest.mark.parametrize(
    "line_up", ["elf goblin gargoyle orc", "dwarf:body=3 wizard:body=2 goblin mummy zombie"]
)
def test_no_choice_of_targets_does_better(line_up):
    best = least_deaths(*parse_sides(line_up, AMERICAN))
    fight = solve(line_up, AMERICAN)
    assert float(fight.odds().deaths) == pytest.approx(best, abs=1e-9)
    for risk, action in fight.options():
        assert float(fight.odds(action).deaths) == pytest.approx(float(risk))


def test_the_fragile_and_dangerous_die_first(advisor):
    answer = advisor.json(
        "heroquest", "fight", "dwarf", "zombie", "orc:attack=5,defend=0", "goblin"
    )
    assert answer["order"] == ["orc", "goblin", "zombie"]


def test_floats_stay_within_their_stated_error(monkeypatch):
    exact = solve("dwarf elf:healing orc mummy").odds()
    monkeypatch.setattr(fights, "_MAX_EXACT_WORK", 0)
    rough = solve("dwarf elf:healing orc mummy").odds()
    assert (type(exact.win), type(rough.win)) == (Fraction, float)
    assert rough[:4] == pytest.approx([*map(float, exact[:4])], abs=fights.FLOAT_ERROR / 1000)


@pytest.mark.parametrize("value", ["attack", "defend", "body"])
def test_a_better_hero_never_wins_less(value):
    wins = [solve(f"elf:{value}={n} orc goblin").odds().win for n in range(1, 6)]
    assert all(worse < better for worse, better in pairwise(wins))


def test_each_free_card_helps():
    cards = ["healing", "strength", "genie", "ball-of-flame"]
    line_ups = [f"wizard:{','.join(cards[:n])} 2 orcs" for n in range(len(cards) + 1)]
    wins = [solve(line_up, price=Fraction(0)).odds().win for line_up in line_ups]
    assert all(worse < better for worse, better in pairwise(wins))


def test_a_spell_is_kept_when_it_does_not_pay(advisor):
    easy = advisor.text("heroquest", "fight", "elf:genie,body=20", "goblin")
    assert easy.startswith("Elf: attack the goblin")
    assert "keep it" in easy
    hard = advisor.text("heroquest", "fight", "wizard:genie,body=1", "gargoyle")
    assert hard.startswith("Wizard: cast Genie on the gargoyle")


def test_holy_water_kills_only_the_undead():
    assert solve("wizard:holy-water mummy").odds().win == 1
    assert solve("wizard:holy-water orc").odds() == solve("wizard orc").odds()


def test_the_spell_shield_is_a_setting():
    line_up = "wizard:ball-of-flame,attack=0 orc:attack=0"
    assert solve(line_up).odds().win == Fraction(35, 36)
    assert solve(line_up, EUROPEAN._replace(spell_shield=WHITE)).odds().win == Fraction(8, 9)


def test_a_doorway_lets_one_monster_strike():
    in_turn = sum(
        p * solve(f"elf:body={left} orc", monsters_first=True).odds().win
        for (left,), p in solve("elf orc").odds().bodies.items()
        if left
    )
    assert solve("elf 2 orcs", at_once=1).odds().win == in_turn


def test_the_hero_in_front_shields_the_wizard():
    front, gang = (solve("barbarian wizard 2 orcs", victim=v).odds() for v in ("first", "weakest"))
    assert front.deaths < gang.deaths
    assert all(wizard == 4 for barbarian, wizard in front.bodies if barbarian)


def test_a_stalemate_is_reported(advisor):
    words = ["heroquest", "fight", "elf:attack=0", "orc:attack=0"]
    assert advisor.text(*words).startswith("Stalemate")
    assert [advisor.json(*words)[key] for key in ("win", "stalemate")] == ["0", "1"]
    assert solve("wizard:fire-of-wrath,pit orc:attack=0").odds().stalemate == Fraction(1, 6)


def test_equal_targets_are_shown_as_equal(advisor):
    assert "As good: attack the" in advisor.text(
        "heroquest", "fight", "elf", "fimir", "fimir:mind=9"
    )


def test_a_fight_too_large_to_search_says_so(advisor, monkeypatch):
    monkeypatch.setattr(fights, "_MAX_CARD_WORK", 15_000)
    kinds = ["goblin", "orc", "fimir", "skeleton", "zombie", "mummy", "gargoyle"]
    words = ["heroquest", "fight", "dwarf", "wizard:fire,air", *kinds, "--edition", "us"]
    text = advisor.text(*words)
    assert text.count("Not proved best") == 2
    assert "Of no use in a fight: Swift Wind" in text
    assert max(map(len, text.splitlines())) <= 100
    answer = advisor.json(*words)
    assert (answer["proved_best"], answer["error"]) == (False, 1e-9)
