"""Reading on two real Ray nodes."""

import ipaddress
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

ORDERS = 4000


@pytest.fixture
def nodes(trained):
    # A socket's path is too short for pytest's folders.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [sys.executable, Path(__file__).with_name("ray_nodes.py"), folder]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=trained.env, **pipes) as process:
            process.address = process.stdout.readline().strip()
            yield process


def done(site):
    return site.values("MATCH (d:Document {kgState: 'done'}) RETURN count(d)")[0]


def test_a_load_that_loses_a_node_gives_the_same_graph(trained, nodes, write):
    rows = (f"{n},The pump {n} was leaking.\n" for n in range(ORDERS))
    file = write("orders.csv", "id,text\n" + "".join(rows))
    with ThreadPoolExecutor() as threads:
        load = threads.submit(trained.kg, "load", file, "--ray", nodes.address)
        while not done(trained) and not load.done():
            time.sleep(0.05)
        print(file=nodes.stdin, flush=True)
        assert done(trained) < ORDERS
        assert nodes.stdout.readline() == "killed\n"
        assert re.search(r"^Ray read 4,000 documents\.$", load.result(), re.MULTILINE)

    peers = set()
    for process in psutil.Process(nodes.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # the killed node's are still ending
            assert "dashboard.py" not in " ".join(process.cmdline())
            peers |= {c.raddr.ip for c in process.net_connections("tcp") if c.raddr}
    assert peers and all(
        ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in peers
    )

    spread = trained.snapshot()
    trained.forget_all()
    trained.kg("load", file)
    assert trained.snapshot() == spread


def test_a_word_that_would_start_a_cluster_is_refused(trained, write):
    file = write("orders.csv", "id,text\n1,The pump was leaking.\n")
    assert "give it as HOST:PORT" in trained.kg("load", file, "--ray", "local", fails=True)
    assert not trained.values("MATCH (d:Document) RETURN d.id")
