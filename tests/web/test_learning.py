"""Playing bots, reviewing, the quiz, and the questions that need no game."""

import io
import re
from random import Random

import pytest

from advisor.kalahen.engine.notation import parse_action
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import face_names
from advisor.kalahen.table.quiz import draw_drills
from tests.web.shadow import take


def against_bots(tab, seed, strength="greedy", rivals=3):
    tab.go("/play")
    tab.fill("seed", seed)
    tab.check("strength", strength)
    tab.check("rivals", rivals)
    return tab.press("#new-play .main")


def my_turn(tab):
    while tab.has("[data-auto]"):
        tab.press("[data-auto]")
    return tab


def test_the_page_plays_the_game_that_the_prompt_would(tab, advisor, folder, monkeypatch):
    my_turn(against_bots(tab, 3).tap("do rings red green blue"))
    (record,) = folder.glob("*.jsonl")

    def type_in(path, lines, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        advisor.text("play", path, "--no-tutor", *options)
        return path.read_text()

    assert type_in(folder.parent / "twin.jsonl", "rgb\n", "--seed", 3) == record.read_text()
    type_in(record, "pass\n")
    assert "Turn 2" in tab.tap("do walk 2", 409).text("h1")


def test_the_advice_shows_only_when_asked_and_the_tutor_warns_once(tab, folder):
    my_turn(against_bots(tab, 3).tap("do rings red green blue"))
    (record,) = folder.glob("*.jsonl")
    before = record.read_text()
    assert not tab.has(".take, .option small, .arrow")
    assert "Urgehal" in tab.press("#hint").press("#more-teleport").press("[data-close]").text(
        ".take"
    )
    assert "costs about 6.0 points" in tab.tap("do pass").text("dialog")
    assert record.read_text() == before
    tab.press("[name=insist]")
    assert record.read_text().startswith(before + '{"seat": 1, "action": "pass"}')
    tab.go(tab.url, {"seen": tab.version, "tap": "do pass"})
    assert (tab.status, tab.text(".refusal")) == (400, "It is not your turn.")
    tab.tap("undo")
    assert record.read_text() == before
    assert not tab.press("#table").press("[href$='tutor=off']").tap("do pass").has("dialog")


def test_the_strength_chosen_is_the_bot_that_plays(tab, folder):
    my_turn(against_bots(tab, 1, "advisor", 1).press("#hint").press(".take"))
    assert next(folder.glob("*.jsonl")).read_text().count('"name": "advisor"') == 1
    assert "Where do you go?" in tab.text()


def test_a_bots_card_stays_face_down(tab):
    against_bots(tab, 3).go(tab.url + "?tutor=off").tap("do rings red green blue")
    while "face down" not in tab.text(".story"):
        tab.press("[data-auto]") if tab.has("[data-auto]") else tab.tap("do pass")
    assert tab.has(".rivals .face-down") and not tab.has(".stars-1")


@pytest.mark.slow
def test_a_review_has_the_commands_figures_and_its_mistakes_can_be_retried(
    tab, advisor, root, folder
):
    record = folder / "old.jsonl"
    record.write_bytes((root / "tests" / "data" / "formats" / "game.jsonl").read_bytes())
    told = " ".join(advisor.text("review", record).split())
    tab.go("/").press("[href='/review/old']")
    assert told.startswith(tab.text(".headline"))
    for row in tab.page.select(".account tr"):
        assert " ".join(row.stripped_strings).replace("−", "-") in told
    assert len(tab.page.select(".graph circle")) == len(tab.page.select("figure li")) > 3
    worst = tab.text("[href$='mistake=1'] b")
    assert f"Worst mistakes {worst}" in told
    played = re.search(r"Played (.*?):", told)[1]
    tab.press("[href$='mistake=1']")
    assert played in tab.text(".echo") and not tab.has(".take, .option small")
    decisions = advisor.json("review", record)["decisions"]
    take(tab, parse_action(max(decisions, key=lambda it: it["win_loss"])["action"]))
    assert "Not quite" in tab.text(".refusal")
    assert "Well played" in tab.press(".take").text(".right")


@pytest.mark.slow
def test_the_routes_and_the_sheets_are_the_commands(seated, advisor, folder):
    tab = seated('[[rivals]]\ncastle = "A"')
    advised = tab.text(".take b")
    ahead = tab.request(tab.page.select_one("[data-fetch]")["data-fetch"]).body.decode()
    assert ahead.count('class="turn"') == 3 and "Then, if all goes well" in ahead
    plan = advisor.json("plan", folder / "friday.toml")
    tab.press("#table").press("[href='/route/friday']")
    assert len(tab.page.select(".steps li")) == plan["turns"] and advised in tab.text(".steps")
    assert tab.text(".headline") in " ".join(advisor.text("plan", folder / "friday.toml").split())
    tab.go("/follow/friday").tap("do walk V1")
    assert "between two of your turns" in tab.go("/route/friday").text(".refusal")
    advisor.text("sheet", "-o", folder / "aid.pdf")
    assert tab.go("/sheets").has("[href='/sheets/kalahen-en.html']")
    assert tab.request("/sheets/kalahen-en-a4.pdf").body == (folder / "aid.pdf").read_bytes()


def test_the_quiz_marks_each_answer_and_takes_one_back(tab):
    tab.go("/quiz?seed=5")
    for number, drill in enumerate(draw_drills(10, BonusOrder.BEFORE, Random(5))):
        if not number:
            tab.press("[name=answer]").press(".bar a.worded")
        best, *_, worst = drill.throw.chances()
        for face in face_names(best if number else worst):
            tab.page.select_one(f'[name=keep][value="{face}"]:not([checked])')["checked"] = ""
        assert tab.press("[name=answer]").has(".marked.right") == bool(number)
    assert "9 of 10 right" in tab.text(".ending")


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("power=12&rings=1", "--power 12 --rings 1"),
        ("power=17&rings=1&bonus=2&rerolls=1", "--power 17 --rings 1 --bonus 2 --rerolls-left 1"),
        ("foe=attack&rival-rings=1&rival-bonus=1", "--attack --rival-rings 1 --rival-bonus 1"),
        ("foe=defence&total=7&power=3", "--rival-total 7"),
        ("foe=satyrs&target=0&rings=2", "--satyrs 0"),
    ],
)
def test_a_reroll_is_the_commands(tab, advisor, query, options):
    tab.go(f"/reroll?{query}&die0=3&die1=1p&die2=2")
    told = advisor.text("reroll", "3", "2", "1p", "--all", *options.split()).lower()
    tab.page.select_one("#answer small").decompose()
    rows = [tab.text("#answer p"), *(it.text for it in tab.page.select(".runner-up > :last-child"))]
    assert [row.lower().split() for row in rows] == [it.split() for it in told.splitlines()[:8]]
