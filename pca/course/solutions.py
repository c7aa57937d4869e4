"""Write PCA yourself, one small function at a time.

Each function below is one step, and its docstring is the lesson. Read the lesson, and replace the
`raise` line under it with your own code. Then mark your file, with its name in this command:

    pca mark my_pca.py

The marker tries each step on small inputs. It shows what went wrong, and names the next step. To
try an example yourself, run `python3 -i my_pca.py`, and type the lines that begin with >>>.

- A vector is a list of numbers. A matrix is a list of rows, so A[i][j] is in row i and column j.
  Rows and columns are counted from 0. "m × n" means m rows and n columns.
- The data X is n × d. Each row is one thing that was measured, and each column is one measurement.
- Aᵀ is the transpose of A, u·v is a dot product, and I is the identity matrix. Σ means a sum.
- ‖v‖ = √(v·v) is the length of v. A unit vector has length 1.
- Vectors are orthonormal if each has length 1 and the dot product of any two of them is 0.
- Return new lists, and do not change the arguments, because a later step may still need them.
- A step may call earlier steps, and any functions that you add. Any correct method passes, but do
  not use a library's eig or svd, scikit-learn, or the packages `pca` and `linalg`.
"""

import math
from random import Random

random = Random(0)  # `random.gauss(0, 1)` gives a random number. Every run gets the same numbers.


def dot(u, v):
    """The dot product u·v, of two equally long vectors. The first five functions are given."""
    return sum(a * b for a, b in zip(u, v, strict=True))


def transpose(A):
    """Aᵀ. Its rows are the columns of A."""
    return [list(column) for column in zip(*A)]


def multiply(A, B):
    """The product AB of two matrices. For a matrix times a vector, use `dot` on each row."""
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def identity(n):
    """The n × n matrix I, with 1 on the diagonal and 0 everywhere else."""
    return [[float(i == j) for j in range(n)] for i in range(n)]


def rounded(x, signs=True):
    """A result to four decimals, for the examples. With signs=False, minus signs are left out."""
    if isinstance(x, (int, float)):
        return round(float(x if signs else abs(x)), 4) + 0.0  # Adding 0.0 turns −0.0 into 0.0.
    return [rounded(part, signs) for part in x]


def center(X):
    """Step 1. Return Z, which is X with the mean of each column subtracted from that column.

    Idea. Think of the rows of X as a cloud of points. PCA describes the shape of the cloud, and
    not where it is. So we first move the cloud until its centre is at 0.

    Formula. Z[i][j] = X[i][j] − means[j], where means[j] is the sum of column j divided by n.

    Example. The columns below have the means (3 − 1 + 2 + 0)/4 = 1 and (3 + 1 + 4 + 0)/4 = 2. So
    the first row becomes (3 − 1, 3 − 2) = (2, 1).

    >>> rounded(center([[3, 3], [-1, 1], [2, 4], [0, 0]]))
    [[2.0, 1.0], [-2.0, -1.0], [1.0, 2.0], [-1.0, -2.0]]

    Hint. `transpose(X)` is a list of the columns. Find all the means first, and then build Z.
    Make new rows. `X.copy()` does not copy the rows, so changing that copy would change X too.
    """
    means = [sum(column) / len(X) for column in transpose(X)]
    return [[x - mean for x, mean in zip(row, means)] for row in X]


def covariance(X):
    """Step 2. Return the d × d covariance matrix C of the data X. X is not yet centred.

    Idea. The variance of a column says how far its values spread from their mean. The covariance
    of two columns is positive if they rise together, and negative if one falls as the other rises.
    C[j][j] is the variance of column j, and C[i][j] is the covariance of columns i and j. So C is
    symmetric: C[i][j] = C[j][i].

    Formula. With Z = center(X), C = ZᵀZ / n. Entry (i, j) of ZᵀZ is the dot product of columns i
    and j of Z. Books differ about the divisor, and this course divides by n.

    Example. In step 1, the columns of Z were (2, −2, 1, −1) and (1, −1, 2, −2). The dot product of
    each with itself is 4 + 4 + 1 + 1 = 10. Their dot product with each other is 2 + 2 + 2 + 2 = 8.
    So C is [[10, 8], [8, 10]] divided by 4.

    >>> rounded(covariance([[3, 3], [-1, 1], [2, 4], [0, 0]]))
    [[2.5, 2.0], [2.0, 2.5]]

    Hint. Use `center`, `transpose` and `multiply`. Divide each entry by n, which is `len(X)`.
    """
    Z, n = center(X), len(X)
    return [[entry / n for entry in row] for row in multiply(transpose(Z), Z)]


