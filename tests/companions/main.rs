//! Drives the `wuzi-chess` and `wuzi-queens` binaries. python-chess referees the chess rules in
//! `tests/python/test_chess.py`.

#![cfg(feature = "cli")]

mod chess;
mod process;
#[path = "../properties/mod.rs"]
mod properties;
mod queens;
mod uci;
