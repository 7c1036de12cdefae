"""Score a model on examples that it has not seen.

A model here is a function `fit(x, y) -> h`, and `h(x)` predicts. `fit` is handed the training part
alone, so scaling done inside it cannot learn from the rest.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cs229nb._arguments import Array, Count, Inputs, Size, Values, Vector, checked

Fit = Callable[[Array, Array], Callable[[Array], Array]]
Indices = NDArray[np.intp]


@checked
def mean_squared_error(y: Vector, predicted: Vector) -> float:
    """Σ (h − y)² / m, which is 2J."""
    return float(np.mean((predicted - y) ** 2))


@checked
def split(
    y: Vector, shares: Values | None = None, seed: Count = 0, stratify: bool = False
) -> list[Indices]:
    """Deal the rows at random into parts: by default 60% to train, 20% to validate, 20% to test.

    Returns the indices of each part. With `stratify`, each class of y is dealt in those shares.
    """
    shares = np.array([0.6, 0.2, 0.2]) if shares is None else shares
    if shares.ndim != 1 or (shares <= 0).any() or not np.isclose(shares.sum(), 1):
        raise ValueError(f"shares must be positive and add up to 1, but they are {shares}.")
    order = np.random.default_rng(seed).permutation(len(y))
    groups = [order[y[order] == label] for label in np.unique(y)] if stratify else [order]
    part = np.empty(len(y), dtype=int)
    for rows in groups:
        if len(rows) < len(shares):
            kind = f" of class {y[rows[0]]:g}" if stratify else ""
            raise ValueError(f"y has too few rows{kind} for {len(shares)} parts: {len(rows)}.")
        sizes = np.diff(np.round(shares.cumsum() / shares.sum() * len(rows)), prepend=0).astype(int)
        for empty in np.flatnonzero(sizes == 0):  # Every part gets a row, from the largest.
            sizes[[sizes.argmax(), empty]] += [-1, 1]
        part[rows] = np.repeat(np.arange(len(shares)), sizes)
    return [np.flatnonzero(part == i) for i in range(len(shares))]


@checked
def fold_split(m: Size, k: Size, fold: Count) -> tuple[Indices, Indices]:
    """Cut rows 0 … m − 1 into k runs. Run number `fold` validates, and the others train."""
    if not 2 <= k <= m:
        raise ValueError(f"k must be from 2 to the number of rows, {m}, but it is {k}.")
    if fold >= k:
        raise ValueError(f"fold must be from 0 to {k - 1}, but it is {fold}.")
    runs = np.array_split(np.arange(m), k)  # Their lengths differ by one at most.
    validation = runs.pop(fold)
    return np.concatenate(runs), validation


@checked
def folds(m: Size, k: Size, seed: Count = 0) -> list[tuple[Indices, Indices]]:
    """Every `fold_split` of the rows, shuffled first because tables often come sorted."""
    order = np.random.default_rng(seed).permutation(m)
    splits = (fold_split(m, k, fold) for fold in range(k))
    return [(order[training], order[validation]) for training, validation in splits]


@checked
def cross_validate(fit: Fit, x: Inputs, y: Vector, k: Size = 5, seed: Count = 0) -> Array:
    """The mean squared error on each of k folds, of a model fitted to the other k − 1."""
    errors = []
    for training, held_out in folds(len(y), k, seed):
        h = fit(x[training], y[training])
        errors.append(mean_squared_error(y[held_out], h(x[held_out])))
    return np.array(errors)


@checked
def learning_curve(
    fit: Fit, x: Inputs, y: Vector, sizes: Values, k: Size = 5, seed: Count = 0
) -> tuple[Array, Array]:
    """Training and validation error for each size of training set, averaged over k folds."""
    splits = folds(len(y), k, seed)
    most = min(len(training) for training, _ in splits)
    if sizes.ndim != 1 or ((sizes < 1) | (sizes > most) | (sizes % 1 != 0)).any():
        raise ValueError(f"sizes must list whole numbers from 1 to {most}, but they are {sizes}.")
    errors = np.zeros((2, len(sizes)))
    for training, validation in splits:
        for i, size in enumerate(sizes.astype(int)):
            seen = training[:size]
            h = fit(x[seen], y[seen])
            errors[:, i] += [mean_squared_error(y[rows], h(x[rows])) for rows in (seen, validation)]
    return errors[0] / k, errors[1] / k
