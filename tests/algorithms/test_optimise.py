import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from cs229nb.optimise import Status, distance_from, iterate, stochastic


def test_a_path_holds_the_start_and_every_step():
    path = iterate(lambda theta: theta / 2, [8, 4], 2)
    assert_array_equal(path.thetas, [[8, 4], [4, 2], [2, 1]])
    assert_array_equal(path.theta, [2, 1])
    assert path.status == "out of steps"
    assert path.message == "Out of steps after 2 steps."
    assert repr(path) == "<Path: out of steps>"


def test_no_steps():
    assert_array_equal(iterate(lambda theta: 1 / 0, [3], 0).thetas, [[3]])


def test_a_verdict_ends_the_path_with_its_advice():
    def verdict(theta):
        return Status.CONVERGED if theta >= 1 else None

    path = iterate(lambda theta: theta + 1, 0, 9, verdict, {Status.CONVERGED: "all is well"})
    assert path.message == "Converged after 1 step: all is well."


@pytest.mark.parametrize(
    "step", [lambda t: -10 * t, lambda t: np.exp(1000 * t), lambda t: np.log(-t), lambda t: t / 0]
)
def test_a_runaway_path_is_finite_and_silent(step):
    path = iterate(step, [1, 2], 10_000)
    assert path.status == "diverged"
    assert np.isfinite(path.thetas**2).all()


def test_a_step_that_works_in_place_spoils_nothing():
    def step(theta):
        theta += 1
        return theta

    start = np.zeros(1)
    assert_array_equal(iterate(step, start, 2).thetas, [[0], [1], [2]])
    assert start == 0


def test_distance_is_between_predictions():
    X, best, theta = np.array([[1, 2], [1, 5], [1, -3]]), np.array([1, 2]), np.array([0.5, -1])
    expected = np.sqrt(np.mean((X @ theta - X @ best) ** 2))
    assert distance_from(best, X)(theta) == pytest.approx(expected)


def batches(steps, **options):
    """The examples and the α that each step of a stochastic run on five examples sees."""
    seen, alphas = [], []

    def step(X, y, theta, alpha):
        assert_array_equal(X[:, 0], y)
        seen.append(list(y))
        alphas.append(alpha)
        return theta

    iterate(stochastic(step, np.c_[0:5], np.arange(5), 0.6, **options), [0], steps)
    return np.array(seen), alphas


@pytest.mark.parametrize("size", [1, 2, 3])
def test_each_pass_sees_every_example_once(size):
    seen, _ = batches(15, batch_size=size)
    assert seen.shape == (15, size)
    passes = seen.reshape(-1, 5)
    assert (np.sort(passes) == np.arange(5)).all()
    assert (passes != passes[0]).any()


def test_an_oversized_batch_is_the_whole_set():
    assert_array_equal(batches(1, batch_size=99)[0], [np.arange(5)])


def test_decay():
    assert_allclose(batches(3, decay=0.5)[1], [0.6, 0.4, 0.3])


def test_the_seed_fixes_the_order():
    assert_array_equal(batches(10, seed=1)[0], batches(10, seed=1)[0])
    assert (batches(10, seed=1)[0] != batches(10, seed=2)[0]).any()
