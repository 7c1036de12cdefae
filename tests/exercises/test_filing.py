"""Each notebook's exercises are in the catalogue's module of the same name, and in its order."""

import json
import pkgutil
import re
from pathlib import Path

from cs229nb.exercises import catalogue

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def checked_in(notebook):
    """The exercises that a notebook's code checks, in order of first appearance."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return list(dict.fromkeys(re.findall(r'exercises\.check\(\s*"(\w+)"', code)))


def test_a_module_holds_just_what_its_notebook_sets():
    # The notebooks of the course are numbered. start_here only borrows an exercise, to show one.
    wanted = {
        path.stem.partition("_")[2]: names
        for path in NOTEBOOKS.glob("[!.]*/[0-9]*.ipynb")
        if (names := checked_in(path))
    }
    filed = {
        module.__name__.split(".")[-1]: [exercise.name for exercise in module.EXERCISES]
        for module in catalogue.NOTEBOOKS
    }
    assert filed == wanted
    assert len(catalogue.EXERCISES) == sum(map(len, filed.values())), "a name is used twice"
    files = {module.name for module in pkgutil.iter_modules(catalogue.__path__)}
    assert files == {*filed, "common", "inputs"}
