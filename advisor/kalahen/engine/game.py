"""A game of Kalahen, advanced one action or one chance outcome at a time."""

from collections.abc import Hashable, Mapping, Sequence
from operator import attrgetter
from random import Random
from typing import cast

from advisor.kalahen.actions import Action
from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.chance import Chance, Outcome, roll_name
from advisor.kalahen.engine.dealing import Liking, deal_deck, deal_unknown
from advisor.kalahen.engine.effects import AFTER_ACTION, AFTER_LUCK
from advisor.kalahen.engine.legal import Actions, legal_actions
from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.refusals import refusal
from advisor.kalahen.engine.resuming import state_from
from advisor.kalahen.engine.state import NO_CASTLE, Cards, Ending, State, Warrior
from advisor.kalahen.engine.turns import set_up
from advisor.kalahen.engine.variant import REAL_GAME, Variant
from advisor.kalahen.engine.view import View
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules import MAX_FIGHT_RINGS, MAX_PLAYERS, HouseRules
from advisor.kalahen.rules.board import Board, stand_in_board
from advisor.kalahen.rules.deck import Deck, stand_in_deck
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import handfuls
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput, quoted

_USUAL_RULES = HouseRules()


class IllegalMove(BadInput):
    """An action or an outcome that the rules do not allow now; the message says why."""


