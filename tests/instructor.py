"""A copy of the problem sets' course, in which the manual's own commands are run."""

import csv
import html
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
from submissions import COURSE, by_id, read, work

MANUAL = (COURSE.parent / "docs/problem-sets.md").read_text(encoding="utf-8")
COMMANDS = {
    command.split()[1]: command.split()
    for command in re.findall(
        r"(?m)(?:^|`)(?:uv run --extra grading )?(nbgrader \w[^`\n]*)", MANUAL
    )
}
PRIVATE = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}


class Instructor:
    def __init__(self, home, sets="ps1", seconds=30, source=COURSE / "source"):
        self.home, self.course, self.source = home, home / "course", source
        for folder in (source, COURSE / "marking"):
            shutil.copytree(folder, self.course / folder.name)
        shutil.copy(COURSE / "nbgrader_config.py", self.course)
        for folder in ("config", "exchange", "student"):
            (home / folder).mkdir()
        settings = f"c.Exchange.root = {str(home / 'exchange')!r}\nc.Execute.timeout = {seconds}"
        (home / "config/nbgrader_config.py").write_text(settings, encoding="utf-8")
        self.run("generate_assignment", name=sets)

    def run(self, verb, *options, folder="course", name="ps1", fails=False):
        """All that the manual's command printed."""
        words = (word.replace("ps1", name) for word in COMMANDS[verb])
        done = subprocess.run(
            [sys.executable, "-m", *words, *options],
            cwd=self.home / folder,
            env=os.environ | {key: str(self.home / private) for key, private in PRIVATE.items()},
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(done.returncode) == fails, done.stderr
        return done.stdout + done.stderr

    def filled_in(self, changed=None, name="ps1"):
        """The released notebook with the right answers, except for those that are `changed`."""
        notebook = read(name, self.course / "release")
        for key, source in (work(name, self.source) | (changed or {})).items():
            by_id(notebook)[key].source = source
        return notebook

    def receive(self, files):
        """Put files in the archive. A dictionary is a zip file."""
        for name, content in files.items():
            path = self.course / "downloaded/ps1/archive" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(as_bytes(content))

    def mark(self, student, share=1):
        """Give each written answer this share of its marks, as Formgrader does."""
        from nbgrader.api import Gradebook

        with Gradebook(f"sqlite:///{self.course / 'gradebook.db'}") as book:
            for grade in book.find_submission_notebook("ps1", "ps1", student).grades:
                if grade.auto_score is None:
                    grade.manual_score, grade.needs_manual_grade = share * grade.max_score, False
            book.db.commit()

    def rows(self):
        with (self.course / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == "ps1"}

    def page(self, student):
        """The words of a student's feedback."""
        text = (self.course / f"feedback/{student}/ps1/ps1.html").read_text(encoding="utf-8")
        return html.unescape(re.sub(r"<[^>]*>", "", text[text.index("<body") :]))

    def shown(self, student):
        return float(re.search(r"Score: (\S+) /", self.page(student))[1])


def as_bytes(content):
    if isinstance(content, nbformat.NotebookNode):
        return json.dumps(content).encode()
    if isinstance(content, dict):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, inner in content.items():
                archive.writestr(name, as_bytes(inner))
        return buffer.getvalue()
    return content
