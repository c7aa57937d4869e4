from itertools import product
from math import dist
from random import Random

import pytest
from support import close, load, random_matrix

from linalg import ConvergenceError, InputError, Matrix
from pca import KMeans, center, mean
from pca.algorithms.kmeans import kmeans_plus_plus
from pca.related.kmeans import NearestCentres, _converge

PAIRS = [[0, 0], [0, 2], [10, 0], [10, 2]]


def test_by_hand():
    model = KMeans(2).fit(PAIRS)
    assert model.predict([[4, 0], [6, 0]]) == (0, 1)
    assert model.transform([[0, 1]]) == ((0, 10),)
    assert model.score([[3, 5]]) == -25
    assert KMeans(2).fit_predict(PAIRS[::-1]) == (0, 0, 1, 1)
    assert KMeans(1).fit(PAIRS).inertia_ == 104


def test_iris_reaches_the_known_optimum():
    close(KMeans(3).fit(load("iris")).inertia_, 78.85144, 1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_it_matches_a_search_of_every_split(seed):
    X = random_matrix(8, 2, seed)

    def inertia(split):
        sides = [[row for row, label in zip(X, split) if label == side] for side in (0, 1)]
        return sum(row @ row for rows in sides if rows for row in center(rows))

    close(KMeans(2).fit(X).inertia_, min(map(inertia, product((0, 1), repeat=8))))


def test_each_centre_is_the_mean_of_the_rows_nearest_to_it():
    X = random_matrix(300, 2)
    model = KMeans(6, n_init=2).fit(X)
    assert model.labels_ == model.predict(X) == KMeans(6, n_init=2).fit(X).labels_
    for i, centre in enumerate(model.cluster_centers_):
        close(centre, mean(row for row, label in zip(X, model.labels_) if label == i))


@pytest.mark.parametrize(("factor", "offset"), [(1e100, 0), (1e-200, 0), (1, 1e9)])
def test_scale_and_offset_change_nothing(factor, offset):
    assert KMeans(2).fit(factor * Matrix(PAIRS) + [offset] * 2).labels_ == (0, 0, 1, 1)


def test_kmeans_plus_plus_draws_in_proportion_to_the_squared_distance():
    # From a first centre at 0, the rows at −1 and 2 are drawn with probabilities 1/5 and 4/5. Two
    # are drawn, and 2 leaves less inertia, so −1 is chosen only if it is drawn twice: 1 time in 25.
    # Weights of D, and not D², would give 1 in 9, and uniform draws would give 1 in 3.
    X, random = [(0.0,), (-1.0,), (2.0,)], Random(0)
    starts = [kmeans_plus_plus(X, 2, random) for _ in range(6000)]
    seconds = [second for first, second in starts if first == (0,)]
    close(len(seconds) / 6000, 1 / 3, 0.03)
    close(seconds.count((-1,)) / len(seconds), 1 / 25, 0.015)
    assert all(first != second for first, second in starts)


def test_duplicates():
    X = [[0.1, 1]] * 50 + [[2, 2]] * 3 + [[5, 0]]
    model = KMeans(3).fit(X)
    assert model.labels_ == (0,) * 50 + (1,) * 3 + (2,) and model.inertia_ < 1e-25
    with pytest.raises(InputError, match="only 3 different rows"):
        KMeans(4).fit(X)


def test_rows_that_differ_only_in_their_last_digit():
    X = [[0.1]] * 3 + [[0.10000000000000002]] * 3 + [[0.7]] * 3 + [[0.6999999999999998]] * 3
    assert len(set(KMeans(4).fit(X).labels_)) == 4


def test_empty_clusters_take_the_furthest_rows():
    found = _converge([(0.0,), (1.0,), (10.0,), (20.0,)], [(0.0,), (-50.0,), (-60.0,)], 0.0, 10)
    assert sorted(found.centres) == [(0.5,), (10,), (20,)]


def test_bad_input_and_too_few_iterations():
    with pytest.raises(InputError, match="too large"):
        KMeans(2).fit(1e200 * Matrix(PAIRS))
    with pytest.raises(InputError, match="n_init"):
        KMeans(2, n_init=0).fit(PAIRS)
    with pytest.raises(ConvergenceError, match="raise max_iter"):
        KMeans(6, max_iter=1).fit(random_matrix(100, 2))


@pytest.mark.parametrize("seed", range(10))
def test_skipping_distances_never_changes_the_nearest_centre(seed):
    rows = list(map(tuple, (3 * Matrix(random_matrix(60, 2, seed))).round()))  # with many ties
    nearest = NearestCentres(rows, rows[:5])
    for step in range(8):
        moves = Matrix(random_matrix(5, 2, 100 * seed + step)).round()
        centres = list(map(tuple, moves + nearest.centres))
        labels, distances = nearest.assign(centres)
        expected = [min((dist(row, c), j) for j, c in enumerate(centres)) for row in rows]
        assert list(zip(distances, labels)) == expected
