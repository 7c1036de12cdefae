"""How wrong are these predictions, how sure is that, and which columns do they rest on?"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from cs229nb import metrics
from cs229nb._types import Array, Vector
from cs229nb.datasets import Dataset
from cs229nb.workflow import preparation, waiting
from cs229nb.workflow.candidates import Model

THRESHOLDS = np.r_[0.001, 0.002, 0.005, np.arange(1, 100) / 100, 0.995, 0.998, 0.999]


def losses(y: Vector, predicted: Array) -> Vector:
    """For each row, the squared miss; or for classes, −log of the true class's probability."""
    if predicted.ndim == 1:
        return (predicted - y) ** 2
    return -np.log(predicted[np.arange(len(y)), y.astype(int)].clip(1e-9))


def typical(y: Vector, predicted: Array) -> float:
    """The mean of `losses`. For a quantity it is the root of that, in the units of y."""
    error = float(losses(y, predicted).mean())
    return error**0.5 if predicted.ndim == 1 else error


def margins(row_losses: Mapping[str, Vector]) -> dict[str, float]:
    """How far each candidate's mean loss may lie above the lowest by luck: a standard error.

    It is that of the row-by-row difference from the best. So a row that every candidate misses
    badly widens no margin, and cannot make the baseline tie.
    """
    best = min(row_losses.values(), key=np.mean)
    rounding = 1e-12 * next(iter(row_losses.values())).mean()
    return {
        name: (loss - best).std() / np.sqrt(len(best)) + rounding
        for name, loss in row_losses.items()
    }


def best_threshold(y: Vector, scores: Vector) -> float:
    """The nearest to 0.5 of the thresholds that tie for the best F₁, averaged over the classes."""

    def mean_f1(flagged: Array) -> float:
        return (metrics.confusion(y, flagged).f1 + metrics.confusion(1 - y, 1 - flagged).f1) / 2

    f1s = np.nan_to_num([mean_f1(scores >= threshold) for threshold in THRESHOLDS])
    margin = np.sqrt(f1s.max() * (1 - f1s.max()) / len(y))  # the standard error of a share
    tied = THRESHOLDS[f1s >= f1s.max() - margin]
    return float(tied[abs(tied - 0.5).argmin()])


def share_range(hits: int, misses: int) -> Vector:
    """Where the true share of hits probably lies: the middle 95% of a coin's posterior."""
    draws = np.random.default_rng(0).beta(hits + 1, misses + 1, 100_000)  # from a flat prior
    return np.quantile(draws, [0.025, 0.975])


def miss_range(squares: Vector) -> Vector:
    """Where the true typical miss probably lies: two standard errors each way, then the root."""
    doubt = 2 * squares.std() / np.sqrt(len(squares))
    return np.sqrt([max(squares.mean() - doubt, 0), squares.mean() + doubt])


def when_shuffled(model: Model, data: Dataset) -> Vector:
    """For each column of the table, how much `typical` rises when it alone is shuffled."""
    data, rng = data.sample(2000), np.random.default_rng(0)
    blocks = preparation.blocks(model.recipes, data.inputs)
    x, ends = np.hstack(blocks), np.cumsum([block.shape[1] for block in blocks])
    repeats = np.clip(min(2000 // len(x), 200_000 // x.size), 1, 20)  # Few rows need many shuffles.
    x, y = np.tile(x, (repeats, 1)), np.tile(data.y, repeats)
    before, rises = typical(y, model.h(x)), []
    for end, block in waiting.bar(list(zip(ends, blocks, strict=True)), "Shuffling", data):
        own = slice(end - block.shape[1], end)
        x[:, own] = rng.permutation(x[:, own])
        rises.append(typical(y, model.h(x)) - before)
        x[:, own] = np.tile(block, (repeats, 1))
    return np.array(rises)
