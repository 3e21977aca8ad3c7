"""The Gumbel search of kernel/network/selfplay.cpp, for many positions in step.

Each candidate move has a tree of its own, so that all are searched in one batch and halving them
only drops rows. Nothing is proved but finished games, and no tree is kept for the next move.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from maillon.engine.arrays import SELF_PLAY
from maillon.training.gpu.network import Prediction

EDGES = 6
"""The moves that a node below the root may try. It seldom has visits enough for more."""
NEVER = -1e4
"""The logit of an occupied cell."""

Predict = Callable[[Tensor], Prediction]


class Choice(NamedTuple):
    """By board."""

    moves: Tensor
    candidates: Tensor
    """The legal moves that were tried, repeated if there are too few."""
    policies: Tensor
    values: Tensor
    over: Tensor


def after(views: Tensor, moves: Tensor) -> Tensor:
    """The next mover's views. A move on a stone, which only a full board leaves, is a pass."""
    cells, moves = views.flatten(1), moves[:, None]
    cells = cells.scatter(1, moves, cells.gather(1, moves).clamp(min=1))
    return exchanged(cells.view_as(views))


def exchanged(views: Tensor) -> Tensor:
    """The other player's views of the same boards."""
    return (-views % 3).transpose(-1, -2).contiguous()


def _evaluate(predict: Predict, views: Tensor) -> Prediction:
    """With logarithms of priors for logits. Half the time it looks from the far side."""
    if torch.rand(()) < 0.5:
        values, logits = predict(views)
    else:
        values, logits = predict(views.flip(1, 2))
        logits = logits.flip(1)
    logits = (logits / SELF_PLAY.softness).masked_fill(views.flatten(1) != 0, NEVER)
    return Prediction(values, logits.log_softmax(1))


class _Trees:
    """Tensors are by tree and node, and then by edge. Every visit adds one node to every tree."""

    def __init__(self, predict: Predict, roots: Tensor, nodes: int) -> None:
        count, device = len(roots), roots.device
        self._predict, self._used = predict, 0
        self._views = roots.new_zeros(count, nodes, *roots.shape[1:])
        self._visits = torch.zeros(count, nodes, device=device)
        self._totals = torch.zeros_like(self._visits)
        # The sign with which a node's value counts for itself and for each node above it.
        self._paths = torch.zeros(count, nodes, nodes, device=device)
        self._priors = torch.zeros(count, nodes, EDGES, device=device)
        self._moves = torch.zeros_like(self._priors, dtype=torch.long)
        self._children = torch.zeros_like(self._moves)
        self._add(roots)

    def values(self) -> Tensor:
        """For the player who moved to each root."""
        return -self._totals[:, 0] / self._visits[:, 0]

    def keep(self, trees: Tensor) -> None:
        self._views, self._paths = self._views[trees], self._paths[trees]
        self._visits, self._totals = self._visits[trees], self._totals[trees]
        self._priors, self._moves = self._priors[trees], self._moves[trees]
        self._children = self._children[trees]

    def visit(self) -> None:
        used = self._used
        trees = torch.arange(len(self._views), device=self._views.device)
        edges = self._preferred_edges()
        below = self._children[:, :used].gather(2, edges[..., None])[..., 0]
        # A node whose preferred edge is new leads to itself. Each turn doubles the steps taken.
        below = torch.where(below > 0, below, torch.arange(used, device=below.device))
        for _ in range((used - 1).bit_length()):
            below = below.gather(1, below)
        leaves = below[:, 0]
        edge = edges[trees, leaves]
        self._children[trees, leaves, edge] = torch.full_like(leaves, used)
        self._paths[:, used] = -self._paths[trees, leaves]
        self._add(after(self._views[trees, leaves], self._moves[trees, leaves, edge]))

    def _preferred_edges(self) -> Tensor:
        """PUCT, at every node at once."""
        children, priors = self._children[:, : self._used], self._priors[:, : self._used]
        visits = self._visits[:, : self._used]
        values, tried = self._totals[:, : self._used] / visits, children > 0

        def of_children(figures: Tensor) -> Tensor:
            return figures.gather(1, children.flatten(1)).view_as(children)

        guesses = values - SELF_PLAY.untried_penalty * (priors * tried).sum(2).sqrt()
        appeal = torch.where(tried, -of_children(values), guesses[..., None])
        reach = SELF_PLAY.exploration * visits.sqrt()[..., None]
        appeal += reach * priors / (1 + of_children(visits) * tried)
        return appeal.masked_fill(priors == 0, -math.inf).argmax(2)

    def _add(self, views: Tensor) -> None:
        node, self._used = self._used, self._used + 1
        values, logits = _evaluate(self._predict, views)
        best, self._moves[:, node] = logits.topk(EDGES)
        self._views[:, node], self._priors[:, node] = views, best.exp()
        self._paths[:, node, node].fill_(1)
        self._visits += self._paths[:, node].abs()
        self._totals += self._paths[:, node] * values[:, None]


