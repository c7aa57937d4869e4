"""PCA on one screen, and that the model runs it."""

from math import sqrt

from support import close, random_matrix

from pca import PCA
from pca.algorithms import pca as method


def test_the_outline_on_a_hand_worked_example():
    variances, components, scores = method.pca([[12, 21], [8, 19], [11, 22], [9, 18]], 1)
    close(variances, [4.5])
    close(components, [[sqrt(0.5)] * 2])
    close(scores, [[sign * sqrt(4.5)] for sign in (1, -1, 1, -1)])
    assert {type(x) for x in (variances, components, components[0], scores, scores[0])} == {list}


def test_the_outline_is_the_covariance_solver():
    X = random_matrix(20, 5)
    model = PCA(solver="covariance").fit(X)
    parts = model.explained_variance_, model.components_, model.transform(X)
    assert method.pca(X, 5) == tuple(part.tolist() for part in parts)


def test_reconstructing_drops_what_the_components_miss():
    V = [[0.6, 0.8]]
    close(method.reconstruct(method.project([[5, -4], [0, 3]], V), V), [[1.8, 0], [2.4, 0]])
