"""Cut a student's notebook into pieces, and find which released cell each piece comes from.

Editors drop and copy metadata and IDs, so a piece is known first by what it says.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader.utils import is_solution

Cells = list[NotebookNode]
CHANCE = 12  # A student may write a line this short, such as $$, without having copied it.


@dataclass(eq=False)
class Piece:
    cell_type: str
    source: str
    origin: NotebookNode | None = None  # the released cell that it is, or was edited from
    intact: bool = False  # it is released text, with nothing of the student's
    official: bool = False  # it stands for its origin, and so gets that cell's metadata
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    def defines(self, answer: NotebookNode) -> bool:
        """The ID of a code answer is the name that it must define."""
        name = re.escape(grade_id(answer))
        return bool(re.search(rf"(?m)^(def +{name}\b|{name} *(:.*)?=(?!=))", self.source))


def grade_id(cell: NotebookNode) -> str:
    return (cell.metadata.get("nbgrader") or {}).get("grade_id", "")


def is_code_answer(cell: NotebookNode | None) -> bool:
    return cell is not None and is_solution(cell) and cell.cell_type == "code"


def is_written_answer(cell: NotebookNode | None) -> bool:
    return cell is not None and is_solution(cell) and cell.cell_type != "code"


def compiles(source: str) -> bool:
    """Could IPython run it as a cell?"""
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(source)
            compile(python, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except Exception:  # Prose can also upset the tokeniser, or IPython itself.
        return False
    return True


def pieces_of(cells: Cells, released: Cells) -> list[Piece]:
    pieces = rejoined([piece for cell in cells for piece in cut(whole(cell, released), released)])
    for answer in filter(is_code_answer, released):
        copies = [p for p in pieces if not p.intact and p.defines(answer)]
        if not any(p.is_code and p.source != answer.source for p in copies):
            for piece in copies:  # The only attempt is in a cell whose type was changed.
                piece.cell_type = "code" if compiles(piece.source) else piece.cell_type
        for piece in copies:
            if piece.is_code:
                piece.origin = answer
    return pieces


def whole(cell: NotebookNode, released: Cells) -> Piece:
    """A cell as one piece, known by its metadata, its ID (which Colab moves) or its first line."""
    source = cell.source.replace("\r\n", "\n")
    ids, first = (cell.get("id"), cell.metadata.get("id")), source.strip().split("\n")[0]
    clues = (
        [c for c in released if grade_id(c) and grade_id(c) == grade_id(cell)],
        [c for c in released if c.id in ids],
        [c for c in released if c.source.split("\n")[0] == first],
    )
    origin = next((found[0] for found in clues if len(found) == 1), None)
    return Piece(cell.cell_type, source, origin, attachments=cell.get("attachments") or {})


def cut(piece: Piece, released: Cells) -> Iterator[Piece]:
    """Part the set's own text from whatever was merged with it, or typed round it."""
    source = piece.source.strip("\n")
    found = [(text, cell) for cell in released for text in quoted(cell, source)]
    if not found:
        yield from [replace(piece, source=source)] if source.strip() else []
        return
    text, cell = max(found, key=lambda each: len(each[0]))
    before, _, later = f"\n{source}\n".partition(f"\n{text}\n")
    origin = None if piece.origin is cell and not is_solution(cell) else piece.origin
    yield from cut(replace(piece, source=before, origin=origin), released)
    # Every written answer starts as the same text, which so says nothing of its origin.
    stub_of = origin if is_written_answer(origin) else None
    yield Piece(cell.cell_type, text, stub_of if is_solution(cell) else cell, intact=True)
    yield from cut(replace(piece, source=later, origin=origin), released)


def quoted(cell: NotebookNode, source: str) -> Iterator[str]:
    """The cell's text, if `source` has it as whole lines; or as much prose as a split has left."""
    text, source = cell.source.strip(), f"\n{source}\n"
    if text and not is_code_answer(cell) and f"\n{text}\n" in source:
        yield text
    elif cell.cell_type == "markdown":
        for gap in re.finditer(r"\n+", text):
            start, end = text[: gap.start()], text[gap.end() :]
            if len(start) > CHANCE and source.endswith(f"\n{start}\n"):
                yield start
            if len(end) > CHANCE and source.startswith(f"\n{end}\n"):
                yield end


def rejoined(pieces: list[Piece]) -> list[Piece]:
    """Code that was split in the middle of a statement, such as a function, is made whole."""
    done: list[Piece] = []
    for piece in pieces:
        done.append(piece)
        for start in reversed(range(len(done))):
            if done[start].intact or done[start].cell_type != piece.cell_type:
                break
            source = "\n".join(part.source for part in done[start:])
            if compiles(source):
                done[start:] = [replace(done[start], source=source)]
                break
    return done
