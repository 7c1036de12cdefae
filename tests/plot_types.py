"""A broad set of matplotlib's plot types, as functions of a panel that runs from 0 to 10."""

import numpy as np
from matplotlib import patheffects
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.patches import Circle, FancyBboxPatch, Wedge

x = np.linspace(-1, 11, 25)
y = 5 + 4 * np.sin(x)
z = np.add.outer(x, y)
few = np.arange(1, 10, 2)
sample = 5 + 1.5 * np.random.default_rng(0).normal(size=30)


def clipped(ax, artist):
    artist.set_clip_path(Circle((5, 5), 3, transform=ax.transData))


def ellipses(ax):
    places = {"offsets": np.column_stack([few, few]), "offset_transform": ax.transData}
    ax.add_collection(EllipseCollection(few / 2, [1] * 5, 20 * few, units="xy", **places))


def inset(ax):
    small = ax.inset_axes((0.2, 0.2, 0.6, 0.6), xticks=[], yticks=[])
    small.plot(x, y, linewidth=5)


# What an Explorer's `draw` can lay over a backdrop.
LAYERED = {
    "lines": lambda ax: ax.plot(
        x, y, "-", x, np.where(abs(x - 5) < 3, y / 2, np.nan), "--", linewidth=4
    ),
    "far lines": lambda ax: ax.plot([1, 2, 3, 9], [1, 1e12, 2, 5], linewidth=4),
    "dash offset": lambda ax: ax.plot([1, 9], [5, 5], linestyle=(2, (2, 2)), linewidth=12),
    "markers": lambda ax: [ax.plot(x, y + i - 3, m, ms=11, mew=2) for i, m in enumerate("o^sx*D+")],
    "hollow": lambda ax: ax.plot(x, y, "o", ms=18, mfc="none", mew=3),
    "half filled": lambda ax: ax.plot(few, few, "o", ms=30, fillstyle="left", mfcalt="red"),
    "lettered": lambda ax: ax.plot(few, few, marker="$B$", ms=40, linestyle="none"),
    "translucent": lambda ax: ax.plot(x / 3 + 3, y, "o", ms=40, alpha=0.4),
    "sizes": lambda ax: ax.scatter(x, y, 40 * y, "green", linewidths=0),
    "colours": lambda ax: ax.scatter(x, y, 200, x),
    "dashed rings": lambda ax: ax.scatter(few, few, 400 * few, "w", ec="r", lw=4, ls="--"),
    "ellipses": ellipses,
    "areas": lambda ax: [ax.fill_between(x, y, 3, alpha=0.5), ax.bar([2, 4], [7, 12])],
    "far fill": lambda ax: ax.fill([1, 1e4, 1e4], [1, 3e3, 1e4]),
    "hatch": lambda ax: ax.bar([3, 7], [7, 9], 3, hatch=["/", "o"], hatch_linewidth=4, fc="gold"),
    "hatch alone": lambda ax: ax.fill_between(
        x, y, hatch="x", hatch_linewidth=4, fc="none", ec="r"
    ),
    "clipped line": lambda ax: clipped(ax, *ax.plot(x, y, linewidth=9)),
    "clipped image": lambda ax: clipped(ax, ax.imshow(z, extent=(0, 10, 0, 10), aspect="auto")),
    "contours": lambda ax: ax.contourf(x, x, z, cmap="plasma"),
    "labelled contours": lambda ax: ax.clabel(ax.contour(x, x, z, 3, linewidths=4), fontsize=7),
    "image": lambda ax: ax.imshow(z, extent=(1, 8, 2, 9), aspect="auto"),
    "mesh": lambda ax: ax.pcolormesh(few, few, np.add.outer(few, few)),
    "triangles": lambda ax: ax.tripcolor(x, y, x),
    "hexagons": lambda ax: ax.hexbin(x, y, gridsize=4),
    "histogram": lambda ax: ax.hist(sample),
    "stairs": lambda ax: [ax.stairs(few, linewidth=4), ax.step(x, y, linewidth=4)],
    "stack": lambda ax: ax.stackplot(x, y / 3, y / 2),
    "stems": lambda ax: ax.stem(few, few),
    "error bars": lambda ax: ax.errorbar(few, few, 1, 0.5, capsize=8, linewidth=4),
    "violin": lambda ax: ax.violinplot(sample, [5], widths=4),
    "box": lambda ax: ax.boxplot(
        sample, positions=[5], widths=4, manage_ticks=False, patch_artist=True
    ),
    "events": lambda ax: ax.eventplot(sample, lineoffsets=5, linelengths=4, linewidths=3),
    "arrows": lambda ax: ax.quiver(few, few, few, 5 - few, width=0.03),
    "streams": lambda ax: ax.streamplot(x, x, z, z.T, density=0.3, linewidth=3),
    "spans": lambda ax: [ax.axvspan(1, 3), ax.axhline(5, lw=4), ax.axline((0, 0), slope=2, lw=4)],
    "segments": lambda ax: ax.add_collection(LineCollection([[(1, 1), (9, 4)]], linewidths=6)),
    "patches": lambda ax: [
        ax.add_patch(Wedge((3, 3), 2, 0, 250, width=1)),
        ax.add_patch(FancyBboxPatch((6, 6), 2, 2, "round")),
    ],
    "annotation": lambda ax: ax.annotate("", (2, 2), (8, 8), arrowprops={"width": 8}),
    "shadow": lambda ax: ax.plot(x, y, lw=4, path_effects=[patheffects.withStroke(linewidth=12)]),
    "inset": inset,
    "maths": lambda ax: ax.text(5, 5, r"$\theta^T x$", size=50, ha="center", color="red"),
    "typewriter": lambda ax: ax.text(1, 5, "illicit", size=25, family="monospace"),
}


