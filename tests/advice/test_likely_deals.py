"""The hidden cards that a rollout deals."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from advisor.kalahen.advice.likely_deals import ODDS, likely_game, sort_of_hand
from advisor.kalahen.position import Position, Rival
from tests.advice.sample_games import decisions


def all_cards(state):
    held = [card for w in state.warriors for card in (*w.cards, *w.stored_cards)]
    return Counter([*held, *(card for chest in state.chests.values() for card in chest)])


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_likely_deal_shows_the_player_the_same_table_and_invents_no_card(seed):
    for game in islice(decisions(seed), 20, 80, 15):
        position = game.view(game.actor).position()
        dealt = likely_game(position, Random(seed))
        seen = dealt.view(0).position()
        assert (seen.cards, seen.rivals) == (position.cards, position.rivals)
        assert all_cards(dealt.state) <= Counter(position.deck.cards)


def test_a_rival_holds_cards_that_fit_together_far_more_often_than_by_chance():
    position = Position("B", "B", rivals=(Rival("D", "V1", hidden=4),))

    def pairs(odds):
        games = (likely_game(position, Random(number), odds) for number in range(100))
        return sum(sort_of_hand(game.state.warriors[1].cards) >= "2" for game in games)

    assert pairs(ODDS) > 2 * pairs(dict.fromkeys(ODDS, 1.0)) > 0
