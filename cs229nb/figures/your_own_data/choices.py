"""The choices made by cross-validation: a candidate, and a threshold."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cs229nb import logistic
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared import scoring
from cs229nb.figures.style import ERROR, FIT, TRUTH
from cs229nb.figures.words import ARROWHEADS, count, number, only_if
from cs229nb.figures.your_own_data import panels
from cs229nb.live import Explorer, slider
from cs229nb.workflow import judging


def _league(ax: Axes, names: list[str], errors: Array, doubts: Array, classes: bool) -> Array:
    """A row for each candidate: its error (for a quantity, the root), and a bar for the doubt.

    Returns where each dot stands. An error that is only rounding is put near the left edge.
    """
    rows, best = np.arange(len(names)), errors.argmin()
    ends = np.array([errors - doubts, errors, errors + doubts])
    low, middle, high = ends.clip(1e-12 * errors[0] or 1e-300) ** (1 if classes else 0.5)
    left, right = max(low[best], middle[best] / 2) / 1.15, 1.25 * max(middle[0], high[best])
    style.log_axis(ax.xaxis, left, right)
    if right / left < 5:  # too narrow to hold enough of the rungs 1, 2, 5
        bins = 5 if len(number(right)) <= 4 else 3
        ax.xaxis.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10]))
        ax.xaxis.set_major_formatter(lambda value, _: number(value))
    panels.name_rows(ax, names)
    style.name(ax, f"{'log loss' if classes else 'typical miss'} (log scale)")
    marks.shade(ax, [left, high[best]], *ax.get_ylim(), TRUTH, 0.2)
    marks.segments(ax, low.clip(left, right), rows, high.clip(left, right), rows, ERROR)
    inside = middle <= right
    marks.dots(ax, middle[inside], rows[inside], ERROR, 5)
    beyond: dict[str, Any] = {"marker": ">", "clip_on": False, "in_layout": False}
    marks.dots(ax, np.full((~inside).sum(), right), rows[~inside], ERROR, 7, **beyond)
    style.key(ax, {"as good as the best": style.swatch(TRUTH, 0.2)})
    return middle


def contest(
    models: Collection[str],
    predictions: Mapping[str, Array],
    training: Dataset,
    start: str,
    margins: Mapping[str, float] | None = None,
) -> Explorer:
    """How well does each candidate predict rows that it has not seen?

    `models` names the candidates in order. `predictions` holds what each predicted for every row
    of `training` while that row was held out: a number, or a probability for each class. A bar
    is the candidate's margin, which is by default the standard error of its own mean loss.
    """
    names, y = list(models), training.y
    losses = np.array([judging.losses(y, predictions[words]) for words in names])
    errors, doubts = losses.mean(axis=1), losses.std(axis=1) / math.sqrt(len(y))
    if margins:
        doubts = np.array([margins[words] for words in names])
    figure, (fit, league) = style.panels(
        1, 2, height=max(4.7, 1 + 0.17 * len(names)), width_ratios=[3, 2]
    )
    places = _league(league, names, errors, doubts, bool(training.classes))
    if training.classes:
        show = panels.confusion(fit, training)
        predictions = {words: predictions[words].argmax(axis=1) for words in names}
    elif training.x.ndim == 1 and training.inputs[0].kind != "word":
        show = panels.along_x(fit, training)
    else:
        show = panels.against_truth(fit, training, "prediction while held out")

    def size(error: float) -> str:
        if training.classes:
            return number(error)
        return number(math.sqrt(error)) if error > 1e-12 * y.var() else "0"

    does, best_does = "typically misses held-out rows by", "misses by"
    if training.classes:
        does, best_does = "has a held-out log loss of", "has"
    leader = f"The best, “{names[errors.argmin()]}”, {best_does} {size(errors.min())}."

    def draw(candidate: int) -> str:
        words = names[candidate]
        marks.shade(league, league.get_xlim(), candidate - 0.5, candidate + 0.5, FIT, 0.15)
        off = marks.spot(league, places[candidate], candidate, ERROR)
        note = show(predictions[words])
        return (
            f"{training.title}: “{words}” {does} {size(errors[candidate])}. "
            + ("No candidate does better." if errors[candidate] == errors.min() else leader)
            + only_if(off and ARROWHEADS not in note, ARROWHEADS)
            + note
        )

    pointer: dict[Axes, Any] = {league: lambda drag, _: {"candidate": drag.y}}
    return Explorer(figure, draw, pointer, candidate=slider(0, len(names) - 1, names.index(start)))


def choosing_threshold(scores: Array, training: Dataset, start: float) -> Explorer:
    """Where should the cut go? `scores` are those of `training`'s rows while they were held out."""
    negative, positive = training.classes or ()
    scored = scoring.Scored(training.y, scores, negative, positive, "")
    figure, (histograms, matrix) = style.panels(1, 2, height=3.1, width_ratios=[1.7, 1])
    cut = scoring.threshold_panels(histograms, matrix, scored)
    ticks = histograms.get_xticks()
    ticks = ticks[abs(ticks) < 8]  # This panel is too narrow for the longest labels.
    histograms.set_xticks(ticks, [number(score) for score in logistic.sigmoid(ticks)])

    def draw(threshold: float) -> str:
        c = cut(threshold)
        precision, recall, f1 = (number(rate, 3, span=1) for rate in (c.precision, c.recall, c.f1))
        return (
            f"{training.title}: a threshold of {number(threshold, 6)} flags "
            f"{count(c.tp + c.fp, 'row')}, and finds {c.tp:,} of the {c.tp + c.fn:,} labelled "
            f"“{positive}”. Precision is {precision}, recall {recall} and F₁ {f1}."
        )

    pointer = {histograms: scoring.drag_threshold}
    return Explorer(figure, draw, pointer, threshold=scored.thresholds(start))
