"""The answer about a find: what it may be, and whether to take it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns
from advisor.sortileges.bowl import Bowl
from advisor.sortileges.finds import DRINKABLE, effect_text, effects
from advisor.sortileges.names import label
from advisor.sortileges.party import Party
from advisor.sortileges.rules import CASTLE_TREASURES, NAMED_WEAPONS
from advisor.sortileges.traps import deaths_text
from advisor.sortileges.typed import USUAL_FIGHTS

if TYPE_CHECKING:
    from advisor.sortileges.find_choices import Choice

_TAKING = {
    **dict.fromkeys(DRINKABLE, Message("drink it", "a find")),
    **dict.fromkeys(NAMED_WEAPONS, Message("wield it", "a find")),
    **dict.fromkeys(("ring", "necklace", "armour"), Message("wear it", "a find")),
}


class FindAdvice(NamedTuple):
    """The chance of each effect. With a taker, `options` are to take it or leave it, best first."""

    find: str
    effects: Mapping[str, Fraction]
    options: Sequence["Choice"]
    fights: int
    bowl: Bowl

    def lines(self, exact: bool = False) -> list[str]:
        rows = [(f"  {effect_text(e)}", chance_text(p, exact)) for e, p in self.effects.items()]
        possible = [tr("It may be:"), *columns(rows, right=[1])]
        if not self.options:
            return possible
        return [
            *columns(self._row(rank, choice, exact) for rank, choice in enumerate(self.options)),
            *possible,
            trn(
                "Deaths count the find, then {count} fight with the taker alone.",
                "Deaths count the find, then {count} fights with the taker alone.",
                self.fights,
            ),
            *self.bowl.notes(),
        ]

    def as_json(self) -> dict[str, object]:
        return {"effects": self.effects, "options": [choice._asdict() for choice in self.options]}

    def _row(self, rank: int, choice: "Choice", exact: bool) -> list[str]:
        deed = _TAKING[self.find]() if choice.take else trc("a find", "leave it")
        now, later = chance_text(choice.at_once, exact), chance_text(choice.per_fight, exact)
        return [
            ranked(deed, rank, choice.deaths == self.options[0].deaths),
            deaths_text(choice.deaths, exact),
            tr("({now} now, {later} a fight)", now=now, later=later),
        ]


def advise_find(
    find: str, party: Party, bowl: Bowl, fights: int | None = None, outdoors: bool = False
) -> FindAdvice:
    """The party's first character, if there is one, is the taker. A drink serves in one fight."""
    if outdoors and find in ("fountain", *CASTLE_TREASURES, *NAMED_WEAPONS):
        raise BadInput(tr("--outdoors: {find} can be had only in the castle", find=label(find)))
    fights = fights or (1 if find in DRINKABLE else USUAL_FIGHTS)
    results = dict(effects(find, outdoors).items())
    if not party:
        return FindAdvice(find, results, (), fights, bowl)
    if find == "weapon":
        raise BadInput(
            tr("--party: weapon leaves nothing to decide; roll for it, then name it, as in sword+1")
        )
    if find == "gems":
        raise BadInput(tr("--party: gems leave nothing to decide; take them"))
    # Imported here, since the effects alone need no solver.
    from advisor.sortileges.find_choices import choices

    options = choices(find, party, bowl.counts, fights, outdoors)
    return FindAdvice(find, results, options, fights, bowl)
