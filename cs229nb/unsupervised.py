"""Learning without labels: clusters, densities and projections."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cs229nb._arguments import (
    Array,
    Count,
    Inputs,
    Numbers,
    Positive,
    Size,
    Table,
    Values,
    Vector,
    checked,
)
from cs229nb.features import ROUNDING
from cs229nb.lwr import BLOCK, weights
from cs229nb.optimise import Path, Status


def _rows(x: Array) -> Array:
    """x as a table, even if it is one column."""
    return x.reshape(len(x), -1)


@checked
def nearest_centre(x: Inputs, centres: Table) -> NDArray[np.int32]:
    """For each example, the number of the centre closest to it. The first wins a tie."""
    if centres.ndim not in (1, 2) or centres.size == 0:
        raise ValueError(f"centres must be one or more rows, but its shape is {centres.shape}.")
    x, centres = _rows(x), _rows(centres)
    if x.shape[1] != centres.shape[1]:
        raise ValueError(f"centres need {x.shape[1]} columns, as x has, not {centres.shape[1]}.")
    if len(x) * centres.size <= BLOCK:
        return _by_distance(x, centres)
    size = max(1, 4 * BLOCK // max(centres.shape))
    blocks = [_by_product(x[i : i + size], centres) for i in range(0, len(x), size)]
    return np.concatenate(blocks, dtype=np.int32)


def _by_distance(x: Array, centres: Array) -> NDArray[np.int32]:
    gaps = x.T - centres[:, :, None]
    return np.einsum("knm,knm->km", gaps, gaps).argmin(axis=0).astype(np.int32)


@np.errstate(over="ignore", invalid="ignore")
def _by_product(x: Array, centres: Array) -> NDArray[np.unsignedinteger]:
    """The same, faster: |x − μ|² − |x − μ₀|² is linear in x, so one matrix product gives all."""
    arms = centres - centres[0]
    excess = -2 * arms @ x.T
    excess += np.sum(arms * (centres + centres[0]), axis=1, keepdims=True)
    rounding = 8 * ROUNDING * x.shape[1] * abs(arms).max(axis=0) @ abs(centres).max(axis=0)
    close = excess <= excess.min(axis=0) + rounding
    numbers = np.arange(len(centres), dtype=np.min_scalar_type(len(centres)))
    nearest = (numbers[:, None] * close).max(axis=0)  # argmin would take ten times as long
    ties = np.flatnonzero(close.sum(axis=0, dtype=numbers.dtype) != 1)
    nearest[ties] = _by_distance(x[ties], centres)
    return nearest


@checked
def kmeans_step(x: Inputs, centres: Numbers) -> Array:
    """Give each example to its nearest centre, then move each centre to its examples' mean."""
    nearest = nearest_centre(x, centres)  # For each example, the argmin of its k distances.
    moved = centres.copy()
    for j in range(len(centres)):
        members = nearest == j
        if members.any():  # A centre with no examples stays where it is.
            moved[j] = members @ x / np.count_nonzero(members)  # A fast x[members].mean(axis=0).
    return moved


@checked
def distortion(x: Inputs, centres: Table) -> float:
    """The mean squared distance from an example to its nearest centre. No step raises it."""
    gaps = _rows(x) - _rows(centres)[nearest_centre(x, centres)]
    return float(np.vdot(gaps, gaps)) / len(x)


@checked
def starting_centres(x: Inputs, k: Size, seed: Count = 0) -> Array:
    """k different examples, picked at random."""
    rng = np.random.default_rng(seed)
    picked, free = [], np.ones(len(x), dtype=bool)
    for found in range(k):
        if not free.any():
            raise ValueError(f"k must be at most the number of distinct rows, {found}, not {k}.")
        picked.append(rng.choice(np.flatnonzero(free)))
        free &= _rows(x != x[picked[-1]]).any(axis=1)
    return x[picked]


@checked
def kmeans(
    x: Inputs, k: Size, seed: Count = 0, steps: Count = 300, start: Table | None = None
) -> Path:
    """Step until no centre moves. `path.thetas[t]` holds the k centres after t steps."""
    if start is not None and len(start) != k:
        raise ValueError(f"start must hold k = {k} centres, but it has {len(start)}.")
    x = np.asfortranarray(x)  # Each step sweeps down the columns.
    path = [starting_centres(x, k, seed) if start is None else start]
    while not np.array_equal(moved := kmeans_step(x, path[-1]), path[-1]):
        if len(path) > steps:
            return Path(np.array(path), Status.OUT_OF_STEPS, "the centres are still moving")
        path.append(moved)
    return Path(np.array(path), Status.CONVERGED)


@checked
@np.errstate(over="ignore")
def kernel_density(x: Vector, queries: Values, tau: Positive) -> Array:
    """p(q) = (1/m) Σ w(x, q) / (τ√(2π)): on each example, LWR's bell scaled to have area 1."""
    total, column = np.zeros(queries.size), queries.reshape(-1, 1)
    size = max(1, 4 * BLOCK // max(1, queries.size))
    for start in range(0, len(x), size):
        total += weights(x[start : start + size] - column, 0, tau).sum(axis=1)
    return (total / len(x) / np.sqrt(2 * np.pi) / tau).reshape(queries.shape)


@dataclass(frozen=True, eq=False)
class Components:
    """The principal axes, one per row and widest first, and the share of variance along each.

    The coordinates of x on the first two are (x − mean) @ axes[:2].T.
    """

    mean: Array
    axes: Array
    share: Array


@checked
def pca(x: Inputs) -> Components:
    """The SVD of the centred x. Each axis is signed so that its largest entry is positive."""
    x = _rows(x)
    centred = np.subtract(x, x[0], order="F")  # First, so that a constant column becomes exactly 0.
    shift = centred.mean(axis=0)
    centred -= shift
    # A block's triangle R has the same axes and lengths as the block, in far fewer rows.
    size = max(BLOCK // x.shape[1], 4 * x.shape[1])
    triangles = [np.linalg.qr(centred[i : i + size], "r") for i in range(0, len(x), size)]
    _, lengths, axes = np.linalg.svd(np.vstack(triangles), full_matrices=False)
    if lengths[0] == 0:
        raise ValueError("x has no principal axes, because all its rows are the same.")
    axes *= np.sign(axes[np.arange(len(axes)), abs(axes).argmax(axis=1)])[:, None]
    variances = (lengths / lengths[0]) ** 2
    return Components(x[0] + shift, axes, variances / variances.sum())
