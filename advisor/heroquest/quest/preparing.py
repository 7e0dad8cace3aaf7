"""The spells to draft and the gear to buy: CP-SAT proposes, and games of the quest decide.

The choice is made on one set of games and measured on another, so that luck in the first does not
flatter the figures.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from advisor.heroquest import defaults
from advisor.heroquest.cards import Equipment, Figure
from advisor.heroquest.figures import Sides
from advisor.heroquest.quest.party import Heroes, drafts
from advisor.heroquest.quest.quest import Quest
from advisor.heroquest.quest.rating import Record, Result, Series, results, whole_interval
from advisor.heroquest.shop import best_outfits
from advisor.reading.errors import NoSolution
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally

_MOST_DRAFTS = 6
_MELEE_PROPOSALS = 3
_FINALISTS = 3
# The shares of the games that go to the heats and to the final; the rest measure the winner.
_HEATS, _FINAL = 0.25, 0.2
_LEAST_GAMES = 2

Basket = tuple[tuple[Equipment, ...], ...]
"""What each hero buys."""


class Plan(NamedTuple):
    """`heroes` have their spells, and the equipment that they came with."""

    heroes: Heroes
    basket: Basket

    @property
    def cost(self) -> int:
        return sum(piece.price for pieces in self.basket for piece in pieces)

    @property
    def equipped(self) -> Heroes:
        """What is bought replaces what it cannot be used with; an old weapon is kept as a spare."""
        return tuple(map(_equipped, self.heroes, self.basket))


class Worth(NamedTuple):
    """How much more toll a game takes with `plan` in place of the advised one."""

    plan: Plan
    toll: float
    interval: Interval


class Preparation(NamedTuple):
    """`items` pairs each purchase, as a hero's index and a piece, with the plan that lacks it."""

    plan: Plan
    record: Record
    unshopped: Record | None
    items: list[tuple[int, Equipment, Worth]]
    other_drafts: list[Worth]
    runner_up: Worth | None
    plans_tried: int


def prepare(
    quest: Quest, heroes: Heroes, gold: int, games: int, seed: int, workers: int, progress: Progress
) -> Preparation:
    """`games` is how many are played in all, or a few more where that leaves a plan under two."""
    trial = _Trial(quest, games, seed, workers, progress)
    all_drafts, baskets = drafts(quest, heroes)[:_MOST_DRAFTS], proposals(quest, heroes, gold)
    first = Plan(all_drafts[0], baskets[0])
    by_draft = [first._replace(heroes=draft) for draft in all_drafts]
    by_basket = [first._replace(basket=basket) for basket in baskets]
    tolls = trial.mean_tolls([*by_draft, *by_basket], "heats", _HEATS)
    # Spells and gear hardly bear on each other, so each is ranked with the other held fixed.
    by_draft.sort(key=tolls.__getitem__)
    by_basket.sort(key=lambda plan: (tolls[plan], plan.cost))
    finalists = [Plan(by_draft[0].heroes, plan.basket) for plan in by_basket[:_FINALISTS]]
    finalists += [Plan(plan.heroes, by_basket[0].basket) for plan in by_draft[1:2]]
    final = trial.mean_tolls(finalists, "final", _FINAL)
    best, *others = sorted(finalists, key=lambda plan: (final[plan], plan.cost))
    rival = next((plan.basket for plan in others if plan.basket != best.basket), None)
    return _measured(trial, best, rival, all_drafts)._replace(plans_tried=len({*tolls, *final}))


def proposals(quest: Quest, heroes: Heroes, gold: int) -> list[Basket]:
    """The best purchases for single combat, and the best with what that measure cannot value.

    It knows nothing of range, reach or traps, so a crossbow, a long weapon and a tool kit are each
    bought first in turn, and the rest spent after. Nor does it know that plate armour is slow.
    """
    reach, stock = quest.reachable, quest.cards.equipment
    monsters = (
        tuple(it.figure for it in quest.monsters if reach >> it.square & 1) or quest.wandering
    )
    nothing: Basket = ((),) * len(heroes)
    baskets = list(_best_baskets(Sides(heroes, monsters), stock, gold, _MELEE_PROPOSALS))
    for index, piece in _beyond_single_combat(quest, heroes):
        owned = sum(hero.has(piece.name) for hero in heroes)
        if piece.price <= gold and owned < piece.copies:
            hero = _equipped(heroes[index], (piece,))._replace(ranged=piece.name == "crossbow")
            armed = Sides((*heroes[:index], hero, *heroes[index + 1 :]), monsters)
            for rest in _best_baskets(armed, stock, gold - piece.price, 1):
                if not any(other.displaces(piece) for other in rest[index]):
                    baskets.append((*rest[:index], (piece, *rest[index]), *rest[index + 1 :]))
    if any(piece.name == "plate-armour" for basket in baskets for it in basket for piece in it):
        light = {name: piece for name, piece in stock.items() if name != "plate-armour"}
        baskets += _best_baskets(Sides(heroes, monsters), light, gold, 1)
    return list(dict.fromkeys(baskets)) or [nothing]


