"""Find each student's latest notebook among files, folders and archives, and name what is left."""

import io
import re
import tarfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nbgrader.plugins import ExtractorPlugin

from .course import Work, course_of

# Colab puts "Copy of" before a name. An ID becomes a folder's name, and part of a glob.
NAME = r'(?i)(?:Copy of )*(?P<student>\w[^][*?"<>|:]*?) *_{assignment}(?!\d)(?P<rest>.*)'
ATTEMPT = r"(?i)[-_ ]*(?:\(|v|attempt[-_ ]?)?(\d+)\b"


class File(NamedTuple):
    path: PurePosixPath  # through any archives that hold it
    saved: float
    content: bytes
    damage: str = ""

    @property
    def is_notebook(self) -> bool:
        """A browser may have added .json or .txt to its name."""
        return self.path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def members(archive: File) -> Iterator[File]:
    if archive.path.suffix.lower() == ".zip":
        with zipfile.ZipFile(io.BytesIO(archive.content)) as zipped:
            for entry in zipped.infolist():
                name, saved = entry.filename.replace("\\", "/"), (*entry.date_time, 0, 0, -1)
                if not name.endswith("/"):
                    yield File(archive.path / name, time.mktime(saved), zipped.read(entry))
    else:
        with tarfile.open(fileobj=io.BytesIO(archive.content)) as tarred:
            for item in tarred:
                if item.isfile() and (stream := tarred.extractfile(item)):
                    yield File(archive.path / item.name, item.mtime, stream.read())


def unpacked(file: File) -> Iterator[File]:
    """The file, or all that is in it. Hidden files are checkpoints, or the litter of macOS."""
    if any(part.startswith(".") for part in file.path.parts):
        return
    if file.path.suffix.lower() not in (".zip", ".tar", ".gz", ".tgz"):
        yield file
        return
    try:
        for member in members(file):
            yield from unpacked(member)
    except Exception as error:  # Each format and each kind of damage has an error of its own.
        yield file._replace(damage=str(error).splitlines()[0])


def names(file: File, assignment: str) -> list[re.Match[str]]:
    """The parts of a file's path that are like ada_ps1, innermost first."""
    pattern = NAME.format(assignment=re.escape(assignment))
    return [match for part in file.path.parts[::-1] if (match := re.fullmatch(pattern, part))]


def lateness(file: File, assignment: str) -> tuple[int, bool, float, int]:
    """A higher attempt is later. Within one, the set's own notebook beats any other beside it."""
    numbers = (re.match(ATTEMPT, name["rest"]) for name in names(file, assignment))
    attempt = max((int(number[1]) for number in numbers if number), default=0)
    return attempt, assignment in file.path.name.lower(), file.saved, len(file.path.name)


class LatestNotebooks(ExtractorPlugin):
    """Leaves zip_collect one notebook for each student, named like ada_ps1.ipynb."""

    def extract(self, archive_path: str, extracted_path: str) -> None:
        course = course_of(self)
        assignment = course.assignment_id
        known = {work.student.casefold(): work for work in Work.every(course, assignment)}
        for work in known.values():
            work.note(collected="")

        handed_in = defaultdict(list)
        for path in filter(Path.is_file, sorted(Path(archive_path).rglob("*"))):
            name = PurePosixPath(path.relative_to(archive_path).as_posix())
            for file in unpacked(File(name, path.stat().st_mtime, path.read_bytes())):
                student = next((match["student"] for match in names(file, assignment)), "")
                work = known.setdefault(student.casefold(), Work(course, assignment, student))
                handed_in[work].append(file)

        for work, files in handed_in.items():
            notes = [
                f"{file.path} cannot be opened: {file.damage}." for file in files if file.damage
            ]
            files = [file for file in files if not file.damage]
            notes += self.take(work, files, extracted_path) if work.student else strays(work, files)
            work.note(collected=" ".join(notes))
            for note in notes:
                self.log.warning("%s", note)

    def take(self, work: Work, files: list[File], extracted_path: str) -> list[str]:
        """Extract a student's latest notebook, and say what else there was."""
        notebooks = [file for file in files if file.is_notebook]
        if not notebooks:
            return [f"{file.path} is not a notebook." for file in files]
        latest = max(notebooks, key=lambda file: lateness(file, work.assignment))
        Path(extracted_path, f"{work.student}_{work.assignment}.ipynb").write_bytes(latest.content)

        earlier = work.folder("submitted") / f"{work.assignment}.ipynb"
        if earlier.exists() and earlier.read_bytes() != latest.content:
            work.discard("autograded")  # Otherwise autograde would skip the new attempt.
            work.discard("feedback")
            work.note(failed="")
        others = ", ".join(str(file.path) for file in notebooks if file.content != latest.content)
        return [f"Took {latest.path}, and not {others}."] if others else []


def strays(work: Work, files: list[File]) -> list[str]:
    """Name the files with no student's ID that may be somebody's work."""
    return [
        f"The file {file.path} is not named like ada_{work.assignment}.ipynb."
        for file in files
        if file.is_notebook or work.assignment in file.path.name.lower()
    ]
