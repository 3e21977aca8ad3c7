"""Gradient steps, and the running average of the weights that plays."""

import copy
from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from maillon.engine.arrays import Floats, features
from maillon.training.model import Activated, Model, Output, activated, deepened, to_input, widened
from maillon.training.samples import Samples

WARM_UP_STEPS = 50
WEIGHT_DECAY = 0.06
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""Where the processor has them, 16 bits are faster, and still finer than the kernel's 8."""


class Losses(NamedTuple):
    """Cross-entropies, in nats."""

    policy: float
    value: float
    reply: float
    chain: float


LOSS_WEIGHTS = Losses(policy=1.0, value=2.0, reply=0.15, chain=2.0)


class Batch(NamedTuple):
    """`Samples`, as tensors."""

    views: Tensor
    values: Tensor
    policies: Tensor
    replies: Tensor
    chains: Tensor

    @classmethod
    def of(cls, samples: Samples) -> "Batch":
        return cls(*map(torch.from_numpy, samples))


def losses(output: Output, batch: Batch) -> Tensor:
    """In the order of `Losses`."""
    occupied = (batch.views != 0).flatten(1)

    def of_moves(logits: Tensor, targets: Tensor) -> Tensor:
        return functional.cross_entropy(logits.masked_fill(occupied, -1e4), targets.flatten(1))

    chains = batch.chains.flatten(1)
    of_odds = functional.binary_cross_entropy_with_logits
    return torch.stack(
        [
            of_moves(output.policy, batch.policies.float()),
            of_odds(output.value, (batch.values + 1) / 2),
            of_moves(output.reply, batch.replies.float()),
            of_odds(output.chain, torch.stack([chains == 1, chains == 2], dim=-1).float()),
        ]
    )


class Learner:
    """Muon trains the hidden matrices, and AdamW the biases and the last layers."""

    def __init__(self, model: Model, average: Model | None = None, steps: int = 0) -> None:
        self.model = model
        self.average = average or copy.deepcopy(model)
        self.steps = steps
        self._loss_weights = model.stem.bias.new_tensor(LOSS_WEIGHTS)
        matrices = [p for p in model.parameters() if p.ndim == 2 and len(p) >= model.channels]
        others = [p for p in model.parameters() if p.ndim == 1 or len(p) < model.channels]
        self._optimisers: list[torch.optim.Optimizer] = [
            torch.optim.Muon(
                matrices, weight_decay=WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]

    def step(self, batch: Samples, rate: float) -> Losses:
        planes = to_input(features(batch.views)).to(PRECISION)
        return Losses(*self.learn(planes, Batch.of(batch), rate).tolist())

    def learn(
        self, planes: Tensor, batch: Batch, rate: float, through: Activated = activated
    ) -> Tensor:
        """The same step on any device, which it does not wait for."""
        self.steps += 1
        parts = losses(self.model(planes, through), batch)
        self.model.zero_grad()
        torch.autograd.backward(parts @ self._loss_weights)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / WARM_UP_STEPS)
            optimiser.step()
        # Averaging removes the noise of the last steps, as lowering the rate would, so the run
        # has a network worth shipping wherever it is stopped.
        share = 1 / min(1 + self.steps / 20, 500)
        with torch.no_grad():
            torch._foreach_lerp_([*self.average.parameters()], [*self.model.parameters()], share)
        return parts.detach()

    @torch.no_grad()
    def measure(self, batch: Samples) -> Losses:
        """The losses of the averaged weights, with nothing learnt."""
        output = self.average(to_input(features(batch.views)))
        return Losses(*losses(output, Batch.of(batch)).tolist())

    def grown(self, blocks: int, channels: int) -> "Learner":
        """With no steps counted, the rate warms up again and the average starts afresh."""
        model = widened(deepened(Model.from_weights(self.average.weights()), blocks), channels)
        return Learner(model.to(self._loss_weights.device))

    def tensors(self) -> dict[str, Floats]:
        """Everything that `from_tensors` needs to carry on exactly."""
        tensors = {f"model/{name}": array for name, array in self.model.weights().items()}
        tensors |= {f"average/{name}": array for name, array in self.average.weights().items()}
        for name, parameter in self.model.named_parameters():
            for optimiser in self._optimisers:
                for key, tensor in optimiser.state.get(parameter, {}).items():
                    tensors[f"optimiser/{name}/{key}"] = tensor.cpu().numpy().copy()
        return tensors

    @classmethod
    def from_tensors(
        cls, tensors: Mapping[str, Floats], steps: int, device: str = "cpu"
    ) -> "Learner":
        def under(prefix: str) -> dict[str, Floats]:
            return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}

        model = Model.from_weights(under("model/")).to(device)
        learner = cls(model, Model.from_weights(under("average/")).to(device), steps)
        names = {parameter: name for name, parameter in model.named_parameters()}
        for optimiser in learner._optimisers:
            for parameter in optimiser.param_groups[0]["params"]:
                state = under(f"optimiser/{names[parameter]}/")
                optimiser.state[parameter] = {
                    key: torch.tensor(v, device=device) for key, v in state.items()
                }
        return learner
