import dataclasses

import numpy as np
import pandas as pd
import pytest

from cs229nb import datasets
from cs229nb.datasets import Dataset


def test_lists_columns_and_integers_become_float_arrays():
    data = Dataset([[1], [2], [4]], pd.Series([3, 1, 6]))
    assert (data.x.tolist(), data.y.tolist(), data.x.dtype) == ([1, 2, 4], [3, 1, 6], float)
    assert (data.x_labels, data.y_label, data.classes) == (("x",), "y", None)
    assert Dataset([1, 2], [0, 1]).classes == ("0", "1")


@pytest.mark.parametrize(
    ("x", "y", "words", "message"),
    [
        ([1, np.nan], [1, 2], {}, "x must be finite"),
        ([1, 2], [1, 2, 3], {}, "same length"),
        ([], [], {}, "x is empty"),
        ([1, 2], ["a", "b"], {}, "y must hold only real numbers"),
        ([1, 2], [1, 2], {"x_labels": ["a", "b"]}, "one entry per column"),
        ([1, 2], [1, 2], {"classes": ["a", "b"]}, "y must be 0 to 1"),
    ],
)
def test_bad_input_is_named(x, y, words, message):
    with pytest.raises(ValueError, match=message):
        Dataset(x, y, **words)


def test_it_keeps_its_own_frozen_copy():
    x = np.array([1.0, 2.0])
    data = Dataset(x, x)
    x[0] = 9
    assert data.x[0] == data.y[0] == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        data.x = x


def test_columns_by_name_label_or_position():
    penguins = datasets.load("penguins")
    part = penguins.columns("Body_Mass", "bill depth (mm)", 0)
    assert part.x.tolist() == penguins.x[:, [3, 1, 0]].tolist()
    assert part.columns("bill_depth").x.shape == (342,)
    with pytest.raises(ValueError, match='Did you mean "flipper_length"'):
        penguins.columns("flipper")


def test_rows_by_index_mask_or_slice():
    data = Dataset([1, 2, 3], [0, 1, 7])
    assert data.rows([2, 0]).x.tolist() == [3, 1]
    assert data.rows(data.y < 5).x.tolist() == data.rows(slice(2)).x.tolist() == [1, 2]
    assert data.rows([0, 1]).classes is None
    for bad in ([3], [True], data.y > 9, []):
        with pytest.raises(ValueError, match="rows"):
            data.rows(bad)


def test_a_sample_is_fixed_ordered_and_keeps_a_rare_class():
    data = Dataset(np.arange(10_000), np.arange(10_000) == 4321)
    sample = data.sample(20)
    assert len(sample) == 20
    assert sample.x.tolist() == sorted(set(data.sample(20).x))
    assert sample.x[sample.y == 1].tolist() == [4321]
    assert sample.sample(20) is sample


def test_display():
    assert repr(datasets.load("tumours")) == (
        "tumours: 569 rows\n"
        "  x  mean radius  6.981 to 28.11\n"
        "  y  diagnosis    1 = malignant (positive, 212 rows, 37.3%); 0 = benign (357 rows)"
    )
    assert "2,225 rows (59 rows with a gap dropped)" in repr(datasets.load("co2"))
    assert "and 18 more" in repr(datasets.load("tumours", x=...))
    shown = repr(Dataset([1_700_000_000, 1_700_000_001], [5, 5]))
    assert "1700000000 to 1700000001" in shown
    assert "always 5" in shown
