"""Where a notebook calls the functions of `exercises`, however it spells them."""

import ast
from collections.abc import Iterable, Iterator

from cs229nb._notebook import syntax
from cs229nb._notebook.cells import Json, code

PACKAGE = "cs229nb.exercises"


def imports(cells: Iterable[Json]) -> dict[str, str]:
    """Each name that the cells import, and what it stands for in full."""
    found = {"exercises": PACKAGE}
    for node in (node for cell in cells for node in syntax.block(code(cell))):
        if isinstance(node, ast.ImportFrom):
            found |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Import):
            found |= {each.asname: each.name for each in node.names if each.asname}
    return found


def calls(cell: Json, imported: dict[str, str], *functions: str) -> Iterator[ast.Call]:
    """The cell's calls of these functions. If it is half written, those on a line of their own."""
    lines = (node for line in code(cell).splitlines() for node in syntax.block(line))
    for statement in syntax.block(code(cell)) or lines:
        for node in syntax.in_scope(statement):
            match node:
                case ast.Call(ast.Name() | ast.Attribute(ast.Name() | ast.Attribute(ast.Name()))):
                    first, dot, rest = ast.unparse(node.func).partition(".")
                    home, _, name = f"{imported.get(first, first)}{dot}{rest}".rpartition(".")
                    if home == PACKAGE and name in functions:
                        yield node


def checks(cell: Json, imported: dict[str, str] | None = None) -> dict[ast.Call, ast.expr]:
    """Its calls of `check` and `answer`, each with the argument that names the task."""
    return {
        call: named[0]
        for call in calls(cell, imported or imports([cell]), "check", "answer")
        if (named := [*call.args, *(each.value for each in call.keywords if each.arg == "name")])
    }
