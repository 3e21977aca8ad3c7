"""The calls behind the lessons. Each runs one construction of `maillon.lab`, within bounds."""

import math
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from maillon import lab
from maillon.engine import Player
from maillon.lab import stealing
from maillon.lab.corner import StepName
from maillon.lab.pairing import PairingCheck, check_if_small, favoured
from maillon.lab.players import Stock
from maillon.play import Seat
from maillon.proof.shipped import settled_openings
from maillon.rules import Board, Cell, Color, Variant, parse_cell
from maillon.solver import Limit, Solution
from maillon.stopping import Stop
from maillon.workbench.engines import SOLVER_MEMORY_MB, Engines
from maillon.workbench.handlers import call
from maillon.workbench.jobs import Job
from maillon.workbench.positions import Name, Position, Setup, names
from maillon.workbench.refusals import NotFoundError

Winner: TypeAlias = Color | Literal["draw"]
Side = Annotated[int, Field(ge=1, le=19)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]

_LIMIT = Limit(seconds=15, memory_mb=SOLVER_MEMORY_MB)
_MOVE_SECONDS = 0.1
_MOST_BRANCHES_DRAWN = 400


class LessonSetup(Setup):
    """A position on a board that the solver takes."""

    cols: Side = 5
    rows: Side | None = None


class SetupForColor(LessonSetup):
    color: Color = Color.BLACK


class SetupForProgram(LessonSetup):
    """A position, and the program that plays in it."""

    program: Stock | Literal["outside"] = Stock.ENGINE
    seed: Seed = 0
    spare: Name | None = None

    def player(self, engines: Engines) -> Player:
        if isinstance(self.program, Stock):
            return self.program.player(self.seed)
        return engines.player(Seat(kind="outside"))


class DuelSetup(SetupForProgram):
    cols: Annotated[int, Field(ge=1, le=9)] = 5


class ExerciseMove(BaseModel):
    """Black's move in an exercise, or neither field to open it."""

    position: LessonSetup | None = None
    move: Name | None = None
    seed: Seed = 0


class LessonSize(BaseModel):
    cols: Side
    game: Variant = Variant.HEX


class Attempt(BaseModel):
    position: Position
    ends: list[str]
    carrier: list[str]
    state: Literal["open", "joined", "lost"]
    reply: str | None
    answers: list[str]


@call("POST", "/lab/exercises/{name}")
def exercise(name: str, given: ExerciseMove, job: Job[None]) -> Attempt:
    """Open an exercise, or have a move in it judged and answered."""
    if (posed := lab.EXERCISES.get(name)) is None:
        raise NotFoundError("the exercises are {names}", names=", ".join(lab.EXERCISES))
    board = None if given.position is None else given.position.board()
    move = _cell(given.move)
    result = lab.attempt(posed, board, move, seed=given.seed, limit=_LIMIT, stop=job.stop)
    return Attempt(
        position=Position.of(result.board),
        ends=list(map(str, posed.ends)),
        carrier=names(posed.carrier),
        state=result.state,
        reply=_name(result.reply),
        answers=names(result.answers),
    )


class Walk(BaseModel):
    region: list[str]
    steps: list[tuple[tuple[int, int], tuple[int, int]]]
    winner: Color
    chain: list[str]


@call("POST", "/lab/walk")
def walk(given: SetupForColor) -> Walk:
    """The border walk of a full Hex board. Its steps are pairs of columns and rows, from 0."""
    found = lab.border_walk(given.board(), given.color)
    region, chain = names(found.region), names(found.chain)
    return Walk(region=region, steps=list(found.steps), winner=found.winner, chain=chain)


@call("POST", "/lab/reduce")
def reduce(given: LessonSetup) -> list[Position]:
    """A full Y board and its majority reductions."""
    return list(map(Position.of, lab.reduce_y(given.board())))


class TreeCount(BaseModel):
    branches: int
    black_wins: int
    white_wins: int
    draws: int
    games: int
    winner: Winner


class TreeNode(BaseModel):
    move: str | None
    black: list[str]
    white: list[str]
    winner: Winner
    height: int
    in_strategy: bool
    children: list["TreeNode"]


class Tree(BaseModel):
    position: Position
    count: TreeCount | None = None
    root: TreeNode | None = None
    estimate_log10: float | None = None


