"""Time and memory of `datasets.read` as a file grows, beside `pandas.read_csv` on the same file.

    uv run python -m benchmarks.reading

Time is the lesser CPU time of two reads; memory is the peak that tracemalloc sees in a third.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from cs229nb import datasets

SIZES = (100_000, 1_000_000)
Reader = Callable[[Path], object]


def write_plain(path: Path, rows: int) -> None:
    """Three columns of numbers, as a program writes them."""
    values = np.random.default_rng(0).normal(1000, 300, (rows, 3))
    pd.DataFrame(values, columns=["x", "other", "y"]).to_csv(path, index=False, float_format="%.4f")


def write_spreadsheet(path: Path, rows: int) -> None:
    """A title, semicolons, day-first timestamps and prices such as 1.234,50 €, in Windows-1252."""
    prices = np.random.default_rng(0).uniform(10, 100_000, rows)
    moments = pd.date_range("2020-01-20", periods=rows, freq="min").strftime("%d.%m.%Y %H:%M")
    german = str.maketrans(",.", ".,")
    lines = (
        f"{moment};Köln;{f'{price:,.2f}'.translate(german)} €\n"
        for moment, price in zip(moments, prices, strict=True)
    )
    path.write_text("Umsätze\n\nx;other;y\n" + "".join(lines), encoding="cp1252")


def pandas_by_hand(path: Path) -> object:
    """The spreadsheet, by someone who has looked at it and tells pandas everything."""
    frame = pd.read_csv(path, sep=";", skiprows=2, encoding="cp1252")
    digits = frame.y.str.rstrip(" €").str.replace(".", "").str.replace(",", ".")
    return pd.to_datetime(frame.x, format="%d.%m.%Y %H:%M"), digits.astype(float)


def measure(read: Reader, path: Path) -> tuple[float, float]:
    """Seconds of CPU, and megabytes at the peak."""
    seconds = []
    for _ in range(2):
        start = time.process_time()
        read(path)
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6


def main() -> None:
    ours = partial(datasets.read, x="x", y="y")
    cases: list[tuple[str, Callable[[Path, int], None], Reader]] = [
        ("plain", write_plain, pd.read_csv),
        ("spreadsheet", write_spreadsheet, pandas_by_hand),
    ]
    print("| File | Rows | Size | datasets.read | pandas |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, write, peer in cases:
            for rows in SIZES:
                write(path, rows)
                figures = ("{:.2f} s, {:.0f} MB".format(*measure(f, path)) for f in (ours, peer))
                size = path.stat().st_size / 1e6
                print(f"| {name} | {rows:,} | {size:.0f} MB | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
