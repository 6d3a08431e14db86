"""How long to train, on what, and in which batches."""

import random
from dataclasses import dataclass

import torch

from graph_schema.plain.grouping import fill
from model_runtime.training.lesson import Lesson
from model_runtime.training.settings import Settings

# A pass is the work of reading every example once.
FEWEST_PASSES, USUAL_PASSES, MOST_PASSES = 3, 24, 60
FEWEST_TOKENS = 100_000  # which few examples get more passes to reach
STEPS = 1000  # wanted, within the limits on a batch
ALONE = 0.3  # of the work, and
FEWEST_ALONE = 8  # passes, before the model reads well enough to teach itself
DOCUMENTS = 3  # tokens of documents in an epoch, for each token of examples
_OTHER_LAYERS = 10e6  # the rest of a step takes as long as this many more weights would


@dataclass(frozen=True)
class Schedule:
    """An epoch reads every example. After the first `alone`, each adds unlabelled documents."""

    epochs: int
    example_tokens: int
    step_tokens: int  # at most
    alone: int = 0
    document_tokens: int = 0  # in one epoch

    @classmethod
    def plan(
        cls, lessons: list[Lesson], unlabelled: int, weights: int, settings: Settings
    ) -> "Schedule":
        """As many epochs as a fixed amount of work allows, with `weights` in the encoder's layers.

        An effort of 1 is about 20 minutes on two cores. It is counted, not timed, so that a
        seed gives the same model on a busy machine. `unlabelled` is in tokens.
        """
        hardware, tokens = settings.hardware, sum(lesson.features.cost for lesson in lessons)
        work = 4e15 if hardware.gpu else 7.5e13 if hardware.dtype is torch.bfloat16 else 3e13
        worthwhile = min(FEWEST_TOKENS, MOST_PASSES * tokens + DOCUMENTS * unlabelled) / tokens
        affordable = settings.effort * work / (tokens * (weights + _OTHER_LAYERS))
        passes = max(FEWEST_PASSES, round(min(max(USUAL_PASSES, worthwhile), affordable)))
        passes = settings.passes or passes
        alone = max(FEWEST_ALONE, round(passes * ALONE))
        each = min(DOCUMENTS * tokens, unlabelled)
        mixed = round((passes - alone) / (1 + each / tokens))
        if not each or mixed < FEWEST_PASSES:
            return cls(passes, tokens, hardware.step_tokens)
        return cls(alone + mixed, tokens, hardware.step_tokens, alone, each)

    @property
    def batch_tokens(self) -> int:
        return min(max(round(self._tokens(self.epochs) / STEPS), 96), self.step_tokens)

    @property
    def steps(self) -> float:
        return self._tokens(self.epochs) / self.batch_tokens

    @property
    def masking(self) -> float:
        """From 0 to 1. The more often a model sees a text, the more of it has to be hidden."""
        return min(1, self._tokens(self.epochs) / self.example_tokens / USUAL_PASSES)

    @property
    def patience(self) -> int:
        """Epochs with a clearly worse held-out score, after which training stops."""
        return max(3, self.epochs // 3)

    def unlabelled(self, epoch: int) -> int:
        """The tokens of unlabelled documents in an epoch, which counts from 1."""
        return self.document_tokens * (epoch > self.alone)

    def done(self, epoch: int, share: float) -> float:
        """The share of all the work that is done at this share of an epoch."""
        return self._tokens(epoch - 1 + share) / self._tokens(self.epochs)

    def batches(self, lessons: list[Lesson], rng: random.Random) -> list[list[Lesson]]:
        """One epoch: lessons of about one length together, in a new order each time."""
        ordered = sorted(lessons, key=lambda x: x.features.cost * rng.uniform(0.85, 1.15))
        groups = list(fill(ordered, lambda x: x.features.cost, self.batch_tokens))
        rng.shuffle(groups)
        return groups

    def _tokens(self, epochs: float) -> float:
        return epochs * self.example_tokens + max(0, epochs - self.alone) * self.document_tokens


def rate_factor(done: float) -> float:
    """The share of the peak learning rate when this share of training is done."""
    return max(0.01, min(done / 0.06, (1 - done) / 0.94))
