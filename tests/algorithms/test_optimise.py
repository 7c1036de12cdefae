import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import scale

from cs229nb import linear
from cs229nb.features import add_intercept
from cs229nb.optimise import Path, Status, follow, stopping_rule


def repeat(step, theta, end=np.inf):
    theta = np.array(theta, dtype=float)
    while True:
        yield theta
        if theta.max() >= end:
            return Status.CONVERGED
        theta = step(theta)


def test_a_path_holds_the_start_and_every_step():
    path = follow(repeat(lambda theta: theta / 2, [8, 4]), 2)
    assert_array_equal(path.thetas, [[8, 4], [4, 2], [2, 1]])
    assert_array_equal(path.theta, [2, 1])
    assert path.message == "Out of steps after 2 steps."
    assert repr(path) == "<Path: out of steps>"


@pytest.mark.parametrize(
    ("steps", "status"), [(0, "out of steps"), (1, "converged"), (9, "converged")]
)
def test_a_loop_may_end_on_its_last_step(steps, status):
    path = follow(repeat(lambda theta: theta + 1, 0, end=1), steps)
    assert (path.status, path.steps) == (status, min(steps, 1))


def test_the_message_holds_the_advice():
    path = Path(np.zeros(2), Status.CONVERGED, "all is well")
    assert path.message == "Converged after 1 step: all is well."


@pytest.mark.parametrize(
    "step", [lambda t: -10 * t, lambda t: np.exp(1000 * t), lambda t: np.log(-t), lambda t: t / 0]
)
def test_a_runaway_path_is_finite_and_silent(step):
    path = follow(repeat(step, [1, 2]), 10_000)
    assert path.status == "diverged"
    assert np.isfinite(path.thetas**2).all()


@pytest.mark.parametrize(("share", "level"), [(0.9, True), (1.1, False)])
def test_the_rule_is_about_the_gradient_along_the_standardised_columns(share, level):
    rng = np.random.default_rng(0)
    x, y, errors = (
        rng.normal([50, -3], [0.1, 200], (30, 2)),
        rng.normal(size=30),
        rng.normal(size=30),
    )
    errors *= share * 1e-8 * y.std() / np.linalg.norm(add_intercept(scale(x)).T @ errors / 30)
    X = add_intercept(x)
    assert stopping_rule(X, y)(X.T @ errors / 30) == level


def batches(steps, size, **options):
    return np.array(list(itertools.islice(linear.batches(5, size, **options), steps)))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_each_pass_sees_every_example_once(size):
    seen = batches(15, size)
    assert seen.shape == (15, size)
    passes = seen.reshape(-1, 5)
    assert (np.sort(passes) == np.arange(5)).all()
    assert (passes != passes[0]).any()


def test_the_seed_fixes_the_order():
    assert_array_equal(batches(10, 1, seed=1), batches(10, 1, seed=1))
    assert (batches(10, 1, seed=1) != batches(10, 1, seed=2)).any()


def test_decay_and_an_oversized_batch():
    path = linear.stochastic_descent([[1], [1]], [0, 2], 0.6, 3, batch_size=99, decay=0.5)
    assert_allclose(1 - path.thetas[:, 0], np.cumprod([1, 1 - 0.6, 1 - 0.4, 1 - 0.3]))
