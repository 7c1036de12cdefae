"""Time every control of the course in real JupyterLab, beside four peers, in one run.

    uv run --group peers python -m benchmarks.sliders [NOTEBOOK...]

step: one input to the painted picture.  drag: pictures a second under an input at every display
frame.  jump: a slider's far end, before anything has been drawn ahead.
"""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator

from benchmarks import peers
from cs229nb.app.cli import course_notebooks
from tools import lab

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
AT_REST = """() => new Promise(done => {
  const status = panel.sessionContext.session.kernel.statusChanged;
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (status.disconnect(wait), done()), 200);
  };
  status.connect(wait);
  wait();
})"""
Row = tuple[str, dict[str, float]]


def controls(notebook: lab.Notebook, selector: str) -> Iterator[Locator]:
    """Each match, once its figure is in view and the kernel has come to rest."""
    for control in notebook.page.locator(f".jp-OutputArea {selector}").all():
        control.evaluate("""node => (node.getRootNode().host ?? node)
            .closest('.jp-OutputArea').scrollIntoView({block: 'center'})""")
        notebook.page.wait_for_timeout(400)
        notebook.script(AT_REST)
        yield control


def measure(notebook: lab.Notebook) -> Iterator[Row]:
    page = notebook.page
    notebook.run_all()
    page.wait_for_timeout(3000)
    for handle in controls(notebook, ".noUi-handle"):
        jump = handle.evaluate(STOPWATCH, "jump")
        handle.focus()
        yield "slider", jump | handle.evaluate(STOPWATCH, "slider")
    for button in controls(notebook, ".widget-play button:first-child"):
        yield "play", button.evaluate(STOPWATCH, "play")
    for region in controls(notebook, ".region"):
        region.hover()
        page.mouse.down()
        page.wait_for_timeout(300)
        yield "pointer", region.evaluate(STOPWATCH, "pointer")
        page.mouse.up()
    notebook.close()


def report(name: str, notebook: lab.Notebook) -> list[Row]:
    rows = []
    for kind, times in measure(notebook):
        figures = "  ".join(f"{what} {value:5.1f}" for what, value in times.items())
        print(f"{name:32}{kind:9}{figures}", flush=True)
        rows.append((kind, times))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: the whole course")
    paths = parser.parse_args().notebooks or course_notebooks()
    with lab.start() as jupyter:
        shutil.copy(peers.__file__, jupyter.server.folder)
        theirs = {
            name: report(name, jupyter.new([f"import peers; peers.{name}()"]))[0][1]
            for name in peers.NAMES
        }
        ours = []
        for path in paths:
            shutil.copy(path, jupyter.server.folder / "timed.ipynb")
            ours += report(path.stem, jupyter.open("timed.ipynb"))

    step, drag = min(t["step"] for t in theirs.values()), max(t["drag"] for t in theirs.values())
    half = theirs["interact"]["step"] / 2
    print(f"\nBest peer: step {step:.1f} ms, drag {drag:.1f}/s. Half of interact: {half:.1f} ms.\n")
    print("| Control | Measure | Count | Median | Worst |\n|---|---|--:|--:|--:|")
    for kind, what in dict.fromkeys((kind, what) for kind, times in ours for what in times):
        values = [times[what] for k, times in ours if k == kind]
        both = median(values), (min if what == "drag" else max)(values)
        cells = [f"{value:.1f}{'/s' if what == 'drag' else ' ms'}" for value in both]
        if kind == "slider" and what != "jump":
            gains = [value / drag if what == "drag" else step / value for value in both]
            cells = [f"{cell} ({gain:.2f}×)" for cell, gain in zip(cells, gains, strict=True)]
        print(f"| {kind} | {what} | {len(values)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
