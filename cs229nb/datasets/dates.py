"""Dates, times and durations as plain numbers, in a unit that suits their span."""

import datetime
import re
from itertools import chain, product

import numpy as np
import pandas as pd

from cs229nb._arguments import Array
from cs229nb.datasets.cells import Column, Reading, text
from cs229nb.datasets.shapes import Shapes

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CLOCK = re.compile(r"(-?\d+ days?,? \+?)?\d+:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?", re.I)
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{4}[-/]\d\d?|\d\d?[-/]\d{4}"
    rf"|\d{{4}}[- ]?q[1-4]|(?:\d+(?:st|nd|rd|th)?[-/ ])?{_MONTH}[-/ ]\d+\w*(?:,?[-/ ]\d+)?"
    r"|\d{4}年\d\d?月\d\d?日)(?:[t ,]+\d.*)?",
    re.I,
)
_YEAR_LAST = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_ZONE = re.compile(r":\d\d(\.\d+)? ?(Z|UTC|GMT|[-+]\d\d(:?\d\d)?)$")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p")
_TIMES = list(map("".join, product(_CLOCKS, ("", "%z"))))
_DAYS = ("%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%b %Y", "%d %b %y")
_CLOCK_START = re.compile(r"[ ,T]+(?=\d+:)")
_SPREADSHEET_EPOCH = pd.Timestamp("1899-12-30")
_UNITS = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


def looks_like_time(cell: str) -> bool:
    """Is this written like a date, a time of day or a duration?"""
    return bool(_DATE.fullmatch(cell) or _CLOCK.fullmatch(cell))


def _day_first(column: Column, days: list[str]) -> bool:
    """Whether 01/02/2024 is in February, if any of the column's days shows it."""

    def cell(day: str) -> str:
        return next(c for c in column.filled if _CLOCK_START.split(text(c))[0] == day)

    found = [(m, int(m[1]), int(m[3])) for m in map(_YEAR_LAST.match, days) if m]
    if found and all(m[2] == "-" and len(m[4]) == 2 and 0 < int(m[4]) < 32 for m, _, _ in found):
        raise column.fault(
            cell(found[0][0].string),
            ', in which any part could be the year. Pass date_format="%y-%m-%d" or the like.',
        )
    firsts = [m.string for m, first, second in found if first > 12 >= second]
    months = [m.string for m, first, second in found if second > 12 >= first]
    doubts = [m.string for m, first, second in found if first != second and max(first, second) < 13]
    if firsts and months:
        raise column.fault(
            cell(firsts[0]),
            f", with the day first, but {column.quote(cell(months[0]))}, with the month first. "
            "Write every date the same way.",
        )
    if doubts and not firsts and not months:
        raise column.fault(
            cell(doubts[0]),
            ", and no date in it shows whether the day or the month comes first. "
            "Pass dayfirst=True or dayfirst=False.",
        )
    return bool(firsts)


def _parse(cells: pd.Series, form: str) -> pd.Series:
    cells = cells.mask(cells.isin(["now", "today"]))  # pandas would read the clock for these.
    moments = pd.to_datetime(cells, format=form, errors="coerce", utc=True)
    return moments.dt.tz_localize(None).dt.as_unit("us")


def _plain_day(day: str) -> str:
    """'Sunday, 1st September 2024' as '1 Sep 2024', so that a few formats cover every date."""
    day = re.sub(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th|日)", "", day)
    day = re.sub(f"(?i){_MONTH}", lambda month: month[0][:3], day)
    day = re.sub(r"(?i)[- ]?q([1-4])$", lambda quarter: f" {3 * int(quarter[1]) - 2}", day)
    return re.sub(r"[-/., 年月]+", " ", day)


def _plain_clock(clock: str) -> str:
    return clock.replace(" ", "").replace("UTC", "Z").replace("GMT", "Z") or "0:00"


