"""The inputs and named mistakes of ps1, and the runs whose cost curves are to be diagnosed."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cs229nb import datasets, features, linear
from cs229nb.exercises import Exercise
from cs229nb.exercises.catalogue.inputs import array, design
from cs229nb.exercises.exercise import Edge, formula, slip
from cs229nb.exercises.trials import Case, Tolerance

Array = NDArray[np.float64]
X, Y, W = design(array(1, 2, 4)), array(3, 1, 7), array(2, 1, 5)
SIZES = [(5, 2), (7, 3), (9, 4)]
UNWEIGHTED = "Every example counts the same in your result: `w` has no effect."
SQUARED = "Each weight acts twice, so example i counts wᵢ² times. It should act once."
ROOTED = "Example i counts √wᵢ times in your result, and should count wᵢ times."


def weighted(rng: Generator, m: int, n: int) -> Case:
    """X, y and w."""
    x, y = (rng.normal(0, 2, shape).round(2) for shape in [(m, n - 1), (m,)])
    return design(x), y, rng.uniform(0.2, 4, m).round(2)


def exercises(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    cases = [(X, Y, W), *(weighted(rng, m, n) for m, n in SIZES)]
    with_zero = weighted(rng, 7, 2)
    with_zero[2][rng.integers(7)] = 0
    zero = "It goes wrong when a weight is 0. Such an example should simply not count."
    fitted = [
        slip("unweighted", UNWEIGHTED, lambda f, X, y, w: f(X, y, np.ones(len(y)))),
        slip("weights squared", SQUARED, lambda f, X, y, w: f(X, y, w**2)),
        slip("roots of weights", ROOTED, lambda f, X, y, w: f(X, y, np.sqrt(w))),
    ]
    return [
        Exercise(
            "weighted_fit",
            solutions["weighted_fit"],
            hint="Your equation has the form Aθ = b, which `np.linalg.solve` solves.",
            cases=cases,
            edges=[Edge("zero weight", zero, [with_zero])],
            mistakes=[
                *fitted,
                formula(
                    "one side",
                    "The weights are on only one side of your equation.",
                    lambda X, y, w: linear.normal_equation(X, w * y),
                    lambda X, y, w: np.linalg.solve(X.T * w @ X, X.T @ y),
                ),
            ],
        ),
        Exercise(
            "pulls",
            solutions["pulls"],
            hint="What weight makes an example count for nothing? Change a copy of w, not w.",
            cases=cases,
            tolerance=Tolerance(of_largest=1e-8),
            mistakes=[
                slip(
                    "sign",
                    "The difference is the wrong way round: it is θ with the example, minus θ "
                    "without it.",
                    lambda f, *args: -f(*args),
                ),
                slip(
                    "no difference",
                    "Each row is a θ without one example. It has yet to be compared with the θ of "
                    "all the examples.",
                    lambda f, *args: solutions["weighted_fit"](*args) - f(*args),
                ),
                *fitted,
            ],
        ),
        _clock_minutes(solutions, rng),
        _momentum_path(solutions, rng),
        _steps_to_settle(solutions, rng),
    ]


def _clock_minutes(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def times(m: int, left_at: tuple[int, int], arrived_at: tuple[int, int]) -> Case:
        """Times of leaving and of arriving, each within its range of hours."""
        hours = rng.integers(*left_at, m), rng.integers(*arrived_at, m)
        return tuple(100.0 * hour + rng.integers(60, size=m) for hour in hours)

    return Exercise(
        "clock_minutes",
        solutions["clock_minutes"],
        hint="`1705 // 100` is 17, and `1705 % 100` is 5.",
        cases=[
            (array(950, 1400, 20), array(1010, 1705, 145)),
            *(times(m, (0, 12), (12, 24)) for m in (4, 7)),
        ],
        edges=[
            Edge(
                "past midnight",
                "It goes wrong for a flight that arrives after midnight.",
                [times(5, (19, 24), (0, 3))],
            )
        ],
        mistakes=[
            formula(
                "plain difference",
                "Your hours have 100 minutes. From 950 to 1010 is 20 minutes, not 60.",
                lambda left, arrived: arrived - left,
            ),
            formula(
                "decimal hours",
                "You read 950 as 9.5 hours. It is 9 hours and 50 minutes.",
                lambda left, arrived: 0.6 * (arrived - left),
            ),
        ],
    )


def _path(case: Case, *, lag: bool = False, ahead: bool = False) -> Array:
    """Momentum, moving by the velocity of the step before, or taking the gradient further on."""
    X, y, alpha, beta, steps = case
    thetas, v = [np.zeros(X.shape[1])], np.zeros(X.shape[1])
    for _ in range(steps):
        old, v = v, beta * v + linear.gradient(X, y, thetas[-1] - ahead * alpha * beta * v)
        thetas.append(thetas[-1] - alpha * (old if lag else v))
    return np.array(thetas)


def _momentum_path(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def run(m: int, n: int, steps: int) -> Case:
        alpha, beta = rng.uniform([0.02, 0.3], [0.09, 0.9]).round(2)
        return *weighted(rng, m, n)[:2], alpha, beta, steps

    return Exercise(
        "momentum_path",
        solutions["momentum_path"],
        hint="v lives from one step to the next. With β = 0 you should get plain descent.",
        cases=[(X, Y, 0.1, 0.5, 2), run(5, 2, 4), run(7, 3, 6), run(6, 2, 15)],
        whole=True,
        mistakes=[
            slip(
                "no memory",
                "This is plain descent: nothing of the last velocity is kept.",
                lambda f, X, y, alpha, beta, steps: f(X, y, alpha, 0, steps),
            ),
            slip(
                "averaged",
                "Your new gradient is multiplied by 1 − β. Some books do that, but our rule adds "
                "all of it.",
                lambda f, X, y, alpha, beta, steps: f(X, y, alpha * (1 - beta), beta, steps),
            ),
            slip(
                "summed gradient",
                "Your gradient is m times too large: J is a mean over the examples.",
                lambda f, X, y, alpha, beta, steps: f(X, y, alpha * len(y), beta, steps),
            ),
            slip(
                "no start",
                "The first row should be the starting θ, before any step.",
                lambda f, *args: f(*args)[1:],
            ),
            slip(
                "one array",
                "Every row is the last θ. `-=` changes an array in place, so your list holds the "
                "same array many times.",
                lambda f, *args: 0 * f(*args) + f(*args)[-1],
            ),
            formula(
                "old velocity",
                "θ moves by the velocity of the step before. Update v first.",
                lambda *args: _path(args, lag=True),
            ),
            formula(
                "looks ahead",
                "Your gradient is taken where θ is about to be. That is Nesterov's method, and "
                "ours takes it where θ is now.",
                lambda *args: _path(args, ahead=True),
            ),
        ],
    )


def _steps_to_settle(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def rippling(count: int) -> Array:
        gaps = rng.uniform(1, 9, count) * 0.8 ** np.arange(count)
        gaps[rng.integers(1, 3)] = gaps[-1] = 0.01
        return gaps.round(3)

    unsettled = np.append(rippling(int(rng.integers(5, 12))), 2.5)
    return Exercise(
        "steps_to_settle",
        solutions["steps_to_settle"],
        hint="Which is the last step whose gap is too large?",
        cases=[
            (array(9, 0.2, 3, 0.8, 0.4, 0.1), 0.5),
            *((rippling(count), 0.4005) for count in (12, 16, 20, 24)),
        ],
        edges=[
            Edge(
                "never settles",
                "It goes wrong when even the last gap is too large. Then return `len(gaps)`.",
                [(unsettled, 0.5)],
            ),
            Edge(
                "settled at once",
                "It goes wrong when no gap is too large. Then no steps are needed.",
                [(rippling(5), 9.5)],
            ),
            Edge(
                "on the limit",
                "It goes wrong when a gap equals the limit. Such a gap is small enough.",
                [(array(4, 2, 0.5, 0.25), 0.5)],
            ),
        ],
        mistakes=[
            formula(
                "first dip",
                "This is the first step with a small gap, but the gap grows again after it.",
                lambda gaps, limit: np.argmax(gaps <= limit),
            ),
            slip(
                "one early",
                "This is the last step whose gap is too large. The run settles at the next one.",
                lambda f, *args: f(*args) - 1,
            ),
        ],
    )


def runs(steps: int = 120) -> dict[str, Array]:
    """J minus its least value at each step, by the letter of each run's cause in the notebook."""
    houses = datasets.load("houses", x=["area", "bedrooms"])
    X, y = features.add_intercept(features.standardise(houses.x)), houses.y
    paths = {
        "d": linear.stochastic_descent(X, y, 0.1, steps).thetas,
        "b": _path((X, y, 1.02 * linear.stability_limit(X), 0, steps)),
        "f": _path((X * [0, 1, 1], y, 0.3, 0, steps)),
        "a": _path((X, y, 0.004, 0, steps)),
        "c": _path((X, y, 0.05, 0.97, steps)),
        "e": _path((X, y, -0.02, 0, steps)),
    }
    least = linear.cost(X, y, linear.normal_equation(X, y))
    return {
        cause: np.array([linear.cost(X, y, theta) - least for theta in path])
        for cause, path in paths.items()
    }


_ROWS = np.transpose(list(runs().values()))
FILES = {"runs.csv": "".join(",".join(f"{gap:.6g}" for gap in row) + "\n" for row in _ROWS)}
