"""The steps that change a network's weights, and their running average."""

from typing import Any, cast

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from model_runtime.network import Network
from model_runtime.training.schedule import rate_factor

AVERAGE_FROM = 0.1  # of all steps; before it the weights are still far from any use
AVERAGE_SPAN = 0.1  # of all steps
AVERAGE_EVERY = 4  # steps


class Optimiser:
    def __init__(self, network: Network[Any], steps: float, averaging: bool) -> None:
        self._network = network
        self._weights = [p for p in network.parameters() if p.requires_grad]
        encoder, size = network.encoder.pretrained, network.encoder.size
        heads = [p for p in self._weights if not any(p is q for q in encoder)]
        self._rates = (3e-4 if size < 20e6 else 1.5e-4 if size < 50e6 else 1e-4, network.rate)
        self._adam = torch.optim.AdamW([{"params": encoder}, {"params": heads}], fused=True)
        decay = max(0, 1 - AVERAGE_EVERY / (AVERAGE_SPAN * steps))
        mix = get_ema_multi_avg_fn(decay)  # type: ignore[no-untyped-call]
        self._average = AveragedModel(network, multi_avg_fn=mix) if averaging else None
        self._steps = 0

    @property
    def settled(self) -> Network[Any]:
        """The network to read with: the average, once there is one."""
        average = self._average
        if average and average.n_averaged:
            return cast(Network[Any], average.module)
        return self._network

    def step(self, loss: Tensor, done: float) -> None:
        for group, rate in zip(self._adam.param_groups, self._rates, strict=True):
            group["lr"] = rate * rate_factor(done)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0, foreach=True)
        self._adam.step()
        self._adam.zero_grad()
        self._steps += 1
        if self._average and done > AVERAGE_FROM and self._steps % AVERAGE_EVERY == 0:
            self._average.update_parameters(self._network)
