"""The plugin's jar: the Java in `procedures/`, with the queries in `cypher/`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from graph_schema.plain.drafts import drafted
from graph_schema.plain.names import digest
from graph_schema.plain.progress import Progress
from graph_schema.resource import resource
from graph_schema.store.flows import flows_text
from graph_schema.store.queries import query, query_names
from kg_server.local.jars import fetch_jars, pinned_jars
from kg_server.local.java import class_path, run_tool
from kg_server.local.workspace import cache_folder

_API = {f"neo4j-{part}" for part in ("procedure-api", "graphdb-api", "common", "resource")}
_API |= {"neo4j-gql-status", "neo4j-kernel-api", "annotations"}


def build_plugin(progress: Progress, strict: bool = False) -> Path:
    """The jar, which is built once for each version of its sources. `strict` fails on warnings."""
    sources = sorted(resource("procedures").rglob("*.java"))
    queries = {f"{name}.cypher": query(name) for name in query_names()}
    queries["flows.json"] = flows_text()
    version = digest(repr([[source.read_bytes() for source in sources], queries]))
    jar = cache_folder() / "plugins" / f"kegi-{version}.jar"
    if jar.exists() and not strict:
        return jar
    api = fetch_jars(
        [j for j in pinned_jars() if j.group == "org.neo4j" and j.name in _API], progress
    )
    progress("Building the plugin", 0)
    jar.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, drafted(jar) as draft:
        options = ["--release", 17, "-proc:none", "-encoding", "UTF-8", "-d", scratch]
        options += ["-Xlint:all", "-Werror"] if strict else []
        run_tool("javac", [*options, "-cp", class_path(api), *sources])
        with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            for compiled in Path(scratch).rglob("*.class"):
                # A column takes its field's name, and only the compiler forbids the name `class`.
                content = compiled.read_bytes().replace(b"cl$ss", b"class")
                archive.writestr(compiled.relative_to(scratch).as_posix(), content)
            for name, text in queries.items():
                archive.writestr(f"kg/cypher/{name}", text)
    return jar
