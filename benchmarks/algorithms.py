"""Time each algorithm beside scikit-learn and statsmodels, once their answers are seen to agree.

    uv run python -m benchmarks.algorithms [--sizes 300 100000] [--only LWR PCA]

Every library runs on one thread. A time is the least processor time of several runs, and includes
each library's own input checks. The speed-up is over the faster peer.
"""

import argparse
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn import metrics as sk_metrics
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KernelDensity
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from cs229nb import (
    bias_variance,
    linear,
    logistic,
    lwr,
    metrics,
    multiclass,
    perceptron,
    unsupervised,
    validation,
)
from cs229nb._types import Array
from cs229nb.features import add_intercept, one_hot, products

Job = Callable[[], Any]
AGREEMENT = 1e-6  # The largest difference allowed between answers, relative to the largest entry.


@dataclass
class Race:
    """One task, as cs229nb and its peers do it. Each job returns the same numbers."""

    task: str
    ours: Job
    scikit_learn: Job | None
    statsmodels: Job | None = None


def curve(m: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, m)
    return x, np.sin(3 * x) + rng.normal(0, 0.3, m)


def table(m: int) -> tuple[Array, Array, Array]:
    """Four correlated features, a noisy linear score, and its sign as a label."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, 4)) @ (np.eye(4) + 0.3) + 2
    score = x @ [1, -2, 0.5, 0.3] + rng.logistic(size=m)
    return x, score, (score > 0).astype(float)


def grid(m: int) -> Array:
    """The queries of a drawn curve; fewer on large tables, where the peers would take minutes."""
    return np.linspace(-1, 1, min(200, max(5, 2_000_000 // m)))


def local_regression(m: int) -> Race:
    (x, y), queries, tau = curve(m), grid(m), 0.1

    def scikit_learn(x0: float) -> float:
        w = np.exp(-0.5 * ((x - x0) / tau) ** 2)
        return LinearRegression().fit((x - x0)[:, None], y, w).intercept_

    return Race(
        f"{len(queries)} queries",
        lambda: lwr.predict(x, y, queries, tau),
        lambda: [scikit_learn(x0) for x0 in queries],
        lambda: sm.nonparametric.KernelReg(y, x, "c", "ll", bw=[tau]).fit(queries)[0],
    )


def logistic_newton(m: int) -> Race:
    x, _, y = table(m)
    X = add_intercept(x)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8, fit_intercept=False)
    return Race(
        "4 features",
        lambda: logistic.fit(X, y).theta,
        lambda: peer.fit(X, y).coef_[0],
        lambda: sm.Logit(y, X).fit(disp=False).params,
    )


def precision_recall(m: int) -> Race:
    x, _, y = table(m)
    scores = x[:, 0] - x[:, 1]
    return Race(
        "average precision",
        lambda: metrics.average_precision(y, scores),
        lambda: sk_metrics.average_precision_score(y, scores),
    )


def roc(m: int) -> Race:
    x, _, y = table(m)
    scores = x[:, 0] - x[:, 1]
    return Race(
        "area", lambda: metrics.roc_auc(y, scores), lambda: sk_metrics.roc_auc_score(y, scores)
    )


def bias_and_variance(m: int) -> Race:
    """Each library fits all the training sets in one call, if it can."""
    x, queries, sets = curve(m)[0], np.linspace(-1, 1, 200), min(100, max(5, 2_000_000 // m))
    Y, truth = bias_variance.noisy_sets(np.sin(3 * x), 0.3, sets), np.sin(3 * queries)
    peer = make_pipeline(PolynomialFeatures(5, include_bias=False), LinearRegression())

    def terms(fits: Array) -> tuple[float, float]:
        return bias_variance.bias_and_variance(fits, truth)

    return Race(
        f"degree 5, {sets} sets",
        lambda: terms(bias_variance.polynomial_fits(x, Y, queries, 5)),
        lambda: terms(peer.fit(x[:, None], Y.T).predict(queries[:, None]).T),
    )


def cross_validation(m: int) -> Race:
    x, y = curve(m)
    peer = make_pipeline(PolynomialFeatures(5, include_bias=False), LinearRegression())

    def scikit_learn() -> Array:
        folds = validation.folds(m, 5)
        return -cross_val_score(peer, x[:, None], y, cv=folds, scoring="neg_mean_squared_error")

    return Race(
        "degree 5, 5 folds",
        lambda: validation.cross_validate(lambda x, y: linear.polynomial_fit(x, y, 5), x, y),
        scikit_learn,
    )


def density(m: int) -> Race:
    x, queries, tau = curve(m)[0], grid(m), 0.1
    peer = KernelDensity(bandwidth=tau)
    return Race(
        f"{len(queries)} queries",
        lambda: unsupervised.kernel_density(x, queries, tau),
        lambda: np.exp(peer.fit(x[:, None]).score_samples(queries[:, None])),
        lambda: sm.nonparametric.KDEMultivariate(x, "c", bw=[tau]).pdf(queries),
    )


def principal_components(m: int) -> Race:
    x = table(m)[0]
    return Race(
        "4 features",
        lambda: abs(unsupervised.pca(x).axes),
        lambda: abs(PCA().fit(x).components_),
        lambda: abs(sm.PCA(x, standardize=False, method="eig").loadings.T),
    )


def least_squares(m: int) -> Race:
    x, y, _ = table(m)
    X = add_intercept(x)
    return Race(
        "4 features",
        lambda: linear.normal_equation(X, y),
        lambda: LinearRegression(fit_intercept=False).fit(X, y).coef_,
        lambda: sm.OLS(y, X).fit().params,
    )


def k_means(m: int) -> Race:
    x = table(m)[0]
    peer = KMeans(3, init=x[:3], n_init=1, max_iter=20, tol=0)
    return Race(
        "k = 3, up to 20 steps",
        lambda: unsupervised.kmeans(x, 3, steps=20, start=x[:3]).theta,
        lambda: peer.fit(x).cluster_centers_,
    )


def feature_products(m: int) -> Race:
    x = table(m)[0][:, :2]
    peer = PolynomialFeatures(6, order="F")  # the quicker of its two layouts
    return Race("2 features, degree 6", lambda: products(x, 6), lambda: peer.fit_transform(x))


def word_columns(m: int) -> Race:
    levels = [f"town {number}" for number in range(10)]
    words = np.random.default_rng(0).choice(levels, m).astype(object)
    peer = OneHotEncoder(categories=[levels], sparse_output=False, handle_unknown="ignore")
    return Race(
        "10 levels", lambda: one_hot(words, levels), lambda: peer.fit_transform(words[:, None])
    )


def penalised_logistic(m: int) -> Race:
    x, _, y = table(m)
    X = products(x[:, :2] / 4, 6)
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    return Race(
        "27 features, λ = 1",
        lambda: logistic.fit(X, y, 1).theta[1:],
        lambda: peer.fit(X[:, 1:], y).coef_[0],
    )


def one_vs_all(m: int) -> Race:
    x, score, _ = table(m)
    X, y = add_intercept(x), np.digitize(score, [-1, 1]).astype(float)
    peer = OneVsRestClassifier(LogisticRegression(solver="newton-cholesky", tol=1e-10))
    return Race(
        "3 classes, 4 features, λ = 1",
        lambda: multiclass.probabilities(X, multiclass.one_vs_all(X, y, 1)),
        lambda: peer.fit(x, y).predict_proba(x),
    )


def perceptron_fit(m: int) -> Race:
    """Separable classes. The peer has no rule to stop there, so it is told how many passes."""
    x = table(m)[0] - 2
    y = (x @ [1, -2, 0.5, 0.3] > 0).astype(float)
    X = add_intercept(x + np.outer(y - 0.5, [0.1, -0.2, 0.05, 0.03]))  # Open a gap.
    X, y = (np.roll(rows, -y.argmin(), axis=0) for rows in (X, y))  # They differ on θᵀx = 0, y = 1.
    peer = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=1)
    while peer.fit(X, y).score(X, y) < 1:
        peer.max_iter += 1
    return Race(
        "4 features, separable", lambda: perceptron.fit(X, y).theta, lambda: peer.fit(X, y).coef_[0]
    )


def confusion_matrix(m: int) -> Race:
    y, predicted = np.random.default_rng(0).integers(3, size=(2, m))
    return Race(
        "3 classes",
        lambda: metrics.confusion_matrix(y, predicted, 3),
        lambda: sk_metrics.confusion_matrix(y, predicted),
    )


def wide(m: int, n: int = 3000) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, n))
    return x, x[:, :10].sum(axis=1) + rng.normal(size=m)


def wide_ridge(m: int) -> Race:
    x, y = wide(m)
    X = add_intercept(x)
    return Race(
        "3,000 features", lambda: linear.ridge(X, y, 1)[1:], lambda: Ridge(1).fit(x, y).coef_
    )


def wide_least_squares(m: int) -> Race:
    X, y = wide(m)
    return Race(
        "3,000 features",
        lambda: linear.normal_equation(X, y),
        lambda: LinearRegression(fit_intercept=False).fit(X, y).coef_,
    )


def wide_logistic(m: int) -> Race:
    x, score = wide(m)
    X, y = add_intercept(x), (score > 0).astype(float)
    peer = LogisticRegression(solver="newton-cg", tol=1e-10)
    return Race(
        "3,000 features, λ = 1",
        lambda: logistic.fit(X, y, 1).theta[1:],
        lambda: peer.fit(x, y).coef_[0],
    )


def smoother(m: int) -> Race:
    """The peer only predicts from one y; ours makes the matrix that would predict from any."""
    (x, y), queries = curve(m), np.linspace(-1, 1, 100)
    peer = sm.nonparametric.KernelReg(y, x, "c", "ll", bw=[0.1])
    return Race(
        "100 queries", lambda: lwr.smoother(x, queries, 0.1) @ y, None, lambda: peer.fit(queries)[0]
    )


def leave_one_out(m: int) -> Race:
    def sizes(folds: Iterable[tuple[Any, Any]]) -> list[int]:
        return [len(training) for training, _ in folds]

    peer = KFold(m, shuffle=True, random_state=0)
    return Race(
        "one row each",
        lambda: sizes(validation.folds(m, m)),
        lambda: sizes(list(peer.split(np.zeros(m)))),
    )


# Each of these has one size, at which a careless method would be slow.
SHAPES = {
    "wide-ridge": (wide_ridge, 300),
    "wide-least-squares": (wide_least_squares, 300),
    "wide-logistic": (wide_logistic, 300),
    "smoother": (smoother, 30_000),
    "folds": (leave_one_out, 2000),
}
RACES = {
    "LWR": local_regression,
    "logistic": logistic_newton,
    "PR": precision_recall,
    "ROC": roc,
    "bias/variance": bias_and_variance,
    "cross-validation": cross_validation,
    "density": density,
    "PCA": principal_components,
    "least-squares": least_squares,
    "k-means": k_means,
    "products": feature_products,
    "one-hot": word_columns,
    "penalised": penalised_logistic,
    "one-vs-all": one_vs_all,
    "perceptron": perceptron_fit,
    "confusion": confusion_matrix,
}


def seconds(job: Job) -> float:
    """The least of at least two timings, and of as many as fit in 0.3 s."""
    times: list[float] = []
    end = time.process_time() + 0.3
    while len(times) < 2 or time.process_time() < end:
        start, calls = time.process_time(), 0
        while (spent := time.process_time() - start) < 0.02:  # Some clocks tick coarsely.
            job()
            calls += 1
        times.append(spent / calls)
    return min(times)


def megabytes(job: Job) -> float:
    """Peak working memory: what the job allocates beyond its inputs."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def row(name: str, race: Race, m: int) -> float:
    """Print one line of the table, and return the speed-up."""
    peers, answer = (race.scikit_learn, race.statsmodels), np.asarray(race.ours())
    for peer in filter(None, peers):
        allowed = AGREEMENT * abs(answer).max()
        np.testing.assert_allclose(
            answer, peer(), rtol=0, atol=allowed, err_msg=f"{name}, {m} rows"
        )
    ours, *theirs = (seconds(job) if job else None for job in (race.ours, *peers))
    assert ours is not None
    times = " | ".join(f"{1000 * t:,.2f}" if t else "–" for t in (ours, *theirs))
    speed_up, memory = min(filter(None, theirs)) / ours, megabytes(race.ours)
    line = f"| {name}: {race.task} | {m:,} | {times} | {speed_up:.2f}× | {memory:.1f} |"
    print(line, flush=True)
    return speed_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", nargs="+", type=int, default=[300, 100_000, 1_000_000])
    names = [*RACES, *SHAPES]
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    warnings.simplefilter("ignore", FutureWarning)  # The peers' notices would split the table.
    warnings.simplefilter("ignore", linear.DependentColumnsWarning)
    print("| Task | Rows | cs229nb, ms | scikit-learn, ms | statsmodels, ms | Speed-up | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with threadpool_limits(1):
        for m in options.sizes:
            gains = [row(name, RACES[name](m), m) for name in options.only if name in RACES]
            if gains:
                print(f"| geometric mean | {m:,} | | | | {geometric_mean(gains):.2f}× | |")
        for name, (race, m) in SHAPES.items():
            if name in options.only:
                row(name, race(m), m)


if __name__ == "__main__":
    main()
