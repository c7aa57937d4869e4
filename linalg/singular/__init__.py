"""The singular value decomposition, and what follows from it."""
