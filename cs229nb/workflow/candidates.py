"""The course's methods, all in one form: `fit(x, y)` returns h, and `h(queries)` predicts.

x is a prepared matrix. For a quantity, h gives a number for each row. For k classes, it gives k
probabilities for each row.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cs229nb import features, linear, logistic, lwr, multiclass
from cs229nb._numerics.blocks import blocks
from cs229nb._numerics.whitening import whiten
from cs229nb._types import Array, Indices, Matrix, Vector
from cs229nb.datasets import Dataset, Input
from cs229nb.workflow import preparation

Hypothesis = Callable[[Matrix], Array]
Fit = Callable[[Matrix, Vector], Hypothesis]

MOST_PRODUCTS = 66  # what degree 2 makes of 10 columns
MOST_FOR_NEWTON = 60_000  # classes × columns², which is what a step costs for each row
MOST_FOR_LWR = 2000  # It visits every training row for every prediction.


def mean(x: Matrix, y: Vector) -> Hypothesis:
    """The baseline for a quantity: the mean of y, whatever x is."""
    return lambda queries: np.full(len(queries), y.mean())


def shares(x: Matrix, y: Vector, k: int) -> Hypothesis:
    """The baseline for k classes: each one's share of the rows, whatever x is."""
    counts = np.bincount(y.astype(int), minlength=k)
    return lambda queries: np.tile(counts / len(y), (len(queries), 1))


def ridge(x: Matrix, y: Vector, penalty: float) -> Hypothesis:
    """Least squares with a penalty λ. With λ = 0 it is the line."""
    theta = linear.ridge(features.add_intercept(x), y, penalty)
    return lambda queries: features.add_intercept(queries) @ theta


def _ascend(X: Matrix, Y: Matrix, penalty: float) -> Matrix:
    """One-vs-all for many columns or classes, with a column of Y and of θ for each class.

    It is Newton's method with h(1 − h) held at its largest, ¼. Then one inverse serves every class
    and step. Such steps fall short, so each also carries on in the direction of the last.
    """
    Z, P, undo = whiten(X, penalty)
    inverse = np.linalg.inv(Z.T @ Z / 4 + P)
    thetas = before = np.zeros((len(P), Y.shape[1]))
    for step in range(50):  # enough for λ ≥ 1; a smaller λ overfits a little less than it would
        ahead = thetas + step / (step + 3) * (thetas - before)
        gradient = Z.T @ (Y - logistic.sigmoid(Z @ ahead)) - P @ ahead
        before, thetas = thetas, ahead + inverse @ gradient
    return undo @ thetas


def classifier(x: Matrix, y: Vector, k: int, penalty: float) -> Hypothesis:
    """Logistic regression with a penalty λ; one-vs-all if there are more than two classes."""
    present, labels = np.unique(y.astype(int), return_inverse=True)  # A fold may lack a class.
    X = features.add_intercept(x)
    if len(present) == 1:
        return shares(x, y, k)
    if k * x.shape[1] ** 2 > MOST_FOR_NEWTON:
        thetas = _ascend(X, np.eye(len(present))[labels], penalty)
    elif len(present) == 2:  # The second fit would only be the first, negated.
        thetas = np.outer(logistic.fit(X, labels.astype(float), penalty).theta, [-1, 1])
    else:
        thetas = multiclass.one_vs_all(X, labels, penalty)

    def h(queries: Matrix) -> Matrix:
        return (
            multiclass.probabilities(features.add_intercept(queries), thetas) @ np.eye(k)[present]
        )

    return h


def correlations(a: Array, b: Array) -> Matrix:
    """Row i, column j is the correlation of column i of a with column j of b; 0 for a constant."""
    a, b = (features.standardise(columns).reshape(len(columns), -1) for columns in (a, b))
    return a.T @ b / len(a)


