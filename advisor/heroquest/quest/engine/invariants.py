"""What must hold after every action of every game."""

from collections.abc import Iterator

from advisor.heroquest.cards import HAZARDS
from advisor.heroquest.quest.board import together
from advisor.heroquest.quest.engine.state import State


def violations(state: State) -> Iterator[str]:
    table, quest = state.table, state.quest
    pieces = [*table.heroes, *table.monsters]
    holds = {
        "one figure a square": len({piece.square for piece in pieces}) == len(pieces),
        "heroes' squares": table.hero_squares == together(it.square for it in table.heroes),
        "monsters' squares": table.monster_squares == together(it.square for it in table.monsters),
        "figures on floor that has been seen": not table.occupied & ~table.floor,
        "no monster on the stairs": not table.monster_squares & quest.stairs,
        "Body within its limits": all(0 < it.body <= it.figure.full_body for it in pieces),
        "no monster hidden in plain sight": not any(
            table.seen >> it.square & 1 for it in state.hidden
        ),
        "nothing known but what is seen": not (table.floor | table.hazards) & ~table.seen,
        "no floor in rock": not table.floor & (quest.solid | state.fallen),
        "known traps are real": table.traps.items()
        <= {square: trap.kind for square, trap in state.traps.items()}.items(),
        "hazards are the known traps": table.hazards == together(table.traps),
        "hazards return to the deck": all(
            state.deck.count(card) == quest.cards.treasure[card] for card in HAZARDS
        ),
        "no steps owed": not table.turn or table.turn.steps >= 0,
    }
    return (name for name, held in holds.items() if not held)
