"""Thinning keeps what the reader needs, and spends its budget."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cs229nb.live import choice, log_slider, slider, steps, tick
from tools.website.thinning import named_numbers, thin


def kept_values(controls, named, budget):
    kept = thin(controls, named, budget)
    return [[c.values[i] for i in places] for c, places in zip(controls, kept, strict=True)]


@pytest.mark.parametrize(
    ("prose", "numbers"),
    [
        ("**At τ = 0.3** it chases; at 30, it does not.", {0.3, 30}),
        ("θ = (−1, 3.3), or $\\theta_0 = -25$", {-1, 3.3, -25}),
        ("At 2 × 10⁻⁷, at $5 \\times 10^{-7}$, at 10³ or at 1e-4", {2e-7, 5e-7, 1000, 1e-4}),
        ("10,000 rows, then 1, 2 and $2{,}500$", {10_000, 1, 2, 2500}),
        ("Cut it to 5%.", {5, 0.05}),
        ("Ten steps, and someone is done", {10}),
        ("## 3. Title\n[link](../lecture2/3_x.ipynb) `f(4)` $$\n7x\n$$ 1–2", {1, 2}),
    ],
)
def test_numbers_are_read_from_prose(prose, numbers):
    assert named_numbers(prose) == numbers


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 5000), st.sets(st.integers(0, 100), max_size=4))
def test_starts_ends_options_and_named_values_survive_any_budget(budget, named):
    controls = [slider(0, 100, start=37, step=1), steps(60, start=13), choice("abc"), tick()]
    first, step, letters, ticks = kept = kept_values(controls, named, budget)
    assert set(first) >= {0, 37, 100} | named
    assert set(step) >= {0, 13, 60} | {n for n in named if n <= 60}
    assert (letters, ticks) == (["a", "b", "c"], [False, True])
    assert first == sorted(set(first)) and step == sorted(set(step))
    least = math.prod(map(len, thin(controls, named, 1)))
    assert 0.7 * budget <= math.prod(map(len, kept)) <= max(budget, least)


def test_a_lone_slider_and_a_small_grid_are_kept_whole():
    assert thin([slider(0, 99, step=1)], set(), 5) == [list(range(100))]
    assert thin([slider(0, 9), steps(4)], set(), 50) == [list(range(10)), list(range(5))]


def test_a_short_slider_is_filled_before_long_ones():
    degree, *_ = thin([slider(0, 15), slider(0, 1.0), slider(0, 1.0)], set(), 500)
    assert degree == list(range(16))


def test_stops_are_spread_evenly_but_steps_are_finest_at_first():
    alpha, step = thin([log_slider(0.01, 100), steps(200)], set(), 1000)
    assert step[:8] == list(range(8)) and len(step) > 2 * len(alpha)
    gaps = [high - low for low, high in itertools.pairwise(alpha)]
    assert max(gaps) <= 2 * min(gaps) + 2
