"""The papers' recipes: each learns, is stored, and answers through Cypher."""

from dataclasses import replace
from itertools import product

import pytest

from graph_schema.plain.errors import KgError
from graph_schema.plain.ontology import Class, KnownFact, Ontology, RelationType, Term, Thing
from graph_schema.plain.parts import Part
from graph_schema.plain.reading import Mention, Reading, Statement
from model_runtime.hardware import Hardware
from model_runtime.model_folder import load_model, save_model
from model_runtime.pretrained import SMALL
from model_runtime.recipes.registry import RECIPES, recipe_for
from model_runtime.training.distant import train_distantly
from model_runtime.training.labeller import Labeller
from model_runtime.training.settings import Settings
from model_runtime.training.trainer import train
from model_runtime.transr import embed

PAPERS = [name for name in RECIPES if name != "default"]
ITEMS = ["oil pump", "fan", "valve", "drive motor", "belt", "hose"]
FAULTS = ["worn", "leaking", "cracked", "seized"]
CLASSES = "Item", "Fault"
ONTOLOGY = Ontology(
    tuple(map(Class, CLASSES)),
    (RelationType("has", domain=("Item",), range=("Fault",)),),
    terms=tuple(Term(name, "Item", preferred=name) for name in ITEMS[:4]),
)


def order(item, fault, form):
    text = form.format(item, fault)
    mentions = tuple(
        Mention(text.index(name), text.index(name) + len(name), class_name)
        for name, class_name in zip((item, fault), CLASSES, strict=True)
    )
    return Reading(text, mentions, () if "beside" in form else (Statement(0, 1, "has"),))


ORDERS = [
    order(*parts)
    for parts in product(ITEMS, FAULTS, ("{} is {}", "found {1} {0}", "{} beside something {}"))
]
UNSEEN = [example for example in ORDERS if "oil pump" in example.text and "worn" in example.text]
EXAMPLES = [example for example in ORDERS if example not in UNSEEN]


def settings(recipe, passes=20):
    encoder = SMALL if RECIPES[recipe].pretrained else ""
    return Settings(Hardware.detect(), encoder, recipe=recipe, passes=passes)


@pytest.fixture(scope="module")
def embedding():
    return embed(ONTOLOGY)


@pytest.fixture(scope="module", params=PAPERS)
def learnt(request, embedding):
    return train(EXAMPLES, ONTOLOGY, embedding, settings(request.param))


def test_a_recipe_learns_a_small_corpus_and_opens_as_it_was(learnt, tmp_path):
    scores = learnt.model.score(UNSEEN)
    assert (scores.mentions.f1, scores.statements.f1) == (1, 1)
    save_model(learnt.model, tmp_path / "model")
    texts = [example.text for example in ORDERS]
    assert load_model(tmp_path / "model", Hardware.detect()).read(texts) == learnt.model.read(texts)


def test_a_recipe_reads_empty_odd_and_long_texts_alike_in_any_batch(learnt):
    texts = [
        "",
        " \n",
        "zzz",
        "fan",
        "风机。",
        "fan is worn",
        "x " * 600 + ". " + "fan is worn. " * 9,
    ]

    def said(reading):
        return [(m.start, m.end) for m in reading.mentions], len(reading.statements)

    together = learnt.model.read(texts)
    assert [said(learnt.model.read([text])[0]) for text in texts] == list(map(said, together))
    assert said(together[0]) == ([], 0) and len(said(together[-1])[0]) >= 9


@pytest.mark.parametrize("recipe", PAPERS)
def test_a_recipe_trains_with_every_part_off_and_on_partial_labels(recipe, embedding):
    partial = [replace(e, complete=bool(i % 2), statements=()) for i, e in enumerate(EXAMPLES)]
    bare = replace(settings(recipe, 15), without=RECIPES[recipe].parts)
    model = train(partial, ONTOLOGY, embedding, bare).model
    assert not model.knowledge.parts and model.score(UNSEEN).mentions.f1 > 0.7


@pytest.mark.parametrize("recipe", PAPERS)
def test_a_recipe_is_trained_by_the_command_and_answers_in_cypher(recipe, orders):
    encoder = ["--encoder", SMALL] * RECIPES[recipe].pretrained
    orders.kg("train", "--recipe", recipe, *encoder)
    [name] = orders.values("MATCH (m:Model {recipe: $recipe}) RETURN m.name", recipe=recipe)
    orders.client.wait(orders.client.use_model(name))
    query = "CALL kg.extract('oil pump is worn') YIELD head, type, tail RETURN [head, type, tail]"
    assert orders.values(query) == [["oil pump", "has", "worn"]]


@pytest.fixture(scope="module")
def orders(spare_site):
    spare_site.client.load_examples(EXAMPLES[::2], extend=True)
    return spare_site


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"recipe": "kewe"}, 'no recipe "kewe"'),
        ({"recipe": "mf-gcn", "encoder": SMALL}, "uses no pretrained encoder"),
        ({"recipe": "mf-gcn", "without": {Part.PATHS}}, '"paths"; its parts are domains, graph'),
        ({"without": {Part.GRU}}, '"default" has no part "gru"'),
    ],
)
def test_settings_that_do_not_fit_the_recipe_are_refused(given, message):
    with pytest.raises(KgError, match=message):
        recipe_for(Settings(Hardware.detect(), **given))


CARS = [Thing(f"car{number}", "Car") for number in range(24)]
KNOWN = Ontology(
    (Class("Car"),),
    (RelationType("follows"),),
    tuple(CARS),
    tuple(Term(car.name, "Car", thing=car.key, preferred=car.name) for car in CARS),
    tuple(KnownFact(CARS[i].key, "follows", CARS[i + 1].key) for i in range(20)),
)


def test_a_bag_holds_the_sentences_of_two_things_from_all_documents():
    texts = ["car1 replaced car2. We saw car1 and car5.", "car2, car9 and car1", "only car1"]
    known, unknown = Labeller(KNOWN).bags(texts)
    assert known.text == "car1 replaced car2.\n\ncar2, car9 and car1"
    assert known.statements == (Statement(0, 1, "follows", entity_level=True),)
    assert (unknown.text, unknown.statements) == ("We saw car1 and car5.", ())


def test_bags_teach_a_relation_from_known_facts_alone():
    texts = [f"car{i} is the successor of car{i + 1}" for i in range(20)]
    texts += [f"car{i} was parked by car{i + gap}" for i in range(20) for gap in (1, 2, 3)]
    model = train_distantly(texts, KNOWN, embed(KNOWN), settings("bigru-attention", 30)).model
    new, idle = model.read(["car22 is the successor of car23", "car22 was parked by car23"])
    assert [(s.head, s.type, s.tail) for s in new.statements] == [(0, "follows", 1)]
    assert not idle.statements
