"""An action's values by brute force: the engine is stepped until a watcher reports a phase.

Each simplification that this shares with the look-ahead is marked "Shared", and there is no other.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.advice import knowledge as known
from advisor.kalahen.advice.evaluator import DEAD, WON
from advisor.kalahen.advice.position_encoding import knowledge_of, situation_of
from advisor.kalahen.advice.turn_phases import PhaseWatcher
from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.chance import THROWS, Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules.cards import SHIELD, SWORD, fight_bonus
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.places import FOREST
from advisor.kalahen.rules.rings import Rings, handfuls
from advisor.kalahen.rules.special_dice import DICE, score

_MOVES = (act.Walk, act.Teleport, act.Levitate, act.Pass, act.FaceDragon)
_DUELLISTS = (Foe.DEFENDER, Foe.ATTACKER)
_ROLL_SCORING = {score(roll): roll for roll in THROWS[DICE].outcomes.weights}
_final_scores: dict[tuple, Counter] = {}


def without_guesswork(game):
    """A copy in which what the actor can only guess is as the look-ahead takes it to be."""
    state = game.state.copy()
    me, decision = state.warriors[state.actor], state.pending.decision
    piles = map(state.deck.pile, BACKS)
    suspect = {card for pile in piles if SWORD in pile or SHIELD in pile for card in pile}
    for rival in state.warriors:
        if rival is not me and rival.life:
            # One game cannot average over face-down weapons, so only harmless backs stay hidden.
            seen = me.knows.get(rival.castle, ())
            shown = tuple(card for card in rival.cards if card in suspect or card in seen)
            cardplay.remember(me, rival, shown)
            if decision is not Decision.STEAL:
                # Shared: a ring that is yet to be stolen is red.
                rival.rings = Rings(red=rival.rings.size)
    if decision is Decision.FIGHT and state.pending.foe is Foe.ATTACKER:
        # Shared: a rival spends all the rings allowed.
        held = state.warriors[state.turn].rings.size
        state.secret = Rings(red=min(held, rules.MAX_FIGHT_RINGS))
    # A position does not record which monsters gave the experience.
    state.monsters = Game(state).view(state.actor).position().monsters
    return Game(state)


class Expectimax:
    """`value` is that of one action, which must not be a drink, a discard or a castle."""

    def __init__(self, game, action, valuer, aim):
        self._game, self._action, self._valuer, self._aim = game, action, valuer, aim
        self._seat, self._start = game.actor, game.view(game.actor).position()
        hosting = self._start.at == FOREST and game.actor == game.turn
        self._helper = self._start.pending.rival if hosting else None
        self._unpacked = isinstance(action, act.TakeRings)
        self._known = {}

    def value(self):
        game, action, start = self._game.copy(), self._action, self._start
        if game.state.newcomers:
            # Shared: a warrior being set up is as likely to start as to wait a round.
            game.apply(action)
            return (self._now(game, known.START) + self._now(game, known.OVER)) / 2
        if isinstance(action, act.Pack) and start.pending.decision is Decision.MOVE:
            game.apply(action)
            return self._now(game, known.START) - self._now(self._game, known.START)
        return self._after(game, Game.apply, action) + np.array([0, isinstance(action, _MOVES), 0])

    def _after(self, game, step, choice):
        game = game.copy()
        watcher, asked = PhaseWatcher(game), (game.state.pending.decision, game.actor)
        step(game, choice)
        key = asked, game.key(), game.turns
        if key not in self._known:
            self._known[key] = self._reached(game, watcher)
        return self._known[key]

    def _reached(self, game, watcher):
        if not game.state.warriors[self._seat].life:
            return np.array(DEAD)
        if game.winner == self._seat:
            return np.array(WON)
        if self._game.turn != self._seat and not self._takes_part(game):
            # Shared: a defender's or helper's next turn is a round away, with nobody to spare.
            position = game.view(self._seat).position()
            me = situation_of(position, known.OVER).but(spared=known.NOBODY)
            return self._valued(game, position, me)
        for seat, position, me in watcher.reached():
            if seat == self._seat and not self._looks_through(position, me):
                return self._valued(game, position, me)
        if game.chance:
            return self._mean(game)
        return self._best(self._after(game, Game.apply, a) for a in self._choices(game))

    def _takes_part(self, game):
        """In another seat's turn."""
        pending = game.state.pending
        packing = game.actor == self._seat and pending.decision is Decision.PACK
        return packing or pending.foe in _DUELLISTS or game.state.warriors[self._seat].at == FOREST

    def _looks_through(self, position, me):
        if me.phase == known.ROBBING:
            return not position.rivals[me.spared].hidden
        return me.phase == known.DRAGON and isinstance(self._action, act.FaceDragon)

    def _choices(self, game):
        state, decision = game.state, game.state.pending.decision
        # Shared: a potion is drunk, or a series given up, before the action and not within it.
        actions = [a for a in game.actions() if not isinstance(a, act.Drink | act.Discard)]
        if game.actor != self._seat:
            if act.Join() in actions:
                self._helper = state.warriors[game.actor].castle
            return [_rivals_choice(game)]
        if decision in (Decision.TRAP, Decision.INVITE):
            # Shared: neither a trap that a toll allows nor help at the Bridge is counted on.
            return [act.Decline()]
        if decision is Decision.PACK:
            # Shared: the best full kit is packed at home.
            self._unpacked = False
            return [a for a in actions if a.rings.size == actions[0].rings.size]
        return actions

    def _mean(self, game):
        chance = game.chance
        if chance.luck is not Luck.DICE:
            shares = {it: n / chance.outcomes.total for it, n in chance.outcomes.weights.items()}
            return sum(share * self._after(game, Game.resolve, it) for it, share in shares.items())
        # Only the last roll's score matters to the engine, so it is shown one roll for each.
        last = game.copy()
        last.state.pending = game.state.pending._replace(dice=(), rerolls_left=0)
        last.state.chance = THROWS[DICE]
        return sum(
            share * self._after(last, Game.resolve, _ROLL_SCORING[final])
            for final, share in _scores_ahead(game).items()
        )

    def _best(self, options):
        options = np.array(list(options))
        return options[self._aim.merits(options).argmax()]

    def _now(self, game, phase):
        position = game.view(self._seat).position()
        return self._evaluated(position, [situation_of(position, phase)])

    def _valued(self, game, position, me):
        if self._helper:
            position = self._with_helper_home(game, position)
        if not self._unpacked or position.at != position.castle or me.phase != known.OVER:
            return self._evaluated(position, [me])
        # Shared: the best full kit again, which the engine lets the warrior pack only next turn.
        owned = me.rings.plus(me.reserve)
        kits = handfuls(owned, min(owned.size, rules.MAX_RINGS))
        return self._evaluated(position, [me.but(rings=k, reserve=owned.minus(k)) for k in kits])

    def _evaluated(self, position, situations):
        return self._best(map(self._valuer.knowing(knowledge_of(position)[0]).evaluate, situations))

    def _with_helper_home(self, game, position):
        """Shared: a helper counts as home already, and with one more face-down card if fit."""
        game = game.copy()
        while (game.actor, game.state.pending.decision) != (self._seat, Decision.RINGS):
            game.apply(_rivals_choice(game))
        home, before = game.state.warrior_of(self._helper), self._start.rival(self._helper)
        found = (BACK_OF[FOREST],) if home.life >= rules.LIFE_TO_FIGHT else ()
        helper = before._replace(
            at=home.at,
            life=home.life,
            rings=home.rings,
            stored_rings=home.stored_rings,
            hidden=before.hidden + len(found),
            backs=before.backs + found,
        )
        rivals = tuple(helper if r.castle == helper.castle else r for r in position.rivals)
        return replace(position, rivals=rivals)


