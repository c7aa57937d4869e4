"""What every algorithm stands on: vectors, matrices, inner loops, steps and errors."""
