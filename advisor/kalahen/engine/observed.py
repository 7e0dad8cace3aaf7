"""A real game as one player observes it, of which the referee knows only what is reported.

The player's own steps are refereed as in any game. The chests hold just what the player knows of,
and whatever would be drawn or decided for a rival is reported, or skipped. A report is believed
even against the notes on that rival, which may be stale. No function changes the game it is given.
"""

from collections.abc import Collection
from dataclasses import replace

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine import arrivals, cardplay, combat, reports
from advisor.kalahen.engine.chance import Luck, monster_card
from advisor.kalahen.engine.dealing import Deal
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.record import Step, play_step, replay_step
from advisor.kalahen.engine.reports import ME, Report
from advisor.kalahen.engine.resuming import state_from
from advisor.kalahen.engine.state import Backed, Ending, State, Warrior, with_card
from advisor.kalahen.engine.turns import ASK, ASK_MOVE, finish
from advisor.kalahen.engine.variant import REAL_GAME
from advisor.kalahen.position import DUELLISTS, Chest, Decision, Foe, Pending, Position
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import SHIELD, Card, card_label, may_take
from advisor.kalahen.rules.places import CHESTS, FOREST, Place, place_text
from advisor.kalahen.rules.rings import COLOURS, NO_RINGS, Rings, colours_text
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_FACE_DOWN = Card("face down")
_FLOW = (
    *("turn", "actor", "pending", "chance", "duelled", "before_move"),
    *("secret", "staked", "monster", "newcomers", "turns"),
)
"""The fields of a state that say where the turn stands, which a correction leaves alone."""


def observed_game(position: Position) -> Game:
    """The game at a position's pending decision."""
    return Game(_state(settled(position)))


def after_own_step(
    game: Game, step: Step, tracked: Collection[Place] = (), *, stored: bool = False
) -> Game:
    """The game after the player's action or roll. `stored` steps come from a record.

    Only the rivals in `tracked` stay where they stand when the player's turn ends.
    """
    after = _copy(game)
    if game.chance and game.chance.luck is Luck.MONSTER:
        # The card drawn at the table need not be in the deck that was typed in.
        after.state.chance = monster_card((step,))
    (replay_step if stored else play_step)(after, step)
    return _played_on(after.state, game, tracked)


def after_report(game: Game, report: Report, tracked: Collection[Place] = ()) -> Game:
    """The game after a rival's step. The caller sees to it that such a step is due."""
    state = _copy(game).state
    match report:
        case reports.RivalMoves():
            _move(state, report)
            return Game(state)
        case reports.RivalWins(castle):
            _lose_race(state, castle)
            return Game(state)
        case reports.RivalAttacks(castle):
            _be_attacked(state, castle)
        case reports.RivalInvites(castle):
            _be_invited(state, castle)
        case reports.RivalSpends(count):
            _spend(state, count)
        case reports.RivalTotals(total):
            _total(state, total)
        case reports.RivalSteals(loot):
            _be_robbed(state, loot)
        case reports.RivalAnswers(joins):
            _answer_call(state, joins)
        case reports.CardsShown(cards):
            _see(state, tuple(sorted(cards)))
    return _played_on(state, game, tracked)


def corrected(game: Game, position: Position) -> Game:
    """The game with another position's kits and knowledge, and the same die in the air."""
    old, state = game.state, _state(replace(position, pending=Pending()))
    castles = [warrior.castle for warrior in old.warriors]
    reseated = [warrior.castle for warrior in state.warriors][: len(castles)] != castles
    if reseated and _in_encounter(old):
        raise BadInput(tr("finish this encounter before changing who plays"))
    for field in _FLOW:
        setattr(state, field, getattr(old, field))
    return Game(state)


def shows_cards(game: Game) -> bool:
    """Whether the player is looking into a chest, or at a beaten rival's hand."""
    return game.actor == ME and game.state.pending.decision in (Decision.CARD, Decision.STEAL)


def assorted(count: int) -> Rings:
    """So many rings of a rival's, whose colours nobody noted."""
    return Rings.of(COLOURS[number % len(COLOURS)] for number in range(count))


def _state(position: Position) -> State:
    chests = {place: position.chest(place).cards for place in CHESTS}
    hands = {rival.castle: (_FACE_DOWN,) * rival.hidden for rival in position.rivals}
    backs = {
        rival.castle: tuple(Backed(_FACE_DOWN, back) for back in rival.backs)
        for rival in position.rivals
    }
    return state_from(position, Deal(chests, hands, backs), REAL_GAME)


def _copy(game: Game) -> Game:
    twin = game.copy()
    twin.state.round = 0  # The table, not the limit on rounds, says when a real game is over.
    return twin


def _in_encounter(state: State) -> bool:
    return bool(state.pending.rival) or state.turn != ME


def _rival(state: State, castle: Place) -> Warrior:
    if castle not in [rival.castle for rival in state.warriors[1:] if rival.life]:
        raise BadInput(tr("no rival has castle {castle}", castle=castle))
    return state.warrior_of(castle)


def _give_turn(state: State, castle: Place, decision: Decision) -> Warrior:
    rival = _rival(state, castle)
    state.turn = state.actor = state.seat_of(castle)
    state.pending, state.duelled = ASK[decision], None
    return rival


