"""A test of a claim must quote its notebook, or a change to the prose could never fail it."""

import pytest
from prose import Prose


def pytest_configure(config):
    config.addinivalue_line("markers", "not_a_claim: tests what the notebook's prose does not say")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    before = Prose.readings
    result = yield
    if Prose.readings == before and not item.get_closest_marker("not_a_claim"):
        pytest.fail(
            "This test reads no prose. Quote its claim (see tests/prose.py), move the test, "
            "or mark it `not_a_claim`.",
            pytrace=False,
        )
    return result
