"""What the prose of start_here says."""

import nbformat
import numpy as np

from cs229nb import bundled, datasets
from cs229nb.app.cli import course_notebooks
from tools import scenes

FOLDER = bundled.folder("notebooks")
START = FOLDER / "start_here.ipynb"


def test_it_links_to_every_other_notebook():
    text = "".join(cell.source for cell in nbformat.read(START, as_version=4).cells)
    for path in set(course_notebooks()) - {START}:
        assert f"({path.relative_to(FOLDER).as_posix()})" in text


def test_the_best_level_is_the_mean():
    scene = scenes.live_figures(START)[-1].scene
    captions = [scene.still(position).caption for position in scenes.sweep(scene, "level")]
    errors = np.array([float(caption.split()[-1]) for caption in captions])
    best = np.array(scene.controls["level"].values)[errors == errors.min()]
    assert abs(best - datasets.load("motorcycle").y.mean()).max() < 1.5
    assert round(datasets.load("motorcycle").y.mean(), 1) == -21.8
