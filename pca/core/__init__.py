"""The class `PCA`: its routes, choosing k, its statistics and its summary."""
