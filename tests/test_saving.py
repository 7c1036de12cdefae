"""Stored notebooks lose their dead figures and nothing else, whether saved or refreshed."""

import asyncio
import base64
import copy
import io
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from nbconvert import HTMLExporter, LatexExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from cs229nb import saving
from cs229nb.live import Explorer, blank_figure, tick
from cs229nb.live.output import still_output
from cs229nb.saving import STILL_NOTE, WIDGET_STATE, WIDGET_VIEW, pre_save_hook
from tools import refresh

CAPTION = 'h(20) < −101 "g".'


def plot(image=None):
    figure, file = Figure(), io.BytesIO()
    ax = figure.subplots()
    if image is not None:
        ax.imshow(image)
    ax.plot(range(40), "r.-")
    figure.savefig(file, format="png", transparent=True)
    figure.savefig(on_white := io.BytesIO(), format="png")
    return file.getvalue(), on_white.getvalue()


PNG, ON_WHITE = plot()
STILL = still_output(PNG, CAPTION, 6.4)


def view(name):
    return {WIDGET_VIEW: {"model_id": name, "version_major": 2}}


def shown(data, metadata=None):
    return new_output("display_data", data, metadata=metadata or {})


def live(name="figure"):
    return shown(view(name) | stored().data, STILL[1])


def stored():
    return shown(STILL[0] | {"text/html": STILL[0]["text/html"] + STILL_NOTE}, STILL[1])


def model(kind, **state):
    return {"model_name": f"{kind}Model", "state": state}


def refs(*names):
    return [f"IPY_MODEL_{name}" for name in names]


FIGURE = {
    "figure": model("VBox", _dom_classes=["cs229-live"], children=refs("slider", "play")),
    "slider": model("SelectionSlider", layout="IPY_MODEL_layout"),
    "play": model("Play", layout="IPY_MODEL_layout"),
    "layout": model("Layout"),
    "link": model("Link", source=[*refs("slider"), "index"], target=[*refs("play"), "value"]),
}
THEIRS = {
    "out": model("Output", outputs=[new_output("stream", text="mine"), shown(view("notes"))]),
    "notes": model("Textarea", value="IPY_MODEL_ is what I wrote"),
    "unseen": model("Layout"),
}


def notebook(outputs, models=None):
    cells = [
        new_markdown_cell("My notes", id="a", attachments={"p.png": {"image/png": "AAAA"}}),
        new_code_cell("mine", id="b", outputs=outputs, metadata={"widgets": "mine"}),
    ]
    state = {} if models is None else {"widgets": {WIDGET_STATE: {"state": models}}}
    return json.loads(json.dumps(new_notebook(cells=cells, metadata={"author": "me"} | state)))


def saved(content):
    content = copy.deepcopy(content)
    pre_save_hook(model={"type": "notebook", "content": content}, path="a.ipynb")
    nbformat.validate(content)
    return content


def test_a_save_drops_the_figure_and_keeps_the_learners_widgets():
    theirs = shown(view("out"))
    after = notebook([stored(), theirs], THEIRS)
    assert saved(notebook([live(), theirs], FIGURE | THEIRS)) == after == saved(after)
    assert saved(notebook([live(), theirs])) == notebook([stored(), theirs])


@pytest.mark.parametrize("models", [None, {}, THEIRS])
def test_a_notebook_without_a_live_figure_is_saved_as_it_was_given(models):
    like_ipympl = shown(view("canvas") | {"image/png": "AAAA", "text/plain": "Canvas()"})
    before = notebook([shown(view("out")), like_ipympl, shown(*STILL)], models)
    assert json.dumps(saved(before)) == json.dumps(before)


def test_a_widget_that_only_looks_like_a_figure_stays():
    before = notebook([live("notes")], THEIRS)
    assert saved(before) == before


def test_a_figure_in_the_learners_output_widget_leaves_its_picture():
    before = notebook([], FIGURE | {"out": model("Output", outputs=[live()])})
    assert saved(before) == notebook([], {"out": model("Output", outputs=[stored()])})


