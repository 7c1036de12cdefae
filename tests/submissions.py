"""The problem sets' notebooks, as their author and their students have them."""

import contextlib
import json
import re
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


def work(name, folder=COURSE / "source"):
    """The model answers as a student would type them, with a line of their own after any prose."""
    return {
        key: re.sub(r"(?m)^.*### (BEGIN|END) SOLUTION\n?", "", cell.source).strip()
        + (f"\n\nThat is my {key}." if cell.cell_type == "markdown" else "")
        for key, cell in by_id(read(name, folder)).items()
        if cell.metadata.nbgrader.solution
    }


def stored_names(name):
    """The answers that have stored checks."""
    return [e["name"] for e in json.loads((COURSE / "source" / name / "checks.json").read_bytes())]


def functions(name):
    """Those of them that no other kind of answer calls, so that a slip fails one test alone."""
    stored = stored_names(name)
    others = "\n".join(code for key, code in answers(name).items() if key not in stored)
    return [key for key in stored if f"{key}(" not in others]


def points(name, cell_type):
    """The marks of each test ("code"), or of each written answer ("markdown")."""
    cells = [c for c in by_id(read(name)).values() if c.cell_type == cell_type]
    graded = [c.metadata.nbgrader for c in cells if c.metadata.nbgrader.grade]
    return {meta.grade_id: meta.points for meta in graded}
