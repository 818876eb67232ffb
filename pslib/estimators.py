"""The book's models as scikit-learn estimators, for pipelines, searches and displays.

Each calls the plain function of its chapter, and keeps the record that it returns as ``model_``.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, DensityMixin, RegressorMixin
from sklearn.multiclass import OneVsOneClassifier
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from . import kernels, lwr, mixture, svm, text
from ._numerics import bandwidth, counterparts, inputs, neighbours, sparse_inputs, ties
from ._numerics.counterparts import Advice, advising
from ._numerics.gram import KernelFunction
from ._numerics.inputs import Array, Indices

__all__ = ["SVM", "LocalRegression", "Mixture", "MixtureClassifier", "TextClassifier"]


class _Adapter(BaseEstimator):
    """scikit-learn's own checks of the input. The dataclass of each subclass writes its ``__init__``."""

    advice: ClassVar[Advice]  # what to write in place of the names that scikit-learn's counterpart has

    def __getattr__(self, name: str) -> Any:
        counterparts.refuse(self, [name], AttributeError)
        return self.__getattribute__(name)  # which fails again, with Python's message or a property's own

    def set_params(self, **settings: Any) -> Self:
        counterparts.refuse(self, settings, ValueError)
        return super().set_params(**settings)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, NDArray]:
        X, labels = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(labels)
        self.classes_, _ = inputs.classes(labels, len(labels))
        return X, labels

    def _queries(self, X: ArrayLike) -> Any:
        """``X``, checked. Call this before reading ``model_``, so that an unfitted estimator says that it is."""
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False)


