"""Input past a limit is refused within 2 GB of memory and 30 s of processor time."""

import gzip
import io
import json
import resource
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError

READ = """
import pathlib, sys
from graph_schema.ontology_change import plan_change
from graph_schema.ontology_files import parse_files
from graph_schema.plain.errors import KgError
from kg_server.readers.documents import Options, read_documents
path = pathlib.Path(sys.argv[1])
try:
    if path.suffix in (".yaml", ".ttl"):
        plan_change({}, zip("a", parse_files([(path.name, path.read_text())])[0]))
    else:
        read_documents(path, Options(), [])
except KgError as error:
    print(error)
"""


def office(part, megabytes):
    archive = ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(part, "w") as file:
        file.writelines([b" " * 10**6] * megabytes)
    return buffer.getvalue()


def stray_cell():
    book = Workbook()
    book.active.append(["id", "text"])
    book.active["XFD1048576"] = "x"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def pages():
    canvas = Canvas(buffer := io.BytesIO())
    for _ in range(2001):
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def aliases():
    lines = (f"  c{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9))
    return "classes:\n  c0: &a0 [x]\n" + "".join(lines)


def chain():
    link = "<urn:c{}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:c{}> .\n"
    return "".join(link.format(n, n + 1) for n in range(20_000))


PAST = {
    "a.txt": (lambda: "pump " * 400_001, "2,000,000 characters"),
    "a.md": (lambda: "* pump\n" * 3_000_000, "2,000,000 characters"),
    "id.csv": (lambda: f"id,text\n{'x' * 501},pump leaking", "500 characters"),
    "wide.csv": (lambda: "text" + ",c" * 2000 + "\npump", "2,000 columns"),
    "wide.jsonl": (lambda: "".join(f'{{"c{n}": 1}}\n' for n in range(50_000)), "2,000 columns"),
    "a.csv.gz": (lambda: gzip.compress(b" " * 10**7) * 500, "1,000,000,000 bytes"),
    "a.xlsx": (lambda: office("xl/sharedStrings.xml", 1001), "1,000,000,000 bytes"),
    "a.docx": (lambda: office("word/document.xml", 201), "200,000,000 bytes"),
    "far.xlsx": (stray_cell, "100,000,000 cells"),
    "a.pdf": (pages, "2,000 pages"),
    "deep.json": (lambda: '{"text": ' + "[" * 100_000, "50 levels"),
    "deep.yaml": (lambda: "classes: " + "[" * 51 + "]" * 51, "50 levels"),
    "deep.ttl": (lambda: "<urn:a> <urn:b> " + "[ <urn:b> " * 100_000, "50 levels"),
    "aliases.yaml": (aliases, "2,000,000 values"),
    "long.yaml": (lambda: "#" * 50_000_001, "50,000,000 characters"),
    "many.yaml": (lambda: json.dumps({"classes": list(range(50_001))}), "50,000 classes"),
    "chain.ttl": (chain, "300 classes above one"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize("name", PAST)
def test_a_file_past_a_limit_is_refused(write, name):
    make, limit = PAST[name]
    command = [sys.executable, "-c", READ, write(name, make())]
    assert f"over the limit of {limit}" in subprocess.check_output(
        command, preexec_fn=capped, text=True
    )


def test_a_call_past_a_limit_is_refused(quick):
    for texts, limit in (["x"] * 10_001, "10,000 texts"), (["x" * 1_500_000] * 3, "4,000,000 char"):
        with pytest.raises(KgError, match=f"limit of {limit}"):
            quick.client.ask("Extract", {"documents": [{"text": text} for text in texts]})
    with pytest.raises(KgError, match="limit of 500 characters"):
        quick.client.load([Document("a", "pump")], source="s" * 501)
    with pytest.raises(KgError, match="at most 500 characters"):
        quick.cypher("CALL kg.ingest([{id: 1, text: 'pump'}], {source: $s})", s="s" * 501)


def test_the_longest_text_and_a_long_asset_are_taken(quick):
    text = ("agitator shaft bent " + "and so " * 140) * 2000
    reply = quick.client.load([Document("a", text, {"asset": "泵" * 20_000})])
    assert (len(text), reply.new, reply.failed) == (2_000_000, 1, 0)
    assert quick.values("MATCH (m:Mention) RETURN max(m.start) > 1990000") == [True]
