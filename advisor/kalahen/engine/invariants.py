"""What must be true after every step of a whole game."""

from collections.abc import Iterator

from advisor.kalahen import rules
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.state import State, Warrior, without_card
from advisor.kalahen.rules.cards import ONE_EACH, series_of
from advisor.kalahen.rules.places import CASTLES


def broken_invariants(game: Game) -> list[str]:
    """What is wrong with a game that began with a full deck; nothing, if the engine is right."""
    return [name for name, holds in _invariants(game) if not holds]


def _invariants(game: Game) -> Iterator[tuple[str, object]]:
    state = game.state
    cards = list(state.gone)
    for chest in state.chests.values():
        cards += chest
    for warrior in state.warriors:
        cards += warrior.cards + warrior.stored_cards
        yield from _warrior_invariants(state, warrior)
    yield "every card is in one place", sorted(cards) == sorted(state.deck.cards)
    kept = sum(warrior.experience for warrior in state.warriors)
    yield "every monster is in one place", len(state.monsters) + kept == len(state.deck.monsters)
    yield "one trap to a road", len({trap.road for trap in state.traps}) == len(state.traps)
    yield "four traps at most", len(state.traps) <= rules.TRAP_MARKERS
    yield "somebody can move", game.ending or game.chance or game.actions()
    yield "the dead do not act", game.ending or state.warriors[state.actor].life


def _warrior_invariants(state: State, warrior: Warrior) -> Iterator[tuple[str, object]]:
    yield "life is 0 to 12", 0 <= warrior.life <= rules.MAX_LIFE
    yield "7 rings at most", sum(warrior.rings) <= rules.MAX_RINGS
    yield "no debts", min(warrior.gold, *warrior.rings, *warrior.stored_rings) >= 0
    yield (
        "3 series at most",
        len(series_of(warrior.cards + warrior.stored_cards)) <= rules.MAX_SERIES,
    )
    backs = warrior.backs
    yield "each carried card has a back", sorted(each.card for each in backs) == list(warrior.cards)
    yield "backs are as printed", all(each.card in state.deck.pile(each.back) for each in backs)
    yield "one key, sword and shield", max(map(warrior.cards.count, ONE_EACH)) <= 1
    yield "nobody is in another castle", warrior.at == warrior.castle or warrior.at not in CASTLES
    for castle, known in warrior.knows.items():
        hand = state.warrior_of(castle).cards
        rest = hand
        for card in known:
            rest = without_card(rest, card)
        yield "what is remembered of a hand is true", len(rest) == len(hand) - len(known)
