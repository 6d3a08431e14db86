"""Excel workbooks."""

import gzip
import io
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from graph_schema.plain.errors import KgError
from kg_server.readers.documents import read_documents, read_tables
from kg_server.readers.rows import Options

HEADER = ["Description", "Equipment", "Date", "Cost", "Part"]
ROWS = [
    ["轴承过热", 101.0, date(2026, 3, 18), 1200.5, "00123"],
    ["pump leak", "P-2", datetime(2026, 4, 1, 8, 30), "7", 45678],
    ["fan noisy", None, "2026-04-02", 0.1 + 0.2, None],
]
CSV = """Description,Equipment,Date,Cost,Part
轴承过热,101,18/03/2026,"$1,200.50",00123
pump leak,P-2,01/04/2026 08:30,7.00,45678
fan noisy,,02/04/2026,0.30,
"""


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_sheet_gives_the_documents_and_ids_of_its_csv(write):
    path = write("a.xlsx.gz", gzip.compress(workbook(Jan=[HEADER, *ROWS])))
    documents = read_documents(path, Options(), [])
    assert documents == read_documents(write("a.csv", CSV), Options(), [])
    assert [d.columns["cost"] for d in documents] == [1200.5, 7, 0.3]
    assert [d.columns["asset"] for d in documents] == ["101", "P-2", None]
    assert [d.columns["Part"] for d in documents] == ["00123", "45678", None]


def test_every_usable_sheet_is_read_and_the_others_are_named(write):
    table = [HEADER, ROWS[0]]
    cover, sums = [["Read me"], ["Exported by the planner"]], [["Year", "Sum"], [2026, 5]]
    path = write("a.xlsx", workbook(Cover=cover, Jan=table, Feb=table, Old=table, Sums=sums, No=[]))
    notes = []
    assert [d.id[-2:] for d in read_documents(path, Options(), notes)] == ["-1", "-2"]
    passed = " ".join(note for note in notes if "assed over" in note)
    assert all(f'"{name}"' in passed for name in ("Cover", "Old", "Sums", "No"))
    assert len(read_documents(path, Options(sheets=("Old",)), [])) == 1
    assert len(read_tables(path)) == 4


def test_text_under_the_suffix_xls_is_read(write):
    path = write("a.xls", "id\ttext\n1\tfan noisy".encode("utf-16"))
    assert read_documents(path, Options(), [])[0].text == "fan noisy"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(Jan=[[], [], ["id", "text"], [1, "a"], [None, "b"]]), '"Jan" row 5: "id" is'),
        (
            workbook(Jan=[["id", "text"], [1, "a"]], Feb=[["id", "text"], [1, "b"]]),
            '"Feb" row 2 has the id "1" of .*"Jan" row 2.*--sheet',
        ),
        (workbook(Jan=[HEADER])[:900], "is damaged"),
        (workbook(Jan=[]), "is empty"),
    ],
    ids=["row", "two sheets", "cut short", "empty"],
)
def test_a_fault_names_its_place(write, content, message):
    with pytest.raises(KgError, match=message):
        read_documents(write("a.xlsx", content), Options(), [])
