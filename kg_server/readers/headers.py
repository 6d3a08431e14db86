"""What the usual names of columns mean, in the exports of SAP, Maximo and the like."""

import re

from graph_schema.plain.names import normalise

_ORDER = "(?:wo|workorder|order|job|ticket|report|notification|incident|record|request)"
_ASSET = "(?:asset|equipment|equip|machine)"
_NUMBER = "(?:id|no|nr|num|number)"
_FAULT = "(?:problem|fault|failure|defect|issue)"
_WORDS = "(?:description|desc|details?|text)"

# The parts of a text, in the order that they are joined.
TEXT = (
    f"(?:{_ORDER}|work|short)?(?:description|desc|summary)|.*shorttext|(?:工单|工作|问题)?(?:描述|内容)",
    f".*long{_WORDS}|.*narrative|details|详细描述|长文本",
    f"{_FAULT}(?:{_WORDS}|reported)?|symptoms?|complaint|discrepancy|(?:故障|缺陷|异常)(?:描述|内容|情况)",
    "observations?|findings?|(?:故障|缺陷|异常)?现象",
    f"(?:root|{_FAULT})?cause{_WORDS}?|(?:故障|缺陷)?原因(?:分析)?",
    f"(?:corrective)?actions?(?:taken|{_WORDS})?|remedy|resolution|solution|work(?:done|performed)"
    "|(?:处理|维修|解决|检修)(?:措施|方法|办法|方案|内容|情况|过程|结果)|措施",
    "(?:technician|tech|completion)?(?:remarks?|comments?|notes?)|备注",
)
# So many of the first parts are never a category, and so many can be the whole text.
ALWAYS, LEADING = 2, 4
# For each role, a later pattern counts only if no column fits an earlier one.
ROLES = {
    "id": (
        f"wo|workorder|order|{_ORDER}{_NUMBER}|(?:工单|工作单|维修单|报修单|记录|报告|故障)(?:号|编号|单号)|单号",
        "notification|ticket|编号",
    ),
    "asset": (
        f"{_ASSET}(?:{_NUMBER}|tag|code)?|(?:设备|资产)(?:编号|编码|号|位号)?",
        f"{_ASSET}name|tag{_NUMBER}?|functionalloc(?:ation)?|设备名称|位号",
    ),
    "date": (
        f"(?:bsc|basic|actual|act)?start(?:date)?|(?:{_ORDER}|{_FAULT}|reported|created|event)?date"
        "|date(?:reported|created|raised)|(?:created|reported)(?:on|at)?"
        "|(?:故障|发生|故障发生|报修|创建)(?:日期|时间)|日期",
        "(?!.*(?:due|next|target|updat|modif|install)).*(?:date|datetime|timestamp|日期|时间)|date.*",
    ),
    "cost": (
        "total(?:act|actual)?costs?|costs?total|总(?:费用|成本|金额)|费用合计",
        "(?:act|actual|repair|maintenance)?costs?(?:usd|eur|gbp|aud|cad|cny|rmb)?|amount"
        "|(?:维修|实际)?(?:费用|成本|金额)",
    ),
}


def fits(header: str, pattern: str) -> bool:
    """Case, spacing, punctuation and a unit, as in `Cost (USD)`, make no difference."""
    bare = re.sub(r"\([^()\d]*\)|[\W_]", "", normalise(header).replace("#", "no"))
    return bool(re.fullmatch(pattern, bare))


def names_text(header: str) -> bool:
    return any(fits(header, pattern) for pattern in ("text", *TEXT))


def is_known(header: str) -> bool:
    patterns = (pattern for patterns in ROLES.values() for pattern in patterns)
    return names_text(header) or any(fits(header, pattern) for pattern in ("id", *patterns))
