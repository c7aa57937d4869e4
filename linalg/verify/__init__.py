"""Reasons to believe an answer: residuals, proofs in exact arithmetic, and audits of a solver."""
