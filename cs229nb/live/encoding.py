"""Pixels as a small PNG, quickly.

Pillow's quick palette turns white to grey and a colour map to bands, and its careful ones are slow.
"""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

PALETTE = 256
MOST_COLOURS = 4096  # with more, a palette would show
CELL = 0x00F0F0F0  # colours that agree in these bits differ by under 16 in 255


def _indexed(pixels: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]] | None:
    """A palette and each pixel's entry, if every colour can be near and the common ones exact."""
    flat = pixels.ravel()
    starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
    lengths, runs = np.diff(starts, append=len(flat)), flat[starts]
    ordered = np.sort(runs)
    colours = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if len(colours) > MOST_COLOURS:
        return None
    of_run = np.searchsorted(colours, runs)
    areas = np.bincount(of_run, lengths)
    by_area = np.argsort(-areas, kind="stable")
    _, commonest_in_cell = np.unique(colours[by_area] & CELL, return_index=True)
    if len(commonest_in_cell) > 0.75 * PALETTE:
        return None
    areas[by_area[commonest_in_cell]] = np.inf
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    palette = rgb[np.argsort(-areas, kind="stable")[:PALETTE]]
    wanted, offered = rgb.astype(np.float32), palette.astype(np.float32)
    nearest = ((offered**2).sum(axis=1) - 2 * wanted @ offered.T).argmin(axis=1).astype(np.uint8)
    return palette, np.repeat(nearest[of_run], lengths).reshape(pixels.shape)


def encoded(image: Image.Image, effort: int = 1, **options: Any) -> bytes:
    """An opaque RGBA picture as a PNG, in 256 colours if it then looks the same."""
    if indexed := _indexed(np.asarray(image).view("<u4")[..., 0]):
        palette, rows = indexed
        picture = Image.fromarray(rows)
        picture.putpalette(palette.tobytes())
    else:
        picture = image.convert("RGB")
    file = io.BytesIO()
    picture.save(file, "png", compress_level=effort, **options)
    return file.getvalue()
