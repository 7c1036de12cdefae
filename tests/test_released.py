"""What learners have copied from a release still runs: notebooks, examples and solutions."""

import ast
import tomllib
from pathlib import Path

import pytest

from cs229nb import exercises
from cs229nb.live import Explorer

RELEASED = tomllib.loads(Path(__file__).with_name("released.toml").read_text(encoding="utf-8"))


def run(code, label, names):
    """Run a cell as a kernel would, and return the value of its last line."""
    tree = ast.parse(code)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, label, "exec"), names)
    return eval(compile(ast.fix_missing_locations(ast.Expression(last)), label, "eval"), names)


@pytest.mark.parametrize("page", RELEASED["cells"])
def test_its_cells_run_in_order_and_each_figure_draws(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # `at` takes the same controls and draws the first frame, but raises if that fails.
    monkeypatch.setattr(Explorer, "explore", Explorer.at)
    names = {"__name__": "__main__"}
    for number, code in enumerate(RELEASED["cells"][page], 1):
        shown = run(code, f"{page}, cell {number}", names)
        print(repr(shown.at() if isinstance(shown, Explorer) else shown))


@pytest.mark.parametrize("name", RELEASED["solutions"])
def test_a_pasted_solution_passes_its_check(name):
    names = {"__name__": "__main__"}
    run(RELEASED["solutions"][name], f"solution of {name}", names)
    verdict = exercises.check(name, names[name])
    assert verdict.passed, verdict.message
