"""Run your_own_data on any table, with its one cell changed."""

import functools
import re
from unittest import mock

import numpy as np
import pandas as pd

from benchmarks import scores
from cs229nb import bundled, datasets
from cs229nb.live import Explorer
from cs229nb.live.scene import Scene
from cs229nb.workflow import cautions
from tools import scenes

SURVEY = bundled.folder("data") / "examples/penguin_survey.csv"


def run(frame, y="y", drawn=False, **options):
    """The notebook's variables, and all that it printed. `drawn` adds each figure's captions."""

    def explore(explorer):
        scene = Scene(explorer, explorer.settings({}))
        for position in [scene.start, *scenes.corners(scene)]:
            still = scene.still(position)
            assert still.error is None
            print(still.caption)

    with mock.patch.object(Explorer, "explore", explore), mock.patch("IPython.display.display"):
        notebook = scores.run(frame, y, drawn=drawn, **options)
    own_words = notebook.printed.replace(str(notebook.case), "")
    assert not re.search(r"\b(nan|inf|None)\b|np\.|\de[-+]\d", own_words)
    return notebook


@functools.cache
def penguins(y="mass (g)"):
    return run(SURVEY, y, drawn=True)


def table(m, columns, y, seed=0):
    """Normal columns x0, x1, ..., and a y made from them and some noise."""
    *x, noise = np.random.default_rng(seed).normal(size=(columns + 1, m))
    return pd.DataFrame({f"x{j}": column for j, column in enumerate(x)} | {"y": y(x, noise)})


def read(frame):
    return datasets.read(frame, x=..., y="y")


def remarks(frame, capsys):
    cautions.review(read(frame))
    return " ".join(capsys.readouterr().out.split())
