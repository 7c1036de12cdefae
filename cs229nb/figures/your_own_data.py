"""Figures for a learner's own table: a first look, and the choices made by cross-validation."""

import math
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cs229nb import logistic
from cs229nb._arguments import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared import scoring
from cs229nb.figures.style import CLASSES, ERROR, FAINT, FIT, TRUTH
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import ARROWHEADS, count, first_classes, number, only_if, shorten
from cs229nb.live import Explorer, font_families, slider

MOST_PANELS = 6
Model = Callable[[Array, Array, Array], Array]


def _histograms(ax: Axes, x: Array, y: Array) -> None:
    """One histogram a class, each of its own rows' shares, so that a rare class shows."""
    bins = int(np.clip(math.sqrt(len(x)), 8, 30))
    edges = np.linspace(x.min(), x.max(), bins + 1)
    if not (x % 1).any() and np.ptp(x) < 1000:  # equally many whole numbers in every bin
        width = math.ceil(np.ptp(x) / bins)
        edges = x.min() - 0.5 + width * np.arange(np.ptp(x) // width + 2)
    top = 0.0
    for k, (color, _) in enumerate(CLASSES):
        if (y == k).any():
            shares = np.histogram(x[y == k], edges)[0] / (y == k).sum()
            outline = np.repeat(edges, 2), np.r_[0, np.repeat(shares, 2), 0]
            marks.shade(ax, outline[0], 0, outline[1], color)
            marks.line(ax, *outline, color, linewidth=1.4, linestyle="-" if k else (0, (3, 1)))
            top = max(top, shares.max())
    ax.set(xlim=style.limits(edges, margin=0.03), ylim=(0, 1.08 * top))


def each_column(data: Dataset) -> Explorer:
    """What does each column of x tell about y, taken alone? Of many, the most correlated."""
    data, _ = usable(data, features=None, classes=None, rows=2, most=sys.maxsize)
    r, n = data.correlations(), len(data.x_labels)
    ranked = np.argsort(-abs(r).round(9), kind="stable")
    chosen = np.sort(ranked[:MOST_PANELS])
    shown = data if data.classes else data.sample(2000)
    across = 2 if len(chosen) == 4 else min(len(chosen), 3)
    down = math.ceil(len(chosen) / across)
    figure, axes = style.panels(
        down, across, height=4.9 if down > 1 else 3.3, sharey=not data.classes
    )
    for place, (ax, j) in enumerate(zip(axes, chosen, strict=False)):
        column = shown.columns(j)
        if data.classes:
            _histograms(ax, column.x, column.y)
        else:
            marks.examples(ax, column, 0.06, marks.dot_size(len(column) * len(chosen)))
        upward = "share of the class" if data.classes else data.y_label
        style.name(ax, column.x_label, "" if place % across else upward, among=data.x_labels)
    if down > 1 and any("\n" in ax.get_xlabel() for ax in axes):  # room for the second lines
        figure.set_figheight(figure.get_figheight() + 0.2 * down)
    for ax in axes[len(chosen) :]:
        ax.remove()
    if data.classes:
        looks = zip(data.classes, CLASSES, ("--", "-", "-"), strict=False)
        entries = {words: {"color": c, "linestyle": dashes} for words, (c, _), dashes in looks}
        style.key(axes[0] if len(chosen) == 1 else figure, entries)

    caption = (
        f"{count(len(data), 'row')}. The correlation of “{data.y_label}” with "
        f"“{data.x_labels[ranked[0]]}” is {number(r[ranked[0]], 3, span=1)}"
        f"{only_if(n > 1, ', the strongest of any column')}."
    )
    if n > MOST_PANELS:
        caption += f" These are the {MOST_PANELS} strongest of {n} columns."
    if len(shown) < len(data):
        caption += f" The dots are a sample of {len(shown):,} rows."
    caption += first_classes(data.classes, len(CLASSES), "drawn")
    return Explorer(figure, lambda: caption)


def _league(ax: Axes, names: list[str], errors: Array, doubts: Array) -> Array:
    """A row for each candidate: the root of its error, and a bar of one standard error.

    Returns where each dot stands. An error that is only rounding is put near the left edge.
    """
    rows, best = np.arange(len(names)), errors.argmin()
    ends = np.array([errors - doubts, errors, errors + doubts])
    low, middle, high = np.sqrt(ends.clip(1e-12 * errors[0] or 1e-300))
    left, right = max(low[best], middle[best] / 2) / 1.15, 1.25 * max(middle[0], high[best])
    style.log_axis(ax.xaxis, left, right)
    if right / left < 5:  # too narrow to hold enough of the rungs 1, 2, 5
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        ax.xaxis.set_major_formatter(lambda value, _: number(value))
    ax.set_ylim(len(names) - 0.4, -0.6)
    tags = [shorten(words, 24, names, lines=1) for words in names]
    ax.set_yticks(rows, tags, parse_math=False, family=font_families(), size=10)
    ax.tick_params(axis="y", length=0)
    style.name(ax, "typical miss (log scale)")
    marks.shade(ax, [left, high[best]], *ax.get_ylim(), TRUTH, 0.2)
    marks.segments(ax, low.clip(left, right), rows, high.clip(left, right), rows, ERROR)
    inside = middle <= right
    marks.dots(ax, middle[inside], rows[inside], ERROR, 5)
    beyond: dict[str, Any] = {"marker": ">", "clip_on": False, "in_layout": False}
    marks.dots(ax, np.full((~inside).sum(), right), rows[~inside], ERROR, 7, **beyond)
    style.key(ax, {"as good as the best": style.swatch(TRUTH, 0.2)})
    return middle


def contest(
    models: Mapping[str, Model], predictions: Mapping[str, Array], training: Dataset, start: str
) -> Explorer:
    """How well does each candidate predict rows that it has not seen?

    A model is a function of (x, y, queries). `predictions` holds, under the same names, what each
    predicted for every row of `training` while that row was held out.
    """
    names, y = list(models), training.y
    squares = np.array([(predictions[words] - y) ** 2 for words in names])
    errors, doubts = squares.mean(axis=1), squares.std(axis=1) / math.sqrt(len(y))
    figure, (fit, league) = style.panels(
        1, 2, height=max(4.7, 1 + 0.17 * len(names)), width_ratios=[3, 2]
    )
    places = _league(league, names, errors, doubts)
    shown = np.random.default_rng(0).permutation(len(y))[:500]
    if training.x.ndim == 1:
        marks.examples(fit, training)
        style.key(fit, {"fitted to all the training rows": {"color": FIT}})
        grid = np.linspace(training.x.min(), training.x.max(), 300)
        curves = [models[words](training.x[:, None], y, grid[:, None]) for words in names]
    else:
        fit.set(xlim=style.limits(y, margin=0.04), ylim=style.limits(y, margin=0.2))
        fit.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))  # as sparse as y's
        style.name(fit, training.y_label, "prediction while held out")
        marks.line(fit, fit.get_xlim(), fit.get_xlim(), FAINT, linewidth=1.5)
        style.key(fit, {"a perfect prediction": {"color": FAINT}})
        shown = shown[np.argsort(y[shown], kind="stable")]
    sampled = training.x.ndim > 1 and len(shown) < len(y)

    def root(error: float) -> str:
        return number(math.sqrt(error)) if error > 1e-12 * y.var() else "0"

    leader = f"The best, “{names[errors.argmin()]}”, misses by {root(errors.min())}."

    def draw(candidate: int) -> str:
        words = names[candidate]
        marks.shade(league, league.get_xlim(), candidate - 0.5, candidate + 0.5, FIT, 0.15)
        off = marks.spot(league, places[candidate], candidate, ERROR)
        if training.x.ndim == 1:
            off |= marks.trace(fit, grid, curves[candidate], FIT, zorder=4)
        else:
            marks.dots(fit, y[shown], predictions[words][shown], FIT, marks.dot_size(len(shown)))
            off |= marks.exits(fit, y[shown], predictions[words][shown], FIT)
        return (
            f"{training.title}: “{words}” typically misses held-out rows by "
            f"{root(errors[candidate])}. "
            + ("No candidate does better." if errors[candidate] == errors.min() else leader)
            + only_if(off, ARROWHEADS)
            + only_if(sampled, f" The dots are a sample of {len(shown)} of the {len(y):,} rows.")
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
