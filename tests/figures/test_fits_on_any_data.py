"""The figures on features, noise and posteriors take their axes and controls from the data."""

import re

import numpy as np
import pytest

from cs229nb import figures
from cs229nb.datasets import Dataset
from cs229nb.live.scene import Scene
from tools import scenes

rng = np.random.default_rng(0)
u, noise = rng.uniform(size=(2, 40))
TABLES = {
    "timestamps": Dataset(1.7e9 + 3600 * u, 1e12 * (u + noise)),
    "tiny and negative": Dataset(-1e-6 * u, -1e-9 * (5 + noise)),
    "ties": Dataset(np.arange(40) // 39, np.round(3 * noise) + 2),
    "three rows": Dataset([1, 2, 4], [3, 1, 6]),
    "an exact line": Dataset(np.arange(9), 2 * np.arange(9) + 1),
    "large": Dataset(*rng.normal(size=(2, 100_000))),
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "name",
    [
        "polynomial",
        "chosen_features",
        "bells_on_a_line",
        "noise_and_loss",
        "noise_band",
        "posterior_lines",
    ],
)
def test_every_corner_has_a_sound_caption(name, table):
    explorer = getattr(figures, name)(TABLES[table])
    scene = Scene(explorer, explorer.settings({}))
    for position in [scene.start, *scenes.corners(scene)]:
        still = scene.still(position)
        assert still.error is None, still.caption
        assert not re.search(r"nan|undefined|∞", still.caption)
        assert ("sample" in still.caption) == (table == "large")
