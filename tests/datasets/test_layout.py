"""One small table, saved in many ways, always reads the same."""

import numpy as np
import pytest

from cs229nb import bundled, datasets
from cs229nb._types import PlainError

AREA, PRICE = [2104, 985, 2400, 1416], [399.9, 129.5, 369, 232.25]
ROWS = "2104,3,399.9\n985,1,129.5\n2400,4,369\n1416,2,232.25\n"
CLEAN = "area,rooms,price\n" + ROWS
SPACED = CLEAN.replace(",", " ")


def prefixed(*starts):
    return "".join(f"{a}{b}\n" for a, b in zip(starts, CLEAN.splitlines(), strict=True))


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": SPACED,
    "aligned": "  " + CLEAN.replace(",", "  \t ").replace("\n", " \n  "),
    "uneven tabs": CLEAN.replace(",", "\t").replace("985\t", "985\t\t"),
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": SPACED.replace(".", ","),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "title": "Sales, spring\n\n" + CLEAN,
    "title, no space": "Sales in spring 2024\n" + CLEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-01-05\nRows,4\nBy,Ann\n\n" + CLEAN,
    "group names": "House,,Sale\n" + CLEAN,
    "units row": "area,rooms,price\nsq ft,,$1000s\n" + ROWS,
    "empty rows": "\n\n" + CLEAN.replace("\n985", "\n\n,,\n  \n985") + ",,\n\n",
    "empty columns": prefixed(*[","] * 5).replace("\n", ",\n"),
    "trailing separator on data": "area,rooms,price\n" + ROWS.replace("\n", ",\n"),
    "totals": CLEAN + "Total,10,1130.65\n",
    "subtotal": CLEAN.replace("\n2400", "\nSubtotal,4,529.4\n2400"),
    "total on top": "area,rooms,price\nTotal,10,1130.65\n" + ROWS,
    "titles with commas": "a, b\nc, d\n\n" + CLEAN.replace(",", ";").replace(".", ","),
    "footnote": CLEAN + "\nSource: county records\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "comments": "# from the county\n" + CLEAN.replace("\n985", "\n# checked, twice\n985"),
    "numpy": "# made in 2024\n# " + SPACED.replace("\n985", "\n# checked\n985"),
    "comment above names": "# from the county\n" + SPACED,
    "numpy with commas": "# " + CLEAN,
    "joined files": CLEAN.replace("\n2400", "\narea,rooms,price\n2400"),
    "pandas index": prefixed(",", "0,", "1,", "7,", "3,"),
    "pandas index saved twice": prefixed("Unnamed: 0,", "0,", "1,", "2,", "3,"),
    "R row names": prefixed("", '"1",', '"2",', '"3",', '"4",').replace(",", " "),
    "case and spaces": " AREA ,Rooms,Price \n" + ROWS,
}


@pytest.mark.parametrize("columns", [("area", "price"), (0, 2), ()])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(read, form, columns):
    data = read(FORMS[form], *columns)
    assert (data.x.tolist(), data.y.tolist(), data.dropped) == (AREA, PRICE, 0)
    assert data.x_names[0].lower() == "area"


@pytest.mark.parametrize("title", ["", "Sales\n\n"])
@pytest.mark.parametrize("separator", [",", "\t", "   ", ";"])
def test_no_header(read, separator, title):
    data = read(title + ROWS.replace(",", separator), [0, 1], 2)
    assert (data.x[:, 0].tolist(), data.y.tolist()) == (AREA, PRICE)
    assert (data.x_labels, data.y_label) == (("column 0", "column 1"), "column 2")


