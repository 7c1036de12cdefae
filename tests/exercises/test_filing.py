"""A notebook's exercises and questions are in the module of the same name, and in its order."""

import json
import re

import pytest
from filing import module_name

from cs229nb import bundled
from cs229nb.exercises.catalogue import contents

# The notebooks of the course are numbered. start_here only borrows an exercise, to show one.
NUMBERED = sorted(bundled.folder("notebooks").glob("[!.]*/[0-9]*.ipynb"))


def set_in(notebook, call):
    """The names that a notebook's code gives to `call`, in order of first appearance."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return list(dict.fromkeys(re.findall(rf'exercises\.{call}\(\s*"(\w+)"', code)))


@pytest.mark.parametrize(("call", "title"), [("check", "EXERCISES"), ("answer", "QUESTIONS")])
def test_a_module_holds_just_what_its_notebook_sets(call, title):
    notebooks = [*NUMBERED, *bundled.folder("notebooks").glob("[ny]*.ipynb")]
    wanted = {module_name(path): names for path in notebooks if (names := set_in(path, call))}
    filed = contents.filed_under(title)
    assert {module: [task.name for task in tasks] for module, tasks in filed.items()} == wanted
    assert len(getattr(contents, title)) == sum(map(len, filed.values())), "a name is used twice"


def test_no_question_has_the_name_of_an_exercise():
    assert not contents.EXERCISES.keys() & contents.QUESTIONS.keys()
