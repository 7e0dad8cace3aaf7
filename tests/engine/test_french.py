"""Actions, refusals, stories, standings and checks in French."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from advisor.cli import validate
from advisor.kalahen import actions as act
from advisor.kalahen.engine.action_words import DECISIONS, KINDS, OPTIONS, ORDERS, REPORTS
from advisor.kalahen.engine.describing import describe, describe_done, describe_option
from advisor.kalahen.engine.game import Game, IllegalMove
from advisor.kalahen.engine.notation import VERBS
from advisor.kalahen.position import Decision, Position, Rival
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.validation.dice_checks import fight_experiment
from advisor.locale.messages import speaking

AT_HOME = Position("B", "B", rivals=(Rival("C", "V1"), Rival("D", "V1", name="Anne")))


def plain(text):
    return text.replace("\u00a0", " ").replace("\u202f", " ").replace("’", "'")


def test_every_action_has_each_form_and_every_kind_its_verb():
    english = [
        {key: words.text for key, words in form.items()} for form in (ORDERS, OPTIONS, REPORTS)
    ]
    assert english[0] == english[1] == english[2]
    assert {kind: words() for kind, words in KINDS.items()} == VERBS
    assert [DECISIONS[decision]() for decision in Decision] == list(Decision)


@pytest.mark.parametrize(
    ("form", "action", "french"),
    [
        (describe, act.Walk("V1"), "Allez au village V1"),
        (describe_option, act.Walk("V1"), "aller au village V1"),
        (describe, act.Spend(NO_RINGS), "Ne dépensez aucun anneau"),
        (describe, act.Buy(life=1), "Achetez 1 point de vie pour 5 pièces d'or"),
        (describe, act.Counter(Rings(green=2)), "Contrez le sortilège avec 2 anneaux verts"),
        (describe, act.Attack("C"), "Attaquez le guerrier du château C"),
        (describe, act.Attack("D"), "Attaquez Anne"),
        (describe_done, act.Spend(Rings(red=1)), "Dépense d'un anneau rouge"),
    ],
)
def test_an_action_agrees_with_its_details(form, action, french):
    with speaking("fr"):
        assert plain(form(action, AT_HOME)) == french


@pytest.mark.parametrize(
    ("action", "start"),
    [
        (act.Walk("gate1"), "aller à la porte 1 : aucune route ne relie B et porte1"),
        (act.Search(), "fouiller le coffre : vous en êtes au déplacement ; vous pouvez prendre"),
        (act.Keep((2, 3)), "garder ou relancer des dés : vous en êtes au déplacement"),
        (act.Walk("nowhere"), "walk nowhere : aucune route"),
        (act.Buy(None), "l'action « Buy(rings=None, life=0) » est mal formée"),
    ],
)
def test_a_refusal_names_the_action_and_the_rule(action, start):
    game = Game.from_position(AT_HOME, Random(0))
    with speaking("fr"), pytest.raises(IllegalMove) as refused:
        game.apply(action)
    assert plain(str(refused.value)).startswith(start)


def test_a_story_is_french_and_its_data_is_not(advisor, root):
    sample = root / "tests" / "data" / "formats" / "game.jsonl"
    story = advisor.text("replay", sample, "--lang", "fr")
    assert "Gain de 1 pièce d'or, soit 2 en tout." in plain(story)
    assert max(map(len, story.splitlines())) <= 100
    answers = [advisor.json("replay", sample, "--lang", lang) for lang in ("en", "fr")]
    for key in ("players", "ending", "winner", "rounds"):
        assert answers[0][key] == answers[1][key]


def test_a_tournament_writes_the_same_record_in_french(advisor, tmp_path):
    play = partial(advisor.text, "simulate", "--games", 1, "--rounds", 1, "--workers", 1, "-o")
    play(tmp_path / "en")
    standings = plain(play(tmp_path / "fr", "--lang", "fr"))
    assert (
        "1 partie avec la graine 0.\nParties sans vainqueur : 1 à la limite de 1 manche."
        in standings
    )
    assert (tmp_path / "en").read_bytes() == (tmp_path / "fr").read_bytes()


def test_a_check_is_shown_in_french_but_keeps_its_name_and_dice(advisor, monkeypatch):
    check = replace(fight_experiment(9, 0, 2, BonusOrder.BEFORE), trials=50)
    monkeypatch.setattr(validate, "SUITES", [lambda: [check]])
    run = ("validate", "--workers", 1)
    assert "combat : puissance 9" in plain(advisor.text(*run, "--lang", "fr"))
    assert advisor.json(*run, "--lang", "fr") == advisor.json(*run)
