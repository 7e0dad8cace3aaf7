import errno
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from advisor.cli.kalahen.follow_prompt import FollowPrompt
from advisor.cli.kalahen.prompt import reply_to
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.position_writer import position_values, rewritten
from advisor.kalahen.position import Chest, Decision, Pending, Rival
from advisor.kalahen.rules.board import STAND_IN_FILE
from advisor.kalahen.rules.cards import KEY
from advisor.kalahen.table import saving
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.player_record import read_player_record
from advisor.reading.errors import BadInput
from advisor.reading.sections import valid_toml

COMMENTED = """\
# Friday, with Anne
château = "b"   # the blue one
Vie = 12  # full
anneaux = "rry"
cartes = [
    "épée",  # found first
]

[coffres]
# by the river
"Khéridal" = ["clé"]  # seen over a shoulder

[[rivaux]]  # Anne
château = "C"
"""
LAYOUTS = [
    COMMENTED,
    'castle = "B" # a\nchests = { 3 = ["key"] } # b\nrivals = [{ castle = "C" }] # c\n',
    'castle = "B" # a\nchests.3.cards = ["key"] # b\nrivals.castle = "C"\nchests.4 = []\n',
    'castle = "B"\n[chests.3] # a\nseen = true\n[rules] # b\n[chests.tower]\n[pending] # c\n',
    "castle = “B” # it’s mine",
]


def companion(path):
    files = GameFiles(path, {})
    files.open()
    return FollowPrompt(files, read_position(path), advise)


def test_comments_and_spellings_survive(seat):
    seat.path.write_text(COMMENTED)
    position = seat.taken("life 9", "rival C life 4", "chest 3 +sword")
    assert (position.life, position.rival("C").life, len(position.chest("3").cards)) == (9, 4, 2)
    text = seat.path.read_text()
    # TOML wants an accented key quoted.
    kept = COMMENTED.replace("château", '"château"').splitlines()
    changed = [line for line in kept if line not in text.splitlines()]
    assert changed == ["Vie = 12  # full", '"Khéridal" = ["clé"]  # seen over a shoulder']
    assert "Vie = 9  # full" in text
    assert '"Khéridal" = ["key", "sword"]  # seen over a shoulder' in text


