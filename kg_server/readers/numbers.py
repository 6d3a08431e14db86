"""Numbers as people and spreadsheets write them."""

import re
import unicodedata

_MONEY = r"(?:[$€£¥]|(?:A|C|US|NZ|HK)\$|USD|EUR|GBP|AUD|CAD|CNY|RMB|CHF|元)"
_DRESSED = re.compile(
    rf"(?P<open>\()?(?P<sign>[-−])? ?{_MONEY}? ?(?P<inner>[-−])?"
    r"(?P<digits>[\d.,' ]*\d(?:[eE][-+]\d\d)?)"
    rf" ?{_MONEY}?(?(open)\)|(?P<after>-)?)",
    re.ASCII,
)
_DIGITS = {
    decimal: re.compile(
        rf"(0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}}){{1,4}}|(?=[{decimal}]))"
        rf"(?:[{decimal}](\d+))?([eE].+)?"
    )
    for decimal, group in (".,", ",.")
}


def parse_number(text: str, decimal: str) -> int | float | None:
    """The number, or None. A leading zero or more than 15 digits makes a code, not a number."""
    if len(text) > 60:
        return None
    dressed = _DRESSED.fullmatch(unicodedata.normalize("NFKC", text).replace("’", "'"))
    digits = dressed and _DIGITS[decimal].fullmatch(dressed["digits"])
    if not dressed or not digits:
        return None
    whole, fraction, exponent = re.sub(r"\D", "", digits[1]), digits[2], digits[3]
    sign = "-" if any(dressed[part] for part in ("open", "sign", "inner", "after")) else ""
    if fraction is None and exponent is None:
        return int(sign + whole)
    return float(f"{sign}{whole}.{fraction or 0}{exponent or ''}")
