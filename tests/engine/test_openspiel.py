"""The engine under OpenSpiel's own checks."""

from importlib import import_module

import pytest

ALL_RULES = "traps=True,levitation=True,collaboration=True,satyrs=True,discard=True"


@pytest.mark.parametrize("parameters", ["players=1,rounds=20", f"players=3,rounds=8,{ALL_RULES}"])
def test_random_sim_test(peer, parameters):
    pyspiel = peer("pyspiel")
    import_module("advisor.kalahen.bots.openspiel").register()
    game = pyspiel.load_game(f"kalahen({parameters})")
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert game.num_players() == int(parameters[8])


def test_the_mcts_bot_takes_a_seat(advisor, peer):
    peer("pyspiel")
    answer = advisor.json(
        "simulate", "--bots", "mcts,greedy,random", "--games", 1, "--rounds", 5, "--all-rules"
    )
    assert (answer["games"], answer["bots"][0]["name"]) == (1, "mcts")
