"""What a player asks of a plan, and what a plan tells the player to do."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from math import prod
from typing import NamedTuple

from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.places import CHESTS, Place, place_code, spellings
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary, split_words

MAX_TURNS = 100
DEFAULT_RISK_PRICE = 5
MAX_RISK_PRICE = 100
MAX_VISITS = 6

_CHEST_NAMES = Vocabulary("chest", {chest: spellings(chest) for chest in CHESTS}, place_code)


class Dice(NamedTuple):
    """What a plan counts each d6 as. The defaults are the worst throws, so they cannot let down."""

    gold: int = 1
    healing: int = 1
    forest: int = 6


USUAL_DICE = Dice(gold=3, healing=3, forest=4)
"""The mean throw, rounded against the player."""


class PlanRequest(NamedTuple):
    """With `to`, a journey; otherwise a quest, through the chests of `visit` if any are given.

    A quest minimises turns - `risk_price` ln(chance), or is the likeliest within `turns`.
    """

    to: Place | None = None
    visit: tuple[Place, ...] = ()
    turns: int | None = None
    risk_price: float = DEFAULT_RISK_PRICE
    dice: Dice = Dice()


def fixed_request(
    *,
    to: Place | None = None,
    visit: tuple[Place, ...] | None = None,
    turns: int | None = None,
    risk_price: Fraction | None = None,
    gold_die: int | None = None,
    healing_die: int | None = None,
    forest_die: int | None = None,
) -> PlanRequest | None:
    """Any one of these asks for a fixed plan, with defaults for the rest. None asks for a route."""
    dice = (gold_die, healing_die, forest_die)
    if all(given is None for given in (to, visit, turns, risk_price, *dice)):
        return None
    price = DEFAULT_RISK_PRICE if risk_price is None else risk_price
    counted = Dice(*(face or worst for face, worst in zip(dice, Dice(), strict=True)))
    return PlanRequest(to, visit or (), turns, float(price), counted)


def parse_visits(text: str) -> tuple[Place, ...]:
    """A list of chests, in which a name may have several words."""
    names = []
    for part in text.replace(";", ",").split(","):
        names += [part] if _CHEST_NAMES.find(part) else split_words(part)
    if not 0 < len(names) <= MAX_VISITS:
        raise BadInput(
            tr(
                "list 1 to {most} chests, like 1,3,tower; not {count}",
                most=MAX_VISITS,
                count=len(names),
            )
        )
    return tuple(map(_CHEST_NAMES.parse, names))


class Move(StrEnum):
    """How a turn is spent. The Crystal Bridge counts as a road, and facing the dragon as a pass."""

    ROAD = "road"
    TELEPORT = "teleport"
    LEVITATE = "levitate"
    PASS = "pass"


class FirstMove(NamedTuple):
    """`otherwise` marks a teleport by card rather than rings, and the dragon rather than a pass."""

    move: Move
    to: Place
    otherwise: bool = False


class PlannedSearch(NamedTuple):
    """A search: the rings set aside, how to spend them, and the card to take.

    `spells` gives the payment for each row of the event table that can be countered, and `fights`
    the rings for each power. `presence` is the chance that the card is in the chest. The plan
    counts on the rings `kept` being left over, and an `unnamed` card is of no series yet.
    """

    kit: Rings
    spells: Mapping[int, Rings]
    fights: Mapping[int, Rings]
    take: Card | None
    presence: Fraction
    kept: Rings = NO_RINGS
    unnamed: bool = False

    @property
    def blind(self) -> bool:
        """Whether the card to take can be chosen only once the chest is open."""
        return self.unnamed or self.presence < 1


class Least(NamedTuple):
    """With less life than this, or fewer rings, a step is not begun."""

    life: int = 0
    rings: int = 0


class PlanStep(NamedTuple):
    """One turn, with its fields in the order in which they are carried out."""

    move: Move
    to: Place
    carry: Rings | None = None
    """On leaving home: exactly these rings, with all others left in store."""
    drink_before: tuple[Card, ...] = ()
    pay: Rings = NO_RINGS
    """A teleport that pays no rings plays the card."""
    monster: Mapping[int, Rings] | None = None
    """The rings for each power of the wandering monster on this road."""
    drink_after: tuple[Card, ...] = ()
    top_up: Rings | None = None
    """In a village: buy whichever of these rings the hand lacks."""
    buy_life: int = 0
    """In a village: buy so much life, or what fits under the limit."""
    search: PlannedSearch | None = None
    gift: Rings = NO_RINGS
    """The colours to ask of the magician, or to take in the Forest."""
    dragon: tuple[Rings, ...] = ()
    """The rings for each attempt, from hand or store. Retries take further turns."""
    least: Least | None = None
    """Given only for a step that adapts to the rings and gold at hand, as `adapting` says."""
    fallback: "tuple[PlanStep, PlanStep] | None" = None
    """After a failure: a turn out, and a turn back to try again."""

    @property
    def adapts(self) -> bool:
        """Whether this is a step of a route, rather than of a fixed plan."""
        return self.least is not None

    @property
    def as_first_move(self) -> FirstMove:
        by_card = self.move is Move.TELEPORT and not self.pay.size
        return FirstMove(
            self.move, self.to, by_card or (self.move is Move.PASS and bool(self.dragon))
        )

    @property
    def ends_in_asking(self) -> bool:
        """Whether the player is to ask again after this step, even if it works."""
        return self.adapts and self.search is not None and self.search.blind


class Ledger(NamedTuple):
    """What a step leaves if the dice fall as counted and rings set aside are spent unless kept.

    `chance` is that of getting through the step, once the earlier ones have worked.
    """

    life: int
    gold: int
    rings: Rings
    store: Rings
    toll: int
    healed: int
    bought: Rings
    cost: int
    chance: Fraction


class Plan(NamedTuple):
    """Checked steps. `proved` says that no plan of the class in the manual is better."""

    steps: tuple[PlanStep, ...]
    ledger: tuple[Ledger, ...]
    proved: bool

    @property
    def turns(self) -> int:
        return len(self.steps)

    @property
    def chance(self) -> Fraction:
        """That every step works, if the cards are where the plan looks for them."""
        return Fraction(prod(line.chance for line in self.ledger))

    @property
    def riskiest(self) -> int | None:
        """The index of the step likeliest to fail, if any can."""
        risky = [index for index, line in enumerate(self.ledger) if line.chance < 1]
        return min(risky, key=lambda index: self.ledger[index].chance, default=None)
