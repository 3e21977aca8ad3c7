"""What a run carries from round to round, whichever processor plays its games."""

import os
from pathlib import Path

import numpy as np
import torch

from maillon.text import printable
from maillon.training.folder import RunFolder, Tally, TrainingError, read_checkpoint
from maillon.training.learner import Learner, Losses
from maillon.training.model import Model
from maillon.training.schedule import Schedule, Stage

MOST_POINTS = 1000


class State:
    """A run in a folder, taken up from its checkpoint, or else from `start`, or else begun."""

    def __init__(
        self,
        folder: RunFolder,
        schedule: Schedule,
        start: Path | None,
        seed: int | None,
        device: str = "cpu",
    ) -> None:
        self.folder, self.schedule = folder, schedule
        source = folder.checkpoint if folder.checkpoint.exists() else start
        tensors, self.tally = read_checkpoint(source) if source else ({}, Tally())
        # The round is part of the seed, so that a resumed run never replays its first games.
        self.random = np.random.default_rng(None if seed is None else [seed, self.tally.rounds])
        torch.manual_seed(int(self.random.integers(2**63)))
        if source is None:
            self.learner = Learner(Model(schedule.blocks, schedule.stages[0].channels).to(device))
        else:
            try:
                self.learner = Learner.from_tensors(tensors, self.tally.steps, device)
            except (KeyError, RuntimeError) as error:
                name = printable(os.fspath(source))
                raise TrainingError(f"{name} is damaged: its weights do not fit") from error
            if source is start:
                self.save()  # Even a run that plays no further round has its network.

    def grow(self, stage: Stage) -> None:
        blocks, channels = len(self.learner.model.blocks), self.learner.model.channels
        wanted = max(blocks, stage.blocks or 0), max(channels, stage.channels)
        if wanted != (blocks, channels):
            self.learner = self.learner.grown(*wanted)

    def note(self, trained: Losses, unseen: Losses, **others: float) -> None:
        """Add a point to the curves. Unseen games show whether the network learns by heart."""
        figures = {
            "policy_loss": trained.policy,
            "value_loss": trained.value,
            "unseen_policy_loss": unseen.policy,
            "unseen_value_loss": unseen.value,
            **others,
        }
        point = {name: round(float(figure), 4) for name, figure in figures.items()}
        self.tally.curves.append({"hours": round(self.tally.hours, 5), **point})
        if len(self.tally.curves) > MOST_POINTS:
            self.tally.curves = self.tally.curves[::-2][::-1]

    def save(self) -> None:
        self.tally.steps = self.learner.steps
        self.folder.write_network(self.learner.average.weights(), self.tally, self.folder.network)
        self.folder.write_checkpoint(self.learner.tensors(), self.tally)
