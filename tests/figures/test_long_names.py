"""Long names and many classes leave the panels their size, and can still be read and told apart."""

import inspect
import itertools

import numpy as np
import pytest

from cs229nb import figures
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures.words import shorten

EVERY = [getattr(figures, name) for name in figures.__all__]
TAKING_DATA = [figure for figure in EVERY if "data" in inspect.signature(figure).parameters]
START = "Patient was seen by the cardiology team of the county hospital, sent home, and then"
NAMES = {
    "short": lambda j: f"c{j}",
    "readmitted": lambda j: f"Not readmitted within {30 + j} days",
    "alike": lambda j: f"{START} group {j} WAS READMITTED WITHIN THIRTY DAYS OF LEAVING THE WARD",
}


def table(names, classes, columns=3):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(120, columns))
    y = x[:, 0] + rng.normal(size=120)
    if classes:
        y = y.argsort().argsort() * classes // 120
    words = list(map(NAMES[names], range(50)))
    return Dataset(x, y, words[:columns], words[9], words[10 : 10 + classes] or None)


def drawn(figure, *args):
    try:
        return figure(*args).sheet.figure
    except PlainError:
        return None


def tick_labels(axis):
    low, high = sorted(axis.get_view_interval())
    ticks = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
    return [tick.label1 for tick in ticks if tick.label1.get_visible() and tick.label1.get_text()]


def holds(figure, plain, least=0.87):
    for ax, usual in zip(figure.axes, plain.axes, strict=True):
        assert (ax.bbox.size >= least * usual.bbox.size).all(), ax.bbox.size / usual.bbox.size
    keys = [*figure.legends, *filter(None, (ax.get_legend() for ax in figure.axes))]
    groups = [key.get_texts() for key in keys]
    groups += [tick_labels(ax.yaxis) for ax in figure.axes]
    groups += [[ax.xaxis.label, ax.yaxis.label] for ax in figure.axes]
    groups = [[text for text in group if text.get_text()] for group in groups]
    for group in groups:
        assert len({text.get_text() for text in group}) == len(group)
    boxes = [(text, text.get_window_extent().padded(-1)) for group in groups for text in group]
    for text, box in boxes:
        assert figure.bbox.count_contains(box.corners()) == 4, text
    for (one, here), (other, there) in itertools.combinations(boxes, 2):
        assert not here.overlaps(there), (one, other)


@pytest.mark.parametrize("figure", TAKING_DATA)
def test_long_names_of_columns_and_classes(figure):
    for classes in (0, 2, 3):
        if plain := drawn(figure, table("short", classes)):
            for names in ("readmitted", "alike"):
                holds(drawn(figure, table(names, classes)), plain)


@pytest.mark.parametrize("classes", [0, 2])
def test_each_of_six_columns_keeps_a_name_of_its_own(classes):
    plain, long = (drawn(figures.each_column, table(n, classes, 6)) for n in ("short", "alike"))
    holds(long, plain)
    assert len({ax.get_xlabel() for ax in long.axes}) == 6


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("figure", [figures.scatter, figures.each_column])
def test_many_classes(figure, columns):
    many = figure(table("readmitted", 30, columns))
    holds(many.sheet.figure, drawn(figure, table("short", 3, columns)))
    which = "3 commonest" if figure is figures.each_column else "first 3"
    assert f"{which} of the 30 classes" in many.at().caption


def test_long_names_of_curves():
    def scatter(names):
        return drawn(
            figures.scatter, table(names, 2, 1), {NAMES[names](j): np.sin for j in range(4)}
        )

    holds(scatter("alike"), scatter("short"))


def test_many_candidates_with_long_names():
    def contest(words):
        data = table("short", 0)
        predictions = {name: data.y + 1 + j / 9 for j, name in enumerate(words)}
        return drawn(figures.contest, predictions, predictions, data, words[0])

    usual = contest([f"polynomial of degree {j}" for j in range(10)])
    holds(contest(list(map(NAMES["alike"], range(40)))), usual)


@pytest.mark.parametrize("joint", [" ", "_", ""])
@pytest.mark.parametrize("lines", [1, 2])
def test_shortened_names_differ_wherever_the_names_do(joint, lines):
    endings = ["", "a", "b", f"a {START} x", f"a {START} y"]
    names = [f"{START} {ending}".strip().replace(" ", joint) for ending in endings]
    short = [shorten(words, 16, names, lines) for words in names]
    assert len(set(short)) == len(names)
    assert max(len(line) for words in short for line in words.splitlines()) <= 16


@pytest.mark.parametrize("reach", [(-1.2, 1.2), (-2.9, 3.3), (-0.7, 1.6), (-7, 9), (-14, 6)])
def test_a_narrow_panel_labels_more_than_zero(reach):
    x = 1e4 * np.linspace(*reach, 40)
    for ax in drawn(figures.each_column, Dataset(np.column_stack([x] * 3), 30 * x)).axes:
        assert {text.get_text() for text in tick_labels(ax.xaxis)} - {"0"}
