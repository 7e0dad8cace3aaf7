"""The engine's speed and memory, and a soak under every rule."""

import json
import time
from collections import Counter
from random import Random

from advisor.kalahen.bots.tournament import Tournament, play_game
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.invariants import broken_invariants
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import stand_in_board
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.trials.parallel import cores, in_order
from benchmarks.measure import command, report

ALL_RULES = HouseRules(traps=True, levitation=True, collaboration=True, satyrs=True)
SOAK_GAMES = 10_000


def kalahen_game(random):
    game, steps = Game.new(4, random), 0
    while not game.ending:
        if chance := game.chance:
            game.resolve(chance.draw(random))
        else:
            game.apply(random.choice(game.actions()))
        steps += 1
    return steps


def backgammon_game(game, random):
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choices(outcomes, chances)[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def steps_a_second(*plays, slices=30):
    """Actions and chance outcomes together, by CPU time. Taking turns evens out a noisy machine."""
    random, steps, seconds = Random(0), [0] * len(plays), [0.0] * len(plays)
    for _ in range(slices):
        for number, play in enumerate(plays):
            start = time.process_time()
            while time.process_time() - start < 0.1:
                steps[number] += play(random)
            seconds[number] += time.process_time() - start
    return [count / spent for count, spent in zip(steps, seconds, strict=True)]


def random_play():
    import pyspiel

    backgammon = pyspiel.load_game("backgammon")
    theirs, ours = steps_a_second(lambda random: backgammon_game(backgammon, random), kalahen_game)
    report("OpenSpiel's C++ backgammon from Python (a different game)", f"{theirs:,.0f} actions/s")
    figure = f"{ours:,.0f} actions/s ({ours / theirs:.1f}x)"
    report("Random Kalahen, four seats, one core", figure, "2x", ours >= 2 * theirs)


def greedy_games(games):
    return command("simulate", "--games", games, "--workers", 2, "--json", runs=1)


def tournaments():
    small, large = greedy_games(1_000), greedy_games(10_000)
    figure = f"{small.seconds:.1f} s"
    report("1,000 four-seat greedy games on 2 cores", figure, "20 s", small.seconds <= 20)
    figure = f"{small.megabytes:.0f} MB, then {large.megabytes:.0f} MB"
    flat = large.megabytes <= 1.1 * small.megabytes
    report("Largest process at 1,000 and 10,000 games", figure, "flat (10%)", flat)


def soak_game(number):
    """One game of 3 to 6 seats, with the invariants checked at every step."""
    bots = ("greedy", "greedy", "greedy", "greedy", "greedy", "random")[number % 4 :]
    broken = set()
    table = Tournament(bots, 0, ALL_RULES, stand_in_board(), stand_in_deck())
    result = play_game(table, number, lambda game, _: broken.update(broken_invariants(game)))
    return result.ending.value, sorted(broken)


def soak(games=SOAK_GAMES):
    endings, faults = Counter(), 0
    for ending, broken in in_order(soak_game, range(games), cores()):
        endings[ending] += 1
        faults += bool(broken)
    report(
        f"{games:,} games with every optional rule", f"{faults} break an invariant", "0", not faults
    )
    report("  how they end", ", ".join(f"{n:,} {ending}" for ending, n in endings.most_common()))


def validation():
    cost = command("validate", "--json", runs=1)
    figure = f"{cost.seconds:.1f} s, {len(json.loads(cost.output)['checks'])} checks"
    report("advisor validate", figure, "30 s", cost.seconds < 30)


def main():
    random_play()
    tournaments()
    soak()
    validation()


if __name__ == "__main__":
    main()
