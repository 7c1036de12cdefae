"""Which modules are algorithms: every public file in the package's root."""

import importlib
import inspect
import pkgutil

import cs229nb
from cs229nb import workflow

ALGORITHMS = sorted(
    module.name
    for module in pkgutil.iter_modules(cs229nb.__path__)
    if not module.ispkg and not module.name.startswith("_")
)

WORKFLOW = [f"workflow.{module.name}" for module in pkgutil.iter_modules(workflow.__path__)]


def public_functions(modules=ALGORITHMS):
    """Every public function that these modules define, by the dotted name that calls it."""
    return {
        f"{module.rpartition('.')[2]}.{name}": function
        for module in modules
        for name, function in vars(importlib.import_module(f"cs229nb.{module}")).items()
        if inspect.isfunction(function)
        and function.__module__ == f"cs229nb.{module}"
        and not name.startswith("_")
    }
