"""The jobs that draft or embed the ontology, train a model, and switch to one."""

from graph_schema.ontology_change import UNNAMED
from graph_schema.plain.errors import NotReadyError, counted
from graph_schema.plain.ontology import Embedding, Ontology
from graph_schema.plain.progress import Progress
from graph_schema.plain.reading import Reading
from graph_schema.plain.verdict import Verdict
from graph_schema.store.database import Database
from graph_schema.store.examples import read_examples
from graph_schema.store.ontology import (
    read_embedding,
    read_ontology,
    write_embedding,
    write_ontology,
)
from kg_server.runtime.jobs import Outcome
from kg_server.runtime.models import Models
from model_runtime.contest import Contest
from model_runtime.model import Model
from model_runtime.review.teaching import taught
from model_runtime.training.distant import train_distantly
from model_runtime.training.distilling import distil
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import Trained, train


class Tasks:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self._models = models

    def embed(self, progress: Progress) -> Outcome:
        embedding = self._embed(self._ontology(), progress)
        return Outcome(
            f"Embedded {counted(len(embedding.classes), 'class')}, "
            f"{counted(len(embedding.types), 'relation type')} and "
            f"{counted(len(embedding.things), 'known thing')}."
        )

    def induce(self, progress: Progress) -> Outcome:
        # jieba and scikit-learn take seconds to import.
        from model_runtime.induction.draft import Draft

        draft = Draft.induce(self._texts(), progress)
        terms = sum(map(len, draft.subgroups.values()))
        return Outcome(
            f"Drafted {counted(terms, 'term')} in {counted(len(draft.subgroups), 'class')}, and "
            f"{counted(len(draft.relations), 'relation type')}.",
            draft=draft.to_yaml(),
        )

    def train(self, settings: Settings, progress: Progress) -> Outcome:
        ontology, stored = self._ontology(), read_examples(self._database)
        reviewed = [example for example in self._reviewed() if not ontology.lacks([example])]
        examples = [example for example in stored if not ontology.lacks([example])]
        notes = []
        if unfit := len(stored) - len(examples):
            notes.append(
                f"The ontology lacks classes or types of {counted(unfit, 'example')}, which were "
                "left out; load them again with `kg labels load --extend`."
            )
        embedding = read_embedding(self._database, ontology) or self._embed(ontology, progress)
        texts = self._texts()
        if examples:
            trained = train(examples + reviewed, ontology, embedding, settings, progress, texts)
        else:
            trained = train_distantly(texts, ontology, embedding, settings, progress, reviewed)
        if reviewed:
            notes.append(f"It had the verdicts on {counted(len(reviewed), 'document')}.")
        if not examples:
            notes.append(
                "With no examples, it made its own from the terms and the documents, so these "
                "scores are only estimates."
            )
        return self._keep(trained, settings, not examples, notes, progress)

    def distill(self, settings: Settings, progress: Progress) -> Outcome:
        teacher, examples = self._models.require(), read_examples(self._database)
        trained = distil(teacher.model, self._texts(), examples, settings, progress)
        notes = [f"It learnt from {teacher.name}."]
        if estimated := not set(trained.held_out) <= set(examples):
            notes.append("With no examples, these scores tell only how well it follows that model.")
        return self._keep(trained, settings, estimated, notes, progress)

    def use(self, name: str, progress: Progress) -> Outcome:
        self._models.use(name)
        total = self._models.wait_until_read(progress)
        read = f", and has read {counted(total, 'document')}" if total else ""
        return Outcome(f"{name} is active{read}.", name)

    def adopt(self, folder: str, progress: Progress) -> Outcome:
        progress("Checking the model", 0)
        model, facts = self._models.incoming(folder)
        name = self._models.add(model, facts)
        if not read_ontology(self._database):
            parts = [(UNNAMED, model.knowledge.ontology)]
            self._database.transact(lambda tx: write_ontology(tx, parts))
        examples = read_examples(self._database) + self._reviewed()
        return Outcome(f"Imported as {name}. {self._offer(model, name, examples, progress)}", name)

    def _keep(
        self,
        trained: Trained,
        settings: Settings,
        estimated: bool,
        notes: list[str],
        progress: Progress,
    ) -> Outcome:
        progress("Saving the model", 0)
        facts = {"seed": settings.seed, "estimated": estimated, **trained.facts()}
        name, scores = self._models.add(trained.model, facts), trained.scores
        said = [
            f"Trained {name} on {trained.encoder} for {counted(trained.epochs, 'epoch')}. On "
            f"{counted(len(trained.held_out), 'held-out example')}, F1 is {scores.mentions.f1:.1%} "
            f"for mentions and {scores.statements.f1:.1%} for statements.",
            *notes,
            self._offer(trained.model, name, trained.held_out, progress),
        ]
        return Outcome(" ".join(said), name, {k: score.f1 for k, score in vars(scores).items()})

    def _offer(self, model: Model, name: str, examples: list[Reading], progress: Progress) -> str:
        """Use the model if it is no worse than the active one, or else say why not."""
        rival = self._models.active
        if rival is None or (contest := Contest.of(model, rival.model, examples)).won:
            return self.use(name, progress).message
        reason = "No example is new to both, so they cannot be compared"
        if contest.examples:
            old, new = (
                f"{scores.mentions.f1:.1%} and {scores.statements.f1:.1%}"
                for scores in (contest.active, contest.new)
            )
            reason = (
                f"On {counted(contest.examples, 'example')} that neither trained on, it has {old} "
                f"for mentions and statements, and {name} has {new}"
            )
        return f"{rival.name} stays active. {reason}; `kg model use {name}` switches anyway."

    def _reviewed(self) -> list[Reading]:
        """The examples that verdicts make."""
        rows, active = self._database.read("review/judged"), self._models.active
        texts = [row["text"] for row in rows]
        readings = active.model.read(texts) if active else map(Reading, texts)
        roles = read_ontology(self._database).roles
        examples = (
            taught(reading, [Verdict.from_json(v) for v in row["verdicts"]], roles)
            for reading, row in zip(readings, rows, strict=True)
        )
        return [example for example in examples if example]

    def _texts(self) -> list[str]:
        return [row["text"] for row in self._database.read("documents/texts")]

    def _ontology(self) -> Ontology:
        if ontology := read_ontology(self._database):
            return ontology
        raise NotReadyError(
            "The graph has no ontology; run `kg starter`, `kg ontology load FILE` or "
            "`kg labels load FILE`."
        )

    def _embed(self, ontology: Ontology, progress: Progress) -> Embedding:
        # PyKEEN takes seconds to import, and most runs never embed.
        from model_runtime.transr import embed

        embedding = embed(ontology, progress)
        write_embedding(self._database, embedding)
        return embedding
