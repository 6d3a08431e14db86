"""Choosing a pretrained encoder for the language and the hardware, and fetching it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from safetensors import SafetensorError
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel

from graph_schema.plain.errors import KgError
from model_runtime.hardware import Hardware
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.token_table import TABLE, TokenTable
from model_runtime.layers.window_encoder import WindowEncoder
from model_runtime.segmentation import is_chinese_text

T = TypeVar("T")

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CODE = re.compile("auto_map|implementation|kernel|quantization")
SHORT = 300_000  # characters of examples, which a processor can read ten times with all layers


@dataclass(frozen=True)
class EncoderChoice:
    """A Hugging Face name or a folder, and how many of its first layers to keep."""

    name: str
    layers: int | None = None

    @classmethod
    def named(cls, name: str) -> "EncoderChoice":
        """`NAME:4` is the first four layers of `NAME`."""
        cut = re.fullmatch(r"(.+):([1-9]\d?)", name)
        return cls(cut[1], int(cut[2])) if cut else cls(name)

    def __str__(self) -> str:
        return self.name + (f" (first {self.layers} layers)" if self.layers else "")


def _by_language(texts: Sequence[str], english: T, chinese: T, both: T) -> T:
    share = fmean(map(is_chinese_text, texts))
    return english if share < 0.02 else chinese if share > 0.9 else both


def choose_student(texts: Sequence[str]) -> str:
    return _by_language(texts, f"{SMALL}:2", f"{MULTILINGUAL}:3", f"{MULTILINGUAL}:3")


def choose_encoder(texts: Sequence[str], hardware: Hardware) -> EncoderChoice:
    """A base-size encoder on a GPU, and one that trains in minutes on a processor."""
    gpu, quick = hardware.gpu, hardware.dtype is torch.bfloat16
    whole = gpu or (quick and sum(map(len, texts)) <= SHORT)
    return _by_language(
        texts,
        EncoderChoice("google-bert/bert-base-uncased", None if whole else 6 if quick else 4),
        EncoderChoice("google-bert/bert-base-chinese", None if gpu else 4 if quick else 3),
        EncoderChoice("FacebookAI/xlm-roberta-base") if gpu else EncoderChoice(MULTILINGUAL, 6),
    )


def usual_encoders(hardware: Hardware) -> list[str]:
    """All that kegi may choose by itself on this hardware."""
    languages = ["pump"], ["泵"], ["pump", "泵"]
    return sorted({SMALL, MULTILINGUAL, *(choose_encoder(t, hardware).name for t in languages)})


def fetch_encoder(choice: EncoderChoice, hardware: Hardware) -> tuple[WindowEncoder, Tokenizer]:
    transformer, tokenizer = fetch_transformer(choice)
    encoder = WindowEncoder(transformer, hardware, tokenizer.mask_token_id or 0)
    return encoder, adapted(tokenizer.backend_tokenizer)


def fetch_transformer(choice: EncoderChoice) -> tuple[PreTrainedModel, Any]:
    """With its tokenizer, from the local cache or else from Hugging Face."""
    # The library reports each unused weight, and heads and cut layers are unused on purpose.
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        transformer, tokenizer = _cached(choice) or _opened(choice)
    except (OSError, ValueError, SafetensorError) as error:
        raise KgError(
            f'The encoder "{choice.name}" could not be loaded ({str(error).splitlines()[0]}); '
            "check the name and the network, or give a local folder with --encoder."
        ) from error
    if transformer.config.is_encoder_decoder or len(tokenizer("")["input_ids"]) != 2:
        raise KgError(f'"{choice.name}" is not a BERT-style encoder; choose one with --encoder.')
    return _without_pooler(transformer), tokenizer


def _cached(choice: EncoderChoice) -> tuple[PreTrainedModel, Any] | None:
    """By its folder. Given a name, the library asks Hugging Face even with `local_files_only`."""
    with suppress(OSError, ValueError):
        if isinstance(config := try_to_load_from_cache(choice.name, "config.json"), str):
            return _opened(replace(choice, name=str(Path(config).parent)))
    return None


def _opened(choice: EncoderChoice) -> tuple[PreTrainedModel, Any]:
    how: dict[str, Any] = {"trust_remote_code": False}
    config = AutoConfig.from_pretrained(choice.name, **how)
    if choice.layers:
        config.num_hidden_layers = min(choice.layers, config.num_hidden_layers)
    # The weights come last, so a cache that has them has the rest.
    tokenizer = AutoTokenizer.from_pretrained(choice.name, **how)
    transformer = AutoModel.from_pretrained(choice.name, config=config, dtype=torch.float32, **how)
    return transformer, tokenizer


def build_encoder(config: dict[str, Any], hardware: Hardware) -> Encoder:
    """An encoder like the one that gave `config`, for its weights to be loaded into."""
    if config["model_type"] == TABLE:
        return TokenTable(config["tokens"], config["width"], hardware)
    # An imported model's settings must not name code to fetch, as an attention kernel's can.
    settings = AutoConfig.for_model(**{k: v for k, v in config.items() if not _CODE.search(k)})
    transformer = AutoModel.from_config(settings, dtype=torch.float32, trust_remote_code=False)  # type: ignore[no-untyped-call]
    return WindowEncoder(_without_pooler(transformer), hardware)


def _without_pooler(transformer: PreTrainedModel) -> PreTrainedModel:
    """The encoder without its sentence head, which nothing here reads."""
    if hasattr(transformer, "pooler"):
        transformer.pooler = None  # type: ignore[assignment]
    return transformer


def adapted(tokenizer: Tokenizer) -> Tokenizer:
    """The tokenizer, blind to case and width, and with a token for each Han character.

    Orders are often typed in capitals, and a Chinese mention may end on any character.
    """
    tokenizer.no_truncation()
    tokenizer.no_padding()
    folding = [normalizers.NFKC(), normalizers.Lowercase(), tokenizer.normalizer]
    tokenizer.normalizer = normalizers.Sequence([step for step in folding if step is not None])
    splits = [tokenizer.pre_tokenizer, pre_tokenizers.Split(Regex(r"\p{Han}"), "isolated")]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([step for step in splits if step is not None])
    return tokenizer
