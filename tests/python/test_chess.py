"""python-chess hosts and referees wuzi-chess."""

import json
import random
import subprocess
from collections import Counter

import chess
import chess.engine
import pytest

VALUES = dict(zip(chess.PIECE_TYPES, [1, 3, 3, 5, 9, 1000], strict=True))
PATIENCE = 120


@pytest.fixture
def program(bin_dir):
    return str(bin_dir / "wuzi-chess")


@pytest.fixture
def ask(program):
    def run(*args):
        done = subprocess.run([program, *args], capture_output=True, check=True, timeout=PATIENCE)
        return json.loads(done.stdout)

    return run


def victim_square(board, move):
    if board.is_en_passant(move):
        return chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return move.to_square


def allowed_replies(board):
    """The reason that the rules give, and every move that satisfies them."""

    def cost(move):
        return VALUES[board.piece_type_at(move.from_square)]

    def gain(move):
        return VALUES[board.piece_type_at(victim_square(board, move))]

    def least(moves, key):
        lowest = min(map(key, moves))
        return [move for move in moves if key(move) == lowest]

    moves = list(board.legal_moves)
    if not moves:
        return ("checkmate" if board.is_checkmate() else "stalemate"), [None]
    if not board.is_check():
        takes = [move for move in moves if board.is_capture(move) and gain(move) >= cost(move)]
        return ("take", least(takes, lambda move: -gain(move))) if takes else ("random", moves)
    king, checkers = board.king(board.turn), board.checkers()
    if captures := [move for move in moves if victim_square(board, move) in checkers]:
        return "capture", least(captures, cost)
    between = chess.SquareSet(chess.between(king, next(iter(checkers))))
    if blocks := [move for move in moves if move.to_square in between]:
        return "block", least(blocks, cost)
    return "flee", [move for move in moves if move.from_square == king]


def features(board):
    moves = list(board.legal_moves)
    own = chess.SquareSet(board.occupied_co[board.turn])
    found = {
        "double check": len(board.checkers()) > 1,
        "pin": any(board.is_pinned(board.turn, square) for square in own),
        "en passant": board.has_legal_en_passant(),
        "promotion": any(move.promotion for move in moves),
        "castling": any(map(board.is_castling, moves)),
    }
    kinds = [name for name, present in found.items() if present] + [allowed_replies(board)[0]]
    return [(kind, board.is_check()) for kind in kinds]


def scattered_board(rng):
    """Random pieces, often with castling rights, a pawn near promotion or a fresh double step."""
    board = chess.Board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -" if rng.random() < 0.2 else None)
    extras = rng.choices("PPPPNBRQppppnbrq", k=rng.randint(1, 16))
    symbols = extras if board.kings else ["K", "k", *extras]
    empty = list(chess.SquareSet(~board.occupied & chess.BB_ALL))
    for symbol, square in zip(symbols, rng.sample(empty, len(symbols)), strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    board.turn = rng.choice(chess.COLORS)
    if rng.random() < 0.5:
        square = chess.square(rng.randrange(8), 6 if board.turn else 1)
        board.set_piece_at(square, chess.Piece(chess.PAWN, board.turn))
    if not board.is_valid():
        return None
    pawn_moves = board.generate_legal_moves(board.pawns)
    if steps := [move for move in pawn_moves if abs(move.to_square - move.from_square) == 16]:
        board.push(rng.choice(steps))
    board.halfmove_clock = rng.choice([0, 100, 101, 300])
    return board


@pytest.fixture(scope="module")
def positions():
    """Up to 30 of each kind, in check and out of it, so that the rare kinds are well covered."""
    rng = random.Random(8)
    boards, seen = [], Counter()
    for board in filter(None, (scattered_board(rng) for _ in range(40_000))):
        kinds = features(board)
        if any(seen[kind] < 30 for kind in kinds):
            boards.append(board)
            seen.update(kinds)
    for kind in ["capture", "block", "flee", "checkmate", "double check", "pin", "promotion"]:
        assert seen[kind, True] >= 30, kind
    for kind in ["take", "random", "pin", "promotion", "castling", "en passant"]:
        assert seen[kind, False] >= 30, kind
    assert seen["en passant", True] > 0
    assert seen["stalemate", False] > 0
    return boards


def destinations(moves, square):
    return sorted({chess.square_name(m.to_square) for m in moves if m.from_square == square})


def test_reply_follows_the_rules(ask, positions):
    for seed, board in enumerate(positions):
        fen = board.fen(en_passant="fen")
        answer = ask("reply", "--fen", fen, "--seed", str(seed))
        reason, moves = allowed_replies(board)
        assert answer["reason"] == reason, fen
        assert answer["move"] in [move and move.uci() for move in moves], fen


def test_moves_are_the_legal_ones(ask, positions):
    rng = random.Random(9)
    for board in positions:
        fen, legal = board.fen(en_passant="fen"), list(board.legal_moves)
        special = {m.from_square for m in legal if m.promotion or board.is_en_passant(m)}
        pinned = {square for square in board.piece_map() if board.is_pinned(board.turn, square)}
        anything = rng.choice(list(board.piece_map()))
        for square in {board.king(board.turn), anything, *special, *pinned}:
            name = chess.square_name(square)
            assert ask("moves", "--fen", fen, name) == {
                "piece": chess.piece_name(board.piece_type_at(square)),
                "position": name,
                "moves": destinations(legal, square),
            }, fen


@pytest.mark.parametrize("symbol", "PpNBRQK")
def test_a_lone_piece_on_every_square(ask, symbol):
    piece = chess.Piece.from_symbol(symbol)
    name, color = chess.piece_name(piece.piece_type), chess.COLOR_NAMES[piece.color]
    for square in {"P": range(8, 64), "p": range(56)}.get(symbol, range(64)):
        board = chess.Board(None)
        board.turn = piece.color
        board.set_piece_at(square, piece)
        answer = ask("moves", name, chess.square_name(square), "--color", color)
        assert answer["moves"] == destinations(board.pseudo_legal_moves, square)


def test_whole_games(program):
    """The agent meets a random mover, as White and as Black in turn."""
    rng, limit = random.Random(10), chess.engine.Limit(time=PATIENCE)
    played = Counter()
    with chess.engine.SimpleEngine.popen_uci([program, "--seed", "1"], timeout=PATIENCE) as engine:
        for game in range(40):
            board = chess.Board()
            while not board.is_game_over():
                if board.turn == chess.COLORS[game % 2]:
                    # Whole histories are slow for python-chess to send, so most games send a FEN.
                    sent = board if game < 2 else board.copy(stack=2)
                    move = engine.play(sent, limit, game=game).move
                    assert move in allowed_replies(board)[1], board.fen()
                    played["castling"] += board.is_castling(move)
                    played["en passant"] += board.is_en_passant(move)
                    played["promotion"] += bool(move.promotion)
                else:
                    move = rng.choice(list(board.legal_moves))
                board.push(move)
    assert min(played.values()) > 0, played


def test_analysis_runs_until_it_is_stopped(program):
    board = chess.Board("rnbqkbnr/ppp1pppp/8/1B1p4/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 2")
    block = chess.Move.from_uci("c7c6")
    with chess.engine.SimpleEngine.popen_uci(program, timeout=PATIENCE) as engine:
        analysis = engine.analysis(board)
        assert analysis.get()["pv"] == [block]
        analysis.stop()
        assert analysis.wait().move == block