@pytest.mark.parametrize("text", LAYOUTS)
def test_any_layout_is_rewritten_with_no_comment_lost(text, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(text)
    start = read_position(path)
    busy = replace(
        start,
        at="3",
        cards=(),
        chests={"3": Chest((KEY,), True, 1), "5": Chest((KEY,))},
        rivals=(Rival("A", "3", hidden=2), Rival("C", "C")),
        pending=Pending(Decision.SEARCH),
    )
    for position in (busy, replace(start, chests={}, rivals=()), busy):
        path.write_text(rewritten(path.read_text(), position))
        assert position_values(read_position(path)) == position_values(position)
        assert set(re.findall("#.*", path.read_text())) == set(re.findall("#.*", valid_toml(text)))


def test_a_long_game_does_not_grow_the_file_with_blank_lines(seat):
    seat.taken(*["2, 5, key, no", "V1, 1", "no"] * 4)
    assert "\n\n\n" not in seat.path.read_text()


def test_a_die_in_the_air_is_resumed(seat, advisor):
    seat("V1")
    assert advisor.json("advise", seat.path)["options"]
    assert seat.taken("4", "no").gold == 19


def test_an_edit_between_runs_is_believed_and_recorded(seat):
    seat("V1")
    seat.path.write_text(seat.path.read_text() + "life = 6 # mine\n")
    assert "differs from the record" in seat()
    position = seat.taken("4", "no")
    assert (position.life, position.gold) == (6, 19)
    assert read_player_record(seat.record).now.filed == position


def test_an_edit_back_to_an_earlier_value_is_an_edit(seat):
    seat("life 9")
    seat.path.write_text(seat.path.read_text().replace("life = 9", "life = 12"))
    assert seat.taken().life == 12


def test_a_kill_between_the_two_writes_loses_nothing(seat):
    seat("life 9")
    lagging, stamp = seat.path.read_bytes(), seat.path.stat().st_mtime - 1
    seat("V1, 4, no")
    seat.path.write_bytes(lagging)
    os.utime(seat.path, (stamp, stamp))
    assert "differs" not in seat()
    assert (seat.position.at, seat.position.gold) == ("V1", 19)


def test_a_record_cut_anywhere_opens_at_its_last_whole_step(seat):
    seat("life 9", "2, 5, key")
    whole = seat.record.read_text()
    for end in range(whole.index("\n") + 1, len(whole), 2):
        seat.record.write_text(whole[:end])
        diary, complete = read_player_record(seat.record), whole[end] == "\n"
        assert len(diary.entries) == whole[: end + 1].count("\n") - 1
        assert diary.cut_short == (not complete and whole[end - 1] != "\n")
    seat.record.write_text(whole[:-9])
    assert "cut short" in seat()
    assert seat.position.pending.offer == (KEY,)


def test_a_damaged_record_is_refused_and_left_alone(seat, advisor):
    seat("2, 5, key")
    seat.record.write_text(seat.record.read_text().replace("walk 2", "walk 6"))
    before = seat.files
    assert "game.jsonl, line 2: walk 6: no road" in advisor.refusal("follow", seat.path)
    assert seat.files == before
    seat.record.write_text(seat.record.read_text().replace('"format": 1', '"format": 2'))
    assert "format 2 is newer" in advisor.refusal("review", seat.record)


def test_a_new_game_under_an_old_name_keeps_the_old_record(seat):
    seat("life 9")
    old = seat.record.read_text()
    seat.path.unlink()
    assert "game-1.jsonl" in seat("B")
    assert seat.record.with_name("game-1.jsonl").read_text() == old


def test_two_companions_on_one_file_lose_no_step(seat):
    one, other = companion(seat.path), companion(seat.path)
    one.answer("life 9")
    assert "not taken" in other.answer("gold 3")[-1]
    other.answer("gold 3")
    assert (seat.position.life, seat.position.gold) == (9, 3)


def test_a_comment_added_meanwhile_costs_no_line(seat):
    following = companion(seat.path)
    seat.path.write_text("# later\n" + seat.path.read_text())
    following.answer("life 9")
    assert seat.position.life == 9
    assert "# later" in seat.path.read_text()


HOLDER = """
import pathlib, sys
from advisor.kalahen.table.saving import locked
with locked(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    input()
"""


def test_a_lock_is_respected_while_its_process_lives_and_no_longer(seat, monkeypatch):
    monkeypatch.setattr(saving, "_LONGEST_WAIT", 0.1)
    following, before = companion(seat.path), seat.files
    command = [sys.executable, "-c", HOLDER, seat.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        os.utime(seat.path.with_name(".game.toml.lock"), (0, 0))
        with pytest.raises(BadInput, match="held by another process"):
            following.answer("life 9")
        assert seat.files == before
        holder.kill()
    assert seat.taken("life 9").life == 9


@pytest.mark.parametrize("command", [("follow", "game.toml"), ("play", "game.jsonl")])
def test_a_mistyped_folder_is_refused_and_not_created(advisor, tmp_path, command):
    answer = advisor(command[0], tmp_path / "nowhere" / command[1])
    assert (answer.status, "cannot be written" in answer.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [("follow", "game.toml"), ("play", "other.jsonl")])
def test_an_old_draft_beside_a_game_goes(seat, typing, tmp_path, command):
    draft = tmp_path / ".draft-0123456789abcdef"
    draft.touch()
    os.utime(draft, (0, 0))
    typing((command[0], tmp_path / command[1]))
    assert not draft.exists()


def failing(monkeypatch, suffix, error):
    swap = Path.replace

    def fail(draft, target):
        if target.suffix == suffix:
            raise error
        return swap(draft, target)

    monkeypatch.setattr(Path, "replace", fail)


@pytest.mark.parametrize("line", ["life -3", "undo"])
def test_a_full_disk_refuses_the_line(seat, monkeypatch, line):
    seat("life 9", "life 12")
    following = companion(seat.path)
    before = seat.files

    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        with pytest.raises(BadInput, match="no space left"):
            reply_to(following, line)
    assert seat.files == before
    reply_to(following, line)
    assert seat.position.life == read_player_record(seat.record).now.filed.life == 9


def test_another_line_of_the_same_length_is_noticed_on_a_disk_with_a_slow_clock(seat):
    seat("life 9")
    following, stamp = companion(seat.path), seat.record.stat().st_mtime_ns
    with seat.record.open("r+b") as record:
        record.write(seat.record.read_bytes().replace(b'"life": 9', b'"life": 8'))
    os.utime(seat.record, ns=(stamp, stamp))
    assert "not taken" in following.answer("gold 3")[-1]


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "Full"), KeyboardInterrupt()])
def test_a_step_in_the_record_outlives_a_failure_to_write_the_position(seat, monkeypatch, error):
    following = companion(seat.path)
    os.utime(seat.path, (0, 0))
    with monkeypatch.context() as patch:
        failing(patch, ".toml", error)
        try:
            assert "safe in the record" in following.answer("life -3")[-1]
        except KeyboardInterrupt:
            assert isinstance(error, KeyboardInterrupt)
    assert seat.position.life == 12
    assert seat.taken().life == 9


