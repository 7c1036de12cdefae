"""Logistic regression: the log-likelihood ℓ(θ), and two ways to its maximum."""

from dataclasses import replace
from functools import partial

import numpy as np

from cs229nb._arguments import (
    Array,
    Count,
    Labels,
    Matrix,
    NonNegative,
    Numbers,
    Positive,
    Theta,
    checked,
)
from cs229nb._errors import PlainError
from cs229nb.optimise import TOLERANCE, Path, Status, distance_from, iterate
from cs229nb.whitening import principal_axes, whiten

_ADVICE = {
    Status.SEPARABLE: "a boundary leaves no example on its wrong side, so ℓ has no maximum and "
    "θ would grow for ever; a penalty restores one",
    Status.OUT_OF_STEPS: "θ is not yet at the maximum, so take more steps",
}


@checked
def sigmoid(z: Numbers) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ). For z < 0 it is written eᶻ / (eᶻ + 1), so that nothing overflows."""
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-abs(z)))


@checked
def log_likelihood(X: Matrix, y: Labels, theta: Theta) -> float:
    """ℓ(θ) = Σ y log h + (1 − y) log(1 − h), where h = g(θᵀx)."""
    z = X @ theta
    log_h = -np.logaddexp(0, -z)  # −log(1 + e⁻ᶻ), finite even where h rounds to 0
    log_not_h = -np.logaddexp(0, z)
    return float(y @ log_h + (1 - y) @ log_not_h)


@checked
def log_likelihoods(X: Matrix, y: Labels, thetas: Numbers) -> Array:
    """ℓ at every θ of a path or a grid. The last axis of `thetas` holds the entries of θ."""
    if thetas.shape[-1:] != X.shape[1:]:
        raise ValueError(f"thetas {thetas.shape} needs one entry per column of X {X.shape}.")
    return _total_log_sigmoid(thetas @ (X.T * (2 * y - 1)))


def _total_log_sigmoid(margins: Array) -> Array:
    """ℓ = Σ log g(margin). A margin is θᵀx, signed to be positive on the boundary's right side."""
    return (np.minimum(margins, 0) - np.log1p(np.exp(-abs(margins)))).sum(axis=-1)


@checked
def gradient(X: Matrix, y: Labels, theta: Theta) -> Array:
    """∇ℓ(θ) = Xᵀ(y − h)."""
    return X.T @ (y - sigmoid(X @ theta))


@checked
def hessian(X: Matrix, theta: Theta) -> Array:
    """H = −Σ h (1 − h) x xᵀ, the second derivatives of ℓ."""
    z = X @ theta
    weights = sigmoid(z) * sigmoid(-z)  # h (1 − h)
    return -(X.T * weights) @ X


@checked
def ascent_step(X: Matrix, y: Labels, theta: Theta, alpha: Positive) -> Array:
    """θ + α∇ℓ(θ) / m."""
    return theta + alpha / len(y) * gradient(X, y, theta)


@checked
def stability_limit(X: Matrix, best: Theta) -> float:
    """2m / λmax(−H): with a larger α, ascent cannot settle at the maximum `best`."""
    with np.errstate(all="ignore"):
        return float(2 * len(X) / np.linalg.norm(np.nan_to_num(hessian(X, best)), 2))


@checked
def gradient_ascent(
    X: Matrix, y: Labels, alpha: Positive, steps: Count = 10_000, start: Theta | None = None
) -> Path:
    """Gradient ascent from `start` (by default θ = 0)."""
    start = np.zeros(X.shape[1]) if start is None else start
    step = partial(ascent_step, X, y, alpha=alpha)
    best = fit(X, y)
    if best.status == Status.SEPARABLE:
        return replace(best, thetas=iterate(step, start, steps, lambda theta: None).thetas)
    distance = distance_from(best.theta, X)
    overshoots = alpha > stability_limit(X, best.theta)
    too_long = f"α = {alpha:.3g} overshoots, so lower α or scale the features (standardise them)"
    too_short = "θ is not yet at the maximum, so take more steps or standardise the features"
    advice = {Status.DIVERGED: too_long, Status.OUT_OF_STEPS: too_long if overshoots else too_short}

    def verdict(theta: Array) -> Status | None:
        return Status.CONVERGED if distance(theta) <= TOLERANCE else None

    return iterate(step, start, steps, verdict, advice)


