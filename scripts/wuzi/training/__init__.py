"""`wuzi-train`: generations of self-play, training and testing."""

from wuzi.training._cli import main

__all__ = ["main"]
