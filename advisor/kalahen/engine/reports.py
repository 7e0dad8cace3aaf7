"""Rivals and wandering monsters at a real table, where the player reports what they did."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine import cardplay, combat
from advisor.kalahen.engine.chance import Chance, Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import parse_outcome
from advisor.kalahen.engine.state import Ending, State, Warrior, with_card
from advisor.kalahen.engine.turns import ASK, ASK_MOVE, finish
from advisor.kalahen.position import Chest, Decision, Foe
from advisor.kalahen.rules.cards import SHIELD, may_take, parse_card
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.places import CASTLE_NAMES, FOREST
from advisor.kalahen.rules.rings import COLOUR_NAMES, COLOURS, NO_RINGS, Rings
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold, parse_flag, split_words
from advisor.reading.numbers import parse_whole

ME = 0
"""The seat of the player who is followed."""
_MAX_TOTAL = 999


def assorted(count: int) -> Rings:
    """So many rings of a rival's, whose colours nobody noted."""
    return Rings.of(COLOURS[number % len(COLOURS)] for number in range(count))


def parse_monster(text: str, chance: Chance) -> Monster:
    """A card of the deck by its power, or any card by its power and wound: `10 3 experience`."""
    power, *rest = split_words(text) or [""]
    if not rest:
        try:
            known = parse_outcome(power, chance)
        except BadInput:
            parse_whole(power, 0, rules.MAX_POWER)
            raise BadInput(f"add the life that this monster takes, like {power} 2") from None
        assert isinstance(known, Monster)
        return known
    if rest[1:] not in ([], ["experience"], ["xp"]):
        raise BadInput(f"{quoted(text)} is not a monster; write it like 10 3 or 10 3 experience")
    wound = parse_whole(rest[0], 0, rules.MAX_LIFE)
    return Monster(parse_whole(power, 0, rules.MAX_POWER), wound, bool(rest[1:]))


def be_attacked(state: State, castle: str) -> None:
    """The attacker's hand stays closed, and so counts as empty, until its rings are reported."""
    me, rival = state.warriors[ME], _give_turn(state, castle, Decision.END)
    if me.at == me.castle:
        raise BadInput("nobody can attack you in your castle; if you are elsewhere, say at PLACE")
    rival.at, rival.attacked, rival.life = me.at, None, max(rival.life, rules.LIFE_TO_FIGHT)
    game = Game(state)
    game.apply(act.Attack(me.castle))
    if state.pending.decision is Decision.FIGHT:
        game.apply(act.Spend(NO_RINGS))


def be_invited(state: State, castle: str) -> None:
    if not state.rules.collaboration:
        raise BadInput("collaboration is not in play; turn it on with rules collaboration")
    _give_turn(state, castle, Decision.INVITE).at = FOREST
    Game(state).apply(act.Invite(state.warriors[ME].castle))


def lose_race(state: State, castle: str) -> None:
    """A rival has beaten the dragon, whatever the notes say that they held."""
    winner = _give_turn(state, castle, Decision.END)
    winner.at, state.chance = winner.castle, None
    me = state.warriors[ME]
    if me.at == FOREST:
        me.at = me.castle
    finish(state, Ending.VICTORY)


def _give_turn(state: State, text: str, decision: Decision) -> Warrior:
    castle = CASTLE_NAMES.parse(text)
    if castle not in [rival.castle for rival in state.warriors[1:] if rival.life]:
        raise BadInput(f"no rival has castle {castle}")
    state.turn = state.actor = state.seat_of(castle)
    state.pending, state.duelled = ASK[decision], None
    return state.warriors[state.actor]


def rival_spends(state: State, text: str) -> None:
    rival, count = state.warriors[state.actor], parse_whole(text, 0, rules.MAX_FIGHT_RINGS)
    rival.rings = rival.rings if rival.rings.size >= count else assorted(count)
    spent = Rings.of(rival.rings.colours()[:count])
    if state.pending.decision is Decision.FIGHT:
        Game(state).apply(act.Spend(spent))
    else:
        rival.rings, state.pending = rival.rings.minus(spent), state.pending._replace(spent=count)


def rival_totals(state: State, text: str) -> None:
    total, state.chance = parse_whole(text, 0, _MAX_TOTAL), None
    if state.pending.foe is Foe.DEFENDER:
        combat.pass_the_dice(state, state.warriors[state.actor], total)
    else:
        combat.judge_duel(state, state.pending.power or 0, total)


def be_robbed(state: State, text: str) -> None:
    """The winner took a card, a ring of some colour, or nothing."""
    me, winner = state.warriors[ME], state.warriors[state.actor]
    if not text.strip():
        combat.wound_loser(state, winner)
    elif colour := COLOUR_NAMES.find(text):
        if colour not in me.rings.colours():
            raise BadInput(f"you carry no {colour} ring, only {me.rings.text() or 'none'}")
        winner.rings = Rings.of(winner.rings.colours()[: rules.MAX_RINGS - 1])
        combat.steal_ring(state, winner, Rings.of([colour]))
    else:
        card = parse_card(fold(text))
        if card not in me.cards:
            raise BadInput(f"you carry no {card}, only {', '.join(map(str, me.cards)) or 'none'}")
        # Notes on the winner's hand may be stale, and must not forbid what has happened.
        if not may_take(card, winner.cards + winner.stored_cards):
            winner.cards = winner.stored_cards = winner.backs = ()
            cardplay.remember(me, winner, ())
        combat.steal_card(state, winner, card)


def rival_answers(state: State, text: str) -> None:
    helper, joins = state.warriors[state.actor], parse_flag(text)
    if joins and SHIELD not in helper.cards:
        helper.cards = with_card(helper.cards, SHIELD)
    helper.life = max(helper.life, rules.HELPER_WOUND + 1)
    Game(state).apply(act.Join() if joins else act.Decline())


def skip_rivals(state: State, before: State) -> None:
    """Play on to the next thing that the player must be asked."""
    me = state.warriors[ME]
    if state.chance and state.chance.luck is Luck.FIRST:
        Game(state).resolve(ME + 1)
    while me.life and me.at == FOREST and state.actor != ME and _is_forest_business(state):
        _play_partner(state)
    turn_over = state.turns != before.turns or state.ending
    in_duel = state.pending.foe in (Foe.DEFENDER, Foe.ATTACKER)
    asked = state.actor == ME or in_duel or state.pending.decision is Decision.JOIN
    if state.ending or (asked and not turn_over):
        return
    state.turn = state.actor = ME
    state.pending, state.chance, state.duelled = ASK_MOVE, None, None
    for rival in state.warriors[1:]:
        # Rivals move unlogged, so their whereabouts hold for one turn. At home they are no target.
        if rival.at == FOREST or (before.turn == ME and before.turns):
            rival.at = rival.castle


def _is_forest_business(state: State) -> bool:
    return state.pending.decision is not Decision.JOIN and bool(Game(state).actions())


def _play_partner(state: State) -> None:
    """The other warrior in the Forest takes some card, some rings and the way home."""
    game, me = Game(state), state.warriors[ME]
    if state.pending.decision is Decision.CARD:
        chest = me.chests.get(FOREST, Chest())
        me.chests = {**me.chests, FOREST: chest._replace(taken=chest.taken + 1)}
    actions = game.actions()
    game.apply(act.Decline() if act.Decline() in actions else actions[0])
