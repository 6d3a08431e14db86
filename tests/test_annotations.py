"""Examples from the exports of labelling tools."""

import json

import pytest

from graph_schema.plain.errors import KgError
from kg_server.readers.examples import read_examples

TEXT = "pump seal leaking"
# "seal" is at 9 in code points, 10 in UTF-16 units, and one less with CRLF as one.
EMOJI = "😀 pump\r\n seal leaking"


@pytest.fixture
def read(write):
    def read(name, content):
        read.notes = []
        content = content if isinstance(content, str) else json.dumps(content)
        return read_examples(write(name, content), read.notes)

    return read


@pytest.fixture
def brat(read, write):
    def brat(text, *lines):
        write("a.txt", text)
        [example] = read("a.ann", "\r\n".join(lines))
        return example

    return brat


def said(read):
    return [note.rpartition(" (")[0] for note in read.notes]


def mentions(example):
    return [(example.name(m), m.class_name) for m in example.mentions]


def statements(example):
    return [(s.head, s.type, s.tail) for s in example.statements]


def region(key, start, end, quote, *labels):
    value = {"start": start, "end": end, "text": quote, "labels": labels}
    return {"id": key, "type": "labels", "to_name": "text", "value": value}


def arrow(direction, *labels):
    ends = {"from_id": "p", "to_id": "s"}
    return ends | {"type": "relation", "direction": direction, "labels": labels}


def task(*results, text=TEXT, **more):
    return {"id": 7, "data": {"text": text}, "annotations": [{"result": results}]} | more


PUMP, SEAL = region("p", 0, 4, "pump", "Item"), region("s", 5, 9, "seal", "Part")


@pytest.mark.parametrize(
    ("direction", "wanted"),
    [("right", [(0, "r", 1)]), ("left", [(1, "r", 0)]), ("bi", [(0, "r", 1), (1, "r", 0)])],
)
def test_label_studio_relations_follow_their_arrows(read, direction, wanted):
    [example] = read("a.json", [task(arrow(direction, "r"), PUMP, SEAL)])
    assert (example.id, mentions(example)) == ("7", [("pump", "Item"), ("seal", "Part")])
    assert (statements(example), example.complete, read.notes) == (wanted, True, [])


def test_an_unlabelled_relation_is_unknown_only_where_others_have_labels(read):
    bare = task(PUMP, SEAL, arrow("right"))
    assert read("a.json", [bare])[0].complete
    assert said(read) == ["Skipped 1 relation with no label"]
    first, second = read("a.json", [bare, task(PUMP, SEAL, arrow("right", "a", "b"))])
    assert (first.complete, first.statements) == (False, ())
    assert statements(second) == [(0, "a", 1), (0, "b", 1)]


def test_only_a_submitted_task_is_an_example(read):
    cancelled = task(annotations=[{"result": [PUMP], "was_cancelled": True}])
    predicted = task(annotations=[], predictions=[{"result": [PUMP]}])
    [example] = read("a.json", [cancelled, predicted, task(text="all fine")])
    assert (example.text, example.mentions, example.complete) == ("all fine", (), True)
    assert said(read) == [
        "Skipped 1 task with only cancelled annotations",
        "Skipped 1 task that nobody labelled",
    ]
    assert read.notes[1].endswith("a.json item 2).")


@pytest.mark.parametrize(("truth", "name"), [(True, "seal"), (False, "pump")])
def test_the_ground_truth_or_else_the_latest_annotation_counts(read, truth, name):
    late = {"result": [PUMP], "updated_at": "2025-02-01"}
    early = {"result": [SEAL], "updated_at": "2025-01-01", "ground_truth": truth}
    [example] = read("a.json", [task(annotations=[late, early])])
    assert [found for found, _ in mentions(example)] == [name]
    assert said(read) == ["Skipped 1 annotation for a task's ground truth or latest"]


def test_a_span_keeps_its_first_label_and_takes_a_factuality(read):
    choice = SEAL | {"type": "choices", "value": {"start": 5, "end": 9, "choices": ["Negated"]}}
    [example] = read("a.json", [task(region("p", 0, 5, "pump ", "Item", "Asset"), choice, SEAL)])
    assert mentions(example) == [("pump", "Item"), ("seal", "Part")]
    assert [m.factuality for m in example.mentions] == ["affirmed", "negated"]
    assert said(read) == ["Skipped 1 label on a span that already has one"]


@pytest.mark.parametrize("start", [8, 9, 10])
def test_a_quote_shows_how_offsets_were_counted(read, brat, start):
    [example] = read("a.json", [task(region("s", start, start + 4, "seal", "Part"), text=EMOJI)])
    for found in (example, brat(EMOJI, f"T1\tPart {start} {start + 4}\tseal")):
        assert (found.text, found.mentions[0].start, found.mentions[0].end) == (EMOJI, 9, 13)
        assert read.notes == []


