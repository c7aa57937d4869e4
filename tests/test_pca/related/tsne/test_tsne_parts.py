"""The parts of t-SNE, each against its definition."""

from math import dist, exp, log
from random import Random

import pytest
from support import close, random_matrix

from linalg import Matrix, dot
from pca.algorithms.lbfgs import inverse_hessian_times, minimize_with_lbfgs
from pca.algorithms.perplexity import gaussian_probabilities
from pca.algorithms.tsne import add_affinities, kl_and_gradient
from pca.algorithms.tsne_lists import as_points, entries, full_matrix
from pca.related.tsne.cell_tree import Point, cells_of
from pca.related.tsne.divergence import map_probabilities
from pca.related.tsne.neighbours import nearest_neighbours
from pca.related.tsne.repulsion import repel
from pca.related.tsne.tree_gradient import TreeCost
from pca.related.tsne.weak_pairs import merge_weak_pairs, mini_batches


def joint(X, perplexity, k=None):
    P = [{} for _ in X]
    for i, neighbours in enumerate(nearest_neighbours(X, k or len(X) - 1)):
        add_affinities(P, i, neighbours, perplexity)
    return P


def perplexity_of(probabilities):
    return exp(-sum(p * log(p) for p in probabilities if p))


def kl_by_definition(P, points):
    pairs = [(i, j) for i in range(len(P)) for j in range(len(P)) if i != j]
    w = {(i, j): 1 / (1 + dist(points[i], points[j]) ** 2) for i, j in pairs}
    Z = sum(w.values())
    return sum(P[i][j] * log(P[i][j] * Z / w[i, j]) for i, j in pairs if P[i][j])


def finite_differences(f, y, places, h=1e-5):
    def moved(i, by):
        return f([*y[:i], y[i] + by, *y[i + 1 :]])

    return [(moved(i, h) - moved(i, -h)) / (2 * h) for i in places]


def clustered_map(n, scale):
    random = Random(n)
    return [scale * (random.gauss() + 6 * (i % kinds)) for kinds in (2, 3) for i in range(n)]


@pytest.mark.parametrize("perplexity", [1, 1.01, 2, 7.5, 30, 38.99, 39])
@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_example_18_each_gaussian_has_the_requested_perplexity(perplexity, scale):
    random = Random(1)
    distances = sorted(scale * random.lognormvariate(0, 1) for _ in range(39))
    probabilities = gaussian_probabilities(distances, perplexity)
    close(sum(probabilities), 1)
    close(perplexity_of(probabilities), perplexity, 2e-5, relative=True)


def test_the_probabilities_are_gaussian_in_the_distance():
    # With β = log 2, squared distances of 1, 2 and 4 have weights in the ratio 8 : 4 : 1.
    expected = [8 / 13, 4 / 13, 1 / 13]
    close(gaussian_probabilities([1, 2**0.5, 2], perplexity_of(expected)), expected, 1e-4)


def test_the_distances_may_come_in_any_order():
    expected = [1 / 13, 8 / 13, 4 / 13]
    close(gaussian_probabilities([2, 1, 2**0.5], perplexity_of(expected)), expected, 1e-4)
    assert gaussian_probabilities([1.0, 0.0, 2.0, 0.0], 2) == [0, 0.5, 0, 0.5]


def test_distances_that_span_the_whole_range_of_floats():
    probabilities = gaussian_probabilities([0, 1e-200, 2e-200, 3e-200, 1, 1e200], 2.5)
    close(perplexity_of(probabilities), 2.5, 1e-4)


def test_more_ties_than_the_perplexity_share_equally():
    assert gaussian_probabilities([0.0] * 4 + [1.0], 2) == [0.25] * 4 + [0]


def test_p_of_three_points_by_hand():
    # At perplexity 1 each picks its nearest: the first two each other, and the third the second.
    P = full_matrix(joint([[0.0], [1.0], [3.0]], 1))
    close(P, [[0, 2 / 6, 0], [2 / 6, 0, 1 / 6], [0, 1 / 6, 0]])


def test_q_of_three_points_by_hand():
    Z = 2 * (1 / 2 + 1 / 5 + 1 / 10)
    expected = [[0, 0.5 / Z, 0.1 / Z], [0.5 / Z, 0, 0.2 / Z], [0.1 / Z, 0.2 / Z, 0]]
    close(map_probabilities([[0.0], [1.0], [3.0]]), expected)


@pytest.mark.parametrize("k", [1, 2, 3])
def test_example_18_the_gradient_matches_finite_differences_of_kl(k):
    P, y = joint(random_matrix(9, 4), 3), random_matrix(1, 9 * k, seed=1)[0]

    def kl(y):
        return kl_by_definition(full_matrix(P), as_points(y, 9))

    value, gradient = kl_and_gradient(full_matrix(P), y, 1)
    close(value, kl(y))
    close(gradient, finite_differences(kl, y, range(9 * k)), 1e-9)


