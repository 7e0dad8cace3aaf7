"""The look-ahead as an `Evaluator`: a value for every legal action of a position."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice import step_codes
from advisor.kalahen.advice.accuracy import TOSS_UP
from advisor.kalahen.advice.chases import chases, on_arrival
from advisor.kalahen.advice.decision_encoding import EncodedDecision, encoded_decision
from advisor.kalahen.advice.evaluator import Aim, Evaluator, Values, aim_of
from advisor.kalahen.advice.knowledge import START, Floats, Ints, Knowledge, Situation
from advisor.kalahen.advice.position_encoding import knowledge_of, situation_of
from advisor.kalahen.advice.rule_arrays import KITS
from advisor.kalahen.advice.throws import keep_values
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.engine.variant import REAL_GAME, Variant
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.odds.fights import score_needed
from advisor.kalahen.position import DUELLISTS, Decision, Foe, Pending, Position
from advisor.kalahen.rules.rings import NO_RINGS

Search = Callable[[Knowledge, Situation, EncodedDecision, Ints], Floats]
"""`look_ahead`, with a valuer made from the knowledge."""

_KIT_SIZES = KITS.sum(axis=1)
_FRICTION = 2e-4
"""Settles what would be a tie between two packings, or between waiting and moving."""
_BOTHER, _BOTHER_TURNS = 0.002, 0.02
"""Swapping colours with the reserve must gain more than this to be worth telling a player."""
_RECKLESS = 0.5
_FAR_AHEAD, _TURN_WHEN_AHEAD = 0.85, 0.02
"""From this chance of winning up, each needless turn is taken to cost this much of it."""
_MONSTERS = (Foe.MONSTER, Foe.WANDERER, Foe.DRAGON)


class LookAhead:
    """Adds to a search the actions that lead back to the same decision, and plain sense.

    `press_on` needs a search that counts turns well in a race.
    """

    def __init__(
        self, search: Search, variant: Variant = REAL_GAME, *, press_on: bool = False
    ) -> None:
        self._search, self._variant, self._presses_on = search, variant, press_on

    def values(self, position: Position, actions: Sequence[Action], aim: Aim) -> Floats:
        decision = position.pending.decision
        knowledge, catalogue = knowledge_of(position)
        me, question = situation_of(position, START), encoded_decision(position, aim)
        rows = step_codes.steps_for(actions, decision, catalogue)
        values = self._search(knowledge, me, question, rows)
        if decision is Decision.THROW:
            keeps = {n: a.dice for n, a in enumerate(actions) if isinstance(a, act.Keep)}
            ends = partial(self._search, knowledge, me, question)
            values[list(keeps)] = keep_values(position, list(keeps.values()), aim, ends)
        elif decision is Decision.FIGHT:
            _waste_no_ring(position, actions, values, aim)
        elif decision is Decision.PACK:
            _carry_all(position, rows, values, aim)
        elif decision is Decision.MOVE:
            for alike in chases(position, knowledge, actions):
                self._pursue(position, actions, alike, values, aim)
            if _nobody_flips_markers(position) and not self._variant.coin_markers:
                _wait_in_vain(position, rows, values, aim)
            if aim.race and self._presses_on:
                _press_on(rows, values, aim)
            if position.at == position.castle:
                self._repack(position, actions, rows, values, aim)
        # The engine lists these last, or alone.
        for number in reversed(range(len(actions))):
            action = actions[number]
            if not isinstance(action, act.Drink | act.Discard | act.ChooseCastle):
                break
            values[number] = self._best_after(position, action, aim)
        return values

    def _pursue(
        self,
        position: Position,
        actions: Sequence[Action],
        alike: list[int],
        values: Floats,
        aim: Aim,
    ) -> None:
        """A chase is worth at least the attack that it allows."""
        best = alike[int(aim.merits(values[alike]).argmax())]
        if there := on_arrival(position, actions[best]):
            attacks = [a for a in position_actions(there) if isinstance(a, act.Attack)]
            ends = self.values(there, attacks, aim) + np.array([0, 1, 0])
            gains = ends - values[best]
            if aim.merits(gains).max() > 0:
                values[alike] = (values[alike] + gains[aim.merits(gains).argmax()]).clip(0)

    def _repack(
        self, position: Position, actions: Sequence[Action], rows: Ints, values: Floats, aim: Aim
    ) -> None:
        """The most promising full kit is worth its best move; others differ as the valuer says."""
        repacks = rows[:, 0] == step_codes.REPACK
        if not repacks.any():
            return
        moves = values[~repacks]
        base = moves[aim.merits(moves).argmax()]
        staying = aim.merit(Values(*base))
        full = repacks & (_KIT_SIZES[rows[:, 3]] == _most_carried(position))
        if full.any():
            best = int(np.where(full, aim.merits(values), -np.inf).argmax())
            base = self._best_after(position, actions[best], aim) - values[best]
        values[repacks] = (values[repacks] + base).clip(0, (1, np.inf, 1))
        _hold_below(values, repacks & ~full, staying, aim)
        if position.rings.size < _most_carried(position):
            _shift(values, full, max(0, staying + _FRICTION - aim.merits(values)[full].max()), aim)
        else:
            _shift(values, full, -(_BOTHER if aim.race else _BOTHER_TURNS), aim)

    def _best_after(self, position: Position, action: Action, aim: Aim) -> Floats:
        after = after_aside(position, action)
        actions = [a for a in position_actions(after, self._variant) if _may_follow(a, after)]
        values = self.values(after, actions, aim)
        best: Floats = values[aim.merits(values).argmax()]
        return best


def choose(
    evaluator: Evaluator, position: Position, actions: Sequence[Action], aim: Aim | None = None
) -> Action:
    """The best of the legal actions."""
    # Against a monster only winning counts, so its exact odds settle the keep far sooner.
    if position.pending.foe in _MONSTERS and isinstance(actions[-1], act.Keep):
        return best_keep(position)
    aim = aim or aim_of(position)
    return actions[int(aim.merits(evaluator.values(position, actions, aim)).argmax())]


def _may_follow(action: Action, position: Position) -> bool:
    """One aside is looked through, and a further potion only while too weak to fight."""
    if isinstance(action, act.Drink):
        return position.life < rules.LIFE_TO_FIGHT
    repacks = isinstance(action, act.Pack) and position.pending.decision is Decision.MOVE
    return not repacks and not isinstance(action, act.Discard)


def after_aside(position: Position, action: Action) -> Position:
    """The position after an action that leads back to a decision of the player's."""
    pending = position.pending
    if isinstance(action, act.Pack):
        left = position.rings.plus(position.stored_rings).minus(action.rings)
        return replace(position, rings=action.rings, stored_rings=left)
    if isinstance(action, act.ChooseCastle):
        first = Pending(Decision.RINGS, due=rules.START_RINGS)
        first = first if position.rings == NO_RINGS else Pending()
        return replace(position, castle=action.castle, at=action.castle, pending=first)
    pending = pending._replace(acted=pending.decision is Decision.MOVE)
    if isinstance(action, act.Drink):
        return replace(
            position,
            life=rules.healed(position.life, action.potion.value),
            cards=without_card(position.cards, action.potion),
            gone=(*position.gone, action.potion),
            pending=pending,
        )
    assert isinstance(action, act.Discard)
    lost = tuple(card for card in position.owned if card.series == action.series)
    return replace(
        position,
        cards=tuple(card for card in position.cards if card not in lost),
        stored_cards=tuple(card for card in position.stored_cards if card not in lost),
        gone=position.gone + lost,
        pending=pending,
    )


