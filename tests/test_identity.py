"""Which mentions are one entity, on readings marked by hand and the starter's terms."""

import pytest

from graph_schema.plain.entity import Entity, Ruling
from kg_server.starter.data import Starter
from kg_server.starter.markup import parse_markup
from model_runtime.identity.naming import Namer
from model_runtime.identity.resolving import resolve
from model_runtime.kinds import class_kinds

STARTER = Starter.read()
ROLES = STARTER.ontology.roles
KINDS = class_kinds(STARTER.examples, ROLES)
NAMER = Namer(STARTER.ontology, KINDS)


def read(markup, namer=NAMER):
    return resolve(parse_markup(markup), namer, ROLES)


def entity(markup, namer=NAMER):
    """The first mention's entity. Text with no markup is one component."""
    return read(markup if "[" in markup else f"[{markup}|C1]", namer).mentions[0].referent


def names(markup):
    return [m.referent.name for m in read(markup).mentions]


def about(markup):
    return sorted({m.referent.name for m in read(markup).mentions if m.about})


def facts(markup):
    r = read(markup)
    named = [m.referent.name for m in r.mentions]
    return {(named[s.head], s.type, named[s.tail]) for s in r.statements}


def test_roles_show_what_kind_each_class_is():
    assert KINDS == {
        "Equipment": "item",
        "Component": "item",
        "Fault": "fault",
        "Action": "action",
        "Material": "other",
        "Parameter": "other",
    }


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        (
            "P-101A",
            ["P101A", "P-101A", "p 101a", "Ｐ－１０１Ａ", "P_101-A", "P-[101A|C1]", "[P-101|C1]-A"],
        ),
        ("cylinder", ["CYL", "cylinder", "Cylinders", "CYLS", "cyl."]),
        (
            "replace",
            ["[C/O|A1]", "[changeout|A1]", "[Change-out|A1]", "[REPLACED|A1]", "[更换|A1]"],
        ),
        ("bearing", ["轴承", "BRG", "bearings"]),
        ("pump", ["[pump|E1]", "[pump|C1]", "[泵|E1]"]),
        ("gearbox", ["gear box", "GEARBOXES"]),
        ("battery", ["batteries"]),
        ("hydraulic widget", ["HYD WIDGETS", "hydraulic  widget"]),
        (
            "left final drive",
            [
                *("L/H [final drive|C1]", "[FINAL DRIVE|C1] - LEFT", "L/H final drive"),
                *("FINAL DRIVE - LEFT", "left hand side [final drive|C1]", "[final drive|C1] (LH)"),
                *(
                    "LHS [FINAL DRIVE|C1] [LEAKING|F2]",
                    "[final drive|C1] on the left side",
                    "左终传动",
                ),
            ],
        ),
        (
            "right front tyre",
            ["RH FRONT [TYRE|C1]", "front right [tire|C1]", "RHF [tyre|C1]", "右前轮胎"],
        ),
        ("drive end bearing", ["DE [BRG|C1]", "drive-end bearing", "驱动端轴承"]),
        (
            "pump 2",
            [
                "pump 2",
                "No 2 [pump|C1]",
                "[pump|C1] #2",
                "NO.2 PUMP",
                "2号泵",
                "二号泵",
                "2#泵",
                "[pump|C1] 2 [seal|C2]",
            ],
        ),
        ("2号左前甲乙", ["2号左前甲乙", "左前[2号甲乙|C1]"]),
    ],
)
def test_spellings_of_one_thing_are_one_entity(name, spellings):
    assert [entity(spelling).name for spelling in spellings] == [name] * len(spellings)
    assert len({entity(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("P-101A", "P-101B"),
        ("P-101", "P-101A"),
        ("pump 1", "pump 2"),
        ("[pump|C1] 1", "[pump|C1] 2"),
        ("[pump|C1] 1 [tripped|F2]", "[pump|C1] 2 [tripped|F2]"),
        ("[pump|C1] A [tripped|F2]", "[pump|C1] B [tripped|F2]"),
        ("[pump|C1] 1 keeps [tripping|F2]", "[pump|C1] 2 keeps [tripping|F2]"),
        ("1号泵", "2号泵"),
        ("1号[泵|C1]", "2号[泵|C1]"),
        ("A相套管", "B相套管"),
        ("P-1-11", "P-11-1"),
        ("P-1-[11|C1]", "P-[11|C1]-1"),
        ("left door", "right door"),
        ("L/H [track|C1]", "R/H [track|C1]"),
        ("左前门", "右前门"),
        ("DE bearing", "NDE bearing"),
        ("+5V", "-5V"),
        ("+5V supply", "-5V supply"),
        ("+5V [supply|C1]", "-5V [supply|C1]"),
        ("+[5V supply|C1]", "-[5V supply|C1]"),
        ("1.5 bar valve", "15 bar valve"),
        ("外壳", "壳"),
        ("bearing", "baering"),
    ],
)
def test_different_things_never_merge(one, other):
    assert entity(one).key != entity(other).key


@pytest.mark.parametrize(
    "markup",
    [
        "it was left [door|C1] open",
        "L/H and R/H [door|C1]",
        "LH/RH [door|C1]",
        "2 x [door|C1]",
        "[door|C1] 3 times",
        "[door|C1] left open",
        "[door|C1] 12/03/2020",
        "[door|C1] L/H [hinge|C2]",
        "replace a [door|C1] a week later",
    ],
)
def test_other_words_and_numbers_are_no_position(markup):
    assert entity(markup).name == "door"


def test_a_position_makes_a_kind():
    found = entity("L/H [final drive|C1]")
    assert (found.kind_key, found.kind_name) == ("Component:final drive", "final drive")


def test_the_bearings_and_the_motors_overheating_are_two_entities():
    bearing = "[bearing|C1] [overheated|F2] from [over-greasing|F3] ## 1>2 3>2"
    motor = "[motor|E1] [overheated|F2] from [overvoltage|F3] ## 1>2 3>2"
    one, other = read(bearing).mentions[1].referent, read(motor).mentions[1].referent
    assert (one.name, other.name) == ("bearing overheating", "motor overheating")
    assert one.key != other.key and one.kind_key == other.kind_key == "Fault:overheating"
    both = "[bearing|C1] [overheating|F2]. [motor|E3] [overheating|F4]. ## 1>2 3>4"
    assert names(both)[1::2] == ["bearing overheating", "motor overheating"]


def test_a_fault_of_two_items_is_each_ones_own():
    markup = "[pump|E1] and [fan|E2] [seized|F3], [replaced|A4] ## 1>3 2>3 4>1 4>2 3>4"
    seizure = entity("[seized|F1]").name
    assert facts(markup) == {
        fact
        for item in ("pump", "fan")
        for fact in (
            (item, "hasFault", f"{item} {seizure}"),
            (f"replace {item}", "actsOn", item),
            (f"{item} {seizure}", "fixedBy", f"replace {item}"),
        )
    }


@pytest.mark.parametrize("links", ["3>2 2>1", "3>2 1>2"])
def test_the_leak_is_the_booms_and_oil_is_what_leaks(links):
    markup = f"[OIL|M1] [LEAK|F2] ON [BOOM|C3] ## {links}"
    assert names(markup) == ["oil", "boom leak", "boom"] and about(markup) == ["boom"]
    assert {fact for fact in facts(markup) if fact[1] == "hasFault"} == {
        ("boom", "hasFault", "boom leak")
    }


def test_a_later_mention_is_the_same_fault():
    assert names("[hose|C1] [leaking|F2]. The [leak|F3] grew. ## 1>2")[1:] == ["hose leak"] * 2


@pytest.mark.parametrize(
    ("markup", "items"),
    [
        ("[REPLACE|A1] L/H [BUCKET CYLINDER|C2] [GREASE LINE|C3] ## 1>3 3>2", ["grease line"]),
        ("[REPLACE|A1] L/H [BUCKET CYLINDER|C2] [GREASE LINE|C3] ## 1>3 1>2 3>2", ["grease line"]),
        ("[REPLACE|A1] L/H [BUCKET CYL|C2] ## 1>2", ["left bucket cylinder"]),
        ("[engine|E1] [fan|C2] ## 2>1", ["fan"]),
        ("[replace|A1] [pin|C2] and [hose|C3] ## 1>2 1>3", ["hose", "pin"]),
        ("[pump|E1] [noisy|F2], no [leak|F3!] at [valve|C4] ## 1>2 4>3", ["pump"]),
        ("[top up|A1] [coolant|M2] ## 1>2", ["coolant"]),
    ],
)
def test_what_a_document_is_about(markup, items):
    assert about(markup) == items


def test_a_merge_carries_its_positions_and_faults_and_a_split_frees_one_spelling():
    own = Entity.named("Component", "cyl")
    rulings = [Ruling("merge", "Component:baering", entity("bearing")), Ruling("split", "cyl", own)]
    namer = Namer(STARTER.ontology, KINDS, rulings)
    markup = "L/H [{}|C1] [noisy|F2] ## 1>2"
    wrong, right = (read(markup.format(name), namer) for name in ("baering", "bearing"))
    assert [m.referent for m in wrong.mentions] == [m.referent for m in right.mentions]
    assert (entity("CYL", namer), entity("cylinder", namer).name) == (own, "cylinder")
