"""Dates, times and durations as plain numbers, in a unit that suits their span."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import Array, PlainError
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.reading.cells import Column, Form, text

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
MONTH += r"(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?(?![a-z])\.?"
_CLOCK = r"(?:-?\d+ days?,? \+?)?\d+:\d\d(?::\d\d(?:\.\d+)?)?(?i: ?[ap]m)?"
_NO_YEAR = rf"\d\d?(?:st|nd|rd|th)?[-/. ]*{MONTH}|{MONTH}[-/ ]\d\d?"
_DATE = (
    r"(?:[a-z]{3,9},? )?(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{4}[-/]\d\d?|\d\d?[-/]\d{4}"
    rf"|\d{{4}}[- ]?q[1-4]|(?:\d+(?:st|nd|rd|th)?[-/ ])?{MONTH}[-/ ]\d+\w*(?:,?[-/ ]\d+)?"
    r"|\d{4}年\d\d?月\d\d?日)(?:[t ,]+\d.*)?"
)
looks_like_time = re.compile(f"{_DATE}|{_CLOCK}|{_NO_YEAR}", re.I).fullmatch
_CLOCK_START = re.compile(r"[ ,T](?<=[\d日].)[ ,T]*(?=\d\d?[:.]\d\d)")
_ZONE = re.compile(r":\d\d(\.\d+)? ?(Z|UTC|GMT|[-+]\d\d(:?\d\d)?)$")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%H.%M", "%H.%M.%S")
_DAYS = ("%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%b %Y", "%d %b %y")
_UNITS = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
_YEARS = np.arange(10_001)
_NEW_YEARS = (_YEARS - 1970).astype("datetime64[Y]").astype("datetime64[s]").astype(float)


def _parse(cells: Iterable[str], *formats: str) -> Any:
    """Each cell as a moment, by the first format that it fits; or NaT."""
    # pandas would read the clock for "now" and "today".
    written = np.array(["" if cell in ("now", "today") else cell for cell in cells], object)
    moments = np.full(len(written), "NaT", "datetime64[us]")
    for one in formats:
        if (rest := np.isnat(moments)).any():
            found = pd.to_datetime(written[rest], format=one, errors="coerce", utc=True)
            if "%y" in one:  # A two-digit year is never more than ten years ahead.
                near = found.year <= pd.Timestamp.now().year + 10
                found = found.where(near, found - pd.DateOffset(years=100))
            moments[rest] = found.tz_localize(None)
    return moments


def fits(column: Column) -> bool:
    """Is the column's first value written in its `date_format`? Bare digits must be so exactly."""
    if not (spelt := column.form.date_format) or not (top := column.head(1000).filled):
        return False
    moment = pd.Timestamp(_parse([first := text(top[0])], spelt)[0])
    return pd.notna(moment) and (not first.isdigit() or f"{moment:{spelt}}".lstrip("0") in first)


def _format(column: Column, cells: list[str]) -> str | None:
    """The format of Jan-23, and a question where only a format can settle it."""

    def every(pattern: str) -> bool:
        return all(re.fullmatch(pattern, cell, re.I) for cell in cells)

    ask = ", which can be read in more than one way. Pass date_format="
    if every(r"\d\d?-\d\d?-(?!00)([012]\d|3[01])( .*)?") and column.form.dayfirst is None:
        raise column.fault(cells[0], f'{ask}"%y-%m-%d", "%d-%m-%y" or "%m-%d-%y".')
    short = every(r"[\d:.]+") and any(cell.count(":") == 1 for cell in cells)
    if short and not every(r"([01]\d|2[0-3]):.*") and column.form.unit not in _UNITS:
        raise column.fault(cells[0], f'{ask}"%H:%M" or "%M:%S".')
    months, years = {cell[:-3] for cell in cells[:999]}, {cell[-2:] for cell in cells[:999]}
    if not every(r"[a-z]+[-/ ]\d\d") or (len(months) < len(years) and max(years) <= "31"):
        return None
    return f"%{'B' if max(map(len, months)) > 3 else 'b'}{cells[0][-3]}%y"


def _plain_day(day: str) -> str:
    """'Sunday, 1st September 2024' as '1 Sep 2024', so that a few formats cover every date."""
    day = re.sub(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th|日)", "", day)
    day = re.sub(f"(?i){MONTH}", lambda month: month[0][:3], day)
    day = re.sub(r"(?i)[- ]?q([1-4])$", lambda quarter: f" {3 * int(quarter[1]) - 2}", day)
    return re.sub(r"[-/., 年月]+", " ", day)


def _clocks(cells: Iterable[str]) -> Any:
    """Times of day, as the time since midnight in UTC."""
    plain = [re.sub("UTC|GMT", "Z", cell).replace(" ", "") for cell in cells]
    return _parse(plain, *_CLOCKS, *(f"{one}%z" for one in _CLOCKS)) - np.datetime64("1900")


