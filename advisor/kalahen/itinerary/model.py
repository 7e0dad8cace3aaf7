"""The CP-SAT model: a path through the moves that life, markers, gold and ring colours allow."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from advisor.kalahen import rules
from advisor.kalahen.itinerary.candidates import Candidates, FinalStock
from advisor.kalahen.itinerary.costs import UNITS, Costs
from advisor.kalahen.itinerary.easier_game import Arc, Node
from advisor.kalahen.itinerary.move_graph import Layer
from advisor.kalahen.itinerary.plan import Move
from advisor.kalahen.itinerary.setback_costs import PER_LIFE, Frailty, frailty_at
from advisor.kalahen.rules.places import FOREST, TERRAINS, VILLAGES
from advisor.kalahen.rules.rings import COLOURS, NO_RINGS, Rings

Amount = LinearExpr | int
Colours = tuple[Amount, ...]
"""An amount for each colour of ring."""

_NONE: Colours = tuple(NO_RINGS)
_MOST_IN_HAND = rules.MAX_RINGS + rules.FOREST_RINGS  # Between coming home and packing.
_LIFE_UNITS = UNITS // 20  # On a journey all twelve lives are worth less than a turn.


@dataclass
class TurnVariables:
    """One turn's decisions. `packed` is the hand on setting out, and `hand` what is left."""

    arcs: dict[Arc, IntVar]
    endings: dict[tuple[Node, FinalStock], IntVar]
    kits: dict[Rings, IntVar] = field(default_factory=dict)
    drink_before: list[IntVar] = field(default_factory=list)
    drink_after: list[IntVar] = field(default_factory=list)
    packed: Colours = _NONE
    paid: Colours = _NONE
    spent: Colours = _NONE
    gained: Colours = _NONE
    hand: Colours = _NONE
    store: Colours = _NONE
    life_bought: Amount = 0
    life: Amount = 0

    def total(self, amount: Callable[[Arc], int]) -> Amount:
        """An amount that depends on the arc taken; a plain 0 when it is 0 for all of them."""
        terms = [(taken, int(each)) for arc, taken in self.arcs.items() if (each := amount(arc))]
        return LinearExpr.weighted_sum(*zip(*terms, strict=True)) if terms else 0