@call("POST", "/lab/tree")
def tree(given: LessonSetup, job: Job[None]) -> Tree:
    """A tree's size and, if it is small, its nodes. A large one has only `estimate_log10`."""
    board = given.board()
    try:
        count = lab.count_tree(board, stop=job.stop)
    except lab.TreeTooLargeError as refusal:
        return Tree(position=Position.of(board), estimate_log10=math.log10(refusal.branches))
    counted = count._asdict() | {"games": count.games, "winner": count.winner or "draw"}
    answer = Tree(position=Position.of(board), count=TreeCount.model_validate(counted))
    if count.branches <= _MOST_BRANCHES_DRAWN:
        root = lab.unfold(board)
        answer.root = _node(root, set(root.strategy(root.winner or root.mover)))
    return answer


class Gifts(BaseModel):
    position: Position
    winner: Winner | None
    after: dict[str, Winner | None]
    helps: list[str]
    hurts: list[str]


@call("POST", "/lab/extra-stone")
def extra_stone(given: SetupForColor, job: Job[None]) -> Gifts:
    """Who wins as things stand, and after one more stone of `color` on each empty cell."""
    board = given.board()
    gifts = lab.extra_stones(board, given.color, _LIMIT, stop=job.stop)
    return Gifts(
        position=Position.of(board),
        winner=_verdict(gifts.before),
        after={str(cell): _verdict(solution) for cell, solution in gifts.after.items()},
        helps=names(gifts.helps),
        hurts=names(gifts.hurts),
    )


class Theft(BaseModel):
    move: str | None = None
    by_thief: bool = False
    advice: str | None = None
    wanted: str | None = Field(
        default=None, description="The real cell that the advice stands for."
    )
    spare: str | None
    real: Position
    imagined: Position


@call("POST", "/lab/steal")
def steal(given: SetupForProgram, job: Job[None]) -> Theft:
    """The two boards after the thief's move, or as they are if the game is over."""
    board, spare = given.board(), _cell(given.spare)
    if board.is_over:
        stealing.require_fair(board)
        imagined = Position.of(stealing.imagine(board, spare))
        return Theft(spare=_name(spare), real=Position.of(board), imagined=imagined)
    thief = lab.Thief(given.player(job.engines), spare)
    return _theft(thief.steal(board, seconds=_MOVE_SECONDS, stop=job.stop))


class Duel(BaseModel):
    steps: list[Theft]
    victim_loses: Literal["real", "imagined"] | None


@call("POST", "/lab/duel")
def duel(given: DuelSetup, job: Job[None]) -> Duel:
    """A whole game of a thief against its own victim."""
    board, victim = given.board(), given.player(job.engines)
    found = lab.duel(victim, board, seconds=_MOVE_SECONDS / 2, stop=job.stop)
    return Duel(steps=list(map(_theft, found.steps)), victim_loses=found.victim_loses)


class ProgramMove(BaseModel):
    move: str | None
    position: Position


@call("POST", "/lab/reply")
def reply(given: SetupForProgram, job: Job[None]) -> ProgramMove:
    """A program's move, unless the game is over."""
    return _reply(given.player(job.engines), given.board(), job.stop)


@call("POST", "/lab/currents")
def currents(given: LessonSetup, job: Job[None]) -> dict[str, float]:
    """Each empty cell's share of the current, when the board is a network of resistors."""
    return {str(cell): share for cell, share in lab.currents(given.board()).items()}


class BeckStep(BaseModel):
    name: StepName
    position: Position
    supposed: Color
    winner: Color | None


class BeckArgument(BaseModel):
    steps: list[BeckStep]
    dead: bool
    refutations: list[str] | None


@call("POST", "/lab/beck")
def beck(given: LessonSize, job: Job[None]) -> BeckArgument:
    """The positions of Beck's argument, each with its supposed winner and its real one."""
    argument = lab.beck(given.cols, _LIMIT, stop=job.stop)
    steps = [
        BeckStep(
            name=step.name,
            position=Position.of(step.board),
            supposed=step.supposed,
            winner=step.winner,
        )
        for step in argument.steps
    ]
    refutations = None if argument.refutations is None else names(argument.refutations)
    return BeckArgument(steps=steps, dead=argument.dead, refutations=refutations)


