"""Which of the course's cells each cell of a learner's notebook began as."""

import itertools
from collections.abc import Callable
from difflib import SequenceMatcher

from cs229nb._notebook import names
from cs229nb._notebook.cells import Json, text
from cs229nb.app.update.editions import Edition, fingerprint


def _defines_as_much(cell: Json, course: Json) -> bool:
    defined = names.binds(course, imports=False)
    return bool(defined) and defined <= names.binds(cell)


def _reads_alike(cell: Json, course: Json) -> bool:
    words = SequenceMatcher(None, text(cell).split(), text(course).split(), autojunk=False)
    alike = words.quick_ratio() > 0.6 and words.ratio() > 0.6
    return alike and cell["cell_type"] == course["cell_type"]


def origins(mine: list[Json], base: Edition, new: dict[str, Json]) -> dict[int, str]:
    """By position, the id of the course's cell. A cell that the learner added is not there."""
    found: dict[int, str] = {}
    prints = list(map(fingerprint, mine))
    shipped = {key: fingerprint(cell) for key, cell in new.items()}
    shipped |= {key: cell.text for key, cell in base.items()}

    def pair(keys: list[str], same: Callable[[int, str], bool]) -> None:
        for key in keys:
            free = (i for i in range(len(mine)) if i not in found and same(i, key))
            if key not in found.values() and (i := next(free, None)) is not None:
                found[i] = key

    def has_id(i: int, key: str) -> bool:
        return mine[i].get("id") == key

    def holds_its_place(i: int, key: str) -> bool:
        """When a cell is split, its id may go to the half that defines nothing."""
        defined = names.binds(new[key], imports=False) if key in new else set()
        return has_id(i, key) and (not defined or bool(defined & names.binds(mine[i])))

    def stands_in_its_place(i: int, key: str) -> bool:
        alike = bool(text(mine[i]).strip()) and mine[i]["cell_type"] == new[key]["cell_type"]
        return alike and (found.get(i - 1, ""), key) in itertools.pairwise(base)

    surviving = [key for key in base if key in new]
    pair(list(shipped), lambda i, key: has_id(i, key) and prints[i] == shipped[key])
    pair(list(shipped), holds_its_place)
    pair(list(base), lambda i, key: prints[i] == shipped[key])
    pair(surviving, lambda i, key: _defines_as_much(mine[i], new[key]))
    pair(list(shipped), has_id)
    pair(surviving, lambda i, key: _reads_alike(mine[i], new[key]))
    pair(surviving, stands_in_its_place)
    return dict(sorted(found.items()))


def moved(origin: dict[int, str], base: Edition) -> set[str]:
    """The ids of the cells that the learner has taken out of the course's order."""
    order = [key for key in origin.values() if key in base]
    runs = SequenceMatcher(None, order, list(base), autojunk=False).get_matching_blocks()
    return set(order) - {key for start, _, size in runs for key in order[start : start + size]}
