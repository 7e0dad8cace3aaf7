"""The answer of `solve`, in words and as JSON."""

from typing import NamedTuple

from advisor.kalahen.advice.answer import ranking_json, ranking_lines
from advisor.kalahen.advice.assumptions import assumption_lines
from advisor.kalahen.advice.ranking import Advice, solve
from advisor.kalahen.position import Position
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.solver.quest import GOLD_CAP
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.locale.messages import tr
from advisor.trials.experiment import Progress


class SolveAnswer(NamedTuple):
    """`asked` is the position as given, and the advice's own is the simplified one."""

    asked: Position
    advice: Advice
    states: int

    def lines(self, show_all: bool = False) -> list[str]:
        proviso = tr(
            "if the chests hold nothing but the listed cards; advise and plan count on the "
            "others too"
        )
        size = tr("Solved over {states:,} states.", states=self.states)
        return [*ranking_lines(self.advice, show_all, proviso), "", size, *self.notes()]

    def notes(self) -> list[str]:
        return assumption_lines(self.advice, self.asked) + stand_in_notes(self.asked.board)

    def as_json(self) -> dict[str, object]:
        advice, best = self.advice, self.advice.options[0]
        return {
            "turns": best.turns,
            "error_bound": round(advice.interval(best.turns).high - best.turns, 5),
            "turns_played": round(best.turns - advice.aim.death_price * best.death, 4),
            "death": round(best.death, 5),
            "states": self.states,
            **ranking_json(advice),
            "notes": self.notes(),
        }


def solve_answer(
    position: Position,
    gold_cap: int = GOLD_CAP,
    death_price: float | None = None,
    progress: Progress | None = None,
) -> SolveAnswer:
    price = float(DEATH_PRICE) if death_price is None else death_price
    advice = solve(position, gold_cap, price, progress)
    assert advice.solved
    return SolveAnswer(position, advice, advice.solved.states)
