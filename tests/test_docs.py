"""The manual's examples run, and its links lead somewhere."""

import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from links import broken_links

from cs229nb import figures

ROOT = Path(__file__).parents[1]
PAGES = [page for folder in (".", "data", "docs") for page in sorted((ROOT / folder).glob("*.md"))]
BLOCK = re.compile(r"^( *)```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def name(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    """The page's Python blocks as one script, in which each line keeps its number."""
    text = page.read_text(encoding="utf-8")
    script = ""
    for block in BLOCK.finditer(text):
        script += "\n" * (text.count("\n", 0, block.start(2)) - script.count("\n"))
        script += re.sub(f"(?m)^{block[1]}", "", block[2])
    return script


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_examples_run_in_order_in_an_empty_folder(page, tmp_path):
    script, folder = tmp_path / f"{page.name}.py", tmp_path / "empty"
    script.write_text(examples(page), encoding="utf-8")
    folder.mkdir()
    command = [sys.executable, "-X", "utf8", script]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert "Warning" not in run.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_resolve(page):
    assert broken_links(page, ROOT) == []


def test_examples_are_found_with_their_line_numbers(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\na = 1\n```\n```sh\nls\n```\n- item\n  ```python\n  b = a\n  ```\n")
    assert examples(page).splitlines() == ["", "a = 1", *[""] * 6, "b = a"]


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    good = ["#whats-new-in-f", "page.md", "page.md#whats-new-in-f", "https://example.org/x"]
    bad = ["gone.md", "#other", "page.md#other", ".."]
    page = tmp_path / "page.md"
    links = " ".join(f"[text]({link})" for link in good + bad)
    page.write_text(f"# What's new in `f`?\n\n{links} `a[0](b)` $c[0](d)$ <img src='gone.png'>")
    assert broken_links(page, tmp_path) == [*bad, "gone.png"]


def test_the_list_of_functions_names_real_calls_and_every_figure():
    page = (ROOT / "docs/functions.md").read_text(encoding="utf-8")
    calls = re.findall(r"`([a-z_]+)\.(\w+)\(([\w, ]*)\)`", page)
    for module, name, arguments in calls:
        function = getattr(importlib.import_module(f"cs229nb.{module}"), name)
        if module != "source":
            assert set(re.findall(r"\w+", arguments)) <= set(inspect.signature(function).parameters)
    assert {name for module, name, _ in calls if module == "figures"} == set(figures.__all__)
