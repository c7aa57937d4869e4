"""Pictures of a PCA. This is the only folder that uses matplotlib, and only once a plot is drawn.

Each plot draws on the matplotlib Axes `ax`, or else on a new figure, and returns the Axes. Save it
with `ax.figure.savefig("name.png")`. Only `overview` returns a whole Figure. If matplotlib is not
installed, every plot raises `ModuleNotFoundError`.

>>> from pca import PCA, plot
>>> ax = plot.scree(PCA().fit([[2, 1], [-2, -1], [1, 2], [-1, -2]]))
>>> [f"{bar.get_height():.0%}" for bar in ax.patches]
['90%', '10%']
"""

from .canvas import check_can_draw, figure_bytes
from .panels import overview
from .pictures import images
from .plane import cloud, variance_by_angle
from .rows import embedding, scores
from .solvers import convergence
from .variables import biplot, components, correlation_circle
from .variance import reconstruction_error, scree

__all__ = [
    "biplot",
    "check_can_draw",
    "cloud",
    "components",
    "convergence",
    "correlation_circle",
    "embedding",
    "figure_bytes",
    "images",
    "overview",
    "reconstruction_error",
    "scores",
    "scree",
    "variance_by_angle",
]
