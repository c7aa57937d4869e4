"""Inputs for the speed benchmarks, and the comparison of their results."""

import numpy as np
from measuring import DATA


def gaussian(m, n, seed=0):
    return np.random.default_rng(seed).normal(size=(m, n))


def symmetric(n):
    return gaussian(n, n) + gaussian(n, n).T


def with_spectrum(m, n, values):
    U, V = np.linalg.qr(gaussian(m, n))[0], np.linalg.qr(gaussian(n, n, 1))[0]
    return U * values @ V.T


def correlated(n, d):
    """Data with an offset and a spectrum that falls away, as real tables have."""
    return with_spectrum(n, d, n**0.5 / np.arange(1, d + 1)) + 3


def dataset(name):
    """The measurements of a demo data set whose last column is its label, and the labels."""
    cells = np.loadtxt(DATA / f"{name}.csv", delimiter=",", skiprows=1, dtype=str)
    return cells[:, :-1].astype(float), cells[:, -1]


def same(ours, theirs, tol=1e-9):
    """Assert that two arrays agree, but for signs, to `tol` of the largest entry."""
    ours, theirs = np.abs(np.asarray(ours, float)), np.abs(np.asarray(theirs, float))
    assert ours.shape == theirs.shape, (ours.shape, theirs.shape)
    assert np.abs(ours - theirs).max() <= tol * theirs.max(), np.abs(ours - theirs).max()
