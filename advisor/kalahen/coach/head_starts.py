"""Games that begin in the middle, since players ask about positions that self-play seldom meets."""

from random import Random

from advisor.kalahen import rules
from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import KEY, ONE_EACH, Card, may_take, parchment, series_of
from advisor.kalahen.rules.places import CHESTS, TERRAINS
from advisor.kalahen.rules.rings import COLOURS, Rings


def give_head_starts(state: State, random: Random) -> None:
    """Deal cards, places and kits to the warriors of a game whose first turn has just begun."""
    stage = random.random()
    for warrior in shuffled(state.warriors, random):
        _deal_cards(state, warrior, stage if random.random() < 0.6 else random.random(), random)
    for warrior in state.warriors:
        _place(state, warrior, random)
        _equip(warrior, random)
    state.dangerous = frozenset(terrain for terrain in TERRAINS if random.random() < 0.4)
    if random.random() < 0.4:
        # A position written from memory names few chests, and no cards taken from them.
        for warrior in state.warriors:
            kept = (chest for chest in CHESTS if chest in warrior.chests and random.random() < 0.25)
            warrior.chests = {chest: warrior.chests[chest] for chest in kept}
    if random.random() < 0.5:
        show_hands(state)


def show_hands(state: State) -> None:
    for observer in state.warriors:
        for owner in state.warriors:
            if owner is not observer:
                cardplay.remember(observer, owner, owner.cards)


def _deal_cards(state: State, warrior: Warrior, stage: float, random: Random) -> None:
    series = random.choice(sorted(series_of(state.deck.cards)))
    wanted = [parchment(series, stars) for stars in rules.STARS]
    wanted = [card for card in wanted if random.random() < 1.2 * stage + 0.2 - 0.1 * card.value]
    wanted += [gear for gear in ONE_EACH if random.random() < 0.15 + 0.6 * stage]
    wanted += random.sample(state.deck.cards, random.choice((0, 0, 1, 2)))
    deposited = random.choice((0, 0, 0, 1, 2, 3))
    for number, card in enumerate(wanted):
        _fetch(state, warrior, card, random)
        if number + 1 == deposited:
            cardplay.deposit(state, warrior)
    for chest in CHESTS:
        if random.random() < 0.15:
            warrior.at = chest
            cardplay.look_in_chest(state, warrior)


def _fetch(state: State, warrior: Warrior, card: Card, random: Random) -> None:
    chests = [chest for chest in CHESTS if card in state.chests[chest]]
    if chests and may_take(card, warrior.cards + warrior.stored_cards):
        warrior.at = random.choice(chests)
        cardplay.take_from_chest(state, warrior, card)


def _place(state: State, warrior: Warrior, random: Random) -> None:
    board, has_key = state.board, KEY in warrior.cards
    earlier = [other.at for other in state.warriors[: state.warriors.index(warrior)]]
    places = random.choices(
        (board.places, earlier, list(board.exits[warrior.castle]), [warrior.castle]), (10, 5, 3, 2)
    )[0]
    places = [place for place in places if may_enter(place, warrior.castle, has_key)]
    warrior.at = random.choice(places or [warrior.castle])
    if warrior.at == warrior.castle:
        cardplay.deposit(state, warrior)


def _equip(warrior: Warrior, random: Random) -> None:
    warrior.life = min(rules.MAX_LIFE, random.randint(1, 17))
    warrior.gold = random.choice((0, 3, 5, 15, 15, 40)) + random.randrange(5)
    warrior.rings = Rings.of(random.choices(COLOURS, k=random.randint(0, rules.MAX_RINGS)))
    warrior.stored_rings = Rings.of(random.choices(COLOURS, k=random.choice((0, 0, 0, 0, 0, 2, 5))))
