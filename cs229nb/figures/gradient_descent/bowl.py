"""J as a surface, with a slice along each eigenvector."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from cs229nb import linear
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.gradient_descent.valley import Valley
from cs229nb.figures.shared import space
from cs229nb.figures.shared.landscape import MINIMUM, START
from cs229nb.figures.style import DATA, FIT, PAPER, RIVAL, TRUTH, WEIGHT
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import count, number
from cs229nb.live import Explorer

STEPS = 30
TILT = 24
WAYS = {"along": RIVAL, "across": WEIGHT}
SHADES = 8


def _surface(view: space.View, mesh: Array, gradients: Array) -> None:
    """Tiles that darken toward the bottom. Those seen from below lie over what is in the bowl."""
    tiles = space.tiles(mesh)
    from_below = gradients @ view.toward[:2] > view.toward[2]
    heights = tiles[..., 2].mean(axis=1)
    shades = np.rint((SHADES - 1) * np.sqrt((heights - heights.min()) / np.ptp(heights)))
    for shade in range(SHADES):
        if (inside := ~from_below & (shades == shade)).any():
            view.faces(tiles[inside], f"{0.7 + 0.28 * shade / SHADES:.2f}", 0.75, zorder=2)
    view.lines(tiles[~from_below, :3], DATA, linewidth=0.35, alpha=0.6, zorder=2.1)
    if from_below.any():
        view.faces(tiles[from_below], "0.8", 0.45, zorder=5)
        view.lines(tiles[from_below, :3], DATA, linewidth=0.35, alpha=0.6, zorder=5.1)
    rim = np.concatenate([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])
    view.lines(rim, DATA, linewidth=1, zorder=2.2)


def the_bowl(data: Dataset) -> Explorer:
    """Why does descent zigzag? It runs down two parabolas at once, one on each eigenvector."""
    data, note = usable(data, most=300)
    land = Valley(data)
    # A θ is given by its parts: its offsets from the minimum, along the valley and across it.
    reach = np.maximum(1.25 * abs(land.ways @ (land.start - land.best)), 0.8 * land.size)

    def on_bowl(parts: ArrayLike) -> Array:
        J = land.lowest + np.square(parts) @ land.bends / 2
        return np.concatenate([land.best + parts @ land.ways, J[..., None]], axis=-1)

    shares = np.meshgrid(np.linspace(-1, 1, 13), np.linspace(-1, 1, 17))
    parts = np.stack(shares, axis=-1) * reach
    mesh, bottom = on_bowl(parts), on_bowl(np.zeros(2))
    gradients = space.tiles(parts).mean(axis=1) * land.bends @ land.ways
    cut = np.linspace(-1, 1, 33)
    slices = [on_bowl(np.outer(cut, end)) for end in np.diag(reach)]
    rise = mesh[..., 2].max() - land.lowest

    grid = {"width_ratios": [3.6, 1], "hspace": 0.12}
    figure, (scene, *sides) = style.mosaic("ac;ab", height=5, gridspec_kw=grid)
    floor = [style.limits(mesh[..., j], margin=0.02) for j in range(2)]
    widths = np.ptp(floor, axis=1)
    # The bowl hangs above the floor, so that its shadow can be seen.
    heights = land.lowest - 0.3 * rise, land.lowest + rise
    box = [*widths, 0.4 * np.hypot(*widths)]
    room = space.Room(scene, [*floor, heights], ["θ₀", "θ₁", "cost J"], [TILT], box, least=0)
    entries = {"start": style.symbol(FIT, markersize=10, **START), "path": {"color": FIT}}
    entries |= {f"eigenvector {words}": {"color": color} for words, color in WAYS.items()}
    style.key(figure, entries | {"minimum": MINIMUM})
    for ax, (words, color), bend in zip(sides, WAYS.items(), land.bends, strict=True):
        offsets = np.linspace(-1, 1, 201) * reach.max()
        marks.line(ax, offsets, bend * offsets**2 / 2, color, linewidth=2)
        ax.set(xlim=offsets[[0, -1]], ylim=(-0.07 * rise, rise), yticks=[])
        style.name(ax, f"offset {words}", "rise in J", f"λ = {number(bend)}")

    @functools.lru_cache(128)
    def path(alpha: float) -> Array:
        """The parts of each θ, up to the first that is outside the bowl."""
        run = linear.gradient_descent(land.X, land.y, alpha, STEPS, np.array(land.start))
        parts = (run.thetas - land.best) @ land.ways.T
        inside = (abs(parts) <= reach).all(axis=1)
        return parts if inside.all() else parts[: inside.argmin() + 1]

    def draw(turn: float, alpha: float) -> str:
        view, parts = space.View(room, turn, TILT), path(alpha)
        points = on_bowl(parts)
        view.faces(room.on_floor(mesh[[0, 0, -1, -1], [0, -1, -1, 0]]), DATA, 0.12, zorder=0.5)
        view.lines(room.on_floor(points), FIT, linewidth=0.9, alpha=0.6, zorder=1.2)
        view.strokes(bottom, room.on_floor(bottom), TRUTH, linewidth=1, linestyle=":", zorder=1)
        _surface(view, mesh, gradients)
        for color, curve, way in zip(WAYS.values(), slices, land.ways, strict=True):
            tip = bottom + np.append(reach.min() * way, 0)
            view.arrow(room.on_floor(bottom), room.on_floor(tip), color, zorder=1.5)
            view.lines(curve, color, linewidth=2.2, zorder=3)
        view.dots(bottom, TRUTH, 11, marker="P", markeredgecolor=PAPER, zorder=6)
        view.lines(points, FIT, linewidth=1.3, zorder=4)
        view.dots(points, FIT, 4.5, zorder=4)
        view.dots(points[0], FIT, 11, zorder=6, **START)
        for ax, part, bend in zip(sides, parts.T, land.bends, strict=True):
            up = bend * part**2 / 2
            marks.line(ax, part, up, FIT, linewidth=0.8, marker="o", markersize=2.8, zorder=3)
            marks.dots(ax, part[0], up[0], FIT, 11, **START)
        caption = f"The first {count(len(parts) - 1, 'step')}, with α = {number(alpha)}."
        if (abs(parts[-1]) > reach).any():
            caption = f"With α = {number(alpha)}, step {len(parts) - 1} leaps over the rim."
        return caption + land.factors_said(alpha) + note

    return Explorer(figure, draw, {scene: room.spin}, turn=space.turning(125), alpha=land.rates())
