from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.drachen.armed_hero import ArmedHero
from advisor.drachen.lair import Aids, Challenger, Lair, dragon_odds, lair_odds
from advisor.drachen.race import Race, Rival
from advisor.drachen.race_advice import advise_race
from advisor.drachen.skills import Roll, pass_chance

HERO = "--dice 3 --value 8 --life 4 --dragon-life 5"
RIVAL = "--rival-dice 3 --rival-life 4 --rival-value"
GUARDS = st.none() | st.builds(Roll, st.integers(2, 3), st.integers(3, 9))
LIVES = st.integers(1, 3)


@pytest.fixture
def ask(advisor):
    return lambda words: advisor.json("drachen", *words.split())


def test_one_cure_follows_another(ask, advisor):
    best = ask("heal --herbalist 0 --gold 3 --home 9")["options"][0]
    assert best == {
        "place": "herbalist",
        "then": "home",
        "healed": "1",
        "turns": "49/27",
        "gold": "13/9",
    }
    # A turn to her, and a third of the time one back, two home and one of rest.
    assert ask("heal --herbalist 1 --gold 1 --home 2")["options"][0]["turns"] == "7/3"
    assert "come back" in advisor.text("drachen", "heal", "--herbalist=1", "--gold=1", "--home=2")


def test_a_paladin_heals_himself_on_the_way(ask):
    # Three tries on the road all work 125 times in 216; else the healer needs 6/5 tries.
    best = ask("heal --paladin 3 --healer 4")["options"][0]
    assert (best["then"], Fraction(best["turns"])) == ("healer", 3 + Fraction(91, 216) * 6 / 5)


SPELLS = st.lists(st.sampled_from([4, 5]), max_size=2).map(tuple)


@given(GUARDS, LIVES, st.builds(Aids, st.integers(0, 2), st.integers(0, 2), SPELLS))
def test_no_use_of_the_wares_does_better(guard, life, aids):
    def uses(dice, spells):
        return [(dice, spells), *((n, spells[:i] + spells[i + 1 :]) for i, n in enumerate(spells))]

    @cache
    def dragon(life, its, spells):
        if not (life and its):
            return life > 0
        return max(
            pass_chance(dice, 6) * dragon(life, its - 1, left)
            + (1 - pass_chance(dice, 6)) * dragon(life - 1, its, left)
            for dice, left in uses(2, spells)
        )

    @cache
    def gate(life, armour, potions, spells):
        if not life:
            return 0
        if not guard:
            return dragon((3 if potions else life) + armour, 3, spells)
        chances = [gate(3, armour, potions - 1, spells)] if potions else []
        for dice, left in uses(guard.dice, spells):
            passes = pass_chance(dice, guard.target)
            inside = dragon((3 if potions else life) + armour, 3, left)
            dented = gate(life, armour - 1, potions, left) if armour else 0
            wounded = max(gate(life - 1, armour, potions, left), dented)
            chances.append(passes * inside + (1 - passes) * wounded)
        return max(chances)

    assert lair_odds(Challenger(2, 9, life, 3, aids), Lair(3, 0, guard)).win == gate(life, *aids)


def test_a_wounded_hero_buys_the_potion_and_two_spells_beat_one(ask):
    wounded = "--dice 3 --value 9 --life 1 --full-life 4 --dragon-life 4 --dragon-man 3:8:-3"
    assert ask(f"market potion@2 armour+2@2 --gold 2 {wounded}")["options"][0]["buy"] == ["potion"]
    hero = "--dice 2 --value 9 --life 3 --dragon-life 3 --rope"
    best = ask(f"market experience@1 great-experience@1 --gold 2 {hero}")["options"][0]
    assert (len(best["buy"]), round(float(Fraction(best["win"])), 3)) == (2, 0.69)


def test_the_rope_avoids_the_dragon_man_and_an_answer_says_when_he_is_left_out(ask, advisor):
    guarded = ask(f"dragon {HERO} --dragon-man 3:8:-3")
    assert Fraction(guarded["win"]) < Fraction(guarded["with_rope"])
    assert ask(f"dragon {HERO} --dragon-man 3:8:-3 --rope")["win"] == guarded["with_rope"]
    assert "Dragon-Man is not counted" in advisor.text("drachen", "dragon", *HERO.split())
    assert "Dragon-Man" not in advisor.text("drachen", "dragon", *HERO.split(), "--rope")


