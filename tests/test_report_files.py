"""Reports in Markdown, Word and PDF."""

import io

import docx
import pytest
from docx.oxml import OxmlElement
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from graph_schema.plain.errors import KgError
from kg_server.readers.documents import read_documents
from kg_server.readers.rows import Options

pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
BODY = ParagraphStyle("body", fontSize=11, leading=14, spaceAfter=8)
HEADING = ParagraphStyle("heading", BODY, fontName="Helvetica-Bold", fontSize=14)
CHINESE = ParagraphStyle(
    "zh", BODY, fontName="STSong-Light", wordWrap="CJK", firstLineIndent=22, spaceAfter=0
)


@pytest.fixture
def text(write):
    def text(name, content, notes=None):
        [document] = read_documents(write(name, content), Options(), [] if notes is None else notes)
        return document.text

    return text


def pdf(*story, columns=1, **options):
    def margins(canvas, document):
        canvas.drawString(72, 805, "North Plant fault report")
        canvas.drawString(260, 40, f"FR-7, page {document.page}")

    saved, width = io.BytesIO(), 460 / columns
    frames = [Frame(66 + width * n, 72, width, 690) for n in range(columns)]
    template = PageTemplate(frames=frames, onPage=margins)
    BaseDocTemplate(saved, pageTemplates=[template], **options).build(list(story))
    return saved.getvalue()


def test_markdown_loses_its_markup(text):
    source = (
        "# Pump *P-1*\n\nThe [seal](http://x) of <P-1>\nwas `worn`.\n\n轴承\n过热\n\n"
        "**Cause:** dirt\n**Action:** flush<br>refill\n\n- [x] a\n- b\n\n"
        "|Part|Qty|Note|\n|-|-|-|\n|seal|2|new|\n"
    )
    assert text("a.md", source) == (
        "Pump P-1\nThe seal of <P-1> was worn.\n轴承过热\nCause: dirt\nAction: flush\nrefill\n"
        "a\nb\nPart | Qty | Note\nseal | 2 | new"
    )


def test_word_keeps_tables_in_place_and_merged_cells_once(text):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Report")
    table = document.add_table(3, 3)
    table.cell(0, 0).text = "故障现象"
    table.cell(0, 1).merge(table.cell(0, 2)).text = "轴承过热"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Parts"
    for row, column, cell in ((1, 1, "seal"), (1, 2, "2"), (2, 1, "belt"), (2, 2, "1")):
        table.cell(row, column).text = cell
    paragraph = document.add_paragraph("The seal ")
    for change, words in (("w:del", "held."), ("w:ins", "leaked.")):
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(paragraph.add_run(words)._r)
    document.save(saved)
    assert text("a.docx", saved.getvalue()) == (
        "Report\n故障现象：轴承过热\nParts | seal | 2\nbelt: 1\nThe seal leaked."
    )


@pytest.mark.parametrize("columns", [1, 2])
def test_a_pdf_sentence_runs_over_lines_and_pages(text, columns):
    long = ", ".join(f"the seal of Pump {n} was found to be Leaking" for n in range(150)) + "."
    story = [Paragraph("Findings", HEADING), Paragraph(long, BODY), Paragraph("Done.", BODY)]
    read = text("a.pdf", pdf(*story, columns=columns))
    assert read.count(" \f") == 1
    assert read.replace(" \f", " ") == f"Findings\n{long}\nDone.\n\f"


def test_a_chinese_pdf_is_joined_without_spaces(text):
    short, long = (
        "电机轴承过热，" * 11 + "已停机。",
        "检查发现密封磨损导致漏油，" * 200 + "已更换。",
    )
    read = text("a.pdf", pdf(Paragraph(short, CHINESE), Paragraph(long, CHINESE)))
    assert read.replace("\f", "", 1) == f"{short}\n{long}\n\f"


def test_a_pdf_keeps_its_lists_tables_and_empty_pages(text):
    cells = [["Cause", Paragraph("the seal was worn by dirt in the oil", BODY)], ["Cost", "5"]]
    table = Table(cells, colWidths=90, style=[("GRID", (0, 0), (-1, -1), 1, "black")])
    items = Paragraph("1. Drain the oil<br/>2. Fit a seal<br/>test it", BODY)
    notes = []
    read = text("a.pdf", pdf(Spacer(1, 1), PageBreak(), table, items), notes)
    assert read == (
        "\fCause: the seal was worn by dirt in the oil\nCost: 5\n"
        "1. Drain the oil\n2. Fit a seal\ntest it\n\f"
    )
    assert "no text on page 1;" in notes[0] and "4 header or footer lines" in notes[1]


def scan():
    canvas = Canvas(io.BytesIO())
    canvas.rect(50, 50, 400, 700, fill=1)
    canvas.drawString(290, 30, "- 1 -")
    return canvas.getpdfdata()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", scan, "run OCR"),
        ("locked.pdf", lambda: pdf(Paragraph("x", BODY), encrypt="secret"), "is encrypted"),
        ("cut.pdf", lambda: pdf(Paragraph("x", BODY))[:400], "is damaged"),
        ("a.docx", lambda: b"PK", "is damaged"),
        ("a.doc", lambda: b"x", r"save it as \.docx"),
    ],
)
def test_an_unreadable_report_gets_a_sentence(text, name, content, message):
    with pytest.raises(KgError, match=message):
        text(name, content())
