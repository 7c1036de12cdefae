"""A figure whose backdrop is fixed, and on which frames are drawn and wiped."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure, FigureBase

from cs229nb.live.export import POINTS_PER_INCH, captioned
from cs229nb.live.guard import Snapshot, Watch
from cs229nb.live.isolation import LOCK, Managers, own_figures
from cs229nb.live.svg import NotLayered, Renderer

CHANGED = (
    "draw changed the backdrop: its axes, limits, scales, ticks, labels, or something drawn on it "
    "before. Set those before making the Explorer, and let draw only add lines, marks and text."
)
NEW_AXES = "draw added axes, as a colour bar or twinx does. Make those with the backdrop."
NO_LIMITS = "draw went outside axes that have no limits. Set xlim and ylim with the backdrop."
PYPLOT = "draw used pyplot, which draws on another figure. Write ax.plot for plt.plot, and so on."
SOLID = "An Explorer cannot draw surfaces or scattered points in 3-D."

T = TypeVar("T")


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
            self._parents = list(_parents(figure))
            self._panels = [parent for parent in self._parents if isinstance(parent, Axes)]
            self._unlimited = [(ax, side) for ax in self._panels for side in _unlimited(ax)]
            for ax in self._panels:
                ax.autoscale_view()
                ax.set_autoscale_on(False)
                ax.set_prop_cycle(None)
            self.backdrop = self.renderer.markup([figure])
            self.empty_frame = self.renderer.markup([])
            # With any engine, even "none", savefig draws twice. None means "as rcParams say".
            figure.set_layout_engine(None)
            if figure.get_layout_engine():
                figure.set_layout_engine("none")
            self._fixed = set(self._artists())
            self._axes = figure.axes
            self._containers = [len(ax.containers) for ax in self._panels]
            self._first_views = self._views()
            self._watch = Watch(figure)
            self._snapshot = Snapshot(figure)

    def export(self, added: list[Artist], kind: str, caption: str) -> bytes:
        """Backdrop and frame as one picture, with the caption under it."""
        for artist in added:
            artist.set_zorder(artist.get_zorder() + 100)  # as in the browser: frame over backdrop
        file = captioned(self.figure, caption, kind)
        self._watch.reset()  # drawing the ticks at another resolution is no change
        return file

    def lift(self, draw: Callable[[], Any], copy: Callable[[list[Artist]], T]) -> tuple[Any, T]:
        """What `draw` returns, and a copy of what it adds. Afterwards only the backdrop is left.

        A frame that would not be right over the backdrop is refused.
        """
        with LOCK:
            as_it_was = False
            try:
                result = _without_pyplot(draw)
                artists, axes = self._artists(), self.figure.axes
                added = sorted((a for a in artists if a not in self._fixed), key=Artist.get_zorder)
                removed = not self._fixed.issubset(artists)
                suspect = removed or axes != self._axes or self._watch.alarmed()
                if not set(axes).issubset(self._axes):
                    raise NotLayered(NEW_AXES)
                if any(hasattr(artist, "do_3d_projection") for artist in added):
                    raise NotLayered(SOLID)
                copied = copy(added)
                wiped = self._wipe(added)
                if suspect and self._looks_changed():
                    raise NotLayered(CHANGED)
                if self._overflows():
                    raise NotLayered(NO_LIMITS)
                as_it_was = wiped and not suspect
                return result, copied
            finally:
                if not as_it_was:
                    self._snapshot.restore()
                    self._watch.reset()

    def _artists(self) -> list[Artist]:
        return [artist for parent in self._parents for artist in parent.get_children()]

    def _views(self) -> list[Any]:
        return [
            (ax.bbox.bounds, ax.viewLim.bounds, ax.get_xscale(), ax.get_yscale())
            for ax in self._panels
        ]

    def _looks_changed(self) -> bool:
        """The watch may raise a false alarm, so the verdict is left to the picture."""
        picture = self.renderer.markup([self.figure])
        return picture != self.backdrop or self._views() != self._first_views

    def _wipe(self, added: list[Artist]) -> bool:
        """Take the frame off, which is far quicker than restoring. Did all of it come off?"""
        wiped = True
        for artist in added:
            try:
                artist.remove()
            except Exception:  # some go with their owner, as the labels of contours do
                wiped = False
        for ax, count in zip(self._panels, self._containers, strict=True):
            del ax.containers[count:]
            ax.set_prop_cycle(None)
        return wiped

    def _overflows(self) -> bool:
        """Has something been plotted beyond limits that nobody chose?"""
        spans = (ax.dataLim.get_points()[:, side] for ax, side in self._unlimited)
        return any(low < 0 or high > 1 for low, high in spans)


def _without_pyplot(draw: Callable[[], Any]) -> Any:
    opened: Managers = OrderedDict()
    try:
        with own_figures(opened, lambda *_, **__: None):
            return draw()
    finally:
        if opened:  # even after an error: `plt.colorbar()` fails on pyplot's empty figure
            raise NotLayered(PYPLOT)


def _parents(parent: Artist) -> Iterator[Artist]:
    """All that artists can be added to: panels, their insets, subfigures and the figure."""
    for child in parent.get_children():
        if isinstance(child, Axes | FigureBase):
            yield from _parents(child)
    yield parent


def _unlimited(ax: Axes) -> list[int]:
    """Which of x (0) and y (1) run from 0 to 1 only because they have neither data nor limits."""
    automatic = ax.get_autoscalex_on(), ax.get_autoscaley_on()
    empty = ~np.isfinite(ax.dataLim.get_points()).all(axis=0)
    unit = (ax.viewLim.get_points().T == [0, 1]).all(axis=1)
    return np.flatnonzero(automatic & empty & unit).tolist()
