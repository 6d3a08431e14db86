"""Training runs on a corpus. Their models are kept, so that a part is scored without retraining."""

import json
import os
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.corpora import CORPORA
from graph_schema.plain.grouping import fill
from graph_schema.plain.names import digest
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Reading
from model_runtime.candidates import Candidates, find_candidates
from model_runtime.decoding import decode
from model_runtime.evaluation import Evaluation, labelled_facts
from model_runtime.hardware import Hardware
from model_runtime.model import Model
from model_runtime.model_folder import load_model, save_model
from model_runtime.scoring import Comparison
from model_runtime.training.calibrate import calibrate
from model_runtime.training.holdout import hold_out
from model_runtime.training.labelled_batch import LabelledBatch
from model_runtime.training.lesson import Lesson
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import train
from model_runtime.transr import embed

KEPT = Path(os.environ.get("KG_RUNS", Path(__file__).resolve().parents[1] / "build" / "runs"))


@dataclass(frozen=True)
class Result:
    evaluation: Evaluation
    encoder: str
    seconds: float  # of training, in processor time over all threads
    rate: float  # documents read in a second of it


@dataclass(frozen=True)
class Run:
    corpus: str
    examples: int | None = None  # drawn by the seed, so that 200 include the 100
    without: tuple[Part, ...] = ()
    encoder: str = ""
    effort: float = 1
    gold_mentions: bool = False  # when it is scored
    recipe: str = Settings.recipe
    passes: int = 0
    adding: tuple[Part, ...] = ()

    def folder(self, seed: int) -> Path:
        if not self._facts(seed).exists():
            self._train(seed)
        return self._facts(seed).with_suffix("")

    def model(self, seed: int) -> Model:
        return load_model(self.folder(seed), Hardware.detect())

    def result(self, part: str, seed: int) -> Result:
        model, examples = self.model(seed), self._examples(seed)
        scored = CORPORA[self.corpus].part(part)
        start = time.process_time()
        if self.gold_mentions:
            readings = _between_gold_mentions(model, hold_out(examples)[1], scored)
        else:
            readings = model.read([example.text for example in scored])
        rate = len(scored) / (time.process_time() - start)
        evaluation = Evaluation(Comparison.of(scored, readings), labelled_facts(examples))
        return Result(evaluation, rate=rate, **json.loads(self._facts(seed).read_bytes()))

    def _facts(self, seed: int) -> Path:
        """The file beside the kept model's folder, which is written last."""
        return KEPT / f"{digest(repr((replace(self, gold_mentions=False), seed)))}.json"

    def _examples(self, seed: int) -> list[Reading]:
        every = CORPORA[self.corpus].part("train")
        return random.Random(seed).sample(every, len(every))[: self.examples]

    def _train(self, seed: int) -> None:
        corpus, examples = CORPORA[self.corpus], self._examples(seed)
        ontology, documents = corpus.ontology(), corpus.documents()
        without = frozenset(self.without)
        settings = Settings(
            Hardware.detect(), self.encoder, seed, self.effort, without, self.recipe, self.passes
        )
        settings = replace(settings, adding=frozenset(self.adding))
        start = time.process_time()
        trained = train(examples, ontology, embed(ontology), settings, documents=documents)
        facts = {"encoder": trained.encoder, "seconds": time.process_time() - start}
        save_model(trained.model, self._facts(seed).with_suffix(""))
        self._facts(seed).write_text(json.dumps(facts))


def _between_gold_mentions(
    model: Model, held_out: Sequence[Reading], scored: Sequence[Reading]
) -> list[Reading]:
    """Readings by a model that is told the mentions and which corefer, and calibrated for that."""

    def candidates(examples: Sequence[Reading]) -> Iterator[Candidates]:
        lessons = Lesson.all([replace(e, statements=()) for e in examples], model.featurise)
        for group in fill(lessons, lambda x: x.features.cost, model.hardware.token_budget):
            batch = LabelledBatch(group, model.knowledge)
            yield find_candidates(model.network, batch, batch.mentions()[0])

    knowledge = model.knowledge
    calibration = calibrate(candidates(held_out), held_out, knowledge)
    return [r for found in candidates(scored) for r in decode(found, knowledge, calibration)]
