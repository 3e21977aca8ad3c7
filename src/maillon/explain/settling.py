"""Prove the first moves of 9x9 one by one: ``python -m maillon.explain.settling FOLDER``.

The folder keeps a store, and a proof of each opening. The proofs are too large to ship, so only
what the checker reads from them is. The most lopsided openings come first, and each pass over
those that are left doubles their time. Stop it whenever you like: the same command carries on.
"""

import json
import time
from pathlib import Path
from typing import Annotated

import typer

from maillon.engine.openings import half_turned, opening_book
from maillon.files import write_atomically
from maillon.proof import ProofError, check, shipped
from maillon.rules import Board, Cell, parse_cell
from maillon.solver import Limit, solve


def easiest_first(size: int) -> list[Cell]:
    """Up to the half turn. A proof is shorter the surer the engine is of the winner."""
    book = opening_book(Board(size))
    cells = [cell for cell in Board(size).legal_moves() if cell <= half_turned(cell, size)]
    return sorted(cells, key=lambda cell: -abs(book[cell].black_win_rate - 0.5) if book else 0)


def read_map(file: Path) -> dict[str, dict[str, str]]:
    """The winners, by size and first move."""
    return dict(json.loads(file.read_bytes())["sizes"]) if file.exists() else {}


def add_to_map(file: Path, size: int, proof: Path) -> None:
    """Check a proof, which is named after its opening, and enter its winner."""
    cell, report, sizes = parse_cell(proof.stem), check(proof), read_map(file)
    if not report or not report.winner or report.board != Board(size).play(cell):
        raise ProofError("{path} does not settle the opening that names it", path=proof)
    for twin in cell, half_turned(cell, size):
        sizes.setdefault(str(size), {})[str(twin)] = report.winner.value
    settled = {"version": 1, "made_by": "python -m maillon.explain.settling", "sizes": sizes}
    write_atomically(file, json.dumps(settled, indent=1, sort_keys=True) + "\n")


def main(
    folder: Path,
    hours: Annotated[float, typer.Option(min=0, help="By the clock.")] = 10,
    size: Annotated[int, typer.Option(min=1, max=19)] = 9,
    seconds: Annotated[float, typer.Option(min=1, help="An opening's, at first.")] = 600,
    threads: Annotated[int, typer.Option(min=1)] = 1,
    memory: Annotated[int, typer.Option(min=1, metavar="MB")] = 4096,
    file: Annotated[Path, typer.Option(help="The map.")] = Path(str(shipped.SETTLED)),
) -> None:
    """Search for the openings that the map lacks. A new --file checks the folder's proofs again."""
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + 3600 * hours

    def is_open(name: str) -> bool:
        return name not in read_map(file).get(str(size), {})

    for proof in sorted(folder.glob("*.proof")):
        if is_open(proof.stem):
            add_to_map(file, size, proof)
    queue = [(cell, seconds) for cell in easiest_first(size) if is_open(str(cell))]
    while queue and (remaining := deadline - time.monotonic()) > 0:
        cell, allowed = queue.pop(0)
        limit = Limit(min(allowed, remaining), threads=threads, memory_mb=memory)
        found = solve(Board(size).play(cell), limit, prove=True, store=folder / "lemmas.store")
        if found.proof is None:
            queue.append((cell, 2 * allowed))
        else:
            found.proof.save(proof := folder / f"{cell}.proof")
            add_to_map(file, size, proof)
        verdict = f"{found.winner} wins" if found.proof else "open"
        print(
            f"{cell}: {verdict}, {found.nodes:,} nodes, {found.cpu_seconds:.0f} CPU s", flush=True
        )


if __name__ == "__main__":
    typer.run(main)
