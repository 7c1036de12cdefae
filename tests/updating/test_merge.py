"""Each kind of edit by a learner, against each kind of change by the course, in tiny notebooks."""

import json
from types import SimpleNamespace

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cs229nb._notebook import cells
from cs229nb.app.update import editions
from cs229nb.app.update.merge import TAG, merge

STUB = 'def f():\n    {}\n\n\nexercises.check("f", f)'
ANSWER = STUB.format("return 7")
OLD_STUB, NEW_STUB = STUB.format("return None"), STUB.format('"Seven."')


def cell(key, source, **more):
    """Prose starts with a capital."""
    new = nbformat.v4.new_markdown_cell if source[:1].isupper() else nbformat.v4.new_code_cell
    return json.loads(json.dumps(new(source))) | {"id": key} | more


def notebook(content):
    if isinstance(content, dict):
        content = [cell(*pair) for pair in content.items()]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": content}


def merged(old, mine, new, ids=True):
    mine = notebook(mine)
    mine["metadata"] = editions.stamp("n", notebook(old))
    if not ids:
        mine["cells"] = [{k: v for k, v in each.items() if k != "id"} for each in mine["cells"]]
    result, _ = merge(mine, editions.base_of("n", mine, notebook(new)), notebook(new))
    nbformat.validate(json.loads(cells.encode(result)))  # A repeated id warns, and so fails.
    return result["cells"]


def texts(result):
    """Without the update's own notes."""
    return [cells.text(each) for each in result if TAG not in each["metadata"].get("tags", [])]


def run(result):
    found = {"exercises": SimpleNamespace(check=lambda *_: None)}
    for each in result:
        exec(cells.code(each), found)
    return found


def printed(words):
    return [{"output_type": "stream", "name": "stdout", "text": words}]


either_way = pytest.mark.parametrize("ids", [True, False], ids=["ids", "no ids"])


@either_way
def test_changes_to_different_cells_are_all_taken_with_no_note(ids):
    old = {"a": "Intro", "b": "x = 1", "c": "Dull", "d": "Dropped", "e": "End"}
    mine = {"a": "Intro", "b": "x = 2", "m": "print(x)", "d": "Dropped", "e": "End"}
    new = {"a": "Better intro", "b": "x = 1", "n": "y = x", "c": "Dull", "e": "End"}
    result = merged(old, mine, new, ids)
    assert list(map(cells.text, result)) == ["Better intro", "x = 2", "print(x)", "y = x", "End"]


@either_way
@pytest.mark.parametrize(
    "mine",
    [
        {"s": ANSWER},
        {"s": OLD_STUB, "m": ANSWER},
        {"m": OLD_STUB, "s": ANSWER},
        {"m": ANSWER},
        {"m": "def f():\n    return 7", "s": 'exercises.check("f", f)'},
        {"s": "def f():\n    return 7", "m": 'exercises.check("f", f)'},
        {"m": "seven = 7", "s": STUB.format("return seven")},
    ],
    ids=["in place", "below", "copy above", "replaced", "split", "split below", "with a helper"],
)
def test_an_answer_wins_over_a_changed_stub(mine, ids):
    old, new = ({"a": "Intro", "s": stub, "z": "seen = f()"} for stub in (OLD_STUB, NEW_STUB))
    result = merged(old, {"a": "Intro", **mine, "z": "seen = f()"}, new, ids)
    assert run(result)["seen"] == run(result)["f"]() == 7
    assert NEW_STUB in texts(result)


def test_both_versions_are_marked_and_the_next_update_changes_only_the_courses():
    first = merged({"s": OLD_STUB}, {"s": ANSWER}, {"s": NEW_STUB})
    ours, _, yours, _ = map(cells.text, first)
    assert "the course's version" in ours
    assert "your version" in yours
    second = merged({"s": NEW_STUB}, first, {"s": STUB.format("pass")})
    assert list(map(cells.text, second)) == [ours, STUB.format("pass"), yours, ANSWER]


@either_way
@pytest.mark.parametrize("added", [False, True])
def test_the_learners_data_feeds_a_rewritten_notebook(ids, added):
    old = {"a": "Intro", "d": "data = [1]", "e": "total = sum(data)"}
    new = {"a": "Intro", "d": "data = [2]", "n": "most = max(data)"}
    mine = {"a": "Intro", "d": "data = [1]", "m" if added else "d": "data = [9]", "e": old["e"]}
    assert run(merged(old, mine, new, ids))["most"] == 9


@pytest.mark.parametrize("course", ["other = 0", "b = 'words'"], ids=["gone", "redefined"])
def test_a_cell_whose_names_have_changed_computes_what_it_did(course):
    old = {"a": "a = [2]", "u": "unused = 1", "p": "a.append(3)", "b": "b = sum(a)"}
    mine = old | {"m": "c = b + 1", "n": "d = c * 2"}
    result = merged(old, mine, {"b": course, "z": "End"})
    assert run(result)["d"] == 12
    assert texts(result) == [course, "End", "c = b + 1", "d = c * 2"]
    assert "unused" not in run(result)
    assert run(merged({"b": course, "z": "End"}, result, {"b": "b = 0", "z": "End"}))["d"] == 12


