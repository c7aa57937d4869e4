"""Every public option that is on or off takes only a truth value.

The options are found by their signatures, so a new one is tested without being listed here.
"""

from inspect import Parameter, getmembers, isclass, isfunction, ismethod, isroutine, signature
from re import search

import pytest
from support import DATA

import linalg
import pca
import pca.plot

A = [[2.0, 1.0], [1.0, 2.0]]
X = [[2.0, 1.0], [-2.0, -1.0], [1.0, 2.0], [-1.0, -2.0], [0.0, 1.0]]
# A valid value for each argument that has no default, by its name.
ARGUMENTS = {
    **dict.fromkeys(["A", "C", "columns", "loadings"], A),
    "X": X,
    "scales": [1.0, 1.0],
    "function": linalg.eigen,
    "model": pca.PCA().fit(X),
    "path": DATA / "iris.csv",
}


def parameters(function):
    """Those that can be given by name or by place. A method's `self` is left out."""
    try:
        found = signature(function).parameters.values()
    except ValueError:  # it is built into Python
        return []
    gathering = Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD
    return [p for p in found if p.kind not in gathering and p.name != "self"]


def flags(function):
    return [
        p.name
        for p in parameters(function)
        if isinstance(p.default, bool) or search(r"^(<class ')?bool\b", str(p.annotation))
    ]


def call(function, **given):
    needed = [p for p in parameters(function) if p.default is p.empty and p.name not in given]
    return function(*[ARGUMENTS[p.name] for p in needed], **given)


def is_our_method(member):
    return isfunction(member) or ismethod(member)


def public_flags():
    """Each function or class, the name of its method or else None, and the name of the flag."""
    for module in (linalg, pca, pca.plot):
        for name in module.__all__:
            thing = getattr(module, name)
            # A named tuple only holds a result, so its fields are not options.
            if isroutine(thing) or (isclass(thing) and not issubclass(thing, tuple)):
                for flag in flags(thing):
                    yield pytest.param(thing, None, flag, id=f"{name}-{flag}")
            for method, function in getmembers(thing, is_our_method) if isclass(thing) else []:
                for flag in [] if method.startswith("_") else flags(function):
                    yield pytest.param(thing, method, flag, id=f"{name}.{method}-{flag}")


FLAGS = list(public_flags())


def test_the_search_finds_flags_of_each_kind():
    found = {case.id for case in FLAGS}
    assert found >= {"svd-full_matrices", "PCA-whiten", "read_table-header", "cloud-perpendiculars"}
    assert "PCA.get_params-deep" in found


@pytest.mark.parametrize(("thing", "method", "flag"), FLAGS)
def test_text_is_not_a_truth_value(thing, method, flag):
    with pytest.raises(linalg.InputError, match=f"{flag} must be True.* False"):
        if method:
            call(getattr(call(thing), method), **{flag: "no"})
        else:
            result = call(thing, **{flag: "no"})
            if isclass(thing):  # As in scikit-learn, a model checks its options when it is fitted.
                result.fit(X)


@pytest.mark.parametrize("value", ["no", "", None, 2, [True]])
@pytest.mark.parametrize(
    ("function", "flag"),
    [
        (linalg.Matrix(A).sum, "keepdims"),
        (linalg.Vector([1, 2]).std, "keepdims"),
        (linalg.right_singular, "ties"),
        (linalg.singular_values, "ties"),
    ],
)
def test_flags_that_no_signature_shows(function, flag, value):
    with pytest.raises(linalg.InputError, match=f"{flag} must be True or False"):
        call(function, **{flag: value})
