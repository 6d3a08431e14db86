"""Files as people save them."""

import gzip
import json
from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graph_schema.plain.errors import KgError
from kg_server.cli.load_options import read_files
from kg_server.readers.columns import Roles
from kg_server.readers.dates import parse_date
from kg_server.readers.documents import read_documents
from kg_server.readers.examples import read_examples
from kg_server.readers.numbers import parse_number
from kg_server.readers.rows import Options

CLEAN = (
    "id,text,tag,cost,date\n1,轴承过热,00123,1200.5,2026-03-18\n2,pump leak,45678,7,2026-04-01\n"
)


@pytest.fixture
def read(write):
    def read(content, name="a.csv", notes=None, **options):
        return read_documents(
            write(name, content), Options(**options), [] if notes is None else notes
        )

    return read


def test_columns_keep_their_types(read):
    first, second = read(CLEAN)
    assert (first.id, first.text, second.columns["tag"]) == ("1", "轴承过热", "45678")
    cells = [first.columns[name] for name in ("tag", "cost", "date")]
    assert cells == ["00123", 1200.5, date(2026, 3, 18)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("gbk"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("1200.5", "1.200,50"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "Work orders,,,,\n\n" + CLEAN + ",,,,\n\n",
        CLEAN.replace(",", ", ").replace("1200.5", '"$1,200.50"'),
        CLEAN.replace("2026-03-18", "18/03/2026").replace("2026-04-01", "01/04/2026"),
        CLEAN.replace("2026-03-18", "3/18/26").replace("2026-04-01", "4/1/26"),
        CLEAN.replace("2026-03-18", "18-Mar-26").replace("2026-04-01", "2026年4月1日"),
        CLEAN.replace("id,text", "ID,Text"),
        CLEAN.replace("\n1,", "\n,,,$,\n1,").replace("leak", "leak\0"),
        CLEAN.replace("\n2,", "\nid,text,tag,cost,date\n2,"),
    ],
)
def test_an_ordinary_variant_reads_as_the_clean_file(read, content):
    assert read(content) == read(CLEAN)


def test_windows_1252_and_gzip(read):
    assert (
        read("text\nbearing at 85°C – réparé".encode("cp1252"))[0].text
        == "bearing at 85°C – réparé"
    )
    assert read(gzip.compress(CLEAN.encode()), "a.CSV.gz") == read(CLEAN)


@pytest.mark.parametrize("text", ["bearing at 85°C", "10µm filter", "operator’s seat", "£40 hose"])
def test_one_sign_in_windows_1252_is_not_chinese(read, text):
    assert read(f"text\n{text}\n".encode("cp1252"))[0].text == text


def test_a_stray_cell_is_kept_aside_with_its_line(read):
    notes = []
    documents = read('text,Cost\n"two\nlines",5\nwon t swing,PM01\n', notes=notes)
    assert [(d.columns["cost"], d.columns["Cost_unread"]) for d in documents] == [
        (5, None),
        (None, "PM01"),
    ]
    assert 'line 4 has "PM01" under "Cost"' in notes[0]


def test_equal_rows_stay_apart_unless_dropped(read):
    content = "text,asset\nfan noisy,A\nfan noisy,A\nfan noisy,B\n"
    ids = [d.id for d in read(content)]
    assert len(set(ids)) == 3
    assert [d.id for d in read(content, drop_duplicates=True)] == [ids[0], ids[2]]
    assert [d.id for d in read("asset,text\nB,fan noisy\nA,fan noisy\n")] == [ids[2], ids[0]]


def test_the_text_column_is_chosen_when_clear_and_several_can_be_joined(read):
    notes = []
    assert (
        read("Type,Job\nPM01,fix the pump\nPM02,fan belt worn", notes=notes)[0].text
        == "fix the pump"
    )
    assert '"Job"' in notes[0]
    both = Roles(text=("problem", "Action"))
    assert read("Problem,Action\nfan noisy,fit belt", roles=both)[0].text == "fan noisy\nfit belt"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Seen,Done\nfan noisy,fit belt", {}, '"Seen" and "Done"; choose'),
        (CLEAN, {"roles": Roles(text=("txt",))}, r'no column "txt" \(did you mean "text"'),
        ("text,date\nx,03/04/2020", {}, "line 2 .* 2020-04-03 or 2020-03-04; .*--date-order"),
        ("text;cost\nx;1.250", {}, "line 2 .* 1.25 or 1250; .*--decimal"),
        ("id,text\n1,a\n2,b\n1,c", {}, 'line 4 has the id "1" of line 2'),
        ("id,text\n1,a\n,b", {}, 'line 3: "id" is empty'),
        ("id,text\n1,a\n2,b\n3,won,t swing", {}, "line 4 has more cells"),
        ('id,text\n1,"open\n2,b', {}, "line 2 has a quote"),
        ("", {}, "is empty"),
    ],
)
def test_an_unclear_file_names_the_cause(read, content, options, message):
    with pytest.raises(KgError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    "header",
    [
        "WO #,Equipment,Action taken,Cause,Problem,BscStartDate,Due date,Total cost (USD)",
        "工单号,设备,处理措施,原因,故障现象,日期,完成时间,费用（元）",
    ],
)
def test_an_export_needs_no_options(read, header):
    notes = []
    [order] = read(f"{header}\n7,P-1,换油,磨损,fan noisy,20260318,2026-05-01,12.5", notes=notes)
    assert (order.id, order.text) == ("7", "fan noisy\n磨损\n换油")
    roles = [order.columns[role] for role in ("asset", "date", "cost")]
    assert roles == ["P-1", date(2026, 3, 18), 12.5]
    [note] = notes
    assert sum(f'"{name}"' in note for name in header.split(",")) == 7


