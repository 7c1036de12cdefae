"""How good is a classifier? Throughout, 1 is the positive class and nan means undefined."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import numpy as np

from cs229nb._arguments import Array, Labels, Probability, Vector, checked


def _rate(name: str, value: Any) -> float:
    undefined = isinstance(value, float | np.floating) and math.isnan(value)
    return math.nan if undefined else get_args(Probability)[1](name, value)


Rate = Annotated[float, _rate]  # Between 0 and 1, or nan.


@checked
def precision_recall(y: Labels, predicted: Labels) -> tuple[float, float]:
    """Precision = TP / (TP + FP) and recall = TP / (TP + FN). 0 / 0 is undefined: nan."""
    tp = int(np.sum((predicted == 1) & (y == 1)))
    fp = int(np.sum((predicted == 1) & (y == 0)))
    fn = int(np.sum((predicted == 0) & (y == 1)))
    precision = tp / (tp + fp) if tp + fp else np.nan
    recall = tp / (tp + fn) if tp + fn else np.nan
    return precision, recall


@checked
def f1(precision: Rate, recall: Rate) -> float:
    """F₁ = 2PR / (P + R), the harmonic mean. If either is 0, so is F₁."""
    if precision == 0 or recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


@dataclass(frozen=True, repr=False)
class Confusion:
    """True and false positives and negatives, and the scores that follow from them."""

    tp: int
    fp: int
    fn: int
    tn: int
    precision: float
    recall: float
    f1: float
    accuracy: float

    @property
    def false_positive_rate(self) -> float:
        """FP / (FP + TN): the share of negatives that raise a false alarm."""
        return self.fp / (self.fp + self.tn or math.nan)

    def __repr__(self) -> str:
        def score(value: float, why: str) -> str:
            return f"undefined: {why}" if math.isnan(value) else f"{value:.3f}"

        return (
            f"                 predicted negative  predicted positive\n"
            f"really positive  {f'FN = {self.fn}':<20}TP = {self.tp}\n"
            f"really negative  {f'TN = {self.tn}':<20}FP = {self.fp}\n\n"
            f"accuracy   {self.accuracy:.3f}\n"
            f"precision  {score(self.precision, 'nothing predicted positive')}\n"
            f"recall     {score(self.recall, 'nothing is really positive')}\n"
            f"F₁         {score(self.f1, 'no positives, real or predicted')}"
        )


@checked
def confusion(y: Labels, predicted: Labels) -> Confusion:
    """Count the four ways in which a prediction can turn out."""
    tn, fp, fn, tp = np.bincount((2 * y + predicted).astype(int), minlength=4).tolist()
    precision, recall = precision_recall(y, predicted)
    return Confusion(tp, fp, fn, tn, precision, recall, f1(precision, recall), (tp + tn) / len(y))


@checked
def precision_at_prevalence(recall: Rate, false_alarms: Rate, prevalence: Probability) -> float:
    """The precision of the same classifier where a share `prevalence` of examples are positive.

    `false_alarms` is the false positive rate, FP / (FP + TN). This is Bayes' rule.
    """
    tp, fp = recall * prevalence, false_alarms * (1 - prevalence)
    return tp / (tp + fp) if tp + fp else np.nan


def _sweep(y: Array, scores: Array) -> tuple[Array, Array, Array]:
    """TP and FP of `scores >= threshold`, with each distinct score as threshold, highest first."""
    ranked, positives = np.sort(scores), np.sort(scores[y == 1])
    firsts = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))  # Ties move together.
    thresholds = ranked[firsts]
    found = np.bincount(thresholds.searchsorted(positives), minlength=len(thresholds))
    tp = found[::-1].cumsum().astype(float)
    return tp, len(y) - firsts[::-1] - tp, thresholds[::-1]


def _share(counts: Array) -> Array:
    """Running counts as shares of their total."""
    return counts / (counts[-1] or np.nan)


@checked
def precision_recall_curve(y: Labels, scores: Vector) -> tuple[Array, Array, Array]:
    """Precision, recall and threshold, as the threshold falls through every distinct score."""
    tp, fp, thresholds = _sweep(y, scores)
    return tp / (tp + fp), _share(tp), thresholds


@checked
def roc_curve(y: Labels, scores: Vector) -> tuple[Array, Array, Array]:
    """False positive rate, recall and threshold, from (0, 0) at an infinite threshold to (1, 1)."""
    tp, fp, thresholds = _sweep(y, scores)
    return _share(np.append(0, fp)), _share(np.append(0, tp)), np.append(np.inf, thresholds)


@checked
def average_precision(y: Labels, scores: Vector) -> float:
    """Σ precision × rise in recall: the area under the steps of the curve. nan if no y is 1."""
    precision, recall, _ = precision_recall_curve(y, scores)
    return float(precision @ np.diff(recall, prepend=0))


@checked
def roc_auc(y: Labels, scores: Vector) -> float:
    """The chance that a positive outscores a negative, a tie counting ½. nan with one class."""
    false_alarms, recall, _ = roc_curve(y, scores)
    return float(np.trapezoid(recall, false_alarms))
