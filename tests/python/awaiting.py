"""An asyncio client whose calls are run to their end, so that one test serves both kinds."""

import asyncio
import inspect


class Awaiting:
    def __init__(self, kind, **options):
        vars(self)["client"] = kind(**options)

    def __getattr__(self, name):
        found = getattr(self.client, name)
        if inspect.iscoroutinefunction(found):
            return lambda *args, **kwargs: asyncio.run(found(*args, **kwargs))
        return found

    def __setattr__(self, name, value):
        setattr(self.client, name, value)
