"""The workspace folder: secrets, ports, models and logs."""

import hmac
import json
import os
import secrets
import socket
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path, user_data_path

from graph_schema.plain.drafts import drafted
from graph_schema.plain.errors import KgError
from kg_server.local.process import Process

LOOPBACK = "127.0.0.1"
USUAL_PORTS = {"bolt": 7687, "browser": 7474, "grpc": 7690, "http": 7691}
STARTING = 180  # seconds that a server may take to bind the ports that it has claimed


def cache_folder() -> Path:
    """Downloads, which all workspaces share."""
    return Path(os.environ.get("KG_CACHE") or user_cache_path("kegi")).expanduser().resolve()


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step, with one that only its owner can read."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with drafted(path) as draft:
        draft.touch(0o600)
        draft.write_text(text, "utf-8")


@dataclass(frozen=True)
class Workspace:
    home: Path

    @classmethod
    def current(cls) -> "Workspace":
        return cls(Path(os.environ.get("KG_HOME") or user_data_path("kegi")).expanduser().resolve())

    def lock(self, name: str) -> FileLock:
        # The folder holds the user's documents.
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.home / "run" / f"{name}.lock")

    @property
    def models(self) -> Path:
        return self.home / "models"

    @property
    def jobs(self) -> Path:
        return self.home / "run" / "jobs.json"

    @property
    def torn(self) -> Path:
        """An empty file, for which a full disk has room. It says that Neo4j failed in mid-write."""
        return self.home / "run" / "torn"

    @property
    def neo4j_home(self) -> Path:
        return self.home / "neo4j"

    @property
    def neo4j(self) -> Process:
        return self._process("neo4j")

    @property
    def runtime(self) -> Process:
        return self._process("runtime")

    @property
    def runtime_file(self) -> Path:
        """The address and token that the plugin reads."""
        return self.secret_file("runtime.properties")

    def secret_file(self, name: str) -> Path:
        return self.home / "secrets" / name

    def secret(self, name: str) -> str:
        """The workspace's `token` or `neo4j-password`, which is made on first use."""
        path = self.secret_file(name)
        with self.lock("secrets"):
            if not path.exists():
                write_private(path, secrets.token_hex(16))
        return path.read_text("ascii").strip()

    @property
    def pages(self) -> str:
        """The path of Browser's guide and style. Browser cannot send the token, and the style
        names the classes, so the path is one that other sites cannot guess."""
        return (
            "/browser/"
            + hmac.new(self.secret("token").encode(), b"pages", "sha256").hexdigest()[:24]
        )

    def publish_runtime(self, port: int) -> None:
        url = f"http://{LOOPBACK}:{port}"
        write_private(self.runtime_file, f"url={url}\ntoken={self.secret('token')}\n")

    def ports(self) -> dict[str, int]:
        """The ports that were last used."""
        path = self.home / "ports.json"
        return USUAL_PORTS | (json.loads(path.read_bytes()) if path.exists() else {})

    def claim_ports(self, wanted: Mapping[str, int | None]) -> dict[str, int]:
        """Each port as given, or else the last one used, or else any free one.

        A server binds its ports a while later. Until then a note keeps other workspaces off them.
        """
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        _claims().mkdir(parents=True, exist_ok=True)
        with FileLock(_claims().with_suffix(".lock")):
            ports = self.ports()
            for name, given in wanted.items():
                port = _bindable(given or ports[name])
                if given and not port:
                    raise KgError(
                        f"Port {given} is in use; stop what listens there, "
                        f"or choose another with --{name}-port."
                    )
                ports[name] = port if given or (port and not self._promised(port)) else _bindable(0)
                write_private(_claims() / str(ports[name]), str(self.home))
            write_private(self.home / "ports.json", json.dumps(ports))
        return ports

    def release_ports(self) -> None:
        for port in self.ports().values():
            if not self._promised(port):
                (_claims() / str(port)).unlink(missing_ok=True)

    def _promised(self, port: int) -> bool:
        """Whether another workspace is about to listen there."""
        note = _claims() / str(port)
        try:
            fresh = time.time() - note.stat().st_mtime < STARTING
            return fresh and note.read_text("utf-8") != str(self.home)
        except FileNotFoundError:
            return False

    def _process(self, name: str) -> Process:
        return Process(self.home / "run" / f"{name}.pid", self.home / "logs" / f"{name}.log")


def _claims() -> Path:
    return cache_folder() / "ports"


def _bindable(port: int) -> int:
    """The port if it is free, or else 0. Given 0, it finds one."""
    try:
        with socket.create_server((LOOPBACK, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        return 0
