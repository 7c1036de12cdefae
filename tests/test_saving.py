"""Stored notebooks lose their dead widgets and nothing else, whether saved or refreshed."""

import copy

import nbformat
import pytest
from nbformat.v4 import (
    new_code_cell,
    new_markdown_cell,
    new_notebook,
    new_output,
    new_raw_cell,
)

from cs229nb.saving import pre_save_hook
from tools import refresh

VIEW = {"application/vnd.jupyter.widget-view+json": {"model_id": "abc", "version_major": 2}}
STILL = {"image/png": "iVBORw0KGgo=", "text/plain": "h(20) = −101 g."}


def learners_notebook(view, state):
    outputs = [
        new_output("stream", text="application/vnd.jupyter.widget-view+json"),
        new_output("execute_result", STILL | view, metadata={"image/png": {"width": 600}}),
        new_output("display_data", dict(view)),
        new_output("error", ename="NameError", evalue="x", traceback=["x"]),
    ]
    cells = [
        new_markdown_cell("My notes", id="a", attachments={"p.png": {"image/png": "AAAA"}}),
        new_code_cell("figure", id="b", outputs=outputs, metadata={"widgets": "mine"}),
        new_raw_cell("raw", id="c"),
    ]
    return new_notebook(cells=cells, metadata={"author": "me"} | state)


def test_a_save_drops_widgets_and_keeps_everything_else():
    model = {"type": "notebook", "content": learners_notebook(VIEW, {"widgets": {"state": {}}})}
    pre_save_hook(model=model, path="a.ipynb", contents_manager=None)
    assert model["content"] == learners_notebook({}, {})
    nbformat.validate(model["content"])


@pytest.mark.parametrize(
    "model",
    [
        {"type": "directory"},
        {"type": "file", "format": "text", "content": "widgets"},
        {"type": "notebook", "content": None},
        {"type": "notebook", "content": {}},
        {"type": "notebook", "content": {"cells": [{"outputs": [{}]}]}},
        {},
    ],
)
def test_other_saves_pass_untouched(model):
    before = copy.deepcopy(model)
    pre_save_hook(model=model, path="a", contents_manager=None)
    assert model == before


def write(path, *sources):
    cells = [new_code_cell(source, id=f"cell-{i}") for i, source in enumerate(sources)]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def test_refresh_stores_outputs_and_a_second_run_changes_nothing(tmp_path):
    path = write(
        tmp_path / "a.ipynb",
        "import os\nprint('τ', flush=True)\nprint(os.listdir())",
        "import ipywidgets\nipywidgets.IntSlider(3)",
    )
    assert refresh.refresh(path)
    stored = path.read_bytes()
    notebook = nbformat.read(path, as_version=4)
    assert [(c.id, c.execution_count, c.metadata) for c in notebook.cells] == [
        ("cell-0", 1, {}),
        ("cell-1", 2, {}),
    ]
    assert [output.text for output in notebook.cells[0].outputs] == ["τ\n['a.ipynb']\n"]
    assert notebook.cells[1].outputs[0].data == {"text/plain": "IntSlider(value=3)"}
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert not refresh.refresh(path)
    assert path.read_bytes() == stored


def test_refresh_names_what_failed_and_leaves_the_files_alone(tmp_path, capsys):
    failing = write(tmp_path / "a.ipynb", "x = 0", "1 / x")
    garbled = tmp_path / "b.ipynb"
    garbled.write_text("{")
    before = failing.read_bytes()
    assert refresh.main([str(failing), str(garbled), str(tmp_path / "c.ipynb")]) == 1
    message = capsys.readouterr().err
    assert "a.ipynb: code cell 2 failed" in message
    assert "ZeroDivisionError: division by zero" in message
    assert "b.ipynb: cannot be read" in message
    assert "c.ipynb: cannot be read" in message
    assert (failing.read_bytes(), garbled.read_text()) == (before, "{")


def test_refresh_keeps_an_edit_made_while_it_ran(tmp_path):
    path = write(tmp_path / "a.ipynb", "import pathlib\npathlib.Path('a.ipynb').write_text('edit')")
    with pytest.raises(refresh.RefreshError, match="edited while it ran"):
        refresh.refresh(path)
    assert path.read_text() == "edit"
