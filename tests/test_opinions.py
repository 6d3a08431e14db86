"""Opinion triples: English from raw text, and Chinese from given parses."""

from importlib.util import find_spec

import pytest
import spacy
from spacy.tokens import Doc

from graph_schema.plain.document import Document
from graph_schema.plain.errors import KgError
from model_runtime.opinions.triples import opinions

english = pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="needs en_core_web_sm")
STORED = (
    "MATCH (d)-[:HAS_OPINION]->(o) RETURN [d.id, o.aspect, o.opinion, o.evidence] AS o ORDER BY o"
)


def said(parsed):
    return [
        (o.thing and o.thing.text, o.aspect.text, "not " * o.negated + o.opinion.text)
        for o in opinions(parsed)
    ]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_core_web_sm")


@english
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Audi's steering wheel is heavy.", [("Audi", "steering wheel", "heavy")]),
        ("The seal of the pump is not reliable.", [("pump", "seal", "not reliable")]),
        (
            "The engine is quiet and strong.",
            [(None, "engine", "quiet"), (None, "engine", "strong")],
        ),
        (
            "I love the comfortable seats.",
            [(None, "seats", "love"), (None, "seats", "comfortable")],
        ),
        ("We replaced the other pump. It is good.", []),
    ],
)
def test_english_opinions(nlp, text, expected):
    assert said(nlp(text)) == expected


@pytest.mark.parametrize(
    ("parse", "expected"),
    [
        # The paper's example, as spaCy's Chinese pipelines label it.
        (
            "奥迪 PROPN 1 compound:nn, A6 PROPN 3 nmod:assmod, 的 PART 1 case, 外观 NOUN 5 nsubj, "
            "很 ADV 5 advmod, 时尚 VA 5 ROOT, ， PUNCT 5 punct, 动力 NOUN 9 nsubj, "
            "很 ADV 9 advmod, 足 VA 5 conj",
            [("奥迪A6", "外观", "时尚"), ("奥迪A6", "动力", "足")],
        ),
        # A topic and a denial, in Universal Dependencies.
        (
            "捷达 PROPN 4 nsubj, 后排 NOUN 2 nmod, 空间 NOUN 4 nsubj, "
            "不 ADV 4 advmod, 大 ADJ 4 ROOT",
            [("捷达", "后排空间", "not 大")],
        ),
        ("我 PRON 1 nsubj, 买 VERB 1 ROOT, 车 NOUN 1 obj", []),
    ],
)
def test_chinese_opinions(parse, expected):
    words, tags, heads, deps = map(list, zip(*map(str.split, parse.split(", ")), strict=True))
    parsed = Doc(
        spacy.blank("zh").vocab,
        words,
        [False] * len(words),
        tags=tags,
        pos=[tag.replace("VA", "VERB") for tag in tags],
        heads=list(map(int, heads)),
        deps=deps,
    )
    assert said(parsed) == expected


@english
def test_cypher_gives_opinions_with_their_evidence(bare):
    query = "CALL kg.opinions('We drove it. The brakes are weak.', {pipeline: 'en_core_web_sm'})"
    found = {"thing": None, "aspect": "brakes", "opinion": "weak", "negated": False, "start": 28}
    assert bare.cypher(query) == [found | {"evidence": "The brakes are weak."}]


@english
def test_stored_opinions_go_with_their_text(bare):
    texts = {"a": "The brakes are weak.", "b": "The seats are soft.", "c": "The cab is noisy."}
    bare.client.load([Document(*item) for item in texts.items()])
    for _ in range(2):
        stored = bare.cypher("CALL kg.opinions.store(['a', 'b', 'c', 'x'])")
        assert stored == [{"documents": 3, "opinions": 3, "missing": ["x"]}]
    bare.client.forget(["a"])
    bare.cypher("CALL kg.ingest([{id: 'b', text: 'seats replaced'}], {wait: false})")
    assert bare.values(STORED) == [["c", "cab", "noisy", texts["c"]]]
    assert bare.values("MATCH (o:Opinion) RETURN count(o)") == [1]
    assert bare.values("CALL kg.opinions.store([]) YIELD opinions RETURN opinions") == [0]


def test_only_an_installed_or_placed_pipeline_with_a_parser_is_used(bare, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    (bare.workspace.home / "pipelines").mkdir(exist_ok=True)
    spacy.blank("en").to_disk(bare.workspace.home / "pipelines" / "blank")
    for text, name, message in (
        ("a", str(tmp_path), "no spaCy pipeline"),
        ("a", "json", 'no spaCy pipeline "json"'),
        ("a", "blank", "has no parser"),
        ("外观漂亮", "", 'no spaCy pipeline "zh_..."'),
        ("a" * 100_001, "", "limit of 100,000 characters"),
    ):
        with pytest.raises(KgError, match=message):
            bare.cypher("CALL kg.opinions($text, {pipeline: $name})", text=text, name=name)
