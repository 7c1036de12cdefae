import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score, learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cs229nb import features, linear, validation

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
rng = np.random.default_rng(0)
x = rng.lognormal(size=(43, 2)) * [1, 100]
y = x @ [1, 0.02] + rng.normal(size=43)
peer = make_pipeline(StandardScaler(), Ridge(5))
scoring = {"cv": validation.folds(43, 4, seed=3), "scoring": "neg_mean_squared_error"}


def scaled_ridge(x, y):
    theta = linear.ridge(features.add_intercept(features.standardise(x)), y, 5)
    return lambda queries: features.add_intercept(features.standardise(queries, x)) @ theta


@pytest.mark.parametrize(("m", "k"), [(10, 5), (11, 3), (7, 7), (2, 2)])
def test_fold_split_matches_scikit_learn(m, k):
    assert_equal([validation.fold_split(m, k, i) for i in range(k)], list(KFold(k).split(range(m))))


def test_folds_are_shuffled_and_validate_each_row_once():
    folds = validation.folds(23, 4)
    held_out = np.concatenate([rows for _, rows in folds]).tolist()
    assert sorted(held_out) == list(range(23)) != held_out
    assert all(sorted(np.concatenate(fold)) == list(range(23)) for fold in folds)


def test_cross_validation_matches_a_pipeline_that_scales_within_each_fold():
    errors = validation.cross_validate(scaled_ridge, x, y, k=4, seed=3)
    assert_allclose(errors, -cross_val_score(peer, x, y, **scoring))


def test_learning_curve_matches_scikit_learn():
    _, training, held_out = learning_curve(peer, x, y, train_sizes=[4, 15, 32], **scoring)
    got = validation.learning_curve(scaled_ridge, x, y, [4, 15, 32], k=4, seed=3)
    assert_allclose(got, [-training.mean(axis=1), -held_out.mean(axis=1)])


@quick
@given(
    st.integers(3, 60),
    st.integers(3, 60),
    st.booleans(),
    st.sampled_from([[0.6, 0.2, 0.2], [0.9, 0.05, 0.05]]),
)
def test_split_deals_every_row_once_and_leaves_no_part_empty(zeros, ones, stratify, shares):
    labels = np.repeat([0, 1], [zeros, ones])
    parts = validation.split(labels, shares, stratify=stratify)
    assert sorted(np.concatenate(parts)) == list(range(zeros + ones))
    assert all(len(set(labels[rows])) >= 1 + stratify for rows in parts)


def test_split_keeps_its_shares_and_its_seed():
    labels = np.repeat([0, 1], [190, 10])
    parts = validation.split(labels, stratify=True)
    assert [(len(rows), labels[rows].sum()) for rows in parts] == [(120, 6), (40, 2), (40, 2)]
    assert_equal(validation.split(labels, stratify=True), parts)
    assert set(validation.split(labels, seed=1, stratify=True)[0]) != set(parts[0])


def test_stratify_cannot_be_mistaken_for_a_seed():
    labels = np.repeat([0, 1], [95, 5])
    with pytest.raises(TypeError):
        validation.split(labels, [0.6, 0.2, 0.2], True)
    parts = validation.split(labels, [0.6, 0.2, 0.2], stratify=True)
    assert [labels[rows].sum() for rows in parts] == [3, 1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: validation.fold_split(3, 4, 0), "k must be from 2 to .* 3"),
        (lambda: validation.fold_split(9, 3, 3), "fold must be from 0 to 2"),
        (lambda: validation.cross_validate(scaled_ridge, x, y, k=1), "k must be from 2"),
        (lambda: validation.cross_validate(scaled_ridge, x, y[1:]), "same length"),
        (lambda: validation.cross_validate(lambda x, y: lambda q: q[:, 0] * np.nan, x, y), "NaN"),
        (lambda: validation.learning_curve(scaled_ridge, x, y, [40]), "sizes .* 1 to 34"),
        (lambda: validation.split(y, [0.5, 0.6]), "shares must .* add up to 1"),
        (lambda: validation.split([1, 2]), "too few rows for 3 parts"),
        (lambda: validation.split([0, 0, 0, 1], stratify=True), "too few rows of class 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_column_of_predictions_does_not_broadcast():
    assert validation.mean_squared_error([1, 2], [[1], [4]]) == 2
