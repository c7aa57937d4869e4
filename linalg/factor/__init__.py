"""Factorisations that finish in a fixed number of steps: QR and Cholesky, and solving."""
