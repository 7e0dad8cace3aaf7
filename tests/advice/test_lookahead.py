"""The look-ahead against the engine, on a valuer that notices any difference at all."""

from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

import numpy as np
import pytest

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.advice import action_values, evaluators, step_codes
from advisor.kalahen.advice import knowledge as known
from advisor.kalahen.advice.chases import chases
from advisor.kalahen.advice.evaluator import Aim, Values
from advisor.kalahen.advice.lookahead import look_ahead
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.engine.game import Game
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules.places import FOREST, TOWER
from tests.advice.bounds import without_wrapping
from tests.advice.expectimax import Expectimax, without_guesswork
from tests.advice.sample_games import decisions

GAMES = 250
SKIPPED = (Decision.SEARCH, Decision.TRAP, Decision.STAKE)
ASIDES = (act.Drink, act.Discard, act.ChooseCastle)


class ScrambledValuer:
    """Unrelated values for any two situations, but for those that mean the same.

    So a dead rival is as good as absent, traps have no order, and parchments at home are deposited.
    Like the real valuers, it reads the size of the reserve and not its colours.
    """

    def __init__(self, seed, phases, knowledge=None):
        self.seed, self.phases = seed, phases
        if knowledge:
            self.knowledge = without_wrapping(knowledge)
            self._plain = known.Knowledge(*knowledge[:3], *map(np.asarray, knowledge[3:]))
            self._digest = cache(self._digest_of)

    def knowing(self, knowledge):
        return ScrambledValuer(self.seed, self.phases, knowledge)

    def evaluate(self, me):
        assert me.life > 0
        assert known.NO_TRAP not in me.traps[me.traps.count(known.NO_TRAP) :]
        self.phases.add(me.phase)
        rivals, spared = self._plain.rivals, known.NOBODY
        if me.spared != known.NOBODY and rivals[me.spared, known.LIFE]:
            spared = rivals[me.spared, known.CASTLE]
        me = me.but(spared=spared, reserve=me.reserve.size, traps=tuple(sorted(me.traps)))
        number = hash((self.seed, self._digest(me.at == self._plain.castle), me))
        win, turns, death = (crc32(b"%d %d" % (n, number * n)) / 2**32 for n in (1, 3, 7))
        return Values(0.1 + 0.8 * win, 5 + 20 * turns, death / 20)

    def _digest_of(self, at_home):
        castle, series, switches, _, cards, chests, rivals = self._plain
        mine, living = cards[: known.RIVAL_CARDS].copy(), rivals[:, known.LIFE] > 0
        if at_home:
            parchments = slice(known.FIRST_PARCHMENT, known.FIRST_PARCHMENT + 3 * series)
            mine[known.STORED, parchments] += mine[known.CARRIED, parchments]
            mine[known.CARRIED, parchments] = 0
        tables = mine, chests, rivals[living], cards[known.RIVAL_CARDS :][living.repeat(2)]
        return castle, switches, crc32(b"".join(table.tobytes() for table in tables))


class Case(NamedTuple):
    """`searches` has the steps and values of each look-ahead, before any guard."""

    game: Game
    position: Position
    valuer: ScrambledValuer
    aim: Aim
    values: np.ndarray
    searches: list[tuple[np.ndarray, np.ndarray]]

    @property
    def unguarded(self):
        return self.searches[0][1]

    def numbers(self, *kinds):
        return [n for n, action in enumerate(self.game.actions()) if isinstance(action, kinds)]

    def brute_force(self, number):
        valuer = ScrambledValuer(self.valuer.seed, set())
        return Expectimax(self.game, self.game.actions()[number], valuer, self.aim).value()


def case_of(game, seed, aim):
    position, valuer, searches = (
        game.view(game.actor).position(),
        ScrambledValuer(seed, set()),
        [],
    )

    def recorded(valuer, me, question, rows):
        values = look_ahead(valuer, me, question, rows)
        searches.append((rows, values.copy()))
        return values

    with patch.object(evaluators, "look_ahead", recorded):
        values = evaluators.looking_ahead(valuer).values(position, game.actions(), aim)
    return Case(game, position, valuer, aim, values, searches)


