"""A layered `draw` is shown, or refused in a sentence; either way later frames are unspoilt."""

import re

import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from plot_types import LAYERED, WHOLE, x, y, z

from cs229nb.figures import marks
from cs229nb.live import Explorer, blank_figure, quick
from cs229nb.live.guard import Snapshot


def explorer_of(act, **panel):
    figure = blank_figure(3, 2)
    ax = figure.add_subplot(**(panel or {"xlim": (0, 10), "ylim": (0, 10)}))
    ax.plot([0, 1], [1, 0], label="old")

    def draw(acting):
        act(ax) if acting else ax.plot([0, 1], [0, 1], "o-")
        return "Drawn."

    return Explorer(figure, draw)


def redrawn(explorer):
    return explorer.sheet.renderer.markup([explorer.sheet.figure])


def refusal(explorer):
    before, backdrop = explorer.at(acting=False), redrawn(explorer)
    still = explorer.frame({"acting": True})
    assert explorer.at(acting=False).svg == before.svg
    assert redrawn(explorer) == backdrop
    assert "live.explore" in still.caption and "Error" not in still.caption, still.caption
    return still.caption


@pytest.mark.parametrize("kind", LAYERED)
def test_what_is_drawn_is_the_same_each_time_and_leaves_nothing(kind):
    explorer = explorer_of(LAYERED[kind])
    assert explorer.at(acting=True).svg == explorer.at(acting=True).svg
    assert redrawn(explorer) == explorer.backdrop


@pytest.mark.parametrize("kind", WHOLE)
def test_what_needs_the_whole_figure_is_refused_and_undone(kind):
    refusal(explorer_of(WHOLE[kind]))


def test_a_still_after_a_refusal_is_as_before():
    explorer = explorer_of(WHOLE["log scale"])
    before = explorer.at(acting=False).png()
    refusal(explorer)
    assert explorer.at(acting=False).png() == before


def test_a_change_is_undone_when_draw_then_raises():
    explorer = explorer_of(lambda ax: [ax.set_xscale("symlog"), 1 / 0])
    assert "ZeroDivisionError" in explorer.frame({"acting": True}).caption
    assert redrawn(explorer) == explorer.backdrop


@pytest.mark.parametrize("act", [lambda ax: [plt.plot(x), plt.show()], lambda ax: plt.colorbar()])
def test_pyplot_is_refused_and_keeps_no_figure(act):
    assert "ax.plot" in refusal(explorer_of(act))
    assert not plt.get_fignums()


def test_a_pyplot_figure_that_is_closed_again_is_no_concern():
    assert explorer_of(lambda ax: [plt.plot(x), plt.close()]).at(acting=True).caption == "Drawn."


@pytest.mark.parametrize(
    "act", [lambda ax: ax.view_init(10, 80), lambda ax: ax.plot_surface(*np.meshgrid(x, x), z)]
)
def test_three_dimensions(act):
    refusal(explorer_of(act, projection="3d"))


def test_going_outside_axes_that_were_given_no_limits():
    figure = blank_figure(3, 2)
    ax = figure.subplots()
    explorer = Explorer(figure, lambda top: [ax.plot([0, 1], [0, top]), "Drawn."][1])
    with pytest.raises(ValueError, match="no limits"):
        explorer.at(top=5)
    assert explorer.at(top=0.5).caption == "Drawn."


def test_a_frame_may_lie_on_an_inset_or_a_subfigure():
    figure = blank_figure(4, 2)
    part = figure.subfigures(1, 2)[0]
    inset = part.subplots().inset_axes((0.5, 0.5, 0.4, 0.4))
    explorer = Explorer(figure, lambda: [inset.text(0, 0, "A"), part.text(0, 0, "B"), ""][2])
    assert re.findall(">(.)</text>", explorer.at().svg) == ["A", "B"]
    assert redrawn(explorer) == explorer.backdrop


def test_setting_what_is_already_so_is_no_change():
    explorer = explorer_of(lambda ax: ax.set(xlim=(0, 10), xlabel=""))
    assert explorer.at(acting=True).caption == "Drawn."


@pytest.mark.parametrize("kind", ["lines", "colours", "areas", "contours", "image", "maths"])
def test_ordinary_drawing_raises_no_alarm(kind, monkeypatch):
    """An alarm costs a redraw of the backdrop. This holds `guard.BOOKKEEPING`."""
    monkeypatch.delattr(Snapshot, "restore")
    explorer = explorer_of(lambda ax: [LAYERED[kind](ax), ax.legend()])
    explorer.at(acting=True).png()
    explorer.at(acting=True)


def test_an_area_with_very_distant_corners_keeps_its_slope():
    explorer = explorer_of(lambda ax: ax.fill([0, 1e12, 1e12], [0, 0, 1e11]))
    numbers = re.findall(r"-?\d+", re.search(' d="(.*?)"', explorer.at(acting=True).svg)[1])
    corners = np.array(numbers, float).reshape(-1, 2) / [10, -10]
    data = explorer.sheet.figure.axes[0].transData.inverted().transform(corners)
    across, up = data[data[:, 1].argmax()]
    assert up / across == pytest.approx(0.1, rel=1e-3)


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_quick_marks_give_the_markup_of_matplotlibs_own_artists(scale, monkeypatch):
    def act(ax):
        marks.line(ax, x + 2, y, "red", linestyle=(1, (2, 3)), alpha=0.5, zorder=5)
        marks.dots(ax, x + 2, y, "blue", marker="^", fillstyle="left", clip_on=False)
        marks.segments(ax, x + 2, 1, x + 2, y, "k", marker="o", markevery=(1, 3))
        marks.line(ax, x + 2, y, [0, 1, 0], drawstyle="steps-pre", marker="o", markevery=0.2)
        marks.shade(ax, x + 2, 1, y, "green")
        marks.label(ax, 3, 4, "two\nlines", ha="right", rotation=30, weight="bold")
        marks.label(ax, 0.5, 0.5, "middle", transform=ax.transAxes)
        marks.label(ax, np.nan, 4, "nowhere")

    explorer = explorer_of(act, xscale=scale, xlim=(1, 10), ylim=(0, 10))
    repeated = explorer.at(acting=True).svg
    monkeypatch.setattr(quick._Quick, "_repeatable", lambda *_: None)
    assert explorer.at(acting=True).svg == repeated


def test_a_sketched_line_wobbles():
    explorer = explorer_of(lambda ax: ax.plot([1, 9], [5, 5])[0].set_sketch_params(2))
    assert len(explorer.at(acting=True).svg) > 1000


def test_a_mark_with_no_points_keeps_its_place_among_the_elements():
    ax = Figure().add_subplot(xlim=(0, 10), ylim=(0, 10))
    explorer = Explorer(ax.figure, lambda n: marks.dots(ax, x[:n], y[:n], "red", linestyle="-"))
    tags = [re.findall(r"<\w+", explorer.at(n=n).svg) for n in (0, 9)]
    assert tags[0] == tags[1]
