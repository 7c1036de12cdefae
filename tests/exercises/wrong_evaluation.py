"""Wrong answers to the evaluation and background exercises, with the names each must be given."""

import numpy as np


def bias2(p, t):
    return np.mean((np.mean(p, axis=0) - t) ** 2)


def variance(p):
    return np.mean(np.var(p, axis=0))


def counted(answer):
    def precision_recall(y, p):
        tp, fp, fn, tn = (sum((y == a) & (p == b)) for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)])
        return answer(tp, fp, fn, tn)

    return precision_recall


def holding_out(rows):
    def fold_split(m, k, fold):
        held = list(rows(m, k, fold))
        return [i for i in range(m) if i not in held], held

    return fold_split


def kmeans(pick=np.argmin, order=2, move=lambda points: points.mean(axis=0)):
    def step(x, centres):
        labels = np.array([pick(np.linalg.norm(centres - point, order, axis=1)) for point in x])
        return np.array([move(x[labels == j]) for j in range(len(centres))])

    return step


def nearest(x, centres):
    return np.array([np.argmin(((centres - point) ** 2).sum(axis=1)) for point in x])


def moves_while_assigning(x, centres):
    for j in range(len(centres)):
        centres[j] = x[nearest(x, centres) == j].mean(axis=0)
    return centres


def total_not_reset(x, centres):
    total, moved = 0, []
    for j in range(len(centres)):
        points = x[nearest(x, centres) == j]
        total = total + sum(points)
        moved.append(total / len(points))
    return moved


SHUFFLER = np.random.default_rng(0)

WRONG = {
    "bias_and_variance": [
        ("swapped", lambda p, t: (variance(p), bias2(p, t))),
        ("total error", lambda p, t: (np.mean((p - t) ** 2), variance(p))),
        ("bias not squared", lambda p, t: (np.mean(p.mean(axis=0) - t), variance(p))),
        ("square of the mean", lambda p, t: (np.mean(p.mean(axis=0) - t) ** 2, variance(p))),
        ("one mean for all points", lambda p, t: (np.mean((np.mean(p) - t) ** 2), variance(p))),
        ("wrong axis", lambda p, t: (bias2(p, t), np.var(p))),
        ("m - 1", lambda p, t: (bias2(p, t), variance(p) * len(p) / (len(p) - 1))),
        ("standard deviation", lambda p, t: (bias2(p, t), np.std(p, axis=0).mean())),
        ("variance about the truth", lambda p, t: (bias2(p, t), np.mean((p - t) ** 2))),
        ("not averaged", lambda p, t: ((p.mean(axis=0) - t) ** 2, p.var(axis=0))),
        ("summed", lambda p, t: (sum((p.mean(axis=0) - t) ** 2), sum(p.var(axis=0)))),
        ("total error + wrong axis", lambda p, t: (np.mean((p - t) ** 2), p.var(axis=1).mean())),
    ],
    "fold_split": [
        ("not a pair", lambda m, k, f: np.arange(f, m, k)),
        ("not indices", lambda m, k, f: (np.append([], np.arange(m)), [f])),
        ("out of range", holding_out(lambda m, k, f: range(f + 1, m + 1, k))),
        ("repeated", holding_out(lambda m, k, f: [f, *range(f, m, k)])),
        ("reshuffled", holding_out(lambda m, k, f: SHUFFLER.permutation(m)[f::k])),
        ("counts from 1", holding_out(lambda m, k, f: range((f - 1) * m // k, f * m // k))),
        ("leak", lambda m, k, f: (range(m), range(f, m, k))),
        ("swapped", lambda m, k, f: (range(f, m, k), [i for i in range(m) if i % k != f])),
        ("empty fold", holding_out(lambda m, k, f: range(m)[f * -(-m // k) :][: -(-m // k)])),
        ("same fold", holding_out(lambda m, k, f: range(m // k))),
        ("folds overlap", holding_out(lambda m, k, f: range(f, f + m // k))),
        ("remainder dropped", holding_out(lambda m, k, f: range(f * (m // k), (f + 1) * (m // k)))),
        ("never held out", holding_out(lambda m, k, f: [f])),
        ("left out", lambda m, k, f: (range((f + 1) % k, m, k), range(f, m, k))),
        ("uneven", holding_out(lambda m, k, f: [f] if f < k - 1 else range(f, m))),
    ],
    "precision_recall": [
        ("len of a mask", lambda y, p: (len(y & p) / sum(p), len(y & p) / sum(y))),
        ("labels as positions", lambda y, p: (np.mean(y[p]), np.mean(p[y]))),
        ("broadcast", lambda y, p: np.sum(y[:, None] & p) / np.array([sum(p), sum(y)])),
        ("one number at a time", lambda y, p: sum(y == 1 & p == 1) / sum(p)),
        ("swapped", counted(lambda tp, fp, fn, tn: (tp / (tp + fn), tp / (tp + fp)))),
        ("all correct counted", lambda y, p: (sum(y == p) / sum(p), sum(y == p) / sum(y))),
        ("no TP below", counted(lambda tp, fp, fn, tn: (tp / fp, tp / fn))),
        ("brackets", counted(lambda tp, fp, fn, tn: (tp / tp + fp, tp / tp + fn))),
        ("accuracy", lambda y, p: (np.mean(y == p), p[y == 1].mean())),
        ("wrong recall", counted(lambda tp, fp, fn, tn: (tp / (tp + fp), tp / (tp + tn)))),
        ("wrong class", counted(lambda tp, fp, fn, tn: (tn / (tn + fn), tn / (tn + fp)))),
        ("percent", lambda y, p: (100 * y[p == 1].mean(), 100 * p[y == 1].mean())),
        ("one number at a time", lambda y, p: sum(y == 1 and p == 1) / sum(p)),
    ],
    "f1": [
        ("plain average", lambda p, r: np.mean([p, r])),
        ("geometric mean", lambda p, r: (p * r) ** 0.5),
        ("brackets", lambda p, r: 2 * p * r / p + r),
        ("no 2", lambda p, r: p * r / (p + r)),
        ("upside down", lambda p, r: (1 / p + 1 / r) / 2),
    ],
    "kmeans_step": [
        ("assignments", nearest),
        ("not moved", lambda x, centres: centres),
        ("farthest", kmeans(pick=np.argmax)),
        ("wrong distance", kmeans(order=1)),
        ("no division", kmeans(move=sum)),
        ("wrong axis", kmeans(move=np.mean)),
        ("median", kmeans(move=lambda points: np.median(points, axis=0))),
        ("accumulator not reset", total_not_reset),
        ("one entry at a time", moves_while_assigning),
        ("transposed", lambda x, centres: kmeans()(x, centres).T),
        ("two columns", kmeans(move=lambda points: [points[:, 0].mean(), points[:, 1].mean()])),
    ],
    "posterior": [
        ("not normalised", lambda prior, like: prior * like),
        ("wrong evidence", lambda prior, like: prior * like / sum(like)),
        ("no prior", lambda prior, like: like / sum(like)),
        ("no likelihood", lambda prior, like: prior / sum(prior)),
        ("added", lambda prior, like: (prior + like) / sum(prior + like)),
        ("extra sum", lambda prior, like: prior @ like / sum(prior * like)),
        ("column", lambda prior, like: (prior * like / (prior @ like))[:, None]),
        ("two hypotheses", lambda p, like: p * like / (p[0] * like[0] + p[1] * like[1])),
    ],
}
