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
import zlib
from collections.abc import Iterable
from typing import Any, NoReturn, cast

import matplotlib.image
import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font, weight_dict
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, Transform
from numpy.typing import NDArray

from cs229nb._types import PlainError

UNITS = 10  # SVG units per point; y is negated, because SVG counts it downward
FAR = 1e5  # points: well off any figure, and well within what a browser can draw
NEAR = Bbox([[-FAR, -FAR], [FAR, FAR]])
HATCH = 72  # points across one tile
SCALE = np.array([UNITS, -UNITS])
CIRCLE = "M%d %da%d %d 0 1 0 0 1z"  # from its right edge, the long way round
COMMANDS = np.full(Path.CLOSEPOLY + 1, " %d %d", dtype=object)
COMMANDS[[Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4]] = [f"{c}%d %d" for c in "MLQC"]
COMMANDS[Path.CLOSEPOLY] = "Z%.0s%.0s"
ANCHORS = {"left": ("start", 0.0), "center": ("middle", 0.5), "right": ("end", 1.0)}

Colour = tuple[float, ...]


class NotLayered(PlainError):
    """Something that a frame laid over a backdrop cannot show."""

    def __str__(self) -> str:
        return f"{self.args[0]} For any plot at all, use live.explore(plot, ...)."


def _units(points: NDArray[Any]) -> NDArray[np.int64]:
    return np.rint(np.minimum(np.maximum(points, -FAR), FAR) * SCALE).astype(np.int64)


@functools.lru_cache(512)
def _template(commands: bytes) -> str:
    """A path's `d`, less its numbers. A command is written only where it changes."""
    codes = np.frombuffer(commands, Path.code_type)
    repeated = np.zeros(len(codes), bool)
    repeated[1:] = (codes[1:] == codes[:-1]) & (codes[1:] > Path.MOVETO)
    return "".join(COMMANDS[np.where(repeated & (codes < Path.CLOSEPOLY), 0, codes)])


def _outline(path: Path) -> str:
    """The `d` of a cleaned path."""
    template = _template(np.asarray(path.codes)[:-1].tobytes())
    return template % tuple(_units(np.asarray(path.vertices)[:-1]).ravel().tolist())


def _brought_near(area: Path) -> Path:
    """A cleaned area, cut to what a browser can draw. Moving far corners would tilt its sides."""
    vertices = np.asarray(area.vertices)
    if abs(vertices).max() <= FAR:
        return area
    whole = Path(vertices[:-1], np.asarray(area.codes)[:-1])
    parts = (Path(polygon).clip_to_bbox(NEAR) for polygon in whole.to_polygons())
    return Path.make_compound_path(*parts).cleaned()


def _radius(path: Path) -> float:
    """The radius of a round marker; 0 for any other shape."""
    vertices, circle = np.asarray(path.vertices), np.asarray(Path.unit_circle().vertices)
    if vertices.shape != circle.shape:
        return 0.0
    radius = -vertices[0, 1]
    return radius if abs(vertices - radius * circle).max() < 1e-9 else 0.0


def _are_scalings(matrices: NDArray[Any]) -> bool:
    """Does each of these transforms only enlarge, and by the same factor both ways?"""
    return bool((matrices[:, :2] == matrices[:, :1, :1] * np.eye(2, 3)).all())


@functools.lru_cache(256)
def _marker(vertices: bytes, codes: bytes, transform: bytes) -> tuple[int, str]:
    """A round marker's radius in units, or else any other's outline as moves from its centre."""
    path = Path(
        np.frombuffer(vertices).reshape(-1, 2),
        np.frombuffer(codes, Path.code_type) if codes else None,
    )
    matrix = np.frombuffer(transform).reshape(3, 3)
    if (radius := _radius(path)) and _are_scalings(matrix[None]):
        return round(abs(radius * matrix[0, 0]) * UNITS), ""
    shape, pen = "", np.zeros(2, int)
    for polygon in path.to_polygons(Affine2D(matrix), closed_only=False):
        corners = _units(np.asarray(polygon))
        x, y, *rest = np.diff(corners, axis=0, prepend=[pen]).ravel().tolist()
        pen = corners[-1]
        shape += f"m{x} {y} {' '.join(map(str, rest))}"
        if all(pen == corners[0]):
            shape += "z"
    return 0, shape


def shape_of(marker: Path, transform: Transform) -> tuple[int, str]:
    codes = b"" if marker.codes is None else np.asarray(marker.codes).tobytes()
    matrix = np.asarray(transform.get_matrix(), float)
    return _marker(np.asarray(marker.vertices).tobytes(), codes, matrix.tobytes())


