"""`pca fit`: the principal components of a table, and the analysis that goes with them."""

from .command import run
from .options import add_arguments

__all__ = ["add_arguments", "run"]
