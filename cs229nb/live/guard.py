"""Notice that a figure may have been changed, and put it back as it was.

Neither knows any of matplotlib's methods. A setter marks its artist as stale or rebinds an
attribute, and whatever it did is undone by giving every object its old attributes again.
"""

import functools
import operator
import weakref
from collections import OrderedDict, defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, FigureBase
from matplotlib.transforms import TransformNode

# What adding an artist rebinds. A name that is missing here costs time, and never a wrong frame.
BOOKKEEPING = {"_stale", "_tight", "_current_image", "ignore_existing_data_limits", "legend_"}
COLLECTIONS = {list, dict, set, OrderedDict, defaultdict}

_touched: weakref.WeakSet[Figure] = weakref.WeakSet()


class Watch:
    """Tells in microseconds that nothing on `figure` has changed. It may raise a false alarm."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._panels: list[Axes] = []
        watched: list[Any] = []

        def touch(*_: object) -> None:
            _touched.add(figure)

        for artist in figure.findobj():
            # A panel is stale whenever something is added to it, and an animated artist never.
            if isinstance(artist, Axes | FigureBase) or artist.get_animated():
                watched.append(artist)
            else:
                artist.stale_callback = touch
            if isinstance(artist, Axes):
                self._panels.append(artist)
            if isinstance(artist, Axis):
                watched += [artist.get_major_locator(), artist.get_major_formatter()]
                watched += [artist.get_minor_locator(), artist.get_minor_formatter()]
        self._readers = [
            functools.partial(operator.itemgetter(*names), vars(thing))
            for thing in watched
            if (names := vars(thing).keys() - BOOKKEEPING)
        ]
        self.reset()

    def _read(self) -> list[Any]:
        places = [ax.bbox.get_points().tobytes() for ax in self._panels]
        return [places, *(read() for read in self._readers)]

    def reset(self) -> None:
        self._seen = self._read()
        _touched.discard(self._figure)

    def alarmed(self) -> bool:
        try:
            return self._figure in _touched or self._read() != self._seen
        except (KeyError, ValueError):  # an attribute is gone, or is another array
            return True


@functools.cache
def _is_matplotlibs(kind: type) -> bool:
    homes = {base.__module__.partition(".")[0] for base in kind.__mro__}
    return "matplotlib" in homes and not issubclass(kind, dict | type)


class Snapshot:
    """The contents of every matplotlib object, list and dict that `figure` leads to."""

    def __init__(self, figure: Figure) -> None:
        self._saved: list[tuple[Any, Any]] = []
        seen: set[int] = set()
        waiting: list[Any] = [figure]
        while waiting:
            thing = waiting.pop()
            kind = type(thing)
            if not (kind in COLLECTIONS or kind is tuple or _is_matplotlibs(kind)):  # type: ignore[arg-type]
                continue
            if id(thing) in seen:
                continue
            seen.add(id(thing))
            if kind in COLLECTIONS:
                self._saved.append((thing, thing.copy()))
                waiting += thing.values() if isinstance(thing, dict) else thing
            elif kind is tuple:
                waiting += thing
            elif isinstance(thing, TransformNode):
                self._saved.append((vars(thing), vars(thing).copy()))
                for part in vars(thing).values():
                    if isinstance(part, TransformNode):
                        waiting.append(part)
                    elif isinstance(part, np.ndarray) and part.flags.writeable:
                        self._saved.append((part, part.copy()))  # limits are changed in place
            elif hasattr(thing, "__dict__"):
                waiting.append(vars(thing))

    def restore(self) -> None:
        for thing, contents in self._saved:
            if isinstance(thing, list | np.ndarray):
                thing[:] = contents
            else:
                thing.clear()
                thing.update(contents)
