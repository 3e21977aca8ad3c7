"""The training loop: rounds of self-play, each learnt from while the next is played."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from maillon.engine.arrays import PlayedGame, quantise
from maillon.training.folder import RunFolder
from maillon.training.learner import Losses
from maillon.training.samples import Window
from maillon.training.schedule import RECIPE, Schedule
from maillon.training.selfplay import gather, play, play_on, positions_in
from maillon.training.state import State
from maillon.workers import Workers, result_of

WINDOW_SHARE = 1 / 3
MOST_WINDOW = 300_000


class Run(State):
    def __init__(
        self,
        folder: RunFolder,
        schedule: Schedule = RECIPE,
        *,
        start: Path | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(folder, schedule, start, seed)
        self.window = self._recent_games()
        self._unlearnt = 0

    def play_round(
        self, threads: int, stop: threading.Event, workers: Workers | None = None
    ) -> None:
        """Play and learn for a while, then write a checkpoint. `stop` cuts the round short."""
        started, tally = time.process_time(), self.tally
        stage = self.schedule.stage(tally.hours)
        self.grow(stage)
        weights = self.learner.average.weights()
        least, most = self.schedule.round_positions
        wanted = min(max(least, tally.positions // 60), most)
        games: list[PlayedGame] = []
        seconds_elsewhere = 0.0
        with ThreadPoolExecutor(threads) as pool:
            learning = pool.submit(self._learn, self.random.spawn(1)[0], stop)
            try:
                if workers is None:
                    # The thread that learns joins the players when it is done.
                    network = quantise(weights)
                    players = [
                        pool.submit(gather, play(network, stage, random, stop), games, wanted)
                        for random in self.random.spawn(threads)
                    ]
                    result_of(learning)
                    for player in players:
                        result_of(player)
                else:
                    games, seconds_elsewhere = play_on(
                        workers, weights, stage, wanted, self.random, stop
                    )
                trained = result_of(learning)
            except BaseException:
                stop.set()
                raise

        tally.rounds += 1
        tally.games += len(games)
        self._unlearnt = positions_in(games)
        tally.positions += self._unlearnt
        if games:
            self.folder.write_games(tally.rounds, games)
        unseen = self._measure(games) if games and trained else None
        self.window.add(games)
        self.window.shrink(self._window_size())
        tally.hours += (time.process_time() - started + seconds_elsewhere) / 3600
        if unseen:
            self.note(
                Losses(*np.mean(trained, axis=0)),
                unseen,
                game_length=sum(len(game.moves) for game in games) / len(games),
                distinct_games=len({(game.size, *game.moves) for game in games}) / len(games),
            )
        self.save()

    def _window_size(self) -> int:
        wanted = max(3 * self.schedule.least_window, int(self.tally.positions * WINDOW_SHARE))
        return min(wanted, MOST_WINDOW)

    def _recent_games(self) -> Window:
        window, first, positions = Window(), self.tally.rounds + 1, 0
        while first > 1 and positions < self._window_size():
            first -= 1
            positions += positions_in(self.folder.read_games(first))
        for round_number in range(first, self.tally.rounds + 1):
            window.add(self.folder.read_games(round_number))
        return window

    def _learn(self, random: np.random.Generator, stop: threading.Event) -> list[Losses]:
        schedule = self.schedule
        # A run that has moved without its games first plays enough not to learn them by heart.
        if self.window.positions < max(schedule.least_window, self._window_size() // 8):
            return []
        trained: list[Losses] = []
        rate = schedule.rate(self.tally.hours)
        while (
            len(trained) * schedule.batch < self._unlearnt * schedule.passes and not stop.is_set()
        ):
            trained.append(self.learner.step(self.window.batch(schedule.batch, random), rate))
            self.tally.samples += schedule.batch
        return trained

    def _measure(self, games: list[PlayedGame]) -> Losses:
        unseen = Window()
        unseen.add(games)
        batches = [unseen.batch(self.schedule.batch, self.random) for _ in range(6)]
        return Losses(*np.mean([self.learner.measure(batch) for batch in batches], axis=0))
