"""Put the course's new cells and the learner's own in one order."""

from collections import defaultdict
from dataclasses import dataclass

from cs229nb._notebook import names
from cs229nb._notebook.cells import Json, marks
from cs229nb.app.update import matching, meanings
from cs229nb.app.update.editions import Edition, Shipped, fingerprint, outputs_fingerprint

# Cell metadata that editors write by themselves.
_AUTOMATIC = {"ExecuteTime", "collapsed", "colab", "editable", "execution", "executionInfo", "id"}
_AUTOMATIC |= {"jupyter", "outputId", "scrolled", "slideshow", "trusted", "vscode"}


@dataclass
class Slot:
    """A place in the merged notebook, for the course's cell, the learner's, or one after the other.

    A cell of the course is `hidden` if the learner deleted or changed it, and the course did not.
    """

    course: Json | None = None
    mine: Json | None = None
    position: int = -1  # of `mine`, in the learner's notebook
    hidden: bool = False
    deleted: bool = False
    added: bool = False
    set_aside: bool = False
    moved_up: bool = False
    copied: bool = False  # for a cell that has moved up
    imports: tuple[str, ...] = ()  # that `mine` needs, and the course no longer makes

    @property
    def shown(self) -> list[Json]:
        return [self.course] if self.course and not self.hidden else []

    @property
    def running(self) -> list[Json]:
        return self.shown + ([self.mine] if self.mine and not self.set_aside else [])


def _holds_work(cell: Json, old: Shipped | None) -> bool:
    """Whether the cell was changed, or shows a verdict on a function from another cell."""
    if old is None or fingerprint(cell) != old.text:
        return True
    verdicts = {"✓"} if names.binds(cell) else {"✓", "✗"}  # A shipped bug gets ✗ by itself.
    return outputs_fingerprint(cell) != old.outputs and bool(marks(cell) & verdicts)


def _is_annotated(cell: Json) -> bool:
    return any(value for key, value in cell.get("metadata", {}).items() if key not in _AUTOMATIC)


def _slot(course: Json, old: Shipped | None, cell: Json | None, position: int) -> Slot:
    as_before = old is not None and old.text == fingerprint(course)
    if cell is None:
        return Slot(course, hidden=as_before, deleted=old is not None)
    same = fingerprint(cell) == fingerprint(course)
    if not same and _holds_work(cell, old):
        return Slot(course, cell, position, hidden=as_before)
    was_run = old is None or outputs_fingerprint(cell) != old.outputs
    metadata = course["metadata"] | cell.get("metadata", {})
    return Slot((cell if same and was_run else course) | {"id": course["id"], "metadata": metadata})


def _inputs(cells: list[Json]) -> dict[str, meanings.Meanings]:
    return {
        cell["id"]: {name: seen.get(name, "") for name in names.needs([cell])}
        for cell, seen in zip(cells, meanings.seen_by(cells), strict=True)
    }


def lay_out(mine: list[Json], base: Edition, shipped: list[Json]) -> list[Slot]:
    """In the course's order, but what the learner added or moved follows what it followed."""
    new = {cell["id"]: cell for cell in shipped}
    origin = matching.origins(mine, base, new)
    slots = {key: _slot(cell, base.get(key), None, -1) for key, cell in new.items()}
    slots |= {k: _slot(new[k], base.get(k), mine[i], i) for i, k in origin.items() if k in new}

    def arranged(moved: set[str]) -> list[Slot]:
        followers: dict[str, list[Slot]] = defaultdict(list)
        leader = ""
        for i, cell in enumerate(mine):
            key = origin.get(i, "")
            if key in new and key in moved:
                followers[leader].append(slots[key])
            elif key in new:
                leader = key
            elif _holds_work(cell, base.get(key)) or _is_annotated(cell):
                followers[leader].append(Slot(mine=cell, position=i, added=not key))
        rest = ([slots[key], *followers[key]] for key in new if key not in moved)
        return followers[""] + [slot for run in rest for slot in run]

    with_moves = arranged(matching.moved(origin, base))
    harmless = _inputs([slot.course for slot in with_moves if slot.course]) == _inputs(shipped)
    return with_moves if harmless else arranged(set())
