"""Training with no examples: labels from the ontology's terms and facts, then from the model."""

import random
from collections.abc import Sequence
from dataclasses import replace

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.grouping import fill
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from model_runtime.recipes.bigru_attention import BigruAttention
from model_runtime.training.holdout import FEWEST
from model_runtime.training.labeller import Labeller
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import Trained, train

CHARACTERS = 200_000
EFFORT = 0.2  # of each of the two rounds


def train_distantly(
    texts: Sequence[str],
    ontology: Ontology,
    embedding: Embedding,
    settings: Settings,
    progress: Progress = silent,
) -> Trained:
    """The labels are incomplete, so what they leave unmarked is unknown, not wrong."""
    labeller = Labeller(ontology)
    shuffled = random.Random(settings.seed).sample(list(texts), len(texts))
    if settings.recipe == BigruAttention.recipe and ontology.facts:
        bags = next(fill(labeller.bags(shuffled), lambda bag: len(bag.text), 5 * CHARACTERS), [])
        if len(bags) >= FEWEST:
            return train(bags, ontology, embedding, settings, progress, texts)
    matched = (example for example in map(labeller.label, shuffled) if example.mentions)
    examples = next(fill(matched, lambda example: len(example.text), CHARACTERS), [])
    if len(examples) < FEWEST:
        raise NotReadyError(
            f"With no examples, training needs {FEWEST} documents that hold the ontology's terms, "
            f"and finds {len(examples)}; run `kg load FILE`, add terms, or `kg labels load FILE`."
        )
    settings = replace(settings, effort=EFFORT * settings.effort)
    teacher = train(examples, ontology, embedding, settings, progress).model
    progress("Labelling the documents again", 0)
    readings = teacher.read([example.text for example in examples])
    examples = [labeller.label(reading.text, reading) for reading in readings]
    return train(examples, ontology, embedding, settings, progress)
