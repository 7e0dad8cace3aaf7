"""`plan` and `board` as a player uses them."""

import re
from fractions import Fraction
from math import prod
from xml.etree import ElementTree

import pytest

from advisor.kalahen.rules.board import read_board
from advisor.kalahen.rules.places import PLACES
from advisor.maps.layout import layout

NEARLY_HOME = 'castle = "B"\nat = "2"\nlife = 6\ngold = 0\ncards = ["owl:1", "owl:2", "owl:3"]\n'
ONE_TO_GO = 'castle = "B"\nat = "V1"\nrings = ["red", "green"]\ncards = ["{0}:2", "{0}:3"]\n'


@pytest.fixture
def written(tmp_path):
    def write(text, name="position.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize("name", ["quest", "midgame", "forest", "unknown", "traps"])
def test_every_examples_fixed_plan_is_proved_and_ends_at_the_dragon(advisor, root, name):
    answer = advisor.json("plan", root / "examples" / f"{name}.toml", "--risk-price", 5)
    assert "expected_turns" not in answer
    steps = answer["steps"]
    chances = [Fraction(step["chance"]) for step in steps]
    assert (answer["status"], answer["turns"]) == ("optimal", len(steps))
    assert Fraction(answer["chance"]) == prod(chances)
    assert chances[answer["riskiest"] - 1] == min(chances)
    assert [bool(step["dragon"]) for step in steps] == [False] * (len(steps) - 1) + [True]
    notes = " ".join(answer["notes"])
    assert "board is a stand-in" in notes
    assert "no rival flips a marker" in notes
    assert ("likeliest" in notes) == (name == "unknown")


@pytest.mark.parametrize("name", ["race", "midgame", "forest", "traps"])
def test_every_examples_route_has_an_average_and_a_fallback_for_each_risk(advisor, root, name):
    answer = advisor.json("plan", root / "examples" / f"{name}.toml")
    steps, (low, high) = answer["steps"], answer["expected_interval"]
    assert (answer["status"], answer["turns"]) == ("optimal", len(steps))
    assert Fraction(answer["chance"]) == prod(Fraction(step["chance"]) for step in steps)
    assert low < answer["expected_turns"] < high
    assert all(step.get("fallback") for step in steps if Fraction(step["chance"]) < 1)
    assert ("win" in answer) == (name == "race")
    assert len(answer["notes"]) == 4 + (name == "traps")


@pytest.mark.parametrize("option", ["--gold-die", "--healing-die", "--forest-die"])
def test_a_die_option_asks_for_a_fixed_plan_even_at_its_default(advisor, written, option):
    file, usual = written(NEARLY_HOME), 6 if option == "--forest-die" else 1
    assert advisor.json("plan", file, option, usual) == advisor.json(
        "plan", file, "--risk-price", 5
    )


def test_plan_and_advise_agree_on_the_turns_alone(advisor, root):
    quest = root / "examples/quest.toml"
    low, high = advisor.json("plan", quest)["expected_interval"]
    assert low < advisor.json("advise", quest)["options"][0]["turns"] < high


def test_part_of_a_board_gets_a_fixed_plan_and_says_why(advisor, written):
    board = written("from,to,terrain\nB,2,steppe\n", "part.csv")
    answer = advisor.json("plan", written(NEARLY_HOME), "--board", board)
    assert "Part of a board" in answer["notes"][0]
    assert answer["steps"][-1]["dragon"]


def test_the_last_step_agrees_with_the_dragon_command(advisor, written):
    answer = advisor.json("plan", written(NEARLY_HOME), "--turns", 1)
    assert [(step["move"], step["to"]) for step in answer["steps"]] == [("road", "B")]
    assert answer["chance"] == advisor.json("dragon", "--rings", 2, "--life", 6)["win"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_answer_opens_with_the_first_turn_and_fits_the_screen(advisor, root, language):
    text = advisor.text("plan", root / "examples/midgame.toml", "--all", "--lang", language)
    assert "Irkhal" in text.splitlines()[0]
    assert max(map(len, text.splitlines())) <= 100
    assert ("stand-in" in text, "substitut" in text) == (language == "en", language == "fr")


def in_french(advisor, *arguments):
    return " ".join(advisor.text(*arguments, "--lang", "fr").split())


def test_a_french_route_contracts_its_articles_and_agrees(advisor, written):
    text = in_french(advisor, "plan", written(NEARLY_HOME))
    assert text.startswith("Allez au ")
    assert re.search(r"Environ [2-9](,\d+)? tours en moyenne", text)
    ready = 'castle = "B"\nrings = "6 red"\ncards = ["sword", "shield", "a:1", "a:2", "a:3"]'
    text = in_french(advisor, "plan", written(ready))
    assert re.search(r"Environ 1,\d\d tour en moyenne ; 1 si tout va bien", text)
    text = in_french(advisor, "plan", written(NEARLY_HOME), "--turns", 1)
    assert "1 tour jusqu’au dragon" in text


def test_french_changes_only_the_prose_of_the_json(advisor, written):
    def facts(language):
        answer = advisor.json("plan", written(ONE_TO_GO.format("owl")), "--lang", language)
        return answer | {"notes": None, "steps": [s | {"fallback": None} for s in answer["steps"]]}

    assert facts("fr") == facts("en")


def test_a_rest_says_how_much_life_the_route_needs(advisor, written):
    rest = advisor.json("plan", written('castle = "B"\nlife = 3\nrings = ["red"]'))["steps"][0]
    assert (rest["move"], rest["life"], rest["chance"]) == ("pass", 6, "5/6")
    assert rest["fallback"] == "If left under 5 life: plan again."


@pytest.mark.parametrize("width", [20, 40])
def test_a_narrow_screen_still_gets_the_table(advisor, written, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = advisor.text("plan", written(NEARLY_HOME), "--lang", "fr").splitlines()
    assert max(map(len, lines)) <= width


def test_a_board_is_listed_in_french_words_that_may_be_typed(advisor, root):
    assert "porte2 (montagne), forêt (Pont de Cristal)" in in_french(advisor, "board", "show")
    step = advisor.json("plan", root / "examples/quest.toml", "--to", "porte2")["steps"][-1]
    assert step["to"] == "gate2"


def test_one_input_gives_the_same_bytes(advisor, written):
    file = written(ONE_TO_GO.format("owl"))
    assert len({advisor.text("plan", file, "--json") for _ in range(3)}) == 1


def test_a_journey_only_travels(advisor, root):
    quest = root / "examples/quest.toml"
    (step,) = advisor.json("plan", quest, "--to", "Mériden")["steps"]
    assert (step["move"], step["to"], step["search"]) == ("teleport", "6", None)
    assert advisor.json("plan", quest, "--to", "B")["steps"] == []


def test_a_players_own_chests_are_all_searched(advisor, root):
    answer = advisor.json("plan", root / "examples/quest.toml", "--visit", "Bardhural, 2")
    searches = {s["to"]: s["search"]["take"] for s in answer["steps"] if s["search"]}
    assert searches == {"1": "key", "2": None}
    assert answer["steps"][-1]["to"] == "B"
    assert "without the dragon" in " ".join(answer["notes"])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--to", "tower"], "the Tower needs a key"),
        (["--to", "C"], "another's castle"),
        (["--visit", "tower"], "the Tower needs a key"),
        (["--time-limit", "0.001"], "no plan found in time"),
    ],
)
def test_no_plan_exits_1_with_the_reason(advisor, root, arguments, reason):
    assert reason in advisor.refusal("plan", root / "examples/quest.toml", *arguments, status=1)


def test_too_few_turns_exit_1(advisor, written):
    file = written(ONE_TO_GO.format("owl"))
    assert "within 1 turn" in advisor.refusal("plan", file, "--turns", 1, status=1)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--to", "Paris"], "Paris"),
        (["--visit", "V1"], "unknown chest"),
        (["--visit", "1,2,3,4,5,6,1"], "1 to 6"),
        (["--turns", "101"], "100"),
        (["--gold-die", "7"], "--gold-die"),
        (["--to", "5", "--turns", "3"], "conflict"),
        (["--turns", "3", "--risk-price", "0"], "conflict"),
        (["--draw", "route.png"], ".svg or .pdf"),
    ],
)
def test_bad_options_exit_2(advisor, root, arguments, complaint):
    assert complaint in advisor.refusal("plan", root / "examples/quest.toml", *arguments)


