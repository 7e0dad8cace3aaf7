"""The hidden cards that a rollout deals."""

from itertools import islice
from random import Random

import pytest

from advisor.kalahen.advice.likely_deals import ODDS, likely_game
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.cards import KEY, series_of
from tests.advice.sample_games import decisions


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_likely_deal_shows_the_player_the_same_table(seed):
    for game in islice(decisions(seed), 20, 80, 15):
        position = game.view(game.actor).position()
        dealt = likely_game(position, Random(seed))
        seen = dealt.view(0).position()
        assert (seen.cards, seen.rivals) == (position.cards, position.rivals)
        assert seen.chests == position.chests


def test_a_rival_is_dealt_cards_worth_taking():
    position = Position("B", "B", rivals=(Rival("D", "V1", hidden=4),))

    def hands(odds):
        return [likely_game(position, Random(n), odds).state.warriors[1].cards for n in range(60)]

    def scattered(hands):
        return sum(len(series_of(hand)) > 1 for hand in hands)

    likely, blind = hands(ODDS), hands(dict.fromkeys(ODDS, 1.0))
    assert scattered(likely) < scattered(blind) / 2
    assert sum(KEY in hand for hand in likely) > 2 * sum(KEY in hand for hand in blind)
