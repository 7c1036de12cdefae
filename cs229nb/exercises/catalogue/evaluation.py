"""Judging a model: bias and variance, folds, precision, recall and F₁."""

import numpy as np

from cs229nb._arguments import Array
from cs229nb.exercises import folds, symptoms
from cs229nb.exercises.catalogue import common
from cs229nb.exercises.catalogue.inputs import array, draw
from cs229nb.exercises.exercise import Edge, Exercise, Mistake, Symptom, formula, slip
from cs229nb.exercises.trials import Case, Function, Tolerance


def _part(index: int, name: str, message: str, *formulas: Function) -> Mistake:
    """Another formula for one entry of a pair, whatever the other entry is."""

    def replacing(wrong: Function) -> Function:
        def model(f: Function, *args: Array) -> list[float]:
            pair = list(f(*args))
            pair[index] = wrong(*args)
            return pair

        return model

    return slip(name, message, *map(replacing, formulas), group=f"part {index}")


BIAS_AND_VARIANCE = Exercise(
    "bias_and_variance",
    "bias_variance.bias_and_variance",
    hint="First average the fits: one number for each point, taken down the rows. Bias² measures "
    "that mean fit against the truth; variance measures each fit against the mean fit. Both are "
    "means of squares.",
    cases=[
        (array([1, 2], [3, 7], [2, 6]), array(1.5, 7)),
        (draw(1, 4, 6), draw(2, 6)),
        (draw(1, 7, 3, centre=2), draw(2, 3)),
    ],
    further_cases=[
        (draw(1, 3, 2, scale=1e-7), draw(2, 2, scale=1e-7)),
        (draw(1, 2, 5, scale=1e5), draw(2, 5, scale=1e5)),
        (draw(1, 4, 1), draw(2, 1)),
        (draw(1, 301, 120), draw(2, 120)),
    ],
    parts=("bias²", "variance"),
    mistakes=[
        _part(
            0,
            "total error",
            "Your bias² is the whole squared error, variance included. Average the fits first, "
            "and compare that one mean fit with the truth.",
            lambda p, t: np.mean((p - t) ** 2),
        ),
        _part(
            0,
            "bias not squared",
            "The bias is not squared. Square it at each point, then average.",
            lambda p, t: np.mean(p - t),
            lambda p, t: np.mean(t - p),
            lambda p, t: np.mean(np.abs(p.mean(axis=0) - t)),
            lambda p, t: np.sqrt(np.mean((p.mean(axis=0) - t) ** 2)),
        ),
        _part(
            0,
            "square of the mean",
            "The bias is averaged over the points before it is squared, so misses above and below "
            "the truth cancel. Square it at each point first.",
            lambda p, t: np.mean(p - t) ** 2,
        ),
        _part(
            0,
            "one mean for all points",
            "The predictions are averaged into a single number. The mean fit has one value for "
            "each point: average over the training sets only.",
            lambda p, t: np.mean((p.mean() - t) ** 2),
        ),
        _part(
            1,
            "wrong axis",
            "Your variance includes how a fit changes from point to point. It should measure how "
            "the fits differ from one another at the same point: down the rows, axis 0.",
            lambda p, t: p.var(axis=1).mean(),
            lambda p, t: p.var(),
            lambda p, t: p.mean(axis=0).var(),
        ),
        _part(
            1,
            "m - 1",
            "Your variance divides by one less than the number of training sets. Use the plain "
            "mean, so that bias² + variance is exactly the mean squared error.",
            lambda p, t: p.var(axis=0, ddof=1).mean(),
        ),
        _part(
            1,
            "standard deviation",
            "Your second value is a standard deviation. The variance is its square.",
            lambda p, t: p.std(axis=0).mean(),
            lambda p, t: np.sqrt(p.var(axis=0).mean()),
        ),
        _part(
            1,
            "variance about the truth",
            "Your variance measures the fits against the truth. Measure them against their own "
            "mean: the truth plays no part in it.",
            lambda p, t: np.mean((p - t) ** 2),
        ),
        formula(
            "not averaged",
            "You have a bias² and a variance for each point. Average each over the points.",
            lambda p, t: ((p.mean(axis=0) - t) ** 2, p.var(axis=0)),
        ),
        slip(
            "summed",
            "You add over the points where you should average: the division is missing.",
            lambda f, p, t: np.multiply(f(p, t), len(t)),
            lambda f, p, t: np.multiply(f(p, t), [len(t), p.size]),
        ),
        common.swapped("The two are swapped: return bias² first, then the variance."),
    ],
)

FOLD_SPLIT = Exercise(
    "fold_split",
    "validation.fold_split",
    hint="Give each of the rows 0 to m − 1 a fold number from 0 to k − 1, as evenly as you can, "
    "even when k does not divide m. The rows with the number `fold` validate; all the rest train.",
    judge=folds.judge,
)


def _labels(tp: int, fp: int, fn: int, tn: int) -> Case:
    """y and predicted, as integers so that `&` works on them, with these four counts."""
    rows = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [tp, fp, fn, tn], axis=0)
    y, predicted = np.random.default_rng(len(rows)).permutation(rows).T
    return y, predicted


