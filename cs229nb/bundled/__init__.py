"""Where the folders that ship with the package are, and where a learner's copy of the course is."""

import os
from collections.abc import Iterator
from pathlib import Path

from cs229nb._notebook import folder as _folder


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def notebook_names() -> list[str]:
    root = folder("notebooks")
    return [path.relative_to(root).as_posix() for path in _folder.notebooks(root)]


def count_in(course: Path) -> int:
    """How many of the shipped notebooks have a namesake in `course`."""
    return sum(os.path.lexists(course / name) for name in notebook_names())


def enclosing_courses() -> Iterator[Path]:
    """The courses that the current folder is in, nearest first. One stray notebook makes none."""
    here = Path.cwd()
    return (each for each in (here, *here.parents) if count_in(each) > 1)