def _waste_no_ring(position: Position, actions: Sequence[Action], values: Floats, aim: Aim) -> None:
    """A ring that does not raise the chance of winning the fight is never worth spending."""
    pending = position.pending
    if pending.foe in DUELLISTS:
        return
    needs = [
        score_needed(pending.power or 0, rings, position.bonus, position.rules.bonus_order)
        for rings in range(rules.MAX_FIGHT_RINGS + 1)
    ]
    if len(set(needs)) == len(needs):
        return
    merits, best_of_size = aim.merits(values).tolist(), dict[int, int]()
    for number, action in enumerate(actions):
        if isinstance(action, act.Spend):
            size = action.rings.size
            fewer = best_of_size.get(size - 1, number)
            if size and needs[size] == needs[size - 1] and merits[number] > merits[fewer]:
                values[number], merits[number] = values[fewer], merits[fewer]
            if merits[number] > merits[best_of_size.setdefault(size, number)]:
                best_of_size[size] = number


def _carry_all(position: Position, rows: Ints, values: Floats, aim: Aim) -> None:
    """A ring left at home for no reason is never worth more than one carried."""
    packs = rows[:, 0] == step_codes.PACK
    full = packs & (_KIT_SIZES[rows[:, 3]] == _most_carried(position))
    _hold_below(values, packs & ~full, aim.merits(values)[full].max(), aim)


def _most_carried(position: Position) -> int:
    return min(rules.MAX_RINGS, position.rings.size + position.stored_rings.size)


def _hold_below(values: Floats, which: np.ndarray, merit: float, aim: Aim) -> None:
    _shift(values, which, np.minimum(0, merit - _FRICTION - aim.merits(values)[which]), aim)


def _shift(values: Floats, which: np.ndarray, merit: float | Floats, aim: Aim) -> None:
    if aim.race:
        values[which, 0] = (values[which, 0] + merit).clip(0, 1)
    else:
        values[which, 1] -= merit


def _nobody_flips_markers(position: Position) -> bool:
    """A rival who cannot pay a toll and still fight may well be waiting for the player to move."""
    return all(rival.life - rules.TOLL < rules.LIFE_TO_FIGHT for rival in position.rivals)


def _wait_in_vain(position: Position, rows: Ints, values: Floats, aim: Aim) -> None:
    """With nobody to flip a marker, an idle pass only puts off the same choice by a turn."""
    waits = rows[:, 0] == step_codes.PASS
    if position.at == position.castle and position.life < rules.MAX_LIFE:
        return
    others = values[~waits & _moves(rows)]
    if len(others):
        best = others[aim.merits(others).argmax()]
        if best[2] < _RECKLESS:
            values[waits] = np.maximum(0, best + np.array([-_FRICTION * aim.race, 1, 0]))


def _press_on(rows: Ints, values: Floats, aim: Aim) -> None:
    """Far ahead, a turn is worth less than the network's noise, and it may dawdle for ever.

    That happens when a player leaves the rivals' turns out, so that they seem to stand still.
    So a move loses by the turns that it needs beyond the quickest of the toss-ups.
    """
    moves = _moves(rows)
    wins = values[moves, 0]
    if wins.max(initial=0) >= _FAR_AHEAD:
        turns = -aim._replace(race=False).merits(values[moves])
        quickest = turns[wins > wins.max() - TOSS_UP].min()
        # One turn at most: a move that is plainly worse already shows it.
        _shift(values, moves, -_TURN_WHEN_AHEAD * (turns - quickest).clip(0, 1), aim)


def _moves(rows: Ints) -> np.ndarray:
    return ~np.isin(rows[:, 0], (step_codes.REPACK, step_codes.ASIDE))
