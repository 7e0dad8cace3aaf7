"""How long the prompt takes to answer: whole games through `follow` and `play`, and a review.

An answer is all that happens between Enter and the next prompt: reading the line, saving both
files to disk, any bots' turns, and the advice with its reasons.
"""

import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from advisor.cli.kalahen.follow_prompt import FollowPrompt
from advisor.cli.kalahen.play_prompt import PlayPrompt
from advisor.cli.kalahen.prompt import reply_to
from advisor.cli.kalahen.quiz_prompt import QuizPrompt
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.dealing import deal_deck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import outcome_text
from advisor.kalahen.engine.record import Record
from advisor.kalahen.position import Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.match_file import MatchFile
from advisor.kalahen.table.play import Patience, Play
from advisor.kalahen.table.player_record import MAX_ENTRIES
from advisor.kalahen.table.quiz import Quiz, draw_drills
from advisor.kalahen.table.steps import Due
from benchmarks.measure import command, report

TARGET = 0.2
GAMES = 5
LONGEST_GAME = 300
ALL_RULES = HouseRules(traps=True, levitation=True, collaboration=True, satyrs=True)


def timed(dialogue, lines):
    """The seconds, on the clock and of CPU, that each answer takes with the question after it."""
    dialogue.opening()
    times = []
    for line in lines:
        start = time.perf_counter(), time.process_time()
        reply_to(dialogue, line)
        question = dialogue.question()
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
        if question is None:
            break
    return times


def real_table(files, random):
    """What a player who takes all the advice would type."""
    yield from ("B", "A D F", "")
    chests = deal_deck(files.record.now.position.deck, random)
    for _ in range(LONGEST_GAME):
        now = files.record.now
        if now.due is Due.NOTHING:
            return
        if now.due is Due.ROLL:
            yield f"rolled {outcome_text(now.game.chance.draw(random))}"
        elif now.due is Due.SAW and not now.position.chest(now.position.at).seen:
            yield " ".join(map(str, chests[now.position.at]))
        else:
            yield ""


def followed(folder, seed):
    files = GameFiles(folder / f"followed-{seed}.toml", {})
    files.open()
    prompt = FollowPrompt(files, Position("B", "B"), RememberingAdviser())
    return timed(prompt, real_table(files, Random(seed)))


def played(folder, seed):
    players = ("you", "greedy", "greedy", "greedy")
    match = Match.of(Record(players, Game.new(list("BADF"), Random(seed), ALL_RULES), ()))
    file, bots = MatchFile(folder / f"played-{seed}.jsonl"), [GreedyBot() for _ in players[1:]]
    return timed(
        PlayPrompt(Play(match, bots, RememberingAdviser(), Patience()), players, file),
        [""] * LONGEST_GAME,
    )


def long_record(folder):
    """A line and its undo, at the end of the longest record allowed."""
    path = folder / "long.toml"
    path.write_text('castle = "B"\nrings = "rgb"\n')
    files = GameFiles(path, {})
    files.open()
    with files.record_path.open("a") as record:
        record.write('{"action": "pass"}\n' * (MAX_ENTRIES - 1))
    start = time.perf_counter()
    files.open()
    report(f"opening a record of {MAX_ENTRIES:,} steps", f"{time.perf_counter() - start:.1f} s")
    prompt = FollowPrompt(files, Position("B", "B"), RememberingAdviser())
    report_answers("follow on that record", timed(prompt, ["pass", "undo"] * 10))


def report_answers(what, times):
    clock, cpu = zip(*times, strict=True)
    report(
        f"{what}, {len(times)} answers (worst CPU {max(cpu) * 1000:.0f} ms)",
        f"median {median(clock) * 1000:.0f} ms, worst {max(clock) * 1000:.0f} ms",
        f"under {TARGET} s",
        max(clock) < TARGET,
    )


def main():
    # Loading the network is part of starting, which the baseline below measures.
    RememberingAdviser()(Position("B", "B"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for what, game in (("follow", followed), ("play", played)):
            report_answers(what, [t for seed in range(GAMES) for t in game(folder, seed)])
        long_record(folder)
        drills = draw_drills(100, ALL_RULES.bonus_order, Random(0))
        report_answers("quiz", timed(QuizPrompt(Quiz(drills)), ["none"] * len(drills)))
        fresh = command("advise", folder / "followed-0.toml", runs=3)
        report("baseline: a new process for each answer", f"{fresh.seconds * 1000:.0f} ms")
        cost = command("review", folder / "followed-0.jsonl", runs=3)
        report("review of a whole game, whole process", f"{cost.seconds:.2f} s")


if __name__ == "__main__":
    main()
