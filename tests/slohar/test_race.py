from fractions import Fraction
from functools import cache

import pytest

from advisor.slohar.castle import read_castle
from advisor.slohar.moves import Pawn, landings
from advisor.slohar.race import Race, RaceSetting
from benchmarks.reference import reference
from benchmarks.slohar import GEAR, MINE, corridor

REFERENCE = reference("slohar")
NO_SHOPS = "tests/data/releases/1.0.0/inputs/slohar/castle.csv"
HEADER = "place,kind,level,links,one_way\n"
# From s by a to the junction j: on to the exit e, up the dead end d, or through the passage p.
SMALL = HEADER + (
    "s,start,,a\na,plain,,j\nj,plain,,r d,p\nd,shop\nr,red,3,b\nb,barrier,2,c\n"
    "c,blue,,f\nf,red,2,g\ng,barrier,1,e\ne,exit\np,passage,,,q\nq,red,3,h\nh,plain,,i\ni,red,1,c\n"
)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "map.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def route(advisor, saved):
    return lambda text, *words: advisor.json("slohar", "route", saved(text), *GEAR.split(), *words)


@pytest.mark.parametrize(
    ("pawn", "roll", "ends"),
    [
        (Pawn("s"), 3, "dpr"),
        (Pawn("s"), 5, "bdh"),
        (Pawn("d", "j"), 2, "apr"),
        (Pawn("i", "c"), 6, "q"),
        (Pawn("g", "f"), 12, "e"),
        (Pawn("c", "f"), 2, "bh"),
    ],
)
def test_moves_never_reverse_and_stop_at_barriers_dead_ends_and_exits(saved, pawn, roll, ends):
    reached = landings(read_castle(saved(SMALL)), pawn)[roll]
    assert "".join(sorted(end.square for end in reached)) == ends


def test_an_open_corridor_takes_the_reference_turns():
    race = Race(corridor(0, 30, {30: "exit"}), Pawn("0"), RaceSetting(MINE, 15, 20))
    assert race.odds.survival == 1
    assert race.odds.turns == pytest.approx(float(Fraction(REFERENCE["turns_for_30_squares"])))


def test_a_barrier_holds_until_it_is_won_unless_the_house_says_otherwise(route):
    text = HEADER + "s,start,,b\nb,barrier,2,e\ne,exit\n"
    held = float(Fraction(REFERENCE["barrier_until_won"]))
    assert route(text, "--life", 4)["survival"] == pytest.approx(held, abs=1e-9)
    free = route(text, "--life", 4, "--walk-on")
    assert (free["survival"], free["turns"], free["first"]) == (1, 2, 0.95)


@pytest.mark.parametrize("life", [2, 5])
def test_no_play_gets_out_first_more_often(saved, life):
    castle = read_castle(saved(SMALL))
    ends = cache(lambda pawn: landings(castle, pawn))

    @cache
    def before_roll(pawn, life, turns):
        rolls = [one + other for one in range(1, 7) for other in range(1, 7)]
        return sum(max(on(end, life, turns) for end in ends(pawn)[roll]) for roll in rolls) / 36

    @cache
    def on(pawn, life, turns):
        kind, level = castle.kinds[pawn.square], castle.levels.get(pawn.square, 0)
        if kind == "exit" or not turns:
            return kind == "exit"
        total = 0
        for wounds in MINE.weapon:
            go_on = on if kind == "barrier" and wounds < level else before_roll
            lives = [life - max(level - block, 0) for block in MINE.shield]
            total += sum(go_on(pawn, left, turns - 1) for left in lives if left > 0)
        return 0.75 * total / 36

    race = Race(castle, Pawn("s"), RaceSetting(MINE, life, rival_turns=4))
    assert race.odds.first == pytest.approx(before_roll(Pawn("s"), life, 50), abs=1e-6)
    best = max(on(end, life, 50) for end in ends(Pawn("s"))[4])
    assert race.branches(4)[0].odds.first == pytest.approx(best, abs=1e-6)


