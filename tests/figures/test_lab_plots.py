"""The plots that the labs draw in ordinary matplotlib, once they are solved."""

from unittest import mock

import pytest
from labs import run, solved_code
from matplotlib.pyplot import gca

from cs229nb import bundled


@pytest.mark.parametrize("lab", ["lecture2/4_lab", "lecture3/7_lab", "evaluation/4_lab"])
def test_every_plot_has_a_legend(lab):
    drawn = set()

    def spy():
        drawn.add(ax := gca())
        return ax

    with mock.patch("matplotlib.pyplot.gca", spy):
        run(solved_code(bundled.folder("notebooks") / f"{lab}.ipynb"))
    assert drawn
    assert [ax for ax in drawn if not ax.get_legend()] == []
