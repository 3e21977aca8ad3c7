"""Training on a GPU. Without one, Triton's interpreter runs its kernels, on fewer boards."""

import importlib.util
import os
import threading

import numpy as np
import pytest
from safetensors.numpy import load_file
from support import brute

from maillon.engine import Engine, arrays
from maillon.engine.engine import SHIPPED_NETWORK
from maillon.rules import Board, Cell, Color
from maillon.training import TrainingError, samples
from maillon.training.schedule import Schedule, Stage

torch = pytest.importorskip("torch")
if not importlib.util.find_spec("triton"):
    pytest.skip("Triton is for Linux", allow_module_level=True)
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
os.environ["TRITON_INTERPRET"] = str(int(DEVICE == "cpu"))

from maillon.training import train  # noqa: E402
from maillon.training.gpu import features, network, run, search, selfplay, window  # noqa: E402
from maillon.training.gpu.rounding import rounded  # noqa: E402
from maillon.training.learner import Batch  # noqa: E402
from maillon.training.model import Model, to_input  # noqa: E402


@pytest.fixture(autouse=True)
def _seeded_and_uncompiled():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    with torch.compiler.set_stance("force_eager" if DEVICE == "cpu" else "default"):
        yield


def random_views(size, densities):
    random = np.random.default_rng(size)
    densities = np.repeat(densities, 1 if DEVICE == "cpu" else 300)[:, None, None]
    shape = len(densities), size, size
    return ((random.random(shape) < densities) * random.integers(1, 3, shape)).astype(np.int8)


def board_of(view):
    black, white = ([Cell(c, r) for r, c in np.argwhere(view == n).tolist()] for n in (1, 2))
    return Board(len(view)).setup(black, white)


def kernel_features(views):
    return torch.from_numpy(arrays.features(views.numpy()).astype(np.int8))


def in_floats(model):
    """What `network.Network` computes, at a speed that allows whole games on a processor."""

    @torch.no_grad()
    def predict(views):
        planes = kernel_features(views)
        output = model(to_input(planes.numpy()))
        return network.judged(planes, output.value, output.policy)

    return predict


@pytest.fixture
def clueless(monkeypatch):
    """It knows only when a game is over."""
    monkeypatch.setattr(selfplay, "features", kernel_features)
    return lambda views: network.judged(
        kernel_features(views), torch.zeros(len(views)), torch.zeros(views.shape).flatten(1)
    )


@pytest.mark.parametrize(("size", "densities"), [(4, [0.3, 1]), (8, [0.25]), (16, [0.8])])
def test_the_features_are_the_kernels(size, densities):
    views = random_views(size, densities)
    found = features.features(torch.tensor(views, device=DEVICE))
    assert (found.cpu().numpy() == arrays.features(views)).all()


def test_the_network_in_integers_is_the_model(monkeypatch):
    if DEVICE == "cpu":
        monkeypatch.setattr(network, "features", kernel_features)
    model = Model.from_weights(load_file(SHIPPED_NETWORK))
    views = torch.tensor(random_views(6, [0.1, 0.2, 0.3]))
    expected = in_floats(model)(views)
    found = network.Network(model.to(DEVICE))(views.to(DEVICE))
    assert (found.values.cpu() - expected.values).abs().mean() < 0.04
    assert (found.logits.cpu() - expected.logits).abs().mean() < 0.1 * expected.logits.std()


def test_rounded_learning_follows_the_true_gradient():
    model, planes = Model(3, 32).to(DEVICE), torch.rand(4, 32, 5, 5, device=DEVICE)
    outputs = model(planes), model(planes, rounded)
    exact, rough = (torch.autograd.grad(o.policy.sum(), model.stem.weight)[0] for o in outputs)
    assert not torch.equal(outputs[0].policy, outputs[1].policy)
    assert torch.cosine_similarity(exact.flatten(), rough.flatten(), 0) > 0.99


