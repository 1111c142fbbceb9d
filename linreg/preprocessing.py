"""Transformers that learn from the training rows and then treat all rows alike."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from linreg._estimator import Estimator
from linreg._inputs import Columns, Data, Features, Names, Rows, options, read_weights
from linreg._inputs.tables import read_features
from linreg._numerics import EPS, Array, reduce
from linreg._numerics.blocks import column_moments, each_column, each_row
from linreg._numerics.floats import STORED
from linreg._numerics.rank import column_noise
from linreg._numerics.table import raw_mean
from linreg.errors import FLOAT32, RankWarning, warn

MAX_COLUMNS = 100_000


class Transformer(Estimator):
    """What the transformers share.

    They return arrays that remember their columns' names and how finely each was measured. So a
    linreg model fitted to one, or to some of its rows, gives the fit that the raw columns would.
    """

    def fit(self, X: Data, y: Data = None) -> Self:
        raise NotImplementedError

    def transform(self, X: Data) -> Any:
        """Transform rows by what `fit` learnt. The result is always 2-D, in float64.

        Parameters
        ----------
        X : array-like
            The rows. Named columns are matched by name.

        Examples
        --------
        >>> import linreg
        >>> linreg.StandardScaler().fit([1, 3]).transform([5])
        array([[3.]])
        """
        features = self.columns_.read(X)
        result = self._apply(replace(features.checked(), precision=features.rounding))
        library = vars(self).get("_sklearn_output_config", {}).get("transform", "default")
        if self.columns_.names or library != "default":
            result = replace(result, names=self._names_out(self.columns_.labels))
        return result.as_array() if library == "default" else result.as_frame(library)

    def fit_transform(self, X: Data, y: Data = None, **options: Data) -> Any:
        """Learn from some rows and transform them. For test rows, call `transform` alone.

        Parameters
        ----------
        X : array-like
            The training rows.
        y : array-like, optional
            Ignored.
        **options
            Passed to `fit`.

        Examples
        --------
        >>> import linreg
        >>> linreg.StandardScaler().fit_transform([1, 3]).T
        array([[-1.,  1.]])
        """
        return self.fit(X, y, **options).transform(X)

    def set_output(
        self, *, transform: Literal["default", "pandas", "polars"] | None = None
    ) -> Self:
        """Choose what `transform` returns, as in scikit-learn, and return the transformer.

        Parameters
        ----------
        transform : str, optional
            `"default"` for an array, or `"pandas"` or `"polars"` for a frame. A Polars frame
            cannot remember how finely its columns were measured.

        Examples
        --------
        >>> import linreg
        >>> curves = linreg.PolynomialFeatures().set_output(transform="pandas")
        >>> curves.fit_transform({"age": [2, 3]})
           age  age^2
        0  2.0    4.0
        1  3.0    9.0
        """
        if transform is not None:
            library = options.choice(transform, "transform", ("default", "pandas", "polars"))
            self._sklearn_output_config = {"transform": library}  # the name that `clone` copies
        return self

    def get_feature_names_out(self, input_features: Data = None) -> NDArray[np.object_]:
        """Return the names of the output columns.

        Parameters
        ----------
        input_features : sequence of str, optional
            Names for the input columns, if they had none.

        Examples
        --------
        >>> import linreg
        >>> linreg.PolynomialFeatures().fit([1, 2]).get_feature_names_out(["age"]).tolist()
        ['age', 'age^2']
        """
        labels = self.columns_.labels
        if input_features is not None:
            given = tuple(map(str, input_features))
            if len(given) != len(labels) or (self.columns_.names and given != labels):
                raise ValueError(f"input_features does not match the fitted columns {labels}.")
            labels = given
        return np.array(self._names_out(labels), dtype=object)

    def _apply(self, features: Features) -> Features:
        raise NotImplementedError

    def _names_out(self, labels: Names) -> Names:
        return labels

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags())


class Scaler(Transformer):
    """A transformer that subtracts one number from each column, and divides it by another."""

    _offset: Array
    _divisor: Array
    _flat: Array  # for a constant column, the scaled values that are only rounding; otherwise 0

    def inverse_transform(self, X: Data) -> Array:
        """Return scaled values to their original units.

        Parameters
        ----------
        X : array-like
            Scaled rows.

        Examples
        --------
        >>> import linreg
        >>> linreg.StandardScaler().fit([1, 3]).inverse_transform([3])
        array([[5.]])
        """
        original = each_row(np.multiply, self.columns_.read(X).checked().values, self._divisor)
        return each_row(np.add, original, self._offset, out=original)

    def _apply(self, features: Features) -> Features:
        scaled = each_row(np.subtract, features.values, self._offset)
        each_row(np.divide, scaled, self._divisor, out=scaled)
        for j in np.flatnonzero(self._flat):
            scaled[np.abs(scaled[:, j]) <= self._flat[j], j] = 0.0
        origin, unit = (0.0, 1.0) if features.scaling is None else features.scaling
        scaling = np.array([origin + unit * self._offset, unit * self._divisor])
        return Features(scaled, None, features.precision, scaling, features.index)

    def _keep_scale(
        self, features: Features, offset: Array, spread: Array, sd: Array, **learnt: Array
    ) -> Self:
        """Store a fit. Rounding error is no spread: dividing by it would pass it for a feature."""
        if not np.isfinite(spread).all():
            raise ValueError("The data are too large for float64 arithmetic. Use larger units.")
        level = raw_mean(offset, features.scaling)
        noise = column_noise(sd, level, features.rounding)
        constant = sd <= noise
        if (constant & (sd > column_noise(sd, level, EPS))).any():
            warn(FLOAT32, RankWarning)
        divisor = np.where(constant, 1.0, spread)
        flat = constant * noise * len(features.values) ** 0.5  # no one row can be further out
        columns = Columns(len(offset), features.names)
        return self._keep(columns, _offset=offset, _divisor=divisor, _flat=flat, **learnt)


class StandardScaler(Scaler):
    r"""Give each column mean 0 and standard deviation 1.

    $$
    z_{ij} = \frac{x_{ij} - \bar x_j}{s_j}, \qquad s_j^2 = \frac{1}{n} \sum_i (x_{ij} - \bar x_j)^2
    $$

    This changes a column's location and spread, never its shape. A constant column becomes zeros.

    A slope on $z_j$ is $w_j s_j$: the effect of one standard deviation. Least squares predicts the
    same either way. But descent gets a rounder bowl, and a penalty treats the columns alike. Learn
    $\bar x_j$ and $s_j$ from the training rows alone, and send every later row through `transform`.
    The course explains this in chapter 5.

    Attributes
    ----------
    mean_ : ndarray
        Each $\bar x_j$.
    scale_ : ndarray
        Each $s_j$. The scale of a constant column is 1.

    Examples
    --------
    >>> import linreg
    >>> linreg.StandardScaler().fit_transform([[1, 0.1], [2, 0.1], [3, 0.1]]).round(4)
    array([[-1.2247,  0.    ],
           [ 0.    ,  0.    ],
           [ 1.2247,  0.    ]])
    """

    mean_: Array

    @property
    def scale_(self) -> Array:
        return self._divisor

    def fit(self, X: Data, y: Data = None, sample_weight: Data = None) -> Self:
        """Learn each column's mean and standard deviation.

        Parameters
        ----------
        X : array-like
            The training rows.
        y : array-like, optional
            Ignored.
        sample_weight : array-like, optional
            The weight of each row.

        Examples
        --------
        >>> import linreg
        >>> linreg.StandardScaler().fit([0, 4], sample_weight=[3, 1]).mean_
        array([1.])
        """
        features = read_features(X).checked()
        mean, sd = column_moments(features.values, read_weights(X, features, sample_weight))
        return self._keep_scale(features, mean, sd, sd, mean_=mean)


class MinMaxScaler(Scaler):
    r"""Map each column's training range onto 0 to 1.

    $$
    z_{ij} = \frac{x_{ij} - \min_i x_{ij}}{\max_i x_{ij} - \min_i x_{ij}}
    $$

    This is also called normalisation. It changes a column's location and spread, never its shape.
    Two rows decide it, so one outlier squeezes all the others together, and new rows can fall
    outside the range. A constant column becomes zeros. The course explains this in chapter 5.

    Attributes
    ----------
    data_min_ : ndarray
        Each column's least training value.
    data_max_ : ndarray
        Its greatest.

    Examples
    --------
    >>> import linreg
    >>> linreg.MinMaxScaler().fit([10, 20, 30]).transform([15, 40])
    array([[0.25],
           [1.5 ]])
    """

    data_min_: Array
    data_max_: Array

    def fit(self, X: Data, y: Data = None) -> Self:
        """Learn each column's least and greatest value.

        Parameters
        ----------
        X : array-like
            The training rows.
        y : array-like, optional
            Ignored.

        Examples
        --------
        >>> import linreg
        >>> linreg.MinMaxScaler().fit([[1, 8], [3, 5]]).data_max_
        array([3., 8.])
        """
        features = read_features(X).checked()
        low = each_column(np.minimum, features.values)
        high = each_column(np.maximum, features.values)
        spread = high - low  # a few standard deviations, for a column that is only rounding
        return self._keep_scale(features, low, spread, spread / 4, data_min_=low, data_max_=high)


class PolynomialFeatures(Transformer):
    r"""Make every product of up to `degree` features, so that a linear model can fit curves.

    For $(a, b)$ and degree 2 these are $a, b, a^2, ab, b^2$. In general, degree $d$ gives
    $\binom{p + d}{d} - 1$ columns. More than 100,000 columns, or a billion entries, are refused.

    The model is still linear in its slopes, so every method applies. But high powers swing wildly
    beyond the data, and the powers of a column far from zero, such as a year, are nearly
    proportional: centre it first. The course explains this in chapter 9.

    Parameters
    ----------
    degree : int
        $d$, the most factors in a product.
    include_bias : bool
        Start with a column of ones. Models fit their own intercept, so it is off by default.

    Examples
    --------
    >>> import linreg
    >>> curves = linreg.PolynomialFeatures(degree=2).fit({"a": [2], "b": [3]})
    >>> curves.transform([[2, 3]])
    array([[2., 3., 4., 6., 9.]])
    >>> curves.get_feature_names_out().tolist()
    ['a', 'b', 'a^2', 'a b', 'b^2']
    """

    n_output_features_: int
    _degree: int
    _bias: bool
    _blurred: bool

    def __init__(self, degree: int = 2, include_bias: bool = False) -> None:
        self.degree = degree
        self.include_bias = include_bias

    def fit(self, X: Data, y: Data = None) -> Self:
        """Note the number and names of the columns.

        Parameters
        ----------
        X : array-like
            The training rows.
        y : array-like, optional
            Ignored.

        Examples
        --------
        >>> import linreg
        >>> linreg.PolynomialFeatures(degree=3).fit([[1, 2]]).n_output_features_
        9
        """
        degree = options.whole(self.degree, "degree", 1)
        bias = options.flag(self.include_bias, "include_bias")
        features = read_features(X).checked()
        p = features.values.shape[1]
        columns = math.comb(p + degree, min(p, degree, 30)) - 1 + bias  # 30 is far past the limit
        if columns > MAX_COLUMNS:
            raise ValueError(
                f"Degree {degree} on {p} feature(s) would pass the limit of {MAX_COLUMNS:,} "
                "columns. Lower the degree, or use fewer features."
            )
        # Products of rounded columns are as distinct as the columns are. But if only rounding parts
        # two columns, it is all that parts their products.
        coarse = p > 1 and (features.scaling is not None or np.max(features.precision) > EPS)
        blurred = coarse and reduce(Rows(features, features.values[:, 0]).table, True).rank < p
        learnt = {"_degree": degree, "_bias": bias, "_blurred": bool(blurred)}
        return self._keep(Columns(p, features.names), n_output_features_=columns, **learnt)

    def _apply(self, features: Features) -> Features:
        n, p = features.values.shape
        columns = self.n_output_features_
        options.require_room(n, columns, "columns", "Transform fewer rows, or lower the degree.")
        out = np.empty((n, columns), order="F")
        first = int(self._bias)
        linear = slice(first, first + p)
        out[:, :first], out[:, linear] = 1.0, features.values
        # The products that start with feature j are x_j times those, one degree lower, that
        # start with j or later.
        starts, end = list(range(first, first + p)), first + p
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(self._degree - 1):
                previous_end = end
                for j in range(p):
                    lower = out[:, starts[j] : previous_end]
                    starts[j], end = end, end + lower.shape[1]
                    np.multiply(lower, out[:, first + j, None], out=out[:, starts[j] : end])
        if not np.isfinite(out[:, starts]).all():  # the pure powers are the largest
            raise ValueError(f"Powers of degree {self._degree} overflow float64. Scale X first.")
        precision, scaling = np.full(columns, EPS), None
        if features.scaling is not None:
            scaling = np.array([np.zeros(columns), np.ones(columns)])
            scaling[:, linear] = features.scaling
        if self._blurred:  # a scaled value is near 1, but was rounded at its distance from zero
            size = 1 + np.abs(raw_mean(np.zeros(p), features.scaling))
            precision[:] = self._degree * (size * np.maximum(features.precision, STORED)).max()
        precision[linear] = features.precision
        return Features(out, None, precision, scaling, features.index)

    def _names_out(self, labels: Names) -> Names:
        names = ["1"] if self._bias else []
        for degree in range(1, self._degree + 1):
            for term in combinations_with_replacement(labels, degree):
                powers = [x if k == 1 else f"{x}^{k}" for x, k in Counter(term).items()]
                names.append(" ".join(powers))
        return tuple(names)
