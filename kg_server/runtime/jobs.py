"""Long work that callers start, watch and cancel. Jobs run one at a time."""

import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

from graph_schema.plain.errors import KgError
from graph_schema.plain.progress import Progress
from kg_server.api import runtime_pb2 as pb
from kg_server.api.methods import explain

LONGEST_WAIT = 20


@dataclass(frozen=True)
class Outcome:
    message: str
    model: str = ""
    scores: Mapping[str, float] = field(default_factory=dict)
    draft: str = ""


class _CancelledError(Exception): ...


class Job:
    def __init__(self, kind: str) -> None:
        self.id = f"{kind}-{secrets.token_hex(4)}"
        self._kind = kind
        self._status = ("queued", "", 0.0, Outcome(""))
        self._cancelled = False
        self._ended = Event()

    def message(self) -> pb.Job:
        state, stage, done, outcome = self._status
        return pb.Job(
            id=self.id, kind=self._kind, state=state, stage=stage, progress=done, **vars(outcome)
        )

    def wait(self, seconds: float) -> pb.Job:
        self._ended.wait(max(0, min(LONGEST_WAIT, seconds)))
        return self.message()

    def cancel(self) -> None:
        self._cancelled = True

    def run(self, work: Callable[[Progress], Outcome]) -> None:
        try:
            self._progress("Starting", 0)
            self._status = ("done", "", 1, work(self._progress))
        except _CancelledError:
            self._status = ("cancelled", "", 0, Outcome("The job was cancelled."))
        except Exception as error:
            self._status = ("failed", "", 0, Outcome(explain(error)[1]))
        self._ended.set()

    def _progress(self, stage: str, done: float) -> None:
        if self._cancelled:
            raise _CancelledError
        self._status = ("running", stage, done, Outcome(""))


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._thread = ThreadPoolExecutor(1, "job")

    def start(self, kind: str, work: Callable[[Progress], Outcome]) -> pb.Job:
        job = Job(kind)
        self._jobs[job.id] = job
        self._thread.submit(job.run, work)
        return job.message()

    def all(self) -> list[Job]:
        return list(self._jobs.values())

    def get(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise KgError(
                f'There is no job "{job_id:.60}"; jobs end with the runtime, so check the id with '
                "kg.jobs(), or start the work again."
            )
        return self._jobs[job_id]

    def stop(self) -> None:
        for job in self.all():
            job.cancel()
        self._thread.shutdown()
