"""How long to train, and in which batches."""

import math
import random
from dataclasses import dataclass

import torch

from graph_schema.plain.grouping import fill
from model_runtime.hardware import Hardware
from model_runtime.training.lesson import Lesson

FEWEST_EPOCHS = 3
MOST_EPOCHS = 30
FEWEST_STEPS = 200
_OTHER_LAYERS = 10e6  # the rest of a step takes as long as this many more weights would


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_tokens: int

    @classmethod
    def plan(
        cls, lessons: list[Lesson], weights: int, hardware: Hardware, effort: float
    ) -> "Schedule":
        """As many epochs as a fixed amount of work allows, with `weights` in the encoder's layers.

        An `effort` of 1 is about 20 minutes on two cores. It is counted, not timed, so that a
        seed gives the same model on a busy machine.
        """
        tokens = sum(lesson.features.cost for lesson in lessons)
        work = 4e15 if hardware.gpu else 7e13 if hardware.dtype is torch.bfloat16 else 3e13
        batch_tokens = min(max(tokens // 40, 64), 768)
        wanted = max(MOST_EPOCHS, math.ceil(FEWEST_STEPS * batch_tokens / tokens))
        affordable = round(effort * work / (tokens * (weights + _OTHER_LAYERS)))
        return cls(max(FEWEST_EPOCHS, min(wanted, affordable)), batch_tokens)

    @property
    def patience(self) -> int:
        """Epochs without a better held-out score, after which training stops."""
        return max(3, self.epochs // 3)

    def batches(self, lessons: list[Lesson], rng: random.Random) -> list[list[Lesson]]:
        """One epoch: lessons of about one length together, in a new order each time."""
        ordered = sorted(lessons, key=lambda x: x.features.cost * rng.uniform(0.85, 1.15))
        groups = list(fill(ordered, lambda x: x.features.cost, self.batch_tokens))
        rng.shuffle(groups)
        return groups


def rate_factor(done: float) -> float:
    """The share of the peak learning rate when this share of training is done."""
    return max(0.01, min(done / 0.06, (1 - done) / 0.94))
