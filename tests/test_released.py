"""What learners have copied from a release still runs: notebooks, examples and solutions."""

import ast
import re
import tomllib
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from cs229nb import exercises
from cs229nb.live.explorer import Explorable

RELEASES = {
    release: tomllib.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))
    for release, file in {"0.1.0": "released.toml", "0.2.0": "released-0.2.0.toml"}.items()
}
CHECK = re.compile(r'(?m)^exercises\.check\("(\w+)", (\w+)\)')


def each(table):
    """Every release that has this table, with each of its keys."""
    return [(release, key) for release, held in RELEASES.items() for key in held.get(table, ())]


@pytest.fixture(autouse=True)
def fresh_kernel(tmp_path, monkeypatch):
    def drawn(self, explore=Explorable.explore, /, **controls):
        figure = explore(self, **controls)
        figure.at()  # Unlike the live figure, this raises if the frame fails.
        return figure

    monkeypatch.chdir(tmp_path)
    nbformat.write(nbformat.v4.new_notebook(), "start_here.ipynb")
    monkeypatch.setattr(Explorable, "explore", drawn)
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    with plt.rc_context(), np.printoptions():
        yield
    plt.close("all")


def run(cells, label):
    """Run the cells as a kernel would, and return the value of each one's last line."""
    names, values = {"__name__": "__main__"}, []
    for number, code in enumerate(cells, 1):
        body, file = ast.parse(code).body, f"{label}, cell {number}"
        last = body.pop().value if body and isinstance(body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(ast.Module(body, []), file, "exec"), names)
        shown = eval(compile(ast.fix_missing_locations(ast.Expression(last)), file, "eval"), names)
        print(repr(shown.explore() if isinstance(shown, Explorable) else shown))
        values.append(shown)
    return values


@pytest.mark.parametrize(("release", "page"), each("cells"))
def test_its_cells_run_in_order_and_each_figure_draws(release, page):
    run(RELEASES[release]["cells"][page], page)


@pytest.mark.parametrize(("release", "lab"), each("labs"))
def test_a_solved_lab_passes_each_check_and_runs_the_cells_that_waited(release, lab):
    held = RELEASES[release]

    def paste(check):
        name, function = check.groups()
        return f"{held['solutions'][name]}\n{function} = {name}\n{check[0]}"

    cells = [held["labs"][lab].get(str(n), code) for n, code in enumerate(held["cells"][lab], 1)]
    were_ready, ready = [], exercises.ready
    with mock.patch.object(exercises, "ready", lambda **f: were_ready.append(ready(**f)) or True):
        values = run([CHECK.sub(paste, code) for code in cells], lab)
    verdicts = [value for code, value in zip(cells, values, strict=True) if CHECK.search(code)]
    assert {verdict.passed for verdict in verdicts} == {True}
    assert set(were_ready) == {True}


@pytest.mark.parametrize(("release", "name"), each("solutions"))
def test_a_pasted_solution_passes_its_check(release, name):
    _, function = run([RELEASES[release]["solutions"][name], name], f"solution of {name}")
    verdict = exercises.check(name, function)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize(("release", "name"), each("answers"))
def test_a_pasted_answer_is_right(release, name):
    assert eval(RELEASES[release]["answers"][name]).passed
