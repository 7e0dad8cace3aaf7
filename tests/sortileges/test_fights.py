from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.sortileges.party import first_position, recruit
from advisor.sortileges.party_solver import ERROR, PartySolver
from advisor.sortileges.rounds import Fight, Stakes
from advisor.sortileges.rules import MONSTERS, ROLES
from advisor.sortileges.solo_solver import SoloSolver
from advisor.sortileges.typed import parse_party
from benchmarks import sortileges as cases
from benchmarks.reference import as_stored, reference

REFERENCE = reference("sortileges")
CHARACTERS = st.builds(
    lambda role, life, bonus, armour: recruit(role, life)._replace(bonus=bonus, armour=armour),
    *(st.sampled_from(list(ROLES)), st.integers(1, 4), st.integers(0, 2), st.integers(0, 4)),
)
STAKES = st.sampled_from([Stakes(), Stakes(Fraction(1, 8), Fraction(1, 16))])
FOES = st.sampled_from(list(MONSTERS.values()))


def best(fight, solver=SoloSolver):
    return solver(fight).options(first_position(fight.party, fight.monster))[0][1]


@pytest.mark.parametrize("case", REFERENCE)
def test_reference_cases_agree_with_us_and_with_icepool(case):
    assert as_stored(cases.OURS[case]()) == REFERENCE[case] == as_stored(cases.PEER[case]())


@pytest.mark.parametrize("name", ["skeleton", "ghoul", "centaur", "chimera", "vampire", "ghost"])
def test_lone_fights_agree_with_icepool(name):
    monster, d = MONSTERS[name], cases.d
    taken = sum(cases.peer_blow(4, d(blow.sides) + blow.plus - 1) for blow in monster.blows)
    life = (5 - taken).clip(0, None) if monster.strikes_first else 5
    theirs = cases.peer_fight(life, cases.peer_blow(monster.hit_on, d(6) + 1), monster.life, taken)
    assert best(Fight(parse_party("cleric:5:mace+1:armour1"), monster, False)).win == theirs


@given(CHARACTERS, st.lists(FOES, min_size=1, max_size=2), st.booleans(), st.booleans(), STAKES)
def test_floats_agree_with_fractions_for_one_character(character, foes, may_flee, may_burn, stakes):
    fight = Fight((character,), foes[0], may_flee, may_burn, "survivors", tuple(foes[1:]), stakes)
    assert best(fight, PartySolver) == pytest.approx(best(fight), abs=ERROR)


@given(CHARACTERS, FOES, st.sampled_from(["life", "armour", "bonus", "strong"]))
def test_more_help_never_lowers_the_odds(character, monster, aid):
    helped = character._replace(**{aid: getattr(character, aid) + 1})
    before, after = (best(Fight((c,), monster, False, goal="win")) for c in (character, helped))
    assert after.win >= before.win


def naive_rounds(party, monster, may_flee):
    """Orders and their outcomes, from the rules alone. A final position is its worth.

    A fight that has begun is fled only from a sleeping monster.
    """

    def blow(hit_on, dice, armour=0):
        chance = (7 - hit_on) / 6
        faces = range(1 + dice.plus, dice.sides + dice.plus + 1)
        return [(1 - chance, None), *((chance / dice.sides, max(f - armour, 0)) for f in faces)]

    def swings(rank):
        for hits in product(*(blow(monster.hit_on, party[i].damage) for i in rank)):
            chance = 1
            for p, _ in hits:
                chance *= p
            hit = [i for i, (_, wounds) in zip(rank, hits, strict=True) if wounds]
            yield chance, sum(wounds or 0 for _, wounds in hits), hit

    def strikes(lives, exposed):
        for i in exposed:
            for p, wounds in blow(party[i].hit_on, monster.blows[0], party[i].armour):
                hurt = (*lives[:i], max(lives[i] - (wounds or 0), 0), *lives[i + 1 :])
                spell = 1 / 3 if monster.power and wounds is not None and hurt[i] else 0
                yield p * (1 - spell) / len(exposed), hurt, None
                if spell and monster.power == "lulls":
                    yield p * spell / len(exposed), hurt, i
                elif spell:
                    yield p * spell / len(exposed), (*lives[:i], 0, *lives[i + 1 :]), None

    def standing(lives):
        return [i for i, life in enumerate(lives) if life]

    def exchange(lives, foe, front, sleeper, wait, dozes, dozes_next):
        back = [i for i in standing(lives) if i not in front and i != sleeper]
        for p, wounds, hit in swings([i for i in front if i != sleeper]):
            exposed = [i for i in front if i not in hit] or front
            spared = dozes or wounds >= foe
            for q, after, lulled in [(1, lives, None)] if spared else strikes(lives, exposed):
                for r, more, _ in swings(back):
                    left = foe - wounds - more
                    end = len(standing(after)) if may_flee else 1
                    yield p * q * r, (after, left, wait, dozes_next, lulled) if left > 0 else end

    @cache
    def orders(lives, foe, wait, dozes, sleeper, opening=False):
        alive, later, found = standing(lives), max(wait - 1, 0), []
        for front in combinations(alive, min(2, len(alive))) if alive else ():
            found.append(list(exchange(lives, foe, front, sleeper, later, dozes, False)))
            if not wait and any(party[i].role == "wizard" and i != sleeper for i in alive):
                found.append(
                    [
                        (p * (1 if works else 2) / 3, to)
                        for works in (True, False)
                        for p, to in exchange(lives, foe, front, sleeper, 4, works, works)
                    ]
                )
            if may_flee and sleeper is None and dozes:
                found.append([(1, len(alive))])
            elif may_flee and opening:
                away = max(3 - monster.speed, 0) / 3
                caught = [(p, (hurt, foe, later, False, z)) for p, hurt, z in strikes(lives, front)]
                found.append([(away, len(alive)), *((p * (1 - away), to) for p, to in caught)])
        return found

    return orders


