"""Fitting probabilistic PCA by EM (expectation–maximisation), which allows for missing values.

The model: a row of d numbers is x = Wz + μ + ε. W is d × k. The k hidden numbers z are normal (they
follow the bell curve) with mean 0 and variance 1, and the noise ε is normal with variance σ² in
every column. We want the W, μ and σ that make the data most likely, so we maximise

    the log-likelihood = −½ Σ (log det 2πC + (x − μ)ᵀC⁻¹(x − μ)),   where C = WWᵀ + σ²I.

For complete data, the best W spans PCA's first k components, and σ² is the mean of PCA's other
variances. If we knew each row's z, least squares would give W and μ. If we knew those, we could
infer each z. So EM does the two in turn. It may start from a random W (but W = 0 never moves), the
column means and σ = 1. E[…] is an average over the values that z may have, given its row, and the
k × k matrix Cov[z] says how uncertain z still is. With μ the mean of the n rows, the steps are:

    E step, for each row:  M = WᵀW + σ²I,   E[z] = M⁻¹Wᵀ(x − μ),   Cov[z] = σ²M⁻¹,
                           E[zzᵀ] = Cov[z] + E[z]E[z]ᵀ
    M step, over all rows: new W = (Σ (x − μ)E[z]ᵀ)(Σ E[zzᵀ])⁻¹
                           new σ² = Σ E‖x − μ − Wz‖²/(nd), with the new W

No step can lower the likelihood (Bishop, Pattern Recognition and Machine Learning, section 12.2.2).
The code differs from those formulas in three ways:

1. Values may be missing. The E step of a row leaves out the missing entries of x, and the same rows
   of W and μ. The M step fits each column j from only the rows in which j is observed.
2. The mean of the observed values is no longer the best μ, so μ is fitted with W. Put a 1 after z,
   as u = (z, 1). Then xⱼ ≈ θ·u, where θ is row j of W followed by μⱼ. Least squares gives θ as the
   solution of (Σ E[uuᵀ])θ = Σ xⱼE[u]. E[uuᵀ] is E[u]E[u]ᵀ, with Cov[z] added at the top left.
3. σ² is the mean over the observed entries, and uses the old W and μ, whose errors the E step has
   just found. That still cannot lower the likelihood. A row's error is that of its E[z], plus a
   part for the uncertainty of z: E‖x − μ − Wz‖² = ‖x − μ − W·E[z]‖² + trace(WᵀW·Cov[z]).
   Since WᵀW = M − σ²I, that last term is σ²(k − trace Cov[z]). A trace is the sum of a diagonal.

Cost of a step: dk² for each group of rows, 3dk for each row, and k³/6 for each incomplete column.
EM may end at a local maximum, and is slow when σ is small. Without noise, σ falls towards 0.
`ProbabilisticPCA` calls these two steps, keeps σ above 0, and takes shortcuts between the steps.

>>> from itertools import islice
>>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]  # the best fit is W = (√2, √2) and σ² = 0.5
>>> groups = [Group(observed=[True, True], rows=X)]
>>> start = Parameters(weights=[[1, 0]], mean=[0, 0], noise=1)  # `noise` is σ, and not σ²
>>> *_, model = islice(em(groups, start), 100)
>>> [round(w, 4) for w in model.weights[0]], round(model.noise**2, 4)
([1.4142, 1.4142], 0.5)
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from linalg.kernels.vectors import Floats, Lists, dot, dots, transpose

from .matrices import SymmetricSum, linear_solver, minus, sum_of_outer_products, times
from .probabilistic_pca import (
    Marginal,  # the model without the missing columns, with its M ready for use
    Parameters,  # weights (the k columns of W), mean (μ) and noise (σ)
    infer_z,  # for one row: E[z], ‖x − μ − W·E[z]‖²/σ², and the log-likelihood
    marginal_model,
    posterior_covariance_root,  # vectors b for which Cov[z] = Σ bbᵀ
)


class Group(NamedTuple):
    """Rows in which the same columns are observed. They have the same M, and the same Cov[z]."""

    observed: Sequence[int]  # true or false for each column
    rows: Sequence[Floats]  # with 0 for each missing value, so that it adds nothing to a sum
    repeats: float = 1.0  # each row counts this many times, so a few rows can stand for many


class Sums(NamedTuple):
    """What the E step hands to the M step."""

    model: Parameters  # the old model, which the E step used
    uu: Lists  # Σ E[uuᵀ] over all the rows
    uu_missing: dict[int, Lists]  # for each incomplete column j, that sum over the rows that lack j
    xu: Lists  # for each column j, Σ xⱼE[u]
    error: float  # the mean over the observed entries of E(x − μ − Wz)²/σ², which is new σ²/old σ²
    log_likelihood: float  # of the old model; the M step does not need it, but it shows progress


def em(groups: Sequence[Group], model: Parameters) -> Iterator[Parameters]:
    """Outline: ever better models, from a first guess. Stop when the likelihood hardly rises."""
    while True:
        marginals = [marginal_model(model, group.observed) for group in groups]
        model = m_step(e_step(model, groups, marginals))
        yield model


def e_step(model: Parameters, groups: Sequence[Group], marginals: Iterable[Marginal]) -> Sums:
    """Infer every z, and add up what least squares will need. Each group has its own marginal."""
    uu = SymmetricSum()  # These are the fields of `Sums`, which explains them.
    uu_missing: dict[int, SymmetricSum] = defaultdict(SymmetricSum)
    all_u, log_likelihoods, error, entries = [], [], 0.0, 0.0
    for (observed, rows, repeats), marginal in zip(groups, marginals):
        # For each row, this finds E[z] = M⁻¹Wᵀ(x − μ). For the group, Cov[z] = σ²M⁻¹ = Σ bbᵀ.
        zs, errors, log_densities = zip(*[infer_z(marginal, x) for x in rows])
        B = posterior_covariance_root(marginal)  # a list of the vectors b
        us = [[*z, 1.0] for z in zs]  # E[u] for each row
        # Each row adds E[u]E[u]ᵀ + Σ bbᵀ to uu. The last entry of u is certain, so each b ends in
        # a 0. Multiplying b by the root of the number of rows counts its bbᵀ once for each row.
        bs = times(sqrt(len(rows)), [[*b, 0.0] for b in B])
        group_uu = times(repeats, sum_of_outer_products(us + bs))
        uu.add(group_uu)
        for j in (j for j, is_observed in enumerate(observed) if not is_observed):
            uu_missing[j].add(group_uu)
        all_u += times(repeats, us)
        # The trace of Σ bbᵀ is Σ b·b. It is at most k, except by a rounding error.
        uncertainty = max(0.0, len(model.weights) - sum(map(dot, B, B)))
        error += repeats * (sum(errors) + len(rows) * uncertainty)
        entries += repeats * len(rows) * sum(observed)
        log_likelihoods.append(repeats * fsum(log_densities))
    U, X = transpose(all_u), [x for group in groups for x in group.rows]
    xu = [dots(U, column) for column in zip(*X)]  # `dots` gives a dot product with each list in U
    totals = {j: terms.total() for j, terms in uu_missing.items()}
    return Sums(model, uu.total(), totals, xu, error / entries, fsum(log_likelihoods))


def m_step(sums: Sums) -> Parameters:
    """Fit each column of the data to u by least squares, and update σ."""
    solve_complete = linear_solver(sums.uu)  # the columns with no missing value share one matrix
    thetas = []
    for j, xu in enumerate(sums.xu):
        missing = sums.uu_missing.get(j)  # Taking this from uu leaves the rows that have column j.
        solve = linear_solver(minus(sums.uu, missing)) if missing else solve_complete
        thetas.append(solve(xu))
    *W, mean = transpose(thetas)  # each θ is a row of W, followed by an entry of μ
    return Parameters(W, mean, sums.model.noise * sqrt(sums.error))
