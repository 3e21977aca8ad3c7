"""Our solver beside any HTP peer that has Benzene's ``dfpn-solve-state``, in one run.

    python benchmarks/solver.py 7x7 positions.jsonl --peer "path/to/mohex --use-logfile=0"
    python benchmarks/solver.py 7x7 --proofs --portable
    python benchmarks/solver.py games resigned.jsonl --time 10 --seed 7
    python benchmarks/solver.py resigned.jsonl --time 3 --reach
    python benchmarks/solver.py games --sides 8 9 10 11 --hard 1 --time 10 --peer path/to/mohex

Both solve the same positions, in turn, on one thread and with cleared tables, and are timed in
CPU seconds. A suite is ``NxN`` (every opening up to the half turn; for 8x8 only d5, c6 and d4),
``fresh`` (random stones), ``games`` (the engine's own, 9x9 to 19x19), or a file of positions or of
resigned games. --seed draws the stones and the games, and a game gives the position --back moves
before its end. With --hard, it gives the last position that takes the peer so many seconds, if the
peer solves that. With --reach, every second position is tried from the end until one is not solved.
The exit status is 1 if two answers disagree or a proof fails.
"""

import argparse
import json
import multiprocessing
import os
import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

import psutil
from positions import GAME_SIDES, Ending, Task, engine_games, fresh_positions, openings, read_file

from maillon.errors import MaillonError
from maillon.rules import Color

# CPU time is counted in hundredths, so the ratio of two shorter times is noise.
MEASURABLE_SECONDS = 0.1
MILESTONES = (0.1, 0.3, 1, 3, 10, 30, 100, 300)
WORST_CASES = 3


@dataclass(frozen=True)
class Result:
    winner: str | None
    cpu_seconds: float
    nodes: int | None
    check_seconds: float | None = None
    error: str = ""


class Solver(Protocol):
    pid: int

    def solve(self, task: Task, seconds: float) -> Result: ...


def suite(name: str, options: argparse.Namespace) -> list[Task | Ending]:
    cases: list[Task | Ending]
    if name == "fresh":
        cases = list(fresh_positions(options.count, options.seed))
    elif name == "games":
        cases = list(engine_games(options.count, options.seed, options.sides))
    elif square := re.fullmatch(r"(\d+)x\1", name):
        cases = list(openings(int(square[1])))
    else:
        cases = list(read_file(Path(name)))
        if len(cases) > options.count and isinstance(cases[0], Ending):
            cases = random.Random(options.seed).sample(cases, options.count)
    return [case for case in cases if re.search(options.only, case.name)]


class Peer:
    def __init__(self, command: str, stack: ExitStack) -> None:
        from maillon.htp import HtpEngine

        self._engine = stack.enter_context(HtpEngine(command))
        self.pid = self._engine.pid

    def solve(self, task: Task, seconds: float) -> Result:
        engine = self._engine
        engine.new_game(task.board())
        self.pid = engine.pid
        engine.send(f"param_dfpn timelimit {seconds:g}")
        engine.send("dfpn-clear-tt")
        engine.take_log()
        start = engine.cpu_seconds
        try:
            reply = engine.send(f"dfpn-solve-state {task.to_move}", seconds=seconds)
        except MaillonError as error:
            print(f"{task.name}: {error}", file=sys.stderr)
            reply = ""
        spent = engine.cpu_seconds - start
        time.sleep(0.05)  # The log comes through another pipe, which may be a moment behind.
        # A node, for Benzene as for us, is a position whose connections are built.
        builds = re.findall(r"VC builds\s+(\d+)", "\n".join(engine.take_log()))
        return Result(
            reply if reply in list(Color) else None, spent, int(builds[-1]) if builds else None
        )


