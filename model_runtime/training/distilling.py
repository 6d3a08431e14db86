"""A small student that learns from a model's reading of the documents."""

from collections.abc import Sequence
from dataclasses import replace

from graph_schema.plain.errors import NotReadyError, counted
from graph_schema.plain.grouping import first
from graph_schema.plain.parts import Part
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import Reading
from model_runtime.decoding import decode
from model_runtime.model import Model
from model_runtime.pretrained import choose_student
from model_runtime.sections import SECTION
from model_runtime.training.holdout import without_examples
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import Trained, train

CHARACTERS = 400_000
FEWEST_DOCUMENTS = 100
EFFORT = 0.5  # of a usual training's; with so many readings, few passes will do
FEW_ACROSS = 0.02  # of the statements


def distil(
    teacher: Model,
    documents: Sequence[str],
    examples: Sequence[Reading],
    settings: Settings,
    progress: Progress = silent,
) -> Trained:
    """With too few examples to hold some out, the scores tell how well it follows the teacher."""
    knowledge = teacher.knowledge
    examples = [example for example in examples if not knowledge.ontology.lacks([example])]
    texts = list(without_examples(documents, examples, settings.seed))
    if len(texts) < FEWEST_DOCUMENTS:
        raise NotReadyError(
            f"A student needs at least {FEWEST_DOCUMENTS} different documents to learn from, and "
            f"has {counted(len(texts), 'document')}; add some with `kg load FILE`."
        )
    texts, read = first((text[:SECTION] for text in texts), len, CHARACTERS), list[Reading]()
    for found in teacher.candidates(teacher.featurise(texts)):
        progress("Reading the documents", len(read) / len(texts))
        read += decode(found, knowledge, teacher.calibration)
    settings = replace(
        settings,
        encoder=settings.encoder or choose_student(texts),
        effort=settings.effort * EFFORT,
        without=settings.without | needless_parts(read),
    )
    ontology, embedding = knowledge.ontology, knowledge.embedding
    return train(examples, ontology, embedding, settings, progress, unsure=read)


def needless_parts(readings: Sequence[Reading]) -> set[Part]:
    """The graphs take much of a small model's time, and pay only across sentences."""
    across = [
        r.mentions[s.head].sentence != r.mentions[s.tail].sentence
        for r in readings
        for s in r.statements
    ]
    return {Part.GRAPH, Part.PATHS} if sum(across) <= FEW_ACROSS * len(across) else set()
