//! Drives the `wuzi-chess` and `wuzi-queens` binaries. python-chess referees the chess rules in
//! `tests/python/test_chess.py`.

mod chess;
mod process;
mod queens;
mod uci;
