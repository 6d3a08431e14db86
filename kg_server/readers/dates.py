"""Dates as people and spreadsheets write them."""

import re
import unicodedata
import warnings
from datetime import date, datetime, time, timedelta

from dateutil import parser

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"""(?:[a-z]{{3,9}},?\ )?
    (?: (?P<year_first>\d{{4}}[-/.]\d\d?[-/.]\d\d?)
      | (?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.](?:\d{{4}}|\d\d)
      | {_DAY}[-/\ .]*{_MONTH}[-/\ ,]*(?:\d{{4}}|\d\d)
      | {_MONTH}\ {_DAY},?\ \d{{4}} )
    (?:,?[T\ ]+\d\d?:\d\d.*)?""",
    re.IGNORECASE | re.VERBOSE,
)


def parse_date(text: str, order: str) -> date | None:
    """The date, or None. `order`, `dmy` or `mdy`, is for dates such as 03/04/2020.

    A time other than a plain midnight makes it a `datetime`.
    """
    if len(text) > 60:
        return None
    text = re.sub(r"\s*[年月]\s*", "-", unicodedata.normalize("NFKC", text))
    found = _DATE.fullmatch(text := re.sub(r"\s*[日号]\s*", " ", text).strip())
    # dateutil would swap an impossible month with the day, where one column must keep one order.
    if not found or int(found["other" if order == "dmy" else "one"] or 0) > 12:
        return None
    try:
        with warnings.catch_warnings(action="error"):  # of a time zone that it would drop
            return plain_date(
                parser.parse(text, dayfirst=order == "dmy" and not found["year_first"])
            )
    except (ValueError, OverflowError, Warning):
        return None


def parse_day(text: str, order: str) -> date | None:
    """As `parse_date`, in a column that is known to hold dates: also 20260318, or Excel's 46099."""
    if re.fullmatch(r"(?:19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    elif re.fullmatch(r"[2-5]\d{4}(?:[.,]\d+)?", text):
        return to_the_second(datetime(1899, 12, 30) + timedelta(float(text.replace(",", "."))))
    return parse_date(text, order)


def to_the_second(moment: datetime) -> date:
    """Excel keeps a time as a fraction of a day, so 08:30 may come back as 08:29:59.999."""
    late = moment.microsecond >= 500_000 and moment.year < 9999
    return plain_date(moment.replace(microsecond=0) + timedelta(seconds=late))


def plain_date(moment: datetime) -> date:
    return moment.date() if moment.tzinfo is None and moment.time() == time() else moment
