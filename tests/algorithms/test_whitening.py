import numpy as np
import pytest
from numpy.testing import assert_allclose

from cs229nb._numerics.whitening import whiten
from cs229nb.features import add_intercept

rng = np.random.default_rng(0)
x = rng.normal([0, 50, -3], [1e-3, 1, 200], size=(30, 3))


@pytest.mark.parametrize("X", [x, add_intercept(x), np.c_[x, np.full(30, -4.0)]])
@pytest.mark.parametrize("penalty", [0, 3])
def test_the_new_columns_are_white_and_predict_alike(X, penalty):
    Z, P, undo = whiten(X, penalty, always_rotate=True)
    assert_allclose(X @ undo, Z, atol=1e-10)
    assert_allclose(Z.T @ Z + P, np.eye(X.shape[1]), atol=1e-8)
    penalised = undo[np.ptp(X, axis=0) > 0]
    assert_allclose(P, penalty * penalised.T @ penalised, atol=1e-12)
