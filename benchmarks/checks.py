"""How long a check takes: on the model answer, and on a wrong one that nothing explains.

python -m benchmarks.checks
"""

import linecache
import re
import time
from typing import Any

import numpy as np

from cs229nb import exercises
from cs229nb.exercises.catalogue.contents import EXERCISES

TARGETS = {False: 100, True: 1000}
# No listed mistake, relation or single change accounts for this, so every search runs to its end.
SPOILT = """
def spoilt(result):
    if isinstance(result, tuple):
        return tuple(map(spoilt, result))
    return np.arctan(result) * 1.7 + 0.3
"""


def spoilt(code: str) -> str:
    return re.sub(r"(?m)^( +)return (.+?)(  #.*)?$", r"\1return spoilt((\2))", code) + SPOILT


def as_a_cell(code: str) -> dict[str, Any]:
    """The names that `code` defines, with its source at hand as in a notebook."""
    names: dict[str, Any] = {"__name__": "__main__", "np": np}
    label = f"cell {len(linecache.cache)}"
    linecache.cache[label] = (len(code), None, code.splitlines(keepends=True), label)
    exec(compile(code, label, "exec"), names)
    return names


def milliseconds(name: str, code: str, *, passes: bool) -> float:
    """The median of three checks."""
    function, times = as_a_cell(code)[name], []
    for _ in range(3):
        start = time.perf_counter()
        verdict = exercises.check(name, function)
        times.append(1000 * (time.perf_counter() - start))
        if verdict.passed != passes:
            raise RuntimeError(f"{name}: {verdict}")
    return sorted(times)[1]


def main() -> None:
    print(f"{'ms':<26}{'right':>8}{'wrong':>8}{'target':>8}")
    for name, exercise in EXERCISES.items():
        code = exercises.solution(name).code
        times = (
            milliseconds(name, code, passes=True),
            milliseconds(name, spoilt(code), passes=False),
        )
        print(f"{name:<26}{times[0]:>8.0f}{times[1]:>8.0f}{TARGETS[exercise.whole]:>8}")


if __name__ == "__main__":
    main()
