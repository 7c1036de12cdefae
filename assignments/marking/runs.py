"""Run a submission twice: once for its marks, and once for the outputs that its feedback shows.

A kernel that has run a hidden test can be made to show it, by `%xmode`, `%history` or a log file.
So the feedback's run has a kernel and a folder that never held one.
"""

import copy
import shutil
import tempfile
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import (
    ClearHiddenTests,
    ClearMarkScheme,
    IgnorePattern,
    LimitOutput,
    NbGraderPreprocessor,
)
from nbgrader.utils import is_locked
from traitlets.config import Config

from .clock import MeteredExecute
from .course import Work


def without_secrets(nb: NotebookNode, config: Config) -> NotebookNode:
    """A copy with no hidden tests or rubrics. A student's own text may say what it likes."""
    public = copy.deepcopy(nb)
    for kind in (ClearHiddenTests, ClearMarkScheme):
        clear = kind(**config[kind.__name__])
        for cell in filter(is_locked, public.cells):
            clear.preprocess_cell(cell, {}, 0)
    return public


class RunTwice(NbGraderPreprocessor):
    """Keeps the outputs for the feedback in each code cell's metadata."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        work, public = Work.of(self, resources), without_secrets(nb, self.config)
        self.run(public, work)
        work.note(stopped=" ".join(self.run(nb, work)))
        for cell, twin in zip(nb.cells, public.cells, strict=True):
            if cell.cell_type == "code":
                cell.metadata.public_outputs = twin.outputs
        return nb, resources

    def run(self, nb: NotebookNode, work: Work) -> list[str]:
        """Run it among the files that were released with it, and say which cells were stopped."""
        execute = MeteredExecute(parent=self, record_timing=False, store_widget_state=False)
        no_notebooks = shutil.ignore_patterns("*.ipynb")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for step in ("submitted", "release"):
                shutil.copytree(
                    work.folder(step),
                    folder,
                    ignore=no_notebooks,
                    copy_function=shutil.copyfile,
                    dirs_exist_ok=True,
                )
            execute.preprocess(nb, {"metadata": {"path": folder}})
        # nbgrader gives 0 for a test that prints anything to stderr, even a warning.
        IgnorePattern(parent=self, pattern="^").preprocess(nb, {})
        LimitOutput(parent=self).preprocess(nb, {})
        return execute.stopped
