"""Live figures in real JupyterLab. Expected captions come from the same figure, drawn here."""

import pytest
from playwright.sync_api import expect

from cs229nb import datasets, figures

SETUP = """from cs229nb import datasets, figures
from cs229nb.live import *
crash = datasets.load("motorcycle")
"""
LOCAL_FIT = (
    SETUP + "figures.local_fit(crash).explore(tau=log_slider(0.3, 30, 2), x0=slider(3, 57, 20))"
)
COUNTER = """import time
from cs229nb.live import *
drawn, pause = [], 0
figure = blank_figure(6, 2)
ax = figure.subplots()
ax.set(xlim=(0, 10), ylim=(0, 10))

def draw(k, kind="a", on=False, point=(5, 5)):
    drawn.append(k)
    time.sleep(pause)
    ax.plot([0, 10], [0, k])
    if k == 13:
        raise ValueError("<b>unlucky</b>")
    return f"k={k} kind={kind} on={on} point={point[0]:.0f},{point[1]:.0f}"

counter = Explorer(figure, draw, {ax: lambda drag, _: {"point": [drag.x, drag.y]}})
"""
WATCH = """figure => {
  window.seen = [];
  const root = [...figure.querySelectorAll('*')].find(node => node.shadowRoot).shadowRoot;
  const layer = root.querySelector('[role=img]');
  new MutationObserver(() => seen.push({
    caption: layer.ariaLabel, marks: layer.querySelectorAll('path').length,
    height: figure.offsetHeight,
  })).observe(layer, {childList: true});
}"""

expect.set_options(timeout=20_000)
local_fit = figures.local_fit(datasets.load("motorcycle"))


def start(lab, *cells, **view):
    notebook = lab.new(cells, **view)
    notebook.page.set_default_timeout(20_000)
    notebook.run_all()
    figure = notebook.page.locator(".cs229-live").first
    expect(figure.locator("figcaption")).not_to_be_empty()
    return notebook, figure, figure.locator("figcaption"), figure.locator(".noUi-handle").first


def says(caption, **values):
    expect(caption).to_have_text(local_fit.at(**values).caption)


def settled(notebook, expression):
    """The value of `expression` in the kernel, once it has stopped changing."""
    last = None
    for _ in range(40):
        notebook.page.wait_for_timeout(400)
        if (now := notebook.evaluate(f"print({expression})")) == last:
            return now.strip()
        last = now
    pytest.fail(f"{expression} never settled")


def test_slider_pointer_and_python_all_move_the_picture(lab):
    notebook, figure, caption, tau = start(lab, LOCAL_FIT)
    says(caption, tau=2, x0=20)
    tau.press("ArrowRight")
    says(caption, tau=2.2, x0=20)
    expect(figure.locator(".widget-readout").first).to_have_text("2.2")
    expect(tau).to_have_accessible_name("bandwidth τ")
    expect(tau).to_have_attribute("aria-valuetext", "2.2")
    expect(figure.get_by_role("img")).to_have_accessible_name(caption.inner_text())

    box = figure.locator(".region").first.bounding_box()
    mouse, y = notebook.page.mouse, box["y"] + 50
    mouse.move(box["x"] + box["width"] / 2, y)
    mouse.down()
    says(caption, tau=2.2, x0=30)  # the middle of 2.4 to 57.6
    mouse.move(box["x"] + box["width"] + 30, y, steps=20)
    mouse.up()
    says(caption, tau=2.2, x0=57)
    assert settled(notebook, "_.controls['x0'].value") == "57"

    notebook.evaluate("_.controls['tau'].value = 10")
    says(caption, tau=10, x0=57)


def test_play_choice_tick_box_and_pointer_work_by_keyboard(lab):
    controls = "k=steps(12), kind=choice('ab'), on=tick(), point=dragged([5, 5])"
    _, figure, caption, _ = start(lab, f"{COUNTER}counter.explore({controls})")
    figure.get_by_role("button", name="Play or pause").press("Enter")
    expect(caption).to_contain_text("k=12")
    figure.get_by_role("button", name="b", exact=True).press("Space")
    figure.get_by_role("checkbox").press("Space")
    expect(caption).to_have_text("k=12 kind=b on=True point=5,5")
    for key in ["Space", *["ArrowUp"] * 10, *["ArrowLeft"] * 5, "Space"]:
        figure.locator(".region").press(key)
    expect(caption).to_have_text("k=12 kind=b on=True point=4,7")


