"""Settings for speed; and with CS229NB_NO_SKIPS set, as in CI, a skipped test is a failed test."""

import gc
import os

import pytest

# Workers, kernels and subprocesses inherit these, and read them when they import numpy.
for library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import lives to the end, so the garbage collector need never search it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collectstart(collector):
    """nbval ignores a PNG's bytes, which vary with the fonts. Let it ignore them in HTML too."""
    if hasattr(collector, "sanitize_patterns"):
        collector.sanitize_patterns[r"data:image/png;base64,[\w+/=]+"] = "PNG"


def _refuse_skip(report):
    if os.environ.get("CS229NB_NO_SKIPS") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CS229NB_NO_SKIPS allows no skip. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