class OpeningMap(BaseModel):
    winning: list[str]
    drawing: list[str]
    losing: list[str]
    final: list[str] = Field(description="The winning moves that end the game before any swap.")
    centre: list[str]
    winner: Winner
    swap: Winner
    no_centre: Color | None


@call("POST", "/lab/openings")
def openings(given: LessonSize, job: Job[None]) -> OpeningMap | None:
    """The value of every first move, or null if the time ran out."""
    found = lab.opening_map(Board(given.cols, variant=given.game), _LIMIT, stop=job.stop)
    return None if found is None else _map(found)


@call("GET", "/lab/openings")
def atlas() -> list[OpeningMap]:
    """The shipped maps of Hex, from 1x1 upwards."""
    return list(map(_map, lab.shipped_maps()))


class Frontier(BaseModel):
    cols: int
    winning: list[str]
    losing: list[str]


@call("GET", "/lab/frontier")
def frontier() -> Frontier:
    """What is proved of the first map that is not whole. The other cells are open."""
    cols = len(lab.shipped_maps()) + 1
    settled = settled_openings(cols)
    winning, losing = (names({c for c in settled if settled[c] is color}) for color in Color)
    return Frontier(cols=cols, winning=winning, losing=losing)


class Growth(BaseModel):
    position: Position
    branches: int | None
    branches_log10: float
    solved: bool
    nodes: int
    cpu_s: float


@call("POST", "/lab/growth")
def growth(given: LessonSetup, job: Job[None]) -> Growth:
    """The size of a position's tree, and the work of finding all its winning moves."""
    board = given.board()
    row = lab.measure_growth(board, _LIMIT, stop=job.stop)
    return Growth(
        position=Position.of(board),
        branches=row.branches if row.exact else None,
        branches_log10=math.log10(max(1, row.branches)),
        solved=row.solved,
        nodes=row.nodes,
        cpu_s=row.cpu_seconds,
    )


@call("POST", "/lab/pairing/reply")
def pairing_reply(given: LessonSetup, job: Job[None]) -> ProgramMove:
    """The pairing player's move, unless the game is over."""
    return _reply(lab.PairingPlayer(), given.board(), job.stop)


class Pairs(BaseModel):
    color: Color
    pairs: list[list[str]]
    check: PairingCheck | None


@call("POST", "/lab/pairing/pairs")
def pairs(given: LessonSetup, job: Job[None]) -> Pairs:
    """The pairs of Shannon's board and, on a small one, how many of their endings win."""
    board = given.board()
    found = list(map(names, lab.pairs(board)))
    return Pairs(color=favoured(board), pairs=found, check=check_if_small(board))


def _reply(player: Player, board: Board, stop: Stop) -> ProgramMove:
    if board.is_over:
        return ProgramMove(move=None, position=Position.of(board))
    move = player.choose(board, seconds=_MOVE_SECONDS, stop=stop)
    return ProgramMove(move=str(move), position=Position.of(board.play(move)))


def _cell(name: str | None) -> Cell | None:
    return None if name is None else parse_cell(name)


def _name(move: object) -> str | None:
    return None if move is None else str(move)


def _verdict(solution: Solution) -> Winner | None:
    return "draw" if solution.draw else solution.winner


def _theft(step: lab.Theft) -> Theft:
    return Theft(
        move=str(step.move),
        by_thief=step.by_thief,
        advice=_name(step.advice),
        wanted=_name(step.wanted),
        spare=_name(step.spare),
        real=Position.of(step.real),
        imagined=Position.of(step.imagined),
    )


def _node(node: lab.TreeNode, strategy: set[lab.TreeNode]) -> TreeNode:
    return TreeNode(
        move=_name(node.move),
        black=names(node.board.black),
        white=names(node.board.white),
        winner=node.winner or "draw",
        height=node.height,
        in_strategy=node in strategy,
        children=[_node(child, strategy) for child in node.children],
    )


def _map(found: lab.OpeningMap) -> OpeningMap:
    return OpeningMap(
        winning=names(found.winning),
        drawing=names(found.drawing),
        losing=names(found.losing),
        final=names(found.final),
        centre=names(found.board.shape.centre) if found.no_centre_winner else [],
        winner=found.winner or "draw",
        swap=found.swap_winner or "draw",
        no_centre=found.no_centre_winner,
    )
