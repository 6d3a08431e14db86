"""What the jobs do: embed the ontology, train a model, and switch to one."""

import time

from graph_schema.plain.errors import NotReadyError, counted
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress
from graph_schema.store.database import Database
from graph_schema.store.examples import read_examples
from graph_schema.store.ontology import read_embedding, read_ontology, write_embedding
from kg_server.runtime.jobs import Outcome
from kg_server.runtime.models import Models
from model_runtime.training.trainer import evaluate, train

RECIPES = ("default",)


class Tasks:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self._models = models

    def embed(self, progress: Progress) -> Outcome:
        ontology = read_ontology(self._database)
        if not ontology:
            raise NotReadyError("The graph has no ontology; load one with `kg ontology load FILE`.")
        embedding = self._embed(ontology, progress)
        return Outcome(
            f"Embedded {counted(len(embedding.classes), 'class')}, "
            f"{counted(len(embedding.types), 'relation type')} and "
            f"{counted(len(embedding.things), 'known thing')}."
        )

    def train(self, recipe: str, encoder: str, seed: int, progress: Progress) -> Outcome:
        ontology, stored = read_ontology(self._database), read_examples(self._database)
        if not stored:
            raise NotReadyError("The graph has no examples; load some with `kg labels load FILE`.")
        examples = [example for example in stored if not ontology.lacks([example])]
        notes = []
        if unfit := len(stored) - len(examples):
            notes.append(
                f"The ontology lacks classes or types of {counted(unfit, 'example')}, which were "
                "left out; load them again with `kg labels load --extend`."
            )
        if not examples:
            raise NotReadyError(notes[0])
        embedding = read_embedding(self._database, ontology) or self._embed(ontology, progress)
        hardware = self._models.hardware
        trained = train(examples, ontology, embedding, hardware, encoder, seed, progress)

        progress("Saving the model", 0)
        scores = {name: score.f1 for name, score in vars(trained.scores).items()}
        facts = {"recipe": recipe, "encoder": str(trained.encoder), "examples": len(examples)}
        facts |= {f"{name.removesuffix('s')}F1": f1 for name, f1 in scores.items()}
        name = self._models.add(trained.model, facts | {"seed": seed})
        notes.append(
            f"Trained {name} on {trained.encoder} for {counted(trained.epochs, 'epoch')}. On "
            f"{counted(len(trained.held_out), 'held-out example')}, F1 is {scores['mentions']:.1%} "
            f"for mentions and {scores['statements']:.1%} for statements."
        )
        rival = self._models.active
        before = evaluate(rival.model, trained.held_out) if rival else trained.scores
        if rival and before.overall > trained.scores.overall:
            notes.append(
                f"{rival.name} stays active, with {before.mentions.f1:.1%} and "
                f"{before.statements.f1:.1%} on them; `kg model use {name}` switches anyway."
            )
        else:
            notes.append(self.use(name, progress).message)
        return Outcome(" ".join(notes), name, scores)

    def use(self, name: str, progress: Progress) -> Outcome:
        self._models.use(name)
        total = left = self._pending()
        while left:
            progress("Reading the documents", 1 - left / total)
            time.sleep(0.25 + left / 100_000)
            left = self._pending()
            total = max(total, left)
        read = f", and has read {counted(total, 'document')}" if total else ""
        return Outcome(f"{name} is active{read}.", name)

    def _pending(self) -> int:
        return int(self._database.read("documents/count_pending")[0]["pending"])

    def _embed(self, ontology: Ontology, progress: Progress) -> Embedding:
        # PyKEEN takes seconds to import, and most runs never embed.
        from model_runtime.transr import embed

        embedding = embed(ontology, progress)
        write_embedding(self._database, embedding)
        return embedding
