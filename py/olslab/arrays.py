"""Names for the array types used everywhere, and the averages that every layer shows."""

import sys
from typing import TYPE_CHECKING, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Indices = NDArray[np.intp]
    Mask = NDArray[np.bool_]
else:  # numpy.typing would add to the page's start-up.
    Floats = Indices = Mask = np.ndarray


T = TypeVar("T")


def read_only(value: T) -> T:
    """An array as a view that refuses changes, and anything else as it is."""
    if isinstance(value, np.ndarray) and value.flags.writeable:
        value = value.view()
        value.flags.writeable = False
    return value


def median(values: Floats) -> float:
    """np.median would import numpy.ma."""
    middle = [(len(values) - 1) // 2, len(values) // 2]
    return float(np.partition(values, middle)[middle].mean())


def without_nan(values: Floats) -> Floats:
    """The same array, and no copy, if it has none."""
    is_nan = np.isnan(values)
    return values[~is_nan] if is_nan.any() else values


def has_fraction(values: Floats) -> Mask:
    """False for whole numbers and NaN. `values % 1` would take many times as long."""
    found: Mask = np.floor(values) < values
    return found


def mean_of(values: Floats) -> float:
    """The mean, which is exactly 0 where the values cancel to within their own rounding."""
    mean, size = float(values.mean()), float(np.abs(values).mean())
    return 0.0 if abs(mean) < 4 * np.finfo(np.float64).eps * size else mean


def root_mean_square(deviations: Floats) -> float:
    """The root mean square on n - 1 degrees of freedom, safe from overflow."""
    largest = np.abs(deviations).max()
    if len(deviations) < 2 or largest == 0:
        return np.nan if len(deviations) < 2 else 0.0
    return float(largest * np.sqrt(np.sum((deviations / largest) ** 2) / (len(deviations) - 1)))


def product(rows: Floats, matrix: Floats) -> Floats:
    """`rows @ matrix`, for many rows and a small matrix."""
    is_slow = sys.platform == "emscripten" and rows.size > 10_000
    return product_by_columns(rows, matrix) if is_slow else rows @ matrix


def product_by_columns(rows: Floats, matrix: Floats) -> Floats:
    """The browser's NumPy has no BLAS. This keeps in cache, and skips a triangle's zeros."""
    columns, result = np.ascontiguousarray(rows.T), np.zeros((matrix.shape[1], len(rows)))
    for factors, total in zip(matrix.T, result, strict=True):
        if len(used := np.flatnonzero(factors)):
            span = slice(used[0], used[-1] + 1)
            np.einsum("i,ij->j", factors[span], columns[span], out=total)
    return result.T
