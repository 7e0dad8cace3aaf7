"""The order of play: set-up, the start and end of a turn, wounds and death."""

from operator import attrgetter

from advisor.kalahen.engine.chance import COINS, first_player
from advisor.kalahen.engine.state import NO_CASTLE, Ending, State, Warrior
from advisor.kalahen.position import Decision, Pending
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, START_RINGS
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.places import Place

ASK = {decision: Pending(decision) for decision in Decision}
"""Each decision with nothing else to tell."""
ASK_MOVE = ASK[Decision.MOVE]
MUST_MOVE = Pending(Decision.MOVE, acted=True)
_LIFE = attrgetter("life")


def set_up(state: State) -> None:
    """Equip the next newcomer, or begin the game when there is none."""
    if state.newcomers:
        state.turn = state.actor = state.newcomers[0]
        homeless = state.warriors[state.actor].castle == NO_CASTLE
        state.pending = (
            ASK[Decision.CASTLE] if homeless else Pending(Decision.RINGS, due=START_RINGS)
        )
    elif len(state.warriors) > 1:
        state.pending, state.chance = ASK_MOVE, first_player(len(state.warriors))
    else:
        begin(state, 0)


def begin(state: State, seat: int) -> None:
    state.first, state.round = seat, 1
    _start_turn(state, seat)


def _start_turn(state: State, seat: int) -> None:
    state.turn = state.actor = seat
    state.turns += 1
    if state.variant.coin_markers:
        state.chance = COINS
    state.pending = ASK_MOVE


def note_action(state: State) -> None:
    """A pass allows no action, so one taken before the move rules the pass out."""
    if state.pending.decision is Decision.MOVE:
        state.pending = MUST_MOVE


def end_turn_if_done(state: State) -> None:
    """The place's business is done: end the turn, unless a duel or a potion is still open."""
    state.actor = state.turn
    warrior = state.warriors[state.turn]
    if warrior.life and ((warrior.cards and may_drink(warrior)) or targets(state, warrior)):
        state.pending = ASK[Decision.END]
    else:
        end_turn(state)


def end_turn(state: State) -> None:
    warriors, seat = state.warriors, state.turn
    warriors[seat].attacked, state.duelled = state.duelled, None
    for _ in warriors:
        seat = (seat + 1) % len(warriors)
        if seat == state.first and (warriors[seat].life or any(map(_LIFE, warriors))):
            if state.round == state.rules.rounds:
                return finish(state, Ending.ROUND_LIMIT)
            state.round += 1
        if warriors[seat].life:
            return _start_turn(state, seat)
    return finish(state, Ending.ALL_DEAD)


def finish(state: State, ending: Ending) -> None:
    state.ending, state.pending = ending, ASK[Decision.END]


def hurt(warrior: Warrior, wound: int) -> bool:
    """Take life from a warrior, and tell whether any is left."""
    left = warrior.life - wound
    warrior.life = left if left > 0 else 0
    return left > 0


def may_drink(warrior: Warrior) -> bool:
    if warrior.life < MAX_LIFE:
        for card in warrior.cards:
            if card.kind == POTION:
                return True
    return False


def targets(state: State, warrior: Warrior) -> list[Place]:
    """The castles of the rivals whom the warrior may attack now."""
    if state.duelled or warrior.life < LIFE_TO_FIGHT:
        return []
    at, castles = warrior.at, []
    for other in state.warriors:
        if (
            other.at == at
            and other is not warrior
            and other.life
            and other.castle != warrior.attacked
        ):
            castles.append(other.castle)
    return castles