def power_iteration(A):
    """Step 3. Return (value, vector): the largest eigenvalue of A, and its unit eigenvector.

    A is symmetric and has no negative eigenvalue. That is true of every covariance matrix.

    Idea. If Av = λv and v is not 0, then v is an eigenvector of A, and the number λ is its
    eigenvalue. Any vector is a sum of eigenvectors of A. Multiplying by A stretches each of those
    parts by its own λ. After many multiplications, the part with the largest λ is far longer than
    the others, so the vector points along that eigenvector.

    Formula. Start from a random vector v. Repeat: w = Av, and then v = w / ‖w‖. At the end, the
    eigenvalue is λ = v·(Av). If v is an eigenvector then so is −v, and either one passes.

    Example. Multiplying (1, 0) again and again by the matrix below gives (5, 2), then (29, 14),
    then (173, 86). The direction gets closer and closer to (2, 1). Since A(2, 1) = (12, 6), λ is 6.
    The unit vector is (2, 1)/√5.

    >>> rounded(power_iteration([[5, 2], [2, 2]]), signs=False)
    [6.0, [0.8944, 0.4472]]

    Hint. Start with `[random.gauss(0, 1) for row in A]`. A simple start such as (1, 1) may have no
    part along the eigenvector that you want. Av is `[dot(row, v) for row in A]`, and ‖w‖ is
    `math.sqrt(dot(w, w))`. For the marker's matrices, 200 repeats are enough.
    """
    w = [random.gauss(0, 1) for row in A]
    for _ in range(100_000):
        length = math.hypot(*w)
        v = [x / length for x in w]
        w = [dot(row, v) for row in A]
        value = dot(v, w)
        if math.dist(w, [value * x for x in v]) <= 1e-12 * abs(value):  # Av = λv to 12 digits.
            return value, v
    raise ArithmeticError("no convergence: the two largest eigenvalues are too close in size")


def deflate(A, value, vector):
    """Step 4. Return A with one eigenvalue changed to 0. `vector` is its unit eigenvector.

    Idea. Power iteration finds only the largest eigenvalue. If we change that eigenvalue to 0, the
    second largest becomes the largest, and power iteration can find it too. This is called
    deflation. The other eigenvectors of a symmetric matrix are at right angles to v, so the formula
    does not change them or their eigenvalues.

    Formula. B = A − λvvᵀ, where λ is `value` and v is `vector`. vvᵀ is a matrix, and not the number
    v·v. Entry by entry, B[i][j] = A[i][j] − λ * v[i] * v[j].

    Example. In step 3, λ = 6 and v = (2, 1)/√5. So vvᵀ = [[4, 2], [2, 1]]/5, and we subtract
    λvvᵀ = [[4.8, 2.4], [2.4, 1.2]] from A.

    >>> rounded(deflate([[5, 2], [2, 2]], 6, [2 / math.sqrt(5), 1 / math.sqrt(5)]))
    [[0.2, -0.4], [-0.4, 0.8]]

    Hint. Build a new matrix, with one loop over i and one over j. Do not start from
    `[[0] * n] * n`, because that list holds the same row n times.
    """
    n = len(A)
    return [[A[i][j] - value * vector[i] * vector[j] for j in range(n)] for i in range(n)]


