"""How many rings to spend on a monster."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from advisor.kalahen.odds.fight_text import bonus_order_notes, need_text, spend_text, win_text
from advisor.kalahen.odds.fights import ranked_spends, score_needed, win_chances
from advisor.kalahen.odds.ring_share import DEFAULT_SHARE, RingShare, share_text
from advisor.kalahen.odds.spending import BreakEven, best_between, break_evens
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, BonusOrder
from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import tr, trc
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import columns

if TYPE_CHECKING:
    from advisor.kalahen.position import Position


class RatedSpend(NamedTuple):
    """So many rings, the score then needed, and the chance of making it."""

    rings: int
    need: int
    win: Fraction


class FightAnswer(NamedTuple):
    """Each number of rings that can be spent, best first."""

    spends: tuple[RatedSpend, ...]
    break_evens: tuple[BreakEven, ...]
    worth: RingShare
    is_close_call: bool
    bonus: int
    order: BonusOrder

    def as_json(self) -> dict[str, object]:
        return {
            "options": [{"rings": spend.rings, "win": spend.win} for spend in self.spends],
            "break_evens": [even._asdict() for even in self.break_evens],
            **self.worth.as_json(),
        }

    def lines(self, exact: bool = False) -> list[str]:
        return [
            *self._advice(exact),
            "",
            *self._table(exact),
            "",
            *self.worth.notes(self.is_close_call),
            *bonus_order_notes(self.order, self.bonus),
        ]

    def _advice(self, exact: bool) -> list[str]:
        best, rows = self.spends[0], []
        for rank, spend in enumerate(self.spends[:2]):
            gap = best.win - spend.win - (best.rings - spend.rings) * self.worth.share
            if not rank:
                remark = need_text(best.need)
            elif gap:
                remark = tr("{share} of a win worse, rings counted", share=share_text(gap))
            else:
                remark = tr("rings counted")
            deed = ranked(spend_text(spend.rings), rank, not gap)
            rows.append((deed, win_text(spend.win, exact), f"({remark})"))
        return columns(rows)

    def _table(self, exact: bool) -> list[str]:
        header = (
            trc("dice table", "Rings"),
            trc("dice table", "Need"),
            trc("dice table", "Wins"),
            tr("Best when a ring is worth"),
        )
        rows = [
            (rings, need if win else "-", chance_text(win, exact), self._best_when(rings, exact))
            for rings, need, win in sorted(self.spends)
        ]
        return columns([header, *rows], right=(0, 1, 2))

    def _best_when(self, rings: int, exact: bool) -> str:
        low, high = best_between(rings, self.break_evens)
        start = chance_text(low, exact)
        if high is None:
            if low:
                return tr("{share} of a win or more", share=start)
            return trc("a ring's worth", "anything")
        if low >= high:
            return trc("a ring's worth", "(never)")
        end = chance_text(high, exact)
        if low:
            return trc("a ring's worth", "{low} to {high}", low=start, high=end)
        return trc("a ring's worth", "under {high}", high=end)


def rings_for_fight(stated: int | None, position: "Position | None" = None) -> int:
    """The rings in hand: as stated, else the position's, else all that a fight can use.

    Raises `NoSolution` if the position's warrior is too weak to fight.
    """
    if position and position.life < LIFE_TO_FIGHT:
        raise NoSolution(
            tr(
                "at {life} life you cannot fight; heal to {least}",
                life=position.life,
                least=LIFE_TO_FIGHT,
            )
        )
    if stated is not None:
        return stated
    return position.rings.size if position else MAX_FIGHT_RINGS


def fight_answer(
    power: int, held: int, bonus: int, order: BonusOrder, worth: RingShare = DEFAULT_SHARE
) -> FightAnswer:
    """A ring is spent when it adds more to the chance of winning than it is worth."""
    chances = win_chances(power, held, bonus, order)
    spends = tuple(
        RatedSpend(rings, score_needed(power, rings, bonus, order), chances[rings])
        for rings in ranked_spends(chances, worth.share)
    )
    is_close_call = worth.is_close_call(lambda share: ranked_spends(chances, share)[0])
    return FightAnswer(spends, tuple(break_evens(chances)), worth, is_close_call, bonus, order)
