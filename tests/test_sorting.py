import numpy as np
import pytest

from olslab.sorting import stable_order

N = 30_000
VECTORS = {
    "normal": lambda r: r.normal(size=N),
    "every size": lambda r: r.normal(size=N) * 10.0 ** r.integers(-300, 300, N),
    "ties": lambda r: r.choice([-np.inf, -1.5, -0.0, 0.0, 5e-324, 2.0, np.inf], N),
    "alike but for the last digits": lambda r: 1e9 + r.integers(0, 500, N) / 1e3,
    "folds": lambda r: r.integers(-1, 10, N, dtype=np.int32),
    "words": lambda r: r.integers(0, 2**64, N, dtype=np.uint64),
    "a strided column": lambda r: r.normal(size=(N, 2))[:, 1],
}


@pytest.mark.parametrize("make", VECTORS.values(), ids=VECTORS)
def test_the_order_is_that_of_a_stable_sort(make):
    values = make(np.random.default_rng(1))
    assert np.array_equal(stable_order(values), np.argsort(values, kind="stable"))
