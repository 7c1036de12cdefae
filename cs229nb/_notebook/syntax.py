"""A cell's source as plain Python."""

import ast
import functools
import re
import warnings
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_START = r"(?m)^([ \t]*(?:[\w, ]+= *)?)"
_TIMED = re.compile(rf"{_START}%(?:time|timeit|prun) +(?:-[nrp] ?\d+ +|-\w +)*")
_COMMAND = re.compile(rf"{_START}(?:%%?[A-Za-z]|!(?!=)|\?|[\w.]+\?\?? *$).*")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!(time|timeit|prun|capture)\b)")


def _body(python: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def plain(source: str) -> str:
    """Timed code runs once, and any other magic or shell command is left out. No line moves."""
    if _OTHER_LANGUAGE.match(source):
        return ""
    return source if _body(source) else _COMMAND.sub(r"\1None", _TIMED.sub(r"\1", source))


@functools.lru_cache(4096)
def block(source: str) -> list[ast.stmt]:
    """The cell's statements. It has none if it cannot be parsed."""
    return _body(source) or _body(plain(source)) or []


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, short of the insides of functions and comprehensions."""
    nodes = [node]
    while nodes:
        yield (node := nodes.pop())
        if not isinstance(node, SCOPES):
            nodes += reversed(list(ast.iter_child_nodes(node)))
