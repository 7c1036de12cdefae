"""What the course costs a kernel and a browser, in real JupyterLab. Linux only.

uv run python -m benchmarks.kernel [run-all] [look-ahead] [soak] [large] [--minutes 10]
"""

import argparse
import time
from pathlib import Path
from statistics import median

from benchmarks.sliders import STOPWATCH, controls
from cs229nb import bundled
from cs229nb.app.cli import course_notebooks
from tools import lab

FIGURE = """from cs229nb import datasets, figures
from cs229nb.live import slider
figures.local_fit(datasets.load("motorcycle")).explore(x0=slider(3, 57, step=0.03))"""
LARGE = """import numpy as np
from cs229nb import datasets, figures
rng = np.random.default_rng(0)
x = rng.normal(size=(100_000, 2))
curved = datasets.Dataset(x[:, 0], np.sin(2 * x[:, 0]) + x[:, 1])
classes = datasets.Dataset(x, x.sum(axis=1) + rng.normal(size=len(x)) > 0)"""
ROUND_TRIP = """async busy => {
  const [tau, x0] = document.querySelectorAll('.noUi-handle');
  const press = (handle, key) => handle.dispatchEvent(new KeyboardEvent('keydown', {key}));
  if (busy) { press(tau, 'ArrowRight'); press(x0, 'ArrowRight'); }  // a whole new row to draw
  await new Promise(done => setTimeout(done, 150));
  const began = performance.now();
  await panel.sessionContext.session.kernel.requestExecute({code: 'pass'}).done;
  return performance.now() - began;
}"""
DRAG = """async seconds => {
  const handles = document.querySelectorAll('.noUi-handle');
  const ways = [1, 1];
  for (let i = 0, began = performance.now(); performance.now() - began < 1000 * seconds; i++) {
    const n = i % 120 ? 1 : 0, at = name => +handles[n].getAttribute('aria-value' + name);
    ways[n] = at('now') >= at('max') ? -1 : at('now') <= at('min') ? 1 : ways[n];
    const key = ways[n] > 0 ? 'ArrowRight' : 'ArrowLeft';
    handles[n].dispatchEvent(new KeyboardEvent('keydown', {key}));
    await new Promise(requestAnimationFrame);
  }
}"""


def kernel_status(notebook: lab.Notebook, field: str) -> float:
    """A field of the kernel's memory, in MB: VmRSS is its size now, VmHWM its peak."""
    process = notebook.evaluate("import os; print(os.getpid(), end='')")
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1000


def memory(notebook: lab.Notebook) -> str:
    session = notebook.page.context.new_cdp_session(notebook.page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    nodes = session.send("Memory.getDOMCounters")["nodes"]
    session.detach()
    kernel = kernel_status(notebook, "VmRSS")
    return f"kernel {kernel:.0f} MB, browser heap {heap:.1f} MB, {nodes} DOM nodes"


def started(jupyter: lab.Lab, *cells: str) -> lab.Notebook:
    notebook = jupyter.new(cells)
    notebook.run_all()
    notebook.page.locator("figcaption").first.wait_for()
    return notebook


def one_run(jupyter: lab.Lab, path: Path) -> tuple[float, float]:
    """Seconds for Run All in a new page with a new kernel, and that kernel's peak MB."""
    notebook = jupyter.open(path.relative_to(bundled.folder("notebooks")), windowing=None)
    notebook.page.wait_for_timeout(2000)
    began = time.perf_counter()
    notebook.run_all()
    result = time.perf_counter() - began, kernel_status(notebook, "VmHWM")
    notebook.close()
    return result


def run_all(jupyter: lab.Lab, _: float) -> None:
    for path in course_notebooks():
        seconds, peaks = zip(*(one_run(jupyter, path) for _ in range(3)), strict=True)
        times = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        print(f"{path.stem:32}Run All {times}; kernel at most {max(peaks):.0f} MB", flush=True)


def look_ahead(jupyter: lab.Lab, _: float) -> None:
    notebook = started(jupyter, FIGURE)
    clock = "import time; print(time.process_time())"
    before = float(notebook.evaluate(clock))
    notebook.page.wait_for_timeout(10_000)
    print(f"Untouched for 10 s: {1000 * (float(notebook.evaluate(clock)) - before):.0f} ms of CPU")
    for busy in (False, True):
        times = [notebook.script(ROUND_TRIP, busy) for _ in range(21)]
        state = "busy" if busy else "idle"
        print(f"A cell, look-ahead {state}: median {median(times):.0f}, worst {max(times):.0f} ms")
    notebook.close()


def soak(jupyter: lab.Lab, minutes: float) -> None:
    notebook = started(jupyter, FIGURE)
    for part in range(1, 6):
        notebook.script(DRAG, minutes * 60 / 5)
        print(f"Dragged for {minutes * part / 5:g} min: {memory(notebook)}", flush=True)
    for run in range(1, 201):
        notebook.run(0)
        if run % 40 == 0:
            print(f"Run again {run} times: {memory(notebook)}", flush=True)
    notebook.close()


def large(jupyter: lab.Lab, _: float) -> None:
    calls = ["local_fit(curved)", "polynomial(curved)", "threshold(classes)"]
    notebook = started(jupyter, LARGE, *(f"figures.{call}.explore()" for call in calls))
    for handle in controls(notebook, ".noUi-handle"):
        times = handle.evaluate(STOPWATCH, "jump") | handle.evaluate(STOPWATCH, "slider")
        figures = "  ".join(f"{what} {value:5.1f}" for what, value in times.items())
        print(f"100,000 rows: {handle.get_attribute('aria-label'):16}{figures}", flush=True)
    notebook.close()


def main() -> None:
    parts = {"run-all": run_all, "look-ahead": look_ahead, "large": large, "soak": soak}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="default: all")
    parser.add_argument("--minutes", type=float, default=10, help="of dragging, in soak")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(parts)}")
    with lab.start() as jupyter:
        for name in args.parts or parts:
            parts[name](jupyter, args.minutes)


if __name__ == "__main__":
    main()
