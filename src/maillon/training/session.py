"""One sitting of a training run: rounds until the budget is spent, and snapshots on the way."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path

import filelock
import torch

from maillon.engine import Engine
from maillon.engine.searcher import Tuning
from maillon.files import reason
from maillon.rules import Board
from maillon.text import printable
from maillon.training.arena import FixedVisits, duel
from maillon.training.curves import plot
from maillon.training.folder import RunFolder, Tally, TrainingError
from maillon.training.run import Run
from maillon.training.schedule import GPU_RECIPE, RECIPE, Schedule
from maillon.workers import Workers


def train(
    folder: str | os.PathLike[str],
    hours: float | None = None,
    *,
    threads: int = 1,
    start: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    schedule: Schedule | None = None,
    progress: Callable[[Tally], None] | None = None,
    stop: threading.Event | None = None,
    workers: Workers | None = None,
    gpu: bool = False,
) -> Tally:
    """Train until the run has had `hours` of CPU time in all, by default the schedule's.

    A folder that holds a run is resumed. A new one begins from the checkpoint `start`, if given.
    With `workers`, they play the games and this process only learns. With `gpu`, an NVIDIA GPU
    does both, and `hours` and the schedule go by its time instead.
    """
    files, stop = RunFolder(Path(folder)), stop or threading.Event()
    name = printable(os.fspath(folder))
    try:
        for path in (files.games, files.snapshots):
            path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TrainingError(f"cannot train in {name}: {reason(error)}") from error
    # PyTorch's own threads would wait for each other, spinning, while self-play has the cores.
    torch.set_num_threads(1)
    try:
        with filelock.FileLock(files.path / "lock", timeout=0):
            source, report = None if start is None else Path(start), progress or (lambda _: None)
            schedule = schedule or (GPU_RECIPE if gpu else RECIPE).lasting(hours)
            if gpu:
                tally = _train_on_gpu(files, schedule, source, seed, hours, report, stop)
            else:
                run = Run(files, schedule, start=source, seed=seed)
                tally = run.tally
                while tally.hours < (hours or schedule.hours) and not stop.is_set():
                    run.play_round(threads, stop, workers)
                    if run.schedule.wants_snapshot(tally) and not stop.is_set():
                        _take_snapshot(run, stop)
                    report(tally)
            plot(tally, files.curves)
    except filelock.Timeout as error:
        raise TrainingError(f"another process is training in {name}") from error
    return tally


def _train_on_gpu(
    files: RunFolder,
    schedule: Schedule,
    start: Path | None,
    seed: int | None,
    hours: float | None,
    report: Callable[[Tally], None],
    stop: threading.Event,
) -> Tally:
    """It takes no snapshots, since the GPU would wait for their games."""
    try:
        from maillon.training.gpu.run import GpuRun
    except ModuleNotFoundError as error:
        raise TrainingError(
            f"training on a GPU needs {error.name}, which comes with PyTorch for CUDA on Linux"
        ) from error
    run = GpuRun(files, schedule, start, seed)
    while run.tally.gpu_hours < (hours or schedule.hours) and not stop.is_set():
        run.play_round(stop)
        report(run.tally)
    return run.tally


def _take_snapshot(run: Run, stop: threading.Event) -> None:
    """Keep the network, and play it against the last one kept: loss says little about strength."""
    tally, files, schedule = run.tally, run.folder, run.schedule
    started = time.process_time()
    snapshot = files.snapshot(tally.hours)
    files.write_network(run.learner.average.weights(), tally, snapshot)
    rating = {"hours": tally.hours, "elo": tally.ratings[-1]["elo"] if tally.ratings else 0.0}
    if tally.ratings and (previous := files.snapshot(tally.ratings[-1]["hours"])).exists():
        new, old = (
            FixedVisits(Engine(network=path, tuning=Tuning(examine_at=0)), schedule.gauge_visits)
            for path in (snapshot, previous)
        )
        board = Board(schedule.gauge_size)
        score = duel(new, old, board, schedule.gauge_games, seed=tally.rounds, stop=stop)
        if stop.is_set():
            return
        rating |= {
            "elo": rating["elo"] + (score.elo or 0),
            "wins": score.wins,
            "games": score.games,
        }
    tally.ratings.append(rating)
    tally.hours += (time.process_time() - started) / 3600
    files.write_checkpoint(run.learner.tensors(), tally)
    plot(tally, files.curves)
