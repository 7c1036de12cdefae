"""Cells that differ only in their digits are written alike, so one can be parsed for them all."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

BLOCK = 10_000  # Cells of a column worked on at once: few enough to stay in the processor's cache.


def _shapes(cells: list[str]) -> list[bytes]:
    """Each cell with its digits set to 1, but for those that can change how it is read.

    These are a zero at either end of a run (0,123; 1,600) and a digit that stands alone (12 m2).
    """
    joined = "\0".join(["", *cells, ""]).encode(errors="replace")
    letters = np.frombuffer(joined, np.uint8).copy()
    digit = (letters >= ord("0")) & (letters <= ord("9"))
    before, after, zero = digit[:-2], digit[2:], letters[1:-1] == ord("0")
    letters[1:-1][digit[1:-1] & ((before & after) | ((before | after) & ~zero))] = ord("1")
    return letters[1:-1].tobytes().split(b"\0")


class Shapes:
    """Tidy cells, grouped by shape. `examples` holds the first cell of each shape, in order."""

    def __init__(self, cells: list[str]) -> None:
        blocks = (_shapes(cells[k : k + BLOCK]) for k in range(0, len(cells), BLOCK))
        first: dict[bytes, int] = {}
        places = map(first.setdefault, chain.from_iterable(blocks), range(len(cells)))
        self._first = np.fromiter(places, np.intp, len(cells))
        self._examples = list(first.values())
        self.cells = cells
        self.examples = [cells[k] for k in self._examples]

    def each(self, values: list[int] | list[bool]) -> np.ndarray:
        """From one value for each of `examples` to one for each cell."""
        known = np.asarray(values)
        placed = np.zeros(len(self.cells), known.dtype)
        placed[self._examples] = known
        return placed[self._first]

    def cut(self, spans: Sequence[tuple[int, int]]) -> Iterator[list[str]]:
        """Of every cell, the characters in the span given for its example, a block at a time."""
        starts, ends = (self.each([span[side] for span in spans]) for side in (0, 1))
        for k in range(0, len(self.cells), BLOCK):
            block = slice(k, k + BLOCK)
            pieces = zip(
                self.cells[block], starts[block].tolist(), ends[block].tolist(), strict=True
            )
            yield [cell[start:end] for cell, start, end in pieces]
