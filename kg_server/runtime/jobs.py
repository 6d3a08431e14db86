"""Long work that callers start, watch and cancel. Jobs run one at a time."""

import logging
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock

from google.protobuf.json_format import MessageToJson, Parse

from graph_schema.plain.errors import BusyError, KgError
from graph_schema.plain.progress import Progress
from kg_server.api import runtime_pb2 as pb
from kg_server.api.methods import explain
from kg_server.local.workspace import write_private

log = logging.getLogger(__name__)

LONGEST_WAIT = 20
MOST_WAITING, MOST_KEPT = 50, 200


@dataclass(frozen=True)
class Outcome:
    message: str
    model: str = ""
    scores: Mapping[str, float] = field(default_factory=dict)
    draft: str = ""


Work = Callable[[Progress], Outcome]
_CANCELLED = Outcome("The job was cancelled.")
_DIED = Outcome("The runtime stopped before the job ended; start the job again.")


class _StoppedError(Exception): ...


class Job:
    def __init__(self, message: pb.Job) -> None:
        self.message = message
        self.ended = Event()
        self._verdict: tuple[str, Outcome] | None = None
        if message.state not in ("queued", "running"):
            self.ended.set()

    def wait(self, seconds: float) -> pb.Job:
        self.ended.wait(max(0, min(LONGEST_WAIT, seconds)))
        return self.message

    def stop(self, state: str, outcome: Outcome) -> None:
        """One that runs ends at its next step."""
        self._verdict = state, outcome
        if self.message.state == "queued":
            self.end(state, outcome)

    def run(self, work: Work) -> None:
        try:
            self._progress("Starting", 0)
            self.end("done", work(self._progress))
        except _StoppedError as stopped:
            self.end(*stopped.args)
        except Exception as error:
            self.end("failed", Outcome(explain(error)[1]))

    def end(self, state: str, outcome: Outcome) -> None:
        self._become(state, "", float(state == "done"), outcome)
        log.info("%s is %s: %r", self.message.id, state, outcome.message)
        self.ended.set()

    def _progress(self, stage: str, done: float) -> None:
        if self._verdict:
            raise _StoppedError(*self._verdict)
        self._become("running", stage, done, Outcome(""))

    def _become(self, state: str, stage: str, done: float, outcome: Outcome) -> None:
        old = self.message
        self.message = pb.Job(
            id=old.id, kind=old.kind, state=state, stage=stage, progress=done, **vars(outcome)
        )


class Jobs:
    def __init__(self, record: Path) -> None:
        """The `record` outlives the runtime, so that a job which died with it can say so."""
        self._record = record
        self._lock = Lock()
        self._thread = ThreadPoolExecutor(1, "job")
        earlier = Parse(record.read_bytes(), pb.JobList()).jobs if record.exists() else ()
        self._jobs = [Job(message) for message in earlier]
        for job in self._unended():
            job.end("failed", _DIED)

    def start(self, kind: str, work: Work) -> pb.Job:
        job = Job(pb.Job(id=f"{kind}-{secrets.token_hex(4)}", kind=kind, state="queued"))
        with self._lock:
            if len(self._unended()) >= MOST_WAITING:
                raise BusyError(f"{MOST_WAITING} jobs wait already; see `kg jobs list`.")
            self._keep([*self._jobs[1 - MOST_KEPT :], job])
        self._thread.submit(self._run, job, work)
        return job.message

    def all(self) -> pb.JobList:
        return pb.JobList(jobs=[job.message for job in self._jobs])

    def running(self) -> str:
        return next((job.message.id for job in self._unended()), "")

    def get(self, job_id: str) -> Job:
        for job in self._jobs:
            if job.message.id == job_id:
                return job
        raise KgError(f'There is no job "{job_id:.60}"; see `kg jobs list` or kg.jobs().')

    def cancel(self, job_id: str) -> pb.Job:
        (job := self.get(job_id)).stop("cancelled", _CANCELLED)
        return job.wait(5)

    def stop(self) -> None:
        for job in self._unended():
            job.stop("failed", _DIED)
        self._thread.shutdown()

    def _unended(self) -> list[Job]:
        return [job for job in self._jobs if not job.ended.is_set()]

    def _run(self, job: Job, work: Work) -> None:
        job.run(work)
        with self._lock:
            self._keep(self._jobs)

    def _keep(self, jobs: list[Job]) -> None:
        write_private(self._record, MessageToJson(pb.JobList(jobs=[job.message for job in jobs])))
        self._jobs = jobs
