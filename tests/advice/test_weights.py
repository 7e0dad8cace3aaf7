import pickle

import numpy as np
import pytest

from advisor.kalahen.advice import weights
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.board import read_board, stand_in_board
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.reading.errors import BadInput, Caution


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path))
    weights.network_for.cache_clear()
    yield weights.own_file(stand_in_board(), stand_in_deck())
    weights.network_for.cache_clear()


def test_the_shipped_networks_are_small_plain_arrays():
    assert weights.RACE_FILE.stat().st_size + weights.ALONE_FILE.stat().st_size < 2_000_000
    for path in (weights.RACE_FILE, weights.ALONE_FILE):
        with np.load(path, allow_pickle=False) as arrays:
            assert {arrays[name].dtype.kind for name in arrays} <= {"f", "i"}


def test_an_owners_network_advises_on_that_box_alone(own_file, root):
    race = Position("B", "B", rivals=(Rival("D", "D"),))
    elsewhere = Position(
        "B", "B", rivals=race.rivals, board=read_board(root / "examples/boards/valley.csv")
    )
    before = [advise(position).options[0].win for position in (race, elsewhere)]
    shipped = weights.shipped_network()
    weights.write_network(own_file, shipped._replace(last_bias=shipped.last_bias + 1))
    weights.network_for.cache_clear()
    assert advise(race).options[0].win > before[0]
    assert advise(elsewhere).options[0].win == before[1]


def pickled(path):
    arrays = weights.shipped_network()._asdict() | {"cards": np.array([print], object)}
    np.savez(path, format=weights.FORMAT, **arrays)


def misshapen(path):
    shipped = weights.shipped_network()
    weights.write_network(path, shipped._replace(warrior=shipped.warrior[:-1]))


def not_a_number(path):
    shipped = weights.shipped_network()
    weights.write_network(path, shipped._replace(last=shipped.last * np.nan))


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(weights.RACE_FILE.read_bytes()[:9_000]),
    "a pickle": lambda path: path.write_bytes(pickle.dumps(weights.shipped_network())),
    "a pickled array": pickled,
    "misshapen": misshapen,
    "not a number": not_a_number,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_never_used(own_file, damage):
    DAMAGE[damage](own_file)
    with pytest.raises(BadInput, match="not a network"):
        weights.read_network(own_file)
    with pytest.warns(Caution, match="the shipped network is used"):
        assert weights.network_for(stand_in_board(), stand_in_deck()) is weights.shipped_network()
