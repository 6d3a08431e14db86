"""One handler for each method of `proto/kg/v1/runtime.proto`, which documents them."""

import json
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version

from google.protobuf.json_format import ParseDict

from graph_schema.ontology_change import plan_change, read_parts
from graph_schema.ontology_files import parse_files
from graph_schema.plain.document import DEFAULT_SOURCE
from graph_schema.plain.ontology import Ontology
from graph_schema.plain.parts import named_parts
from graph_schema.store.database import Database, Row
from graph_schema.store.documents import forget_documents
from graph_schema.store.examples import store_examples
from graph_schema.store.ontology import read_ontology, write_ontology
from kg_server.api import runtime_pb2 as pb
from kg_server.api.messages import from_json, reading_of, to_json
from kg_server.api.methods import METHODS, Present
from kg_server.runtime.answers import Answers
from kg_server.runtime.batcher import Batcher
from kg_server.runtime.cluster import Cluster
from kg_server.runtime.idle import IdleWork
from kg_server.runtime.jobs import Jobs
from kg_server.runtime.loading import Load
from kg_server.runtime.models import Models
from kg_server.runtime.opinions import Opinions
from kg_server.runtime.reading import Reader
from kg_server.runtime.rulings import Rulings
from kg_server.runtime.starting import install_starter
from kg_server.runtime.tasks import Tasks
from kg_server.runtime.worker import Worker
from model_runtime.meaning import Meaning
from model_runtime.recipes.registry import recipe_for
from model_runtime.training.settings import Settings


