import numpy as np
import pytest
from numpy.testing import assert_allclose

from cs229nb.features import add_intercept
from cs229nb.whitening import principal_axes, whiten

rng = np.random.default_rng(0)
x = rng.normal([0, 50, -3], [1e-3, 1, 200], size=(30, 3))


@pytest.mark.parametrize("X", [x, add_intercept(x), np.c_[x, np.full(30, -4.0)]])
@pytest.mark.parametrize("penalty", [0, 3])
def test_the_new_columns_are_white_and_predict_alike(X, penalty):
    Z, to_theta, shrink = whiten(X, penalty)
    assert_allclose(X @ to_theta, Z, atol=1e-10)
    assert_allclose(Z.T @ Z + shrink.T @ shrink, np.eye(X.shape[1]), atol=1e-8)


@pytest.mark.parametrize("smallest", [0.5, 1e-4, 1e-11])
def test_principal_axes_keeps_small_singular_values(smallest):
    U, V = np.linalg.qr(rng.normal(size=(20, 3)))[0], np.linalg.qr(rng.normal(size=(3, 3)))[0]
    matrix = U * [smallest, 1, 2] @ V.T
    lengths, axes = principal_axes(matrix[:17], matrix[17:])
    assert_allclose(lengths, [smallest, 1, 2], rtol=1e-4)
    assert_allclose(abs(axes.T @ V), np.eye(3), atol=1e-9)
