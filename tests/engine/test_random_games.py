"""Properties that hold at every step of games played at random."""

from collections import Counter
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.invariants import broken_invariants
from advisor.kalahen.engine.notation import (
    VERBS,
    action_text,
    outcome_text,
    parse_action,
    parse_outcome,
)
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.state import Backed, with_card, without_card
from advisor.kalahen.position import Decision
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.cards import KEY, SHIELD
from advisor.kalahen.rules.deck import BACK_OF

EVERYTHING = HouseRules(
    discard=True, rounds=25, traps=True, levitation=True, collaboration=True, satyrs=True
)


def lively_game(seed):
    """A game some way in, with warriors near the Tower, so that random play meets every rule."""
    random = Random(seed)
    game = Game.new(random.choice([1, 3, 4, 6]), random, EVERYTHING)
    while not game.turns:
        step(game, random)
    state = game.state
    for warrior in state.warriors:
        warrior.at = random.choice(["tower", "gate1", "5", warrior.castle])
        series = random.choice(state.deck.blue[:8]).series
        formula = {card for card in state.deck.cards if card.series == series}
        for card in [KEY, SHIELD, *(sorted(formula) if series and seed % 3 == 0 else ())]:
            for place in [place for place, cards in state.chests.items() if card in cards][:1]:
                state.chests = {**state.chests, place: without_card(state.chests[place], card)}
                if card.series:
                    warrior.stored_cards = with_card(warrior.stored_cards, card)
                else:
                    warrior.cards = with_card(warrior.cards, card)
                    warrior.backs += (Backed(card, BACK_OF[place]),)
    return Game(state), random


def step(game, random):
    """Pick the kind of action first, or teleports would drown out everything else."""
    if game.chance:
        game.resolve(game.chance.draw(random))
        return None
    kind = random.choice(list(dict.fromkeys(map(type, game.actions()))))
    action = random.choice([action for action in game.actions() if type(action) is kind])
    game.apply(action)
    return action


def moments(games):
    for seed in range(games):
        game, random = lively_game(seed)
        while not game.ending:
            yield game
            step(game, random)
        yield game


def test_the_invariants_hold_and_every_kind_of_action_is_met():
    met = set()
    for game in moments(60):
        assert broken_invariants(game) == []
        met.update(map(type, game.actions()))
    assert set(VERBS) - met == {act.ChooseCastle}
    assert len(game.state.deck.cards) == 78


def test_a_lost_card_and_a_thirteenth_life_are_noticed():
    game = Game.new(3, Random(0))
    game.state.chests = {**game.state.chests, "1": game.state.chests["1"][1:]}
    game.state.warriors[1].life = 13
    assert broken_invariants(game) == ["life is 0 to 12", "every card is in one place"]


def test_every_decision_resumes_from_its_position():
    met = Counter()
    for game in moments(60):
        decision = game.state.pending.decision
        if game.chance or game.ending or met[decision, game.state.pending.foe] >= 8:
            continue
        met[decision, game.state.pending.foe] += 1
        position = game.view(game.actor).position()
        resumed = Game.from_position(position, Random(0))
        assert resumed.view(0).position() == position
        assert Counter(resumed.actions()) == Counter(game.actions())
        assert position_actions(position) == resumed.actions()
        random = Random(1)
        while not resumed.ending and resumed.turns < 3:
            step(resumed, random)
    assert {decision for decision, _ in met} == set(Decision) - {Decision.CASTLE}


@pytest.mark.parametrize("seed", range(12))
def test_a_resumed_game_deals_as_many_cards_as_the_real_one_hides(seed):
    random = Random(seed)
    game = Game.new(4, random, HouseRules(rounds=12))
    while not game.ending:
        if game.actions():
            last = game.copy()
        step(game, random)
    resumed = Game.from_position(last.view(last.actor).position(), random).state
    assert list(map(len, resumed.chests.values())) == list(map(len, last.state.chests.values()))
    dealt = Counter(resumed.gone) + Counter(sum(resumed.chests.values(), ()))
    for warrior in resumed.warriors:
        assert len(warrior.cards) == len(last.state.warrior_of(warrior.castle).cards)
        dealt += Counter(warrior.cards + warrior.stored_cards)
    assert dealt <= Counter(resumed.deck.cards)


def test_a_view_does_not_change_with_what_its_player_cannot_see():
    swaps = 0
    for number, game in enumerate(moments(25)):
        if number % 7:
            continue
        seat, twin = number % len(game.state.warriors), game.copy()
        me, state = twin.state.warriors[seat], twin.state
        stranger = KEY._replace(kind="unseen")
        state.secret = state.secret._replace(red=2)
        state.chests = {place: (stranger,) * len(cards) for place, cards in state.chests.items()}
        for other in state.warriors:
            if other is not me:
                known = me.knows.get(other.castle, ())
                swaps += len(other.cards) - len(known)
                other.cards = known + (stranger,) * (len(other.cards) - len(known))
                other.chests = other.knows = {}
                other.backs = tuple(
                    backed if backed.card in known else backed._replace(card=stranger)
                    for backed in other.backs
                )
        assert twin.view(seat).position() == game.view(seat).position()
    assert swaps > 100


def test_every_action_and_outcome_reads_back_and_has_words():
    seen = set()
    for game in moments(25):
        if game.chance and game.chance not in seen:
            seen.add(game.chance)
            for outcome in game.chance.outcomes.weights:
                assert parse_outcome(outcome_text(outcome), game.chance) == outcome
        for action in set(game.actions()[::5]) - seen:
            seen.add(action)
            assert parse_action(action_text(action)) == action
            assert describe(action, game.view(game.actor).position())[0].isupper()
    assert len(seen) > 500


def test_a_copy_plays_on_without_touching_the_original():
    game, random = lively_game(4)
    key, positions = game.key(), game.view(0).position()
    twin = game.copy()
    assert twin.key() == key
    while not twin.ending:
        step(twin, random)
    assert (game.key(), game.view(0).position()) == (key, positions)
    assert hash(twin.key()) != hash(key)
