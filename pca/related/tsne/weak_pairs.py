"""Fewer pairs to attract. Even in a sparse P, most pairs are weak: their Pᵢⱼ is very small.

Dropping them would loosen every cluster, so both functions here keep the total attraction.
"""

from operator import itemgetter

from ...algorithms.tsne_lists import LowerTriangle, entries

BATCHES = 8  # This is a power of two, and less than the 20 steps that momentum averages over.


def merge_weak_pairs(P: LowerTriangle, least: float) -> LowerTriangle:
    """P with no entry below `least`: each run of weaker pairs gives its weight to one of them.

    >>> merge_weak_pairs([{}, {0: 8.0}, {0: 1.0, 1: 3.0}, {0: 2.0, 1: 1.0, 2: 1.0}], 4.0)
    [{}, {0: 8.0}, {1: 4.0}, {0: 4.0}]
    """
    result: LowerTriangle = []
    carried = least / 2  # Starting at a half rounds the total weight to the nearest multiple.
    for row in P:
        result.append({})
        for j, p in sorted(row.items(), key=itemgetter(1), reverse=True):
            if p >= least:
                result[-1][j] = p
            elif (carried := carried + p) >= least:
                result[-1][j] = least
                carried -= least
    return result


def mini_batches(P: LowerTriangle, most: float) -> list[LowerTriangle]:
    """Sparser matrices whose mean is P. A weak pair is in one batch in m, with m times its weight.

    No weight is raised above `most`.

    >>> [batch[1] for batch in mini_batches([{}, {0: 1.0}], 2.5)][:4]
    [{0: 2.0}, {}, {0: 2.0}, {}]
    """
    batches: list[LowerTriangle] = [[{} for _ in P] for _ in range(BATCHES)]
    for turn, (i, j, p) in enumerate(entries(P)):
        m = BATCHES
        while m > 1 and m * p > most:
            m //= 2
        for batch in batches[turn % m :: m]:
            batch[i][j] = m * p
    return batches
