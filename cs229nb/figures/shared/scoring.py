"""A classifier's scores on held-out rows, and the picture of a threshold cutting through them."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from cs229nb import features, logistic, metrics, validation
from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import DATA, ERROR, INK
from cs229nb.figures.suitable import rounded, usable
from cs229nb.figures.words import number, only_if
from cs229nb.live import Control, Drag, font_families, stops
from cs229nb.optimise import Status

SUREST = 1e-4  # A score nearer than this to 0 or 1 is drawn at the end of the axis.
RUNGS = (0.5, 0.1, 0.9, 0.01, 0.99, 0.001, 0.999, 0.03, 0.3, 0.7, 0.003, 0.4, 0.6)
PALE, STRONG = 0.16, 0.5  # the tints of what is predicted negative and positive
# For each count of a confusion matrix: the predicted class, the real class, and its name.
OUTCOMES = {
    "fn": (0, 1, "false negative"),
    "tp": (1, 1, "true positive"),
    "tn": (0, 0, "true negative"),
    "fp": (1, 0, "false positive"),
}


def log_odds(score: Array | float) -> Array:
    """The θᵀx that gives this score. The axis of scores is even in these."""
    score = np.clip(score, SUREST, 1 - SUREST)
    return np.log(score / (1 - score))


@dataclass(frozen=True, eq=False)
class Scored:
    """The labels and scores of held-out rows, with the names of the two classes."""

    y: Array
    scores: Array
    negative: str
    positive: str
    note: str

    def at(self, threshold: float) -> metrics.Confusion:
        return metrics.confusion(self.y, (self.scores >= threshold).astype(float))

    @property
    def headings(self) -> list[str]:
        """The classes' names, negative first, if they are short enough to head a column."""
        names = [self.negative, self.positive]
        return names if max(map(len, names)) <= 11 else ["negative", "positive"]

    @property
    def reach(self) -> tuple[float, float]:
        """The ends of the axis of scores, in log-odds."""
        return style.limits(log_odds(self.scores), [-1, 1], margin=0.02)

    def thresholds(self, start: float) -> Control:
        """A slider that moves evenly along the axis of scores, on round numbers."""
        even = logistic.sigmoid(np.linspace(*self.reach, 120))
        near = [rounded(s, 2) if s < 0.5 else round(1 - rounded(1 - s, 2), 9) for s in even]
        return stops([0.0, *near, 0.5, 1.0], start, label="threshold")


def held_out(data: Dataset) -> Scored:
    """Fit logistic regression to half of each class, and score the other half."""
    data, _ = usable(data, features=None, classes=True, rows=4, most=sys.maxsize)
    assert data.classes
    for k, words in enumerate(data.classes):
        if (data.y == k).sum() < 2:
            raise PlainError(
                f"Only one row is “{words}”, but this figure needs two of each class: "
                "one to learn from and one to test on."
            )
    training, test = validation.split(data.y, np.array([0.5, 0.5]), stratify=True)
    X = features.add_intercept(data.x)
    path = logistic.fit(X[training], data.y[training])
    note = " The training rows are separable, so the scores rank but are not probabilities."
    scores = logistic.sigmoid(X[test] @ path.theta)
    negative, positive = data.classes
    separable = path.status == Status.SEPARABLE
    return Scored(data.y[test], scores, negative, positive, only_if(separable, note))


def threshold_panels(
    histograms: Axes, matrix: Axes, scored: Scored
) -> Callable[[float], metrics.Confusion]:
    """The scores beside their confusion matrix. Returns what draws a threshold and counts at it."""
    cut, write = _score_panel(histograms, scored), _matrix_panel(matrix, scored)

    def draw(threshold: float) -> metrics.Confusion:
        counts = scored.at(threshold)
        cut(threshold)
        write(counts)
        return counts

    return draw


def drag_threshold(drag: Drag, _: object) -> dict[str, float]:
    """The threshold under the pointer, on the panel of histograms."""
    return {"threshold": float(logistic.sigmoid(np.array(drag.x)))}


def _score_panel(ax: Axes, scored: Scored) -> Callable[[float], None]:
    """Histograms of the scores, positives up and negatives down. Returns what draws the cut."""
    low, high = scored.reach
    edges = np.linspace(low, high, int(np.clip(math.sqrt(len(scored.y)), 16, 48)) + 1)
    x, sides = np.repeat(edges, 2)[1:-1], []
    for k, way, color in ((1, 1, ERROR), (0, -1, DATA)):
        counts, _ = np.histogram(log_odds(scored.scores[scored.y == k]), edges)
        height = way * np.repeat(counts / counts.sum(), 2)
        marks.shade(ax, x, 0, height, color, PALE)
        marks.line(ax, x, height, color, linewidth=1.1)
        sides.append((height, color))
    top = 1.08 * max(abs(height).max() for height, _ in sides)
    ticks: list[float] = []
    for score in RUNGS:  # the roundest first, while there is room
        gaps = abs(log_odds(np.array(ticks)) - log_odds(score))
        if low <= log_odds(score) <= high and (gaps > (high - low) / 10.5).all():
            ticks.append(score)
    ax.set(xlim=(low, high), ylim=(-top, top))
    ax.set_xticks(log_odds(np.array(ticks)), [number(score, 4) for score in ticks])
    rows = [f"really\n{words}" for words in scored.headings[::-1]]
    ax.set_yticks([top / 2, -top / 2], rows, parse_math=False, family=font_families())
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    style.name(ax, title="score h(x): a histogram of each class")

    def draw(threshold: float) -> None:
        cut = float(np.clip(log_odds(threshold), low, high))
        for height, color in sides:
            marks.shade(ax, np.maximum(x, cut), 0, height, color, (STRONG - PALE) / (1 - PALE))
        marks.upright(ax, cut, INK, linewidth=2, clip_on=False, zorder=5)

    return draw


def _matrix_panel(ax: Axes, scored: Scored) -> Callable[[metrics.Confusion], None]:
    """The confusion matrix, laid out as the histograms are. Returns what writes the counts."""
    ax.set(xlim=(0, 2), ylim=(0, 2))
    for column, row, words in OUTCOMES.values():
        color, tint = (DATA, ERROR)[row], (PALE, STRONG)[column]
        marks.shade(ax, column + np.array([0.015, 0.985]), row + 0.02, row + 0.98, color, tint)
        marks.label(ax, column + 0.5, row + 0.27, words, ha="center", size=10)
    for axis, verb in ((ax.xaxis, "predicted"), (ax.yaxis, "really")):
        headings = [f"{verb}\n{words}" for words in scored.headings]
        axis.set_ticks([0.5, 1.5], headings, parse_math=False, family=font_families())
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    style.name(ax, title="confusion matrix")

    def draw(counts: metrics.Confusion) -> None:
        for field, (column, row, _) in OUTCOMES.items():
            words = f"{getattr(counts, field):,}"
            marks.label(ax, column + 0.5, row + 0.62, words, ha="center", size=16, weight="bold")

    return draw
