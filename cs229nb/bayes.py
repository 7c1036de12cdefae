"""Bayes' rule: over a list of hypotheses, over a coin's bias, and over lines."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import numpy as np

from cs229nb._arguments import (
    Array,
    Count,
    Matrix,
    Positive,
    Size,
    Values,
    Vector,
    checked,
)


def _chances(name: str, value: Any) -> Array:
    array = get_args(Vector)[1](name, value)
    if array.min() < 0:
        raise ValueError(f"{name} cannot be negative, but it has {array.min():g}.")
    return array


Chances = Annotated[Array, _chances, "rows"]  # One per hypothesis. They need not add up to 1.


@checked
def posterior(prior: Chances, likelihood: Chances) -> Array:
    """P(H | D) = P(D | H) P(H) / P(D) for each hypothesis H, where P(D) = Σ P(D | H) P(H)."""
    joint = likelihood * prior
    evidence = joint.sum()
    if evidence == 0:
        raise ValueError("likelihood × prior is 0 for every hypothesis: none explains the data.")
    return joint / evidence


@dataclass(frozen=True)
class Coin:
    """The posterior Beta(a, b) over a coin's chance of heads, and three estimates of that chance.

    `maximum_likelihood` is nan before any flip; `map` is nan if the density has no single peak.
    """

    a: float
    b: float
    maximum_likelihood: float
    map: float
    mean: float


def _peak(a: float, b: float) -> float:
    """Where Beta(a, b) is highest."""
    if a == b == 1 or max(a, b) < 1:
        return math.nan
    return (a - 1) / (a + b - 2) if min(a, b) > 1 else float(a > b)


@checked
def coin(heads: Count, tails: Count, a: Positive = 1, b: Positive = 1) -> Coin:
    """A Beta(a, b) prior becomes Beta(a + heads, b + tails). a = b = 1 is the flat prior."""
    a, b = a + heads, b + tails
    return Coin(a, b, _peak(1 + heads, 1 + tails), _peak(a, b), a / (a + b))


@checked
@np.errstate(divide="ignore", over="ignore")
def beta_density(p: Values, a: Positive, b: Positive) -> Array:
    """pᵃ⁻¹ (1 − p)ᵇ⁻¹ / B(a, b), through logarithms so that many flips cannot underflow it."""
    if ((p < 0) | (p > 1)).any():
        raise ValueError(f"p must be between 0 and 1, but it spans {p.min():g} to {p.max():g}.")
    log = np.full(p.shape, math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b))
    for power, base in (a - 1, p), (b - 1, 1 - p):
        if power:  # 0⁰ is 1.
            log += power * np.log(base)
    return np.exp(log)


@dataclass(frozen=True, eq=False)
class Belief:
    """A Gaussian over θ: θ = mean + root @ z, where z is standard normal."""

    mean: Array
    root: Array

    @property
    def covariance(self) -> Array:
        return self.root @ self.root.T


@checked
def linear_posterior(
    X: Matrix, y: Vector, sigma: Positive, width: Positive, seen: Count | None = None
) -> Belief:
    """The belief about θ after the first `seen` examples: all by default, and 0 gives the prior.

    The noise is N(0, σ²) and each θⱼ has the prior N(0, width²). The covariance is
    (XᵀX / σ² + I / width²)⁻¹, and the mean is the ridge fit with λ = σ² / width².
    """
    if seen is not None and seen > len(y):
        raise ValueError(f"seen must be at most the number of rows, {len(y)}, but it is {seen}.")
    n = X.shape[1]
    # The prior counts as n more examples. QR of them all avoids forming XᵀX and losing digits.
    Q, R = np.linalg.qr(np.vstack([X[:seen] / sigma, np.eye(n) / width]))
    inverse = np.linalg.inv(R)
    # Fixed signs, so that the same z gives nearly the same line when the belief moves a little.
    return Belief(inverse @ (Q[:-n].T @ y[:seen]) / sigma, inverse * np.sign(np.diag(R)))


@checked
def sample_thetas(belief: Belief, count: Size, seed: Count = 0) -> Array:
    """`count` draws of θ, one per row. One seed uses the same normal draws for every belief."""
    z = np.random.default_rng(seed).standard_normal((count, len(belief.mean)))
    return belief.mean + z @ belief.root.T


@checked
def predictive_spread(belief: Belief, X: Matrix) -> Array:
    """√(xᵀΣx) for each row x: how unsure the height of the line is there."""
    if X.shape[1] != len(belief.mean):
        raise ValueError(f"X must have {len(belief.mean)} columns, but it has {X.shape[1]}.")
    return np.linalg.norm(X @ belief.root, axis=1)
