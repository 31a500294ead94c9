"""The benchmark of the clients."""
