"""Worked solutions and exercises: PCA, eigenproblems and the SVD as they are done on paper.

explain        the three kinds, each a list of steps: start here
problem        the input, taken exactly; `typed` reads an entry such as √3/2
eigenproblem   the sums that all three share, with `polynomials` and `elimination`
calculation    PCA: from the data to an eigenproblem, and back
singular       the SVD: the eigenproblem of AᵀA, and the left vectors
surd           the numbers, a + b√m, which `numerals` writes out
notation       the choice between an exact form and decimals, and between = and ≈
prose/         the words of each step
power          the power method, in fractions
exercises      problems for pencil and paper, and sheets of them
generator      an exercise's numbers, built backwards from its answers with `perpendicular`
"""
