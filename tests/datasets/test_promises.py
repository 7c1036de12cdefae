"""A known table, full of awkward words and saved in many ways, comes back whole."""

import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from cs229nb import datasets
from cs229nb._types import PlainError

WORDS = ["Total", "Average", "Min", "max", "Sum", "Count", "Mean", "Subtotal", "All", "Std dev"]
WORDS += ["None", "Missing", "unknown", "null", "NA", "N/A", "#1 fan", "EU", "Köln", "a, b; c"]
NAMES = ["NO", "id", "index", "Total", "Nr.", "mean", "row", "date", "patient", "None"]
SEEDS = range(25)


def known_table(rng, m):
    """A column of words, two of repeated decimals with gaps, and classes; in any order but y's."""
    names = [str(name) for name in rng.choice(NAMES, 4, replace=False)]
    words = rng.choice(WORDS, 7, replace=False)
    numbers = rng.choice(rng.integers(1000, 9000, 12) + 0.25, (2, m))
    numbers[:, 3:][rng.random((2, m - 3)) < 0.1] = np.nan
    table = pd.DataFrame(dict(zip(names, [rng.choice(words[:4], m), *numbers], strict=False)))
    table = table[rng.permutation(names[:3])]
    table[names[3]] = rng.permutation(np.resize(words[4:], m))
    return table


