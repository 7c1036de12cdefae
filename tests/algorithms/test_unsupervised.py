import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_equal
from scipy.spatial.distance import cdist
from scipy.stats import gaussian_kde
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from cs229nb import unsupervised

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def blobs(m, n=3):
    rng = np.random.default_rng(0)
    return rng.normal(size=(m, n)) + rng.normal(0, 4, (4, n))[rng.integers(4, size=m)]


@pytest.mark.parametrize(("m", "k"), [(60, 1), (60, 4), (30_000, 3), (600, 300)])
def test_kmeans_matches_scikit_learn(m, k):
    x = blobs(m)
    path = unsupervised.kmeans(x, k)
    peer = KMeans(k, init=path.thetas[0], n_init=1, tol=0).fit(x)
    assert path.status == "converged"
    assert_allclose(path.theta, peer.cluster_centers_)
    assert_equal(unsupervised.nearest_centre(x, path.theta), peer.labels_)
    assert_allclose(unsupervised.distortion(x, path.theta), peer.inertia_ / m)


@quick
@given(st.integers(0, 1000), st.integers(1, 5))
def test_the_start_is_distinct_and_distortion_never_rises(seed, k):
    x = blobs(50, 2).round()
    path = unsupervised.kmeans(x, k, seed=seed)
    assert len(np.unique(path.thetas[0], axis=0)) == k
    assert_equal(path.thetas, unsupervised.kmeans(x, k, seed=seed).thetas)
    assert (np.diff([unsupervised.distortion(x, c) for c in path.thetas]) <= 1e-12).all()


def test_an_empty_cluster_stays_put_and_the_first_centre_wins_a_tie():
    assert unsupervised.kmeans_step([0, 1, 2, 3], [0, 2, 99]).tolist() == [0.5, 2.5, 99]


@pytest.mark.parametrize("far", [0, 1.7e9])
def test_a_large_table_keeps_ties_and_near_centres_beside_far_ones(far):
    rng = np.random.default_rng(0)
    x = rng.integers(6, size=(40_000, 2)) + far * rng.integers(2, size=(40_000, 1))
    centres = np.array([[1, 1], [3, 1], [far + 1, far], [far + 2, far + 3], [1, 1]])
    assert_equal(unsupervised.nearest_centre(x, centres), cdist(x, centres).argmin(axis=1))


@pytest.mark.parametrize("n", [1, 30])
@pytest.mark.parametrize("first", [0, 999_999_999])
def test_a_code_for_missing_as_the_first_centre_blurs_no_other(n, first):
    x = blobs(2000, n)
    x[0, 0] = first
    assert_equal(unsupervised.nearest_centre(x, x[:5]), cdist(x, x[:5]).argmin(axis=1))


def test_pca_beside_a_timestamp():
    x = np.c_[blobs(300), 1.7e12 + np.random.default_rng(0).uniform(0, 3e10, 300)]
    assert_allclose(
        unsupervised.pca(x).share,
        PCA(svd_solver="full").fit(x).explained_variance_ratio_,
        rtol=1e-5,
    )


def test_one_column_keeps_the_shape_of_its_centres():
    assert unsupervised.kmeans_step([[0], [1], [5]], [[0], [4]]).tolist() == [[0.5], [5]]


def test_kmeans_says_when_it_ran_out_of_steps():
    path = unsupervised.kmeans(blobs(500), 7, steps=1)
    assert (path.status, len(path.thetas)) == ("out of steps", 2)


def test_timestamps_change_nothing():
    x, far = blobs(200), 1.7e9
    assert_allclose(
        unsupervised.kmeans(x + far, 4).theta - far, unsupervised.kmeans(x, 4).theta, atol=1e-5
    )
    assert_allclose(unsupervised.pca(x + far).axes, unsupervised.pca(x).axes, atol=1e-6)


def test_density_matches_scipy_and_has_area_one():
    x, queries = blobs(900)[:, 0], np.linspace(-15, 15, 301)
    density = unsupervised.kernel_density(x, queries, 0.4)
    assert_allclose(density, gaussian_kde(x, 0.4 / x.std(ddof=1))(queries), atol=1e-15)
    assert np.trapezoid(density, queries) == pytest.approx(1)


@pytest.mark.parametrize("shape", [(50, 4), (20_000, 3), (5, 9)])
def test_pca_matches_scikit_learn_signs_included(shape):
    x = blobs(*shape)
    ours, peer = unsupervised.pca(x), PCA(svd_solver="full").fit(x)
    assert_allclose(ours.mean, peer.mean_)
    assert_allclose(ours.axes[:4], peer.components_[:4], atol=1e-10)
    assert_allclose(ours.share, peer.explained_variance_ratio_, atol=1e-14)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: unsupervised.kmeans([1, 1, 2], 3), "k must be at most .* distinct rows, 2"),
        (lambda: unsupervised.kmeans([1, 2], 0), "k must be a whole number"),
        (lambda: unsupervised.kmeans([1, 2], 2, start=[1]), "start must hold k = 2"),
        (lambda: unsupervised.kmeans_step(np.eye(2), [1, 2]), "centres must have 2 columns"),
        (lambda: unsupervised.distortion(np.eye(2), np.eye(3)), "centres must have 2 columns"),
        (lambda: unsupervised.kernel_density([1], [1], 0), "tau must be positive"),
        (lambda: unsupervised.pca([[0.1, 3]] * 7), "all its rows are the same"),
        (lambda: unsupervised.pca([[1, np.nan], [2, 3]]), "x .* NaN"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
