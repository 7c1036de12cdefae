"""Each fit calls the very formulas that its notebook shows, and never peeks at the answer."""

from unittest import mock

import numpy as np
import pytest

from cs229nb import (
    features,
    linear,
    logistic,
    lwr,
    newton,
    perceptron,
    source,
    unsupervised,
    validation,
)

rng = np.random.default_rng(0)
x = rng.normal(size=50)
X, y = features.add_intercept(x), x + rng.normal(size=50)
labels = y > 0

FITS = {
    "gradient_descent": (
        lambda: linear.gradient_descent(X, y, 0.5),
        linear,
        "descent_step gradient",
    ),
    "stochastic_descent": (lambda: linear.stochastic_descent(X, y, 0.1, 9), linear, "descent_step"),
    "polynomial_fit": (lambda: linear.polynomial_fit(x, y, 3), linear, "ridge"),
    "gradient_ascent": (
        lambda: logistic.gradient_ascent(X, labels, 3),
        logistic,
        "ascent_step gradient sigmoid",
    ),
    "fit": (lambda: logistic.fit(X, labels), logistic, "gradient hessian log_likelihood sigmoid"),
    "predict": (lambda: lwr.predict(x, y, [0.5], 1), lwr, "weights _weighted_fit"),
    "leave_one_out": (lambda: lwr.leave_one_out(x, y, 1), lwr, "weights _weighted_fit"),
    "smoother": (lambda: lwr.smoother(x, [0.5], 1), lwr, "weights"),
    "find_root": (lambda: newton.find_root(np.sin, np.cos, 3), newton, "step"),
    "perceptron": (lambda: perceptron.fit(X, labels, steps=5), perceptron, "step"),
    "kmeans": (lambda: unsupervised.kmeans(x, 2), unsupervised, "kmeans_step nearest_centre"),
    "folds": (lambda: validation.folds(50, 5), validation, "fold_split"),
}


@pytest.mark.parametrize(("run", "module", "formulas"), FITS.values(), ids=FITS)
def test_a_fit_calls_its_formulas(run, module, formulas):
    for formula in formulas.split():
        with mock.patch.object(module, formula, wraps=getattr(module, formula)) as spy:
            run()
        assert spy.called, formula


@pytest.mark.parametrize("name", ["gradient_descent", "gradient_ascent"])
def test_a_run_converges_without_solving_for_the_answer(name, monkeypatch):
    for solver in ("solve", "lstsq", "inv", "pinv"):
        monkeypatch.delattr(np.linalg, solver)
    assert FITS[name][0]().status == "converged"


def test_a_listing_is_the_formula_without_its_input_check():
    assert source.listing(linear.gradient).splitlines() == [
        "def gradient(X, y, theta):",
        '    """∇J(θ) = Xᵀ(Xθ − y) / m."""',
        "    return X.T @ (X @ theta - y) / len(y)",
    ]