@pytest.mark.parametrize("change", ["a.sort()", "shuffle(a)", "random.shuffle(a)", "del a[0]"])
def test_a_cell_that_is_set_aside_keeps_the_changes_made_in_place_above_it(change):
    start = "import random\nfrom random import shuffle\nrandom.seed(1)\na = [3, 1, 2, 5, 4]"
    old = {"a": start, "p": change, "u": "random.random()"}
    mine = old | {"m": "b = list(a)"}
    result = merged(old, mine, {"a": "a = []"})
    assert run(result)["b"] == run(notebook(mine)["cells"])["b"] != [3, 1, 2, 5, 4]
    assert not any("random.random()" in cells.text(each) for each in result)


def test_an_import_that_the_course_dropped_is_made_again_in_place():
    old = {"i": "from math import e, pi as p", "z": "End"}
    result = merged(old, {"i": old["i"], "m": "x = p", "z": "End"}, old | {"i": "import os"})
    assert texts(result) == ["import os", "x = p", "End"]
    assert run(result)["x"] == pytest.approx(3.14159)


@either_way
@pytest.mark.parametrize(
    "mine",
    [{"a": "k = 2"}, {"a": "k = 1", "m": "k = 2"}, {"a": "k = 1", "m": "size = None"}],
    ids=["changed", "duplicated", "a name that is now taken"],
)
def test_the_learners_cell_does_not_spoil_the_courses_new_ones(mine, ids):
    old = {"t": "Intro", "a": "k = 1", "b": "k"}
    new = {"t": "Intro", "a": "k = 'abc'\nsize = 2", "b": "last = k[size]"}
    assert run(merged(old, {"t": "Intro", **mine, "b": "k"}, new, ids))["last"] == "c"


def test_a_deleted_cell_comes_back_only_if_it_has_changed_or_is_needed():
    old = {"a": "Intro", "b": "w = 1", "c": "x = w", "d": "y = 1", "e": "Wrong"}
    result = merged(old, {"a": "Intro"}, old | {"e": "Right", "n": "z = x"})
    assert texts(result) == ["Intro", "w = 1", "x = w", "Right", "z = x"]
    assert sum("you deleted" in cells.text(each) for each in result) == 3


@either_way
def test_a_moved_cell_stays_moved_unless_the_new_cells_could_not_run(ids):
    old = {"x": "x = 1", "a": "A", "b": "B", "c": "C"}
    mine = {key: old[key] for key in "abcx"}
    assert texts(merged(old, mine, old | {"x": "x = 2"}, ids)) == ["A", "B", "C", "x = 2"]
    assert run(merged(old, mine, {"x": "x = 1", "a": "A", "n": "y = x", "b": "B"}, ids))["y"] == 1


def test_running_is_no_edit_and_outputs_follow_their_code():
    def version(b, says):
        return [
            cell(k, s, outputs=printed(says)) for k, s in zip("abc", ["1", b, "3"], strict=True)
        ]

    mine = version("2  \r\n", "mine")[:2] + version("2", "old")[2:]
    result = merged(version("2", "old"), mine, version("22", "new"))
    assert [each["outputs"][0]["text"] for each in result] == ["mine", "new", "new"]
    assert texts(result) == ["1", "22", "3"]


@pytest.mark.parametrize("verdict", ["✓ Correct.", "✗ Not right yet."])
@pytest.mark.parametrize("new", [{"a": "A"}, {"c": "exercises.check('f', abs)"}])
def test_a_verdict_outlives_the_cell_that_gave_it(verdict, new):
    check = 'exercises.check("f", len)'
    result = merged({"c": check}, [cell("c", check, outputs=printed(verdict))], new)
    assert printed(verdict) in [each.get("outputs") for each in result]


def test_attachments_and_metadata_stay():
    picture = {"p.png": {"image/png": "AAAA"}}
    tagged = {"tags": ["revise"]}
    mine = [
        cell("a", "A", attachments=picture),
        *(cell(k, k.upper(), metadata=tagged) for k in "bc"),
    ]
    result = merged({"a": "A", "b": "B", "c": "C"}, mine, {"a": "A2", "b": "B2"})
    assert [each["attachments"] for each in result if "attachments" in each] == [picture]
    assert [cells.text(each) for each in result if each["metadata"] == tagged] == ["B2", "C"]


sources = st.sampled_from(
    ["A", "B", "", "x = 1", "x = 2", "y = x", "x += y", "(", ANSWER, OLD_STUB]
)
courses = st.dictionaries(st.sampled_from("abcdef"), sources, min_size=1)


@settings(max_examples=200, deadline=None)
@given(courses, st.lists(st.tuples(st.sampled_from("abcdmn"), sources)), courses, st.booleans())
def test_whatever_was_done_nothing_written_is_lost_and_nothing_new_is_missed(old, mine, new, ids):
    result = texts(merged(old, [cell(*pair) for pair in mine], new, ids))
    assert {source for _, source in mine} - set(old.values()) <= set(result)
    assert set(new.values()) - set(old.values()) <= set(result)
