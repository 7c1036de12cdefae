"""The names that code reads, binds and may change in place, found without running it."""

import ast
import functools
from collections.abc import Iterable
from typing import NamedTuple, Self

from cs229nb._notebook import syntax
from cs229nb._notebook.cells import Json, code

_RUN_FIRST = ("generators", "iter", "value", "defaults", "kw_defaults")
_MAY_NOT_RUN = ("body", "orelse", "handlers")
_CHANGE_ARGUMENTS = ("shuffle", "fill_diagonal", "copyto", "put")


class Statement(NamedTuple):
    """A top-level statement. `alters` may name a module, which no call on it really changes."""

    node: ast.stmt
    reads: set[str]
    binds: set[str]
    alters: set[str]

    @classmethod
    def of(cls, node: ast.stmt) -> Self:
        alters = _globals(node).union(*map(_altered, syntax.in_scope(node)))
        return cls(node, reads([node]), _binds([node]), alters)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def bound_by(node: ast.AST) -> set[str]:
    """What this node binds, and not those within it. `from … import *` gives "*"."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
            return {name}
        case ast.alias(name, asname):
            return {asname or name.partition(".")[0]}
    return {node.name} if isinstance(node, syntax.DEFINITIONS) else set()


def _binds(block: Iterable[ast.AST]) -> set[str]:
    return {name for each in block for node in syntax.in_scope(each) for name in bound_by(node)}


def _globals(node: ast.AST) -> set[str]:
    return {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}


def _scan(node: ast.AST, bound: set[str], read: set[str]) -> None:
    """Add to `read` what `node` may use while unbound, and to `bound` what it is sure to bind."""
    match node:
        case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(name)):
            read |= {name} - bound
    bound |= bound_by(node)
    inner = set(bound) if isinstance(node, (*syntax.SCOPES, ast.For)) else bound
    for field, value in sorted(ast.iter_fields(node), key=lambda pair: pair[0] not in _RUN_FIRST):
        known = set(inner) if field in _MAY_NOT_RUN else inner
        if isinstance(node, ast.FunctionDef) and field == "body":
            known |= _binds(value) - _globals(node)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                _scan(child, known, read)


def reads(block: Iterable[ast.stmt]) -> set[str]:
    """The names that these statements, run in order, may use before they have bound them."""
    _scan(ast.Module(list(block), []), set(), read := set[str]())
    return read


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _altered(node: ast.AST) -> set[str]:
    """A call whose result is unused is there to change something, unless it only prints."""
    match node:
        case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
            return _root(node)
        case ast.Expr(ast.Call(ast.Name("print" | "display" | "help" | "len" | "type"))):
            return set()
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method not in _CHANGE_ARGUMENTS:
            return _root(owner)
        case ast.Expr(ast.Call(function, arguments)):
            return _root(function).union(*map(_root, arguments))
    return set()


@functools.lru_cache(4096)
def statements(source: str) -> list[Statement]:
    """Code that cannot be parsed, or is nested beyond Python's limit, has none."""
    try:
        return [Statement.of(node) for node in syntax.block(source)]
    except RecursionError:
        return []


def binds(cell: Json, imports: bool = True) -> set[str]:
    chosen = (each for each in statements(code(cell)) if imports or not each.is_import)
    return {name for statement in chosen for name in statement.binds}


def needs(cells: Iterable[Json]) -> set[str]:
    """What these cells, run in order, read before they bind it."""
    return reads(statement.node for cell in cells for statement in statements(code(cell)))