@pytest.mark.parametrize(
    ("outputs", "theirs", "needed"),
    [
        ([], model("Tab", children=refs("figure")), {"figure"}),
        ([], model("VBox", children=refs("slider")), {"slider", "layout"}),
        ([], model("Link", source=refs("play"), target=refs("notes")), {"play", "layout"}),
        ([shown(view("slider"))], model("Layout"), {"slider", "layout"}),
    ],
)
def test_what_the_learners_widgets_need_of_a_figure_stays(outputs, theirs, needed):
    theirs = THEIRS | {"theirs": theirs}
    after = saved(notebook(outputs, FIGURE | theirs))
    models = after["metadata"]["widgets"][WIDGET_STATE]["state"]
    assert models.keys() == theirs.keys() | needed
    assert saved(after) == after
    if stand_in := models.pop("figure", None):
        assert "Run All Cells" in stand_in["state"]["value"]
    assert models == {name: (FIGURE | theirs)[name] for name in models}


def test_a_figure_stored_by_the_first_release_gains_its_alt_text_and_note():
    data = {"image/png": STILL[0]["image/png"], "text/plain": [CAPTION]} | view("gone")
    old = shown(data, {"image/png": {"alt": CAPTION, "width": 614}})
    (output,) = saved(notebook([old]))["cells"][1]["outputs"]
    assert output["data"] == stored().data | {"text/plain": [CAPTION]}


@pytest.mark.parametrize(("on", "note"), [(tick(), STILL_NOTE), (False, "")])
def test_a_figure_is_stored_as_its_still_with_a_note_if_it_has_anything_to_move(on, note):
    figure = Explorer(blank_figure(2, 1), lambda on: CAPTION, on=on)
    data, metadata = figure.at()._repr_mimebundle_()
    data["text/html"] += note
    before = shown(*figure._repr_mimebundle_())
    assert WIDGET_VIEW in before.data
    assert saved(notebook([before])) == notebook([shown(data, metadata)])


@pytest.mark.parametrize("image", [None, np.random.default_rng(0).random((40, 40, 3))])
def test_the_stored_picture_looks_the_same(image):
    clear, on_white = plot(image)
    data, _ = still_output(clear, CAPTION, 6.4)
    before, after = (
        np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
        for png in (on_white, base64.b64decode(data["image/png"]))
    )
    assert abs(after - before).max() <= 13
    assert after[0, 0].tolist() == [255, 255, 255]


def test_both_copies_of_a_plot_are_no_larger_than_one_in_full_colour():
    assert len(json.dumps(STILL)) < 1.1 * len(base64.b64encode(ON_WHITE))


def test_nbconvert_has_alt_text_for_html_and_pictures_for_pdf():
    both = nbformat.from_dict(notebook([stored(), shown(*STILL)]))
    del both.cells[0]
    page, _ = HTMLExporter().from_notebook_node(both)
    assert page.count("""alt='h(20) &lt; −101 "g".'""") == 2
    assert page.count(STILL_NOTE) == 1
    assert LatexExporter().from_notebook_node(both)[0].count(".png}") == 2


def test_the_extension_imports_only_the_standard_library():
    code = "import sys; a = {*sys.modules}; import cs229nb.saving; print(*{*sys.modules} - a)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"cs229nb"}


@pytest.mark.parametrize(
    ("content", "expected", "errors"),
    [(notebook([live()]), notebook([stored()]), 0), ({"cells": 3}, {"cells": 3}, 1)],
)
def test_a_synchronous_server_opens_any_notebook(content, expected, errors):
    contents = Mock(get=lambda path: {"type": "notebook", "content": content})
    server = Mock(contents_manager=contents)
    saving._load_jupyter_server_extension(server)
    assert contents.get("a.ipynb")["content"] == expected
    assert server.log.exception.call_count == errors


def test_the_hook_is_set_once_and_follows_a_replaced_contents_manager():
    first, second = Mock(), Mock()
    saving._load_jupyter_server_extension(Mock(contents_manager=first))
    for contents in (first, second):
        start = saving._start_jupyter_server_extension(Mock(contents_manager=contents))
        with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one.
            thread.submit(asyncio.run, start).result()
        contents.register_pre_save_hook.assert_called_once_with(pre_save_hook)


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


def test_nbval_compares_a_caption_and_not_the_picture(tmp_path):
    cells = [
        new_code_cell(
            f"display({still_output(PNG, caption, 6.4)[0]}, raw=True)",
            outputs=[shown(*still_output(plot(np.eye(2))[0], "stored", 6.4))],
            execution_count=1,
        )
        for caption in ("stored", "changed")
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "a.ipynb")
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "FAILED a.ipynb::Cell 1" in printed
    assert "1 failed, 1 passed" in printed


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
