"""Make the shipped strategies and opening maps again: ``python -m maillon.explain.shipping``.

A strategy is only ever replaced by one with fewer tactics.
"""

import gzip
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from maillon.explain.explanation import Explanation, explain
from maillon.explain.rounds import search
from maillon.explain.search import Quest
from maillon.files import write_atomically
from maillon.proof import Proof, ProofError, check, shipped
from maillon.rules import Board, Cell
from maillon.solver import Limit, solve
from maillon.solver.budget import Budget
from maillon.stopping import Stop

# CPU seconds of shrinking, by size. Smaller boards stop gaining long before their time is up.
_OPENINGS_SECONDS = {6: 30, 7: 60}
_SMALL_BOARD_SECONDS = 10
# From this size the first player's strategy comes from a long search, of so many seconds at a time.
_SEARCH_SECONDS = {7: 60, 8: 600, 9: 3600}


def centre(size: int) -> Cell:
    """The first move that needs the fewest tactics."""
    return Cell((size - 1) // 2, size // 2)


def first_player(size: int) -> Proof:
    return _opened_at(Board(size), centre(size))


def openings(size: int) -> Proof:
    proof = solve(Board(size), prove=True, all_moves=True).proof
    assert proof is not None, "a search with no limit ends with a proof"
    return proof


def _opened_at(board: Board, move: Cell) -> Proof:
    """A proof for the position after a move, restated as a proof of that move."""
    after = solve(board.play(move), prove=True).proof
    assert after is not None, "a search with no limit ends with a proof"
    _, _, body = gzip.decompress(bytes(after)).split(b"\n", 2)
    head = f"maillon-proof 1\nposition {board.cols} {board.rows} 0 0 black free\n".encode()
    return Proof(head + body.replace(b"\nwin - ", b"\nwin %d " % board.shape.index(move)))


@contextmanager
def _watched(seconds: float) -> Iterator[tuple[Stop, Callable[[float, int], None]]]:
    """Ctrl-C ends the work on this strategy, and keeps the best so far."""
    stop, shown = threading.Event(), [0]

    def show(fraction: float, tactics: int) -> None:
        if abs(tactics - shown[-1]) > tactics / 100:
            shown.append(tactics)
            print(f"  {fraction * seconds:.0f} s: {tactics} tactics", file=sys.stderr, flush=True)

    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop, show
    finally:
        signal.signal(signal.SIGINT, previous)


def _shrunk(proof: Proof, seconds: float) -> Explanation | None:
    with _watched(seconds) as (stop, show):
        return explain(proof, Limit(seconds), progress=show, stop=stop, clock=time.process_time)


def _searched(size: int, file: Path, stores: Path, limit: Limit, seed: int) -> Explanation | None:
    """It goes on from its store, or else from the strategy that is shipped."""
    stores.mkdir(parents=True, exist_ok=True)
    if not (store := stores / file.name).exists() and file.exists():
        Proof.load(file).save(store)
    clock = time.process_time if limit.threads == 1 else time.monotonic
    with _watched(limit.seconds or 0) as (stop, show):
        quest, budget = Quest(Board(size), (centre(size),)), Budget(limit, stop, clock)
        return search(quest, store, budget, seed=seed, progress=show)


def _ship(found: Explanation | None, file: Path) -> None:
    if found is None:
        print(f"{file.name}: the search has no whole strategy yet", flush=True)
    elif file.exists() and (tactics := check(file).tactics) <= found.tactics:
        print(f"{file.name}: kept at {tactics} tactics, against {found.tactics}", flush=True)
    else:
        found.proof.save(file)
        print(f"{file.name}: {found.tactics} tactics, {found.replies} replies", flush=True)


def write_maps(folder: Path, proofs: Iterable[Path]) -> None:
    """Add the maps that the checker reads from these proofs of every opening."""
    file = folder / shipped.MAPS_FILE
    winning = json.loads(file.read_bytes())["winning"] if file.exists() else {}
    for path in proofs:
        report = check(path, processes=os.cpu_count() or 1)
        board, moves = report.board, report.winning_moves
        if board is None or board != Board(board.cols) or moves is None:
            raise ProofError(
                "{path} does not settle every opening of an empty square board", path=path
            )
        winning[str(board.cols)] = " ".join(map(str, moves))
    maps = {"version": 1, "made_by": "python -m maillon.explain.shipping", "winning": winning}
    write_atomically(file, json.dumps(maps, indent=1) + "\n")


def main(
    sizes: Annotated[list[int] | None, typer.Argument(help="By default, all of them.")] = None,
    folder: Annotated[Path, typer.Option(help="Where to write.")] = Path(str(shipped.FOLDER)),
    effort: Annotated[float, typer.Option(min=0, help="Scales the time for shrinking.")] = 1,
    threads: Annotated[int, typer.Option(min=1, help="For the long searches.")] = 1,
    seed: Annotated[int, typer.Option(help="For the long searches.")] = 0,
    stores: Annotated[Path, typer.Option(help="Where they resume from.")] = Path("checkpoints"),
    only: Annotated[str, typer.Option(help="first-player or openings.")] = "",
    map_from: Annotated[
        Path | None, typer.Option(help="Only add the map of a proof that is too large to ship.")
    ] = None,
) -> None:
    """Solve, shrink and check the strategies that come with Maillon."""
    folder.mkdir(parents=True, exist_ok=True)
    if map_from is not None:
        return write_maps(folder, [map_from])
    for size in sizes or shipped.FIRST_PLAYER_SIZES:
        if size in shipped.OPENINGS_SIZES and "openings".startswith(only):
            seconds = effort * _OPENINGS_SECONDS.get(size, _SMALL_BOARD_SECONDS)
            _ship(_shrunk(openings(size), seconds), folder / shipped.openings_file(size))
        if size in shipped.FIRST_PLAYER_SIZES and "first-player".startswith(only):
            name = shipped.first_player_file(size)
            if size in _SEARCH_SECONDS:
                limit = Limit(effort * _SEARCH_SECONDS[size], threads=threads)
                _ship(_searched(size, folder / name, stores, limit, seed), folder / name)
            else:
                _ship(_shrunk(first_player(size), effort * _SMALL_BOARD_SECONDS), folder / name)
    if not "openings".startswith(only):
        return None
    proofs = (folder / shipped.openings_file(size) for size in shipped.OPENINGS_SIZES)
    return write_maps(folder, filter(Path.exists, proofs))


if __name__ == "__main__":
    typer.run(main)
