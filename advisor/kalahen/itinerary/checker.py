"""Replaying a plan under the rules. Nothing here knows how the plan was found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from advisor.kalahen import rules
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.itinerary.outcomes import StepSetting
from advisor.kalahen.itinerary.plan import Dice, Ledger, Move, PlannedSearch, PlanStep
from advisor.kalahen.itinerary.success_chance import step_chances
from advisor.kalahen.position import Pending, Position
from advisor.kalahen.rules.board import may_enter, may_teleport
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    has_formula,
    may_take,
)
from advisor.kalahen.rules.events import EVENTS, Spell, counters
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, VILLAGES
from advisor.kalahen.rules.rings import NO_RINGS, Rings


class BrokenPlan(Exception):
    """A plan that breaks a rule: a fault of whatever made it."""


def check(position: Position, steps: Sequence[PlanStep], dice: Dice) -> tuple[Ledger, ...]:
    """What each step leaves, and its exact chance. Raises `BrokenPlan` at the first fault."""
    replayed = replay(position, steps, dice)
    chances = step_chances(steps, [setting for _, setting in replayed])
    return tuple(line._replace(chance=p) for (line, _), p in zip(replayed, chances, strict=True))


def replay(
    position: Position, steps: Sequence[PlanStep], dice: Dice
) -> list[tuple[Ledger, StepSetting]]:
    """The same without the chances."""
    game, replayed = _Replay(position, dice), []
    for number, step in enumerate(steps, start=1):
        try:
            _require(number == len(steps) or not step.dragon, "the dragon is not the last step")
            replayed.append(game.play(step, goes_on=number < len(steps)))
        except BrokenPlan as fault:
            raise BrokenPlan(f"turn {number}: {fault}") from None
    return replayed


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise BrokenPlan(fault)


class _Replay:
    """The game as the plan counts it: dice as assumed, and rings set aside spent unless kept."""

    def __init__(self, position: Position, dice: Dice) -> None:
        self._now, self._dice = position, dice

    def play(self, step: PlanStep, *, goes_on: bool) -> tuple[Ledger, StepSetting]:
        passes = step.move is Move.PASS and not step.dragon
        acts = self._now.pending.acted or step.drink_before or step.drink_after
        _require(not (passes and acts), "a pass allows no action")
        # The dice may leave less life than the plan counts, so ask for a wounded warrior.
        rests = passes and rules.passing_heals(self._at_home, self._now.rested, life=1)
        before = self._now
        self._pack(step)
        self._drink(step.drink_before)
        ready = self._now
        toll = self._move(step)
        life = self._now.life
        life_after = rules.healed(life, self._dice.healing if rests else 0)
        self._now = replace(self._now, rested=rests, life=life_after, pending=Pending())
        healed = self._now.life - life
        self._drink(step.drink_after)
        bought, cost = self._shop(step)
        arrived = self._now
        if step.search:
            self._search(step, step.search)
        ambushed = self._come_home(step, goes_on)
        now = self._now
        line = Ledger(
            now.life, now.gold, now.rings, now.stored_rings, toll, healed, bought, cost, Fraction(1)
        )
        return line, StepSetting(toll, rests, ambushed, before, ready, arrived, now)

    @property
    def _at_home(self) -> bool:
        return self._now.at == self._now.castle

    def _pack(self, step: PlanStep) -> None:
        sets_out = self._at_home and step.move is not Move.PASS
        _require(sets_out == (step.carry is not None), "rings are packed on leaving home, only")
        if step.carry is not None:
            stock = self._now.rings.plus(self._now.stored_rings)
            _require(stock.covers(step.carry), "it packs rings that are not at home")
            _require(step.carry.size <= rules.MAX_RINGS, "it carries too many rings")
            self._now = replace(self._now, rings=step.carry, stored_rings=stock.minus(step.carry))

    def _drink(self, potions: Iterable[Card]) -> None:
        for potion in potions:
            _require(potion.kind == POTION, f"{potion} is not a potion")
            self._play_card(potion)
            self._now = replace(self._now, life=rules.healed(self._now.life, potion.value))

    def _play_card(self, card: Card) -> None:
        cards = list(self._now.cards)
        _require(card in cards, f"there is no {card} in hand")
        cards.remove(card)
        self._now = replace(self._now, cards=tuple(cards))

    def _spend(self, rings: Rings) -> None:
        _require(self._now.rings.covers(rings), f"the hand lacks {rings.text()}")
        self._now = replace(self._now, rings=self._now.rings.minus(rings))

    def _wound(self, life: int) -> None:
        _require(self._now.life > life, "life reaches 0")
        self._now = replace(self._now, life=self._now.life - life)

    def _move(self, step: PlanStep) -> int:
        now, toll = self._now, 0
        prices = {
            Move.TELEPORT: (0, rules.TELEPORT_RINGS),
            Move.LEVITATE: (rules.LEVITATION_RINGS,),
        }
        _require(step.pay.size in prices.get(step.move, (0,)), "the move has another price")
        self._spend(step.pay)
        if step.move is Move.PASS:
            _require(step.to == now.at, "a pass goes nowhere")
        elif step.move is Move.TELEPORT:
            allowed = step.to in now.board.places and may_teleport(now.at, step.to, now.castle)
            _require(allowed, f"no teleport joins {now.at} and {step.to}")
            if not step.pay.size:
                self._play_card(TELEPORT)
        elif step.to == FOREST:
            crosses = step.move is Move.ROAD and now.at == TOWER and SHIELD in now.cards
            _require(crosses, "the Forest is entered from the Tower, with a shield")
            self._wound(self._dice.forest)
        else:
            _require(step.to in now.board.exits[now.at], f"no road joins {now.at} and {step.to}")
            _require(may_enter(step.to, now.castle, KEY in now.cards), f"{step.to} is closed")
            _require(step.move is Move.ROAD or now.rules.levitation, "levitation is not in play")
            toll = self._walk(step) if step.move is Move.ROAD else 0
        self._now = replace(self._now, at=step.to)
        return toll

    def _walk(self, step: PlanStep) -> int:
        road = self._now.board.exits[self._now.at][step.to]
        trap = next((trap for trap in self._now.traps if trap.road == road.ends), None)
        _require(not (trap and trap.blocks_bridge), "the bridge is blocked")
        _require(
            bool(trap and self._now.monsters) == (step.monster is not None),
            "it mistakes where the monsters are",
        )
        if step.monster is not None:
            _require(self._now.life >= rules.LIFE_TO_FIGHT, "it fights with too little life")
            kit = Rings(*map(max, zip(NO_RINGS, *step.monster.values(), strict=True)))
            _require(kit.size <= rules.MAX_FIGHT_RINGS, "a fight takes two rings at most")
            self._spend(kit)
        toll = rules.TOLL if road.terrain in self._now.dangerous else 0
        self._wound(toll)
        self._now = replace(self._now, dangerous=self._now.dangerous ^ {road.terrain})
        return toll

    def _shop(self, step: PlanStep) -> tuple[Rings, int]:
        now = self._now
        if step.to not in VILLAGES or step.move is Move.PASS:
            _require(step.top_up is None and not step.buy_life, "there is no market here")
            return NO_RINGS, 0
        hand = Rings(*map(max, now.rings, step.top_up or NO_RINGS))
        bought, life = hand.minus(now.rings), now.life + step.buy_life
        cost = rules.price(bought.size) + rules.price(step.buy_life)
        gold = now.gold + self._dice.gold - cost
        _require(gold >= 0, "there is too little gold")
        _require(hand.size <= rules.MAX_RINGS, "it carries too many rings")
        _require(life <= rules.MAX_LIFE, "it buys too much life")
        self._now = replace(now, rings=hand, life=life, gold=gold)
        return bought, cost

    def _search(self, step: PlanStep, search: PlannedSearch) -> None:
        cards = self._now.cards
        _require(step.to in CHESTS and step.move is not Move.PASS, "there is no chest to search")
        _require(self._now.life >= rules.LIFE_TO_FIGHT, "it searches with too little life")
        for row, price in search.spells.items():
            spell = EVENTS[step.to][row - 1]
            counts = isinstance(spell, Spell) and price in counters(
                spell, search.kit, SWORD in cards, SHIELD in cards
            )
            _require(counts, f"row {row} is not countered so")
        for spent in search.fights.values():
            _require(search.kit.covers(spent), "a fight spends rings outside the kit")
            _require(spent.size <= rules.MAX_FIGHT_RINGS, "a fight takes two rings at most")
        self._spend(search.kit)
        _require(search.kit.covers(search.kept), "it keeps rings outside the kit")
        self._now = replace(self._now, rings=self._now.rings.plus(search.kept))
        if search.take:
            _require(may_take(search.take, self._now.owned), f"{search.take} may not be held")
            chest = self._now.chest(step.to)
            if search.take in chest.cards:
                chest = chest._replace(cards=without_card(chest.cards, search.take))
            chests = {**self._now.chests, step.to: chest}
            self._now = replace(self._now, cards=(*cards, search.take), chests=chests)

    def _come_home(self, step: PlanStep, goes_on: bool) -> bool:
        """Take any gift and meet any dragon. Whether it stands in the way of a longer plan."""
        arrives = (step.to == FOREST or self._at_home) and step.move is not Move.PASS
        due = rules.FOREST_RINGS if step.to == FOREST else rules.MAGICIAN_RINGS
        _require(step.gift.size == (due if arrives else 0), "the gift has another size")
        now = self._now
        if arrives:
            now = self._now = replace(now, at=now.castle, rings=now.rings.plus(step.gift))
        if step.dragon:
            self._face_dragon(step.dragon)
            return False
        ambushed = arrives and goes_on and has_formula(now.owned)
        if ambushed and now.life >= rules.LIFE_TO_FIGHT:
            self._wound(rules.DRAGON_WOUND)
        return ambushed

    def _face_dragon(self, attempts: Sequence[Rings]) -> None:
        now = self._now
        _require(self._at_home and has_formula(now.owned), "the dragon needs a formula at home")
        lowest = now.life - rules.DRAGON_WOUND * (len(attempts) - 1)
        _require(lowest >= rules.LIFE_TO_FIGHT, "it faces the dragon with too little life")
        stock = now.rings.plus(now.stored_rings)
        for spent in attempts:
            _require(spent.size <= rules.MAX_FIGHT_RINGS, "a fight takes two rings at most")
            _require(stock.covers(spent), "too few rings are left for the dragon")
            stock = stock.minus(spent)
