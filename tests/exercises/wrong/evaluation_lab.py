"""Wrong answers, each with the names that its verdict must give; and right ones in many styles."""

import numpy as np
from numpy.linalg import inv, solve
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold

from cs229nb import features, metrics, validation


def D(X):
    return np.diag([0.0] + [1.0] * (X.shape[1] - 1))


def ridge_by_extra_rows(X, y, penalty):
    return np.linalg.lstsq(np.vstack([X, penalty**0.5 * D(X)]), np.r_[y, 0 * X[0]])[0]


def ridge_by_scikit_learn(X, y, penalty):
    if X.shape[1] == 1:
        return [y.mean()]
    model = Ridge(penalty).fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]


def strides(m, k):
    return [np.arange(fold, m, k) for fold in range(k)]


def runs(m, k):
    return np.array_split(np.arange(m), k)


def shuffled(m, k):
    return np.array_split(np.random.default_rng(3).permutation(m), k)


def equal_runs(m, k):
    return [np.arange(fold * (m // k), (fold + 1) * (m // k)) for fold in range(k)]


def last_takes_the_rest(m, k):
    return np.split(np.arange(m), np.arange(1, k) * (m // k))


def last_is_short(m, k):
    return np.split(np.arange(m), np.arange(1, k) * -(-m // k))


def by_scikit_learn(m, k):
    return [rows for _, rows in KFold(k, shuffle=True, random_state=1).split(range(m))]


FOLDINGS = [strides, runs, shuffled, last_takes_the_rest, last_is_short, by_scikit_learn]


def others(m, rows):
    return np.setdiff1d(np.arange(m), rows)


def predicting(folds=strides, train=others, predict=lambda m, rows: rows, kind=float):
    def held_out_predictions(fit, x, y, k):
        predicted = np.zeros(len(y), dtype=kind)
        for rows in folds(len(y), k):
            seen, asked = train(len(y), rows), predict(len(y), rows)
            predicted[asked] = fit(x[seen], y[seen])(x[asked])
        return predicted

    return held_out_predictions


def joined(folds):
    def held_out_predictions(fit, x, y, k):
        predicted = []
        for rows in folds(len(y), k):
            predicted.extend(fit(np.delete(x, rows, axis=0), np.delete(y, rows))(x[rows]))
        return predicted

    return held_out_predictions


def predicts_all_and_keeps_some(fit, x, y, k):
    fold = np.arange(len(y)) % k
    table = np.array([fit(x[fold != j], y[fold != j])(x) for j in range(k)])
    return table[fold, np.arange(len(y))]


def learning(
    pick=lambda training, size: training[:size],
    first=lambda seen, training: seen,
    second=lambda seen, held_out: held_out,
    folds=shuffled,
    score=lambda misses: np.mean(misses**2),
    average=lambda errors: np.mean(errors, axis=0),
):
    def learning_errors(fit, x, y, size, k):
        errors = []
        for held_out in folds(len(y), k):
            training = others(len(y), held_out)
            seen = pick(training, size)
            h = fit(x[seen], y[seen])
            parts = first(seen, training), second(seen, held_out)
            errors.append([score(h(x[rows]) - y[rows]) for rows in parts])
        return average(errors)

    return learning_errors


def costing(flag=np.greater_equal, total=np.sum):
    def cut_costs(y, scores, cuts, cost_fp, cost_fn):
        prices = np.where(y, cost_fn, cost_fp)
        return [total(prices * (flag(scores, cut) != y)) for cut in cuts]

    return cut_costs


def costs_by_confusion(y, scores, cuts, cost_fp, cost_fn):
    counts = [metrics.confusion(y, scores >= cut) for cut in cuts]
    return [cost_fp * c.fp + cost_fn * c.fn for c in counts]


RNG = np.random.default_rng(0)

RIGHT = {
    "ridge": [
        lambda X, y, p: inv(X.T @ X + p * D(X)) @ X.T @ y,
        lambda X, y, p: solve((X.T @ X + p * D(X)) / len(y), y @ X / len(y)),
        ridge_by_extra_rows,
        ridge_by_scikit_learn,
    ],
    "held_out_predictions": [
        *map(predicting, FOLDINGS),
        predicting(lambda m, k: np.array_split(RNG.permutation(m), k)),
        joined(runs),
        predicts_all_and_keeps_some,
    ],
    "learning_errors": [
        *(learning(folds=folds) for folds in FOLDINGS),
        learning(pick=lambda training, size: RNG.choice(training, size, replace=False)),
        lambda fit, x, y, size, k: np.ravel(validation.learning_curve(fit, x, y, [size], k)),
    ],
    "worst_rows": [
        lambda y, p, count: np.argsort((p - y) ** 2)[::-1][:count],
        lambda y, p, count: sorted(range(len(y)), key=lambda i: -abs(y[i] - p[i]))[:count],
    ],
    "cut_costs": [
        costing(),
        costs_by_confusion,
        lambda y, s, cuts, fp, fn: (
            fp * (s >= cuts[:, None]) @ (1 - y) + fn * (s < cuts[:, None]) @ y
        ),
    ],
}

WRONG = {
    "ridge": [
        ("intercept penalised", lambda X, y, p: solve(X.T @ X + p * np.eye(len(X.T)), X.T @ y)),
        ("every entry", lambda X, y, p: solve(X.T @ X + p, X.T @ y)),
        ("flat diagonal", lambda X, y, p: solve(X.T @ X + p * np.diag(D(X)), X.T @ y)),
        ("no penalty", lambda X, y, p: solve(X.T @ X, X.T @ y)),
        ("stray m", lambda X, y, p: solve(X.T @ X / len(y) + p * D(X), X.T @ y / len(y))),
        ("penalty squared", lambda X, y, p: solve(X.T @ X + (p * D(X)) ** 2, X.T @ y)),
        ("penalty subtracted", lambda X, y, p: solve(X.T @ X - p * D(X), X.T @ y)),
        ("column", lambda X, y, p: solve(X.T @ X + p * D(X), X.T @ y[:, None])),
        ("shapes clash", lambda X, y, p: solve(X.T * X + p * D(X), X.T @ y)),
        ("size of D", lambda X, y, p: solve(X.T @ X + p * D(X.T), X.T @ y)),
        ("two columns", lambda X, y, p: solve(X.T @ X + np.diag([0, p]), X.T @ y)),
    ],
    "held_out_predictions": [
        ("leak", lambda fit, x, y, k: fit(x, y)(x)),
        ("leak", predicting(train=lambda m, rows: np.arange(m))),
        ("leak", predicting(predict=others)),
        ("leak", predicting(train=lambda m, rows: others(m, rows[:-1]))),
        ("never held out", predicting(equal_runs)),
        ("never held out", joined(equal_runs)),
        ("never held out", predicting(lambda m, k: runs(m, k)[1:])),
        ("parts swapped", predicting(train=lambda m, rows: rows, predict=others)),
        ("order", joined(strides)),
        ("left out", predicting(train=lambda m, rows: others(m, rows)[1:])),
        ("number of folds", predicting(lambda m, k: runs(m, 5))),
        ("uneven", predicting(lambda m, k: np.split(np.arange(m), range(1, k)))),
        ("not predictions", predicting(kind=int)),
        ("not predictions", lambda fit, x, y, k: np.mean((predicting()(fit, x, y, k) - y) ** 2)),
        ("not a table", lambda fit, x, y, k: fit(np.delete(x, [0, 1]), y[2:])(x[:2])),
        ("changed rows", lambda fit, x, y, k: predicting()(fit, features.standardise(x), y, k)),
        ("wrong targets", lambda fit, x, y, k: predicting()(fit, RNG.permutation(x), y, k)),
        ("never fitted", lambda fit, x, y, k: y),
    ],
    "learning_errors": [
        ("validation leak", learning(pick=lambda training, size: np.arange(size))),
        ("validation leak", learning(pick=lambda rows, size: RNG.permutation(len(rows))[:size])),
        ("validation leak", learning(second=lambda seen, held_out: seen)),
        ("unseen in training", learning(first=lambda seen, training: training)),
        ("size", learning(pick=lambda training, size: training)),
        ("size", learning(pick=lambda training, size: RNG.choice(training, size))),
        ("number of folds", learning(folds=lambda m, k: runs(m, k)[1:])),
        ("never held out", learning(folds=equal_runs)),
        ("never held out", learning(folds=lambda m, k: runs(m, k)[:1] * k)),
        ("errors swapped", learning(average=lambda errors: np.mean(errors, axis=0)[::-1])),
        ("not a pair", learning(average=np.array)),
        ("not the mean", learning(average=lambda errors: errors[-1])),
        ("not the mean", learning(score=lambda misses: np.sqrt(np.mean(misses**2)))),
    ],
    "worst_rows": [
        ("signed", lambda y, p, count: np.argsort(p - y)[::-1][:count]),
        ("best rows", lambda y, p, count: np.argsort(abs(p - y))[:count]),
        ("sizes", lambda y, p, count: sorted(abs(p - y), reverse=True)[:count]),
        ("worst last", lambda y, p, count: np.argsort(abs(p - y))[-count:]),
        ("all rows", lambda y, p, count: np.argsort(-abs(p - y))),
    ],
    "cut_costs": [
        ("costs swapped", lambda y, s, cuts, fp, fn: costing()(y, s, cuts, fn, fp)),
        ("no costs", lambda y, s, cuts, fp, fn: [np.sum((s >= cut) != y) for cut in cuts]),
        ("flags low scores", costing(flag=np.less)),
        ("averaged", costing(total=np.mean)),
        ("running total", lambda *args: np.cumsum(costing()(*args))),
        ("one cut", lambda *args: costing()(*args)[0]),
        ("at the cut", costing(flag=np.greater)),
    ],
}
