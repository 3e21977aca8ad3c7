"""The network in NumPy, for training: its weights, its inputs and its games against itself."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from maillon.engine.network import Network, network_of, read_file
from maillon.files import write_atomically
from maillon.kernel import network as kernel
from maillon.stopping import Stop

INPUT_PLANES = kernel.INPUT_PLANES
PLAYER_PLANES = kernel.PLAYER_PLANES
ROUTE_PLANE = kernel.ROUTE_PLANE
FULL_SCALE = kernel.FULL_SCALE
SELF_PLAY = kernel.SELF_PLAY

Floats = NDArray[np.float32]


def read_tensors(
    path: str | os.PathLike[str], kind: str, version: int
) -> tuple[dict[str, Floats], dict[str, str]]:
    tensors, notes = read_file(path, kind, version)
    return {
        key: np.frombuffer(floats, np.float32).reshape(shape).copy()
        for key, (shape, floats) in tensors.items()
    }, notes


def write_tensors(
    path: Path, kind: str, version: int, tensors: Mapping[str, Floats], notes: Mapping[str, str]
) -> None:
    metadata = {**notes, "format": kind, "version": str(version)}
    contiguous = {name: np.array(tensor, order="C") for name, tensor in tensors.items()}
    write_atomically(path, safetensors.numpy.save(contiguous, metadata))


def quantise(weights: Mapping[str, Floats]) -> Network:
    return network_of({key: tensor.tobytes() for key, tensor in weights.items()})


def features(views: NDArray[np.int8]) -> NDArray[np.uint8]:
    """The input planes, by board, row, column and plane.

    In a view the mover plays from top to bottom, and has the stones marked 1; the opponent's are 2.
    """
    count, rows, cols = views.shape
    planes = kernel.features(cols, rows, views.tobytes())
    return np.frombuffer(planes, np.uint8).reshape(count, rows, cols, INPUT_PLANES)


def shortest_routes(views: NDArray[np.int8]) -> NDArray[np.bool_]:
    """The cells on a shortest route, by board, row, column and player (the mover first)."""
    return features(views).take([ROUTE_PLANE, ROUTE_PLANE + PLAYER_PLANES], axis=-1) > 0


@dataclass(frozen=True)
class PlayedGame:
    """A game of self-play. Cells are numbered row by row, and Black moves first."""

    size: int
    moves: list[int]
    opening: int
    """How many moves were random. The arrays cover every position after those."""
    white_won: bool
    values: Floats
    """What the search made of each position, for its mover, from -1 to 1."""
    policies: Floats
    """The search's choice, by position and cell."""


def play_game(
    network: Network,
    size: int,
    simulations: int,
    *,
    seed: int,
    play_out: bool = False,
    stop: Stop | None = None,
) -> PlayedGame | None:
    """One game, without the GIL. None if it was stopped."""
    heartbeat = None if stop is None else lambda: not stop.is_set()
    moves, opening, white_won, values, policies = kernel.play_game(
        network, size, simulations, play_out, seed, heartbeat
    )
    if stop is not None and stop.is_set():
        return None
    by_cell = np.frombuffer(policies, np.float32).reshape(len(values), size * size)
    return PlayedGame(size, moves, opening, white_won, np.array(values, np.float32), by_cell)
