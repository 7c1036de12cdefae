"""One student's folders for one set, and the notes that one command leaves there for the next."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree


class NotGraded(Exception):
    """A submission cannot be graded. The message gives the cause."""


def course_of(plugin: Any) -> CourseDirectory:
    """The course of the command that is using a plugin or a preprocessor."""
    return plugin.coursedir if hasattr(plugin, "coursedir") else course_of(plugin.parent)


@dataclass(frozen=True)
class Work:
    """What `student` handed in for `assignment`. Files with no ID have an empty `student`."""

    course: CourseDirectory
    assignment: str
    student: str

    @classmethod
    def of(cls, plugin: Any, resources: dict[str, Any]) -> Self:
        names = resources["nbgrader"]
        return cls(course_of(plugin), names["assignment"], names["student"])

    @classmethod
    def every(cls, course: CourseDirectory, assignment: str) -> list[Self]:
        """The work of each student who has a submission or a note."""
        folders = Path(course.root, course.submitted_directory).glob(f"*/{assignment}")
        notes = Path(course.root, "notes", assignment).glob("*.json")
        students = {f.parent.name for f in folders} | {n.name.removesuffix(".json") for n in notes}
        return [cls(course, assignment, student) for student in sorted(students)]

    def folder(self, step: str) -> Path:
        """`step` is "release", "submitted", "autograded" or "feedback"."""
        top = getattr(self.course, f"{step}_directory")
        student = "." if step == "release" else self.student
        return Path(self.course.format_path(top, student, self.assignment))

    def discard(self, step: str) -> None:
        """Remove what a command made from an earlier state of the work."""
        if self.folder(step).exists():
            rmtree(self.folder(step))

    @property
    def _notes_file(self) -> Path:
        return Path(self.course.root, "notes", self.assignment, f"{self.student}.json")

    @property
    def notes(self) -> dict[str, Any]:
        return json.loads(self._notes_file.read_bytes()) if self._notes_file.exists() else {}

    def note(self, **topics: Any) -> None:
        """Replace the notes on these topics. An empty one is dropped."""
        notes = {topic: note for topic, note in (self.notes | topics).items() if note}
        self._notes_file.parent.mkdir(parents=True, exist_ok=True)
        self._notes_file.write_text(json.dumps(notes, indent=1), encoding="utf-8")
        if not notes:
            self._notes_file.unlink()
