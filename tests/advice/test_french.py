"""The advice and the review in French."""

import re
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.answer import advice_answer
from advisor.kalahen.advice.estimate_text import loss_text
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.coach.head_to_head import HeadToHead
from advisor.kalahen.coach.train_answer import TrainAnswer
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record
from advisor.kalahen.position import Decision, Pending, Position, Rival
from advisor.kalahen.rules import STARS, HouseRules
from advisor.kalahen.rules.cards import parchment
from advisor.kalahen.table.review import review
from advisor.kalahen.table.review_json import review_json
from advisor.kalahen.table.review_text import review_lines
from advisor.kalahen.table.seat_record import seat_in_record
from advisor.locale.messages import speaking

ENGLISH = re.compile(r"\b(the|your?|and|with|of|wins|rings?|life|castle|turns?)\b", re.IGNORECASE)
FOX = tuple(parchment("fox", stars) for stars in STARS)


@pytest.fixture(scope="module")
def record():
    rules = HouseRules(traps=True, levitation=True, collaboration=True, satyrs=True)
    random, steps = Random(4), []
    start = Game.new(["B", "A", "E"], random, rules)
    play_out(start.copy(), [GreedyBot() for _ in "BAE"], random, lambda _, step: steps.append(step))
    return Record(("you", "greedy", "greedy"), start, tuple(steps))


def figures(answer):
    """JSON without its prose."""
    if isinstance(answer, dict):
        prose = ("text", "reason", "notes", "warnings")
        return {key: figures(value) for key, value in answer.items() if key not in prose}
    return list(map(figures, answer)) if isinstance(answer, list) else answer


def test_a_noun_after_a_decimal_is_plural_from_two():
    with speaking("fr"):
        assert [loss_text(loss, False) for loss in (0.48, 1.5, 1.999)] == [
            "0,48 tour",
            "1,50 tour",
            "2,00 tours",
        ]
        assert [loss_text(loss, True) for loss in (0.014, 0.031)] == ["1,4 point", "3,1 points"]


@pytest.mark.parametrize(("name", "words"), [("", "du guerrier C"), ("Anne", "d’Anne")])
def test_a_rival_is_named_with_the_right_preposition(name, words):
    rival, theft = Rival("C", "2", cards=FOX, name=name), Pending(Decision.STEAL, rival="C")
    reasons = Reasons(Position("B", "2", rivals=(rival,), pending=theft))
    with speaking("fr"):
        assert reasons.of(act.Take(FOX[0])) == f"brise la formule {words}"


def test_no_reason_of_a_whole_game_is_left_in_english(record):
    for game, _ in record.moments():
        if not game.chance:
            reasons = Reasons(game.view(game.actor).position())
            with speaking("fr"):
                for action in {type(action): action for action in game.actions()}.values():
                    assert not ENGLISH.search(reasons.of(action)), action


def test_one_answer_is_told_in_either_language_with_the_same_figures():
    answer = advice_answer(Position("B", "2", rivals=(Rival("C", "2", cards=FOX),)))
    with speaking("fr"):
        text, french = "\n".join(answer.lines()), answer.as_json()
    assert "le guerrier C est sur le point de gagner" in text
    assert not ENGLISH.search(text)
    assert figures(french) == figures(answer.as_json())


def test_a_review_is_told_in_french_with_the_same_figures(record):
    with speaking("fr"):
        found = review(seat_in_record(record._replace(steps=record.steps[:60])))
        lines, french = review_lines(found, show_all=True), review_json(found)
    assert lines[0].startswith("Château B (vous)")
    assert not ENGLISH.search("\n".join(lines))
    assert len({re.search("[█·]", line).start() for line in lines if "·" in line}) == 1
    assert figures(french) == figures(review_json(found))


def test_trainings_answer_counts_its_games():
    with speaking("fr"):
        lines = TrainAnswer(1, None, test=HeadToHead(2_000, 1_200, 800)).lines()
    assert lines[0].startswith("Adopté")
    assert "des 2\u00a0000 parties" in lines[1]
    assert "sur 1 partie contre" in lines[2]


def test_long_french_lines_are_folded(advisor, root):
    text = advisor.text("advise", root / "examples" / "race.toml", "--all", "--lang", "fr")
    assert max(map(len, text.splitlines())) <= 100
