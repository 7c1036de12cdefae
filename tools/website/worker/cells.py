"""Parse a cell, and put its lines where tracebacks and the checker find them."""

import ast
import linecache

from cs229nb._notebook import syntax


def parse(source: str, name: str) -> ast.Module:
    """The cell's statements, to be compiled under the file name `name`."""
    source = syntax.plain(source)
    tree = ast.parse(source, name)
    linecache.cache[name] = len(source), None, f"{source}\n".splitlines(keepends=True), name
    return tree
