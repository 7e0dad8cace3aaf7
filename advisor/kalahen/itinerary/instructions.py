"""From the solver's values to instructions that leave nothing to decide."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ortools.sat.python.cp_model import CpSolver, IntVar

from advisor.kalahen.itinerary.candidates import Candidates
from advisor.kalahen.itinerary.easier_game import Arc
from advisor.kalahen.itinerary.model import Colours, Model, TurnVariables
from advisor.kalahen.itinerary.plan import Move, PlannedSearch, PlanStep
from advisor.kalahen.odds.dragon import dragon_odds
from advisor.kalahen.odds.fights import ranked_spends, win_chances
from advisor.kalahen.odds.searches import Arms
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.events import EVENTS, Fight, Spell, counters
from advisor.kalahen.rules.places import VILLAGES, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings, handfuls

_RING_WORTH = Fraction(1, 12)
"""A ring is spent on a monster only if it adds more than this to the chance of winning."""


def steps_of(model: Model, solver: CpSolver, candidates: Candidates) -> tuple[PlanStep, ...]:
    """The plan that the solver has just found."""
    reader = _Reader(solver, candidates)
    return tuple(
        reader.step(turn, arc)
        for turn in model.turns
        for arc, taken in turn.arcs.items()
        if solver.value(taken)
    )


class _Reader:
    def __init__(self, solver: CpSolver, candidates: Candidates) -> None:
        self._value, self._candidates = solver.value, candidates
        self._order = candidates.position.rules.bonus_order

    def step(self, turn: TurnVariables, arc: Arc) -> PlanStep:
        travel, paid, gained = arc.travel, self._rings(turn.paid), self._rings(turn.gained)
        sets_out = arc.start.place == self._candidates.home and travel.move is not Move.PASS
        shops = travel.to in VILLAGES
        return PlanStep(
            travel.move,
            travel.to,
            carry=self._rings(turn.packed) if sets_out else None,
            drink_before=self._potions(turn.drink_before),
            pay=NO_RINGS if travel.monster else paid,
            monster=self._monster(paid, arc) if travel.monster else None,
            drink_after=self._potions(turn.drink_after),
            top_up=self._rings(turn.hand) if shops and gained.size else None,
            buy_life=self._value(turn.life_bought),
            search=self._search(turn, arc),
            gift=NO_RINGS if shops else gained,
            dragon=tuple(self._attempts(turn, arc)),
        )

    def _rings(self, colours: Colours) -> Rings:
        return Rings(*map(self._value, colours))

    def _potions(self, drunk: list[IntVar]) -> tuple[Card, ...]:
        potions = zip(self._candidates.potions, drunk, strict=True)
        return tuple(card for card, chosen in potions if self._value(chosen))

    def _monster(self, kit: Rings, arc: Arc) -> dict[int, Rings]:
        powers = (monster.power for monster in self._candidates.monsters)
        return _fights(powers, kit, self._candidates.arms(arc.start.stage), self._order)

    def _search(self, turn: TurnVariables, arc: Arc) -> PlannedSearch | None:
        if arc.search is None:
            return None
        kit = next(kit for kit, chosen in turn.kits.items() if self._value(chosen))
        find, place = self._candidates.finds[arc.search.find], arc.travel.to
        bare = PlannedSearch(kit, {}, {}, find.card, find.presence_at(place), unnamed=find.unnamed)
        bare = bare._replace(kept=kit.minus(self._rings(turn.spent)))
        arms = self._candidates.arms(arc.start.stage)
        return with_payments(bare, place, arms, self._order, thrifty=self._candidates.priced)

    def _attempts(self, turn: TurnVariables, arc: Arc) -> Iterator[Rings]:
        if not (arc.end.last and self._candidates.goal.dragon):
            return
        ending = next(end for (_, end), chosen in turn.endings.items() if self._value(chosen))
        stock = self._rings(turn.hand).plus(self._rings(turn.store))
        bonus = self._candidates.arms(arc.end.stage).bonus
        for attempt in dragon_odds(ending.rings, bonus, ending.life, self._order).attempts:
            spent = handfuls(stock, attempt.rings)[0]
            stock = stock.minus(spent)
            yield spent


def with_payments(
    search: PlannedSearch, place: Place, arms: Arms, order: BonusOrder, *, thrifty: bool
) -> PlannedSearch:
    """The search with the rings for each spell and power. A `thrifty` one keeps them for later."""
    events = EVENTS.get(place, ())
    spells = {
        row: prices[0]
        for row, event in enumerate(events, start=1)
        if isinstance(event, Spell)
        and (prices := counters(event, search.kit, arms.sword, arms.shield))
    }
    powers = (p for event in events if isinstance(event, Fight) for p in event.powers.weights)
    worth = _RING_WORTH if thrifty else 0
    fights = _fights(powers, search.kit, arms, order, worth, search.kept)
    return search._replace(spells=spells, fights=fights)


def _fights(
    powers: Iterable[int],
    kit: Rings,
    arms: Arms,
    order: BonusOrder,
    ring_worth: Fraction | int = 0,
    kept: Rings = NO_RINGS,
) -> dict[int, Rings]:
    def spend(power: int) -> Rings:
        size = ranked_spends(win_chances(power, kit.size, arms.bonus, order), ring_worth)[0]
        return max(handfuls(kit, size), key=lambda rings: kit.minus(rings).covers(kept))

    return {power: spend(power) for power in sorted(set(powers))}
