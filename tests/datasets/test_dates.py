import datetime

import pytest

from cs229nb._types import PlainError

DAYS = [
    datetime.datetime(2024, 1, 5),
    datetime.datetime(2024, 2, 1),
    datetime.datetime(2024, 9, 23),
]


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y"),
        *("%d/%m/%y", "%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%Y年%m月%d日"),
        *("%Y-%m-%dT%H:%M:%S.%f", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M:%S", "%b %d, %Y %I:%M%p"),
    ],
)
def test_ways_to_write_a_date(read_x, form):
    data = read_x(*(day.strftime(form) for day in DAYS))
    assert data.x.tolist() == [(day - DAYS[0]).days for day in DAYS]
    assert data.x_label == "x (days since 2024-01-05)"


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["2020-07-02", "2023-01-01"], [2020.5, 2023], "year"),
        (["1704-07-02", "2023-01-01"], [1704.5, 2023], "year"),
        (["2020-01", "2023-01"], [2020, 2023], "year"),
        (["Jan 2020", "January 2023"], [2020, 2023], "year"),
        (["2020Q1", "2021Q2", "2022Q2"], [2020, 2021 + 90 / 365, 2022 + 90 / 365], "year"),
        (["2020Q1", "2023-Q1"], [2020, 2023], "year"),
        (["13/1/58", "1/1/99"], [1958 + 12 / 365, 1999], "year"),
        (["1st Sept 2024", "2024-09-03", "", "13/9/2024"], [0, 2, 12], "days since 2024-09-01"),
        ([f"202401{day}" for day in range(27, 32)], [0, 1, 2, 3, 4], "days since 2024-01-27"),
        (["2024-03-01 06:00", "2024-03-01 18:30"], [6, 18.5], "hours since 2024-03-01"),
        (["2024-03-01 06:00", "2024-03-01 06:30"], [0, 30], "minutes since 2024-03-01 06:00:00"),
        (
            ["2024-03-01 06:00:01.5", "2024-03-01 06:00:09"],
            [0.5, 8],
            "seconds since 2024-03-01 06:00:01",
        ),
        (
            ["2024-03-31T01:00+01:00", "2024-03-31T08:00+02:00"],
            [0, 6],
            "hours since 2024-03-31 UTC",
        ),
        (
            ["2024-03-31 01:00:00 UTC", "2024-03-31 08:00:00 UTC"],
            [1, 8],
            "hours since 2024-03-31 UTC",
        ),
        (["Jan-23", "Feb-23", "Mar-23"], [0, 31, 59], "days since 2023-01-01"),
        (["April-23", "May-23"], [0, 30], "days since 2023-04-01"),
        (["Jan-98", "Jan-99", "Jan-00", "Jan-01"], [1998, 1999, 2000, 2001], "year"),
        (["13/03/2004 18.00.00", "13/03/2004 21.30.00"], [18, 21.5], "hours since 2004-03-13"),
        (["09:30", "17:00"], [9.5, 17], "hours"),
        (["12:30 AM", "5:00 pm"], [0.5, 17], "hours"),
        (["0:03:30", "1:00:00"], [3.5, 60], "minutes"),
    ],
)
def test_the_unit_suits_the_span(read_x, cells, values, unit):
    data = read_x(*cells)
    assert (data.x.tolist(), data.x_label) == (pytest.approx(values, rel=1e-12), f"x ({unit})")


def test_day_or_month_first_is_asked_about(read_x):
    cells = "01/02/2024", "01/03/2024"
    with pytest.raises(PlainError, match=r'"01/02/2024" in row 2.*dayfirst=True or dayfirst=False'):
        read_x(*cells)
    assert read_x(*cells, dayfirst=True).x.tolist() == [0, 29]
    assert read_x(*cells, dayfirst=False).x.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("cells", "form", "values"),
    [
        (["24-03-01", "24-03-05"], "%y-%m-%d", [0, 4]),
        (["13.00.00", "09.30.00"], "%H.%M.%S", [13, 9.5]),
        (["3:30", "45:00"], "%M:%S", [3.5, 45]),
        (["Jan-30", "Jan-31"], "%b-%d", [0, 1]),
        (["1-Jan", "2-Jan", "31-Jan"], "%d-%b", [0, 1, 30]),
        (["1 March", "2 March"], "%d %B", [0, 1]),
    ],
)
def test_date_format_settles_the_rest(read_x, cells, form, values):
    with pytest.raises(PlainError, match="date_format="):
        read_x(*cells)
    assert read_x(*cells, date_format=form).x.tolist() == values


@pytest.mark.parametrize("name", ["Sale date", "day", "salary"])
def test_a_name_does_not_make_numbers_dates(read, name):
    assert read(f"{name},y\n45292.75,1\n45300,5\n").x.tolist() == [45292.75, 45300]
    packed = f"{name},y\n20240131,1\n20240201,5\n"
    assert read(packed).x.tolist() == [20240131, 20240201]
    assert read(packed, date_format="%Y%m%d").x.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["2024-01-05", "2024-02-30", "2024-03-01"], '"2024-02-30" in row 3'),
        (["2024-01-05", "2024-13-01", "2024-03-01"], '"2024-13-01" in row 3'),
        (["2024-01-05", "today", "2024-03-01"], '"today" in row 3'),
        (["2024-01-05", "2024", "2024-03-01"], '"2024" in row 3'),
        (["13/01/2024", "01/14/2024"], '"01/14/2024" in row 3.*like the others'),
        (["2024-01-05 10:00", "2024-01-05 11:00Z"], "no time zone"),
        (["10:00:00", "5", "11:00:00"], '"5" in row 3'),
    ],
)
def test_what_is_not_a_date_is_reported_with_its_row(read_x, cells, message):
    with pytest.raises(PlainError, match=message):
        read_x(*cells)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S"])
def test_a_long_column_of_iso_dates(read_x, form):
    cells = [(DAYS[0] + datetime.timedelta(k)).strftime(form) for k in range(500)]
    assert read_x(*cells, "NA").x.tolist() == list(range(500))
    for stray in ("2024", "2024-02-30"):
        with pytest.raises(PlainError, match=f'"{stray}" in row 502'):
            read_x(*cells, stray)


def test_a_format_of_bare_digits_keeps_their_zeros_and_leaves_other_numbers(read_x):
    assert read_x("01022024", "13022024", date_format="%d%m%Y").x.tolist() == [0, 12]
    data = read_x("0930", "1015", date_format="%H%M")
    assert (data.x.tolist(), data.y.tolist()) == ([9.5, 10.25], [10, 11])
