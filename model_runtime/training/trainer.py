"""The one trainer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.names import normalise
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.parts import Part
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import AFFIRMED, FACTUALITIES, Reading
from model_runtime.answer_key import entity_types
from model_runtime.batch import Batch
from model_runtime.decoding import Calibration
from model_runtime.features import Featuriser
from model_runtime.kinds import class_kinds
from model_runtime.knowledge import Knowledge, as_words
from model_runtime.layers.segments import group_mean
from model_runtime.model import Model
from model_runtime.network import Network, Shape
from model_runtime.pretrained import EncoderChoice, choose_encoder, fetch_encoder
from model_runtime.scoring import Scores, score
from model_runtime.training.calibrate import calibrate
from model_runtime.training.fitting import fit
from model_runtime.training.holdout import hold_out
from model_runtime.training.lesson import Lesson, widest_mention
from model_runtime.training.settings import Settings

FEWEST_MARKS = 10  # of a factuality, for it to be learnt


@dataclass(frozen=True)
class Trained:
    model: Model
    encoder: EncoderChoice
    epochs: int
    examples: int
    held_out: list[Reading]
    scores: Scores  # on `held_out`

    def facts(self) -> dict[str, str | float]:
        """What is recorded of the model."""
        scores = {f"{n.removesuffix('s')}F1": score.f1 for n, score in vars(self.scores).items()}
        return {"encoder": str(self.encoder), "examples": self.examples, **scores}


def train(
    examples: Sequence[Reading],
    ontology: Ontology,
    embedding: Embedding,
    settings: Settings,
    progress: Progress = silent,
    documents: Sequence[str] = (),
) -> Trained:
    """A calibrated model, which also learns from the unlabelled `documents`.

    The ontology must have every class and type that the examples use.
    """
    hardware = settings.hardware
    learning, held_out = hold_out(examples)
    classes = sorted({m.class_name for e in examples for m in e.mentions})
    types = sorted({s.type for e in examples for s in e.statements})
    kinds = class_kinds(examples, ontology.roles)
    knowledge = Knowledge(ontology, embedding, classes, types, kinds, settings.without)
    texts = [example.text for example in learning]
    choice = (
        EncoderChoice(settings.encoder) if settings.encoder else choose_encoder(texts, hardware)
    )
    progress(f"Fetching {choice}", 0)
    encoder, tokenizer = fetch_encoder(choice, hardware)
    featurise = Featuriser(tokenizer, knowledge.lexicon)
    lessons = Lesson.all(learning, featurise)
    if not any(any(lesson.spans) for lesson in lessons):
        raise NotReadyError("The examples mark no mentions; add some with `kg labels load FILE`.")

    torch.manual_seed(settings.seed)
    marks = Counter(m.factuality for e in learning for m in e.mentions)
    marks.update(s.factuality for e in learning for s in e.statements)
    taught = [name for name in FACTUALITIES if name == AFFIRMED or marks[name] >= FEWEST_MARKS]
    shape = Shape(widest_mention(lessons), taught, entity_types(learning))
    network = Network(encoder, knowledge, shape).to(hardware.device)
    model = Model(featurise, network, knowledge, Calibration())
    if knowledge.uses(Part.CLASS_NAMES):
        _read_class_names(model)
    # A held-out text that the model had read as a document would no longer be unseen.
    labelled = {normalise(example.text) for example in examples}
    unlabelled = sorted({text for text in documents if normalise(text) not in labelled})
    epochs = fit(model, lessons, held_out, unlabelled, settings, progress)

    progress("Calibrating", 0)
    found = model.candidates(featurise([example.text for example in held_out]))
    model = replace(model, calibration=calibrate(found, held_out, knowledge))
    return Trained(model, choice, epochs, len(examples), held_out, evaluate(model, held_out))


def evaluate(model: Model, examples: Sequence[Reading]) -> Scores:
    return score(examples, model.read([example.text for example in examples]))


@torch.no_grad()
def _read_class_names(model: Model) -> None:
    names = [as_words(name) for name in model.knowledge.classes]
    batch = Batch(model.featurise(names))
    tokens, _ = model.network.eval().encoder(batch)
    vectors = group_mean(tokens[batch.word_tokens[:, 0]], batch.word_document, len(names))
    model.network.classes.names.copy_(vectors - vectors.mean(0))
    model.network.likeness.read_names(model.network.encoder.vocabulary, batch)