class Ours:
    """Our solver in a process of its own, which has its own peak memory and SIMD path."""

    def __init__(self, stack: ExitStack, *, simd: str = "", prove: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self._worker = stack.enter_context(ProcessPoolExecutor(1, context))
        self._prove = prove
        self.pid, self.simd = self._worker.submit(_load_kernel, simd).result()

    def solve(self, task: Task, seconds: float) -> Result:
        return self._worker.submit(_solve, task, seconds, self._prove).result()


def _load_kernel(simd: str) -> tuple[int, str]:
    if simd:
        os.environ["MAILLON_SIMD"] = simd
    from maillon.solver import SIMD

    return os.getpid(), SIMD


def _solve(task: Task, seconds: float, prove: bool) -> Result:
    from maillon.proof import check
    from maillon.solver import Limit, solve

    board = task.board()
    start = time.process_time()
    solution = solve(board, Limit(seconds), prove=prove)
    spent = time.process_time() - start
    if solution.proof is None:
        missing = "no proof" if prove and solution.solved else ""
        return Result(solution.winner, spent, solution.nodes, error=missing)
    start = _cpu_with_children()
    verdict = check(solution.proof)
    error = "" if verdict.valid and verdict.winner == solution.winner else "the proof fails"
    return Result(solution.winner, spent, solution.nodes, _cpu_with_children() - start, error)


def _cpu_with_children() -> float:
    return sum(os.times()[:4])


def peak_memory_mb(pid: int) -> float | None:
    """The most memory that the process has held, on the systems that keep that figure."""
    with suppress(OSError, psutil.Error):
        if sys.platform == "win32":
            return float(psutil.Process(pid).memory_info().peak_wset) / 2**20
        if peak := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(peak[1]) / 1024
    return None


def faults(task: Task, results: dict[str, Result]) -> list[str]:
    answers = {name: result.winner for name, result in results.items() if result.winner}
    if task.winner:
        answers["the file"] = task.winner
    found = [f"{task.name}: {result.error}" for result in results.values() if result.error]
    if len(set(answers.values())) > 1:
        found.append(f"{task.name}: " + ", ".join(f"{who} says {w}" for who, w in answers.items()))
    return found


def comparison(rows: list[dict[str, Result]], top: str, bottom: str) -> str:
    """The ratio of two solvers' times, over the positions that both solved."""
    pairs = [
        (row[top].cpu_seconds, row[bottom].cpu_seconds)
        for row in rows
        if row[top].winner and row[bottom].winner
    ]
    above, below = (sum(pair[side] for pair in pairs) for side in (0, 1))
    if not above or not below:
        return f"{top} / {bottom}: no position that both solved took a measurable time"
    text = (
        f"{top} / {bottom}: {above / below:.3f} of the CPU time, on {len(pairs)} that both solved"
    )
    if ratios := [a / b for a, b in pairs if a and b >= MEASURABLE_SECONDS]:
        text += (
            f" (geometric mean {statistics.geometric_mean(ratios):.3f}, worst {max(ratios):.2f})"
        )
    if len(pairs) < len(rows):
        above, below = (sum(row[name].cpu_seconds for row in rows) for name in (top, bottom))
        text += f"; {above / below:.3f} on all {len(rows)}, counting the time spent in vain"
    return text


def worst_cases(tasks: list[Task], rows: list[dict[str, Result]]) -> str:
    """Where we gain least on the peer, of the positions that it solves and either finds hard."""
    ratios = sorted(
        (row["peer"].cpu_seconds / row["ours"].cpu_seconds, task.name)
        for task, row in zip(tasks, rows, strict=True)
        if row["peer"].winner and max(row[name].cpu_seconds for name in ("ours", "peer")) > 0.5
    )
    return "worst cases, times as fast as the peer: " + ", ".join(
        f"{name} {ratio:.1f}" for ratio, name in ratios[:WORST_CASES]
    )


def summary(
    tasks: list[Task], rows: list[dict[str, Result]], solvers: dict[str, Solver]
) -> Iterator[str]:
    for name, solver in solvers.items():
        results = [row[name] for row in rows]
        peak = peak_memory_mb(solver.pid)
        yield (
            f"{name}: solved {sum(bool(result.winner) for result in results)} of {len(rows)}, "
            f"{sum(result.cpu_seconds for result in results):.2f} CPU s, "
            f"{sum(result.nodes or 0 for result in results):,} nodes"
            + ("" if peak is None else f", peak memory so far {peak:.0f} MB")
        )
        times = [result.cpu_seconds for result in results if result.winner]
        longest = max(result.cpu_seconds for result in results)
        yield "  solved within " + ", ".join(
            f"{limit:g} s: {sum(time <= limit for time in times)}"
            for limit in MILESTONES
            if limit <= max(1, 3 * longest)
        )
    if "peer" in solvers:
        yield worst_cases(tasks, rows)
    for top, bottom in (("ours", "peer"), ("proving", "ours"), ("portable", "ours")):
        if top in solvers and bottom in solvers:
            yield comparison(rows, top, bottom)
    if "proving" in solvers:
        checks = [
            (row["proving"].check_seconds or 0.0, task.name)
            for task, row in zip(tasks, rows, strict=True)
        ]
        longest, name = max(checks)
        total = sum(seconds for seconds, _ in checks)
        yield f"checking: {total:.2f} CPU s in all, the longest {longest:.2f} s ({name})"


def run_suite(
    title: str,
    tasks: list[Task],
    solvers: dict[str, Solver],
    seconds: float,
    keep: Callable[[dict[str, object]], object],
) -> list[str]:
    """Print a line for each position and then the totals. Returns what went wrong."""
    print(
        f"\n{title}\n{'':14}{'winner':7}"
        + "".join(f"{name + ' s':>12}{'nodes':>11}" for name in solvers)
    )
    rows, wrong = [], []
    for task in tasks:
        row = {name: solver.solve(task, seconds) for name, solver in solvers.items()}
        rows.append(row)
        wrong += faults(task, row)
        winner = next((result.winner for result in row.values() if result.winner), "?")
        cells = (
            f"{'' if result.winner else '>'}{result.cpu_seconds:.2f}".rjust(12)
            + ("-" if result.nodes is None else f"{result.nodes:,}").rjust(11)
            for result in row.values()
        )
        print(f"{task.name:14}{winner:7}{''.join(cells)}", flush=True)
        keep({"suite": title, "task": asdict(task)} | {name: asdict(row[name]) for name in row})
    print(
        *summary(tasks, rows, solvers),
        f"disagreements and failures: {len(wrong)}",
        *wrong,
        sep="\n",
    )
    return wrong


def run_reach(games: list[Ending], solvers: dict[str, Solver], seconds: float) -> list[str]:
    """Print how many moves before the end of each game the proofs reach."""
    wrong = []
    for name, solver in solvers.items():
        reaches = []
        for game in games:
            reach = 0
            for back in range(0, len(game.boards), 2):
                result = solver.solve(task := game.back(back), seconds)
                wrong += faults(task, {name: result})
                if not result.winner:
                    break
                reach = back
            reaches.append(reach)
        print(f"{name}: {statistics.mean(reaches):.1f} moves on average:", *reaches, flush=True)
    print(f"failures: {len(wrong)}", *wrong, sep="\n")
    return wrong


def hard_for(peer: Solver, game: Ending, least: float, most: float) -> Iterator[Task]:
    """The game's last position that takes the peer `least` seconds, unless it takes `most`."""
    for back in range(len(game.boards)):
        result = peer.solve(task := game.back(back), most)
        if result.cpu_seconds >= least:
            yield from [task] if result.winner else []
            return


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("suites", nargs="*", default=["7x7"], metavar="SUITE")
    add("--peer", metavar="COMMAND", help="the command line of the other solver")
    add("--time", type=float, default=100, metavar="S", help="the limit for each position: 100")
    add("--proofs", action="store_true", help="also solve with a proof, and check it")
    add("--portable", action="store_true", help="also solve on the portable SIMD path")
    add("--only", default="", metavar="REGEX", help="only the positions whose names match")
    add("--count", type=int, default=25, metavar="N", help="positions or games to draw: 25")
    add("--seed", type=int, default=1, metavar="N", help="which to draw: 1")
    add("--back", type=int, default=10, metavar="N", help="moves before a game's end: 10")
    add("--sides", type=int, nargs="+", default=GAME_SIDES, metavar="N", help="of the games")
    add("--hard", type=float, metavar="S", help="go back until the peer needs this long")
    add("--reach", action="store_true", help="how far back from the end of each game is proved")
    add("--log", default=os.devnull, metavar="FILE", help="append each result as a line of JSON")
    options = parser.parse_args()
    if options.hard and not options.peer:
        parser.error("--hard needs --peer")
    return options


def main() -> int:
    options = parse_options()
    suites = {name: suite(name, options) for name in options.suites}
    if not all(suites.values()):
        raise MaillonError("a suite has no position to solve")
    with ExitStack() as stack:
        log = stack.enter_context(open(options.log, "a", encoding="utf-8", buffering=1))
        ours = Ours(stack)
        print(f"Our kernel: {ours.simd}. A time after '>' was spent without an answer.")
        solvers: dict[str, Solver] = {"ours": ours}
        if options.peer:
            solvers["peer"] = Peer(options.peer, stack)
        if options.proofs:
            solvers["proving"] = Ours(stack, prove=True)
        if options.portable:
            solvers["portable"] = Ours(stack, simd="scalar")
        wrong = []
        for name, cases in suites.items():
            if options.reach and (games := [case for case in cases if isinstance(case, Ending)]):
                wrong += run_reach(games, solvers, options.time)
                continue
            tasks = [case for case in cases if isinstance(case, Task)]
            for game in (case for case in cases if isinstance(case, Ending)):
                if options.hard:
                    tasks += hard_for(solvers["peer"], game, options.hard, options.time)
                else:
                    tasks.append(game.back(options.back))
            if not tasks:
                raise MaillonError("no game has a position that is hard enough, and not too hard")
            wrong += run_suite(
                name, tasks, solvers, options.time, lambda row: print(json.dumps(row), file=log)
            )
    return int(bool(wrong))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (MaillonError, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        sys.exit(2)
