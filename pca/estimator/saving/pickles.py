"""A model's state, from a pickle of this version or of 0.1.0.

A pickle is a program that imports and calls whatever it names. Here nothing is imported. Each name
is looked up in a fixed table of stand-ins that only build plain data, and any other is refused.
"""

import pickle
import struct
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from functools import partial
from io import BytesIO
from operator import itemgetter
from pickletools import genops
from typing import Any
from uuid import UUID

from linalg import InputError


class _Object:
    """Stands in for an object: what it was made from, and the state that it was then given."""

    state: Any = None

    def __init__(self, kind: Any, *_: Any) -> None:
        self.kind = kind

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _OldModel(_Object):
    """Its state is the attributes that it had in version 0.1.0."""


def state_in(data: bytes) -> Any:
    for opcode, index, _ in genops(data):  # A damaged index or length could reserve gigabytes.
        if opcode.name.endswith("PUT") and int(index or 0) > len(data):
            raise InputError("the pickle is damaged")
    found = _Reader(BytesIO(data)).load()
    if isinstance(found, _OldModel):
        return _migrated(found.kind, dict(found.state))
    if isinstance(found, _Object) and found.kind == "Varimax":
        old = isinstance(found.state, dict)  # Version 0.2.0 pickled the attributes by name.
        model, rotation = itemgetter("_model", "rotation")(found.state) if old else found.state
        return model.state | {"rotation": rotation}
    return found.state if isinstance(found, _Object) else None


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        path = f"{ALIASES.get(module, module)}.{name}"
        if path not in STAND_INS:
            raise InputError(f"it names {path!r:.80}, which is no part of a model that load knows")
        # Some opcodes need a class. Each class is new, so the file cannot alter one of ours.
        return type(name, (), {"__new__": lambda _, *args: STAND_INS[path](*args)})


