"""Reductions over groups of rows, which let the layers work without padding."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

from model_runtime.batch import ranges


def on(like: Tensor, array: np.ndarray) -> Tensor:
    """The array as a tensor on the same device as `like`."""
    tensor = torch.from_numpy(np.ascontiguousarray(array))
    # A copy from memory that is not pinned may wait for the GPU.
    return tensor.pin_memory().to(like.device, non_blocking=True) if like.is_cuda else tensor


def fetch(*tensors: Tensor) -> list[np.ndarray]:
    """The tensors as arrays, for one wait on a GPU."""
    copies = [tensor.detach().to("cpu", non_blocking=True) for tensor in tensors]
    if any(tensor.is_cuda for tensor in tensors):
        torch.cuda.current_stream().synchronize()
    return [copy.numpy() for copy in copies]


def rows(values: Tensor, index: np.ndarray) -> Tensor:
    """`values[index]`, with a quicker backward pass."""
    return values.index_select(0, on(values, index))


def group_sum(values: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, d] -> [groups, d]."""
    return values.new_zeros(groups, *values.shape[1:]).index_add(0, on(values, group), values)


def weighted_sum(values: Tensor, weights: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, d] and [rows] -> [groups, d]."""
    order = np.argsort(group, kind="stable")
    offsets = on(values, group[order].searchsorted(np.arange(groups)))
    return embedding_bag(
        on(values, order), values, offsets, mode="sum", per_sample_weights=rows(weights, order)
    )


def group_mean(values: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, d] -> [groups, d]. An empty group gives zeros."""
    sizes = np.bincount(group, minlength=groups).clip(1)
    return group_sum(values, group, groups) / on(values, sizes[:, None])


def group_max(values: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, ...] -> [groups, ...]. An empty group gives zeros."""
    index = on(values, group).view(-1, *[1] * (values.dim() - 1)).expand_as(values)
    return values.new_zeros(groups, *values.shape[1:]).scatter_reduce(
        0, index, values, "amax", include_self=False
    )


def group_logsumexp(values: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, ...] -> [groups, ...]."""
    peak = group_max(values.detach(), group, groups)
    total = group_sum((values - rows(peak, group)).exp(), group, groups)
    return total.clamp_min(1e-30).log() + peak


def group_softmax(values: Tensor, group: np.ndarray, groups: int) -> Tensor:
    """[rows, ...] -> [rows, ...], which sum to one in each group."""
    return (values - rows(group_logsumexp(values, group, groups), group)).exp()


def range_mean(values: Tensor, start: np.ndarray, stop: np.ndarray) -> Tensor:
    """The mean of `values[start:stop]` for each range, or zeros where it is empty."""
    # In fp32, a running total would carry rounding from one document into the next.
    total = pad(values, (0, 0, 1, 0)).cumsum(0, dtype=torch.float64)
    stop = np.maximum(start, stop)
    inside = rows(total, stop).sub_(rows(total, start)).to(values.dtype)
    return inside / on(values, (stop - start).clip(1)[:, None].astype(np.float32))


def range_pool(values: Tensor, start: np.ndarray, stop: np.ndarray, mode: str) -> Tensor:
    """The "max" or "mean" of `values[start:stop]` for each short range, or zeros if it is empty."""
    counts = (stop - start).clip(0)
    index, offsets = on(values, ranges(start, counts)[1]), on(values, counts.cumsum() - counts)
    return embedding_bag(index, values, offsets, mode=mode)


def rows_added(*tables: tuple[Tensor, np.ndarray]) -> Tensor:
    """The sum of `values[index]` over the tables, without a tensor for each."""
    starts = np.cumsum([0, *(len(values) for values, _ in tables[:-1])])
    joined = torch.cat([values for values, _ in tables])
    indexes = [index + start for (_, index), start in zip(tables, starts, strict=True)]
    return embedding_bag(on(joined, np.column_stack(indexes)), joined, mode="sum")


def joined_linear(layer: nn.Linear, *parts: Tensor | tuple[Tensor, np.ndarray]) -> Tensor:
    """`layer` of the parts side by side, where (values, index) stands for `values[index]`.

    Such values are multiplied before they are picked, as there are far fewer of them.
    """
    widths = [(part[0] if isinstance(part, tuple) else part).shape[1] for part in parts]
    weighted = list(zip(parts, torch.split(layer.weight.T, widths), strict=True))
    total = rows_added(*((p[0] @ weight, p[1]) for p, weight in weighted if isinstance(p, tuple)))
    for part, weight in weighted:
        if isinstance(part, Tensor):
            total.addmm_(part, weight)
    return total if layer.bias is None else total.add_(layer.bias)
