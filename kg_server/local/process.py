"""A server that outlives the command which started it."""

import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from graph_schema.plain.errors import UnavailableError

LONGEST_START = 300
LONGEST_STOP = 60


@dataclass(frozen=True)
class Process:
    """`record` holds the id and the start time, because ids are reused."""

    record: Path
    log: Path

    def find(self) -> psutil.Process | None:
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            pid, started = self.record.read_text("ascii").split()
            process = psutil.Process(int(pid))
            if (
                abs(_start_time(process) - float(started)) < 2
                and process.status() != psutil.STATUS_ZOMBIE
            ):
                return process
        return None

    def note(self, pid: int) -> None:
        self.record.parent.mkdir(parents=True, exist_ok=True)
        self.record.write_text(f"{pid} {_start_time(psutil.Process(pid))}", "ascii")

    def start(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self.log.parent.mkdir(0o700, parents=True, exist_ok=True)
        if self.log.exists():
            self.log.replace(self.log.with_suffix(".old.log"))
        with self.log.open("wb") as log:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                start_new_session=True,
            )
        self.note(child.pid)

    def wait_until(self, ready: Callable[[], bool], name: str) -> None:
        deadline = time.monotonic() + LONGEST_START
        while not ready():
            if not self.find() or time.monotonic() > deadline:
                lines = self.log.read_text("utf-8", "replace") if self.log.exists() else ""
                told = [x for x in lines.splitlines() if x.startswith(("Error: ", "Caused by: "))]
                reason = f" ({told[-1].partition(': ')[2].rstrip('.')})" if told else ""
                raise UnavailableError(f"{name} did not start{reason}; see {self.log}.")
            time.sleep(0.2)

    def stop(self) -> bool:
        """End the process, gently at first. False if it was not running."""
        process = self.find()
        if process:
            deadline = time.monotonic() + LONGEST_STOP
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                while self.find():
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.1)
        self.record.unlink(missing_ok=True)
        return process is not None


def _start_time(process: psutil.Process) -> float:
    """When the process started, in a measure that setting the clock leaves alone."""
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)
