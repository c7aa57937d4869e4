"""What every model shares. It follows scikit-learn's conventions, but does not need scikit-learn.

A constructor only stores its arguments, under their own names; `fit` checks them. What `fit` learns
goes in attributes whose names end in an underscore. `_stored` lists them for files and pickles.
"""

import sys
from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from linalg import InputError, Matrix, Rows, ShapeError
from linalg.core.checks import one_of, truth_value
from linalg.core.entries import listed

from .fields import LABEL, Array, Count, Field, Maybe
from .inputs import Dataset, Names, as_dataset, matching, row_index
from .saving.version import FORMAT, PACKAGE, VERSION, migrated

Method = TypeVar("Method", bound=Callable[..., Matrix])


def in_chosen_format(method: Method) -> Method:
    """Make a `transform` or a `fit_transform` give a DataFrame, if that was asked for.

    The model's own `set_output` decides, or else scikit-learn's global `transform_output`. That
    setting can exist only once scikit-learn is loaded, so it is never imported here.
    """

    @wraps(method)
    def formatted(self: Any, X: Any, *args: Any, **options: Any) -> Any:
        T, sklearn = method(self, X, *args, **options), sys.modules.get("sklearn")
        usual = sklearn and sklearn.get_config().get("transform_output")
        if vars(self).get("_sklearn_output_config", {}).get("transform", usual) != "pandas":
            return T
        index = row_index(X) if len(row_index(X)) else None
        return import_module("pandas").DataFrame(T.tolist(), index, self.get_feature_names_out())

    return cast(Method, formatted)


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something that only `fit` can give it.

    >>> from pca import PCA
    >>> try:
    ...     PCA().components_
    ... except NotFittedError as error:
    ...     print(error)
    this PCA is not fitted yet: call fit(X) first
    """


class Model:
    """The base class of every model: its parameters, its columns, and saving."""

    n_features_in_: int
    feature_names_in_: Names | None

    _always_shown: tuple[str, ...] = ()  # parameters that `repr` states even at their defaults
    _stored: Mapping[str, Field] = {}  # what `fit` learns; a length is set before it is used
    _allows_gaps = False
    _refuses_negatives = False
    _estimator_type: str | None = None  # "classifier" or "clusterer": scikit-learn reads it

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments of the constructor, as a dictionary.

        Args:
            deep: scikit-learn passes this. It changes nothing, since no model contains another.

        >>> from pca import PCA
        >>> PCA(2).get_params()["n_components"]
        2
        """
        truth_value("deep", deep)
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        """Change arguments of the constructor, and return the model. The next `fit` uses them.

        Args:
            params: The new values, by name.

        Raises:
            InputError: The model has no parameter of that name.

        >>> from pca import PCA
        >>> PCA(2).set_params(ddof=1)
        PCA(n_components=2, ddof=1)
        """
        known = self._defaults()
        if unknown := sorted(params.keys() - known.keys()):
            model, choices = type(self).__name__, ", ".join(known)
            raise InputError(f"{model} has no parameter {unknown[0]!r}: it has {choices}")
        vars(self).update(params)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose what `transform` and `fit_transform` return, and return the model.

        Args:
            transform: With "pandas", they return a DataFrame. Its columns are named by
                `get_feature_names_out()`, and its index is that of the input, or the row names of a
                `Table`. With "default", they return a `Matrix`. None changes nothing.

        Raises:
            InputError: `transform` has any other value.

        >>> from pca import PCA
        >>> model = PCA(2).set_output(transform="pandas")
        """
        if transform is not None:
            chosen = one_of("transform", transform, ("default", "pandas"))
            # This is the name that scikit-learn's `clone` copies.
            self._sklearn_output_config = {"transform": chosen}
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON, for `pca.load`. Every number is stored exactly.

        Args:
            path: The file to write. If saving fails, the file stays as it was.

        Raises:
            InputError: The model holds something that a file cannot bring back, such as an object
                of your own class.
            OSError: The file cannot be written.

        >>> import pca, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     pca.PCA(1).fit([[0, 0], [6, 8]]).save(f"{folder}/model.json")
        ...     pca.load(f"{folder}/model.json").mean_
        Vector([3.0, 4.0])
        """
        from .saving.files import save  # Only saving needs this import.

        save(self, path)

    def __getstate__(self) -> dict[str, Any]:
        """What a file, a pickle or a copy holds: plain data that names no class or module."""
        ours, rest, fitted = self._our_class(), dict(vars(self)), None
        parameters = {name: rest.pop(name) for name in ours._defaults() if name in rest}
        if "n_features_in_" in rest:
            fields = [(name, field) for name, field in self._fields().items() if name in rest]
            fitted = {name.strip("_"): field.store(rest.pop(name)) for name, field in fields}
        header = {"format": FORMAT, "version": VERSION, "model": ours.__name__}
        return header | {"parameters": parameters, "fitted": fitted, "attributes": rest}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("format") != FORMAT:  # A subclass has a `__getstate__` of its own.
            return vars(self).update(state)
        state = migrated(state)
        vars(self).update(state["parameters"] | state["attributes"])
        for name, field in self._fields().items():
            if name.strip("_") in (state["fitted"] or ()):
                vars(self)[name] = field.restore(state["fitted"][name.strip("_")])

    def __reduce__(self) -> tuple[Any, ...]:
        cls = type(self)
        model = cls.__name__ if cls is self._our_class() else cls
        return import_module(PACKAGE)._blank_model, (model,), self.__getstate__()

    def __repr__(self) -> str:
        shown = [
            f"{name}={getattr(self, name)!r}"
            for name, default in self._defaults().items()
            if name in self._always_shown or repr(getattr(self, name)) != repr(default)
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    @classmethod
    def _our_class(cls) -> type["Model"]:
        """This class or, for a user's subclass, the model that it extends."""
        return next(base for base in cls.__mro__ if base.__module__.startswith(f"{PACKAGE}."))

    @classmethod
    def _fields(cls) -> dict[str, Field]:
        names = Maybe(Array("d", LABEL, tuple))
        return {"n_features_in_": Count("d"), "feature_names_in_": names, **cls._stored}

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        from inspect import signature  # It is slow to import, so wait until it is needed.

        return {name: parameter.default for name, parameter in signature(cls).parameters.items()}

    def _remember_columns(self, data: Dataset) -> None:
        """Record the columns. A successful `fit` does this last, and the model is then fitted."""
        self.n_features_in_, self.feature_names_in_ = data.shape[1], data.names

    def _like_training_data(self, X: Rows) -> Matrix:
        """New rows, checked, with their columns in the order of the fitted data."""
        return matching(X, self.feature_names_in_, self.n_features_in_, gaps=self._allows_gaps)

    if not TYPE_CHECKING:  # A type checker that saw this method would accept any attribute.

        def __getattr__(self, name: str) -> Any:
            model = type(self).__name__
            learnt = name.endswith("_") != name.startswith("_")  # such as `mean_` or `_scales`
            if learnt and not self.__sklearn_is_fitted__():
                raise NotFittedError(f"this {model} is not fitted yet: call fit(X) first")
            raise AttributeError(f"{model!r} object has no attribute {name!r}")

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # Only scikit-learn itself calls this method.

        predicts_classes = self._estimator_type == "classifier"
        return utils.Tags(
            estimator_type=self._estimator_type,
            target_tags=utils.TargetTags(required=predicts_classes),
            transformer_tags=utils.TransformerTags(),
            classifier_tags=utils.ClassifierTags() if predicts_classes else None,
            input_tags=utils.InputTags(
                allow_nan=self._allows_gaps, positive_only=self._refuses_negatives
            ),
        )

    def _more_tags(self) -> dict[str, bool]:
        """The same tags, as scikit-learn asks for them before version 1.6."""
        return {"allow_nan": self._allows_gaps, "requires_positive_X": self._refuses_negatives}

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn that `score` takes no sample weights. Only scikit-learn calls this.

        Its pipelines offer weights to `score` even when there are none.
        """
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)
        return request


class Transformer(Model):
    """A model that maps new rows to new coordinates."""

    n_components_: int
    _output_prefix: str  # the name of a column of output, before its number

    def fit(self, X: Rows, y: Any = None) -> Self:
        raise NotImplementedError

    def transform(self, X: Rows) -> Matrix:
        raise NotImplementedError

    def fit_transform(self, X: Rows, y: Any = None) -> Matrix:
        """Fit the model to X, and return `transform(X)`.

        Args:
            X: The data, with a row for each sample.
            y: The class of each row, for `LDA`. Other models ignore it.

        Raises:
            InputError, ConvergenceError: As for `fit`.

        >>> from pca import PCA
        >>> PCA(1).fit_transform([[0, 0], [6, 8]]).round(9)
        Matrix([[-5.0], [5.0]])
        """
        if not hasattr(X, "columns"):  # Convert X now, since a generator can be read only once.
            X = as_dataset(X, gaps=self._allows_gaps).rows
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """A name for each column of the model's output.

        Args:
            input_features: Ignored. A scikit-learn pipeline passes it.

        >>> from pca import PCA
        >>> PCA().fit([[2, 1], [-2, -1], [1, 2]]).get_feature_names_out()
        ['PC1', 'PC2']
        """
        return [f"{self._output_prefix}{i + 1}" for i in range(self._output_width())]

    def _output_width(self) -> int:
        return self.n_components_

    def _like_output(self, T: Rows) -> Matrix:
        """What `inverse_transform` was given, checked."""
        k, rows = self._output_width(), listed(T, "the scores")
        if k == 0 and not any(map(len, rows)):  # `BayesianPCA` may keep no component.
            return Matrix.unchecked(rows)
        matrix = Matrix(rows)
        if (width := matrix.shape[1]) != k:
            raise ShapeError(f"the scores need a column for each component, {k}, but have {width}")
        return matrix
