"""The best few options played out, in words and as JSON."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen.advice.knowledge import Floats
from advisor.kalahen.advice.ranking import Advice, Option
from advisor.kalahen.advice.rollouts import Rollouts
from advisor.kalahen.engine.describing import describe
from advisor.trials.intervals import Interval, Tally, mean_interval, share_interval
from advisor.wording.figures import decimal, percent

_PLAYED_OUT = 3


class Rollout(NamedTuple):
    """`loss` is against the first option, game by game: in the chance of winning, or in turns."""

    option: Option
    games: int
    wins: int
    turns: Tally
    loss: Tally


def play_out_best(advice: Advice, rollouts: Rollouts) -> list[Rollout]:
    options = advice.distinct()[:_PLAYED_OUT]
    outcomes = rollouts.outcomes(advice.position, [option.action for option in options])
    merits = [advice.aim.merits(outcomes[:, number]) for number in range(len(options))]
    return [
        Rollout(
            option,
            rollouts.games,
            int(games[:, 0].sum()),
            _tally(games[:, 1] + advice.aim.death_price * games[:, 2]),
            _tally(merits[0] - merit),
        )
        for option, games, merit in zip(options, outcomes.swapaxes(0, 1), merits, strict=True)
    ]


def _tally(values: Floats) -> Tally:
    return Tally(len(values), float(values.sum()), float((values**2).sum()))


def _loss_interval(advice: Advice, rollout: Rollout) -> Interval:
    """Games that all end alike show no spread, yet leave room for one in every few to differ."""
    low, high = mean_interval(rollout.loss)
    unseen = share_interval(0, rollout.games).high if advice.aim.race else 0
    return Interval(min(low, rollout.loss.mean - unseen), max(high, rollout.loss.mean + unseen))


def rollout_json(advice: Advice, rollout: Rollout) -> dict[str, object]:
    figures: dict[str, object] = {
        "games": rollout.games,
        "win": rollout.wins / rollout.games,
        "interval": share_interval(rollout.wins, rollout.games),
    }
    if not advice.position.rivals:
        figures |= {"turns": rollout.turns.mean, "turns_interval": mean_interval(rollout.turns)}
    if rollout.option is not advice.options[0] and _compares(advice):
        figures |= {"loss": rollout.loss.mean, "loss_interval": _loss_interval(advice, rollout)}
    return figures


def _compares(advice: Advice) -> bool:
    """Turns are not compared where a rival's victory may cut them short."""
    return advice.aim.race or not advice.position.rivals


def rollout_lines(advice: Advice, played: list[Rollout]) -> Iterator[str]:
    yield f"Played out {played[0].games:,} times each, on the same dice and deals (95% intervals):"
    for rollout in played:
        yield f"  {describe(rollout.option.action, advice.position)}"
        if advice.position.rivals:
            span = " to ".join(map(percent, share_interval(rollout.wins, rollout.games)))
            figure = f"wins {percent(rollout.wins / rollout.games)} ({span})"
        else:
            span = " to ".join(decimal(max(0, end), 1) for end in mean_interval(rollout.turns))
            figure = f"{decimal(rollout.turns.mean, 1)} turns ({span})"
        if rollout is not played[0] and _compares(advice):
            figure += f"; {_against_the_first(advice, rollout)}"
        yield f"    {figure}"
    if any(rival.hidden for rival in advice.position.rivals):
        yield "Rivals' face-down cards are dealt at random here, which underrates the rivals."


def _against_the_first(advice: Advice, rollout: Rollout) -> str:
    low, high = _loss_interval(advice, rollout)
    if low <= 0 <= high:
        return "not told apart from the first"
    scale, unit = (100, "points") if advice.aim.race else (1, "turns")
    least, most = sorted(abs(scale * end) for end in (low, high))
    side = "worse" if low > 0 else "better"
    return f"{decimal(least, 1)} to {decimal(most, 1)} {unit} {side} than the first"
