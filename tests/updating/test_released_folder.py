"""A folder that release 0.1.0 made is brought up to today's course.

worked-0.1.0.tar.xz was copied by 0.1.0's command. Five notebooks were then edited or only run, in
0.1.0's kernel. To keep it small, widget state was dropped and each picture cut to one pixel.
"""

import contextlib
import io
import json
import re
import shutil
import tarfile
import tomllib
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from cs229nb import bundled, exercises
from cs229nb._notebook import cells, folders
from cs229nb.app import cli, course
from cs229nb.app.server import OwnKernel
from cs229nb.app.update import editions
from tools import release

ROOT = Path(__file__).parents[2]
SHIPPED = bundled.folder("notebooks")
EDITED = [
    "start_here.ipynb",
    "lecture2/1_linear_regression.ipynb",
    "evaluation/1_bias_variance.ipynb",
    "your_own_data.ipynb",
]


def read(path):
    return json.loads(path.read_bytes())


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    with tarfile.open(Path(__file__).with_name("worked-0.1.0.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def updated(old, tmp_path_factory):
    folder = shutil.copytree(old, tmp_path_factory.mktemp("updated") / "course")
    with contextlib.redirect_stdout(io.StringIO()):
        cli.main([str(folder), "--update"])
    return folder


def test_without_update_nothing_changes_and_it_says_how_to_ask(old, tmp_path, capsys):
    folder = shutil.copytree(old, tmp_path / "course")
    cli.main([str(folder), "--copy-only"])
    assert files(folder).items() > files(old).items()
    assert "--update" in capsys.readouterr().out


def test_every_file_is_as_it_was_or_in_the_backup(old, updated):
    (backup,) = (updated / ".cs229nb/backups").iterdir()
    assert (files(updated) | files(backup)).items() >= files(old).items()
    assert not {Path("flats.csv"), Path("lecture2/my first try.ipynb")} & files(backup).keys()


def test_a_notebook_that_was_not_edited_becomes_the_new_one(updated):
    for name in release.describe(SHIPPED).keys() - set(EDITED):
        mine, new = (read(folder / name)["cells"] for folder in (updated, SHIPPED))
        assert list(map(cells.text, mine)) == list(map(cells.text, new)), name


@pytest.mark.parametrize("name", EDITED)
def test_an_edited_notebook_has_all_of_both(old, updated, name):
    before, after, new = (read(folder / name) for folder in (old, updated, SHIPPED))
    released = {line.split(":")[1] for line in editions.releases()["0.1.0"][name]}
    written = [cell for cell in before["cells"] if editions.fingerprint(cell) not in released]
    assert written
    for cell in written:
        assert cell | {"id": ""} in [each | {"id": ""} for each in after["cells"]]
    assert set(map(editions.fingerprint, new["cells"])) - released <= set(
        map(editions.fingerprint, after["cells"])
    )
    assert after["metadata"].items() >= before["metadata"].items()
    nbformat.validate(after)


@pytest.mark.parametrize(
    ("name", "afterwards"),
    [
        (EDITED[0], "assert exercises.check('hypothesis', my_hypothesis).passed"),
        (EDITED[1], "assert exercises.check('hypothesis', my_hypothesis).passed"),
        (EDITED[2], "assert 'A' in pile"),
        (EDITED[3], "assert len(data) == len(numeric) == 80"),
    ],
    ids=EDITED,
)
def test_an_edited_notebook_runs_and_the_learners_definitions_count(updated, name, afterwards):
    notebook = nbformat.read(updated / name, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(afterwards))
    NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernel()),
        resources={"metadata": {"path": str((updated / name).parent)}},
    ).execute(cleanup_kc=True)
    assert notebook.cells[-1].execution_count


def test_progress_is_the_same(old, updated, tmp_path):
    copies = shutil.ignore_patterns("my first try.ipynb")  # It would vouch for its original.
    for name, folder in {"old": old, "updated": updated}.items():
        progress = exercises.progress(shutil.copytree(folder, tmp_path / name, ignore=copies))
        assert (progress.passed, progress.tried) == (["hypothesis"], ["cost"])


def test_a_second_update_changes_nothing(updated):
    before = files(updated)
    assert {outcome.words for outcome in course.update(updated)} == {"up to date"}
    assert files(updated) == before
    assert not list(course.outdated(updated))


def test_a_mixed_folder_with_no_ids_or_stamps_is_updated_alike(old, updated, tmp_path):
    folder = shutil.copytree(old, tmp_path / "course")
    (folder / "lecture3/1_features.ipynb").unlink()
    course.copy_missing(folder)
    for path in (folder / name for name in folders.notebooks(folder)):
        notebook = read(path) | {"metadata": {}, "nbformat_minor": 4}
        for cell in notebook["cells"]:
            del cell["id"]
        path.write_text(json.dumps(notebook))
    outcomes = {outcome.name: outcome.words for outcome in course.update(folder)}
    assert outcomes["lecture3/1_features.ipynb"] == "up to date"
    for name in outcomes:
        mine, expected = (read(each / name)["cells"] for each in (folder, updated))
        assert list(map(cells.text, mine)) == list(map(cells.text, expected)), name


def test_the_record_of_the_first_release_is_what_its_command_copied(old):
    for name in editions.releases()["0.1.0"].keys() - set(EDITED):
        recorded = [line.split(":")[:2] for line in editions.releases()["0.1.0"][name]]
        assert recorded == [[c["id"], editions.fingerprint(c)] for c in read(old / name)["cells"]]


def test_every_release_has_recorded_its_notebooks():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    headings = re.findall(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    advice = f"run python -m tools.release {version}"
    assert {version, *headings} - {"Unreleased"} == editions.releases().keys(), advice
    if "Unreleased" not in headings:
        assert editions.releases()[version] == release.describe(SHIPPED), advice
