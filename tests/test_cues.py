"""A case marks a mention as [text|kind and mark]: F, A or I, then ! ? ~ or x for a failed fix."""

import re
import time

import pytest

from model_runtime.cues.rules import cue_factualities, failed_fixes
from model_runtime.segmentation import sentence_starts

KINDS = {"F": "fault", "A": "action", "I": "item"}
MARKS = {"!": "negated", "?": "suspected", "~": "planned"}


def parse(case):
    text, *parts = re.split(r"\[([^|]+)\|([FAI])([!?~x]?)\]", case)
    mentions, marks = [], []
    for name, letter, mark, after in zip(*[iter(parts)] * 4, strict=True):
        mentions.append((len(text), len(text) + len(name), KINDS[letter]))
        marks.append(mark)
        text += name + after
    return text, mentions, marks


def check(case, kinds=True):
    text, mentions, marks = parse(case)
    if not kinds:
        mentions = [(start, end, "") for start, end, _ in mentions]
    for spelling in (text, text.upper()):
        given = spelling, sentence_starts(spelling), mentions
        assert cue_factualities(*given) == [MARKS.get(mark, "affirmed") for mark in marks]
        assert failed_fixes(*given) == {index for index, mark in enumerate(marks) if mark == "x"}


def cases(*lines):
    return pytest.mark.parametrize("case", lines)


@cases(
    "No [leak|F!] found",
    "未见[裂纹|F!]",
    "no sign of [overheating|F!] on [brakes|I]",
    "no [oil|I] [leak|F!]",
    "no [pressure|I] [drop|F!]",
    "[hose|I] [chafed|F] but not [leaking|F!]",
    "[valve|I] no longer [passing|F!]",
    "[inspection|A] did not reveal any [cracks|F!]",
    "[seal|I] wasn't [replaced|A!]",
    "no [repair|A!] needed",
    "[seal|I] will not be [replaced|A!]",
    "[管壁|I]无明显[腐蚀|F!]",
    "[电瓶|I]并不[亏电|F!]",
    "暂未[更换|A!]",
    "forgot to [replace|A!] [oil cap|I]",
    "[leak|F] due to failing to properly [tighten|A!] the [line|I]",
    "[pump|I] failed to [start|F], [replaced|A] [fuse|I]",
    "忘记[紧固|A!][螺栓|I]",
)
def test_a_missing_fault_or_action_is_negated(case):
    check(case)


@cases(
    "[Pump|I] [not starting|F]",
    "[Pump|I] not [starting|F]",
    "[no power|F]",
    "no [power|F]",
    "no [oil pressure|F]",
    "[无法启动|F]",
    "无法[启动|F]",
    "[电机|I]不[转|F]",
    "[仪表|I]无[显示|F]",
    "no power [breaker|I] [tripped|F]",
    "no [oil|I] in [gearbox|I] [bearing|I] [seized|F]",
    "[fan|I] no longer [runs|F]",
    "[bolts|I] not [tight|F]",
    "[no power|F] [fuse|I] [blown|F]",
)
def test_a_missing_function_or_supply_is_a_fault(case):
    check(case)


@cases(
    "Possible [bearing|I] [damage|F?]",
    "疑似[受潮|F?]",
    "[Check|A] for [cracks|F?]",
    "[inspect|A] [boom|I] welds for [cracks|F?] and [corrosion|F?]",
    "[检查|A]有无[松动|F?]",
    "[检查|A][螺栓|I]是否[松动|F?]或[断裂|F?]",
    "It was initially believed that the [seal|I] had [failed|F?], but the [pipe|I] was [split|F]",
    "起初以为[泵|I][坏了|F?]，实际是[管路|I][堵塞|F]",
    "[leak|F], likely due to [corrosion|F?]",
    "The likely cause of the [leak|F] is [corrosion|F?]",
    "[valve|I] may be [stuck|F?]",
    "不排除[内漏|F?]",
)
def test_a_doubted_fault_is_suspected(case):
    check(case)


@cases(
    "possible causes are [wear|F?], [misalignment|F?] and [imbalance|F?]. It [tripped|F] again.",
    "Possible causes of the [noise|F] are [wear|F?] or [rubbing|F?], but we saw a [crack|F]",
    "Possible causes:\n- [worn|F?] seal\n- [bent|F?] shaft\nThe case was [cracked|F].",
    "Possible causes:\nSeal [worn|F?]\nShaft [bent|F?]\n\nCase [cracked|F]",
    "Likely causes: 1. Seal [worn|F?]. 2. Shaft [bent|F?]. The case was [cracked|F].",
    "可能的原因: 1.[轴承|I][磨损|F?] 2.[螺栓|I][松动|F?]",
    "[异响|F]。可能的原因：\n1. [磨损|F?]。\n2. [松动|F?]。\n拆检发现[断裂|F]。",
    "原因可能有：①[短路|F?]；②[断路|F?]，经检查为[插头|I][腐蚀|F]",
)
def test_candidate_causes_are_suspected_to_the_end_of_their_list(case):
    check(case)


@cases(
    "[seal|I] to be [replaced|A~] next shutdown",
    "[liner|I] [worn|F], [reline|A~] at next [service|I]",
    "[Rechroming|A~] of the [rod|I] is planned for June",
    "[pump|I] due for [overhaul|A~]",
    "[cleaned|A] [filter|I] and will [replace|A~] it",
    "建议[清洗|A~]并[更换|A~][滤芯|I]",
    "[REPLACE|A] [HYD PUMP|I]",
    "[replaced|A] [belt|I] during a planned outage",
    "[replaced|A] [belt|I] due to [wear|F]",
    "按计划[更换|A][滤芯|I]",
)
def test_only_work_that_is_put_off_is_planned(case):
    check(case)


