"""Who can reach the runtime, and where its secrets do not show."""

import hmac
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import psutil
import pytest
import trustme
from conftest import Site
from grpc_health.v1 import health_pb2, health_pb2_grpc

from graph_schema.plain.errors import KgError, UnavailableError
from kg_server.api.access import Access
from kg_server.api.methods import METHODS
from kg_server.client import Client

REFLECTION = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"


def secrets(site):
    return [site.workspace.secret("token"), site.workspace.secret("neo4j-password")]


def test_only_health_needs_no_token(bare):
    address = f"127.0.0.1:{bare.workspace.ports()['grpc']}"
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert reply.status == reply.SERVING
        for path in (REFLECTION, *(method.path for method in METHODS.values())):
            for metadata in ((), [("authorization", "Bearer wrong")]):
                with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
                    list(channel.stream_stream(path)(iter([b""]), metadata=metadata))
    assert {bare.post(name, {}, "wrong")[0] for name in METHODS} == {401}
    with Client(address, "wrong") as stranger, pytest.raises(KgError, match="refused the token"):
        stranger.status()


def test_a_signature_holds_once_for_one_request_and_a_short_time():
    def signed(seconds):
        stamp = f"{int(time.time()) + seconds}-nonce"
        proof = hmac.new(b"token", f"{stamp}\nExtract\nbody".encode(), "sha256").hexdigest()
        return f"Signature {stamp}.{proof}"

    admits, fresh = Access("token").admits, signed(60)
    assert not admits(fresh, "Train", b"body")
    assert not admits(fresh, "Extract", b"other")
    assert not admits(signed(-1), "Extract", b"body")
    assert [admits(fresh, "Extract", b"body") for _ in range(2)] == [True, False]


def test_servers_use_loopback_alone_and_keep_their_files_private(quick):
    workspace = quick.workspace
    assert "/browser/" in quick.greeting and "Log in as neo4j" in quick.greeting
    for server in (workspace.neo4j, workspace.runtime):
        sockets = server.find().net_connections()
        assert any(c.status == psutil.CONN_LISTEN for c in sockets)
        assert {c.laddr.ip.removeprefix("::ffff:") for c in sockets} == {"127.0.0.1"}
    for name in ("secrets", "neo4j", "logs", "models"):
        assert stat.S_IMODE((workspace.home / name).stat().st_mode) == 0o700
    modes = {stat.S_IMODE(f.stat().st_mode) for f in workspace.runtime_file.parent.iterdir()}
    assert modes == {0o600}


def test_no_secret_shows_in_logs_arguments_settings_or_transactions(quick):
    workspace, job = quick.workspace, quick.client.train("mf-gcn")
    with ThreadPoolExecutor(1) as pool:
        waiting, shown = pool.submit(quick.cypher, "CALL kg.jobs.wait($job)", job=job.id), ""
        while "Signature " not in shown and not waiting.done():
            shown = repr(quick.cypher("SHOW TRANSACTIONS YIELD *"))
        quick.client.cancel(job)
    assert "Signature " in shown
    shown += repr(quick.cypher("SHOW SETTINGS YIELD *") + quick.cypher("CALL dbms.queryJmx('*:*')"))
    shown += quick.greeting + quick.kg("status")
    shown += " ".join(workspace.neo4j.find().cmdline() + workspace.runtime.find().cmdline())
    shown += "".join(log.read_text() for log in workspace.home.rglob("*.log"))
    assert not any(secret in shown for secret in secrets(quick))


def test_a_password_shows_in_no_error(bare, tmp_path):
    site, uri = Site(tmp_path), bare.database.server.uri
    for address in (
        uri,
        uri.replace("//", "//neo4j:hunter2@"),
        uri.replace("bolt://", "neo4j:hunter2@"),
    ):
        env = {"NEO4J_URI": address, "NEO4J_PASSWORD": "hunter2"}
        assert "hunter2" not in site.kg("query", "RETURN 1", fails=True, env=env)


def test_cypher_reads_no_file_but_those_put_out_for_it(bare):
    (bare.workspace.neo4j_home / "import" / "a.csv").write_text("pump")
    assert bare.values("LOAD CSV FROM 'file:///a.csv' AS row RETURN row") == [["pump"]]
    for query in ("LOAD CSV FROM $url AS row RETURN row", "CALL apoc.load.json($url)"):
        with pytest.raises(KgError) as refusal:
            bare.cypher(query, url=bare.workspace.secret_file("token").as_uri())
        assert secrets(bare)[0] not in str(refusal.value)


@pytest.mark.parametrize(
    "call",
    [
        "kg.ingest([], {url: 'elsewhere'})",
        "kg.train({encoder: 'some/model'})",
        "kg.search('pump', {signature: 'x'})",
    ],
)
def test_a_cypher_caller_names_no_address_path_or_model(bare, call):
    with pytest.raises(KgError, match="There is no option"):
        bare.cypher(f"CALL {call}")


def test_a_read_transaction_can_call_nothing_that_changes_anything(bare):
    listed = "SHOW PROCEDURES YIELD * WHERE name STARTS WITH 'kg.' AND mode = 'WRITE' RETURN *"
    writers = {row["name"]: row["argumentDescription"] for row in bare.cypher(listed)}
    assert set(writers) == {
        f"kg.{name}"
        for group in (
            "ingest forget train jobs.cancel assets.link opinions.store",
            "ontology.load ontology.embed entity.merge entity.split entity.undo",
            "review.accept review.reject review.correct review.add review.undo",
        )
        for name in group.split()
    }
    jobs = bare.client.jobs()
    for name, arguments in writers.items():
        call = f"CALL {name}({', '.join(['null'] * len(arguments))})"
        with pytest.raises(KgError, match=r"(?i)read access"), bare.database.session() as session:
            session.execute_read(lambda tx, call=call: tx.run(call).consume())
    assert bare.client.jobs() == jobs


def test_listening_elsewhere_needs_tls(bare, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    site, server, authority = Site(tmp_path / "home"), bare.database.server, trustme.CA()
    site.env |= {"NEO4J_URI": server.uri, "NEO4J_PASSWORD": server.password, "KG_LISTEN": address}
    assert "needs TLS" in site.kg("up", fails=True)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "own")
    authority.cert_pem.write_to_path(tmp_path / "authority")
    try:
        site.kg("up", env=dict.fromkeys(("KG_CERTIFICATE", "KG_KEY"), str(tmp_path / "own")))
        token = site.workspace.secret("token")
        assert Client(address, token, tmp_path / "authority").status().version
        with pytest.raises(KgError, match="refused the token"):
            Client(address, "wrong", tmp_path / "authority").status()
        with pytest.raises(UnavailableError):
            Client(address, token).status()
    finally:
        site.down()
