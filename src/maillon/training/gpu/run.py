"""The training loop on a GPU: a move in all the games of one size, and then what it has taught."""

import itertools
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from maillon.engine.arrays import FULL_SCALE
from maillon.training.folder import RunFolder, TrainingError
from maillon.training.gpu.features import features
from maillon.training.gpu.network import Network
from maillon.training.gpu.rounding import rounded
from maillon.training.gpu.selfplay import Games
from maillon.training.gpu.window import Window
from maillon.training.learner import Batch, Losses, losses
from maillon.training.schedule import Schedule, Stage
from maillon.training.state import State


@dataclass(frozen=True)
class Card:
    """How much the GPU is given at once."""

    device: str = "cuda"
    cells: int = 400_000
    """On the boards of all the games of one size."""
    most_games: int = 3_000
    window: int = 1_500_000
    """The samples kept of one size."""
    round_seconds: float = 20
    plies_per_network: int = 10
    """How often the players are given the newest weights."""
    precision: torch.dtype = torch.bfloat16


CARD = Card()


@dataclass
class _Size:
    games: Games
    window: Window
    owed: float = 0
    """Samples still to be learnt from."""


class GpuRun(State):
    """Its schedule goes by the GPU's hours. It keeps no games: there are too many."""

    def __init__(
        self, folder: RunFolder, schedule: Schedule, start: Path | None, seed: int | None
    ) -> None:
        if CARD.device == "cuda" and not torch.cuda.is_available():
            raise TrainingError("PyTorch finds no NVIDIA GPU, or is not its build for CUDA")
        super().__init__(folder, schedule, start, seed, CARD.device)
        self._sizes: dict[int, _Size] = {}
        self._turns: dict[int, float] = {}

    def play_round(self, stop: threading.Event) -> None:
        """Play and learn for a while, then write a checkpoint. `stop` cuts the round short."""
        tally, cpu_started, started = self.tally, time.process_time(), time.monotonic()
        hours, games, positions = tally.gpu_hours, tally.games, tally.positions
        stage = self.schedule.stage(hours)
        self.grow(stage)
        seconds = CARD.round_seconds
        trained: list[Tensor] = []
        unseen: list[Tensor] = []
        for ply in itertools.count():
            if ply % CARD.plies_per_network == 0:
                network = Network(self.learner.average)
            size = self._next_size(stage, network)
            if samples := size.games.advance(network, stage.simulations):
                tally.games += size.games.just_ended
                tally.positions += len(samples.values)
                if ply % CARD.plies_per_network == 0:
                    unseen.append(self._measure(samples))
                trained += self._learn(size, samples)
            tally.gpu_hours = hours + (time.monotonic() - started) / 3600
            if time.monotonic() - started >= seconds or stop.is_set():
                break
        tally.rounds += 1
        tally.hours += (time.process_time() - cpu_started) / 3600
        if trained and unseen:
            means = (Losses(*torch.stack(each).mean(0).tolist()) for each in (trained, unseen))
            self.note(*means, game_length=(tally.positions - positions) / (tally.games - games))
        self.save()

    def _next_size(self, stage: Stage, network: Network) -> _Size:
        """The one that is furthest behind its share."""
        for side, share in stage.sizes.items():
            self._turns[side] = self._turns.get(side, 0) + share / sum(stage.sizes.values())
        side = max(stage.sizes, key=self._turns.__getitem__)
        self._turns[side] -= 1
        if side not in self._sizes:
            count = min(CARD.cells // side**2, CARD.most_games)
            games = Games(network, side, count, torch.device(CARD.device))
            self._sizes[side] = _Size(games, Window(CARD.window))
        return self._sizes[side]

    def _learn(self, size: _Size, samples: Batch) -> list[Tensor]:
        schedule, trained = self.schedule, []
        size.window.add(samples)
        if size.window.added >= schedule.least_window:
            size.owed += schedule.passes * len(samples.values)
        while size.owed >= schedule.batch:
            batch = size.window.batch(schedule.batch, 5 * schedule.least_window)
            rate = schedule.rate(self.tally.gpu_hours)
            trained.append(self.learner.learn(_inputs(batch), batch, rate, rounded))
            size.owed -= schedule.batch
            self.tally.samples += schedule.batch
        return trained

    @torch.no_grad()
    def _measure(self, samples: Batch) -> Tensor:
        """Always so many rows, since each new shape of batch costs the GPU's library a search."""
        rows = torch.randint(len(samples.values), (self.schedule.batch,), device=CARD.device)
        batch = Batch(*(part[rows] for part in samples))
        return losses(self.learner.average(_inputs(batch)), batch)


def _inputs(batch: Batch) -> Tensor:
    return features(batch.views).to(CARD.precision).div_(FULL_SCALE).permute(0, 3, 1, 2)
