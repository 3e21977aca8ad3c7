"""From games to what the network learns: positions in the mover's view, and their targets."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from maillon.engine.arrays import Floats, PlayedGame, shortest_routes

NEAR, FAR = 0.3, 3
"""Horizons: the share of the board that is full when a target looks one side of it ahead."""
OPENING = 0.3
"""The share of the board that is full when the far horizon has given way to the near one."""

Number = TypeVar("Number", bound=np.generic)


class Samples(NamedTuple):
    """Positions of one size. The boards are indexed by position, row and column."""

    views: NDArray[np.int8]
    """1 for the mover's stones and 2 for the opponent's."""
    values: Floats
    policies: NDArray[np.float16]
    replies: NDArray[np.float16]
    chains: NDArray[np.int8]
    """The winner's route: 1 if the winner is the mover, and otherwise 2."""


def own_share(size: int, horizon: float) -> float:
    """The share of a ply's target that is its own search, for each stone on the board."""
    return 1 / max(horizon * size**3, size**2)


def value_targets(game: PlayedGame) -> Floats:
    """An opening's target looks almost to the result, and later ones less far, which is less noisy.

    The searches that follow a weak first stone underrate it, and an opening that learnt mostly
    from them would inherit their error.
    """
    stones = game.opening + np.arange(len(game.values))
    refunds = _refunds(game)
    near, far = (
        _run_back(game, refunds, stones * own_share(game.size, horizon)) for horizon in (NEAR, FAR)
    )
    fullness = np.minimum(1, stones / (OPENING * game.size**2))
    return np.asarray(far + fullness * (near - far), np.float32).clip(-1, 1)


def _refunds(game: PlayedGame) -> Floats:
    """What each move lost, if it was played to explore: all of it if the search never liked it."""
    played, policies = game.moves[game.opening :], game.policies[:-1]
    liking = policies[np.arange(len(played)), played] / policies.max(axis=1).clip(1e-6)
    return np.append(np.maximum(0, 1 - 2 * liking) * (game.values[:-1] + game.values[1:]), 0)


def _run_back(game: PlayedGame, refunds: Floats, own: NDArray[np.floating]) -> Floats:
    """Runs back from the result, mixing each ply's `own` share of search with the next target.

    A value is its mover's, so the sign changes at every ply.
    """
    white_moves_last = len(game.moves) % 2 == 1
    target = 1.0 if game.white_won == white_moves_last else -1.0
    values, targets = game.values, np.empty_like(game.values)
    for ply in reversed(range(len(values))):
        targets[ply] = own[ply] * values[ply] + (1 - own[ply]) * (target + refunds[ply])
        target = -float(targets[ply])
    return targets


def samples_of(game: PlayedGame) -> Samples:
    size, plies = game.size, np.arange(game.opening, len(game.moves) + 1)
    white_to_move = (plies % 2 == 1)[:, None, None]

    def turned(boards: NDArray[Number]) -> NDArray[Number]:
        boards = np.broadcast_to(boards.reshape(-1, size, size), (len(plies), size, size))
        return np.where(white_to_move, boards.transpose(0, 2, 1), boards)

    def seen(stones: NDArray[np.int8]) -> NDArray[np.int8]:
        stones = turned(stones)
        return np.where(white_to_move & (stones > 0), 3 - stones, stones)

    played_at = np.full(size * size, size * size)
    played_at[game.moves] = np.arange(len(game.moves))
    stones = np.where(played_at < plies[:, None], 1 + played_at % 2, 0).astype(np.int8)
    route = shortest_routes(stones[-1].reshape(1, size, size))[0, ..., int(game.white_won)]
    policies = game.policies.astype(np.float16)
    replies = np.concatenate([policies[1:], np.zeros_like(policies[:1])])
    chains = seen(route.astype(np.int8) * np.int8(1 + game.white_won))
    return Samples(seen(stones), value_targets(game), turned(policies), turned(replies), chains)


def joined(parts: Sequence[Samples]) -> Samples:
    return Samples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def half_turned(samples: Samples) -> Samples:
    """The only symmetry left in the mover's view: a mirror would change who touches whom."""
    return Samples._make(array if array.ndim == 1 else array[:, ::-1, ::-1] for array in samples)


@dataclass(frozen=True)
class _Shelf:
    size: int
    samples: Samples


class Window:
    """The newest positions, from which batches are drawn."""

    def __init__(self) -> None:
        self._shelves: deque[_Shelf] = deque()
        self.positions = 0

    def add(self, games: Sequence[PlayedGame]) -> None:
        for size in sorted({game.size for game in games}):
            samples = joined([samples_of(game) for game in games if game.size == size])
            self._shelves.append(_Shelf(size, samples))
            self.positions += len(samples.values)

    def shrink(self, positions: int) -> None:
        """Forget the oldest games, as long as that leaves so many positions."""
        while self._shelves and self.positions - len(self._shelves[0].samples.values) >= positions:
            self.positions -= len(self._shelves.popleft().samples.values)

    def batch(self, count: int, random: np.random.Generator) -> Samples:
        """Positions of one size. Over many batches, every position is equally likely."""
        shelves = list(self._shelves)
        weights = np.array([len(shelf.samples.values) for shelf in shelves], float)
        size = shelves[random.choice(len(shelves), p=weights / weights.sum())].size
        weights *= [shelf.size == size for shelf in shelves]
        parts = []
        # Each shelf holds hundreds of games, so a few of them are variety enough.
        for number, index in enumerate(random.choice(len(shelves), 16, p=weights / weights.sum())):
            samples = shelves[index].samples
            rows = random.integers(len(samples.values), size=(count + number) // 16)
            part = Samples(*(array[rows] for array in samples))
            parts.append(half_turned(part) if random.integers(2) else part)
        return joined(parts)
