"""What each name of a notebook stands for, so that two editions can be compared."""

import ast
import copy
from collections.abc import Iterable

from cs229nb._notebook import names
from cs229nb._notebook.cells import Json, code
from cs229nb.app.update.editions import digest

# For each name, the import that binds it, or a digest of all the code that its value comes from.
Meanings = dict[str, str]


def is_import(meaning: str) -> bool:
    return meaning.startswith(("import ", "from "))


def after(cell: Json, before: Meanings) -> Meanings:
    meanings = dict(before)
    for node, reads, binds, alters in names.statements(code(cell)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            alone = copy.copy(node)
            for alias in node.names:
                alone.names = [alias]
                meanings |= dict.fromkeys(names.bound_by(alias), ast.unparse(alone))
        else:
            altered = {name for name in alters & meanings.keys() if not is_import(meanings[name])}
            inputs = {name: meanings.get(name) for name in reads | altered}
            meanings |= dict.fromkeys(binds | altered, digest([ast.dump(node), inputs]))
    return meanings


def changed(cell: Json, before: Meanings) -> set[str]:
    """The names that the cell binds, or may change in place."""
    return names.binds(cell) | {name for name, _ in after(cell, before).items() - before.items()}


def seen_by(cells: Iterable[Json]) -> list[Meanings]:
    """For each cell, the meanings of the names that are bound when it starts."""
    seen: list[Meanings] = [{}]
    for cell in cells:
        seen.append(after(cell, seen[-1]))
    return seen[:-1]
