import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from cs229nb.selection import forward_selection


@pytest.mark.parametrize("seed", range(3))
def test_against_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(60, 6))
    y = x @ [0, 1, 0, 0, -4, 0] + rng.normal(size=60)
    chosen, errors = forward_selection(x[:40], y[:40], x[40:], y[40:])
    cv = [(np.arange(40), np.arange(40, 60))]
    oracle = SequentialFeatureSelector(
        LinearRegression(), tol=1e-12, cv=cv, scoring="neg_mean_squared_error"
    ).fit(x, y)
    assert chosen[:2] == [4, 1]
    assert sorted(chosen) == list(oracle.get_support(indices=True))
    predicted = LinearRegression().fit(x[:40, chosen], y[:40]).predict(x[40:, chosen])
    assert errors[-1] == pytest.approx(mean_squared_error(y[40:], predicted))
    assert errors[0] == pytest.approx(np.mean((y[40:] - y[:40].mean()) ** 2))


def test_copies_constants_and_rounding_earn_no_place():
    t = np.linspace(0.1, 2, 12)
    x, y = np.c_[np.ones(12), t, t, np.sin(9 * t)], 3 * t + 1
    chosen, errors = forward_selection(x[::2], y[::2], x[1::2], y[1::2])
    assert chosen == [1]
    assert len(errors) == 2


def test_mismatched_validation_rows_are_refused():
    with pytest.raises(ValueError, match="x_valid"):
        forward_selection([1, 2, 3], [1, 2, 3], [1, 2], [1])
