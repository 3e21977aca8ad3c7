"""Find and prove the catalogue again: ``python -m maillon.explain.cataloguing``.

All that is given is where the stones stand, how much room they have, and what players call the
results. The names are those of HexWiki's pages on edge and interior templates.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from maillon.errors import MaillonError
from maillon.explain import explain, find_escapes, find_templates, ladder_escape, template
from maillon.explain.catalogue import FOLDER, INDEX, VERSION, Contacts, Entry, symmetries
from maillon.explain.ladders import STRIDE
from maillon.explain.templates import read_goal
from maillon.files import write_atomically
from maillon.proof import Proof
from maillon.records.patterns import Pattern, to_hexwiki
from maillon.rules import Board, Cell, Color, Edge
from maillon.solver import Limit
from maillon.solver.goals import Cells

_SOUTH = (Edge.SOUTH,)
_NUMERALS = {2: "II", 3: "III", 4: "IV", 5: "V", 6: "VI"}
# For the row of the stone: the columns of room to the left and the right of its triangle.
_ROOM = {2: (1, 1), 3: (2, 2), 4: (3, 5), 5: (2, 6), 6: (4, 4)}
_BESIDE, _BELOW, _BRIDGE, _BRIDGE_BELOW = (1, 0), (0, 1), (1, 1), (-1, 2)
# An edge template is known by where its second stone is, and by its cells on each row.
_NAMES = {
    (None, (2, 0)): "II",
    (None, (4, 3, 1)): "ziggurat",
    (None, (4, 4, 2)): "III-1-b",
    (None, (7, 6, 5, 1)): "IV-1-a",
    (None, (8, 6, 6, 2)): "IV-1-b",
    (None, (10, 10, 9, 5, 3)): "IV-1-c",
    (None, (9, 8, 7, 4, 3)): "IV-1-d",
    (None, (10, 9, 8, 5, 2)): "V-1-a",
    (None, (13, 12, 11, 8, 4)): "V-1-b",
    (None, (14, 13, 12, 9, 6, 2)): "VI-1-a",
    (_BESIDE, (3, 3, 0)): "III-2-a",
    (_BELOW, (3, 2, 1)): "III-2-b",
    (_BRIDGE, (4, 2, 0)): "III-2-e",
    (_BESIDE, (4, 3, 3, 0)): "IV-2-a",
    (_BELOW, (5, 4, 3, 1)): "IV-2-b",
}
_INTERIOR = {
    "bridge": "b2 c3",
    "wheel": "b2 c3 a4",
    "trapezoid": "b2 c2 a4 c4",
    "crescent": "b2 a3 a4 c4",
    "span": "a3 a4 c4 d3",
    "parallelogram": "a3 a4 d2 d3",
    "box": "b2 d2 a4 c4",
    "diamond": "c2 a3 d3 b4",
}
_WORTH_SHRINKING = 30_000  # bytes
_SHRINKING = Limit(seconds=30)

# A find, with its name if it has one; or else with what it is, which is to be given a number.
Found = tuple[Pattern, str | None, str]


def one_stone(row: int, store: Path | None) -> Iterator[Found]:
    """No higher than the stone, but for a row to one side above the fourth."""
    left, right = _ROOM[row]
    stone = Cell(left + row - 1, int(row == 4))
    board = Board(left + row + right, row + stone.row).setup([stone])
    ends = stone, Edge.SOUTH
    region = [c for c in board.empty if c.row >= stone.row or c.column > stone.column]
    for carrier in _carriers(board, ends, region, store):
        yield _edge_template(Pattern(board, carrier, ends, _SOUTH), None)


def two_stones(_: Path | None) -> Iterator[Found]:
    """The higher stone is the end, and the other is next to it or a bridge away."""
    for row, offset in product((3, 4), (_BESIDE, _BELOW, _BRIDGE, _BRIDGE_BELOW)):
        stone = Cell(row + 2, 0)
        other = Cell(stone.column + offset[0], offset[1])
        board = Board(row + 7, row).setup([stone, other])
        touching = offset in (_BESIDE, _BELOW)
        ends = (stone, other, Edge.SOUTH) if touching else (stone, Edge.SOUTH)
        for carrier in _carriers(board, ends, board.empty):
            if not _is_simpler(board, carrier, stone, other):
                yield _edge_template(Pattern(board, carrier, ends, _SOUTH), offset)


def _is_simpler(board: Board, carrier: Cells, stone: Cell, other: Cell) -> bool:
    """Whether one stone has a template of its own, which the first can use."""
    alone = board.setup(empty=[other]), (stone, Edge.SOUTH), carrier
    return bool(_carriers(*alone)) or any(
        template(board, (stone, other), carrier - own, edges=()).valid
        for own in _carriers(board.setup(empty=[stone]), (other, Edge.SOUTH), carrier)
    )


def interior(_: Path | None) -> Iterator[Found]:
    for name, stones in _INTERIOR.items():
        board = Board(4, 5).setup(stones.split())
        ends = tuple(sorted(board.black))
        between = [cell for cell in board.empty if 0 < cell.row < board.rows - 1]
        yield Pattern(board, _carriers(board, ends, between)[0], ends, ()), name, ""


def ladders(_: Path | None) -> Iterator[Found]:
    """One stone. An escape that only adds an empty column to another is left out."""
    for row, height in product(STRIDE, range(1, 5)):
        rows, nearer = max(row, height), list[Cells]()
        for column in range(4):
            board = Board(column + 6, rows).setup([Cell(column, rows - height)])
            finds = find_escapes(board, row, board.empty).templates
            carriers = sorted((find.carrier for find in finds), key=_order)
            plain = {Cell(0, rows - 1 - up) for up in range(row)}
            longer = [plain | {Cell(c + 1, r) for c, r in carrier} for carrier in nearer]
            for carrier in carriers:
                if carrier not in longer:
                    yield Pattern(board, carrier, (), _SOUTH, row), None, f"L{row}"
            nearer = carriers


FAMILIES: dict[str, Callable[[Path | None], Iterator[Found]]] = {
    "interior": interior,
    **{f"row-{row}": partial(one_stone, row) for row in _ROOM},
    "two-stones": two_stones,
    "ladders": ladders,
}


def _carriers(
    board: Board, ends: tuple[Cell | Edge, ...], region: Iterable[Cell], store: Path | None = None
) -> list[Cells]:
    finds = find_templates(board, ends, region, edges=(), store=store).templates
    return sorted((find.carrier for find in finds), key=_order)


def _order(carrier: Cells) -> tuple[int, int, list[Cell]]:
    """The small and narrow first."""
    lowest = max((cell.row for cell in carrier), default=0)
    columns = [cell.column for cell in carrier if cell.row == lowest] or [0]
    return len(carrier), max(columns) - min(columns), sorted(carrier, reverse=True)


def _edge_template(pattern: Pattern, offset: tuple[int, int] | None) -> Found:
    rows, stones = pattern.board.rows, pattern.board.black
    counts = Counter(cell.row for cell in pattern.carrier)
    profile = tuple(
        counts[row] for row in range(rows - 1, min(c.row for c in pattern.cells) - 1, -1)
    )
    kind = f"{_NUMERALS[rows - min(stone.row for stone in stones)]}-{len(stones)}"
    return pattern, _NAMES.get((offset, profile)), kind


def entries(family: str, store: Path | None = None) -> list[Entry]:
    """Each once, whichever way it is turned."""
    made: dict[str, Entry] = {}
    seen: list[Contacts] = []
    numbers: Counter[str] = Counter()
    for pattern, name, kind in FAMILIES[family](store):
        if not pattern.ladder:
            goal = read_goal(pattern.board, pattern.ends, pattern.edges)
            contacts = Contacts.of(goal, pattern.carrier)
            if contacts.moved() in seen:
                continue
            seen += symmetries(contacts)
        if name is None or name in made:
            numbers[kind] += 1
            name = f"{kind} #{numbers[kind]}"
        made[name] = Entry(name, _trimmed(pattern))
    return list(made.values())


def _trimmed(pattern: Pattern) -> Pattern:
    """On the least board with a row to spare, so that a proof can lean on no other edge."""
    columns, rows = zip(*pattern.cells, strict=True)
    left, top = min(columns) - bool(pattern.ladder), min(rows) - 1
    bottom = pattern.board.rows - 1 if pattern.edges else max(rows) + 1
    top = min(top, bottom - (pattern.ladder or 0))

    def moved(cell: Cell) -> Cell:
        return Cell(cell.column - left, cell.row - top)

    return replace(
        pattern,
        board=Board(max(columns) - left + 1, bottom - top + 1).setup(
            map(moved, pattern.board.black), to_move=Color.WHITE
        ),
        carrier=frozenset(map(moved, pattern.carrier)),
        ends=tuple(moved(end) if isinstance(end, Cell) else end for end in pattern.ends),
    )


def prove(entry: Entry) -> Proof:
    pattern = entry.pattern
    result = (
        ladder_escape(pattern.board, pattern.ladder, pattern.carrier)
        if pattern.ladder
        else template(pattern.board, pattern.ends, pattern.carrier, edges=pattern.edges)
    )
    if not (result.minimal and result.proof):
        raise MaillonError("{name} is not a minimal template", name=entry.name)
    if len(bytes(result.proof)) < _WORTH_SHRINKING:
        return result.proof
    shrunk = explain(result.proof, _SHRINKING, clock=time.process_time)
    return result.proof if shrunk is None else shrunk.proof


def main(
    families: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(FAMILIES)}. By default, all.")
    ] = None,
    folder: Annotated[Path, typer.Option(help="Where to write.")] = Path(str(FOLDER)),
    store: Annotated[Path | None, typer.Option(help="Keeps long searches, to resume them.")] = None,
) -> None:
    """Find, name and prove the templates that come with Maillon."""
    if unknown := set(families or ()) - set(FAMILIES):
        raise typer.BadParameter(f"there is no family {min(unknown)}")
    folder.mkdir(parents=True, exist_ok=True)
    for family in families or FAMILIES:
        started, made = time.process_time(), entries(family, store)
        for entry in made:
            prove(entry).save(folder / entry.file)
        index = folder / INDEX
        known = json.loads(index.read_bytes())["families"] if index.exists() else {}
        known[family] = {entry.name: to_hexwiki(entry.pattern) for entry in made}
        whole = {"version": VERSION, "families": {f: known[f] for f in FAMILIES if f in known}}
        write_atomically(index, json.dumps(whole, indent=1, ensure_ascii=False) + "\n")
        print(f"{family}: {len(made)} in {time.process_time() - started:.1f} s", flush=True)


if __name__ == "__main__":
    typer.run(main)
