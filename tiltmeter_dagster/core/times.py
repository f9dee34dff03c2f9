"""Reading dates as people and feeds spell them. The answer is the true time or an error, never a guess."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial

from dateutil import parser

from tiltmeter_dagster.core.window import timestamp

_ZONE_HOURS = {
    "UT": 0,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_ZONE_HOURS |= {"CET": 1, "CEST": 2}
# Two defaults that differ in every part: a part that the text leaves out comes back different.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_NUMERIC_DATE = re.compile(r"(\d\d?)[./ -]+(\d\d?)[./ -]+\d\d")
# As spreadsheets write 3/25/26 and 25-Mar-26: the year comes last.
_SHORT_YEAR = re.compile(r"^((?:\w{3}, )?\d\d?[./ -](?:\d\d?|[A-Za-z]{3})[./ -])(\d\d)(?![\d:])")
_PACKED_TIME = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d([0-2]\d[0-5]\d([0-5]\d)?)?")  # GDELT's 20260304141500
_EPOCH = re.compile(r"(\d{9,10}(?:\d{3}){0,3})(\.\d+)?")  # since 1970, in seconds down to nanoseconds
_NEXIS_EDITION = re.compile(r"(\d{4},? [A-Z][a-z]{2,5}day)\b\D*\b(?:Edition|Final)\b.*", re.I)
_ADVICE = "write it as 2026-04-03 or 2026-04-03T14:30:00Z"


class AmbiguousDate(ValueError):
    pass


def parse_time(text: str, *, day_first: bool | None = None) -> datetime:
    """A time with no zone is UTC. Raises ValueError with the cause."""
    try:
        moment = _from_digits(text) or datetime.fromisoformat(text)
    except ValueError:
        moment = _parse_loosely(text, day_first)
    if not 1900 <= moment.year <= 2200:
        raise ValueError(f"the year of {text!r} is out of range")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def parse_timestamp(text: str) -> str:
    return timestamp(parse_time(text))


def shows_day_first(text: str) -> bool | None:
    """None unless the date can be read in only one order, as 25/03/2026 can."""
    found = _NUMERIC_DATE.match(text.strip())
    return int(found[1]) > 12 if found and (int(found[1]) > 12) != (int(found[2]) > 12) else None


def _from_digits(text: str) -> datetime | None:
    digits = text.removesuffix(".0")  # a gap makes pandas write a column of whole numbers so
    if _PACKED_TIME.fullmatch(digits):
        return datetime.fromisoformat(f"{digits[:8]}T{digits[8:] or '00'}")
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(float(text) / 1000 ** ((len(epoch[1]) - 9) // 3), UTC)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    return None


def _parse_loosely(text: str, day_first: bool | None) -> datetime:
    plain = _NEXIS_EDITION.sub(r"\1", text[:200])
    plain = re.sub(r"(GMT|UTC)(?=[+-]\d)", "", plain)  # dateutil would reverse the offset, as POSIX does
    plain = _SHORT_YEAR.sub(lambda found: f"{found[1]}{20 if int(found[2]) < 70 else 19}{found[2]}", plain)
    read = partial(parser.parse, " ".join(plain.split()), tzinfos=_offset)
    numeric = _NUMERIC_DATE.match(plain) is not None
    try:
        if len(text) > 100:
            raise ValueError
        moment, with_other_default = (read(default=day, dayfirst=numeric and day_first) for day in _DEFAULTS)
        turned = read(default=_DEFAULTS[0], dayfirst=not re.match(r"\d{4}\D", plain))
        moment.utcoffset()  # raises for an offset beyond a day
    except (ValueError, ArithmeticError):
        raise ValueError(f"{text[:100]!r} is not a date; {_ADVICE}") from None
    if moment != with_other_default or not re.search(r"(?<![\d+:])(19|20|21)\d\d", plain):
        raise ValueError(f"{text!r} lacks a day, a month or a year; {_ADVICE}")
    if moment != turned and not (numeric and day_first is not None):
        raise AmbiguousDate(f"{text!r} is ambiguous, as either number could be the day")
    return moment


def _offset(name: str | None, seconds: int | None) -> int:
    if seconds is not None or name is None:
        return seconds or 0
    if name not in _ZONE_HOURS:
        raise ValueError(f"unknown time zone {name}")
    return _ZONE_HOURS[name] * 3600
