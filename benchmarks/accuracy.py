"""How far the network's figures can be trusted, against self-play and rollouts."""

import sys
from functools import partial
from itertools import pairwise
from math import sqrt

import numpy as np

from advisor.kalahen.advice import accuracy
from advisor.kalahen.advice.evaluators import compile_now
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.advice.rollouts import Rollouts
from advisor.kalahen.advice.weights import shipped_network
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.coach.calibration import ALLOWED_ERROR, forecasts
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.board import stand_in_board
from advisor.trials.parallel import cores, in_order, seeded
from benchmarks.measure import report
from benchmarks.strength import FRESH_SEED

LATE_ROUNDS, WHOLE_GAME = 3, 1_000
GAP_EDGES = (0, 0.01, 0.02, 0.04, 0.08, 1)
Z = 1.96


def mean_and_reach(values):
    return np.mean(values), Z * np.std(values, ddof=1) / sqrt(len(values))


def one_games_forecasts(number):
    return forecasts(shipped_network(), seeded(FRESH_SEED, "calibration", number))


def calibration(games=3_000):
    """A game's forecasts are not independent, so each interval treats a game as one trial."""
    said, errors = np.zeros((games, 10)), np.zeros((games, 10))
    unfinished = 0
    for number, game in enumerate(in_order(one_games_forecasts, range(games), cores())):
        unfinished += not any(won for _, won in game)
        for win, won in game:
            said[number, min(9, int(10 * win))] += 1
            errors[number, min(9, int(10 * win))] += won - win
    for tenth, (count, error) in enumerate(zip(said.T, errors.T, strict=True)):
        bias = error.sum() / count.sum()
        reach = Z * sqrt(((error - bias * count) ** 2).sum()) / count.sum()
        what = f"Wins less forecasts, {10 * tenth} to {10 * tenth + 10}% ({count.sum():,.0f})"
        figure = f"{100 * bias:+.1f} points (+/-{100 * reach:.1f})"
        report(what, figure, "3", abs(bias) <= ALLOWED_ERROR)
    report(f"Unfinished, of {games:,} games", unfinished, "1 in 1,000", unfinished <= games / 1000)


def a_decision(seats, rounds, number):
    """A real choice from self-play, from the game's last so many rounds."""
    random, met = seeded(FRESH_SEED, "position", seats, number), []

    def note(game, _):
        asked = not game.chance and game.state.pending.decision is not Decision.THROW
        if asked and game.turns and len(game.actions()) > 1:
            met.append((game.round, game.view(game.actor).position()))

    game = Game.new(random.sample(stand_in_board().castles, seats), random)
    play_out(game, [AdvisorBot(compiled=True)] * seats, random, note)
    late = [p for at, p in met if seats == 1 or (at > game.round - rounds and p.rivals)]
    return advise(random.choice(late))


def played_out(seats, rounds, games, number):
    """The best options' texts, their advised merits, and their merits game by game."""
    advice = a_decision(seats, rounds, number)
    options = advice.distinct()[:3]
    outcomes = Rollouts(games, number).outcomes(advice.position, [o.action for o in options])
    merits = np.array([advice.aim.merits(game) for game in outcomes])
    said = np.array([o.win if advice.aim.race else -o.turns for o in options])
    return [describe(o.action, advice.position) for o in options], said, merits


def spread(errors, noises):
    """The error 19 times in 20, less the rollouts' own noise, taking it to be normal."""
    excess, reach = mean_and_reach(np.square(errors) - noises)
    return [Z * sqrt(max(0, variance)) for variance in (excess, excess - reach, excess + reach)]


def gaps(results):
    """What each runner-up is said to lose, and what it lost game by game."""
    return [
        (said[0] - said[n], games[:, 0] - games[:, n])
        for _, said, games in results
        for n in range(1, len(said))
    ]


def gap_error(results):
    # The margin is used to tell small gaps from none, so it is measured on those.
    widest = 5 * accuracy.TOSS_UP if results[0][1][0] >= 0 else 3 * accuracy.TOSS_UP_TURNS
    close = [(said, games) for said, games in gaps(results) if said <= widest]
    errors = [said - games.mean() for said, games in close]
    return spread(errors, [games.var(ddof=1) / len(games) for _, games in close]), len(close)


