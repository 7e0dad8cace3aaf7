"""Where to heal, and what to try next if that fails."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import comb
from typing import NamedTuple

from advisor.drachen.rules import CURES, FEE
from advisor.drachen.skills import showing, within
from advisor.locale.figures import agreeing_count, chance_text, mean_text, ranked
from advisor.locale.messages import Message, tr, trn
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns

CURE_TEXTS = {
    "home": Message("rest at home", "Drachen"),
    "herbalist": Message("see the herbalist"),
    "healer": Message("see the mad healer"),
    "paladin": Message("heal yourself"),
}
_PAIR_TEXTS = {
    ("herbalist", "home"): Message("the herbalist, else home"),
    ("herbalist", "healer"): Message("the herbalist, else the mad healer"),
    ("herbalist", "paladin"): Message("the herbalist, else heal yourself"),
    ("paladin", "home"): Message("heal yourself on the way home"),
    ("paladin", "healer"): Message("heal yourself on the way to the healer"),
}


class Cure(NamedTuple):
    """The chance of getting back to full life, and the mean turns and gold spent trying.

    `then` is the cure that is tried if the first is not enough.
    """

    place: str
    healed: Fraction
    turns: Fraction
    gold: Fraction
    then: str | None = None

    def text(self) -> str:
        return _PAIR_TEXTS[self.place, self.then]() if self.then else CURE_TEXTS[self.place]()


class HealingAdvice(NamedTuple):
    """The cures that may work, best first. A `detour` is a walk back from the herbalist."""

    options: list[Cure]
    detour: bool = False

    def lines(self, exact: bool = False) -> list[str]:
        lines = [
            *columns(self._row(rank, cure, exact) for rank, cure in enumerate(self.options)),
            tr("Sure cures come first. Turns are means, and omit the walk back."),
        ]
        if self.detour:
            lines.append(
                tr("If the herbalist fails, you are taken to come back by where you stand.")
            )
        return lines

    def as_json(self) -> dict[str, object]:
        return {"options": [cure._asdict() for cure in self.options]}

    def _row(self, rank: int, cure: Cure, exact: bool) -> list[str]:
        best = self.options[0]
        tied = (cure.healed, cure.turns) == (best.healed, best.turns)
        turns, gold = mean_text(cure.turns, exact), mean_text(cure.gold, exact)
        price = trn("{mean} gold", "{mean} gold", agreeing_count(cure.gold, 2), mean=gold)
        return [
            ranked(cure.text(), rank, tied),
            trn("{mean} turns", "{mean} turns", agreeing_count(cure.turns, 2), mean=turns),
            tr("heals {chance}", chance=chance_text(cure.healed, exact)),
            price if cure.gold else "",
        ]


def advise_healing(
    moves_away: Mapping[str, int], paladin_wounds: int | None = None, gold: int | None = None
) -> HealingAdvice:
    """The places given with the turns of walking to them, and a wounded paladin's own cure."""
    if "herbalist" in moves_away and gold is None:
        raise BadInput(tr("the herbalist takes 1 gold a try; say what you have with --gold"))
    away = {**moves_away, "paladin": 0} if paladin_wounds else moves_away
    options = [cure for cure in cures(away, paladin_wounds or 0, gold or 0) if cure.healed]
    if not options:
        raise NoSolution(tr("the herbalist takes 1 gold a try, and you have none"))
    onward = {cure.then for cure in options if cure.place == "herbalist"}
    return HealingAdvice(options, bool(away.get("herbalist") and onward & {"home", "healer"}))


def cures(moves_away: Mapping[str, int], wounds: int, gold: int) -> list[Cure]:
    """Each cure and useful pair, given the turns of walking: the sure first, then the quickest."""
    single = {place: _cure(place, moves, wounds, gold) for place, moves in moves_away.items()}
    found = [*single.values(), *_pairs(single, moves_away, wounds)]
    return sorted(found, key=lambda cure: (-cure.healed, cure.turns, cure.gold))


def _cure(place: str, moves: int, wounds: int, gold: int) -> Cure:
    if place == "home":
        return Cure(place, Fraction(1), Fraction(moves + 1), Fraction(0))
    works = showing(CURES[place])
    healed = within(gold // FEE, works) if place == "herbalist" else Fraction(1)
    tries = (wounds if place == "paladin" else healed) / works
    turns = _on_the_road(moves) + tries
    return Cure(place, healed, turns, tries * FEE if place == "herbalist" else Fraction(0))


def _on_the_road(moves: int) -> int:
    """The turns that end short of a place. Its first try is the action of the turn of arrival."""
    return max(moves - 1, 0)


def _pairs(single: Mapping[str, Cure], away: Mapping[str, int], wounds: int) -> Iterator[Cure]:
    sure = [place for place in single if place != "herbalist"]
    if sure and (first := single.get("herbalist")) and first.healed:
        # The way between two places is unknown, but no longer than by where the hero stands.
        back = {place: 0 if place == "paladin" else away["herbalist"] for place in sure}
        later = {p: _cure(p, back[p] + away[p], wounds, 0).turns for p in sure}
        then = min(sure, key=later.__getitem__)
        turns = first.turns + (1 - first.healed) * later[then]
        yield Cure("herbalist", Fraction(1), turns, first.gold, then)
    for then in sure if "paladin" in single else ():
        if (road := _on_the_road(away[then])) >= wounds:
            turns = sum((_still_wounded(wounds, tries) for tries in range(road)), Fraction(0))
            turns += _still_wounded(wounds, road) * (single[then].turns - road)
            if turns < single["paladin"].turns:
                yield Cure("paladin", Fraction(1), turns, Fraction(0), then)


def _still_wounded(wounds: int, tries: int) -> Fraction:
    """The chance that so many of the paladin's tries leave a wound."""
    works = showing(CURES["paladin"])
    mended = range(min(wounds, tries + 1))
    return Fraction(sum(comb(tries, n) * works**n * (1 - works) ** (tries - n) for n in mended))
