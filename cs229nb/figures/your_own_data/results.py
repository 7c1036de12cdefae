"""The chosen model on the test rows: where it goes wrong, and which columns it rests on."""

import numpy as np
from matplotlib.axes import Axes

from cs229nb import metrics
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import ERROR, FAINT, FIT, RIVAL
from cs229nb.figures.words import count, number, only_if
from cs229nb.figures.your_own_data import panels
from cs229nb.live import Explorer

MOST_BARS = 12


def _residuals(ax: Axes, predicted: Array, test: Dataset) -> str:
    residuals, (rows, _) = test.y - predicted, panels.some_rows(predicted)
    reach = max(abs(residuals[rows]).max(), 1e-6 * np.ptp(test.y))
    ax.set(xlim=style.limits(predicted[rows]), ylim=style.limits([-reach, reach]))
    marks.line(ax, ax.get_xlim(), [0, 0], FAINT, linewidth=1.5)
    marks.dots(ax, predicted[rows], residuals[rows], ERROR, marks.dot_size(len(rows)))
    style.name(ax, f"predicted {test.y_label}", "residual: true − predicted")
    half, worst = (
        number(miss) if miss > 1e-6 * test.y.std() else "0"
        for miss in np.quantile(abs(residuals), [0.5, 1])
    )
    return f"Half are missed by {half} or less, and the worst by {worst}."


def _rates(ax: Axes, predicted: Array, test: Dataset) -> str:
    classes, shown = test.classes or (), panels.commonest(test)
    each = [metrics.confusion(test.y == c, predicted == c) for c in range(len(classes))]
    for i, c in enumerate(shown):
        for rate, color, top in (each[c].recall, FIT, -0.3), (each[c].precision, RIVAL, 0.02):
            length = np.nan_to_num(rate)
            marks.shade(ax, [0, length], i + top, i + top + 0.28, color, 0.7)
            words = "undefined" if np.isnan(rate) else f"{rate:.2f}"
            marks.label(ax, length + 0.02, i + top + 0.14, words, size=min(10, 80 / len(shown)))
    ax.set(xlim=(0, 1.2), ylim=(len(shown) - 0.5, -0.5), xticks=[0, 0.5, 1], yticks=[])
    style.key(ax, {"recall": style.swatch(FIT, 0.7), "precision": style.swatch(RIVAL, 0.7)})
    hardest = int(np.nanargmin([counts.recall for counts in each]))
    found, missed = each[hardest].tp, each[hardest].fn
    if not missed:
        return "Every one is given its true class."
    return f"Recall is lowest for “{classes[hardest]}”, with {found:,} of {found + missed:,} found."


def mistakes(predicted: Array, test: Dataset) -> Explorer:
    """Where does the model go wrong? `predicted` has a number or a class for each row of `test`."""
    if test.classes:
        height = 3.4 + 0.2 * len(panels.commonest(test))
        figure, (left, right) = style.panels(1, 2, height=height, width_ratios=[3, 2])
        note = panels.confusion(left, test)(predicted)
        finding = _rates(right, predicted, test)
    else:
        figure, (left, right) = style.panels(1, 2)
        note = panels.against_truth(left, test, "predicted")(predicted)
        finding = _residuals(right, predicted, test)
    return Explorer(figure, lambda: f"{count(len(test), 'test row')}. {finding}{note}")


def what_matters(rises: Array, test: Dataset) -> Explorer:
    """Which columns does the model rest on? `rises` is what `judging.when_shuffled` returns."""
    rises = np.where(abs(rises) > 1e-9 * abs(rises).max(), rises, 0)
    ranked = np.argsort(-rises, kind="stable")[:MOST_BARS]
    names = [test.inputs[j].name for j in ranked]
    figure, (ax,) = style.panels(height=1.1 + 0.28 * len(ranked))
    panels.name_rows(ax, names, 40)
    for i, rise in enumerate(rises[ranked]):
        marks.shade(ax, [0, rise], i - 0.32, i + 0.32, ERROR, 0.7)
    ax.set_xlim(style.limits(rises[ranked], 0, margin=(0, 0.04)))
    marks.upright(ax, 0)
    error = "log loss" if test.classes else f"typical miss of {test.y_label}"
    style.name(ax, f"rise in the {error}")
    caption = (
        f"Shuffling “{names[0]}” does most harm: it adds {number(rises.max())} to the {error}."
    )
    if rises.max() <= 0:
        caption = "No column does any harm when it is shuffled: the model rests on none."
    caption += only_if(len(names) < len(rises), f" These are {len(names)} of {len(rises)} columns.")
    return Explorer(figure, lambda: caption)