def test_a_turn_in_progress_is_refused(advisor, written):
    file = written('castle = "B"\nat = "2"\n[pending]\ndecision = "search"\n')
    assert "between turns" in advisor.refusal("plan", file)


def test_adaptive_play_is_shown_beside_the_plan(advisor, quest_file):
    answer = advisor.json("plan", quest_file, "--adaptive")
    adaptive = answer["adaptive"]
    assert answer["turns"] < adaptive["turns"]
    assert adaptive["low"] <= adaptive["turns"] <= adaptive["high"]


def test_a_drawn_route_shows_its_purchases_and_keeps_names_as_text(advisor, written, tmp_path):
    file = written(ONE_TO_GO.format("<b>&x").replace('"V1"', '"2"') + '[chests]\n1 = ["<b>&x:1"]\n')
    steps = advisor.json("plan", file, "--draw", tmp_path / "route.svg")["steps"]
    texts = svg_texts(tmp_path / "route.svg")
    assert f"1: +{len(steps[0]['buy']['rings'])} rings" in texts
    assert "2: +<b>&x:1" in texts
    assert "stand-in" in " ".join(texts)
    assert "If you fail" in " ".join(texts)
    assert "Pale arrows" in " ".join(texts)


def test_a_route_drawn_at_set_up_names_the_starting_rings_and_the_figures(
    advisor, written, tmp_path
):
    file = written('castle = "B"\n[pending]\ndecision = "rings"\ndue = 3\n')
    advisor.text("plan", file, "--draw", tmp_path / "route.svg")
    text = " ".join(svg_texts(tmp_path / "route.svg"))
    assert "Start with" in text
    assert "(Life 12, gold" in text


