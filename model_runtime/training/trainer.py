"""The one trainer."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from graph_schema.plain.errors import NotReadyError
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import AFFIRMED, FACTUALITIES, Reading
from model_runtime.batch import Batch
from model_runtime.decoding import Calibration
from model_runtime.features import Featuriser
from model_runtime.hardware import Hardware
from model_runtime.kinds import class_kinds
from model_runtime.knowledge import Knowledge
from model_runtime.layers.encoder import WindowEncoder
from model_runtime.layers.segments import group_mean
from model_runtime.model import Model
from model_runtime.network import Network, Shape
from model_runtime.pretrained import EncoderChoice, choose_encoder, fetch_encoder
from model_runtime.scoring import Scores, score
from model_runtime.training.calibrate import calibrate
from model_runtime.training.holdout import hold_out
from model_runtime.training.lesson import Lesson, widest_mention
from model_runtime.training.loss import BatchLoss
from model_runtime.training.schedule import Schedule, rate_factor
from model_runtime.training.swapping import Swapper

HEAD_RATE = 1e-3
DROPOUT_EPOCHS = 20  # in a shorter run, dropout costs a processor more time than it is worth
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
    hardware: Hardware,
    encoder: str = "",
    seed: int = 0,
    progress: Progress = silent,
    effort: float = 1,
) -> Trained:
    """A calibrated model. The ontology must have every class and type that the examples use."""
    learning, held_out = hold_out(examples)
    classes = sorted({m.class_name for e in examples for m in e.mentions})
    types = sorted({s.type for e in examples for s in e.statements})
    knowledge = Knowledge(
        ontology, embedding, classes, types, class_kinds(examples, ontology.roles)
    )
    texts = [example.text for example in learning]
    choice = EncoderChoice(encoder) if encoder else choose_encoder(texts, hardware)
    progress(f"Fetching {choice}", 0)
    transformer, tokenizer = fetch_encoder(choice)
    featurise = Featuriser(tokenizer, knowledge.lexicon)
    lessons = [Lesson.of(e, f) for e, f in zip(learning, featurise(texts), strict=True)]
    if not any(any(lesson.spans) for lesson in lessons):
        raise NotReadyError("The examples mark no mentions; add some with `kg labels load FILE`.")

    torch.manual_seed(seed)
    marks = Counter(m.factuality for e in learning for m in e.mentions)
    marks.update(s.factuality for e in learning for s in e.statements)
    taught = [name for name in FACTUALITIES if name == AFFIRMED or marks[name] >= FEWEST_MARKS]
    shape = Shape(widest_mention(lessons), taught)
    network = Network(WindowEncoder(transformer, hardware), knowledge, shape).to(hardware.device)
    model = Model(featurise, network, knowledge, Calibration())
    _read_class_names(model)
    epochs = _fit(model, lessons, held_out, random.Random(seed), progress, effort)

    progress("Calibrating", 0)
    # From here on the model runs as it will after saving and loading.
    network.encoder.end_training()
    model = replace(model, calibration=calibrate(model, held_out))
    return Trained(model, choice, epochs, len(examples), held_out, evaluate(model, held_out))


def evaluate(model: Model, examples: Sequence[Reading]) -> Scores:
    return score(examples, model.read([example.text for example in examples]))


@torch.no_grad()
def _read_class_names(model: Model) -> None:
    names = [re.sub(r"(?<=[a-z])(?=[A-Z])|[_/]", " ", name) for name in model.knowledge.classes]
    batch = Batch(model.featurise(names))
    tokens, _ = model.network.eval().encoder(batch)
    vectors = group_mean(tokens[batch.word_tokens[:, 0]], batch.word_document, len(names))
    model.network.classes.names.copy_(vectors - vectors.mean(0))


def _fit(
    model: Model,
    lessons: list[Lesson],
    held_out: list[Reading],
    rng: random.Random,
    progress: Progress,
    effort: float,
) -> int:
    """Leave the network at its best epoch, and give the number of epochs that ran."""
    network = model.network
    # Few examples reach few rows of the vocabulary, and updating all rows would dominate a step.
    network.encoder.transformer.get_input_embeddings().requires_grad_(False)
    weights = {name: p for name, p in network.named_parameters() if p.requires_grad}
    encoder = [p for name, p in weights.items() if name.startswith("encoder.")]
    heads = [p for name, p in weights.items() if not name.startswith("encoder.")]
    size = sum(p.numel() for p in encoder)
    schedule = Schedule.plan(lessons, size, model.hardware, effort)
    if schedule.epochs < DROPOUT_EPOCHS and not model.hardware.gpu:
        network.encoder.drop_dropout()
    rates = (3e-4 if size < 20e6 else 1.5e-4 if size < 50e6 else 5e-5, HEAD_RATE)
    optimiser = torch.optim.AdamW([{"params": encoder}, {"params": heads}], fused=True)

    swapper = Swapper(model.knowledge, model.featurise)
    best, best_epoch, best_weights = -1.0, 0, {}
    for epoch in range(1, schedule.epochs + 1):
        stage = f"Epoch {epoch} of at most {schedule.epochs}"
        stage += f", best held-out F1 {best:.1%}" if best >= 0 else ""
        network.train()
        batches = schedule.batches(swapper.vary(lessons, rng), rng)
        for step, group in enumerate(batches):
            done = (epoch - 1 + step / len(batches)) / schedule.epochs
            progress(stage, done)
            for parameters, rate in zip(optimiser.param_groups, rates, strict=True):
                parameters["lr"] = rate * rate_factor(done)
            BatchLoss(group, model.knowledge)(network).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        network.eval()
        overall = evaluate(model, held_out).overall
        # A tie goes to the later epoch, and so does the first third: a small held-out set can
        # score well by luck long before the model has settled.
        if overall >= best or epoch <= schedule.epochs // 3:
            best, best_epoch = overall, epoch
            best_weights = {name: p.detach().clone() for name, p in weights.items()}
        elif epoch - best_epoch >= schedule.patience:
            break
    network.load_state_dict(best_weights, strict=False)
    return epoch
