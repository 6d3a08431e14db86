"""The scorer, against cases worked by hand and against seqeval."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import get_entities

from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.evaluation import Evaluation, confusion, labelled_facts, threshold_scores
from model_runtime.scoring import Comparison, Score, score

PUMP, SEAL, LEAK = Mention(0, 4, "Item"), Mention(5, 9, "Item"), Mention(10, 14, "Fault")
GOLD = Reading(
    "pump seal leak", (PUMP, SEAL, LEAK), (Statement(1, 0, "in"), Statement(1, 2, "has"))
)
FOUND = replace(
    GOLD,
    mentions=(replace(PUMP, class_name="Fault"), SEAL, LEAK),
    statements=(
        Statement(1, 0, "in", confidence=0.95),
        Statement(1, 2, "has", confidence=0.91),
        Statement(0, 2, "has", confidence=0.4),
    ),
)


def evaluation(examples, readings, training=()):
    return Evaluation(Comparison.of(examples, readings), labelled_facts(training))


def test_a_wrong_class_spoils_a_statement_and_not_a_triple():
    scores = score([GOLD], [FOUND])
    assert (scores.mentions.f1, scores.statements.f1, scores.triples.f1) == (2 / 3, 0.4, 0.8)
    assert score([replace(GOLD, complete=False)], [FOUND]).statements.precision == 1


def test_scores_by_class_and_type_and_their_confusions():
    result = evaluation([GOLD], [FOUND])
    assert result.tables["classes"] == {"Item": Score(1, 1, 2), "Fault": Score(1, 2, 1)}
    assert result.tables["types"] == {"has": Score(1, 2, 1), "in": Score(0, 1, 1)}
    assert confusion(result.comparison.mentions) == {
        ("Item", "Item"): 1,
        ("Item", "Fault"): 1,
        ("Fault", "Fault"): 1,
    }
    assert confusion(result.comparison.triples) == {
        ("in", "in"): 1,
        ("has", "has"): 1,
        ("", "has"): 1,
    }


def test_calibration_error_weighs_each_tenth_by_its_statements():
    result = evaluation([GOLD], [FOUND])
    # Two at a mean of 0.93, of which one is right, and a wrong one at 0.4.
    assert result.calibration_error == pytest.approx((2 * 0.43 + 0.4) / 3)
    curve = threshold_scores(result.comparison.statements)
    assert (curve[0.4], curve[0.9], curve[0.94]) == (Score(1, 3, 2), Score(1, 2, 2), Score(0, 1, 2))
    assert evaluation([GOLD], [Reading(GOLD.text)]).calibration_error is None


def test_facts_seen_in_training_leave_the_precision_of_ign_f1():
    found = replace(FOUND, mentions=GOLD.mentions)
    seen = Reading("LEAK Seal", (Mention(0, 4, "Fault"), Mention(5, 9, "Item")))
    result = evaluation([GOLD], [found], [replace(seen, statements=(Statement(1, 0, "has"),))])
    # Precision is 1 of 2 without the seen fact, and recall stays 2 of 2.
    assert (result.n_infer, result.ign_f1) == (1, pytest.approx(2 / 3))
    assert evaluation([GOLD], [found], [seen]).ign_f1 == pytest.approx(0.8)


def test_an_entity_level_label_counts_once_and_is_across_only_if_no_sentence_has_both():
    text = "Fan hot. Fan loud. Dust."
    mentions = (
        Mention(0, 3, "Item", "fan"),
        Mention(4, 7, "Fault"),
        Mention(9, 12, "Item", "fan"),
        Mention(13, 17, "Fault"),
        Mention(19, 23, "Fault"),
    )
    labels = tuple(Statement(0, fault, "has", entity_level=True) for fault in (3, 4))
    found = tuple(Statement(fan, fault, "has") for fan in (0, 2) for fault in (1, 3))
    reading = Reading(text, mentions, found)
    result = evaluation([Reading(text, mentions, labels)], [reading])
    assert result.tables["sentences"] == {"within": Score(1, 2, 1), "across": Score(0, 0, 1)}
    # A text with no label of the type is judged between entities too.
    examples = [Reading(text, mentions, labels), Reading(text, mentions)]
    assert score(examples, [reading, reading]).statements == Score(1, 4, 2)


TAGS = st.sampled_from(["O", "B-a", "I-a", "B-b", "I-b"])


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=8), min_size=1, max_size=5))
def test_mention_scores_agree_with_seqeval(texts):
    gold, found = ([["B-a", *(pair[side] for pair in text)] for text in texts] for side in (0, 1))

    def reading(tags):
        spans = get_entities(tags)
        return Reading("x " * len(tags), tuple(Mention(2 * a, 2 * b + 1, c) for c, a, b in spans))

    result = evaluation(map(reading, gold), map(reading, found))
    theirs = classification_report(gold, found, output_dict=True, zero_division=0)
    for name, ours in (
        result.tables["classes"] | {"micro avg": result.overall["mentions"]}
    ).items():
        measures = ours.precision, ours.recall, ours.f1, ours.labelled
        assert measures == pytest.approx(tuple(theirs[name].values()))
