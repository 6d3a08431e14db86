"""Neo4j, APOC and Browser as Maven artifacts, fetched once and checked against `jars.txt`."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from graph_schema.plain.errors import KgError
from graph_schema.plain.progress import Progress
from kg_server.local.workspace import cache_folder


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    name: str
    version: str
    classifier: str = ""

    @property
    def path(self) -> Path:
        name = "-".join(filter(None, [self.name, self.version, self.classifier]))
        return cache_folder() / "jars" / self.group / f"{name}.jar"

    def is_in(self, file: Path) -> bool:
        return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    lines = Path(__file__).with_name("jars.txt").read_text("ascii").splitlines()
    return [Jar(*line.split()) for line in lines]


def fetch_jars(jars: list[Jar], progress: Progress) -> list[Path]:
    """The jars' paths. One that is missing or has changed is fetched."""
    with FileLock(cache_folder() / "jars.lock"):
        missing = [jar for jar in jars if not jar.is_in(jar.path)]
        with ThreadPoolExecutor(4) as pool:
            for done, _ in enumerate(pool.map(_fetch, missing), 1):
                progress("Fetching Neo4j, APOC and Browser", done / len(missing))
    return [jar.path for jar in jars]


def _fetch(jar: Jar) -> None:
    from jgo.maven import MavenContext

    jar.path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=jar.path.parent) as scratch:
        maven = MavenContext(repo_cache=Path(scratch), timeout=60)
        component = maven.project(jar.group, jar.name).at_version(jar.version)
        try:
            fetched: Path = component.artifact(jar.classifier, "jar").resolve()
        except (OSError, RuntimeError) as error:
            raise KgError(
                f"{jar.path.name} could not be fetched from Maven Central; "
                "check the network or the proxy, and try again."
            ) from error
        if not jar.is_in(fetched):
            raise KgError(f"{jar.path.name} arrived with the wrong SHA-256; try again.")
        fetched.replace(jar.path)