def _move(state: State, move: reports.RivalMoves) -> None:
    rival, to = _rival(state, move.castle), move.to
    if _in_encounter(state):
        raise BadInput(tr("finish this encounter before a rival moves"))
    on_board = to == FOREST or to in state.board.places
    if not on_board or not may_enter(to, rival.castle, has_key=True):
        raise BadInput(tr("that rival cannot go to {place}", place=place_text(to)))
    rival.at = rival.castle if to == FOREST else to
    if move.terrain:
        state.dangerous ^= {move.terrain}


def _be_attacked(state: State, castle: Place) -> None:
    """The attacker's hand stays closed, and so counts as empty, until its rings are reported."""
    me, rival = state.warriors[ME], _give_turn(state, castle, Decision.END)
    if me.at == me.castle:
        raise BadInput(
            tr("nobody can attack you in your castle; if you are elsewhere, say at PLACE")
        )
    rival.at, rival.attacked, rival.life = me.at, None, max(rival.life, rules.LIFE_TO_FIGHT)
    game = Game(state)
    game.apply(act.Attack(me.castle))
    if state.pending.decision is Decision.FIGHT:
        game.apply(act.Spend(NO_RINGS))


def _be_invited(state: State, castle: Place) -> None:
    if not state.rules.collaboration:
        raise BadInput(tr("collaboration is not in play; turn it on with rules collaboration"))
    _give_turn(state, castle, Decision.INVITE).at = FOREST
    Game(state).apply(act.Invite(state.warriors[ME].castle))


def _lose_race(state: State, castle: Place) -> None:
    winner = _give_turn(state, castle, Decision.END)
    winner.at, state.chance = winner.castle, None
    me = state.warriors[ME]
    if me.at == FOREST:
        me.at = me.castle
    finish(state, Ending.VICTORY)


def _spend(state: State, count: int) -> None:
    rival = state.warriors[state.actor]
    rival.rings = rival.rings if rival.rings.size >= count else assorted(count)
    spent = Rings.of(rival.rings.colours()[:count])
    if state.pending.decision is Decision.FIGHT:
        Game(state).apply(act.Spend(spent))
    else:
        rival.rings, state.pending = rival.rings.minus(spent), state.pending._replace(spent=count)


def _total(state: State, total: int) -> None:
    state.chance = None
    if state.pending.foe is Foe.DEFENDER:
        combat.pass_the_dice(state, state.warriors[state.actor], total)
    else:
        combat.judge_duel(state, state.pending.power or 0, total)


def _be_robbed(state: State, loot: Card | Rings | None) -> None:
    me, winner = state.warriors[ME], state.warriors[state.actor]
    if loot is None:
        combat.wound_loser(state, winner)
    elif isinstance(loot, Rings):
        if not me.rings.covers(loot):
            about = {"colour": colours_text(loot), "held": colours_text(me.rings) or tr("none")}
            raise BadInput(tr("you carry no {colour} ring, only {held}", **about))
        winner.rings = Rings.of(winner.rings.colours()[: rules.MAX_RINGS - 1])
        combat.steal_ring(state, winner, loot)
    else:
        if loot not in me.cards:
            held = ", ".join(map(card_label, me.cards)) or tr("none")
            raise BadInput(tr("you carry no {card}, only {held}", card=card_label(loot), held=held))
        if not may_take(loot, winner.cards + winner.stored_cards):
            winner.cards = winner.stored_cards = winner.backs = ()
            cardplay.remember(me, winner, ())
        combat.steal_card(state, winner, loot)


def _answer_call(state: State, joins: bool) -> None:
    helper = state.warriors[state.actor]
    if joins and SHIELD not in helper.cards:
        helper.cards = with_card(helper.cards, SHIELD)
    helper.life = max(helper.life, rules.HELPER_WOUND + 1)
    Game(state).apply(act.Join() if joins else act.Decline())


def _see(state: State, cards: tuple[Card, ...]) -> None:
    me = state.warriors[ME]
    if state.pending.decision is Decision.CARD:
        state.chests = {**state.chests, me.at: cards}
        arrivals.open_chest(state, me)
    else:
        loser = state.warrior_of(state.pending.rival)
        loser.cards, loser.backs = cards, ()
        me.knows = {**me.knows, str(state.pending.rival): cards}
        state.pending = state.pending._replace(offer=cards)


def _played_on(state: State, before: Game, tracked: Collection[Place]) -> Game:
    _skip_rivals(state, before.state, tracked)
    game = Game(state)
    if shows_cards(game) and not shows_cards(before):
        # The referee has shown the player its own stand-in for cards that are yet to be reported.
        me, was = state.warriors[ME], before.state.warriors[ME]
        me.chests, me.knows = was.chests, was.knows
    return game


def _skip_rivals(state: State, before: State, tracked: Collection[Place]) -> None:
    """Play on to the next thing that the player must be asked."""
    me = state.warriors[ME]
    if state.chance and state.chance.luck is Luck.FIRST:
        Game(state).resolve(ME + 1)
    while me.life and me.at == FOREST and state.actor != ME and _is_forest_business(state):
        _play_partner(state)
    turn_over = state.turns != before.turns or state.ending
    in_duel = state.pending.foe in DUELLISTS
    asked = state.actor == ME or in_duel or state.pending.decision is Decision.JOIN
    if state.ending or (asked and not turn_over):
        return
    state.turn = state.actor = ME
    state.pending, state.chance, state.duelled = ASK_MOVE, None, None
    for rival in state.warriors[1:]:
        # A rival whose moves go unreported is sent home, where nobody is a target.
        lost_from_view = before.turn == ME and before.turns and rival.castle not in tracked
        if rival.at == FOREST or lost_from_view:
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
