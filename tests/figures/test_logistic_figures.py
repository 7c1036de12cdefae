"""The figures of logistic regression on data that is not the course's."""

import itertools
import re

import numpy as np
import pytest

from cs229nb import figures
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset

rng = np.random.default_rng(0)
x = rng.normal(size=(100_000, 2))
y = x @ [-2, 1] + rng.logistic(size=len(x)) > 0
AWKWARD = {
    "many timestamps": Dataset(1.7e9 + 1e4 * x, y),
    "tiny": Dataset(1e-9 * x[:40], y[:40]),
    "rare": Dataset(x[:3000], np.arange(3000) < 2),
    "three rows": Dataset([[1, 5], [2, 3], [4, 4]], [0, 1, 0]),
    "no signal": Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
    "barely overlapping": Dataset([[1, 1], [2.001, 5], [2, 2], [4, 3]], [0, 0, 1, 1]),
    "separable": Dataset(x[:30], x[:30, 0] > 0),
    "separable but for a tie": Dataset([[1, 1], [2, 2], [2, 2], [3, 1]], [0, 0, 1, 1]),
}
TO_THE_TOP = ["the_race", "parabola_steps"]
NAMES = ["why_not_a_line", "sigmoid_fit", "ever_steeper", "gradient_ascent", *TO_THE_TOP]


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("name", NAMES)
def test_every_corner_on_awkward_data(name, kind):
    if name in TO_THE_TOP and kind.startswith("separable"):
        with pytest.raises(PlainError, match="no maximum"):
            getattr(figures, name)(AWKWARD[kind])
        return
    figure = getattr(figures, name)(AWKWARD[kind])
    ends = {key: (c.values[0], c.values[-1]) for key, c in figure.defaults.items() if c.values}
    for values in itertools.product(*ends.values()):
        caption = figure.at(**dict(zip(ends, values, strict=True))).caption
        assert not re.search("undefined|nan|∞", caption)
        assert ("sample of" in caption) == (len(AWKWARD[kind]) > 1000)


@pytest.mark.parametrize("name", NAMES)
def test_a_quantity_is_refused(name):
    with pytest.raises(PlainError, match="two classes"):
        getattr(figures, name)(Dataset(x[:9], x[:9, 0]))