class Game:
    """The referee. Seats count from 0, clockwise. `state` is the whole truth: show bots a view."""

    __slots__ = ("_actions", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self._actions: Actions | None = None

    @classmethod
    def new(
        cls,
        seats: int | Sequence[Place],
        deal: Random | Mapping[Place, Cards],
        rules: HouseRules = _USUAL_RULES,
        board: Board | None = None,
        deck: Deck | None = None,
    ) -> "Game":
        """A game before its set-up.

        `seats` is how many players choose their castles, or the castles that they are given.
        `deal` shuffles the deck, or says what each chest holds.
        """
        board, deck = board or stand_in_board(), deck or stand_in_deck()
        castles = [NO_CASTLE] * seats if isinstance(seats, int) else list(seats)
        check_table(len(castles), board)
        given = [castle for castle in castles if castle != NO_CASTLE]
        if len(set(given) & set(board.castles)) < len(given):
            free = ", ".join(board.castles)
            raise BadInput(tr("give each player their own castle, out of {castles}", castles=free))
        warriors = [Warrior(castle, castle) for castle in castles]
        chests = deal_deck(deck, deal) if isinstance(deal, Random) else deal
        state = State(board, deck, rules, REAL_GAME, warriors, chests, deck.monsters)
        state.newcomers = tuple(range(len(castles)))
        set_up(state)
        return cls(state)

    @classmethod
    def from_position(
        cls, position: Position, random: Random, variant: Variant = REAL_GAME
    ) -> "Game":
        """A game in which seat 0 has this position. `random` settles what it leaves unknown."""
        return cls(dealt_state(position, random, variant))

    def copy(self) -> "Game":
        twin = Game(self.state.copy())
        twin._actions = self._actions
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def redealt(self, seat: int, random: Random) -> "Game":
        """A copy that looks the same to one seat, with all that it cannot see drawn afresh."""
        state = self.state.copy()
        me, deal = state.warriors[seat], deal_unknown(self.view(seat).position(), random)
        state.chests = deal.chests
        for other in state.warriors:
            if other is not me:
                known = me.knows.get(other.castle, ())
                other.cards = tuple(sorted(known + deal.hands.get(other.castle, ())))
                other.backs = deal.backs.get(other.castle, ())
                other.chests, other.knows = {}, {}
        if seat != state.actor:
            _offer_afresh(state)
        if seat != state.turn:
            _guess_secret(state, random)
        return Game(state)

    def limited_to(self, rounds: int) -> "Game":
        """A copy that ends after so many more rounds."""
        twin = self.copy()
        twin.state.rules = twin.state.rules._replace(rounds=self.round + rounds)
        return twin

    def as_actors_turn(self) -> "Game":
        """A copy for telling a step from the side of whoever takes it. It is not for playing on."""
        twin = self.copy()
        twin.state.turn = twin.actor
        return twin

    def key(self) -> Hashable:
        """All that the rules look at, without memories or the count of turns."""
        return self.state.key()

    def view(self, seat: int, random: Random | None = None) -> View:
        """A seat's view, which follows the game as it goes on."""
        return View(self.state, seat, random or Random(seat))

    @property
    def actor(self) -> int:
        """The seat that decides next, or for which chance moves."""
        return self.state.actor

    @property
    def turn(self) -> int:
        """The seat whose turn it is."""
        return self.state.turn

    @property
    def turns(self) -> int:
        """Turns begun, by all seats together. A position's own turn is the first."""
        return self.state.turns

    @property
    def round(self) -> int:
        return self.state.round

    # Read at every step of every game, where a getter written in Python costs a tenth of the time.
    chance = cast(Chance | None, property(attrgetter("state.chance")))
    """The roll that must be resolved before anyone acts."""
    ending = cast(Ending | None, property(attrgetter("state.ending")))
    """None while the game goes on."""

    @property
    def winner(self) -> int | None:
        return self.state.turn if self.state.ending is Ending.VICTORY else None

    @property
    def dead(self) -> tuple[int, ...]:
        """The seats whose warriors have died."""
        return tuple(seat for seat, warrior in enumerate(self.state.warriors) if not warrior.life)

    def actions(self) -> Actions:
        """The actor's legal actions; none when chance moves or the game is over."""
        actions = self._actions
        if actions is None:
            actions = self._actions = legal_actions(self.state)
        return actions

    def apply(self, action: Action) -> None:
        """Play the actor's action, or refuse it and change nothing."""
        state, legal = self.state, self._actions or self.actions()
        # Most callers hand back one of the listed objects, and identity is far quicker to test.
        for each in legal:
            if each is action:
                break
        else:
            try:
                action = legal[legal.index(action)]
            except ValueError:
                raise IllegalMove(refusal(state, action, legal)) from None
        self._actions = None
        AFTER_ACTION[type(action)](state, state.warriors[state.actor], action)

    def forget_actions(self) -> None:
        """Let the actor pass, whatever they have done this turn."""
        self.state.pending = self.state.pending._replace(acted=False)
        self._actions = None

    def resolve(self, outcome: Outcome) -> None:
        """Let chance fall one way: drawn at random, scripted or typed in."""
        state = self.state
        chance = state.chance
        if chance is None:
            raise IllegalMove(
                tr("the game is over") if state.ending else tr("nothing is being rolled")
            )
        if outcome not in chance.outcomes.weights:
            raise IllegalMove(
                tr(
                    "{outcome} cannot come up in {roll}",
                    outcome=quoted(outcome),
                    roll=roll_name(chance.luck),
                )
            )
        state.chance = self._actions = None
        AFTER_LUCK[chance.luck](state, state.warriors[state.actor], outcome)


def dealt_state(
    position: Position, random: Random, variant: Variant = REAL_GAME, liking: Liking | None = None
) -> State:
    position.board.require_whole_game()
    position = settled(position, variant)
    state = state_from(position, deal_unknown(position, random, liking), variant)
    _guess_secret(state, random)
    return state


def _offer_afresh(state: State) -> None:
    """Show the actor the redealt cards of an open chest, or of a beaten rival."""
    pending, actor = state.pending, state.warriors[state.actor]
    if pending.decision is Decision.CARD:
        state.pending = pending._replace(offer=cardplay.look_in_chest(state, actor))
    elif pending.decision is Decision.STEAL:
        loser = state.warrior_of(pending.rival)
        cardplay.remember(actor, loser, loser.cards)
        state.pending = pending._replace(offer=loser.cards)


def _guess_secret(state: State, random: Random) -> None:
    """Fill the attacker's closed hand, if a defender is choosing rings."""
    if state.pending.decision is Decision.FIGHT and state.pending.foe is Foe.ATTACKER:
        rings = state.warriors[state.turn].rings
        hands = handfuls(rings, random.randint(0, min(MAX_FIGHT_RINGS, rings.size)))
        state.secret = random.choice(hands)


def check_table(players: int, board: Board) -> None:
    """Refuse a number of players, or a board, with which no game can be played."""
    board.require_whole_game()
    if not 1 <= players <= MAX_PLAYERS:
        raise BadInput(
            tr("{players} players cannot play; use 1 to {most}", players=players, most=MAX_PLAYERS)
        )
    if players > len(board.castles):
        raise BadInput(
            trn(
                "the board has {count} castle, too few for {players} players",
                "the board has {count} castles, too few for {players} players",
                len(board.castles),
                players=players,
            )
        )
