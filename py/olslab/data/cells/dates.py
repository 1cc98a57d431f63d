"""Dates in the usual spellings, as days since 1970-01-01."""

import re
from datetime import date, datetime
from math import isnan, nan

from olslab.data.columns import days_of

_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES, 1)
    for length in (3, 4, len(name))
}
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?", re.ASCII)
_TIME = re.compile(
    r"(?:,? |t| at )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_FIRST = re.compile(r"(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|[-/m](\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_ALL_SHORT = re.compile(r"(\d\d)([-/.])(\d\d)\2(\d\d)(?!\d)")
_MONTH_YEAR = re.compile(r"(\d\d?|[a-z]+)\.?[-/ ](\d{4})")
_MONTH_SHORT_YEAR = re.compile(r"([a-z]+)\.? ?['’](\d\d)")
_MONTH_AND_NUMBER = re.compile(r"([a-z]+)\.?[-/ ]?(\d\d)|(\d\d)[-/ ]?([a-z]+)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAMED = (
    re.compile(rf"{_DAY}\.?[-/ ]?(?P<month>[a-z]+)\.?,?[-/ ]?(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<month>[a-z]+)\.?[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ](?P<month>[a-z]+)[-/ ]{_DAY}"),
)
_LONGEST = 60
SPREADSHEET_EPOCH = 25_569  # 1970-01-01, as Excel and its kin count days.


def parse_date(text: str) -> tuple[float, float] | None:
    """A date read day first and month first. NaN marks a reading that is impossible.

    The two are equal where the spelling leaves no doubt. A month stands for its first day, and
    a time with a zone is put in UTC.
    """
    if _ISO.fullmatch(text):
        try:
            days = days_of(datetime.fromisoformat(text))
        except ValueError:
            return None
        return days, days
    if len(text) > _LONGEST:
        return None
    text, time = _day_and_time(text)
    day_first, month_first = (days + time for days in _both_readings(text))
    return None if isnan(day_first) and isnan(month_first) else (day_first, month_first)


def is_all_short(text: str) -> bool:
    """Whether text starts like 24-01-13, where any part could be the year."""
    return _ALL_SHORT.match(text) is not None


def parse_year_first(text: str) -> float:
    """24-01-13 as a day of 2024; NaN for any other spelling, and for an impossible date."""
    if not is_all_short(text) or len(text) > _LONGEST:
        return nan
    text, time = _day_and_time(text)
    match = _ALL_SHORT.fullmatch(text)
    return _days(match[1], match[3], match[4]) + time if match else nan


def _day_and_time(text: str) -> tuple[str, float]:
    text = _WEEKDAY.sub("", " ".join(text.lower().split()))
    clock = _TIME.search(text)
    return (text[: clock.start()], _fraction_of_day(clock)) if clock else (text, 0.0)


def parse_short_month(text: str) -> float:
    """Jan-24 or 24-Jan as January 2024, or NaN. Only the user can say that 24 is not a day."""
    match = _MONTH_AND_NUMBER.fullmatch(text.lower())
    return _days(match[2] or match[3], match[1] or match[4], "1") if match else nan


def date_from_number(number: float) -> float:
    """A number in a column that is said to hold dates: a year, 20260403, or a spreadsheet's day."""
    digits = f"{number:.0f}"
    if number % 1 == 0 and len(digits) == 8:
        return _days(digits[:4], digits[4:6], digits[6:])
    if number % 1 == 0 and 1500 <= number <= 2500:
        return _days(digits, "1", "1")
    return number - SPREADSHEET_EPOCH if 2500 < number < 100_000 else nan


def _both_readings(text: str) -> tuple[float, float]:
    days = nan
    if match := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = match.groups()
        day_first, month_first = _days(year, second, first), _days(year, first, second)
        if mark == "." and len(year) == 2 and len(first + second) < 4:
            return nan, nan  # 1.2.10 is a version or a section number.
        return day_first, month_first
    if match := _YEAR_FIRST.fullmatch(text):
        days = _days(match[1], match[3] or match[5], match[4] or "1")
    elif match := _MONTH_YEAR.fullmatch(text) or _MONTH_SHORT_YEAR.fullmatch(text):
        days = _days(match[2], match[1], "1")
    elif match := next(filter(None, (pattern.fullmatch(text) for pattern in _NAMED)), None):
        days = _days(match["year"], match["month"], match["day"])
    return days, days


def _days(year: str, month: str, day: str) -> float:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900  # The rule of POSIX strptime, and so of R.
    try:
        return days_of(date(number, _MONTHS.get(month) or int(month), int(day)))
    except ValueError:
        return nan


def _fraction_of_day(clock: re.Match[str]) -> float:
    hours, minutes, seconds = (float((clock[part] or "0").replace(",", ".")) for part in (1, 2, 3))
    if hours > (12 if clock[4] else 24) or minutes > 59 or seconds >= 61:
        return nan
    if clock[4]:
        hours = hours % 12 + 12 * (clock[4] == "p")
    if clock[5]:
        minutes -= (int(clock[6]) * 60 + int(clock[7] or 0)) * (1 if clock[5] == "+" else -1)
    return (hours * 3600 + minutes * 60 + seconds) / 86_400
