"""Dropout for a processor, where drawing new masks would take a sixth of each training step."""

from functools import lru_cache

import torch
from torch import Tensor, nn

RATE = 0.1
_PLACES = 1 << 20


class PooledDropout(nn.Module):
    """Each mask is a slice, from a random place, of one long mask that was drawn once."""

    p = 0.0  # attention layers read this, to draw masks of their own

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        size, start = values.numel(), int(torch.randint(_PLACES, ()))
        pool = _pool(_PLACES * (2 + size // _PLACES), values.dtype)
        return values * pool[start : start + size].view(values.shape)


@lru_cache(8)
def _pool(size: int, dtype: torch.dtype) -> Tensor:
    kept = torch.rand(size, generator=torch.Generator().manual_seed(0)) >= RATE
    return kept.to(dtype) / (1 - RATE)