def search(predict: Predict, views: Tensor, simulations: int, exploring: Tensor) -> Choice:
    """Noise picks the move where `exploring`. Elsewhere it only adds to the favourites."""
    estimates, priors = _evaluate(predict, views)
    noise = -torch.empty_like(priors).exponential_().log()
    favoured = priors >= priors.topk(SELF_PLAY.favourites).values[:, -1:]
    scores = priors + noise + 100 * (favoured & ~exploring[:, None])
    candidates = scores.topk(SELF_PLAY.considered).indices
    legal = views.flatten(1).gather(1, candidates) == 0
    candidates = torch.where(legal, candidates, candidates[:, :1])
    noise *= exploring[:, None]
    tried = torch.zeros_like(favoured).scatter(1, candidates, True)

    rounds = _rounds(simulations)
    roots = after(views.repeat_interleave(SELF_PLAY.considered, 0), candidates.flatten())
    trees = _Trees(predict, roots, sum(rounds))
    left, values = candidates, torch.zeros_like(priors)
    firsts = torch.arange(len(views), device=views.device)[:, None]
    for visits in [rounds[0] - 1, *rounds[1:]]:
        for _ in range(visits):
            trees.visit()
        values.scatter_(1, left, trees.values().view_as(left))
        improved = priors + _gains(values, tried, tried & ~favoured, estimates)
        better = (improved + noise).gather(1, left).topk(left.shape[1] // 2).indices
        trees.keep((firsts * left.shape[1] + better).flatten())
        left = left.gather(1, better)

    over, policies = estimates.abs() == 1, improved.softmax(1)
    found = (policies * values).sum(1) / (policies * tried).sum(1).clamp(min=1e-30)
    found = torch.where(over, estimates, found)
    return Choice(left[:, 0], candidates, policies * ~over[:, None], found, over)


def _rounds(simulations: int) -> list[int]:
    """The visits to each candidate in each round of halving."""
    visits = []
    for rounds in range(SELF_PLAY.considered.bit_length() - 1, 0, -1):
        visits.append(max(1, simulations // rounds // 2**rounds))
        simulations -= visits[-1] * 2**rounds
    return visits


def _gains(values: Tensor, tried: Tensor, drawn: Tensor, estimates: Tensor) -> Tensor:
    """What the search adds to each logit. The moves that chance drew speak for the untried."""
    lowest = values.masked_fill(~tried, 1).amin(1)
    highest = values.masked_fill(~tried, -1).amax(1)
    mean = (values * drawn).sum(1) / drawn.sum(1)
    untried = torch.where(drawn.any(1), mean, torch.minimum(lowest, estimates))
    spread = highest - lowest + SELF_PLAY.least_range
    rate = (SELF_PLAY.logit_range / spread).clamp(min=SELF_PLAY.least_logits_per_value)
    return rate[:, None] * torch.where(tried, values, untried[:, None])