def test_a_span_that_is_not_its_quote_is_skipped_with_its_relations(read):
    [example] = read("a.json", [task(PUMP, region("s", 6, 10, "seal", "Part"), arrow("left", "r"))])
    assert (mentions(example), example.complete) == ([("pump", "Item")], False)
    assert said(read) == [
        "Skipped 1 span whose offsets mark nothing or do not match the text",
        "Skipped 1 relation with a missing span",
        "Kept 1 text as incomplete, for the labels skipped",
    ]


def test_the_labelled_field_is_found_by_its_quotes(read):
    data = {"text": "see the seal", "description": TEXT}
    assert read("a.json", [task(SEAL, data=data)])[0].text == TEXT


def test_json_min_has_a_row_for_each_annotation(read):
    rows = [
        {"id": 1, "body": TEXT, "label": [PUMP["value"]], "annotation_id": 1},
        {"id": 1, "body": TEXT, "label": [SEAL["value"]], "annotation_id": 2},
        {"id": 2, "body": "all fine", "annotation_id": 3},
        {"id": 3, "body": "not opened", "annotation_id": None},
    ]
    assert [mentions(example) for example in read("a.json", rows)] == [[("seal", "Part")], []]
    assert said(read)[0] == "Read 3 rows of JSON-MIN, which leaves out any relations"


def test_doccano_relations_name_entities_by_id(read):
    entities = [
        {"id": 9, "start_offset": 0, "end_offset": 4, "label": "Item"},
        {"id": 0, "start_offset": 5, "end_offset": 9, "label": "Part"},
    ]
    relations = [{"from_id": 0, "to_id": 9, "type": "partOf"}]
    [example] = read("a.jsonl", {"text": TEXT, "entities": entities, "relations": relations})
    assert mentions(example) == [("pump", "Item"), ("seal", "Part")]
    assert (statements(example), read.notes) == ([(1, "partOf", 0)], [])


@pytest.mark.parametrize(
    ("text", "start", "end", "name", "counting"),
    [
        (EMOJI, 10, 14, "seal", "UTF-16 units"),
        (EMOJI, 9, 13, "seal", "code points"),
        (EMOJI, 8, 12, "seal", "grapheme clusters"),
        ("😀水泵漏油", 2, 4, "水泵", "UTF-16 units"),
    ],
)
def test_doccano_counts_utf_16_unless_that_cuts_words(read, text, start, end, name, counting):
    [example] = read("a.jsonl", {"text": text, "label": [[start, end, "Part"]]})
    assert mentions(example) == [(name, "Part")]
    assert f"1 text as {counting};" in read.notes[0]


def test_doccano_texts_that_are_unlabelled_or_were_cut_are_skipped(read):
    labels = [[], [[0, 4, "Item"], [30, 34, "Part"]], [[5, 9, "Part"]]]
    [example] = read("a.jsonl", [{"text": TEXT, "label": label} for label in labels])
    assert mentions(example) == [("seal", "Part")]
    assert said(read)[::2] == ["Skipped 1 text with no labels", "Skipped 1 text with no label left"]


def test_brat_events_attributes_and_equivalences(brat, read):
    example = brat(
        "pump P1 unit seal not leaking",
        "E1\tFault:T5 Theme:T4 Theme2:T1 ",
        "T1\tItem 0 4\tpump",
        "T2\tItem 5 7\tP 1",
        "T3\tItem 8 12\tunit",
        "T4\tPart 13 17\tseal",
        "T5\tFault 22 29\tleaking",
        "R1\tpartOf Arg2:T1 Arg1:T4\t",
        "*\tEquiv T1 T2",
        "*\tEquiv T3 T2",
        "M1\tNegation E1",
        "A2\tSpeculation R1",
        "A3\tNegation T4 false",
        "#1\tAnnotatorNotes T1\tsure?",
        "tatorNotes T1\tsure?",
    )
    assert statements(example) == [(3, "partOf", 0), (4, "Theme", 3), (4, "Theme", 0)]
    assert [s.factuality for s in example.statements] == ["suspected", "negated", "negated"]
    assert [m.factuality for m in example.mentions] == ["affirmed"] * 4 + ["negated"]
    first, *others = (m.entity for m in example.mentions)
    assert first and others == [first, first, None, None]
    assert example.complete and read.notes[1].endswith("a.ann line 14).")
    assert said(read) == [
        "Skipped 1 line of notes and normalisations",
        "Skipped 1 broken line",
        "Skipped 1 attribute other than factuality",
    ]


