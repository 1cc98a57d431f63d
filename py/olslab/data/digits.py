"""Doubles as the text of `repr` without a final ".0", a whole array at a time.

The browser's NumPy takes as long over one byte as over eight, and five times as long over a
division or a look-up as over a product. So text is built in 64-bit words, mostly by multiplying.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.data.shortest import POWERS, REACH, Wholes, shortest

Words = Wholes
"""Each holds eight bytes of text, the first in its lowest bits. A zero byte is no character."""

_PLAIN = range(-4, 16)
"""The powers of ten that are written without an exponent."""
_GROUP = 10_000
_SMALL = 2 * _GROUP
_RARE = 0.001
_ZEROS = np.uint64(int.from_bytes(b"0" * 8))


class _Parts(NamedTuple):
    """Numbers taken apart at the point."""

    whole: Wholes
    fraction: list[Wholes]
    """Eight digits in each."""
    is_left: Mask
    small: Indices | None = None
    """Below 1, `whole` is the first digit and this finds its 0.00 in the heads. Otherwise 0."""
    exponent: Words | None = None


def words(texts: list[str]) -> Words:
    """ASCII texts of up to eight characters."""
    return np.array(texts, "S8").view("<u8")


@cache
def _heads() -> Words:
    """Groups of four digits without their leading zeros, then with them, then 0.0 to 0.0009.

    A separator and a sign fit in front of each, and a point after a group.
    """
    groups = [f"\0\0\0{group:{width}}" for width in ("", "04") for group in range(_GROUP)]
    small = [f"\0\0{0}.{'0' * zeros}{digit}" for zeros in range(4) for digit in range(10)]
    return words(groups + small)


@cache
def _layouts() -> Wholes:
    """For each power of ten: how many of 17 digits precede the point, and what goes around them."""
    shifts = [power if power in _PLAIN and power > 0 else 0 for power in POWERS]
    small = [_SMALL - 10 * (power + 1) if power in _PLAIN and power < 0 else 0 for power in POWERS]
    exponents = words(["" if power in _PLAIN else f"e{power:+03}" for power in POWERS]).tolist()
    units, factors = [10 ** (16 - shift) for shift in shifts], [10**shift for shift in shifts]
    return np.array([units, factors, small, exponents], np.uint64).T.copy()


def number_words(values: Floats) -> tuple[list[Words], Mask]:
    """The text of each number, read across the arrays, and where there is none.

    That is for NaN, infinities and extreme sizes, and for rare numbers that `repr` writes sooner.
    The first byte of the first word is always free.
    """
    sizes = np.abs(values)
    parts = _typed_parts(sizes) or _any_parts(sizes)
    fraction, has_point = _fraction_words(parts.fraction)
    found = _whole_words(parts.whole, parts.small)
    if parts.small is not None:
        has_point &= parts.small == 0
    found[0] |= (values < 0).astype(np.uint64) * (ord("-") << 8)
    found[-1] |= has_point.astype(np.uint64) * (ord(".") << 56)
    found += fraction
    if parts.exponent is not None and parts.exponent.max():
        found.append(parts.exponent)
    if parts.is_left.any():
        for each in found:
            each[parts.is_left] = 0
    return found, parts.is_left


def _typed_parts(sizes: Floats) -> _Parts | None:
    """If all have at most 15 digits and 8 decimals, as measurements do: no others are shorter."""
    is_left = np.isnan(sizes)
    sizes = np.where(is_left, 0.0, sizes) if is_left.any() else sizes
    if (largest := sizes.max()) >= 1e15:
        return None
    scale = float(10 ** min(8, 15 - len(str(int(largest)))))
    scaled = np.rint(sizes * scale)
    if not (scaled / scale == sizes).all():
        return None
    needs_exponent = (sizes < 1e-4) & (sizes > 0)
    if np.count_nonzero(needs_exponent) > _RARE * sizes.size:
        return None
    whole = np.floor(sizes)
    fraction = (scaled - whole * scale) * (1e8 / scale)
    return _Parts(whole.astype(np.uint64), [fraction.astype(np.uint64)], is_left | needs_exponent)


def _any_parts(sizes: Floats) -> _Parts:
    is_usual = (sizes > 10.0 ** (2 - REACH)) & (sizes < 10.0**REACH)
    if is_usual.all():
        digits, places, is_left = shortest(sizes)
    else:
        digits, places, is_left = shortest(np.where(is_usual, sizes, 1.0))
        digits *= is_usual
        is_left |= ~is_usual & (sizes != 0)
    digits[is_left] = 0
    unit, factor, small, exponent = np.moveaxis(_layouts().take(places, axis=0), -1, 0)
    whole = digits // unit
    fraction = (digits - whole * unit) * factor
    first = fraction // 10**8
    return _Parts(
        whole, [first, fraction - first * 10**8], is_left, small.astype(np.intp), exponent
    )


def _whole_words(whole: Wholes, small: Indices | None) -> list[Words]:
    """A word for each group of four digits before the point."""
    higher = whole // _GROUP if whole.max() >= _GROUP else None
    group = whole if higher is None else whole - _GROUP * (higher - (higher > 0))
    index = group.astype(np.intp)
    last = _heads()[index if small is None else index + small]
    if higher is None:
        return [last]
    return [*(each * (higher > 0) for each in _whole_words(higher, None)), last]


def _fraction_words(fraction: list[Wholes]) -> tuple[list[Words], Mask]:
    """The digits after the point without their last zeros, and where any are left."""
    found: list[Words] = []
    goes_on = np.zeros(fraction[0].shape, bool)
    for eight in reversed(fraction):
        if not (found or eight.max()):
            continue
        digits = _spread(eight)
        last = digits | goes_on.astype(np.uint64) << 56 if found else digits
        # As a double, a word has its highest bit in the exponent: that is in the last digit needed.
        unused_bits = (1023 + 63 - (last.astype(float).view(np.uint64) >> 52)) & 0xFF8
        found.insert(0, np.bitwise_or(digits, _ZEROS >> unused_bits))
        goes_on = last != 0
    return found, goes_on


def _spread(eight: Wholes) -> Wholes:
    """Numbers of eight digits with a digit in each byte, the first in the lowest.

    They are halved three times, into parts that lie side by side in the word. A product and a shift
    divide all the parts at once.
    """
    for divisor, bits, inverse, shift, quotients in (
        (10_000, 32, 109_951_163, 40, 0),
        (100, 16, 10_486, 20, 0x0000007F0000007F),
        (10, 8, 103, 10, 0x000F000F000F000F),
    ):
        upper = eight * inverse
        upper >>= shift
        if quotients:
            upper &= quotients
        upper *= (divisor << bits) - 1
        eight = np.left_shift(eight, bits)
        eight -= upper
    return eight
