import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cs229nb import datasets
from cs229nb._types import PlainError
from cs229nb.datasets.reading.numerals import take_apart


@pytest.mark.parametrize(
    ("cells", "values", "label"),
    [
        (["1e3", "+.5", "-2.", "0.30000000000000004"], [1000, 0.5, -2, 0.1 + 0.2], "x"),
        (["1.234", "2.345"], [1.234, 2.345], "x"),
        (["716 441,125", "77 000,500"], [716441.125, 77000.5], "x"),
        (["$1 250,125", "$2 100,500"], [1250.125, 2100.5], "x ($)"),
        (["1'250.125", "2'100.500"], [1250.125, 2100.5], "x"),
        (["1,234.5", "2,345"], [1234.5, 2345], "x"),
        (["1,234,567", "2,345"], [1234567, 2345], "x"),
        (["1.234,5", "2.345"], [1234.5, 2345], "x"),
        (["0,125", "1,234"], [0.125, 1.234], "x"),
        (["1\u00a0234,5", "2\u202f345", "3 456"], [1234.5, 2345, 3456], "x"),
        (["1'234.50", "2’345"], [1234.5, 2345], "x"),
        (["1,5E+03", "2"], [1500, 2], "x"),
        (["−3", "(4.5)", "6-", "１２"], [-3, -4.5, -6, 12], "x"),
        (["$1,234", "-$5", "$-6", "($7)", "$ (8)", "9"], [1234, -5, -6, -7, -8, 9], "x ($)"),
        (["1.234,50 €", "7€"], [1234.5, 7], "x (€)"),
        (["₹12,34,567", "₹5"], [1234567, 5], "x (₹)"),
        (["R$ 1.234,50", "R$ 2"], [1234.5, 2], "x (R$)"),
        (["12.5%", "3 %"], [12.5, 3], "x (%)"),
        (["12 m²", "3m²"], [12, 3], "x (m²)"),
    ],
)
def test_ways_to_write_a_number(read_x, cells, values, label):
    data = read_x(*cells)
    assert (data.x.tolist(), data.x_label) == (values, label)


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (",", ["1,234", "2,345"]),
        (";", ["1,234", "2,345"]),
        ("\t", ["1,234", "2,345"]),
        (";", ["1.234", "2.345"]),
        ("\t", ["1.234", "985", "1.600"]),
    ],
)
def test_a_doubtful_mark_is_asked_about(read_x, separator, cells):
    with pytest.raises(PlainError, match=r'"1.234" in row 2.*decimal="\.".*decimal=","'):
        read_x(*cells, separator=separator)
    mark = cells[0][1]
    assert read_x(*cells, separator=separator, decimal=mark).x[0] == 1.234
    assert read_x(*cells, separator=separator, decimal=".,".replace(mark, "")).x[0] == 1234


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ('x,y\n"2,104",1.5\n"1,416",2\n', 2104),
        ("x;y\n2.104;1,5\n1.416;2\n", 2104),
        ("x;y\n2,104;1,5\n1,416;2\n", 2.104),
        ("x;y\n2.104;1.5\n1.416;2\n", 2.104),
        ('x,y\n"2,104",15\n985,20\n"1,600",30\n', 2104),
        ('x,y\n"2,104",985\n"1,416","1,600"\n', 2104),
    ],
)
def test_the_rest_of_the_file_can_settle_a_mark(read, content, first):
    assert read(content).x[0] == first


def test_evidence_that_disagrees_settles_nothing(read):
    with pytest.raises(PlainError, match="decimal="):
        read("x;y\n2,104;1,5\n985;2\n1,600;3\n")
    content = 'x,y\n"21,5",18.250\n"24,25",20.917\n'
    with pytest.raises(PlainError, match="decimal="):
        read(content)
    assert read(content, decimal=",").y.tolist() == [18250, 20917]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "about 3"], '"about 3" in row 4, which is not a number'),
        (["1", "1", "x"], '"x" in row 4, which is not a number'),
        (["1", "2", "<5"], "row 4"),
        (["1", "2", "3-4"], "row 4"),
        (["1", "2", "1_000"], "row 4"),
        (["1", "2", "1O"], "row 4"),
        (["1", "2", "10²"], "row 4"),
        (["1", "2", "12 34"], "row 4"),
        (["1", "2", "1e999"], "row 4, which is not a finite number"),
        (["1", "2", "3k"], '"3k" in row 4 but "1" in row 2'),
        (["1 kg", "2 kg", "3 lb"], "same unit"),
        (["$1", "$2", "€3"], "same unit"),
        (["1.5", "2,5"], '"2,5" in row 3 but "1.5" in row 2'),
    ],
)
def test_what_is_not_a_number_is_reported_with_its_row(read_x, cells, message):
    with pytest.raises(PlainError, match=message):
        read_x(*cells)


def test_a_stray_word_far_down_is_found(read_x):
    with pytest.raises(PlainError, match='"oops" in row 3002'):
        read_x(*range(3000), "oops", 5)


def test_decimal_cannot_override_what_a_cell_proves(read_x):
    with pytest.raises(PlainError, match=r'"1\.5" in row 2, which does not fit decimal=","'):
        read_x("1.5", "2", decimal=",")


@settings(derandomize=True, database=None)
@given(st.floats(-1e12, 1e12), st.integers(0, 4), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_formatted_number_comes_back(number, places, marks):
    written = f"{number:,.{places}f}".translate(str.maketrans(",.", marks))
    assert take_apart(written).proves in ("", marks[1])
    data = datasets.read(
        pd.DataFrame({"x": [f"+{written}".replace("+-", "-")], "y": [7]}), decimal=marks[1]
    )
    assert data.x[0] == float(f"{number:.{places}f}")


@pytest.mark.parametrize("marks", [",.", ".,"])
def test_many_numbers_of_many_shapes_each_keep_their_own_value(marks):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=500) * 10.0 ** rng.integers(-1, 8, 500)).round(2)
    cells = [f"{value:,.2f} €".translate(str.maketrans(",.-", marks + "−")) for value in values]
    assert datasets.read(pd.DataFrame({"x": cells, "y": 7})).x.tolist() == values.tolist()


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        (["12 m2", "14 m2", "15 m3"], '"15 m3" in row 4'),
        (["1,234.5", "2,345", "0,123"], '"0,123" in row 4'),
        (["1e300", "1e999"], "in row 3, which is not a finite number"),
    ],
)
def test_a_cell_that_differs_from_the_rest_by_one_digit_is_still_seen(read_x, cells, fault):
    with pytest.raises(PlainError, match=fault):
        read_x(*cells)


def test_thousands_that_repeat_down_a_long_file_stay_thousands(read):
    data = read("x;y\n" + "1.200;1,5\n3.400;2,5\n" * 500)
    assert data.x.tolist() == [1200, 3400] * 500
