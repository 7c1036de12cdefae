"""What an instructor may put in a notebook, and the course does not."""

import base64
import re
from pathlib import PurePosixPath

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.website import SiteError, course
from tools.website.runtime import Runtime

pytest.importorskip("math_core", reason="math-core is not on conda-forge (pip install math-core)")

from tools.website.page import Page

PYTHON = Runtime({}, dict.fromkeys(["supplies", "package"], PurePosixPath("python")))


def build(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "own.ipynb")
    chapters = course.chapters(folder)
    files = Page(chapters[0], chapters, [], PYTHON).files()
    return files[chapters[0].page].decode(), files


def test_pictures_in_files_and_pasted_ones_are_published(tmp_path):
    (tmp_path / "a b.png").write_bytes(b"from a file")
    cell = new_markdown_cell("![a](a%20b.png) <img width=9 src='a b.png'> ![c](attachment:c.png)")
    cell.attachments = {"c.png": {"image/png": base64.b64encode(b"pasted").decode()}}
    page, files = build(tmp_path, cell)
    sources = re.findall(r'src="(figures/.*?)"', page)
    assert [files[PurePosixPath(s)] for s in sources] == [b"from a file", b"from a file", b"pasted"]


@pytest.mark.parametrize("source", ["gone.png", "attachment:gone.png"])
def test_a_missing_picture_is_named(tmp_path, source):
    with pytest.raises(SiteError, match=r"cell 0: the picture gone\.png is missing"):
        build(tmp_path, new_markdown_cell(f"![a]({source})"))


def test_a_bare_environment_is_maths_and_prices_are_not(tmp_path):
    text = "From $5 to $20.\n\n\\begin{align}a &= b \\\\ c &= d\\end{align}"
    page, _ = build(tmp_path, new_markdown_cell(text))
    assert "From $5 to $20." in page and "<mtable" in page and "\\begin" not in page


@pytest.mark.parametrize(
    ("makes_y", "is_checked"),
    [
        ("import scipy\ny = np.array([1.0, 2, 6])", True),
        ("y = np.loadtxt('marks.csv')", False),
        ("from scipy import special\ny = special.expit([1.0, 2, 6])", False),
    ],
)
def test_a_task_that_needs_a_file_or_another_library_says_so(tmp_path, makes_y, is_checked):
    (tmp_path / "marks.csv").write_text("1\n2\n6\n")
    cells = [
        f"import numpy as np\nfrom cs229nb import exercises\n{makes_y}",
        "total = exercises.Exercise('total', lambda y: y.sum(), cases=[(y,)])",
        "def my_total(y):\n    raise NotImplementedError\n\nexercises.check(total, my_total)",
    ]
    page, _ = build(tmp_path, *map(new_code_cell, cells))
    assert ("<textarea" in page) == is_checked == ("needs the notebook in JupyterLab" not in page)
