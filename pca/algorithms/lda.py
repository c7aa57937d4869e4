"""Linear discriminant analysis (LDA): the directions that best separate known classes.

The data has n rows and d columns, and each row is in one of c classes. Centre the data, so that its
mean is 0. Class j has the mean mⱼ and the proportion πⱼ of the rows. Two d × d covariance matrices
then say how the rows z vary about their own class's mean, and how the class means vary:

    within the classes     Sw = (1/n) Σ (z − mⱼ)(z − mⱼ)ᵀ     over all rows, j being the class of z
    between the classes    Sb = Σ πⱼ mⱼmⱼᵀ                    over the classes

Along a direction a, the score of a row is a·z. The scores have the variance aᵀSw a within the
classes, and aᵀSb a between them. Fisher's best direction has the largest ratio λ = aᵀSb a / aᵀSw a.
A textbook finds the directions as the eigenvectors of Sw⁻¹Sb, and the ratios as its eigenvalues. At
most c − 1 ratios are above 0, because c means that average to 0 span at most c − 1 dimensions.
Each λ over the sum of them all is that direction's proportion of the separation.

Sw⁻¹Sb is not symmetric. A symmetric matrix has perpendicular eigenvectors, which are easier to
compute accurately, so this file finds the same directions by two symmetric problems instead.

1. Whiten: find a matrix W with W Sw Wᵀ = I. Its rows are the unit eigenvectors of Sw, each over the
   root of its eigenvalue. So for a = Wᵀu, with u of length 1, the ratio is just uᵀ(W Sb Wᵀ)u.
2. That is Σ λᵢ(u·eᵢ)², where W Sb Wᵀ has the eigenvalues λᵢ and the unit eigenvectors eᵢ. So it is
   largest at u = e₁, and the other eigenvectors give the later directions. These are the
   directions in which the whitened class means spread most: their principal components.

Sw and Sb are never formed, because squaring the data loses digits. Instead Sw = DᵀD, where D has
a row (z − mⱼ)/√n for each z, and Sb = BᵀB, where B has a row √πⱼ·mⱼ for each class. For any matrix
A, the singular value decomposition `right_singular(A)` gives two things: the square roots of the
eigenvalues of AᵀA, largest first, and the unit eigenvectors of AᵀA, in rows.

Cost: about nd². It fails if some direction has no variance within the classes, as with a copied
column or with more columns than rows, since step 1 would divide by 0. The class `LDA` runs these
same steps, and deals with such directions separately. See Hastie, Tibshirani and Friedman, The
Elements of Statistical Learning, section 4.3.

Here is the whole method, on two classes with Sw = diag(4, 1) and the means ±(2, 1.5). Z is the
centred data, as a list of its two columns. Every other matrix is a list of its rows.

>>> Z = [[0, 0, -4, -4, 4, 4, 0, 0], [-0.5, -2.5, -0.5, -2.5, 2.5, 0.5, 2.5, 0.5]]
>>> groups = [[0, 1, 2, 3], [4, 5, 6, 7]]  # the rows in each class
>>> D = transpose([within_classes(column, groups) for column in Z])  # n × d, and DᵀD = Sw
>>> B = transpose([between_classes(column, groups) for column in Z])  # c × d, and BᵀB = Sb
>>> deviations, eigenvectors = right_singular(D)
>>> W = whitening(zip(deviations, eigenvectors))
>>> [ratio], [a] = fisher_directions(B, W, k=1)  # k is c − 1, or d if that is less
>>> round(ratio, 9), round(a[1] / a[0], 9)  # a is along Sw⁻¹(2, 1.5) = (0.5, 1.5)
(3.25, 3.0)

To classify the centred row z = (1, 0), compare its score with the scores of the class means.

>>> score = lambda z: [a[0] * z[0] + a[1] * z[1]]
>>> centres = [score([-2, -1.5]), score([2, 1.5])]
>>> [round(p, 3) for p in class_probabilities(score([1, 0]), centres, priors=[0.5, 0.5])]
[0.269, 0.731]
"""

from collections.abc import Iterable, Sequence
from math import dist, exp, sqrt

from linalg import right_singular
from linalg.kernels.products import combinations as matrix_product
from linalg.kernels.vectors import Floats, Lists, transpose

from .pca import mean

Groups = Sequence[list[int]]  # for each class, the numbers of its rows


def class_means(column: Floats, groups: Groups) -> list[float]:
    """The mean of one column in each class."""
    return [mean([column[i] for i in group]) for group in groups]


def within_classes(column: Floats, groups: Groups) -> list[float]:
    """From a column of the data, a column of D: each entry less the mean of its class, over √n.

    The entries come class by class. The order of D's rows makes no difference to DᵀD.
    """
    means, root_n = class_means(column, groups), sqrt(len(column))
    return [(column[i] - m) / root_n for group, m in zip(groups, means) for i in group]


def between_classes(column: Floats, groups: Groups) -> list[float]:
    """From a centred column of the data, a column of B, whose row j is √πⱼ·mⱼ.

    The weight √πⱼ makes a larger class count for more.
    """
    means, n = class_means(column, groups), len(column)
    return [sqrt(len(group) / n) * m for group, m in zip(groups, means)]


def whitening(pairs: Iterable[tuple[float, Floats]]) -> Lists:
    """Step 1: W has a row v/s for each unit eigenvector v of Sw, whose eigenvalue is s².

    Along v the standard deviation within the classes is s, so along v/s it is 1. Different
    eigenvectors are orthogonal, so the entries of W Sw Wᵀ off its diagonal are 0.
    """
    return [[entry / s for entry in v] for s, v in pairs]


def fisher_directions(
    B: Sequence[Floats], W: Sequence[Floats], k: int
) -> tuple[list[float], Lists]:
    """Step 2: the k largest ratios, and their directions, which are scaled so that aᵀSw a = 1."""
    M = matrix_product(B, transpose(W))  # the rows of B, whitened: M = BWᵀ, so MᵀM = W Sb Wᵀ
    roots, U = right_singular(M, k=k)
    return [s * s for s in roots], matrix_product(U, W)  # a = Wᵀu is a row of UW


def class_probabilities(t: Floats, centres: Sequence[Floats], priors: Floats) -> list[float]:
    """To classify a row: the probability of each class, if all are normal with the covariance Sw.

    t holds the row's scores a·z, one for each direction. centres[j] holds the scores of mⱼ, and
    priors[j] is πⱼ. The scores have the covariance I within a class, so by Bayes' rule

        P(class j) is proportional to πⱼ exp(−‖t − centres[j]‖²/2).

    For a far row, every exp would round to 0. So the squared distance to the nearest centre b is
    taken from each squared distance, which changes all the terms by the same factor. In each
    coordinate, ((x − m)² − (x − b)²)/2 = (m − b)((m + b)/2 − x), which squares no large number.
    """
    nearest = min(centres, key=lambda centre: dist(t, centre))
    excess = [
        sum((m - b) * ((m + b) / 2 - x) for x, b, m in zip(t, nearest, centre))
        for centre in centres
    ]
    least = min(excess)  # This is 0, unless rounding chose the wrong centre as the nearest.
    terms = [prior * exp(least - e) for prior, e in zip(priors, excess)]
    total = sum(terms)
    return [term / total for term in terms]
