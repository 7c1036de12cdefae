"""Limit each cell by the time that it takes itself, however long it waits for a processor."""

import asyncio
import contextlib
import math
import os
from typing import Any

import psutil
from jupyter_core.utils import run_sync
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from .course import NotGraded

TICK = 0.25
PATIENCE = 600  # seconds of waiting on the wall clock, after which no mark is given
# Threads that spin while they wait for each other use more processor time on a busy machine.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


class Meter:
    """The seconds that a process and its children spend in computing, or all asleep."""

    def __init__(self, pid: int) -> None:
        self.process, self.seconds = psutil.Process(pid), 0.0
        self.used, _ = self.read()

    def read(self) -> tuple[float, bool]:
        used, asleep = 0.0, True
        with contextlib.suppress(psutil.Error):  # Any of them may have just ended.
            for process in [self.process, *self.process.children(recursive=True)]:
                used += sum(process.cpu_times()[:4])
                asleep &= process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        return used, asleep

    def tick(self) -> None:
        used, asleep = self.read()
        self.seconds += max(used - self.used, TICK if asleep else 0)
        self.used = max(used, self.used)


class MeteredExecute(Execute):
    """`timeout` counts a cell's own seconds. `stopped` lists the cells that used them up."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.stopped: list[str] = []
        self.startup_timeout = self.iopub_timeout = PATIENCE
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        return super().preprocess(nb, resources)

    def start_new_kernel(self, **options: Any) -> None:
        super().start_new_kernel(**options | {"env": os.environ | ONE_THREAD})

    def _get_timeout(self, cell: NotebookNode | None) -> int | None:
        """nbclient's own limit, which is on the wall clock."""
        limit = super()._get_timeout(cell)
        return limit and limit + PATIENCE

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        try:
            return run_sync(self.watch)(cell, index), resources
        except DeadKernelError:
            raise NotGraded(f"The kernel died in {named(cell)}.") from None
        except CellTimeoutError:
            said = f"The machine was too busy for {named(cell)}, or that cell waits for ever."
            raise NotGraded(said) from None

    async def watch(self, cell: NotebookNode, index: int) -> NotebookNode:
        await self._async_check_alive()
        meter, interrupted = Meter(self.km.provisioner.pid), False
        limit = super()._get_timeout(cell) or math.inf
        running = asyncio.ensure_future(self.async_execute_cell(cell, index))
        while not (await asyncio.wait([running], timeout=TICK))[0]:
            meter.tick()
            if meter.seconds > 2 * limit and interrupted:
                await self.km.shutdown_kernel(now=True)
                await asyncio.gather(running, return_exceptions=True)
                raise NotGraded(f"Nothing could stop {named(cell)}.")
            if meter.seconds > limit and not interrupted:
                interrupted = True
                await self.km.interrupt_kernel()
        running.result()
        if interrupted:
            said = f"Stopped {named(cell)} after {limit} seconds of its own time."
            cell.outputs.append(v4.new_output("error", ename="Stopped", traceback=[said]))
            self.stopped.append(said)
        return cell


def named(cell: NotebookNode) -> str:
    if "nbgrader" in cell.metadata:
        return f"the cell {cell.metadata.nbgrader.grade_id}"
    return f"the cell that starts {cell.source.strip().splitlines()[0][:40]!r}"