def traits(game):
    """What may change the course of a decision. The sample has each trait of each decision."""
    state, pending = game.state, game.state.pending
    me, house = state.warriors[game.actor], state.rules
    rivals = [other for other in state.warriors if other is not me and other.life]
    near = [r for r in rivals if r.at == me.at or pending.decision is Decision.INVITE]
    kind = (pending.decision, pending.foe, game.actor == game.turn, pending.rival is None)
    found = [*set(map(type, game.actions())), ("alone", not rivals), ("life", min(me.life, 7))]
    found += [("at", me.at if me.at in (TOWER, FOREST) else me.at == me.castle)]
    found += [("due", pending.due), ("stake", pending.stake), ("before", state.before_move)]
    found += [("duelled", bool(state.duelled)), ("spared", me.attacked in [r.castle for r in near])]
    found += [("near", min(r.life, 5), r.at == TOWER) for r in near]
    found += [("shield", "shield" in map(str, r.cards), r.life > 4, r.at == TOWER) for r in near]
    if pending.decision in (Decision.MOVE, Decision.FIGHT, Decision.THROW, Decision.END):
        found += [(house.bonus_order, house.defender_wins_ties, bool(near))]
    if pending.decision in (Decision.MOVE, Decision.TRAP):
        found += [("traps", len(state.traps), any(me.at in trap.road for trap in state.traps))]
        found += [("rested", me.rested, me.at == me.castle and me.life)]
        found += [("reserve", me.at == me.castle and any(me.stored_rings) and me.rings.size)]
        found += [("tower", me.life if act.Walk(FOREST) in game.actions() else 0)]
    if pending.decision is Decision.MOVE:
        position = game.view(game.actor).position()
        walks = [action for action in game.actions() if isinstance(action, act.Walk)]
        found += [("chase", walk.to, min(me.life, 6)) for walk in walks if is_chase(position, walk)]
    if pending.decision in (Decision.RINGS, Decision.PACK, Decision.STAKE, Decision.STEAL):
        formula = {card.value for card in me.cards + me.stored_cards if card.series} == {1, 2, 3}
        found += [("rings", me.rings.size // 3, any(me.stored_rings), formula, me.life > 4)]
    return {(kind, trait) for trait in found}


@cache
def cases():
    met, found = set(), defaultdict(list)
    for seed in range(GAMES):
        for game in decisions(seed):
            if not (shown := traits(game)) <= met:
                met |= shown
                found[game.state.pending.decision].append(_case(without_guesswork(game), len(met)))
    return found


def _case(game, seed):
    aim = Aim(race=seed % 3 > 0)
    while True:
        case = case_of(game, seed, aim)
        # A keep's values are the engine's only where winning the throw is worth most.
        if not case.numbers(act.Keep) or (np.diff(aim.merits(case.searches[1][1])) <= 0).all():
            return case
        seed += 1


def one_of_each_kind(case):
    """Hundreds of teleports or purchases differ only in their colours and places."""
    kinds, random = defaultdict(list), Random(case.valuer.seed)
    for number, action in enumerate(case.game.actions()):
        if not isinstance(action, ASIDES):
            size = getattr(action, "rings", ()) and action.rings.size
            alone = action if isinstance(action, act.Walk | act.Invite | act.Stake) else None
            kinds[type(action), bool(size), alone].append(number)
    return [random.choice(numbers) for numbers in kinds.values()]


def is_chase(position, action):
    return bool(chases(position, knowledge_of(position)[0], [action]))


def is_guarded(case, action):
    position = case.position
    if isinstance(action, act.Pack):
        return position.pending.decision is Decision.MOVE or not _is_full(position, action)
    if is_chase(position, action):
        return True
    if isinstance(action, act.Spend):
        return _is_wasted(position, action.rings.size)
    return isinstance(action, act.Pass) and _is_idle(position)


def _is_full(position, packed):
    return packed.rings.size == min(
        rules.MAX_RINGS, position.rings.size + position.stored_rings.size
    )


def _is_wasted(position, rings):
    if not rings or position.pending.rival:
        return False
    power, order = position.pending.power, position.rules.bonus_order
    return len({win_chance(power, n, position.bonus, order) for n in (rings - 1, rings)}) == 1


def _is_idle(position):
    mending = position.at == position.castle and position.life < rules.MAX_LIFE
    return all(rival.life <= 5 for rival in position.rivals) and not mending


@pytest.mark.parametrize("decision", [d for d in Decision if d is not Decision.CASTLE])
def test_an_action_is_worth_what_the_engine_makes_of_it(decision):
    for case in cases()[decision]:
        for number in one_of_each_kind(case):
            action = case.game.actions()[number]
            values = case.unguarded if is_guarded(case, action) else case.values
            expected = pytest.approx(case.brute_force(number), abs=1e-9)
            assert values[number] == expected, (action, case.position)


def test_a_potion_a_discard_or_a_castle_is_worth_the_best_action_after_it():
    for case in (case for group in cases().values() for case in group):
        for number in case.numbers(*ASIDES)[:: 3 if case.game.state.newcomers else 1][:2]:
            game = case.game.copy()
            game.apply(game.actions()[number])
            after = game.view(game.actor).position()
            skipped = [act.Discard]
            skipped += [act.Drink] if after.life >= rules.LIFE_TO_FIGHT else []
            skipped += [act.Pack] if after.pending.decision is Decision.MOVE else []
            actions = [action for action in game.actions() if type(action) not in skipped]
            values = evaluators.looking_ahead(case.valuer).values(after, actions, case.aim)
            best = values[case.aim.merits(values).argmax()]
            assert case.values[number] == pytest.approx(best), (actions, case.position)


def test_the_sample_meets_every_decision_step_phase_and_rule():
    every = [case for group in cases().values() for case in group]
    assert {case.position.pending.decision for case in every} == set(Decision)
    taken = {step for case in every for rows, _ in case.searches for step in rows[:, 0]}
    assert taken == set(range(step_codes.STAKE_ENDS + 1))
    assert set().union(*(case.valuer.phases for case in every)) == set(range(known.OVER + 1))
    assert {case.position.pending.foe for case in cases()[Decision.THROW]} == set(Foe)
    assert {len(case.position.rivals) for case in every} == set(range(rules.MAX_PLAYERS))
    for switch in known.Switches._fields[1:]:
        assert {getattr(case.position.rules, switch) for case in every} == {False, True}
    forest = [case.position for case in cases()[Decision.CARD] if case.position.pending.rival]
    assert {position.pending.guest for position in forest} == {False, True}


def test_a_ring_that_adds_no_chance_is_never_worth_spending():
    lowered = 0
    for case in cases()[Decision.FIGHT]:
        merits, raw = case.aim.merits(case.values), case.aim.merits(case.unguarded)
        sizes = {n: case.game.actions()[n].rings.size for n in case.numbers(act.Spend)}
        for number, size in sizes.items():
            if _is_wasted(case.position, size):
                fewer = max(merits[n] for n in sizes if sizes[n] == size - 1)
                assert merits[number] == pytest.approx(min(raw[number], fewer))
                lowered += raw[number] > fewer
    assert lowered


def test_no_ring_is_left_at_home_that_could_be_carried():
    tempted = 0
    for case in cases()[Decision.PACK] + cases()[Decision.MOVE]:
        actions, choices = case.game.actions(), case.aim.merits(case.values).copy()
        choices[case.numbers(*ASIDES)] = -np.inf
        if packs := case.numbers(act.Pack):
            best, position = actions[choices.argmax()], case.position
            assert _is_full(position, best if isinstance(best, act.Pack) else position)
            favourite = packs[case.aim.merits(case.unguarded)[packs].argmax()]
            tempted += not _is_full(position, actions[favourite])
    assert tempted


def test_the_best_repacking_is_worth_the_best_move_with_that_kit():
    checked = 0
    for case in cases()[Decision.MOVE]:
        actions, position = case.game.actions(), case.position
        full = [n for n in case.numbers(act.Pack) if _is_full(position, actions[n])]
        # A warrior who carries too few must repack anyway, and a weak one may drink first.
        if full and _is_full(position, position) and position.life >= rules.LIFE_TO_FIGHT:
            number = full[case.aim.merits(case.unguarded)[full].argmax()]
            game = case.game.copy()
            game.apply(actions[number])
            after = case_of(game, case.valuer.seed, case.aim)
            moves = after.numbers(act.Walk, act.Teleport, act.Levitate, act.Pass, act.FaceDragon)
            best = case.aim.merits(after.values)[moves].max()
            bother = action_values._BOTHER if case.aim.race else action_values._BOTHER_TURNS
            assert case.aim.merits(case.values)[number] == pytest.approx(best - bother, abs=1e-6)
            checked += 1
    assert checked


def test_an_idle_pass_alone_only_costs_a_turn():
    idle = [c for c in cases()[Decision.MOVE] if _is_idle(c.position) and c.numbers(act.Pass)]
    idle = [case for case in idle if not case.position.rivals and not case.aim.race]
    assert idle
    for case in idle:
        moves = case.values[case.numbers(act.Walk, act.Teleport, act.Levitate, act.FaceDragon)]
        if len(moves) and (best := moves[case.aim.merits(moves).argmax()])[2] < 0.5:
            assert case.values[case.numbers(act.Pass)[0]] == pytest.approx(best + np.eye(3)[1])


def test_it_never_pays_to_throw_badly():
    fights = [c for c in cases()[Decision.THROW] if c.position.pending.foe is Foe.MONSTER]
    others = [case_of(case.game, seed, case.aim) for seed, case in enumerate(fights)]
    perverse = [c for c in others if np.diff(c.aim.merits(c.searches[1][1]))[0] > 0]
    assert perverse
    for case in perverse:
        assert np.ptp(case.values[case.numbers(act.Keep)], axis=0) == pytest.approx(0, abs=1e-9)


def test_a_chase_is_worth_the_better_of_arriving_and_attacking():
    deeper = 0
    for case in cases()[Decision.MOVE]:
        for number in case.numbers(act.Walk):
            walk, game = case.game.actions()[number], case.game.copy()
            if not is_chase(case.position, walk):
                continue
            game.apply(walk)
            while game.turn == case.game.turn and game.state.pending.decision in SKIPPED:
                game.apply(act.Decline())
            attackable = any(isinstance(action, act.Attack) for action in game.actions())
            if game.turn == case.game.turn and attackable:
                there = case_of(game, case.valuer.seed, case.aim)
                attacks = there.values[there.numbers(act.Attack)] + (0, 1, 0)
                best = case.aim.merits(np.vstack([case.unguarded[number], attacks])).max()
                assert case.aim.merits(case.values)[number] == pytest.approx(best, abs=1e-9)
                deeper += best > case.aim.merits(case.unguarded)[number]
    assert deeper
