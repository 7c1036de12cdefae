"""Imports point one way, from layer to layer and from module to module."""

import ast
import functools
import graphlib
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest
from algorithm_modules import ALGORITHMS, WORKFLOW

import cs229nb
from cs229nb.exercises import catalogue
from cs229nb.exercises.catalogue import contents

PACKAGE = Path(cs229nb.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
# A part may import from its own folder and from the layers below it, but not from beside it.
LAYERS = [
    {"app", "exercises", "figures"},
    {"workflow"},
    {"datasets", "live", "source"},
    {"algorithms", "attempts", "saving"},
    {"_notebook"},
    {"_arguments", "bundled"},
    {"_types"},
]


@functools.cache
def modules_imported(path):
    """The modules that a file imports, also inside functions and under TYPE_CHECKING."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else module for name in names}
    return found


def imports(path):
    """What a file imports, anywhere in it: outside packages by name, our parts as cs229nb.part."""
    names = modules_imported(path)
    return {".".join(name.split(".")[: 1 + name.startswith("cs229nb.")]) for name in names}


def ours(*parts):
    return {f"cs229nb.{part}" for part in parts}


@pytest.mark.parametrize("module", ALGORITHMS)
def test_an_algorithm_imports_only_numpy_and_other_algorithms(module):
    private = ours("_arguments", "_numerics", "_types")
    allowed = {"numpy", *sys.stdlib_module_names} | private | ours(*ALGORITHMS)
    assert imports(PACKAGE / f"{module}.py") <= allowed


def test_reading_a_notebook_needs_only_the_standard_library():
    for path in (PACKAGE / "_notebook").glob("*.py"):
        assert imports(path) <= {"cs229nb", *sys.stdlib_module_names} | ours("_notebook", "bundled")


def test_importing_every_algorithm_and_the_workflow_loads_no_heavy_library():
    code = f"import sys, {', '.join(ours(*ALGORITHMS, *WORKFLOW))}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "cs229nb.linear" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "IPython"}


def test_no_modules_import_one_another_in_a_circle():
    graph = {name: modules_imported(path) for name, path in MODULES.items()}
    assert "cs229nb.live.widget" in graph["cs229nb.live.explorer"], "a late import was missed"
    graphlib.TopologicalSorter(graph).prepare()  # A CycleError lists the circle.


def part_of(module):
    """The file or folder in the package's root. The algorithms and their guards count as one."""
    part = module.split(".")[1]
    return "algorithms" if part in (*ALGORITHMS, "_numerics") else part


def test_imports_point_down_the_layers():
    depth = {part: level for level, layer in enumerate(LAYERS) for part in layer}
    inside = MODULES.keys() - {"cs229nb"}
    assert set(map(part_of, inside)) == depth.keys()
    for module in inside:
        for other in modules_imported(MODULES[module]) & inside:
            if part_of(other) != part_of(module):
                assert depth[part_of(other)] > depth[part_of(module)], f"{module} imports {other}"


def test_no_notebooks_exercises_import_anothers():
    notebooks = {f"{catalogue.__name__}.{name}" for name in contents.filed_under("EXERCISES")}
    for module in notebooks:
        assert not modules_imported(MODULES[module]) & notebooks, module


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("live", ours("_numerics", *ALGORITHMS)),
        ("figures", {"ipywidgets", "anywidget"}),
    ],
    ids=["live knows no machine learning", "figures know no widgets"],
)
def test_layer(folder, forbidden):
    files = list((PACKAGE / folder).rglob("*.py"))
    assert files
    assert {file.name: found for file in files if (found := imports(file) & forbidden)} == {}
