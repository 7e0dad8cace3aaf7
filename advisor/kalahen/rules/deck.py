"""The chest cards and wandering monsters in a box, how they are dealt, and the deck file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.rules import MAX_LIFE, MAX_POWER, STARS
from advisor.kalahen.rules.cards import (
    Card,
    accented_series,
    has_formula,
    parchment,
    parse_card,
    respelt,
)
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, Place
from advisor.kalahen.rules.rings import colour_text
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput, caution, located
from advisor.reading.names import Vocabulary
from advisor.reading.sections import Section, read_toml

STAND_IN_FILE = Path(__file__).parent.parent / "data" / "deck.toml"
BACKS: Mapping[str, tuple[Place, ...]] = {
    "green": CHESTS[:4],
    "red": CHESTS[4:6],
    "blue": (TOWER, FOREST),
}
"""The chests among which the cards of each back are dealt."""
BACK_OF = {chest: back for back, chests in BACKS.items() for chest in chests}
STARS_OF = dict(zip(BACKS, STARS, strict=True))
"""The stars that the parchments with each back usually have."""
TOWER_CARDS = 12
BOX_CARDS = 78
MAX_CARDS = 1_000
USUAL_COPIES, MAX_COPIES = 2, 20

DECK_KEYS = {
    "series": ("formules", "séries"),
    "copies": ("exemplaires",),
    "green": ("vert", "verts", "verte", "vertes"),
    "red": ("rouge", "rouges"),
    "blue": ("bleu", "bleus", "bleue", "bleues"),
    "monsters": ("monstres",),
}
BACK_NAMES = Vocabulary("back", {back: (back, *DECK_KEYS[back]) for back in BACKS}, colour_text)
_MONSTER_KEYS = {
    "power": ("puissance",),
    "wound": ("perte",),
    "experience": (),
    "count": ("nombre",),
}


class Monster(NamedTuple):
    """A wandering monster: `wound` is the life that losing to it costs."""

    power: int
    wound: int
    experience: bool = False


class Deck(NamedTuple):
    """Every card of a box, each pile sorted."""

    green: tuple[Card, ...]
    red: tuple[Card, ...]
    blue: tuple[Card, ...]
    monsters: tuple[Monster, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.green + self.red + self.blue

    @property
    def stand_in(self) -> bool:
        """Whether these are the invented cards that ship with the product."""
        return self == stand_in_deck()

    def pile(self, back: str) -> tuple[Card, ...]:
        """The cards with one colour of back."""
        return {"green": self.green, "red": self.red, "blue": self.blue}[back]

    def dealt(self, chest: Place) -> int:
        """How many cards a chest starts with. An uneven pile favours the lower numbers."""
        back = BACK_OF[chest]
        cards, chests = len(self.pile(back)), BACKS[back]
        if back == "blue":
            return min(cards, TOWER_CARDS) if chest == TOWER else max(0, cards - TOWER_CARDS)
        return len(range(chests.index(chest), cards, len(chests)))


@cache
def stand_in_deck() -> Deck:
    """The invented cards that keep every fact known about the real ones."""
    return read_deck(STAND_IN_FILE)


def read_deck(path: Path) -> Deck:
    """A deck to play with, from a TOML file."""
    deck = read_cards(path)
    if len(deck.cards) != BOX_CARDS:
        caution(
            trn(
                "{path} has {count} chest card ({piles}); the box has {real}",
                "{path} has {count} chest cards ({piles}); the box has {real}",
                len(deck.cards),
                path=path,
                piles=piles_text(deck),
                real=BOX_CARDS,
            )
        )
    return deck


def read_cards(path: Path) -> Deck:
    """A deck from its file, with no word on whether it is whole."""
    return deck_from(read_toml(path, DECK_KEYS), path)


def piles_text(deck: Deck) -> str:
    """`32 green, 24 red, 22 blue`."""
    return ", ".join(
        (
            trn("{count} green", "{count} green", len(deck.green)),
            trn("{count} red", "{count} red", len(deck.red)),
            trn("{count} blue", "{count} blue", len(deck.blue)),
        )
    )


def deck_from(file: Section, source: object) -> Deck:
    """The deck that a file's keys describe."""
    series = file.items("series", lambda name: parse_card(f"{name}:1").series)
    copies = file.whole("copies", 1, MAX_COPIES, default=USUAL_COPIES)
    with file.at("series"):
        if "" in series or len(set(series)) < len(series):
            raise BadInput(tr("each series needs a name of its own, which is not an item's name"))
    green, red, blue = (
        tuple(
            sorted([parchment(s, stars) for s in series] * copies + [*file.items(back, parse_card)])
        )
        for back, stars in STARS_OF.items()
    )
    monsters = [m for card in file.sections("monsters", _MONSTER_KEYS) for m in _monsters(card)]
    names = accented_series(green + red + blue)
    deck = Deck(
        respelt(green, names), respelt(red, names), respelt(blue, names), tuple(sorted(monsters))
    )
    with located(source):
        if len(deck.cards) + len(monsters) > MAX_CARDS:
            raise BadInput(tr("too many cards; the limit is {limit:,}", limit=MAX_CARDS))
        if not has_formula(deck.cards):
            raise BadInput(tr("no series has all three parchments; list the names under series"))
    return deck


def _monsters(card: Section) -> list[Monster]:
    power, wound = card.whole("power", 0, MAX_POWER), card.whole("wound", 0, MAX_LIFE)
    return [Monster(power, wound, card.flag("experience"))] * card.whole("count", 1, 99, default=1)