def _defined(tag: str, attributes: str, content: str) -> tuple[str, str]:
    """A pattern or a clip, and its URL. It is named by its content, so layers never disagree."""
    name = f"{tag}{zlib.crc32((attributes + content).encode()):x}"
    return f'<{tag} id="{name}"{attributes}>{content}</{tag}>', f"url(#{name})"


@functools.lru_cache(1024)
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
        offset, *lengths = (f"{length * UNITS:.0f}" for length in dashes)
        style += "" if offset == "0" else f"stroke-dashoffset:{offset};"
        style += "stroke-dasharray:" + " ".join(lengths)
    return style


def _pen(gc: GraphicsContextBase, fill: Any) -> tuple[Colour, Colour, float, str, str, Colour]:
    """What `_style` takes. A face or an edge that would not show is empty."""
    face = () if fill is None else (*fill, 1.0)[:4]
    if face and gc.get_forced_alpha():
        face = (*face[:3], gc.get_alpha())
    edge: Any = gc.get_rgb()
    width, (offset, dashes) = gc.get_linewidth(), gc.get_dashes()
    return (
        face if face and face[3] else (),
        tuple(edge) if width and edge[3] else (),
        width,
        gc.get_capstyle(),
        gc.get_joinstyle(),
        () if dashes is None else (offset or 0, *np.asarray(dashes).tolist()),
    )


@functools.lru_cache(4096)
def _advance(character: str, bold: bool) -> float:
    """A character's width in ems. One that the font lacks is left to the browser, in one em."""
    wanted = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")
    font = get_font(findfont(wanted))
    if not font.get_char_index(ord(character)):
        return 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 65536e2


def _is_bold(font: FontProperties) -> bool:
    weight = font.get_weight()
    return (weight_dict.get(weight, 400) if isinstance(weight, str) else weight) >= 600


def _is_plain(font: FontProperties) -> bool:
    """Is this the page's font? Words in one that was asked for by name are drawn as outlines."""
    return font.get_family()[0] in ("sans-serif", "DejaVu Sans", *rcParams["font.family"])


def _box(x: float, y: float, width: float, height: float) -> list[str]:
    return [f"{value * UNITS:.0f}" for value in (x, -y - height, width, height)]


@functools.lru_cache(256)
def _window(corners: bytes) -> str:
    """The opening tag of an `<svg>` that clips to a rectangle."""
    left, right, bottom, top = np.sort(np.frombuffer(corners).reshape(2, 2).T).ravel()
    x, y, width, height = box = _box(left, bottom, right - left, top - bottom)
    return f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{" ".join(box)}">'


