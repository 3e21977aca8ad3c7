"""The newest samples of one size, in the card's memory."""

import torch

from maillon.training.learner import Batch

SHARE = 1 / 4
"""Batches come from this share of all that has been added, if it fits."""


class Window:
    def __init__(self, capacity: int) -> None:
        self._capacity, self.added = capacity, 0
        self._ring: Batch | None = None

    def add(self, samples: Batch) -> None:
        if self._ring is None:
            self._ring = Batch(*(p.new_empty(self._capacity, *p.shape[1:]) for p in samples))
        count = min(len(samples.values), self._capacity)
        rows = torch.arange(self.added, self.added + count, device=samples.values.device)
        rows %= self._capacity
        for ring, part in zip(self._ring, samples, strict=True):
            ring[rows] = part[:count]
        self.added += count

    def batch(self, count: int, least: int) -> Batch:
        """Drawn from `least` samples or more, if so many are at hand. Half are turned."""
        assert self._ring is not None
        newest = min(max(least, int(self.added * SHARE)), self.added, self._capacity)
        ages = torch.randint(newest, (count,), device=self._ring.values.device)
        rows = (self.added - 1 - ages) % self._capacity
        parts = Batch(*(ring[rows] for ring in self._ring))
        for part in parts:
            if part.ndim > 1:
                part[::2] = part[::2].flip(1, 2)
        return parts