def test_the_search_finds_wins_that_are_three_plies_deep(clueless):
    random, views, winning = np.random.default_rng(0), [], []
    while len(views) < 12:
        view = random.permutation([0] * 4 + [1, 2] * 6).astype(np.int8).reshape(4, 4)
        board = board_of(view)
        if not board.is_over and not any(board.play(cell).is_over for cell in board.empty):
            moves = brute.winning_moves(board)
            if len(moves) == 1:
                views.append(view)
                winning += map(board.shape.index, moves)
    views = torch.tensor(np.stack(views))
    choice = search.search(clueless, views, 160, torch.zeros(len(views), dtype=torch.bool))
    assert choice.moves.tolist() == winning
    assert (choice.policies.argmax(1) == choice.moves).all()
    assert (choice.values > 0).all()
    assert not choice.policies[views.flatten(1) != 0].any()


def test_value_targets_are_those_of_the_processors_games(games):
    for game in games:
        played, policies = game.moves[game.opening :], game.policies[:-1]
        likings = policies[np.arange(len(played)), played] / policies.max(axis=1)
        padded = (torch.tensor([*row, *[0.3] * 9][:40])[None] for row in (game.values, likings))
        values, likings = (row[:, : len(played) + 5] for row in padded)
        left = len(played) - torch.arange(len(played) + 5)[None]
        stones = len(game.moves) - left
        found = selfplay.value_targets(values, likings, stones, left, game.size)[0]
        assert found[: len(played) + 1].numpy() == pytest.approx(
            samples.value_targets(game), abs=1e-4
        )


def test_a_games_samples_are_in_each_movers_view(clueless):
    games, ended = selfplay.Games(clueless, 4, 1, torch.device("cpu")), 0
    while ended < 6:
        if (game := games.advance(clueless, 16)) is None:
            continue
        ended += 1
        for view, following in zip(game.views, game.views[1:], strict=False):
            assert (search.exchanged(following) - view).flatten().sort().values[-2:].tolist() == [
                0,
                1,
            ]
        assert torch.equal(game.replies[:-1], game.policies[1:].transpose(1, 2))
        assert torch.equal(game.chains[:-1], search.exchanged(game.chains[1:]))
        mover_wins = brute.winner(board_of(game.views[-1].numpy())) is Color.BLACK
        assert (game.values[-1] > 0) == mover_wins
        assert set(game.chains[-1].unique().tolist()) == {0, 1 if mover_wins else 2}
        assert not game.chains[-1][game.views[-1] == (2 if mover_wins else 1)].any()


def test_the_window_gives_the_newest_and_turns_all_parts_alike():
    kept = window.Window(10)
    for first in range(0, 28, 7):
        numbers = torch.arange(first, first + 7)
        boards = numbers[:, None, None] * torch.tensor([[1, 0], [0, 0]])
        kept.add(Batch(boards, numbers, boards, boards, boards))
    batch = kept.batch(400, least=3)
    assert set(batch.values.tolist()) == set(range(21, 28))
    assert (batch.views.sum((1, 2)) == batch.values).all()
    assert (batch.views[:, 0, 0] > 0).sum() == 200
    assert all(torch.equal(batch.views, part) for part in batch[2:])


SMALL = Schedule((Stage(1, {3: 1, 4: 1}, 16),), ((0, 4e-3),), blocks=1, batch=32, least_window=32)


def test_a_run_learns_and_resumes_and_the_engine_plays_its_network(tmp_path, monkeypatch):
    card = run.Card("cpu", cells=200, window=2000, round_seconds=0.5, precision=torch.float32)
    monkeypatch.setattr(run, "CARD", card)
    monkeypatch.setattr(run, "Network", in_floats)
    for module in (run, selfplay):
        monkeypatch.setattr(module, "features", kernel_features)

    def trained_for(steps):
        stop = threading.Event()
        enough = lambda tally: tally.steps >= steps and tally.curves and stop.set()  # noqa: E731
        return train(tmp_path, gpu=True, schedule=SMALL, seed=1, progress=enough, stop=stop)

    first = trained_for(1)
    second = trained_for(first.steps + 200)
    assert second.gpu_hours > first.gpu_hours > 0
    assert second.curves[-1]["policy_loss"] < 1.7  # A guess would cost about 2.
    engine = Engine(network=tmp_path / "network.safetensors", level="club")
    assert engine.choose(Board(4)) in Board(4).legal_moves()


@pytest.mark.skipif(DEVICE == "cuda", reason="there is one")
def test_a_machine_without_a_gpu_is_told_so(tmp_path):
    with pytest.raises(TrainingError, match="no NVIDIA GPU"):
        train(tmp_path, gpu=True)
