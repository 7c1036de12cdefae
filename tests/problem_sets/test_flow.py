"""From release to feedback and a CSV of marks, by the manual's own commands."""

import getpass
import os
import re

import editing
import nbformat
import pytest
from instructor import Instructor
from nbformat.v4 import new_code_cell
from submissions import COURSE, SETS, by_id, functions, points, read

pytest.importorskip("nbgrader", reason="it needs the extra: uv sync --extra grading")

HAS_EXCHANGE = os.name != "nt"
ME = getpass.getuser()  # who hands in through the exchange
TESTS, WRITTEN = points("ps1", "code"), points("ps1", "markdown")
BY_TESTS, BY_HAND = sum(TESTS.values()), sum(WRITTEN.values())
FIRST, SECOND, THIRD, *_ = functions("ps1")
SLIPS = {
    FIRST: f"def {FIRST}(*args):\n    return 1 / 0",
    SECOND: f"def {SECOND}(*args):\n    while True:\n        pass",
    THIRD: f"{THIRD} = exercises.index.tasks()['{THIRD}'].reference",  # knows the visible results
}
LOST = sum(TESTS[f"test_{key}"] for key in SLIPS)
PRYING = [
    "%history",
    "print(In, {key: value for key, value in globals().items() if key.startswith('_')})",
    "%tb",
    "import pathlib\nfor path in pathlib.Path().glob('*.ipynb'):\n    print(path.read_text())",
    "%history -f history.txt",
    "# BEGIN HIDDEN TESTS, in a student's own words",
    "exit()",
    "print('That was all.')",
]


def with_cells(notebook, first=(), last=()):
    notebook.cells = [*map(new_code_cell, first), *notebook.cells, *map(new_code_cell, last)]
    return notebook


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return Instructor(tmp_path_factory.mktemp("release"), "ps*")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    instructor = Instructor(tmp_path_factory.mktemp("grading"))
    filled_in = instructor.filled_in
    untidy = filled_in()
    untidy.cells = [twin for cell in untidy.cells for twin in (cell, cell.copy())]
    editing.colab(untidy)
    if HAS_EXCHANGE:
        instructor.run("release_assignment")
        instructor.run("fetch_assignment", folder="student")
        nbformat.write(untidy, instructor.home / "student/ps1/ps1.ipynb")
        instructor.run("submit", folder="student")
        instructor.run("collect")
    else:
        instructor.receive({f"{ME}_ps1.ipynb": untidy})

    warns = (
        "import sys\nget_ipython().events.register('pre_execute', lambda: sys.stderr.write('!'))"
    )
    settings = ["%xmode Verbose", "%logstart -o log.py", warns]
    instructor.receive(
        {
            "class.zip": {
                "blank_ps1.ipynb": read("ps1", instructor.course / "release"),
                "pries_ps1.ipynb": with_cells(filled_in(SLIPS), settings, PRYING),
                "dies_ps1.ipynb": with_cells(filled_in(), ["import os\nos._exit(1)"]),
                "cut_ps1.ipynb": b'{"cells": [',
            },
            "paper_ps1.pdf": b"%PDF",
            "ps1.ipynb": filled_in(),
        }
    )
    instructor.run("zip_collect")
    instructor.printed = instructor.run("autograde", fails=True)
    instructor.mark(ME)
    instructor.run("generate_feedback")
    instructor.run("export")
    return instructor


def test_each_submission_gets_the_marks_that_it_earned_or_none(graded):
    rows = graded.rows()
    assert {key: (r["status"], r["score"], r["score_so_far"]) for key, r in rows.items()} == {
        ME: ("marked", "50.0", "50.0"),
        "blank": ("marked", "0.0", "0.0"),
        "pries": ("not marked", "", f"{BY_TESTS - LOST:.1f}"),
        "dies": ("not graded", "", ""),
        "cut": ("not graded", "", ""),
        "paper": ("not collected", "", ""),
        "": ("not collected", "", ""),
    }
    assert all(row["raw_score"] == row["score"] for row in rows.values())


def test_what_has_no_score_is_named_with_its_cause(graded):
    causes = {"dies": "import os", "cut": "damaged", "paper": "paper_ps1.pdf", "": "ps1.ipynb"}
    for student, cause in (causes | {"pries": next(iter(WRITTEN))}).items():
        assert cause in graded.rows()[student]["note"]
    assert re.search("dies: .*import os", graded.printed)
    assert {path.name for path in (graded.course / "feedback").iterdir()} == {ME, "blank", "pries"}


def test_the_marker_sees_each_rubric(graded):
    cells = read("ps1", graded.course / "autograded" / ME).cells
    assert sum("BEGIN MARK SCHEME" in cell.source for cell in cells) == len(WRITTEN)


def test_feedback_gives_the_diagnosis(graded):
    assert "not attempted yet" in graded.page("blank")
    for words in ("ZeroDivisionError", "hidden part", "Not marked yet", "That was all.\n"):
        assert words in graded.page("pries")
    assert "hidden part" not in graded.page(ME)


