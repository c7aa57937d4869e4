"""Worked solutions: PCA as it is done on paper, in exact arithmetic.

`calculation` does the sums, with `number`, `roots`, `elimination` and `eigenvectors`. The modules
in `telling` put them into words. Start reading at `explain`.
"""