@cases(
    "[leak|F!] not found",
    "[Corrosion|F!] of the [pipe|I] was ruled out",
    "a possible [leak|F!] was ruled out",
    "[checked|A] for [leaks|F!], none found",
    "[Cavitation|F?] is suspected",
    "[fatigue|F?] cannot be ruled out",
    "[fatigue|F?] has not been ruled out",
    "[pipe strain|F] ruled out as the cause of the [leak|F]",
    "[抖动|F!]现象消失",
    "[抖动|F]没有消失",
    "[oil change|A!] not done",
)
def test_a_cue_can_follow_its_mention(case):
    check(case)


@cases(
    "no [cracks|F!] or [leaks|F!]",
    "no [cracks|F!], [dents|F!] or [leaks|F!]",
    "未见[裂纹|F!]、[变形|F!]或[渗漏|F!]",
    "no [cracks|F!] but [worn|F]",
    "no [cracks|F!]; however, it is [bent|F]",
    "no [leaks|F!], [bearing|I] [worn|F] and [noisy|F]",
    "no [leaks|F!] and the [shaft|I] is [bent|F]",
    "No [leaks|F!]. [Worn|F] [belt|I]",
    "possible [leak|F?] due to [worn|F] [seal|I]",
    "no [leaks|F!] after [repair|A]",
    "未见[裂纹|F!]但有[腐蚀|F]",
    "无[泄漏|F!]，[轴承|I][磨损|F]",
)
def test_a_scope_covers_a_coordination_and_ends_with_its_clause(case):
    check(case)


@cases(
    "No 2 [pump|I] [leaking|F]",
    "No. 2 [pump|I] [leaking|F]",
    "[No 2 pump|I] [leaking|F]",
    "[engine|I] could not be [started|F]",
    "[engine|I] could not be [started|A]",
    "MAY 5 [pump|I] [tripped|F]",
    "in May the [pump|I] [tripped|F]",
    "not only [worn|F] but [cracked|F]",
    "[no return valve|I] [leaking|F]",
    "[无级变速器|I][异响|F]",
    "不仅[漏油|F]，还不断[报警|F]",
    "[nozzle|I] [blocked|F], notable [wear|F]",
    "İİİ: no [pump|I]",
)
def test_what_only_looks_like_a_cue_changes_nothing(case):
    check(case)


@cases(
    "no [oil|I] [leak|F!] at [pump|I]",
    "possible [bearing|I] [damage|F?]",
    "[pump|I] not [starting|F]",
    "no [power|F]",
    "[pump|I] to be [replaced|A~]",
    "[leak|F!] at [flange|I] was ruled out",
    "未见[轴承|I][裂纹|F!]",
    "[replaced|Ax] [seal|I], still [leaking|F]",
)
def test_a_mention_of_unknown_kind_is_judged_from_its_words(case):
    check(case, kinds=False)


@cases(
    "[更换|Ax][火花塞|I]后故障依旧，[清洗|A][节气门|I]后正常。",
    "[更换|Ax][火花塞|I]后[故障|F]依旧",
    "[清洗|Ax]并[匹配|Ax]。试车仍然[抖动|F]。",
    "[紧固|Ax][螺栓|I]无效",
    "[Replaced|Ax] the [bearing|I] but the [noise|F] persisted. [Aligned|A] the [shaft|I].",
    "[swapped|Ax] [relay|I], no change",
    "[Tightened|Ax] [gland|I]. [Tested|A], still [leaking|F].",
    "still [leaking|F] after [seal|I] [replacement|Ax]",
    "[Replaced|A] [seal|I]. Ran all week. Other pump still [leaking|F].",
    "[replaced|A] [seal|I], [bearing|I] still ok",
    "[replaced|A] [seal|I] and the [leak|F!] did not recur",
    "[repaired|A] [leak|F] returned to service",
    "[seal|I] not [replaced|A!], still [leaking|F]",
    "[更换|A]后[油压|I]仍然正常",
    "[更换|A]了报[信号无效|F]的[传感器|I]",
)
def test_a_fix_failed_if_the_fault_remained_in_that_or_the_next_sentence(case):
    check(case)


def test_an_empty_text_has_no_cues():
    assert cue_factualities("", [0], []) == []
    assert failed_fixes("", [0], []) == set()


@cases(
    "no [leak|F] or ",
    "[leak|F] or ",
    "[leak|F], ",
    "[fix|A] and ",
    "[fix|A] still ",
    "[leak|F] gone, ",
    "possible causes:\n1. [wear|F]. ",
    "[check|A] for ",
    "可能[漏|F]",
    "[漏|F]",
    "no not a ",
    "aaaaaaaa",
    "        ",
)
def test_time_is_linear_in_a_text_that_repeats_itself(case):
    text, mentions, _ = parse(f"possible no will {case * 4000} [leak|F] was ruled out tomorrow")
    sentences = sentence_starts(text)
    start = time.process_time()
    cue_factualities(text, sentences, mentions)
    failed_fixes(text, sentences, mentions)
    assert time.process_time() - start < 2


def test_a_hedge_that_was_taken_for_a_name_is_still_a_cue():
    mentions = [(0, 8, "fault"), (9, 13, "fault")]
    assert cue_factualities("Possible leak", [0], mentions) == ["suspected", "suspected"]
