import shutil
import threading

import numpy as np
import pytest
from support.cli import run
from support.workers import Threads

from maillon import Board, Engine, read_games
from maillon.training import TrainingError
from maillon.training.folder import RunFolder, read_checkpoint
from maillon.training.schedule import RECIPE, Schedule, Stage

torch = pytest.importorskip("torch")

from maillon.training import train  # noqa: E402
from maillon.training.learner import Learner  # noqa: E402
from maillon.training.model import Model  # noqa: E402
from maillon.training.run import Run  # noqa: E402
from maillon.training.samples import Window  # noqa: E402

TINY = Schedule(
    stages=(Stage(1, {5: 1, 6: 1}, 4, channels=16),),
    rates=((0, 4e-3),),
    blocks=1,
    batch=16,
    passes=1,
    round_positions=(40, 40),
    least_window=30,
    first_snapshot=1e-9,
    gauge_size=4,
    gauge_games=2,
    gauge_visits=2,
)


def train_rounds(folder, rounds, **options):
    stop = threading.Event()

    def progress(tally):
        if tally.rounds >= rounds:
            stop.set()

    return train(folder, schedule=TINY, seed=1, progress=progress, stop=stop, **options)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    train_rounds(folder, 3, threads=2)
    return RunFolder(folder)


@pytest.fixture
def copy(trained, tmp_path):
    return RunFolder(shutil.copytree(trained.path, tmp_path / "copy"))


def test_workers_play_the_games_that_a_run_learns_from(tmp_path):
    with Threads(2) as workers:
        tally = train_rounds(tmp_path, 3, workers=workers)
    assert workers.jobs == 6
    assert tally.positions >= 3 * 40
    assert tally.steps > 0


def test_a_run_leaves_a_network_that_plays_its_curves_and_its_games(trained, tmp_path):
    tally = read_checkpoint(trained.checkpoint)[1]
    assert tally.steps > 0
    assert tally.ratings[1]["games"] == 2
    assert Engine(1, network=trained.network).choose(Board(4)) in Board(4).legal_moves()
    assert "<svg" in trained.curves.read_text()
    result = run("train", trained.path, "--export", tmp_path / "games.sgf", "--json")
    assert result.json["games"] == len(list(read_games(tmp_path / "games.sgf"))) == tally.games


def test_learning_lowers_the_loss_and_resumes_exactly(games):
    torch.manual_seed(0)
    window = Window()
    window.add(games)
    batch = window.batch(16, np.random.default_rng(0))
    learner = Learner(Model(1, 16))
    first, *_, last = (learner.step(batch, 0.02) for _ in range(40))
    assert last.policy < first.policy - 0.3
    assert last.value < first.value

    resumed = Learner.from_tensors(learner.tensors(), learner.steps)
    learner.step(batch, 0.02)
    resumed.step(batch, 0.02)
    expected, found = learner.tensors(), resumed.tensors()
    assert expected.keys() == found.keys()
    assert all(np.array_equal(expected[name], found[name]) for name in expected)


def test_a_resumed_run_has_its_games_and_plays_new_ones(copy):
    # What a kill leaves: the games of a round that has no checkpoint.
    (copy.games / "000004.npz").write_bytes(b"cut short")
    resumed = Run(copy, TINY, seed=1)
    assert resumed.window.positions >= 3 * TINY.least_window
    resumed.play_round(1, threading.Event())
    played = [(game.size, *game.moves[:2]) for game in copy.read_games(4)]
    assert played[0] not in [(game.size, *game.moves[:2]) for game in copy.read_games(1)]


def test_a_checkpoint_alone_continues_on_another_machine(trained, tmp_path):
    before = read_checkpoint(trained.checkpoint)[1]
    after = train_rounds(tmp_path, 5, start=trained.checkpoint)
    assert after.steps > before.steps
    assert after.hours > before.hours


def test_a_later_stage_grows_the_network(copy):
    wider = Schedule(**vars(TINY) | {"stages": (Stage(1, {5: 1}, 4, channels=32, blocks=4),)})
    Run(copy, wider).play_round(1, threading.Event())
    model = Run(copy, wider).learner.model
    assert (len(model.blocks), model.channels) == (4, 32)


@pytest.mark.parametrize("name", ["checkpoint.safetensors", "games/000003.npz"])
def test_a_damaged_file_is_named_and_left_alone(copy, name):
    (copy.path / name).write_bytes((copy.path / name).read_bytes()[:200])
    result = run("train", copy.path)
    assert result.code == 2
    assert name.split("/")[-1] + " is damaged" in result.stderr
    assert (copy.path / name).stat().st_size == 200


def test_two_processes_cannot_share_a_run(copy):
    import filelock

    with filelock.FileLock(copy.path / "lock"), pytest.raises(TrainingError, match="another"):
        train(copy.path)


def test_the_recipe_only_ever_widens_and_ends_with_the_rate_near_zero():
    channels = [stage.channels for stage in RECIPE.stages]
    assert channels == sorted(channels)
    assert RECIPE.rate(RECIPE.hours) < RECIPE.rate(0) / 100


def test_a_run_longer_than_the_recipe_learns_again_and_ends_settled(tmp_path, monkeypatch):
    short = Schedule(**vars(TINY) | {"rates": ((0, 4e-3), (0.5, 1e-3), (1, 1e-5))})
    longer = short.lasting(3)
    assert (longer.hours, longer.rate(0.7), longer.rate(3)) == (3, short.rate(0.7), 1e-5)
    assert longer.rate(1.1) == pytest.approx(1e-3)
    assert short.lasting(0.7) == short.lasting(None) == short

    followed, stop = [], threading.Event()
    monkeypatch.setattr("maillon.training.session.RECIPE", short)
    monkeypatch.setattr(
        Run, "play_round", lambda run, *_: (followed.append(run.schedule), stop.set())
    )
    train(tmp_path, 3, stop=stop)
    assert followed == [longer]


def test_a_finished_run_says_how_to_go_on(trained, tmp_path):
    result = run("train", tmp_path, "--start", trained.checkpoint, "--hours", "1e-9")
    assert result.code == 0
    assert "give more with --hours" in result.stderr
    assert RunFolder(tmp_path).network.exists()