@pytest.mark.parametrize(
    ("content", "x", "y"),
    [
        ("1,5;2,5\n3,5;4,5\n", [1.5, 3.5], [2.5, 4.5]),
        ("1,5 2,5\n3,5 4,5\n", [1.5, 3.5], [2.5, 4.5]),
        ("Title\n0,0,0\n1,2,3\n", [0, 1], [0, 3]),
        ("0,1\n1,3\n2,4\n", [0, 1, 2], [1, 3, 4]),
        ("5.1,a\n4.9,b\n4.7,b\n", [5.1, 4.9, 4.7], [0, 1, 1]),
        ("country,2019,2020\nPeru,1.5,2.5\nChad,3.5,4.5\n", [1.5, 3.5], [2.5, 4.5]),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5\n", [1.5, 3.5], [2.5, 4.5]),
        ("2019 sales,2020 costs\n1,2\n3,4\n", [1, 3], [2, 4]),
        ("a,b,note\n1,2\n3,4,odd one\n5,6\n", [1, 3, 5], [2, 4, 6]),
        ('a,b,note\n1,2,"two\nlines"\n3,4,12" pipe\n5,6,c\n7,8,d\n', [1, 3, 5, 7], [2, 4, 6, 8]),
        ("sex,a,b\nF,1,2\nTotal,3,4\nM,1,2\nTotal,5,6\n", [1, 3, 1, 5], [2, 4, 2, 6]),
        ("town  floor area  b\nNew York  1  2\nBath   3  4\nRye  5 \t6\n", [1, 3, 5], [2, 4, 6]),
        ("1 200  3\n4 500  6\n", [1, 4], [3, 6]),
        ("name,a,b\nAl,1,2\nBo,3,4\nMax,5,6\n", [1, 3, 5], [2, 4, 6]),
        ("id,a,b\n1,7,2\n2,3,4\n", [7, 3], [2, 4]),
        ("a,b\n1,9\n2,8\n3,7\n4,6\n5,5\n15,35\n", [1, 2, 3, 4, 5], [9, 8, 7, 6, 5]),
        ("a,b\n" + "".join(f"{2**k},{2**k}\n" for k in range(7)), *[[2**k for k in range(7)]] * 2),
        ("smokes,ill\nyes,no\nno,no\nyes,yes\n", [1, 0, 1], [0, 0, 1]),
    ],
)
def test_other_shapes(read, content, x, y):
    data = read(content, "a", "b") if "note" in content else read(content)
    assert (data.x.tolist(), data.y.tolist()) == (x, y)


def test_what_was_left_out_is_shown(read, tmp_path):
    shown = repr(read("Sales\narea,rooms,price\nsq ft,,$\n" + ROWS + "5,,\nTotal,10,1130.65\n"))
    assert shown.startswith("table.csv: 4 rows (1 row with a gap dropped)")
    for words in ('row 1: "Sales"', 'row 9: "Total', "area (sq ft)", 'Not used: "rooms"'):
        assert words in shown
    assert str(tmp_path) not in shown


def test_only_gaps_in_the_chosen_columns_drop_a_row(read):
    data = read(CLEAN + "1,,2\n,1,2\n3,1,NA\n4,1,?\n", "area", "price")
    assert (data.x.tolist(), data.dropped) == ([*AREA, 1], 3)


def test_a_last_row_with_a_gap_is_counted_and_an_empty_column_keeps_its_place(read):
    assert read("town,a,b\nLeeds,1,2\nYork,3,4\nBath,,\n").dropped == 1
    assert read("1,,2,3\n4,,5,6\n", 0, 2).y.tolist() == [2, 5]


def test_an_index_of_dates_is_data_and_any_other_is_there_by_name(read):
    assert read(",a,b\n2024-01-01,1,2\n2024-01-09,3,4\n").x.tolist() == [0, 8]
    assert read(FORMS["pandas index"], "index", "price").x.tolist() == [0, 1, 7, 3]


def test_a_short_row_is_a_gap_because_its_values_may_have_moved(read):
    data = read(SPACED + "1500   250\n", "area", "rooms")
    assert (data.x.tolist(), data.dropped) == (AREA, 1)
    assert "row 6" in repr(data)


