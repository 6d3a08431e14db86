"""Training with no examples: labels from the ontology's terms and facts, then from the model."""

from collections.abc import Sequence
from dataclasses import replace

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.grouping import first, shuffled
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import Reading
from model_runtime.recipes.registry import recipe_for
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
    reviewed: Sequence[Reading] = (),
) -> Trained:
    """The labels are incomplete, so what they leave unmarked is unknown, not wrong.

    `reviewed` are the examples that verdicts make. Terms label no text that holds one.
    """
    labeller = Labeller(ontology)
    texts = [t for t in shuffled(texts, settings.seed) if not any(e.text in t for e in reviewed)]
    if recipe_for(settings).learns_from_bags and ontology.facts:
        bags = first(labeller.bags(texts), _length, 5 * CHARACTERS)
        if len(bags) >= FEWEST:
            return train([*bags, *reviewed], ontology, embedding, settings, progress, texts)
    matched = (example for example in map(labeller.label, texts) if example.mentions)
    examples = first(matched, _length, CHARACTERS)
    if len(examples) + len(reviewed) < FEWEST:
        raise NotReadyError(
            f"With no examples, training needs {FEWEST} documents that hold the ontology's terms, "
            f"and finds {len(examples)}; run `kg load FILE`, add terms, or `kg labels load FILE`."
        )
    settings = replace(settings, effort=EFFORT * settings.effort)
    teacher = train([*examples, *reviewed], ontology, embedding, settings, progress).model
    progress("Labelling the documents again", 0)
    readings = teacher.read([example.text for example in examples])
    examples = [labeller.label(reading.text, reading) for reading in readings]
    return train([*examples, *reviewed], ontology, embedding, settings, progress)


def _length(example: Reading) -> int:
    return len(example.text)
