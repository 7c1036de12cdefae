"""A test of a claim must quote its notebook, or a change to the prose could never fail it."""

import pytest
from prose import Prose

NOT_YET_QUOTING = {"test_start_here.py", "test_your_own_data.py"}


def pytest_configure(config):
    config.addinivalue_line("markers", "not_a_claim: tests what the notebook's prose does not say")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    before = Prose.readings
    result = yield
    excused = item.get_closest_marker("not_a_claim") or item.path.name in NOT_YET_QUOTING
    if Prose.readings == before and not excused:
        pytest.fail(
            "This test reads no prose. Quote its claim (see tests/prose.py), move the test, "
            "or mark it `not_a_claim`.",
            pytrace=False,
        )
    return result
