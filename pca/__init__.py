"""Principal component analysis from scratch, on `linalg` and the standard library.

>>> from pca import PCA
>>> model = PCA().fit([[2, 1], [-2, -1], [1, 2], [-1, -2]])
>>> [round(variance, 12) for variance in model.explained_variance_]
[4.5, 0.5]

Each name is loaded on first use, so that a command pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from linalg import __version__ as __version__

if TYPE_CHECKING:
    # An editor or a type checker reads these lines, because it cannot run the table below.
    from . import plot as plot
    from .core.adequacy import bartlett as bartlett, kmo as kmo
    from .core.cost import decomposition_cost as decomposition_cost, fit_cost as fit_cost
    from .core.model import PCA as PCA
    from .core.sampling import sample_blobs as sample_blobs, sample_normal as sample_normal
    from .core.statistics import (
        center as center,
        correlation as correlation,
        covariance as covariance,
        mean as mean,
        project as project,
        standardize as standardize,
        std as std,
        variance_along as variance_along,
    )
    from .core.varimax import Varimax as Varimax, varimax as varimax
    from .crosscheck.audit.run import audit_pca as audit_pca
    from .crosscheck.check import check as check
    from .data.examples import example as example
    from .data.reading.reader import read_table as read_table
    from .data.table import Table as Table
    from .estimator.base import NotFittedError as NotFittedError
    from .estimator.saving.files import load as load
    from .related.kernel import KernelPCA as KernelPCA
    from .related.kmeans import KMeans as KMeans
    from .related.lda import LDA as LDA
    from .related.nmf import NMF as NMF
    from .related.probabilistic.bayesian import BayesianPCA as BayesianPCA
    from .related.probabilistic.cost import filling_cost as filling_cost
    from .related.probabilistic.impute import fill_gaps as fill_gaps
    from .related.probabilistic.model import ProbabilisticPCA as ProbabilisticPCA
    from .related.tsne.cost import tsne_steps_left as tsne_steps_left
    from .related.tsne.model import TSNE as TSNE
    from .render.stepper.page import steps_page as steps_page
    from .render.stepper.text import steps_text as steps_text
    from .render.steps_table import steps_table as steps_table
    from .worked.exercises import exercise as exercise
    from .worked.explain import (
        explain as explain,
        explain_eigen as explain_eigen,
        explain_svd as explain_svd,
    )

_HOMES = {
    "core.statistics": "center correlation covariance mean project standardize std variance_along",
    "core.sampling": "sample_blobs sample_normal",
    "data.reading.reader": "read_table",
    "data.examples": "example",
    "data.table": "Table",
    "estimator.base": "NotFittedError",
    "core.model": "PCA",
    "core.adequacy": "bartlett kmo",
    "core.cost": "decomposition_cost fit_cost",
    "core.varimax": "Varimax varimax",
    "estimator.saving.files": "load",
    "related.probabilistic.model": "ProbabilisticPCA",
    "related.probabilistic.bayesian": "BayesianPCA",
    "related.probabilistic.impute": "fill_gaps",
    "related.probabilistic.cost": "filling_cost",
    "related.kernel": "KernelPCA",
    "related.tsne.model": "TSNE",
    "related.tsne.cost": "tsne_steps_left",
    "related.lda": "LDA",
    "related.nmf": "NMF",
    "related.kmeans": "KMeans",
    "render.stepper.page": "steps_page",
    "render.stepper.text": "steps_text",
    "render.steps_table": "steps_table",
    "worked.explain": "explain explain_eigen explain_svd",
    "worked.exercises": "exercise",
    "crosscheck.audit.run": "audit_pca",
    "crosscheck.check": "check",
}

if not TYPE_CHECKING:  # A type checker that saw `__getattr__` would accept any name at all.
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = [*_HOME_OF, "plot"]

    def __getattr__(name):
        if name == "plot":
            return import_module(".plot", __name__)
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)

    def __dir__():
        return sorted(__all__)


def _blank_model(model: str | type) -> Any:
    """A model with no state yet. Every pickle names this function, so it can never move."""
    return object.__new__(
        getattr(import_module(__name__), model) if isinstance(model, str) else model
    )
