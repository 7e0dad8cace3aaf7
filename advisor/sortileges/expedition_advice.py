"""The answer about an expedition: survival, gold, and when to turn home."""

from collections.abc import Collection
from typing import NamedTuple

from advisor.locale.figures import decimal, percent, percentage
from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns, wrapped
from advisor.sortileges.board import Board
from advisor.sortileges.bowl import Bowl
from advisor.sortileges.estimates import Estimate
from advisor.sortileges.expedition import Itinerary, Plan, Setup
from advisor.sortileges.forecast import Forecast, forecasts
from advisor.sortileges.party import Party, has_role, recruit
from advisor.sortileges.routes import Router
from advisor.sortileges.rules import ROLES
from advisor.trials.experiment import Progress


class ExpeditionQuestion(NamedTuple):
    """By default four new characters set out from the village."""

    board: Board
    bowl: Bowl
    party: Party = ()
    start: str | None = None
    gold: int = 0
    visited: Collection[str] = ()


class ExpeditionAdvice(NamedTuple):
    """The plans, the advised one first, each played `games` times along one itinerary."""

    options: list[Forecast]
    itinerary: Itinerary
    games: int
    board: Board
    bowl: Bowl

    @property
    def rooms(self) -> list[str]:
        """The rooms in the order in which they are seen."""
        walk = dict.fromkeys(self.itinerary.walk)
        return [place for place in walk if place in self.itinerary.rooms]

    def lines(self) -> list[str]:
        header = (tr("Turn home"), tr("Someone returns"), tr("All return"), tr("Gold brought home"))
        rows = [
            (self._when(one.plan), _share(one.someone), _share(one.everyone), _mean(one.gold))
            for one in self.options
        ]
        when = self._when(self.options[0].plan)
        lines = [
            tr("Turn home {when}: the safest plan with about the most gold.", when=when),
            *columns([header, *rows], right=(1, 2, 3)),
        ]
        if self.rooms:
            lines += wrapped(tr("Rooms in order: {rooms}.", rooms=", ".join(self.rooms)))
        method = tr(
            "Estimates from {games:,} expeditions each, with 95% intervals. "
            "The party chooses as fight, find and statue do, but from rougher odds.",
            games=self.games,
        )
        return [*lines, *wrapped(method), *self.board.notes(), *self.bowl.notes()]

    def as_json(self) -> dict[str, object]:
        return {
            "options": [
                {key: part._asdict() for key, part in one._asdict().items()} for one in self.options
            ],
            "walk": self.itinerary.walk,
            "games": self.games,
            "invented": self.board.invented,
        }

    def _when(self, plan: Plan) -> str:
        if plan.life_percent:
            return tr("below {percent}% life", percent=plan.life_percent)
        if not plan.rooms:
            return trc("when to turn home", "now")
        if plan.rooms == len(self.rooms):
            return tr("after the last room")
        return trn("after {count} room", "after {count} rooms", plan.rooms)


def _share(estimate: Estimate) -> str:
    value, low, high = estimate
    return f"{percent(value, 0)} ({percentage(low, 0)}-{percentage(high, 0)})"


def _mean(estimate: Estimate) -> str:
    value, low, high = (decimal(figure, 1) for figure in estimate)
    return f"{value} ({low}-{high})"


def advise_expedition(
    question: ExpeditionQuestion,
    games: int,
    seed: int = 0,
    workers: int = 1,
    progress: Progress | None = None,
) -> ExpeditionAdvice:
    """Play each plan `games` times. The answer does not depend on `workers`."""
    board, bowl = question.board, question.bowl
    party, start = question.party or tuple(map(recruit, ROLES)), question.start or board.village
    if any(character.asleep for character in party):
        raise BadInput(tr("--party: nobody sets out asleep; leave that word out"))
    router = Router(board, bowl.counts)
    itinerary = router.itinerary(start, question.visited, has_role(party, "thief"))
    if start == board.village and not itinerary.rooms:
        raise NoSolution(tr("the map has no room left that this party can enter"))
    setup = Setup(board, itinerary, party, bowl.counts, question.gold)
    options = forecasts(setup, games, seed, workers, progress)
    return ExpeditionAdvice(options, itinerary, games, board, bowl)
