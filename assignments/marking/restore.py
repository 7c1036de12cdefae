"""Put each of the set's cells back exactly once, round the student's work and in their order."""

import itertools
import re
from typing import Any

import nbformat
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import OverwriteCells
from nbgrader.utils import is_grade, is_solution

from .course import NotGraded, Work
from .pieces import (
    Cells,
    Piece,
    compiles,
    grade_id,
    is_code_answer,
    is_written_answer,
    pieces_of,
)

ELSEWHERE = "*No answer was found in this place. It may be in another cell of the notebook.*"
NO_CELL = "# This answer has no cell of its own."


class Restore(OverwriteCells):
    """Gives OverwriteCells a notebook in which it finds every test and every rubric's place."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        work, name = Work.of(self, resources), resources["nbgrader"]["notebook"]
        path = work.folder("release") / f"{name}.ipynb"
        if not path.exists():
            raise NotGraded(f"The notebook that was released is missing: put it back as {path}.")
        released = nbformat.read(path, as_version=4)
        whole = restored(nb, released)
        unknown = {grade_id(cell) for cell in nb.cells} - {"", *map(grade_id, released.cells)}
        said = f"It is from another release, which had {', '.join(sorted(unknown))}."
        work.note(release=said if unknown else "")
        return super().preprocess(whole, resources)

    def report_change(self, *change: Any) -> None:
        """All that is left to change is the hidden text, which no student's notebook has."""


def restored(nb: NotebookNode, released: NotebookNode) -> NotebookNode:
    """A valid notebook with the released metadata, and every word that the student wrote."""
    cells = released.cells
    pieces = pieces_of(nb.cells, cells)
    functions = list(filter(is_code_answer, cells))
    if not any(is_written_answer(p.origin) or any(map(p.defines, functions)) for p in pieces):
        raise NotGraded("The notebook has none of this set's answers.")

    strayed = False
    for number, cell in enumerate(cells):
        if is_written_answer(cell):
            strayed |= place_written(pieces, cell, cells[:number])
        elif is_code_answer(cell):
            if not any(p.is_code for p in copies(pieces, cell)):
                pieces.insert(after(pieces, cells[:number]), Piece("code", NO_CELL, cell))
        elif is_grade(cell):
            place_test(pieces, cell, cells[:number])
        elif grade_id(cell):
            place_given(pieces, cell, cells[:number], cells[number:])
    for cell in functions:
        choose_copy(pieces, cell, cells)

    # A blank gets 0 unseen, so it is blank only if no prose out of place could be its answer.
    if strayed or any(not (p.is_code or p.intact or p.official) for p in pieces):
        for piece in pieces:
            if piece.official and piece.intact and is_written_answer(piece.origin):
                piece.source = ELSEWHERE
    return v4.new_notebook(cells=[as_cell(p) for p in pieces], metadata=released.metadata)


def copies(pieces: list[Piece], *cells: NotebookNode) -> list[Piece]:
    return [p for p in pieces if any(p.origin is cell for cell in cells)]


def after(pieces: list[Piece], earlier: Cells) -> int:
    """The place after the nearest of the `earlier` cells that the notebook has."""
    for cell in reversed(earlier):
        if found := copies(pieces, cell):
            return pieces.index(next((p for p in found if p.official), found[-1])) + 1
    return 0


def put(pieces: list[Piece], cell: NotebookNode, place: int) -> None:
    """Put a read-only cell at `place`, instead of its unchanged copies."""
    unchanged = [p for p in copies(pieces, cell) if p.intact]
    if cell.cell_type == "code" and not is_grade(cell):
        del unchanged[1:]  # The student may be running it again for a reason, such as %reset.
    pieces.insert(place, Piece(cell.cell_type, cell.source, cell, intact=True, official=True))
    pieces[:] = [p for p in pieces if p not in unchanged]


def place_given(pieces: list[Piece], cell: NotebookNode, earlier: Cells, rest: Cells) -> None:
    """A question stays with its answer. Given code runs before all that may need it."""
    if cell.cell_type == "code":
        found = copies(pieces, *rest)
    else:
        found = copies(pieces, cell) or copies(pieces, *filter(is_solution, rest[1:2]))
    put(pieces, cell, pieces.index(found[0]) if found else after(pieces, earlier))


