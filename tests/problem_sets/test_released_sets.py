"""The sets of 0.2.0, with their checks.json, still run and are still marked."""

import shutil
import tarfile
from pathlib import Path

import pytest
from instructor import Instructor
from submissions import COURSE, SETS, solve


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("0.2.0")
    with tarfile.open(Path(__file__).with_name("sets-0.2.0.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder / "source"


@pytest.mark.parametrize("name", SETS)
def test_its_model_answers_pass_every_test(old, name):
    assert "exercises" in solve(name, old)


def test_a_class_is_marked_on_the_set_that_it_was_given(old, tmp_path):
    pytest.importorskip("nbgrader", reason="it needs the extra: uv sync --extra grading")
    instructor = Instructor(tmp_path, source=old)
    instructor.receive({"ada_ps1.ipynb": instructor.filled_in()})
    shutil.copytree(COURSE / "source", instructor.course / "source", dirs_exist_ok=True)
    instructor.run("zip_collect")
    instructor.run("autograde")
    instructor.mark("ada")
    instructor.run("export")
    assert instructor.rows()["ada"]["score"] == "50.0"
