"""Short seeded games that meet every rule, for the tests of the look-ahead and the inputs."""

from collections.abc import Iterator
from random import Random

from advisor.kalahen import actions as act
from advisor.kalahen.advice.race import race_of
from advisor.kalahen.advice.race_text import warning_lines
from advisor.kalahen.coach.boxes import random_box
from advisor.kalahen.coach.head_starts import give_head_starts
from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Trap
from advisor.kalahen.rules import MAX_PLAYERS, TRAP_MARKERS, BonusOrder, HouseRules
from advisor.kalahen.rules.cards import KEY, POTION, SHIELD, may_take
from advisor.kalahen.rules.places import CHESTS, GATES, TOWER

_SWITCHES = ("discard", "defender_wins_ties", "traps", "levitation", "collaboration", "satyrs")


def decisions(seed: int) -> Iterator[Game]:
    """One game, at each of its decisions. It plays on afterwards, so copy it to keep it."""
    random = Random(seed)
    switches = {name: random.random() < 0.6 for name in _SWITCHES}
    rules = HouseRules(random.choice(list(BonusOrder)), rounds=3, **switches)
    game = Game.new(1 + seed % MAX_PLAYERS, random, rules, *random_box(random))
    waiting = seed % 7 > 0
    while not game.ending:
        if waiting and game.turns:
            waiting = False
            _begin_in_the_middle(game.state, random)
        if game.chance:
            game.resolve(game.chance.draw(random))
            continue
        yield game
        # Drawing the kind first keeps hundreds of teleports from crowding out one attack.
        kinds = list(dict.fromkeys(map(type, game.actions())))
        weights = [4 if kind in (act.Walk, act.Search, act.Join) else 1 for kind in kinds]
        kind = random.choices(kinds, weights)[0]
        game.apply(random.choice([action for action in game.actions() if type(action) is kind]))


def _begin_in_the_middle(state, random):
    """Head starts, and what they seldom bring: potions, experience, traps and the inner board."""
    give_head_starts(state, random)
    gathering = random.choice((None, None, None, TOWER, TOWER, GATES[0]))
    potions = [card for card in state.deck.cards if card.kind == POTION]
    for warrior in state.warriors:
        warrior.experience = random.choice((0, 0, 0, 1))
        at, wanted = warrior.at, random.sample(potions, min(len(potions), random.randrange(3) // 2))
        if gathering and random.random() < 0.6:
            at, wanted = gathering, [*wanted, KEY, SHIELD]
        for card in wanted:
            chests = [chest for chest in CHESTS if card in state.chests[chest]]
            if chests and may_take(card, warrior.cards):
                warrior.at = chests[0]
                cardplay.take_from_chest(state, warrior, card)
        warrior.at = at
    if state.rules.traps:
        places = {warrior.at for warrior in state.warriors}
        near = [road for road in state.board.roads if places & set(road.ends)]
        roads = random.sample(near, min(len(near), random.randint(0, TRAP_MARKERS)))
        traps = (Trap(road.ends, road.bridge and random.random() < 0.5) for road in roads)
        state.traps = tuple(sorted(traps))


def warnings(advice):
    return warning_lines(advice.position, race_of(advice.position, advice.options[0].win))
