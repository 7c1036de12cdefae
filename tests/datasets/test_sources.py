"""Encodings, workbooks, DataFrames, and what is none of these."""

import datetime
import re
import tracemalloc
import zipfile
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pytest

from cs229nb import datasets
from cs229nb._types import PlainError


@pytest.mark.parametrize("money", ["{} €", "£{}", "{}"])
@pytest.mark.parametrize("name", ["Größe", "area (m²)", "año"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_need_no_argument(read, encoding, name, money):
    content = f"{name};price\r\n" + "".join(f"{k};{money.format(k * 7)}\r\n" for k in range(9))
    data = read(content, name, "price", saved_as=encoding)
    assert (data.x_label, data.y.tolist()) == (name, list(range(0, 63, 7)))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1251", "площадь"), ("gbk", "面积"), ("cp932", "面積"), ("cp1250", "wartość")],
)
def test_another_code_page_is_asked_for_by_name(read, encoding, name):
    content = f"{name};y\n1;2\n3;5\n"
    with pytest.raises(PlainError, match="encoding="):
        read(content, name, "y", saved_as=encoding)
    assert read(content, name, "y", saved_as=encoding, encoding=encoding).x.tolist() == [1, 3]


def test_a_file_over_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(200_000_001)
    monkeypatch.setattr("pathlib.Path.read_bytes", None)
    with pytest.raises(PlainError, match="201 MB, over the limit of 200 MB"):
        datasets.read(tmp_path / "big.csv")


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("cs229nb.datasets.reading.files.LIMIT_MB", 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2_000_000)
    with pytest.raises(PlainError, match="unpacks to 2 MB"):
        datasets.read(tmp_path / "big.xlsx")


def test_what_is_not_a_table(read, tmp_path):
    for source, message in [
        (tmp_path / "lost.csv", "There is no file"),
        (tmp_path, "is a folder"),
        (np.ones((3, 2)), r"datasets\.Dataset\(x, y\)"),
        (pd.DataFrame(), "is empty"),
    ]:
        with pytest.raises(PlainError, match=message):
            datasets.read(source)
    with pytest.raises(PlainError, match=r"Save the table as CSV or \.xlsx"):
        read(b"old", name="table.XLS")
    with pytest.raises(PlainError, match="could not be read"):
        read(b"a,b\n1,2\n", name="table.xlsx")
    with pytest.raises(PlainError):
        read(np.random.default_rng(0).bytes(5_000))


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Sales for the year"])
    sales = book.create_sheet("Sales")
    for row in [
        [None, "Spring"],
        [],
        [None, "day", "weight", "price", "sold"],
        [None, datetime.date(2024, 3, 1), 1.234, "2,5", True],
        [None, datetime.datetime(2024, 3, 2, 12), 2.345, 3.5, False],
        [None, "2024-03-11", 3.456, None, False],
        [None, datetime.date(2024, 3, 21), 4.567, 7, "oops"],
    ]:
        sales.append(row)
    other = book.create_sheet("Other")
    for row in [["a", "b"], [1, 2], [3, 4]]:
        other.append(row)
    book.save(tmp_path / "sales.xlsx")
    return tmp_path / "sales.xlsx"


def test_a_workbook(workbook):
    data = datasets.read(workbook, ["day", "weight"], "price")
    assert data.x.tolist() == [[0, 1.234], [1.5, 2.345], [20, 4.567]]
    assert (data.y.tolist(), data.dropped) == ([2.5, 3.5, 7], 1)
    assert 'sheet "Sales"' in repr(datasets.read(workbook, 0, 1))
    assert datasets.read(workbook, "weight", "sold").classes == ("False", "oops", "True")


def test_choosing_a_sheet(workbook):
    for choice in ({"x": "a", "y": "b"}, {"sheet": "other"}, {"sheet": 2}):
        assert datasets.read(workbook, **choice).y.tolist() == [2, 4]
    with pytest.raises(PlainError, match='The sheets are "About", "Sales", "Other"'):
        datasets.read(workbook, sheet="Sale")


DAYS = ["2024-03-01", "2024-03-02", None, "2024-03-04"]


@pytest.mark.parametrize(
    "x",
    [
        [0, 1, np.nan, 3],
        pd.array([0, 1, None, 3], dtype="Int64"),
        pd.array([0, 1, None, 3], dtype="Float32"),
        pd.array(["0", "1.0", None, "3"], dtype="string"),
        pd.arrays.SparseArray([0, 1, np.nan, 3]),
        [Decimal(0), np.int8(1), pd.NA, " $3 "],
        pd.to_datetime(DAYS),
        pd.to_datetime(DAYS).as_unit("s").tz_localize("UTC"),
        pd.PeriodIndex(DAYS, freq="D"),
        [day and datetime.date.fromisoformat(day) for day in DAYS],
        pd.to_timedelta([0, 1, None, 3], unit="D"),
    ],
    ids=lambda x: str(pd.Series(x).dtype),
)
def test_frame_dtypes(x):
    frame = pd.DataFrame({"x": x, "y": [5, 6, 7, 8]})
    before = frame.copy()
    data = datasets.read(frame, "x", "y")
    assert (data.x.tolist(), data.y.tolist(), data.dropped) == ([0, 1, 3], [5, 6, 8], 1)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("x", [[1j, 2j, 3], [1, np.inf, 3], [1, 2, "many"]])
def test_a_frame_of_other_things_is_refused(x):
    with pytest.raises(PlainError, match='Column "x" has'):
        datasets.read(pd.DataFrame({"x": x, "y": [5, 6, 7]}), "x", "y")


def test_a_frames_index_is_there_by_name():
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 5]}, pd.Index([1990, 1995], name="year"))
    assert datasets.read(frame["b"], "year").x.tolist() == [1990, 1995]
    assert datasets.read(frame, "year").x.tolist() == [1990, 1995]
    assert datasets.read(frame, 0, 1).x.tolist() == [1, 2]