def test_options_are_written_into_the_file(seat, typing, tmp_path):
    shutil.copy(STAND_IN_FILE, tmp_path / "mine.csv")
    typing(("follow", seat.path, "--board", tmp_path / "mine.csv", "--satyrs"), "life 9")
    assert seat.taken("life 8").rules.satyrs
    assert 'board = "mine.csv"' in seat.path.read_text()


def test_a_game_saved_by_version_1_0_resumes_as_it_was_left(seat, advisor):
    """Its record holds notes that do not add up, an attacker's total with no rings, a pass after
    an attack and a reserve that the position lacks. It stops after a potion, with a die in the air.
    """
    saved = Path(__file__).parent / "saved-by-1.0" / "friday.toml"
    shutil.copy(saved, seat.path)
    shutil.copy(saved.with_suffix(".jsonl"), seat.record)
    out = seat()
    assert "differs" not in out
    assert "lacked a rival's reserve" in out
    assert "Give the d6 for gold" in out
    assert seat.record.read_bytes() == saved.with_suffix(".jsonl").read_bytes()
    position = seat.taken("4, no")
    assert (position.at, position.gold, position.chest("3").taken) == ("V1", 20, 2)
    assert (position.rival("C").hidden, position.rival("C").rings.size) == (1, 2)
    assert position.rival("D").cards == position.rival("D").stored_cards != ()
    assert advisor.json("review", seat.record)["turns"] == 4


def test_deleting_acted_is_not_undone_in_silence(seat):
    seat.start('life = 7\ncards = ["potion:3"]')
    seat("drink 3")
    assert "set acted no" not in " ".join(seat().split())
    seat.path.write_text(seat.path.read_text().replace("acted = true", ""))
    assert "set acted no" in " ".join(seat().split())
    assert seat.position.pending.acted
    seat.taken("set acted no", "pass")


def test_an_edit_of_a_rival_keeps_a_die_in_the_air(seat):
    seat("rival C life 9", "V1")
    seat.path.write_text(seat.path.read_text().replace("life = 9", "life = 8"))
    position = seat.taken("4, no")
    assert (position.gold, position.rival("C").life) == (19, 8)


def test_the_sample_of_format_1_opens(root):
    diary = read_player_record(root / "tests" / "data" / "formats" / "player-record-1.jsonl")
    position = diary.now.position
    assert (position.at, position.life, position.rival("C").cards) == ("2", 10, (KEY,))
