"""Wrong answers, each with the names that its verdict must give."""

import numpy as np


def counted(answer):
    def precision_recall(y, p):
        tp, fp, fn, tn = (sum((y == a) & (p == b)) for a, b in [(1, 1), (0, 1), (1, 0), (0, 0)])
        return answer(tp, fp, fn, tn)

    return precision_recall


WRONG = {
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
}
