"""One search in the kernel, held to its limits over as many positions as it is asked about."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import TracebackType
from typing import NamedTuple, Self

from maillon.kernel import solver
from maillon.proof import Connect, Piece, Win
from maillon.rules import Cell, Color, Shape
from maillon.solver.clocks import thread_time
from maillon.solver.dispatch import Dispatcher
from maillon.solver.results import Limit
from maillon.solver.scratch import ScratchShelf
from maillon.solver.store import Store
from maillon.stopping import Stop
from maillon.workers import Workers

CHECKPOINT_SECONDS = 2.0
# A checker holds one piece of a proof at a time, and this many steps take it a few seconds.
PIECE_STEPS = 100_000
_INTERPRETER_BYTES = 64 << 20
_LOG_SHARE = 16
_PASS = -1


class Finding(NamedTuple):
    """A proved result: the winner, the move they need if any, and the cells they need after it."""

    winner: Color
    key: Cell | None
    carrier: tuple[Cell, ...]
    result: solver.Result


class Claim(NamedTuple):
    """What a proof is to say, once the finding's steps are numbered."""

    finding: Finding
    state: Callable[[str], Win | Connect]

    @classmethod
    def win(cls, finding: Finding, *moves: Cell) -> "Claim":
        return cls(finding, partial(Win, moves))


class Session:
    def __init__(
        self,
        problem: solver.Problem,
        shape: Shape,
        limit: Limit,
        *,
        prove: bool,
        stop: Stop | None = None,
        store: Store | None = None,
        workers: Workers | None = None,
    ) -> None:
        self._shape, self._limit, self._stop = shape, limit, stop
        # Other threads of the program may be busy too, so count only this one when it works alone.
        self._cpu_clock = thread_time if limit.threads == 1 else time.process_time
        self._started, self._cpu_started = time.monotonic(), self._cpu_clock()
        self._scratch, self._store, self._saved_at = ScratchShelf(), store, 0.0
        # A generous limit is shared with the interpreter; a tight one could not hold it anyway.
        memory = (limit.memory_mb << 20) - min(_INTERPRETER_BYTES, limit.memory_mb << 19)
        self._log = None
        if store is not None:
            self._log = solver.StepLog(problem, memory // _LOG_SHARE, store, store.log_size)
        elif prove:
            self._log = solver.StepLog(problem, memory // _LOG_SHARE, self._scratch, 0)
        self._kernel = solver.Session.open(problem, memory, self._log, store is not None)
        if store is not None:
            store.recall(self._kernel.give_lemmas)
        self._dispatcher = None if workers is None else Dispatcher(self._kernel, workers, memory)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._scratch.close()
        if error is None or isinstance(error, KeyboardInterrupt):
            self._save()

    def _save(self) -> None:
        if self._store is not None and self._log is not None:
            # In this order, the log holds the steps of every lemma even while threads add to both.
            lemmas = self._kernel.take_lemmas()
            self._store.checkpoint(lemmas, self._log.shelve(tail_too=True))
            self._saved_at = self.seconds

    @property
    def nodes(self) -> int:
        return self._kernel.nodes

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def cpu_seconds(self) -> float:
        elsewhere = 0 if self._dispatcher is None else self._dispatcher.cpu_seconds
        return self._cpu_clock() - self._cpu_started + elsewhere

    @property
    def spent(self) -> bool:
        """Whether a limit is reached, or the search has been told to stop."""
        seconds, nodes = self._limit.seconds, self._limit.nodes
        return (
            (seconds is not None and self.seconds >= seconds)
            or (nodes is not None and self.nodes >= nodes)
            or (self._stop is not None and self._stop.is_set())
        )

    def open_moves(self) -> frozenset[Cell]:
        """The moves not yet refuted in the position last given to `solve`."""
        return frozenset(map(self._shape.cell, self._kernel.open_moves()))

    def solve(
        self,
        moves: Sequence[Cell | None] = (),
        *,
        nodes: int | None = None,
        tick: Callable[[], None] | None = None,
    ) -> Finding | None:
        """Solve the position after `moves`, in at most `nodes` more nodes and within the limits.

        ``None`` is a pass.
        """

        def heartbeat() -> bool:
            if self._log is not None:
                self._log.shelve(tail_too=False)
            if self.seconds - self._saved_at >= CHECKPOINT_SECONDS:
                self._save()
            if tick is not None:
                tick()
            return not self.spent

        limit, shape = self._limit, self._shape
        allowances = [nodes, None if limit.nodes is None else max(0, limit.nodes - self.nodes)]
        most = 0 if self.spent else min((n for n in allowances if n is not None), default=None)
        indices = [_PASS if move is None else shape.index(move) for move in moves]
        if self._dispatcher is None:
            seconds = None if limit.seconds is None else limit.seconds - self.seconds
            result = self._kernel.solve(indices, most, limit.threads, seconds, heartbeat)
        else:
            result = self._dispatcher.solve(indices, most, heartbeat)
        if result is None:
            return None
        return Finding(
            Color.WHITE if result.white_wins else Color.BLACK,
            None if result.key is None else shape.cell(result.key),
            tuple(map(shape.cell, result.carrier)),
            result,
        )

    def pieces(self, claims: Sequence[Claim], symmetry: str = "h") -> Iterator[Piece]:
        """The proof of these claims. `symmetry` is the problem's, as a proof writes it."""
        assert self._log is not None, "the session was opened without `prove`"
        for prover in Color:
            own = [claim for claim in claims if claim.finding.winner is prover]
            text = solver.ProofText(self._log, [claim.finding.result for claim in own], symmetry)
            while not text.finished:
                steps = text.next_piece(PIECE_STEPS)
                cited = zip(own, text.citations, strict=False)
                yield Piece(prover, steps, [claim.state(citation) for claim, citation in cited])
