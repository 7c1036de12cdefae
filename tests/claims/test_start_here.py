"""What the prose of start_here says."""

import numpy as np

from cs229nb import bundled, datasets
from tools import scenes

START = bundled.folder("notebooks") / "start_here.ipynb"


def test_the_best_level_is_the_mean():
    scene = scenes.live_figures(START)[-1].scene
    captions = [scene.still(position).caption for position in scenes.sweep(scene, "level")]
    errors = np.array([float(caption.split()[-1]) for caption in captions])
    best = np.array(scene.controls["level"].values)[errors == errors.min()]
    assert abs(best - datasets.load("motorcycle").y.mean()).max() < 1.5
    assert round(datasets.load("motorcycle").y.mean(), 1) == -21.8
