"""Each student's latest notebook is collected, and nothing that may be work is passed over."""

import io
import os
import tarfile

import pytest
from instructor import as_bytes
from traitlets.config import Configurable

pytest.importorskip("nbgrader", reason="it needs the extra: uv sync --extra grading")

from nbgrader.coursedir import CourseDirectory

from assignments.marking.collect import LatestNotebooks
from assignments.marking.course import Work

OLD, NEW = b"old", b"new"


def tarred(name, content):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def collect(root, files):
    """The notebooks that are extracted, and the notes, by student. Later files are newer."""
    for number, (name, content) in enumerate(({"bo_ps1.ipynb": NEW} | files).items()):
        path = root / "archive" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        os.utime(path, (1e9 + number, 1e9 + number))
    (root / "extracted").mkdir()
    app = Configurable()
    app.coursedir = CourseDirectory(root=str(root), assignment_id="ps1")
    LatestNotebooks(parent=app).extract(root / "archive", root / "extracted")
    taken = {p.name.removesuffix("_ps1.ipynb"): p.read_bytes() for p in root.glob("extracted/*")}
    assert taken.pop("bo") == NEW  # whatever the others handed in
    return taken, {w.student: w.notes["collected"] for w in Work.every(app.coursedir, "ps1")}


@pytest.mark.parametrize(
    "files",
    [
        {"ada_ps1-2.ipynb": NEW, "ada_ps1.ipynb": OLD},
        {"ada_ps1-10.ipynb": NEW, "ada_ps1-9.ipynb": OLD},
        {"ada_ps1 (1).ipynb": NEW, "ada_ps1.ipynb": OLD},
        {"ada_ps1_v2.ipynb": NEW, "ada_ps1_v1.ipynb": OLD},
        {"ada_ps1_draft.ipynb": OLD, "ada_ps1.ipynb": NEW},
        {"ada_ps1.ipynb": OLD, "late/ADA_PS1.ipynb": NEW},
        {"ada_ps1.ipynb": OLD, "Copy of ada_ps1.ipynb": NEW},
        {"ada_ps1-2.zip": {"ps1/ps1.ipynb": NEW}, "ada_ps1.ipynb": OLD},
        {"ada_ps1.zip": {"ps1/ps1.ipynb": NEW, "ps1/Untitled.ipynb": OLD}},
    ],
    ids=lambda files: " ".join(files),
)
def test_the_later_attempt_is_taken_and_the_choice_is_noted(tmp_path, files):
    taken, notes = collect(tmp_path, files)
    assert taken == {"ada": NEW}
    assert list(notes) == ["ada"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.zip": {"ada_ps1.ipynb": NEW, ".ipynb_checkpoints/ada_ps1-checkpoint.ipynb": OLD}},
        {"a.zip": {"ada_ps1.ipynb": NEW, "__MACOSX/._ada_ps1.ipynb": OLD, ".DS_Store": OLD}},
        {"class_ps1.ZIP": {"ada_ps1.zip": {"ps1/": b"", "ps1/ps1.ipynb": NEW, "ps1/a.csv": OLD}}},
        {"a.zip": {"work\\ada_ps1.ipynb": NEW}},
        {"ada_ps1/homework.ipynb": NEW},
        {"ada_ps1.tar.gz": tarred("./ps1/ps1.ipynb", NEW)},
        {"ada_ps1.ipynb.json": NEW, "ada_ps1.pdf": OLD},
        {"ada_ps1.ipynb": NEW, "again/ada_ps1.ipynb": NEW},
    ],
    ids=lambda files: " ".join(files),
)
def test_wrapping_and_litter_change_nothing(tmp_path, files):
    assert collect(tmp_path, files) == ({"ada": NEW}, {})


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("ada_ps1.zip", "ada"),
        ("ada_ps1.tar.gz", "ada"),
        ("ada_ps1.pdf", "ada"),
        ("class.zip", ""),
        ("ps1.ipynb", ""),
        ("Copy of ps1.ipynb", ""),
        ("ada_ps2.ipynb", ""),
        ("ada_ps10.ipynb", ""),
        ("ada ps1.html", ""),
    ],
)
def test_a_file_that_cannot_be_collected_is_named(tmp_path, name, student):
    taken, notes = collect(tmp_path, {name: b"not an archive"})
    assert taken == {}
    assert list(notes) == [student] and name in notes[student]
