"""Noise models for y = θᵀx + ε: how probable the data is, and the θ that makes it most so."""

import math

import numpy as np

from cs229nb._arguments import Array, Matrix, Numbers, Positive, Theta, Vector, checked
from cs229nb.features import ROUNDING
from cs229nb.whitening import whiten


@checked
@np.errstate(over="ignore")
def gaussian_density(errors: Numbers, sigma: Positive) -> Array:
    """p(ε) = exp(−ε² / 2σ²) / (σ √2π)."""
    return np.exp(-((errors / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


@checked
@np.errstate(over="ignore")
def laplace_density(errors: Numbers, b: Positive) -> Array:
    """p(ε) = exp(−|ε| / b) / 2b."""
    return np.exp(-abs(errors) / b) / (2 * b)


@checked
@np.errstate(over="ignore")
def gaussian_log_likelihood(X: Matrix, y: Vector, theta: Theta, sigma: Positive) -> float:
    """ℓ(θ) = −m log(σ √2π) − Σ (y − θᵀx)² / 2σ²."""
    errors = y - X @ theta
    return float(-len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum((errors / sigma) ** 2) / 2)


@checked
@np.errstate(over="ignore")
def laplace_log_likelihood(X: Matrix, y: Vector, theta: Theta, b: Positive) -> float:
    """ℓ(θ) = −m log 2b − Σ |y − θᵀx| / b."""
    errors = y - X @ theta
    return float(-len(y) * np.log(2 * b) - np.sum(abs(errors)) / b)


@checked
def best_sigma(X: Matrix, y: Vector, theta: Theta) -> float:
    """The σ of greatest likelihood: σ² = (1/m) Σ (y − θᵀx)². It is 0 for a perfect fit."""
    return math.hypot(*(y - X @ theta).tolist()) / math.sqrt(len(y))


@checked
def laplace_fit(X: Matrix, y: Vector) -> Array:
    """A θ of greatest likelihood under Laplace noise: it minimises Σ |y − θᵀx|.

    Some best fit passes exactly through n of the examples. So pin the fit to n of them, free the
    pin that the other examples pull on hardest, swing the fit to its best new pin, and repeat.
    """
    Z, to_theta, _ = whiten(X)
    pins = _independent_rows(Z)
    nudges = np.random.default_rng(0).normal(size=len(y))
    tried = set()
    while pins and frozenset(pins) not in tried:
        tried.add(frozenset(pins))
        levers = Z @ np.linalg.inv(Z[pins])  # how far each prediction moves when a pin does
        errors = y - levers @ y[pins]
        # An example that lies on the fit is put just to one side, or ties could stall the search.
        rounding = 4 * ROUNDING * abs(levers).sum(axis=1) * abs(y[pins]).max() + 1e-280
        aside = 1e-6 * rounding.min(where=levers.any(axis=1), initial=np.inf)
        errors = np.where(abs(errors) < rounding, aside * (nudges - levers @ nudges[pins]), errors)
        errors[pins] = 0
        pulls = abs(np.sign(errors) @ levers)
        if pulls.max() <= 1 + 1e-9:
            break
        pins[pulls.argmax()] = _best_pin(errors, levers[:, pulls.argmax()])
    return to_theta @ np.linalg.solve(Z[pins], y[pins])


def _independent_rows(Z: Array) -> list[int]:
    """As many rows as Z has columns, each as unlike the earlier ones as can be."""
    rows = []
    for _ in range(Z.shape[1]):
        rows.append(int(np.argmax(np.sum(Z**2, axis=1))))
        row = Z[rows[-1]]
        Z = Z - np.outer(Z @ row, row) / (row @ row)
    return rows


def _best_pin(errors: Array, levers: Array) -> int:
    """The example that is fitted when t minimises Σ |error − t · lever|: a weighted median."""
    moving = np.flatnonzero(abs(levers) > 1e-13)
    order = moving[np.argsort(errors[moving] / levers[moving])]
    weight = np.cumsum(abs(levers[order]))
    medians = order[np.searchsorted(weight, weight[-1] * np.array([0.5 - 1e-12, 0.5 + 1e-12]))]
    # Between two medians the loss is level. Stop at the nearer, or the search could swing back.
    return int(medians[abs(errors[medians] / levers[medians]).argmin()])
