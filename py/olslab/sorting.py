"""Sorting a long vector, which the browser's NumPy does slowly unless the keys have 16 bits."""

from typing import TYPE_CHECKING, Any

import numpy as np

from olslab.arrays import Indices

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LONG = 20_000


def stable_order(values: "NDArray[Any]") -> Indices:
    """`np.argsort(values, kind="stable")`, for whole numbers or for doubles with no NaN.

    Two passes of a radix sort on the leading 32 bits leave a merge sort little to do.
    """
    if len(values) < _LONG:
        return np.argsort(values, kind="stable")
    keys = _leading_bits(values)
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    order = order[np.argsort((keys >> 16).astype(np.uint16)[order], kind="stable")]
    return order[np.argsort(values[order], kind="stable")]


def _leading_bits(values: "NDArray[Any]") -> "NDArray[np.uint32]":
    """Keys that never fall as the values rise, and are equal for equal values."""
    if values.dtype == np.uint64:
        return np.asarray(values >> 32, dtype=np.uint32)
    # Adding zero turns -0 into 0, and whole numbers into doubles.
    bits = _leading_bits((values + 0.0).view(np.uint64))
    return np.where(bits >> 31, ~bits, bits | 2**31)
