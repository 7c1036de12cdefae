"""The sigmoid."""

import numpy as np

from cs229nb.exercises.catalogue import common
from cs229nb.exercises.catalogue.inputs import array, draw
from cs229nb.exercises.exercise import Edge, Exercise, formula, slip
from cs229nb.exercises.trials import Tolerance
from cs229nb.logistic import sigmoid

SIGMOID = Exercise(
    "sigmoid",
    "logistic.sigmoid",
    hint="g(z) is 1 over something that is huge when z is very negative, 2 at z = 0, and nearly 1 "
    "when z is large. `np.exp` works on a whole array at once.",
    cases=[(array(-2, 0, 1),), (draw(1, 5),), (draw(1, 8, scale=2),)],
    edges=[
        Edge(
            "tails",
            "Your curve is right in the middle, but not far out. Is z or the result clipped? Tiny "
            "probabilities matter, because ℓ takes their logs.",
            [(array(-12, -20, 9, 15),), (array(-28, -33, -45, 30),)],
        )
    ],
    further_cases=[
        (array(1.5),),
        (array(-1e-5, 1e-4, 0.01),),
        (array(-700, -100, 100, 700),),
        (np.linspace(-25, 25, 1201),),
    ],
    remarks=[
        Edge(
            "overflow",
            "Beyond about z = ±710 its exponential overflows, and it gives NaN or an error. The "
            "package's version stays between 0 and 1 for every z.",
            [(array(-800, 800),)],
        )
    ],
    mistakes=[
        formula(
            "no sigmoid",
            "The sigmoid is left out: z comes back as it went in, not squeezed between 0 and 1.",
            lambda z: z,
        ),
        formula(
            "no brackets",
            "Only the 1 is in the denominator: Python divides before it adds. The whole "
            "denominator needs brackets.",
            lambda z: 1 + np.exp(-z),
        ),
        formula(
            "minus in the denominator",
            "The denominator subtracts the exponential, so it reaches 0. It should add it.",
            lambda z: 1 / (1 - np.exp(-z)),
            lambda z: 1 / (1 - np.exp(z)),
        ),
        formula(
            "1 in the exponent",
            "The 1 in the denominator is missing, or has slipped inside the exponential. It is "
            "added afterwards, which keeps g below 1.",
            lambda z: np.exp(z),
            lambda z: 1 / np.exp(1 - z),
        ),
        formula(
            "tanh",
            "This is tanh, or a shifted tanh that rises twice as steeply as the sigmoid.",
            np.tanh,
            lambda z: sigmoid(2 * z),
        ),
        formula(
            "negative branch",
            "Your curve is right for z ≥ 0, but mirrored below, where it rises back toward 1. For "
            "negative z it should fall toward 0.",
            lambda z: sigmoid(np.abs(z)),
        ),
        formula(
            "derivative",
            "This is the sigmoid's slope, g(1 − g), and not g itself.",
            lambda z: sigmoid(z) * sigmoid(-z),
        ),
        formula(
            "thresholded",
            "The result is rounded to 0 or 1. The sigmoid gives the probability in between.",
            lambda z: z >= 0,
            lambda z: z > 0,
        ),
        slip(
            "flipped sign",
            "The sign of z is flipped, so your curve falls from 1 to 0. A large z should give a "
            "probability near 1.",
            lambda f, z: f(-z),
        ),
        common.summed("An extra `np.sum` or mean gives one number. Return g for each entry of z."),
        common.COLUMN,
    ],
    # Forms such as ½ + ½ tanh(z/2) are right, but only to the rounding of numbers near 1.
    tolerance=Tolerance(of_largest=0, absolute=1e-15),
)


EXERCISES = (SIGMOID,)
