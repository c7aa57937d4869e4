"""The book: one algorithm a file. These are the library's solvers, and not copies of them.

Most files end with an outline, which goes from a matrix to its answer in a few lines. Read the
outline first. Begin with power.py and jacobi.py, which are all that PCA needs.

An algorithm works on plain lists, and overwrites them. It is a generator: it pauses at `yield`
after each move, so that its caller can watch the move, or stop. `run` lets it go on to the end, and
`at_most` raises an error if it goes on for too long. The algorithm itself checks nothing.

These terms are used throughout:

- Q is orthogonal if QᵀQ = I. Such a matrix keeps lengths and angles, so it does not magnify
  rounding errors, and QᵀAQ has the same eigenvalues as A.
- A rotation is an orthogonal matrix that mixes two rows, or two columns, to make one entry zero.
  A (Householder) reflection is an orthogonal matrix that makes many entries of one column zero.
- The singular value decomposition (SVD) is A = USVᵀ. U and V have orthonormal columns, and S is
  diagonal. Its entries, the singular values, are the square roots of the eigenvalues of AᵀA.
- A shift is a number μ that is subtracted from the diagonal. A − μI has the eigenvectors of A, and
  its eigenvalues are λ − μ.
- The residual ‖Av − λv‖ measures how far λ and v are from an eigenvalue and its eigenvector.
- Convergence is linear if each step adds about the same number of correct digits. It is quadratic
  if each step doubles that number, and cubic if each step triples it.
- `EPSILON`, the machine epsilon, is about 2e-16. It bounds the relative error of one operation.
- A cost is for a matrix of m rows and n columns. A multiply-add is one product and one sum.

"Trefethen and Bau" is their Numerical Linear Algebra (SIAM, 1997).
"""