def _moments(column: Column, cells: list[str]) -> tuple[Any, bool | None]:
    """Each cell as a moment, with the day first or the month first: whichever reads more."""
    halves = [half for cell in cells for half in (*_CLOCK_START.split(cell, 1), "0:00")[:2]]
    # Days and times of day repeat, so each is parsed once.
    (day, days), (clock, clocks) = (pd.factorize(np.array(halves[k::2], object)) for k in (0, 1))
    plain, given = list(map(_plain_day, days)), column.form.dayfirst
    one, other = (_parse(plain, f"{a} %y", f"{a} %Y", *_DAYS) for a in ("%d %m", "%m %d"))
    lead = np.isnat(other).sum() - np.isnat(one).sum()
    usual = column.form.table and column.form.table.dayfirst
    dayfirst = given if given is not None else bool(lead > 0) if lead else usual
    if dayfirst is None and (doubts := (one < other) | (one > other)).any():
        advice = "which may have the day or the month first. Pass dayfirst=True or dayfirst=False."
        raise column.fault(cells[doubts[day].argmax()], f", {advice}")
    return (other if dayfirst is False else one)[day] + _clocks(clocks)[clock], dayfirst


def _written(column: Column) -> tuple[pd.Series, Column]:
    """Each row's time from its text, and the column with what that showed of its form."""
    cells, dayfirst = list(map(text, column.filled)), column.form.dayfirst
    if spelt := column.form.date_format if fits(column) else _format(column, cells):
        times = _parse(cells, spelt)
        times = times if re.search("%[YymdbBj]", spelt) else times - times.astype("datetime64[D]")
    elif re.fullmatch(_CLOCK, cells[0]):
        whole = [cell if re.search(r":\d\d:[\d.]+$", cell) else "" for cell in cells]
        lengths = pd.to_timedelta(whole, errors="coerce").to_numpy("timedelta64[us]")
        times = np.where(np.isnat(lengths), _clocks(cells), lengths)
    else:
        times, dayfirst = _moments(column, cells)
    if np.isnat(times).any():
        unread = cells[np.isnat(times).argmax()]
        advice = f'pass gaps="{unread[:30]}", or pass a format such as date_format="%d-%b".'
        raise column.fault(unread, f", which is no known time. Write it like the others, {advice}")
    one_of_each_length = dict(zip(map(len, cells), cells, strict=True)).values()
    zoned = {bool(_ZONE.search(cell)): cell for cell in one_of_each_length}
    if len(zoned) == 2:
        raise column.fault(zoned[False], f", with no time zone, but {column.quote(zoned[True])}.")
    rows = pd.Series(column.spread(times, "NaT"))
    rows = rows.dt.tz_localize("UTC") if True in zoned and times.dtype.kind == "M" else rows
    return rows, column.given(dayfirst=dayfirst, date_format=spelt)


def _scale(times: pd.Series, zone: str) -> tuple[str, Any]:
    """Decimal years for two years or more; else days, hours, minutes or seconds since the start."""
    low, high, lengths = times.min(), times.max(), times.dtype.kind == "m"
    span = (max(high, -low) if lengths else high - low).total_seconds()
    unit = next((unit for unit, length in _UNITS.items() if span >= 3 * length), "seconds")
    if lengths or span >= 730 * _UNITS["days"]:
        return (unit, pd.Timedelta(0)) if lengths else ("year", pd.Timestamp(0))
    unit = "days" if unit == "days" or times.dt.normalize().equals(times) else unit
    start = low.floor({"minutes": "min", "seconds": "s"}.get(unit, "D"))
    return f"{unit} since {str(start).removesuffix(' 00:00:00')}{zone}", start


def read_times(column: Column) -> Input:
    """Each row as a number: counted as the form says if it has a start, or as suits the span."""
    times, form = column.raw, column.form
    if isinstance(times.dtype, pd.PeriodDtype):
        times = times.dt.to_timestamp()
    elif times.dtype.kind not in "mM":
        times, column = _written(column)
    zone = " UTC" if getattr(times.dtype, "tz", None) else ""
    times = (times.dt.tz_convert(None) if zone else times).dt.as_unit("us")  # ns span 292 years.
    unit, start = _scale(times, zone) if form.start is None else (form.unit, form.start)
    if isinstance(start, pd.Timedelta) != (times.dtype.kind == "m"):
        raise PlainError(f'Column "{column.name}" holds dates in one table and times in the other.')
    seconds = (times.to_numpy() - start.as_unit("us").to_numpy()) / np.timedelta64(1, "s")
    length = _UNITS.get(unit.split()[0])
    numbers = seconds / length if length else np.interp(seconds, _NEW_YEARS, _YEARS)
    return column.given(unit=unit, start=start).read_as("date", numbers)


def as_times(form: Form, numbers: Array) -> Any:
    """The way back from `read_times`, to the nearest millisecond."""
    length = _UNITS.get(form.unit.split()[0])
    seconds = numbers * length if length else np.interp(numbers, _YEARS, _NEW_YEARS)
    return form.start.as_unit("ms").to_numpy() + (seconds * 1000).round().astype("timedelta64[ms]")


def are_packed(numbers: Array) -> bool:
    """Are these five or more different dates, written as 20240131?"""
    within = not ((numbers < 1800_0000).any() or (numbers > 2200_0000).any())
    days = np.unique(numbers[~np.isnan(numbers)]) if within else numbers[:0]
    return len(days) > 4 and not np.isnat(_parse(map(text, days), "%Y%m%d")).any()
