"""What a player can tell a dialogue: a choice, a roll, a rival's doing or a correction.

A tap or a typed word becomes one of these. The engine's own actions and reports are steps too.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, NamedTuple, TypeVar

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.reports import Report
from advisor.kalahen.position import Chest, Trap
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.events import Event
from advisor.kalahen.rules.places import Place, Terrain
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.rules.special_dice import Roll
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

T = TypeVar("T")


class Due(StrEnum):
    """What a game waits for. Each but a roll, which goes by its luck, is a kind of entry."""

    ACTION = "action"
    ROLL = "roll"
    SAW = "saw"
    """The cards in an open chest, or in a beaten rival's hand."""
    SPENT = "rival_spent"
    TOTAL = "rival_total"
    LOST = "lost"
    JOINED = "rival_joined"
    NOTHING = "nothing"


class Amount(NamedTuple):
    """A number, or with `relative` a change to the one held."""

    value: int
    relative: bool = False

    def applied(self, held: int) -> int:
        return held + self.value if self.relative else self.value


@dataclass(frozen=True, slots=True)
class ListChange(Generic[T]):
    """Changes to a list, or with `whole` a list to take its place."""

    added: tuple[T, ...] = ()
    removed: tuple[T, ...] = ()
    whole: bool = False

    def applied(
        self,
        held: Iterable[T],
        shown: Callable[[T], str],
        remove_unlisted: Callable[[T], bool] = lambda _: False,
    ) -> list[T]:
        """`remove_unlisted` may find elsewhere an item that the list lacks, and tells if it did."""
        items = list(self.added) if self.whole else [*held, *self.added]
        for item in self.removed:
            if item in items:
                items.remove(item)
            elif not remove_unlisted(item):
                about = {"item": shown(item), "held": ", ".join(map(shown, items)) or tr("nothing")}
                raise BadInput(tr("no {item} is there to remove, only {held}", **about))
        return items


@dataclass(frozen=True, slots=True)
class Advised:
    """Take the advice, or its runner-up."""

    runner_up: bool = False


@dataclass(frozen=True, slots=True)
class BestOf:
    """The best action of a kind, with whatever is None here left to the advice."""

    kind: type[
        act.TakeRings | act.Pack | act.Teleport | act.Levitate | act.Counter | act.Spend | act.Buy
        | act.Drink
    ]  # fmt: skip
    rings: int | None = None
    to: Place | None = None
    life: int = 0


Choice = Action | Advised | BestOf


@dataclass(frozen=True, slots=True)
class Rolled:
    """One die's face, for whichever roll is due unless `luck` says what it was for."""

    face: int
    luck: Luck | None = None


@dataclass(frozen=True, slots=True)
class Thrown:
    """The special dice: those just thrown, or all three as they lie."""

    dice: Roll


@dataclass(frozen=True, slots=True)
class EventMet:
    """An event by what it is, for a player who did not note its row."""

    event: Event


@dataclass(frozen=True, slots=True)
class MonsterMet:
    """A monster's whole power. A wandering one that the deck lacks needs its `wound` too."""

    power: int
    wound: int | None = None
    experience: bool = False


@dataclass(frozen=True, slots=True)
class CardsSeen:
    """The open chest or the beaten rival's hand, whole or against what was last known of it."""

    change: ListChange[Card]


@dataclass(frozen=True, slots=True)
class RivalWalks:
    """A move by road. With no `terrain`, the road is the one from where the rival stood."""

    castle: Place
    to: Place
    terrain: Terrain | None = None


@dataclass(frozen=True, slots=True)
class SetNumber:
    """This and the next three are about the player, unless they name a rival's castle."""

    key: Literal["life", "gold", "experience", "hidden"]
    amount: Amount
    rival: Place | None = None


@dataclass(frozen=True, slots=True)
class SetRings:
    """By colours, or for a rival by their number."""

    change: ListChange[str] | Amount
    stored: bool = False
    rival: Place | None = None


@dataclass(frozen=True, slots=True)
class SetCards:
    change: ListChange[Card]
    stored: bool = False
    rival: Place | None = None


@dataclass(frozen=True, slots=True)
class EmptyStore:
    rival: Place | None = None


@dataclass(frozen=True, slots=True)
class RestartTurn:
    """Drop the rest of this turn, and begin the next here or `at` another place."""

    at: Place | None = None


@dataclass(frozen=True, slots=True)
class SetMarkers:
    """The dangerous terrains. Removing one that is safe already changes nothing."""

    change: ListChange[Terrain]


@dataclass(frozen=True, slots=True)
class FlipMarkers:
    terrains: frozenset[Terrain]


@dataclass(frozen=True, slots=True)
class SetTraps:
    change: ListChange[Trap]


@dataclass(frozen=True, slots=True)
class SetGone:
    """The cards known to have left the game."""

    change: ListChange[Card]


@dataclass(frozen=True, slots=True)
class SetChest:
    place: Place
    change: ListChange[Card]


@dataclass(frozen=True, slots=True)
class KnowChest:
    """All that is known of a chest, whatever was noted before."""

    place: Place
    chest: Chest


@dataclass(frozen=True, slots=True)
class CardsTaken:
    """So many cards leave a chest face down, for each rival named. A negative count undoes it."""

    place: Place
    count: int = 1
    by: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class SetRules:
    """By the fields of `HouseRules`."""

    rules: Mapping[str, bool | int | str]


@dataclass(frozen=True, slots=True)
class SetValue:
    """`rested`, `attacked` or a key of `[pending]`, as a position file holds it. None clears it."""

    key: str
    value: str | list[str] | None


@dataclass(frozen=True, slots=True)
class ListRival:
    """Add a rival who is not listed yet, and give them any name."""

    castle: Place
    name: str = ""


@dataclass(frozen=True, slots=True)
class SetRivals:
    """Who plays. What is known of those already listed is kept."""

    rivals: tuple[ListRival, ...]


@dataclass(frozen=True, slots=True)
class RivalAt:
    """Where a rival stands, with no marker flipped."""

    castle: Place
    place: Place


@dataclass(frozen=True, slots=True)
class RivalBacks:
    castle: Place
    change: ListChange[str]


@dataclass(frozen=True, slots=True)
class RivalShows:
    castle: Place
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class RivalUses:
    castle: Place
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class RivalRobs:
    """`loot` is the cards seen, a ring (of no colour if unknown), a card's back, or any card."""

    castle: Place
    loser: Place
    loot: Rings | list[Card] | str | None = None


@dataclass(frozen=True, slots=True)
class RivalDies:
    castle: Place


KitCorrection = SetNumber | SetRings | SetCards | EmptyStore
Correction = (
    KitCorrection | RestartTurn | SetMarkers | FlipMarkers | SetTraps | SetGone | SetChest
    | KnowChest | CardsTaken | SetRules | SetValue | ListRival | SetRivals | RivalAt | RivalBacks
    | RivalShows | RivalUses | RivalRobs | RivalDies
)  # fmt: skip
Observation = Rolled | Thrown | EventMet | MonsterMet | CardsSeen | RivalWalks | Report
FollowStep = Choice | Observation | Correction