@pytest.mark.parametrize("name", ["valley", "crossroads"])
def test_the_invented_boards_keep_the_rulebooks_facts(advisor, root, name):
    answer = advisor.json("board", "check", root / f"examples/boards/{name}.csv")
    assert (answer["whole_game"], answer["differences"]) == (True, [])


def test_check_names_what_a_part_of_a_board_lacks(advisor, written):
    file = written("from,to,terrain\nB,1,steppe\n1,tower,marsh\n1,gate1,marsh\n", "part.csv")
    text = advisor.text("board", "check", file)
    for remark in ("Part of a board", "No road leads to A, C", "0 bridges", "mountain and forest"):
        assert remark in text
    for remark in ("Tower to 1", "Gate 1 is not between", "B's roads", "B has no village"):
        assert remark in text
    assert "no road on this board" in advisor.refusal(
        "plan", written('castle = "B"'), "--board", file, "--to", "V1", status=1
    )


def test_show_lists_each_road_from_both_ends(advisor):
    text = advisor.text("board", "show")
    assert "2 (steppe)" in text
    assert "B (steppe)" in text
    assert "stand-in" in text


def test_a_picture_is_the_same_bytes_every_time(advisor, written, tmp_path):
    file = written("from,to,terrain\nB,V1,steppe\n", "tiny.csv")
    for name in ("one.pdf", "two.pdf", "one.svg"):
        advisor.text("board", "show", file, "-o", tmp_path / name, "--lang", "fr")
    assert (tmp_path / "one.pdf").read_bytes() == (tmp_path / "two.pdf").read_bytes()
    assert (tmp_path / "one.pdf").read_bytes().startswith(b"%PDF")
    assert {"B", "V1", "steppe", "Kalahen\u00a0: le plateau"} <= set(
        svg_texts(tmp_path / "one.svg")
    )


def test_the_layout_keeps_places_apart_and_roads_uncrossed(root):
    links = [road.ends for road in read_board(root / "advisor/kalahen/data/board.csv").roads]
    at = layout(links)

    def parts(link, other):
        start, end = (at[place] for place in link)
        return prod(((at[place] - start) / (end - start)).imag for place in other) < -1e-9

    assert set(at) == set(PLACES) - {"forest"}
    assert min(abs(at[one] - at[other]) for one in at for other in at if one != other) > 0.12
    assert not any(parts(one, other) and parts(other, one) for one in links for other in links)
