"""Figures for the mathematics that the course leans on: eigenvectors, densities and Gaussians."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cs229nb import likelihood
from cs229nb._types import Array
from cs229nb.figures import marks, style
from cs229nb.figures.style import DATA, FAINT, FIT, INK, TRUTH, WEIGHT
from cs229nb.figures.words import number, only_if
from cs229nb.live import Explorer, choice, slider

MATRICES = {
    "stretch": np.array([[2, 1], [1, 2]]),
    "flip": np.array([[2, 0], [0, -1]]),
    "flatten": np.array([[1, -1], [-1, 1]]),
}
ANGLES = np.arange(0, 361, 5)  # degrees
CIRCLE = np.array([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))])  # a column for each
DRAWS = 250


def _hundredths(value: float) -> str:
    return number(value, 3, span=1)


def _layout(reach: float, x: str, y: str) -> tuple[Figure, list[Axes]]:
    """A square plane round the origin. Beside it, room to write a matrix, above a third panel."""
    figure, (plane, written, third) = style.mosaic("ab;ac", height=4.5, height_ratios=[1, 3.4])
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    style.name(plane, x, y)
    marks.segments(plane, [-reach, 0], [0, -reach], [reach, 0], [0, reach], FAINT, linewidth=0.7)
    written.set(xlim=(0, 1), ylim=(0, 1))
    written.set_axis_off()
    return figure, [plane, written, third]


def _arrow(ax: Axes, tip: Array, color: str, **look: Any) -> None:
    """An arrow from the origin, or a dot if it has no length."""
    length = np.linalg.norm(tip)
    if length < 1e-9:
        marks.dots(ax, 0, 0, color, 11, zorder=5)
        return
    back = tip / length * min(0.24, length / 2)
    side = 0.5 * np.array([-back[1], back[0]])
    across, up = np.transpose([0 * tip, tip, tip - back + side, tip, tip - back - side])
    marks.line(ax, across, up, color, solid_capstyle="round", **look)


def _matrix(ax: Axes, name: str, entries: Array) -> None:
    """Write a 2 × 2 matrix across a low panel that runs from 0 to 1."""
    marks.label(ax, 0.27, 0.5, f"{name} =", ha="right", size=14)
    for (i, j), entry in np.ndenumerate(entries):
        marks.label(ax, 0.44 + 0.2 * j, 0.7 - 0.42 * i, _hundredths(entry), ha="center", size=14)
    for edge, lip in ((0.32, 0.34), (0.76, 0.74)):
        marks.line(ax, [lip, edge, edge, lip], [0.95, 0.95, 0.05, 0.05], INK, linewidth=1.2)


def turning_vector() -> Explorer:
    """In which directions does a matrix only scale a vector, and not turn it?"""
    figure, (plane, written, form) = _layout(3.2, "first entry", "second entry")
    marks.line(plane, CIRCLE[0], CIRCLE[1], DATA, linewidth=0.8)
    every: dict[str, Any] = {"color": FIT, "linewidth": 1.1, "alpha": 0.7}
    style.key(plane, {"v": {"color": INK}, "Av": {"color": FIT}, "Av for every v": every})
    form.set(xlim=(0, 360), xticks=range(0, 361, 90), ylim=(-1.4, 3.4))
    style.name(form, "angle of v (degrees)", "vᵀAv")
    marks.line(form, [0, 360], [0, 0], FAINT, linewidth=0.7)

    def draw(matrix: str, angle: float) -> str:
        A = MATRICES[matrix]
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        Av, along = A @ v, v @ A @ v
        lined_up = np.allclose(Av, along * v)
        _matrix(written, "A", A)
        images = A @ CIRCLE
        marks.line(plane, images[0], images[1], **every)
        guide = style.BEST if lined_up else {"color": DATA, "linestyle": ":", "linewidth": 1}
        marks.line(plane, [-5 * v[0], 5 * v[0]], [-5 * v[1], 5 * v[1]], **guide)
        _arrow(plane, Av, FIT, linewidth=4, zorder=3)
        _arrow(plane, v, INK, linewidth=2, zorder=4)
        marks.line(form, ANGLES, (CIRCLE * images).sum(axis=0), FIT)
        marks.spot(form, angle, along, TRUTH if lined_up else INK)
        caption = (
            f"At {number(angle)}°, v = ({', '.join(map(_hundredths, v))}) and "
            f"Av = ({', '.join(map(_hundredths, Av))})."
        )
        if lined_up:
            return f"{caption} So v is an eigenvector, and its eigenvalue is {_hundredths(along)}."
        return f"{caption} Av is off the line through v, so v is not an eigenvector."

    pointer = {
        plane: lambda drag, _: {"angle": math.degrees(math.atan2(drag.y, drag.x)) % 360},
        form: lambda drag, _: {"angle": drag.x},
    }
    return Explorer(
        figure,
        draw,
        pointer,
        matrix=choice(list(MATRICES), label="matrix A"),
        angle=slider(0, 360, 100, step=5, label="angle of v"),
    )


def area_under_bell() -> Explorer:
    """How does the height of a density differ from a probability?"""
    figure, (ax,) = style.panels(height=3.3)
    ax.set(xlim=(-4, 4), ylim=(0, 2.1))
    style.name(ax, "x", "density p(x)")
    style.key(ax, {"density": {"color": WEIGHT}, "probability": style.swatch(WEIGHT, 0.35)})
    marks.line(ax, [-4, 4], [1, 1], FAINT, linewidth=0.8, zorder=0)
    grid = 4 * np.linspace(-1, 1, 121) ** 3  # closest together at the peak

    def draw(sigma: float, reach: float) -> str:
        inside = np.linspace(-reach, reach, 81)
        marks.shade(ax, inside, [0], likelihood.gaussian_density(inside, sigma), WEIGHT, 0.35)
        marks.dots(ax, [-reach, reach], 0, INK, 12, marker="|", markeredgewidth=2, clip_on=False)
        heights = likelihood.gaussian_density(grid, sigma)
        marks.trace(ax, grid, heights, WEIGHT)
        area = math.erf(reach / sigma / math.sqrt(2))
        return (
            f"With σ = {number(sigma)}, the density at 0 is {heights.max():.2f}. The probability "
            f"that x is between {number(-reach)} and {number(reach)} is the shaded area, "
            f"{f'{area:.2f}' if area < 0.995 else 'almost 1'}."
        )

    return Explorer(
        figure,
        draw,
        {ax: lambda drag, _: {"reach": abs(drag.x)}},
        sigma=slider(0.2, 2, 0.5, step=0.05, label="width σ"),
        reach=slider(0, 4, 0.5, step=0.1, label="shade out to"),
    )


def gaussian_cloud() -> Explorer:
    """How does the covariance matrix shape a Gaussian in two dimensions?"""
    figure, (plane, written, alone) = _layout(6, "x₁", "x₂")
    entries = {"draws": style.symbol(DATA, markersize=4), "equal density": {"color": WEIGHT}}
    style.key(figure, entries | {"eigenvectors of Σ": {"color": TRUTH}})
    alone.set(xlim=(-6, 6), ylim=(0, 0.53))
    style.name(alone, "value", "density of one entry alone")
    looks: list[dict[str, Any]] = [
        {"color": WEIGHT, "linewidth": 2},
        {"color": INK, "linewidth": 1.4, "linestyle": "--"},
    ]
    style.key(alone, dict(zip(("x₁", "x₂"), looks, strict=True)))
    grid = np.linspace(-6, 6, 121)
    round_cloud = np.random.default_rng(3).normal(size=(2, DRAWS))

    def draw(sigma1: float, sigma2: float, correlation: float) -> str:
        covariance = correlation * sigma1 * sigma2
        Sigma = np.array([[sigma1**2, covariance], [covariance, sigma2**2]])
        _matrix(written, "Σ", Sigma)
        root = np.linalg.cholesky(Sigma)  # It turns a round cloud into one with covariance Σ.
        cloud, ring = root @ round_cloud, root @ CIRCLE
        marks.dots(plane, cloud[0], cloud[1], DATA, 3, zorder=1)
        for size in (1, 2):
            marks.line(plane, size * ring[0], size * ring[1], WEIGHT, linewidth=2)
        variances, directions = np.linalg.eigh(Sigma)
        across, up = 2 * np.sqrt(variances) * directions
        marks.segments(plane, -across, -up, across, up, TRUTH, linewidth=2, zorder=4)
        for sigma, look in zip((sigma1, sigma2), looks, strict=True):
            marks.line(alone, grid, likelihood.gaussian_density(grid, sigma), **look)
        least, most = map(_hundredths, variances)
        return (
            f"The variances are {_hundredths(sigma1**2)} and {_hundredths(sigma2**2)}, and the "
            f"covariance is {_hundredths(covariance)}. The eigenvalues of Σ are {most} and {least}."
            + only_if(least == most, " They are equal, so every direction is an eigenvector.")
        )

    return Explorer(
        figure,
        draw,
        sigma1=slider(0.8, 2, 2, step=0.1, label="width σ₁"),
        sigma2=slider(0.8, 2, 1.5, step=0.1, label="width σ₂"),
        correlation=slider(-0.9, 0.9, 0.7, step=0.1, label="correlation"),
    )
