"""The course's figures: one module per notebook, one function per figure."""

import importlib
import re
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    for path in Path(__file__).parent.glob("*.py"):
        if re.search(rf"^def {name}\(", path.read_text(encoding="utf-8"), re.MULTILINE):
            return getattr(importlib.import_module(f"{__name__}.{path.stem}"), name)
    raise AttributeError(name)


__all__ = [
    "base_rate",
    "bells_on_a_line",
    "choosing_tau",
    "chosen_features",
    "coin_flips",
    "cost_landscape",
    "descent",
    "ever_steeper",
    "feature_scaling",
    "fits_by_degree",
    "fits_by_penalty",
    "fits_by_tau",
    "gradient_ascent",
    "held_out_folds",
    "learning_curves",
    "least_squares_by_hand",
    "local_fit",
    "moving_centres",
    "nearest_mean",
    "noise_and_loss",
    "noise_band",
    "polynomial",
    "posterior_lines",
    "prevalence",
    "scatter",
    "sigmoid_fit",
    "stochastic_descent",
    "sum_of_bells",
    "tangent_steps",
    "the_race",
    "the_race_in_arithmetic",
    "threshold",
    "turn_the_view",
    "two_means",
    "why_not_a_line",
]
