import numpy as np
import pytest

from olslab.errors import ModelError
from olslab.stats.checks.lack_of_fit import lack_of_fit
from olslab.stats.linear_model import lm


def test_many_rows_with_one_repeat_have_one_degree_of_pure_error():
    x, z, y = np.random.default_rng(4).normal(size=(3, 12_000))
    with pytest.raises(ModelError, match="No two rows"):
        lack_of_fit(lm("y ~ x + z", {"x": x, "z": z, "y": y}))
    x[-1], z[-1] = x[0], z[0]
    assert lack_of_fit(lm("y ~ x + z", {"x": x, "z": z, "y": y})).df == (11_996, 1)
