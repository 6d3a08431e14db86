"""One pass of a pretrained encoder over every window (step 1)."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from model_runtime.batch import Batch, ranges
from model_runtime.features import Ints
from model_runtime.hardware import Hardware
from model_runtime.layers.dropout import PooledDropout
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.int8_layers import TOKENS, Int8Layers, Ranges
from model_runtime.layers.segments import group_mean, on, rows

HIDDEN_TOKENS = 0.15  # the share that training hides, at most
_BERTS = ("bert", "roberta", "xlm-roberta")  # which have the same layers


class Group(NamedTuple):
    indexes: list[int]  # of the batch's windows
    ids: Ints  # [windows, tokens]
    mask: np.ndarray  # False for padding


class WindowEncoder(Encoder):
    def __init__(
        self, transformer: PreTrainedModel, hardware: Hardware, mask_token: int = 0
    ) -> None:
        super().__init__(transformer.config.hidden_size, hardware)
        self.transformer = transformer
        self._padding: int = transformer.config.pad_token_id or 0
        self._mask_token = mask_token
        self._hidden = 0.0
        self._attention: str = transformer.config._attn_implementation or "eager"
        # The library waits for the GPU to look into any mask that is not in its final shape.
        plain = transformer.config.model_type in _BERTS and self._attention == "sdpa"
        self._ready_mask = plain and hardware.gpu
        self.ranges: Ranges = {}  # of its layers' inputs, if it is as good in int8
        self._int8: Int8Layers | None = None

    @property
    def vocabulary(self) -> Tensor:
        return self.transformer.get_input_embeddings().get_parameter("weight")

    @property
    def config(self) -> dict[str, Any]:
        return self.transformer.config.to_dict() | {"_name_or_path": ""}

    @property
    def pretrained(self) -> list[nn.Parameter]:
        """Few examples reach few rows of the vocabulary, and updating all would dominate a step."""
        vocabulary = self.vocabulary
        return [weight for weight in self.parameters() if weight is not vocabulary]

    def start_training(self, masking: float) -> None:
        """Training then sees the mask token in place of some tokens."""
        self._hidden = HIDDEN_TOKENS * masking
        self.vocabulary.requires_grad_(False)
        if not self.hardware.gpu:
            # The backward pass of fused attention is slow on a processor.
            self.transformer.set_attn_implementation("eager")
            for name, layer in list(self.named_modules()):
                if isinstance(layer, nn.Dropout):
                    self.set_submodule(name, PooledDropout())

    def end_training(self) -> None:
        self.transformer.set_attn_implementation(self._attention)
        self.to(self.hardware.dtype)

    @property
    def can_quantise(self) -> bool:
        config = self.transformer.config
        return config.model_type in _BERTS and config.hidden_act == "gelu"

    def quantise(self, ranges: Ranges, on_gpu: bool = False) -> None:
        """Read in int8 from now on, or with no `ranges` in floats. A GPU is quicker without."""
        self.ranges = ranges
        used = ranges and (on_gpu or not self.hardware.gpu)
        self._int8 = Int8Layers(self.transformer, ranges) if used else None

    @property
    def precision(self) -> str:
        return "int8" if self._int8 else super().precision

    def groups(self, batch: Batch) -> list[Group]:
        """The windows as arrays. In reading, a window's padding depends on its own length alone.

        Padding changes how sums round, so this keeps a document's statements the same in any batch.
        """
        longest = max(len(window.ids) for window in batch.windows)

        def padded(length: int) -> int:
            step = 1 if self._int8 else 1 << max(1, length.bit_length() - 4)
            return longest if self.training else -(-length // step) * step

        groups = []
        budget = TOKENS if self._int8 else self.hardware.token_budget
        for indexes, length in batch.window_groups(budget, padded):
            windows = [batch.windows[index].ids for index in indexes]
            mask = np.arange(length) < np.array(list(map(len, windows)))[:, None]
            ids = np.full(mask.shape, self._padding, dtype=np.int64)
            ids[mask] = np.fromiter(chain.from_iterable(windows), np.int64)
            groups.append(Group(indexes, ids, mask))
        return groups

    def transform(self, groups: list[Group]) -> list[Tensor]:
        """[windows, tokens, width] for each group. This is all of the pretrained encoder's work."""
        if not self._int8:
            return [self._in_floats(group.ids, group.mask) for group in groups]
        weight, embed = self.vocabulary, self.transformer.get_submodule("embeddings")
        hidden = self._int8(embed(on(weight, group.ids)) for group in groups)
        return [states.to(weight.device) for states in hidden]

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        groups = self.groups(batch)
        flat = torch.cat([states.flatten(0, 1) for states in self.transform(groups)])
        offsets, done = np.zeros(len(batch.windows), dtype=np.int64), 0
        for indexes, ids, _ in groups:
            offsets[indexes] = np.arange(done, done + ids.size, ids.shape[1])
            done += ids.size
        since, until = np.array([(w.keep_from, w.keep_to) for w in batch.windows]).T
        openings = rows(flat, offsets).float()
        documents = group_mean(openings, batch.window_document, len(batch.documents))
        return rows(flat, ranges(offsets + since, until - since)[1]).float(), documents

    def _in_floats(self, ids: Ints, mask: np.ndarray) -> Tensor:
        weight = self.vocabulary
        if self.training and self._hidden:
            ids[:, 1:][(torch.rand(ids[:, 1:].shape) < self._hidden).numpy()] = self._mask_token
        # Training keeps fp32 weights, and a loaded model has them in the hardware's precision.
        mixed = weight.dtype is not self.hardware.dtype
        seen = on(weight, mask[:, None, None] if self._ready_mask else mask.astype(np.int64))
        with torch.autocast(weight.device.type, torch.bfloat16, enabled=mixed):
            hidden: Tensor = self.transformer(on(weight, ids), attention_mask=seen)[0]
        return hidden
