"""The answer about what a party should buy, in words and in JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.heroquest.cards import Cards, Equipment
from advisor.heroquest.figures import Sides
from advisor.heroquest.names import name_label
from advisor.heroquest.shop import Outfit, best_outfits
from advisor.heroquest.text import body_text, source_text, stats_text, verdict_lines
from advisor.locale.figures import listed, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns, wrapped


class ShopAdvice(NamedTuple):
    """`runner_up` is the best purchase that gives other dice, if there is one."""

    cards: Cards
    gold: int
    best: Outfit
    runner_up: Outfit | None

    def lines(self, exact: bool = False) -> list[str]:
        best, loss = self.best, body_text(self.best.body_lost, exact)
        spend = trn(
            "Spend {count} of {gold} gold",
            "Spend {count} of {gold} gold",
            best.cost,
            gold=self.gold,
        )
        if best.proved:
            result = tr("costs {loss} (optimal)", loss=loss)
        else:
            result = tr("costs {loss} (not proved best: time ran out)", loss=loss)
        rows = [
            (name_label(hero.name), _pieces_text(pieces), stats_text(hero))
            for hero, pieces in zip(best.heroes, best.bought, strict=True)
        ]
        lines = [*verdict_lines(spend, result), *(f"  {line}" for line in columns(rows))]
        if other := self.runner_up:
            deed = ranked(_purchases_text(other), 1, other.body_lost == best.body_lost)
            cost = trn(
                "{count} gold, costs {loss}",
                "{count} gold, costs {loss}",
                other.cost,
                loss=body_text(other.body_lost, exact),
            )
            lines += [line for part in verdict_lines(deed, cost) for line in wrapped(part)]
        method = tr("Body is the mean lost if every hero fights each monster alone, without magic.")
        return [*lines, "", method, source_text(self.cards)]

    def as_json(self) -> dict[str, object]:
        return {
            "status": "optimal" if self.best.proved else "feasible",
            "cost": self.best.cost,
            "body_lost": self.best.body_lost,
            "heroes": [
                {
                    "name": hero.name,
                    "buy": [piece.name for piece in pieces],
                    "attack": hero.attack_dice,
                    "defend": hero.defence_dice,
                }
                for hero, pieces in zip(self.best.heroes, self.best.bought, strict=True)
            ],
        }


def advise_shop(sides: Sides, cards: Cards, gold: int, seconds: float) -> ShopAdvice:
    best, *others = best_outfits(sides, cards.equipment, gold, seconds)
    return ShopAdvice(cards, gold, best, others[0] if others else None)


def _pieces_text(pieces: Sequence[Equipment]) -> str:
    return listed([name_label(piece.name) for piece in pieces]) or trc("bought", "nothing")


def _purchases_text(outfit: Outfit) -> str:
    bought = [
        trc(
            "who buys what",
            "{hero} {pieces}",
            hero=name_label(hero.name),
            pieces=_pieces_text(pieces),
        )
        for hero, pieces in zip(outfit.heroes, outfit.bought, strict=True)
        if pieces
    ]
    return ", ".join(bought) or tr("buy nothing")