def test_a_fast_drag_shows_no_blank_no_jump_and_no_old_frame(lab):
    notebook, figure, caption, handle = start(
        lab, f"{COUNTER}pause = 0.03\ncounter.explore(k=slider(14, 114))"
    )
    figure.evaluate(WATCH)
    handle.hover()
    mouse, track = notebook.page.mouse, figure.locator(".noUi-base").bounding_box()
    mouse.down()
    mouse.move(track["x"] + track["width"] + 20, track["y"], steps=60)
    mouse.up()
    expect(caption).to_contain_text("k=114")
    settled(notebook, "len(drawn)")
    seen = notebook.page.evaluate("seen")
    order = [int(frame["caption"].split()[0][2:]) for frame in seen]
    assert len(order) > 1 and order == sorted(set(order)) and order[-1] == 114
    assert all(frame["marks"] for frame in seen)
    assert len({frame["height"] for frame in seen}) == 1


def test_an_error_appears_as_text_under_the_figure_and_the_next_move_recovers(lab):
    _, figure, caption, handle = start(lab, f"{COUNTER}counter.explore(k=slider(0, 20, 12))")
    handle.press("ArrowRight")
    expect(caption).to_contain_text("ValueError: <b>unlucky</b>")
    handle.press("ArrowRight")
    expect(caption).to_contain_text("k=14")
    expect(figure.locator(".failed")).to_have_count(0)


def test_an_untouched_figure_draws_nothing_and_look_ahead_draws_each_frame_once(lab):
    notebook, _, caption, handle = start(lab, f"{COUNTER}counter.explore(k=slider(20, 40))")
    assert settled(notebook, "set(drawn)") == "{20}"
    handle.press("ArrowRight")
    expect(caption).to_contain_text("k=21")
    ahead = "[k for k in drawn if k != 20]"
    assert settled(
        notebook, f"len({ahead}) == len(set({ahead})), 22 in drawn, len(drawn)"
    ).startswith("True True")


def test_running_a_cell_50_times_leaves_one_figure_and_one_redraw_per_move(lab):
    notebook, figure, caption, handle = start(lab, f"{COUNTER}counter.explore(k=slider(0, 1))")
    census = """import gc, ipywidgets, matplotlib.figure
gc.collect()
things = gc.get_objects()
print(sum(type(t) is matplotlib.figure.Figure for t in things),
      sum(issubclass(type(t), ipywidgets.Widget) and t.comm is not None for t in things))
del things"""
    before = notebook.evaluate(census)
    for _ in range(50):
        notebook.run(0)
    assert notebook.evaluate(census) == before
    expect(figure).to_have_count(1)
    handle.press("ArrowRight")
    expect(caption).to_contain_text("k=1")
    assert settled(notebook, "drawn.count(1)") == "1"


def test_an_earlier_figure_keeps_its_own_data(lab):
    later = "crash = datasets.load('houses')\nfigures.local_fit(crash).explore()"
    _, _, caption, tau = start(lab, LOCAL_FIT, later)
    tau.press("End")
    says(caption, tau=30, x0=20)


def test_a_move_while_a_cell_runs_catches_up_and_after_a_restart_it_says_to_run_again(lab):
    notebook, figure, caption, tau = start(lab, LOCAL_FIT, "import time; time.sleep(2)")
    notebook.run(1, wait=False)
    tau.press("Home")
    says(caption, tau=0.3, x0=20)
    notebook.wait_until_idle()
    notebook.restart()
    figure.locator(".noUi-handle").last.press("End")
    expect(caption).to_contain_text("run this cell again")
    notebook.run(0)
    says(caption, tau=2, x0=20)
    tau.press("End")
    says(caption, tau=30, x0=20)


def test_a_saved_notebook_reopens_with_its_picture_and_no_dead_widget(lab):
    notebook, *_ = start(lab, LOCAL_FIT + "  # my edit")
    (output,) = notebook.save().cells[0].outputs
    assert output.data["text/plain"] == local_fit.at(tau=2, x0=20).caption
    notebook.close()
    page = lab.open(notebook.path.name).page
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".jp-Notebook")).to_contain_text("# my edit")
    expect(page.locator(".jp-Notebook")).not_to_contain_text("Error displaying widget")


def test_it_fits_a_narrow_window_and_follows_the_dark_theme(lab):
    notebook, figure, caption, tau = start(
        lab, LOCAL_FIT, dark=True, size=(480, 900), windowing=None
    )
    notebook.script("() => jupyterapp.shell.collapseLeft()")
    tau.press("End")
    says(caption, tau=30, x0=20)
    assert figure.evaluate("node => node.scrollWidth <= node.clientWidth")
    assert figure.locator(".noUi-base").first.bounding_box()["width"] > 80
    ink = figure.locator("text", has_text="head acceleration").evaluate(
        "t => getComputedStyle(t).fill"
    )
    assert float(ink.split()[1]) > 0.8, ink  # color(srgb r g b)
