"""`explore`: any function that plots, as a live figure. Each frame is a whole picture."""

import ast
import base64
import io
import reprlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, overload

import executing
import numpy as np
from matplotlib.figure import Figure, FigureBase
from PIL import Image

from cs229nb._types import PlainError
from cs229nb.attempts.quiet import quietly
from cs229nb.live import raster
from cs229nb.live.drawing import Still, describe
from cs229nb.live.encoding import encoded
from cs229nb.live.explorer import Explorable
from cs229nb.live.export import POINTS_PER_INCH, captioned
from cs229nb.live.isolation import OwnPyplot, rc_settings
from cs229nb.live.svg import UNITS

if TYPE_CHECKING:
    from cs229nb.live.widget import LiveFigure

LONGEST_CAPTION = 2000  # characters
SOURCE = "data:image/png;base64,"

Function = TypeVar("Function", bound=Callable[..., Any])


def _figures_in(result: Any) -> Iterator[Figure]:
    """The figures of whatever a function returned: axes, lines, a tuple of them, seaborn's grid."""
    if isinstance(result, list | tuple):
        for item in result:
            yield from _figures_in(item)
    elif isinstance(result, np.ndarray) and result.dtype == object:
        yield from _figures_in(result.tolist())
    elif isinstance(result, dict):
        yield from _figures_in(list(result.values()))
    elif isinstance(owner := getattr(result, "figure", None), FigureBase):
        yield owner.get_figure(root=True)


def _svg(width: float, height: float, png: bytes = b"") -> str:
    width, height = round(UNITS * width), round(UNITS * height)
    source = SOURCE + base64.b64encode(png).decode()
    image = f'<image width="{width}" height="{height}" href="{source}"/>' if png else ""
    return f'<svg aria-hidden="true" viewBox="0 0 {width} {height}">{image}</svg>'


class Plot(Explorable):
    """A function that draws whole figures, under the rcParams that held when it was handed in."""

    def __init__(self, plot: Callable[..., Any], controls: dict[str, Any]) -> None:
        self.draw = plot
        self.backdrop = ""
        self.pointer = {}
        self.defaults = controls
        self._settings = rc_settings()
        self._painter = raster.Painter()

    def _run(self, values: Mapping[str, Any], take: Callable[[Figure], None]) -> str:
        """Call the function, hand over each figure that it shows, and return its caption."""
        printed: list[str] = []
        shown: dict[Figure, bool] = {}  # and whether it held more than its background

        def show(figure: Figure) -> None:
            shown[figure] = len(figure.get_children()) > 1
            if shown[figure]:
                take(figure)

        pyplot = OwnPyplot(self._settings, show)
        with quietly(printed), pyplot.in_use():
            result = self.draw(**values)
            pyplot.show()
            returned = dict.fromkeys(_figures_in(result))
            # With nothing else to show, it must have redrawn a figure that was made outside.
            for figure in returned or ([] if any(shown.values()) else list(pyplot.changed)):
                if figure not in shown:
                    show(figure)
            words = "" if returned or result is None else str(result)
        return "\n".join(filter(None, ["".join(printed).strip(), words.strip()]))

    def frame(self, values: Mapping[str, Any]) -> Still:
        pictures: list[Image.Image] = []
        width, height = (POINTS_PER_INCH * side for side in self._settings["figure.figsize"])
        try:
            caption = self._run(values, lambda figure: pictures.append(self._painter.paint(figure)))
        except Exception as error:
            return Still(self, values, _svg(width, height), (width, height), describe(error), error)
        if len(caption) > LONGEST_CAPTION:
            caption = caption[:LONGEST_CAPTION] + " …"
        if not pictures:
            return Still(self, values, _svg(width, 1), (width, 1), caption)
        picture = raster.stacked(pictures)
        width, height = (POINTS_PER_INCH * side / picture.info["dpi"] for side in picture.size)
        return Still(self, values, _svg(width, height, encoded(picture)), (width, height), caption)

    def export(self, still: Still, kind: str, caption: str) -> bytes:
        """A lone figure is drawn again as vectors. A PNG, or several figures, keep their pixels."""
        files: list[bytes] = []
        if kind != "png":
            self._run(still.values, lambda f: files.append(captioned(f, caption, kind, tight=True)))
        if len(files) == 1:
            return files[0]
        with OwnPyplot(self._settings, lambda figure: None).in_use():
            width, height = np.divide(still.size, POINTS_PER_INCH)
            figure = Figure((width, height))
            figure.set_layout_engine("none")
            if pixels := still.svg.partition(SOURCE)[2].partition('"')[0]:
                ax = figure.add_axes((0, 0, 1, 1))
                ax.set_axis_off()
                picture = Image.open(io.BytesIO(base64.b64decode(pixels)))
                ax.imshow(picture, aspect="auto", origin="upper", interpolation="antialiased")
            return captioned(figure, caption, kind)


@overload
def explore(plot: Callable[..., Any], /, **controls: Any) -> "LiveFigure": ...
@overload
def explore(**controls: Any) -> Callable[[Function], Function]: ...
def explore(plot: Any = ..., /, **controls: Any) -> Any:
    """A live figure of `plot`, which is any function that one would hand to `interact`.

    `plot` draws with pyplot, or returns a Figure or an Axes. What it prints, or returns as a
    string, is the caption. Give each of its arguments a control, or a plain value to pin it:

        live.explore(plot, k=live.slider(1, 5))

    On a line of its own, or as a decorator, it shows the figure. If you keep the result, show it
    when you like: `.controls` holds its widgets by name, and `.at(k=2)` is a still.
    """
    from IPython.display import display  # These are loaded only when something moves.

    from cs229nb.live import lifetime, shorthand

    def live(function: Any) -> "LiveFigure":
        if not callable(function):
            raise PlainError(
                "live.explore takes the function itself, as in live.explore(plot, k=slider(1, 5)), "
                f"but it was given {reprlib.repr(function)}."
            )
        return Plot(function, shorthand.controls_for(function, controls)).explore()

    def decorate(function: Function) -> Function:
        display(live(function))
        return function

    if plot is ...:
        return decorate
    call = executing.Source.executing(sys._getframe(1))
    if call.decorator:
        return decorate(plot)
    figure = live(plot)
    if isinstance(getattr(call.node, "parent", None), ast.Expr):  # Nothing keeps the result.
        lifetime.show_if_unseen(figure)
    return figure