PRECISION_RECALL = Exercise(
    "precision_recall",
    "metrics.precision_recall",
    hint="Both have the same numerator: the examples that are positive and predicted positive. "
    "Precision divides it by all that were predicted positive; recall by all that truly are.",
    cases=[_labels(3, 1, 2, 4), _labels(2, 5, 1, 7), _labels(7, 2, 6, 3)],
    further_cases=[
        _labels(0, 1, 2, 3),
        _labels(2, 0, 1, 3),
        _labels(1, 3, 0, 2),
        _labels(2, 3, 0, 0),
        _labels(3, 1, 2, 0),
        _labels(1, 400, 290, 510),
        _labels(700, 140, 31, 330),
    ],
    remarks=[
        Edge(
            "undefined",
            "When nothing is predicted positive, precision is 0/0. The package calls that "
            "undefined and returns NaN, rather than a number or an error.",
            [_labels(0, 0, 1, 2)],
        )
    ],
    parts=("precision", "recall"),
    mistakes=[
        common.swapped(
            "Precision and recall are swapped, which is what happens when false positives and "
            "false negatives are. A false positive has y = 0 but is predicted 1, and it lowers "
            "precision. (F₁ would hide this: it treats the two alike.)"
        ),
        formula(
            "all correct counted",
            "Your numerator counts every correct prediction, true negatives too. Count only those "
            "where y and the prediction are both 1.",
            lambda y, p: np.sum(y == p) / np.array([p.sum(), y.sum()]),
            lambda y, p: np.sum(y == p) / (np.sum(y == p) + np.array([sum(p > y), sum(p < y)])),
        ),
        formula(
            "len of a mask",
            "Your numerator is the number of examples. `len` of a mask counts its False entries "
            "too; its sum counts only the True ones.",
            lambda y, p: len(y) / np.array([p.sum(), y.sum()]),
        ),
        formula(
            "labels as positions",
            "An array of 0s and 1s is used as an index, which picks rows 0 and 1 over and over. "
            "Compare it with 1 first, to get a mask of True and False.",
            lambda y, p: (y[p].mean(), p[y].mean()),
            lambda y, p: (y[p].sum() / p.sum(), p[y].sum() / y.sum()),
        ),
        formula(
            "broadcast",
            symptoms.BROADCAST,
            lambda y, p: (y.sum(), p.sum()),
            lambda y, p: (y.mean(), p.mean()),
        ),
        formula(
            "no TP below",
            "The true positives are missing from the denominators. Each ratio is a share of a "
            "whole that includes them, so it cannot pass 1.",
            lambda y, p: y @ p / np.array([sum(p > y), sum(p < y)]),
        ),
        formula(
            "brackets",
            "Only TP is in the denominator: Python divides before it adds. The whole denominator "
            "needs brackets.",
            lambda y, p: (1 + sum(p > y), 1 + sum(p < y)),
        ),
        _part(
            0,
            "accuracy",
            "Your precision is the accuracy, or is a share of all the examples. It should look "
            "only at those that were predicted positive.",
            lambda y, p: np.mean(y == p),
            lambda y, p: np.mean(y * p),
        ),
        _part(
            1,
            "wrong recall",
            "Your recall brings in examples that are truly negative. It should look only at those "
            "with y = 1, and ask what share of them was found.",
            lambda y, p: np.mean(y == p),
            lambda y, p: np.mean(y * p),
            lambda y, p: np.mean(p[y == 0] == 0),
            lambda y, p: y @ p / np.sum(y == p),
            lambda y, p: y @ p / p.sum(),
        ),
        slip(
            "wrong class",
            "You treat 0 as the positive class. Positive means 1.",
            lambda f, y, p: f(1 - y, 1 - p),
        ),
        slip(
            "percent",
            "These are percentages. Return fractions between 0 and 1.",
            lambda f, y, p: np.multiply(f(y, p), 100),
        ),
    ],
    symptoms=[
        Symptom(
            "one number at a time",
            "`if`, `and` and `or` take one truth value, not an array of them. Join two masks with "
            "`&`, and put each comparison in its own brackets: `&` is worked out before `==`.",
            symptoms.raises("truth value of an array"),
        )
    ],
    tolerance=Tolerance(of_largest=0, absolute=1e-15),
)

F1 = Exercise(
    "f1",
    "metrics.f1",
    hint="F₁ is the harmonic mean: average the reciprocals of the two, and take the reciprocal of "
    "that. When precision and recall are equal, F₁ should equal them too.",
    cases=[(0.75, 0.6), (0.2, 0.9), (0.95, 0.35)],
    further_cases=[(1.0, 0.02), (0.4, 0.4), (1.0, 1.0), (0.05, 0.01), (3e-9, 0.5), (2e-9, 7e-9)],
    remarks=[
        Edge(
            "zero",
            "When precision or recall is 0, F₁ should be 0; yours divides by zero there.",
            [(0.0, 0.5), (0.5, 0.0)],
        )
    ],
    mistakes=[
        formula(
            "plain average",
            "This is the plain average, which stays at ½ even if one of the two is 0. F₁ is the "
            "harmonic mean, which stays close to the smaller one.",
            lambda p, r: (p + r) / 2,
        ),
        formula(
            "geometric mean",
            "This is the geometric mean. F₁ is the harmonic mean.",
            lambda p, r: np.sqrt(p * r),
        ),
        formula(
            "brackets",
            "Only one term is in the denominator: Python divides before it adds. The whole "
            "denominator needs brackets.",
            lambda p, r: 3 * r,
            lambda p, r: 2 * p + 1 / r,
        ),
        slip(
            "no 2",
            "The factor 2 is missing, so a perfect classifier would score ½ instead of 1.",
            lambda f, p, r: f(p, r) / 2,
        ),
        slip(
            "upside down",
            "The fraction is upside down: this is 1/F₁. Take the reciprocal at the end.",
            lambda f, p, r: 1 / f(p, r),
        ),
    ],
)

EXERCISES = (BIAS_AND_VARIANCE, FOLD_SPLIT, PRECISION_RECALL, F1)
