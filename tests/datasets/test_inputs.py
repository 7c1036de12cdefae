"""Columns with words and gaps, and new rows that are read like them."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from cs229nb import datasets
from cs229nb._types import PlainError

FLATS = """Id;Owner;Sold;Area;Town;Price
1;Ann;03.04.2024;1.054,5 m²;Köln;10
2;Bo;17.04.2024;81 m²;Bonn;20
3;Cy;02.05.2024;;KÖLN;30
4;Di;;67,25 m²;;40
5;Ed;04.04.2024;50 m²;Ulm;50
6;Flo;05.04.2024;60 m²;köln;
7;Gus;06.04.2024;70 m²;Bonn;70
"""
PACKED = "date,y\n" + "".join(f"2024010{day},{day}\n" for day in range(1, 6))
nan = np.nan


def test_dots_keep_words_and_gaps_and_say_what_is_left_out(read):
    data = read(FLATS, ..., "price")
    sold, area, town = data.inputs
    assert [column.kind for column in data.inputs] == ["date", "number", "word"]
    assert_array_equal(sold.values, [0, 14, 29, nan, 1, 3])
    assert_array_equal(area.values, [1054.5, 81, nan, 67.25, 50, 70])
    assert town.values.tolist() == ["Köln", "Bonn", "Köln", "", "Ulm", "Bonn"]
    assert (area.label, data.dropped, list(data.left_out)) == ("Area (m²)", 1, ["Id", "Owner"])
    assert 'Left out "Id": an identifier' in repr(data)


def test_x_is_finite_and_says_how(read):
    data = read(FLATS, ..., "price")
    assert data.x[:, 1].tolist() == [1054.5, 81, 70, 67.25, 50, 70]
    assert data.x[:, 2].tolist() == [1, 0, 1, 0, 0, 0]
    assert data.x_labels[2] == "Town (1 = Köln, 0 = other)"
    assert "a gap holds its column's median" in repr(data)


def test_inputs_follow_rows_columns_and_samples(read):
    data = read(FLATS, ..., "price")
    town, area = data.rows([4, 2]).columns("town", "area").inputs
    assert (town.values.tolist(), area.gaps.tolist()) == (["Ulm", "Köln"], [False, True])
    sample = data.sample(3)
    assert_array_equal(sample.inputs[2].values, data.inputs[2].values[np.isin(data.y, sample.y)])


def test_rows_dropped_for_a_named_column_can_be_put_back(read):
    data = read(FLATS, ["area", "town"], "price")
    assert (data.y.tolist(), data.dropped) == ([10, 20, 50, 70], 3)
    assert data.with_gaps().y.tolist() == [10, 20, 30, 40, 50, 70]
    assert data.columns("town").with_gaps().x_names == ("Town",)
    assert len(data.rows([0, 1]).with_gaps()) == 2


def with_column(read, cells, name="c", **options):
    rows = (f"{k * k % 17},{cell},{k % 13}\n" for k, cell in enumerate(cells))
    return read(f"a,{name},y\n" + "".join(rows), ..., "y", **options)


@pytest.mark.parametrize(
    "cells",
    [
        ["1Room", "2Room", "Loft"] * 5,
        ["4471", "9020", "QX 17"] * 5,
        ["3-star", "4-star", "5-star"] * 5,
        ["yes", "no", "unknown"] * 5,
        ["*", "**", "***"] * 5,
        ["tea", "milk"] * 2750 + ["juice"],
    ],
    ids=lambda cells: cells[-1],
)
def test_codes_and_late_words_are_words(read, cells):
    assert with_column(read, cells).inputs[1].values.tolist() == cells


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("RowNumber", range(5, 99, 3), "an identifier"),
        ("case", range(30, 0, -1), "only numbers the rows"),
        ("ticket", [*range(4471, 4999, 9), "QX 17", "A/5 2", "PC 9", "W 3"], "free text"),
        ("remark", [f"note {k}" for k in range(2000)], "free text"),
        ("status", ["checked", "Checked."] * 9, "the same in every row"),
        ("spare", [""] * 30, "empty"),
    ],
)
def test_what_is_left_out_has_its_reason(read, name, cells, reason):
    data = with_column(read, cells, name)
    assert data.x_names == ("a",)
    assert reason in data.left_out[name]


@pytest.mark.parametrize("cells", [range(4471, 4999, 9), [1, 2, 3] * 9, np.arange(40) / 8])
def test_a_slip_among_numbers_is_named_and_costs_no_column(read, cells):
    with pytest.raises(PlainError, match=f'"tbc" in row {len(cells) + 2}.*gaps="tbc"'):
        with_column(read, [*cells, "tbc"])
    assert with_column(read, [*cells, "tbc"], gaps="tbc").inputs[1].gaps.sum() == 1


def test_a_count_of_days_and_a_sparse_column_stay(read):
    assert with_column(read, range(1, 31), "day").x_names == ("a", "day")
    data = with_column(read, [*range(12), *[""] * 188])
    assert (len(data), data.inputs[1].gaps.sum()) == (200, 188)


def test_a_code_for_no_value_is_a_number_until_it_is_declared(read):
    cells = [2.5, -200, 3, -1.5, 8, "-200.0", 4, 6, "***", -200, "#DIV/0!"]
    assert "-200 to 8" in repr(with_column(read, cells))
    for gaps in (-200, [-200, 99], {"C": -200}):
        data = with_column(read, cells, gaps=gaps)
        assert_array_equal(data.inputs[1].values, [2.5, nan, 3, -1.5, 8, nan, 4, 6, nan, nan, nan])
    assert with_column(read, [1, 2, "N.D.", 4], gaps="n.d.").inputs[1].gaps.sum() == 1
    with pytest.raises(PlainError, match='no column "d"'):
        with_column(read, cells, gaps={"d": 0})


NEW = {
    "town": ["BONN", "Trier", None],
    "area": ["1.200", "", "3"],
    "sold": ["01.05.2024", "", "2030-04-03"],
}


@pytest.mark.parametrize("kind", ["dict", "frame", "csv", "xlsx"])
def test_new_rows_are_read_as_the_table_was(read, tmp_path, kind):
    frame = pd.DataFrame(NEW)
    frame.to_csv(tmp_path / "new.csv", index=False)
    frame.to_excel(tmp_path / "new.xlsx", index=False)
    rows = {"dict": frame.to_dict("list"), "frame": frame}.get(kind, tmp_path / f"new.{kind}")
    sold, area, town = datasets.read_new(rows, like=read(FLATS, ..., "price").sample(2))
    assert_array_equal(sold.values, [28, nan, 2191])
    assert_array_equal(area.values, [1200, nan, 3])
    assert town.values.tolist() == ["Bonn", "Trier", ""]


@pytest.mark.parametrize(
    ("table", "x", "new", "values"),
    [
        (FLATS, "area", "Area\n54,5\n7\n", [[54.5, 7]]),
        (FLATS, ["area", "sold"], "sold,area\n,\n04.04.2024,2\n", [[nan, 2], [nan, 1]]),
        (FLATS, ["area", "sold"], "New flats\n\nArea;Sold;Price\n2,5;;\n", [[2.5], [nan]]),
        ("1,2,3\n4,6,9\n", ..., "7,8\n", [[7], [8]]),
        ("1,2,3\n4,6,9\n", 1, "7,8,9\n", [[8]]),
        (PACKED, 0, "date\n20240111\n", [[10]]),
        (PACKED, 0, "date\n2024-01-11\n", [[10]]),
        ("m,y\nJan-23,1\nFeb-23,5\n", 0, "m\nMar-23\nMar-24\n", [[59, 425]]),
    ],
)
def test_files_of_new_rows(read, tmp_path, table, x, new, values):
    (tmp_path / "new.csv").write_text(new)
    inputs = datasets.read_new(tmp_path / "new.csv", like=read(table, x, -1))
    assert_array_equal([column.values for column in inputs], values)


def test_one_case_is_enough_also_for_a_bundled_table():
    houses = datasets.load("houses", x=["area", "bedrooms"])
    for row in ({"bedrooms": 3, "Area": "1650"}, pd.Series({"area": 1650, "bedrooms": 3})):
        assert [c.values.tolist() for c in datasets.read_new(row, houses)] == [[1650], [3]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"aera": 1, "town": "Ulm"}, 'lack "Area". Did you mean "aera"'),
        ({"area": "big", "town": "Ulm"}, '"big" in row 0, which is not a number'),
        ({"area": "900 ft2", "town": "Ulm"}, r'in ft2, but the table has "Area \(m²\)"'),
        ({"area": [1, 2], "town": ["Ulm"]}, "equally long"),
        ([1, "Ulm"], "not a list"),
    ],
)
def test_faults_in_new_rows_are_named(read, rows, message):
    with pytest.raises(PlainError, match=message):
        datasets.read_new(rows, like=read(FLATS, ["area", "town"], "price"))
