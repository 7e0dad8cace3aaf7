"""How to prepare for a quest: the answer, in words and in JSON."""

from typing import NamedTuple

from advisor.heroquest.names import name_label
from advisor.heroquest.quest.files.survey import Survey
from advisor.heroquest.quest.party import elements_of
from advisor.heroquest.quest.preparing import Plan, Preparation, Worth
from advisor.heroquest.quest.rating import DEATH_IN_BODY, FAILURE_IN_BODY
from advisor.heroquest.quest.rating_answer import estimate_text, record_json, record_rows
from advisor.heroquest.quest.survey_text import left_out_lines, remarks_json
from advisor.heroquest.text import source_text
from advisor.locale.figures import labelled
from advisor.locale.messages import tr, trn
from advisor.sheets.screen import columns, wrapped


class PreparationAnswer(NamedTuple):
    survey: Survey
    gold: int
    seed: int
    found: Preparation

    def lines(self) -> list[str]:
        found, plan = self.found, self.found.plan
        spend = trn(
            "Spend {count} of {gold} gold",
            "Spend {count} of {gold} gold",
            plan.cost,
            gold=self.gold,
        )
        lines = wrapped(labelled(spend, _basket_text(plan)), "  ")
        if draft := _draft_text(plan):
            lines += wrapped(labelled(tr("Spells"), draft), "  ")
        records = [found.record, *filter(None, [found.unshopped])]
        rows = [
            ("", tr("As advised"), tr("Buying nothing"))[: len(records) + 1],
            *record_rows(records, ("deaths", "body_lost")),
        ]
        method = trn(
            "Not proved best: {count} plan was tried for our careful bots. Estimates with 95% "
            "intervals, from {games} fresh games for each line, seed {seed}.",
            "Not proved best: the best of {count} plans for our careful bots. Estimates with 95% "
            "intervals, from {games} fresh games for each line, seed {seed}.",
            found.plans_tried,
            games=found.record.games,
            seed=self.seed,
        )
        return [
            *lines,
            "",
            *columns(rows),
            *self._changes(),
            "",
            *wrapped(method),
            *left_out_lines(self.survey),
            source_text(self.survey.quest.cards),
        ]

    def as_json(self) -> dict[str, object]:
        found = self.found
        return {
            **_plan_json(found.plan),
            "status": "best found",
            **record_json(found.record),
            "without_purchases": record_json(found.unshopped or found.record),
            "purchases": [
                {
                    "hero": found.plan.heroes[index].name,
                    "item": piece.name,
                    "price": piece.price,
                    "worth": worth.toll,
                    "interval": worth.interval,
                }
                for index, piece, worth in found.items
            ],
            "alternatives": [
                {**_plan_json(it.plan), "extra_toll": it.toll, "interval": it.interval}
                for it in (*filter(None, [found.runner_up]), *found.other_drafts)
            ],
            **remarks_json(self.survey),
        }

    def _changes(self) -> list[str]:
        found = self.found
        changes = [
            (
                tr(
                    "Without: {purchase}",
                    purchase=_has_text(found.plan.heroes[index].name, [piece.name]),
                ),
                worth,
            )
            for index, piece, worth in found.items
        ]
        if rival := found.runner_up:
            changes.append((tr("Or: {deed}", deed=_basket_text(rival.plan)), rival))
        changes += [(tr("Or: {deed}", deed=_draft_text(it.plan)), it) for it in found.other_drafts]
        if not changes:
            return []
        costs = columns([(tr("Costs"),), *((_worth_text(worth),) for _, worth in changes)])
        room = max(map(len, costs)) + 3
        texts = [tr("Change"), *(text for text, _ in changes)]
        table = [
            line
            for cost, text in zip(costs, texts, strict=True)
            for line in wrapped(cost.ljust(room) + text, " " * (room + 2))
        ]
        unit = tr(
            "Costs are in Body a game, a death counting {death} more and a failure {failure}. "
            "Where an interval holds 0, the games could not tell the two apart.",
            death=DEATH_IN_BODY,
            failure=FAILURE_IN_BODY,
        )
        return ["", *table, *wrapped(unit)]


def _worth_text(worth: Worth) -> str:
    return estimate_text(worth.toll, worth.interval, 1)


def _has_text(hero: str, things: list[str]) -> str:
    return f"{name_label(hero)} ({', '.join(map(name_label, things))})"


def _basket_text(plan: Plan) -> str:
    bought = [
        _has_text(hero.name, [piece.name for piece in pieces])
        for hero, pieces in zip(plan.heroes, plan.basket, strict=True)
        if pieces
    ]
    return ", ".join(bought) or tr("buy nothing")


def _draft_text(plan: Plan) -> str:
    return ", ".join(_has_text(it.name, elements_of(it)) for it in plan.heroes if elements_of(it))


def _plan_json(plan: Plan) -> dict[str, object]:
    heroes = [
        {"name": hero.name, "spells": elements_of(hero), "buy": [piece.name for piece in pieces]}
        for hero, pieces in zip(plan.heroes, plan.basket, strict=True)
    ]
    return {"cost": plan.cost, "heroes": heroes}
