"""One turn played out exactly from the true position, ending on an outlook's values."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.cards import SHIELD, SWORD, has_formula
from advisor.kalahen.events import WOUNDS
from advisor.kalahen.odds.fights import satyrs_solver
from advisor.kalahen.places import CURSED, FOREST, GATES, NUMBERED, VILLAGES, Place
from advisor.kalahen.position import Goods
from advisor.kalahen.rings import Rings
from advisor.kalahen.rules import D6, LIFE_TO_FIGHT, MAX_RINGS
from advisor.kalahen.special_dice import score
from advisor.kalahen.strategy import grid
from advisor.kalahen.strategy.grid import NEVER, Exchange, Trial
from advisor.kalahen.strategy.outlook import ALL_KITS, KIT_NUMBERS, Costs, Outlook


def mean(die: Distribution[int], worth: Callable[[int], Costs]) -> Costs:
    """The mean of values that depend on a roll."""
    first, *rest = (worth(face) * (weight / die.total) for face, weight in die.weights.items())
    return sum(rest, first)


class Arrivals:
    """Values on reaching a place, by the grid's kit unless a method says otherwise."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._position = outlook.position
        self._known: dict[tuple[Place, int, int], list[complex]] = {}

    def value(self, place: Place, rings: Rings, life: int, gold: int) -> complex:
        """One warrior's value on reaching a place, with all its business played well."""
        if life <= 0:
            return self.outlook.dead
        key = (place, life, gold)
        if key not in self._known:
            self._known[key] = self.outlook.every_kit(self._reach(place, life, gold)).tolist()
        return self._known[key][KIT_NUMBERS[rings]]

    def _reach(self, place: Place, life: int, gold: int) -> Costs:
        if place in VILLAGES:
            return self._village(place, life, gold)
        if place == FOREST:
            return mean(D6, lambda wound: self.in_forest(life - wound, gold))
        if place == self._position.castle:
            choices = _gifts(self.outlook.grid.most_alike, self._position.stored_rings)
            gifted: Costs = self.at_home(life, gold)[choices].min(axis=1)
            return gifted
        halt = self.outlook.by_kit(place, life, gold)
        if place in CURSED and life >= LIFE_TO_FIGHT:
            return np.minimum(halt, self.search(place, life, gold))
        if place in GATES and self._position.rules.satyrs:
            stakes = [self.stake(goods, place, life, gold) for goods in Goods]
            return np.minimum.reduce([halt, *stakes])  # type: ignore[no-any-return]
        return halt

    def in_forest(self, life: int, gold: int) -> Costs:
        """Once the Forest has taken its life."""
        return self.outlook.by_kit(FOREST, life, gold, opened=life >= LIFE_TO_FIGHT)

    def at_home(self, life: int, gold: int) -> Costs:
        """By ALL_KITS: having just come home and packed, before any dragon."""
        if has_formula(self._position.owned) and life >= LIFE_TO_FIGHT:
            return self.outlook.every_kit(self.dragon(life, gold))
        return self.outlook.every_kit(self.outlook.by_kit(self._position.castle, life, gold))

    def dragon(self, life: int, gold: int) -> Costs:
        """An attempt on the dragon."""
        position = self._position
        lost = self.outlook.by_kit(position.castle, life - rules.DRAGON_WOUND, gold)
        answers = grid.fight_answers(rules.DRAGON_POWER, position.bonus, position.rules.bonus_order)
        return self._meet((Trial(1, answers),), np.full_like(lost, self.outlook.won), lost)

    def search(self, place: Place, life: int, gold: int) -> Costs:
        """Braving the event table."""
        position, outlook = self._position, self.outlook
        arms = (SWORD in position.cards, SHIELD in position.cards, position.bonus)
        met = grid.trials(place, *arms, position.rules.bonus_order)
        won = outlook.by_kit(place, life, gold, opened=True)
        voyage = np.mean([outlook.by_kit(to, life, gold, opened=True) for to in NUMBERED], axis=0)
        searched: Costs = self._meet(met, won, self.wounded(place, life, gold))
        return searched + grid.voyage_share(place) * voyage  # type: ignore[no-any-return]

    def wounded(self, place: Place, life: int, gold: int) -> Costs:
        """Losing to a place's monster or spell."""
        return mean(WOUNDS[place], lambda wound: self.outlook.by_kit(place, life - wound, gold))

    def stake(self, goods: Goods, place: Place, life: int, gold: int) -> Costs:
        """The Satyrs' game for one kind of stake."""
        if (goods is Goods.LIFE and life == 1) or (goods is Goods.GOLD and not gold):
            return self.outlook.by_kit(place, life, gold) + NEVER
        return mean(satyrs_gains(), lambda gain: self.gaining(goods, gain, place, life, gold))

    def gaining(self, goods: Goods, gain: int, place: Place, life: int, gold: int) -> Costs:
        """Winning so many stakes, or losing one."""
        if goods is not Goods.RING:
            more_life, more_gold = (gain, 0) if goods is Goods.LIFE else (0, gain)
            return self.outlook.by_kit(place, life + more_life, gold + more_gold)
        values = self.outlook.by_kit(place, life, gold)
        for _ in range(gain):
            values = np.minimum(values, self._best(values, grid.buying_one))
        return self._best(values, grid.spending(1)) if gain < 0 else values

    def _meet(self, met: tuple[Trial, ...], won: Costs, lost: Costs) -> Costs:
        left, chances = grid.answer_table(self.outlook.grid.most_alike, met)
        # NO_KIT reads the last entry, so that is the one that cannot be chosen.
        gain, lost = np.append(won - lost, np.complex64(0)), np.append(lost, np.complex64(NEVER))
        choice = (lost.real[left] + chances * gain.real[left]).argmin(axis=2)[..., None]
        kits = np.take_along_axis(left, choice, 2)[..., 0]
        wins = np.take_along_axis(chances, choice, 2)[..., 0]
        shares = np.array([trial.share for trial in met], np.float32)
        average: Costs = ((lost[kits] + wins * gain[kits]) * shares).sum(axis=1)
        return average

    def _best(self, values: Costs, exchange: Exchange) -> Costs:
        padded = np.concatenate([values, np.full_like(values[:1], NEVER)])
        best: Costs = padded[grid.outcomes(self.outlook.grid.most_alike, exchange).T].min(axis=0)
        return best

    def _village(self, place: Place, life: int, gold: int) -> Costs:
        outlook, cap = self.outlook, self.outlook.gold_limit
        purses = [min(cap, gold + wage) for wage in D6.weights]
        cures = [n for n in range(rules.MAX_LIFE - life + 1) if rules.price(n) <= max(purses)]
        # Gold left over comes in few amounts, so each amount's best cure is found only once.
        left = sorted(
            {
                p - rules.price(n)
                for p in purses
                for n in range(MAX_RINGS + 1)
                if rules.price(n) <= p
            }
        )
        tables = {
            g: outlook.table(place, g)
            for g in {g - rules.price(n) for g in left for n in cures}
            if g >= 0
        }
        cured = [
            np.min(
                [tables[g - rules.price(n)][:, life + n - 1] for n in cures if rules.price(n) <= g],
                axis=0,
            )
            for g in left
        ]
        bought = np.array(cured).T
        best = bought[:, [left.index(purse) for purse in purses]]
        for rings in range(1, MAX_RINGS + 1):
            able = [n for n, purse in enumerate(purses) if purse >= rules.price(rings)]
            if able:
                bought = self._best(bought, grid.buying_one)
                paid = [left.index(purses[n] - rules.price(rings)) for n in able]
                best[:, able] = np.minimum(best[:, able], bought[:, paid])
        average: Costs = best.mean(axis=1)
        return average


_KIT_ARRAY = np.array(ALL_KITS)


@lru_cache(maxsize=4096)
def packings(owned: Rings, gift: int = 0) -> NDArray[np.intp]:
    """The fullest of ALL_KITS that can be made of these rings and a gift of any colours."""
    lacking = (_KIT_ARRAY - owned).clip(min=0).sum(axis=1)
    full = _KIT_ARRAY.sum(axis=1) == min(MAX_RINGS, owned.size + gift)
    return np.flatnonzero(full & (lacking <= gift))


@lru_cache(maxsize=64)
def _gifts(most_alike: int, stored: Rings) -> NDArray[np.intp]:
    kits = grid.Grid(0, most_alike=most_alike).kits
    rows = [packings(kit.plus(stored), rules.MAGICIAN_RINGS) for kit in kits]
    width = max(map(len, rows))
    return np.array([np.resize(row, width) for row in rows])


@cache
def satyrs_gains() -> Distribution[int]:
    """Stakes won from the Satyrs, over every target, with the dice played for the best mean."""

    def against(target: int) -> Distribution[int]:
        finals = satyrs_solver(target).final_rolls()
        return finals.map(lambda roll: rules.satyrs_gain(score(roll), target))

    return rules.D10.then(against)