class Service:
    def __init__(self, database: Database, models: Models, jobs: Jobs, opinions: Opinions) -> None:
        self._opinions = opinions
        self._database = database
        self._models = models
        self._batcher = Batcher()
        self._jobs = jobs
        self._tasks = Tasks(database, models)
        self._rulings = Rulings(database, models)
        self._cluster = Cluster()
        self._worker = Worker(database, models, self._batcher, self._cluster)
        self._worker.start()
        meaning = Meaning(models.hardware)
        self._reader = Reader(models, self._batcher)
        self._answers = Answers(models, self._batcher, meaning)
        self._idle = IdleWork(database, models, meaning, self._ask)

    def stop(self) -> None:
        self._jobs.stop()
        self._worker.stop()
        self._idle.stop()

    def _ask(self, name: str, request: Row) -> Row:
        method = METHODS[name]
        return to_json(method.handler(self)(from_json(request, method.request()), lambda: True))

    def extract(self, request: pb.ExtractRequest, present: Present) -> pb.ExtractReply:
        return self._reader.read(request.documents, present).read

    def review(self, request: pb.ReviewRequest, present: Present) -> pb.ReviewReply:
        return self._reader.read(request.documents, present)

    def question(self, request: pb.QuestionRequest, present: Present) -> pb.QuestionReply:
        return self._answers.question(request, present)

    def failure_modes(self, request: pb.FailureModesRequest, _: Present) -> pb.FailureModesReply:
        return self._answers.failure_modes(request)

    def load(self, requests: Iterator[pb.LoadRequest], present: Present) -> Iterator[pb.LoadReply]:
        return Load(self._database, self._models, self._worker).run(requests, present)

    def forget(self, request: pb.ForgetRequest, _: Present) -> pb.ForgetReply:
        source = request.source or DEFAULT_SOURCE
        documents, missing = forget_documents(self._database, request.ids, source)
        return pb.ForgetReply(documents=documents, missing=missing)

    def plan_ontology(self, request: pb.OntologyRequest, _: Present) -> pb.OntologyChange:
        stored = read_parts((part.name, part.text) for part in request.stored)
        parts, notes = _parsed(request, list(stored.values()))
        change = plan_change(stored, parts)
        change["summary"]["notes"][:0] = notes
        return pb.OntologyChange(change=json.dumps(change))

    def load_ontology(self, request: pb.OntologyRequest, _: Present) -> pb.OntologyReply:
        parts, notes = _parsed(request, [] if request.replace else [read_ontology(self._database)])
        row = self._database.transact(lambda tx: write_ontology(tx, parts, request.replace))
        return ParseDict(row | {"notes": notes + row["notes"]}, pb.OntologyReply())

    def embed_ontology(self, request: pb.EmbedOntologyRequest, _: Present) -> pb.Job:
        return self._jobs.start("embed", self._tasks.embed)

    def induce_ontology(self, request: pb.InduceOntologyRequest, _: Present) -> pb.Job:
        return self._jobs.start("induce", self._tasks.induce)

    def opinions(self, request: pb.OpinionsRequest, _: Present) -> pb.OpinionsReply:
        return self._opinions.read(request.documents, request.pipeline)

    def load_examples(self, request: pb.ExamplesRequest, _: Present) -> pb.ExamplesReply:
        examples = [reading_of(message) for message in request.examples]
        total, notes = store_examples(
            self._database,
            examples,
            extend=request.extend,
            replace=request.replace,
        )
        return pb.ExamplesReply(loaded=len(examples), total=total, notes=notes)

    def train(self, request: pb.TrainRequest, _: Present) -> pb.Job:
        settings = Settings(
            self._models.hardware,
            request.encoder,
            request.seed,
            without=named_parts(request.without),
            adding=named_parts(request.adding),
            recipe=request.recipe or Settings.recipe,
        )
        recipe_for(settings)  # refuses at once, and not in the job
        return self._jobs.start("train", partial(self._tasks.train, settings))

    def distill(self, request: pb.DistillRequest, _: Present) -> pb.Job:
        settings = Settings(self._models.hardware, request.encoder, request.seed)
        return self._jobs.start("distill", partial(self._tasks.distill, settings))

    def use_cluster(
        self, requests: Iterator[pb.ClusterRequest], _: Present
    ) -> Iterator[pb.ClusterReply]:
        return self._cluster.serve(requests)

    def use_model(self, request: pb.UseModelRequest, _: Present) -> pb.Job:
        return self._jobs.start("use", partial(self._tasks.use, request.name))

    def import_model(self, request: pb.ImportModelRequest, _: Present) -> pb.Job:
        return self._jobs.start("import", partial(self._tasks.adopt, request.folder))

    def install_starter(self, request: pb.InstallStarterRequest, _: Present) -> pb.Job:
        return self._jobs.start("starter", partial(install_starter, self._database, self._models))

    def merge_entities(self, request: pb.MergeRequest, _: Present) -> pb.Job:
        return self._jobs.start("merge", partial(self._rulings.merge, request.name, request.into))

    def split_entity(self, request: pb.SplitRequest, _: Present) -> pb.Job:
        return self._jobs.start("split", partial(self._rulings.split, request.spelling))

    def undo_ruling(self, request: pb.UndoRequest, _: Present) -> pb.Job:
        return self._jobs.start("undo", partial(self._rulings.undo, request.id))

    def list_jobs(self, request: pb.ListJobsRequest, _: Present) -> pb.JobList:
        return self._jobs.all()

    def wait_job(self, request: pb.WaitJobRequest, _: Present) -> pb.Job:
        return self._jobs.get(request.id).wait(request.seconds)

    def cancel_job(self, request: pb.CancelJobRequest, _: Present) -> pb.Job:
        return self._jobs.cancel(request.id)

    def status(self, request: pb.StatusRequest, _: Present) -> pb.StatusReply:
        active, hardware = self._models.active, self._models.hardware
        precision = (active.model.network.encoder if active else hardware).precision
        return pb.StatusReply(
            version=version("kegi"),
            device=f"{hardware.device.type} {precision}",
            model=active.name if active else "",
            problem=self._worker.problem if active else self._models.problem,
            queue=self._batcher.waiting,
            rate=self._batcher.meter.rate,
            job=self._jobs.running(),
        )


def _parsed(
    request: pb.OntologyRequest, stored: list[Ontology]
) -> tuple[list[tuple[str, Ontology]], list[str]]:
    parts, notes = parse_files(
        [(file.name or "The ontology", file.text) for file in request.files], stored
    )
    return [(file.name, part) for file, part in zip(request.files, parts, strict=True)], notes