def pca(X, k):
    """Step 5. Return (variances, components, scores) for the first k principal components of X.

    `variances` is a list of k numbers, with the largest first. `components` is k × d, with one
    unit vector in each row. `scores` is n × k. You may assume that none of the k variances is 0.

    Idea. The first principal component is the direction in which the cloud of points spreads most.
    The second spreads most among the directions at right angles to the first, and so on. These
    directions are the eigenvectors of the covariance matrix C, and each eigenvalue is the variance
    along its direction. A point's scores are its coordinates along the components.

    Formula. variances[j] and components[j] are an eigenvalue of C and its unit eigenvector. With
    Z = center(X), scores[i][j] = Z[i]·components[j].

    Example. For the data of steps 1 and 2, C(1, 1) = (4.5, 4.5). So (1, 1)/√2 is a component, with
    the variance 4.5. The other eigenvalue is smaller. Z[0] is (2, 1), so its score is (2 + 1)/√2.

    >>> rounded(pca([[3, 3], [-1, 1], [2, 4], [0, 0]], 1), signs=False)
    [[4.5], [[0.7071, 0.7071]], [[2.1213], [2.1213], [2.1213], [2.1213]]]

    Hint. Start with C = covariance(X). Then do this k times: call `power_iteration(C)`, keep its
    value and vector, and replace C by the result of `deflate`. Find the scores from Z, not from X.
    """
    C, variances, components = covariance(X), [], []
    for _ in range(k):
        value, vector = power_iteration(C)
        C = deflate(C, value, vector)
        variances.append(value)
        components.append(vector)
        if value <= 1e-10 * variances[0]:  # What is left of C is mostly the error of deflation.
            raise ValueError(f"component {len(variances)} has almost no variance: lower k")
    return variances, components, multiply(center(X), transpose(components))


def reconstruct(scores, components, means):
    """Step 6. Return the n × d matrix of rows that the scores describe.

    `scores` is n × k and `components` is k × d, as in step 5. `means` has the d column means.

    Idea. The scores say how far to go along each component, starting from the centre of the cloud.
    With all d components, we arrive exactly at the original row. With fewer, we arrive near it,
    and we needed only k numbers for the row. That is how PCA compresses data.

    Formula. Row i is means + scores[i][0] * components[0] + scores[i][1] * components[1] + …
    These are sums of vectors, entry by entry. In Python, `+` would join two lists instead.

    Example. The score 5 along (0.6, 0.8) is a move of (3, 4). From the centre (1, 2), it ends at
    (4, 6).

    >>> rounded(reconstruct([[5], [-5]], [[0.6, 0.8]], [1, 2]))
    [[4.0, 6.0], [-2.0, -2.0]]

    Hint. `multiply(scores, components)` gives all the moves. Then add the means to every row.
    """
    return [[x + mean for x, mean in zip(row, means)] for row in multiply(scores, components)]


def rotation(A, p, q):
    """Step 7. Return a plane rotation J for which entry (p, q) of JᵀAJ is 0.

    A is symmetric, and p < q. J has the same size as A. Return J itself, and not JᵀAJ.

    Idea. The eigenvalues of a diagonal matrix are simply its diagonal entries. So we would like to
    make A diagonal. If J is a rotation, then JᵀAJ has the same eigenvalues as A. A plane rotation
    turns only the two axes p and q. If its angle θ is chosen well, it makes one entry 0.

    Formula. J is the identity matrix, except for four entries. With c = cos θ and s = sin θ,

        J[p][p] = c      J[p][q] = −s
        J[q][p] = s      J[q][q] = c

    Entry (p, q) of JᵀAJ is then A[p][q] * cos 2θ − (A[p][p] − A[q][q]) * sin 2θ / 2. It is 0 when

        tan 2θ = 2 * A[p][q] / (A[p][p] − A[q][q]).

    If A[p][p] = A[q][q], that formula divides by 0, so use θ = π/4 instead.

    Example. For the matrix below, tan 2θ = 4/3. So cos 2θ = 3/5, which gives c = 2/√5 and s = 1/√5.
    The diagonal of JᵀAJ shows the eigenvalue 6 from step 3, and the other eigenvalue, 1.

    >>> A = [[5, 2], [2, 2]]
    >>> J = rotation(A, 0, 1)
    >>> rounded(multiply(transpose(J), multiply(A, J)))
    [[6.0, 0.0], [0.0, 1.0]]

    Hint. `math.atan(t)` is the angle whose tangent is t. That angle is 2θ, so halve it. Do not
    halve π/4, which is θ already. Start from `identity(len(A))`, and set the four entries.
    """
    difference = A[p][p] - A[q][q]
    angle = math.atan(2 * A[p][q] / difference) / 2 if difference else math.pi / 4
    J = identity(len(A))
    J[p][p], J[p][q] = math.cos(angle), -math.sin(angle)
    J[q][p], J[q][q] = math.sin(angle), math.cos(angle)
    return J


