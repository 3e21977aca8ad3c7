"""The files of a training run. None of this needs PyTorch.

A round's games are written first and the checkpoint last, each atomically. Whatever a kill leaves
beyond the checkpoint's round is ignored, and written again.
"""

import dataclasses
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from maillon.engine import network
from maillon.engine.arrays import Floats, PlayedGame, read_tensors, write_tensors
from maillon.errors import MaillonError
from maillon.files import atomic_writer
from maillon.text import printable

CHECKPOINT_FORMAT = "maillon-checkpoint"
VERSION = 1


class TrainingError(MaillonError):
    """A run cannot be started or continued."""


@dataclass
class Tally:
    """How far a run has come."""

    rounds: int = 0
    hours: float = 0.0
    """CPU time, over all threads."""
    games: int = 0
    positions: int = 0
    samples: int = 0
    steps: int = 0
    """Since the network was last grown."""
    curves: list[dict[str, float]] = field(default_factory=list)
    """Measurements, in order, each with its core-hours."""
    ratings: list[dict[str, float]] = field(default_factory=list)
    """The same for snapshots, and their games against the snapshot before."""
    gpu_hours: float = 0.0
    """On the wall clock, while a GPU played and learnt."""

    def summary(self) -> dict[str, float]:
        return {key: value for key, value in vars(self).items() if not isinstance(value, list)}


def read_checkpoint(path: Path) -> tuple[dict[str, Floats], Tally]:
    tensors, notes = read_tensors(path, CHECKPOINT_FORMAT, VERSION)
    try:
        return tensors, Tally(**json.loads(notes["tally"]))
    except (KeyError, TypeError, ValueError) as error:
        raise TrainingError(f"{printable(str(path))} is damaged: it has no tally") from error


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoint = path / "checkpoint.safetensors"
        self.network = path / "network.safetensors"
        self.curves = path / "curves.svg"
        self.games = path / "games"
        self.snapshots = path / "snapshots"

    def snapshot(self, hours: float) -> Path:
        return self.snapshots / f"{hours:07.4f}.safetensors"

    def write_checkpoint(self, tensors: Mapping[str, Floats], tally: Tally) -> None:
        notes = {"tally": json.dumps(dataclasses.asdict(tally))}
        write_tensors(self.checkpoint, CHECKPOINT_FORMAT, VERSION, tensors, notes)

    def write_network(self, weights: Mapping[str, Floats], tally: Tally, path: Path) -> None:
        notes = {"tally": json.dumps(tally.summary())}
        write_tensors(path, network.FORMAT, network.VERSION, weights, notes)

    def write_games(self, round_number: int, games: Sequence[PlayedGame]) -> None:
        policies = np.concatenate([game.policies.ravel() for game in games])
        with atomic_writer(self._games_of(round_number)) as stream:
            np.savez_compressed(
                stream,
                version=VERSION,
                games=[(g.size, len(g.moves), g.opening, g.white_won) for g in games],
                moves=np.concatenate([game.moves for game in games]).astype(np.int16),
                values=np.concatenate([game.values for game in games]),
                # Most of a policy is all but zero, and compresses well once it is exactly so.
                policies=np.where(policies < 1e-4, 0, policies).astype(np.float16),
            )

    def read_games(self, round_number: int) -> list[PlayedGame]:
        """Nothing if the round was played on another machine, or its file has been deleted."""
        path = self._games_of(round_number)
        try:
            with np.load(path) as file:
                if file["version"] > VERSION:
                    raise TrainingError(f"{printable(str(path))} comes from a newer Maillon")
                return list(_unpack(file))
        except FileNotFoundError:
            return []
        except TrainingError:
            raise
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise TrainingError(f"{printable(str(path))} is damaged: delete it to go on") from error

    def _games_of(self, round_number: int) -> Path:
        return self.games / f"{round_number:06}.npz"


def _unpack(file: np.lib.npyio.NpzFile) -> Iterator[PlayedGame]:
    moves, values, policies = file["moves"], file["values"], file["policies"].astype(np.float32)
    for size, length, opening, white_won in file["games"].tolist():
        count = length - opening + 1
        played, moves = np.split(moves, [length])
        own_values, values = np.split(values, [count])
        own_policies, policies = np.split(policies, [count * size * size])
        by_cell = own_policies.reshape(count, size * size)
        yield PlayedGame(size, played.tolist(), opening, bool(white_won), own_values, by_cell)