def test_a_frames_names_may_be_numbers_or_tuples():
    values = [[1, 2, 3], [4, 5, 7]]
    assert datasets.read(pd.DataFrame(values), 0, 2).y.tolist() == [3, 7]
    frame = pd.DataFrame(values, columns=[1, 2, 2020])
    assert datasets.read(frame, "1", 2020).x.tolist() == [1, 4]
    with pytest.raises(PlainError, match="name of one column and the position of"):
        datasets.read(frame, 1, 2020)
    frame.columns = pd.MultiIndex.from_tuples([("a", "min"), ("a", "max"), ("b", "")])
    assert datasets.read(frame, frame.columns.map(" ".join)[:2], "b").x_label == "a min, a max"
    with pytest.raises(PlainError, match="not by a Series"):
        datasets.read(frame, frame["b"], "b")


def test_a_file_that_is_not_unicode_says_how_it_was_read(read):
    content = "площадь;продан\n1;да\n3;нет\n4;да\n"
    assert '"cp1251" (Cyrillic)' in repr(read(content, 0, 1, saved_as="cp1251"))
    assert not read(content, 0, 1).notes
    named = read(content, 0, 1, saved_as="cp1251", encoding="cp1251")
    assert (named.classes, named.notes) == (("нет", "да"), ())


def test_an_encoding_goes_by_any_name_that_python_knows(read):
    for name in ("utf-8-sig", "UTF8"):
        assert read("größe,y\n1,2\n3,5\n", saved_as="utf-8-sig", encoding=name).x_label == "größe"
    assert read("größe,y\n1,2\n3,5\n", saved_as="latin-1", encoding="Latin-1").x_label == "größe"
    with pytest.raises(PlainError, match="unknown encoding: klingon"):
        read("x,y\n1,2\n", encoding="klingon")


def test_a_misspelt_file_name_gets_the_nearest(tmp_path):
    (tmp_path / "Flats.csv.txt").touch()
    with pytest.raises(PlainError, match=r'Did you mean "Flats\.csv\.txt"'):
        datasets.read(tmp_path / "flats.csv")


def test_a_web_address_is_not_taken_for_a_path():
    with pytest.raises(PlainError, match="is a web address"):
        datasets.read("https://example.invalid/flats.csv")


def test_an_identifier_in_camel_case_is_not_a_feature(read):
    assert read("PassengerId,Paid,y\n1,7,2\n2,9,5\n3,8,1\n", ..., "y").x_labels == ("Paid",)


def test_wide_letters_do_not_upset_the_summary(read):
    _, x, y = repr(read("面积,cost\n1,2\n3,5\n")).splitlines()
    assert (x, y) == ("  x  面积  1 to 3", "  y  cost  2 to 5")


