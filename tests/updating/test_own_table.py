"""After an update, a worked your_own_data of any release predicts from the learner's own table.

your_own_data.json.xz holds each release's cells of that notebook, with no outputs.
"""

import json
import lzma
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from cs229nb import bundled
from cs229nb.app.update import editions
from cs229nb.app.update.merge import merge
from cs229nb.live import Explorer

NAME = "your_own_data.ipynb"
RELEASED = json.loads(
    lzma.decompress(Path(__file__).with_name("your_own_data.json.xz").read_bytes())
)
READ, SPLIT, LOOK, CONTEST, CASE = "7b999a9d", "3e596e12", "418bccbc", "0bd2ee12", "9186eb7a"
OWN_FILE = 'data = datasets.read("flats.csv", x=["area", "age"], y="price")'
FILTER = "data = data.rows(data.y < 5000)"


def worked(release, changed=(), added=()):
    """`changed` holds (id, old, new). `added` holds (id, source), for a cell after that one."""
    mine = []
    for cell in RELEASED[release]:
        source = OWN_FILE if cell["id"] == READ else "".join(cell["source"])
        for _, old, new in (change for change in changed if change[0] == cell["id"]):
            assert old in source
            source = source.replace(old, new)
        new = getattr(nbformat.v4, f"new_{cell['cell_type']}_cell")
        mine.append(new(source, id=cell["id"], metadata=cell["metadata"]))
        mine += [nbformat.v4.new_code_cell(code) for key, code in added if key == cell["id"]]
    return nbformat.v4.new_notebook(cells=mine)


def updated(notebook):
    shipped = json.loads((bundled.folder("notebooks") / NAME).read_bytes())
    return merge(notebook, editions.base_of(NAME, notebook, shipped), shipped)[0]


def run_all(notebook):
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    return names


@pytest.fixture(autouse=True)
def flats(tmp_path, monkeypatch):
    """Prices are 3 × area, but for ten that were typed in the wrong unit."""
    area, age, noise = np.random.default_rng(0).uniform(30, 120, (3, 90))
    price = (3 * area + (noise - 75) / 10) * np.where(np.arange(90) < 10, 1000, 1)
    pd.DataFrame({"area": area, "age": age, "price": price}).to_csv(
        tmp_path / "flats.csv", index=False
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Explorer, "explore", lambda *_, **__: None)


@pytest.mark.parametrize("release", RELEASED)
def test_the_released_notebook_runs_without_an_update(release):
    recorded = [line.split(":")[:2] for line in editions.releases()[release][NAME]]
    kept = editions.describe({"cells": RELEASED[release]})
    assert [line.split(":")[:2] for line in kept] == recorded
    names = run_all(worked(release, added=[(READ, FILTER)]))
    assert len(names["training"]) + len(names["test"]) == 80


MOST = (SPLIT, "most = 1500", "most = 3000")
FOLDS = (CONTEST, "k=5", "k=4")
TWO_STEPS = ["usual = data.y < 5000", "data = data.rows(usual)"]
WORK = {
    "0.1.0, filtered after reading": ([MOST], [(READ, FILTER)]),
    "0.1.0, filtered after the first look": ([MOST], [(LOOK, FILTER)]),
    "0.1.0, filtered in two cells": ([MOST], [(LOOK, step) for step in TWO_STEPS]),
    "0.1.0, filtered twice": ([], [(LOOK, "data = data.rows(data.y < 2e5)"), (LOOK, FILTER)]),
    "0.1.0, filtered in a cell of the course": (
        [MOST, (LOOK, "figures", f"{FILTER}\nfigures")],
        [],
    ),
    "0.2.0, filtered after reading": ([FOLDS], [(READ, FILTER), (CASE, "mine = predict(case)")]),
    "0.2.0, filtered in a cell of the course": ([(SPLIT, "parts =", f"{FILTER}\nparts =")], []),
}


@pytest.mark.parametrize("work", WORK)
def test_it_predicts_from_the_learners_rows(work):
    names = run_all(updated(worked(work[:5], *WORK[work])))
    assert len(names["kept"]) == 80
    assert names["predict"]({"area": [50, 100], "age": [60, 60]}) == pytest.approx(
        [150, 300], abs=3
    )
    assert names.get("most", 3000) == 3000
