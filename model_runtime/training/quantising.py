"""An int8 encoder for processors, where the held-out examples show it to be as good."""

from collections.abc import Sequence

from graph_schema.plain.grouping import first, shuffled
from graph_schema.plain.reading import Reading
from model_runtime.layers.int8_layers import watching
from model_runtime.layers.window_encoder import WindowEncoder
from model_runtime.model import Model

LOSS = 0.005  # of F1, at most
CHARACTERS = 30_000  # that the scales are taken from
# Room for inputs beyond those that were seen. On a small held-out set, rounding that tips one or
# two statements costs more than `LOSS`, and another scale rounds otherwise. A real loss stays.
HEADROOMS = 1.1, 1.3, 1.0


def quantise(model: Model, texts: Sequence[str], held_out: Sequence[Reading]) -> None:
    encoder = model.network.encoder
    if not (isinstance(encoder, WindowEncoder) and encoder.can_quantise):
        return
    before = model.score(held_out).overall
    sample = first((text[:2000] for text in shuffled(texts, 0)), len, CHARACTERS)
    with watching(encoder.transformer) as ranges:
        list(model.candidates(model.featurise(sample)))
    for headroom in HEADROOMS:
        encoder.quantise({name: seen * headroom for name, seen in ranges.items()}, on_gpu=True)
        if model.score(held_out).overall >= before - LOSS:
            if encoder.hardware.gpu:
                encoder.quantise(encoder.ranges)  # which keeps them, and reads in floats again
            return
    encoder.quantise({})
