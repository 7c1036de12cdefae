"""Which edition of a notebook a learner's copy began as. docs/updating.md gives the format."""

import functools
import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from cs229nb._notebook.cells import Json, text

KEY = "cs229nb"
FORMAT = 1
RELEASED = Path(__file__).with_name("released")


class LeftAlone(Exception):
    """Why a notebook is not updated, and what the learner can do about it."""


class Shipped(NamedTuple):
    """The fingerprints of a cell as the course shipped it."""

    text: str
    outputs: str


Edition = dict[str, Shipped]  # by cell id, in the notebook's order


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def fingerprint(cell: Json) -> str:
    """Of what is written in a cell. Running it changes nothing, nor do spaces at a line's end."""
    lines = [line.rstrip() for line in text(cell).strip().splitlines()]
    return digest([cell["cell_type"], lines, cell.get("attachments") or {}])


def outputs_fingerprint(cell: Json) -> str:
    return digest(cell["outputs"]) if cell.get("outputs") else ""


def describe(notebook: Json) -> list[str]:
    """An edition as it is stored: a line for each cell."""
    return [f"{c['id']}:{fingerprint(c)}:{outputs_fingerprint(c)}" for c in notebook["cells"]]


def _edition(lines: list[str]) -> Edition:
    return {key: Shipped(text, outputs) for key, text, outputs in (s.split(":") for s in lines)}


def _number(release: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", release)[:3]]


@functools.cache
def releases() -> dict[str, dict[str, list[str]]]:
    """The editions of each release's notebooks, the oldest release first."""
    paths = sorted(RELEASED.glob("*.json"), key=lambda path: _number(path.stem))
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


def stamp(name: str, shipped: Json) -> Json:
    """The metadata by which a copy of `shipped` remembers its edition."""
    release = list(releases())[-1]
    return {KEY: {"format": FORMAT, "release": release, "name": name, "cells": describe(shipped)}}


def _stamped(name: str, notebook: Json) -> Edition | None:
    try:
        record = notebook["metadata"][KEY]
        if record["format"] > FORMAT or _number(record["release"]) > _number(list(releases())[-1]):
            raise LeftAlone("it comes from a newer cs229nb than this one. Upgrade cs229nb")
        return _edition(record["cells"]) if record["name"] == name else None
    except (LookupError, TypeError, ValueError, AttributeError):
        return None


def base_of(name: str, notebook: Json, shipped: Json) -> Edition:
    """The edition in the notebook's stamp, or else the oldest of those that it is most like."""
    if stamped := _stamped(name, notebook):
        return stamped
    ids = {cell.get("id") for cell in notebook["cells"]}
    texts = set(map(fingerprint, notebook["cells"]))

    def likeness(edition: Edition) -> int:
        return sum((key in ids) + (cell.text in texts) for key, cell in edition.items())

    known = [release[name] for release in releases().values() if name in release]
    base = max(map(_edition, [*known, describe(shipped)]), key=likeness)
    if likeness(base) <= min(len(base), len(texts)) / 4:
        raise LeftAlone("it is not the course's notebook of that name. Rename it to get that one")
    return base


def is_current(base: Edition, shipped: Json) -> bool:
    """Pictures that were only drawn again are no reason to update."""
    return [cell.text for cell in base.values()] == list(map(fingerprint, shipped["cells"]))
