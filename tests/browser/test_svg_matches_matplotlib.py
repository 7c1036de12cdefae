"""Our SVG, painted by Chromium, against the same figure painted by matplotlib's own Agg."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter

from cs229nb.live import Explorer, blank_figure
from cs229nb.live.sheet import PNG_DPI

x = np.linspace(-1, 11, 25)
y = 5 + 4 * np.sin(x)
DRAWINGS = {
    "lines": lambda ax: ax.plot(
        x, y, "-", x, np.where(abs(x - 5) < 3, y / 2, np.nan), "--", linewidth=4
    ),
    "far lines": lambda ax: ax.plot([1, 2, 3, 9], [1, 1e12, 2, 5], linewidth=4),
    "markers": lambda ax: [ax.plot(x, y + i - 3, m, ms=11, mew=2) for i, m in enumerate("o^sx*D+")],
    "hollow": lambda ax: ax.plot(x, y, "o", ms=18, mfc="none", mew=3),
    "translucent": lambda ax: ax.plot(x / 3 + 3, y, "o", ms=40, alpha=0.4),
    "sizes": lambda ax: ax.scatter(x, y, 40 * y, "green", linewidths=0),
    "colours": lambda ax: ax.scatter(x, y, 200, x),
    "areas": lambda ax: [ax.fill_between(x, y, 3, alpha=0.5), ax.bar([2, 4], [7, 12])],
    "contours": lambda ax: ax.contourf(x, x, np.add.outer(x, y), cmap="plasma"),
    "image": lambda ax: ax.imshow(np.add.outer(x, y), extent=(1, 8, 2, 9), aspect="auto"),
    "maths": lambda ax: ax.text(5, 5, r"$\theta^T x$", size=50, ha="center", color="red"),
}


def pixels(png, size):
    image = Image.open(io.BytesIO(png)).convert("RGB").crop((0, 0, *size))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(3)), float)


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_the_browser_shows_what_matplotlib_would(browser, drawing):
    figure = blank_figure(4, 3)
    ax = figure.add_subplot(xlim=(0, 10), ylim=(0, 10))
    ax.set_axis_off()
    still = Explorer(figure, lambda: [DRAWINGS[drawing](ax), ""][1]).at()
    size = 4 * PNG_DPI, 3 * PNG_DPI
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.set_content(f'<body style="margin:0;--ink:#000;--paper:#fff">{still.svg}')
    ours, theirs = pixels(page.screenshot(), size), pixels(still.png(), size)
    page.close()
    assert theirs.min() < 150
    assert abs(ours - theirs).max() < 50