def jacobi(A):
    """Step 8. Return (values, V): all the eigenvalues of the symmetric A, and their eigenvectors.

    `values` is a list, in any order. Column j of V is the unit eigenvector of values[j]. Notice
    that these vectors are in columns, while the components of step 5 were in rows.

    Idea. Jacobi's method uses one rotation after another. A rotation may spoil a 0 that an earlier
    one made, but the sum of the squares of the entries outside the diagonal always falls. So A
    gets closer and closer to a diagonal matrix. The product of the rotations has the eigenvectors.

    Formula. Start with V = I. Look only above the diagonal, where p < q, and find the largest
    abs(A[p][q]). Let J be rotation(A, p, q). Replace A by JᵀAJ, and V by VJ. Repeat until that
    entry is almost 0. The eigenvalues are then A[0][0], A[1][1], and so on.

    Example. A 2 × 2 matrix needs only the one rotation of step 7. So V = J = [[2, −1], [1, 2]]/√5.
    Its first column is the eigenvector (2, 1)/√5 from step 3.

    >>> rounded(jacobi([[5, 2], [2, 2]]), signs=False)
    [[6.0, 1.0], [[0.8944, 0.4472], [0.4472, 0.8944]]]

    Hint. Because of rounding errors, the entries may never be exactly 0. For the marker's matrices,
    stop when the largest is below 1e-10, or after 200 rotations. The order matters: VJ, not JV.
    """
    n, V = len(A), identity(len(A))
    small = 1e-14 * math.hypot(*[entry for row in A for entry in row])
    pairs = [(p, q) for p in range(n) for q in range(p + 1, n)]
    while any(abs(A[p][q]) > small for p, q in pairs):
        _, p, q = max((abs(A[p][q]), p, q) for p, q in pairs)
        J = rotation(A, p, q)
        A, V = multiply(transpose(J), multiply(A, J)), multiply(V, J)
    return [A[i][i] for i in range(n)], V


def reflection(x, k):
    """The matrix H of step 9. It keeps the entries of x before k, and makes those after k zero."""
    u = [0.0] * k + list(x[k:])
    u[k] += math.copysign(math.hypot(*u), u[k])
    length = math.hypot(*u)
    if length == 0:
        return identity(len(x))
    return deflate(identity(len(x)), 2, [entry / length for entry in u])  # This is I − 2vvᵀ.


def qr(A):
    """Step 9. Return (Q, R) with A = QR. A is m × n, with m ≥ n.

    Q is m × n, and its columns are orthonormal. R is n × n and upper triangular, which means that
    every entry below its diagonal is 0. These shapes are called thin.

    Idea. A mirror can reflect any vector on to an axis, so that only one of its entries is not 0.
    One reflection makes zeros below the diagonal in column 0. The next one does that in column 1,
    and leaves column 0 alone, and so on. These are called Householder reflections.

    Formula. We want x[k + 1], x[k + 2], … to become 0. Copy x to u, and set the entries before k to
    0. Add ‖u‖ to u[k] if u[k] ≥ 0, and otherwise subtract it. Find ‖u‖ again, since u has changed.
    With v = u / ‖u‖, the reflection is H = I − 2vvᵀ. If u is 0, use H = I.

    Start with Q = I (m × m) and R = A. For k = 0, …, n − 1, find H from column k of R. Replace R by
    HR, and Q by QH. Since HH = I, QR is still A. Keep the first n columns of Q and n rows of R.

    Example. Column 0 below is (3, 4), of length 5. So u = (8, 4), v = (2, 1)/√5, and H is
    [[−0.6, −0.8], [−0.8, 0.6]]. HA = [[−5, −11], [0, 2]] is triangular. Other signs also pass.

    >>> rounded(qr([[3, 5], [4, 10]]), signs=False)
    [[[0.6, 0.8], [0.8, 0.6]], [[5.0, 11.0], [0.0, 2.0]]]

    Hint. Write your own function `reflection(x, k)` that returns H, because step 11 needs it too.
    If you know the Gram–Schmidt method, you may use that here instead.
    """
    n, Q, R = len(A[0]), identity(len(A)), A
    for k in range(n):
        H = reflection(transpose(R)[k], k)
        Q, R = multiply(Q, H), multiply(H, R)
    # Rounding errors leave tiny numbers where the zeros belong.
    R = [[R[i][j] if j >= i else 0.0 for j in range(n)] for i in range(n)]
    return [row[:n] for row in Q], R


