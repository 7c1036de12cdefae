"""How much rounding a table holds already, and so which differences in it are real."""

import numpy as np
from numpy.typing import NDArray

from cs229nb._arguments import Array, Matrix, Vector

# Values that differ by less than this fraction of their size differ only by rounding.
ROUNDING = 2 * np.finfo(float).eps
# The same for values that were once float32, with room for a few sums done in that precision.
SINGLE_ROUNDING = 3e-6


def is_constant(low: Array, high: Array) -> NDArray[np.bool_]:
    """Which columns, given their least and greatest values, vary by no more than rounding."""
    return high - low <= ROUNDING * abs(high)


def _fits_float32(x: Array) -> NDArray[np.bool_]:
    with np.errstate(over="ignore"):
        return x == x.astype(np.float32)


def no_finer_than(x: Array, z: Array) -> Array:
    """z, which was computed from x. If x came from float32, z is rounded to show that it did."""
    if not _fits_float32(x[0]).all() or not _fits_float32(x).all():
        return z
    needs_every_bit = x.astype(np.float32).view(np.uint32) % 2 == 1
    if not (needs_every_bit & (x % 1 != 0)).any():  # so they are exact, as 3 and 0.25 are
        return z
    return z.astype(np.float32).astype(float)


def stand_out(lengths: Vector, axes: Matrix, sizes: Vector, X: Matrix) -> NDArray[np.bool_]:
    """Which axes of X, once its columns have the lengths `sizes`, are longer than their rounding.

    The type of X cannot tell how precise it is, since a column of ones makes any table float64.
    So an axis counts as float32 if every column that it mixes has only float32 values.
    """
    reach = sizes @ abs(axes)
    if (lengths > SINGLE_ROUNDING * reach + 1e-9 * lengths.max()).all():
        return np.ones(len(lengths), dtype=bool)
    real = lengths > ROUNDING * (4 * reach + np.sqrt(len(X)) * len(lengths) * lengths.max())
    single = _fits_float32(X).all(axis=0)
    exact = ((X % 1 == 0) & (abs(X) < 2**24)).all(axis=0)
    all_single = (abs(axes[~single]) < 1e-3).all(axis=0)
    single_reach = (sizes * (single & ~exact)) @ abs(axes)
    return real & ~(all_single & (lengths < SINGLE_ROUNDING * single_reach))
