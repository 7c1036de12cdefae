"""Show the package's own functions in a notebook, so the code on the page is the code that runs."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from IPython.display import display


def listing(function: Callable[..., Any]) -> str:
    """The source of `function` as a learner would write it: no decorator, no annotations."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return text.rstrip()
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    header = f"def {definition.name}({ast.unparse(definition.args)}):"
    return "\n".join([header, *text.splitlines()[definition.body[0].lineno - 1 :]])


def show(*functions: Callable[..., Any]) -> None:
    """Display the source of each function, highlighted."""
    code = "\n\n\n".join(map(listing, functions))
    display({"text/plain": code, "text/markdown": f"```python\n{code}\n```"}, raw=True)