@pytest.mark.parametrize("k", [1, 4, 30, 119])
def test_neighbours_match_a_full_sort_even_with_ties(k):
    random = Random(k)
    X = [[float(random.randrange(4)) for _ in range(3)] for _ in range(120)]
    for i, found in enumerate(nearest_neighbours(X, k)):
        everyone = sorted((dist(X[i], row), j) for j, row in enumerate(X) if j != i)
        assert [(d, j) for j, d in found.items()] == everyone[:k]


@pytest.mark.parametrize("angle, tol", [(0, 1e-10), (0.3, 0.005), (0.8, 0.1)])
@pytest.mark.parametrize("scale", [0, 0.01, 1, 100])
def test_the_tree_is_close_to_the_sum_over_all_pairs(scale, angle, tol):
    places = [complex(*place) for place in as_points(clustered_map(120, scale), 120)]
    points = [Point(z.real, z.imag) for z in places]
    Z = repel(cells_of(points, angle))
    close(Z, sum(1 / (1 + abs(a - b) ** 2) for a in places for b in places) - 120, tol * Z / 10)
    pushes = [sum((a - b) / (1 + abs(a - b) ** 2) ** 2 for b in places) for a in places]
    error = sum(abs(complex(p.fx, p.fy) - push) for p, push in zip(points, pushes))
    assert error <= tol * sum(map(abs, pushes))


def test_the_cells_account_for_every_pair_once_even_where_points_pile_up():
    cells = cells_of([Point(50 * 0.5**i, 0.0) for i in range(1000)], 0.5)
    far = sum(a.count * b.count for a in cells for b in a.far)
    near = sum(a.count * (len(a.near) + (a.count - 1) / 2) for a in cells if not a.halves)
    assert far + near == 1000 * 999 / 2 and near < 10 * 1000


@pytest.mark.parametrize("exaggeration", [1, 1.5])
def test_with_nothing_to_approximate_the_two_costs_agree(exaggeration):
    P, y = joint(random_matrix(7, 3), 5.9), random_matrix(1, 14)[0]
    close(TreeCost(P, 5.9)(y, exaggeration), kl_and_gradient(full_matrix(P), y, exaggeration))


def test_the_tree_s_gradient_is_that_of_its_own_cost():
    cost, y = TreeCost(joint(random_matrix(150, 3), 10, 30), 10), clustered_map(150, 2)
    expected = finite_differences(lambda y: cost(y, 1)[0], y, range(0, 300, 30))
    close(cost(y, 1)[1][::30], expected, 1e-9)


def test_merging_keeps_strong_pairs_and_the_total():
    P, least = joint(random_matrix(100, 5), 10), 3e-4
    before, after = (list(entries(each)) for each in (P, merge_weak_pairs(P, least)))
    assert {entry for entry in before if entry[2] >= least} <= set(after)
    assert len(after) < len(before) / 4
    close(sum(p for _, _, p in after), 0.5, least)


def test_the_batches_are_thin_and_average_to_p():
    P = joint(random_matrix(40, 5), 10)
    batches = mini_batches(P, 0.005)
    assert all(sum(map(len, batch)) < sum(map(len, P)) / 3 for batch in batches)
    for i, j, p in entries(P):
        close(sum(batch[i].get(j, 0) for batch in batches) / len(batches), p, relative=True)


def test_lbfgs_fits_its_last_pair_and_stays_positive_definite():
    B, pairs, diagonal = Matrix(random_matrix(5, 5)), [], [1.0, 2.0, 3.0, 4.0, 5.0]
    for step in Matrix(random_matrix(9, 5, seed=1)):
        change = B.T @ (B @ step)
        pairs.append((step, change, dot(step, change)))
        close(inverse_hessian_times(change, pairs, diagonal, 0.5), step, 1e-10)
        assert dot(step, inverse_hessian_times(step, pairs, diagonal, 0.5)) > 0


def test_lbfgs_crosses_negative_curvature_and_never_goes_uphill():
    def double_well(x):  # It curves downwards near 0, and is least at ±1.
        return (x[0] ** 2 - 1) ** 2, [4 * x[0] * (x[0] ** 2 - 1)]

    moves = list(minimize_with_lbfgs(double_well, [0.01], [0.2], 1e-9))
    costs = [cost for _, cost, _ in moves]
    assert costs == sorted(costs, reverse=True)
    close(moves[-1][0], [1], 1e-6)
