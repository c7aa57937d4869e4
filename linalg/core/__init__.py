"""What the solvers share: vectors and matrices, checks of input, scaling, messages and errors."""
