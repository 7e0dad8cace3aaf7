"""A route's expected turns, put to the test by a warrior who follows it alone in the engine."""

from functools import partial
from random import Random

from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.follower import Follower
from advisor.kalahen.engine.game import Game
from advisor.kalahen.itinerary.plan import Plan
from advisor.kalahen.position import Chest, Decision, Position
from advisor.kalahen.rules import STARS, HouseRules
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, parchment
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.locale.messages import Message
from advisor.trials.experiment import Experiment

_LAST_TURN = 20
_LATE_GAMES = 0.03
"""Covers the turns lost from the few games that outlast `_LAST_TURN`."""
_TRIALS = 2_000
_ONE, _TWO, _THREE = (parchment("owl", stars) for stars in STARS)
_RULES = HouseRules(rounds=_LAST_TURN)
_QUESTS = {
    Message("plan, mean turns: a last card near home"): Position(
        "B",
        "V1",
        gold=7,
        rings=Rings(green=1),
        cards=(SWORD, _TWO, _THREE),
        chests={"2": Chest((_ONE,))},
        rules=_RULES,
    ),
    Message("plan, mean turns: the Forest, then the dragon"): Position(
        "B",
        "gate1",
        cards=(KEY, SHIELD, _ONE, _TWO),
        chests={"forest": Chest((_THREE,))},
        rules=_RULES,
    ),
}


def experiments() -> list[Experiment]:
    return [route_experiment(title, position) for title, position in _QUESTS.items()]


def route_experiment(title: Message, position: Position) -> Experiment:
    from advisor.kalahen.itinerary.route import find_route  # CP-SAT is slow to load.

    route = find_route(position)
    turns, interval, death = route.expected
    return Experiment(
        title,
        turns - DEATH_PRICE * death,
        partial(turns_taken, position, route.plan),
        _TRIALS,
        (1, _LAST_TURN),
        slack=interval.high - turns + _LATE_GAMES,
    )


def turns_taken(position: Position, plan: Plan, random: Random) -> int:
    """Where the plan says to ask again, the advice takes over."""
    game, advisor = Game.from_position(position, random), AdvisorBot(compiled=True)
    view, follower, following = game.view(0), Follower(plan), True
    while not game.ending:
        if game.chance:
            game.resolve(game.chance.draw(random))
            continue
        action = follower.next_action(view.position(), game.actions()) if following else None
        following &= bool(action) or game.state.pending.decision is not Decision.MOVE
        game.apply(action or advisor.choose(view, game.actions()))
    return min(game.turns, _LAST_TURN)
