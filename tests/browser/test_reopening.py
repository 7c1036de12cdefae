"""Under plain `jupyter lab`, with no setting, a saved notebook reopens with its pictures."""

import contextlib
import json
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from cs229nb.saving import WIDGET_STATE, WIDGET_VIEW
from tools import lab

SETUP = """import ipywidgets as w
from cs229nb import datasets, figures
crash = datasets.load("motorcycle")"""
FIGURE = "figures.local_fit(crash).explore()"
NOTE = "To make it live in Jupyter, choose Run ▸ Run All Cells"
expect.set_options(timeout=20_000)

USERS_HOOK = """
def stamp(model, **_):
    if model["type"] == "notebook":
        model["content"]["metadata"]["stamped"] = True
c.ContentsManager.pre_save_hook = stamp
"""


@contextlib.contextmanager
def plain_jupyter(private):
    """A server that knows of the package only that it is installed, for a user with a save hook."""
    (private / "mine").mkdir()
    (private / "settings.py").write_text(USERS_HOOK)
    options = [
        *(*lab.LOOPBACK, "--allow-root", f"--config={private / 'settings.py'}"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with lab.serve(private / "mine", options, [sys.executable, "-m", "jupyterlab"]) as server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with plain_jupyter(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture
def jupyter(server, browser):
    yield (jupyter := lab.Lab(server, browser))
    for notebook in jupyter.opened:
        notebook.close()


def reopen(jupyter, notebook, **view):
    """In a new page, with a new kernel."""
    notebook.close()
    return jupyter.open(notebook.path, **view)


def shows_picture(place, caption):
    picture = place.get_by_role("img", name=caption, exact=True)
    expect(picture).to_be_visible()
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_saved_figure_has_its_picture_alt_text_and_advice_that_works(jupyter):
    notebook = jupyter.new([SETUP, FIGURE, "figures.scatter(crash).at()"])
    notebook.run_all()
    expect(notebook.cell(1).locator(".cs229-live")).to_be_visible()
    expect(notebook.cell(1)).not_to_contain_text(NOTE)
    saved = notebook.save()
    assert saved.metadata.stamped
    assert WIDGET_VIEW not in notebook.path.read_text(encoding="utf-8")

    notebook = reopen(jupyter, notebook)
    assert notebook.script("() => panel.model.cells.get(1).trusted")
    for index in (1, 2):
        shows_picture(notebook.cell(index), saved.cells[index].outputs[0].data["text/plain"])
    expect(notebook.cell(1)).to_contain_text(NOTE)
    expect(notebook.cell(2)).not_to_contain_text(NOTE)
    notebook.run_all()
    expect(notebook.cell(1).locator(".cs229-live")).to_be_visible()
    expect(notebook.cell(1)).not_to_contain_text(NOTE)

    # The same file as plain JupyterLab saved it under 0.1.0. Nobody has trusted this one.
    data = saved.cells[1].outputs[0].data
    del data["text/html"]
    data[WIDGET_VIEW] = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    nbformat.write(saved, old := notebook.path.with_stem("old"))
    before = old.read_bytes()
    notebook.close()
    notebook = jupyter.open(old)
    assert not notebook.script("() => panel.model.cells.get(1).trusted")
    shows_picture(notebook.cell(1), data["text/plain"])
    expect(notebook.cell(1)).to_contain_text(NOTE)
    assert old.read_bytes() == before


def test_the_learners_widgets_come_back_with_their_saved_state(jupyter):
    settings = jupyter.server.private / "JUPYTERLAB_SETTINGS_DIR/@jupyter-widgets"
    (settings / "jupyterlab-manager").mkdir(parents=True)
    (settings / "jupyterlab-manager/plugin.jupyterlab-settings").write_text('{"saveState": true}')
    notebook = jupyter.new(
        [
            SETUP,
            f"out = w.Output()\nwith out:\n    print('my' + 'words')\n    display({FIGURE})\nout",
            f"w.Tab([w.VBox([w.Text('my notes'), {FIGURE}])], titles=['mine'])",
            "figures.descent(datasets.load('houses')).explore()",
        ]
    )
    notebook.run_all()
    expect(notebook.page.locator(".cs229-live")).to_have_count(3)
    models = notebook.save().metadata.widgets[WIDGET_STATE]["state"]
    kinds = sorted(model["model_name"].removesuffix("Model") for model in models.values())
    assert kinds == ["HTML", *["Layout"] * 4, "Output", "Tab", "Text", "TextStyle", "VBox"]
    assert "cs229-" not in json.dumps(models)

    notebook = reopen(jupyter, notebook)
    expect(notebook.cell(1)).to_contain_text("mywords")
    expect(notebook.cell(1).locator(".jp-OutputArea img")).to_be_visible()
    expect(notebook.cell(2).locator(".widget-text input")).to_have_value("my notes")
    expect(notebook.cell(2)).to_contain_text("A live figure goes here")
    expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text("Error")
