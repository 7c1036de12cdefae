"""Keep a merged notebook running: no cell may lose a name, or find it bound to something else."""

import re

from cs229nb._notebook import names, tasks
from cs229nb._notebook.cells import Json, code
from cs229nb.app.update import meanings
from cs229nb.app.update.layout import Slot


def _answers(slots: list[Slot]) -> set[str]:
    """The names that the exercises ask the learner to define."""
    stubs = (slot.course for slot in slots if slot.course and tasks.checks(slot.course))
    return {name for stub in stubs for name in names.binds(stub, imports=False)}


def _bring_back(slots: list[Slot]) -> bool:
    """Show one hidden cell of the course, if a later one cannot run without it."""
    bound: set[str] = set()
    for i, slot in enumerate(slots):
        for cell in slot.shown:
            missing = names.needs([cell]) - bound
            for earlier in reversed(slots[:i]):
                if earlier.hidden and earlier.course and names.binds(earlier.course) & missing:
                    earlier.hidden = False
                    return True
        bound = bound.union(*map(names.binds, slot.running))
    return False


def _upsets(slots: list[Slot], i: int, mine: list[Json], rebound: set[str], same: set[str]) -> bool:
    """Whether the learner's cell in slot `i` spoils a name that later cells of the course read.

    It may bind such a name on purpose, as with `data = ...`: then later cells read it before too,
    and either the course gives it the `same` meaning still, or the cell stands in for a whole one.
    """
    slot = slots[i]
    cell = mine[slot.position]
    above = [each for other in slots[: i + 1] for each in other.shown]
    below = [each for other in slots[i + 1 :] for each in other.shown]
    meant = names.needs(mine[slot.position + 1 :]) if slot.course or slot.added else set()
    if slot.course:
        above.append(slot.course)
        meant |= names.binds(slot.course)
    for name in rebound & names.needs(below):
        source = next((each for each in reversed(above) if name in names.binds(each)), cell)
        stands_in = names.binds(source, imports=False) <= names.binds(cell)
        if name not in meant or not (name in same or stands_in or slot.hidden):
            return True
    return False


def _reworks(cell: Json) -> set[str]:
    return names.needs([cell]) & names.binds(cell)


def _move_up(slots: list[Slot], i: int, mine: list[Json], before: list[meanings.Meanings]) -> bool:
    """Put a cell such as `data = data.rows(...)` before the course's cell that reworks that `data`.

    At the end of the notebook it would have no effect. It takes along copies of the cells that it
    needs, back to where the learner's `data` was what the course's cell is given.
    """
    position = slots[i].position
    cell = mine[position]
    reworking = [
        k for k in range(i + 1) for each in slots[k].shown if _reworks(each) & _reworks(cell)
    ]
    if not reworking:
        return False
    k = reworking[-1]
    shared = _reworks(slots[k].shown[0]) & _reworks(cell)
    given = meanings.seen_by([*(each for slot in slots[:k] for each in slot.running), cell])[-1]
    alike = [
        p for p in range(position + 1) if all(before[p].get(n) == given.get(n) for n in shared)
    ]
    if not alike:
        return False
    needed = _rests_on({position}, slots, mine)
    copies = [p for p in range(alike[0], position) if p in needed]
    slots[i] = Slot(slots[i].course)
    slots[k:k] = [
        *(Slot(mine=mine[p], position=p, added=True, copied=True) for p in copies),
        Slot(mine=cell, position=position, added=True, moved_up=True),
    ]
    return True


def _set_aside(slots: list[Slot], mine: list[Json], before: list[meanings.Meanings]) -> bool:
    """Set aside one cell of the learner's, if it cannot run in its place or would upset others."""
    answers = _answers(slots)
    now: meanings.Meanings = {}
    for i, slot in enumerate(slots):
        for cell in slot.shown:
            now = meanings.after(cell, now)
        if slot.mine is None or slot.set_aside:
            continue
        cell, was = slot.mine, before[slot.position]
        used = sorted(names.needs([cell]) & was.keys())
        imports = {n: was[n] for n in used if n not in now and meanings.is_import(was[n])}
        now |= imports
        then = meanings.after(cell, now)
        same = {name for name in now if now[name] == was.get(name)}
        rebound = {name for name in now if now[name] != then[name]}
        is_answer = bool(tasks.checks(cell) or names.binds(cell) & answers)
        # An answer, or a cell that the course still has, is meant for what the names are now.
        has_its_inputs = set(used) <= (set(now) if is_answer or slot.hidden else same)
        if not has_its_inputs or (not is_answer and _upsets(slots, i, mine, rebound, same)):
            if is_answer or not _move_up(slots, i, mine, before):
                slot.set_aside, slot.hidden, slot.imports = True, False, ()
            return True
        slot.imports, now = tuple(imports.values()), then
    return False


def settle(slots: list[Slot], mine: list[Json]) -> None:
    """Change the slots, one at a time, until every cell has what it needs."""
    before = meanings.seen_by(mine)
    while _bring_back(slots) or _set_aside(slots, mine, before):
        pass


def at_risk(slots: list[Slot], mine: list[Json]) -> list[str]:
    """The course's functions, and the names that they may read, that `support` binds again."""
    defining = [each for slot in slots for each in slot.shown if re.search("(?m)^def ", code(each))]
    theirs = names.needs(defining).union(*map(names.binds, defining)) - _answers(slots)
    rebound = (names.binds(mine[i], imports=False) for i in support(slots, mine))
    return sorted(theirs & set().union(*rebound))


def support(slots: list[Slot], mine: list[Json]) -> set[int]:
    """The positions of the cells that are set aside, and of all the cells that they rest on."""
    return _rests_on({slot.position for slot in slots if slot.set_aside}, slots, mine)


def _rests_on(chosen: set[int], slots: list[Slot], mine: list[Json]) -> set[int]:
    answers = _answers(slots)  # A second copy of a stub could hide the answer to it.
    wanted: set[str] = set()
    before = meanings.seen_by(mine)
    for i, cell in reversed(list(enumerate(mine))):
        if i in chosen or meanings.changed(cell, before[i]) & wanted:
            chosen.add(i)
            wanted = (wanted - names.binds(cell)) | (names.needs([cell]) - answers)
    return chosen
