"""What is read from a notebook without running it, and what is written from the course's list."""

import random
import re
import shutil

import nbformat
import pytest
from links import Page
from nbformat.v4 import new_code_cell

from cs229nb._notebook import folders, names, tasks
from tools import contents


@pytest.mark.parametrize(
    ("source", "needs", "binds", "alters"),
    [
        ("x = x + y", "x y", "x", ""),
        ("x += 1\ndel y", "x y", "x y", ""),
        ("z = [i * k for i in r]", "k r", "z", ""),
        ("def f(a, b=b):\n    if a:\n        d = a\n    return d + e", "b e", "f", ""),
        ("def f():\n    global n\n    n = n + 1", "n", "f", "n"),
        ("if a:\n    x = 1\nprint(x)", "a print x", "x", ""),
        ("for i in r:\n    t[i].u += i", "r t", "i", "t"),
        ("x.sort(key=k)", "k x", "", "x"),
        ("rng.shuffle(x)", "rng x", "", "rng x"),
        ("import a.b, c as d", "", "a d", ""),
        ("%timeit -n 5 y = f(x)\n!ls\nf?", "f x", "y", ""),
        ("%%time\nx = y", "y", "x", ""),
        ("%%bash\nx=y", "", "", ""),
        ("%pip install a b\nfiles = !ls\nx = y", "y", "files x", ""),
        ("x = '\\d'", "", "x", ""),
        ("def broken(:", "", "", ""),
        pytest.param("x = " + " + ".join("y" * 2000), "", "", "", id="too deep"),
    ],
)
def test_names_are_found(source, needs, binds, alters):
    cell = new_code_cell(source)
    altered = {name for statement in names.statements(source) for name in statement.alters}
    found = names.needs([cell]), names.binds(cell), altered
    assert found == tuple(set(each.split()) for each in (needs, binds, alters))


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("exercises.check('a', f)\nif exercises.answer(given=1, name='b'): pass", "ab"),
        ("import cs229nb.exercises\ncs229nb.exercises.check('a', f)", "a"),
        ("from cs229nb.exercises import answer as say\nsay('a', 1)", "a"),
        ("def f(:\n\nexercises.check('a', f)", "a"),
        ("model.check('a')\ncheck('b')\n'exercises.check(\"c\", f)'\nexercises.check()", ""),
    ],
)
def test_a_tasks_call_is_found_however_it_is_spelt(source, found):
    assert [task.value for task in tasks.checks(new_code_cell(source)).values()] == list(found)


def test_the_list_has_every_notebook_and_all_that_is_written_from_it_is_fresh():
    assert sorted([folders.HOME, *folders.course()]) == sorted(folders.shipped())
    assert not list(contents.stale()), "run python tools/refresh.py"


def test_the_tables_and_the_next_links_follow_the_list(tmp_path, monkeypatch):
    course = folders.course()
    order = random.Random(0).sample(list(course), len(course))
    monkeypatch.setattr(folders, "course", lambda: {name: course[name] for name in order})
    shutil.copy(contents.PROJECT / "README.md", tmp_path)
    shutil.copytree(contents.PROJECT / "cs229nb/figures", tmp_path / "cs229nb/figures")
    root = shutil.copytree(contents.NOTEBOOKS, tmp_path / "notebooks")
    for path, content in contents.stale(tmp_path).items():
        path.write_bytes(content)

    assert not list(contents.stale(tmp_path))
    assert folders.in_order(contents.NOTEBOOKS) == [folders.HOME, *order]
    assert Page(root / folders.HOME).links[: len(order)] == order
    listed = [link for link in Page(tmp_path / "README.md").links if link.endswith(".ipynb")]
    assert listed[1:] == [f"notebooks/{name}" for name in order]
    for name, following in zip([folders.HOME, *order], [*order, folders.HOME], strict=True):
        last = nbformat.read(root / name, as_version=4).cells[-1].source
        [link] = re.findall(r"\*\*Next:\*\*.*?\]\((.*?)\)", last)
        assert ((root / name).parent / link).resolve() == root / following
