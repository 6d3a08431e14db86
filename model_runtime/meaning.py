"""Vectors for short phrases, in which English and Chinese of one meaning lie close."""

import logging
from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
import torch
from transformers import PreTrainedModel

from graph_schema.plain.errors import KgError
from graph_schema.plain.names import normalise
from model_runtime.found import Floats
from model_runtime.hardware import Hardware
from model_runtime.pretrained import MULTILINGUAL, EncoderChoice, fetch_transformer

WIDTH = 384  # as in the graph's vector index
_TOKENS, _BATCH = 64, 128


class Meaning:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._lock = Lock()

    @property
    def problem(self) -> str:
        """Why there are no vectors, if there are none. The encoder is fetched on first use."""
        with self._lock:
            return self._encoder if isinstance(self._encoder, str) else ""

    def __call__(self, phrases: Sequence[str]) -> Floats:
        """[phrases, WIDTH], each of length one."""
        vectors = np.zeros((len(phrases), WIDTH), dtype=np.float32)
        order = sorted(range(len(phrases)), key=lambda i: len(phrases[i]))
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            with self._lock:
                vectors[chosen] = self._embed([normalise(phrases[i][:1000]) for i in chosen])
        return vectors

    @torch.inference_mode()
    def _embed(self, phrases: list[str]) -> Floats:
        if isinstance(self._encoder, str):
            raise KgError(self._encoder)
        transformer, tokenizer = self._encoder
        tokens = tokenizer(
            phrases, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        ).to(self._hardware.device)
        states = transformer(**tokens).last_hidden_state.float()
        summed = (states * tokens["attention_mask"][..., None]).sum(1)
        return torch.nn.functional.normalize(summed).cpu().numpy()

    @cached_property
    def _encoder(self) -> tuple[PreTrainedModel, Any] | str:
        try:
            transformer, tokenizer = fetch_transformer(EncoderChoice(MULTILINGUAL))
        except KgError as error:
            logging.getLogger(__name__).warning("Searching by meaning is off: %s", error)
            return f"{MULTILINGUAL} could not be fetched; check the network, and restart kegi."
        torch.nn.Module.to(transformer, self._hardware.device, self._hardware.dtype)
        return transformer, tokenizer
