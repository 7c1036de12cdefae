"""Noise models for y = θᵀx + ε: how probable the data is, and the θ that makes it most so."""

from __future__ import annotations

import numpy as np

from cs229nb._arguments import check
from cs229nb._numerics.ties import independent_rows, untied
from cs229nb._numerics.whitening import whiten
from cs229nb._types import Array, Matrix, Vector


def gaussian_density(errors: Array, sigma: float) -> Array:
    """p(ε) = exp(−ε² / 2σ²) / (σ √2π)."""
    errors, sigma = check(errors=errors, sigma=sigma)
    return np.exp(-((errors / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def laplace_density(errors: Array, b: float) -> Array:
    """p(ε) = exp(−|ε| / b) / 2b."""
    errors, b = check(errors=errors, b=b)
    return np.exp(-abs(errors) / b) / (2 * b)


def gaussian_log_likelihood(X: Matrix, y: Vector, theta: Vector, sigma: float) -> float:
    """ℓ(θ) = −m log(σ √2π) − Σ (y − θᵀx)² / 2σ²."""
    X, y, theta, sigma = check(X=X, y=y, theta=theta, sigma=sigma)
    errors = y - X @ theta
    return float(-len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - np.sum((errors / sigma) ** 2) / 2)


def laplace_log_likelihood(X: Matrix, y: Vector, theta: Vector, b: float) -> float:
    """ℓ(θ) = −m log 2b − Σ |y − θᵀx| / b."""
    X, y, theta, b = check(X=X, y=y, theta=theta, b=b)
    errors = y - X @ theta
    return float(-len(y) * np.log(2 * b) - np.sum(abs(errors)) / b)


def best_sigma(X: Matrix, y: Vector, theta: Vector) -> float:
    """The σ of greatest likelihood: σ² = (1/m) Σ (y − θᵀx)². It is 0 for a perfect fit."""
    X, y, theta = check(X=X, y=y, theta=theta)
    return float(np.sqrt(np.mean((y - X @ theta) ** 2)))


def laplace_fit(X: Matrix, y: Vector) -> Vector:
    """A θ of greatest likelihood under Laplace noise: it minimises Σ |y − θᵀx|.

    Some best fit passes exactly through n of the examples. So pin the fit to n of them, free the
    pin that the other examples pull on hardest, swing the fit to its best new pin, and repeat.
    """
    X, y = check(X=X, y=y)
    Z, _, undo = whiten(X)  # only a guard against rounding error
    pins, targets, tried = independent_rows(Z), untied(y), []
    while pins and set(pins) not in tried:
        tried.append(set(pins))
        levers = Z @ np.linalg.inv(Z[pins])  # how far each prediction moves when a pin does
        errors = targets - levers @ targets[pins]
        errors[pins] = 0
        pulls = abs(np.sign(errors) @ levers)
        if pulls.max() <= 1 + 1e-9:  # A pin pulls back with strength 1, so none gives way.
            break
        pins[pulls.argmax()] = _best_pin(errors, levers[:, pulls.argmax()])
    return undo @ np.linalg.solve(Z[pins], y[pins])


def _best_pin(errors: Vector, levers: Vector) -> int:
    """The example that is fitted when t minimises Σ |error − t · lever|: a weighted median."""
    moving = np.flatnonzero(abs(levers) > 1e-13)
    order = moving[np.argsort(errors[moving] / levers[moving])]
    weight = np.cumsum(abs(levers[order]))
    return int(order[np.searchsorted(weight, weight[-1] / 2)])
