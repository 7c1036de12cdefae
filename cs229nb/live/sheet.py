"""A figure whose backdrop is fixed, and on which frames are drawn and wiped."""

import contextlib
import functools
import io
import textwrap
import threading
import warnings
from collections.abc import Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.transforms import Bbox

from cs229nb._errors import PlainError
from cs229nb.live.svg import Renderer

# matplotlib is not thread-safe, and JupyterLab may ask for frames on another thread than cells.
LOCK = threading.RLock()
POINTS_PER_INCH = 72
PNG_DPI = 144
CAPTION_POINTS = 11
WIDE_FONTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Nirmala UI", "FreeSerif")


@functools.cache
def font_families() -> list[str]:
    """matplotlib's own font, then any installed ones that cover other scripts."""
    return ["DejaVu Sans", *(name for name in WIDE_FONTS if name in fontManager.get_font_names())]


class _Canvas(FigureCanvasBase):
    """Has matplotlib measure text with the renderer that will draw it."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        figure.set_dpi(POINTS_PER_INCH)
        self.renderer = Renderer(*figure.bbox.size)

    def get_renderer(self) -> Renderer:
        return self.renderer


def blank_figure(width: float, height: float) -> Figure:
    """An empty figure of this size in inches. pyplot does not know of it."""
    figure = Figure((width, height), layout="constrained", facecolor="white")
    _Canvas(figure)
    return figure


class Sheet:
    """Takes what is on `figure` now as the backdrop, and stops its axes from moving."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.renderer = _Canvas(figure).renderer
        with LOCK:
            for ax in figure.axes:
                ax.autoscale_view()
                ax.set_autoscale_on(False)
            self.backdrop = self.renderer.markup([figure])
            # With any engine, even "none", savefig draws twice. None means "as rcParams say".
            figure.set_layout_engine(None)
            if figure.get_layout_engine():
                figure.set_layout_engine("none")
        self._fixed = set(self._artists())
        self._settings = self._axes_settings()

    def _artists(self) -> list[Artist]:
        return [a for parent in [*self.figure.axes, self.figure] for a in parent.get_children()]

    def _axes_settings(self) -> list[dict[str, Any]]:
        names = ("xlim", "ylim", "xlabel", "ylabel", "title")
        return [{name: getattr(ax, f"get_{name}")() for name in names} for ax in self.figure.axes]

    def added(self) -> list[Artist]:
        """What has been drawn over the backdrop, bottom first."""
        return sorted((a for a in self._artists() if a not in self._fixed), key=Artist.get_zorder)

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[None]:
        """Draw inside this block; afterwards only the backdrop is left."""
        with LOCK:
            for ax in self.figure.axes:
                ax.set_prop_cycle(None)
            try:
                yield
            finally:
                for artist in self.added():
                    artist.remove()
                for ax in self.figure.axes:
                    ax.containers.clear()

    def check_still(self) -> None:
        """Undo and refuse a change to the axes, which the backdrop would not show."""
        settings = self._axes_settings()
        if settings != self._settings:
            for ax, original in zip(self.figure.axes, self._settings, strict=False):
                ax.set(**original)
            raise PlainError(
                "draw changed the axes, their limits, labels or title. Those belong to the "
                "backdrop: set them before making the Explorer, and use ax.text for moving words."
            )

    def png(self, caption: str) -> bytes:
        """Backdrop and frame as one picture, with the caption under it."""
        for artist in self.added():
            artist.set_zorder(artist.get_zorder() + 100)  # as in the browser: frame over backdrop
        width, height = self.figure.get_size_inches()
        lines = textwrap.wrap(caption, int(width * POINTS_PER_INCH / (0.57 * CAPTION_POINTS)))
        margin = (1.35 * len(lines) + 1) * CAPTION_POINTS / POINTS_PER_INCH if lines else 0
        self.figure.text(
            0.015, -0.06 / height, "\n".join(lines), va="top", size=CAPTION_POINTS, color="0.1",
            family=font_families(), linespacing=1.3, parse_math=False,
        )  # fmt: skip
        file = io.BytesIO()
        with warnings.catch_warnings():
            # The live picture uses the browser's fonts, so a glyph missing here is no news to it.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            self.figure.savefig(
                file, format="png", backend="agg", dpi=PNG_DPI, facecolor="white",
                bbox_inches=Bbox([[0, -margin], [width, height]]), metadata={"Software": None},
            )  # fmt: skip
        return file.getvalue()