def cleared(ax):
    ax.clear()
    ax.plot(x, y)


def solid(ax):
    figure = ax.figure
    ax.remove()
    figure.add_subplot(projection="3d", zlabel="height").plot_surface(*np.meshgrid(x, x), z)


# What changes the backdrop, or needs the whole figure for another reason.
WHOLE = {
    "colour bar": lambda ax: ax.figure.colorbar(ax.scatter(x, y, c=y)),
    "twin": lambda ax: ax.twinx().plot(x, -y),
    "second panel": lambda ax: ax.figure.add_subplot(222, projection="polar").plot(x, y),
    "cleared": cleared,
    "figure cleared": lambda ax: ax.figure.clear(),
    "solid": solid,
    "log scale": lambda ax: ax.semilogy(x, y),
    "square image": lambda ax: ax.imshow(z),
    "pie": lambda ax: ax.pie(few),
    "categories": lambda ax: ax.bar(["a", "b"], [3, 4]),
    "boxes": lambda ax: ax.boxplot(sample),
    "gouraud": lambda ax: ax.pcolormesh(x, x, z, shading="gouraud"),
    "filter": lambda ax: ax.plot(x, y, agg_filter=lambda image, dpi: (image, 0, 0)),
    "limits": lambda ax: ax.set_xlim(2, 3),
    "inverted": lambda ax: ax.invert_yaxis(),
    "ticks": lambda ax: ax.set_xticks([1, 7]),
    "tick format": lambda ax: ax.ticklabel_format(scilimits=(0, 0)),
    "tick count": lambda ax: ax.locator_params(nbins=2),
    "tick look": lambda ax: ax.tick_params(labelrotation=45),
    "grid": lambda ax: ax.grid(True),
    "no axis": lambda ax: ax.axis("off"),
    "title": lambda ax: ax.set_title("New", loc="right"),
    "face": lambda ax: ax.set_facecolor("pink"),
    "spine": lambda ax: ax.spines["top"].set_visible(False),
    "moved": lambda ax: ax.set_position((0.3, 0.3, 0.4, 0.4)),
    "resized": lambda ax: ax.figure.set_size_inches(5, 2),
    "new data": lambda ax: ax.lines[0].set_ydata([9, 1]),
    "line removed": lambda ax: ax.lines[0].remove(),
}
