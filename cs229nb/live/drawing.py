"""A figure as a function from values to frames. It knows nothing of controls."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from cs229nb._errors import PlainError
from cs229nb.live.output import Bundle, still_output
from cs229nb.live.sheet import Sheet


@dataclass(frozen=True)
class Drag:
    """The pointer is at (x, y), and was pressed at `pressed`. Both are in data coordinates."""

    ax: Axes
    x: float
    y: float
    pressed: tuple[float, float]

    def nearest(self, x: ArrayLike, y: ArrayLike) -> int:
        """Which of these points lay closest on screen to where the pointer was pressed."""
        on_screen = self.ax.transData.transform
        offsets = on_screen(np.column_stack([x, y])) - on_screen(self.pressed)
        return int(np.hypot(*offsets.T).argmin())


Pointer = Mapping[Axes, Callable[[Drag, dict[str, Any]], dict[str, Any]]]


@dataclass(frozen=True)
class Still:
    """One frame. A notebook shows it as a picture with its caption."""

    drawing: "Drawing"
    values: Mapping[str, Any]
    svg: str
    caption: str
    error: Exception | None = None

    def __repr__(self) -> str:
        return self.caption

    def png(self) -> bytes:
        with self.drawing.sheet.borrowed():
            if self.error is None:
                self.drawing.draw(**self.values)
            return self.drawing.sheet.png(self.caption)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return still_output(self.png(), self.caption, self.drawing.sheet.figure.get_figwidth())


def describe(error: Exception) -> str:
    """An error in `draw`, as the sentence to show under the figure."""
    if isinstance(error, PlainError):
        return str(error)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__)[1:2] if frame.line]
    return f"{type(error).__name__}: {error}" + "".join(f" (in: {line})" for line in lines)


class Drawing:
    """A backdrop, the function that draws a frame on it, and what the pointer does there."""

    def __init__(self, figure: Figure, draw: Callable[..., str], pointer: Pointer | None) -> None:
        self.sheet = Sheet(figure)
        self.draw = draw
        self.pointer = dict(pointer or {})

    def frame(self, values: Mapping[str, Any]) -> Still:
        """The frame for these values. If drawing fails, the error becomes its caption."""
        sheet = self.sheet
        with sheet.borrowed():
            try:
                caption = self.draw(**values)
                sheet.check_still()
                return Still(self, values, sheet.renderer.markup(sheet.added()), str(caption or ""))
            except Exception as error:
                return Still(self, values, sheet.renderer.markup([]), describe(error), error)
