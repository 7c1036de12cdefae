"""Show the package's own functions in a notebook, so the code on the page is the code that runs."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Callable
from typing import Any

Definition = ast.FunctionDef | ast.Lambda


def definition_of(function: Callable[..., Any]) -> Definition | None:
    """Its `def` or `lambda`, unless its file is not at hand or has two on that line."""
    code = function.__code__
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    except SyntaxError:
        return None
    found = [
        node
        for node in nodes
        if isinstance(node, Definition)
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    return found[0] if len(found) == 1 else None


def _is_input_check(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Call(func=ast.Name(id="check"))):
            return True
    return False


def listing(function: Callable[..., Any]) -> str:
    """The source of `function` as a learner would write it: no annotations, no input check."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return text.rstrip()
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    lines = text.splitlines()
    if function.__module__.startswith("cs229nb."):
        for statement in filter(_is_input_check, reversed(definition.body)):
            del lines[statement.lineno - 1 : statement.end_lineno]
    header = f"def {definition.name}({ast.unparse(definition.args)}):"
    if definition.body[0].lineno == definition.lineno:
        lines[definition.lineno - 1] = f"    {'; '.join(map(ast.unparse, definition.body))}"
        del lines[definition.lineno :]
    return "\n".join([header, *lines[definition.body[0].lineno - 1 :]])


def show(*functions: Callable[..., Any]) -> None:
    """Display the source of each function, highlighted."""
    from IPython.display import display  # `listing` works without IPython, as on a web page.

    code = "\n\n\n".join(map(listing, functions))
    display({"text/plain": code, "text/markdown": f"```python\n{code}\n```"}, raw=True)
