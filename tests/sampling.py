"""A slow sweep runs a sample of its cases by default, and the others as `thorough` tests."""

from zlib import crc32

import pytest

ONE_IN = 5


def is_in_sample(name):
    """The name alone decides, so a new case does not change the sample."""
    return crc32(name.encode()) % ONE_IN == 0


def case(*values, by_default, id=None):
    return pytest.param(*values, id=id, marks=() if by_default else pytest.mark.thorough)


def sampled(values, name):
    """A case for each of the values. `name` gives a value's id."""
    return [case(each, id=name(each), by_default=is_in_sample(name(each))) for each in values]
