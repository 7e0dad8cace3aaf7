from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.locale.messages import speaking
from advisor.maps.map_file import read_map
from advisor.maps.paths import cheapest_path, distances
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary

KINDS = Vocabulary("kind", {"road": ("road", "route"), "inn": ("inn", "auberge")})
HEADER = "place,kind,links,one way\n"
CLEAN = HEADER + "Old Inn,inn,a b,\na,road,b,\nb,road,,c\nc,road,old inn,\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "map.csv"
        path.write_bytes(text.encode(encoding))
        return read_map(path, KINDS, **options)

    return read


def test_links_run_both_ways_and_one_way_passages_do_not(read):
    assert read(CLEAN).exits == {
        "Old Inn": ("a", "b", "c"),
        "a": ("Old Inn", "b"),
        "b": ("Old Inn", "a", "c"),
        "c": ("Old Inn",),
    }


def test_a_french_spreadsheet_reads_like_the_clean_file(read):
    saved = (
        "Ma carte;;;;\r\n\r\nForme;Lieu;Notes;Sens unique;Liens\r\n"
        "AUBERGE;Old Inn;départ;;B, A\r\nRoute;a;;;b\r\n;;;;\r\nroute; b ;;C;a\r\nroute;c;;;OLD-INN"
    )
    theirs, clean = read(saved, "cp1252"), read(CLEAN)
    assert (theirs.exits, theirs.kinds) == (clean.exits, clean.kinds)


def test_two_numbers_are_not_run_together_into_a_third(read):
    assert read(HEADER + "1,road,\n2,road,\n12,road,\nx,inn,1 2").exits["x"] == ("1", "2")


def test_only_a_comment_marks_a_map_as_invented(read):
    assert read("# Invented, as an example\n" + CLEAN).invented
    assert not read(CLEAN + "invented,road,a").invented


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("d,road,old imn", "line 6, column links: unknown place 'old imn'; did you mean 'Old Inn'"),
        ("d,road,a zz", "unknown place 'zz'"),
        ("d,raod,a", "column kind: unknown kind 'raod'; did you mean 'road'"),
        ("A,road,b", "'A' is already on line 3"),
        ("d,road,d", "linked to itself"),
        (",road,a", "has no name"),
        ("d\x1b[2J,road,a", "cannot be a name"),
        ("d" * 41 + ",road,a", "the limit is 40"),
        ("d,road,a,a", "one-way here"),
    ],
)
def test_a_faulty_row_is_refused_with_its_line(read, row, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(CLEAN + row)


def test_limits_are_named(read):
    with pytest.raises(BadInput, match="the limit is 3"):
        read(CLEAN, max_places=3)
    with pytest.raises(BadInput, match="the limit is 20"):
        read(CLEAN + "".join(f"p{n},road,a\n" for n in range(20)))


def test_a_game_can_require_one_start_from_which_all_is_reached(read):
    assert read(CLEAN).only("inn") == "Old Inn"
    read(CLEAN).require_reachable("c")
    with pytest.raises(BadInput, match="line 6: 'd' is a second inn"):
        read(CLEAN + "d,inn,a").only("inn")
    with pytest.raises(BadInput, match="line 6: no way leads from 'a' to 'd'"):
        read(CLEAN + "d,road,,a").require_reachable("a")


@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(0, 9)))
def test_shortest_ways_match_trying_every_way(prices):
    ways = [(0, *via, 4) for size in range(4) for via in permutations((1, 2, 3), size)]
    ways = [way for way in ways if all(step in prices for step in pairwise(way))]

    def cost(way):
        return sum(prices[step] for step in pairwise(way))

    def moves(place):
        return [(to, price) for (origin, to), price in prices.items() if origin == place]

    found = cheapest_path(0, lambda place: place == 4, moves)
    assert (found and cost(found)) == min(map(cost, ways), default=None)
    steps = distances(0, lambda place: [to for to, _ in moves(place)])
    assert steps.get(4) == min((len(way) - 1 for way in ways), default=None)


def test_a_french_spreadsheets_decimals_are_places_and_not_lists(read):
    clean = {"1": ("2",), "2": ("1", "3"), "3": ("2",)}
    assert read("place;kind;links\n1;inn;2,0\n2;road;3,00\n3;road;\n").exits == clean
    assert read("place;kind;links\n1,0;inn;2,0\n2,0;road;3,0\n3,0;road;\n").exits == clean
    beside_zero = read("place;kind;links\n0;road;\n1;inn;2,0\n2;road;\n")
    assert beside_zero.exits["1"] == ("0", "2")


def test_a_fault_is_told_in_french_with_the_games_own_word(read):
    with speaking("fr"), pytest.raises(BadInput, match=r"deuxième lieu du type «\sauberge\s»"):
        read(CLEAN + "d,inn,a").only("inn", "auberge")