def _in_century(moments: pd.Series) -> pd.Series:
    """A two-digit year is never taken for one more than ten years ahead."""
    ahead = moments.dt.year > datetime.date.today().year + 10
    return moments.mask(ahead, moments - pd.DateOffset(years=100))


def _by_any(cells: list[str], forms: list[str]) -> np.ndarray:
    """Each cell as a moment, by whichever forms they use; NaT from the first misfit on."""
    rest = pd.Series(cells, dtype=object)
    moments = np.full(len(cells), "NaT", dtype="datetime64[us]")
    while len(rest):
        form = next((form for form in forms if _parse(rest[:1], form).notna().all()), None)
        if form is None:
            break
        parsed = _parse(rest, form).dropna()
        moments[parsed.index] = _in_century(parsed) if "%y" in form else parsed
        rest = rest.drop(parsed.index)
    return moments


def _day_and_clock(cell: str) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where the day stands in a cell, and where the time of day."""
    between = _CLOCK_START.search(cell)
    end, start = between.span() if between else (len(cell), len(cell))
    return (0, end), (start, len(cell))


def _moments(column: Column, shapes: Shapes, dayfirst: bool | None) -> pd.Series:
    """Each cell as a moment, or NaT. Days and times of day repeat, so each is parsed once."""
    iso = shapes.each([bool(re.match(r"\d{4}-\d\d", cell)) for cell in shapes.examples])
    moments = np.full(len(iso), "NaT", dtype="datetime64[us]")
    moments[iso] = _parse(pd.Series(shapes.cells, dtype=object)[iso], "ISO8601")
    rest = np.isnat(moments)
    if rest.any():
        (which_day, days), (which_clock, clocks) = (
            pd.factorize(np.fromiter(chain.from_iterable(shapes.cut(spans)), object)[rest])
            for spans in zip(*map(_day_and_clock, shapes.examples), strict=True)
        )
        if dayfirst is None:
            dayfirst = _day_first(column, days.tolist())
        order = "%d %m" if dayfirst else "%m %d"
        midnights = _by_any(list(map(_plain_day, days)), [f"{order} %y", f"{order} %Y", *_DAYS])
        times = _by_any(list(map(_plain_clock, clocks)), _TIMES) - np.datetime64("1900-01-01")
        moments[rest] = midnights[which_day] + times[which_clock]
    return pd.Series(moments)


def _durations(column: Column, cells: list[str]) -> pd.Series:
    """Times of day and lengths of time."""
    written = pd.Series(cells, dtype=object)
    twelve = written.str.contains(r"[ap]m$", case=False)
    short = written.str.count(":") == 1
    if (short & ~twelve).any() and not written.str.match(r"[01]\d:|2[0-3]:").all():
        raise column.fault(
            written[short & ~twelve].iloc[0],
            ", which could be hours and minutes or minutes and seconds. "
            'Pass date_format="%H:%M" or date_format="%M:%S".',
        )
    clock = written.str.replace(r"(?i) ?[ap]m$", "", regex=True)
    clock = clock.where(written.str.fullmatch(_CLOCK.pattern, case=False))
    lengths = pd.to_timedelta(clock.mask(short, clock + ":00"), errors="coerce")
    noon, afternoon = pd.Timedelta(hours=12), written.str.contains("pm", case=False).astype(int)
    return lengths.mask(twelve, lengths.mask(lengths >= noon, lengths - noon) + afternoon * noon)


def read_times(column: Column, dayfirst: bool | None, date_format: str | None) -> Reading:
    """A column of dates, times or durations as numbers; an error names the first misfit."""
    if isinstance(column.raw.dtype, pd.PeriodDtype):
        return _as_numbers(column.raw.dt.to_timestamp())
    if column.raw.dtype.kind in "mM":
        zone = getattr(column.raw.dtype, "tz", None)
        times = column.raw.dt.tz_convert(None) if zone else column.raw
        return _as_numbers(times, " UTC" if zone else "")
    cells = list(map(text, column.filled))
    shapes = Shapes(cells)
    zoned = {bool(_ZONE.search(cell)): cell for cell in reversed(shapes.examples)}
    if date_format:
        times = _parse(pd.Series(cells, dtype=object), date_format)
        times = _in_century(times) if "%y" in date_format else times
        if not re.search("%[YymdbBj]", date_format):
            times = times - times.dt.normalize()
    elif _CLOCK.fullmatch(cells[0]):
        which, clocks = pd.factorize(np.array(cells, dtype=object))
        times = _durations(column, clocks.tolist()).iloc[which]
    else:
        times = _moments(column, shapes, dayfirst)
    if times.isna().any():
        raise column.fault(
            column.filled[int(np.argmax(times.isna()))],
            ", which could not be read as a date or a time. Correct it, or give the column's "
            'form, as in date_format="%d/%m/%Y".',
        )
    if len(zoned) == 2:
        raise column.fault(
            zoned[False], f", with no time zone, but {column.quote(zoned[True])}, with one."
        )
    times = pd.Series(column.spread(times.to_numpy(), "NaT"))
    return _as_numbers(times, " UTC" if True in zoned else "")


def coded_dates(name: str, values: Array) -> Reading | None:
    """Whole numbers such as 20240131, or a spreadsheet's day count in a column called "date"."""
    known = values[~np.isnan(values)]
    named = re.search(r"(^|[\W_])(date|datum|fecha)($|[\W_])", name, re.I)
    if named and ((known > 20_000) & (known < 60_000)).all():
        days = pd.to_datetime(pd.Series(values), unit="D", origin=_SPREADSHEET_EPOCH).dt.round("s")
        return _as_numbers(days)._replace(notes=(f'"{name}" was read as spreadsheet dates.',))
    if ((known > 36_526) & (known < 51_136)).all():  # the years 2000 to 2040
        day = _SPREADSHEET_EPOCH + pd.Timedelta(days=known[0])
        note = (
            f'"{name}" was left as numbers. If they are spreadsheet dates ({int(known[0])} is '
            f'{day:%Y-%m-%d}), put the word "date" in its name.'
        )
        return Reading(values, notes=(note,))
    if ((known > 1800_0000) & (known < 2200_0000) & (known % 1 == 0)).all():
        days = _parse(pd.Series(values).map(text), "%Y%m%d")
        if days.count() == len(known) and (named or days.nunique() > 4):
            return _as_numbers(days)._replace(notes=(f'"{name}" was read as YYYYMMDD dates.',))
    return None


