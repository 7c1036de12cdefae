"""The course on the oldest packages that it allows. Where Colab's are old, they are those.

They go in an environment of their own. Colab's page, widget manager and kernel class are not here:
the front end is the classic notebook's, which is that of ipywidgets 7.
"""

import json
import os
import re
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
from cs229nb.exercises.catalogue.contents import EXERCISES
from cs229nb.exercises.display import TASK
from cs229nb.saving import STILL_NOTE, WIDGET_VIEW
from tools import lab

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")  # `uv run` names itself, even if not on PATH.
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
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


def short(path):
    return f"{path.parent.name}/{path.stem}"


def uv(*arguments):
    return subprocess.check_output([UV, "--quiet", *arguments], cwd=ROOT, text=True)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The Python of an environment with the course, and each dependency at its lower bound."""
    if not UV:
        pytest.skip("uv is not on PATH (pip install uv)")
    folder = tmp_path_factory.mktemp("oldest")
    for version in PYTHONS:
        command = [UV, "venv", "--no-project", "--no-python-downloads", "-p", version, folder]
        if subprocess.run(command, capture_output=True).returncode == 0:
            break
    else:
        pytest.skip("Colab's packages need Python 3.11 to 3.13 (uv python install 3.13)")
    python = shutil.which("python", path=folder / ("Scripts" if os.name == "nt" else "bin"))
    oldest = ["--resolution=lowest-direct", "--no-compile-bytecode", "-r", "pyproject.toml"]
    uv(
        "pip",
        "install",
        "-p",
        python,
        *oldest,
        "--refresh-package=cs229nb",
        ".",
        "nbclassic==1.3.3",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Or each kernel compiles afresh.
        yield python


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


def of_cells(*sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return new_notebook(cells=list(map(new_code_cell, sources)), metadata=kernel)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_each_dependency_is_at_its_lower_bound_and_that_is_colabs_version(python):
    listed = json.loads(uv("pip", "list", "-p", python, "--format=json"))
    installed = {canonicalize_name(each["name"]): each["version"] for each in listed}
    bounds = {
        canonicalize_name(needed.name): Version(bound.version)
        for needed in map(Requirement, PROJECT["dependencies"])
        for bound in needed.specifier
        if bound.operator == ">=" and (not needed.marker or needed.marker.evaluate())
    }
    assert {name: Version(installed[name]) for name in bounds} == bounds
    assert {name: installed[name] for name in COLAB} == COLAB


def test_pip_would_add_the_newest_jupyterlab_and_replace_nothing_of_colabs(python):
    pytest.importorskip("pip")
    command = [sys.executable, "-m", "pip", "--python", python, "install", "--dry-run", "--quiet"]
    (newest,) = (each for each in PROJECT["dependencies"] if each.startswith("jupyterlab>"))
    report = subprocess.check_output([*command, "--report=-", "--upgrade", newest])
    added = {canonicalize_name(each["metadata"]["name"]) for each in json.loads(report)["install"]}
    assert "jupyterlab" in added and not added & COLAB.keys()


@pytest.mark.parametrize("path", course_notebooks(), ids=short)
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


@pytest.mark.parametrize("path", [p for p in course_notebooks() if "_lab" in p.stem], ids=short)
def test_a_finished_lab_passes_its_checks_and_runs_to_its_end(kernels, path):
    notebook = labs.solved(path)
    for cell, stub in zip(notebook.cells, nbformat.read(path, as_version=4).cells, strict=True):
        if check := re.search(r"(?m)^exercises\.check\(.*", stub.source):
            cell.source += f"\n{check[0]}"
    shown = outputs(run(notebook, kernels, path.parent))
    verdicts = [out for out in shown if out.get("metadata", {}).get(TASK) in EXERCISES]
    assert {verdict.data["text/plain"][0] for verdict in verdicts} == {"✓"}


def test_a_verdict_shows_once_and_alone_and_an_unruly_answer_is_stopped(kernels, tmp_path):
    setup = """from cs229nb import exercises