def _rivals_choice(game):
    """Shared: a rival spends all the rings allowed, comes if able, and leaves the chest alone."""
    actions = game.actions()
    if game.state.pending.decision is Decision.FIGHT:
        return [action for action in actions if isinstance(action, act.Spend)][-1]
    return next((action for action in (act.Join(), act.Decline()) if action in actions), actions[0])


def _scores_ahead(game):
    """The chance of each final score, with the dice kept as `reroll` and `duel` advise."""
    state, pending = game.state, game.state.pending
    sides = [state.warriors[game.actor], *[w for w in state.warriors if w.castle == pending.rival]]
    fight = (
        (pending.foe, pending.power, pending.spent, pending.rival_spent),
        tuple(fight_bonus(side.cards, side.experience) for side in sides),
        (state.rules.bonus_order, state.rules.defender_wins_ties),
    )

    def ahead(keep, rerolls):
        if len(keep) == DICE:
            return {score(keep): 1}
        if (fight, keep, rerolls) not in _final_scores:
            scores, throws = Counter(), THROWS[DICE - len(keep)].outcomes
            position = game.view(game.actor).position()
            for thrown, weight in throws.weights.items():
                kept = tuple(sorted(keep + thrown))
                if rerolls:
                    asked = position.pending._replace(dice=kept, rerolls_left=rerolls)
                    kept = best_keep(replace(position, pending=asked)).dice
                for final, share in ahead(kept, rerolls - 1).items():
                    scores[final] += share * weight / throws.total
            _final_scores[fight, keep, rerolls] = scores
        return _final_scores[fight, keep, rerolls]

    return ahead(pending.dice, pending.rerolls_left)
