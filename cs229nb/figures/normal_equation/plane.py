"""The least-squares plane through two features."""

from typing import Any

import numpy as np

from cs229nb import features, linear
from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared import space
from cs229nb.figures.style import DATA, ERROR, FIT
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import number
from cs229nb.live import Drag, Explorer, choice, slider

COLUMNS = {"x₁ alone": [0, 1], "x₂ alone": [0, 2], "both": [0, 1, 2]}
SHADOW = "#9c9c9c"
STEEPEST = 26  # degrees of tilt


def the_plane(data: Dataset) -> Explorer:
    """What does each of two features add to the other? The plane has a slope for each."""
    data, note = usable(data, features=2, most=100)
    mean, spread = features.mean_and_spread(data.x)
    Z = features.add_intercept(features.standardise(data.x))
    if np.linalg.matrix_rank(Z, rtol=1e-6) < 3:
        raise PlainError(
            f"“{data.x_labels[0]}” and “{data.x_labels[1]}” are dependent, so no one plane fits "
            "best. Choose another column."
        )
    thetas = {words: np.zeros(3) for words in COLUMNS}
    for words, columns in COLUMNS.items():
        thetas[words][columns] = linear.normal_equation(Z[:, columns], data.y)

    def on_plane(x: Array, theta: Array) -> Array:
        h = theta[0] + (x - mean) / spread @ theta[1:]
        return np.concatenate([x, h[..., None]], axis=-1)

    floor = [style.limits(column) for column in data.x.T]
    grid = np.stack(np.meshgrid(*(np.linspace(*ends, 7) for ends in floor)), axis=-1)
    planes = {words: on_plane(grid, theta) for words, theta in thetas.items()}
    heights = style.limits(data.y, *(p[..., 2] for p in planes.values()), margin=(0.12, 0))
    figure, (scene,) = style.panels(height=5.4)
    names = [f"x₁: {data.x_labels[0]}", f"x₂: {data.x_labels[1]}", data.y_label]
    room = space.Room(scene, [*floor, heights], names, [0, STEEPEST], [1.3, 1, 0.75])
    entries = {"example": style.symbol(DATA), "its shadow": style.symbol(SHADOW, markersize=4)}
    entries |= {"h(x)": style.swatch(FIT, 0.3), "residual": {"color": ERROR, "linewidth": 1.2}}
    style.key(figure, entries)
    examples, size = np.column_stack([data.x, data.y]), marks.dot_size(len(data))

    def draw(fit_on: str, turn: float, tilt: float) -> str:
        if fit_on not in COLUMNS:
            raise PlainError(f"`fit_on` must be one of {list(COLUMNS)}.")
        view, theta = space.View(room, turn, tilt), thetas[fit_on]
        plane, fitted = planes[fit_on], on_plane(data.x, theta)
        corners = plane[[0, 0, -1, -1, 0], [0, -1, -1, 0, 0]]
        view.dots(room.on_floor(examples), SHADOW, 0.7 * size, zorder=1)
        view.strokes(corners, room.on_floor(corners), FIT, linewidth=0.7, linestyle=":", zorder=1)
        # The plane veils the examples on its far side.
        slopes = theta[1:] / spread
        in_front = (data.y > fitted[:, 2]) == (view.toward[2] > slopes @ view.toward[:2])
        for rows, zorder in ((~in_front, 2), (in_front, 4)):
            view.strokes(examples[rows], fitted[rows], ERROR, linewidth=1.2, zorder=zorder)
            view.dots(examples[rows], DATA, 1.1 * size, zorder=zorder + 0.1)
        rulings = np.concatenate([plane[:, [0, -1]], plane[[0, -1]].swapaxes(0, 1)])
        view.sheet(corners, rulings, FIT, zorder=3)
        view.dots(fitted, FIT, 0.45 * size, zorder=3.2)
        first, second = map(number, slopes)
        J = number(linear.cost(Z, data.y, theta), 5, span=data.y.var())
        return (
            f"Fitted on {fit_on}, the plane has slope θ₁ = {first} along x₁ and θ₂ = {second} "
            f"along x₂, with J = {J}.{note}"
        )

    def spin(drag: Drag, values: dict[str, Any]) -> dict[str, float]:
        return room.spin(drag, values) | {"tilt": values["tilt"] - 45 * (drag.y - drag.pressed[1])}

    return Explorer(
        figure,
        draw,
        {scene: spin},
        fit_on=choice(COLUMNS, "both", label="fit on"),
        turn=space.turning(15),
        tilt=slider(0, STEEPEST, 20, step=1, label="tilt (°)"),
    )
