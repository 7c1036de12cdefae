"""The tables that ship with the course, and the learner's own."""

from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.tables import load

__all__ = ["Dataset", "load"]