def test_the_market_keeps_to_the_purse_and_to_four_items(ask):
    def bought(words):
        offer = "potion@1 corde@2 armure+2@3 renforcement@4"
        return ask(f"market {offer} {HERO} --dragon-man 2:4 {words}")["options"][0]["buy"]

    assert bought("--gold 20") == ["armour", "rope", "strengthening"]
    assert bought("--gold 2") == ["rope"]
    assert bought("--gold 20 --carried 4") == ["strengthening"]
    assert bought("--gold 0") == []


@pytest.mark.parametrize(
    ("rival", "deeds"),
    [
        ("11 --rival-turns 20", ["lesson", "lesson", "heal", "attack"]),
        ("11 --rival-turns 6", ["lesson", "heal", "attack"]),
        ("11 --rival-turns 20 --away 5", ["lesson", "lesson", "heal", "attack"]),
        ("11 --rival-turns 1", ["attack"]),
        ("5 --rival-turns 1 --worth 1", ["hold back"]),
    ],
)
def test_the_rival_sets_the_pace(ask, rival, deeds):
    words = f"race {HERO} --other-cubes 2 --lesson-turns 3 --heal-turns 2 {RIVAL} {rival}"
    assert ask(words)["options"][0]["deeds"] == deeds


def test_a_hero_who_cannot_get_there_first_is_not_told_to_attack(ask, advisor):
    words = f"race {HERO} {RIVAL} 9 --rival-turns 6 --away"
    assert ask(f"{words} 6")["options"][0]["deeds"] == ["attack"]
    assert [one["deeds"] for one in ask(f"{words} 7")["options"]] == [["hold back"]]
    assert "Make for the lair" in advisor.text("drachen", *words.split(), 7)
    assert "Make for the lair" not in advisor.text("drachen", *words.split(), 11)


def test_the_last_challenge_allows_four_turns(ask):
    def deeds(words):
        return [
            one["deeds"]
            for one in ask(f"race {HERO} --last-turns 4 --worth 0.1 {words}")["options"]
        ]

    assert deeds("--away 4") == deeds("--away 3 --dragon-man 5:11") == [["attack"], ["hold back"]]
    assert deeds("--away 5") == deeds("--away 4 --dragon-man 5:11") == [["hold back"]]
    assert deeds("--full-life 5 --other-cubes 2 --lesson-turns 2 --heal-turns 9 --away 3") == deeds(
        ""
    )


@given(GUARDS, LIVES, st.integers(1, 5), st.integers(1, 3), st.integers(5, 10))
def test_no_play_turn_by_turn_does_better_in_the_race(guard, life, turns, away, rival_value):
    minor, fails = Fraction(1, 3), 1 - dragon_odds(2, rival_value, 3, 2).win

    def after(turn, *state):
        """The worth once this turn of the hero's is over."""
        return (fails if turn == turns else 1) * (
            minor if turn == turns + 4 else best(turn + 1, *state)
        )

    @cache
    def best(turn, life, value, away, busy, inside):
        wins = dragon_odds(2, value, life, 2).win
        if inside:
            return wins
        if busy:
            return after(turn, life, value, away, busy - 1, False)
        worths = [after(turn, life, value, max(away - 1, 1), 0, False)]
        worths += [after(turn, 3, value, away, 1, False)]
        worths += (
            [after(turn, life - 1, value + 1, away, 1, False)] if life > 1 and value < 10 else []
        )
        if away == 1 and not guard:
            worths.append(wins)
        elif away == 1 and turn < turns + 4:
            stung = after(turn, life - 1, value, 1, 0, False) if life > 1 else 0
            through = after(turn, life, value, 1, 0, True)
            worths.append(guard.passes * through + (1 - guard.passes) * stung)
        return max(worths)

    rival = Rival(2, rival_value, 3, turns)
    race = Race(ArmedHero(8, life, 3, 2, 2), Lair(2, 0, guard), rival, away, 2, 2, minor)
    assert advise_race(race).options[0].worth == best(1, life, 8, away, 0, False)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (f"race {HERO}", "or else --last-turns"),
        (f"race {HERO} --last-turns 2 --rival-life 3", "your rival is dead"),
        (f"race {HERO} --last-turns 2 --full-life 21", "the limit is 20"),
        (f"dragon {HERO} --dragon-man 2:7 --full-life 21", "the limit is 20"),
        (f"market potion {HERO} --gold 1", "write potion@2"),
        (f"market armour@2 {HERO} --gold 1", "armour+2@3"),
        (f"market potoin@2 {HERO} --gold 1", "did you mean 'potion'"),
        (f"market rope@1 rope@1 rope@1 rope@1 rope@1 {HERO} --gold 1", "a market offers 4"),
    ],
)
def test_bad_input_gets_one_line(advisor, words, complaint):
    assert complaint in advisor.refusal("drachen", *words.split())
