"""A notebook's exercises and questions are in the module of the same name, and in its order."""

from pathlib import Path

import pytest
from filing import module_name

from cs229nb import bundled
from cs229nb._notebook import cells, folders, tasks
from cs229nb.exercises.catalogue import contents


def set_in(name, function):
    """The names that a notebook's code gives to `function`, in order of first appearance."""
    content = cells.parse((bundled.folder("notebooks") / name).read_bytes())["cells"]
    imported = tasks.imports(content)
    calls = [call for cell in content for call in tasks.calls(cell, imported, function)]
    return list(dict.fromkeys(call.args[0].value for call in calls))


@pytest.mark.parametrize(("call", "title"), [("check", "EXERCISES"), ("answer", "QUESTIONS")])
def test_a_module_holds_just_what_its_notebook_sets(call, title):
    wanted = {module_name(Path(n)): names for n in folders.course() if (names := set_in(n, call))}
    filed = contents.filed_under(title)
    assert {module: [task.name for task in some] for module, some in filed.items()} == wanted
    assert len(getattr(contents, title)) == sum(map(len, filed.values())), "a name is used twice"


def test_no_question_has_the_name_of_an_exercise():
    assert not contents.EXERCISES.keys() & contents.QUESTIONS.keys()
