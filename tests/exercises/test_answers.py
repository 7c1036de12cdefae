"""Right answers pass; each known mistake gets its own diagnosis; near misses are rejected."""

import importlib

import numpy as np
import pytest
from exercises import right_answers
from exercises.cells import passes

from cs229nb import exercises, linear, logistic, lwr
from cs229nb.exercises.catalogue.contents import EXERCISES, filed_under
from cs229nb.exercises.diagnosis import repair

RIGHT, WRONG = dict(right_answers.RIGHT), {}
for notebook in filed_under("EXERCISES"):
    answers = importlib.import_module(f"exercises.wrong.{notebook}")
    WRONG |= answers.WRONG
    RIGHT |= getattr(answers, "RIGHT", {})


@pytest.mark.parametrize("name", EXERCISES)
def test_the_model_answer_passes_with_no_remark_but_a_listed_one(name):
    verdict = exercises.check(name, EXERCISES[name].answer or EXERCISES[name].reference)
    assert verdict.passed
    assert set(verdict.names) <= {edge.name for edge in EXERCISES[name].remarks}


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        pytest.param(name, answer, id=f"{name}-{number}")
        for name in EXERCISES
        for number, answer in enumerate(RIGHT[name])
    ],
)
def test_any_right_answer_passes(name, answer):
    verdict = exercises.check(name, answer)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize(
    ("name", "mistakes", "answer"),
    [
        pytest.param(name, mistakes, answer, id=f"{name}-{mistakes}")
        for name in EXERCISES
        for mistakes, answer in WRONG[name]
    ],
)
def test_a_known_mistake_gets_its_own_diagnosis_and_no_other(name, mistakes, answer, monkeypatch):
    monkeypatch.setattr(repair, "EFFORT", {False: 0, True: 0})  # The search has its own tests.
    verdict = exercises.check(name, answer)
    assert not verdict.passed
    assert sorted(verdict.names) == sorted(mistakes.split(" + ")), verdict.message


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mistake_in_the_catalogue_is_tried_above(name):
    exercise = EXERCISES[name]
    known = [*exercise.mistakes, *exercise.symptoms, *exercise.edges, exercise.other_sizes]
    tried = {mistake for mistakes, _ in WRONG[name] for mistake in mistakes.split(" + ")}
    assert {entry.name for entry in known if entry} <= tried


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("cost", lambda X, y, t: linear.cost(*EXERCISES["cost"].cases[0])),
        ("cost", lambda X, y, t: linear.cost(X[:100], y[:100], t)),
        ("cost", lambda X, y, t: linear.cost(X, y, t) * len(y) / max(X.shape)),
        ("cost", lambda X, y, t: linear.cost(np.abs(X), y, t)),
        ("cost", lambda X, y, t: linear.cost(X, y.astype(int), t)),
        ("cost", lambda X, y, t: linear.cost(X[y != 0], y[y != 0], t)),
        ("cost", lambda X, y, t: linear.cost(X[X.all(axis=1)], y[X.all(axis=1)], t)),
        ("cost", lambda X, y, t: np.unique((X @ t - y) ** 2).mean() / 2),
        ("cost", lambda X, y, t, seen={}: seen.setdefault(X.tobytes(), linear.cost(X, y, t))),
        ("gradient", lambda X, y, t: [linear.gradient(X, y, t)[list(t).index(v)] for v in t]),
        ("weights", lambda x, x0, tau: lwr.weights(x, x0 or x.mean(), tau)),
        ("weights", lambda x, x0, tau: lwr.weights(x, x0, tau) * (x != 0)),
        ("descent_step", lambda X, y, t, a: linear.descent_step(X, y, t, min(a, 1))),
        ("cost", lambda X, y, t: linear.cost(X, y, t) * 1.0001),
        ("sigmoid", lambda z: 1 / (1 + 2.718**-z)),
        ("weights", lambda x, x0, tau: lwr.weights(x, x0, tau) / lwr.weights(x, x0, tau).max()),
        ("weights", lambda x, x0, tau: lwr.weights(np.sort(x), x0, tau)),
        ("sigmoid", lambda z: np.where(z == 0, 0, logistic.sigmoid(z))),
        ("sigmoid", lambda z: np.where(z > 50, 0, logistic.sigmoid(z))),
        ("newton_step", lambda f, df, t: t - f(t) / abs(df(t))),
        ("precision_recall", lambda y, p: (0.75, 0.6)),
        ("precision_recall", lambda y, p: (max(y @ p, 1) / sum(p), max(y @ p, 1) / sum(y))),
    ],
)
def test_an_answer_that_is_only_nearly_or_sometimes_right_is_rejected(name, answer):
    assert not passes(name, answer)


def search_from_a_large_number(x, centres):
    groups = [[] for _ in centres]
    for point in x:
        nearest, best = 5e6, 0
        for j, centre in enumerate(centres):
            if (distance := np.sum((point - centre) ** 2)) < nearest:
                nearest, best = distance, j
        groups[best].append(point)
    return [np.mean(g, axis=0) if g else c for g, c in zip(groups, centres, strict=True)]


def textbook(X, y, theta):
    h = logistic.sigmoid(X @ theta)
    return y @ np.log(h) + (1 - y) @ np.log(1 - h)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("log_likelihood", textbook),
        ("kmeans_step", search_from_a_large_number),
        ("cost", lambda X, y, t: round(linear.cost(X, y, t), 10)),
        ("cost", lambda X, y, t: linear.cost(X, y, t) + 1e-12),
        ("cost", lambda X, y, t: min(linear.cost(X, y, t), 1e9)),
        ("gradient", lambda X, y, t: np.clip(linear.gradient(X, y, t), -1e6, 1e6)),
        ("gradient", lambda X, y, t: linear.gradient(X, y, t) * 1.000001),
        ("weights", lambda x, x0, tau: np.maximum(lwr.weights(x, x0, tau), 1e-100)),
        ("weights", lambda x, x0, tau: lwr.weights(x, x0, tau) * (abs(x - x0) < 10 * tau)),
        ("weights", lambda x, x0, tau: np.exp(-((x - x0) ** 2) / (2 * tau**2 + 1e-12))),
        ("sigmoid", lambda z: 1 / (1 + 2.71828**-z)),
        ("sigmoid", lambda z: logistic.sigmoid(np.clip(z, -30, 30))),
        ("sigmoid", lambda z: np.clip(logistic.sigmoid(z), 1e-12, 1 - 1e-12)),
        ("newton_step", lambda f, df, t: t - f(t) / (df(t) + 1e-12)),
        ("f1", lambda p, r: 2 * p * r / (p + r + 1e-12)),
        ("posterior", lambda p, like: p * like / (p @ like + 1e-15)),
        (
            "normal_equation",
            lambda X, y: np.linalg.solve(X.T @ X + 1e-10 * np.eye(len(X.T)), y @ X),
        ),
    ],
)
def test_an_answer_that_is_right_on_ordinary_inputs_passes_with_a_remark(name, answer):
    verdict = exercises.check(name, answer)
    assert verdict.passed
    assert verdict.names