def qr_algorithm(A):
    """Step 10. Return (values, V), as `jacobi` does. A is symmetric, with positive eigenvalues.

    Idea. This is power iteration on n vectors at once. Alone, they would all turn towards the same
    eigenvector. The QR factorisation keeps them at right angles, so each finds a different one.
    Libraries use a faster form of this method.

    Formula. Start with V = I. Repeat: find Q and R with A = QR, replace A by RQ, and replace V by
    VQ. RQ equals QᵀAQ, so the eigenvalues do not change. A gets closer and closer to a diagonal
    matrix, with the eigenvalues on its diagonal. The columns of V are the eigenvectors.

    Example. For the matrix below, Q = [[5, −2], [2, 5]]/√29 and R = [[29, 14], [0, 6]]/√29. So RQ
    is [[173, 12], [12, 30]]/29, or about [[5.97, 0.41], [0.41, 1.03]]. The entry outside the
    diagonal has fallen from 2 to 0.41. Each later repeat divides it by about 6, which is the ratio
    of the eigenvalues 6 and 1. Your `qr` may give other signs.

    >>> rounded(qr_algorithm([[5, 2], [2, 2]]), signs=False)
    [[6.0, 1.0], [[0.8944, 0.4472], [0.4472, 0.8944]]]

    Hint. For the marker's matrices, 200 repeats are enough. Close eigenvalues would need many more.
    """
    n, V = len(A), identity(len(A))
    small = 1e-14 * math.hypot(*[entry for row in A for entry in row])
    for _ in range(20_000):
        if all(abs(A[i][j]) <= small for i in range(n) for j in range(i)):
            return [A[i][i] for i in range(n)], V
        Q, R = qr(A)
        A, V = multiply(R, Q), multiply(V, Q)
    raise ArithmeticError("no convergence: two eigenvalues are too close in size")


def bidiagonalize(A):
    """Step 11. Return (U, B, Vt) with A = U B Vt. A is m × n, with m ≥ n.

    U is m × n, with orthonormal columns. Vt is n × n, with orthonormal rows. B is n × n and
    bidiagonal: only the entries B[i][i] and B[i][i + 1] may differ from 0.

    Idea. This is the first of Golub and Kahan's two stages for the SVD of step 12. A reflection
    from the left makes zeros in a column, as in step 9. A reflection from the right makes zeros in
    a row. It must start one place after the diagonal, or it would spoil the zeros in the column.

    Formula. Start with U = I (m × m), B = A and Vt = I (n × n). For k = 0, …, n − 1:

        H = reflection(column k of B, k). Replace B by HB, and U by UH.
        If k + 2 < n: G = reflection(row k of B, k + 1). Replace B by BG, and Vt by G Vt.

    At the end, keep the first n columns of U, and the first n rows of B.

    Example. Column 0 below already has its zeros. Row 0 ends in (3, 4), so the reflection from the
    example of step 9 acts on the last two columns. It gives [[2, −5, 0], [0, −3, −4], [0, −4, 8]].
    Column 1 now ends in (−3, −4), so the same reflection acts on the last two rows.

    >>> U, B, Vt = bidiagonalize([[2, 3, 4], [0, 5, 0], [0, -4, 8]])
    >>> rounded(B, signs=False)
    [[2.0, 5.0, 0.0], [0.0, 5.0, 4.0], [0.0, 0.0, 8.0]]

    Hint. U B Vt must equal A after every reflection. If it does not, check the order of a product.
    """
    n = len(A[0])
    U, B, Vt = identity(len(A)), A, identity(n)
    for k in range(n):
        H = reflection(transpose(B)[k], k)
        U, B = multiply(U, H), multiply(H, B)
        if k + 2 < n:
            G = reflection(B[k], k + 1)
            B, Vt = multiply(B, G), multiply(G, Vt)
    B = [[B[i][j] if j in (i, i + 1) else 0.0 for j in range(n)] for i in range(n)]
    return [row[:n] for row in U], B, Vt


