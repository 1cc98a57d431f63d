"""The fewest decimal digits that read back as exactly each double, a whole array at a time.

Each number is scaled to 17 digits in pairs of doubles, and then loses as many digits as leave it
nearer to itself than to any other double.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from olslab.arrays import Floats, Indices, Mask
from olslab.double_double import two_product

Wholes = np.ndarray[Any, np.dtype[np.uint64]]

REACH = 250
"""The largest power of ten, either way, at which pairs of doubles keep all their digits."""
POWERS = range(-REACH, REACH + 1)
_DOUBT = 1e-6
"""In units of the 17th digit, and far more than the error of the arithmetic."""
_EXPONENT_BITS = 0x7FF << 52


class Shortest(NamedTuple):
    digits: Wholes
    """Filled out to 17 with zeros."""
    places: Indices
    """Where the first digit's power of ten is in `POWERS`."""
    in_doubt: Mask
    """For the rare number that lies too close to a choice between two spellings."""


@cache
def _scales() -> Floats:
    """For each power: the next one, the factor that gives 17 digits, and what rounding took."""
    found = []
    for power in POWERS:
        above, below = 10 ** max(16 - power, 0), 10 ** max(power - 16, 0)
        top, bottom = (above / below).as_integer_ratio()
        rest = (above * bottom - top * below) / (below * bottom)
        found.append((float(f"1e{power + 1}"), above / below, rest))
    return np.array(found).T.copy()


def shortest(sizes: Floats) -> Shortest:
    """For positive numbers whose powers of ten are well within `REACH`."""
    next_powers, scales, rests = _scales()
    power_of_two = (sizes.view(np.int64) & _EXPONENT_BITS).view(np.float64)
    # 78913 / 2**18 is the logarithm of 2. np.log10 takes twice as long in the browser.
    places = ((sizes.view(np.int64) >> 52).astype(np.intp) - 1023) * 78913 + (REACH << 18) >> 18
    places += sizes >= next_powers[places]
    scale = scales[places]
    high, low = two_product(sizes, scale)
    low += sizes * rests[places]
    whole = high.astype(np.uint64)
    hundreds = whole // 100 * 100
    low += (whole - hundreds).astype(float)
    # Half the gap to the next double: from 0.55 to 11.1, so one hundred at most is within it.
    room = power_of_two * 2.0**-53 * scale
    one, ten, hundred = np.rint(low), np.rint(low * 0.1) * 10, np.rint(low * 0.01) * 100
    to_ten, to_hundred = np.abs(ten - low), np.abs(hundred - low)
    in_doubt = (np.abs(to_ten - room) < _DOUBT) | (np.abs(to_hundred - room) < _DOUBT)
    is_tie = (to_ten > 5 - _DOUBT) | (np.abs(one - low) > 0.5 - _DOUBT)
    # Below a power of two the doubles are twice as dense.
    in_doubt |= (is_tie | (sizes == power_of_two)) & (to_hundred > 0.4 * room)
    one += (to_ten < room) * (ten - one)
    one += (to_hundred < room) * (hundred - one)
    digits = hundreds + one.astype(np.int64).view(np.uint64)
    # A number next to a power of ten may have been rounded across it.
    in_doubt |= digits - 10**16 >= 9 * 10**16
    return Shortest(digits, places, in_doubt)
