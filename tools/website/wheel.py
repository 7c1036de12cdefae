"""The package as a wheel, so that a reader with only the link can move to JupyterLab."""

import functools
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from hatchling.builders.plugin.interface import IncludedFile
from hatchling.builders.wheel import WheelBuilder

from cs229nb._notebook import folders
from cs229nb.datasets.tables import TABLES

DATA = ("README.md", "examples/penguin_survey.csv", *(f"{name}.csv" for name in TABLES))


class _Builder(WheelBuilder):
    def recurse_included_files(self) -> Iterator[IncludedFile]:
        """An instructor may keep an exam or a table of marks beside the course's own files."""
        root = Path(self.root)
        public = {root / "notebooks" / name for name in folders.linked(root / "notebooks")}
        public |= {root / "data" / name for name in DATA}
        for file in super().recurse_included_files():
            if Path(file.path) in public or Path(file.path).is_relative_to(root / "cs229nb"):
                yield file


@functools.cache
def built(project: Path) -> tuple[PurePosixPath, bytes]:
    """The wheel's name and its content."""
    with tempfile.TemporaryDirectory() as folder:
        [path] = _Builder(str(project)).build(directory=folder, versions=["standard"])
        return PurePosixPath(Path(path).name), Path(path).read_bytes()
