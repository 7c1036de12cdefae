"""The tables that ship with the course, and the learner's own."""

from typing import TYPE_CHECKING, Any

from cs229nb.datasets.dataset import Dataset, Input
from cs229nb.datasets.tables import load
from cs229nb.datasets.vetting import vet

if TYPE_CHECKING:
    from cs229nb.datasets.reading import read, read_new

__all__ = ["Dataset", "Input", "load", "read", "read_new", "vet"]


def __getattr__(name: str) -> Any:
    """The reader is imported on first use. It needs pandas, which `load` can do without."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cs229nb.datasets import reading

    return getattr(reading, name)
