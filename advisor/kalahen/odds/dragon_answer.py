"""How to spread a stock of rings over attempts on the dragon."""

from typing import NamedTuple

from advisor.kalahen.odds.dragon import DragonOdds, dragon_spreads
from advisor.kalahen.odds.fight_text import bonus_order_notes, spend_text, win_text
from advisor.kalahen.odds.fights import score_needed
from advisor.kalahen.rules import DRAGON_POWER, LIFE_TO_FIGHT, BonusOrder
from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns


class DragonAnswer(NamedTuple):
    """Every distinct spread, best first, and what they rest on."""

    spreads: tuple[DragonOdds, ...]
    rings: int
    bonus: int
    life: int
    order: BonusOrder

    def as_json(self) -> dict[str, object]:
        best = self.spreads[0]
        return {"win": best.win, "attempts": [attempt._asdict() for attempt in best.attempts]}

    def lines(self, exact: bool = False, show_all: bool = False) -> list[str]:
        if self.life < LIFE_TO_FIGHT:
            least = LIFE_TO_FIGHT
            return [
                tr("Heal first: below {least} life you cannot fight, so you win 0%.", least=least)
            ]
        if not self.spreads[0].win:
            power = DRAGON_POWER
            return [tr("Fetch rings first: no score reaches {power}, so you win 0%.", power=power)]
        return [
            *self._advice(exact, show_all),
            "",
            *self._attempts(exact),
            "",
            trn(
                "Assumes {count} ring in all, {life} life, no healing and no shopping.",
                "Assumes {count} rings in all, {life} life, no healing and no shopping.",
                self.rings,
                life=self.life,
            ),
            *bonus_order_notes(self.order, self.bonus),
        ]

    def _advice(self, exact: bool, show_all: bool) -> list[str]:
        shown = [each for each in (self.spreads if show_all else self.spreads[:2]) if each.attempts]
        return columns(
            (ranked(_spread_text(each), rank, each.win == shown[0].win), win_text(each.win, exact))
            for rank, each in enumerate(shown)
        )

    def _attempts(self, exact: bool) -> list[str]:
        header = (
            trc("dice table", "Attempt"),
            trc("dice table", "Rings"),
            trc("dice table", "Need"),
            trc("dice table", "Wins"),
        )
        rows = []
        for number, (rings, win) in enumerate(self.spreads[0].attempts, 1):
            need = score_needed(DRAGON_POWER, rings, self.bonus, self.order)
            rows.append((number, rings, need, chance_text(win, exact)))
        return columns([header, *rows], right=range(len(header)))


def dragon_answer(rings: int, bonus: int, life: int, order: BonusOrder) -> DragonAnswer:
    """With no healing and no shopping. `rings` includes the magician's two."""
    return DragonAnswer(dragon_spreads(rings, bonus, life, order), rings, bonus, life, order)


def _spread_text(spread: DragonOdds) -> str:
    first, *later = (attempt.rings for attempt in spread.attempts)
    if not later:
        return spend_text(first)
    counts = ", ".join(map(str, later))
    if not first:
        return tr("spend no ring, then {later}", later=counts)
    return trn(
        "spend {count} ring, then {later}", "spend {count} rings, then {later}", first, later=counts
    )
