"""The one trainer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from tokenizers import Tokenizer

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.grouping import first
from graph_schema.plain.names import normalise
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import AFFIRMED, FACTUALITIES, Reading
from model_runtime.answer_key import entity_types
from model_runtime.decoding import Calibration
from model_runtime.dictionary import Entries
from model_runtime.features import Featuriser, passage_length
from model_runtime.hardware import CORES, use_cores
from model_runtime.kinds import class_kinds
from model_runtime.knowledge import Knowledge
from model_runtime.layers.encoder import Encoder
from model_runtime.layers.token_table import TokenTable
from model_runtime.model import Model
from model_runtime.network import Shape
from model_runtime.pretrained import EncoderChoice, choose_encoder, fetch_encoder
from model_runtime.recipes.registry import recipe_for
from model_runtime.scoring import Scores
from model_runtime.training.calibrate import calibrate
from model_runtime.training.fitting import fit
from model_runtime.training.holdout import FEWEST, hold_out, without_examples
from model_runtime.training.lesson import Lesson, widest_mention
from model_runtime.training.memory import reusing_memory
from model_runtime.training.quantising import quantise
from model_runtime.training.settings import Settings
from model_runtime.word_vectors import WIDTH, own_tokenizer

FEWEST_MARKS = 10  # of a factuality, for it to be learnt
CHARACTERS = 1_000_000  # of unlabelled documents; no run gets through more


@dataclass(frozen=True)
class Trained:
    model: Model
    encoder: str
    epochs: int
    examples: int
    held_out: list[Reading]
    scores: Scores  # on `held_out`

    def facts(self) -> dict[str, str | float]:
        """What is recorded of the model."""
        scores = {f"{n.removesuffix('s')}F1": score.f1 for n, score in vars(self.scores).items()}
        recipe = self.model.network.recipe
        return {"recipe": recipe, "encoder": self.encoder, "examples": self.examples, **scores}


def train(
    examples: Sequence[Reading],
    ontology: Ontology,
    embedding: Embedding,
    settings: Settings,
    progress: Progress = silent,
    documents: Sequence[str] = (),
    unsure: Sequence[Reading] = (),
) -> Trained:
    """A calibrated model, which also learns from the unlabelled `documents`.

    The ontology must have every class and type that the examples use. `unsure` examples are
    only learnt from, because they would measure a model wrongly, unless the others are too few.
    """
    recipe = recipe_for(settings)
    use_cores(CORES)
    if len({normalise(example.text) for example in examples}) < FEWEST:
        examples, unsure = [*examples, *unsure], ()
    learning, held_out = hold_out(examples)
    unseen = {normalise(example.text) for example in held_out}
    learning += (example for example in unsure if normalise(example.text) not in unseen)
    examples = learning + held_out
    classes = sorted({m.class_name for e in examples for m in e.mentions})
    types = sorted({s.type for e in examples for s in e.statements})
    kinds = class_kinds(examples, ontology.roles)
    parts = (recipe.parts | settings.adding) - settings.without
    knowledge = Knowledge(ontology, embedding, classes, types, kinds, parts).marking(learning)
    texts = [example.text for example in learning]
    unlabelled = first(without_examples(documents, examples, settings.seed), len, CHARACTERS)
    name, encoder, tokenizer = _encoder(recipe.pretrained, texts, unlabelled, settings, progress)
    passage = passage_length(tokenizer, texts)
    featurise = Featuriser(tokenizer, knowledge.lexicon, recipe.rewrite, passage)
    lessons = Lesson.all(learning, featurise)
    if not any(any(lesson.spans) for lesson in lessons):
        raise NotReadyError("The examples mark no mentions; add some with `kg labels load FILE`.")

    torch.manual_seed(settings.seed)
    marks = Counter(m.factuality for e in learning for m in e.mentions)
    marks.update(s.factuality for e in learning for s in e.statements)
    taught = [name for name in FACTUALITIES if name == AFFIRMED or marks[name] >= FEWEST_MARKS]
    entries = Entries.learn(lessons, knowledge) if recipe.reads_dictionary else Entries()
    farthest = max(len(lesson.features.spans) for lesson in lessons)
    shape = Shape(widest_mention(lessons), taught, entity_types(learning), entries, farthest)
    network = recipe(encoder, knowledge, shape).to(settings.hardware.device)
    network.prepare(featurise, texts + unlabelled)
    model = Model(featurise, network, Calibration())
    with reusing_memory():
        epochs = fit(model, lessons, held_out, unlabelled, settings, progress)

    progress("Calibrating", 0)
    quantise(model, texts + unlabelled, held_out)
    found = model.candidates(featurise([example.text for example in held_out]))
    model = replace(model, calibration=calibrate(found, held_out, knowledge))
    return Trained(model, name, epochs, len(examples), held_out, model.score(held_out))


def _encoder(
    pretrained: bool,
    texts: list[str],
    unlabelled: list[str],
    settings: Settings,
    progress: Progress,
) -> tuple[str, Encoder, Tokenizer]:
    """Also its name."""
    hardware = settings.hardware
    if not pretrained:
        tokenizer = own_tokenizer(texts + unlabelled)
        return "Word2Vec", TokenTable(tokenizer.get_vocab_size(), WIDTH, hardware), tokenizer
    name = settings.encoder
    choice = EncoderChoice.named(name) if name else choose_encoder(texts, hardware)
    progress(f"Fetching {choice}", 0)
    return str(choice), *fetch_encoder(choice, hardware)
