"""Which dice to keep, asked by tapping."""

from starlette.responses import Response

from advisor.kalahen import rules
from advisor.kalahen.advice.place_reasons import ring_count
from advisor.kalahen.engine.reports import MAX_TOTAL
from advisor.kalahen.files.box import read_box
from advisor.kalahen.odds import reroll_answer as answers
from advisor.kalahen.odds.duels import Side
from advisor.kalahen.odds.fights import POWERS
from advisor.kalahen.rules.special_dice import DICE, REROLLS, parse_roll, without
from advisor.locale.messages import Message, tr, trn
from advisor.web.fields import Fields
from advisor.web.visit import Visit, unknown_tap

_FOES = {
    "monster": Message("A monster", "whom the dice are thrown against"),
    "attack": Message("I attack", "whom the dice are thrown against"),
    "defence": Message("I am attacked", "whom the dice are thrown against"),
    "satyrs": Message("The Satyrs", "whom the dice are thrown against"),
}


def reroll(visit: Visit) -> Response:
    query = visit.query
    faces = [query.text(f"die{number}") for number in range(DICE)]
    goal, rows = _goal(query), []
    left = query.whole("rerolls", 1, REROLLS, REROLLS)
    if goal and all(faces):
        answer = answers.reroll_answer(parse_roll(" ".join(faces)), left, goal)
        dice = [(it.keep, without(answer.roll, it.keep)) for it in answer.keeps]
        rows = list(zip(dice, answer.rows(), strict=True))
    return visit.page(
        "reroll.html",
        query=query,
        foes=_FOES,
        foe=query.text("foe", "monster"),
        powers=POWERS,
        has_goal=goal is not None,
        rows=rows,
        order=goal.order if goal else None,
        situation=_situation(query, left),
        REROLLS=REROLLS,
        DICE=DICE,
    )


def _goal(query: Fields) -> answers.ThrowGoal | None:
    """None until the number to reach has been given."""
    house, me = read_box().rules, _side(query, "")
    match query.text("foe", "monster"):
        case "monster" if query.text("power"):
            return answers.monster_goal(query.whole("power", 0, rules.MAX_POWER), me, house)
        case "attack":
            return answers.attack_goal(me, _side(query, "rival-"), house)
        case "defence" if query.text("total"):
            return answers.defence_goal(query.whole("total", 0, MAX_TOTAL), me, house)
        case "satyrs" if query.text("target"):
            return answers.satyrs_goal(rules.parse_d10(query.text("target")))
        case foe if foe not in _FOES:
            raise unknown_tap()
    return None


def _situation(query: Fields, left: int) -> list[str]:
    """All that the answer rests on, since most of the form may be out of sight."""
    foe, me = query.text("foe", "monster"), _side(query, "")
    parts = [tr("power {power}", power=query.text("power"))] if foe == "monster" else []
    if foe != "satyrs":
        parts += [ring_count(me.rings), tr("bonus {bonus}", bonus=me.bonus)]
    return [*parts, trn("{count} reroll left", "{count} rerolls left", left)]


def _side(query: Fields, whose: str) -> Side:
    rings = query.whole(f"{whose}rings", 0, rules.MAX_FIGHT_RINGS, 0)
    return Side(rings, query.whole(f"{whose}bonus", 0, rules.MAX_BONUS, 0))
