"""What the package raises."""


class WuziError(Exception):
    """The base of every error of this package."""


class EngineNotFoundError(WuziError):
    """The `wuzi` binary is missing, or cannot be run."""


class EngineDiedError(WuziError):
    """The engine's process ended, and starting it again did not help."""


class EngineTimeoutError(WuziError, TimeoutError):
    """The engine did not answer in time, and was ended."""


class BusyError(WuziError):
    """No engine of a pool came free in time."""


class ProtocolError(WuziError):
    """The engine refused a command, or gave an answer that makes no sense."""


class IllegalMoveError(WuziError, ValueError):
    """The move cannot be made or taken back. The game is as it was."""


class GameOverError(IllegalMoveError):
    """A move was given or asked for in a finished game."""


class RecordError(WuziError, ValueError):
    """A record cannot be read, or the format cannot hold the game."""


REFUSALS: dict[str, type[Exception]] = {
    "bad_request": ValueError,
    "bad_proof": ValueError,
    "no_book": ValueError,
    "bad_record": RecordError,
    "too_large": RecordError,
    "illegal_move": IllegalMoveError,
    "game_over": GameOverError,
}
"""What the JSON protocol's error codes are raised as."""