class Model:
    """The turns are added in order, each starting from what the one before left."""

    def __init__(self, candidates: Candidates, costs: Costs, layers: list[Layer]) -> None:
        position = candidates.position
        self.cp = CpModel()
        self.turns: list[TurnVariables] = []
        self._candidates, self._costs = candidates, costs
        self._frailty: Amount = 0
        self._life: Amount = position.life
        self._gold: Amount = position.gold
        self._most_gold = position.gold + candidates.dice.gold * len(layers)
        self._dangerous: dict[str, Amount] = {t: int(t in position.dangerous) for t in TERRAINS}
        self.dealt = (
            self._colours(self._named(due, due, due)) if (due := candidates.rings_due) else _NONE
        )
        self._hand: Colours = tuple(map(_add, position.rings, self.dealt))
        self._store: Colours = tuple(position.stored_rings)
        self._spare = _NONE
        self._rings: Amount = position.rings.size + position.stored_rings.size + due
        self._most_rings = position.stored_rings.size + _MOST_IN_HAND * len(layers)
        for layer in layers:
            self._add_turn(layer)
        for index in range(len(candidates.potions)):
            drunk = [t.drink_before[index] for t in self.turns]
            self.cp.add_at_most_one(drunk + [t.drink_after[index] for t in self.turns])
        self.cost = self._cost(costs)
        self.cp.minimize(self.cost)

    def thrift(self) -> Amount:
        """What settles ties: spend little, drink early, keep what is free, and carry it."""
        played = sum(turn.total(lambda arc: arc.travel.plays_card) for turn in self.turns)
        paid = sum(turn.total(lambda arc: arc.travel.rings) for turn in self.turns)
        drunk = sum(20 * sum(t.drink_before) + 21 * sum(t.drink_after) for t in self.turns)
        spent = 35 * played + 10 * paid + drunk - 3 * self._gold - self._life - self._rings
        return 30 * spent + sum(sum(turn.store) for turn in self.turns)

    def shortfall(self) -> Amount:
        """What settles ties for a priced plan: life in hand, and rings of many colours."""
        margin: Amount = 0
        for turn in self.turns:
            margin += 6 * sum(turn.packed) + 6 * sum(turn.hand) + 5 * turn.life
            margin -= 100 * (sum(turn.drink_before) + sum(turn.drink_after))
            for rings in (*turn.hand, *turn.packed):
                held = self.cp.new_bool_var("")
                self.cp.add(held <= rings)
                margin += held
        return -margin

    def _cost(self, costs: Costs) -> Amount:
        cost = self._frailty
        for number, turn in enumerate(self.turns, start=1):
            cost += turn.total(lambda arc: costs.units(0, arc.risk))
            for (_, ending), taken in turn.endings.items():
                cost += costs.units(number, ending.risk) * taken
        return cost + _LIFE_UNITS * (rules.MAX_LIFE - self._life) * self._candidates.goal.journey

    def _add_turn(self, layer: Layer) -> None:
        turn = TurnVariables(
            {arc: self.cp.new_bool_var("") for arc in layer.arcs},
            {ending: self.cp.new_bool_var("") for ending in layer.endings},
        )
        self._follow_on(turn)
        rings_bought = self._shop(turn)
        self._carry_rings(turn, rings_bought)
        self._live(turn)
        if turn.endings:
            ends = turn.endings.items()
            self.cp.add(self._rings >= sum(end.rings * taken for (_, end), taken in ends))
            self.cp.add(self._life >= sum(end.life * taken for (_, end), taken in ends))
        self.turns.append(turn)

    def _follow_on(self, turn: TurnVariables) -> None:
        """A turn starts where the last one ended, unless that ended the plan."""
        balance: dict[Node, list[Amount]] = defaultdict(list)
        for arc, taken in turn.arcs.items():
            balance[arc.start].append(-taken)
            if arc.end.last:
                balance[arc.end].append(taken)
        for (node, _), taken in turn.endings.items():
            balance[node].append(-taken)
        if self.turns:
            for arc, taken in self.turns[-1].arcs.items():
                if not arc.end.last:
                    balance[arc.end].append(taken)
        else:
            balance[next(iter(turn.arcs)).start].append(1)
        for flows in balance.values():
            self.cp.add(LinearExpr.sum(flows) == 0)
        self.cp.add_at_most_one(turn.arcs.values())

    def _shop(self, turn: TurnVariables) -> Amount:
        """Pay for the turn's purchases, and return how many rings they bring."""
        in_village = turn.total(lambda arc: arc.travel.to in VILLAGES)
        if isinstance(in_village, int):
            return 0
        rings, ring_price = self._bundles(rules.MAX_RINGS, in_village)
        turn.life_bought, life_price = self._bundles(rules.MAX_LIFE - 1, in_village)
        gold = self._gold + self._candidates.dice.gold * in_village - ring_price - life_price
        self._gold = self._named(gold, 0, self._most_gold)
        return rings

    def _bundles(self, most: int, in_village: Amount) -> tuple[Amount, Amount]:
        counts = {count: self.cp.new_bool_var("") for count in range(1, most + 1)}
        self.cp.add(sum(counts.values()) <= in_village)
        return (
            sum(count * chosen for count, chosen in counts.items()),
            sum(rules.price(count) * chosen for count, chosen in counts.items()),
        )

    def _carry_rings(self, turn: TurnVariables, bought: Amount) -> None:
        home = self._candidates.home
        sets_out = turn.total(lambda arc: arc.start.place == home and arc.travel.move != Move.PASS)
        gift = turn.total(lambda arc: _gift(arc, home))
        price = turn.total(lambda arc: arc.travel.rings)
        self._pack(turn, sets_out)
        turn.paid, turn.gained = self._colours(price), self._colours(bought + gift)
        kit = self._choose_kit(turn)
        # The colours imply these totals, but the solver reasons far better on them.
        searched = turn.total(lambda arc: arc.search.spent if arc.search else 0)
        turn.spent = self._spent_from(kit, turn, searched) if self._candidates.priced else kit
        left = self._each(
            p - f - k for p, f, k in zip(turn.packed, turn.paid, turn.spent, strict=True)
        )
        self._hand = turn.hand = self._each(map(_add, left, turn.gained))
        self._leave_room(turn, kit, sets_out)
        self._rings = self._named(
            self._rings + bought + gift - price - searched, 0, self._most_rings
        )
        self.cp.add(self._rings == sum(self._hand) + sum(self._store))

    def _spent_from(self, kit: Colours, turn: TurnVariables, count: Amount) -> Colours:
        """The whole kit must be in hand, though only so many of its rings are counted as spent."""
        spent = self._colours(count)
        for packed, paid, aside, used in zip(turn.packed, turn.paid, kit, spent, strict=True):
            if turn.kits:
                self.cp.add(aside <= packed - paid)
                self.cp.add(used <= aside)
        return spent

    def _pack(self, turn: TurnVariables, sets_out: Amount) -> None:
        turn.packed = self._hand
        if not isinstance(sets_out, int):
            turn.packed = tuple(self.cp.new_int_var(0, _MOST_IN_HAND, "") for _ in COLOURS)
            leaves = self._named(sets_out, 0, 1)
            self.cp.add(sum(turn.packed) <= _MOST_IN_HAND - rules.FOREST_RINGS * leaves)
            for packed, held in zip(turn.packed, self._hand, strict=True):
                self.cp.add(packed == held).only_enforce_if(~leaves)
            self._store = tuple(
                self._named(stored + held - packed, 0, self._most_rings)
                for stored, held, packed in zip(self._store, self._hand, turn.packed, strict=True)
            )
        turn.store = self._store

    def _choose_kit(self, turn: TurnVariables) -> Colours:
        groups = dict.fromkeys(arc.search.kits for arc in turn.arcs if arc.search)
        if not groups:
            return _NONE
        turn.kits = {kit: self.cp.new_bool_var("") for group in groups for kit in group}
        self.cp.add(sum(turn.kits.values()) == turn.total(lambda arc: arc.search is not None))
        for group in groups:
            chosen = [t for arc, t in turn.arcs.items() if arc.search and arc.search.kits == group]
            self.cp.add(sum(turn.kits[kit] for kit in group) >= sum(chosen))
        return tuple(
            sum(kit[colour] * chosen for kit, chosen in turn.kits.items())
            for colour in range(len(COLOURS))
        )

    def _leave_room(self, turn: TurnVariables, kit: Colours, sets_out: Amount) -> None:
        """Rings set aside may turn out unspent, and must then fit beside whatever is bought."""
        fights = turn.total(lambda arc: arc.travel.monster and arc.travel.rings > 0)
        no_fight = 0 if isinstance(fights, int) else rules.MAX_RINGS * (1 - fights)
        sets_aside = self._spare is not _NONE or turn.kits or not isinstance(fights, int)
        # A priced plan's purchases give way to whatever rings are left over.
        if sets_aside and not self._candidates.priced:
            spare = tuple(self.cp.new_int_var(0, rules.MAX_RINGS, "") for _ in COLOURS)
            for now, before, aside, paid, gained in zip(
                spare, self._spare, kit, turn.paid, turn.gained, strict=True
            ):
                for kept in (0, before - rules.MAX_RINGS * sets_out):
                    self.cp.add(now >= kept + aside - gained)
                    if not isinstance(fights, int):
                        self.cp.add(now >= kept + aside + paid - no_fight - gained)
            self._spare = spare
        in_village = turn.total(lambda arc: arc.travel.to in VILLAGES)
        if not isinstance(in_village, int):
            shops = self._named(in_village, 0, 1)
            held = sum(self._hand) + sum(self._spare)
            self.cp.add(held <= rules.MAX_RINGS).only_enforce_if(shops)

    def _live(self, turn: TurnVariables) -> None:
        dice, fit = self._candidates.dice, rules.LIFE_TO_FIGHT
        turn.drink_before = self._drink(turn)
        self.cp.add(self._life >= fit * turn.total(lambda arc: arc.travel.monster))
        wound = rules.TOLL * self._tolls(turn)
        wound += dice.forest * turn.total(lambda arc: arc.travel.to == FOREST)
        self._life = self._named(self._life - wound, 1, rules.MAX_LIFE)
        self._price_frailty(turn, lambda arc: arc.travel.frailty)
        self._heal(dice.healing * turn.total(lambda arc: arc.end.rested))
        turn.drink_after = self._drink(turn)
        self._life = self._named(self._life + turn.life_bought, 1, rules.MAX_LIFE)
        self.cp.add(self._life >= fit * turn.total(lambda arc: arc.search is not None))
        self._price_frailty(turn, lambda arc: arc.search.frailty if arc.search else ())
        self._pass_the_dragon(turn)
        turn.life = self._life

    def _price_frailty(self, turn: TurnVariables, frailty_of: Callable[[Arc], Frailty]) -> None:
        """A frailty falls in steps as vigour rises, and each step that is not reached is paid."""
        arcs = defaultdict(list)
        for arc, taken in turn.arcs.items():
            if frailty := frailty_of(arc):
                arcs[frailty].append(taken)
        if not arcs:
            return
        safe = len(TERRAINS) - sum(self._dangerous.values())
        most = max(self._costs.units(0, frailty[0]) for frailty in arcs)
        paid = self.cp.new_int_var(0, most, "")
        self._frailty += paid
        for vigour in range(PER_LIFE, max(map(len, arcs)) + 1, PER_LIFE):
            stronger = self.cp.new_bool_var("")
            self.cp.add(PER_LIFE * self._life + safe > vigour).only_enforce_if(stronger)
            owed = sum(
                self._costs.units(0, frailty_at(frailty, vigour)) * sum(taken)
                for frailty, taken in arcs.items()
            )
            self.cp.add(paid >= owed).only_enforce_if(~stronger)

    def _tolls(self, turn: TurnVariables) -> Amount:
        tolls: Amount = 0
        for terrain, dangerous in self._dangerous.items():
            walks = [taken for arc, taken in turn.arcs.items() if arc.travel.terrain == terrain]
            if walks:
                # Only a road on a dangerous marker makes 2, which takes a toll and leaves it safe.
                toll = self.cp.new_bool_var("")
                self._dangerous[terrain] = self._named(dangerous + sum(walks) - 2 * toll, 0, 1)
                tolls += toll
        return tolls

    def _drink(self, turn: TurnVariables) -> list[IntVar]:
        potions = self._candidates.potions
        drunk = [self.cp.new_bool_var("") for _ in potions]
        for potion in drunk:
            self.cp.add(potion <= turn.total(lambda arc: not arc.passes))
        self._heal(sum(card.value * each for card, each in zip(potions, drunk, strict=True)))
        return drunk

    def _heal(self, gain: Amount) -> None:
        if not isinstance(gain, int):
            healed = self.cp.new_int_var(1, rules.MAX_LIFE, "")
            self.cp.add_min_equality(healed, [self._life + gain, rules.MAX_LIFE])
            self._life = healed

    def _pass_the_dragon(self, turn: TurnVariables) -> None:
        """A fit warrior who brings a formula home and plans to go on loses one attempt first."""
        candidates = self._candidates
        meets = turn.total(
            lambda arc: (
                bool(_gift(arc, candidates.home))
                and not arc.end.last
                and candidates.holds_formula(arc.end.stage)
            )
        )
        if not isinstance(meets, int):
            fit, wounded = self.cp.new_bool_var(""), self.cp.new_bool_var("")
            self.cp.add(self._life >= rules.LIFE_TO_FIGHT).only_enforce_if(fit)
            self.cp.add(self._life < rules.LIFE_TO_FIGHT).only_enforce_if(~fit)
            self.cp.add_min_equality(wounded, [fit, meets])
            self._life = self._named(self._life - rules.DRAGON_WOUND * wounded, 1, rules.MAX_LIFE)

    def _colours(self, count: Amount) -> Colours:
        if isinstance(count, int):
            return _NONE
        colours = tuple(self.cp.new_int_var(0, rules.MAX_RINGS, "") for _ in COLOURS)
        self.cp.add(sum(colours) == count)
        return colours

    def _each(self, amounts: Iterable[Amount]) -> Colours:
        return tuple(self._named(amount, 0, _MOST_IN_HAND) for amount in amounts)

    def _named(self, amount: Amount, low: int, high: int) -> IntVar:
        """A variable that equals `amount`, and so keeps it within limits."""
        variable = self.cp.new_int_var(low, high, "")
        self.cp.add(variable == amount)
        return variable


def _add(one: Amount, other: Amount) -> Amount:
    return one + other


def _gift(arc: Arc, home: str) -> int:
    if arc.travel.to == FOREST:
        return rules.FOREST_RINGS
    return rules.MAGICIAN_RINGS * (arc.travel.to == home and arc.travel.move is not Move.PASS)
