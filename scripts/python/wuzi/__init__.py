"""A client for the wuzi Gomoku and Renju engine.

import wuzi

with wuzi.Engine() as engine:
    engine.play(7, 7)
    print(engine.go())
"""

from wuzi._async_engine import AsyncAnalysis, AsyncEngine
from wuzi._diagram import Diagram
from wuzi._engine import Analysis, Engine
from wuzi._errors import (
    BusyError,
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
from wuzi._pool import AsyncPool, Pool
from wuzi._positions import PositionLike
from wuzi._records import Node, Record
from wuzi._results import (
    Advice,
    BookMove,
    Candidate,
    Evaluations,
    Outcome,
    Puzzle,
    ReviewedMove,
    Solution,
    Status,
    Threats,
    Verdict,
)

__all__ = [
    "Advice",
    "Analysis",
    "AsyncAnalysis",
    "AsyncEngine",
    "AsyncPool",
    "BookMove",
    "BusyError",
    "Candidate",
    "Color",
    "Diagram",
    "Engine",
    "EngineDiedError",
    "EngineNotFoundError",
    "EngineTimeoutError",
    "Evaluations",
    "GameOverError",
    "IllegalMoveError",
    "Node",
    "Origin",
    "Outcome",
    "Point",
    "Pool",
    "PositionLike",
    "ProtocolError",
    "Puzzle",
    "Record",
    "RecordError",
    "ReviewedMove",
    "Solution",
    "Status",
    "Threats",
    "Verdict",
    "WuziError",
]
