"""The map of J, and the figures that stand on it, on data in any units."""

import re

import numpy as np
import pytest

from cs229nb import figures, linear
from cs229nb.datasets import Dataset
from cs229nb.figures.shared.landscape import Landscape, near_origin, round_unit
from cs229nb.live.scene import Scene
from tools import scenes

rng = np.random.default_rng(0)
u, noise = rng.uniform(size=100_000), rng.normal(size=100_000)
AWKWARD = {
    "timestamps, huge y": Dataset(1.7e9 + 1e5 * u, 1e12 * (u + 0.1 * noise)),
    "negative x, tiny y": Dataset(-1e-6 * (1 + u[:30]), 1e-9 * (u + noise)[:30]),
    "three on a line": Dataset([2001, 2002, 2004], [1e6 + 1, 1e6 + 2, 1e6 + 4]),
}
FIGURES = "cost_landscape descent feature_scaling stochastic_descent least_squares_by_hand".split()  # noqa: SIM905


@pytest.mark.parametrize("data", list(AWKWARD.values())[:2], ids=list(AWKWARD)[:2])
def test_j_is_level_all_round_a_contour(data):
    data = data.sample(100)
    land = Landscape(data, near_origin(data.x), round_unit(data.x))
    for level in land.levels:
        ring = land.ring(level - land.lowest).T[::16]
        assert [linear.cost(land.X, land.y, t) / level for t in ring] == pytest.approx([1] * 11)
        assert (land.lowest + land.excess(ring)) / level == pytest.approx(1)


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("data", AWKWARD.values(), ids=AWKWARD)
def test_the_default_controls_suit_the_data(figure, data):
    explorer = getattr(figures, figure)(data)
    scene = Scene(explorer, explorer.settings({}))
    for position in [scene.start, *scenes.corners(scene)]:
        still = scene.still(position)
        assert still.error is None, still.caption
        assert not re.search("undefined|∞", still.caption)
        assert ("sample" in still.caption) == (len(data) > 1000)
    assert not re.search("off the map|diverges", scene.still(scene.start).caption)
