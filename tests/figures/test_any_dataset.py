"""Every figure that takes data, with no other argument, on datasets unlike the course's own."""

import functools
import inspect

import numpy as np
import pytest
from frames import landings, sound

from cs229nb import figures
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset
from cs229nb.live.scene import Scene
from tools import scenes

EVERY = [getattr(figures, name) for name in figures.__all__]
TAKING_DATA = [figure for figure in EVERY if "data" in inspect.signature(figure).parameters]
NAMES = {"x_labels": ["$a_$ <b>", "面積", "c_^"], "y_label": "cost in $ (or $)"}
SHAPES = {
    "plain": (60, lambda x: x, lambda y: y),
    "timestamps": (60, lambda x: 1.7e9 + 1e3 * x, lambda y: 1e-6 * y),
    "years": (60, lambda x: np.round(2000 + 3 * x), lambda y: 1e9 * y - 5e10),
    "tiny": (60, lambda x: -1e-7 * np.exp(x), lambda y: y + 1e4),
    "large": (100_000, lambda x: 1500 + 300 * x, lambda y: 1e5 * y),
}


@functools.cache
def made(m, shape_x=lambda x: x, shape_y=lambda y: y):
    """The same examples with a quantity for y, and with two classes."""
    rng = np.random.default_rng(1)
    x = rng.normal(size=(m, 3))
    y = x[:, 0] + 0.5 * x[:, 1] + rng.normal(size=m)
    classes = Dataset(shape_x(x), y > np.median(y), classes=["$no", "<i>yes$"], **NAMES)
    return [Dataset(shape_x(x), shape_y(y), **NAMES), classes]


def explored(figure, data):
    """The starting frame, having drawn the corners too; None if the figure refuses the data."""
    try:
        explorer = figure(data)
    except PlainError as refusal:
        assert str(refusal).endswith(".")
        return None
    scene = Scene(explorer, explorer.settings({}))
    for position in scenes.corners(scene):
        sound(scene, position)
    return sound(scene, scene.start)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("figure", TAKING_DATA)
def test_it_draws_data_on_any_scale(figure, shape):
    stills = [still for data in made(*SHAPES[shape]) if (still := explored(figure, data))]
    assert stills, "it takes a quantity, or two classes"
    if shape == "plain":
        assert stills[0].png()  # names that look like TeX are not typeset


@pytest.mark.parametrize("m", [2, 3, 6])
@pytest.mark.parametrize("figure", TAKING_DATA)
def test_a_few_rows_give_a_picture_or_a_sentence(figure, m):
    for data in made(m):
        explored(figure, data)


@pytest.mark.parametrize("figure", TAKING_DATA)
def test_a_constant_column_gets_a_sentence(figure):
    for data in made(60, np.ones_like):
        assert explored(figure, data) is None


@pytest.mark.parametrize("scale", [1, 1.3, 1.7, 2.2, 3, 4, 5.5, 7.5])
@pytest.mark.parametrize(
    ("figure", "region"), [(figures.descent, 1), (figures.least_squares_by_hand, 0)]
)
def test_the_keyboard_reaches_every_place_that_a_dragged_point_snaps_to(figure, region, scale):
    explorer = figure(made(60, shape_y=lambda y: scale * y)[0])
    scene = Scene(explorer, explorer.settings({}))
    for axis in (0, 1):
        by_key, by_mouse = (
            landings(scene, region, axis, np.linspace(0, 1, n)) for n in (501, 1001)
        )
        assert by_key == by_mouse
