"""Why a path ended badly, worked out once it is over: the cause, and the cure."""

from cs229nb._numerics.summit import STILL, separating_columns, way_out
from cs229nb._types import Matrix, Vector
from cs229nb.optimise import Path, Status

STANDARDISE = "scale the features (standardise them)"
MORE_STEPS = "θ is not yet at the maximum, so take more steps"
NO_MAXIMUM = "so ℓ has no maximum and θ would grow for ever; a penalty restores one"

FOR_A_ROOT = {
    Status.CYCLING: "θ is back where it was before and will go round for ever, so start elsewhere",
    Status.DIVERGED: "each tangent throws θ further out, so start nearer a root, if f has one",
    Status.FLAT: "f′(θ) = 0, so the tangent never reaches zero; start elsewhere",
    Status.UNDEFINED: "f or f′ has no finite value at the last θ, so start nearer a root",
    Status.OUT_OF_STEPS: "f(θ) is not yet 0, so take more steps or start nearer a root, "
    "if f has one",
}


def for_descent(path: Path, alpha: float, limit: float) -> Path:
    if alpha <= limit * (1 + 1e-12):
        advice = (
            f"θ is not yet at the minimum, so take more steps, {STANDARDISE}, "
            f"or try α near half the stability limit {limit:.2g}"
        )
        return Path(path.thetas, path.status, advice)
    digits = next((d for d in range(2, 15) if f"{alpha:.{d}g}" != f"{limit:.{d}g}"), 15)
    advice = (
        f"α = {alpha:.{digits + 1}g} is above the stability limit 2/λmax = {limit:.{digits}g}, "
        f"so lower α, or {STANDARDISE} to raise the limit"
    )
    return Path(path.thetas, Status.DIVERGED, advice)


def for_batches(path: Path, alpha: float, size: int, m: int, growth: float) -> Path:
    """J has been multiplied by `growth`. Small batches may raise it for a while by chance."""
    if path.status == Status.DIVERGED or growth > (1 if size == m else 1e4):
        advice = f"α = {alpha:.3g} is too large for batches of {size}, so lower α, or {STANDARDISE}"
        return Path(path.thetas, Status.DIVERGED, advice)
    advice = "θ is not yet at the minimum, so take more steps"
    if size < m:
        advice += "; each batch pulls θ its own way, so once near, let α decay or use larger ones"
    return Path(path.thetas, path.status, advice)


def for_ascent(path: Path, best: Path, alpha: float, limit: float) -> Path:
    if best.status == Status.SEPARABLE:
        return Path(path.thetas, best.status, best.advice)
    if alpha > limit:
        advice = f"α = {alpha:.3g} overshoots, so lower α or {STANDARDISE}"
        return Path(path.thetas, path.status, advice)
    return Path(path.thetas, path.status, f"{MORE_STEPS} or standardise the features")


def for_newton(path: Path, X: Matrix, y: Vector, Z: Matrix, undo: Matrix, penalty: float) -> str:
    """`path` was taken on the columns Z = X @ undo."""
    if path.status == Status.CONVERGED:
        if penalty or Z.shape[1] == X.shape[1]:
            return ""
        return "the columns of X are dependent, so this θ is the shortest of many equally good"
    if path.status != Status.SEPARABLE or (way := way_out(Z, y, path.theta)) is None:
        return MORE_STEPS
    apart = Z @ way * (2 * y - 1) > STILL
    if apart.all():
        return f"a boundary leaves no example on its wrong side, {NO_MAXIMUM}"
    columns = separating_columns(X, apart, undo @ way)
    named = ", ".join(map(str, columns[:10]))
    if len(columns) > 10:
        named += f" and {len(columns) - 10} more"
    by = f"column {named}" if len(columns) == 1 else f"columns {named}"
    return (
        f"{apart.sum():,} of the {len(y):,} rows can be separated from the rest, by {by} of X "
        f"(counting from 0), {NO_MAXIMUM}"
    )


def dependent_columns(rank: int, columns: int) -> str:
    return (
        f"The columns of X are linearly dependent (rank {rank} of {columns}), so many θ fit "
        "equally well and this is the shortest. Drop a column or add examples to settle θ."
    )