@advising
@dataclass(repr=False, eq=False)
class SVM(ClassifierMixin, _Adapter):
    """``svm.fit``. For more than two classes, ``model_`` is scikit-learn's ``OneVsOneClassifier``.

    With no ``kernel``, it is ``RBF(sigma)``. With no ``sigma`` either, σ² is the sum of the features' variances.
    ``kernel_`` is the one that was used. A search can vary a kernel's own settings, such as ``kernel__degree``.
    """

    advice = counterparts.SVC

    kernel: KernelFunction | None = None
    C: float = 1.0
    sigma: float | None = None
    solver: str = "smo"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name. With ``deep``, those of the kernel are included."""
        settings = super().get_params(deep)
        if deep:
            settings |= {f"kernel__{name}": value for name, value in _settings_of(self.kernel).items()}
        return settings

    def set_params(self, **settings: Any) -> Self:
        """Change settings by name, including those of the kernel."""
        kernel = settings.get("kernel", self.kernel)
        if hasattr(kernel, "set_params"):  # one of scikit-learn's own, which it knows how to change
            return super().set_params(**settings)
        inner = [key for key in settings if key.startswith("kernel__")]
        for key in inner:
            kernel = _changed(kernel, key.removeprefix("kernel__"), settings.pop(key))
        return super().set_params(**settings | {"kernel": kernel})

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.kernel is not None and (self.sigma is not None or not callable(self.kernel)):
            raise ValueError(
                "Pass either a kernel, such as kernels.Linear(), or the sigma of an RBF kernel. "
                "To search over the width of a kernel that you passed, write kernel__sigma."
            )
        X, y = self._examples(X, y)
        X = inputs.matrix(X, "X")
        spread = float(np.linalg.norm((X - X[0]).std(axis=0))) or 1.0  # from X[0], so that a constant gives exactly 0
        self.kernel_ = self.kernel or kernels.RBF(spread if self.sigma is None else self.sigma)
        if len(self.classes_) == 2:
            self.model_ = svm.fit(X, y, self.kernel_, self.C, self.solver)
        else:
            self.model_ = OneVsOneClassifier(SVM(self.kernel_, self.C, solver=self.solver)).fit(X, y)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return self.model_.decision_function(X)

    def predict(self, X: ArrayLike) -> NDArray:
        X = self._queries(X)
        return self.model_.predict(X)

    @property
    def support_(self) -> Indices:
        """The rows of the support vectors. As in ``SVC``, those of the first class come first."""
        return self._machine().support[self._by_class()]

    @property
    def support_vectors_(self) -> Array:
        """``X[support_]``."""
        return self._machine().vectors[self._by_class()]

    @property
    def n_support_(self) -> Indices:
        """The number of support vectors in each class, (2,)."""
        return np.bincount(self._machine().signs > 0, minlength=2)

    @property
    def dual_coef_(self) -> Array:
        """α_i y_i for each of ``support_``, as one row."""
        machine = self._machine()
        beta = machine.alpha[machine.support] * machine.signs
        return beta[None, self._by_class()]

    @property
    def intercept_(self) -> Array:
        """The bias, (1,)."""
        return np.array([self._machine().bias])

    @property
    def coef_(self) -> Array:
        """The weights w, (1, d). Only the kernel ``Linear()`` has them."""
        machine = self._machine()
        if type(machine.kernel) is not kernels.Linear:
            raise AttributeError(f"coef_ needs kernel=kernels.Linear(), not {machine.kernel!r}. Use decision_function.")
        return machine.weights[None]

    def _machine(self) -> svm.SVM:
        check_is_fitted(self)
        if len(self.classes_) > 2:
            raise AttributeError(
                f"With {len(self.classes_)} classes, each pair has a machine of its own, fitted to that pair's rows. "
                "Ask one of model_.estimators_, which are in the order (0, 1), (0, 2), …, (1, 2), …"
            )
        return self.model_

    def _by_class(self) -> Indices:
        return np.argsort(self._machine().signs, kind="stable")


def _settings_of(kernel: Any) -> dict[str, Any]:
    """The settings of a built-in kernel. A sum, a product or a function has none."""
    if not isinstance(kernel, kernels.RBF | kernels.Polynomial):
        return {}
    return {field.name: getattr(kernel, field.name) for field in fields(kernel)}


def _changed(kernel: Any, name: str, value: Any) -> KernelFunction:
    """A copy of ``kernel`` with one setting changed. The kernel itself is frozen, since fitted models share it."""
    if name not in _settings_of(kernel):
        raise ValueError(
            f"kernel={kernel!r} has no setting {name}. kernels.RBF has sigma, and kernels.Polynomial has degree and "
            'offset. With no kernel, write "sigma". Or list whole kernels: {"kernel": [kernels.RBF(1), ...]}.'
        )
    return replace(kernel, **{name: value})


@advising
@dataclass(repr=False, eq=False)
class LocalRegression(RegressorMixin, _Adapter):
    """``lwr.predict``, which has no ``model_``. ``k_`` and ``sigma_`` are the values that were used.

    With no ``k``, it takes 50 neighbours for each coefficient of the line, up to 500 and up to all the rows. With no
    ``sigma``, the Gaussian has the width that best predicts training rows that are held out.
    """

    advice = counterparts.K_NEIGHBORS_REGRESSOR

    k: int | None = None
    weighting: str = "gaussian"
    sigma: float | None = None
    ridge: float = 0.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, y = validate_data(self, X, y, accept_sparse="csr", y_numeric=True)
        n, d = rows.shape
        k = min(50 * (d + 1), 500, n) if self.k is None else self.k
        X, y, first, self.k_ = neighbours.checked(rows, y, rows[:1], k)
        self.X_ = X.copy()
        self.y_ = y.copy()
        self.sigma_ = self.sigma
        if self.sigma is None and self.weighting == "gaussian":
            self.sigma_ = bandwidth.suggest(X, y, self.k_, inputs.number(self.ridge, "ridge", zero_ok=True))
        lwr.predict(X, y, first, self.k_, self.weighting, self.sigma_, self.ridge)  # so that fit refuses a bad setting
        return self

    def predict(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return lwr.predict(self.X_, self.y_, X, self.k_, self.weighting, self.sigma_, self.ridge)


@advising
@dataclass(repr=False, eq=False)
class _OnBits(_Adapter):
    """What the two mixtures share: EM's settings, and the way from numbers to bits."""

    k: int | Iterable[int] | None = None
    threshold: float | None = None
    smoothing: float = 0.1
    restarts: int = 3
    max_iter: int = 2000
    tol: float = 1e-3
    seed: int = 0

    def _ks(self, rows: int) -> Iterable[int]:
        if self.k is None:
            return range(1, min(10, rows) + 1)
        return self.k if isinstance(self.k, Iterable) else [self.k]

    def _em_options(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in ("smoothing", "restarts", "max_iter", "tol", "seed")}

    def _learn_bits(self, X: Any) -> Any:
        """Choose ``thresholds_`` from the training data, and apply them."""
        values = sparse_inputs.counts(X, "X", negative_ok=True)
        self.thresholds_ = None
        if self.threshold is not None:
            self.thresholds_ = inputs.vector(self.threshold, "threshold", 1).repeat(X.shape[1])
        elif not np.isin(values.data, (0, 1)).all():
            self.thresholds_ = values.sum(axis=0) / X.shape[0]
            message = "X is not all 0 and 1, so each value becomes a bit: whether it is above its column's mean."
            warnings.warn(f"{message} To choose the cut, pass a threshold, or pass bits.", UserWarning, stacklevel=3)
        return self._bits(X)

    def _queries(self, X: ArrayLike) -> Any:
        return self._bits(super()._queries(X))

    def _bits(self, X: Any) -> Any:
        if self.thresholds_ is None:
            return X
        if self.thresholds_.min() < 0:  # zeros become ones, so the result cannot stay sparse
            return inputs.matrix(X, "X") > self.thresholds_
        bits = sparse_inputs.counts(X, "X", negative_ok=True)
        bits.data = bits.data > self.thresholds_[bits.indices]
        return bits