def test_a_discontinuous_span_takes_in_its_gaps(brat, read):
    example = brat("left and right seal", "T1\tPart 0 4;15 19\tleft seal")
    assert mentions(example) == [("left and right seal", "Part")]
    assert said(read) == ["Read 1 discontinuous span with the gaps included"]


def test_a_broken_label_makes_its_text_incomplete(brat):
    assert not brat(TEXT, "T1\tItem 0 4\tpump", "T2\tPart 5\tseal").complete


@pytest.mark.parametrize(("lead", "start"), [("\ufeff", 6), (" ", 5), (" ", 6)])
def test_brat_offsets_may_count_what_precedes_the_text(brat, lead, start):
    example = brat(lead + TEXT, f"T1\tPart {start} {start + 4}\tseal")
    assert mentions(example) == [("seal", "Part")]


def test_a_quote_may_repeat_punctuation(brat):
    assert mentions(brat("Ni-Fe film", "T1\tAlloy 0 5\tNi--Fe")) == [("Ni-Fe", "Alloy")]


def test_a_folder_gives_all_its_labelled_files(write, tmp_path):
    write("a.txt", TEXT)
    write("a.ann", "T1\tItem 0 4\tpump\n")
    write("b.txt", "not opened")
    write("b.ann", "")
    write("more/train.txt", "seal B-Part\n")
    write("readme.txt", "These are the labels.")
    write(".cache/c.json", "{")
    notes = []
    examples = read_examples(tmp_path, notes)
    assert [mentions(e) for e in examples] == [[("pump", "Item")], [("seal", "Part")]]
    assert [note.partition(" with")[0] for note in notes] == ["Skipped 1 text", "Skipped 1 file"]
    assert read_examples(tmp_path / "a.txt") == examples[:1]


@pytest.mark.parametrize(
    "tags", ["B-P I-P B-P O", "B-P E-P S-P O", "B-P L-P U-P O", "I-P I-P B-P O"]
)
@pytest.mark.parametrize("form", ["{0}\t{1}", "{0}  NN B-NP {1}\r", "{2}\t{0}\t{1}", "{0} {1} 0.9"])
def test_conll_schemes_and_columns(read, tags, form):
    rows = zip(["oil", "pump", "seal", "#"], tags.split(), "1234", strict=True)
    sentence = "".join(form.format(*row) + "\n" for row in rows)
    first, second = read("a.conll", f"-DOCSTART- -X- O\n\n# id = 1\n{sentence}\n\n{sentence}")
    assert (first.text, first) == ("oil pump seal #", second)
    assert mentions(first) == [("oil pump", "P"), ("seal", "P")]


@pytest.mark.parametrize(
    ("content", "text", "name"),
    [
        ("水 B-P\n泵 M-P\nP M-P\n1 E-P\n  O\n漏 O", "水泵P1 漏", "水泵P1"),
        ("水0\tB-P\n泵1\tI-P\n10\tO\n01\tO", "水泵10", "水泵"),
        ("更换 O\noil B-P\nseal I-P\n。 O", "更换oil seal。", "oil seal"),
        ("P10 B-P\nV2 O", "P10 V2", "P10"),
    ],
)
def test_chinese_is_joined_without_spaces(read, content, text, name):
    [example] = read("a.train", content)
    assert (example.text, mentions(example)) == (text, [(name, "P")])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", "a O\nb O\nc Part", "line 3: 'Part' is not a tag"),
        ("a.conll", "a O\nb O\n\nc", "line 4: It has 1 column, not 2"),
        ("a.csv", "id,text\n1,pump", "holds no labels"),
        ("a.ann", "T1\tItem 0 4\tpump", "put a.txt beside it"),
        ("a.jsonl", "", "is empty"),
        ("a.jsonl", {"text": "a", "label": ["good"]}, "line 1: It labels a whole text"),
        ("a.jsonl", {"text": "a", "label": [[0, "1", "A"]]}, "give a whole number"),
        ("a.jsonl", {"text": "a", "label": [[0, 1, " "]]}, "cannot name a class"),
        ("a.json", [task(annotations=[])], "no examples.*1 task that nobody labelled"),
        ("a.json", [task({"value": {"choices": ["good"]}})], "no examples.*1 result other"),
        ("a.json", [task(PUMP), task(3)], "item 2: A result must be a JSON object"),
        ("a.json", [task(PUMP, SEAL, arrow("up", "r"))], '"up" for "direction"'),
        ("a.json", [task(PUMP, text="s3://bucket/a.txt")], "a link in place of its text"),
        ("a.json", [task(data={"a": "x", "b": "y"})], 'among "a" and "b"'),
    ],
)
def test_a_bad_export_says_what_and_where(read, name, content, message):
    with pytest.raises(KgError, match=f"{name}.*{message}"):
        read(name, content)
