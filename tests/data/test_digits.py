"""Python's `repr` is the reference: it gives the shortest text that reads back exactly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from olslab.data.digits import number_words
from olslab.data.table import Column, Table
from olslab.data.write import write_csv
from olslab.jobs import finish

COUNT = 20_000


def with_neighbours(values):
    return np.concatenate([values, np.nextafter(values, 0), np.nextafter(values, np.inf)])


KINDS = {
    "any bits": lambda random: random.integers(0x7FF << 52, size=COUNT).view(float),
    "normal": lambda random: random.normal(size=COUNT),
    "mixed sizes": lambda random: (
        random.normal(size=COUNT) * 10.0 ** random.integers(-8, 19, COUNT)
    ),
    "typed": lambda random: (
        random.integers(10**6, size=COUNT) / 10 ** random.integers(9, size=COUNT)
    ),
    "eight decimals": lambda random: np.floor(10 ** random.uniform(4, 15, COUNT)) / 1e8,
    "two decimals": lambda random: np.floor(10 ** random.uniform(0, 15, COUNT)) / 100,
    "a few tiny": lambda random: random.integers(10**6, size=COUNT) / 1e6,
    "zeros within": lambda random: (
        random.integers(2, size=(COUNT, 15)) @ 10 ** np.arange(15) / 10.0 ** random.integers(19)
    ),
    "15 digits": lambda random: (
        random.integers(10**14, 10**15, COUNT) / 10.0 ** random.integers(21, size=COUNT)
    ),
    "nines": lambda random: (10**15 - 1) / 10.0 ** np.arange(21),
    "whole": lambda random: np.floor(10 ** random.uniform(0, 19, COUNT)),
    "single precision": lambda random: random.random(COUNT, np.float32).astype(float) * 1024,
    "ties": lambda random: random.integers(2**53, size=COUNT) / 2 ** random.integers(8, size=COUNT),
    "powers of two": lambda random: with_neighbours(2.0 ** np.arange(-1074, 1024)),
    "powers of ten": lambda random: with_neighbours([float(f"1e{k}") for k in range(-323, 309)]),
}


def assert_written_as_repr(values):
    lines = finish(write_csv(Table((Column("x", "number", values),)))).decode().split()[1:]
    assert lines == [repr(value + 0.0).removesuffix(".0") for value in values.tolist()]


@pytest.mark.parametrize("kind", KINDS)
def test_numbers_are_written_as_repr_writes_them(kind):
    random = np.random.default_rng(21)
    values = KINDS[kind](random)
    assert_written_as_repr(values * random.choice([-1, 1], len(values)))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_a_few_numbers_of_any_kind_together(values):
    assert_written_as_repr(np.array(values))


@pytest.mark.parametrize("kind", ["normal", "typed"])
def test_usual_numbers_are_seldom_left_to_repr(kind):
    _, is_left = number_words(KINDS[kind](np.random.default_rng(21)))
    assert is_left.mean() < 0.001
