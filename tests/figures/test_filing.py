"""A figure is filed under the notebook that shows it, and what notebooks share is kept apart."""

import ast
import importlib.util
import inspect
import pkgutil
import re
from pathlib import Path

import pytest
from filing import module_name

from cs229nb import figures
from cs229nb._notebook import cells
from cs229nb.app.cli import course_notebooks

FOLDER = Path(figures.__file__).parent
COMMON = {"style", "marks", "words", "suitable", "shared"}
BORROWED = {"start_here": {"local_fit"}}


def own_figures(notebook):
    """The figures that the notebook's code calls, less those that it borrows."""
    code = "\n".join(map(cells.code, cells.parse(notebook.read_bytes())["cells"]))
    return set(re.findall(r"\bfigures\.(\w+)\(", code)) - BORROWED.get(notebook.stem, set())


def place(module):
    """The module or folder directly under `figures` that holds this module."""
    return module.split(".")[2]


SHOWN = {module_name(path): own_figures(path) for path in course_notebooks()}
MODULES = {
    ".".join(path.relative_to(FOLDER.parents[1]).with_suffix("").parts): path
    for path in FOLDER.rglob("*.py")
    if path != FOLDER / "__init__.py"
}


def imported(module):
    """The modules of `figures` that this one imports."""
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            source = importlib.util.resolve_name(relative, module.rpartition(".")[0])
            names |= {source, *(f"{source}.{alias.name}" for alias in node.names)}
    assert not names & {f"cs229nb.figures.{name}" for name in figures.__all__}
    return names & set(MODULES)


@pytest.mark.parametrize("name", figures.__all__)
def test_a_figure_is_filed_under_its_notebook_or_shared(name):
    notebooks = [notebook for notebook, shown in SHOWN.items() if name in shown]
    assert notebooks, "no notebook shows it"
    figure = getattr(figures, name)
    assert inspect.isfunction(figure), "a module of the same name hides it"
    assert place(figure.__module__) == (notebooks[0] if len(notebooks) == 1 else "shared")


def test_every_other_module_is_named_after_a_notebook():
    places = {module.name for module in pkgutil.iter_modules(figures.__path__)}
    assert places - COMMON <= set(SHOWN)
    assert not places & set(figures.__all__)


@pytest.mark.parametrize("module", sorted(MODULES))
def test_nothing_imports_from_another_notebook(module):
    assert {place(other) for other in imported(module)} <= COMMON | {place(module)}
