"""The workspace's own Neo4j, or the one that `NEO4J_URI` names."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from graph_schema.plain.errors import KgError, UnavailableError
from graph_schema.plain.progress import Progress
from graph_schema.store.database import Database, HaltedError, Server
from kg_server.local.jars import fetch_jars, pinned_jars
from kg_server.local.java import argument_file, class_path, find_tool, run_tool
from kg_server.local.plugin import build_plugin
from kg_server.local.workspace import LOOPBACK, Workspace, write_private

PASSWORD = "neo4j-password"
_OPENED = [f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")]


def external_server() -> Server | None:
    if uri := os.environ.get("NEO4J_URI"):
        if "@" in uri:  # messages show the address
            raise KgError("NEO4J_URI cannot hold a login; set NEO4J_USERNAME and NEO4J_PASSWORD.")
        user, password = os.environ.get("NEO4J_USERNAME"), os.environ.get("NEO4J_PASSWORD")
        return Server(
            uri, user or "neo4j", password or "", os.environ.get("NEO4J_DATABASE") or None
        )
    return None


def open_database(workspace: Workspace) -> Database:
    if server := external_server():
        return Database(server)
    # Its last port may belong to another workspace by now, which must not get this password.
    if not workspace.neo4j.find():
        raise UnavailableError("Neo4j is not running; start it with `kg up`, or set NEO4J_URI.")
    uri = f"bolt://{LOOPBACK}:{workspace.ports()['bolt']}"
    return Database(Server(uri, "neo4j", workspace.secret(PASSWORD), "neo4j"), workspace.torn.touch)


def browser_address(workspace: Workspace) -> str:
    ports = workspace.ports()
    bolt = f"bolt://neo4j@localhost:{ports['bolt']}"
    return f"http://localhost:{ports['browser']}/browser/?dbms={bolt}"


def start_neo4j(workspace: Workspace, wanted: Mapping[str, int | None], progress: Progress) -> None:
    java = find_tool("java")
    plugin = build_plugin(progress)
    jars = fetch_jars(pinned_jars(), progress)
    progress("Starting Neo4j", 0)
    home = workspace.neo4j_home
    home.mkdir(0o700, exist_ok=True)
    (home / "import").mkdir(exist_ok=True)
    plugins = home / "plugins"
    plugins.mkdir(parents=True, exist_ok=True)
    apoc = [jar for jar in jars if jar.name.startswith("apoc-")]
    for jar in [plugin, *apoc]:
        shutil.copyfile(jar, plugins / f"{jar.name.rpartition('-')[0]}.jar")
    path = class_path([*sorted(plugins.glob("*.jar")), *(jar for jar in jars if jar not in apoc)])
    write_private(home / "conf" / "neo4j.conf", _settings(workspace, workspace.claim_ports(wanted)))

    # Neo4j reads settings from these too.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")}
    environment |= {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")}
    common = [*_OPENED, "-Dfile.encoding=UTF-8", "-cp", path]
    if not (home / "data" / "dbms" / "auth.ini").exists():
        admin = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password"]
        run_tool("java", [*common, *admin, workspace.secret(PASSWORD)], environment)
    options = [*common, "-XX:+ExitOnOutOfMemoryError", runtime_setting(workspace.runtime_file)]
    options += [f"-Xmx{heap}"] if (heap := os.environ.get("KG_HEAP")) else []
    write_private(home / "conf" / "java.args", argument_file(options))
    main = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}"]
    main += [f"--config-dir={home / 'conf'}", "--console-mode"]
    workspace.neo4j.start([java, f"@{home / 'conf' / 'java.args'}", *main], environment)


def runtime_setting(runtime_file: Path) -> str:
    return f"-Dkg.runtime.file={runtime_file}"


def neo4j_answers(workspace: Workspace) -> bool:
    problem = neo4j_problem(workspace)
    if isinstance(problem, HaltedError):
        raise problem
    return problem is None


def neo4j_problem(workspace: Workspace) -> KgError | None:
    try:
        with open_database(workspace) as database, database.session() as session:
            session.run("RETURN 1").consume()
    except KgError as error:
        return error
    return None


def browser_command(workspace: Workspace) -> str:
    pages = f"http://localhost:{workspace.ports()['http']}{workspace.pages}"
    return f"style {pages}/style.json; play {pages}/guide"


def _settings(workspace: Workspace, ports: Mapping[str, int]) -> str:
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.bolt.listen_address": f":{ports['bolt']}",
        "server.bolt.advertised_address": f":{ports['bolt']}",
        "server.http.listen_address": f":{ports['browser']}",
        "server.http.advertised_address": f":{ports['browser']}",
        "server.memory.pagecache.size": "1g",
        # Without it, LOAD CSV reads any file, the secrets too.
        "server.directories.import": "import",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "256M size",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "browser.post_connect_cmd": browser_command(workspace),
        # Even with telemetry off, Browser would call Sentry, Segment, Canny and Google Fonts.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: "
            f"http://localhost:* ws://localhost:* http://{LOOPBACK}:* ws://{LOOPBACK}:*"
        ),
    }
    if workspace.torn.exists():
        # A write that found no room leaves bytes that recovery stops at. Neo4j committed nothing
        # after them, so they can go. Damage with any other cause must stop the start.
        settings["internal.dbms.tx_log.fail_on_corrupted_log_files"] = "false"
    for pair in os.environ.get("KG_NEO4J_SETTINGS", "").split():
        name, _, value = pair.partition("=")
        if not (name and value):
            raise KgError(f'KG_NEO4J_SETTINGS has "{pair}"; write each setting as NAME=VALUE.')
        settings[name] = value
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    return "".join(["# `kg up` writes this file anew at each start.\n", *lines])
