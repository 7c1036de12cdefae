"""The notebooks in a course folder, whether it is the shipped one or a learner's."""

import re
from pathlib import Path

HOME = "start_here.ipynb"
# The call that checks an exercise or answers a question. Its group is the task's name.
TASK_CALL = re.compile(r"""\b(?:check|answer)\(\s*["']([^"']*)""")


def notebooks(folder: Path) -> list[Path]:
    """In order of name, without JupyterLab's checkpoints or anything else that is hidden."""
    return [
        path
        for path in sorted(folder.rglob("*.ipynb"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def linked(contents: str) -> list[str]:
    """start_here, and what its text, `contents`, links to."""
    return [HOME, *re.findall(r"\]\(([^)#]+)", contents)]


def in_order(folder: Path, contents: str) -> list[Path]:
    """start_here, then the notebooks in the order of the links in `contents`, then the rest."""
    order = [folder / name for name in linked(contents)]
    by_stem = sorted(notebooks(folder), key=lambda p: p.with_suffix(""))  # "a" before "a-Copy1"
    return sorted(by_stem, key=lambda p: order.index(p) if p in order else len(order))
