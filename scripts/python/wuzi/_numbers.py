"""Whole numbers, however a program holds them."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, SupportsIndex


def plain(value: Any) -> Any:
    """Lets NumPy's integers and floats such as `50.0` in, alone or as a point."""
    if type(value) is int:
        return value
    if type(value) is tuple or type(value) is list:  # The checks below are slow.
        return tuple(map(plain, value))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(plain, value))
    if isinstance(value, Real) and not isinstance(value, SupportsIndex):
        return int(float(value)) if float(value).is_integer() else value
    return int(value) if isinstance(value, SupportsIndex) else value
