"""A plain look at a dataset, for any notebook."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import CLASSES, FAINT, FIT, RIVAL, TRUTH, WEIGHT
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import count, first_classes
from cs229nb.live import Explorer

LOOKS = ((FIT, "-"), (RIVAL, "--"), (WEIGHT, "-."), (TRUTH, ":"))


def scatter(data: Dataset, curves: Mapping[str, Callable[..., Any]] | None = None) -> Explorer:
    """What does the data look like? `curves` maps a name to a function of x to draw over it.

    With classes and several columns of x, the first two columns are the axes.
    """
    curves = curves or {}
    if len(curves) > len(LOOKS):
        raise PlainError(f"One panel has room for {len(LOOKS)} curves, not {len(curves)}.")
    in_plane = isinstance(data, Dataset) and data.classes and data.x.ndim == 2 and not curves
    data, note = usable(data, features=2 if in_plane else 1, classes=None, rows=2, most=2000)
    x, y = data.x.T if in_plane else (data.x, data.y)
    figure, (ax,) = style.panels(height=3.5)
    entries: dict[str, Any] = {}
    if data.classes:
        entries |= marks.by_class(ax, x, y, data, alpha=0.7)
        if (others := data.y >= len(CLASSES)).any():
            marks.dots(ax, x[others], y[others], FAINT, marks.dot_size(len(data)), zorder=2)
            entries["the other classes"] = style.symbol(FAINT)
        note = first_classes(data.classes, len(CLASSES), "named") + note
        ax.set(xlim=style.limits(x, margin=0.03), ylim=style.limits(y, margin=0.08))
        style.name(ax, data.x_labels[0], data.x_labels[1] if in_plane else data.y_label)
        if not in_plane:
            ax.set_yticks(range(0, len(data.classes), 1 + len(data.classes) // 11))
    else:
        marks.examples(ax, data)
    caption = f"{ax.get_ylabel()} against {ax.get_xlabel()}".replace("\n", " ")
    caption = f"{count(len(data), 'example')}: {caption}."

    grid = np.linspace(x.min(), x.max(), 600)
    for (words, h), (color, dashes) in zip(curves.items(), LOOKS, strict=False):
        height = attempts.run(h, grid, like=grid)
        entries[words] = {"color": color, "linestyle": dashes}
        if marks.trace(ax, grid, height, color, linestyle=dashes, zorder=4):
            caption += f" “{words}” leaves the panel."
    if entries:
        style.key(ax, entries)
    return Explorer(figure, lambda: caption + note)
