"""Results are equal only if they say the same."""

from dataclasses import replace

import wuzi


def test_statuses_differ_by_their_colours_and_their_set_up():
    status = wuzi.Status(15, "freestyle", [(7, 7), (8, 8)], "black", None, [], [])
    assert status == replace(status, colors=["black", "white"])
    assert status != replace(status, colors=["white", "black"])
    assert status != replace(status, setup=2)


def test_candidates_differ_by_all_but_the_work_of_their_search():
    candidate = wuzi.Candidate((7, 7), 1.0, None, [(7, 7)], score="2500", draw_rate=0.0)
    assert candidate != replace(candidate, score="2600")
    assert candidate != replace(candidate, draw_rate=0.001)
    assert candidate == replace(candidate, depth=9, nodes=1000)


def test_a_forced_result_implies_its_score():
    lost = wuzi.Candidate((7, 7), 0.0, -2, [(7, 7), (8, 8)])
    assert (lost.score, lost.draw_rate) == ("-M2", 0.0)
