"""Non-negative matrix factorisation (NMF): X ≈ WH, with no negative entry in X, W or H.

X is n × d, W is n × k and H is k × d. Each row of H is a part, and a row of W says how much of each
part there is in that row of X. Nothing can cancel, so the parts add up to a sample, where PCA's
components are corrections to the mean. The aim is the least error ‖X − WH‖, the root of the sum of
the squared entries.

With wᵢ the columns of W and hᵢ the rows of H, WH = Σ wᵢhᵢᵀ. Hold all but one wᵢ fixed. The squared
error is then a separate parabola in each entry of wᵢ. Its lowest point is that of least squares or,
if that is negative, 0. The same holds for one hᵢ. So, with the sums over all j other than i,

    wᵢ ← max(0, (X hᵢ − Σ (hᵢ·hⱼ) wⱼ) / hᵢ·hᵢ),
    hᵢ ← max(0, (Xᵀwᵢ − Σ (wᵢ·wⱼ) hⱼ) / wᵢ·wᵢ).

One iteration updates every wᵢ in turn, and then every hᵢ. No update can raise the error. This is
hierarchical alternating least squares, or HALS (Cichocki and Phan, 2009).

Many textbooks give Lee and Seung's rule instead, W ← W ∘ (XHᵀ)/(WHHᵀ) and H ← H ∘ (WᵀX)/(WᵀWH),
where ∘ and / act entry by entry. An iteration of that rule costs the same, but only steps towards
the lowest point, and can never move an entry away from 0.

Cost: 2ndk for an iteration, nearly all in the products with X, and usually tens to hundreds of
iterations. It may end at a local minimum, which depends on the start. The class `NMF` decides when
to stop, extrapolates W and H between iterations to save time, and restarts a part that is idle.

Here W is held as a list of its columns, and H as a list of its rows.

>>> from linalg import Matrix, svd
>>> X = Matrix([[3, 4, 0], [6, 8, 0], [0, 0, 2], [3, 4, 2]])
>>> W, H = start_from_svd(X, svd(X).Vt[:2])
>>> moves = list(hals(W, H, lambda h: X @ h, lambda w: X.T @ w, repeats=[1] * 100))
>>> round(error(X.T, W, H), 6)
0.0
>>> [[round(entry / max(h), 3) for entry in h] for h in H]
[[0.75, 1.0, 0.0], [0.0, 0.0, 1.0]]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, hypot

from linalg.kernels.products import (
    combinations as matrix_product,
    gram as all_dot_products,
    subtract_combination,
)
from linalg.kernels.vectors import Floats, Lists, dots as dot_with_each

Factor = list[Floats]  # the columns of W, or the rows of H
Product = Callable[[Floats], Floats]  # multiplies a vector by a matrix


def hals(
    W: Factor, H: Factor, X_times: Product, XT_times: Product, repeats: Iterable[int]
) -> Iterator[tuple[Factor, Lists]]:
    """Improve W and H in place, with one iteration for each number in `repeats`.

    X is needed only in the products Xh and Xᵀw, so it is given as two functions, which are free to
    skip its zeros. Each number in `repeats` says how often to update H. Plain HALS has 1, but a
    further update needs no new product with X, and so is cheap.

    Each iteration yields WᵀX and WᵀW, from which the error follows with little work.
    """
    for count in repeats:
        update(W, [X_times(h) for h in H], all_dot_products(H))
        WX, WW = [XT_times(w) for w in W], all_dot_products(W)
        for _ in range(count):
            update(H, WX, WW)
        yield WX, WW


def update(A: Factor, P: Sequence[Floats], G: Lists) -> None:
    """Either formula, for each vector of A in turn: aᵢ ← max(0, (pᵢ − Σ Gᵢⱼaⱼ) / Gᵢᵢ).

    To update W, pᵢ is Xhᵢ and Gᵢⱼ is hᵢ·hⱼ. To update H, pᵢ is Xᵀwᵢ and Gᵢⱼ is wᵢ·wⱼ.
    """
    for i in range(len(A)):
        if Gii := G[i][i]:  # If Gᵢᵢ is 0, then aᵢ has no effect on WH.
            rest = subtract_combination(P[i], G[i][:i] + G[i][i + 1 :], A[:i] + A[i + 1 :])
            A[i] = [x / Gii if x > 0 else 0.0 for x in rest]


def start_from_svd(X: Sequence[Floats], Vt: Iterable[Floats]) -> tuple[Factor, Factor]:
    """A first W and H, from k right singular vectors v of X (Boutsidis and Gallopoulos, 2008).

    If signs were free, the best factors would be h = v and w = Xv. Keep the positive entries of
    both, or else those of −v and −Xv, whichever pair adds more to WH.
    """
    pairs = []
    for v in Vt:
        w = dot_with_each(X, v)
        choices = [
            (positive_part(w), positive_part(v)),
            (positive_part(-x for x in w), positive_part(-x for x in v)),
        ]
        pairs.append(max(choices, key=lambda pair: part_size(*pair)))
    return [w for w, _ in pairs], [h for _, h in pairs]


def positive_part(vector: Iterable[float]) -> list[float]:
    """The vector, with 0 in place of each negative entry."""
    return [entry if entry > 0 else 0.0 for entry in vector]


def part_size(w: Floats, h: Floats) -> float:
    """How much one part adds to WH: ‖whᵀ‖, which is the product of the two lengths."""
    return hypot(*w) * hypot(*h)


def error(columns: Sequence[Floats], W: Factor, H: Factor) -> float:
    """‖X − WH‖, from the columns of X. Those of WH are the rows of HᵀWᵀ."""
    return hypot(*map(dist, columns, matrix_product(zip(*H), W)))
