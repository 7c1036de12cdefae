"""Predicting with a θ that was fitted on standardised inputs."""

import numpy as np

from cs229nb._arguments import Array
from cs229nb.exercises.catalogue import common
from cs229nb.exercises.catalogue.inputs import array, draw
from cs229nb.exercises.exercise import Exercise, formula, slip


def _line(theta: Array, z: Array) -> Array:
    return theta[0] + theta[1] * z


PREDICT_STANDARDISED = Exercise(
    "predict_standardised",
    "linear.predict_standardised",
    hint="θ has only ever seen x after its mean was subtracted and the result divided by its "
    "standard deviation. Put the queries through the very same change, with the two numbers from "
    "the training x, then apply the line.",
    cases=[
        (array(1, 2, 6), array(3, 2), array(4, 9)),
        (draw(1, 5, centre=4), draw(1, 2), draw(2, 3, centre=2)),
        (draw(1, 8, scale=5, centre=-9), draw(2, 2), draw(2, 4, scale=9)),
    ],
    further_cases=[
        (array(1, 2, 6), array(3, -2), array(5)),
        (draw(1, 4, scale=1e-7), draw(3, 2, scale=1e-8), draw(2, 3, scale=1e-7)),
        (draw(1, 6, scale=400, centre=2000), array(340, 105), array(1650, 900, 5000)),
        (draw(1, 1201), draw(4, 2), draw(2, 150)),
    ],
    mistakes=[
        formula(
            "query not scaled",
            "The queries are not scaled. θ was fitted on standardised x, so a query must be "
            "standardised in the same way before θ is applied to it.",
            lambda x, t, q: _line(t, q),
        ),
        formula(
            "scaled by the queries",
            "The queries are scaled by their own mean or spread, so a prediction would depend on "
            "what else was asked. Use the mean and standard deviation of the training x.",
            lambda x, t, q: _line(t, (q - q.mean()) / q.std()),
            lambda x, t, q: _line(t, (q - x.mean()) / q.std()),
            lambda x, t, q: _line(t, (q - q.mean()) / x.std()),
        ),
        formula(
            "not centred",
            "The mean of x is not subtracted from the queries before they are divided. If it is "
            "in your code, check its sign and the brackets.",
            lambda x, t, q: _line(t, q / x.std()),
            lambda x, t, q: _line(t, q - x.mean() / x.std()),
            lambda x, t, q: _line(t, (q + x.mean()) / x.std()),
        ),
        formula(
            "wrong spread",
            "The centred queries must be divided by the standard deviation of x: not by its "
            "variance or its range, and not left as they are.",
            lambda x, t, q: _line(t, q - x.mean()),
            lambda x, t, q: _line(t, (q - x.mean()) / x.var()),
            lambda x, t, q: _line(t, (q - x.mean()) / np.ptp(x)),
            lambda x, t, q: _line(t, (q - x.mean()) * x.std()),
        ),
        formula(
            "m - 1",
            "Your standard deviation divides by m − 1. θ was fitted with the one that divides by "
            "m, which is numpy's default, and the two must match.",
            lambda x, t, q: _line(t, (q - x.mean()) / x.std(ddof=1)),
        ),
        slip(
            "predicts at x",
            "These are predictions at the training x. Predict at the queries.",
            lambda f, x, t, q: f(x, t, x),
        ),
        slip(
            "no intercept",
            "The intercept θ₀ is left out. It is the prediction at the mean of x.",
            lambda f, x, t, q: f(x, t * [0, 1], q),
        ),
        slip(
            "theta reversed",
            "The two entries of θ are swapped. The intercept comes first, then the slope.",
            lambda f, x, t, q: f(x, t[::-1], q),
        ),
        slip(
            "flipped sign",
            "A sign is flipped, which mirrors the queries about the mean of x.",
            lambda f, x, t, q: f(x, t * [1, -1], q),
        ),
        common.COLUMN,
    ],
)

EXERCISES = (PREDICT_STANDARDISED,)