@checked
def fit(
    X: Matrix, y: Labels, penalty: NonNegative = 0.0, steps: Count = 100, start: Theta | None = None
) -> Path:
    """Newton's method, θ := θ − H⁻¹∇ℓ, on ℓ(θ) − (λ/2) Σ θⱼ² with λ = penalty.

    The intercept is not penalised. If the columns of X are dependent, θ is the shortest of the
    equally good ones. If the classes are separable, θ is on its way out along a direction that
    separates them.
    """
    if y.min() == y.max():
        raise PlainError(f"y has only one class (every label is {y[0]:g}), but a fit needs both.")
    Z, to_theta, shrink = whiten(X, penalty)
    phi = np.zeros(Z.shape[1]) if start is None else np.linalg.lstsq(Z, X @ start)[0]
    Z *= (2 * y - 1)[:, None]
    climb = _Climb(Z, shrink, phi)
    path = iterate(climb.step, phi, steps, climb.verdict, _ADVICE)
    thetas = path.thetas @ to_theta.T
    if start is not None:
        thetas[0] = start
        if fit(X, y, penalty).status == Status.SEPARABLE:  # a far start can hide it
            return Path(thetas, Status.SEPARABLE, _ADVICE[Status.SEPARABLE])
    if path.status == Status.CONVERGED and len(phi) < X.shape[1]:
        advice = "the columns of X are dependent, so this θ is the shortest of many equally good"
        return Path(thetas, path.status, advice)
    return Path(thetas, path.status, path.advice)


class _Climb:
    """Newton steps on whitened rows A, negated where y = 0.

    Aφ then holds the margins, and one sigmoid per step serves both ∇ℓ and H.
    """

    def __init__(self, A: Array, shrink: Array, phi: Array) -> None:
        self.A, self.shrink, self.prior = A, shrink, shrink.T @ shrink
        self.penalised = bool(shrink.any())
        self.status = None if len(phi) else Status.CONVERGED
        self.stand_at(phi, A @ phi)

    def stand_at(self, phi: Array, margins: Array) -> None:
        self.margins, self.miss = margins, sigmoid(-margins)  # the chance of the wrong label
        self.slope = self.miss.dot(self.A) - self.prior.dot(phi)

    def verdict(self, phi: Array) -> Status | None:
        separated = not self.penalised and self.margins[self.margins.argmin()] > 1e-6
        return Status.SEPARABLE if separated else self.status

    def newton_move(self) -> Array:
        """−H⁻¹∇ℓ."""
        A, weights = self.A, self.miss * (1 - self.miss)
        if weights[weights.argmin()] > 1e-10:  # A is white, so no eigenvalue of −H is smaller
            return np.asarray(np.linalg.solve((A.T * weights).dot(A) + self.prior, self.slope))
        lengths, axes = principal_axes((A.T * np.sqrt(weights + 1e-40)).T, self.shrink)
        return axes.dot(self.slope.dot(axes) / (lengths + 1e-15 * lengths[-1]) ** 2)

    def step(self, phi: Array) -> Array:
        move = self.newton_move()
        margins, change = self.margins, self.A.dot(move)
        if self.slope.dot(move) < 1e-8 and (abs(change) < 1e-5 * (1 + abs(margins))).all():
            self.status = Status.CONVERGED  # the error left is about the square of this step
            return phi + move
        lowest, highest = change[change.argmin()], change[change.argmax()]
        if not self.penalised and lowest > -1e-6 and highest > 0.1 and self.endless(move, change):
            self.status = Status.SEPARABLE

        # Halve a step that lowers ℓ. It cannot if it shifts no margin by over 1, or ends uphill.
        reach = max(highest, -lowest)
        while True:
            ahead = phi + move
            self.stand_at(ahead, margins + change)
            safe = not 1 < reach < np.inf or self.slope.dot(move) >= 0
            if safe or self.loss(ahead, self.margins) <= self.loss(phi, margins):
                return ahead
            move, change, reach = move / 2, change / 2, reach / 2

    def loss(self, phi: Array, margins: Array) -> float:
        return float(phi @ self.prior @ phi / 2 - _total_log_sigmoid(margins))

    def endless(self, move: Array, change: Array) -> bool:
        """Can we go this way for ever, raising some margins and leaving the rest exactly alone?"""
        still = change < 1e-6
        if not still.any():
            return False  # every margin is rising, and will soon be positive
        move = move - np.linalg.lstsq(self.A[still], change[still], rcond=1e-13)[0]
        return bool((self.A[~still] @ move > change[~still] / 2).all())
