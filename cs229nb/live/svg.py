"""A matplotlib renderer that writes small, theme-aware SVG.

matplotlib's own SVG backend writes an element, an id and a style for every marker, and the browser
pays for each on every frame. Here like markers share one path, coordinates are short integers, and
greys are mixed from the page's ink and paper, so that one frame suits a light and a dark theme.
"""

import base64
import functools
import html
import io
import itertools
import math
from collections.abc import Iterable
from typing import Any

import matplotlib.image
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform
from numpy.typing import NDArray

UNITS = 10  # SVG units per point; y is negated, because SVG counts it downward
FAR = 1e5  # points: well off any figure, and well within what a browser can draw
SCALE = np.array([UNITS, -UNITS])
CIRCLE = "M%d %da%d %d 0 1 0 0 1z"  # from its right edge, the long way round
COMMANDS = np.full(Path.CLOSEPOLY + 1, " %d %d", dtype=object)
COMMANDS[[Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4]] = [f"{c}%d %d" for c in "MLQC"]
COMMANDS[Path.CLOSEPOLY] = "Z%.0s%.0s"
ANCHORS = {"left": ("start", 0.0), "center": ("middle", 0.5), "right": ("end", 1.0)}

Colour = tuple[float, ...]


def _units(points: NDArray[Any]) -> NDArray[np.int64]:
    return np.rint(points.clip(-FAR, FAR) * SCALE).astype(np.int64)


def _outline(path: Path) -> str:
    """The `d` of a cleaned path. A command is written only where it changes."""
    codes = np.asarray(path.codes)[:-1]
    repeated = np.zeros(len(codes), bool)
    repeated[1:] = (codes[1:] == codes[:-1]) & (codes[1:] > Path.MOVETO)
    template = "".join(COMMANDS[np.where(repeated & (codes < Path.CLOSEPOLY), 0, codes)])
    return template % tuple(_units(np.asarray(path.vertices)[:-1]).ravel().tolist())


def _radius(path: Path) -> float:
    """The radius of a round marker; 0 for any other shape."""
    vertices, circle = np.asarray(path.vertices), np.asarray(Path.unit_circle().vertices)
    if vertices.shape != circle.shape:
        return 0.0
    radius = -vertices[0, 1]
    return radius if abs(vertices - radius * circle).max() < 1e-9 else 0.0


def _paint(part: str, colour: Colour) -> str:
    red, green, blue = (round(255 * channel) for channel in colour[:3])
    paint = f"#{red:02x}{green:02x}{blue:02x}"
    if red == green == blue:
        paint = f"color-mix(in srgb,var(--paper) {red / 255:.0%},var(--ink))"
    return f"{part}:{paint};" + (f"{part}-opacity:{colour[3]:.3g};" if colour[3] < 1 else "")


@functools.lru_cache(1024)
def _style(face: Colour, edge: Colour, width: float, cap: str, join: str, dashes: Colour) -> str:
    style = _paint("fill", face) if face else "fill:none;"
    if edge:
        style += f"{_paint('stroke', edge)}stroke-width:{width * UNITS:.3g};"
        style += f"stroke-linecap:{cap.replace('projecting', 'square')};stroke-linejoin:{join};"
    if edge and dashes:
        style += "stroke-dasharray:" + " ".join(f"{dash * UNITS:.0f}" for dash in dashes)
    return style


def _pen(gc: GraphicsContextBase, fill: Any) -> tuple[Colour, Colour, float, str, str, Colour]:
    """What `_style` takes. A face or an edge that would not show is empty."""
    face = () if fill is None else (*fill, 1.0)[:4]
    if face and gc.get_forced_alpha():
        face = (*face[:3], gc.get_alpha())
    edge: Any = gc.get_rgb()
    width, dashes = gc.get_linewidth(), gc.get_dashes()[1]
    return (
        face if face and face[3] else (),
        tuple(edge) if width and edge[3] else (),
        width,
        gc.get_capstyle(),
        gc.get_joinstyle(),
        () if dashes is None else tuple(np.asarray(dashes).tolist()),
    )


@functools.lru_cache(4096)
def _advance(character: str, bold: bool) -> float:
    """A character's width in ems. One that the font lacks is left to the browser, in one em."""
    font = get_font(
        findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal"))
    )
    if not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 65536e2


def _is_bold(font: FontProperties) -> bool:
    return font.get_weight() in ("bold", "semibold", 600, 700)


