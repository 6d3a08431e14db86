"""`kg evaluate`, and its report in Chromium."""

import json
import shutil
from dataclasses import replace

import pytest
from conftest import DATA
from playwright.sync_api import sync_playwright

from graph_schema.plain.reading import Mention, Reading, Statement
from kg_server.readers.examples import read_examples
from kg_server.report.page import render
from model_runtime.evaluation import Evaluation
from model_runtime.scoring import Comparison


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path).new_page()


def report(example, reading):
    return render(Evaluation(Comparison.of([example], [reading])), "Scores")


def test_the_command_gives_every_score_and_a_report(trained, tmp_path, page):
    examples = read_examples(DATA / "examples.jsonl")
    said = trained.kg(
        "evaluate", DATA / "examples.jsonl", "--json", "--report", tmp_path / "a.html"
    )
    scores = json.loads(said.splitlines()[-1])
    assert f"hold {len(examples)} of these" in said
    assert scores["mentions"]["labelled"] == sum(len(e.mentions) for e in examples)
    assert set(scores["types"]) == {s.type for e in examples for s in e.statements}
    assert scores["statements"]["right"] > 0 == scores["nInfer"]
    page.goto((tmp_path / "a.html").as_uri())
    row = page.get_by_role("row").filter(has_text="statements").first
    assert f"{scores['statements']['f1']:.1%}" in row.inner_text()
    assert page.get_by_role("img").count() == 2


def test_new_texts_are_scored_in_tables_with_no_warning(trained, write):
    text = "Last week the bearing was replaced."
    example = {"text": text, "mentions": [{"start": 14, "end": 21, "class": "Component"}]}
    said = trained.kg("evaluate", write("new.jsonl", json.dumps(example)))
    assert ["Component", *["100.0%"] * 3, *"111"] in [line.split() for line in said.splitlines()]
    assert "Ign F1" in said and "stored examples hold" not in said


def test_a_report_cannot_take_the_place_of_the_examples(bare, write):
    examples = write("labels.jsonl", "{}")
    assert "labels.html" in bare.kg("evaluate", examples, "--report", examples, fails=True)
    assert "no folder" in bare.kg("evaluate", examples, "--report", "x/y.html", fails=True)


def test_errors_are_marked_in_their_text_which_stays_text(page):
    filler = "All was well. " * 500
    text = f"{filler}<b>油泵</b> </table><script>document.title='x'</script> & leak"
    start = len(filler)
    mentions = Mention(start, start + 9, "<i>Item"), Mention(len(text) - 4, len(text), "Fault")
    example = Reading(text, mentions)
    found = replace(example, statements=(Statement(0, 1, "<u>has", confidence=0.87),))
    page.set_content(report(example, found))
    row = page.locator(".errors tr")
    assert row.locator("mark").all_inner_texts() == ["<i>Item", "Fault", "<b>油泵</b>", "leak"]
    assert "87.0%" in row.inner_text() and len(row.inner_text()) < 300
    assert page.locator("b, i, u, script").count() == 0


def test_a_report_with_nothing_labelled_or_found_still_opens(page):
    page.set_content(report(Reading("pump"), Reading("pump")))
    assert "N_infer is 0" in page.inner_text("body")
