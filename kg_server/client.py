"""A typed client of the runtime. It needs neither torch nor Neo4j's driver."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from graph_schema.plain import limits
from graph_schema.plain.document import DEFAULT_SOURCE, Document
from graph_schema.plain.errors import BusyError, KgError, UnavailableError
from graph_schema.plain.grouping import fill
from graph_schema.plain.progress import Progress, silent
from graph_schema.plain.reading import Reading
from kg_server.api import runtime_pb2 as pb
from kg_server.api.messages import document_message, example_message, from_json, reading_of, to_json
from kg_server.api.methods import ERRORS, METHODS
from kg_server.local.workspace import LOOPBACK, Workspace

M = TypeVar("M", bound=Message)

# A batch holds at most 1,000 texts, and fewer if they are long.
_BATCH, _LEAST = 200_000, 200


class Client:
    """Each method raises `KgError` with the runtime's own sentence."""

    def __init__(self, address: str, token: str, certificate: Path | None = None) -> None:
        """Beyond loopback it uses TLS, and trusts the usual authorities or this `certificate`."""
        options = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
        self._address = address
        if certificate is None and address.rpartition(":")[0] in (LOOPBACK, "localhost"):
            self._channel = grpc.insecure_channel(address, options)
        else:
            trusted = grpc.ssl_channel_credentials(
                certificate.read_bytes() if certificate else None
            )
            self._channel = grpc.secure_channel(address, trusted, options)
        self._metadata = (("authorization", f"Bearer {token}"),)

    @classmethod
    def local(cls, workspace: Workspace | None = None) -> "Client":
        """A client of the workspace's runtime, by default the one in `KG_HOME`."""
        workspace = workspace or Workspace.current()
        if not workspace.runtime.find():
            raise UnavailableError("The runtime is not running; start it with `kg up`.")
        return cls(f"{LOOPBACK}:{workspace.ports()['grpc']}", workspace.secret("token"))

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.close()

    def status(self) -> pb.StatusReply:
        return self._call("Status", pb.StatusRequest(), pb.StatusReply, timeout=10)

    def extract(self, texts: Iterable[str]) -> Iterator[Reading]:
        """The reading of each text, in order."""
        for batch in fill(texts, lambda text: max(_LEAST, len(text)), _BATCH):
            request = pb.ExtractRequest(documents=[pb.Document(text=text) for text in batch])
            yield from map(reading_of, self._call("Extract", request, pb.ExtractReply).readings)

    def load(
        self,
        documents: Sequence[Document],
        source: str = DEFAULT_SOURCE,
        file: str = "",
        update: bool = False,
        check_only: bool = False,
        progress: Progress = silent,
    ) -> pb.LoadReply:
        """Store the documents, and wait until the active model, if there is one, has read them."""
        reply = pb.LoadReply()
        for reply in self.loading(documents, source, file, update, check_only):
            read = reply.new + reply.changed + reply.unchanged - reply.pending
            progress("Reading the documents", read / max(1, len(documents)))
        return reply

    def loading(
        self,
        documents: Iterable[Document],
        source: str = DEFAULT_SOURCE,
        file: str = "",
        update: bool = False,
        check_only: bool = False,
    ) -> Iterator[pb.LoadReply]:
        """The same, as running totals. What one of them counts is committed."""
        batches = fill(documents, lambda document: max(_LEAST, len(document.text)), _BATCH)
        requests = (
            pb.LoadRequest(
                documents=map(document_message, batch),
                source=source,
                file=file,
                update=update,
                check_only=check_only,
            )
            for batch in batches
        )
        return self._stream("Load", requests, pb.LoadReply)

    @contextmanager
    def cluster(self, address: str) -> Iterator[pb.ClusterReply]:
        """Meanwhile, that Ray cluster reads what is pending. Its state is renewed at the end."""
        asked: SimpleQueue[pb.ClusterRequest | None] = SimpleQueue()
        replies = self._stream("UseCluster", iter(asked.get, None), pb.ClusterReply)
        try:
            asked.put(pb.ClusterRequest(address=address))
            yield (state := next(replies))
            asked.put(pb.ClusterRequest())
            state.CopyFrom(next(replies))
        finally:
            asked.put(None)

    def forget(self, ids: Iterable[str], source: str = DEFAULT_SOURCE) -> pb.ForgetReply:
        return self._call("Forget", pb.ForgetRequest(ids=ids, source=source), pb.ForgetReply)

    def load_ontology(
        self, files: Iterable[tuple[str, str]], replace: bool = False
    ) -> pb.OntologyReply:
        """`files` are (name, text) pairs."""
        sent = [pb.OntologyRequest.File(name=name, text=text) for name, text in files]
        request = pb.OntologyRequest(files=sent, replace=replace)
        return self._call("LoadOntology", request, pb.OntologyReply)

    def load_examples(
        self,
        examples: Iterable[Reading],
        extend: bool = False,
        replace: bool = False,
    ) -> pb.ExamplesReply:
        request = pb.ExamplesRequest(
            examples=map(example_message, examples), extend=extend, replace=replace
        )
        return self._call("LoadExamples", request, pb.ExamplesReply)

    def embed_ontology(self) -> pb.Job:
        return self._call("EmbedOntology", pb.EmbedOntologyRequest(), pb.Job)

    def induce_ontology(self) -> pb.Job:
        return self._call("InduceOntology", pb.InduceOntologyRequest(), pb.Job)

    def opinions(self, text: str, pipeline: str = "") -> list[pb.Opinion]:
        request = pb.OpinionsRequest(documents=[pb.Document(text=text)], pipeline=pipeline)
        return list(self._call("Opinions", request, pb.OpinionsReply).opinions)

    def train(
        self,
        recipe: str = "",
        encoder: str = "",
        seed: int = 0,
        without: Sequence[str] = (),
        adding: Sequence[str] = (),
    ) -> pb.Job:
        request = pb.TrainRequest(
            recipe=recipe, encoder=_whole(encoder), seed=seed, without=without, adding=adding
        )
        return self._call("Train", request, pb.Job)

    def distill(self, encoder: str = "", seed: int = 0) -> pb.Job:
        return self._call("Distill", pb.DistillRequest(encoder=_whole(encoder), seed=seed), pb.Job)

    def use_model(self, name: str) -> pb.Job:
        return self._call("UseModel", pb.UseModelRequest(name=name), pb.Job)

    def import_model(self, folder: str) -> pb.Job:
        return self._call("ImportModel", pb.ImportModelRequest(folder=folder), pb.Job)

    def install_starter(self) -> pb.Job:
        return self._call("InstallStarter", pb.InstallStarterRequest(), pb.Job)

    def merge_entities(self, name: str, into: str) -> pb.Job:
        return self._call("MergeEntities", pb.MergeRequest(name=name, into=into), pb.Job)

    def split_entity(self, spelling: str) -> pb.Job:
        return self._call("SplitEntity", pb.SplitRequest(spelling=spelling), pb.Job)

    def undo_ruling(self, number: str) -> pb.Job:
        return self._call("UndoRuling", pb.UndoRequest(id=number), pb.Job)

    def ask(self, method: str, request: dict[str, Any]) -> dict[str, Any]:
        """Any method that does not stream, with its messages as JSON."""
        called = METHODS[method]
        return to_json(self._call(method, from_json(request, called.request()), called.reply))

    def jobs(self) -> list[pb.Job]:
        return list(self._call("ListJobs", pb.ListJobsRequest(), pb.JobList).jobs)

    def cancel(self, job: pb.Job) -> pb.Job:
        return self._call("CancelJob", pb.CancelJobRequest(id=job.id), pb.Job)

    def wait(self, job: pb.Job, progress: Progress = silent) -> pb.Job:
        """The job once it is done. One that failed or was cancelled raises its message."""
        while job.state in ("queued", "running"):
            progress(job.stage or "Waiting for an earlier job", job.progress)
            job = self._call("WaitJob", pb.WaitJobRequest(id=job.id, seconds=0.5), pb.Job)
        if job.state != "done":
            raise KgError(job.message)
        return job

    def _call(self, name: str, request: Message, reply: type[M], timeout: float | None = None) -> M:
        limits.MESSAGE.check(request.ByteSize(), "The call")
        method = self._channel.unary_unary(
            METHODS[name].path, type(request).SerializeToString, reply.FromString
        )
        with self._errors():
            return method(request, metadata=self._metadata, timeout=timeout)

    def _stream(self, name: str, requests: Iterator[Message], reply: type[M]) -> Iterator[M]:
        called = METHODS[name]
        method = self._channel.stream_stream(
            called.path, called.request.SerializeToString, reply.FromString
        )
        with self._errors():
            yield from method(requests, metadata=self._metadata)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            kinds = {code: kind for kind, code in ERRORS.items()}
            told = any(item.key == "kg-error" for item in error.trailing_metadata() or ())
            if not told and error.code() in _SILENCE:
                raise UnavailableError(
                    f"The runtime at {self._address} does not answer; start it with `kg up`."
                ) from error
            if not told and "Concurrent RPC" in str(error.details()):
                raise BusyError("The runtime has too many calls; try again shortly.") from error
            raise kinds.get(error.code(), KgError)(error.details()) from error


def _whole(encoder: str) -> str:
    """A folder by its full path, because the runtime has another working folder."""
    return str(Path(encoder).resolve()) if encoder and Path(encoder).is_dir() else encoder


_SILENCE = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.DEADLINE_EXCEEDED,
)