def test_header_settles_a_first_row_of_numbers(read):
    content = "0,1\n0.5,1.5\n2.5,3.5\n"
    with pytest.raises(PlainError, match=r"Row 1 .*header=1 .*header=False"):
        read(content)
    assert read(content, header=1).x.tolist() == [0.5, 2.5]
    assert read(content, header=False).x.tolist() == [0, 0.5, 2.5]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (CLEAN + "1500,3,1,250\n", (), r"Row 6 .* has 4 cells where the table has 3"),
        ("area,price\n2104,399,900\n985,129,500\n", (), r"Row 2 .* has 3 cells"),
        ("Rows,2\n\nill,x\nyes,1\nno,2\n", (1, 0), "Row 3 .*header=3"),
        (ROWS, ("area", "price"), "No row of names was found"),
        ("living area price\n1 2\n3 4\n", (), r"Row 2 .* has 2 cells where the table has 3"),
        ('n,a,b\n"Al,1,2\nBo,3,4\n"Cy",5,6\n', (), "Row 2 opens a quotation mark"),
        ('n,a,b\nAl,1,2\nBo,3,"4\n', (), "quotation mark"),
        ("abc,3,399.9\n" + ROWS, (), "Row 1 .* could be the column names"),
        ("n,a\nAl,abc\nBo,1\nCy,2\nAl,3\n", ("a", 0), '"abc" in row 2'),
        (CLEAN, ("aera", "price"), 'Did you mean "area".*"area", "rooms", "price"'),
        (CLEAN, (3, 0), "positions run from 0 to 2"),
        (CLEAN, ("price", -1), "both x and y"),
        (CLEAN, (0, [1, 2]), "y must be one column"),
        (CLEAN, (1.5, 0), "not by a float"),
        ("a,a,b\n1,2,3\n", ("a", "b"), "position: 0 or 1"),
        ("a,b\n1,\n,2\n", (0, 1), "Every row has a gap"),
        ("a,b,c\n1,,2\n3,,4\n", (0, 1), '"b" is empty'),
        ("a\n1\n2\n", (), "has one column"),
        ("a,b\n", (), "no rows of data"),
        ("\n \n", (), "is empty"),
    ],
)
def test_faults_are_named(read, content, columns, message):
    with pytest.raises(PlainError, match=message):
        read(content, *columns)


@pytest.mark.parametrize(
    "option",
    [
        {"header": 0},
        {"decimal": ";"},
        {"separator": r"\s+"},
        {"dayfirst": "no"},
        {"date_format": "dmy"},
    ],
)
def test_bad_options_are_named(read, option):
    with pytest.raises(PlainError, match=f"{next(iter(option))} must be"):
        read(CLEAN, **option)


def test_an_unknown_keyword_gets_the_nearest(read):
    with pytest.raises(PlainError, match=r'no argument "seperator".*Did you mean "separator"'):
        datasets.read_new({}, read(CLEAN), seperator=",")


def test_dots_choose_every_usable_column(read):
    data = read("id,a,name,b,c\n1,2,Al,3,4\n2,5,Bo,6,7\n3,8,Cy,9,1\n", ..., "b")
    assert (data.x_labels, data.x.tolist()) == (("a", "c"), [[2, 4], [5, 7], [8, 1]])


@pytest.mark.parametrize("name", ["$x_1$", "<b>size</b>", "面积", "площадь", "# of rooms", "NA"])
def test_names_stay_text(read, name):
    data = read(f"{name},y\n1,2\n3,5\n", name, "y")
    assert data.x_label == name
    assert name in repr(data)


def test_every_bundled_table_reads_as_it_loads():
    for name in datasets.tables.TABLES:
        loaded = datasets.load(name, x=...)
        data = datasets.read(bundled.folder("data") / f"{name}.csv", list(loaded.x_names), -1)
        assert (data.x.tolist(), data.y.tolist()) == (loaded.x.tolist(), loaded.y.tolist())


@pytest.mark.parametrize(
    "form", [form for form in FORMS if form != "uneven tabs" and "total" not in form]
)
def test_a_long_file_reads_as_a_short_one(read, form):
    lines = FORMS[form].splitlines(keepends=True)
    longer = "".join(line * 500 if "2104" in line else line for line in lines)
    data = read(longer, "area", "price")
    assert (data.x.tolist(), data.y.tolist()) == (AREA[:1] * 499 + AREA, PRICE[:1] * 499 + PRICE)