def test_the_healthy_storm_the_barrier_and_the_weak_go_round(route):
    around = "".join(f"{n},plain,,{n + 1}\n" for n in range(1, 60))
    text = HEADER + f"s,start,,b 1\nb,barrier,2,e\ne,exit,,60\n60,plain\n{around}"
    assert route(text, "--roll", 7)["options"][0]["to"] == "b"
    assert route(text, "--roll", 7, "--life", 1)["options"][0]["to"] == "7"


def test_equal_branches_are_equal_and_the_blue_one_comes_first(advisor, saved):
    text = HEADER + "s,start,,a c\na,plain,,b\nb,plain,,e\nc,plain,,d\nd,blue,,e\ne,exit\n"
    answer = advisor.text("slohar", "route", saved(text), *GEAR.split(), "--roll", 2)
    assert answer.startswith("Go to d (blue) by c")
    assert "As good: go to b" in answer
    assert "invented" not in answer


def test_a_barrier_that_the_weapon_cannot_beat_is_reported(advisor, saved):
    path = saved(HEADER + "s,start,,b\nb,barrier,4,e\ne,exit\n")
    for shield in ("0,0,0,0,0,0", "4,4,4,4,4,4"):
        words = ["slohar", "route", path, "--weapon", "0,1,1,2,2,3", "--shield", shield]
        assert "no exit can be reached" in advisor.refusal(*words, status=1)


def test_the_example_is_labelled_as_invented(advisor, root):
    text = advisor.text("slohar", "route", root / "examples/slohar/castle.csv", *GEAR.split())
    assert "invented" in text
    assert "game master are not modelled" in text


def test_a_french_spreadsheet_reads_like_the_clean_map(saved):
    clean = read_castle(saved(SMALL))
    french = SMALL.replace(HEADER, "Mon château\n\nCase,Type,Niveau,Liens,Sens unique\n")
    for word, mot in {"start": "Départ", "red": "ROUGE", "barrier": " barrage", ",": ";"}.items():
        french = french.replace(word, mot)
    assert read_castle(saved(french.replace("\n", "\r\n"), "cp1252")) == clean


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("r,red,3", "r,red,", "line 6, column level"),
        ("c,blue,", "c,blue,2", "line 8: a blue square has no enemy"),
        ("e,exit", "e,plain", "no square is of the kind exit"),
        ("s,start", "s,strat", "did you mean 'start'"),
        ("d,shop", "d,shop\nz,plain", "from a start to 'z'"),
        ("d,shop", "d,shop,,,z\nz,plain", "to an exit from 'z'"),
        ("p,passage,,,q", "p,passage,,q", "two-way link"),
    ],
)
def test_a_bad_map_is_refused(advisor, saved, old, new, complaint):
    path = saved(SMALL.replace(old, new))
    assert complaint in advisor.refusal("slohar", "route", path, *GEAR.split())


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--at zz", "--at: unknown place 'zz'"),
        ("--at e", "is an exit"),
        ("--at j --from p", "no step leads from 'p' to 'j'; use a, d, r"),
        ("--roll 13", "the limit is 12"),
    ],
)
def test_an_impossible_pawn_is_refused(advisor, saved, words, complaint):
    path = saved(SMALL)
    assert complaint in advisor.refusal("slohar", "route", path, *GEAR.split(), *words.split())


def test_an_oversized_race_is_refused(advisor, saved):
    path = saved(
        HEADER + "".join(f"{n},plain,,{n + 1}\n" for n in range(1100)) + "1100,exit\ns,start,,0"
    )
    words = ["slohar", "route", path, *GEAR.split(), "--life", 200]
    assert "the limit is 200,000" in advisor.refusal(*words)


def test_a_remote_risk_is_not_shown_as_none(advisor, root):
    route = ["slohar", "route", root / NO_SHOPS, "--life", 60]
    assert "out alive >99.9%" in advisor.text(*route, *GEAR.split())
    unbeatable = ["--weapon", "9,9,9,9,9,9", "--shield", "9,9,9,9,9,9"]
    assert "out alive 100%" in advisor.text(*route, *unbeatable)