def svd(A):
    """Step 12. Return (U, S, Vt), the singular value decomposition of A. A is m × n, with m ≥ n.

    U and Vt are as in step 11. S is a list of the n singular values. None is negative, and the
    largest is first. A = U D Vt, where the diagonal matrix D has S on its diagonal.

    Idea. Every matrix turns, then stretches along the axes, and then turns again. S says how much
    it stretches. For centred data, the rows of Vt are the principal components. So the SVD does PCA
    without ZᵀZ, in which rounding errors can hide small variances. Golub and Kahan's second stage
    makes the B of step 11 diagonal. Its simplest form is like the QR algorithm, from both sides.

    Formula. Start with U, B, Vt = bidiagonalize(A). Repeat until every B[i][i + 1] is almost 0:

        Q, R = qr(Bᵀ). Then B = RᵀQᵀ, so replace Vt by Qᵀ Vt.
        P, B = qr(Rᵀ). This gives a new B with Rᵀ = PB, so replace U by UP.

    Then S[i] = abs(B[i][i]). If B[i][i] is negative, change the sign of row i of Vt. Sort S, and
    put the columns of U and the rows of Vt in the same order.

    Example. The matrix below is already bidiagonal. Apart from signs, the first Rᵀ is
    [[73, 0], [24, 9]]/√73, and the new B is about [[8.99, 0.33], [0, 1.00]]. The 8 has fallen to
    0.33. To check S, note that 9² + 1² = 3² + 8² + 3², and that 9 * 1 is the determinant.

    >>> U, S, Vt = svd([[3, 8], [0, 3]])
    >>> rounded(S)
    [9.0, 1.0]

    Hint. For the marker's matrices, 200 repeats are enough. The order that you need is
    `sorted(range(n), key=lambda i: -abs(B[i][i]))`.
    """
    n, (U, B, Vt) = len(A[0]), bidiagonalize(A)
    small = 1e-14 * math.hypot(*[entry for row in B for entry in row])
    for _ in range(20_000):
        if all(abs(B[i][i + 1]) <= small for i in range(n - 1)):
            order = sorted(range(n), key=lambda i: -abs(B[i][i]))
            Vt = [[x if B[i][i] >= 0 else -x for x in Vt[i]] for i in order]
            return [[row[i] for i in order] for row in U], [abs(B[i][i]) for i in order], Vt
        Q, R = qr(transpose(B))
        P, B = qr(transpose(R))
        U, Vt = multiply(U, P), multiply(transpose(Q), Vt)
    raise ArithmeticError("no convergence: two singular values are too close")


