"""Drafting an ontology from bare documents, and the papers' example ontologies."""

from itertools import product
from pathlib import Path

import pytest

from graph_schema.ontology_files import parse_files
from graph_schema.plain.document import Document
from graph_schema.plain.errors import NotReadyError
from model_runtime.induction.draft import Draft
from model_runtime.induction.rules import named_pairs
from model_runtime.induction.words import clauses

ITEMS = ["pump", "valve", "motor", "gearbox", "bearing"]
FLUIDS = ["oil", "water", "coolant", "diesel", "acid"]
ORDERS = [f"The {item} is losing {fluid} again." for item, fluid in product(ITEMS, FLUIDS)]
ORDERS += [f"The {item} is noisy" for item in ITEMS]


def content(text):
    return [[word.text for word in clause if word.content] for clause in clauses(text)]


def test_only_nouns_verbs_and_adjectives_can_be_concepts():
    assert content("The HOSES of pump 2 were very hot") == [["hose", "pump", "hot"]]
    assert content("发动机的轴承已经损坏了，更换。") == [["发动机", "轴承", "损坏"], ["更换"]]


def test_words_with_like_neighbours_share_a_class():
    subgroups = [set(terms) for terms in Draft.induce(ORDERS).subgroups.values()]
    items, fluids = ([s for s in subgroups if name in s] for name in ("pump", "oil"))
    assert items[0] >= set(ITEMS) - {"bearing"} and fluids[0] >= set(FLUIDS) and items != fluids


def test_a_rule_needs_support_and_takes_the_verb_that_is_special_to_it():
    texts = ["checked the motor which carried a pump"] * 3 + ["checked motor"] * 4
    texts += ["a valve controls oil"] * 2 + ["checked oil"]
    every = [clause for text in texts for clause in clauses(text)]
    assert named_pairs({"motor", "pump", "valve", "oil"}, every) == {"carried": [("motor", "pump")]}


@pytest.mark.parametrize("texts", [[], ["", "12"], ["pump leaking", "fan noisy"]])
def test_too_little_text_is_refused(texts):
    with pytest.raises(NotReadyError, match="words that 3 documents share"):
        Draft.induce(texts)


def test_words_that_yaml_would_take_for_something_else_stay_terms():
    draft = Draft([[["null", "off"], ["true"]], [["油泵"]]], {"yes": [("null", "油泵")]})
    [ontology], _ = parse_files([("draft.yaml", draft.to_yaml())])
    assert {term.name for term in ontology.terms} == {"null", "off", "true", "油泵"}
    assert [(t.name, t.domain, t.range) for t in ontology.types] == [
        ("yes", ("Null group",), ("油泵",))
    ]


def test_a_draft_changes_nothing_and_loads(bare, tmp_path):
    bare.client.load([Document(str(number), text) for number, text in enumerate(ORDERS)])
    before, draft = bare.snapshot(), tmp_path / "draft.yaml"
    assert "Drafted" in bare.kg("ontology", "induce", "--output", draft)
    query = "CALL kg.ontology.induce() YIELD job CALL kg.jobs.wait(job) YIELD draft RETURN draft"
    assert bare.values(query) == [draft.read_text()] and bare.snapshot() == before
    assert "may hold your edits" in bare.kg("ontology", "induce", "--output", draft, fails=True)
    bare.kg("ontology", "load", draft)
    assert set(FLUIDS) <= set(bare.values("MATCH (t:Term) RETURN t.name"))


@pytest.mark.parametrize(
    ("name", "counts"), [("steel-rolling", (6, 7)), ("fault-events", (8, 4)), ("cars", (1, 3))]
)
def test_the_papers_schemas_load(name, counts):
    path = Path(__file__).parents[1] / "docs" / "ontologies" / f"{name}.yaml"
    [ontology], _ = parse_files([(path.name, path.read_text("utf-8"))])
    assert (len(ontology.classes), len(ontology.types)) == counts
