"""Runs each page's `sh`, `cypher` and `python` blocks in order. `shell` blocks set a machine up."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from conftest import DATA

from kg_server.api.methods import METHODS
from kg_server.cli.main import kg

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|cypher|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ORDERS = """Order,Date,Asset,Description,Cost
1001,2026-03-18,P-101A,The seal was leaking oil.,1900
1002,2026-04-02,M-210,MOTOR BRG OVERHEATING,420
"""


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
@pytest.mark.usefixtures("modes")
def test_the_examples_run(trained, page, tmp_path):
    shutil.copytree(DATA, tmp_path, dirs_exist_ok=True)
    (tmp_path / "orders.csv").write_text(ORDERS)
    for language, code in BLOCK.findall(page.read_text()):
        if language == "cypher":
            for query in filter(str.strip, code.split(";\n")):
                assert trained.cypher(query), f"no rows from {query}"
            continue
        if "grpcurl" in code and not shutil.which("grpcurl"):
            pytest.skip("the rest of this page needs grpcurl")
        runner = ["bash", "-euo", "pipefail"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*runner, "-c", code], cwd=tmp_path, env=trained.env, capture_output=True, text=True
        )
        assert done.returncode == 0, code + done.stderr


def test_the_reference_names_every_command_option_procedure_and_method(bare):
    def names(command, path):
        options = [p.opts[0] for p in command.params if isinstance(p, click.Option)]
        below = getattr(command, "commands", {}).items()
        return [path, *options, *(n for name, c in below for n in names(c, f"{path} {name}"))]

    procedures = bare.values("SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'kg.' RETURN name")
    assert len(procedures) > 10
    for page, wanted in (
        ("command", names(kg, "kg")),
        ("procedures", procedures),
        ("grpc", METHODS),
    ):
        text = (ROOT / "docs" / f"{page}.md").read_text()
        assert [name for name in wanted if name not in text] == []


def test_each_promise_names_tests_that_exist():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs" / "security.md").read_text()))
    source = "".join(path.read_text() for path in (ROOT / "tests").glob("test_*.py"))
    assert named and named - set(re.findall(r"def (test_\w+)", source)) == set()


def test_links_lead_somewhere():
    links = [(p, to) for p in PAGES for to in re.findall(r"\]\(([^)#:]+)[)#]", p.read_text())]
    assert links and [to for page, to in links if not (page.parent / to).exists()] == []
