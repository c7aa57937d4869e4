"""The reference page lists every public name, and help() explains each one."""

import inspect
import re

import pytest
from support import ROOT

import linalg
import pca
from pca.estimator.base import Model

PAGE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
PACKAGES = {"": pca, "plot.": pca.plot, "linalg.": linalg}
PUBLIC = {
    prefix + name: getattr(package, name)
    for prefix, package in PACKAGES.items()
    for name in package.__all__
}
MODELS = {name: x for name, x in PUBLIC.items() if inspect.isclass(x) and issubclass(x, Model)}


def is_callable(thing):
    """Whether it is a function or a class, and not a constant or the name of a type."""
    return inspect.isroutine(inspect.unwrap(thing)) or inspect.isclass(thing)


def is_error(thing):
    return inspect.isclass(thing) and issubclass(thing, BaseException)


def parameters(thing):
    if not is_callable(thing) or is_error(thing):
        return None
    found = inspect.signature(thing).parameters.values()
    return [p.replace(annotation=p.empty) for p in found if p.name not in ("self", "cls")]


def written(name, thing):
    """The name and its parameters, without their types."""
    if (found := parameters(thing)) is None:
        return name
    if thing is linalg.dot:  # From Python 3.12 this is math.sumprod, which has other letters.
        return f"{name}(x, y, /)"
    text = str(inspect.Signature(found)).replace("'", '"')
    return name + re.sub(r'<class "(\w+)">', r"\1", text)


def methods(cls):
    found = inspect.getmembers(cls, inspect.isfunction)
    return {name: method for name, method in found if not name.startswith("_")}


def test_the_page_lists_every_public_name_with_its_signature_and_no_other():
    listed = set(re.findall(r"`(.+?)`", "".join(re.findall(r"^\| (.*?) \|", PAGE, re.MULTILINE))))
    wanted = {written(name, thing) for name, thing in PUBLIC.items()}
    wanted |= {f".{written(*item)}" for cls in MODELS.values() for item in methods(cls).items()}
    assert (wanted - listed, listed - wanted) == (set(), set())


def explained(thing):
    """What help() shows for a function, or at the top of a class."""
    return inspect.getdoc(thing) or ""


def unexplained(names, text):
    return [name for name in names if not re.search(rf"(?<!\w){name}(?!\w)", text)]


@pytest.mark.parametrize("name", [n for n, x in PUBLIC.items() if is_callable(x)])
def test_help_names_every_parameter_and_has_an_example(name):
    thing = PUBLIC[name]
    if thing is not linalg.dot:  # From Python 3.12 its help is Python's own.
        assert unexplained([p.name for p in parameters(thing) or ()], explained(thing)) == []
        assert ">>>" in explained(thing)


@pytest.mark.parametrize("name", MODELS)
def test_help_names_all_that_a_model_learns_and_takes(name):
    cls = MODELS[name]
    learnt = [field for field in cls._fields() if not field.startswith("_")]
    assert unexplained(learnt, explained(cls)) == []
    for method in methods(cls).values():
        assert explained(method), method
        assert unexplained([p.name for p in parameters(method)], explained(method)) == [], method
