"""Many games of one size, each replaced when it ends, and the samples that they leave."""

import torch
from torch import Tensor
from torch.nn import functional

from maillon.engine.arrays import ROUTE_PLANE, SELF_PLAY
from maillon.training.gpu.features import features
from maillon.training.gpu.search import Predict, after, exchanged, search
from maillon.training.learner import Batch
from maillon.training.samples import FAR, NEAR, OPENING, own_share

PLAYED_OUT = 0.05
"""The share of games that go on until a chain is whole: only they test the network's beliefs."""
STRAY = 0.01
"""The chance of playing any candidate, so that the network also knows what follows a mistake."""
OPENINGS_LAST = 16
"""The plies between two draws of openings."""


class Games:
    """The records are by game and ply."""

    def __init__(self, predict: Predict, size: int, count: int, device: torch.device) -> None:
        self._size, self._turns, self.just_ended = size, 0, 0
        with device:
            self._views = torch.zeros(count, size * size + 1, size, size, dtype=torch.int8)
            self._policies = torch.zeros_like(self._views, dtype=torch.float16)
            self._values, self._likings = torch.zeros(2, count, size * size + 1)
            self._plies, self._agreed, self._exploring = torch.zeros(3, count, dtype=torch.long)
            self._played_out = torch.zeros(count, dtype=torch.bool)
            self._all = torch.arange(count)
        self._now = torch.zeros_like(self._views[:, 0])
        self._openings = self._draw_openings(predict)
        self._begin(self._all)

    def advance(self, predict: Predict, simulations: int) -> Batch | None:
        """Make a move in every game. The samples are those of the games that end."""
        choice = search(predict, self._now, simulations, self._plies < self._exploring)
        any_one = torch.randint_like(self._all, SELF_PLAY.considered)
        strays = torch.rand_like(choice.values) < STRAY
        moves = torch.where(strays, choice.candidates[self._all, any_one], choice.moves)
        liking = choice.policies[self._all, moves] / choice.policies.amax(1).clamp(min=1e-6)

        same_leader = choice.values * self._values[self._all, self._plies - 1] < 0
        hopeless = choice.values.abs() >= SELF_PLAY.hopeless
        self._agreed = (self._agreed * same_leader + 1) * hopeless
        here = self._all, self._plies
        self._views[here], self._policies[here] = (
            self._now,
            choice.policies.view_as(self._now).half(),
        )
        self._values[here], self._likings[here] = choice.values, liking
        self._now, self._plies = after(self._now, moves), self._plies + 1

        self._turns += 1
        if self._turns % OPENINGS_LAST == 0:
            self._openings = self._draw_openings(predict)
        resigned = (self._agreed >= SELF_PLAY.hopeless_plies) & ~self._played_out
        ended = (choice.over | resigned).nonzero()[:, 0]
        self.just_ended = len(ended)
        if not len(ended):
            return None
        samples = self._samples(ended)
        self._begin(ended)
        return samples

    def _draw_openings(self, predict: Predict) -> Tensor:
        """One random stone in half, and two or three in the others. Even ones are likelier."""
        views = torch.zeros_like(self._now).repeat(4, 1, 1)
        cells = torch.rand(len(views), self._size**2, device=views.device)
        stones = torch.randint(4, (len(views), 1, 1), device=views.device).clamp(min=1)
        for stone in range(3):
            moves = cells.uniform_().masked_fill(views.flatten(1) != 0, -1).argmax(1)
            views = torch.where(stone < stones, after(views, moves), views)
        chances = 0.05 + (1 - predict(views).values.abs()) ** 2
        return views[chances.multinomial(len(views), replacement=True)]

    def _begin(self, games: Tensor) -> None:
        self._now[games] = self._openings[torch.randint_like(games, len(self._openings))]
        self._plies[games] = self._agreed[games] = torch.zeros_like(games)
        self._exploring[games] = 1 + torch.randint_like(games, self._size)
        self._played_out[games] = torch.rand(len(games), device=games.device) < PLAYED_OUT

    def _samples(self, games: Tensor) -> Batch:
        last, values = self._plies[games] - 1, self._values[games]
        plies_left = last[:, None] - torch.arange(values.shape[1], device=games.device)
        stones = self._views[games, last].count_nonzero((1, 2))[:, None] - plies_left
        targets = value_targets(values, self._likings[games], stones, plies_left, self._size)

        # The winner's route as the last mover sees it, and then as the other player does.
        final = self._views[games, last]
        won = (self._values[games, last] > 0)[:, None, None]
        winners_view = torch.where(won, final, exchanged(final))
        route = (features(winners_view)[..., ROUTE_PLANE] > 0).to(torch.int8)
        route = torch.where(won, route, exchanged(route))
        routes = torch.stack([route, exchanged(route)], 1)

        which, plies = (plies_left >= 0).nonzero().unbind(1)
        game, left = games[which], plies_left[which, plies]
        replies = (
            self._policies[game, plies + (left > 0)].transpose(1, 2) * (left > 0)[:, None, None]
        )
        views, policies = self._views[game, plies], self._policies[game, plies]
        return Batch(views, targets[which, plies], policies, replies, routes[which, left % 2])


def value_targets(
    values: Tensor, likings: Tensor, stones: Tensor, plies_left: Tensor, size: int
) -> Tensor:
    """Those of `samples.value_targets`, by game and ply. The last ply's leader has won."""
    losses = values + functional.pad(values[:, 1:], (0, 1))
    refunds = torch.where(plies_left > 0, (1 - 2 * likings).clamp(min=0) * losses, 0)
    results = values.sign() * (plies_left == 0)

    def run_back(horizon: float) -> Tensor:
        trust = 1 - stones * own_share(size, horizon)
        # A target is `own` plus `share` of the one `step` plies on. Each turn doubles the step.
        own = (1 - trust) * values + trust * (refunds + results)
        share, step = -trust * (plies_left > 0), 1
        while step < values.shape[1]:
            own = own + share * functional.pad(own[:, step:], (0, step))
            share, step = share * functional.pad(share[:, step:], (0, step)), 2 * step
        return own

    fullness = (stones / (OPENING * size**2)).clamp(max=1)
    return run_back(FAR).lerp(run_back(NEAR), fullness).clamp(-1, 1)
