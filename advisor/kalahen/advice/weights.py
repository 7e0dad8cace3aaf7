"""Networks on disk, as plain arrays: those that ship, and any trained for an owner's box."""

import hashlib
import os
import zipfile
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from advisor.kalahen.advice.card_inputs import CARD_INPUTS
from advisor.kalahen.advice.network import OUTPUTS, Network
from advisor.kalahen.advice.warrior_inputs import WARRIOR_INPUTS
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.locale.figures import in_series
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution
from advisor.reading.files import reason, replacing

RACE_FILE, ALONE_FILE = (
    Path(__file__).parent.parent / "data" / n for n in ("race.npz", "alone.npz")
)
"""One network plays to win among rivals. The other, trained on from it, saves turns alone."""
FOLDER_VARIABLE = "ADVISOR_DATA"
FORMAT = 1
"""Changes whenever the inputs do."""
_MOST_BYTES = 20_000_000


def write_network(path: Path, network: Network, **figures: float) -> None:
    with replacing(path) as file:
        np.savez(file, format=FORMAT, **network._asdict(), **figures)  # type: ignore[arg-type]


def read_network(path: Path) -> tuple[Network, Mapping[str, float]]:
    """A network, and any figures that were written with it."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise BadInput(
                    tr(
                        "{path} is too large for a network; the limit is {bytes:,} bytes",
                        path=path,
                        bytes=_MOST_BYTES,
                    )
                )
        with np.load(path, allow_pickle=False) as arrays:
            network = Network(
                *(np.array(arrays[name], np.float32, order="C") for name in Network._fields)
            )
            figures = {name: float(arrays[name]) for name in arrays if name not in Network._fields}
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(
            tr("{path}: cannot be read: {reason}", path=path, reason=reason(error))
        ) from None
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError, MemoryError):
        raise BadInput(
            tr("{path} is not a network from advisor train, or is damaged", path=path)
        ) from None
    if figures.get("format") != FORMAT or not _fits(network):
        raise BadInput(tr("{path} is not a network for this version; train it again", path=path))
    return network, figures


def _fits(network: Network) -> bool:
    """Compiled code checks no bounds."""
    first, second = network.first_bias.size, network.second_bias.size
    shapes = [(CARD_INPUTS, first), (WARRIOR_INPUTS, first), (first,), (second, first), (second,)]
    shapes += [(OUTPUTS, second), (OUTPUTS,)]
    return [part.shape for part in network] == shapes and all(np.isfinite(p).all() for p in network)


@cache
def shipped_network() -> Network:
    return read_network(RACE_FILE)[0]


@cache
def alone_network() -> Network:
    return read_network(ALONE_FILE)[0]


def data_folder() -> Path:
    """Where training is kept. Unlike the cache, it is never cleared to make room."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  # Path's own may raise.
    from platformdirs import user_data_path

    return user_data_path("kalahen-advisor", appauthor=False)


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def network_digest(network: Network) -> str:
    return hashlib.sha256(b"".join(part.tobytes() for part in network)).hexdigest()[:16]


def own_file(board: Board, deck: Deck) -> Path:
    """Named after the shipped network too, since it was shown to beat that one and no other."""
    return data_folder() / f"box-{digest(board.roads, deck, network_digest(shipped_network()))}.npz"


@lru_cache(maxsize=8)
def network_for(board: Board, deck: Deck) -> Network:
    """For a race: the one trained for this box, if there is one."""
    path = own_file(board, deck)
    if os.path.isfile(path):  # noqa: PTH113  # Path's own may raise.
        try:
            return read_network(path)[0]
        except BadInput as error:
            caution(in_series([str(error), tr("the shipped network is used instead")]))
    return shipped_network()
