"""The recipe: what is played and how fast it is learnt, by the core-hours spent so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from maillon.training.folder import Tally


@dataclass(frozen=True)
class Stage:
    until: float
    """The core-hours at which the next stage takes over."""
    sizes: Mapping[int, float]
    """The share of the games played on each size."""
    simulations: int
    channels: int = 32
    blocks: int | None = None
    """The depth to grow to. A network never shrinks."""


@dataclass(frozen=True)
class Schedule:
    stages: tuple[Stage, ...]
    rates: tuple[tuple[float, float], ...]
    """Core-hours and learning rates, joined by straight lines."""
    blocks: int = 6
    """The depth of a new network."""
    batch: int = 128
    passes: float = 2.5
    """How often a position is learnt from, on average."""
    round_positions: tuple[int, int] = (2_000, 8_000)
    """The least and the most that are played between two checkpoints."""
    least_window: int = 12_000
    """Learning waits until this many positions are at hand."""
    first_snapshot: float = 0.05
    """In core-hours. The next come each time the run has grown by half, or by two hours."""
    gauge_size: int = 11
    gauge_games: int = 40
    gauge_visits: int = 32

    @property
    def hours(self) -> float:
        return self.stages[-1].until

    def stage(self, hours: float) -> Stage:
        return next((stage for stage in self.stages if hours < stage.until), self.stages[-1])

    def wants_snapshot(self, tally: Tally) -> bool:
        last = tally.ratings[-1]["hours"] if tally.ratings else 0
        return tally.hours >= max(self.first_snapshot, min(1.5 * last, last + 2))

    def rate(self, hours: float) -> float:
        times, rates = zip(*self.rates, strict=True)
        return float(np.interp(hours, times, rates))

    def lasting(self, hours: float | None) -> "Schedule":
        """Past its end, the rate climbs back to where it last fell from, and falls again."""
        if hours is None or hours <= self.hours:
            return self
        (_, high), (_, low) = self.rates[-2:]
        climbed = self.hours + (hours - self.hours) / 20
        return replace(
            self,
            stages=(*self.stages[:-1], replace(self.stages[-1], until=hours)),
            rates=(*self.rates, (climbed, high), (hours, low)),
        )


# Shares of the games. A game costs as the fourth power of its side, so 13 and up take most time.
_ALL_SIZES = {7: 0.02, 9: 0.1, 11: 0.36, 13: 0.3, 14: 0.09, 15: 0.06, 17: 0.04, 19: 0.03}
_LARGE_SIZES = {7: 0.02, 9: 0.06, 11: 0.28, 13: 0.32, 14: 0.13, 15: 0.08, 17: 0.06, 19: 0.05}
_LARGEST_SIZES = {7: 0.02, 9: 0.05, 11: 0.21, 13: 0.33, 14: 0.12, 15: 0.08, 17: 0.12, 19: 0.07}

RECIPE = Schedule(
    stages=(
        Stage(0.12, {6: 0.1, 7: 0.5, 8: 0.4}, 16),
        Stage(0.3, {7: 0.1, 8: 0.2, 9: 0.6, 10: 0.1}, 16),
        Stage(0.55, {9: 0.25, 11: 0.6, 13: 0.15}, 16),
        Stage(1.5, {7: 0.03, 9: 0.17, 11: 0.6, 13: 0.2}, 24),
        Stage(2.65, {7: 0.03, 9: 0.12, 11: 0.57, 13: 0.27, 15: 0.01}, 32),
        Stage(13, _ALL_SIZES, 32, blocks=10),
        Stage(18, _LARGE_SIZES, 32, blocks=10),
        Stage(30, _LARGEST_SIZES, 32, blocks=10),
    ),
    rates=(
        (0, 4e-3),
        (0.3, 3.3e-3),
        (0.6, 1.8e-3),
        (1, 1.3e-3),
        (10, 1e-3),
        # A network is at its best when the rate has just fallen, so it falls for each release.
        (16.6, 8.5e-4),
        (17.75, 3e-5),
        (18, 8e-4),
        (23, 7e-4),
        (30, 2e-5),
    ),
)

# By the GPU's hours. Here the shares are of its time, which a position takes as its cells.
_MIDDLING = {7: 0.01, 9: 0.04, 11: 0.29, 13: 0.3, 14: 0.13, 15: 0.07, 17: 0.08, 19: 0.08}
_LARGER = {7: 0.01, 9: 0.03, 11: 0.2, 13: 0.24, 14: 0.16, 15: 0.08, 17: 0.14, 19: 0.14}

GPU_RECIPE = Schedule(
    stages=(
        Stage(0.12, _MIDDLING, 32, channels=64, blocks=12),
        Stage(0.39, _LARGER, 32, channels=64, blocks=12),
    ),
    rates=((0, 2e-3), (0.22, 1.3e-3), (0.39, 5e-5)),
    batch=2048,
    passes=2,
    least_window=30_000,
)
