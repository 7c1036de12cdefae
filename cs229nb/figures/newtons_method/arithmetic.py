"""The race again, counted in multiplications instead of steps."""

import numpy as np

from cs229nb._types import Array
from cs229nb.figures import marks, style
from cs229nb.figures.style import BEST, FIT, RIVAL
from cs229nb.figures.words import number
from cs229nb.live import Explorer, log_slider

NEWTON_STEPS = 7


def the_race_in_arithmetic() -> Explorer:
    """As n grows, when do Newton's few steps cost more than gradient ascent's many?"""
    figure, (ax,) = style.panels(height=3.9)
    m, columns = 100_000, np.geomspace(2, 10_000, 200)
    style.log_axis(ax.xaxis, columns[0], columns[-1])
    style.log_axis(ax.yaxis, 2e6, 3e14)
    style.name(ax, "columns n", "multiplications in all")
    entries = {f"Newton, {NEWTON_STEPS} steps": {"color": RIVAL}, "gradient ascent": {"color": FIT}}
    style.key(ax, entries | {"equal work": BEST})

    def draw(n: int, ascent_steps: int) -> str:
        def totals(n: Array) -> tuple[Array, Array]:
            gradient = 2 * m * n
            return NEWTON_STEPS * (gradient + m * n**2 + n**3 / 3), ascent_steps * gradient

        here = totals(np.array(float(n)))
        for curve, total, color in zip(totals(columns), here, (RIVAL, FIT), strict=True):
            marks.line(ax, columns, curve, color)
            marks.spot(ax, n, float(total), color)
        # The totals are equal where n²/3 + mn = 2m (ascent_steps / NEWTON_STEPS − 1).
        even = np.roots([1 / 3, m, -2 * m * (ascent_steps / NEWTON_STEPS - 1)]).real.max()
        verdict = "Ascent does less at every n here."
        if even > columns[-1]:
            verdict = "Newton does less at every n here."
        elif even >= columns[0]:
            marks.upright(ax, even, **BEST)
            verdict = f"Newton does less up to n = {int(even):,}."
        return (
            f"With m = {m:,} and n = {n:,}, Newton's {NEWTON_STEPS} steps take "
            f"{number(float(here[0] / here[1]), 2)} times as many multiplications as ascent's "
            f"{ascent_steps:,}. {verdict}"
        )

    return Explorer(
        figure,
        draw,
        {ax: lambda drag, _: {"n": drag.x}},
        n=log_slider(2, 10_000, 10, whole=True, label="columns n"),
        ascent_steps=log_slider(10, 10_000, 100, whole=True, label="ascent's steps"),
    )
