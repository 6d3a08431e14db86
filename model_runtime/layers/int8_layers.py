"""A BERT's layers in ONNX Runtime, with 7-bit weights and 8-bit inputs.

The scales are static and no window is padded, so its vectors are the same in any batch.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from transformers import PreTrainedModel

from model_runtime.hardware import CORES

# One product for each group, whose members read the same input.
_PRODUCTS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)
_EXTENSIONS = ("MatMulIntegerToFloat", "MultiHeadAttention", "Gelu")
SMOOTHING = 0.75  # how much of a wide channel's range moves from the input into the weights
# AVX2's quick instruction adds two products in 16 bits. Weights up to this never overflow it, so
# every processor gets the same sums.
LEVELS = 63
TOKENS = 512  # in one run, so that its vectors stay in the processor's cache

Ranges = dict[str, Tensor]  # by product: [2, inputs], the least and greatest of each input

_runs = ThreadPoolExecutor(CORES, "int8")


def _products(transformer: PreTrainedModel) -> list[list[str]]:
    layers = range(transformer.config.num_hidden_layers)
    return [[f"encoder.layer.{n}.{name}" for name in group] for n in layers for group in _PRODUCTS]


@contextmanager
def watching(transformer: PreTrainedModel) -> Iterator[Ranges]:
    """The ranges of what the transformer reads meanwhile."""
    ranges: Ranges = {}

    def watch(name: str, layer: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].flatten(0, -2).float()
        seen = torch.cat([seen, ranges.get(name, seen[:0])])
        ranges[name] = torch.stack([seen.amin(0), seen.amax(0)])

    hooks = [
        transformer.get_submodule(name).register_forward_pre_hook(partial(watch, name))
        for name, *_ in _products(transformer)
    ]
    try:
        yield ranges
    finally:
        for hook in hooks:
            hook.remove()


class _Graph:
    def __init__(self, transformer: PreTrainedModel, ranges: Ranges) -> None:
        self._transformer, self._ranges = transformer, ranges
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def node(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        output = f"node{len(self.nodes)}"
        domain = "com.microsoft" if operator in _EXTENSIONS else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def products(self, x: str, names: list[str]) -> list[str]:
        """x W + b for each name, as (x / c) (c W) with a c for each channel (SmoothQuant)."""
        low, high = self._ranges[names[0]].cpu()
        weights = [self._weight(f"{name}.weight") for name in names]
        widest = torch.cat(weights).abs().amax(0).clamp_min(1e-5)
        reach = torch.maximum(-low, high)
        # A channel that was never seen to move may do so in other texts.
        smooth = reach.clamp_min(reach.median()) ** SMOOTHING / widest ** (1 - SMOOTHING)
        least, most = (low / smooth).min().clamp_max(0), (high / smooth).max().clamp_min(0)
        scale = (most - least) / 255
        zero = (-least / scale).round().byte()
        x = self.node("QuantizeLinear", self.node("Mul", x, 1 / smooth), scale, zero)
        outputs = []
        for name, weight in zip(names, weights, strict=True):
            weight = (weight * smooth).T
            steps = weight.abs().amax(0).clamp_min(1e-9) / LEVELS
            whole, shift = (weight / steps).round().char(), torch.zeros(len(steps)).char()
            inputs = x, whole, scale, steps, zero, shift, self._weight(f"{name}.bias")
            outputs.append(self.node("MatMulIntegerToFloat", *inputs))
        return outputs

    def normalised(self, x: str, product: list[str], skipped: str) -> str:
        layer = product[0].replace("dense", "LayerNorm")
        weights = (self._weight(f"{layer}.{name}") for name in ("weight", "bias"))
        epsilon = self._transformer.config.layer_norm_eps
        summed = self.node("Add", *self.products(x, product), skipped)
        return self.node("LayerNormalization", summed, *weights, epsilon=epsilon)

    def _weight(self, name: str) -> Tensor:
        return self._transformer.get_parameter(name).detach().float().cpu()

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value.numpy(), name))
        return name


class Int8Layers:
    def __init__(self, transformer: PreTrainedModel, ranges: Ranges) -> None:
        graph, x, products = _Graph(transformer, ranges), "embedded", iter(_products(transformer))
        heads = transformer.config.num_attention_heads
        for asking, mixing, widening, narrowing in zip(*[products] * len(_PRODUCTS), strict=True):
            seen = graph.node("MultiHeadAttention", *graph.products(x, asking), num_heads=heads)
            x = graph.normalised(seen, mixing, x)
            x = graph.normalised(graph.node("Gelu", *graph.products(x, widening)), narrowing, x)
        ends = [
            [helper.make_tensor_value_info(n, TensorProto.FLOAT, None)] for n in ("embedded", x)
        ]
        model = helper.make_model(
            helper.make_graph(graph.nodes, "layers", ends[0], ends[1], graph.constants),
            opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)],
            ir_version=10,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # It would fuse each sum with its normalisation, in a kernel that is six times as slow.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # it would keep a plan for each shape
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def __call__(self, groups: Iterable[Tensor]) -> list[Tensor]:
        """Each [windows, tokens, width] -> the same, on all cores."""
        return list(_runs.map(self._run, (group.float().numpy(force=True) for group in groups)))

    def _run(self, embedded: np.ndarray) -> Tensor:
        return torch.from_numpy(self._session.run(None, {"embedded": embedded})[0])
