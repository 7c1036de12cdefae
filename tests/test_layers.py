"""Imports point one way: figures and exercises → algorithms, and figures → live."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest
from algorithm_modules import ALGORITHMS

import cs229nb

PACKAGE = Path(cs229nb.__file__).parent


def imports(path):
    """What a file imports, anywhere in it: outside packages by name, our parts as cs229nb.part."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {".".join(name.split(".")[: 1 + name.startswith("cs229nb.")]) for name in names}


def ours(*parts):
    return {f"cs229nb.{part}" for part in parts}


@pytest.mark.parametrize("module", ALGORITHMS)
def test_an_algorithm_imports_only_numpy_and_other_algorithms(module):
    allowed = {"numpy", *sys.stdlib_module_names} | ours("_arguments", "_errors", *ALGORITHMS)
    assert imports(PACKAGE / f"{module}.py") <= allowed


def test_importing_every_algorithm_loads_no_heavy_library():
    code = f"import sys; from cs229nb import {', '.join(ALGORITHMS)}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.split())
    assert "cs229nb.linear" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "IPython"}


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("live", ours("figures", "exercises", "datasets", *ALGORITHMS)),
        ("figures", {"ipywidgets", "anywidget"}),
    ],
    ids=["live knows no machine learning", "figures know no widgets"],
)
def test_layer(folder, forbidden):
    files = list((PACKAGE / folder).rglob("*.py"))
    assert files
    assert {file.name: found for file in files if (found := imports(file) & forbidden)} == {}
