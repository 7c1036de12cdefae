"""Two tables with named columns give the answer of their arrays, or are refused."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from cs229nb import features, linear, logistic, lwr, selection, unsupervised

rng = np.random.default_rng(0)
OLD, NEW, Y = rng.normal(size=(30, 3)), rng.normal(size=(4, 3)), rng.normal(size=30)


MEETINGS = {
    "lwr.predict": lambda old, new: lwr.predict(old, Y, new, 2),
    "lwr.local_lines": lambda old, new: lwr.local_lines(old, Y, new, 2)[1],
    "standardise": lambda old, new: features.standardise(new, training=old),
    "forward_selection": lambda old, new: selection.forward_selection(old, Y, new, Y[:4])[1],
    "nearest_centre": unsupervised.nearest_centre,
    "kmeans_step": unsupervised.kmeans_step,
    "distortion": unsupervised.distortion,
    "kmeans": lambda old, new: unsupervised.kmeans(old, 4, start=new).thetas,
    "log_likelihoods": lambda old, new: logistic.log_likelihoods(old, Y > 0, new),
}
each_meeting = pytest.mark.parametrize("meet", MEETINGS.values(), ids=MEETINGS)


@each_meeting
@pytest.mark.parametrize("names", [["area", "rooms", "age"], [0, 1, 2], [3, 1, 2]])
def test_only_the_same_names_in_the_same_order_pass(meet, names):
    old, new = pd.DataFrame(OLD, columns=names), pd.DataFrame(NEW, columns=names)
    same, *others = map(list, permutations(names))
    assert meet(old, new[same]) == pytest.approx(meet(OLD, NEW))
    for wrong in [*(new[order] for order in others), new.rename(columns={names[2]: 9})]:
        with pytest.raises(ValueError, match="same columns in the same order"):
            meet(old, wrong)


@each_meeting
@pytest.mark.parametrize("unnamed", [np.asarray, pd.DataFrame])
def test_a_table_with_no_names_goes_by_position(meet, unnamed):
    old, new = (pd.DataFrame(values, columns=list("abc")) for values in (OLD, NEW))
    assert meet(old, unnamed(NEW)) == pytest.approx(meet(OLD, NEW))
    assert meet(unnamed(OLD), new) == pytest.approx(meet(OLD, NEW))


@pytest.mark.parametrize(
    "meet",
    [
        lambda x, row: lwr.predict(x, Y, row, 2),
        linear.hypothesis,
        lambda X, theta: linear.descent_step(X, Y, theta, 0.1),
        lambda X, theta: logistic.ascent_step(X, Y > 0, theta, 0.1),
    ],
)
def test_a_series_names_the_columns_of_a_lone_query_or_a_theta(meet):
    old, row = pd.DataFrame(OLD, columns=list("abc")), pd.Series(NEW[0], list("abc"))
    assert meet(old, row) == pytest.approx(meet(OLD, NEW[0]))
    with pytest.raises(ValueError, match="same columns in the same order"):
        meet(old, row[::-1])


def test_the_index_of_a_lone_column_names_rows_and_is_not_compared():
    old, new = pd.DataFrame({"area": OLD[:, 0]}), pd.Series(NEW[:, 0], list("abcd"))
    assert_array_equal(lwr.predict(old, Y, new, 2), lwr.predict(OLD[:, 0], Y, NEW[:, 0], 2))
