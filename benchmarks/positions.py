"""The positions of `solver.py`. Most are drawn from a seed, so nothing can be tuned to them."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from maillon.errors import MaillonError
from maillon.records import Rules, parse_games
from maillon.rules import Action, Board, Cell, Color, Opening, parse_size

# Side and stones of the fresh positions, which range from trivial to a minute or so of work.
FRESH = ((7, 2), (8, 6), (9, 11), (10, 18), (11, 27))
GAME_SIDES = (9, 11, 13, 10, 13, 14, 11, 15, 19)
GAME_VISITS = 64
HOPELESS = 0.02


@dataclass(frozen=True)
class Task:
    name: str
    size: tuple[int, int]
    black: tuple[str, ...]
    white: tuple[str, ...]
    to_move: str
    #: The answer that the file gives, if it gives one.
    winner: str | None = None

    def board(self) -> Board:
        return Board(*self.size).setup(self.black, self.white, to_move=self.to_move)

    @classmethod
    def of(cls, name: str, board: Board) -> "Task":
        black, white = (tuple(map(str, sorted(board.stones(color)))) for color in Color)
        return cls(name, (board.cols, board.rows), black, white, board.to_move.value)


@dataclass(frozen=True)
class Ending:
    """A game, as its positions up to the one that was given up."""

    name: str
    boards: list[Board]

    def back(self, moves: int) -> Task:
        return Task.of(f"{self.name}-{moves}", self.boards[max(0, len(self.boards) - 1 - moves)])


def openings(side: int) -> list[Task]:
    cells = [str(Cell(index % side, index // side)) for index in range((side * side + 1) // 2)]
    names = ["d5", "c6", "d4"] if side == 8 else cells
    return [Task(name, (side, side), (name,), (), "white") for name in names]


def fresh_positions(count: int, seed: int) -> Iterator[Task]:
    """Stones at random, in turn. Neither solver has a say in which positions are kept."""
    rng = random.Random(seed)
    for number in range(count):
        side, stones = FRESH[number % len(FRESH)]
        cells = [str(cell) for cell in rng.sample(Board(side).shape.cells, stones)]
        black, white = tuple(cells[::2]), tuple(cells[1::2])
        to_move = "white" if stones % 2 else "black"
        yield Task(f"{side}x{side}-{number + 1}", (side, side), black, white, to_move)


def engine_games(count: int, seed: int, sides: Sequence[int] = GAME_SIDES) -> Iterator[Ending]:
    """From two random stones until one side has no hope. The solver has no part in them."""
    # The processes that solve read this module before they choose their kernel.
    from maillon.engine import Engine
    from maillon.engine.searcher import Tuning
    from maillon.solver import Limit

    rng = random.Random(seed)
    for number in range(count):
        side = sides[number % len(sides)]
        engine = Engine(seed=rng.getrandbits(32), tuning=Tuning(examine_at=0))
        first, second = rng.sample(Board(side).shape.cells, 2)
        boards = [Board(side).play(first).play(second)]
        while True:
            analysis = engine.analyse(boards[-1], Limit(nodes=GAME_VISITS))
            if analysis.move is None or analysis.win_rate(boards[-1].to_move) < HOPELESS:
                break
            boards.append(boards[-1].play(analysis.move))
        yield Ending(f"{side}x{side}-{number + 1}", boards)


def read_file(path: Path) -> Iterator[Task | Ending]:
    """A line has ``size``, and ``black white to_move`` or the ``moves`` of a game with swap."""
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if line.strip():
            try:
                yield _read_line(line, number)
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise MaillonError(f"{path}, line {number}, is not a position: {error}") from None


def _read_line(line: str, number: int) -> Task | Ending:
    row = json.loads(line)
    name, size = str(row.get("id", number)), parse_size(str(row["size"]))
    if "black" in row:
        stones = tuple(row["black"]), tuple(row["white"])
        task = Task(name, size, *stones, row["to_move"], row.get("winner"))
        task.board()
        return task
    (game,) = parse_games(row["moves"], Rules(size, opening=Opening.SWAP))
    return Ending(name, [node.board for node in game.main_line() if node.move != Action.RESIGN])