@pytest.fixture
def sheet(tmp_path):
    """A sheet of six rows, and the way to read it once it has been changed."""
    book = openpyxl.Workbook()
    for row in [["a", "b"], *([k, k * k / 800] for k in range(5, 11))]:
        book.active.append(row)

    def read(*columns, **options):
        book.save(tmp_path / "book.xlsx")
        return datasets.read(tmp_path / "book.xlsx", *columns, **options)

    read.path = tmp_path / "book.xlsx"
    return book.active, read


def test_a_hidden_sheet_is_read_only_on_request(sheet):
    cells, read = sheet
    old = cells.parent.create_sheet("Old", 0)
    for row in [["a", "b"], [1, 2], [3, 5]]:
        old.append(row)
    old.sheet_state, cells.parent.active = "hidden", 1
    assert (len(read("a", "b")), len(read()), len(read(sheet="Old"))) == (6, 6, 2)


def test_formulas_with_no_stored_value_are_named(sheet):
    cells, read = sheet
    cells["C1"] = "c"
    for n in range(2, 8):
        cells[f"C{n}"] = f"=A{n}*2"
    for columns in [(), ("a", "c"), (..., "b")]:
        with pytest.raises(PlainError, match=r'"c" .* formula .* Open the workbook .* save it'):
            read(*columns)
    assert len(read("a", "b")) == 6


def test_percentages_are_as_the_sheet_shows_them(sheet):
    cells, read = sheet
    for cell in cells["B"]:
        cell.number_format = "0.0%"
    assert (read().y.tolist(), read().y_label) == ([k * k / 8 for k in range(5, 11)], "b (%)")


@pytest.mark.parametrize("month", ["A1", "A2"])
def test_names_under_a_merged_heading(sheet, month):
    cells, read = sheet
    cells.insert_rows(1)
    cells["A2"], cells["B1"], cells["B2"], cells["C2"] = None, "Sales", "North", "South"
    cells[month] = "Month"
    cells.merge_cells("B1:C1")
    for n in range(3, 9):
        cells[f"C{n}"] = 10 * n
    data = read(["Month", "North"], "South")
    assert (data.x[0].tolist(), data.y.tolist()) == ([5, 25 / 800], list(range(30, 90, 10)))


def test_a_note_in_a_far_corner_is_no_part_of_the_table(sheet):
    cells, read = sheet
    cells["XFD2000"] = "checked"
    data = read(..., "b")
    assert (data.x.tolist(), data.dropped, data.left_out) == (list(range(5, 11)), 0, {})


def test_memory_follows_the_cells_that_hold_something(sheet):
    cells, read = sheet
    for j in range(3, 40):
        cells.cell(1, j, f"c{j}")
    cells["B60000"] = 7
    tracemalloc.start()
    data = read("a", "b")
    inputs = datasets.read_new(read.path, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(data), data.dropped, len(inputs[0].values)) == (6, 0, 6)
    assert peak < 5e6


def test_merged_blocks_are_filled_down(sheet):
    cells, read = sheet
    cells["C1"] = "site"
    for n, site in ((2, "North"), (4, "South"), (6, "West")):
        cells[f"C{n}"] = site
        cells.merge_cells(f"C{n}:C{n + 1}")
    assert (
        read(..., "b").inputs[1].values.tolist()
        == np.repeat(["North", "South", "West"], 2).tolist()
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
            "Strict",
        ),
        ("<fill>.*?</fill>", "<fill/>", "styles"),
    ],
)
def test_a_workbook_that_cannot_be_opened_says_why(workbook, old, new, cause):
    with zipfile.ZipFile(workbook) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(workbook, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, re.sub(old, new, xml))
    with pytest.raises(PlainError, match=cause):
        datasets.read(workbook)


def test_a_password_and_a_swallowed_backslash_are_named(read):
    with pytest.raises(PlainError, match="password"):
        read(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), name="locked.xlsx")
    with pytest.raises(PlainError, match="backslash"):
        datasets.read("C:\temp\new.csv")


def test_changing_a_frame_later_does_not_change_the_dataset():
    frame = pd.DataFrame({"x": [1.5, 2.5], "y": [3.5, 4.5]})
    data = datasets.read(frame)
    frame.iloc[0] = 0
    assert (data.inputs[0].values[0], data.y[0]) == (1.5, 3.5)
