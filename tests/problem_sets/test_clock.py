"""A cell is stopped for the time that it takes itself, and never for a busy machine."""

import threading

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

pytest.importorskip("nbgrader", reason="it needs the extra: uv sync --extra grading")

from assignments.marking import clock
from assignments.marking.course import NotGraded

QUICK = "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass"


def run(*sources, execute=None):
    """The cells that were stopped, and what the last cell printed."""
    execute = execute or clock.MeteredExecute(timeout=2)
    cells = [new_code_cell(source) for source in (*sources, "print('the end')")]
    execute.preprocess(new_notebook(cells=cells), {})
    assert cells[-1].outputs[0].text == "the end\n"
    failed = [c.source for c in cells if any(o.output_type == "error" for o in c.outputs)]
    assert len(execute.stopped) == len(failed)
    return failed


class Starved(clock.MeteredExecute):
    """Its kernel gets no processor for some seconds at the start of the first cell."""

    seconds = 4

    def on_cell_complete(self, cell, cell_index):
        if cell_index == 0:
            kernel = psutil.Process(self.km.provisioner.pid)
            kernel.suspend()
            self.wake = threading.Timer(self.seconds, kernel.resume)
            self.wake.start()


def test_an_endless_cell_is_stopped_and_the_rest_run():
    endless = ["while True: pass", "while True: print(1)"]
    assert run(*endless, QUICK) == endless


@pytest.mark.skipif(
    not psutil.LINUX, reason="only Linux tells a sleeping process from a waiting one"
)
def test_a_sleeping_cell_is_stopped_too():
    asleep = "import time\ntime.sleep(1e6)"
    assert run(asleep, QUICK) == [asleep]


def test_a_cell_that_waits_for_a_processor_is_not_stopped():
    assert run(QUICK, execute=Starved(timeout=2)) == []


def test_a_machine_that_is_too_busy_gives_no_mark(monkeypatch):
    execute = Starved(timeout=2)
    execute.seconds = 1000
    monkeypatch.setattr(execute, "_get_timeout", lambda cell: 1 if cell else 600)
    with pytest.raises(NotGraded, match="too busy"):
        run(QUICK, execute=execute)
    execute.wake.cancel()


def test_a_cell_that_cannot_be_stopped_gives_no_mark():
    with pytest.raises(NotGraded, match="import signal"):
        run("import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass")