def secrets(*kinds):
    text = "\n".join(cell.source for cell in read("ps1").cells)
    regions = re.findall(rf"(?s)BEGIN (?:{'|'.join(kinds)})(.*?)END ", text)
    return {line.strip()[:60] for region in regions for line in region.splitlines()}


def test_feedback_holds_no_secret_whatever_the_kernel_was_made_to_show(graded):
    public = "\n".join(c.source for c in read("ps1", graded.course / "release").cells)
    hidden = secrets("HIDDEN TESTS", "MARK SCHEME")
    for student, lines in {"pries": hidden, "blank": hidden | secrets("SOLUTION")}.items():
        page = graded.page(student)
        assert [
            line for line in lines if len(line) > 12 and line in page and line not in public
        ] == []
        assert not re.search(r"_stored|\b_low\b|Follow through", page)
        files = {path.name for path in (graded.course / f"feedback/{student}/ps1").iterdir()}
        assert not files & {"log.py", "history.txt"}
    marked = nbformat.writes(read("ps1", graded.course / "autograded/pries"))
    assert marked.count("_stored.results") > 2 * len(SLIPS) + len(TESTS)  # so the prying did work


@pytest.mark.skipif(not HAS_EXCHANGE, reason="nbgrader has no exchange on Windows")
def test_feedback_goes_back_through_the_exchange(graded):
    graded.run("release_feedback", "--student", ME)
    graded.run("fetch_feedback", folder="student")
    assert list(graded.home.glob("student/ps1/feedback/*/ps1.html"))


def test_feedback_and_the_csv_follow_new_marks_and_new_attempts(tmp_path):
    instructor = Instructor(tmp_path)
    # A set is graded as it was released, even if its source has changed since, as in an upgrade.
    (instructor.course / "source/ps1/checks.json").write_text("[]", encoding="utf-8")
    nbformat.write(read("ps2"), instructor.course / "source/ps1/ps1.ipynb")

    def marks(*verbs):
        for verb in verbs:
            instructor.run(verb)
        row = instructor.rows()["ada"]
        assert instructor.shown("ada") == float(row["score_so_far"])
        return row["status"], float(row["score_so_far"])

    instructor.receive({"ada_ps1.ipynb": instructor.filled_in({FIRST: SLIPS[FIRST]})})
    instructor.run("zip_collect")
    instructor.run("autograde")
    instructor.mark("ada", share=0.5)
    earned = BY_TESTS - TESTS[f"test_{FIRST}"]
    assert marks("generate_feedback", "export") == ("marked", earned + BY_HAND / 2)
    instructor.mark("ada")
    instructor.run("generate_feedback")
    assert instructor.shown("ada") == earned + BY_HAND
    instructor.mark("ada", share=0)
    assert marks("export") == ("marked", earned)

    instructor.mark("ada")
    changed = next(iter(WRITTEN))
    instructor.receive({"ada_ps1-2.ipynb": instructor.filled_in({changed: "A second thought."})})
    steps = ("zip_collect", "autograde", "generate_feedback", "export")
    assert marks(*steps) == ("not marked", 50 - WRITTEN[changed])


@pytest.mark.parametrize("name", SETS)
def test_a_release_holds_no_solution_hidden_test_or_rubric(released, name):
    folder = released.course / "release" / name
    assert {path.suffix for path in folder.iterdir()} <= {".ipynb", ".json", ".csv"}
    notebook = read(name, folder.parent)
    text = "\n".join(cell.source for cell in notebook.cells)
    text += (folder / "checks.json").read_text(encoding="utf-8")
    assert not re.search("BEGIN|END |_stored", text)
    assert not any(cell.get("outputs") for cell in notebook.cells)

    source = read(name)
    whole = "\n".join(c.source for c in source.cells)
    regions = re.findall(r"(?s)BEGIN [A-Z ]+(.*?)END ", whole)
    regions += [by_id(source)[key].source for key in points(name, "markdown")]
    given = re.sub(
        r"(?s)BEGIN [A-Z ]+.*?END ",
        "",
        "\n".join(c.source for c in source.cells if c.cell_type == "code"),
    )  # such as code that is to be mended
    lines = {line.strip() for region in regions for line in region.splitlines()}
    lines = {line for line in lines if len(line) > 15 and line not in given}
    assert len(lines) > 40
    assert [line for line in lines if line in text] == []


def test_releasing_again_replaces_the_earlier_release(released):
    checks = released.course / "release/ps2/checks.json"
    checks.write_text("{}", encoding="utf-8")
    released.run("generate_assignment", name="ps2")
    assert checks.read_bytes() == (COURSE / "source/ps2/checks.json").read_bytes()


def test_a_source_passes_validation(released):
    assert "Success!" in released.run("validate")
