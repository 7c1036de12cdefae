"""Answering in the site's pages, by the real checker in a worker, and keeping the answers."""

import json
import re

import nbformat
import pytest
from browser.sites import DESCENT, LAB, NO_PYTHON, OWN
from playwright.sync_api import expect

from cs229nb import exercises
from cs229nb._types import PlainError

FILL = "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}"
CENTRED = "def my_centred(y):\n    return y - y.mean()"
SPREAD = "def my_spread(y):\n    return np.sqrt(np.mean(my_centred(y) ** 2))"


def editor(page, name):
    return page.get_by_role("textbox", name=re.compile(rf"\b{name}$"))


def cell(page, name):
    return page.locator(".task").filter(has=editor(page, name))


def run(box):
    box.locator(".go").click()
    box.locator(".outputs > *").first.wait_for()
    return box.locator(".outputs").inner_text()


def check(page, name, text):
    editor(page, name).fill(text)
    return run(cell(page, name))


def written(page, name):
    script = "box => tasks.get(box).text"
    return cell(page, name).evaluate(script)


def item(name, notebook=OWN):
    return "cs229nb:/a%20class/:" + json.dumps([f"{notebook}.ipynb", name], separators=(",", ":"))


def stored(page, name):
    return json.loads(page.evaluate("item => localStorage[item]", item(name)))


def with_stored(visit, items):
    page = visit(OWN, before=NO_PYTHON)
    texts = {key: v if isinstance(v, str) else json.dumps(v) for key, v in items.items()}
    page.evaluate("items => { Object.assign(localStorage, items) }", texts)
    page.reload()
    return page


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the notebook").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    nbformat.validate(notebook := nbformat.read(path, 4))
    return notebook


def test_a_whole_lab_is_worked_in_the_page_and_carries_on_in_the_download(visit, tmp_path):
    page = visit(LAB)
    expect(page.locator(".task.run").first).to_contain_text("waits for your")
    names = []
    for box in page.locator(".task").all():
        task = json.loads(box.get_attribute("data-task"))
        if task["kind"] == "run":
            assert not re.search("waits for|Error|This needs", run(box))
            continue
        names.append(name := task["name"])
        is_code = task["kind"] == "exercise"
        right = exercises.solution(name).code if is_code else exercises.index.find(name).right
        assert check(page, name, str(right)).startswith("✓ Correct.")
    expect(page.locator("article")).to_contain_text("Your picture needs matplotlib")
    page.reload()
    expect(page.locator(".verdict.right")).to_have_count(len(names))
    expect(page.locator("#contents [aria-current]")).to_contain_text(f"{len(names)}/{len(names)}")
    download(page, tmp_path)
    assert exercises.progress(tmp_path).passed == names
    expect(visit("start_here", beside=page).locator(".progress")).to_contain_text(
        f"{len(names)} of"
    )


def test_verdicts_prints_errors_and_endless_loops(visit):
    page = visit(DESCENT)
    wrong = "def my_gradient(X, y, theta):\n    return X.T @ (y - X @ theta) / len(y)"
    exec(wrong, namespace := {})
    verdict = exercises.check("gradient", namespace["my_gradient"])
    assert check(page, "gradient", wrong) == repr(verdict).replace("`", "")
    raises = "def my_gradient(X, y, theta):\n    return X.T @ errors"
    assert "Line 2 of your code, `return X.T @ errors`," in check(page, "gradient", raises)
    # The solution is pasted under the exercise's own name, and the next answer calls it.
    assert "Correct" in check(page, "gradient", exercises.solution("gradient").code)
    step = "def my_descent_step(X, y, t, alpha):\n    return t - alpha * my_gradient(X, y, t)"
    assert "Correct" in check(page, "descent_step", step)

    said = check(page, "gradient", "print('<img src=x>', X.shape)\nraise KeyError('<b>')")
    assert said.startswith("<img src=x> (48, 2)\n") and said.endswith("KeyError: '<b>'")
    page.clock.install()
    editor(page, "gradient").fill("while True:\n    print('again')")
    cell(page, "gradient").get_by_role("button", name="Check").click()
    cell(page, "gradient").get_by_role("button", name="Stop").wait_for()
    page.clock.fast_forward(30_000)
    expect(cell(page, "gradient")).to_contain_text("still running after 30 seconds")
    expect(cell(page, "gradient").locator(".outputs")).to_contain_text("again")
    own = exercises.solution("descent_step").code
    assert "Correct" in check(page, "descent_step", own), "the loop above is not needed, nor run"


def test_an_instructors_own_tasks_are_answered_by_keyboard(visit):
    page = visit(OWN)
    editor(page, "centred").scroll_into_view_if_needed()
    cell(page, "centred").locator("progress").wait_for()
    page.locator(".cm-editor").first.wait_for()
    editor(page, "centred").press("ControlOrMeta+a")
    page.keyboard.type("def my_centred(y):\nreturn y - y.mean()")
    page.keyboard.press("Shift+Enter")
    cell(page, "centred").locator(".verdict.right").wait_for()
    assert written(page, "centred") == CENTRED
    for key in ["Escape", "Tab"]:
        page.keyboard.press(key)
    expect(cell(page, "centred").get_by_role("button", name="Check")).to_be_focused()
    assert "Correct" in check(page, "spread", SPREAD)
    cell(page, "centred").locator("+ .help").get_by_text("Solution").click()
    shown = cell(page, "centred").locator("+ .help pre").inner_text()
    assert "Correct" in check(page, "centred", shown), "a pasted solution spares the exercise"
    replies = {"1/2": "Once more", "a lot": "one number", "?": "Waiting", "25%": "Twice <twice>."}
    for given, reply in (replies | {"2^−2": "Correct", "np.sqrt(1/16)": "Correct"}).items():
        assert reply in check(page, "halving", given)