def place_test(pieces: list[Piece], test: NotebookNode, earlier: Cells) -> None:
    """A test runs where the student last has it, but never before the code that it may need."""
    answers = [attempts(pieces, cell) for cell in earlier if is_code_answer(cell)]
    needs = [each[0] for each in answers]
    needs += [p for p in pieces if p.official and p.is_code and not is_grade(p.origin)]
    if own := copies(pieces, test):
        place = pieces.index(([p for p in own if p.intact] or own)[-1]) + 1
    else:
        place = past(pieces, answers[-1][-1]) if answers else after(pieces, earlier)
    late = [past(pieces, need) for need in needs if pieces.index(need) >= place]
    put(pieces, test, max([place, *late]))


def attempts(pieces: list[Piece], answer: NotebookNode) -> list[Piece]:
    """The copies of a code answer that were worked on, or else those that were not."""
    code = [p for p in pieces if p.is_code and p.defines(answer)]
    code = code or [p for p in copies(pieces, answer) if p.is_code]
    return [p for p in code if p.source != answer.source] or code


def past(pieces: list[Piece], piece: Piece) -> int:
    """The place after some code, and after any helpers that follow it."""
    helpers = itertools.takewhile(lambda p: p.is_code, following(pieces, piece))
    return pieces.index([piece, *helpers][-1]) + 1


def following(pieces: list[Piece], piece: Piece) -> list[Piece]:
    """The pieces after `piece`, up to one that belongs to another of the set's cells."""
    later = pieces[pieces.index(piece) + 1 :]
    return list(itertools.takewhile(lambda p: p.origin is None or p.origin is piece.origin, later))


def place_written(pieces: list[Piece], answer: NotebookNode, earlier: Cells) -> bool:
    """Join, under the question, each copy of its answer and the prose that follows either.

    It says whether any of that prose came from another part of the notebook.
    """
    starts = copies(pieces, answer, *(cell for cell in earlier[-1:] if cell.cell_type != "code"))
    near = {p for start in starts for p in [start, *following(pieces, start)]}
    under = list(itertools.takewhile(near.__contains__, pieces[after(pieces, earlier) :]))
    found = [p for p in pieces if p in near and (not p.intact or p.source == answer.source)]
    prose = [p for p in found if not (p.is_code and compiles(p.source))]

    new = Piece("markdown", "", answer, official=True)
    texts = []
    for number, piece in enumerate({p.source: p for p in prose if not p.intact}.values()):
        prefix = f"{number}-" if number else ""  # Every pasted picture may be called image.png.
        texts.append(piece.source.replace("attachment:", f"attachment:{prefix}"))
        new.attachments |= {prefix + name: data for name, data in piece.attachments.items()}
    new.intact = bool(found) and all(p.intact for p in found)
    new.source = answer.source if new.intact else "\n\n".join(texts) or ELSEWHERE
    pieces[:] = [p for p in pieces if p not in prose]
    pieces.insert(after(pieces, earlier), new)
    return any(not p.intact and p not in under for p in prose)


def choose_copy(pieces: list[Piece], answer: NotebookNode, cells: Cells) -> None:
    """The copy that is shown as the answer is the last one that runs before its test."""
    tests = copies(pieces, *[c for c in cells[cells.index(answer) :] if is_grade(c)][:1])
    end = next((pieces.index(test) for test in tests if test.official), len(pieces))
    code = [p for p in copies(pieces, answer) if p.is_code]
    code = [p for p in code if p.defines(answer)] or code
    in_time = [p for p in code if pieces.index(p) < end]
    (in_time or code)[-1].official = True


def as_cell(piece: Piece) -> NotebookNode:
    cell = getattr(v4, f"new_{piece.cell_type}_cell")(piece.source)
    if piece.official and piece.origin:
        cell.metadata = nbformat.from_dict(piece.origin.metadata)
    if piece.cell_type == "markdown":
        given = piece.origin.get("attachments", {}) if piece.origin else {}
        cell.attachments = pictures = {**given, **piece.attachments}
        # A link that was copied without its picture would stop nbconvert from making any page.
        link = r"(?<=[(<\s])attachment:([^\s)>]+)"
        cell.source = re.sub(link, lambda m: m[0] if m[1] in pictures else m[1], cell.source)
    return cell
