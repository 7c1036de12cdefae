"""Make a graded notebook fit for its student to see."""

from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.api import Gradebook
from nbgrader.preprocessors import GetGrades
from nbgrader.utils import determine_grade, is_grade, is_solution

from .course import NotGraded, Work
from .pieces import grade_id
from .runs import without_secrets
from .standing import standing

HIDDEN_FAILED = "The hidden part of this test did not pass in full."
CARRIED = "It is right when it uses right answers to the earlier questions, so it has its marks."


class ForStudent(GetGrades):
    """Shows only the run that had no secrets, and never shows an unmarked answer as 0."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb, resources = super().preprocess(without_secrets(nb, self.config), resources)
        work = Work.of(self, resources)
        with Gradebook(work.course.db_url) as book:
            marks = standing(work, book)
            if marks.submission is None:
                raise NotGraded(f"{work.student}: {marks.note}")
            resources["nbgrader"]["score"] = marks.so_far
            work.note(shown=marks.summary)
        if marks.unmarked:
            resources["nbgrader"]["notebook"] += ", not fully marked yet"  # the page's heading

        for cell in nb.cells:
            if cell.cell_type == "code":
                show_public_run(cell)
            if grade_id(cell) in marks.unmarked:
                cell.metadata.nbgrader.update(grade=False, comment="Not marked yet.")
        return nb, resources


def show_public_run(cell: NotebookNode) -> None:
    """Where a test's mark is not what its visible part suggests, say why, in fixed words."""
    is_test = is_grade(cell) and not is_solution(cell) and "public_outputs" in cell.metadata
    passed = is_test and passes(cell)
    cell.outputs = cell.metadata.pop("public_outputs", [])
    if is_test and passed != passes(cell):
        cell.outputs.append(v4.new_output("stream", text=CARRIED if passed else HIDDEN_FAILED))


def passes(test: NotebookNode) -> bool:
    earned, points = determine_grade(test)
    return earned == points
