"""What each code cell becomes in the page: an exercise, a question, a cell to run, or only text."""

import ast
import contextlib
import re
import sys
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from nbformat import NotebookNode

from cs229nb import exercises
from cs229nb._notebook import names, syntax, tasks
from cs229nb._notebook.cells import code
from cs229nb._types import PlainError
from cs229nb.exercises import index
from tools.website import SiteError
from tools.website.worker import needs, runner
from tools.website.worker.drawing import is_for_drawing

IN_THE_PAGE = {"numpy", "cs229nb", *sys.stdlib_module_names}
ASKS_FOR_A_PLOT = re.compile(r"#.*\b[Pp]lot\b")


@dataclass(frozen=True)
class Task:
    """A cell that the reader may change and run. Their text is stored under `key`.

    The cell's source is `before + text + after`, and the reader writes only `text`.
    """

    kind: Literal["exercise", "number", "letter", "run"]
    key: str
    text: str
    before: str = ""
    after: str = ""
    checked: exercises.Exercise | exercises.Question | None = None
    function: str = ""  # the name that `after` checks
    draws: bool = False
    in_page: bool = True  # False if its check needs a file or a library that the page lacks


@dataclass(frozen=True)
class Plan:
    """By the index of the cell."""

    tasks: dict[int, Task]
    progress: set[int]  # these call `exercises.progress`
    drawing_yours: set[int]  # these would draw the reader's function

    @property
    def keys(self) -> list[str]:
        return [task.key for task in self.tasks.values() if task.checked and task.in_page]


def _checked(subject: ast.expr, cells: Sequence[NotebookNode], folder: Path) -> Any:
    """The task that `subject` names. An instructor's own is made by the notebook's code."""
    above = [runner.Cell(code(cell)) for cell in cells]
    try:
        with contextlib.chdir(folder):
            namespace, _ = runner.prepare(above, names.reads([ast.Expr(subject)]))
            return index.find(eval(ast.unparse(subject), namespace))
    except (PlainError, NameError, LookupError) as error:
        raise SiteError(
            f"`{ast.unparse(subject)}` names no exercise or question. {error}"
        ) from None


def _fits_the_page(subject: ast.expr, cells: Sequence[NotebookNode]) -> bool:
    """Can the task be made with no file, and from the libraries that the page has?"""
    earlier = [statement for cell in cells for statement in names.statements(code(cell))]
    wanted = names.reads([ast.Expr(subject)])
    used = [earlier[place].node for place in needs.needed(earlier, wanted)]
    nodes = [node for statement in used for node in ast.walk(statement)]
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    with tempfile.TemporaryDirectory() as empty:
        try:
            _checked(subject, cells, Path(empty))
        except SiteError:
            return False
    return all(name.split(".")[0] in IN_THE_PAGE or is_for_drawing(name) for name in modules)


def _is_last(call: ast.Call, cell: NotebookNode) -> bool:
    match syntax.block(cell.source):
        case [*_, ast.Expr(last)]:
            return last is call and call.col_offset == 0
    return False


def _task(cell: NotebookNode, call: ast.Call, checked: Any) -> Task:
    source, name = cell.source, checked.name
    if not _is_last(call, cell) or len(call.args) != 2:
        return Task("exercise", name, source, checked=checked)
    lines = source.split("\n")
    if isinstance(checked, exercises.Exercise):
        text, after = "\n".join(lines[: call.lineno - 1]), "\n".join(lines[call.lineno - 1 :])
        if not text.strip():
            return Task("exercise", name, source, checked=checked)
        function = getattr(call.args[1], "id", "")
        return Task("exercise", name, text.rstrip(), "", f"\n\n\n{after}", checked, function)
    blank = re.fullmatch(r"""(?s)(.*,\s*)(?:"\?"|'\?'|\.\.\.)(,?\s*\)[^\n]*\s*)""", source)
    if not blank:
        return Task("exercise", name, source, checked=checked)
    kind: Any = "letter" if isinstance(checked.right, str) else "number"
    return Task(kind, name, "", blank[1], blank[2], checked)


def _is_pictured(cell: NotebookNode) -> bool:
    return any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))


def plan(cells: Sequence[NotebookNode], source: Path) -> Plan:
    """In a lab, which is a notebook that calls `ready`, cells after the first exercise run too."""
    imports = tasks.imports(cells)
    is_lab = any(any(tasks.calls(cell, imports, "ready")) for cell in cells)
    found = Plan({}, set(), set())
    yours: set[str] = set()
    drawing = {name for name, whole in imports.items() if is_for_drawing(whole)}
    for place, cell in enumerate(cells):
        if checks := tasks.checks(cell, imports):
            call, subject = checks.popitem()
            try:
                checked = _checked(subject, cells[: place + 1], source.parent)
            except SiteError as error:
                raise SiteError(f"{source}, cell {place}: {error}") from None
            task = _task(cell, call, checked)
            repeats = sum(key.partition("~")[0] == task.key for key in found.keys)
            key = f"{task.key}~{repeats + 1}" if repeats else task.key
            in_page = _fits_the_page(subject, cells[: place + 1])
            found.tasks[place] = replace(task, key=key, in_page=in_page)
            yours |= {task.function}
        elif any(tasks.calls(cell, imports, "progress")):
            found.progress.add(place)
        elif _is_pictured(cell):
            if names.needs([cell]) & yours:
                found.drawing_yours.add(place)
        elif is_lab and found.tasks and code(cell).strip():
            draws = bool(names.needs([cell]) & drawing or ASKS_FOR_A_PLOT.search(cell.source))
            key = cell.get("id") or f"{zlib.crc32(cell.source.encode()):08x}"
            found.tasks[place] = Task("run", f"#{key}", cell.source, draws=draws)
    return found
