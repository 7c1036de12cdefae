"""A still as a file, for slides and exams."""

import io
import xml.etree.ElementTree as ET

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from cs229nb import datasets, figures
from cs229nb._types import PlainError
from cs229nb.live.plot import Plot


def wave(k):
    plt.plot(np.sin(k * np.arange(9)))
    plt.xlabel("time")
    return "The answer is secret."


def two_waves(k):
    wave(k)
    plt.figure()
    return wave(2 * k)


@pytest.fixture(scope="module", params=["layered", wave, two_waves])
def still(request):
    if request.param == "layered":
        return figures.local_fit(datasets.load("motorcycle")).at(tau=0.3, x0=33)
    return Plot(request.param, {}).at(k=2)


@pytest.mark.parametrize(
    ("name", "start"), [("a.pdf", b"%PDF"), ("a.SVG", b"<?xml"), ("a.png", b"\x89PNG")]
)
def test_the_name_sets_the_format_and_later_frames_are_unharmed(still, tmp_path, name, start):
    before = still.png()
    still.save(str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)
    again = still.drawing.at(**still.values)
    assert (again.svg, again.png()) == (still.svg, before)


def test_without_its_caption_a_file_holds_no_trace_of_it(still, tmp_path):
    words = " ".join(still.caption.split()[:4])
    for caption in (True, False):
        still.save(tmp_path / "exam.svg", caption=caption)
        text = (tmp_path / "exam.svg").read_text(encoding="utf-8")
        assert (words in text) == caption
        images = ET.fromstring(text).findall(".//{*}image")
        assert bool(images) == (still.drawing.draw is two_waves)


def test_without_its_caption_the_picture_is_the_same_but_shorter(still, tmp_path):
    still.save(tmp_path / "exam.png", caption=False)
    files = tmp_path / "exam.png", io.BytesIO(still.png())
    bare, captioned = (np.asarray(Image.open(file), dtype=float) for file in files)
    assert len(bare) < len(captioned) - 20
    assert abs(bare - captioned[: len(bare)]).mean() < 4  # It may sit a part of a pixel higher.


@pytest.mark.parametrize(("name", "words"), [("a.doc", ".pdf, .svg"), ("no/a.pdf", "no folder")])
def test_a_bad_name_gets_a_sentence_and_writes_nothing(still, tmp_path, name, words):
    with pytest.raises(PlainError, match=words):
        still.save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
