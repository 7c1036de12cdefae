"""Progress is read from saved notebooks, and from nothing else."""

import shutil
from unittest import mock

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cs229nb import bundled, exercises
from cs229nb._types import PlainError
from cs229nb.exercises import record
from cs229nb.exercises.catalogue.contents import EXERCISES, QUESTIONS
from cs229nb.exercises.display import TASK

FIRST = "lecture2/1_linear_regression.ipynb"


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(bundled.folder("notebooks"), tmp_path / "course")


def saved(code, text):
    """A cell as 0.1.0 saved it, with no name in the verdict's metadata."""
    return new_code_cell(code, outputs=[new_output("execute_result", {"text/plain": text})])


def test_a_fresh_course_is_untouched_though_it_ships_bugs_to_mend(course):
    found = exercises.progress(course)
    assert (found.passed, found.tried, found.damaged) == ([], [], ())
    assert sorted(found.untouched) == sorted([*EXERCISES, *QUESTIONS])
    assert found.next == found.pages[0]


def test_verdicts_from_a_real_kernel_are_counted_and_nothing_is_stored(course):
    question = next(iter(QUESTIONS.values()))
    cells = [
        "from cs229nb import exercises, linear",
        "name = 'cost'\nexercises.check(name, linear.cost)",
        "print(exercises.check('hypothesis', linear.hypothesis))",
        "exercises.check('gradient', linear.cost)",
        "exercises.check('sigmoid', lambda z: ...)",
        f"exercises.answer('{question.name}', {question.right!r})",
        "mine = exercises.Exercise('twice', lambda x: 2 * x, cases=[(3,)])\n"
        "exercises.check(mine, lambda x: x + x)",
    ]
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, cells)))).execute()
    nbformat.write(notebook, course / "mine.ipynb")
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    found = exercises.progress(course)
    assert set(found.passed) == {"cost", "hypothesis", question.name, "twice"}
    assert found.tried == ["gradient"]
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_verdicts_saved_by_the_first_release_count_and_lead_onward(course, monkeypatch):
    cells = [
        new_markdown_cell("# <b>Mine</b>"),
        saved('exercises.check("cost", my_cost)', "✓ Correct. Your function is right."),
        saved('exercises.check("hypothesis", mine)', "✗ Not right yet. The sign is flipped."),
    ]
    nbformat.write(new_notebook(cells=cells), course / FIRST)
    monkeypatch.chdir(course / "lecture3")
    found = exercises.progress()
    assert (found.passed, found.tried) == (["cost"], ["hypothesis"])
    assert f'Next: <a href="../{FIRST}">&lt;b&gt;Mine' in found._repr_html_()
    nbformat.write(new_notebook(cells=cells[:2]), course / FIRST)
    assert exercises.progress().next.title == "Gradient descent"


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [', b"[]", b'{"cells": [3]}', b"\xff\x00\xfe"]
)
@pytest.mark.parametrize("name", [FIRST, "start_here.ipynb"])
def test_a_damaged_notebook_is_named_and_skipped(course, name, content):
    (course / name).write_bytes(content)
    found = exercises.progress(course)
    assert found.damaged == (name,)
    assert f"{name} cannot be read" in repr(found)
    assert f"{name} cannot be read" in found._repr_html_()
    assert "gradient" in found.untouched


def test_checkpoints_are_not_counted(course):
    (course / ".ipynb_checkpoints").mkdir(exist_ok=True)
    cell = saved('exercises.check("cost", my_cost)', "✓ Correct.")
    nbformat.write(new_notebook(cells=[cell]), course / ".ipynb_checkpoints" / "old.ipynb")
    assert exercises.progress(course).passed == []


def test_a_folder_with_no_notebook_gets_a_sentence(tmp_path):
    with pytest.raises(PlainError, match="no notebook"):
        exercises.progress(tmp_path / "missing")


@pytest.mark.parametrize("original", [FIRST, "mine.ipynb"])
def test_a_copy_has_no_row_of_its_own_but_its_passes_count(course, original):
    own = saved("exercises.check(mine, f)", "○ Waiting.")
    own.outputs[0].metadata[TASK] = "twice"
    nbformat.write(new_notebook(cells=[own]), course / "mine.ipynb")
    before = exercises.progress(course).pages
    copy = nbformat.read(course / original, as_version=4)
    copy.cells.append(saved('exercises.check("cost", my_cost)', "✓ Correct."))
    nbformat.write(copy, course / original.replace(".ipynb", "-Copy1.ipynb"))
    found = exercises.progress(course)
    assert (found.pages, found.passed, found.next.path) == (before, ["cost"], course / FIRST)


def test_the_shipped_notebooks_are_read_only_once(course):
    exercises.progress(course)
    with mock.patch.object(record, "_cells", wraps=record._cells) as read:
        exercises.progress(course)
    assert {course in call.args[0].parents for call in read.call_args_list} == {True}


def test_a_call_in_a_comment_sets_no_task(tmp_path):
    cell = new_code_cell('# exercises.check("cost", f)\nexercises.check("gradient", g)  # mine')
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    assert exercises.progress(tmp_path).untouched == ["gradient"]


def test_one_stray_notebook_does_not_make_a_course(course, monkeypatch):
    shutil.copy(course / "start_here.ipynb", course / "lecture2")
    monkeypatch.chdir(course / "lecture2")
    assert record.course_folder() == course
