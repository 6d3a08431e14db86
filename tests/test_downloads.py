"""Downloads that go wrong, and working without any, against a mock of each host."""

import hashlib
import os
import subprocess
import sys
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import jgo.maven
import pytest
from huggingface_hub import hf_hub_download

from graph_schema.plain.errors import KgError
from graph_schema.plain.progress import silent
from kg_server.local.jars import Jar, fetch_jars
from model_runtime.pretrained import SMALL, EncoderChoice, fetch_transformer

FETCH = (
    "from model_runtime.pretrained import *; import sys\n"
    "print(len(fetch_transformer(EncoderChoice(sys.argv[1]))[1]))"
)


@pytest.fixture
def host():
    """It serves `files` by their last name, and only half of those in `cut`."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            name = self.path.rpartition("/")[2]
            content = server.files.get(name, b"")
            if name in server.cut and "Range" in self.headers:
                content = b""
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", len(content))
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            if not content:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return content[: len(content) // 2] if name in server.cut else content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_): ...

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.cut, server.asked = {}, set(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_jar_is_used_only_whole_and_with_its_pinned_hash(host, tmp_path, monkeypatch):
    mocked = partial(jgo.maven.MavenContext, remote_repos={"mock": host.url})
    monkeypatch.setattr(jgo.maven, "MavenContext", mocked)
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    content = b"classes" * 1000
    jar = Jar(hashlib.sha256(content).hexdigest(), "org.plant", "pump", "1")
    for served, cut, message in (content, {"pump-1.jar"}, "try again"), (b"other", (), "wrong SHA"):
        host.files, host.cut = {"pump-1.jar": served}, cut
        with pytest.raises(KgError, match=message):
            fetch_jars([jar], silent)
        assert not list(tmp_path.rglob("*.jar"))
    host.files = {"pump-1.jar": content}
    for _ in range(2):
        assert fetch_jars([jar], silent)[0].read_bytes() == content
        host.asked.clear()
        assert fetch_jars([jar], silent) and host.asked == []
        jar.path.write_bytes(b"damaged since")


def test_an_encoder_that_was_cut_short_is_fetched_again_and_then_never(host, tmp_path):
    fetch_transformer(EncoderChoice(SMALL))
    names = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
    host.files = {
        n: Path(hf_hub_download(SMALL, n, local_files_only=True)).read_bytes() for n in names
    }
    env = os.environ | {"HF_ENDPOINT": host.url, "HF_HUB_CACHE": str(tmp_path), "no_proxy": "*"}
    env["HF_HUB_ETAG_TIMEOUT"] = "60"  # whatever this machine has for the real host

    def fetch():
        command = [sys.executable, "-c", FETCH, "plant/encoder"]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    host.cut = {"model.safetensors"}
    assert "check the name and the network" in fetch().stderr.splitlines()[-1]
    assert any(path.endswith("model.safetensors") for path in host.asked)
    host.cut = ()
    again = fetch()
    assert again.stdout == "30522\n", again.stderr
    host.asked.clear()
    assert fetch().stdout == "30522\n" and host.asked == []


def test_onnx_runtime_starts_no_telemetry(tmp_path):
    """If it does, it first stores a device id and a queue of events in the user's cache."""
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", "import kg_server.runtime.serve"], env=env, check=True)
    assert not list(tmp_path.rglob(".onnxruntime"))


def test_neo4j_reports_nothing(bare):
    names = ["dbms.usage_report.enabled", "client.allow_telemetry"]
    assert bare.values("SHOW SETTINGS $names YIELD value", names=names) == ["false", "false"]
