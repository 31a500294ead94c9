"""`wuzi-cluster`: matches, self-play and books in shards, here or on a Dask cluster."""

from wuzi.cluster._cli import main

__all__ = ["main"]