def _unit_for(seconds: float) -> str:
    return next((unit for unit, length in _UNITS.items() if seconds >= 3 * length), "seconds")


def _as_numbers(times: pd.Series, zone: str = "") -> Reading:
    """Decimal years for two years or more; else days, hours, minutes or seconds since the start."""
    if times.dtype.kind == "m":
        seconds = times.dt.total_seconds()
        unit = _unit_for(seconds.abs().max())
        return Reading(seconds.to_numpy(float) / _UNITS[unit], unit)
    first = times.min()
    span = (times.max() - first).total_seconds()
    if span >= 730 * _UNITS["days"]:
        moments = times.dt.as_unit("us").to_numpy()
        year = moments.astype("datetime64[Y]")
        start, end = (
            year.astype(moments.dtype),
            (year + np.timedelta64(1, "Y")).astype(moments.dtype),
        )
        return Reading(times.dt.year.to_numpy(float) + (moments - start) / (end - start), "year")
    unit = "days" if (times.dropna().dt.normalize() == times.dropna()).all() else _unit_for(span)
    start = first.floor("D" if _UNITS[unit] >= 3_600 else "min" if unit == "minutes" else "s")
    since = f"{start:%Y-%m-%d}" if start == first.normalize() else f"{start:%Y-%m-%d %H:%M:%S}"
    elapsed = (times - start).dt.total_seconds().to_numpy(float)
    return Reading(elapsed / _UNITS[unit], f"{unit} since {since}{zone}")
