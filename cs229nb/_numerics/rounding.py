"""How much rounding a table holds already, and so which differences in it are real."""

import numpy as np
from numpy.typing import NDArray

from cs229nb._types import Array, Matrix, Vector

# Values that differ by less than this fraction of their size differ only by rounding.
ROUNDING = 2 * np.finfo(float).eps
# The same for values that were once float32: of their size, and of their spread, which is all that
# is left to judge by once they are standardised.
SINGLE_OF_SIZE, SINGLE_OF_SPREAD = 1.2e-7, 3e-6


def is_constant(low: Array, high: Array) -> NDArray[np.bool_]:
    """Which columns, given their least and greatest values, vary by no more than rounding."""
    return high - low <= ROUNDING * abs(high)


def _fits_float32(x: Array) -> NDArray[np.bool_]:
    with np.errstate(over="ignore"):
        return x == x.astype(np.float32)


def _fills_float32(x: Array) -> NDArray[np.bool_]:
    """Which values use the last bit of a float32, as rounded ones do and 3 or 0.25 do not."""
    with np.errstate(over="ignore"):
        return x.astype(np.float32).view(np.uint32) % 2 == 1


def no_finer_than(x: Array, z: Array) -> Array:
    """z, which was computed from x. If x came from float32, z is rounded to show that it did."""
    if _fits_float32(x[0]).all() and _fits_float32(x).all() and (x % 1)[_fills_float32(x)].any():
        return z.astype(np.float32).astype(float)
    return z


def stand_out(
    lengths: Vector, axes: Matrix, sizes: Vector, spreads: Vector, X: Matrix
) -> NDArray[np.bool_]:
    """Which axes of X are longer than their rounding, given each column's length and spread.

    The type of X cannot tell how precise it is, since a column of ones makes any table float64.
    So an axis counts as float32 if every column that it mixes has only float32 values.
    """
    longest, single_error = lengths.max(), SINGLE_OF_SIZE * sizes + SINGLE_OF_SPREAD * spreads
    real = lengths > single_error @ abs(axes) + 1e-9 * longest
    if real.all():
        return real
    real = lengths > ROUNDING * (4 * sizes @ abs(axes) + np.sqrt(len(X)) * len(lengths) * longest)
    single = _fits_float32(X).all(axis=0)
    rounded = single & (_fills_float32(X) & ((X % 1 != 0) | (abs(X) > 2**24))).any(axis=0)
    all_single = (abs(axes[~single]) < 1e-3).all(axis=0)
    lost = lengths < np.minimum(2 * (single_error * rounded) @ abs(axes), 0.01 * longest)
    return real & ~(all_single & lost)