@pytest.mark.parametrize("label", ["Total", "", "Yhteensä"])
def test_a_total_under_a_long_file(read, label):
    rows = "".join(f"w{k % 7},{k},{k % 9}.5\n" for k in range(18_000))
    data = read(f"w,a,b\n{rows}{label},{sum(range(18_000))},81000\n", "a", "b")
    assert len(data) == 18_000


LONG = "".join(f"{k % 900};{k};w{k % 7}\n" for k in range(90_000))


@pytest.mark.parametrize(
    ("ending", "last", "dropped"),
    [
        ("5;6;w", 5, 0),
        ("1,5;6;w\n", 1.5, 0),
        ("5 ;6;w\n\n\n", 5, 0),
        ('5;6;"two;\n;lines;"\n', 5, 0),
        ("5;6;w\n7\n", 5, 1),
        ("5;6;w\n#DIV/0!;6;w\n", 5, 1),
        ("5;6;w\nSource: county records\n", 5, 0),
        ("5;6;w\n# a; longer; remark; here\n", 5, 0),
    ],
)
def test_what_comes_only_at_the_end_of_a_long_file(read, ending, last, dropped):
    data = read("a;b;c\n" + LONG + ending, "a", "b")
    assert (len(data), data.x[-1], data.dropped) == (90_001, last, dropped)


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("1.234;6;w\n", '"1.234" in row 90002.*decimal='),
        ("oops;6;w\n", '"oops" in row 90002'),
        ("5;6;w;8\n", "Row 90002 .* has 4 cells"),
        ('5;6;"w\n7;8;w\n', "Row 90002 opens a quotation mark"),
    ],
)
def test_a_fault_at_the_end_of_a_long_file_is_found(read, ending, message):
    with pytest.raises(PlainError, match=message):
        read("a;b;c\n" + LONG + ending, "a", "b")


SHOPS = "shop,staff,sales\nAsh,12.2,310.4\nElm,20.1,505.3\nOak,15.4,402.2\n"


@pytest.mark.parametrize(
    "ending",
    [
        *("Total sales,48,1218\n", "Averages,15.9,406\n", "Std Dev,3.97,97.5\n"),
        *("All shops,,1218\n", "Total sales,48,1218\nAverage sales,16,406\nStd. dev.,4,98\n"),
    ],
)
def test_rows_that_sum_up_are_skipped(read, ending):
    data = read(SHOPS + ending, ..., "sales")
    assert data.y.tolist() == [310.4, 505.3, 402.2]
    assert "Skipped row 5" in repr(data)


def test_a_name_that_only_sounds_like_a_total_is_data(read):
    data = read(SHOPS + "Total Recall,30,700\n", ..., "sales")
    assert data.y[-1] == 700 and "Row 5" in repr(data)


def test_a_first_row_with_a_stray_word_is_not_units(read):
    data = read("a,b\nunknown,\n1,2\n3,5\n")
    assert (data.x_label, data.dropped) == ("a", 1)
    with pytest.raises(PlainError, match='"pending" in row 2'):
        read("a,b\npending,\n1,2\n3,5\n")


def test_a_comment_that_does_not_name_each_column_is_no_header(read):
    data = read("# monthly means\n#   decimal  average\n 1958  3  315.7\n 1958  4  317.45\n", 1, 2)
    assert (data.x.tolist(), data.y.tolist()) == ([3, 4], [315.7, 317.45])


def test_semicolons_inside_words_do_not_part_them(read):
    assert read("likes,pet\ntea;milk,cat\ntea,dog\ntea,cat\n", "likes", "pet").y.tolist() == [
        0,
        1,
        0,
    ]


def test_in_a_wide_table_a_chance_sum_is_no_total(read):
    values = np.random.default_rng(0).normal(size=(8, 60)).round(3)
    values[-1, :2] = values[:-1, :2].sum(axis=0).round(3)
    assert len(read("".join(",".join(map(str, row)) + "\n" for row in values))) == 8
