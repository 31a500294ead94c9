"""A client for the wuzi Gomoku and Renju engine.

import wuzi

with wuzi.Engine() as engine:
    engine.play(7, 7)
    print(engine.go())
"""

from wuzi._async_engine import AsyncAnalysis, AsyncEngine
from wuzi._engine import Analysis, Engine
from wuzi._errors import (
    EngineDiedError,
    EngineNotFoundError,
    EngineTimeoutError,
    GameOverError,
    IllegalMoveError,
    ProtocolError,
    RecordError,
    WuziError,
)
from wuzi._game import Color, Origin, Point
from wuzi._records import Node, Record
from wuzi._results import (
    Advice,
    BookMove,
    Candidate,
    Outcome,
    ReviewedMove,
    Solution,
    Status,
    Verdict,
)

__all__ = [
    "Advice",
    "Analysis",
    "AsyncAnalysis",
    "AsyncEngine",
    "BookMove",
    "Candidate",
    "Color",
    "Engine",
    "EngineDiedError",
    "EngineNotFoundError",
    "EngineTimeoutError",
    "GameOverError",
    "IllegalMoveError",
    "Node",
    "Origin",
    "Outcome",
    "Point",
    "ProtocolError",
    "Record",
    "RecordError",
    "ReviewedMove",
    "Solution",
    "Status",
    "Verdict",
    "WuziError",
]
