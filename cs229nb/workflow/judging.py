"""How wrong are these predictions, how sure is that, and which columns do they rest on?"""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from cs229nb import metrics
from cs229nb._types import Array, Indices, Vector
from cs229nb.datasets import Dataset
from cs229nb.workflow import preparation, waiting
from cs229nb.workflow.candidates import Model

NO_RANGE = "these test rows cannot give a range, and the true miss may be far larger"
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


def standard_error(values: Vector, source: Indices | None = None) -> float:
    """How far the mean of `values` is off by luck. The rows of one source share their luck."""
    source = np.arange(len(values)) if source is None else source
    return float(np.linalg.norm(np.bincount(source, values - values.mean())) / len(values))


def margins(row_losses: Mapping[str, Vector], source: Indices | None = None) -> dict[str, float]:
    """How far each candidate's mean loss may lie above the lowest by luck: a standard error.

    It is that of the row-by-row difference from the best. So a row that every candidate misses
    badly widens no margin, and cannot make the baseline tie.
    """
    best = min(row_losses.values(), key=np.mean)
    rounding = 1e-12 * next(iter(row_losses.values())).mean()
    return {
        name: standard_error(loss - best, source) + rounding for name, loss in row_losses.items()
    }


def best_threshold(y: Vector, scores: Vector) -> float:
    """The nearest to 0.5 of the thresholds that tie for the best F₁, averaged over the classes."""

    def mean_f1(flagged: Array) -> float:
        return (metrics.confusion(y, flagged).f1 + metrics.confusion(1 - y, 1 - flagged).f1) / 2

    f1s = np.nan_to_num([mean_f1(scores >= threshold) for threshold in THRESHOLDS])
    margin = np.sqrt(f1s.max() * (1 - f1s.max()) / len(y))  # the standard error of a share
    tied = THRESHOLDS[f1s >= f1s.max() - margin]
    return float(tied[abs(tied - 0.5).argmin()])


def share_range(hits: float, misses: float, source: Indices | None = None) -> tuple[float, float]:
    """Where the true share of hits probably lies: the middle 95% of a coin's posterior.

    The rows of one source count as one toss.
    """
    size = 1 if source is None else np.bincount(source)[source].mean()
    draws = np.random.default_rng(0).beta(hits / size + 1, misses / size + 1, 100_000)  # flat prior
    low, high = np.quantile(draws, [0.025, 0.975]).tolist()
    return low if hits else 0.0, high if misses else 1.0


def miss_range(
    squares: Vector, source: Indices | None = None, contest: tuple[Vector, Indices] | None = None
) -> tuple[float, float] | None:
    """Where the true typical miss probably lies, or None if these test rows cannot tell.

    A mean of squares is the true mean times a factor of luck, which is close to gamma distributed.
    A few test rows often lack the rare large misses that make the luck uneven. So `contest`, the
    same candidate's held-out squares and their sources, may widen the range.
    """
    source = np.arange(len(squares)) if source is None else source
    samples = [(squares, source), contest or (squares, source)]
    if not (largest := max(sample.mean() for sample, _ in samples)):
        return 0.0, 0.0
    tested, seen = (whose.max() + 1 for _, whose in samples)
    unevenness = max(  # the variance of one source's mean square, over that mean²
        (whose.max() + 1) * (standard_error(sample, whose) / sample.mean()) ** 2
        for sample, whose in samples
        if sample.any()
    )
    # Gaussian noise gives ½ a row. No more is believed, nor more than ½ for each source seen.
    shape = min(tested / max(unevenness, 1e-9), len(squares) / 2, (tested + seen) / 2)
    if shape < 1:  # The top of the range would be over six times the score.
        return None
    luck = np.random.default_rng(0).gamma(shape, 1 / shape, 100_000)
    low, high = np.quantile(luck, [0.025, 0.975])
    return math.sqrt(squares.mean() / high), math.sqrt(largest / low)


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