def _migrated(model: str, old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 of the state, from the attributes of 0.1.0. Neither will ever change."""
    parameters = {name: old.pop(name) for name in OLD_PARAMETERS[model].split()}
    fitted = None
    if "n_features_in_" in old:
        fitted = {name.strip("_"): old.pop(name) for name in OLD_FITTED.split() if name in old}
        if model == "PCA":
            analysis = fitted["analysis"]
            analysis |= analysis.pop("axes") | fitted.pop("settings")
            analysis["negative"] = 0.0
            analysis["ddof"] = int(analysis["ddof"])
            for flag in ("centered", "standardized", "whitened"):
                analysis[flag] = bool(analysis[flag])
            del fitted["deviations"]
            fitted["chance_variance_ratio"] = None
        if model == "TSNE":
            fitted["P"] = list(map(_sparse, fitted["P"]))
        if fitted.get("held_out_scores") is not None:
            fitted["held_out_scores"] = _sparse(fitted["held_out_scores"])
    header = {"format": "pca-model", "version": 1, "model": model}
    return header | {"parameters": parameters, "fitted": fitted, "attributes": old}


def _sparse(numbers: dict[int, float]) -> dict[str, Any]:
    return {"indices": list(numbers), "values": list(numbers.values())}


def _record(names: str) -> Any:
    return lambda *values: dict(zip(names.split(), values, strict=True))


def _reconstructed(stand_in: Any, base: Any, items: Any) -> Any:
    """How protocols 0 and 1 make an object, or a kind of tuple."""
    if items is None:
        return stand_in()
    return items if stand_in.__name__ == "Classes" else stand_in(*items)


def _numpy_scalar(dtype: _Object, data: bytes) -> Any:
    """The Python value that equals a pickled numpy scalar."""
    order = dtype.state[1].replace("|", "<")
    if dtype.kind[0] == "U":
        return data.decode("utf-32-be" if order == ">" else "utf-32-le").rstrip("\0")
    if dtype.kind[0] == "S":
        return data.rstrip(b"\0")
    [number] = struct.unpack(order + NUMPY_CODES[dtype.kind], data)
    if dtype.kind != "M8":
        return number
    unit, multiple, *_ = dtype.state[-1][1]
    return _moment(number * multiple, unit.decode())


def _moment(count: int, unit: str) -> date:
    """The date or time that is `count` units after the start of 1970."""
    if unit in ("Y", "M"):
        years, months = (count, 0) if unit == "Y" else divmod(count, 12)
        return date(1970 + years, 1 + months, 1)
    if unit == "D":
        return date(1970, 1, 1) + timedelta(count)
    microseconds = count * NANOSECONDS[unit] // 1000
    return datetime(1970, 1, 1) + timedelta(microseconds=microseconds)


def _pandas_timestamp(count: int, _: Any, zone: timezone | None, unit: int = 10) -> Any:
    moment: Any = _moment(count, {7: "s", 8: "ms", 9: "us", 10: "ns"}[unit])
    return moment.replace(tzinfo=UTC).astimezone(zone) if zone else moment


NUMPY_CODES = dict(
    zip(
        ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "M8"],
        "?bhiqBHIQefdq",
    )
)
NANOSECONDS = {"h": 3600 * 10**9, "m": 60 * 10**9, "s": 10**9, "ms": 10**6, "us": 1000, "ns": 1}
OLD_PARAMETERS = {
    "PCA": "n_components solver center standardize whiten ddof tol max_iter random_state",
    "ProbabilisticPCA": "n_components solver standardize tol max_iter random_state",
    "BayesianPCA": "max_components standardize tol max_iter",
    "TSNE": "n_components perplexity method init early_exaggeration tol max_iter random_state",
    "LDA": "n_components",
    "NMF": "n_components tol max_iter",
    "KMeans": "n_clusters n_init tol max_iter random_state",
}
OLD_FITTED = """
    n_features_in_ feature_names_in_ n_components_ n_samples_ n_iter_ components_ mean_ scale_
    explained_variance_ explained_variance_ratio_ computed_variance_ratio_ singular_values_ solver_
    noise_variance_ weights_ log_likelihoods_ held_out_scores_ embedding_ kl_divergence_ method_
    classes_ priors_ means_ reconstruction_err_ cluster_centers_ labels_ inertia_
    _analysis _deviations _settings _parameters _scales _P _axes _units _centres
"""
ALIASES = {
    "__builtin__": "builtins",
    "copy_reg": "copyreg",
    "numpy.core.multiarray": "numpy._core.multiarray",
}
VALUES = (
    tuple,
    set,
    frozenset,
    complex,
    Fraction,
    Decimal,
    date,
    datetime,
    time,
    timedelta,
    timezone,
)
STAND_INS: dict[str, Any] = {
    "pca._blank_model": _Object,
    "pca.core.varimax.Varimax": partial(_Object, "Varimax"),  # Version 0.2.0
    # Version 0.1.0
    "pca.models.pca.PCA": partial(_OldModel, "PCA"),
    "pca.models.probabilistic.model.ProbabilisticPCA": partial(_OldModel, "ProbabilisticPCA"),
    "pca.models.bayesian.BayesianPCA": partial(_OldModel, "BayesianPCA"),
    "pca.models.tsne.model.TSNE": partial(_OldModel, "TSNE"),
    "pca.models.lda.LDA": partial(_OldModel, "LDA"),
    "pca.models.nmf.NMF": partial(_OldModel, "NMF"),
    "pca.models.kmeans.KMeans": partial(_OldModel, "KMeans"),
    "pca.models.base.Classes": tuple,
    "pca.models.analysis.Analysis": _record("axes scales spreads n_samples squared"),
    "pca.models.solvers.Axes": _record("solver variances deviations components"),
    "pca.models.summary.Settings": _record(
        "centered standardized whitened ddof solver_was_chosen set_aside"
    ),
    "pca.models.probabilistic.posterior.Parameters": _record("weights mean noise"),
    "pca.data.scaling.ColumnScale": _record("mean remainder scale"),
    "linalg.core.vector.Vector": list,
    "linalg.core.matrix.Matrix": list,
    "linalg.core.array.Labels": list,
    "builtins.getattr": lambda owner, name: {"unchecked": owner}[name],
    # What protocols 0 to 2 lack an opcode for
    "copyreg._reconstructor": _reconstructed,
    "builtins.object": lambda: None,
    "builtins.bytes": lambda: b"",
    "_codecs.encode": lambda text, _: text.encode("latin-1"),
    # Parameters, labels, and attributes that a user set
    "linalg.core.array.Vector": list,
    "linalg.core.array.Matrix": list,
    **{f"{kind.__module__}.{kind.__name__}": kind for kind in VALUES},
    "uuid.UUID": partial(UUID, int=0),
    "numpy.dtype": _Object,
    "numpy._core.multiarray.scalar": _numpy_scalar,
    "pandas._libs.tslibs.timestamps._unpickle_timestamp": _pandas_timestamp,
}
