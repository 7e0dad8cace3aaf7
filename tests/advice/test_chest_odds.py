from fractions import Fraction
from itertools import permutations

import pytest

from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Chest, Position, Rival
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, parchment
from advisor.kalahen.rules.deck import Deck

OWL = parchment("owl", 2)
SMALL = Deck((), (KEY, KEY, SWORD, SHIELD, OWL, OWL), (), ())


def chance(card, chest, **known):
    return ChestOdds(Position("B", "B", **known)).chance(card, chest)


@pytest.mark.parametrize("taken", range(4))
@pytest.mark.parametrize("card", [KEY, SWORD, OWL])
@pytest.mark.parametrize("other", [None, (KEY, SHIELD, OWL), (KEY, KEY, SWORD)])
def test_against_every_deal_and_every_theft(card, taken, other):
    # A deal is in random order, so the first cards of a chest are as good as any to take.
    deals = [d for d in permutations(SMALL.red) if not other or sorted(d[3:]) == sorted(other)]
    expected = Fraction(sum(card in deal[taken:3] for deal in deals), len(deals))
    chests = {"5": Chest(taken=taken)} | ({"6": Chest(other, seen=True)} if other else {})
    assert chance(card, "5", deck=SMALL, chests=chests) == expected


def test_a_seen_card_fades_with_each_card_taken_since():
    chests = {"5": Chest((KEY, KEY, SWORD), seen=True, taken=2)}
    seen = [chance(card, "5", deck=SMALL, chests=chests) for card in (KEY, SWORD, OWL)]
    assert seen == [Fraction(2, 3), Fraction(1, 3), 0]


def test_a_card_that_a_rival_shows_accounts_for_the_one_taken():
    chests = {"5": Chest((KEY, OWL, OWL), seen=True, taken=1)}
    rivals = (Rival("A", "A", stored_cards=(OWL,)),)
    assert chance(KEY, "5", deck=SMALL, chests=chests, rivals=rivals) == 1


def test_a_made_up_series_stands_for_one_of_the_decks():
    beliefs = ChestOdds(Position("B", "B", cards=(parchment("lune", 1),)))
    assert (beliefs.series[0], len(beliefs.series)) == ("lune", 8)
    assert beliefs.chance(parchment("lune", 2), "5") == 1 - Fraction(12 * 11, 24 * 23)
