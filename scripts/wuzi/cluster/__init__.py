"""`wuzi-cluster`: matches and self-play on a Dask cluster."""

from wuzi.cluster._cli import main

__all__ = ["main"]
