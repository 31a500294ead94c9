"""A client for the wuzi Gomoku and Renju engine."""
