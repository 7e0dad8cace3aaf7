"""What a search of a cursed place leads to, and which rings to bring."""

from typing import NamedTuple

from advisor.kalahen.odds.fight_text import bonus_order_notes
from advisor.kalahen.odds.searches import Arms, SearchOdds, kit_ladder, search_odds
from advisor.kalahen.rules import LIFE_TO_FIGHT, BonusOrder
from advisor.kalahen.rules.kit_text import choice_text, kit_text
from advisor.kalahen.rules.places import TOWER, Place, place_text
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.locale.figures import agreeing_count, chance_text, labelled, mean_text
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import columns

# By sword and shield.
_WITH_RINGS = {
    (False, False): Message("With {kit} and no weapon"),
    (True, False): Message("With {kit} and a sword"),
    (False, True): Message("With {kit} and a shield"),
    (True, True): Message("With {kit}, a sword and a shield"),
}
_WITHOUT_RINGS = {
    (False, False): Message("With no rings and no weapon"),
    (True, False): Message("With no rings and a sword"),
    (False, True): Message("With no rings and a shield"),
    (True, True): Message("With no rings, a sword and a shield"),
}


class BestKits(NamedTuple):
    """The kits of one size that pass most often, and the odds of the first."""

    kits: tuple[Rings, ...]
    odds: SearchOdds


class PlaceAnswer(NamedTuple):
    """A search with the kit carried, and with the best kits of 0, 1, 2... rings."""

    place: Place
    kit: Rings
    odds: SearchOdds
    ladder: tuple[BestKits, ...]
    uncoloured: int
    """The rings that were only counted, and so were given the best colours."""
    arms: Arms
    life: int
    order: BonusOrder

    def as_json(self) -> dict[str, object]:
        best = [_kit_json(kits[0], odds) for kits, odds in self.ladder]
        return {**_kit_json(self.kit, self.odds), "best_kits": best}

    def lines(self, exact: bool = False) -> list[str]:
        return [self._advice(), *self._outcome(exact), "", *self._table(), "", *self._notes()]

    def _advice(self) -> str:
        best, place = self.ladder[-1], place_text(self.place)
        if self.odds.passes == best.odds.passes:
            kit = kit_text(self.kit)
            return tr("Bring {kit} to {place}: no kit does better", kit=kit, place=place)
        kit, chance = choice_text(best.kits), chance_text(best.odds.passes)
        return tr("Bring {kit} to {place}: pass {chance}", kit=kit, place=place, chance=chance)

    def _outcome(self, exact: bool) -> list[str]:
        odds = self.odds
        carried = (_WITH_RINGS if self.kit.size else _WITHOUT_RINGS)[self.arms[:2]]
        chances = tr(
            "pass {passes}, voyage {voyage}, fail {fail}",
            passes=chance_text(odds.passes, exact),
            voyage=chance_text(odds.voyage, exact),
            fail=chance_text(odds.fail, exact),
        )
        costs = trn(
            "At {life} life: death {death}; on average {lost} life lost and {spent} rings spent",
            "At {life} life: death {death}; on average {lost} life lost and {spent} rings spent",
            agreeing_count(odds.rings_spent, 2),
            life=self.life,
            death=chance_text(odds.death, exact),
            lost=mean_text(odds.life_lost, exact),
            spent=mean_text(odds.rings_spent, exact),
        )
        return [labelled(carried(kit=kit_text(self.kit)), chances), costs]

    def _table(self) -> list[str]:
        header = (
            trc("dice table", "Rings"),
            trc("search", "Best kit"),
            trc("search", "Pass"),
            trc("search", "Fail"),
            trc("search", "Death"),
        )
        rows = [
            (size, choice_text(kits), *map(chance_text, (odds.passes, odds.fail, odds.death)))
            for size, (kits, odds) in enumerate(self.ladder)
        ]
        return columns([header, *rows], right=(0, 2, 3, 4))

    def _notes(self) -> list[str]:
        notes = [
            tr("More rings add nothing. A voyage opens the chest of place d6 instead."),
            tr("Assumes that you spend whatever rings make passing likeliest."),
        ]
        if self.uncoloured:
            notes.append(
                trn(
                    "No colours were given, so the best are assumed for {count} ring.",
                    "No colours were given, so the best are assumed for {count} rings.",
                    self.uncoloured,
                )
            )
        if self.arms.bonus > self.arms.sword + self.arms.shield:
            notes.append(
                tr(
                    "Fights get a bonus of {bonus}; spells heed only --sword and --shield.",
                    bonus=self.arms.bonus,
                )
            )
        if self.place == TOWER:
            notes.append(tr("The Tower needs a key."))
        return notes + bonus_order_notes(self.order, self.arms.bonus)


def place_answer(
    place: Place, rings: Rings | int | None, arms: Arms, life: int, order: BonusOrder
) -> PlaceAnswer:
    """A bare count of rings stands for the best colours. Too little life raises `NoSolution`."""
    if life < LIFE_TO_FIGHT:
        raise NoSolution(
            tr(
                "at {life} life you cannot search; heal to {least} first",
                life=life,
                least=LIFE_TO_FIGHT,
            )
        )
    ladder = tuple(
        BestKits(kits, search_odds(place, kits[0], arms, order, life))
        for kits in kit_ladder(place, arms, order)
    )
    if isinstance(rings, int):
        kit, uncoloured = ladder[min(rings, len(ladder) - 1)].kits[0], rings
    else:
        kit, uncoloured = rings or NO_RINGS, 0
    odds = search_odds(place, kit, arms, order, life)
    return PlaceAnswer(place, kit, odds, ladder, uncoloured, arms, life, order)


def _kit_json(kit: Rings, odds: SearchOdds) -> dict[str, object]:
    figures = odds._asdict()
    return {"rings": kit.colours(), "pass": figures.pop("passes"), **figures}