def probabilistic_pca(X, k):
    """Step 13. Return (W, noise): a d × k matrix, and the variance σ² of the noise. k is below d.

    Idea. Suppose that each row was made as x = Wz + means + ε. Here z is k hidden random numbers of
    variance 1, and ε is random noise, of variance σ² in every column. All of them follow the normal
    distribution (the bell curve). Such rows have the covariance matrix WWᵀ + σ²I. We want the W and
    σ² under which our data is most likely. Tipping and Bishop showed that PCA gives them.

    Formula. Find the eigenvalues λ and the unit eigenvectors v of ZᵀZ/n, where Z = center(X). The
    divisor here is always n. Sort them, with the largest λ first. Then σ² is the mean of the last
    d − k eigenvalues. For j < k, column j of W is √(λ[j] − σ²) * v[j].

    Example. For the data of step 1, ZᵀZ/n has the eigenvalues 4.5 and 0.5. With k = 1, σ² = 0.5.
    The only column of W is √(4.5 − 0.5) * (1, 1)/√2 = (√2, √2).

    >>> rounded(probabilistic_pca([[3, 3], [-1, 1], [2, 4], [0, 0]], 1), signs=False)
    [[[1.4142], [1.4142]], 0.5]

    Hint. `jacobi` gives all the eigenvalues, but it does not sort them. Sort the vectors in the
    same order as the values. They are the columns of V, and not its rows. Return σ², and not σ.
    """
    Z, d = center(X), len(X[0])
    values, V = jacobi([[entry / len(X) for entry in row] for row in multiply(transpose(Z), Z)])
    order = sorted(range(d), key=lambda j: -values[j])
    noise = max(0.0, sum(values[j] for j in order[k:]) / (d - k))
    # Rounding errors can make a difference slightly negative when it should be 0.
    lengths = [math.sqrt(max(0.0, value - noise)) for value in values]
    return [[row[j] * lengths[j] for j in order[:k]] for row in V], noise


def affinities(X, perplexity):
    """Step 14. Return the n × n matrix P, which says how strongly two rows of X are neighbours.

    P is symmetric, its diagonal is 0, and all its entries together sum to 1.

    Idea. The last three steps build t-SNE, which draws a map on which neighbours stay together.
    Imagine that row i picks another row j at random, and prefers near rows. It picks j with the
    probability p(j|i). The perplexity says about how many neighbours it really chooses from: m
    equally likely neighbours give the perplexity m. Every row gets the same perplexity.

    Formula. For one row i and a number β > 0, give each j ≠ i the weight exp(−β * ‖X[i] − X[j]‖²).
    Divide the weights by their sum, to get p(j|i). Their perplexity is exp(−Σ p * log(p)), with the
    natural logarithm, over every p that is not 0. A larger β gives a smaller perplexity. For each
    row, find the β that gives the perplexity asked for. Then P[i][j] = (p(j|i) + p(i|j)) / (2n).

    Example. The probabilities 0.8 and 0.2 have the perplexity 1.6494. So each row below gives 0.8
    to its nearer neighbour, and 0.2 to the other. P[0][1] = (0.8 + 0.8)/6, P[0][2] = (0.2 + 0.2)/6
    and P[1][2] = (0.2 + 0.8)/6.

    >>> rounded(affinities([[0], [1], [3]], 1.6494))
    [[0.0, 0.2667, 0.0667], [0.2667, 0.0, 0.1667], [0.0667, 0.1667, 0.0]]

    Hint. Start with low = 0, high = math.inf and β = 1. If the perplexity is too large, set low to
    β, and otherwise set high to β. The next β is 2β while high is infinite, and after that it is
    (low + high)/2. Repeat 100 times. `math.dist(a, b)` is ‖a − b‖. Find row i's smallest squared
    distance to any j ≠ i, and subtract it from them all. p stays the same, but the weights can no
    longer all round to 0.
    """
    n, rows = len(X), []
    for i in range(n):
        squares = [math.dist(X[i], X[j]) ** 2 for j in range(n) if j != i]
        nearest, low, high, beta = min(squares), 0.0, math.inf, 1.0
        for _ in range(100):
            weights = [math.exp(-beta * (square - nearest)) for square in squares]
            total = sum(weights)
            p = [weight / total for weight in weights]
            if math.exp(-sum(x * math.log(x) for x in p if x > 0)) > perplexity:
                low = beta
            else:
                high = beta
            beta = 2 * beta if high == math.inf else (low + high) / 2
        rows.append(p[:i] + [0.0] + p[i:])
    return [[(rows[i][j] + rows[j][i]) / (2 * n) for j in range(n)] for i in range(n)]


