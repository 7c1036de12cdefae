"""A lab as a learner who has finished it would have it."""

import contextlib
import io
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np

from cs229nb.live.explorer import Explorable
from tools.website import model_answers, tasks


def solved(path):
    """The notebook, with the model answer in each stub of a lab and its folded plot filled in."""
    notebook = nbformat.read(path, as_version=4)
    if path.stem.endswith("_lab"):
        code = model_answers.solved(notebook.cells, tasks.plan(notebook.cells, path))
        for place, cell in enumerate(notebook.cells):
            cell.source = code.get(place, cell.source).replace("decided = False", "decided = True")
    return notebook


def solved_code(path):
    return [cell.source for cell in solved(path).cells if cell.cell_type == "code"]


def run(sources, **given):
    """The names that these cells leave, and all that they print. A live figure draws its start."""
    names = dict(given)
    plt.switch_backend("agg")
    with (
        plt.rc_context(),
        np.printoptions(),
        mock.patch.object(plt, "show"),
        mock.patch.object(Explorable, "explore", Explorable.at),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        for source in sources:
            exec(source, names)
            plt.close("all")
    return names | {"printed": printed.getvalue()}
