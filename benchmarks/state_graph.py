"""A one-player quest as a Markov decision process, found only by playing the engine.

Two shortcuts keep the graph small, and both are still the engine's answers. A fight's throws are
folded into the best chance that the engine's own tree of throws gives. A turn's actions that use no
road are listed once, rather than under each of the ways in which the markers can lie.
"""

from collections import Counter
from random import Random

from advisor.kalahen.actions import Keep, Walk
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.variant import known_quest
from advisor.kalahen.position import Decision

END, DEAD = 0, 1


def after(game, action=None, outcome=None):
    game = game.copy()
    game.resolve(outcome) if action is None else game.apply(action)
    return game


class StateGraph:
    """`nodes` holds each state's cost, and for each choice the chance of each next state."""

    def __init__(self, position, gold_cap, death_price):
        self.nodes = [(0, [{END: 1}]), (death_price, [{END: 1}])]
        self._numbers, self._waiting, self._wins, self._fight_ends = {}, [], {}, {}
        self.start = self._number(Game.from_position(position, Random(0), known_quest(gold_cap)))
        while self._waiting:
            number, game = self._waiting.pop()
            self.nodes[number] = self._expand(game)

    def write(self, path):
        """Storm's DRN format."""
        choices = sum(len(choices) for _, choices in self.nodes)
        with path.open("w") as file:
            file.write("@type: MDP\n@parameters\n\n@reward_models\nturns\n")
            file.write(f"@nr_states\n{len(self.nodes)}\n@nr_choices\n{choices}\n@model\n")
            for number, (cost, choices) in enumerate(self.nodes):
                label = {END: " end", self.start: " init"}.get(number, "")
                file.write(f"state {number} [{cost}]{label}\n")
                for index, choice in enumerate(choices):
                    file.write(f"\taction {index} [0]\n")
                    file.writelines(f"\t\t{to} : {p!r}\n" for to, p in sorted(choice.items()) if p)

    def _number(self, game):
        if game.ending:
            return DEAD if game.dead else END
        key = game.key()
        if key not in self._numbers:
            # The graph is walked depth first, and must not run into the limit on rounds.
            game.state.round = 1
            self._numbers[key] = self._add(None)
            self._waiting.append((self._numbers[key], game))
        return self._numbers[key]

    def _add(self, node):
        self.nodes.append(node)
        return len(self.nodes) - 1

    def _expand(self, game):
        if game.chance and game.chance.luck is Luck.MARKERS:
            return 1, [self._tossed_markers(game)]
        if game.chance:
            spread, outcomes = Counter(), game.chance.outcomes
            for outcome, weight in outcomes.weights.items():
                spread[self._number(after(game, outcome=outcome))] += weight / outcomes.total
            return 0, [spread]
        if game.state.pending.decision is Decision.FIGHT:
            return 0, [self._fight(game, spend) for spend in game.actions()]
        return 0, self._choices(game, game.actions())

    def _choices(self, game, actions):
        return [{to: 1} for to in {self._number(after(game, action)) for action in actions}]

    def _tossed_markers(self, game):
        exits = game.state.board.exits[game.state.warriors[0].at]
        near = {road.terrain for road in exits.values()}
        spread, off_road = {}, None
        for dangerous, chance in game.chance.outcomes.map(lambda reds: reds & near).items():
            turn = after(game, outcome=dangerous)
            walks = [a for a in turn.actions() if isinstance(a, Walk) and a.to in exits]
            if off_road is None:
                others = [action for action in turn.actions() if action not in walks]
                off_road = self._add((0, self._choices(turn, others)))
            spread[self._add((0, [{off_road: 1}, *self._choices(turn, walks)]))] = float(chance)
        return spread

    def _fight(self, game, spend):
        warrior, pending = game.state.warriors[0], game.state.pending
        case = (pending.power, spend.rings.size, warrior.cards)
        if case not in self._wins:
            self._wins[case] = self._best_chance(after(game, spend), warrior.life, {})
        wins = self._wins[case]
        cards = (warrior.cards, warrior.stored_cards, *game.state.chests.values())
        left = (warrior.at, warrior.life, warrior.gold, warrior.rings.minus(spend.rings), cards)
        spread = Counter()
        for dice, chance in (((3, 3, 3), wins), ((-3, 1, 2), 1 - wins)):
            if chance > 1e-12:
                if (left, dice) not in self._fight_ends:
                    thrown = after(after(game, spend), outcome=dice)
                    self._fight_ends[left, dice] = self._number(after(thrown, Keep(dice)))
                spread[self._fight_ends[left, dice]] += chance
        return spread

    def _best_chance(self, game, life, known):
        """Of a fight in progress, by trying every keep after every throw."""
        pending, chance = game.state.pending, game.chance
        throwing = chance.luck is Luck.DICE if chance else pending.decision is Decision.THROW
        if game.ending or not throwing:
            return float(game.state.warriors[0].life == life and not chance)
        key = game.key()
        if key not in known:
            if chance:
                rolls = [(after(game, outcome=roll), p) for roll, p in chance.outcomes.items()]
                known[key] = sum(p * self._best_chance(rolled, life, known) for rolled, p in rolls)
            else:
                keeps = [after(game, keep) for keep in game.actions()]
                known[key] = max(self._best_chance(kept, life, known) for kept in keeps)
        return known[key]
