"""Is the score of `your_own_data` what fresh rows get? Its cells are run on generated tables.

python -m benchmarks.scores [--tables 200] [KIND ...]

For each kind of table, it counts how often the notebook's range holds the error that `predict`
makes on fresh rows from fresh sources, and how often the notebook gives no range.
"""

import argparse
import contextlib
import io
import re
import time
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import nbformat
import numpy as np
import pandas as pd
from numpy.random import Generator

from cs229nb import bundled

TARGET = 0.85
FRESH = 4000
FIGURE = re.compile(r"(?m)^( *)(?:display\()?(figures\.\w+\((?:[^()]|\([^()]*\))*\)).*$")


@cache
def cells() -> list[Any]:
    notebook = nbformat.read(bundled.folder("notebooks") / "your_own_data.ipynb", 4)
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run(frame: Any, y: str = "y", *, drawn: bool = False, **options: Any) -> SimpleNamespace:
    """The notebook's variables after Run All on this table, and what it `printed`.

    Only if `drawn` is each figure made, and explored.
    """
    names, printed = {"frame": frame, "options": options}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        for cell in cells():
            code = cell.source
            if "parameters" in cell.metadata.get("tags", []):
                code = f"data = datasets.read(frame, x=..., y={y!r}, **options)"
            shown = r"\1\2.explore()" if drawn else r"\1pass"
            exec(FIGURE.sub(shown, code), names)
    return SimpleNamespace(**names, printed=" ".join(printed.getvalue().split()))


# Each of these gives the columns of x, the mean of y at each row, and the noise about that mean.
Rows = tuple[dict[str, Any], Any, Any]


def gaussian(rng: Generator, m: int) -> Rows:
    a, b, c = rng.normal(size=(3, m))
    return {"a": a, "b": b, "c": c}, 2 * a - b, rng.normal(size=m)


def lognormal(rng: Generator, m: int, sigma: float) -> Rows:
    """y is lognormal, and the columns account for a fifth of the variance of its log."""
    x, signal, noise = gaussian(rng, m)
    mean = np.exp(sigma * signal / 5 + 0.4 * sigma**2)
    return x, mean, np.exp(sigma * (signal + 2 * 5**0.5 * noise) / 5) - mean


def student(rng: Generator, m: int) -> Rows:
    x, mean, _ = gaussian(rng, m)
    return x, mean, rng.standard_t(3, m)


def incomes(rng: Generator, m: int) -> Rows:
    income = rng.lognormal(10, 1, m)
    return {"income": income}, 3 * np.log(income), rng.normal(size=m)


def patients(rng: Generator, m: int, visits: int = 10, level: float = 3) -> Rows:
    """Each has a level of their own, and measurements by which a model could recognise them."""
    who = np.arange(m) // visits
    age, height, own = rng.normal(size=(3, m))[:, who]
    x = {"patient_id": who + 1, "age": age, "height": height, "dose": rng.normal(size=m)}
    return x, age + x["dose"], level * own + rng.normal(size=m)


def whole_numbers(rng: Generator, m: int) -> Rows:
    """y is noise."""
    a, b, c, y = rng.integers(10, size=(4, m))
    return {"a": a, "b": b, "c": c}, np.full(m, 4.5), y - 4.5


def coarse(rng: Generator, m: int) -> Rows:
    """So few rows are possible that different cases match."""
    a, b = rng.integers(3, size=(2, m))
    return {"a": a, "b": b}, a + b + 1.5, rng.binomial(3, 0.5, m) - 1.5


class Kind(NamedTuple):
    draw: Callable[[Generator, int], Rows]
    rows: int
    noise: float  # its true variance, which no sample of a heavy tail would show
    entered: int = 1  # times
    classes: bool = False  # If so, y is whether the quantity is positive.

    def table(self, rng: Generator) -> pd.DataFrame:
        x, mean, noise = self.draw(rng, self.rows)
        frame = pd.DataFrame(x | {"y": mean + noise > 0 if self.classes else mean + noise})
        return pd.concat([frame] * self.entered, ignore_index=True)


def _skewed(sigma: float) -> Kind:
    variance = np.exp(2 * sigma**2) - np.exp(1.2 * sigma**2)
    return Kind(partial(lognormal, sigma=sigma), 500, variance)


KINDS = {
    "plain": Kind(gaussian, 300, 1),
    "plain, coarse": Kind(coarse, 300, 0.75),
    "skewed x": Kind(incomes, 300, 1),
    "skewed y, σ = 1": _skewed(1),
    "skewed y, σ = 1.5": _skewed(1.5),
    "heavy-tailed, t₃": Kind(student, 500, 3),
    "grouped, 40 × 10": Kind(patients, 400, 10),
    "grouped, 12 × 30": Kind(partial(patients, visits=30, level=1), 360, 2),
    "repeated": Kind(whole_numbers, 200, 8.25, entered=3),
    "small, 20 rows": Kind(gaussian, 20, 1),
    "small, 50 rows": Kind(gaussian, 50, 1),
    "classes": Kind(gaussian, 300, 1, classes=True),
    "classes, grouped": Kind(patients, 400, 10, classes=True),
}


class Trial(NamedTuple):
    claimed: tuple[float, float] | None
    truth: float  # the root mean squared error, or the accuracy


def trial(kind: Kind, seed: int) -> Trial:
    rng = np.random.default_rng(seed)
    notebook = run(kind.table(rng))
    x, mean, noise = kind.draw(rng, FRESH)
    with contextlib.redirect_stdout(io.StringIO()):
        answers = notebook.predict(pd.DataFrame(x))
    if kind.classes:
        return Trial((notebook.low, notebook.high), np.mean(answers == (mean + noise > 0)))
    return Trial(notebook.test_range, np.sqrt(np.mean((answers - mean) ** 2) + kind.noise))


class Tally(NamedTuple):
    holds: float  # as a share of the ranges that were given
    no_range: float
    width: float  # the median of high / low


def tally(kind: Kind, tables: int) -> Tally:
    trials = [trial(kind, seed) for seed in range(tables)]
    low, high, truth = np.array([(*each.claimed, each.truth) for each in trials if each.claimed]).T
    holds = np.mean((low <= truth) & (truth <= high))
    return Tally(float(holds), 1 - len(truth) / tables, float(np.median(high / low)))


def many_words(rng: Generator, m: int = 3000) -> pd.DataFrame:
    """Ten classes, from ten columns of 60 words."""
    words = rng.integers(60, size=(10, m))
    scores = sum(rng.normal(size=(60, 10))[column] for column in words) + rng.gumbel(size=(m, 10))
    columns = {f"w{j}": column for j, column in enumerate(words)} | {"y": scores.argmax(axis=1)}
    return pd.DataFrame(columns).map(lambda k: f"{chr(97 + k // 10)}{chr(97 + k % 10)}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=[""], help="how their names start")
    parser.add_argument("--tables", type=int, default=200, help="of each kind")
    asked = parser.parse_args()
    print(f"{'':20}{'holds':>8}{'no range':>10}{'high / low':>12}")
    for name, kind in KINDS.items():
        if name.startswith(tuple(asked.kinds)):
            holds, no_range, width = tally(kind, asked.tables)
            verdict = "" if holds >= TARGET else "  MISSED"
            print(f"{name:20}{holds:8.0%}{no_range:10.0%}{width:12.1f}{verdict}", flush=True)
    if "many words".startswith(tuple(asked.kinds)):
        start = time.process_time()
        run(many_words(np.random.default_rng(0)))
        print(f"many words: {time.process_time() - start:.0f} s of processor time (target: 30)")


if __name__ == "__main__":
    main()
