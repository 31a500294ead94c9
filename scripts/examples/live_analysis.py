"""An aiohttp server that streams live analysis to any number of clients, as server-sent events.

Usage: python live_analysis.py [PORT]
Then:  curl -N 'http://127.0.0.1:8080/analysis?moves=h8i9'
"""

import asyncio
import json
import sys
from dataclasses import asdict

from aiohttp import web

import wuzi

# An engine runs one search at a time, so each client gets its own. Further clients wait.
seats = asyncio.Semaphore(4)


async def stream_analysis(request: web.Request) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    try:
        rule = request.query.get("rule", "freestyle")
        async with seats, wuzi.AsyncEngine(rule=rule) as engine:
            await engine.set_position(request.query.get("moves", ""))
            async with engine.analysis(top=3) as analysis:
                await response.prepare(request)
                async for candidates in analysis:
                    event = json.dumps([asdict(candidate) for candidate in candidates])
                    await response.write(f"data: {event}\n\n".encode())
    except ConnectionResetError:  # The client left just as a ranking came.
        pass
    except ValueError as error:  # An unknown rule, an illegal move or a finished game.
        raise web.HTTPBadRequest(text=str(error)) from error
    return response


app = web.Application()
app.router.add_get("/analysis", stream_analysis)

if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8080
    # When a client goes away, its handler is cancelled, and that ends its search.
    web.run_app(app, host="127.0.0.1", port=port, handler_cancellation=True, shutdown_timeout=1)
