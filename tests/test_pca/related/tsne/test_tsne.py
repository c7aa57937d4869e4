"""`TSNE`, as it is used."""

import pickle
import random
import tracemalloc
from itertools import islice
from math import dist, isfinite, log

import pytest
from support import close, labels, load, random_matrix

from linalg import ConvergenceError, InputError, Matrix, singular_values, steps
from pca import TSNE, NotFittedError, center
from pca.algorithms.tsne import add_affinities, tsne
from pca.algorithms.tsne_lists import full_matrix
from pca.related.tsne import model as model_module
from pca.related.tsne.divergence import map_probabilities
from pca.related.tsne.neighbours import nearest_neighbours

both_methods = pytest.mark.parametrize("method", ["exact", "tree"])
GROUPS = [[x + 8 * (i % 3) for x in row] for i, row in enumerate(random_matrix(21, 4))]


def nearest(Y):
    return [min((dist(y, z), j) for j, z in enumerate(Y) if j != i)[1] for i, y in enumerate(Y)]


def keeps_groups(Y):
    return all(i % 3 == j % 3 for i, j in enumerate(nearest(Y)))


def kl(P, Q):
    return sum(p * log(p / q) for ps, qs in zip(P, Q) for p, q in zip(ps, qs) if p)


def exact_kl(X, model):
    P = [{} for _ in X]
    for i, neighbours in enumerate(nearest_neighbours(X, len(X) - 1)):
        add_affinities(P, i, neighbours, model.perplexity)
    return kl(full_matrix(P), model.Q_)


@both_methods
def test_example_18_p_and_q_sum_to_one_and_give_the_reported_kl(method):
    model = TSNE(perplexity=4, method=method).fit(GROUPS)
    for M in model.P_, model.Q_:
        assert M == M.T and not any(M[i, i] for i in range(21))
        close(sum(map(sum, M)), 1)
    assert min(map(sum, model.P_)) >= 1 / 42
    close(model.kl_divergence_, kl(model.P_, model.Q_))


def test_the_outline_is_the_exact_method_from_a_random_start():
    # The outline adds up each row's weights in another order, and the descent magnifies rounding.
    Y = tsne(GROUPS, 5)
    model = TSNE(perplexity=5, method="exact", init="random").fit(GROUPS)
    assert keeps_groups(Y)
    close(kl(model.P_, map_probabilities(Y)), model.kl_divergence_, 0.02)


def test_iris_is_mapped_as_well_as_by_scikit_learn():
    X = load("iris")
    assert exact_kl(X, TSNE().fit(X)) < 1.03 * 0.1242  # that of its map, in version 1.9.1


def test_digits_are_mapped_as_well_as_by_scikit_learn():
    X, y = load("digits")[:400], labels("digits")
    model = TSNE().fit(X)
    assert model.method_ == "tree"
    assert exact_kl(X, model) < 1.03 * 0.3024  # likewise
    assert sum(y[i] == y[j] for i, j in enumerate(nearest(model.embedding_))) >= 390


@pytest.mark.parametrize("init", ["pca", "random"])
@pytest.mark.parametrize("k", [2, 3, 5])
def test_any_start_and_any_number_of_dimensions(k, init):
    model = TSNE(k, perplexity=5, init=init).fit(GROUPS)
    assert model.embedding_.shape == (21, k) and keeps_groups(model.embedding_)
    assert model.get_feature_names_out()[-1] == f"TSNE{k}"


def test_one_dimension_keeps_the_order_of_points_on_a_line():
    places = TSNE(1, perplexity=4).fit_transform([[i, 2 * i] for i in range(15)])[:, 0]
    assert list(places) in (sorted(places), sorted(places, reverse=True))


def test_a_start_that_is_flat_does_not_stay_flat():
    # Four corners of a tetrahedron cannot be told apart by their first principal components.
    Y = TSNE(3, perplexity=3).fit_transform(Matrix.identity(4))
    assert singular_values(center(Y))[2] > 0.3 * singular_values(center(Y))[0]


@both_methods
@pytest.mark.parametrize("scale, offset", [(1e-150, 0), (1e150, 0), (1e306, 0), (1, 1e12)])
def test_any_scale(method, scale, offset):
    X = [[scale * x + offset for x in row] for row in GROUPS]
    model, usual = (TSNE(perplexity=5, method=method).fit(rows) for rows in (X, GROUPS))
    close(model.P_, usual.P_, 1e-4)
    assert keeps_groups(model.embedding_)


@both_methods
def test_a_huge_outlier_does_not_flatten_the_rest(method):
    Y = TSNE(perplexity=5, method=method).fit_transform([*GROUPS, [1e200] * 4])
    assert keeps_groups(Y[:21])


