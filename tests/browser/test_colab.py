"""The course on the oldest packages that it allows. Where Colab's are old, they are those.

They go in an environment of their own. Colab's page, widget manager and kernel class are not here:
the front end is the classic notebook's, which is that of ipywidgets 7.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import labs
import nbformat
import pytest
from browser.front_ends import ANY_PLOT, LOCAL_FIT, move_any_plot, move_local_fit
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager, KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from playwright.sync_api import expect

from cs229nb.app.cli import course_notebooks
from cs229nb.saving import STILL_NOTE, WIDGET_VIEW
from tools import lab

ROOT = Path(__file__).parents[2]
# As of August 2026. To replace one would break Colab's kernel or its widgets, or need a restart.
COLAB = {
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "jupyter-client": "7.4.9",
    "traitlets": "5.7.1",
    "ipywidgets": "7.7.1",
    "jupyterlab-widgets": "3.0.16",
    "anywidget": "0.9.21",
    "matplotlib": "3.10.0",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
}
PYTHONS = ("3.13", ">=3.11,<3.13")  # Colab's, or else one that these versions have wheels for


def uv(*arguments):
    return subprocess.check_output([shutil.which("uv"), "--quiet", *arguments], cwd=ROOT, text=True)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The Python of an environment with the course, and each dependency at its lower bound."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH (pip install uv)")
    folder = tmp_path_factory.mktemp("oldest")
    for version in PYTHONS:
        command = ["uv", "venv", "--no-project", "--no-python-downloads", "-p", version, folder]
        if subprocess.run(command, capture_output=True).returncode == 0:
            break
    else:
        pytest.skip("Colab's packages need Python 3.11 to 3.13 (uv python install 3.13)")
    python = shutil.which("python", path=folder / ("Scripts" if os.name == "nt" else "bin"))
    oldest = ["--resolution=lowest-direct", "--no-compile-bytecode", "-r", "pyproject.toml"]
    uv("pip", "install", "-p", python, *oldest, ".", "nbclassic>=1.3.3")
    return python


@pytest.fixture(scope="module")
def kernels(python):
    class Oldest(KernelSpecManager):
        def get_kernel_spec(self, name):
            return KernelSpec(argv=[python, "-m", "ipykernel_launcher", "-f", "{connection_file}"])

    return Oldest()


def run(notebook, kernels, folder):
    manager = AsyncKernelManager(kernel_spec_manager=kernels)
    where = {"metadata": {"path": folder}}
    client = NotebookClient(notebook, km=manager, coalesce_streams=True, resources=where)
    return client.execute(cleanup_kc=True)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_each_dependency_is_at_its_lower_bound_and_that_is_colabs_version(python):
    listed = json.loads(uv("pip", "list", "-p", python, "--format=json"))
    installed = {canonicalize_name(each["name"]): each["version"] for each in listed}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounds = {
        canonicalize_name(needed.name): Version(bound.version)
        for needed in map(Requirement, project["dependencies"])
        for bound in needed.specifier
        if bound.operator == ">=" and (not needed.marker or needed.marker.evaluate())
    }
    assert {name: Version(installed[name]) for name in bounds} == bounds
    assert {name: installed[name] for name in COLAB} == COLAB


def test_pip_would_add_the_newest_jupyterlab_and_replace_nothing_of_colabs(python):
    pytest.importorskip("pip")
    command = [sys.executable, "-m", "pip", "--python", python, "install", "--dry-run", "--quiet"]
    report = subprocess.check_output([*command, "--report=-", "--upgrade", "jupyterlab"])
    added = {canonicalize_name(each["metadata"]["name"]) for each in json.loads(report)["install"]}
    assert "jupyterlab" in added and not added & COLAB.keys()


@pytest.mark.parametrize("path", course_notebooks(), ids=lambda path: path.stem)
def test_a_notebook_says_what_is_stored_and_its_figures_are_live_with_stills(kernels, path):
    def seen(output):
        data = output.get("data", {})
        return output.get("text"), data.get("text/plain"), "image/png" in data

    stored = outputs(nbformat.read(path, as_version=4))
    fresh = outputs(run(nbformat.read(path, as_version=4), kernels, path.parent))
    assert list(map(seen, fresh)) == list(map(seen, stored))
    for old, new in zip(stored, fresh, strict=True):
        if STILL_NOTE in old.get("data", {}).get("text/html", ""):
            assert WIDGET_VIEW in new.data and STILL_NOTE in new.data["text/html"]
