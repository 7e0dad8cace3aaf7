import pytest

from tests.table.conftest import typing  # noqa: F401

BOARD, DECK = "examples/boards/valley.csv", "examples/cartes.toml"


@pytest.fixture
def owner(advisor, desk):
    """The command, for somebody whose box has a board, cards and two house rules."""
    advisor.text("box", "set", "--board", BOARD, "--deck", DECK, "--traps", "--bonus-order=after")
    return advisor
