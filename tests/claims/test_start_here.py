"""What the prose of start_here says."""

import numpy as np
from prose import Prose

from cs229nb import datasets, lwr
from cs229nb._notebook import folders
from tools import scenes

said = Prose("start_here")
CRASH = datasets.load("motorcycle")


def test_the_narrowest_bell_chases_the_readings_and_the_widest_misses_the_crash():
    narrow = said("With τ at {} the curve chases every reading")
    wide = said("With τ at {} it is nearly straight, and misses the crash")
    chasing, straight = (lwr.predict(CRASH.x, CRASH.y, CRASH.x, tau) for tau in (narrow, wide))
    assert np.std(chasing - CRASH.y) < CRASH.y.std() / 3
    assert straight.min() > CRASH.y.min() / 2


def test_the_hours_of_the_core_add_up():
    core = [entry["minutes"] for entry in folders.course().values() if entry.get("core")]
    minutes = sum(np.mean(list(map(int, span.split("–")))) for span in core)
    assert minutes / 60 == said("the core, about {~} hours in all")


def test_the_best_level_is_the_mean():
    scene = scenes.live_figures(said.path)[-1].scene
    captions = [scene.still(position).caption for position in scenes.sweep(scene, "level")]
    errors = np.array([float(caption.split()[-1]) for caption in captions])
    best = np.array(scene.controls["level"].values)[errors == errors.min()]
    assert CRASH.y.mean() == said("crash.y.mean() is {~}")
    assert abs(best - CRASH.y.mean()).max() < 1.5
