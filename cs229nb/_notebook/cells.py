"""Notebooks and their cells, as plain JSON: nbformat would repair a learner's file as it read."""

import json
import re
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]


class Unreadable(Exception):
    """The bytes are not a notebook."""


def parse(data: bytes) -> Json:
    try:
        notebook = json.loads(data)
        sound = notebook["nbformat"] == 4 and isinstance(notebook["metadata"], dict)
        if sound and isinstance(notebook["cells"], list) and all(map(_is_sound, notebook["cells"])):
            return notebook
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise Unreadable("it cannot be read as a notebook. Rename it to get a fresh copy")


def _is_sound(cell: Json) -> bool:
    types = {"cell_type": str, "id": str, "metadata": dict, "outputs": list}
    text(cell), code(cell), kinds(cell), marks(cell)  # Each raises if what it reads is damaged.
    parts = [cell, *cell.get("outputs", [])]
    return all(isinstance(part[key], types[key]) for part in parts for key in types if key in part)


def encode(notebook: Json) -> bytes:
    """As Jupyter writes it. Half of a surrogate pair, which UTF-8 lacks, stays a JSON escape."""
    written = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{written}\n".encode(errors="backslashreplace")


def text(cell: Json) -> str:
    return "".join(cell["source"])


def code(cell: Json) -> str:
    return text(cell) if cell["cell_type"] == "code" else ""


def prose(cells: Iterable[Json]) -> str:
    return "\n\n".join(text(cell) for cell in cells if cell["cell_type"] == "markdown")


def title(cells: Iterable[Json]) -> str:
    return heading[1] if (heading := re.search("(?m)^# +(.+)", prose(cells))) else ""


def shown(output: Json) -> str:
    """An output as plain text, whether it was displayed or printed."""
    return "".join(output.get("data", {}).get("text/plain") or output.get("text", ""))


def kinds(cell: Json) -> list[str]:
    return [output["output_type"] for output in cell.get("outputs", [])]


def marks(cell: Json) -> set[str]:
    """The first character of each output, which is ✓ or ✗ for a verdict."""
    return {shown(output)[:1] for output in cell.get("outputs", [])}