def _best_baskets(
    sides: Sides, stock: Mapping[str, Equipment], gold: int, count: int
) -> Iterator[Basket]:
    # With a hero who can never have an attack die, no purchase wins a single combat.
    with suppress(NoSolution):
        for outfit in best_outfits(sides, stock, gold, defaults.SHOP_SECONDS, count):
            yield outfit.bought


def _beyond_single_combat(quest: Quest, heroes: Heroes) -> Iterator[tuple[int, Equipment]]:
    stock = quest.cards.equipment
    long_weapons = [piece for piece in stock.values() if piece.diagonal and piece.for_sale]
    wanted = [stock["crossbow"], max(long_weapons, key=lambda piece: (piece.dice, -piece.price))]
    if quest.traps:
        wanted.append(stock["tool-kit"])
    for piece in wanted:
        # It goes to whoever has least to lose by standing behind the others.
        takers = [
            (hero.attack_dice, hero.full_body, index)
            for index, hero in enumerate(heroes)
            if piece.suits(hero.name) and not hero.has(piece.name)
        ]
        if takers:
            yield min(takers)[-1], piece


def _equipped(hero: Figure, bought: Sequence[Equipment]) -> Figure:
    kept = [old for old in hero.equipment if not any(new.displaces(old) for new in bought)]
    return hero._replace(equipment=(*kept, *bought))


class _Trial:
    """Shares the games out among plans, and reports progress over all three stages."""

    def __init__(
        self, quest: Quest, games: int, seed: int, workers: int, progress: Progress
    ) -> None:
        self._quest, self._games, self._seed = quest, games, seed
        self._workers, self._progress, self._done = workers, progress, 0.0

    def play(self, plans: Sequence[Plan], stage: str, share: float) -> dict[Plan, list[Result]]:
        plans = list(dict.fromkeys(plans))
        games = max(_LEAST_GAMES, int(self._games * share / len(plans)))
        seed = f"{self._seed} {stage}"
        series = [Series(self._quest, plan.equipped, True, seed, games) for plan in plans]

        def report(done: int, total: int) -> None:
            self._progress(round(self._games * (self._done + share * done / total)), self._games)

        played: dict[Plan, list[Result]] = {plan: [] for plan in plans}
        for index, result in results(series, self._workers, report):
            played[plans[index]].append(result)
        self._done += share
        return played

    def mean_tolls(self, plans: Sequence[Plan], stage: str, share: float) -> dict[Plan, float]:
        if len(set(plans)) == 1:
            self._done += share
            return {plans[0]: 0.0}
        played = self.play(plans, stage, share)
        return {plan: _summed(games).toll.mean for plan, games in played.items()}


def _measured(
    trial: _Trial, best: Plan, rival: Basket | None, all_drafts: list[Heroes]
) -> Preparation:
    unshopped = best._replace(basket=((),) * len(best.heroes))
    lacking = [
        (index, piece, best._replace(basket=_without(best.basket, index, piece)))
        for index, pieces in enumerate(best.basket)
        for piece in pieces
    ]
    redrafted = [best._replace(heroes=draft) for draft in all_drafts if draft != best.heroes]
    rivals = [best._replace(basket=rival)] if rival else []
    plans = [best, unshopped, *(plan for *_, plan in lacking), *redrafted, *rivals]
    played = trial.play(plans, "measure", 1 - _HEATS - _FINAL)

    def worth(plan: Plan) -> Worth:
        # Game for game, the two plans start from the same dice.
        gaps = Tally()
        for theirs, ours in zip(played[plan], played[best], strict=True):
            gaps = gaps.with_value(theirs.toll - ours.toll)
        return Worth(plan, gaps.mean, whole_interval(gaps))

    return Preparation(
        best,
        _summed(played[best]),
        _summed(played[unshopped]) if best != unshopped else None,
        [(index, piece, worth(plan)) for index, piece, plan in lacking],
        sorted(map(worth, redrafted), key=lambda it: it.toll),
        worth(rivals[0]) if rivals else None,
        plans_tried=0,
    )


def _without(basket: Basket, index: int, piece: Equipment) -> Basket:
    return (*basket[:index], tuple(it for it in basket[index] if it != piece), *basket[index + 1 :])


def _summed(games: list[Result]) -> Record:
    record = Record()
    for result in games:
        record.add(result)
    return record
