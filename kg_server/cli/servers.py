"""Commands that start, stop and inspect the servers."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from graph_schema.plain.errors import KgError
from kg_server.cli.terminal import FILE, json_option, progress_bar, say, say_json, tell
from kg_server.local.allocator import restart_with_tunables
from kg_server.local.workspace import LOOPBACK, Workspace, cache_folder


def _port(name: str, what: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}-port", name, type=click.IntRange(1, 65535), help=f"For {what}.")


_grpc_port, _http_port = _port("grpc", "gRPC clients"), _port("http", "the plugin's HTTP calls")


@click.command()
@_port("bolt", "Neo4j's drivers")
@_port("browser", "Neo4j Browser")
@_grpc_port
@_http_port
def up(**ports: int | None) -> None:
    """Start Neo4j and the model runtime, on this machine only."""
    from kg_server.local.lifecycle import start

    with progress_bar() as progress:
        start(Workspace.current(), ports, progress)
    say_addresses()


def say_addresses() -> None:
    from kg_server.local.neo4j_server import PASSWORD, browser_address, external_server

    workspace = Workspace.current()
    if server := external_server():
        say(f"Neo4j    {server.uri}")
    else:
        say(f"Browser  {browser_address(workspace)}")
        say(f"         Log in as neo4j, with the password in {workspace.secret_file(PASSWORD)}")
        say(f"Bolt     bolt://{LOOPBACK}:{workspace.ports()['bolt']}")
    _say_runtime(workspace)


def _say_runtime(workspace: Workspace) -> None:
    address = f"{LOOPBACK}:{workspace.ports()['grpc']}"
    say(f"gRPC     {address}, with the token in {workspace.secret_file('token')}")


@click.command()
def fetch() -> None:
    """Download all that kegi may need on this hardware, to work without a network."""
    from kg_server.local.jars import fetch_jars, pinned_jars
    from model_runtime.hardware import Hardware
    from model_runtime.pretrained import EncoderChoice, fetch_transformer, usual_encoders

    with progress_bar() as progress:
        fetch_jars(pinned_jars(), progress)
        for name in usual_encoders(Hardware.detect()):
            progress(f"Fetching {name}", 0)
            fetch_transformer(EncoderChoice(name))
    from huggingface_hub.constants import HF_HUB_CACHE

    say(f"Jars      {cache_folder()}\nEncoders  {HF_HUB_CACHE}")


@click.command()
def down() -> None:
    """Stop them. The graph and the models stay."""
    from kg_server.local.lifecycle import stop

    say("Stopped." if stop(Workspace.current()) else "Nothing was running.")


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show what runs, and what the graph holds. Fails if a server is down."""
    from kg_server.client import Client
    from kg_server.local.neo4j_server import browser_address, external_server, open_database

    workspace = Workspace.current()
    ports = workspace.ports()
    facts: dict[str, object] = {
        "workspace": str(workspace.home),
        "logs": str(workspace.runtime.log.parent),
        "neo4j": "down",
        "runtime": "down",
    }
    problems = []
    try:
        with Client.local(workspace) as client:
            told = client.status()
        facts |= {"runtime": "up", "device": told.device, "model": told.model or None}
        facts |= {"queue": told.queue, "rate": round(told.rate, 1), "job": told.job or None}
        facts |= {
            "grpc": f"{LOOPBACK}:{ports['grpc']}",
            "http": f"http://{LOOPBACK}:{ports['http']}",
        }
        tell(filter(None, [told.problem]))
    except KgError as error:
        problems.append(error)
    try:
        with open_database(workspace) as database:
            counts = database.read("graph/counts")[0]
        facts |= {"neo4j": "up", "bolt": database.server.uri}
        facts |= ({} if external_server() else {"browser": browser_address(workspace)}) | counts
    except KgError as error:
        problems.append(error)
    if as_json:
        say_json(facts)
    else:
        say("\n".join(f"{name:<14}{'none' if v is None else v}" for name, v in facts.items()))
    if problems:
        raise problems[-1]


@click.command()
@_grpc_port
@_http_port
@click.option("--listen", envvar="KG_LISTEN", metavar="HOST:PORT", help="Serve gRPC there too.")
@click.option("--certificate", envvar="KG_CERTIFICATE", type=FILE, help="For its TLS, as PEM.")
@click.option("--key", envvar="KG_KEY", type=FILE, help="The certificate's private key.")
def serve(
    listen: str | None, certificate: Path | None, key: Path | None, **ports: int | None
) -> None:
    """Run the model runtime alone, in the foreground, for the Neo4j in NEO4J_URI."""
    restart_with_tunables()
    from kg_server.api.grpc_server import Remote

    remote = Remote(listen, certificate, key) if listen and certificate and key else None
    if not remote and (listen or certificate or key):
        raise KgError(
            "Listening elsewhere needs TLS; give all of --listen, --certificate and --key."
        )
    from kg_server.runtime import serve

    workspace = Workspace.current()
    serve.serve(workspace, ports, remote, ready=lambda: _say_runtime(workspace))


@click.group()
def plugin() -> None:
    """The procedures, for a Neo4j server that you already run."""


@plugin.command()
@click.option("--output", type=click.Path(path_type=Path), default="kegi.jar", show_default=True)
@click.option("--strict", is_flag=True, help="Fail on any compiler warning.")
def build(output: Path, strict: bool) -> None:
    """Write the plugin's jar, and print the settings that it needs."""
    from kg_server.local.neo4j_server import browser_command, runtime_setting
    from kg_server.local.plugin import build_plugin

    workspace = Workspace.current()
    with progress_bar() as progress:
        jar = build_plugin(progress, strict)
    output = output / "kegi.jar" if output.is_dir() else output
    shutil.copyfile(jar, output)
    workspace.publish_runtime(workspace.ports()["http"])
    say(
        f"Wrote {output}. Put it in the plugins folder of Neo4j 5.26 or later, beside APOC Core.\n"
        "Add this to neo4j.conf, let Neo4j's user read the file that it names, and restart:\n\n"
        f"server.jvm.additional={runtime_setting(workspace.runtime_file)}\n\n"
        f"For the guide and style in Browser, also add:\n\n"
        f"browser.post_connect_cmd={browser_command(workspace)}\n\n"
        "If dbms.security.procedures.allowlist is set, add kg.* and apoc.* to it.\n"
        "Then set NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD, and run `kg serve`."
    )