class Mixture(DensityMixin, _OnBits):
    """``mixture.select``. ``k`` is a number of components, or several for BIC to choose from: by default, 1 to 10.

    A value above ``threshold`` is a 1. With no threshold, bits are used as they are. Any other training data are cut
    at each column's mean, with a warning, and ``thresholds_`` holds the cuts. The rest is as in ``mixture.fit``.

    ``predict`` gives components, ``predict_proba`` responsibilities, ``score_samples`` log p(x) and ``score`` its mean.
    """

    advice = counterparts.GAUSSIAN_MIXTURE

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        bits = self._learn_bits(validate_data(self, X, accept_sparse="csr"))
        self.model_ = mixture.select(bits, self._ks(bits.shape[0]), **self._em_options()).best
        self.n_iter_ = len(self.model_.history)
        return self

    def fit_predict(self, X: ArrayLike, y: None = None) -> Indices:
        return self.fit(X).predict(X)

    def predict(self, X: ArrayLike) -> Indices:
        return ties.first_best(self.predict_proba(X))

    def predict_proba(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return self.model_.responsibilities(X)

    def score_samples(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return self.model_.log_prob(X)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """The mean of log p(x) over the rows of ``X``. ``y`` is ignored."""
        return float(self.score_samples(X).mean())


@advising
@dataclass(repr=False, eq=False)
class MixtureClassifier(ClassifierMixin, _OnBits):
    """``mixture.fit_classifier``, with the settings of :class:`Mixture`. BIC chooses for each class on its own.

    ``priors`` are the classes' probabilities. By default they are the classes' shares of the training rows, as is usual
    in scikit-learn. Pass equal ones for the rule of chapter 8.
    """

    advice = counterparts.BERNOULLI_NB

    priors: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._examples(X, y)
        bits = self._learn_bits(X)
        sizes = np.unique_counts(y).counts
        self.model_ = mixture.fit_classifier(bits, y, self._ks(sizes.max()), **self._em_options())
        self.n_iter_ = max(len(each.history) for each in self.model_.mixtures)
        self.priors_ = sizes / len(y) if self.priors is None else self.priors
        self.model_.predict_proba(bits[:1], self.priors_)  # so that fit refuses bad priors
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        best = ties.first_best(self.predict_proba(X))
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return self.model_.predict_proba(X, self.priors_)


@advising
@dataclass(repr=False, eq=False)
class TextClassifier(ClassifierMixin, _Adapter):
    """``text.fit_laplace`` with ``alpha`` (by default 1) or, if you pass ``lam`` instead, ``text.fit``."""

    advice = counterparts.MULTINOMIAL_NB

    lam: float | None = None
    alpha: float | None = None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on scikit-learn's test data, which are not counts
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.lam is not None and self.alpha is not None:
            raise ValueError("Pass either lam or alpha. They are two ways to smooth the same counts.")
        X, y = self._examples(X, y)
        check_non_negative(X, "TextClassifier, which needs word counts")
        alpha = 1.0 if self.alpha is None else self.alpha
        self.model_ = text.fit_laplace(X, y, alpha) if self.lam is None else text.fit(X, y, self.lam)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        X = self._queries(X)
        return self.model_.predict(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        X = self._queries(X)
        return self.model_.predict_proba(X)
