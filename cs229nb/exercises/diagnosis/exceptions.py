"""What an exception means, in plain words. None of these guesses at why it was raised."""

import re

import numpy as np

from cs229nb.attempts.errors import AttemptError, NoReturn, own_lines
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding

# A pattern for the exception's type and text, a name, and the meaning.
_MEANINGS = (
    (
        r"^TypeError: .*(bitwise_xor|for \^)",
        "caret",
        "In Python `^` is not a power (it is bitwise exclusive or). Write powers with `**`.",
    ),
    (
        r"^TypeError: .*(bitwise_and|bitwise_or|'invert'|for [&|])",
        "& on numbers",
        "`&`, `|` or `~` met numbers where it needs True and False. They are worked out before "
        "`==` and `>=`, so each comparison needs its own brackets: `(a >= b) & (y == 0)`.",
    ),
    (
        "Cannot cast ufunc .* to dtype.'int",
        "whole numbers",
        "An array of whole numbers is changed in place, but it cannot hold fractions. Start from "
        "an array of floats, such as `np.zeros` makes.",
    ),
    (
        "matmul: .* does not have enough dimensions",
        "one number",
        "One side of `@` is a single number, and a matrix product needs two arrays.",
    ),
    (
        "^NameError",
        "undefined name",
        "Your function uses a name that nothing has given a value: not its arguments, its own "
        "lines, or any cell that has been run.",
    ),
    (
        "^UnboundLocalError",
        "no first value",
        "A variable is used before the function has given it a value.",
    ),
    (
        "arrays can be converted to Python scalars|truth value of an array",
        "one number at a time",
        "A whole array went where only one number fits. The `math` module, `float`, `if`, `and` "
        "and `or` take one number at a time; numpy's functions and `&` work entry by entry.",
    ),
    (
        r"^ValueError: (matmul: Input operand \d has a mismatch|shapes .* not aligned)",
        "sizes do not chain",
        "The sizes in a matrix product do not fit: the left factor needs as many columns as the "
        "right one has rows.",
    ),
    (
        "^ValueError: setting an array element with a sequence",
        "array in one entry",
        "A whole array is stored where one number belongs.",
    ),
    (
        "^(AxisError|IndexError: too many indices)",
        "no such axis",
        "An array has fewer axes than your code expects. A flat array has only axis 0.",
    ),
    (
        "^TypeError: '[CR]Class' object is not callable",
        "round brackets",
        "`np.c_` and `np.r_` take square brackets, as in `np.c_[a, b]`.",
    ),
    (
        "^ValueError: all the input array dimensions",
        "do not join",
        "Arrays are joined, but their sizes do not fit. Side by side, as with `np.c_`, they need "
        "as many rows; one under another, as with `np.r_`, as many columns.",
    ),
    (
        "could not be broadcast together|non-broadcastable output",
        "shapes clash",
        "Two arrays are combined entry by entry, but their shapes do not match.",
    ),
)


def describe(error: AttemptError) -> Finding:
    """What can be said of any unusable result. An exception itself belongs in the evidence."""
    if (cause := error.__cause__) is None:
        return Finding("no return" if isinstance(error, NoReturn) else "", str(error))
    if type(cause) is NameError and (cause.name or "_") in np.__all__:
        text = f"`{cause.name}` has no value here. For numpy's own, write `np.{cause.name}`."
        return Finding("undefined name", text, cause.name)
    for pattern, name, meaning in _MEANINGS:
        if re.search(pattern, f"{type(cause).__name__}: {cause}"):
            return Finding(name, meaning)
    return Finding("", "Your function stopped with an error.")


def unusable_result(inquiry: Inquiry) -> list[Finding]:
    failed = inquiry.outcome.failed
    return [describe(failed.error)] if failed and failed.error else []


def star_on_the_line(inquiry: Inquiry) -> list[Finding]:
    """A reminder, where shapes clash on a line that has a `*` and no `@`."""
    error = inquiry.outcome.failed and inquiry.outcome.failed.error
    if not error or describe(error).name != "shapes clash":
        return []
    lines = [line.replace("**", "") for _, _, line in own_lines(error.__cause__)[-1:]]
    text = "On that line, `*` multiplies entry by entry. A matrix product is written `@`."
    return [Finding("", text) for line in lines if "*" in line and "@" not in line]
