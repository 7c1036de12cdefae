"""The words for a path that ended badly: the cause, and the cure."""

from cs229nb._arguments import Matrix, Vector
from cs229nb._numerics.summit import separated_by
from cs229nb.optimise import Status

STANDARDISE = "scale the features (standardise them)"

FOR_A_ROOT = {
    Status.CYCLING: "θ is back where it was before and will go round for ever, so start elsewhere",
    Status.DIVERGED: "each tangent throws θ further out, so start nearer a root, if f has one",
    Status.FLAT: "f′(θ) = 0, so the tangent never reaches zero; start elsewhere",
    Status.UNDEFINED: "f or f′ has no finite value at the last θ, so start nearer a root",
    Status.OUT_OF_STEPS: "f(θ) is not yet 0, so take more steps or start nearer a root, "
    "if f has one",
}
NOISY_BATCHES = (
    "each batch pulls θ its own way, so to settle at the minimum take more steps while α decays, "
    "or use larger batches"
)
_MORE_STEPS = "θ is not yet at the maximum, so take more steps"
SLOW_ASCENT = f"{_MORE_STEPS} or standardise the features"
_NO_MAXIMUM = "so ℓ has no maximum and θ would grow for ever; a penalty restores one"


def above_limit(alpha: float, limit: float) -> str:
    digits = next((d for d in range(2, 15) if f"{alpha:.{d}g}" != f"{limit:.{d}g}"), 15)
    return (
        f"α = {alpha:.{digits + 1}g} is above the stability limit 2/λmax = {limit:.{digits}g}, "
        f"so lower α, or {STANDARDISE} to raise the limit"
    )


def slow_descent(limit: float) -> str:
    return (
        f"θ is not yet at the minimum, so take more steps, {STANDARDISE}, "
        f"or try α near half the stability limit {limit:.2g}"
    )


def too_large_for_batches(alpha: float, size: int) -> str:
    return f"α = {alpha:.3g} is too large for batches of {size}, so lower α, or {STANDARDISE}"


def overshoots(alpha: float) -> str:
    return f"α = {alpha:.3g} overshoots, so lower α or {STANDARDISE}"


def for_newton(status: Status, X: Matrix, y: Vector, thetas: Matrix, dependent: bool) -> str:
    if status == Status.SEPARABLE:
        return _separation(X, y, thetas)
    if status != Status.CONVERGED:
        return _MORE_STEPS
    if dependent:
        return "the columns of X are dependent, so this θ is the shortest of many equally good"
    return ""


def _separation(X: Matrix, y: Vector, thetas: Matrix) -> str:
    """Which rows the last step of Newton's method was separating, and by which columns."""
    rows, columns = separated_by(X, y, thetas)
    if rows == len(y):
        return f"a boundary leaves no example on its wrong side, {_NO_MAXIMUM}"
    named = ", ".join(map(str, columns[:10]))
    if len(columns) > 10:
        named += f" and {len(columns) - 10} more"
    by = f"column {named}" if len(columns) == 1 else f"columns {named}"
    return (
        f"{rows:,} of the {len(y):,} rows can be separated from the rest, by {by} of X "
        f"(counting from 0), {_NO_MAXIMUM}"
    )


def dependent_columns(rank: int, columns: int) -> str:
    return (
        f"The columns of X are linearly dependent (rank {rank} of {columns}), so many θ fit "
        "equally well and this is the shortest. Drop a column or add examples to settle θ."
    )
