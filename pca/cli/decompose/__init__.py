"""`pca eigen` and `pca svd`: a decomposition, how good it is, and the steps that led to it.

command    the order of the work
options    the arguments, and which of them go together
task       from the arguments to a call of linalg, and from its result to an `Answer`
report     the answer as a document
"""

from .command import run
from .options import add_arguments

__all__ = ["add_arguments", "run"]
