import pytest

from advisor.kalahen.rules.cards import KEY, parchment
from advisor.kalahen.rules.deck import STAND_IN_FILE

OPEN_CHEST = "2, 5"
NAMES = ["blue triangle", "key of the moon", "route 66", "dragon", "gold ring", "c"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("cards", ["key {} 1", "{}:1 key", "key, {} 1", "{} 1, key"])
def test_any_known_name_is_read_in_a_chests_list(seat, name, cards):
    seat.start(f'gone = ["{name}:2"]')
    assert seat.taken(OPEN_CHEST, cards.format(name), name).cards == (parchment(name, 1),)
    assert seat.position.chest("2").cards == (KEY,)


def test_a_name_of_two_words_is_read_wherever_cards_are_listed(seat):
    deck = STAND_IN_FILE.read_text().replace('"owl"', '"Blue Triangle"')
    seat.path.with_name("deck.toml").write_text(deck)
    seat.start('deck = "deck.toml"\nat = "3"')
    position = seat.taken(
        "chest 4 key blue triangle 1 fox1, chest 4 -blue triangle 1 +blue triangle2",
        "cards blue triangle 1, store blue triangle 3, rival C shows blue triangle 2",
    )
    one, two, three = (parchment("blue triangle", stars) for stars in (1, 2, 3))
    assert set(position.chest("4").cards) == {KEY, two, parchment("fox", 1)}
    assert (position.owned, position.rival("C").cards) == ((one, three), (two,))


def test_a_new_name_of_two_words_is_confirmed_once(seat):
    out = seat(OPEN_CHEST, "key, blue triangle 1")
    assert "write blue triangle:1!" in " ".join(out.split())
    assert parchment("blue triangle", 1) in seat.taken("key blue triangle 1!").pending.offer


def test_a_slip_before_a_known_card_is_blamed_itself(seat):
    assert "unknown card 'kye'; did you mean 'key'?" in seat(OPEN_CHEST, "kye owl1")


def test_a_village_after_a_list_of_cards_is_a_move(seat):
    position = seat.taken("cards +key, V1, 1")
    assert (position.cards, position.at) == ((KEY,), "V1")


def test_a_place_of_two_words_is_read_in_a_trap(seat):
    assert seat.taken("traps +gate 1-tower").traps[0].road == ("gate1", "tower")