double = exercises.Exercise("double", lambda x: 2 * x, cases=[(1.0,), (3.0,)])
def asks(x): return float(input())
def spins(x):
    while True: pass
def shows(x): display(x); return 2 * x"""
    checks = ["asks)", "spins)", "shows)", "shows);", "shows)\npass"]
    cells = [f"exercises.check(double, {rest}" for rest in checks]
    shown = outputs(run(of_cells(setup, *cells), kernels, tmp_path))
    assert [out.data["text/plain"][0] for out in shown] == list("✗✗✓✓✓")
    assert "`input`" in shown[0].data["text/plain"]


def test_a_figure_shows_once_with_its_still_however_the_call_is_written(kernels, tmp_path):
    setup = """import matplotlib.pyplot as plt
from cs229nb import datasets, figures, live
def plot(k=3): plt.plot([0, k])"""
    call = "live.explore(plot, k=(1, 5))"
    cells = [call, f"{call};", f"{call}\npass", f"w = {call}\nw", "display(w)"]
    cells += ["@live.explore\ndef f(k=3): plot(k)", "figures.scatter(datasets.load('houses'))"]
    _, *live, closed = run(of_cells(setup, *cells, "w.close()\nw"), kernels, tmp_path).cells
    for cell in live:
        (output,) = cell.outputs
        assert output.data.keys() == {WIDGET_VIEW, "image/png", "text/html", "text/plain"}
    assert [list(output.data) for output in closed.outputs] == [["text/plain"]]


def test_with_colabs_messages_a_slider_moves_and_a_cells_old_figure_is_freed(kernels):
    manager = KernelManager(kernel_spec_manager=kernels)
    manager.start_kernel()
    client = manager.client()

    def execute(code, cell):
        metadata = {"colab": {"cell_id": cell}}
        request = client.session.msg("execute_request", {"code": code, "silent": False})
        client.shell_channel.send(request | {"metadata": metadata})
        reply = client.get_shell_msg(timeout=lab.PATIENCE)["content"]
        assert reply["status"] == "ok", reply.get("evalue")

    try:
        client.start_channels()
        client.wait_for_ready(lab.PATIENCE)
        execute(LOCAL_FIT, "figure")
        execute("import weakref\nold = weakref.ref(_.scene)\ntau = _.controls['tau']", "notes")
        execute("tau.set_state({'index': 18.000000000000004})", "notes")
        execute("assert repr(tau.index) == '18' and old()", "notes")
        execute(LOCAL_FIT, "figure")
        execute("import gc\ngc.collect()\nassert not old() and not tau.comm", "notes")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_every_kind_of_control_moves_the_picture_in_a_front_end_of_ipywidgets_7(
    python, browser, tmp_path
):
    nbformat.write(of_cells(LOCAL_FIT, ANY_PLOT), tmp_path / "figures.ipynb")
    program = [python, "-m", "nbclassic", "--allow-root", "--notebook-dir"]
    with lab.serve(tmp_path, program=program) as server, lab.Lab(server, browser).page() as page:
        page.goto(f"{server.url}/nbclassic/notebooks/figures.ipynb?token={server.token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.wait_for_function("Jupyter.notebook.kernel.info_reply.status")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        shown = page.locator(".cs229-live")
        expect(shown.locator(".ui-slider-handle")).to_have_count(3)
        move_local_fit(shown.first)
        move_any_plot(shown.last)


def test_the_oldest_jupyterlab_works_with_the_oldest_ipywidgets_8(python, browser, tmp_path):
    uv("pip", "install", "-p", python, "--target", tmp_path, "--no-deps", "ipywidgets==8.0.0")
    first = f"import sys; sys.path.insert(0, {str(tmp_path)!r})"
    with lab.serve(program=[shutil.which("cs229nb", path=Path(python).parent)]) as server:
        notebook = lab.Lab(server, browser).new([first, LOCAL_FIT])
        notebook.run_all()
        move_local_fit(notebook.page.locator(".cs229-live"))
        notebook.close()
