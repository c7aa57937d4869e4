"""What a learner takes away or writes: one algorithm as a file that runs alone."""
