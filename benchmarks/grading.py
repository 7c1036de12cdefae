"""How long nbgrader takes to grade a class. One student in ten has a function that never ends.

uv run --extra grading python -m benchmarks.grading 200
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

ASSIGNMENTS = Path(__file__).parents[1] / "assignments"


def nbgrader(course: Path, *arguments: str) -> tuple[float, float]:
    """Run a command, and give its seconds: on the clock, and of CPU with its kernels."""
    before, start = os.times(), time.perf_counter()
    command = [sys.executable, "-m", "nbgrader", *arguments, "--log-level=ERROR"]
    subprocess.run(command, cwd=course, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def hand_in(course: Path, name: str, student: str, *, endless: bool) -> None:
    """Submit the model answers, perhaps with a loop that never ends in the first of them."""
    notebook, source = (
        nbformat.read(course / step / name / f"{name}.ipynb", as_version=4)
        for step in ("release", "source")
    )
    for cell, model in zip(notebook.cells, source.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = model.source
    if endless:
        first = next(cell for cell in notebook.cells if "    ### BEGIN SOLUTION" in cell.source)
        first.source = first.source.replace("### BEGIN SOLUTION", "while True: pass")
    folder = course / "submitted" / student / name
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=10)
    parser.add_argument("--set", default="ps1", choices=os.listdir(ASSIGNMENTS / "source"))
    options = parser.parse_args()
    name, count = options.set, options.students
    if count < 1:
        parser.error("a class needs at least one student")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        course = Path(temporary)
        for folder in ("source", "marking"):
            shutil.copytree(ASSIGNMENTS / folder, course / folder)
        shutil.copy(ASSIGNMENTS / "nbgrader_config.py", course)
        nbgrader(course, "generate_assignment", name)
        for student in range(count):
            hand_in(course, name, f"student{student}", endless=student % 10 == 9)
        print(f"{f'{name}, {count} students':<22}{'seconds':>10}{'CPU':>10}{'CPU each':>10}")
        for step in (["autograde", name], ["generate_feedback", name], ["export"]):
            wall, cpu = nbgrader(course, *step)
            print(f"{step[0]:<22}{wall:>10.1f}{cpu:>10.1f}{cpu / count:>10.2f}", flush=True)
        with (course / "grades.csv").open(encoding="utf-8") as file:
            marks = [float(row["score_so_far"]) for row in csv.DictReader(file)]
        for mark in sorted(set(marks), reverse=True):
            print(f"{marks.count(mark)} got {mark:g} marks from the tests")


if __name__ == "__main__":
    main()
