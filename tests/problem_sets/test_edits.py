"""Any notebook that an editor can save is marked on its work."""

import json
import os
import random
from unittest import mock

import editing
import matplotlib
import nbformat
import pytest
from instructor import Instructor
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell
from submissions import SETS, by_id, functions, inside, points, read, work

pytest.importorskip("nbgrader", reason="it needs the extra: uv sync --extra grading")

from nbgrader.nbgraderformat import MetadataValidator

from assignments.marking import restore
from assignments.marking.course import NotGraded

SEEDS = range(int(os.environ.get("CS229NB_EDITS", "24")))
WRITTEN = next(iter(points("ps1", "markdown")))
FUNCTION = functions("ps1")[0]
TEST = f"test_{FUNCTION}"
RIGHT, WRONG = work("ps1")[FUNCTION], f"def {FUNCTION}(*args):\n    return 0.123"


@pytest.fixture(scope="module")
def instructor(tmp_path_factory):
    return Instructor(tmp_path_factory.mktemp("edits"), "ps*")


def restored(instructor, nb, name="ps1"):
    """The notebook as nbgrader would go on to run it, but still without the hidden text."""
    released = read(name, instructor.course / "release")
    whole = restore.restored(nbformat.reads(json.dumps(nb), as_version=4), released)
    nbformat.validate(whole)
    MetadataValidator().validate_nb(whole)
    assert by_id(whole).keys() == by_id(released).keys()
    return whole


def failed(nb, name="ps1"):
    """The tests that fail. To save time, nothing is drawn and the given examples are not run."""
    source, names, errors = read(name), {}, set()
    locked = {key: c.source for key, c in by_id(source).items() if c.metadata.nbgrader.locked}
    drawing = "\n".join(c.source for c in source.cells if "nbgrader" not in c.metadata)
    with inside(name), matplotlib.rc_context():
        for cell in nb.cells:
            key = cell.metadata.get("nbgrader", {}).get("grade_id")
            if cell.cell_type == "code" and (key or cell.source not in drawing):
                try:
                    exec(locked.get(key, cell.source), names)
                except Exception:
                    errors.add(key)
                names["plt"] = mock.MagicMock()
    return errors & points(name, "code").keys()


def place(nb, key):
    return next(i for i, cell in enumerate(nb.cells) if cell is by_id(nb)[key])


def edited(instructor, name, seed):
    """An untidy submission, and the tests that it should fail. One in three has a wrong answer."""
    rng, released = random.Random(seed), by_id(read(name, instructor.course / "release"))
    wrong = rng.sample(functions(name), seed % 3 == 2)
    answers = work(name) | {key: WRONG.replace(FUNCTION, key) for key in wrong}
    texts = {
        kind: [text for key, text in answers.items() if released[key].cell_type == kind]
        for kind in ("code", "markdown")
    }
    nb = editing.untidy(instructor.filled_in(answers, name), rng, texts)
    return nb, {f"test_{key}" for key in wrong}


@pytest.mark.parametrize("name", SETS)
def test_random_edits_change_no_mark(instructor, name):
    released, answers = by_id(read(name, instructor.course / "release")), work(name)
    for seed in SEEDS:
        nb, wrong = edited(instructor, name, seed)
        whole = restored(instructor, nb, name)
        assert failed(whole, name) == wrong, seed
        shown = "\n".join(cell.source for cell in whole.cells)
        for key in points(name, "markdown"):
            assert by_id(whole)[key].source != released[key].source, seed  # which would get 0
            assert all(line in shown for line in answers[key].splitlines()), seed
            assert whole.cells[place(whole, key) - 1] is by_id(whole)[f"ask_{key}"], seed


@pytest.mark.parametrize("editor", editing.EDITORS)
@pytest.mark.parametrize("name", SETS)
def test_an_editor_changes_nothing_of_a_tidy_or_a_blank_notebook(instructor, name, editor):
    for make in (instructor.filled_in, lambda name: read(name, instructor.course / "release")):
        editor(saved := make(name=name))
        got, tidy = restored(instructor, saved, name).cells, make(name=name).cells
        assert [c.source.strip() for c in got] == [c.source.strip() for c in tidy]
        assert [c.metadata.get("nbgrader") for c in got] == [
            c.metadata.get("nbgrader") for c in tidy
        ]


