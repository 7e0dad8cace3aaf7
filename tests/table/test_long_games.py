"""A line and an undo do the same work however long the game. Work is counted, not timed."""

import gc
import sys
import tracemalloc
from random import Random

import pytest

from advisor.cli.kalahen.follow_prompt import FollowPrompt
from advisor.cli.kalahen.play_prompt import PlayPrompt
from advisor.cli.kalahen.prompt import reply_to
from advisor.kalahen import actions as act
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record, read_record
from advisor.kalahen.position import Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.history import History
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.match_file import MatchFile
from advisor.kalahen.table.play import Play
from advisor.kalahen.table.player_record import PlayerRecord, read_player_record


def followed(folder, passes):
    path = folder / f"{passes}.toml"
    path.write_text('castle = "B"\nrings = "rrr"')
    first_line = PlayerRecord.of(FollowedGame.at(Position("B", "B", rings=Rings(red=3)))).first_line
    path.with_suffix(".jsonl").write_text(first_line + '{"action": "pass"}\n' * passes)
    files = GameFiles(path, {})
    files.open()
    companion = FollowPrompt(files, Position("B", "B"), None)
    return companion, lambda: len(read_player_record(files.record_path).entries)


def played(folder, passes):
    start = Game.new(["B"], Random(0), HouseRules(rounds=10_000))
    record = Record(("you",), start, (act.TakeRings(Rings(red=3)), *[act.Pass()] * passes))
    file = MatchFile(folder / f"{passes}.jsonl")
    tutor = PlayPrompt(Play(Match.of(record), [], None), record.players, file)
    return tutor, lambda: len(read_record(file.path).steps) - 1


def work(dialogue):
    """The calls made, and the bytes allocated, which a copy or a read of the record would raise."""
    calls = memory = held = 0

    def count(*_):
        nonlocal calls, memory, held
        now, peak = tracemalloc.get_traced_memory()
        calls, memory, held = calls + 1, memory + peak - held, now
        tracemalloc.reset_peak()

    gc.disable()  # A collection would free, and so hide, a varying part of what is allocated.
    tracemalloc.start()
    sys.setprofile(count)
    try:
        for line in ("pass", "undo"):
            reply_to(dialogue, line)
    finally:
        gc.enable()
        sys.setprofile(None)
        tracemalloc.stop()
    return calls, memory


@pytest.mark.parametrize("game", [followed, played])
def test_a_line_and_an_undo_cost_the_same_however_long_the_game(game, tmp_path):
    costs = []
    for passes in (200, 5_000):
        dialogue, saved_passes = game(tmp_path, passes)
        for line in ("pass", "pass", "undo"):
            reply_to(dialogue, line)
        costs.append(work(dialogue))
        assert saved_passes() == passes + 1
    (calls, memory), (more_calls, more_memory) = costs
    assert more_calls < calls * 1.1
    assert more_memory < memory + 60_000


def test_a_trail_behaves_as_a_list_does():
    random, trail, steps = Random(0), History(), []
    for number in range(300):
        kept, added = random.randint(max(0, len(steps) - 3), len(steps)), [number] * (number % 4)
        other = trail.cut(kept).extended(added)
        assert other.shared_with(trail) == trail.shared_with(other) == kept
        assert list(trail) == steps
        trail, steps = other, steps[:kept] + added
        assert (trail.since(kept), len(trail)) == (added, len(steps))