class Renderer(RendererBase):
    """Draws a figure of this size, in points."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.size = width, height
        self._drawn: list[tuple[tuple[str, str], str]] = []
        self._affines: dict[int, tuple[Transform, Any]] = {}

    def markup(self, artists: Iterable[Artist]) -> str:
        """The artists as one `<svg>`. Each run clipped to one panel shares an inner `<svg>`."""
        self._drawn, self._affines = [], {}
        for artist in artists:
            artist.draw(self)
        parts = []
        for (opening, closing), run in itertools.groupby(self._drawn, key=lambda drawn: drawn[0]):
            parts += [opening, *(element for _, element in run), closing]
        whole = " ".join(_box(0, 0, *self.size))
        return f'<svg aria-hidden="true" viewBox="{whole}">{"".join(parts)}</svg>'

    def affine(self, transform: Transform) -> Transform:
        """`transform.get_affine()`, worked out once a frame."""
        if id(transform) not in self._affines:
            self._affines[id(transform)] = transform, transform.get_affine().frozen()
        return self._affines[id(transform)][1]

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        box = gc.get_clip_rectangle()
        path, transform = cast(tuple[Path | None, Transform], gc.get_clip_path())
        opening = "" if box is None else _window(box.get_points().tobytes())
        closing = opening and "</svg>"
        if path is not None:
            area = _brought_near(path.cleaned(transform, remove_nans=True, curves=True))
            clip, url = _defined("clipPath", "", f'<path d="{_outline(area)}"/>')
            opening, closing = f'{opening}{clip}<g clip-path="{url}">', f"</g>{closing}"
        self._drawn.append(((opening, closing), element))

    def _hatching(self, gc: GraphicsContextBase, outline: str) -> str:
        colour = tuple(np.ravel(gc.get_hatch_color()).tolist())
        style = _style(colour, colour, gc.get_hatch_linewidth(), "projecting", "miter", ())
        lines = gc.get_hatch_path().cleaned(Affine2D().translate(0, -1).scale(HATCH), curves=True)
        top, side = round(-self.size[1] * UNITS), HATCH * UNITS
        tile = f' patternUnits="userSpaceOnUse" y="{top}" width="{side}" height="{side}"'
        pattern, url = _defined("pattern", tile, f'<path style="{style}" d="{_outline(lines)}"/>')
        return f'{pattern}<path style="fill:{url}" d="{outline}"/>'

    def draw_gouraud_triangles(self, *_: Any, **__: Any) -> NoReturn:
        raise NotLayered("An Explorer cannot draw Gouraud shading.")

    def start_filter(self) -> NoReturn:
        raise NotLayered("An Explorer cannot apply an agg_filter.")

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.size

    def get_image_magnification(self) -> float:
        return 2.0

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        hatched = gc.get_hatch()
        is_line = rgbFace is None and not hatched
        cleaned = path.cleaned(
            transform,
            remove_nans=True,
            clip=(0, 0, *self.size) if is_line else None,
            simplify=is_line and path.should_simplify,
            curves=gc.get_sketch_params() is None,
            sketch=gc.get_sketch_params(),
        )
        outline = _outline(cleaned if is_line else _brought_near(cleaned))
        pen = _pen(gc, rgbFace)
        if hatched:  # over the face, and under the edge
            self._add(gc, f'<path style="{_style(pen[0], (), *pen[2:])}" d="{outline}"/>')
            self._add(gc, self._hatching(gc, outline))
            pen = (), *pen[1:]
        self._add(gc, f'<path style="{_style(*pen)}" d="{outline}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        if gc.get_hatch():
            super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
        else:
            shape = shape_of(marker_path, marker_trans)
            self.draw_shapes(gc, shape, trans.transform(path.vertices), rgbFace)

    def draw_shapes(
        self, gc: GraphicsContextBase, shape: tuple[int, str], centres: NDArray[Any], fill: Any
    ) -> None:
        """A marker, as `shape_of` gives it, at each of these points on the page."""
        radius, outline = shape
        if not abs(centres).max(initial=0) < FAR:
            centres = centres[abs(centres).max(axis=1) < FAR]
        rows = np.rint(centres * SCALE).astype(np.int64)
        if radius:
            rows[:, 0] += radius
            outline = f"a{radius} {radius} 0 1 0 0 1z"
        self._stamp(gc, "M%d %d" + outline, rows, fill)

    def draw_path_collection(self, gc: GraphicsContextBase, *args: Any, **kwargs: Any) -> None:
        """`scatter` in one colour and many sizes is drawn at one go; the rest, path by path."""
        whole, paths, sizes, offsets, to_page, faces, edges, widths, dashes, *_ = args
        alike = len(paths) == len(faces) == len(widths) == len(dashes) == 1 and len(edges) <= 1
        plain = alike and dashes[0][1] is None and not gc.get_hatch()
        scaled = plain and len(sizes) == len(offsets) > 0 and _are_scalings(np.asarray(sizes))
        radius = scaled and (whole.get_matrix() == np.eye(3)).all() and _radius(paths[0])
        if not radius:
            super().draw_path_collection(gc, *args, **kwargs)
            return
        gc.set_linewidth(widths[0] if len(edges) else 0)
        gc.set_foreground(tuple(edges[0] if len(edges) else faces[0]))
        centres, radii = to_page.transform(offsets), radius * sizes[:, 0, 0]
        seen = (abs(centres).max(axis=1, initial=0) < FAR) & (radii * UNITS >= 1)
        radii = np.rint(radii[seen] * UNITS).astype(np.int64)
        x, y = _units(centres[seen]).T
        self._stamp(gc, CIRCLE, np.column_stack([x + radii, y, radii, radii]), faces[0])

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
        left, top, width, height = _box(x, y, im.shape[1] / zoom, im.shape[0] / zoom)
        source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
        place = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        self._add(gc, f'<image {place} href="{source}"/>')

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not _is_plain(prop):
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
        if ismath or not _is_plain(prop):
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        # The browser's font may differ in width, so hold the text by the side it is aligned on.
        side = "left" if mtext is None else "center" if angle else mtext.get_horizontalalignment()
        anchor, share = ANCHORS[side]
        along = share * self.get_text_width_height_descent(s, prop, False)[0]
        x = (x + along * math.cos(math.radians(angle))) * UNITS
        y = (y + along * math.sin(math.radians(angle))) * -UNITS
        style = _paint("fill", tuple(np.ravel(gc.get_rgb()).tolist()))
        style += f"font-size:{prop.get_size_in_points() * UNITS:.0f}px;text-anchor:{anchor};"
        if _is_bold(prop):
            style += "font-weight:bold;"
        if prop.get_style() != "normal":
            style += "font-style:italic;"
        turn = f' transform="rotate({-angle:g} {x:.0f} {y:.0f})"' if angle else ""
        place = f'x="{x:.0f}" y="{y:.0f}"'
        self._add(gc, f'<text {place} style="{style}"{turn}>{html.escape(s)}</text>')
