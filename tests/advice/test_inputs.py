"""The network's inputs against the code that they restate, and on any position at all."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.advice import knowledge as known
from advisor.kalahen.advice import rule_arrays
from advisor.kalahen.advice.card_inputs import card_facts
from advisor.kalahen.advice.card_places import card_places
from advisor.kalahen.advice.network import INPUTS
from advisor.kalahen.advice.position_encoding import knowledge_of, situation_of
from advisor.kalahen.advice.threats import next_turn_chance
from advisor.kalahen.advice.turn_phases import PhaseWatcher
from advisor.kalahen.advice.warrior_inputs import SPARED, warrior_inputs
from advisor.kalahen.coach.boxes import random_board, random_deck, random_rules
from advisor.kalahen.engine.game import Game
from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.position import Chest, Decision, Foe, Position, Rival, Trap
from advisor.kalahen.rules import BonusOrder, HouseRules, places
from advisor.kalahen.rules.board import Board, stand_in_board
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    PURSE,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    may_take,
    parchment,
    series_of,
)
from advisor.kalahen.rules.deck import BACKS, Deck
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.rings import COLOURS, Rings, kits
from tests.advice.bounds import without_wrapping
from tests.advice.sample_games import decisions

FORMULA = tuple(parchment("owl", stars) for stars in rules.STARS)
MODEST = 5


def inputs_of(position, me=None):
    knowledge = without_wrapping(knowledge_of(position)[0])
    facts, about_cards = card_facts(knowledge)
    me = me or situation_of(position, known.START)
    return np.concatenate([warrior_inputs(knowledge, facts, me), about_cards])


@cache
def games():
    return [game.copy() for seed in range(30) for game in _every(25, decisions(seed))]


def _every(step, games):
    return (game for number, game in enumerate(games, 1) if not number % step and game.turns)


def seen_by_actor(game):
    return game.view(game.actor).position()


def chances(position):
    """By card and chest: `card_places`, and the exact fractions."""
    knowledge, catalogue = knowledge_of(position)
    beliefs = ChestOdds(position)
    exact = [[float(beliefs.chance(c, at)) for at in places.CHESTS] for c in catalogue.cards]
    return card_places(knowledge).in_chest, np.array(exact)


def test_whereabouts_are_the_exact_beliefs():
    positions = list(map(seen_by_actor, games()))
    robbed = {(c.seen, c.taken > 0) for p in positions for c in p.chests.values()}
    assert robbed >= {(False, True), (True, True), (True, False)}
    for position in positions:
        rough, exact = chances(position)
        assert rough == pytest.approx(exact), position


@pytest.mark.parametrize("taken", range(4))
def test_whereabouts_are_near_the_beliefs_in_a_chest_partly_remembered(taken):
    chest = Chest((KEY, FORMULA[0], parchment("lune", 1)), seen=False, taken=taken)
    rough, exact = chances(Position("B", "B", chests={"1": chest}))
    assert abs(rough - exact).max() < (0.02 if taken else 1e-12)


@pytest.mark.parametrize("order", BonusOrder)
def test_the_tables_hold_the_exact_odds_of_a_fight(order):
    powers, bonuses = (*range(20), 40, 60, rules.MAX_POWER), (0, 1, 2, 5, rules.MAX_BONUS, 500)
    for power, rings, bonus in product(powers, (0, 1, 2, 3, 1006), bonuses):
        exact = win_chance(power, min(rings, rules.MAX_FIGHT_RINGS), bonus, order)
        tabled = rule_arrays.fight_chance(power, rings, bonus, list(BonusOrder).index(order))
        assert tabled == pytest.approx(float(exact))


@pytest.mark.parametrize("place", places.CURSED)
def test_the_tables_hold_the_exact_odds_of_a_search(place):
    chest, random = places.CURSED.index(place), Random(place)
    wounds = [
        float(WOUNDS[place].chance(n.__eq__)) for n in range(rule_arrays.WOUND_CHANCES.shape[1])
    ]
    assert rule_arrays.WOUND_CHANCES[chest].tolist() == pytest.approx(wounds)
    for size, sword, shield, after in product(range(rules.MAX_RINGS + 1), *[(0, 1)] * 3):
        rings, bonus = random.choice(kits(size)), sword + shield + random.randrange(3)
        odds = search_odds(place, rings, Arms(sword, shield, bonus), list(BonusOrder)[after])
        tabled = rule_arrays.peaceful_chance(chest, rule_arrays.kit_number(rings), sword, shield)
        tabled += rule_arrays.fighting_chance(chest, size, bonus, after)
        assert tabled == pytest.approx(float(odds.passes + odds.voyage))


def test_every_kit_has_its_number():
    for size in range(rules.MAX_RINGS + 1):
        numbers = range(rule_arrays.FIRST_KIT[size], rule_arrays.FIRST_KIT[size + 1])
        assert tuple(map(rule_arrays.kit, numbers)) == kits(size)
        assert list(map(rule_arrays.kit_number, kits(size))) == list(numbers)


def chance_this_turn(game):
    """Of slaying the dragon, with the best play that the engine allows. Any colours will do."""
    state = game.state
    if game.ending:
        return 0.0
    me, pending = state.warriors[0], state.pending
    if game.chance:
        outcomes = game.chance.outcomes
        wins = (chance_this_turn(_after(game, Game.resolve, o)) for o in outcomes.weights)
        return np.average(list(wins), weights=list(outcomes.weights.values()))
    if pending.foe is Foe.DRAGON:
        spent, bonus = game.actions(), seen_by_actor(game).bonus
        most = max(action.rings.size for action in spent if isinstance(action, act.Spend))
        return float(win_chance(pending.power, most, bonus, state.rules.bonus_order))
    useful = {}
    for action in game.actions():
        if getattr(action, "to", me.castle) not in (me.castle, places.FOREST):
            continue
        if not isinstance(action, act.Pack):
            fare = getattr(action, "rings", None)
            useful.setdefault((type(action), fare.size) if fare else action, action)
        elif action.rings.size > me.rings.size or pending.decision is Decision.PACK:
            useful.setdefault(act.Pack, action)
    afters = (_after(game, Game.apply, action) for action in useful.values())
    return max(map(chance_this_turn, afters), default=0.0)


def _after(game, step, choice):
    game = game.copy()
    step(game, choice)
    return game


RIVALS_ONLY = ("hidden", "backs", "name")


def threat_and_truth(rival, toll, house):
    seen = Position("A", "A", rivals=(rival,), rules=house)
    threat = next_turn_chance(without_wrapping(knowledge_of(seen)[0]), 0, toll)
    kit = {name: getattr(rival, name) for name in Rival._fields if name not in RIVALS_ONLY}
    # The Forest's chest is left empty, since a weapon found there is no known card.
    own = Position(
        **kit,
        dangerous=frozenset(places.TERRAINS if toll else ()),
        chests={places.FOREST: Chest(seen=True)},
        rules=house._replace(rounds=1),
    )
    return threat, chance_this_turn(Game.from_position(own, Random(0)))


def test_a_rivals_chance_of_winning_next_turn_is_the_engines():
    random, met = Random(0), set()
    spots = ("B", *stand_in_board().exits["B"], "5", places.TOWER)
    for at, life, toll, _ in product(spots, (1, 4, 5, 6, 8, 11), (False, True), range(3)):
        extras = (SWORD, SHIELD, SHIELD if at == places.TOWER else KEY, TELEPORT, Card(POTION, 2))
        cards = tuple({card: None for card in extras if random.random() < 0.4})
        rings, reserve = Rings(red=random.randrange(5)), Rings(blue=random.randrange(3))
        rival = Rival("B", at, life, 0, rings, cards, 0, FORMULA, random.randrange(3), reserve)
        threat, truth = threat_and_truth(rival, toll, HouseRules(random.choice(list(BonusOrder))))
        assert threat == pytest.approx(truth), (rival, toll)
        met.add((at, truth > 0))
    assert met == set(product(spots, (False, True)))


def test_a_rival_may_levitate_home_over_a_toll():
    rival = Rival("B", next(iter(stand_in_board().exits["B"])), 5, 0, Rings(2), (), 0, FORMULA)
    threat, truth = threat_and_truth(rival, True, HouseRules(levitation=True))
    assert threat == pytest.approx(truth)


def test_hidden_cards_change_no_input():
    differed = 0
    for game in games()[::2]:
        other = game.redealt(game.actor, Random(0))
        differed += other.state.chests != game.state.chests
        assert np.array_equal(inputs_of(seen_by_actor(other)), inputs_of(seen_by_actor(game)))
    assert differed


def renamed(thing, names):
    """A position, or any part of one, with other names for its series."""
    if isinstance(thing, Card):
        return thing._replace(series=names.get(thing.series, ""))
    if isinstance(thing, Position):
        parts = ("cards", "stored_cards", "chests", "gone", "rivals", "pending", "deck")
        return replace(thing, **{part: renamed(getattr(thing, part), names) for part in parts})
    if isinstance(thing, dict):
        return {key: renamed(value, names) for key, value in thing.items()}
    if isinstance(thing, tuple):
        parts = [renamed(part, names) for part in thing]
        return thing._make(parts) if hasattr(thing, "_make") else tuple(parts)
    return thing


@pytest.mark.parametrize("backwards", [False, True])
def test_the_names_of_series_change_no_input(backwards):
    for position in map(seen_by_actor, games()[1::3]):
        series = sorted(series_of(position.deck.cards), reverse=backwards)
        other = renamed(position, {name: f"new{number:02}" for number, name in enumerate(series)})
        assert inputs_of(other) == pytest.approx(inputs_of(position), abs=1e-6)


def test_parchments_at_home_count_as_deposited():
    # The look-ahead arrives home without moving them.
    carrying = Position("B", "B", cards=(KEY, *FORMULA[:2]), rivals=(Rival("A", "V1"),))
    deposited = replace(carrying, cards=(KEY,), stored_cards=FORMULA[:2])
    assert np.array_equal(inputs_of(carrying), inputs_of(deposited))
    assert not np.array_equal(*(inputs_of(replace(p, at="V1")) for p in (carrying, deposited)))


def assert_modest(inputs, position):
    assert inputs.shape == (INPUTS,)
    # This one is a logarithm, to which each rival on the brink of winning adds its share.
    assert -MODEST * known.MAX_RIVALS <= inputs[SPARED] <= 0
    others = abs(np.delete(inputs, SPARED))
    assert others.max() <= MODEST, (others.argmax(), position)


def test_inputs_are_modest_at_every_phase_of_a_game():
    met = dict.fromkeys(range(known.OVER + 1), 0)
    for seed in range(60):
        watcher = None
        for game in decisions(seed):
            watcher = watcher or PhaseWatcher(game)
            for _, position, me in watcher.reached():
                if met[me.phase] < 8:
                    met[me.phase] += 1
                    assert_modest(inputs_of(position, me), position)
    assert all(met.values())


def outlandish_position(random):
    """Anything that a position file may say, whether or not a game could lead to it."""
    roads = random_board(random).roads
    absent = [*random.sample(places.CASTLES, 2), *random.sample(places.VILLAGES, 3)]
    absent = absent[: random.randrange(len(absent) + 1)]
    board = Board(road for road in roads if set(absent).isdisjoint(road.ends))
    deck = random_deck(random)
    if random.random() < 0.2:
        many = [parchment(f"m{n}", stars) for n in range(30) for stars in rules.STARS]
        deck = Deck(*random.sample([tuple(many), (), (KEY,)], len(BACKS)), ())
    made_up = [parchment(f"own{n}", stars) for n in range(4) for stars in rules.STARS]
    cards = [*deck.cards, *made_up, *[Card(POTION, 12), Card(PURSE, 99), TELEPORT] * 5]

    def pile():
        return tuple(random.choices(cards, k=random.choice((0, 0, 2, 6, 60))))

    def warrior(castle):
        owned = []
        for card in pile():
            owned += [card] if card.kind != PURSE and may_take(card, owned) else []
        stored = tuple(card for card in owned if card.series and random.random() < 0.3)
        hidden = random.choice((0, 1, 3, 250))
        return Rival(
            castle,
            random.choice([castle, places.FOREST, *board.places[len(board.castles) :]]),
            random.randint(1, rules.MAX_LIFE),
            random.choice((0, 15, rules.MAX_GOLD)),
            random.choice(kits(random.randint(0, rules.MAX_RINGS))),
            tuple(card for card in owned if card not in stored),
            hidden,
            stored,
            random.choice((0, 1, rules.MAX_BONUS - 2)),
            Rings(**{random.choice(COLOURS): random.choice((0, 3, rules.MAX_STORED_RINGS))}),
            tuple(sorted(random.choices(list(BACKS), k=random.randint(0, hidden)))),
        )

    seats = random.randint(1, min(rules.MAX_PLAYERS, len(board.castles)))
    me, *rivals = map(warrior, random.sample(board.castles, seats))
    trapped = random.sample(board.roads, random.randint(0, rules.TRAP_MARKERS))
    return Position(
        **{name: getattr(me, name) for name in Rival._fields if name not in RIVALS_ONLY},
        attacked=random.choice(places.CASTLES),
        dangerous=frozenset(random.sample(places.TERRAINS, random.randint(0, 4))),
        traps=tuple(Trap(road.ends, road.bridge) for road in trapped),
        chests={
            chest: Chest(pile(), random.random() < 0.5, random.choice((0, 0, 2, 250)))
            for chest in random.sample(places.CHESTS, random.randint(0, len(places.CHESTS)))
        },
        gone=pile(),
        rivals=tuple(rivals),
        rules=random_rules(random),
        board=board,
        deck=deck,
    )


@pytest.mark.filterwarnings("error")
def test_inputs_are_modest_in_any_position_that_a_file_can_hold():
    for seed in range(120):
        position = outlandish_position(Random(seed))
        me = situation_of(position, seed % (known.OVER + 1))
        if me.phase in (known.ROBBING, known.ROBBED):
            me = me.but(spared=len(position.rivals) - 1)
        assert_modest(inputs_of(position, me), seed)


def test_a_deck_may_have_a_single_series():
    deck = Deck((KEY, FORMULA[0]), (FORMULA[1],), (FORMULA[2], Card(PURSE, 5)), ())
    assert_modest(inputs_of(Position("B", "B", deck=deck)), deck)
