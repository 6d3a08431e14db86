"""Properties that hold for any text and any file."""

import csv
import io
import json
from contextlib import suppress
from zipfile import ZipFile

import docx
import pytest
from conftest import STORED, TEXTS
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

from graph_schema.ontology_files import parse_files
from graph_schema.plain.errors import KgError
from graph_schema.plain.names import normalise
from graph_schema.store.check import check
from kg_server.readers.documents import KINDS, read_documents
from kg_server.readers.examples import read_examples
from kg_server.readers.rows import Options
from model_runtime import sections
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model

SIGNS = [*" \n\r\t\f.。,;\"'`$\\{}[]<>=", "🔧", "𠮷", "é", "e\u0301", "ß", "İ", "ﬁ", "Ｐ", "\u200b"]
texts = st.lists(st.sampled_from(TEXTS[:60]) | st.sampled_from(SIGNS) | st.text(), max_size=8).map(
    "".join
)
with_files = settings(suppress_health_check=list(HealthCheck), max_examples=200)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    ZipFile(STORED).extractall(folder := tmp_path_factory.mktemp("stored"))
    return load_model(folder / "models" / "model-1", Hardware.detect())


@settings(max_examples=500)
@given(texts)
def test_a_normalised_name_is_its_own_normal_form(text):
    assert normalise(normalise(text)) == normalise(text) == normalise(f" {text}\n")


@settings(max_examples=150)
@given(st.lists(texts, max_size=3))
def test_every_mention_is_a_slice_of_its_text_in_its_sentence(model, given):
    for text, reading in zip(given, model.read(given), strict=True):
        assert reading.text == text
        ends = [*reading.sentences, len(text)]
        for m in reading.mentions:
            assert ends[m.sentence] <= m.start < ends[m.sentence + 1] and m.end <= len(text)
            assert text[m.start : m.end].strip() == reading.name(m) != ""


@settings(suppress_health_check=list(HealthCheck), max_examples=8)
@given(st.lists(texts, min_size=20, max_size=20))
def test_cypher_slices_a_text_as_python_does(quick, given):
    rows = [{"id": str(n), "text": text} for n, text in enumerate(given)]
    quick.cypher("CALL kg.ingest($rows)", rows=rows)
    stored = quick.cypher("MATCH (d:Document {kgState: 'done'}) RETURN d.id AS id, d.text AS text")
    assert sorted(stored, key=lambda row: int(row["id"])) == rows
    assert check(quick.database) == []
    assert False not in quick.values(
        "MATCH (d)-[:HAS_MENTION]->(m) RETURN substring(d.text, m.start, m.end - m.start) = m.name"
    )


@pytest.mark.parametrize("text", ["pump leaking " * 9000, "泵" * 120_000, "a. " + "b" * 100_001])
def test_sections_make_up_the_text_and_stay_short_without_sentences(model, text):
    parts = sections.sections(model.featurise([text])[0])
    assert "".join(parts) == text and max(map(len, parts)) <= sections.SECTION + 100


@with_files
@given(st.lists(texts, min_size=1, max_size=4), st.sampled_from(",;\t"), st.booleans())
def test_a_csv_gives_back_its_texts(write, given, separator, wide):
    given = [f"pump {text} seal".replace("\0", "").replace("\r", "") for text in given]
    rows = [("id", "text", "asset"), *((f"WO-{n}", text, "P") for n, text in enumerate(given))]
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(rows)
    file = write("a.csv", buffer.getvalue().encode("utf-16" if wide else "utf-8"))
    assert [document.text for document in read_documents(file, Options(), [])] == given


def samples():
    book, word, files = Workbook(), docx.Document(), {}
    book.active.append(["id", "text"])
    book.active.append([1, "pump seal leaking"])
    word.add_paragraph("The pump seal was leaking.")
    for suffix, office in (".xlsx", book), (".docx", word):
        office.save(buffer := io.BytesIO())
        files[suffix] = buffer.getvalue()
    canvas = Canvas(buffer := io.BytesIO(), pageCompression=0, invariant=1)
    canvas.drawString(70, 500, "The pump seal was leaking.")
    canvas.save()
    marked = {"text": "pump leaks", "mentions": [{"start": 0, "end": 4, "class": "Item"}]}
    marked["statements"] = [{"head": 0, "tail": 0, "type": "is"}]
    return files | {
        ".pdf": buffer.getvalue(),
        ".csv": b'id,date,cost,text\n1,3/18/2026,"1,200.50",pump seal leaking\n',
        ".jsonl": json.dumps(marked).encode(),
        ".md": b"# Pump\n\n| a | b |\n|---|---|\n| *seal* | <b>leak</b> |\n",
        ".conll": b"pump B-Item\nleaks O\n",
        ".yaml": b"classes: {Pump: Item}\nterms: {Pump: {pump: [pmp]}}\nfacts: [[pump, is, pump]]",
        ".ttl": b"@prefix r: <http://www.w3.org/2000/01/rdf-schema#> . <a> r:subClassOf <b> .",
    }


SAMPLES = samples()


@settings(with_files, max_examples=600)
@given(st.sampled_from(list(SAMPLES)), st.sampled_from(KINDS), st.randoms(), st.binary(max_size=6))
def test_a_damaged_or_misnamed_file_is_read_or_gets_a_sentence(write, suffix, other, rng, noise):
    content = SAMPLES[suffix]
    at = rng.randrange(len(content))
    content = content[:at] + noise + content[at + rng.choice([0, 1, len(noise), 10**6]) :]
    for name in (f"a{suffix}", f"a{other}"):
        with suppress(KgError):
            ids = [document.id for document in read_documents(write(name, content), Options(), [])]
            assert len(ids) == len(set(ids))
        with suppress(KgError):
            for example in read_examples(write(name, content)):
                assert all(0 <= m.start < m.end <= len(example.text) for m in example.mentions)
    with suppress(KgError):
        parse_files([(f"a{suffix}", content.decode("latin-1"))])