@pytest.mark.parametrize(
    ("before", "later", "counts"),
    [
        ([WRONG, RIGHT], [], RIGHT),
        ([RIGHT, WRONG], [], WRONG),
        ([RIGHT], [WRONG], RIGHT),
        ([WRONG], [RIGHT], WRONG),
        ([], [RIGHT], RIGHT),
    ],
)
def test_of_two_copies_the_one_that_the_test_would_meet_counts(instructor, before, later, counts):
    nb = instructor.filled_in()
    i, metadata = place(nb, FUNCTION), by_id(nb)[FUNCTION].metadata
    above, below = ([new_code_cell(s, metadata=metadata) for s in each] for each in (before, later))
    nb.cells[i : i + 2] = [*above, nb.cells[i + 1], *below]
    whole = restored(instructor, nb)
    assert failed(whole) == (set() if counts == RIGHT else {TEST})
    assert by_id(whole)[FUNCTION].source == counts
    assert {*before, *later} <= {cell.source for cell in whole.cells}


def test_a_copy_that_was_turned_into_text_does_not_count(instructor):
    nb = instructor.filled_in()
    old = new_markdown_cell(WRONG, metadata=by_id(nb)[FUNCTION].metadata)
    nb.cells.insert(place(nb, TEST), old)
    assert failed(restored(instructor, nb)) == set()


def test_a_deleted_answer_loses_only_its_own_marks(instructor):
    nb = instructor.filled_in()
    del nb.cells[place(nb, FUNCTION)]
    assert failed(restored(instructor, nb)) == {TEST}


def test_an_import_that_was_added_to_a_read_only_cell_is_kept(instructor):
    nb = instructor.filled_in({FUNCTION: f"{RIGHT}\n{FUNCTION} = cache(lambda: {FUNCTION})()"})
    setup = by_id(nb)["setup"]
    setup.source = setup.source.replace("\n", "\nfrom functools import cache\n", 1)
    assert failed(restored(instructor, nb)) == set()


def test_a_test_cannot_be_edited_or_tagged_away(instructor):
    nb = instructor.filled_in({FUNCTION: WRONG, TEST: "pass"})
    by_id(nb)[TEST].metadata.tags = ["skip-execution"]
    by_id(nb)[TEST].metadata.nbgrader.update(grade=False, schema_version=1)
    whole = restored(instructor, nb)
    assert failed(whole) == {TEST}
    assert "tags" not in by_id(whole)[TEST].metadata


def test_the_parts_of_a_written_answer_are_joined_with_their_pictures(instructor):
    nb = instructor.filled_in()
    parts = [
        new_markdown_cell(
            f"![{data}](attachment:image.png)", attachments={"image.png": {"image/png": data}}
        )
        for data in ("AAAA", "BBBB")
    ]
    nb.cells[place(nb, WRITTEN) : place(nb, WRITTEN) + 1] = parts
    answer = by_id(restored(instructor, nb))[WRITTEN]
    assert len(answer.attachments) == 2
    for name, picture in answer.attachments.items():
        assert f"![{picture['image/png']}](attachment:{name})" in answer.source


def test_a_link_to_a_lost_picture_does_not_stop_the_page(instructor):
    nb = instructor.filled_in({WRITTEN: "See my working: ![photo](attachment:lost.png)"})
    assert "See my working" in HTMLExporter().from_notebook_node(restored(instructor, nb))[0]


@pytest.mark.parametrize("cell", [new_markdown_cell, new_code_cell])
@pytest.mark.parametrize("where", ["above", "below", "in the question"])
def test_an_answer_beside_its_untouched_cell_is_found(instructor, where, cell):
    nb, words = read("ps1", instructor.course / "release"), "It is so, by the chain rule."
    i = place(nb, WRITTEN)
    if where == "in the question":
        nb.cells[i - 1].source += f"\n\n{words}"
    else:
        nb.cells.insert(i + (where == "below"), cell(words))
    assert by_id(restored(instructor, nb))[WRITTEN].source == words


def test_a_blank_is_left_to_the_marker_if_its_answer_may_be_elsewhere(instructor):
    nb = read("ps1", instructor.course / "release")
    nb.cells.append(new_markdown_cell("Here are all my answers."))
    assert by_id(restored(instructor, nb))[WRITTEN].source == restore.ELSEWHERE


def test_so_is_a_blank_beside_a_copy_of_another_answers_cell(instructor):
    nb, other = read("ps1", instructor.course / "release"), list(points("ps1", "markdown"))[-1]
    borrowed = new_markdown_cell("My last answer.", metadata=by_id(nb)[WRITTEN].metadata)
    nb.cells.insert(place(nb, other) + 1, borrowed)
    assert by_id(restored(instructor, nb))[other].source == restore.ELSEWHERE


def test_the_notebook_of_another_set_is_refused(instructor):
    with pytest.raises(NotGraded):
        restored(instructor, instructor.filled_in(name="ps2"))
