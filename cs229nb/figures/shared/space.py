"""Three dimensions on a flat panel: a room with a floor and named axes, seen from any side.

A point is the last axis of an array: two places on the floor, then a height. There is no
perspective, so parallel lines stay parallel and a plane seen from its edge is a line.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from cs229nb._types import Array
from cs229nb.figures import marks
from cs229nb.figures.style import DATA, FAINT, INK, PAPER, SMALL, TYPE
from cs229nb.figures.words import number, shorten
from cs229nb.live import Control, Drag, quick, slider

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
# Room for the numbers and names, as shares of the floor's radius.
LEFT, RIGHT, BELOW = 0.3, 0.15, 0.24
LETTER = 0.6 * SMALL  # points across one digit


def directions(turn: float, tilt: float) -> Array:
    """Three unit vectors at right angles: across the screen, up it, and toward the viewer."""
    a, b = math.radians(turn), math.radians(tilt)
    across, away = np.array([[math.cos(a), -math.sin(a), 0], [math.sin(a), math.cos(a), 0]])
    sky = np.array([0, 0, 1])
    up, toward = math.cos(b) * sky + math.sin(b) * away, math.sin(b) * sky - math.cos(b) * away
    return np.array([across, up, toward])


def turning(start: int) -> Control:
    """The slider that turns a room, in degrees."""
    return slider(-180, 180, start, step=5, label="turn (°)")


def tiles(mesh: Array) -> Array:
    """The four corners of each cell, given a table of points."""
    corners = [mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]]
    return np.stack(corners, axis=2).reshape(-1, 4, mesh.shape[-1])


class Room:
    """The backdrop: a panel that holds a box, however it is turned, at any of these `tilts`.

    `limits` has a (low, high) for each axis. `sides` are the box's lengths as drawn; by default
    they are those of the limits, so that angles are true. No height under `least` is numbered.
    """

    def __init__(
        self,
        ax: Axes,
        limits: ArrayLike,
        names: Sequence[str],
        tilts: Sequence[float],
        sides: ArrayLike | None = None,
        least: float = -math.inf,
    ) -> None:
        self.ax, self.limits = ax, np.array(limits, dtype=float)
        self.low, self.span = self.limits[:, 0], np.ptp(self.limits, axis=1)
        lengths = self.span if sides is None else np.asarray(sides)
        self.sides = 2 * lengths / np.hypot(*lengths[:2])  # The floor's radius is 1.
        self.names = [shorten(words, 26, names, lines=1) for words in names]
        self.ticks = list(map(self._ticks, *self.limits.T, [-math.inf, -math.inf, least]))
        angles = np.radians(tilts)
        reach = max(np.sin(angles) + np.cos(angles) * self.sides[2] / 2)
        ax.set(xlim=(-1 - LEFT, 1 + RIGHT), ylim=(-reach - BELOW, reach), aspect="equal")
        ax.set_axis_off()

    @staticmethod
    def _ticks(low: float, high: float, least: float) -> tuple[Array, list[str]]:
        """Round values along one side, as shares of it and in words."""
        values = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
        values = values[(max(low, least) <= values) & (values <= high)]
        return (values - low) / (high - low), [number(v, 4, span=high - low) for v in values]

    def spin(self, drag: Drag, values: dict[str, Any]) -> dict[str, float]:
        """For the pointer: a drag sideways turns the room."""
        turn = values["turn"] + 90 * (drag.x - drag.pressed[0])
        return {"turn": (turn + 180) % 360 - 180}

    def on_floor(self, points: ArrayLike) -> Array:
        """The places straight below these points."""
        return np.multiply(points, [1, 1, 0]) + [0, 0, self.low[2]]  # noqa: RUF005


class View:
    """One frame of a room. It draws the floor, far walls and axes, and then any marks on them."""

    def __init__(self, room: Room, turn: float, tilt: float) -> None:
        self.room, self.ax = room, room.ax
        self._axes = directions(turn, tilt)
        # The length of one typographic point, in the panel's units.
        self._point = self.ax.viewLim.width * self.ax.figure.dpi / (72 * self.ax.bbox.width)
        # The way to the viewer, in the data's units.
        self.toward = self._axes[2] * room.span / room.sides
        self._near = (self._axes[2, :2].round(9) > 0).astype(int)
        self._walls()
        self._scales()

    def flat(self, points: ArrayLike) -> Array:
        """Where these points fall on the panel."""
        return self._placed((np.asarray(points) - self.room.low) / self.room.span)

    def _placed(self, shares: ArrayLike) -> Array:
        return np.subtract(shares, 0.5) * self.room.sides @ self._axes[:2].T

    def lines(self, points: ArrayLike, color: str, **look: Any) -> None:
        """A line through the points, or one for each row of them."""
        self._stroke(self.flat(points), color, **look)

    def strokes(self, starts: ArrayLike, ends: ArrayLike, color: str, **look: Any) -> None:
        """A straight stroke from each start to its end."""
        self.lines(np.stack(np.broadcast_arrays(starts, ends), axis=-2), color, **look)

    def dots(self, points: ArrayLike, color: str, size: float, **look: Any) -> None:
        x, y = self.flat(points).T
        marks.dots(self.ax, x, y, color, size, **look)

    def faces(self, corners: ArrayLike, color: str, alpha: float, **look: Any) -> None:
        """A filled polygon, or one for each row of corners."""
        self._fill(self.flat(corners), color, alpha=alpha, **look)

    def sheet(self, outline: Array, rulings: Array, color: str, zorder: float) -> None:
        """A ruled, tinted plane, which veils whatever has a lower `zorder`."""
        self.faces(outline, PAPER, 0.45, zorder=zorder)
        self.faces(outline, color, 0.16, zorder=zorder)
        self.lines(rulings, color, linewidth=0.6, alpha=0.5, zorder=zorder)
        self.lines(outline, color, linewidth=1.5, zorder=zorder)

    def _stroke(self, points: Array, color: str, **look: Any) -> None:
        x, y = _apart(points).T
        marks.line(self.ax, x, y, color, **look)

    def _fill(self, corners: Array, color: str, **look: Any) -> None:
        quick.Area(self.ax, _apart(corners), {"facecolor": color, "linewidth": 0, **look})

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, zorder: float) -> None:
        tail, tip = self.flat(start), self.flat(end)
        along = (tip - tail) * 9 * self._point / max(math.dist(tip, tail), 9 * self._point)
        neck, barb = tip - along, 0.42 * along[::-1] * [1, -1]
        self._stroke(np.array([tail, neck]), color, linewidth=2, zorder=zorder)
        self._fill(np.array([tip, neck + barb, neck - barb]), color, zorder=zorder)

    def label(self, point: ArrayLike, words: str, color: str, away_from: ArrayLike) -> None:
        """Words beside a point, on its far side from another."""
        self._beside(self.flat(point), self.flat(point) - self.flat(away_from), words, color, TYPE)

    def _beside(self, at: Array, way: Array, words: str, color: str, size: float) -> None:
        clear = np.array([LETTER * len(words) / 2 + 8, SMALL / 2 + 8]) * self._point
        x, y = at + clear * way / (math.hypot(*way) or 1)
        marks.label(self.ax, x, y, words, color, ha="center", size=size, zorder=9)

    def _walls(self) -> None:
        """The floor with its grid, and the two far walls with a line at each height."""
        (across, _), (along, _), (heights, _) = self.room.ticks
        (x, y), (far_x, far_y) = self._near, 1 - self._near
        floor = self._placed(np.column_stack([SQUARE, np.zeros(4)]))
        self._fill(floor, INK, alpha=0.05, zorder=0)
        grid = [[(at, 0, 0), (at, 1, 0)] for at in across]
        grid += [[(0, at, 0), (1, at, 0)] for at in along]
        grid += [[(far_x, far_y, at), (x, far_y, at)] for at in (0, *heights)]
        grid += [[(far_x, far_y, at), (far_x, y, at)] for at in (0, *heights)]
        grid += [[(*at, 0), (*at, 1)] for at in ((far_x, far_y), (x, far_y), (far_x, y))]
        self._stroke(self._placed(grid), FAINT, linewidth=0.6, zorder=0.1)

    def _scales(self) -> None:
        """The axes: the floor's two near edges, and the upright at the left."""
        x, y = self._near
        first, second = self._placed([[(0, y, 0), (1, y, 0)], [(x, 0, 0), (x, 1, 0)]])
        left = min((x, 1 - y), (1 - x, y), key=lambda corner: self._placed((*corner, 0))[0])
        upright = self._placed([(*left, 0), (*left, 1)])
        self._stroke(np.array([first, second, upright]), DATA, linewidth=0.9, zorder=0.2)
        self._scale(0, first, first.mean(axis=0), taken=[])
        self._scale(1, second, second.mean(axis=0), taken=[first[x]])
        self._scale(2, upright, np.array([-1, 0]), taken=[upright[0]])

    def _scale(self, axis: int, edge: Array, outside: Array, taken: list[Array]) -> None:
        """One axis's numbers and name, on the `outside` of its edge and clear of `taken` places."""
        (start, end), (shares, numbers) = edge, self.room.ticks[axis]
        length = math.dist(start, end) / self._point
        if length < 2 * SMALL:  # seen from its end
            return
        along = (end - start) / math.dist(start, end)
        out = along[::-1] * [1, -1]
        out *= math.copysign(1, out @ outside)
        box = np.array([LETTER * max(map(len, numbers)), SMALL])
        every = math.ceil(min((box + 3) / (abs(along) + 1e-9)) * len(shares) / length)
        for share, words in zip(shares[::every], numbers[::every], strict=True):
            at = start + share * (end - start)
            if all(math.dist(at, place) > SMALL * self._point for place in taken):
                self._beside(at, out, words, DATA, SMALL - 1)
        x, y = (start + end) / 2 + out * (abs(out) @ box + 23) * self._point
        name = self.room.names[axis]
        angle = 90 - round(90 - math.degrees(math.atan2(along[1], along[0]))) % 180
        marks.label(self.ax, x, y, name, ha="center", rotation=angle if len(name) > 2 else 0)


def _apart(lines: Array) -> Array:
    """Rows of points on the panel as one row, with a gap after each."""
    gap = np.full((*lines.shape[:-2], 1, 2), np.nan)
    return np.concatenate([lines, gap], axis=-2).reshape(-1, 2)
