"""The test set-up has teeth: a wrong algorithm fails its notebook, and in CI so does a skip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NOTEBOOK = "notebooks/lecture3/2_locally_weighted_regression.ipynb"
# `wraps` keeps the source that the notebook prints, so that only its numbers can give it away.
FLIP = """
import functools
predict = functools.wraps(predict)(lambda *a, right=predict, **k: -right(*a, **k))
"""


@pytest.fixture
def project(tmp_path):
    """A copy of the package and of pytest's settings, with no notebook and no test."""
    for folder in ("cs229nb", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def run_pytest(project, *arguments, **variables):
    command = [sys.executable, "-m", "pytest", "--color=no", "-n0", *arguments]
    variables = os.environ | {"PYTHONPATH": str(project), "PYTHONUTF8": "1"} | variables
    return subprocess.run(
        command, cwd=project, env=variables, capture_output=True, encoding="utf-8"
    )


def put_notebook(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / NOTEBOOK, path)


def test_a_flipped_sign_fails_the_notebook(project):
    put_notebook(project / NOTEBOOK)
    with (project / "cs229nb/lwr.py").open("a", encoding="utf-8") as module:
        module.write(FLIP)
    run = run_pytest(project, "-x", NOTEBOOK)
    assert run.returncode == pytest.ExitCode.TESTS_FAILED
    assert "Cell outputs differ" in run.stdout
    assert " passed" in run.stdout


def test_checkpoints_and_a_learners_copy_are_not_tested(project):
    for folder in ("notebooks", "notebooks/.ipynb_checkpoints", "cs229-course"):
        put_notebook(project / folder / "a.ipynb")
    lines = run_pytest(project, "--collect-only", "-q", ".").stdout.splitlines()
    assert {line.split("::")[0] for line in lines if "::" in line} == {"notebooks/a.ipynb"}


@pytest.mark.parametrize(
    ("setting", "outcome"), [("", " 2 skipped in"), ("1", " 1 failed, 1 error")]
)
def test_a_skip_is_a_failure_only_in_ci(project, setting, outcome):
    (project / "test_a.py").write_text("import pytest\ndef test(): pytest.skip('no browser')")
    (project / "test_b.py").write_text("import pytest\npytest.importorskip('not_installed')")
    options = ["-p", "no:nbval", "-o", "addopts=--continue-on-collection-errors"]  # Starts sooner.
    run = run_pytest(project, *options, ".", CS229NB_NO_SKIPS=setting)
    assert outcome in run.stdout
    assert bool(run.returncode) == bool(setting)