def test_whatever_is_typed_for_a_number_gets_the_same_reply_in_the_download(visit, tmp_path):
    page = visit(OWN)
    names = {"exercises": exercises}
    names["halving"] = exercises.Question("halving", 0.25, "Twice <twice>.", {0.5: "Once more."})
    right = ["J = 0.25", "0,25.", "1÷4", "~.25", "2.5×10⁻¹", "'1/4'", "answer(halving, 1 / 4)"]
    for given in [*right, "1/2", "007", "1/0", "5250g", "1,250", '\\"', "1) + (2"]:
        said = check(page, "halving", given)
        assert ("Correct" in said) == (given in right)
        try:
            in_notebook = repr(eval(download(page, tmp_path).cells[-1].source, names))
        except PlainError as error:
            in_notebook = str(error)
        assert said.split() == in_notebook.split()


def test_a_number_that_an_earlier_release_kept_opens_with_its_verdict(visit):
    verdict = {"kind": "verdict", "state": "right", "heading": "✓ Correct.", "findings": ["Yes."]}
    text = 'exercises.answer(halving, "25%")'
    last = {"text": text, "state": "right", "outputs": [verdict]}
    record = {"version": 1, "text": text, "shipped": "", "run": last, "kept": ["np.sqrt(1/16)"]}
    page = with_stored(visit, {item("halving"): record})
    assert written(page, "halving") == text
    expect(cell(page, "halving").locator(".verdict.right")).to_be_visible()
    assert stored(page, "halving") == record


def test_python_that_fails_to_load_says_so_and_can_be_tried_again(visit):
    page = visit(OWN)
    page.context.route("**/numpy.zip", lambda route: route.fulfill(status=404), times=1)
    editor(page, "halving").evaluate("input => input.value = '0.25'")
    assert "could not be loaded" in run(cell(page, "halving"))
    assert "Correct" in run(cell(page, "halving"))
    visit.faults.clear()


def test_a_page_opened_as_a_file_says_how_to_serve_it(visit):
    assert "python -m http.server" in check(visit(OWN, as_file=True), "centred", CENTRED)


def test_two_tabs_lose_nothing(visit):
    first = visit(OWN, before=NO_PYTHON)
    second = visit(OWN, beside=first, before=NO_PYTHON)
    editor(first, "halving").fill("3")
    editor(second, "spread").fill("# second's")
    expect(editor(second, "halving")).to_have_value("3")
    editor(second, "halving").fill("4")
    first.reload()
    assert [written(first, name) for name in ("halving", "spread")] == ["4", "# second's"]
    first.get_by_text("Your other versions (1)").click()
    first.get_by_role("button", name="Use this one").click()
    record = stored(first, "halving")
    assert (record["version"], record["text"], record["kept"]) == (1, "3", ["4"])


def test_answers_outlive_changes_to_the_course(visit, tmp_path):
    def record(text):
        return {"version": 1, "text": text, "shipped": "# old stub", "kept": []}

    page = with_stored(
        visit,
        {
            item("centred"): record(CENTRED),
            item("spread", notebook="renamed"): record(SPREAD),
            item("halving"): record("# old stub"),
            item("dropped"): record("# <i>mine</i>"),
        },
    )
    assert [written(page, n) for n in ("centred", "spread", "halving")] == [CENTRED, SPREAD, ""]
    expect(cell(page, "centred")).to_contain_text("has changed this cell")
    expect(page.locator(".strays")).to_contain_text("# <i>mine</i>")
    cell(page, "centred").get_by_role("button", name="Start again").click()
    assert "NotImplementedError" in written(page, "centred")
    sources = "\n".join(each.source for each in download(page, tmp_path).cells)
    assert all(text in sources for text in (CENTRED, SPREAD, "# <i>mine</i>"))


def test_a_newer_or_damaged_record_is_never_lost(visit):
    newer = {"version": 2, "texts": ["from the future"]}
    page = with_stored(visit, {item("halving"): newer, item("spread"): '{"text": "cut sho'})
    editor(page, "halving").fill("1")
    editor(page, "spread").fill("# new")
    expect(cell(page, "halving")).to_contain_text("A newer version")
    assert stored(page, "halving") == newer
    assert stored(page, "spread")["kept"] == ['{"text": "cut sho']


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "not let"),
        (FILL, "full"),
    ],
    ids=["refused", "full"],
)
def test_where_nothing_can_be_saved_the_page_says_so_and_the_download_has_it(
    visit, tmp_path, script, words
):
    page = visit(OWN, before=f"{script}; {NO_PYTHON}")
    editor(page, "halving").fill("1 / 4")
    expect(cell(page, "halving")).to_contain_text(words)
    assert download(page, tmp_path).cells[-1].source == "exercises.answer(halving, 1 / 4)"
