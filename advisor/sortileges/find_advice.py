"""The answer about a find that a party has made: who should take it, if anyone."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns, wrapped
from advisor.sortileges.bowl import Bowl
from advisor.sortileges.find_choices import (
    Choice,
    best_taker,
    choices,
    is_shared,
    lone_peril,
    serves_all,
    usual_fights,
)
from advisor.sortileges.finds import DRINKABLE, Find
from advisor.sortileges.names import with_article
from advisor.sortileges.party import Party
from advisor.sortileges.rules import NAMED_WEAPONS, WEAPONS
from advisor.sortileges.traps import deaths_text

_WEARS = Message("wear it", "a find"), Message("{character} wears it")
# What is said to a lone character, and to a party.
_TAKING = {
    **dict.fromkeys(DRINKABLE, (Message("drink it", "a find"), Message("{character} drinks it"))),
    **dict.fromkeys(
        NAMED_WEAPONS, (Message("wield it", "a find"), Message("{character} wields it"))
    ),
    **dict.fromkeys(("ring", "necklace"), _WEARS),
    "armour": (_WEARS[0], Message("everyone wears one")),
}


class FindAdvice(NamedTuple):
    """`options` are that the `taker` takes the find or that it is left, best first."""

    find: Find
    party: Party
    taker: int
    options: Sequence[Choice]
    fights: int
    bowl: Bowl

    def lines(self, exact: bool = False) -> list[str]:
        return [
            *columns(self._row(rank, choice, exact) for rank, choice in enumerate(self.options)),
            *self.find.lines(exact),
            *wrapped(self._yardstick()),
            *self._notes(),
            *self.bowl.notes(),
        ]

    def as_json(self) -> dict[str, object]:
        options = [choice._asdict() for choice in self.options]
        return {**self.find.as_json(), "options": options, "taker": self.party[self.taker].role}

    @property
    def _shared(self) -> bool:
        return len(self.party) > 1 and is_shared(*self.find)

    def _deed(self) -> str:
        alone, among_others = _TAKING[self.find.name]
        character = with_article(self.party[self.taker].role)
        if self._shared:
            return tr("{character} tastes it first", character=character)
        return among_others(character=character) if len(self.party) > 1 else alone()

    def _row(self, rank: int, choice: Choice, exact: bool) -> list[str]:
        deed = self._deed() if choice.take else trc("a find", "leave it")
        now, later = chance_text(choice.at_once, exact), chance_text(choice.per_fight, exact)
        return [
            ranked(deed, rank, choice.deaths == self.options[0].deaths),
            deaths_text(choice.deaths, exact),
            tr("({now} now, {later} a fight)", now=now, later=later),
        ]

    def _yardstick(self) -> str:
        if self._shared:
            return trn(
                "If it is good, everyone drinks. Deaths count the tasting, then {count} fight "
                "with any one of you alone.",
                "If it is good, everyone drinks. Deaths count the tasting, then {count} fights "
                "with any one of you alone.",
                self.fights,
            )
        if len(self.party) > 1 and serves_all(*self.find):
            return trn(
                "Deaths count {count} fight with any one of you alone.",
                "Deaths count {count} fights with any one of you alone.",
                self.fights,
            )
        return trn(
            "Deaths count the find, then {count} fight with {character} alone.",
            "Deaths count the find, then {count} fights with {character} alone.",
            self.fights,
            character=with_article(self.party[self.taker].role),
        )

    def _notes(self) -> list[str]:
        if self.find.name not in NAMED_WEAPONS:
            return []
        notes, holder = [], self.party[self.taker]
        weapon, _ = NAMED_WEAPONS[self.find.name]
        if WEAPONS[weapon].sides < holder.damage.sides and not holder.bonus:
            notes += wrapped(
                tr(
                    "It is taken to replace a heavier weapon. If one may carry two, it still "
                    "serves against the monsters that only magic hurts."
                )
            )
        if len(self.party) > 1:
            notes.append(
                tr("The rulebook does not say how long a curse lasts: one blow is counted.")
            )
        return notes


def advise_find(
    find: Find, party: Party, bowl: Bowl, fights: int | None = None, taker: str | None = None
) -> FindAdvice:
    """Unless a `taker` is named, the best one is chosen."""
    if find.name == "weapon":
        raise BadInput(
            tr("--party: weapon leaves nothing to decide; roll for it, then name it, as in sword+1")
        )
    if find.name == "gems":
        raise BadInput(tr("--party: gems leave nothing to decide; take them"))
    fights, roles = fights or usual_fights(find.name), [character.role for character in party]
    if taker and taker not in roles:
        raise BadInput(tr("--taker: {character} is not in --party", character=with_article(taker)))
    index = roles.index(taker) if taker else 0
    if not taker and len(party) > 1:
        # Imported here, so that a lone character never waits for numpy.
        from advisor.sortileges.quick_advice import quick_adviser

        danger = quick_adviser(bowl.counts).danger
        index = best_taker(find.name, party, danger, fights, find.outdoors)
    peril = partial(lone_peril, bowl.counts)

    def taken_by(who: int) -> FindAdvice:
        options = choices(find.name, party, who, peril, fights, find.outdoors)
        return FindAdvice(find, party, who, options, fights, bowl)

    advice = taken_by(index)
    if advice.options[0].take or taker or serves_all(*find):
        return advice
    # The taker was chosen on rough odds, so a find is left only if nobody else gains by it.
    others = (taken_by(who) for who in range(len(party)) if who != index)
    return next((other for other in others if other.options[0].take), advice)
