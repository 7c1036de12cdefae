"""Draw a figure's frames ahead of time, and pack them for the browser."""

import base64
import functools
import gzip
import itertools
import json
import math
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cs229nb.figures.marks import NOT_ATTEMPTED
from cs229nb.live.controls import Control
from cs229nb.live.scene import Scene
from tools.website import SiteError
from tools.website.thinning import thin

BYTES_PER_FRAME = 800  # a figure's allowance; one with heavier frames gets fewer of them
SEAM = re.compile(r"(?=<(?:g|text|svg|image|path style)\b)")
CURVE = re.compile(r'(?<=\dL)-?\d+ -?\d+(?: -?\d+ -?\d+){4,}(?=[A-Z"])')


@dataclass(frozen=True)
class Drawn:
    """A figure as the site shows it. Each control has only the values that were drawn."""

    controls: list[Control]
    description: dict[str, Any]
    packed: str
    draggable: bool
    thinned: bool

    @property
    def count(self) -> int:
        return math.prod(len(control.values) for control in self.controls)


def _relative(curve: re.Match[str]) -> str:
    """The same points as moves from each to the next, which gzip makes about half the size."""
    points = np.array(curve[0].split(), dtype=int).reshape(-1, 2)
    moves = " ".join(map(str, np.diff(points, axis=0).ravel().tolist()))
    return f"{points[0, 0]} {points[0, 1]}l{moves}"


def _caption(frame: dict[str, Any]) -> str:
    """The builder has only the stub, but the reader may have written the function."""
    return frame["caption"].replace(NOT_ATTEMPTED, "")


def pack(frames: list[tuple[str, str]]) -> str:
    """Frames (caption, SVG) as gzipped JSON in base64, with each distinct element stored once.

    A frame is a list of indices into `pieces`, caption first. So that gzip finds like beside like,
    pieces are grouped by their place in a frame, and indices are changes from the frame before.
    """
    cut = [[caption, *filter(None, SEAM.split(svg))] for caption, svg in frames]
    groups: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    slots = {piece: slot for frame in cut for slot, piece in enumerate(frame)}
    for piece, slot in slots.items():
        groups[slot, piece[:4] if slot else ""].append(piece)
    pieces = [piece for key in sorted(groups) for piece in groups[key]]
    index = {piece: i for i, piece in enumerate(pieces)}
    rows = [[index[piece] for piece in frame] for frame in cut]
    changes = [
        [now - before for now, before in zip(row, [*last, *[0] * len(row)], strict=False)]
        for last, row in itertools.pairwise([[], *rows])
    ]
    text = json.dumps(
        {"pieces": pieces, "changes": changes}, separators=(",", ":"), ensure_ascii=False
    )
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def draw(scene: Scene, named: set[float], budget: int) -> Drawn:
    """Every combination of the kept positions, last control fastest. Dragged values stay put."""
    shown = {name: c for name, c in scene.controls.items() if c.kind != "dragged"}
    controls = list(shown.values())

    @functools.cache
    def frame(places: tuple[int, ...]) -> tuple[str, str]:
        moved = dict(zip(shown, places, strict=True))
        position = [moved.get(*pair) for pair in zip(scene.controls, scene.start, strict=True)]
        drawn = scene.frame(position)
        if drawn["failed"]:
            values = scene.values(position)
            where = ", ".join(f"{name}={values[name]!r}" for name in shown) or "its start"
            raise SiteError(f"the figure fails at {where}. {drawn['caption']}")
        return _caption(drawn), CURVE.sub(_relative, drawn["svg"])

    # How well frames pack shows only by packing them, so the grid grows in stages.
    allowed, kept, packed = budget // 8, None, ""
    description = scene.description()
    if not description["backdrop"]:  # whole pictures, which do not pack
        allowed = min(allowed, budget * BYTES_PER_FRAME // len(description["first"]["svg"]))
    for _ in range(3):
        finer = thin(controls, named, allowed)
        if finer == kept:
            break
        kept = finer
        packed = pack([frame(places) for places in itertools.product(*kept)])
        weight = len(packed) / math.prod(map(len, kept))
        allowed = int(budget * min(1, BYTES_PER_FRAME / weight))

    offered = [
        replace(c, values=tuple(c.values[place] for place in places))
        for c, places in zip(controls, finer, strict=True)
    ]
    description["regions"] = []
    description["first"]["caption"] = _caption(description["first"])
    description["first"]["position"] = [control.position(control.start) for control in offered]
    return Drawn(offered, description, packed, bool(scene.regions), offered != controls)
