"""`save` and `load`: a model's state in a file. docs/saving.md gives the format."""

from importlib import import_module
from inspect import getattr_static
from os import PathLike, fspath
from pickle import UnpicklingError
from struct import error as StructError
from typing import Any

from linalg import InputError, Lists

from ...data.writing import write_file
from ..fields import Record, matrix, require, require_names
from . import json_text
from .version import FORMAT, PACKAGE, migrated

MODELS = ("PCA", "ProbabilisticPCA", "BayesianPCA", "KernelPCA", "TSNE", "LDA", "NMF", "KMeans")

# Methods that are newer than version 0.1.0. A user's attribute may have had such a name first, so
# it is kept, and it hides the method as it would on any Python object. List each new method here.
NEWER_METHODS = {
    *("score", "score_samples", "get_covariance", "get_precision", "set_output", "supplementary"),
    *("variance_intervals", "outlier_report", "cos2_"),
    *("_notes", "_infer", "_plain_scores", "_covariance_to_power"),
}

# What the readers raise on a file that is cut short or garbled.
DAMAGE = (
    *(UnpicklingError, StructError, EOFError, RecursionError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def save(model: Any, path: str | PathLike[str], rotation: Lists | None = None) -> None:
    """Write a model, which may be of a user's subclass, and the rotation if a PCA has one."""
    cls, ours = type(model), model._our_class()
    state = ours.__getstate__(model)
    if rotation is not None:
        state["rotation"] = rotation
    try:
        _refuse_overriding(cls, ours)
        _checked_blank(state)  # Never write a file that could not be opened.
        text = json_text.dumps(state)
    except InputError as error:
        raise InputError(f"cannot save this {cls.__name__}: ", error.message) from None
    write_file(path, text + "\n")


def load(path: str | PathLike[str]) -> Any:
    """Open a model that `save` or `pickle` wrote. No code in the file is run.

    Args:
        path: The file to read.

    Returns:
        The model. A PCA that was saved with a rotation comes back as a `Varimax`.

    Raises:
        InputError: The file is damaged, is not a model, or has a newer format than this version's.
        OSError: The file cannot be read.

    >>> import pca, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pca.PCA(1).fit([[0, 0], [6, 8]]).save(f"{folder}/model.json")
    ...     pca.load(f"{folder}/model.json").mean_
    Vector([3.0, 4.0])
    """
    with open(fspath(path), "rb") as file:
        data = file.read()
    try:
        if data.startswith((b"\x80", b"cpca\n", b"ccopy_reg\n", b"ccopyreg\n")):
            from .pickles import state_in

            # Going through JSON makes sure that only plain data reaches the model.
            data = json_text.dumps(state_in(data)).encode()
        state = json_text.loads(data)
        model = _checked_blank(state)
        model.__setstate__(state)
        if "rotation" in state:
            model = import_module(PACKAGE).Varimax(model, state["rotation"])
    except InputError as error:
        raise InputError(f"cannot load {path}: ", error.message) from None
    except DAMAGE as error:
        problem = f"it is damaged, or is not a saved model ({error!s:.80})"
        raise InputError(f"cannot load {path}: {problem}") from None
    return model


def _refuse_overriding(cls: type, ours: type) -> None:
    """A subclass is loaded as the model that it extends, so it must not change its methods."""
    for name in dir(ours):
        replaced = getattr_static(cls, name, None) is not getattr_static(ours, name, None)
        if replaced and not name.startswith(("__", "fit", "save")):
            raise InputError(f"a file holds no code, so its own {name} would be lost: pickle it")


def _checked_blank(state: Any) -> Any:
    """An empty model for this state, provided that every field is there and fits the others."""
    if not isinstance(state, dict) or state.get("format") != FORMAT:
        raise InputError("it is not a saved model")
    state = migrated(state)
    names = ["format", "version", "model", "parameters", "fitted", "attributes"]
    require_names(state, [*names, "rotation"] if "rotation" in state else names, "it")
    require(state["model"] in MODELS, "model", f"one of {', '.join(MODELS)}", state["model"])
    model = import_module(PACKAGE)._blank_model(state["model"])
    require_names(state["parameters"], model._defaults(), "parameters")
    taken = {*dir(type(model)), *state["parameters"], "n_features_in_"} - NEWER_METHODS
    if state["fitted"] is not None:
        fields = {name.strip("_"): field for name, field in model._fields().items()}
        Record(dict, **fields).check(state["fitted"], "fitted", {"pair": 2})
        taken |= model._fields().keys()
    if "rotation" in state:
        is_pca = state["model"] == "PCA" and state["fitted"] is not None
        require(is_pca, "a model with a rotation", "a fitted PCA", state["model"])
        sizes = {"k": state["fitted"]["n_components"]}
        matrix("k", "k").check(state["rotation"], "rotation", sizes)
    require(isinstance(state["attributes"], dict), "attributes", "named", state["attributes"])
    for name in state["attributes"]:
        require(name not in taken, "an attribute's name", "one that the model does not use", name)
    return model
