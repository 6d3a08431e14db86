"""One pass of a pretrained encoder over every window (step 1)."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from model_runtime.batch import Batch
from model_runtime.hardware import Hardware
from model_runtime.layers.dropout import PooledDropout
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.segments import group_mean, on, rows

HIDDEN_TOKENS = 0.15  # the share that training hides, at most
_PLAIN_ATTENTION = ("bert", "roberta", "xlm-roberta")  # each token sees all others in each layer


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
        plain = transformer.config.model_type in _PLAIN_ATTENTION and self._attention == "sdpa"
        self._ready_mask = plain and hardware.gpu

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

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        weight = next(self.transformer.parameters())
        outputs = []
        offsets = np.zeros(len(batch.windows), dtype=np.int64)
        done = 0
        for indexes, length in batch.window_groups(self.hardware.token_budget, not self.training):
            ids = np.full((len(indexes), length), self._padding, dtype=np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(indexes):
                window = batch.windows[index].ids
                ids[row, : len(window)] = window
                mask[row, : len(window)] = 1
            if self.training and self._hidden:
                ids[:, 1:][(torch.rand(ids[:, 1:].shape) < self._hidden).numpy()] = self._mask_token
            # Training keeps fp32 weights, and a loaded model has them in the hardware's precision.
            mixed = weight.dtype is not self.hardware.dtype
            seen = on(weight, mask[:, None, None] > 0 if self._ready_mask else mask)
            with torch.autocast(weight.device.type, torch.bfloat16, enabled=mixed):
                hidden = self.transformer(input_ids=on(weight, ids), attention_mask=seen)
            outputs.append(hidden.last_hidden_state.flatten(0, 1))
            offsets[indexes] = done + length * np.arange(len(indexes))
            done += ids.size
        flat = torch.cat(outputs)
        kept = np.concatenate(
            [
                np.arange(offset + window.keep_from, offset + window.keep_to)
                for offset, window in zip(offsets.tolist(), batch.windows, strict=True)
            ]
        )
        openings = rows(flat, offsets).float()
        documents = group_mean(openings, batch.window_document, len(batch.documents))
        return rows(flat, kept).float(), documents
