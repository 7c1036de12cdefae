"""The types that every part of the package shares."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Matrix = Array
Vector = Array
Indices = NDArray[np.intp]
Classes = Indices | Vector  # numbered from 0
Words = Iterable[Any]


class PlainError(ValueError):
    """A ValueError that a learner can act on, so a notebook shows its sentence and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