@both_methods
@pytest.mark.parametrize(
    "X, perplexity",
    [
        ([[1, 2]] * 4 + [[3, 4]], 2),
        ([[0], [1]] * 15, 3),
        (GROUPS[:8] * 2, 4),
        ([[0], [1]], 1),
        ([[0], [1], [3]], 1),
        (GROUPS[:5], 4),
    ],
)
def test_duplicates_and_tiny_tables_give_finite_maps(method, X, perplexity):
    model = TSNE(perplexity=perplexity, method=method).fit(X)
    assert all(isfinite(t) for row in model.embedding_ for t in row)
    assert 0 <= model.kl_divergence_ < 2


def test_five_identical_rows_are_an_error_that_says_so():
    with pytest.raises(InputError, match="all the rows are identical"):
        TSNE(perplexity=2).fit([[1, 2]] * 5)


def test_five_rows_cannot_reach_a_perplexity_of_four_and_a_half():
    with pytest.raises(InputError, match="4 neighbours, so it must be from 1 to 4: try 1"):
        TSNE(perplexity=4.5).fit(GROUPS[:5])


@pytest.mark.parametrize(
    "options, message",
    [
        ({"perplexity": 0.5}, "from 1 to 20: try 7"),
        ({"perplexity": float("nan")}, "perplexity"),
        ({"n_components": 0}, "n_components"),
        ({"n_components": 3, "method": "tree"}, "use method='exact'"),
        ({"method": "barnes_hut"}, "'tree'"),
        ({"init": "spectral"}, "'random'"),
        ({"early_exaggeration": 0}, "early_exaggeration"),
        ({"tol": -1}, "tol"),
        ({"random_state": "x"}, "random_state"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        TSNE(perplexity=5).set_params(**options).fit(GROUPS)


@pytest.mark.parametrize(
    "n, d, options, message",
    [
        (20_001, 1, {}, "at most 20,000 rows"),
        (2_001, 1, {"n_components": 3}, "at most 2,000 rows.*'tree'"),
        (2_000, 1, {"n_components": 11}, "at most 10 dimensions"),
        (20_000, 251, {}, "by PCA to at most 250 columns"),
        (10_000, 1, {"perplexity": 134}, "use at most 133"),
    ],
)
def test_sizes_past_the_limits_are_refused(n, d, options, message):
    first, other = Matrix([[0] * d, [1] * d])
    with pytest.raises(InputError, match=message):
        TSNE(**options).fit(tuple.__new__(Matrix, [first] + [other] * (n - 1)))


def test_p_and_q_are_refused_when_huge_and_before_a_fit(monkeypatch):
    monkeypatch.setattr(model_module, "MOST_ROWS_IN_FULL", 4)
    for name in "P_", "Q_":
        with pytest.raises(NotFittedError):
            getattr(TSNE(), name)
        with pytest.raises(InputError, match="5 × 5"):
            getattr(TSNE(perplexity=2).fit(GROUPS[:5]), name)


def test_an_unconverged_map_is_not_an_answer():
    model = TSNE(perplexity=5, max_iter=20)
    with pytest.raises(ConvergenceError, match="raise max_iter") as caught:
        model.fit(GROUPS)
    assert caught.value.partial.shape == (21, 2) and not hasattr(model, "embedding_")


def test_it_stops_on_convergence_and_not_at_a_count():
    X = random_matrix(30, 5)
    loose, tight = (TSNE(perplexity=3, tol=tol).fit(X) for tol in (0.1, 1e-9))
    assert loose.n_iter_ < tight.n_iter_ and loose.kl_divergence_ > tight.kl_divergence_
    assert TSNE(perplexity=3, tol=0.1, max_iter=loose.n_iter_).fit(X).n_iter_ == loose.n_iter_


@both_methods
def test_watching_changes_nothing_and_each_step_shows_the_map(method):
    model = TSNE(perplexity=5, method=method)
    seen = [step for step in steps(model.fit, GROUPS) if step.chapter == "solver"]
    assert model.embedding_ == TSNE(perplexity=5, method=method).fit_transform(iter(GROUPS))
    assert len(seen) == model.n_iter_ and seen[0].matrix != seen[-1].matrix == model.embedding_
    assert "exaggerated 12 times" in str(seen[0]) and len(seen[0].active) == 42
    settling = [step.residual for step in seen if step.stage == "minimise KL"]
    assert settling[-1] < settling[0] < seen[0].residual
    close(settling[-1], model.kl_divergence_, 0.02)


def test_seeds_and_pickling():
    state = random.getstate()
    a, b = (TSNE(perplexity=3, init="random", random_state=s).fit(GROUPS[:9]) for s in (1, 2))
    assert a.embedding_ != b.embedding_ and random.getstate() == state
    assert pickle.loads(pickle.dumps(a)).P_ == a.P_


def test_the_memory_of_the_tree_method_is_linear():
    def peak(n):
        X = random_matrix(n, 2)
        tracemalloc.start()
        run = steps(TSNE(perplexity=2, method="tree").fit, X)
        list(islice((step for step in run if step.chapter == "solver"), 4))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(320) < 6 * peak(80)
