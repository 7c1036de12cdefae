"""Progress is read from saved notebooks, and from nothing else."""

import html
import json
import random
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cs229nb import bundled, exercises
from cs229nb.exercises.catalogue.contents import EXERCISES, QUESTIONS
from cs229nb.exercises.display import TASK, State, Verdict

FIRST = "lecture2/1_linear_regression.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # On Windows, no link leads from one drive to another.
    return shutil.copytree(bundled.folder("notebooks"), tmp_path / "course")


def saved(code, text):
    """A cell as 0.1.0 saved it, with no name in the verdict's metadata."""
    return new_code_cell(code, outputs=[new_output("execute_result", {"text/plain": text})])


def holding(*cells):
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}).encode()


def rows(found):
    """What the table shows: for the file that each row opens, its marks and its remarks."""
    pattern = r'<tr><td[^>]*><a href="(.*?)">.*?</td><td[^>]*>(.*?)</td><td[^>]*>(.*?)</td>'
    return {
        Path(unquote(link)).resolve(): (dict(re.findall(r'title="(.*?)".*?>(.)<', marks)), remarks)
        for link, marks, remarks in re.findall(pattern, html.unescape(found._repr_html_()))
    }


def work(path, verdicts):
    """Save the notebook as if these tasks of it had been answered, with these marks."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if mark := verdicts.get(output.get("metadata", {}).get(TASK)):
                cell.source = f"# Mine\n{cell.source}"
                output.data = {"text/plain": Verdict(State(mark), ()).heading}
    nbformat.write(notebook, path)


def test_a_fresh_course_is_untouched_though_it_ships_bugs_to_mend(course):
    found = exercises.progress(course)
    assert (found.passed, found.tried, found.damaged) == ([], [], ())
    assert sorted(found.untouched) == sorted([*EXERCISES, *QUESTIONS])
    assert found.next == found.pages[0]


def test_verdicts_from_a_real_kernel_are_counted_and_nothing_is_stored(course):
    question = next(iter(QUESTIONS.values()))
    cells = [
        "from cs229nb import exercises, linear",
        "name = 'cost'\nexercises.check(name, linear.cost)",
        "print(1)\nprint(exercises.check('hypothesis', linear.hypothesis))",
        "print('✓ defined')\nexercises.check('gradient', linear.cost)",
        "exercises.check('sigmoid', lambda z: ...)",
        f"exercises.answer('{question.name}', {question.right!r})",
        "mine = exercises.Exercise('twice', lambda x: 2 * x, cases=[(3,)])\n"
        "exercises.check(mine, lambda x: x + x)",
    ]
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, cells)))).execute()
    nbformat.write(notebook, course / "mine.ipynb")
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    found = exercises.progress(course)
    assert set(found.passed) == {"cost", "hypothesis", question.name, "twice"}
    assert found.tried == ["gradient"]
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_verdicts_saved_by_the_first_release_count_and_lead_onward(course, monkeypatch):
    cells = [
        new_markdown_cell("# <b>Mine</b>"),
        saved('exercises.check("cost", my_cost)', "✓ Correct. Your function is right."),
        saved('exercises.check("hypothesis", mine)', "✗ Not right yet. The sign is flipped."),
    ]
    nbformat.write(new_notebook(cells=cells), course / FIRST)
    monkeypatch.chdir(course / "lecture3")
    found = exercises.progress()
    assert (found.passed, found.tried) == (["cost"], ["hypothesis"])
    assert f'Next: <a href="../{FIRST}">&lt;b&gt;Mine' in found._repr_html_()
    nbformat.write(new_notebook(cells=cells[:2]), course / FIRST)
    assert exercises.progress().next.title == "Gradient descent"


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"[]", b"\xff\x00\xfe", holding(3), holding({"source": ""})]
    + [
        holding({"cell_type": "code", "source": "", "outputs": [output]})
        for output in (
            3,
            {"output_type": "error", "metadata": 3},
            {"output_type": "stream", "text": [3]},
        )
    ],
    ids=range(9),
)
@pytest.mark.parametrize("name", [FIRST, "start_here.ipynb"])
def test_a_damaged_notebook_is_named_and_skipped(course, name, content):
    (course / name).write_bytes(content)
    found = exercises.progress(course)
    assert found.damaged == (name,)
    assert f"{name} cannot be read" in repr(found)
    assert f"{name} cannot be read" in found._repr_html_()
    assert "gradient" in found.untouched


def test_checkpoints_are_not_counted(course):
    (course / ".ipynb_checkpoints").mkdir(exist_ok=True)
    cell = saved('exercises.check("cost", my_cost)', "✓ Correct.")
    nbformat.write(new_notebook(cells=[cell]), course / ".ipynb_checkpoints" / "old.ipynb")
    assert exercises.progress(course).passed == []


@pytest.mark.parametrize("name", [".", "missing"])
def test_a_folder_with_no_notebook_gets_a_sentence(tmp_path, name):
    found = exercises.progress(tmp_path / name)
    assert str(tmp_path / name) in repr(found)
    assert (found.passed, found.untouched, found.next) == ([], [], None)


@pytest.mark.parametrize("demo", ["start_here.ipynb", "start_here-Copy1.ipynb", "lecture2/a.ipynb"])
def test_mending_the_demo_passes_no_exercise(course, demo):
    shutil.copy(bundled.folder("notebooks") / "start_here.ipynb", course / demo)
    work(course / demo, {"hypothesis": "✓"})
    work(course / FIRST, {"hypothesis": "✗"})
    found = exercises.progress(course)
    assert (found.passed, found.tried, found.next) == ([], ["hypothesis"], found.pages[0])


@pytest.mark.parametrize("left", [0, 1])
def test_a_renamed_lab_is_listed_beside_the_blank_one_and_leads_onward(course, left):
    lab, renamed = course / "lecture2/4_lab.ipynb", course / "my lab.ipynb"
    names = list(rows(exercises.progress(course))[lab][0])
    work(shutil.copy(lab, renamed), dict.fromkeys(names[left:], "✓"))
    found = exercises.progress(course)
    table = rows(found)
    assert "".join(table[lab][0].values()) == "○" * len(names)
    assert "".join(table[renamed][0].values()) == "○" * left + "✓" * (len(names) - left)
    assert list(table).index(renamed) == list(table).index(lab) + 1
    assert found.passed == names[left:]
    assert found.next.path == (renamed if left else course / "lecture3/1_features.ipynb")
    assert len({page.title for page in found.pages}) == len(found.pages)


NAMES = ["cost", "gradient", "sigmoid", "hypothesis", "weights", "rmse", "f1"]
NOISE = ["✓ defined", "✗ 3 rows dropped", "○", "theta = 2", "It said ✓ Correct. Then it broke."]
ERROR = new_output("error", ename="NameError", evalue="exercises", traceback=[])


def generated_cell(rng, spelling):
    """A cell as some release might save it; its marks, by task; and the tasks that it cut short."""
    lines, outputs, marks = ["def f(x):\n    return x"], [], {}
    names = rng.sample(NAMES, rng.randint(1, 3))
    fate = rng.choice(["not run", "error", "0.1.0", "0.2.0", "all shown", "all shown"])
    if fate == "error":
        lines[0], outputs = rng.choice(["def f(x:", "1 / 0"]), [ERROR]
    if fate == "all shown" and rng.random() < 0.5:
        lines.append("%time exercises.check(mine, f)")
        marks["mine"] = "✓"
        data = {"text/plain": "✓ Correct."}
        outputs.append(new_output("display_data", data, metadata={TASK: "mine"}))
    was_run = fate not in ("not run", "error")
    for name in names:
        call, state = f"{spelling}({name!r}, f)", rng.choice(list(State))
        text, noise = f"{Verdict(state, ()).heading} Words.\nMore words.", rng.choice(NOISE)
        is_printed, is_last = rng.random() < 0.4, name == names[-1]
        lines += [f"print({noise!r})", f"print({call})" if is_printed else call]
        is_shown = was_run and (is_printed or is_last or fate == "all shown")
        marks[name] = state.value if is_shown else "○"
        if was_run:
            outputs.append(new_output("stream", text=f"{noise}\n" + f"{text}\n" * is_printed))
        if is_shown and not is_printed:
            kind = "execute_result" if is_last else "display_data"
            metadata = {} if fate == "0.1.0" else {TASK: name}
            outputs.append(new_output(kind, {"text/plain": text}, metadata=metadata))
    return new_code_cell("\n".join(lines), outputs=outputs), marks, names * (fate == "error")


def best(some_marks):
    pairs = [pair for marks in some_marks for pair in marks.items()]
    return dict(sorted(pairs, key=lambda pair: "○✗✓".index(pair[1])))


@pytest.mark.parametrize("seed", range(40))
def test_each_row_shows_the_verdicts_saved_in_the_file_that_it_opens(seed, tmp_path, monkeypatch):
    rng, truth = random.Random(seed), {}
    (tmp_path / "week 1/deep").mkdir(parents=True)
    nbformat.write(new_notebook(), tmp_path / "start_here.ipynb")
    for number in range(6):
        path = tmp_path / rng.choice(["", "week 1", "week 1/deep"]) / f"é #{number}.ipynb"
        if truth and rng.random() < 0.4:
            old = rng.choice(list(truth))
            is_renamed = rng.random() < 0.5
            (shutil.move if is_renamed else shutil.copy)(old, path)
            truth[path] = truth.pop(old) if is_renamed else truth[old]
            continue
        spelling = rng.choice(["exercises.check", "ex.check", "check"])
        made = [generated_cell(rng, spelling) for _ in range(rng.randint(1, 3))]
        start = "from cs229nb import exercises as ex\nfrom cs229nb.exercises import check"
        cells = [new_markdown_cell(f"# {rng.choice('AB')}"), new_code_cell(start)]
        nbformat.write(new_notebook(cells=cells + [cell for cell, _, _ in made]), path)
        marks = best(marks for _, marks, _ in made)
        truth[path] = marks, {n for _, _, names in made for n in names if marks[n] == "○"}

    monkeypatch.chdir(tmp_path / rng.choice(["", "week 1/deep"]))
    found = exercises.progress()
    table = rows(found)
    assert table.keys() == truth.keys()
    for path, (marks, stopped) in truth.items():
        shown, remarks = table[path]
        assert shown == marks
        assert set(re.findall(r"\w+", remarks.partition("not judged")[2])) & {*NAMES} == stopped
    overall = best(marks for marks, _ in truth.values())
    for names, mark in [(found.passed, "✓"), (found.tried, "✗"), (found.untouched, "○")]:
        assert sorted(names) == sorted(name for name in overall if overall[name] == mark)


@pytest.mark.parametrize(
    ("ending", "printed"),
    [
        ('b = exercises.check("f1", g)\nprint(b)\nprint(a)', "✓ Correct.\n✗ Not right yet.\n"),
        ('print(a)\nexercises.check("f1", g);', "✓ Correct.\n"),
    ],
)
def test_a_printed_verdict_goes_to_no_task_that_may_not_be_its_own(tmp_path, ending, printed):
    code, said = f'a = exercises.check("cost", f)\n{ending}', new_output("stream", text=printed)
    (tmp_path / "mine.ipynb").write_bytes(holding(new_code_cell(code, outputs=[said])))
    assert exercises.progress(tmp_path).untouched == ["cost", "f1"]


def test_a_call_in_a_comment_sets_no_task(tmp_path):
    cell = new_code_cell('# exercises.check("cost", f)\nexercises.check("gradient", g)  # mine')
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    assert exercises.progress(tmp_path).untouched == ["gradient"]


def test_one_stray_notebook_does_not_make_a_course(course, monkeypatch):
    shutil.copy(course / "start_here.ipynb", course / "lecture2")
    monkeypatch.chdir(course / "lecture2")
    assert exercises.progress().folder == course


def test_an_instructors_course_is_found_from_a_subfolder_even_inside_ours(course, monkeypatch):
    (course / "own/week1").mkdir(parents=True)
    home = new_markdown_cell("[B](week1/b%202.ipynb), then [A](./week1/a.ipynb)")
    (course / "own/start_here.ipynb").write_bytes(holding(home))
    for file, name in {"a": "cost", "b 2": "f1"}.items():
        cell = new_code_cell(f"exercises.check({name!r}, f)")
        (course / f"own/week1/{file}.ipynb").write_bytes(holding(cell))
    monkeypatch.chdir(course / "own/week1")
    assert exercises.progress().untouched == ["f1", "cost"]