def late_positions(positions=200, games=200):
    results = list(in_order(partial(played_out, 4, LATE_ROUNDS, games), range(positions), cores()))
    seeming, tested = [], []
    for _, _, merits in results:
        halves = merits[::2].mean(axis=0), merits[1::2].mean(axis=0)
        seeming.append(merits.mean(axis=0).max() - merits[:, 0].mean())
        tested.append(np.mean([b[a.argmax()] - b[0] for a, b in (halves, halves[::-1])]))
    for what, losses in (
        (f"Mean loss in {positions} late positions, at most", seeming),
        ("  choosing on half the games and testing on the rest", tested),
    ):
        mean, reach = mean_and_reach(losses)
        report(what, f"{100 * mean:.2f} points (+/-{100 * reach:.2f})", "1", mean < 0.01)
    race_errors(results)
    for number in np.argsort(seeming)[:-6:-1]:
        texts, _, merits = results[number]
        better = texts[merits.mean(axis=0).argmax()]
        print(f"  position {number}, {100 * seeming[number]:.0f} points: {texts[0]}; not {better}")


def whole_game(positions=150, games=200):
    """The margins shown in a race are set from this."""
    numbers = range(1_000, 1_000 + positions)
    race_errors(list(in_order(partial(played_out, 4, WHOLE_GAME, games), numbers, cores())))


def race_errors(results):
    for low, high in pairwise(GAP_EDGES):
        within = [(said, games.mean()) for said, games in gaps(results) if low <= said < high]
        mean, reach = mean_and_reach([seen for _, seen in within])
        shown = np.mean([said for said, _ in within])
        report(
            f"{len(within)} gaps of {100 * low:g} to {100 * high:g} points, mean {100 * shown:.1f}",
            f"{100 * mean:.1f} in rollouts (+/-{100 * reach:.1f})",
        )
    (error, low, high), count = gap_error(results)
    figure = f"{100 * error:.1f} points ({100 * low:.1f} to {100 * high:.1f})"
    report(
        f"Error in {count} close gaps",
        figure,
        f"{100 * accuracy.GAP_ERROR:g}",
        error <= accuracy.GAP_ERROR,
    )
    firsts = [(said[0], merits[:, 0]) for _, said, merits in results]
    scaled = [(win, won, max(0.01, win * (1 - win))) for win, won in firsts]
    errors = [(won.mean() - win) / sqrt(scale) for win, won, scale in scaled]
    noises = [won.var(ddof=1) / len(won) / scale for _, won, scale in scaled]
    report(
        "Error in a chance p, over sqrt(p(1 - p))",
        "{:.2f} ({:.2f} to {:.2f})".format(*spread(errors, noises)),
    )
    held = sum(
        low <= won.mean() <= high
        for win, won in firsts
        for low, high in [accuracy.win_interval(win)]
    )
    report("  intervals that hold the rollout's share", f"{held} of {len(results)}")


def alone(positions=80, games=100):
    results = list(in_order(partial(played_out, 1, WHOLE_GAME, games), range(positions), cores()))
    turns = [(-said[0], -merits[:, 0].mean()) for _, said, merits in results]
    held = sum(
        low <= seen <= high for said, seen in turns for low, high in [accuracy.turns_interval(said)]
    )
    report(
        "Alone: intervals that hold the rollout's turns",
        f"{held} of {positions}",
        "90%",
        held >= 0.9 * positions,
    )
    bias, reach = mean_and_reach([said - seen for said, seen in turns])
    report("  estimate less rollout", f"{bias:+.2f} turns (+/-{reach:.2f})")
    (error, low, high), count = gap_error(results)
    figure = f"{error:.2f} turns ({low:.2f} to {high:.2f})"
    report(
        f"  error in {count} close gaps",
        figure,
        accuracy.TOSS_UP_TURNS,
        error <= accuracy.TOSS_UP_TURNS,
    )


def main(chosen=()):
    compile_now()
    for section in (calibration, late_positions, whole_game, alone):
        if not chosen or section.__name__ in chosen:
            section()


if __name__ == "__main__":
    main(sys.argv[1:])
