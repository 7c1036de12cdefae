"""The marks as a CSV, in which a score that is not known is empty, with the reason beside it."""

import contextlib
import csv
from typing import Any

from nbgrader.api import Assignment, Gradebook
from nbgrader.converters import GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin

from .course import Work, course_of
from .standing import Standing, standing

PERSONAL = ("last_name", "first_name", "email")
COLUMNS = [
    *("assignment", "duedate", "timestamp", "student_id", *PERSONAL),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
    *("status", "score_so_far", "note"),  # The others are those of nbgrader's own CSV.
]


class MarksAndReasons(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        rows = [
            row
            for assignment in gradebook.assignments
            if not self.assignment or assignment.name in map(str, self.assignment)
            for row in self.rows(gradebook, assignment)
        ]
        with open(self.to or "grades.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS)
            writer.writeheader()
            writer.writerows(rows)

    def rows(self, book: Gradebook, assignment: Assignment) -> list[dict[str, Any]]:
        course, rows = course_of(self), []
        people = {s.id: {key: getattr(s, key) for key in PERSONAL} for s in book.students}
        students = {work.student for work in Work.every(course, assignment.name)} | set(people)
        for student in sorted(students):
            if self.student and student not in map(str, self.student):
                continue
            work = Work(course, assignment.name, student)
            marks = standing(work, book)
            if marks.note:
                self.log.warning("%s, %s: %s. %s", work.assignment, student, *marks[:2])
            if marks.submission and work.folder("feedback").exists():
                self.renew_feedback(work, marks)
            rows.append(people.get(student, {}) | row(assignment, student, marks))
        return rows

    def renew_feedback(self, work: Work, marks: Standing) -> None:
        """A page that was made before the mark changed is made again."""
        if work.notes.get("shown") != marks.summary:
            only = {"assignment_id": work.assignment, "student_id": work.student}
            course = CourseDirectory(parent=self, root=work.course.root, **only)
            with contextlib.suppress(NbGraderException):  # It has said why, and removed the page.
                GenerateFeedback(course, parent=self).start()


def row(assignment: Assignment, student: str, marks: Standing) -> dict[str, Any]:
    cells = {
        "assignment": assignment.name,
        "duedate": assignment.duedate,
        "student_id": student,
        "max_score": assignment.max_score,
        "status": marks.status,
        "score_so_far": marks.so_far,
        "note": marks.note,
    }
    if submission := marks.submission:
        cells["timestamp"] = submission.timestamp
        cells["late_submission_penalty"] = submission.late_submission_penalty
        if not marks.unmarked:
            cells |= {"raw_score": submission.score, "score": marks.so_far}
    return cells
