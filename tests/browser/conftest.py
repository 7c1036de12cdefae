"""Fixtures for tests in real JupyterLab: one server and one browser serve the whole session."""

import pytest

from tools import lab as harness


@pytest.fixture(scope="session")
def session_lab():
    """For fixtures that keep a notebook open over several tests; they close it themselves."""
    if harness.CHROMIUM is None:
        pytest.skip("Chromium is not on PATH (on Debian: apt install chromium)")
    with harness.start() as lab:
        yield lab


@pytest.fixture(scope="session")
def browser(session_lab):
    return session_lab.browser


@pytest.fixture
def lab(session_lab):
    """JupyterLab on a copy of the course. What a test opens is closed when the test ends."""
    lab = harness.Lab(session_lab.server, session_lab.browser)
    yield lab
    for notebook in lab.opened:
        notebook.close()
