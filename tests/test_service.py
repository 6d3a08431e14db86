"""The runtime on the wire, and the commands that start and stop it."""

import json
import re
import socket
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import Site

from graph_schema.plain.errors import KgError, NotReadyError
from graph_schema.plain.reading_json import result_to_json
from kg_server.local.allocator import TUNABLES


def test_http_grpc_and_the_command_give_one_json_form(trained):
    text = "电机轴承过热"
    [reading] = trained.client.extract([text])
    status, reply = trained.post("Extract", {"documents": [{"text": text}]})
    assert reading.statements and status == 200
    printed = json.loads(trained.kg("extract", text, "--json"))
    assert reply["readings"] == [result_to_json(reading)] == [printed]


def test_load_works_over_http(bare):
    document = {"id": "a", "text": "x", "columns": {"day": {"date": "2026-03-18"}}}
    assert bare.post("Load", {"documents": [document]})[1]["new"] == 1
    assert bare.values("MATCH (d:Document) RETURN d.day.month") == [3]
    status, reply = bare.post("Load", {"documnets": []})
    assert status == 400 and "documnets" in reply["error"]["message"]


def test_callers_side_by_side_get_their_own_readings(trained):
    texts = [f"{'the ' * i}pump {i} leaking" for i in range(40)]
    with ThreadPoolExecutor(8) as pool:
        apart = list(pool.map(lambda text: next(trained.client.extract([text])), texts))
    together = list(trained.client.extract(texts))
    assert [r.text for r in apart] == [r.text for r in together] == texts
    spans = [[[(m.start, m.end) for m in r.mentions] for r in rs] for rs in (apart, together)]
    assert spans[0] == spans[1]


def test_errors_keep_their_kind_and_limits_are_refused(bare):
    with pytest.raises(NotReadyError, match="No model"):
        list(bare.client.extract(["x"]))
    with pytest.raises(KgError, match="limit of 2,000,000"):
        list(bare.client.extract(["x" * 2_000_001]))


def test_browser_is_served(bare):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{bare.workspace.ports()['browser']}/browser/") as page:
        assert b"Neo4j Browser" in page.read()


def test_without_the_runtime_each_interface_says_so_and_work_resumes(trained):
    trained.workspace.runtime.find().kill()
    trained.workspace.runtime.stop()
    try:
        assert "`kg up`" in trained.kg("extract", "x", fails=True)
        assert "`kg up`" in trained.kg("status", fails=True)
        assert trained.values("CALL kg.status() YIELD runtime") == ["down"]
        with pytest.raises(KgError, match=r"^The model runtime does not answer .* `kg up`"):
            trained.cypher("CALL kg.extract('x')")
        trained.cypher("CALL kg.ingest([{id: 'a', text: 'valve leaking'}], {wait: false})")
    finally:
        trained.up()
    trained.settle()
    assert trained.values("MATCH (m:Mention) RETURN count(m)") == [2]


def test_serve_uses_the_server_in_the_environment(bare, tmp_path, write):
    other, server = Site(tmp_path / "other"), bare.database.server
    other.env |= {"NEO4J_URI": server.uri, "NEO4J_PASSWORD": server.password}
    assert "refused the password" in other.kg("serve", fails=True, env={"NEO4J_PASSWORD": "wrong"})
    command = [sys.executable, "-m", "kg_server.cli.main", "serve"]
    other.env["GLIBC_TUNABLES"] = own = "glibc.malloc.arena_max=8"
    with subprocess.Popen(command, env=other.env, stdout=subprocess.PIPE, text=True) as runtime:
        try:
            assert runtime.stdout.readline().startswith("gRPC")
            # glibc may cut the list at each colon, where it lies.
            started = Path(f"/proc/{runtime.pid}/environ").read_text().replace("\0", ":")
            assert f"GLIBC_TUNABLES={TUNABLES}:{own}" in started
            other.kg("load", write("a.txt", "pump leaking"))
        finally:
            runtime.terminate()
    assert runtime.returncode == 0 and not (other.workspace.home / "neo4j").exists()
    assert bare.values("MATCH (d:Document) RETURN d.text") == ["pump leaking"]


def test_a_workspace_that_cannot_start_says_why(tmp_path):
    site = Site(tmp_path)
    assert "install a JDK" in site.kg("up", fails=True, env={"PATH": "", "JAVA_HOME": ""})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in site.kg("up", "--bolt-port", port, fails=True)
    assert "as NAME=VALUE" in site.kg("up", fails=True, env={"KG_NEO4J_SETTINGS": "a=1 2g"})
    assert "`kg up`" in site.kg("query", "RETURN 1", fails=True)
    assert "Nothing was running" in site.kg("down")


def test_neo4j_takes_settings_from_the_environment(bare):
    assert bare.values("SHOW SETTING 'dbms.cypher.min_replan_interval' YIELD value") == ["3h"]


def test_the_runtime_does_not_spin_for_a_busy_core():
    command = [sys.executable, "-c", "import kg_server.runtime.serve"]
    shown = subprocess.run(command, env={"OMP_DISPLAY_ENV": "verbose"}, capture_output=True)
    assert set(re.findall(rb"GOMP_SPINCOUNT = '(\d+)'", shown.stderr)) == {b"2000"}


def test_the_command_starts_without_torch():
    check = (
        "import sys, kg_server.cli.main, kg_server.local.lifecycle; print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"


def test_a_query_imports_no_numerical_library(bare):
    told = bare.kg("query", "RETURN 1", env={"PYTHONPROFILEIMPORTTIME": "1"})
    packages = set(re.findall(r"\| +(\w+)\.", told))
    assert "neo4j" in packages and not packages & {"torch", "pandas", "numpy"}


def test_a_users_text_cannot_steer_the_terminal(bare):
    assert bare.kg("query", "RETURN '\\u001b[2J' AS text") == "text\n\\u001b[2J\n"
