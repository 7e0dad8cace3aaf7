"""Whether a network trained on an owner's box takes the place of the one in use."""

from advisor.kalahen.advice.weights import network_for, own_file, shipped_network, write_network
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.coach.course import Trained
from advisor.kalahen.coach.head_to_head import HeadToHead, play_head_to_head
from advisor.trials.experiment import Progress

_FEWEST_GAMES, _MOST_GAMES = 100, 8_000
_TRAINED_TO_TESTED = 4


def adopt_if_better(
    trained: Trained, box: Box, seed: int, workers: int, progress: Progress
) -> HeadToHead:
    """It must beat the shipped network, and any that was kept for this box before."""
    games = min(_MOST_GAMES, max(_FEWEST_GAMES, trained.games // _TRAINED_TO_TESTED // 2 * 2))
    in_use = network_for(*box)
    verdict = play_head_to_head((trained.network, in_use), box, games, seed, workers, progress)
    if verdict.proved_better and in_use is not shipped_network():
        verdict = play_head_to_head(
            (trained.network, shipped_network()), box, games, seed, workers, progress
        )
    if verdict.proved_better:
        write_network(own_file(*box), trained.network)
        network_for.cache_clear()
    return verdict
