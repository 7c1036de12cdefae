"""Newton's step seen twice: as the top of a parabola on ℓ, and as the root of a tangent to ℓ′."""

import functools

import numpy as np

from cs229nb import logistic
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared.classifying import SUMMIT, design, mark_summit, summit, tenths
from cs229nb.figures.style import DATA, FIT, RIVAL, WEIGHT
from cs229nb.figures.suitable import slider_across, usable
from cs229nb.figures.words import number, only_if
from cs229nb.live import Explorer, steps


def parabola_steps(data: Dataset) -> Explorer:
    """Which parabola does each step climb, and when does it mislead? θ₀ is held at its best."""
    data, note = usable(data, classes=True, most=600)
    X, y = design(data), data.y
    intercept, best = summit(data)

    @functools.lru_cache(512)
    def derivatives(theta1: float) -> tuple[float, float, float]:
        """ℓ, ℓ′ and ℓ″ along θ₁."""
        theta = np.array([intercept, theta1])
        slope, bend = logistic.gradient(X, y, theta)[1], logistic.hessian(X, theta)[1, 1]
        return logistic.log_likelihood(X, y, theta), slope, bend

    reach = max(abs(best), 1)
    starts = best + reach * np.array([-1, 1])
    grid = best + reach * np.linspace(-1.3, 1.3, 90)
    heights, slopes, _ = np.transpose([derivatives(theta) for theta in grid])
    end_heights, end_slopes, _ = np.transpose([derivatives(theta) for theta in starts])
    top = derivatives(best)[0]

    figure, (hill, level) = style.panels(2, height=5.2, sharex=True, height_ratios=[3, 2])
    hill.set(xlim=(grid[0], grid[-1]), ylim=style.limits(end_heights, top, margin=(0.1, 0.22)))
    level.set(ylim=style.limits(end_slopes, margin=(0.2, 0.1)))
    style.name(hill, y="log-likelihood ℓ")
    style.name(level, "θ₁", "slope dℓ/dθ₁")
    marks.line(hill, grid, heights, WEIGHT)
    marks.line(level, grid, slopes, DATA)
    marks.line(level, level.get_xlim(), [0, 0], DATA, linewidth=0.9)
    mark_summit(hill, np.array([best, top]))
    stand_in = {"color": RIVAL}
    spots = {"this θ₁": style.symbol(FIT), "the next": style.symbol(RIVAL), "best": SUMMIT}
    style.key(hill, {"ℓ": {"color": WEIGHT}, "its parabola": stand_in} | spots)
    style.key(level, {"the slope of ℓ": {"color": DATA}, "its tangent": stand_in})

    def after(theta: float) -> float:
        _, slope, bend = derivatives(theta)
        return theta - slope / bend if bend else np.inf

    def in_sight(theta: float) -> bool:
        return bool(grid[0] <= theta <= grid[-1])

    def draw(start: float, step: int) -> str:
        thetas = [start]
        while len(thetas) <= step and in_sight(after(thetas[-1])):
            thetas.append(after(thetas[-1]))
        *earlier, theta = thetas
        (height, slope, bend), ahead = derivatives(theta), after(theta)

        def parabola(move: Array) -> Array:
            return height + slope * move + bend * move**2 / 2

        marks.line(hill, grid, parabola(grid - theta), RIVAL, linewidth=1.9)
        marks.line(
            level, grid[[0, -1]], slope + bend * (grid[[0, -1]] - theta), RIVAL, linewidth=1.9
        )
        for which, ax in enumerate((hill, level)):
            marks.dots(ax, earlier, [derivatives(old)[which] for old in earlier], FIT, 6)
            marks.spot(ax, theta, derivatives(theta)[which], FIT, 9)
        caption = f"Step {len(earlier)}: at θ₁ = {number(theta, span=reach)}, ℓ = {tenths(height)}."
        if not in_sight(ahead):
            return f"{caption} The parabola's top is off the panel, so we stop here.{note}"

        promised, found = float(parabola(np.array(ahead - theta))), derivatives(ahead)[0]
        for ax, landing in ((hill, promised), (level, 0)):
            marks.upright(ax, ahead, RIVAL, linestyle=":", linewidth=1.2)
            marks.spot(ax, ahead, landing, RIVAL, 8)
        return (
            f"{caption} The parabola peaks, and the tangent crosses zero, at "
            f"{number(ahead, span=reach)}. There the parabola says {tenths(promised)}, and ℓ is "
            f"{tenths(found)}{only_if(found < height - 0.1, ', lower than before the step')}.{note}"
        )

    return Explorer(
        figure,
        draw,
        dict.fromkeys((hill, level), lambda drag, _: {"start": drag.x}),
        start=slider_across(starts, starts[0], label="start"),
        step=steps(5),
    )
