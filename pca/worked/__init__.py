"""Worked solutions and exercises: PCA, eigenproblems and the SVD as they are done on paper.

explain        lists the steps of each kind of solution. Start here.
problem        turns the input into exact numbers. `typed` reads an entry such as √3/2.
eigenproblem   finds eigenvalues with `polynomials`, and eigenvectors with `elimination`.
calculation    takes PCA from the data to an eigenproblem, and back to the data.
singular       finds the SVD from the eigenproblem of AᵀA.
power          does the power method in fractions.
surd           has the exact numbers, a + b√m. `numerals` writes them out.
notation       chooses between an exact form and decimals, and between = and ≈.
prose/         has the words of each step.
exercises      sets problems for pencil and paper, and sheets of them.
generator      builds an exercise backwards from its answers, with the help of `perpendicular`.
"""
