"""A student's mark for a set, or why there is none. The feedback and the CSV both show this."""

from typing import NamedTuple

from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment

from .course import Work


class Standing(NamedTuple):
    status: str
    note: str
    submission: SubmittedAssignment | None = None  # None unless it was graded
    unmarked: tuple[str, ...] = ()

    @property
    def so_far(self) -> float | None:
        if self.submission is None:
            return None
        return max(0.0, self.submission.score - self.submission.late_submission_penalty)

    @property
    def summary(self) -> str:
        return f"{self.status}: {self.so_far}"


def standing(work: Work, book: Gradebook) -> Standing:
    notes = work.notes

    def note(*words: str) -> str:
        return " ".join(filter(None, [*words, notes.get("collected")]))

    if not work.folder("submitted").exists() and not work.folder("autograded").exists():
        return Standing("not collected" if note() else "not handed in", note())
    try:
        submission = book.find_submission(work.assignment, work.student)
    except MissingEntry:
        submission = None
    if "failed" in notes or submission is None or not work.folder("autograded").exists():
        file = f"{work.assignment}.ipynb"
        found = (work.folder("submitted") / file).exists()
        waiting = "Run autograde." if found else f"Its folder has no {file}."
        return Standing("not graded", note(notes.get("failed", waiting)))

    grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
    unmarked = sorted(g.name for g in grades if g.auto_score is None and g.manual_score is None)
    to_mark = f"Still to mark: {', '.join(unmarked)}." if unmarked else ""
    said = note(to_mark, notes.get("stopped", ""), notes.get("release", ""))
    return Standing("not marked" if unmarked else "marked", said, submission, tuple(unmarked))
