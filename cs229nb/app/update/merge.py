"""Write out the merged notebook, with a note wherever the learner has something to look at."""

import re
from collections.abc import Iterator

from cs229nb._notebook.cells import Json, code, text
from cs229nb.app.update import layout, running
from cs229nb.app.update.editions import Edition, digest
from cs229nb.app.update.layout import Slot

TAG = "cs229nb-update"
_NEW = "**Update: the course's version** of a cell that you changed. Yours comes after it."
_YOURS = "**Update: your version.**"
_WINS = f"{_YOURS} It runs second, so what it defines is what counts."
_DROPPED = "**Update: your version** of a cell that the course no longer has."
_BACK = "**Update:** you deleted the next cell. It is back, since it has changed or is now needed."
_MOVED = (
    "**Update:** your code from here does not fit the new cells around it. It is now at the end, "
    "under [Your earlier work](#Your-earlier-work)."
)
_UP = "**Update: your cell.** It has moved up, so that the course's cells work on its result."
_EARLIER = (
    "## Your earlier work\n\n"
    "> **Update:** the course changed some names that these cells of yours use or define. So they "
    "run here, after copies of the earlier cells that they need. They may give those names their "
    "old values: to go back to a cell above, select it and choose **Run ▸ Run All Above Selected "
    "Cell** first."
)


def _markdown(source: str) -> Json:
    return {"cell_type": "markdown", "metadata": {"tags": [TAG]}, "source": source.splitlines(True)}


def _note(words: str) -> Json:
    return _markdown(f"> {words}")


def _code(comment: str, source: str) -> Json:
    magic, rest = re.findall(r"(?s)^(%%[^\n]*\n|)(.*)", source)[0]  # A cell magic must stay first.
    cell = _markdown(f"{magic}# Update: {comment}\n{rest}")
    return cell | {"cell_type": "code", "execution_count": None, "outputs": []}


def _copy(cell: Json) -> Json:
    return _code("a copy, for your cells below.", text(cell))


def _in_place(slot: Slot) -> Iterator[Json]:
    if slot.shown and slot.deleted:
        yield _note(_BACK)
    if slot.shown and slot.mine and not slot.set_aside:
        yield _note(_NEW)
    yield from slot.shown
    if slot.set_aside:
        yield _note(_MOVED)
    elif slot.mine:
        if slot.imports:
            yield _code("your next cell needs this.", "\n".join(slot.imports))
        if slot.copied:
            yield _copy(slot.mine)
            return
        if slot.moved_up:
            yield _note(_UP)
        elif slot.shown:
            yield _note(_WINS if code(slot.mine) else _YOURS)
        elif not slot.course and not slot.added:
            yield _note(_DROPPED)
        yield slot.mine | {"id": slot.course["id"]} if slot.course and slot.hidden else slot.mine


def _at_the_end(slots: list[Slot], mine: list[Json]) -> Iterator[Json]:
    aside = {slot.position for slot in slots if slot.set_aside}
    if aside:
        yield _markdown(_EARLIER)
    if at_risk := running.at_risk(slots, mine):
        saving = f"{{name: value for name, value in globals().items() if name in {at_risk}}}"
        yield _code("the course's functions need these.", f"course_values = {saving}")
    for i in sorted(running.support(slots, mine)):
        yield mine[i] if i in aside else _copy(mine[i])
    if at_risk:
        yield _code("the course's functions get them back.", "globals().update(course_values)")


def _tidy(cells: list[Json], slots: list[Slot]) -> Iterator[Json]:
    """Give each cell an id of its own, and say only once that a run of cells has moved."""
    course = {id(cell) for slot in slots for cell in slot.shown}
    taken = {cell["id"] for slot in slots for cell in slot.shown}
    for previous, cell in zip([None, *cells], cells, strict=False):
        if previous == cell == _note(_MOVED):
            continue
        key = cell.get("id", "")
        while id(cell) not in course and (
            key in taken or not re.fullmatch(r"(?a)[\w-]{1,64}", key)
        ):
            key = digest([key, text(cell)])
        taken.add(key)
        yield {"metadata": {}} | cell | {"id": key}


def _summary(slots: list[Slot]) -> str:
    kept = [slot for slot in slots if slot.mine and text(slot.mine).strip() and not slot.copied]
    counts = {
        "your cells kept": len(kept),
        "beside the course's version": sum(len(slot.running) == 2 for slot in kept),
        "moved to the end": sum(slot.set_aside for slot in kept),
        "deleted cells brought back": sum(slot.deleted and not slot.hidden for slot in slots),
    }
    return ", ".join(f"{words}: {count}" for words, count in counts.items() if count)


def merge(notebook: Json, base: Edition, shipped: Json) -> tuple[Json, str]:
    """The learner's `notebook`, which began as `base`, brought up to `shipped`; and a summary."""
    mine = notebook["cells"]
    slots = layout.lay_out(mine, base, shipped["cells"])
    running.settle(slots, mine)
    cells = [*(cell for slot in slots for cell in _in_place(slot)), *_at_the_end(slots, mine)]
    merged = notebook | {
        "cells": list(_tidy(cells, slots)),
        "metadata": shipped["metadata"] | notebook["metadata"],
        "nbformat_minor": shipped["nbformat_minor"],
    }
    return merged, _summary(slots)
