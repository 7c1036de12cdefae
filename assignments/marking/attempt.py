"""Keep what is on record true of the notebook that is being graded now."""

import hashlib
import json
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbformat.reader import NotJSONError
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution

from .course import NotGraded, Work
from .restore import ELSEWHERE


class NoteFailures(NotebookExporter):
    """Notes the cause of a failure. nbgrader then names the student, and goes on to the next."""

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        work = Work.of(self, resources)
        work.discard("feedback")
        work.note(failed="Grading was cut short. Grade it again with --force.")
        file_stream.reconfigure(encoding="utf-8-sig")
        try:
            converted = super().from_file(file_stream, resources, **options)
        except Exception as error:
            work.note(failed=cause(error))
            raise NotGraded(f"{work.student}: {cause(error)}") from None
        work.note(failed="")
        return converted


def cause(error: Exception) -> str:
    if isinstance(error, NotJSONError | UnicodeDecodeError):
        return "The file is not a notebook, or is damaged."
    if isinstance(error, NotGraded):
        return str(error)
    return f"{type(error).__name__}: {error}".splitlines()[0]


class ForgetOldMarks(NbGraderPreprocessor):
    """A mark given by hand stands only while the work that it was given for is the same."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        work, name = Work.of(self, resources), resources["nbgrader"]["notebook"]
        before = work.notes.get("fingerprints", {})
        now = {c.metadata.nbgrader.grade_id: fingerprint(c, nb) for c in nb.cells if is_grade(c)}
        with Gradebook(work.course.db_url) as book:
            for grade in book.find_submission_notebook(name, work.assignment, work.student).grades:
                changed = before.get(grade.name) not in (None, now[grade.name])
                if changed and grade.manual_score is not None:
                    said = "%s has changed the work for %s since it was given %g by hand."
                    self.log.warning(said, work.student, grade.name, grade.manual_score)
                    grade.manual_score = grade.extra_credit = None
            book.db.commit()
        work.note(fingerprints=now)
        return nb, resources


def fingerprint(cell: NotebookNode, nb: NotebookNode) -> str:
    """Of an answer; or of all the student's cells, where any of them may have earned the mark."""
    alone = is_solution(cell) and cell.source != ELSEWHERE
    cells = [cell] if alone else [c for c in nb.cells if not is_grade(c) or is_solution(c)]
    text = json.dumps([(c.source, c.get("attachments")) for c in cells], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
