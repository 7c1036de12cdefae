"""The names that a cell reads and binds, found without running it."""

import ast
import functools
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from cs229nb._notebook.folder import TASK_CALL
from cs229nb.app.update.cells import Json, code, digest

# For each name, the import that binds it, or a digest of all the code that its value comes from.
Meanings = dict[str, str]

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_RUN_FIRST = ("generators", "iter", "value")
_MUTATORS = {"add", "append", "extend", "insert", "pop", "remove", "setdefault", "update"}
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%+\w+(?: +-\w ?\d*)* *(.*)|[!?].*|[\w.]+\?+ *)$")


class _Statement(NamedTuple):
    code: str
    reads: set[str]
    binds: set[str]


def _changed_in_place(node: ast.AST) -> str | None:
    """The x of `x += 1`, `x[0] = 1`, `x.a = 1` or `x.append(1)`."""
    match node:
        case ast.AugAssign(target=part):
            pass
        case ast.Subscript(value=part, ctx=ast.Store()) | ast.Attribute(part, ctx=ast.Store()):
            pass
        case ast.Expr(ast.Call(ast.Attribute(part, method))) if method in _MUTATORS:
            pass
        case _:
            return None
    while isinstance(part, ast.Subscript | ast.Attribute):
        part = part.value
    return part.id if isinstance(part, ast.Name) else None


def _scan(node: ast.AST, reads: set[str], binds: set[str]) -> None:
    """Add the names that `node` binds, and those that it reads before it binds them."""
    if changed := _changed_in_place(node):
        reads |= {changed} - binds
        binds.add(changed)
    match node:
        case ast.Name(name, ast.Load()):
            reads |= {name} - binds
        case ast.Name(name) | ast.arg(name):
            binds.add(name)
        case ast.alias(name, asname):
            binds.add(asname or name.partition(".")[0])
        case _ if isinstance(node, _DEFINITIONS):
            binds.add(node.name)
    inner = set(binds) if isinstance(node, _SCOPES) else binds
    for _, value in sorted(ast.iter_fields(node), key=lambda field: field[0] not in _RUN_FIRST):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                _scan(child, reads, inner)


def _statement(node: ast.stmt) -> _Statement:
    statement = _Statement(ast.unparse(node), set(), set())
    _scan(node, statement.reads, statement.binds)
    return statement


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.Import([name]) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
    return [node]


@functools.cache
def _statements(source: str) -> list[_Statement]:
    """`%time f(x)` is read as `f(x)`. Code that cannot be parsed reads and binds nothing."""
    timed = _MAGIC.sub(lambda line: line[1] + (line[2] or "pass"), source)
    for python in (source, timed, _MAGIC.sub(r"\1pass", source)):
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(python).body
            return [_statement(part) for node in body for part in _one_name_each(node)]
        except (SyntaxError, ValueError, RecursionError):
            continue
    return []


def is_import(meaning: str) -> bool:
    return meaning.startswith(("import ", "from "))


def is_task(cell: Json) -> bool:
    """Whether the cell checks an exercise or answers a question."""
    return bool(TASK_CALL.search(code(cell)))


def binds(cell: Json, imports: bool = True) -> set[str]:
    statements = (each for each in _statements(code(cell)) if imports or not is_import(each.code))
    return {name for statement in statements for name in statement.binds}


def needs(cells: Iterable[Json]) -> set[str]:
    """The names that these cells, run in order, read before they bind them."""
    needed: set[str] = set()
    bound: set[str] = set()
    for cell in cells:
        for statement in _statements(code(cell)):
            needed |= statement.reads - bound
            bound |= statement.binds
    return needed


def after(cell: Json, before: Meanings) -> Meanings:
    meanings = dict(before)
    for statement in _statements(code(cell)):
        meaning = statement.code
        if not is_import(meaning):
            meaning = digest([meaning, {name: meanings.get(name) for name in statement.reads}])
        meanings |= dict.fromkeys(statement.binds, meaning)
    return meanings


def seen_by(cells: Iterable[Json]) -> list[Meanings]:
    """For each cell, the meanings of the names that are bound when it starts."""
    seen: list[Meanings] = [{}]
    for cell in cells:
        seen.append(after(cell, seen[-1]))
    return seen[:-1]
