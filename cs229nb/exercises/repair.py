"""Point to the place in a wrong answer where one small change makes it pass.

This is an experiment, not a guess: each changed copy is run, and must pass the whole check.
"""

import ast
import contextlib
import inspect
import linecache
import time
import types
from collections.abc import Callable, Iterator

import numpy as np

from cs229nb.attempts.limits import LIBRARIES
from cs229nb.exercises import edits
from cs229nb.exercises.display import Finding
from cs229nb.exercises.trials import Function
from cs229nb.source import Definition, definition_of

_QUOTED = 60


def find(
    function: Function, passes: Callable[[Function], bool], until: float, *, vague: bool
) -> list[Finding]:
    """A finding, if an edit `passes` before `time.process_time` reaches `until`.

    Only with `vague` does it also try dropping or adding something, which may mask the slip.
    """
    if not inspect.isfunction(function) or function.__code__.co_filename.startswith(LIBRARIES):
        return []
    text = "".join(linecache.getlines(function.__code__.co_filename))
    if not (definition := definition_of(function)):
        return []
    names = {**function.__globals__, **inspect.getclosurevars(function).nonlocals, edits.NUMPY: np}
    for edit in edits.of(definition):
        if time.process_time() > until or (edit.kind == edits.EXTRA and not vague):
            break
        with _made(edit):
            changed = _compiled(function, definition, names)
        # If a copy with no edit passes too, the text is no longer this function's.
        if changed and passes(changed):
            same = _compiled(function, definition, names)
            return [_pointer(edit, text)] if same and not passes(same) else []
    return []


@contextlib.contextmanager
def _made(edit: edits.Edit) -> Iterator[None]:
    before = getattr(edit.node, edit.field)
    setattr(edit.node, edit.field, edit.value)
    for new in edit.value if isinstance(edit.value, list) else [edit.value]:
        ast.fix_missing_locations(new)
    try:
        yield
    finally:
        setattr(edit.node, edit.field, before)


def _compiled(
    function: types.FunctionType, definition: Definition, names: dict[str, object]
) -> Function | None:
    """A copy of the function as `definition` now stands, unless that is no longer Python."""
    line = ast.Expr(definition) if isinstance(definition, ast.Lambda) else definition
    try:
        module = compile(ast.Module([ast.copy_location(line, definition)], []), "<edited>", "exec")
    except (SyntaxError, ValueError):
        return None
    code = [each for each in module.co_consts if isinstance(each, types.CodeType)][-1]
    changed = types.FunctionType(code, names, argdefs=function.__defaults__)
    changed.__kwdefaults__ = function.__kwdefaults__
    return changed


def _pointer(edit: edits.Edit, text: str) -> Finding:
    place = edit.place
    line = text.splitlines()[place.lineno - 1].strip()
    code = " ".join((ast.get_source_segment(text, place) or "").split())
    if isinstance(place, ast.Name | ast.Constant):
        around = " ".join((ast.get_source_segment(text, edit.node) or "").split())
        where = f"`{code}` in `{around if code != around and 0 < len(around) < _QUOTED else line}`"
    else:
        where = f"`{code if len(code) < _QUOTED else line}`"
    return Finding(
        "", f"One small change to {where}, on line {place.lineno}, makes it right: {edit.kind}."
    )
