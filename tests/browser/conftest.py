"""One headless Chromium serves the whole session."""

import pytest

from tools import lab


@pytest.fixture(scope="session")
def browser():
    if lab.CHROMIUM is None:
        pytest.skip("Chromium is not on PATH (on Debian: apt install chromium)")
    with lab.chromium() as browser:
        yield browser
