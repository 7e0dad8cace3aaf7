"""From a position to a state of play, whatever decision it has pending."""

from advisor.kalahen import rules
from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.dealing import Deal
from advisor.kalahen.engine.legal import Actions, legal_actions
from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.state import NO_CASTLE, State, Warrior
from advisor.kalahen.engine.variant import REAL_GAME, Variant
from advisor.kalahen.position import DUELLISTS, Decision, Foe, Position, Rival
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.rings import NO_RINGS


def position_actions(position: Position, variant: Variant = REAL_GAME) -> Actions:
    """The legal actions for the decision that a position has pending."""
    return legal_actions(state_from(settled(position, variant), Deal({}, {}), variant))


def state_from(position: Position, deal: Deal, variant: Variant) -> State:
    """The state in which a settled position is seat 0's, with its rivals seated in order."""
    pending = position.pending
    warriors = [_player(position, deal), *(_rival(rival, deal) for rival in position.rivals)]
    state = State(
        board=position.board,
        deck=position.deck,
        rules=position.rules,
        variant=variant,
        warriors=warriors,
        chests=deal.chests,
        monsters=position.monsters,
        gone=position.gone,
        dangerous=position.dangerous,
        traps=position.traps,
        pending=pending._replace(
            staked=NO_RINGS, monster=None, duelled=None, before_move=False, guest=False
        ),
        duelled=pending.duelled,
        before_move=pending.before_move,
        staked=pending.staked,
        monster=pending.monster,
        round=1,
        turns=1,
    )
    if pending.guest or pending.foe is Foe.ATTACKER:
        state.first = state.turn = state.seat_of(pending.rival)
    if pending.foe in DUELLISTS:
        state.duelled = pending.rival if pending.foe is Foe.DEFENDER else position.castle
    if pending.decision is Decision.CASTLE:
        warriors[0].castle = warriors[0].at = NO_CASTLE
    starting = pending.due == rules.START_RINGS and position.at == position.castle
    if pending.decision is Decision.CASTLE or starting:
        state.newcomers, state.round, state.turns = (0,), 0, 0
    for warrior in warriors:
        _bring_into_line(state, warrior)
    return state


def _player(position: Position, deal: Deal) -> Warrior:
    return Warrior(
        castle=position.castle,
        at=position.at,
        life=position.life,
        gold=position.gold,
        rings=position.rings,
        cards=tuple(sorted(position.cards)),
        experience=position.experience,
        stored_rings=position.stored_rings,
        stored_cards=tuple(sorted(position.stored_cards)),
        rested=position.rested,
        attacked=position.attacked,
        chests=dict(position.chests),
        knows={rival.castle: rival.cards for rival in position.rivals},
        backs=deal.backs.get(position.castle, ()),
    )


def _rival(rival: Rival, deal: Deal) -> Warrior:
    """A rival starts with no memory, since the position does not say what they have seen."""
    return Warrior(
        castle=rival.castle,
        at=rival.at,
        life=rival.life,
        gold=rival.gold,
        rings=rival.rings,
        cards=tuple(sorted(rival.cards + deal.hands.get(rival.castle, ()))),
        experience=rival.experience,
        stored_rings=rival.stored_rings,
        stored_cards=rival.stored_cards,
        backs=deal.backs.get(rival.castle, ()),
        name=rival.name,
    )


def _bring_into_line(state: State, warrior: Warrior) -> None:
    """Apply what the rules and the variant would already have done."""
    cardplay.gain_gold(state, warrior, 0)
    arriving = state.pending.decision is Decision.TRAP
    if warrior is state.warriors[0] and warrior.at == warrior.castle and not arriving:
        cardplay.deposit(state, warrior)
    if state.variant.no_reserve and state.pending.decision is not Decision.PACK:
        warrior.stored_rings = NO_RINGS
    if state.variant.instant_potions:
        for card in warrior.cards:
            if card.kind == POTION:
                cardplay.drink(state, warrior, card)
    if state.variant.listed_chests and warrior is not state.warriors[0]:
        warrior.chests = state.warriors[0].chests
