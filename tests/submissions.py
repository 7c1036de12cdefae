"""The problem sets' notebooks, as their author and their students have them."""

import contextlib
from pathlib import Path
from unittest import mock

import labs
import nbformat

from cs229nb.exercises import index

COURSE = Path(__file__).parents[1] / "assignments"
SETS = ["ps1", "ps2", "ps3"]


def read(name, folder=COURSE / "source"):
    return nbformat.read(folder / name / f"{name}.ipynb", as_version=4)


def by_id(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


def answers(name):
    """The model answer of each cell that a student fills in."""
    cells = by_id(read(name)).items()
    return {key: cell.source for key, cell in cells if cell.metadata.nbgrader.solution}


@contextlib.contextmanager
def inside(name, folder=COURSE / "source"):
    """Work in a set's folder, and forget its exercises afterwards."""
    with contextlib.chdir(folder / name), mock.patch.dict(index.tasks()):
        yield


def solve(name, folder=COURSE / "source"):
    """The names that a source notebook leaves, having passed all its tests."""
    with inside(name, folder):
        return labs.run(c.source for c in read(name, folder).cells if c.cell_type == "code")


def failures(name, changed):
    """The error of each test that fails, when some answers are not the model's."""
    names, errors = {}, {}
    with inside(name):
        for key, cell in by_id(read(name)).items():
            if cell.cell_type == "code":
                try:
                    exec(changed.get(key, cell.source), names)
                except Exception as error:
                    errors[key.removeprefix("test_")] = error
    return errors
