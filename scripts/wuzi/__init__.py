"""A client for the wuzi Gomoku and Renju engine.

import wuzi

with wuzi.Engine() as engine:
    engine.play(7, 7)
    print(engine.go())
"""

from wuzi._engine import Engine
from wuzi._errors import (
    EngineDiedError,
    EngineNotFoundError,
    EngineTimeoutError,
    GameOverError,
    IllegalMoveError,
    ProtocolError,
    WuziError,
)
from wuzi._game import Candidate, Color, Outcome, Point, Status

__all__ = [
    "Candidate",
    "Color",
    "Engine",
    "EngineDiedError",
    "EngineNotFoundError",
    "EngineTimeoutError",
    "GameOverError",
    "IllegalMoveError",
    "Outcome",
    "Point",
    "ProtocolError",
    "Status",
    "WuziError",
]
