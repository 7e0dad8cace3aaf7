from fractions import Fraction
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from advisor.sortileges.board import read_board
from advisor.sortileges.expedition import Expedition, Plan, Setup
from advisor.sortileges.points import risk
from advisor.sortileges.quick_advice import quick_adviser
from advisor.sortileges.routes import Router
from advisor.sortileges.rules import BOWL
from advisor.sortileges.typed import parse_party
from benchmarks.sortileges import EXAMPLE

HEADER = "place,kind,links,castle,fountain,one way\nhome,village,\n"


@pytest.fixture
def written(tmp_path):
    def write(rows):
        (tmp_path / "map.csv").write_text(HEADER + rows)
        return tmp_path / "map.csv"

    return write


def results(path, party, bowl, rooms=9, games=3000):
    board, party = read_board(path), parse_party(party)
    thief = any(character.role == "thief" for character in party)
    setup = Setup(board, Router(board, bowl).itinerary("home", (), thief), party, bowl)
    dice = Random(1)
    return [Expedition(dice, setup, quick_adviser(bowl)).play(Plan(rooms)) for _ in range(games)]


def test_the_safest_route_beats_every_other_path():
    board = read_board(EXAMPLE)
    dangers = {p: risk(p, BOWL).monsters + risk(p, BOWL).trap for p in set(board.points.values())}

    def paths(path):
        yield path
        for place in set(board.exits[path[-1]]) - set(path):
            yield from paths([*path, place])

    every, router = list(paths(["village"])), Router(board, BOWL)
    for goal in board.points:
        least = min(
            sum(dangers[board.points[p]] for p in way[1:]) for way in every if way[-1] == goal
        )
        assert router.routes("village", {goal})[0].dangers == least


def test_a_long_quiet_way_beats_a_short_risky_one(advisor, written):
    path = written("a,square,home gate\nb,round,home\nc,round,b\ngate,triangle,c,yes\n")
    safe, short = advisor.json("sortileges", "route", path)["options"]
    assert (safe["places"], safe["quiet"]) == (["home", "b", "c", "gate"], "2/3")
    assert short["places"] == ["home", "a", "gate"]
    home = advisor.json("sortileges", "route", path, "--at", "GATE")["options"][0]
    assert (home["places"][-1], home["dangers"]) == ("home", "0")


def test_the_itinerary_follows_links_and_sees_the_magic_room_only_with_a_thief():
    board = read_board(EXAMPLE)
    for thief in (True, False):
        itinerary = Router(board, BOWL).itinerary("village", ["crypt"], thief)
        assert all(b in board.exits[a] for a, b in pairwise(itinerary.walk))
        assert itinerary.rooms <= set(itinerary.walk)
        assert (len(itinerary.rooms), "sanctum" in itinerary.walk) == (5 + thief, thief)


def test_a_party_proof_against_monsters_dies_only_by_the_trap(written):
    played = results(written("hall,room,home"), "warrior:1:armour9", {"orc": 5})
    assert fmean(one.survivors for one in played) == pytest.approx(5 / 6, abs=0.025)


def test_the_magic_room_yields_its_treasure_to_a_party_that_cannot_lose(written):
    # The dragon cannot be fled, so the gems are always won; they are worth 235/6 on average.
    played = results(written("den,magic room,home"), "thief:30:armour9", {"dragon": 1, "gems": 1})
    assert {one.survivors for one in played} == {1}
    assert fmean(one.gold for one in played) == pytest.approx(Fraction(235, 6), abs=1)


def test_gems_cannot_be_kept_outdoors_and_the_dead_bring_nothing_home(written):
    path = written("road,square,home\nhall,room,road")
    bowl = {"orc": 1, "gems": 50}
    gold = fmean(one.gold > 0 for one in results(path, "warrior:30:armour9", bowl))
    assert gold == pytest.approx(risk("room", bowl).treasure, abs=0.03)
    assert not any(one.gold for one in results(path, "wizard:1", bowl) if not one.survivors)


@pytest.mark.parametrize("monster", ["medusa", "succubus", "sorcerer", "ghost"])
def test_expeditions_end_whatever_the_power_and_the_find(written, monster):
    path = written("a,square,home,yes\nb,room,a,,yes\nc,magic room,b\nd,room,a")
    bowl = {monster: 6, "flask": 2, "ring": 2, "weapon": 2, "armour": 1}
    played = results(path, "warrior,cleric,thief,wizard", bowl, games=200)
    assert {3, 4} <= {one.survivors for one in played} <= set(range(5))


def test_a_forecast_is_labelled_and_the_same_with_any_number_of_workers(advisor):
    words = ("sortileges", "expedition", EXAMPLE, "--games", 100, "--seed", 3)
    answer = advisor.json(*words, "--workers", 1)
    assert answer == advisor.json(*words, "--workers", 2)
    assert answer["invented"]
    for option in answer["options"]:
        assert option["gold"]["low"] <= option["gold"]["value"] <= option["gold"]["high"]
        assert option["everyone"]["value"] <= option["someone"]["value"]


def test_a_rich_and_wounded_party_is_sent_home(advisor):
    words = ("--at", "library", "--gold", 100, "--party", "warrior:3/9,thief:2/4", "--workers", 1)
    text = advisor.text("sortileges", "expedition", EXAMPLE, "--games", 200, *words)
    assert text.startswith("Turn home now")
    assert "invented" in text


@pytest.mark.parametrize(
    ("rows", "options", "complaint"),
    [
        ("a,room,", "", "line 3: no way leads from 'home' to 'a'"),
        ("a,round,home,,yes", "", "make it a room"),
        ("a,room,home,no", "", "always in the castle"),
        ("a,room,home\nb,round,home,,,a", "", "no one-way paths"),
        ("a,round,home", "", "no point is in the castle"),
        ("hall,room,home", "--to hal", "--to: unknown place 'hal'; did you mean 'hall'"),
    ],
)
def test_a_faulty_map_gets_one_line(advisor, written, rows, options, complaint):
    assert complaint in advisor.refusal("sortileges", "route", written(rows), *options.split())


def test_no_route_passes_through_the_magic_room(advisor, written):
    path = written("den,magic room,home\nvault,room,den")
    assert "magic room" in advisor.refusal("sortileges", "route", path, "--to", "vault", status=1)


def test_a_cleric_brings_more_of_the_party_home(written):
    path = written("a,square,home\nb,square,a\nc,room,b")

    def survivors(companion):
        party = f"{companion}:30:armour9,warrior:2/9"
        return fmean(one.survivors for one in results(path, party, {"orc": 9}))

    # A thief has the cleric's blows and guard, and lacks only his spells.
    assert survivors("cleric") > survivors("thief") + 0.02