def save(rng, table, path, total=True):
    """The table as someone might hand it over: a frame, a workbook or text, with its trimmings."""
    kind = rng.choice(["frame", "xlsx", ",", ";", "\t", "|"])
    if kind == "frame":
        return table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category"))
    rows = [list(table), *table.astype(object).where(table.notna(), None).to_numpy().tolist()]
    if total and len(table) > 2 and rng.random() < 0.5:
        sums = table.select_dtypes("number").sum()
        label = next(name for name in table if name not in sums)
        rows.append([sums.get(name, "Grand total" if name == label else None) for name in table])
    rows = [["Spring survey"], []] * rng.integers(2) + rows
    rows += [[], ["Source: our own survey, 2024."]] * rng.integers(2)
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path.with_suffix(".xlsx"))
        return path.with_suffix(".xlsx")
    if kind == ";":
        rows = [[str(c).replace(".", ",") if isinstance(c, float) else c for c in r] for r in rows]
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    with open(path, "w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=kind, quoting=int(rng.integers(2))).writerows(rows)
    return path


def assert_same(inputs, table):
    assert [column.name for column in inputs] == list(table)
    for column in inputs:
        assert_array_equal(column.values, table[column.name].to_numpy(column.values.dtype))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_row_column_or_class_is_lost(tmp_path, seed):
    rng = np.random.default_rng(seed)
    table = known_table(rng, rng.choice([12, 40, 450]))
    data = datasets.read(save(rng, table, tmp_path / "table.csv"), ..., table.columns[-1])
    assert_same(data.inputs, table.iloc[:, :-1])
    assert list(data.answers(data.y)) == table.iloc[:, -1].tolist()
    assert not data.identifiers


@pytest.mark.parametrize("seed", SEEDS)
def test_n_new_rows_come_back_in_order(tmp_path, seed):
    rng = np.random.default_rng(seed)
    table = known_table(rng, 60)
    data = datasets.read(save(rng, table, tmp_path / "table.csv"), ..., table.columns[-1])
    new = table.sample(rng.integers(1, 9), random_state=rng)
    shuffled = new[rng.permutation(list(new)[: rng.integers(3, 5)])]
    inputs = datasets.read_new(save(rng, shuffled, tmp_path / "new.csv", total=False), data)
    assert_same(inputs, new.iloc[:, :-1])


@pytest.mark.parametrize("label", ["Total", "Average", "Min", "Std dev"])
@pytest.mark.parametrize("seed", range(3))
def test_a_row_goes_only_if_it_is_what_its_label_says(read, label, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.uniform(5, 90, (rng.integers(3, 30), 3)).round(1))
    text = "name,a,b,y\n" + table.rename(index="shop {}".format).to_csv(header=False)

    def skipped(**rows):
        rows = pd.DataFrame(rows).T.round(1)
        return len(table) + len(rows) - len(read(text + rows.to_csv(header=False), "a", "y"))

    true = {"Total": table.sum(), "Average": table.mean(), "Std dev": table.std()}
    assert skipped(**{label: true.get(label, table.min())}) == (label in true)
    assert skipped(**{label: rng.uniform(5, 90, 3)}) == 0
    assert skipped(**true, Min=table.min(), Max=table.max()) == 5


@pytest.mark.parametrize(
    "values",
    [
        [0, 1],
        [-1, 1],
        [False, True],
        ["no", "yes"],
        ["None", "Pass", "Merit"],
        ["None", "Present"],
        ["Missing", "Found"],
        ["None", "Unknown"],
        ["NA", "EU", "AS"],
    ],
    ids=str,
)
@pytest.mark.parametrize("kind", ["frame", "category", "csv", "xlsx"])
def test_classes_come_back_in_the_type_of_y(tmp_path, values, kind):
    table = pd.DataFrame({"x": np.arange(12) / 2, "y": values * (12 // len(values))})
    table.to_csv(tmp_path / "table.csv", index=False)
    table.to_excel(tmp_path / "table.xlsx", index=False)
    table = table.astype({"y": "category"}) if kind == "category" else table
    data = datasets.read(tmp_path / f"table.{kind}" if kind in ("csv", "xlsx") else table, "x", "y")
    part = data.rows(slice(None)).columns(0)
    pd.testing.assert_series_equal(pd.Series(part.answers(part.y), name="y"), table.y)


@pytest.mark.parametrize("step", ["1min", "1D", "100D"])
def test_dates_come_back_as_dates(step):
    table = pd.DataFrame({"x": range(20), "y": pd.date_range("2019-12-30", periods=20, freq=step)})
    data = datasets.read(table, "x", "y")
    assert (data.answers(data.y) == table.y).all()


@pytest.mark.parametrize("declared", ["category", "text", "file"])
def test_what_is_declared_to_be_words_is_words(tmp_path, declared):
    codes = ["02134", "10001", "94305"] * 4
    table = pd.DataFrame({"zip": codes, "size": np.arange(12) / 2})
    table.to_csv(tmp_path / "table.csv", index=False)
    source = {"category": table.astype({"zip": "category"}), "file": tmp_path / "table.csv"}
    options = {"words": "zip"} if declared == "file" else {}
    data = datasets.read(source.get(declared, table), ..., "size", **options)
    assert data.inputs[0].values.tolist() == codes
    assert datasets.read_new(tmp_path / "table.csv", data)[0].values.tolist() == codes
    data = datasets.read(source.get(declared, table), "size", "zip", **options)
    assert list(data.answers(data.y)) == codes


def test_an_argument_outranks_the_type_of_a_column():
    frame = pd.DataFrame({"day": ["01022024", "13022024"], "n": ["10", "35"], "z": [1, 2]})
    assert datasets.read(frame, "z", "n", classes=False).y.tolist() == [10, 35]
    assert datasets.read(frame, "day", "z", date_format="%d%m%Y").x.tolist() == [0, 12]


def test_new_rows_may_repeat_the_tables_row_of_units(read, tmp_path):
    data = read("a,b,y\nm,kg,s\n1,2,3\n4,6,5\n", ..., "y")
    assert [c.values.tolist() for c in datasets.read_new(tmp_path / "table.csv", data)] == [
        [1, 4],
        [2, 6],
    ]


def test_a_frame_of_nothing_but_text_declares_nothing():
    data = datasets.read(pd.DataFrame({"x": ["3", "5"], "y": ["1.5", "2"]}))
    assert (data.x.tolist(), data.y.tolist()) == ([3, 5], [1.5, 2])


@pytest.mark.parametrize(
    ("x", "labels", "options", "classes"),
    [
        ("NA", ["male", "female"], {}, ("female", "male")),
        ("", ["yes", "no"], {}, ("no", "yes")),
        ("", ["male", "female"], {}, ("female", "male", "NA")),
        ("NA", ["EU", "AS"], {}, ("AS", "EU", "NA")),
        ("NA", ["male", "female"], {"words": "y"}, ("female", "male", "NA")),
        ("", ["male", "female"], {"gaps": "NA"}, ("female", "male")),
    ],
)
def test_na_among_words_is_a_gap_only_on_evidence(read, x, labels, options, classes):
    rows = "".join(f"{k}.5,{label}\n" for k, label in enumerate([*labels, "NA"] * 3))
    assert read(f"x,y\n{x},{labels[0]}\n{rows}", ..., "y", **options).classes == classes


def visits(rng, name, labels, other):
    """40 patients with 10 visits each, in any order."""
    who = np.repeat(np.arange(40), 10)
    others = {"visit": np.tile(range(10), 40), "height": rng.integers(150, 200, 40)[who]}
    table = {name: np.array(labels)[who], other: others.get(other, rng.normal(size=400))}
    table |= {"dose": rng.integers(0, 30, 400), "y": rng.normal(size=400)}
    return pd.DataFrame(table).sample(frac=1, random_state=rng)


@pytest.mark.parametrize("labels", [range(101, 141), [f"P{k:03}" for k in range(40)]], ids=type)
@pytest.mark.parametrize(
    ("name", "other", "options", "feature"),
    [
        ("patient_id", "noise", {}, False),
        ("Subject", "noise", {}, False),
        ("chick", "visit", {}, True),
        ("chick", "height", {}, True),
        ("chick", "noise", {"identifiers": "chick"}, False),
    ],
)
def test_rows_keep_their_source(tmp_path, labels, name, other, options, feature):
    table = visits(rng := np.random.default_rng(0), name, labels, other)
    source = save(rng, table, tmp_path / "table.csv", total=False)
    data = datasets.read(source, ..., "y", **options)
    assert (name in data.x_names) == feature
    for whole in (data, datasets.read(source, "dose", "y", **options)):
        (column,) = whole.columns("dose").rows(slice(5, 50)).identifiers
        assert column.values.tolist() == table[name].astype(str).tolist()[5:50]


def test_a_category_is_no_source_and_an_identifier_can_be_denied():
    rng = np.random.default_rng(0)
    towns = visits(rng, "subject", [a + b for a in "bcdfg" for b in "aeiouywh"], "noise")
    assert not datasets.read(towns, ..., "y").identifiers
    data = datasets.read(visits(rng, "store_id", range(40), "visit"), ..., "y", identifiers=[])
    assert "store_id" in data.x_names and not data.identifiers


def test_long_identifiers_keep_every_digit(read):
    rows = "".join(f"{10**17 + k % 8},{k}.5,{k % 5}\n" for k in range(32))
    assert len(read("user_id,x,y\n" + rows, ..., "y").identifiers[0].words) == 8


HOUSES = "quality,area,rooms,sold,price\nGood,70.5,1.5,2023-01-05,9\nPoor,80,2,2023-03-01,7\n"


@pytest.fixture
def new(read, tmp_path):
    """The values of new rows with this text, for the table above."""

    def new(content, x=("quality", "area", "rooms"), **options):
        (tmp_path / "new.csv").write_text(content)
        inputs = datasets.read_new(tmp_path / "new.csv", read(HOUSES, x, "price"), **options)
        return [column.values.tolist() for column in inputs]

    return new


@pytest.mark.parametrize(
    ("last", "count"),
    [("Average,150,5", 3), ("Average,75,2.5", 3), ("Min,50,2", 3), ("Total,150,5", 2), (",,", 3)],
)
def test_among_new_rows_only_a_total_that_adds_up_gets_no_answer(new, capsys, last, count):
    assert len(new(f"quality,area,rooms\nGood,50,2\nPoor,100,3\n{last}\n")[0]) == count
    assert (last[:5] in capsys.readouterr().out) == (count == 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Good,tbc,tbc\nPoor,1,2\nGood,3,4\n", '"tbc" in row 2'),
        (",tbc,tbc\nPoor,1,2\nGood,3,4\n", '"tbc" in row 2'),
        ("Good,1,2\nPoor,3\nGood,3,4\n", "Row 3"),
    ],
)
def test_a_new_row_that_cannot_be_read_is_named(new, rows, message):
    with pytest.raises(PlainError, match=message):
        new("quality,area,rooms\n" + rows)


def test_new_rows_go_by_their_own_marks_and_take_the_arguments_of_read(new):
    assert new("area;rooms\n70,5;1.250\n", ["area", "rooms"]) == [[70.5], [1250]]
    for content, x, options, values in [
        ("area;rooms\n70;1.250\n", ["area", "rooms"], {"decimal": ","}, [[70], [1250]]),
        ("sold\n04.02.2023\n", "sold", {"dayfirst": True}, [[30]]),
        (
            "area,rooms\n7,1\ntbc,2\n8,3\n",
            ["rooms", "area"],
            {"gaps": "tbc"},
            [[1, 2, 3], [7, np.nan, 8]],
        ),
    ]:
        with pytest.raises(PlainError, match=f"{next(iter(options))}="):
            new(content, x)
        assert_array_equal(new(content, x, **options), values)
    with pytest.raises(PlainError, match='Did you mean "dayfirst"'):
        new("sold\n04.02.2023\n", "sold", dayfrist=True)


def test_new_rows_on_one_of_two_sheets(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        pd.DataFrame({"x": [1, 2], "y": [3, 5]}).to_excel(book, sheet_name="Old", index=False)
        pd.DataFrame({"x": [7, 8, 9]}).to_excel(book, sheet_name="New", index=False)
    data = datasets.read(path, "x", "y")
    with pytest.raises(PlainError, match="sheet="):
        datasets.read_new(path, data)
    assert datasets.read_new(path, data, sheet="New")[0].values.tolist() == [7, 8, 9]


def test_a_table_with_no_names_meets_a_frame_by_its_labels(read, tmp_path):
    data, frame = read("1,2,3,4\n5,7,9,8\n", ..., 3), pd.DataFrame([[10, 20, 30]])
    assert [c.values[0] for c in datasets.read_new(frame[[0, 2, 1]], data)] == [10, 20, 30]
    with pytest.raises(PlainError, match='lack "column 1"'):
        datasets.read_new(frame[[0, 2]], data)
    (tmp_path / "new.csv").write_text("10,20\n")
    with pytest.raises(PlainError, match="which of the table's columns"):
        datasets.read_new(tmp_path / "new.csv", read("1,2,3\n5,7,9\n", [1, 0], 2))