@pytest.mark.parametrize(
    ("party", "name", "may_flee"),
    [
        ("warrior:2,cleric:1,thief:1,wizard:1", "ghoul", True),
        ("warrior:2:armour1,thief:1,wizard:1", "sorcerer", True),
        ("warrior:2,cleric:2:armour2,wizard:1", "medusa", False),
    ],
)
def test_a_party_agrees_with_a_naive_search_of_every_die(party, name, may_flee):
    party, monster = parse_party(party), MONSTERS[name]._replace(life=3, strikes_first=False)
    orders = naive_rounds(party, monster, may_flee)

    @cache
    def merged(position):
        tables = []
        for outcomes in orders(*position):
            tables.append({})
            for p, to in outcomes:
                tables[-1][to] = tables[-1].get(to, 0) + p
        return tables

    @cache
    def worth(position, rounds):
        if isinstance(position, int) or not rounds:
            return position if rounds else 0
        means = (sum(p * worth(to, rounds - 1) for to, p in t.items()) for t in merged(position))
        return max(means, default=0)

    ours = best(
        Fight(party, monster, may_flee, goal="survivors" if may_flee else "win"), PartySolver
    )
    start = (tuple(one.life for one in party), monster.life, 0, False, None, True)
    assert (ours.survivors if may_flee else ours.win) == pytest.approx(worth(start, 30), abs=ERROR)


def test_the_fixed_call_answers_with_a_fraction(advisor):
    answer = advisor.json("sortileges", "fight", "orc", "--party", "warrior:8", "--no-flee")
    d = cases.d
    assert answer["win"] == str(
        cases.peer_fight(8, cases.peer_blow(3, d(6)), 3, cases.peer_blow(5, d(6)))
    )
    assert Fraction(answer["win"]) + Fraction(answer["defeat"]) == 1


@pytest.mark.parametrize("name", MONSTERS)
def test_a_party_gets_labelled_advice_against_every_monster(advisor, name):
    text = advisor.text(
        "sortileges", "fight", name, "--party", "warrior:2,thief:1,wizard:1", "--landing", "round"
    )
    assert "floating point" in text
    assert ("100%" in text) == (MONSTERS[name].speed == 0)
    assert max(map(len, text.splitlines())) <= 100


def test_the_frail_are_pulled_back_and_the_doomed_run(advisor):
    words = ("sortileges", "fight", "giant", "--party", "thief:1,warrior:9,cleric:7")
    assert advisor.json(*words)["options"][0]["front"] == ["warrior", "cleric"]
    assert advisor.text("sortileges", "fight", "troll", "--party", "thief:2").startswith("Flee")


def test_even_a_balrog_cannot_pursue_in_its_sleep(advisor):
    words = ("sortileges", "fight", "balrog", "--party", "wizard:2")
    assert advisor.json(*words, "--asleep")["escape"] == "1"
    assert [option["act"] for option in advisor.json(*words)["options"]] == ["fight"]
    assert advisor.json(*words, "--engaged")["options"][0]["act"] == "sleep"


def test_a_spell_is_not_spent_where_it_changes_nothing(advisor):
    text = advisor.text("sortileges", "fight", "skeleton", "--party", "wizard:3:armour3")
    assert text.startswith("Fight ")
    assert "As good: cast sleep" in text


@pytest.mark.parametrize("party", ["warrior:8:armour3", "warrior:2:armour3,thief:2,wizard:1"])
def test_a_fight_that_nobody_can_win_is_a_stalemate(advisor, party):
    words = ("sortileges", "fight", "mummy", "--party", party, "--no-flee")
    assert float(advisor.json(*words)["stalemate"]) == pytest.approx(1)
    assert "stalemate" in advisor.text(*words)


def test_fire_is_the_one_way_to_kill_a_ghost_without_a_magic_weapon(advisor):
    words = ("sortileges", "fight", "ghost", "--party", "wizard:1:armour4", "--no-flee")
    assert (advisor.json(*words)["win"], advisor.json(*words, "--burn")["win"]) == ("0", "1")


def test_rounding_never_takes_a_chance_past_one(advisor):
    party = "warrior:8:armour9,thief:3:armour9"
    answer = advisor.json("sortileges", "fight", "orc", "--party", party, "--no-flee")
    assert 1 - answer["error"] < answer["win"] <= 1
    assert answer["survivors"] <= 2
