"""A long search that keeps its work in a file, and may use several cores.

Each core takes the best plan for a round, and its changes are merged into what the others have
found meanwhile. Only the command line comes here: nothing else in this package starts a process.
"""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from multiprocessing.queues import SimpleQueue
from pathlib import Path

from maillon.errors import MaillonError
from maillon.explain.explanation import Explanation
from maillon.explain.plan import Plan, Splits, merged
from maillon.explain.reader import ForeignProofError
from maillon.explain.search import Quest, Search
from maillon.proof import Proof, ProofError
from maillon.proof.index import Index
from maillon.proof.places import board_of
from maillon.rules import Variant
from maillon.solver import Limit
from maillon.solver.budget import Budget
from maillon.solver.positions import kernel_position
from maillon.stopping import Stop

# A round grows with the plan, so that writing and checking it take a small part of the time.
_ROUND_SECONDS, _SECONDS_PER_TACTIC = 2, 0.03
_POLL_SECONDS = 0.2

_worker: tuple[Search, Stop]  # in each process of the pool


def search(
    quest: Quest,
    store: Path,
    budget: Budget,
    *,
    seed: int = 0,
    progress: Callable[[float, int], None] | None = None,
) -> Explanation | None:
    """The smallest strategy so far, or ``None`` while it is not whole. `store` is a proof file."""
    board = quest.position
    if board.variant is not Variant.HEX or board.is_over or board.can_swap or board.forbidden:
        raise MaillonError(
            "a long search needs a game of Hex that is still going on, with no swap to come"
        )
    if not (board.black or board.white):
        raise MaillonError("a long search starts after the winning move: give that move too")
    kernel_position(board)  # It refuses a board that is too large.
    quest, proof = _resumed(quest, store)
    own = Search(quest, seed)
    try:
        splits = {} if proof is None else own.read(proof)
    except ForeignProofError:
        raise MaillonError(
            "{path} was not written by a search for a small strategy", path=store
        ) from None
    splits = Plan(splits).in_use() if None in splits else splits

    def keep(found: Splits) -> None:
        nonlocal proof, splits
        proof, splits = Proof(bytes(own.write(found))), found
        proof.verify()
        proof.save(store)
        if progress is not None:
            fraction = budget.elapsed / (budget.elapsed + budget.seconds)
            progress(fraction, len(found) - (None in found))

    rounds = _alone if budget.whole.threads == 1 else _together
    rounds(own, splits, budget, keep)
    return Explanation.of(proof) if proof is not None and None in splits else None


def _resumed(quest: Quest, store: Path) -> tuple[Quest, Proof | None]:
    """A whole strategy goes on claiming what it did, which may start from an earlier position."""
    if not store.exists():
        return quest, None
    proof = Proof.load(store)
    try:
        index = Index(proof)
    except ProofError as error:
        raise MaillonError("cannot resume from {path}: {error}", path=store, error=error) from None
    (claim, _), *others = index.claims
    board = board_of(index.position)
    stored = Quest(board, tuple(map(board.shape.cell, claim.moves))) if claim.wins else quest
    same = stored.goal().lemma() == quest.goal().lemma() and board.shape == quest.board.shape
    if others or not same or (not claim.wins and board != quest.board.with_opening(board.opening)):
        raise MaillonError("{path} holds the search for another position", path=store)
    return stored, proof


def _seconds(splits: Splits) -> float:
    return _ROUND_SECONDS + _SECONDS_PER_TACTIC * len(splits)


def _goes_on(splits: Splits, budget: Budget) -> bool:
    return not budget.spent and not (None in splits and len(splits) <= 2)


def _alone(own: Search, splits: Splits, budget: Budget, keep: Callable[[Splits], None]) -> None:
    due = budget.elapsed + _seconds(splits)

    def keep_when_due(unfinished: Splits) -> None:
        nonlocal due
        if budget.elapsed >= due:
            keep(unfinished)
            due = budget.elapsed + _seconds(unfinished)

    while _goes_on(splits, budget):
        keep(splits := own.advance(splits, _seconds(splits), budget, keep_when_due))


def _together(own: Search, splits: Splits, budget: Budget, keep: Callable[[Splits], None]) -> None:
    context, cores = get_context("spawn"), budget.whole.threads
    halt, seeds = context.Event(), context.SimpleQueue()
    for rank in range(cores):
        seeds.put(own.seed * cores + rank)
    limit = Limit(memory_mb=max(1, budget.whole.memory_mb // cores))
    running: dict[Future[Proof], Splits] = {}
    with ProcessPoolExecutor(cores, context, _begin, (own.quest, seeds, halt)) as pool:
        try:
            while running or _goes_on(splits, budget):
                if not _goes_on(splits, budget):
                    halt.set()
                elif len(running) < cores:
                    task = pool.submit(_round, own.write(splits), _seconds(splits), limit)
                    running[task] = splits
                    continue
                for task in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    keep(splits := merged(running.pop(task), splits, own.read(task.result())))
        except BrokenProcessPool as error:
            raise MaillonError("a process of the search has died: {cause}", cause=error) from error
        finally:
            halt.set()


def _begin(quest: Quest, seeds: "SimpleQueue[int]", halt: Stop) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _worker = Search(quest, seeds.get()), halt


def _leave_with_parent() -> None:
    """A search that is killed must not leave its workers behind."""
    if (parent := parent_process()) is not None:
        parent.join()
        os._exit(1)


def _round(proof: Proof, seconds: float, limit: Limit) -> Proof:
    own, halt = _worker
    return own.write(own.advance(own.read(proof), seconds, Budget(limit, halt)))