def test_an_unclear_role_stays_unset_and_a_category_is_not_text(read):
    notes = []
    rows = "".join(f"7,Wear and tear,pump {n} leaks,2026-01-02,2026-01-03\n" for n in range(30))
    first = read("Order,Cause,Narrative,Created on,Start date\n" + rows, notes=notes)[0]
    assert first.text == "pump 0 leaks" and first.id != "7" and "date" not in first.columns
    assert '"Order" has empty or repeated' in notes[0] and "fit equally" in notes[0]


def test_titles_and_totals_are_counted_and_left_out(read):
    notes = []
    content = "Plant:,North,\nWO,text,cost\nA,total loss of oil,5\nTotal,,5\n"
    assert [d.id for d in read(content, notes=notes)] == ["A"]
    assert "1 row above the header" in notes[0] and "1 row of totals, from line 4" in notes[1]


def test_unicode_text_is_a_table_and_a_form_with_tabs_is_not(read):
    assert read(CLEAN.replace(",", "\t").encode("utf-16"), "a.txt") == read(CLEAN)
    for report in ("Description\tfan noisy\nCause\tworn belt", "\tIt leaked.\n\tWe fixed it."):
        assert [d.text for d in read(report, "a.txt")] == [report.strip()]


def test_json_rows_may_sit_under_a_key_but_an_orders_parts_are_not_rows(read):
    rows = [{"id": 1, "text": "fan noisy"}, {"id": 2, "text": "oil leak"}]
    assert [d.id for d in read(json.dumps({"d": {"results": rows}}), "a.json")] == ["1", "2"]
    order = {"description": "pump rebuilt", "parts": rows}
    assert [d.text for d in read(json.dumps(order), "a.json")] == ["pump rebuilt"]


def test_a_folder_is_read_past_its_bad_files(write, tmp_path, capsys):
    for name in ("b.txt", "a/z.txt", ".git/x.txt", "~$b.docx", "photo.jpg", "c.pdf", "d.doc"):
        write(name, "fan noisy")
    files, problems = read_files((tmp_path,), Options())
    assert [path.name for path in files] == ["z.txt", "b.txt"]
    assert len(problems) == 2 and "c.pdf is damaged" in problems[0] and ".docx" in problems[1]
    assert 'passed over 1 file that kegi does not read (".jpg")' in capsys.readouterr().err
    with pytest.raises(KgError, match="damaged"):
        read_files((tmp_path / "b.txt", tmp_path / "c.pdf"), Options())


def test_json_lines_keep_their_types_and_drop_labels(read):
    line = '{"id": 7, "text": " x", "n": "12", "ok": true, "more": [1], "mentions": []}'
    for content in (line, f"[\n{line}\n]"):
        [document] = read(content, "a.jsonl")
        assert (document.id, document.text) == ("7", " x")
        assert document.columns == {"n": "12", "ok": True, "more": "[1]"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "ab"}', 'no "mentions"'),
        ('{"text": "ab", "mentions": [{"start": 1, "end": 3, "class": "A"}]}', "from 1 to 3"),
        ('{"text": "ab", "mentions": [], "statements": [{"head": 0, "tail": 1}]}', "joins"),
        ('{"text": "\\ud83d", "mentions": []}', "surrogate"),
    ],
)
def test_a_bad_example_names_its_line(write, line, message):
    with pytest.raises(KgError, match=f"line 3.*{message}"):
        read_examples(write("a.jsonl", '{"text": "", "mentions": []}\n\n' + line))


@pytest.mark.parametrize(
    ("text", "value"),
    [("(1,200.50)", -1200.5), ("-$5", -5), (".5", 0.5), ("1.2E+03", 1200), ("１２元", 12)]
    + [(text, None) for text in ("007", "1,20", "12E3", "1234567890123456", "1.2.3")],
)
def test_numbers(text, value):
    assert parse_number(text, ".") == value


def test_dates():
    assert parse_date("4/1/2026 1:05 PM", "mdy") == datetime(2026, 4, 1, 13, 5)
    assert parse_date("2026-04-01 00:00:00", "dmy") == date(2026, 4, 1)
    assert parse_date("4/13/2026", "dmy") is parse_date("2026-13-01", "dmy") is None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.text('text,;id\n\r"{}[]:1./ 轴', max_size=40), st.sampled_from(["a.csv", "a.jsonl"]))
def test_any_file_gives_documents_or_a_sentence(read, content, name):
    with suppress(KgError):
        ids = [document.id for document in read(content, name)]
        assert len(ids) == len(set(ids))