def tsne_gradient(P, Y):
    """Step 15. Return the gradient of t-SNE's cost, as a matrix with the same shape as Y.

    P is as in step 14. Y is a map: Y[i] is the point at which row i of the data is drawn.

    Idea. The map has its own matrix of neighbours, Q. The cost KL = Σ P[i][j] * log(P[i][j] /
    Q[i][j]) is 0 if Q = P, and otherwise positive. Row i of the gradient is the direction in which
    moving Y[i] raises the cost fastest. A move in the opposite direction improves the map.

    Formula. For i ≠ j, w[i][j] = 1 / (1 + ‖Y[i] − Y[j]‖²), and w[i][i] = 0. Q is w divided by the
    sum of all the entries of w. Row i of the gradient is this sum of vectors, over every j:

        4 * Σ (P[i][j] − Q[i][j]) * w[i][j] * (Y[i] − Y[j])

    Example. Below, w[0][1] = w[0][2] = 1/2 and w[1][2] = 1/3. Each appears twice in w, so the sum
    is 8/3, and Q[0][1] = Q[0][2] = 3/16. Row 0 is 4 * (1/4 − 3/16) * 1/2 * ((−1, 0) + (0, −1)).

    >>> P = [[0, 0.25, 0.25], [0.25, 0, 0], [0.25, 0, 0]]
    >>> rounded(tsne_gradient(P, [[0, 0], [1, 0], [0, 1]]))
    [[-0.125, -0.125], [-0.0417, 0.1667], [0.1667, -0.0417]]

    Hint. Find all of w and its sum first. That is one sum for the whole matrix, not one for a row.
    """
    n = len(Y)
    w = [[1 / (1 + math.dist(a, b) ** 2) for b in Y] for a in Y]
    total = sum(map(sum, w)) - n  # This leaves out the diagonal, where the line above put 1.
    gradient = []
    for i in range(n):
        pulls = [4 * (P[i][j] - w[i][j] / total) * w[i][j] for j in range(n)]
        differences = [[a - b for a, b in zip(Y[i], point)] for point in Y]
        gradient.append([dot(pulls, column) for column in transpose(differences)])
    return gradient


def tsne(X, perplexity):
    """Step 16. Return a map Y, n × 2, on which rows that are neighbours in X stay together.

    Idea. Start with random points. Move them a little against the gradient, again and again, so
    that the cost falls. This is gradient descent. It is faster with momentum: each point keeps most
    of its last move, like a rolling ball. Groups form more easily if P is made larger at first.

    Formula. Find P once. Start with small random numbers in Y, and with the n × 2 matrix M = 0.
    Repeat 500 times, with G = tsne_gradient(P, Y) and the learning rate η = n/16:

        Replace M by 0.8 * M − η * G, and then replace Y by Y + M.

    In the first 100 repeats, use 4P in place of P.

    Example. In step 15, G[0] = (−1/8, −1/8) and n = 3. With M = 0, point 0 moves by −η * G[0] =
    (3/128, 3/128), towards its two neighbours. A whole map has no single right answer. But the data
    below is two pairs, so each pair must stay together.

    >>> a, b, c, d = tsne([[0], [1], [10], [11]], 1.5)
    >>> math.dist(a, b) < math.dist(b, c) and math.dist(c, d) < math.dist(b, c)
    True

    Hint. Start each coordinate at `random.gauss(0, 0.01)`. If all the points start at the same
    place, the gradient is 0 and nothing moves. The marker's data has only 15 rows, so a learning
    rate that suits thousands of rows, such as 200, can throw points into the wrong group.
    """
    P, rate = affinities(X, perplexity), len(X) / 16
    larger_P = [[4 * p for p in row] for row in P]
    Y = [[random.gauss(0, 0.01), random.gauss(0, 0.01)] for row in X]
    M = [[0.0, 0.0] for row in X]
    for repeat in range(500):
        G = tsne_gradient(larger_P if repeat < 100 else P, Y)
        M = [[0.8 * m - rate * g for m, g in zip(*rows)] for rows in zip(M, G)]
        Y = [[y + m for y, m in zip(*rows)] for rows in zip(Y, M)]
    return Y
