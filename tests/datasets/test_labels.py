import numpy as np
import pandas as pd
import pytest

from cs229nb import datasets
from cs229nb._types import PlainError


def table(*labels):
    return "x,y\n" + "".join(f"{10 + k},{label}\n" for k, label in enumerate(labels))


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        *(("no", "yes"), ("N", "Y"), ("B", "M"), ("False", "True"), ("-", "+")),
        *(("benign", "malignant"), ("not fraud", "fraud"), ("None", "Some")),
        *(("0", "1"), ("-1", "1"), ("2", "4")),
    ],
)
def test_the_positive_class_is_the_one_that_means_yes(read, no, yes):
    data = read(table(yes, no, yes, yes))
    assert (data.y.tolist(), data.classes) == ([1, 0, 1, 1], (no, yes))
    assert f"1 = {yes} (positive, 3 rows" in repr(data)
    flipped = read(table(yes, no, yes, yes), positive=no)
    assert (flipped.y.tolist(), flipped.classes) == ([0, 1, 0, 0], (yes, no))


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        *(("Failed", "Passed"), ("notflu", "flu"), ("healthy", "sick"), ("ham", "spam")),
        *(("No flu", "Flu"), ("FAILED", "passed"), ("unemployed", "employed"), ("cat", "dog")),
    ],
)
def test_the_counts_play_no_part(read, no, yes):
    assert read(table(yes, no, no)).classes == read(table(no, yes, yes)).classes == (no, yes)
    assert read(table(no, no, yes), "y", "x").x.tolist() == [0, 0, 1]


def test_several_classes_keep_the_files_spelling(read):
    data = read(table("severe", "None", "mild", "SEVERE", "", "mild"), "x", "y")
    assert (data.classes, data.y.tolist()) == (("mild", "None", "severe"), [2, 1, 0, 2, 0])


def test_numbers_are_classes_or_a_quantity_on_request(read):
    assert read(table(10, 2, 3, 2)).classes is None
    data = read(table(10, 2, 3, 2), classes=True)
    assert (data.classes, data.y.tolist()) == (("2", "3", "10"), [2, 0, 1, 0])
    data = read(table(2, 4, 4, 2), classes=False)
    assert (data.classes, data.y.tolist()) == (None, [2, 4, 4, 2])


def test_case_spacing_and_gaps(read):
    data = read(table("Yes", " no", "YES ", "", "n/a", "?", "No"))
    assert (data.y.tolist(), data.dropped) == ([1, 0, 1, 0], 3)


def test_the_commonest_spelling_is_shown(read):
    data = read(table("south", "South", "North", "South"))
    assert (data.classes, data.y.tolist()) == (("North", "South"), [1, 1, 0, 1])


def test_a_mistyped_label_is_named_with_its_row(read):
    content = table(*["Yes", "No"] * 6, "Yse", "No")
    with pytest.raises(PlainError, match='"Yse" in row 14'):
        read(content, "x", "y", positive="Yes")
    for several in (True, False):
        with pytest.raises(PlainError, match='"Yse" in row 14'):
            datasets.vet(read(content, "x", "y"), several)


def test_positive_may_be_a_number_or_a_bool(read):
    assert read(table("+1", "-1", "1.0"), positive=-1).y.tolist() == [0, 1, 0]
    frame = pd.DataFrame({"x": [1, 2, 3], "y": pd.array([True, None, False])})
    assert datasets.read(frame).y.tolist() == [1, 0]
    assert datasets.read(frame, positive=False).y.tolist() == [0, 1]


def test_two_prices_are_a_quantity_unless_one_is_called_positive(read):
    data = read(table(400, 330))
    assert (data.y.tolist(), data.classes) == ([400, 330], None)
    assert read(table("$2", "$5", "$2", "$5")).classes is None
    assert read(table(400, 330), positive=330).y.tolist() == [0, 1]


def test_a_two_valued_x_says_which_is_one(read):
    data = read("smokes,age\nyes,50\nno,61\nno,70\n", "smokes", "age")
    assert (data.x.tolist(), data.x_label) == ([1, 0, 0], "smokes (1 = yes, 0 = no)")


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (["yes", "no", "yse"], {"positive": "yes"}, '3 different values, "no", "yes", "yse"'),
        (["yes", "no"], {"classes": False}, "holds words"),
        (np.arange(30) / 2, {"classes": True}, "too many to be classes"),
        (["yes", "yes"], {}, "throughout"),
        (["yes", "no"], {"positive": "maybe"}, '"maybe" is not in "y", which has "no"'),
        ([1, 2, 3], {"positive": 1}, "needs a y with two values"),
    ],
)
def test_faults_are_named(read, labels, options, message):
    with pytest.raises(PlainError, match=message):
        read(table(*labels), "x", "y", **options)
