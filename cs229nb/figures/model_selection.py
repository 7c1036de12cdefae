"""Figures for choosing a model, and for finding out why one does badly."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from cs229nb import bias_variance, linear, validation
from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared.known_truth import ONE_SET, TRUE_CURVE, Experiment
from cs229nb.figures.style import BEST, DATA, ERROR, FIT, PAPER, WEIGHT
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import LEAVES, count, number, off_panel, only_if
from cs229nb.live import Explorer, log_slider, slider, steps

HIGHEST_DEGREE = 15
MOST_EXAMPLES = 200
MODELS = {"A": (5, 0.6, 200), "B": (2, 0.25, 200), "C": (10, 0.4, 24)}  # degree, σ, examples
ERRORS_KEY: dict[str, Any] = {
    "validation": {"color": ERROR},
    "training": {"color": FIT},
    "noise σ²": style.swatch(WEIGHT, 0.4),
}


def held_out_folds(data: Dataset, k: int = 5) -> Explorer:
    """Which degree predicts best, when each of k folds takes its turn at being held out?"""
    data, note = usable(data, rows=3, most=500)
    x, y = data.x, data.y
    folds = validation.folds(len(y), min(k, len(y)))
    k, settled = len(folds), min(len(np.unique(x[training])) for training, _ in folds) - 1
    degrees = np.arange(np.clip(settled, 1, HIGHEST_DEGREE) + 1)
    grid = np.linspace(x.min(), x.max(), 240)

    @functools.lru_cache(512)
    def trial(degree: int, fold: int) -> tuple[Array, Array, float, float]:
        """The curve, its predictions for the fold, and its training and validation errors."""
        training, held = folds[fold]
        h = linear.polynomial_fit(x[training], y[training], degree)
        curve, at_x = np.split(h(np.append(grid, x)), [len(grid)])
        seen, unseen = (validation.mean_squared_error(y[rows], at_x[rows]) for rows in folds[fold])
        return curve, at_x[held], seen, unseen

    def scores(degree: int) -> Array:
        return np.array([trial(degree, fold)[2:] for fold in range(k)]).T

    seen, unseen = np.stack([scores(int(degree)) for degree in degrees], axis=-1)
    rounding = 1e-12 * y.var()
    mean = unseen.mean(axis=0)
    best = int(np.argmax(mean <= mean.min() + rounding))

    figure, (strip, fit, error) = style.mosaic("aa;bc", height=4.8, height_ratios=[1, 11])
    strip.set(xlim=(-0.5, k - 0.5), ylim=(0, 1))
    strip.set_axis_off()
    for block in range(k):
        _draw_block(strip, k, block, "training", DATA, 0.14)
    marks.examples(fit, data, size=0.8 * marks.dot_size(len(y)))
    held_out = style.symbol(ERROR, "D")
    style.key(
        fit, {"training": ONE_SET, "held out": held_out, "the fit": {"color": FIT}}, columns=2
    )
    low = max(min(seen.mean(axis=0).min(), unseen.min()), mean[best] / 8, 1e-6 * y.var()) / 1.3
    highest = 12 * max(mean[0], y.var())
    style.log_axis(error.yaxis, low, highest)
    error.set(xlim=(-0.5, degrees[-1] + 0.5), xticks=degrees[:: 1 + len(degrees) // 8])
    style.name(error, "degree", "mean squared error")
    this_fold = held_out | {"linestyle": "-", "linewidth": 1}
    entries: dict[str, Any] = {"this fold": this_fold, f"mean of {k} folds": {"color": ERROR}}
    style.key(error, entries | {"training": {"color": FIT}, "best": BEST}, columns=2)
    marks.upright(error, best, **BEST)
    marks.line(error, degrees, seen.mean(axis=0).clip(rounding), FIT)
    marks.line(error, degrees, mean.clip(rounding), ERROR)
    marks.exits(error, degrees, mean, ERROR)

    def said(value: float) -> str:
        return number(value if value > rounding else 0)

    def draw(degree: int, fold: int) -> str:
        if fold not in range(k):
            raise PlainError(f"With {k} folds, fold runs from 0 to {k - 1}, but it is {fold}.")
        curve, predicted, _, score = trial(degree, fold)
        held, errors = folds[fold][1], scores(degree)[1]
        _draw_block(strip, k, fold, "held out", ERROR, 0.3)
        marks.segments(fit, x[held], y[held], x[held], predicted, ERROR)
        marks.dots(fit, x[held], y[held], ERROR, 1.1 * marks.dot_size(len(y)), marker="D")
        leaves = marks.trace(fit, grid, curve, FIT)
        marks.line(error, degrees, unseen[fold].clip(rounding), ERROR, linewidth=0.9)
        marks.upright(error, degree)
        marks.dots(error, np.full(k, degree), errors.clip(rounding), ERROR, 4, marker="D")
        marks.exits(error, np.full(k, degree), errors, ERROR)
        off = marks.spot(error, degree, score, ERROR, marker="D")
        lowest = f"That mean is lowest, {said(mean[best])}, at degree {best}."
        return (
            f"At degree {degree}, the error on fold {fold} ({count(len(held), 'example')}) is "
            f"{said(score)}{off_panel(off)}, and the mean over all {k} folds is "
            f"{said(errors.mean())}{off_panel(errors.mean() > highest)}. "
            + ("No degree has a lower mean." if degree == best else lowest)
            + only_if(leaves, LEAVES)
            + note
        )

    return Explorer(
        figure,
        draw,
        {error: lambda drag, _: {"degree": drag.x}, strip: lambda drag, _: {"fold": drag.x}},
        degree=slider(0, int(degrees[-1]), min(3, int(degrees[-1]))),
        fold=steps(k - 1),
    )


def _draw_block(ax: Axes, k: int, fold: int, part: str, color: str, alpha: float) -> None:
    """One of the k folds as a block, named for its part in this round."""
    marks.shade(ax, [fold - 0.49, fold + 0.49], 0, 1, PAPER, 1)
    marks.shade(ax, [fold - 0.48, fold + 0.48], 0, 1, color, alpha)
    if k <= 20:
        marks.label(ax, fold, 0.5, f"fold {fold}: {part}" if k <= 5 else str(fold), ha="center")


def learning_curves(truth: Callable[..., Any]) -> Explorer:
    """Would more examples help? The expected errors of a polynomial, as its training set grows."""
    experiment = Experiment(truth, inset=True)
    degrees = slider(0, 10, 1)
    sizes = log_slider(12, MOST_EXAMPLES, 20, whole=True, label="examples m")
    figure, (fit, error) = style.panels(1, 2, height=4.3, width_ratios=[1, 1.25])
    experiment.frame_fits(fit)
    style.key(
        fit, {"one set": ONE_SET, "its fit": {"color": FIT}, "the truth": TRUE_CURVE}, columns=2
    )
    _frame_sizes(error, sizes.values, experiment.highest_error)
    queries = experiment.inputs(MOST_EXAMPLES)[0]
    study = functools.lru_cache(1024)(functools.partial(_study, experiment))

    @functools.lru_cache(64)
    def sweep(degree: int) -> Array:
        return np.array([study(degree, m)[1] for m in sizes.values])

    for degree in degrees.values:  # so that no frame has to wait for a whole sweep
        sweep(degree)

    def draw(degree: int, noise: float, m: int) -> str:
        x, f_at_x, draws = experiment.inputs(m)
        (mean_fit, stray), parts = study(degree, m)
        leaves = marks.trace(fit, queries, mean_fit + noise * stray, FIT, zorder=5)
        experiment.draw_set(fit, x, f_at_x + noise * draws[0])

        _draw_errors(error, np.array(sizes.values), sweep(degree), noise)
        seen, unseen = parts @ [1, noise**2]
        off = marks.both_errors(error, m, seen, unseen)
        return (
            f"At degree {degree} with {count(m, 'example')}, the expected training error is "
            f"{experiment.error(seen)} and the expected validation error is "
            f"{experiment.error(unseen)}{off_panel(off)}. "
            f"Noise alone would give {experiment.error(noise**2)}.{only_if(leaves, LEAVES)}"
        )

    pointer = {error: lambda drag, _: {"m": drag.x}}
    return Explorer(figure, draw, pointer, degree=degrees, noise=experiment.noise, m=sizes)


def curves_to_diagnose() -> Explorer:
    """What is wrong with each of three models, judged by its learning curves alone?"""
    experiment = Experiment(lambda x: -np.sin(2 * np.pi * x**2), inset=True)
    figure, axes = style.panels(1, len(MODELS), height=3.2, sharey=True)
    style.key(figure, ERRORS_KEY)
    said = []
    for ax, (model, (degree, noise, most)) in zip(axes, MODELS.items(), strict=True):
        sizes = np.unique(np.geomspace(degree + 7, most, 20).round().astype(int))
        parts = np.array([_study(experiment, degree, m)[1] for m in sizes])
        ax.set(xlim=(0, 1.08 * most), ylim=(0, 0.6))
        style.name(
            ax, "examples, m", only_if(ax is axes[0], "mean squared error"), f"model {model}"
        )
        _draw_errors(ax, sizes, parts, noise)
        seen, unseen = parts[-1] @ [1, noise**2]
        marks.spot(ax, most, seen, FIT, 14)  # larger, so that it shows where the two meet
        marks.spot(ax, most, unseen, ERROR, 8)
        said.append(
            f"Model {model} ends at training {seen:.2f} and validation {unseen:.2f}, "
            f"with noise {noise**2:.2f}."
        )
    return Explorer(figure, lambda: " ".join(said))


def _study(experiment: Experiment, degree: int, m: int) -> tuple[Array, Array]:
    """At σ = 1, a fit as (mean, stray); and each error as (fixed part, multiple of σ²)."""
    queries, f, _ = experiment.inputs(MOST_EXAMPLES)  # as close together as any training set
    x, f_at_x, draws = experiment.inputs(m)
    both = bias_variance.polynomial_smoother(x, np.append(queries, x), degree)
    S, residuals = both[: len(queries)], both[len(queries) :] - np.eye(m)
    training = bias_variance.exact_terms(residuals, f_at_x, np.zeros(m), 1)
    bias_squared, variance = bias_variance.exact_terms(S, f_at_x, f, 1)
    new = bias_squared, variance + 1
    return np.array([S @ f_at_x, S @ draws[0]]), np.array([training, new])


def _draw_errors(ax: Axes, sizes: Array, parts: Array, noise: float) -> None:
    """Both learning curves and the noise. `parts` holds the errors of `_study` at each size."""
    training, new = (parts @ [1, noise**2]).T
    marks.shade(ax, ax.get_xlim(), 0, noise**2, WEIGHT, 0.2)
    marks.line(ax, ax.get_xlim(), [noise**2] * 2, WEIGHT, linewidth=1.2)
    marks.line(ax, sizes, training, FIT)
    marks.trace(ax, sizes, new, ERROR)


def _frame_sizes(ax: Axes, sizes: tuple[int, ...], top: float) -> None:
    style.log_axis(ax.xaxis, sizes[0] / 1.06, sizes[-1] * 1.06)
    ax.set_ylim(0, top)
    style.name(ax, "examples in the training set, m", "mean squared error")
    style.key(ax, ERRORS_KEY, columns=2)
