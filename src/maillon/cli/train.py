"""`maillon train`: teach the network by self-play."""

import math
import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from maillon import cluster, training
from maillon.cli.options import JsonOption, RayOption
from maillon.cli.output import echo, echo_json, warn
from maillon.cli.progress import progress, stop_on_interrupt
from maillon.training import Tally
from maillon.training.folder import RunFolder
from maillon.training.schedule import GPU_RECIPE, RECIPE

EXAMPLES = [
    "maillon train runs/mine --hours 0.5",
    "maillon train runs/main --hours 40 --start checkpoints/latest.safetensors",
    "maillon train runs/mine --gpu --hours 0.2",
    "maillon train runs/mine --export games.sgf --games 1000",
]


def train(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where the run is kept, and resumed from.")
    ] = Path("runs/main"),
    hours: Annotated[
        float | None,
        typer.Option(
            metavar="H",
            help=f"Stop when the run has had this many core-hours: {RECIPE.hours} by default.",
        ),
    ] = None,
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=256, metavar="N", help="Threads to use: by default, every core."),
    ] = None,
    start: Annotated[
        Path | None,
        typer.Option(metavar="CHECKPOINT", help="Begin here, unless FOLDER already holds a run."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Seed the random numbers.")
    ] = None,
    ray: RayOption = None,
    gpu: Annotated[
        bool,
        typer.Option("--gpu", help="Experimental: use an NVIDIA GPU. --hours counts its time."),
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE.sgf", help="Write the run's games, and do not train."),
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Export only the newest N games.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Train the network by self-play.

    Stop it whenever you like, with Ctrl-C or a kill: the same command carries on.
    """
    if export is not None:
        count = training.export_games(folder, export, games)
        if json:
            echo_json({"games": count, "file": str(export)})
        else:
            echo(f"Wrote {count:,} games to {export}")
        return
    if games is not None:
        raise typer.BadParameter("it goes with --export", param_hint="--games")
    if gpu and ray is not None:
        raise typer.BadParameter(
            "a GPU plays its own games, and needs no cluster", param_hint="--ray"
        )
    if hours is None:
        hours = (GPU_RECIPE if gpu else RECIPE).hours
    if not 0 < hours < math.inf:
        raise typer.BadParameter("give a number of hours above 0", param_hint="--hours")

    rounds = 0
    with (
        stop_on_interrupt() as stop,
        progress("Training", hours) as update,
        nullcontext() if ray is None else cluster.connect(ray, threads) as workers,
    ):

        def report(tally: Tally) -> None:
            nonlocal rounds
            rounds += 1
            update(tally.gpu_hours if gpu else tally.hours, f"{tally.games:,} games")
            warn(_line(tally))

        threads = threads or os.cpu_count() or 1
        tally = training.train(
            folder,
            hours,
            threads=threads,
            start=start,
            seed=seed,
            progress=report,
            stop=stop,
            workers=workers,
            gpu=gpu,
        )
    if not rounds and not stop.is_set():
        warn(f"The run has had its {hours:g} hours already. To go on, give more with --hours.")
    files = RunFolder(folder)
    if json:
        echo_json(tally.summary() | {"network": str(files.network), "curves": str(files.curves)})
    else:
        echo(f"{_line(tally)}\nThe network is {files.network}, and its curves are {files.curves}")


def _line(tally: Tally) -> str:
    line = f"Round {tally.rounds}: {tally.hours:.3f} core-hours"
    if tally.gpu_hours:
        line += f" and {tally.gpu_hours:.3f} of a GPU"
    line += f", {tally.games:,} games"
    if tally.curves:
        last = tally.curves[-1]
        line += f", policy loss {last['policy_loss']:.3f}, value loss {last['value_loss']:.3f}"
    if tally.ratings:
        line += f", Elo {tally.ratings[-1]['elo']:+.0f}"
    return line
