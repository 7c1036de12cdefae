"""The course's figures: one module per notebook, one function per figure."""

import importlib
import re
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    for path in Path(__file__).parent.glob("*.py"):
        if re.search(rf"^def {name}\(", path.read_text(encoding="utf-8"), re.MULTILINE):
            return getattr(importlib.import_module(f"{__name__}.{path.stem}"), name)
    raise AttributeError(name)
