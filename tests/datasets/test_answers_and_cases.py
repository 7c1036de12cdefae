"""A survey's yes and no, and new cases as a learner types them."""

import numpy as np
import pandas as pd

from cs229nb import datasets

TABLE = pd.DataFrame(
    {
        "age": [30, 41, 25, 58],
        "student": ["No", "No", "Yes", "No"],
        "insured": ["1. Yes", "2. No", "1. Yes", "1. Yes"],
    }
)
DATA = datasets.read(TABLE, x=..., y="insured")


def test_a_numbered_yes_is_the_positive_class():
    assert DATA.classes == ("2. No", "1. Yes")


def test_cases_may_be_a_list_of_dicts_and_true_is_yes():
    cases = [{"age": 20, "student": True}, {"age": 33, "student": False}, {"age": 9}]
    age, student = datasets.read_new(cases, like=DATA)
    assert age.values.tolist() == [20, 33, 9]
    assert student.values.tolist() == ["Yes", "No", ""]


def test_a_log_of_y_is_a_near_copy(capsys):
    wage = np.random.default_rng(0).lognormal(4, 1, 200)
    datasets.vet(datasets.Dataset(np.log(wage), wage, "logwage", "wage"))
    assert 'follows "logwage" almost exactly' in capsys.readouterr().out
