"""What a notebook stores for a figure, and shows wherever the figure is not live."""

import base64
import io
from typing import Any

from PIL import Image, ImageChops

from cs229nb.saving import STILL_NOTE, picture_html

CSS_PIXELS_PER_INCH = 96
UNSEEN = 12  # of 255: a larger change of colour shows as bands in a colour map

Bundle = tuple[dict[str, Any], dict[str, Any]]


def _with_palette(png: bytes) -> bytes:
    """The picture on white; in 256 colours, at a third of the size, if it then looks the same."""
    picture, file = Image.open(io.BytesIO(png)).convert("RGBA"), io.BytesIO()
    opaque = Image.new("RGB", picture.size, "white")
    opaque.paste(picture, mask=picture)
    small = opaque.quantize(method=Image.Quantize.MAXCOVERAGE)
    change = ImageChops.difference(opaque, small.convert("RGB"))
    is_alike = not any(any(band.histogram()[UNSEEN + 1 :]) for band in change.split())
    (small if is_alike else opaque).save(file, "png", dpi=picture.info.get("dpi"))
    return file.getvalue()


def still_output(png: bytes, caption: str, inches: float) -> Bundle:
    """The data and metadata of a picture this wide.

    The picture is there twice: as HTML for its alt text, and as a PNG for export to PDF.
    `saving` knows a figure by this metadata.
    """
    encoded = base64.b64encode(_with_palette(png)).decode()
    width = round(inches * CSS_PIXELS_PER_INCH)
    html = picture_html(encoded, caption, width)
    data = {"text/plain": caption, "image/png": encoded, "text/html": html}
    return data, {"image/png": {"width": width, "alt": caption}}


def live_output(widget: dict[str, Any], still: Bundle, *, moves: bool = True) -> Bundle:
    """The widget, and for wherever there is no kernel, its first frame.

    Under a figure that `moves`, a line says how to make it live.
    """
    data, metadata = still
    note = STILL_NOTE if moves else ""
    return widget | data | {"text/html": data["text/html"] + note}, metadata
