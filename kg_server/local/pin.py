"""Rewrite `jars.txt` for the versions below: `python -m kg_server.local.pin`."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from jgo.maven import MavenContext, PythonResolver

ROOTS = (
    "org.neo4j:neo4j:5.26.30",
    "org.neo4j.procedure:apoc-core:5.26.19",
    "org.neo4j.procedure:apoc-common:5.26.19",
    "org.neo4j.client:neo4j-browser:5.24.0",
)


def pin() -> str:
    """A line for each jar that the roots need: its SHA-256, group, name, version and classifier."""
    with TemporaryDirectory() as cache:
        resolver = PythonResolver()
        maven = MavenContext(resolver=resolver, repo_cache=Path(cache))
        # With Hadoop on the class path, APOC's HTTP call dies for lack of a class.
        hadoop = [maven.project("org.apache.hadoop", "hadoop-common")]
        roots, needed = resolver.resolve([maven.create_dependency(c, hadoop) for c in ROOTS])
        jars = {d.artifact for d in [*roots, *needed] if d.type == "jar"}
        return "".join(
            f"{hashlib.sha256(jar.resolve().read_bytes()).hexdigest()} "
            f"{jar.groupId} {jar.artifactId} {jar.version} {jar.classifier}".rstrip()
            + "\n"
            for jar in sorted(jars, key=lambda jar: jar.key)
        )


if __name__ == "__main__":
    Path(__file__).with_name("jars.txt").write_text(pin(), "ascii")
