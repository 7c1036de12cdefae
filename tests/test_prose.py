"""Quoting a notebook, and the guard that makes each test of a claim do so."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from prose import quoted

TESTS = Path(__file__).parent


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("1615", 1615),
        ("−0.035", -0.035),
        ("$-4$", -4),
        ("**4,170**", 4170),
        ("1,000.5", 1000.5),
        ("99.99%", 0.9999),
        ("10⁻⁴", 1e-4),
        ("2 × 10⁻⁷", 2e-7),
        ("`1e-6`", 1e-6),
        ("[Eight](primer.ipynb)", 8),
        ("two thirds", 2 / 3),
        ("a million", 1_000_000),
    ],
)
def test_a_gap_takes_a_number_however_it_is_written(written, number):
    for quote in "{}", "is {}", "It is {}, or so":
        found = quoted(f"It is\n{written}, or so.", quote)
        assert (found, type(found)) == (number, type(number))


def test_maths_is_quoted_as_it_is_read():
    assert quoted(r"At $\theta_0 = 25$ and $\ell = -3$.", "θ_0 = {} and ℓ = {}") == (25, -3)


def test_a_per_cent_sign_in_the_quote_is_no_part_of_the_number():
    assert quoted("It is 18% now.", "is {}%") == 18


@pytest.mark.parametrize(
    ("written", "inside", "outside"),
    [("57", 56.6, 57.6), ("0.30", 0.304, 0.306), ("18%", 0.184, 0.186), ("800", 800.4, 801)],
)
def test_a_rounded_gap_is_as_precise_as_the_digits_written(written, inside, outside):
    assert inside == quoted(written, "{~}") != outside


@pytest.mark.parametrize("quote", ["rises to {}", "falls to 0", "alls to {}", "25 today"])
def test_words_that_are_absent_or_only_part_of_a_word_fail(quote):
    with pytest.raises(pytest.fail.Exception, match="is not in"):
        quoted("It falls to 0.25 today.", quote)


def test_words_that_stand_twice_fail():
    with pytest.raises(pytest.fail.Exception, match="stands 2 times"):
        quoted("It falls to 3, and then falls to 2.", "falls to {}")


CLAIMS = """
import pytest
from prose import Prose

said = Prose("lecture2/1_linear_regression")

def test_quotes():
    said("# Linear regression")

def test_restates():
    assert 1615 > 0

@pytest.mark.not_a_claim
def test_marked():
    assert 1615 > 0
"""


def test_only_a_claim_that_reads_no_prose_is_refused(tmp_path):
    shutil.copy(TESTS / "claims/conftest.py", tmp_path)
    (tmp_path / "test_claims.py").write_text(CLAIMS, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath='{TESTS.as_posix()}'"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "FAILED test_claims.py::test_restates" in report and "1 failed, 2 passed" in report
