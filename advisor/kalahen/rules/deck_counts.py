"""A deck as its owner counts it: the series, the copies of each parchment, and the other cards."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import tomlkit

from advisor.kalahen.rules.cards import (
    Card,
    parchment,
    parse_card,
    series_of,
    series_text,
    written_card,
)
from advisor.kalahen.rules.deck import (
    BACKS,
    DECK_KEYS,
    STARS_OF,
    USUAL_COPIES,
    Deck,
    Monster,
    deck_from,
)
from advisor.reading.sections import top_section


class DeckCounts(NamedTuple):
    """It may be unfinished, or wrong. With no `copies`, the parchments are among the `others`."""

    series: tuple[str, ...] = ()
    copies: int = USUAL_COPIES
    others: Mapping[str, tuple[Card, ...]] = dict.fromkeys(BACKS, ())
    monsters: tuple[Monster, ...] = ()

    @classmethod
    def of(cls, deck: Deck) -> "DeckCounts":
        series = sorted(series_of(deck.cards))
        usual = {back: [parchment(it, stars) for it in series] for back, stars in STARS_OF.items()}
        copies = min(deck.pile(back).count(card) for back in BACKS for card in usual[back])
        others = {
            back: tuple((Counter(deck.pile(back)) - Counter(usual[back] * copies)).elements())
            for back in BACKS
        }
        return cls(tuple(map(series_text, series)), copies, others, deck.monsters)

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> "DeckCounts":
        """The inverse of `values`."""
        monsters = [
            Monster(int(it["power"]), int(it["wound"]), bool(it["experience"]))
            for it in values["monsters"]
            for _ in range(it["count"])
        ]
        others = {back: tuple(map(parse_card, values[back])) for back in BACKS}
        return cls(
            tuple(map(str, values["series"])), int(values["copies"]), others, tuple(monsters)
        )

    def values(self) -> dict[str, Any]:
        """Under the keys of a deck file."""
        kinds = Counter(self.monsters).items()
        return {
            "series": list(self.series),
            "copies": self.copies,
            **{back: list(map(written_card, self.others[back])) for back in BACKS},
            "monsters": [kind._asdict() | {"count": count} for kind, count in kinds],
        }

    def deck(self, name: str) -> Deck:
        """Raises BadInput, with the `name` in front, if no game could be played with it."""
        return deck_from(top_section(self._file_values(), DECK_KEYS, name), name)

    def file_text(self) -> str:
        return tomlkit.dumps(self._file_values())

    def _file_values(self) -> dict[str, Any]:
        left_out = () if self.copies else ("series", "copies")
        return {"format": 1} | {key: it for key, it in self.values().items() if key not in left_out}