def strongest(x: Matrix, y: Vector, count: int, k: int = 0) -> Indices:
    """The `count` columns that, plain or squared, correlate most with y or one of k classes."""
    x, y = x[:: 1 + len(x) // 20_000], y[:: 1 + len(x) // 20_000]
    targets = np.eye(k)[y.astype(int)] if k else y
    strength = np.maximum(abs(correlations(targets, x)), abs(correlations(targets, x**2)))
    return np.argsort(-strength.max(axis=0).round(6), kind="stable")[:count]


def _nearest(x: Matrix, queries: Matrix) -> Indices:
    """For each query, the five rows of x that are nearest to it."""
    count, lengths = min(5, len(x)), np.sum(x**2, axis=1)
    distances = (lengths - 2 * queries[block] @ x.T for block in blocks(len(queries), len(x)))
    return np.vstack([each.argpartition(count - 1)[:, :count].copy() for each in distances])


def curved(x: Matrix, y: Vector, straight: Fit, degree: int, k: int = 0) -> Hypothesis:
    """The fit `straight`, given also the products of up to `degree` of the strongest columns.

    In a gap between the rows, or past their end, a polynomial can swing wildly. Where the rows do
    not pin it down, it is kept within its values at the nearest of them.
    """
    count = max(n for n in range(1, 11) if math.comb(n + degree, degree) <= MOST_PRODUCTS)
    chosen = strongest(x, y, count, k)
    products = features.products(x[:, chosen], degree)
    centre, spread = features.mean_and_spread(products)

    def widen(rows: Matrix, products: Matrix) -> Matrix:
        new = slice(1 + len(chosen), None)  # less 1, and the columns themselves
        return np.hstack([rows, ((products - centre) / spread)[:, new]])

    h = straight(wide := widen(x, products), y)
    fitted, targets = h(wide), np.eye(k)[y.astype(int)] if k else y
    noise, signal = np.mean((fitted - targets) ** 2), np.mean(targets.var(axis=0))
    inverse = np.linalg.pinv(np.linalg.qr(products / spread, mode="r"), 1e-12)

    def tamed(queries: Matrix) -> Array:
        products = features.products(queries[:, chosen], degree)
        predicted = h(widen(queries, products))
        leverage = np.sum((products / spread @ inverse) ** 2, axis=1)
        doubt = leverage * noise  # the variance of a least-squares prediction
        loose = doubt > max(noise, signal / 10)
        near = fitted[_nearest(x[:, chosen], queries[loose][:, chosen])]
        predicted[loose] = predicted[loose].clip(near.min(axis=1), near.max(axis=1))
        return predicted / predicted.sum(axis=1, keepdims=True) if k else predicted

    return tamed


def local(x: Matrix, y: Vector, tau: float) -> Hypothesis:
    """LWR on the three strongest columns, since with many columns nothing is near anything."""
    chosen = strongest(x, y, 3)
    rows = np.random.default_rng(0).permutation(len(y))[:MOST_FOR_LWR]
    x, y = x[rows][:, chosen], y[rows]

    def h(queries: Matrix) -> Vector:
        z = queries[:, chosen]
        predicted, near = lwr.predict(x, y, z, tau), _nearest(x, z)
        # With few rows under the bell a local line can run wild, so it is kept within their y.
        loose = np.linalg.norm(x[near] - z[:, None], axis=2).max(axis=1) > tau
        kept = predicted.clip(y[near].min(axis=1), y[near].max(axis=1))
        return np.where(loose, kept, predicted.clip(y.min(), y.max()))

    return h


def for_a_quantity(m: int, n: int) -> dict[str, Fit]:
    """The candidates for m rows of n columns, the simplest first."""
    fits: dict[str, Fit] = {"the mean": mean}
    penalty: float
    for penalty in [1000, 100, 10, 1] if n > 1 else []:
        fits[f"ridge, λ = {penalty}"] = partial(ridge, penalty=penalty)
    fits["the line"] = line = partial(ridge, penalty=0)
    if n <= 2:
        for degree in [2, 3, 4, 5, 6, 8]:
            if math.comb(n + degree, degree) <= m / 2:
                fits[f"degree {degree}"] = partial(curved, straight=line, degree=degree)
    else:
        for degree, penalty in [(2, 100), (2, 10), (2, 0.1), (3, 10), (3, 0.1)]:
            fit = partial(curved, straight=partial(ridge, penalty=penalty), degree=degree)
            fits[f"degree {degree}, λ = {penalty}"] = fit
    for tau in [1, 0.5, 0.2] if n > 1 else [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01]:
        fits[f"LWR, τ = {tau}"] = partial(local, tau=tau)
    return fits


def for_classes(k: int, n: int) -> dict[str, Fit]:
    """The candidates for k classes and n columns, the simplest first."""
    fits: dict[str, Fit] = {"the class shares": partial(shares, k=k)}
    for penalty in [100, 10, 1, 0.1, 0.01]:
        fits[f"straight, λ = {penalty}"] = partial(classifier, k=k, penalty=penalty)
    higher = [(4, 1), (6, 1), (6, 0.01)] if n <= 2 else []
    for degree, penalty in [(2, 10), (2, 1), (2, 0.01), (3, 1), *higher]:
        straight = partial(classifier, k=k, penalty=penalty)
        fits[f"degree {degree}, λ = {penalty}"] = partial(
            curved, straight=straight, degree=degree, k=k
        )
    return fits


def suited_to(data: Dataset) -> dict[str, Fit]:
    """The candidates for this table, by name. The baseline is first."""
    n = preparation.width(data.inputs)
    return for_classes(len(data.classes), n) if data.classes else for_a_quantity(len(data), n)


def affordable(data: Dataset, fits: int = 1) -> Dataset:
    """`data`, or a random sample if so many fits to all of it would take too long."""
    k = len(data.classes or ())
    numbers = min(150e6 / (fits * (k if k > 2 else 1)), 12e6)  # for time, and for memory
    columns = preparation.width(data.inputs) + MOST_PRODUCTS
    return data.sample(max(int(numbers / columns), 1500))


@dataclass(frozen=True)
class Model:
    """Recipes and a hypothesis, learnt together. Call it with a table's columns."""

    recipes: list[preparation.Recipe]
    h: Hypothesis

    def __call__(self, inputs: Sequence[Input]) -> Array:
        starts = range(0, len(inputs[0].values), 10_000)  # in pieces, to spare memory
        pieces = ([column.rows(slice(i, i + 10_000)) for column in inputs] for i in starts)
        return np.concatenate([self.h(preparation.apply(self.recipes, rows)) for rows in pieces])


def train(fit: Fit, data: Dataset) -> Model:
    """Learn the recipes, and then h, from the rows of `data`."""
    recipes = preparation.learn(data.inputs)
    return Model(recipes, fit(preparation.apply(recipes, data.inputs), data.y))
