"""A game gone over: the graph of the winning chance, luck and skill, and mistakes to retry."""

from functools import partial
from typing import NamedTuple

from starlette.responses import Response

from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.answer import cost_text, is_toss_up
from advisor.kalahen.advice.estimate_text import estimate
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.engine.describing import describe_option
from advisor.kalahen.table import review_text
from advisor.kalahen.table.review import Result, Review
from advisor.locale.figures import percent
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web import jobs
from advisor.web.layouts import layout_of
from advisor.web.menu import Menu, tapped_action
from advisor.web.pages.game_screen import game_screen
from advisor.web.visit import Visit

_WORST_SHOWN = 5
_MOST_TICKS = 8


class Point(NamedTuple):
    """One turn on the graph. `x`, `win` and its margin, `low` to `high`, run from 0 to 1."""

    turn: int | None
    x: float
    win: float
    low: float
    high: float
    figure: str
    slipped: bool
    ticked: bool


def review(visit: Visit) -> Response:
    found = _review(visit)
    mistakes = found.mistakes_by_size[:_WORST_SHOWN]
    return visit.page(
        "review.html",
        name=visit.name,
        kind=visit.site.games.kind(visit.name),
        position=found.position,
        headline=review_text.headline(found),
        account=review_text.account(found),
        graph=_graph(found) if found.race else [],
        mistakes=[
            (
                review_text.when_text(it),
                review_text.lost_text(it),
                describe_option(it.played, it.position),
            )
            for it in mistakes
        ],
        rolls=list(review_text.extreme_rolls(found)),
        margin=review_text.margin_note(found),
    )


def retry(visit: Visit) -> Response:
    """`mistake` counts from the worst. With a `tap`, that choice is marked."""
    mistakes = _review(visit).mistakes_by_size[:_WORST_SHOWN]
    if not mistakes:
        raise BadInput(tr("this game has no mistake to retry"))
    number = visit.query.whole("mistake", 1, len(mistakes), 1)
    mistake = mistakes[number - 1]
    position = mistake.position
    advice = advise(position, actions=mistake.actions, may_solve=False)
    menu = Menu(position, mistake.actions, advice if "tap" in visit.query else None)
    verdict = None
    if "tap" in visit.query:
        if (action := tapped_action(visit.query)) not in mistake.actions:
            raise BadInput(tr("that was not among your choices"))
        option = advice.option(action)
        is_right = is_toss_up(advice, option)
        verdict = is_right, menu.button(action), cost_text(advice, option), menu.reason(action)
    layout = layout_of(position.board, visit.site.games.record_path(visit.name))
    return visit.page(
        "retry.html",
        name=visit.name,
        number=number,
        is_last=number == len(mistakes),
        when=review_text.when_text(mistake),
        played=describe_option(mistake.played, position),
        verdict=verdict,
        **game_screen(position, layout, menu, visit.query),
    )


def _review(visit: Visit) -> Review:
    path = visit.site.games.record_path(visit.name)
    facts = path.stat()
    key = "review", path, facts.st_mtime_ns, facts.st_size
    return visit.site.worked_out(key, partial(jobs.reviewed, path))


def _graph(review: Review) -> list[Point]:
    """Each turn as it began, and then how the game stands."""
    chances: list[tuple[int | None, float]] = [*review.chances.items(), (None, review.end.win)]
    slips, last = {mistake.turn for mistake in review.mistakes}, len(chances) - 1
    every = -(-len(chances) // _MOST_TICKS)
    points = []
    for number, (turn, win) in enumerate(chances):
        is_result = turn is None and review.result is not Result.UNFINISHED
        low, high = (win, win) if is_result else win_interval(win)
        figure = percent(win) if is_result else estimate(win)
        ticked = turn is not None and not number % every
        x = number / max(1, last)
        points.append(Point(turn, x, win, low, high, figure, turn in slips, ticked))
    return points
