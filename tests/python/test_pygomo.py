"""pygomo-lib, an outside client, plays the engine and parses its search lines."""

import os

import pytest
from pygomo import EngineClient
from pygomo.protocol.models import BoardPosition, Move

TIMEOUT = 60


@pytest.fixture
def clients():
    with (
        EngineClient(os.environ["WUZI_BINARY"]) as black,
        EngineClient(os.environ["WUZI_BINARY"]) as white,
    ):
        for client in (black, white):
            assert client.start(15, timeout=TIMEOUT)
            client.configure(max_node=3000, hash_size=1024)
        yield black, white


def position(own, other):
    board = BoardPosition()
    for mark, names in ((1, own), (2, other)):
        for name in names.split():
            board.add_move(Move(name), mark)
    return board


def test_a_game_ends_in_the_five_that_the_search_line_announced(clients):
    black, white = clients
    white.configure(strength=0)
    played = [black.begin(timeout=TIMEOUT)]
    while played[-1].search_info.eval.raw_value != "+M1":
        played.append(clients[len(played) % 2].turn(played[-1].move, timeout=TIMEOUT))

    assert len({result.move.to_numeric() for result in played}) == len(played) >= 9
    for result in played:
        assert result.search_info.pv[0] == result.move
    assert any(result.search_info.depth > 1 and result.search_info.nodes for result in played)
    winner = clients[(len(played) - 1) % 2]
    winner.send_raw("STATUS")
    assert '"reason":"five"' in winner.receive_raw(timeout=TIMEOUT)


def test_ranked_moves_are_parsed(clients):
    client, _ = clients
    client.board(position("h8 j8", "i9 i8"), start_thinking=False)
    result = client.nbest(3, timeout=TIMEOUT)
    assert {info.multipv for info in result.all_info} == {1, 2, 3}
    assert (result.search_info.multipv, result.search_info.pv[0]) == (1, result.move)


def test_the_rest_of_the_client_works(clients):
    client, _ = clients
    assert client.about(timeout=TIMEOUT).startswith('name="wuzi"')
    won = client.board(position("a1 a2 a3 a4", "h8"), timeout=TIMEOUT)
    assert won.move == Move("a5")
    assert client.takeback(won.move, timeout=TIMEOUT)
    assert client.restart(timeout=TIMEOUT)


def test_stop_ends_a_search(clients):
    client, _ = clients
    client.configure(max_node=0, timeout_turn=100_000_000)
    result = client.turn("b2", timeout=TIMEOUT, on_info=lambda _: client.stop())
    assert result.search_info.pv[0] == result.move
