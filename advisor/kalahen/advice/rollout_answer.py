"""The best few options played out, in words and as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.kalahen.advice.estimate_text import points_text, range_text, turns_text
from advisor.kalahen.advice.knowledge import Floats
from advisor.kalahen.advice.ranking import Advice, Option
from advisor.kalahen.engine.describing import describe_option
from advisor.locale.figures import capitalised, decimal, in_series, percent
from advisor.locale.messages import tr
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally, mean_interval, share_interval

_PLAYED_OUT = 3


class Rollout(NamedTuple):
    """`loss` is against the first option, game by game: in the chance of winning, or in turns."""

    option: Option
    games: int
    wins: int
    turns: Tally
    loss: Tally


def play_out_best(
    advice: Advice,
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Rollout]:
    """Play each of the best few options to the end so many times, by default on every core."""
    # An answer with no rollout should not wait for these.
    from advisor.kalahen.advice.rollouts import Rollouts
    from advisor.trials.parallel import cores

    rollouts = Rollouts(games, seed or 0, workers or cores(), progress)
    options = advice.distinct()[:_PLAYED_OUT]
    outcomes = rollouts.outcomes(advice.position, [option.action for option in options])
    merits = [advice.aim.merits(outcomes[:, number]) for number in range(len(options))]
    return [
        Rollout(
            option,
            games,
            int(ends[:, 0].sum()),
            _tally(ends[:, 1] + advice.aim.death_price * ends[:, 2]),
            _tally(merits[0] - merit),
        )
        for option, ends, merit in zip(options, outcomes.swapaxes(0, 1), merits, strict=True)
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


def rollout_lines(advice: Advice, played: Sequence[Rollout]) -> list[str]:
    """Nothing, if nothing was played out."""
    if not played:
        return []
    lines = [
        tr(
            "Played out {games:,} times each, on the same dice and deals (95% intervals):",
            games=played[0].games,
        )
    ]
    for rollout in played:
        results = [_result(advice, rollout)]
        if rollout is not played[0] and _compares(advice):
            results.append(_against_the_first(advice, rollout))
        deed = capitalised(describe_option(rollout.option.action, advice.position))
        lines += [f"  {deed}", f"    {in_series(results)}"]
    if any(rival.hidden for rival in advice.position.rivals):
        lines.append(tr("Rivals' face-down cards are dealt as good players tend to hold them."))
    return lines


def _result(advice: Advice, rollout: Rollout) -> str:
    if advice.position.rivals:
        return tr(
            "wins {share} ({range})",
            share=percent(rollout.wins / rollout.games),
            range=range_text(*map(percent, share_interval(rollout.wins, rollout.games))),
        )
    ends = (decimal(max(0, end), 1) for end in mean_interval(rollout.turns))
    return f"{turns_text(rollout.turns.mean)} ({range_text(*ends)})"


def _against_the_first(advice: Advice, rollout: Rollout) -> str:
    low, high = _loss_interval(advice, rollout)
    if low <= 0 <= high:
        return tr("not told apart from the first")
    least, most = sorted((abs(low), abs(high)))
    if advice.aim.race:
        gap = range_text(decimal(100 * least, 1), points_text(most))
    else:
        gap = range_text(decimal(least, 1), turns_text(most))
    if low > 0:
        return tr("{gap} worse than the first", gap=gap)
    return tr("{gap} better than the first", gap=gap)
