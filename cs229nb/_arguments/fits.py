"""How an argument must fit those before it. Each function takes `(name, value, earlier)`."""

from typing import Any

import numpy as np

from cs229nb._types import Array

Earlier = dict[str, Any]


def one_per_example(name: str, value: Array, earlier: Earlier) -> None:
    first = "x_valid" if name == "y_valid" else next(iter(earlier), "")
    if first and len(value) != len(earlier[first]):
        raise ValueError(
            f"{first} and {name} must have the same length, one row per example, "
            f"but {first} has {len(earlier[first])} rows and {name} has {len(value)}."
        )


def one_per_column(name: str, value: Array, earlier: Earlier) -> None:
    if "X" in earlier and (not value.ndim or value.shape[-1] != earlier["X"].shape[1]):
        raise ValueError(
            f"{name} needs one entry per column of X, which has {earlier['X'].shape[1]}, "
            f"but its shape is {value.shape}."
        )
    if "row" in earlier and len(value) != len(earlier["row"]):
        raise ValueError(
            f"{name} must be as long as row, {len(earlier['row'])}, but it has {len(value)}."
        )


def one_row_per_column(name: str, value: Array, earlier: Earlier) -> None:
    if len(value) != (n := earlier["X"].shape[1]):
        raise ValueError(
            f"{name} must be {n} × k, with a θ in each column, but its shape is {value.shape}."
        )


def above_every_class(name: str, value: int, earlier: Earlier) -> None:
    for other, classes in earlier.items():
        if classes.max() >= value:
            raise ValueError(
                f"{name} = {value} allows classes 0 to {value - 1}, "
                f"but {other} has {classes.max()}."
            )


def like_x(name: str, value: Array, earlier: Earlier) -> None:
    """The columns of x. A lone query may be given flat."""
    columns = earlier["x"].shape[1:]
    if value.shape[1:] == columns or (name == "queries" and value.shape == columns):
        return
    if columns or value.shape[1:] != (1,):
        wanted = f"have {columns[0]} columns, as x has" if columns else "be one column, as x is"
        raise ValueError(f"{name} must {wanted}, but its shape is {value.shape}.")


def k_centres(name: str, value: Array, earlier: Earlier) -> None:
    like_x(name, value, earlier)
    if len(value) != earlier["k"]:
        raise ValueError(f"{name} must hold k = {earlier['k']} centres, but it has {len(value)}.")


BY_COLUMN = {one_per_column, like_x, k_centres}


def same_names(name: str, value: Any, given: Earlier) -> None:
    """Before conversion forgets them: `value` names its columns as x or X does, or one has none.

    They are not put in order for the caller, since a result has no names to show its own order.
    """
    other = "X" if "X" in given else "x"
    columns = list(getattr(given.get(other), "columns", ()))
    names = list(getattr(value, "columns", ()))
    if len(columns) > 1 and hasattr(value, "iloc") and value.ndim == 1:  # one row, or a θ
        names = [label for label in value.index if isinstance(label, str)]
    if names == columns or len(names) != len(columns):  # The shape is checked later.
        return
    # pandas numbers the columns that have no names, and such numbers say nothing beside words.
    for one, another in ((names, columns), (columns, names)):
        if one == list(range(len(one))) and isinstance(another[0], str):
            return
    raise ValueError(
        f"{other} and {name} must have the same columns in the same order, but {other} has "
        f"{columns} and {name} has {names}. Choose them by name: {name}[{other}.columns]."
    )


def one_row_per_set(name: str, value: Array, earlier: Earlier) -> None:
    m = len(next(iter(earlier.values())))
    if value.shape[1] != m:
        raise ValueError(f"{name} must be sets × {m}, but its shape is {value.shape}.")


def queries_by_examples(name: str, value: Array, earlier: Earlier) -> None:
    shape = len(earlier["truth_at_queries"]), len(earlier["truth_at_x"])
    if value.shape != shape:
        raise ValueError(f"{name} must be queries × examples, {shape}, not {value.shape}.")


def at_most_the_rows(name: str, value: int, earlier: Earlier) -> None:
    if value > (m := len(earlier["y"])):
        raise ValueError(f"{name} must be at most the number of rows, {m}, but it is {value}.")


def _rows(earlier: Earlier) -> int:
    return earlier["m"] if "m" in earlier else len(earlier["y"])


def enough_rows_to_fold(name: str, value: int, earlier: Earlier) -> None:
    m = _rows(earlier)
    if not 2 <= value <= m:
        raise ValueError(f"{name} must be from 2 to the number of rows, {m}, but it is {value}.")


def one_of_k(name: str, value: int, earlier: Earlier) -> None:
    if value >= earlier["k"]:
        raise ValueError(f"{name} must be from 0 to {earlier['k'] - 1}, but it is {value}.")


def within_a_fold(name: str, value: Array, earlier: Earlier) -> None:
    most = _rows(earlier) - int(np.ceil(_rows(earlier) / earlier["k"]))
    if ((value < 1) | (value > most) | (value % 1 != 0)).any():
        raise ValueError(f"{name} must list whole numbers from 1 to {most}, but they are {value}.")