class Renderer(RendererBase):
    """Draws a figure of this size, in points."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.size = width, height
        self._drawn: list[tuple[tuple[float, ...], str]] = []

    def markup(self, artists: Iterable[Artist]) -> str:
        """The artists as one `<svg>`. Each run clipped to one panel shares an inner `<svg>`."""
        self._drawn = []
        for artist in artists:
            artist.draw(self)
        parts = []
        for clip, run in itertools.groupby(self._drawn, key=lambda drawn: drawn[0]):
            elements = "".join(element for _, element in run)
            if clip:
                x, y, width, height = box = self._box(*clip)
                place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
                elements = f'<svg {place} viewBox="{" ".join(box)}">{elements}</svg>'
            parts.append(elements)
        whole = " ".join(self._box(0, 0, *self.size))
        return f'<svg aria-hidden="true" viewBox="{whole}">{"".join(parts)}</svg>'

    @staticmethod
    def _box(x: float, y: float, width: float, height: float) -> list[str]:
        return [f"{value * UNITS:.0f}" for value in (x, -y - height, width, height)]

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        clip = gc.get_clip_rectangle()
        self._drawn.append((() if clip is None else clip.bounds, element))

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.size

    def get_image_magnification(self) -> float:
        return 2.0

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        is_line = rgbFace is None
        cleaned = path.cleaned(
            transform,
            remove_nans=True,
            clip=(0, 0, *self.size) if is_line else None,
            simplify=is_line and path.should_simplify,
            curves=True,
        )
        if outline := _outline(cleaned):
            self._add(gc, f'<path style="{_style(*_pen(gc, rgbFace))}" d="{outline}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        centres = trans.transform(path.vertices)
        matrix = marker_trans.get_matrix()
        if radius := _radius(marker_path):
            radii = np.full(len(centres), radius * math.hypot(*matrix[:2, 0]))
            self._draw_circles(gc, centres, radii, rgbFace)
            return
        shape, pen = "", np.zeros(2, int)
        for polygon in marker_path.to_polygons(marker_trans, closed_only=False):
            corners = _units(np.asarray(polygon))
            x, y, *rest = np.diff(corners, axis=0, prepend=[pen]).ravel().tolist()
            pen = corners[-1]
            shape += f"m{x} {y} {' '.join(map(str, rest))}"
            if all(pen == corners[0]):
                shape += "z"
        centres = _units(centres[abs(centres).max(axis=1, initial=0) < FAR])
        self._stamp(gc, "M%d %d" + shape, centres, rgbFace)

    def draw_path_collection(self, gc: GraphicsContextBase, *args: Any, **kwargs: Any) -> None:
        """`scatter` in one colour and many sizes is drawn at one go; the rest, path by path."""
        _, paths, sizes, offsets, to_page, faces, edges, widths, *_ = args
        alike = len(paths) == len(faces) == len(widths) == 1 and len(edges) <= 1
        if not (alike and len(sizes) == len(offsets) and (radius := _radius(paths[0]))):
            super().draw_path_collection(gc, *args, **kwargs)
            return
        gc.set_linewidth(widths[0] if len(edges) else 0)
        gc.set_foreground(tuple(edges[0] if len(edges) else faces[0]))
        self._draw_circles(gc, to_page.transform(offsets), radius * sizes[:, 0, 0], faces[0])

    def _draw_circles(
        self, gc: GraphicsContextBase, centres: NDArray[Any], radii: NDArray[Any], fill: Any
    ) -> None:
        seen = (abs(centres).max(axis=1, initial=0) < FAR) & (radii * UNITS >= 1)
        radius = np.rint(radii[seen] * UNITS).astype(np.int64)
        x, y = _units(centres[seen]).T
        self._stamp(gc, CIRCLE, np.column_stack([x + radius, y, radius, radius]), fill)

    def _stamp(self, gc: GraphicsContextBase, shape: str, rows: NDArray[Any], fill: Any) -> None:
        """One shape per row. They share a path, unless their overlaps are meant to show."""
        pen = _pen(gc, fill)
        colours = {colour for colour in pen[:2] if colour}
        solid = len(colours) == 1 and colours.pop()[3] == 1
        template = ("" if solid else '"/><path d="').join([shape] * len(rows))
        outlines = template % tuple(rows.ravel().tolist())
        self._add(gc, f'<g style="{_style(*pen)}"><path d="{outlines}"/></g>')

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: Any, *_: Any) -> None:
        png = io.BytesIO()
        matplotlib.image.imsave(png, np.ascontiguousarray(im[::-1]))
        zoom = self.get_image_magnification()
        left, top, width, height = self._box(x, y, im.shape[1] / zoom, im.shape[0] / zoom)
        source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        place = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        self._add(gc, f'<image {place} href="{source}"/>')

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        size, bold = prop.get_size_in_points(), _is_bold(prop)
        return size * sum(_advance(character, bold) for character in s), size * 0.97, size * 0.21

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        # The browser's font may differ in width, so hold the text by the side it is aligned on.
        side = "left" if mtext is None else "center" if angle else mtext.get_horizontalalignment()
        anchor, share = ANCHORS[side]
        along = share * self.get_text_width_height_descent(s, prop, False)[0]
        x = (x + along * math.cos(math.radians(angle))) * UNITS
        y = (y + along * math.sin(math.radians(angle))) * -UNITS
        style = _paint("fill", tuple(np.ravel(gc.get_rgb())))
        style += f"font-size:{prop.get_size_in_points() * UNITS:.0f}px;text-anchor:{anchor};"
        if _is_bold(prop):
            style += "font-weight:bold;"
        if prop.get_style() != "normal":
            style += "font-style:italic;"
        turn = f' transform="rotate({-angle:g} {x:.0f} {y:.0f})"' if angle else ""
        self._add(
            gc, f'<text x="{x:.0f}" y="{y:.0f}" style="{style}"{turn}>{html.escape(s)}</text>'
        )
