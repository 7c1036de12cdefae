"""Which of a notebook's earlier statements a cell needs, judged by the names in them.

Running only those keeps a check quick, and keeps one broken answer from spoiling the others.
"""

import ast
from collections.abc import Iterable, Sequence

from cs229nb._notebook import syntax
from cs229nb._notebook.names import Statement

_GENERATORS = {"default_rng", "RandomState", "Random", "iter"}
_SETTINGS = {"seed", "set_printoptions", "seterr", "filterwarnings", "simplefilter"}


def _called(node: ast.AST | None) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _sets_up(statement: Statement) -> bool:
    """Does it change a library's settings, which any later code may feel?"""
    return any(_called(node) in _SETTINGS for node in syntax.in_scope(statement.node))


def needed(earlier: Sequence[Statement], names: Iterable[str]) -> list[int]:
    """The places in `earlier` of the statements on which `names` depend, in order."""
    modules, generators = set(), set()
    for statement in earlier:
        if statement.is_import:
            modules |= statement.binds
        elif _called(getattr(statement.node, "value", None)) in _GENERATORS:
            generators |= statement.binds
    # Any use of a random generator moves it on.
    changes = [s.binds | (s.alters - modules) | (s.reads & generators) for s in earlier]
    for statement, changed in zip(earlier, changes, strict=True):
        if isinstance(getattr(statement.node, "value", None), ast.Name):
            changed |= statement.reads  # After `b = a`, a change to b is one to a.
    always = list(map(_sets_up, earlier))
    wanted = {"*", *names}
    chosen: set[int] = set()
    while more := {
        place
        for place, changed in enumerate(changes)
        if place not in chosen and (always[place] or changed & wanted)
    }:
        chosen |= more
        wanted = wanted.union(*(earlier[place].reads | _named(earlier[place]) for place in more))
    return sorted(chosen)


def _named(statement: Statement) -> set[str]:
    """The second names that it gives, to a value or to a function that sets globals."""
    is_alias = isinstance(getattr(statement.node, "value", None), ast.Name)
    return statement.binds if is_alias or isinstance(statement.node, syntax.DEFINITIONS) else set()
