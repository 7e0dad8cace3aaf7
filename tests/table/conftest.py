import io

import pytest

from advisor.kalahen.files.position_reader import read_position


@pytest.fixture
def typing(advisor, monkeypatch):
    """Runs a command on piped lines, and returns all that it printed."""

    def run(command, *lines):
        piped = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        answer = advisor(*command)
        assert answer.status == 0, answer.err
        return answer.err + answer.out

    return run


class Seat:
    """A followed game at castle B, whose tables all tests share."""

    def __init__(self, typing, path):
        self._typing, self.path, self.record = typing, path, path.with_suffix(".jsonl")
        self.start()

    def start(self, more=""):
        self.record.unlink(missing_ok=True)
        self.path.write_text(f'castle = "B"\nrings = ["red", "yellow", "green"]\n{more}\n')

    def __call__(self, *lines):
        return self._typing(("follow", self.path), *lines)

    def taken(self, *lines):
        """The position after lines of which none is refused."""
        out = self(*lines)
        assert "Not taken" not in out, out
        return self.position

    @property
    def position(self):
        return read_position(self.path)

    @property
    def files(self):
        return self.path.read_bytes(), self.record.read_bytes()


@pytest.fixture
def seat(typing, tmp_path):
    return Seat(typing, tmp_path / "game.toml")
