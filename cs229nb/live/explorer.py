"""A figure as a function from values to frames."""

import base64
import dataclasses
import inspect
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from cs229nb._errors import PlainError
from cs229nb.live.controls import Control
from cs229nb.live.sheet import Sheet

if TYPE_CHECKING:
    from cs229nb.live.widget import LiveFigure

CSS_PIXELS_PER_INCH = 96
GREEK = {"alpha": "α", "sigma": "σ", "tau": "τ", "theta": "θ", "x0": "x₀"}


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


@dataclass(frozen=True)
class Still:
    """One frame. A notebook shows it as a picture with its caption."""

    explorer: "Explorer"
    values: Mapping[str, Any]
    svg: str
    caption: str
    error: Exception | None = None

    def __repr__(self) -> str:
        return self.caption

    def png(self) -> bytes:
        with self.explorer.sheet.borrowed():
            if self.error is None:
                self.explorer.draw(**self.values)
            return self.explorer.sheet.png(self.caption)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        width = round(self.explorer.sheet.figure.get_figwidth() * CSS_PIXELS_PER_INCH)
        data = {"text/plain": self.caption, "image/png": base64.b64encode(self.png()).decode()}
        return data, {"image/png": {"width": width, "alt": self.caption}}


def describe(error: Exception) -> str:
    """An error in `draw`, as the sentence to show under the figure."""
    if isinstance(error, PlainError):
        return str(error)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__)[1:2] if frame.line]
    return f"{type(error).__name__}: {error}" + "".join(f" (in: {line})" for line in lines)


class Explorer:
    """A backdrop, and a function `draw(**values)` that adds one frame to it and returns a caption.

    `controls` are the default controls, one per argument of `draw`. `pointer` maps a panel to a
    function `(drag, values)` that returns the values which a click or drag there changes.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        pointer: Mapping[Axes, Callable[[Drag, dict[str, Any]], dict[str, Any]]] | None = None,
        **controls: Any,
    ) -> None:
        self.sheet = Sheet(figure)
        self.draw = draw
        self.pointer = dict(pointer or {})
        self.defaults = controls

    def explore(self, **controls: Any) -> "LiveFigure":
        """The live figure. A control replaces the default one; a plain value pins it."""
        from cs229nb.live.widget import LiveFigure  # ipywidgets is loaded only when something moves

        return LiveFigure(self, self.settings(controls))

    def at(self, **values: Any) -> Still:
        """One still frame. A value that is left out is its control's start."""
        settings = self.settings(values)
        still = self.frame(
            {k: v.start if isinstance(v, Control) else v for k, v in settings.items()}
        )
        if still.error:
            raise still.error
        return still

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

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.explore()._repr_mimebundle_()

    def settings(self, given: dict[str, Any]) -> dict[str, Any]:
        """A labelled control or a pinned value for each argument of `draw`, defaults first."""
        settings = self.defaults | given
        signature = inspect.signature(self.draw)
        try:
            signature.bind(**settings)
        except TypeError as error:
            names = ", ".join(self.defaults or signature.parameters) or "nothing"
            raise PlainError(f"This figure takes {names}; {error}.") from None
        for name, control in settings.items():
            if isinstance(control, Control) and not control.label:
                label = getattr(self.defaults.get(name), "label", "") or GREEK.get(name, name)
                settings[name] = dataclasses.replace(control, label=label)
        return settings
