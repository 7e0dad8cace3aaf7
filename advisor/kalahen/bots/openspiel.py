"""Kalahen as an OpenSpiel game. This needs the `openspiel` extra."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any

import pyspiel

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.bot import MAX_STEPS_A_TURN
from advisor.kalahen.engine.chance import THROWS
from advisor.kalahen.engine.game import Game, check_table
from advisor.kalahen.engine.legal import trap_sites
from advisor.kalahen.engine.notation import action_text, outcome_text
from advisor.kalahen.position import Goods
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, stand_in_board
from advisor.kalahen.rules.cards import POTION, Card, series_of
from advisor.kalahen.rules.deck import BACK_OF, Deck, stand_in_deck
from advisor.kalahen.rules.places import CHESTS, FOREST, Place
from advisor.kalahen.rules.rings import NO_RINGS, kits
from advisor.kalahen.rules.special_dice import DICE, FACES

NAME = "kalahen"
_USUAL_RULES = {**HouseRules()._asdict(), "bonus_order": HouseRules().bonus_order.value}
_PARAMETERS = {"players": 4, **_USUAL_RULES}
_OPEN_TO_ALL = (
    *("castle", "at", "life", "gold", "rings", "experience"),
    *("stored_rings", "stored_cards", "rested", "attacked"),
)
_GAME_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Kalahen",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=rules.MAX_PLAYERS,
    min_num_players=1,
    # A view remembers cards but not their order of play, so it is not perfect recall.
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
    parameter_specification=_PARAMETERS,
)


def register() -> None:
    """Let `pyspiel.load_game("kalahen(players=3,traps=True)")` find the game."""
    if NAME not in pyspiel.registered_names():
        pyspiel.register_game(_GAME_TYPE, SpielGame)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """The parameters are `players` and the house rules. The winner gets 1, and the others 0."""

    def __init__(
        self,
        params: dict[str, Any] | None = None,
        board: Board | None = None,
        deck: Deck | None = None,
    ) -> None:
        switches = _PARAMETERS | (params or {})
        self.board, self.deck = board or stand_in_board(), deck or stand_in_deck()
        players = switches.pop("players")
        check_table(players, self.board)
        order = rules.BONUS_ORDERS.parse(switches.pop("bonus_order"))
        self.rules = HouseRules(bonus_order=order, **switches)
        self.cards = tuple(dict.fromkeys(self.deck.cards))
        self.slots = [chest for chest in CHESTS for _ in range(self.deck.dealt(chest))]
        self.numbers = _numbered(self.board, self.cards)
        self.actions = list(self.numbers)
        outcomes = (self.cards, THROWS[DICE].outcomes.weights, set(self.deck.monsters))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=max(map(len, outcomes)),
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=(self.rules.rounds + 1) * players * MAX_STEPS_A_TURN,
        )
        super().__init__(_GAME_TYPE, info, params or {})

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer(iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class SpielState(pyspiel.State):  # type: ignore[misc]
    """The deal comes first, as a chance node for each card; then the engine takes over."""

    def __init__(self, game: SpielGame, referee: Game | None = None) -> None:
        super().__init__(game)
        self.referee = referee
        self._dealt: list[int] = []

    def current_player(self) -> int:
        if self.referee is None or self.referee.chance:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.referee.ending else self.referee.actor

    def is_terminal(self) -> bool:
        return bool(self.referee and self.referee.ending)

    def returns(self) -> list[float]:
        winner = self.referee.winner if self.referee else None
        return [float(seat == winner) for seat in range(self.num_players())]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.referee and self.referee.chance:
            weights = Counter(dict(enumerate(self.referee.chance.outcomes.weights.values())))
        else:
            game = self.get_game()
            back = BACK_OF[game.slots[len(self._dealt)]]
            dealt = zip(game.slots, self._dealt, strict=False)
            weights = Counter(map(game.cards.index, game.deck.pile(back)))
            weights -= Counter(card for chest, card in dealt if BACK_OF[chest] == back)
        return [(outcome, weight / weights.total()) for outcome, weight in sorted(weights.items())]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one."""
        referee = self.referee and self.referee.redealt(player, Random(sampler()))
        return SpielState(self.get_game(), referee)

    def _legal_actions(self, player: int) -> list[int]:
        assert self.referee
        return sorted(map(self.get_game().numbers.__getitem__, self.referee.actions()))

    def _apply_action(self, number: int) -> None:
        referee = self.referee
        if referee is None:
            self._deal(number)
        elif referee.chance:
            referee.resolve(list(referee.chance.outcomes.weights)[number])
        else:
            referee.apply(self.get_game().actions[number])

    def _deal(self, number: int) -> None:
        game = self.get_game()
        self._dealt.append(number)
        if len(self._dealt) == len(game.slots):
            chests: dict[Place, tuple[Card, ...]] = dict.fromkeys(CHESTS, ())
            for chest, card in zip(game.slots, self._dealt, strict=True):
                chests[chest] = tuple(sorted((*chests[chest], game.cards[card])))
            self.referee = Game.new(self.num_players(), chests, game.rules, game.board, game.deck)
            self._dealt = []

    def _action_to_string(self, player: int, number: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return action_text(self.get_game().actions[number])
        if self.referee is None:
            return f"deal {self.get_game().cards[number]}"
        chance = self.referee.chance
        if chance is None or number >= len(chance.outcomes.weights):
            return f"outcome {number}"
        return f"{chance.luck} {outcome_text(list(chance.outcomes.weights)[number])}"

    def __str__(self) -> str:
        if self.referee is None:
            return f"dealt {self._dealt}"
        seats = range(self.num_players())
        return "\n".join(
            [*(_sight(self.referee, seat) for seat in seats), str(self.referee.state.chests)]
        )


class _Observer:
    """Shows the secrets of no seat, of one or of all, as OpenSpiel's kind of observation asks."""

    tensor = None

    def __init__(self, kind: Any) -> None:
        self.dict: dict[str, object] = {}
        self._public, self._private = kind.public_info, kind.private_info

    def set_from(self, state: SpielState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: SpielState, player: int) -> str:
        referee = state.referee
        if referee is None:
            return "dealing"
        if self._private == pyspiel.PrivateInfoType.NONE:
            return _onlookers_sight(referee) if self._public else ""
        if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return "\n".join(_sight(referee, seat) for seat in range(state.num_players()))
        return _sight(referee, player)


def _onlookers_sight(referee: Game) -> str:
    """What lies open on the table, which is the same from every seat."""
    state = referee.state
    warriors = [
        {name: getattr(warrior, name) for name in _OPEN_TO_ALL}
        | {"backs": sorted(backed.back for backed in warrior.backs)}
        for warrior in state.warriors
    ]
    return str(
        {
            "turn": state.turn,
            "warriors": warriors,
            "dangerous": sorted(state.dangerous),
            "traps": state.traps,
            "chest_sizes": {place: len(cards) for place, cards in state.chests.items()},
            "gone": state.gone,
        }
    )


def _sight(referee: Game, seat: int) -> str:
    position = referee.view(seat).position()
    facts = {name: getattr(position, name) for name in position.__match_args__}
    facts |= {"dangerous": sorted(position.dangerous), "chests": sorted(position.chests.items())}
    return str(
        {name: fact for name, fact in facts.items() if name not in ("rules", "board", "deck")}
    )


@lru_cache(maxsize=4)
def _numbered(board: Board, cards: tuple[Card, ...]) -> dict[Action, int]:
    return {action: number for number, action in enumerate(_every_action(board, cards))}


def _every_action(board: Board, cards: tuple[Card, ...]) -> Iterator[Action]:
    loads = [kit for size in range(rules.MAX_RINGS + 1) for kit in kits(size)]
    traps = list(trap_sites(board))
    yield from (act.Decline(), act.Pass(), act.FaceDragon(), act.Search(), act.Join())
    for castle in board.castles:
        yield from (act.ChooseCastle(castle), act.Attack(castle), act.Invite(castle))
    for kit in loads:
        yield from (act.TakeRings(kit), act.Pack(kit))
        yield from (act.Buy(kit, life) for life in range(rules.MAX_LIFE))
        if kit.size <= rules.TELEPORT_RINGS:
            yield from (act.Counter(kit), act.Spend(kit))
    for place in (*board.places, FOREST):
        yield act.Walk(place)
        yield from (act.Teleport(place, kit) for kit in (NO_RINGS, *kits(rules.TELEPORT_RINGS)))
        yield from (act.Levitate(place, kit) for kit in kits(rules.LEVITATION_RINGS))
    for size in range(DICE + 1):
        yield from map(act.Keep, combinations_with_replacement(FACES, size))
    yield from map(act.Take, cards)
    yield from (act.Drink(card) for card in cards if card.kind == POTION)
    yield from map(act.Discard, sorted(series_of(cards)))
    yield from (act.Stake(Goods.LIFE), act.Stake(Goods.GOLD))
    for ring in kits(1):
        yield from (act.StealRing(ring), act.Stake(Goods.RING, ring))
    yield from (act.SetTrap(*pair) for pair in product(traps, (None, *traps)))
