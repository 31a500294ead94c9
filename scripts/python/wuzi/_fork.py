"""Keeps a forked child away from its parent's engines, and from locks that lost threads hold."""

import os
import weakref
from typing import Protocol


class _ForkAware(Protocol):
    def _after_fork(self) -> None: ...


_watched: "weakref.WeakSet[_ForkAware]" = weakref.WeakSet()


def watch_forks(owner: _ForkAware) -> None:
    """Has every forked child call `owner._after_fork()`, for as long as `owner` lives."""
    _watched.add(owner)


def _tell_all() -> None:
    # The list keeps each owner alive until it has been told, even if another lets go of it.
    for owner in list(_watched):
        owner._after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_tell_all)
