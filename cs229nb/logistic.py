"""Logistic regression: the log-likelihood ℓ(θ), and two ways to its maximum."""

from dataclasses import replace

import numpy as np

from cs229nb.checks import (
    Array,
    Count,
    Labels,
    Matrix,
    NonNegative,
    Numbers,
    Positive,
    Size,
    Theta,
    checked,
)
from cs229nb.errors import PlainError
from cs229nb.optimise import TOLERANCE, Path, Status, distance_from, iterate, stochastic
from cs229nb.whitening import whiten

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
def gradient_ascent(
    X: Matrix,
    y: Labels,
    alpha: Positive,
    steps: Count = 10_000,
    start: Theta | None = None,
    batch_size: Size | None = None,
    decay: NonNegative = 0.0,
    seed: Count = 0,
) -> Path:
    """Gradient ascent from `start` (by default θ = 0); stochastic if given a `batch_size`."""
    start = np.zeros(X.shape[1]) if start is None else start
    step = stochastic(ascent_step, X, y, alpha, batch_size or len(y), decay, seed)
    best = fit(X, y)
    if best.status == Status.SEPARABLE:
        return replace(best, thetas=iterate(step, start, steps, lambda theta: None).thetas)
    distance = distance_from(best.theta, X)
    size = abs(X).max() or 1
    limit = 2 * len(y) / np.linalg.norm(hessian(X / size, best.theta * size), 2).clip(1e-300)
    too_long = f"α = {alpha:.3g} overshoots, so lower α or scale the features (standardise them)"
    advice = {
        Status.DIVERGED: too_long,
        Status.OUT_OF_STEPS: too_long
        if alpha > limit / size / size
        else "θ is not yet at the maximum, so take more steps, or standardise the features",
    }

    def verdict(theta: Array) -> Status | None:
        return Status.CONVERGED if distance(theta) <= TOLERANCE else None

    return iterate(step, start, steps, verdict, advice)


@checked
def fit(
    X: Matrix, y: Labels, penalty: NonNegative = 0.0, steps: Count = 100, start: Theta | None = None
) -> Path:
    """Newton's method, θ := θ − H⁻¹∇ℓ, on ℓ(θ) − (λ/2) Σ θⱼ² with λ = penalty.

    The intercept is not penalised. If the columns of X are dependent, θ is the shortest of the
    equally good ones. If the classes are separable, θ is on its way out along a separating direction.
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
    if path.status == Status.CONVERGED and len(phi) < X.shape[1]:
        advice = "the columns of X are dependent, so this θ is the shortest of many equally good"
        return Path(thetas, path.status, advice)
    return Path(thetas, path.status, path.advice)


class _Climb:
    """Newton steps on whitened rows A, negated where y = 0.

    Aφ holds the margins: θᵀx, signed to be positive on the right side of the boundary. In those
    terms ℓ = Σ log g(margin), and one sigmoid per step serves both ∇ℓ and H.
    """

    def __init__(self, A: Array, shrink: Array, phi: Array) -> None:
        self.A, self.shrink, self.prior = A, shrink, shrink.T @ shrink
        self.penalised = bool(shrink.any())
        self.margins = A @ phi
        self.status = None if len(phi) else Status.CONVERGED

    def verdict(self, phi: Array) -> Status | None:
        if not self.penalised and self.margins.min() > 1e-6:
            return Status.SEPARABLE
        return self.status

    def step(self, phi: Array) -> Array:
        miss = sigmoid(-self.margins)  # the probability given to the wrong label
        slope = miss @ self.A - self.prior @ phi
        move = self.solve(miss * (1 - miss), slope)
        change = self.A @ move
        lowest, highest = change.min(), change.max()
        if slope @ move < 1e-8 and (abs(change) < 1e-5 * (1 + abs(self.margins))).all():
            self.status = Status.CONVERGED  # the error left is about the square of this step
        elif not self.penalised and lowest > -1e-6 and highest > 0.1 and self.endless(move, change):
            self.status = Status.SEPARABLE
        # Halve a step that lowers ℓ. One that shifts no margin by more than 1 never does.
        reach = max(highest, -lowest)
        while 1 < reach < np.inf and not self.rises(phi, move, change):
            move, change, reach = move / 2, change / 2, reach / 2
        self.margins = self.margins + change
        return phi + move

    def solve(self, weights: Array, slope: Array) -> Array:
        """−H⁻¹∇ℓ, through the eigenvalues of −H."""
        curvatures, axes = np.linalg.eigh((self.A.T * weights) @ self.A + self.prior)
        if curvatures[0] <= 1e-10 * curvatures[-1] + 1e-30:  # too flat to read from H itself
            root = np.vstack([self.A * np.sqrt(weights + 1e-40)[:, None], self.shrink])
            _, lengths, rows = np.linalg.svd(root, full_matrices=False)
            curvatures, axes = np.maximum(lengths, 1e-15 * lengths[0]) ** 2, rows.T
        return axes @ (slope @ axes / curvatures)

    def rises(self, phi: Array, move: Array, change: Array) -> bool:
        def height(phi: Array, margins: Array) -> float:
            loss = np.log1p(np.exp(-abs(margins))).sum() - np.minimum(margins, 0).sum()
            return -loss - phi @ self.prior @ phi / 2

        return height(phi + move, self.margins + change) >= height(phi, self.margins) * (1 + 1e-12)

    def endless(self, move: Array, change: Array) -> bool:
        """Can we go this way for ever, raising some margins and leaving the rest exactly alone?"""
        still = change < 1e-6
        if not still.any():
            return False  # every margin is rising, and will soon be positive
        move = move - np.linalg.lstsq(self.A[still], change[still], rcond=1e-13)[0]
        return bool((self.A[~still] @ move > change[~still] / 2).all())
