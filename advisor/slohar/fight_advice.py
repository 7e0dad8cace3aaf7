"""The answer about a fight against the board, in words and in JSON."""

from fractions import Fraction
from typing import NamedTuple

from advisor.locale.figures import agreeing_count, chance_text, mean_text
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import wrapped
from advisor.slohar.fights import FightOdds, fight_odds
from advisor.slohar.rules import SPOILS, STARTING_LIFE, Gear
from advisor.slohar.text import NOT_MODELLED


class FightAdvice(NamedTuple):
    """`life` is None when it is taken to outlast the fight."""

    barrier: bool
    life: int | None
    odds: FightOdds

    def lines(self, exact: bool = False) -> list[str]:
        odds = self.odds
        if odds.fights is None:
            return [
                tr("Stalemate: you cannot beat this enemy, and it cannot hurt you."),
                NOT_MODELLED(),
            ]
        parts = [] if odds.win else [trc("Slohar", "Keep away!")]
        parts.append(self._win_text(odds.fights, exact))
        if self.life:
            death = chance_text(odds.death, exact)
            parts.append(tr("eliminated {chance} from {life} life", chance=death, life=self.life))
        spoils = tr("A win brings a card and {gold} gold.", gold=SPOILS)
        return ["   ".join(parts), *wrapped(f"{spoils} {NOT_MODELLED()}")]

    def as_json(self) -> dict[str, object]:
        return {key: value for key, value in self.odds._asdict().items() if key != "endings"}

    def _win_text(self, fights: Fraction, exact: bool) -> str:
        win, life = chance_text(self.odds.win, exact), mean_text(self.odds.life_lost, exact)
        if not self.barrier:
            return tr("Wins {chance}   costs {life} life", chance=win, life=life)
        return trn(
            "Gets through {chance}   costs {life} life in {fights} fights",
            "Gets through {chance}   costs {life} life in {fights} fights",
            agreeing_count(fights, 2),
            chance=win,
            life=life,
            fights=mean_text(fights, exact),
        )


def advise_fight(
    gear: Gear, level: int, life: int | None = None, *, barrier: bool = False
) -> FightAdvice:
    """With no `life` given, a player has his starting life at a barrier, and enough elsewhere."""
    if life is None and barrier:
        life = STARTING_LIFE
    return FightAdvice(barrier, life, fight_odds(gear, level, life or level + 1, barrier=barrier))
